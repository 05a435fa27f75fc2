//! Thumbnails: small pictures of boards. Drawing one takes too long for a frame, so it is done on another
//! thread, and the picture appears when it is ready.
//!
//! The rasteriser has no fonts, so the texts of a picture are kept as shapes, and egui paints them on top.

use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use bevy::prelude::Vec2;
use bevy::tasks::AsyncComputeTaskPool;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, vec2,
};

use crate::app::platform::Waker;
use crate::app::widgets::fonts::regular;
use crate::app::widgets::theme::rgb_to_color32;
use crate::diagram::{Shape, raster};
use crate::rules::Variant;

/// With more thumbnails than this, those that are not visible are dropped.
const MAX_CACHED_THUMBNAILS: usize = 80;

/// The size in points below which a text is left out of a thumbnail, since it could not be read.
const MIN_TEXT_SIZE: f32 = 7.0;

/// The thumbnails that have been asked for.
pub(super) struct ThumbnailCache {
    /// The id of each is a hash of its variant's address, its key and its size.
    thumbnails: HashMap<egui::Id, Thumbnail>,
    /// Wakes the window when a thumbnail has been drawn.
    waker: Waker,
}

impl ThumbnailCache {
    pub(super) fn new(waker: Waker) -> ThumbnailCache {
        ThumbnailCache { thumbnails: HashMap::new(), waker }
    }

    /// Paints the thumbnail for `variant` and `key` in `area` if it is ready.
    ///
    /// If it has not been asked for at this size before, starts drawing the shapes that `compose` returns.
    pub(super) fn paint(
        &mut self,
        painter: &Painter,
        area: Rect,
        variant: &Arc<Variant>,
        key: impl Hash + Debug,
        compose: impl FnOnce(&Arc<Variant>, Vec2) -> Vec<Shape> + Send + 'static,
    ) {
        let this_pass = painter.ctx().cumulative_pass_nr();
        if self.thumbnails.len() > MAX_CACHED_THUMBNAILS {
            self.thumbnails.retain(|_, thumbnail| thumbnail.is_visible(this_pass));
        }

        let pixels_per_point = painter.pixels_per_point();
        let area = area.round_to_pixels(pixels_per_point);
        let size_in_pixels =
            (Vec2::new(area.width(), area.height()) * pixels_per_point).round().max(Vec2::ONE);

        let id = egui::Id::new((Arc::as_ptr(variant), key, size_in_pixels.as_uvec2()));
        let thumbnail = self.thumbnails.entry(id).or_insert_with(|| {
            let task = DrawingTask { variant: variant.clone(), size_in_pixels, pixels_per_point };
            let state = task.start(compose, self.waker.clone());
            Thumbnail { _variant: variant.clone(), state, last_shown_pass: this_pass }
        });
        thumbnail.last_shown_pass = this_pass;
        thumbnail.load_if_drawn(painter.ctx());
        thumbnail.paint(painter, area);
    }
}

/// One picture at one size.
struct Thumbnail {
    /// Keeps the variant alive. Its address is part of the thumbnail's id, so no other variant may get it.
    _variant: Arc<Variant>,
    state: ThumbnailState,
    /// The number of the last egui pass that asked for the thumbnail.
    last_shown_pass: u64,
}

/// How far a thumbnail has got.
enum ThumbnailState {
    /// Another thread is drawing it. The mutex is there only because a Bevy resource must be `Sync`.
    Drawing(Mutex<Receiver<DrawnPicture>>),
    /// It can be painted: first the texture, and then the texts.
    Ready { texture: TextureHandle, texts: Vec<Shape> },
}

impl Thumbnail {
    /// Returns whether the thumbnail was asked for in this egui pass or the one before.
    fn is_visible(&self, this_pass: u64) -> bool {
        self.last_shown_pass + 1 >= this_pass
    }

    /// Turns the picture into a texture if it has just arrived from the other thread.
    fn load_if_drawn(&mut self, ctx: &egui::Context) {
        if let ThumbnailState::Drawing(receiver) = &mut self.state
            && let Ok(receiver) = receiver.get_mut()
            && let Ok(picture) = receiver.try_recv()
        {
            let texture = ctx.load_texture("thumbnail", picture.image, TextureOptions::LINEAR);
            self.state = ThumbnailState::Ready { texture, texts: picture.texts };
        }
    }

    /// Paints the thumbnail in `area`, or nothing if it is not ready.
    fn paint(&self, painter: &Painter, area: Rect) {
        let ThumbnailState::Ready { texture, texts } = &self.state else {
            return;
        };
        let whole_texture = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        let no_tint = Color32::WHITE;
        painter.image(texture.id(), area, whole_texture, no_tint);

        // The shapes are measured in pixels, and egui paints in points.
        let pixels_per_point = painter.pixels_per_point();
        for shape in texts {
            if let Shape::Text { centre: centre_in_pixels, size, text, colour: text_colour } = shape {
                let centre = area.min + vec2(centre_in_pixels.x, centre_in_pixels.y) / pixels_per_point;
                let font = regular((*size / pixels_per_point).round());
                painter.text(centre, Align2::CENTER_CENTER, text, font, rgb_to_color32(*text_colour));
            }
        }
    }
}

/// What the other thread needs to know to draw a thumbnail, apart from its shapes.
struct DrawingTask {
    variant: Arc<Variant>,
    size_in_pixels: Vec2,
    pixels_per_point: f32,
}

/// What the other thread sends back.
struct DrawnPicture {
    /// Everything but the texts.
    image: ColorImage,
    /// The texts that are large enough to read. Each is a [`Shape::Text`].
    texts: Vec<Shape>,
}

impl DrawingTask {
    /// Starts composing and drawing the picture on another thread, which wakes the window when it is done.
    fn start(
        self,
        compose: impl FnOnce(&Arc<Variant>, Vec2) -> Vec<Shape> + Send + 'static,
        waker: Waker,
    ) -> ThumbnailState {
        let (sender, receiver) = mpsc::channel();
        let work = async move {
            let shapes = compose(&self.variant, self.size_in_pixels);
            if let Some(picture) = self.draw(shapes) {
                // Sending fails if the thumbnail has been dropped from the cache meanwhile.
                let _ = sender.send(picture);
                waker.wake();
            }
        };
        AsyncComputeTaskPool::get().spawn(work).detach();
        ThumbnailState::Drawing(Mutex::new(receiver))
    }

    /// Rasterises the shapes and picks out their texts. Returns `None` if no image of this size can be made.
    fn draw(&self, mut shapes: Vec<Shape>) -> Option<DrawnPicture> {
        let pixels = raster::paint(&shapes, self.size_in_pixels.as_uvec2())?;
        let width = self.size_in_pixels.x as usize;
        let height = self.size_in_pixels.y as usize;
        let image = ColorImage::from_rgba_premultiplied([width, height], &pixels);

        let min_text_size = MIN_TEXT_SIZE * self.pixels_per_point;
        shapes.retain(|shape| matches!(shape, Shape::Text { size, .. } if *size >= min_text_size));
        Some(DrawnPicture { image, texts: shapes })
    }
}
