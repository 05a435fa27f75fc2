//! Cuts a picture into tiles that fit the window, and copies the screenshot of each tile into the picture.
//!
//! Sizes here are in physical pixels, unless they are said to be in points. A point is one of the window's
//! logical pixels.

use bevy::prelude::*;

/// The width of the strip along each edge of the window that no tile takes, in points at a zoom of 1.
/// Labels near an edge are moved or left out, so a tile taken from there would not match its neighbours.
const BORDER: f32 = 44.0;

/// The height of a picture on which marks and labels have their usual size, in points.
const UNZOOMED_HEIGHT: f32 = 820.0;

/// The least zoom of marks and labels, which keeps them legible on a small picture.
const MIN_ZOOM: f32 = 0.7;

/// The least length of the window's shorter side, in zoomed points. The border grows with the zoom, and
/// this limit leaves space for a tile inside it.
const MIN_ZOOMED_WINDOW_SIDE: f32 = 240.0;

/// The bytes of one pixel of a screenshot.
const RGB_BYTES: usize = 3;

/// The bytes of one pixel of a picture.
pub(super) const RGBA_BYTES: usize = 4;

/// How a picture is divided into tiles.
pub(super) struct Tiling {
    /// The width and height of the whole picture.
    picture_size: UVec2,
    /// The part of the window in which each tile is shown: all but the border.
    window_region: URect,
    /// The top left corner of each tile within the picture, row by row.
    tile_corners: Vec<UVec2>,
    /// The factor by which marks and labels are enlarged, so that they are in proportion to the picture.
    pub zoom: f32,
}

impl Tiling {
    /// Divides a picture of `picture_size` into tiles that are as large as `window` allows.
    pub(super) fn new(picture_size: UVec2, window: &Window) -> Tiling {
        let zoom = choose_zoom(picture_size, window);
        let border = (BORDER * zoom * window.scale_factor()).ceil() as u32;
        let window_region = URect::from_corners(UVec2::splat(border), window.physical_size() - border);

        let tile_size = window_region.size().max(UVec2::ONE);
        let mut tile_corners = Vec::new();
        for y in (0..picture_size.y).step_by(tile_size.y as usize) {
            for x in (0..picture_size.x).step_by(tile_size.x as usize) {
                tile_corners.push(UVec2::new(x, y));
            }
        }

        Tiling { picture_size, window_region, tile_corners, zoom }
    }

    /// Returns the number of tiles in one picture.
    pub(super) fn tile_count(&self) -> usize {
        self.tile_corners.len()
    }

    /// Returns the size of the window for which the tiles were cut.
    pub(super) fn window_size(&self) -> UVec2 {
        // The border on the right and at the bottom is as wide as that on the left and at the top.
        let border = self.window_region.min;
        self.window_region.max + border
    }

    /// Returns where the whole picture has to lie, in points from the window's top left corner, for the
    /// window to show the tile with the index `tile`. The rectangle usually reaches beyond the window.
    pub(super) fn picture_placement(&self, tile: usize, window: &Window) -> Rect {
        let pixels_per_point = window.scale_factor();
        let offset = self.window_region.min.as_vec2() - self.tile_corners[tile].as_vec2();
        let top_left = offset / pixels_per_point;
        let size = self.picture_size.as_vec2() / pixels_per_point;
        Rect::from_corners(top_left, top_left + size)
    }

    /// Copies the tile with the index `tile` from a screenshot into `picture`, which is RGBA.
    /// The picture's alpha channel is left as it is.
    pub(super) fn copy_tile(&self, tile: usize, screenshot: &WindowPixels, picture: &mut [u8]) {
        let corner = self.tile_corners[tile];
        // A tile at the right or at the bottom is cut off by the picture's edge.
        let tile_size = self.window_region.size().min(self.picture_size - corner);

        for y in 0..tile_size.y {
            for x in 0..tile_size.x {
                let in_window = self.window_region.min + UVec2::new(x, y);
                let in_picture = corner + UVec2::new(x, y);
                let start = RGBA_BYTES * pixel_index(in_picture, self.picture_size);
                picture[start..start + RGB_BYTES].copy_from_slice(screenshot.rgb_at(in_window));
            }
        }
    }
}

/// Returns the factor by which marks and labels are enlarged on a picture of `picture_size`.
fn choose_zoom(picture_size: UVec2, window: &Window) -> f32 {
    let height_in_points = picture_size.y as f32 / window.scale_factor();
    let wanted_zoom = (height_in_points / UNZOOMED_HEIGHT).max(MIN_ZOOM);
    let largest_that_fits = window.size().min_element() / MIN_ZOOMED_WINDOW_SIDE;
    wanted_zoom.min(largest_that_fits)
}

/// The pixels of a screenshot of the whole window.
pub(super) struct WindowPixels {
    /// The width and height of the screenshot.
    pub size: UVec2,
    /// The red, green and blue of each pixel, row by row.
    rgb: Vec<u8>,
}

impl WindowPixels {
    /// Converts a screenshot to 8-bit RGB. Returns `None` if its texture format cannot be converted.
    pub(super) fn from_screenshot(screenshot: &Image) -> Option<WindowPixels> {
        let rgb_image = screenshot.clone().try_into_dynamic().ok()?.to_rgb8();
        let size = UVec2::from(rgb_image.dimensions());
        Some(WindowPixels { size, rgb: rgb_image.into_raw() })
    }

    /// Returns the red, green and blue bytes of the pixel at `position`.
    fn rgb_at(&self, position: UVec2) -> &[u8] {
        let start = RGB_BYTES * pixel_index(position, self.size);
        &self.rgb[start..start + RGB_BYTES]
    }
}

/// Returns how many pixels come before `position` in an image of `image_size` that is stored row by row.
fn pixel_index(position: UVec2, image_size: UVec2) -> usize {
    (position.y * image_size.x + position.x) as usize
}
