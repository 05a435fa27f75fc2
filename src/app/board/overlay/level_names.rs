//! The levels' names in the 3D view: a badge beside each level, and in the tight cube a plaque
//! under each piece of the level that is pointed at.
//!
//! A *tile* is one square that is drawn: a cell, a ghost cell (a dim copy of a cell beyond a glued edge), or
//! a place in a tray. A *plate* is a part of the board that moves as one, such as a level or a tray.

use bevy::math::{Vec2, Vec3};
use bevy::prelude::MessageWriter;
use bevy_egui::egui::{CursorIcon, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::context::OverlayContext;
use super::shape_painter::{paint_tag, to_pos2};
use super::view_bar::{LEVEL_HELP, handle_level_click};
use crate::app::board::camera::CameraCommand;
use crate::app::widgets::{TextBatch, bold, rgb_to_color32};
use crate::layout::{Location, bases, plate_of};
use crate::models::Rgb;
use crate::rules::Cell;

/// The colours of the plaque that bears a level's name. With a ground of its own, the name can be read
/// whatever is behind it.
const PLAQUE_ENAMEL: Rgb = Rgb::hex(0x1a2124);
const PLAQUE_BRASS: Rgb = Rgb::hex(0xc9a660);
/// The height of that plaque, and the space on both sides of the name together.
const PLAQUE_HEIGHT_IN_EMS: f32 = 1.45;
const PLAQUE_PADDING_IN_EMS: f32 = 0.7;

/// Shows each level's name beside it, with the number of targets on it. A click on the name focuses
/// the level.
pub(super) fn show_level_badges(
    overlay: &OverlayContext,
    ui: &Ui,
    camera: &mut MessageWriter<CameraCommand>,
) {
    let layout = overlay.canvas.layout;
    // A small plate that stands on another is focused and pulled out together with that one, its base.
    let base_plates = bases(&layout.variant);

    for (plate, point) in layout.badges(overlay.canvas.projection.towards_eye()) {
        let base_plate = base_plates[plate];
        let Some(badge) = Badge::place(overlay, ui.max_rect(), plate, base_plate, point) else {
            continue;
        };
        let plaque = badge.draw_name(overlay);
        badge.draw_target_count(overlay, ui.max_rect(), plaque);

        // A name that lies over a cell must not take the clicks that are meant for the cell.
        if !is_over_a_tile(overlay, point) {
            let response = ui.interact(plaque, ui.id().with(plate), Sense::CLICK);
            let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(LEVEL_HELP);
            handle_level_click(&response, base_plate, camera);
        }
    }
}

/// Returns whether a point in space is seen in front of or behind any tile.
fn is_over_a_tile(overlay: &OverlayContext, point: Vec3) -> bool {
    let pixel = overlay.canvas.projection.project(point);
    overlay.projected.tiles.iter().any(|tile| tile.contains(pixel))
}

/// A level's name beside the level.
struct Badge {
    plate: usize,
    centre: Pos2,
    font_size: f32,
}

impl Badge {
    /// Returns the badge that belongs at a point in space, or `None` if it would lie outside `view`.
    fn place(
        overlay: &OverlayContext,
        view: Rect,
        plate: usize,
        base_plate: usize,
        point: Vec3,
    ) -> Option<Badge> {
        let canvas = overlay.canvas;
        let cell_width = canvas.projection.magnification(point) * canvas.scale;
        // The font grows with the cells, between limits in points. A plate on another gets a smaller font.
        let font_size = if base_plate == plate {
            (cell_width * 0.36).clamp(13.0, 19.0).round()
        } else {
            (cell_width * 0.24).clamp(12.0, 14.0).round()
        };

        // A focused level fills the view, so its name is moved in from outside.
        let plates = &canvas.layout.plates;
        let is_focused = plates.iter().any(|other| other.fade > plates[plate].fade + 0.5);
        let mut centre = to_pos2(canvas.project(point));
        if is_focused {
            centre = view.shrink(font_size * 1.6).clamp(centre);
        }

        if !view.shrink(font_size / 2.0).contains(centre) {
            return None;
        }
        Some(Badge { plate, centre, font_size })
    }

    /// Draws the level's name on its plaque, and returns the plaque's rectangle.
    fn draw_name(&self, overlay: &OverlayContext) -> Rect {
        let layout = overlay.canvas.layout;
        let mut painter = overlay.painter.clone();
        painter.set_opacity(1.0 - 0.6 * layout.plates[self.plate].fade);

        // In the cube, the level that is pointed at takes the colour that its pieces and targets repeat.
        let is_pointed_at = overlay.hovered_plate() == Some(self.plate);
        let background = match (is_pointed_at, layout.is_cube()) {
            (true, true) => Rgb::level(self.plate),
            (true, false) => PLAQUE_BRASS,
            (false, _) => PLAQUE_ENAMEL,
        };
        let text_colour = rgb_to_color32(background.contrasting());
        let name = &overlay.level_names[self.plate];
        let title = self.title(overlay);
        let text = title.map_or_else(|| name.clone(), |title| format!("{name}  {title}"));
        let galley = painter.layout_no_wrap(text, bold(self.font_size), text_colour);

        let height = (self.font_size * PLAQUE_HEIGHT_IN_EMS).round();
        let width = height.max(galley.size().x + self.font_size * PLAQUE_PADDING_IN_EMS);
        let mut plaque = Rect::from_center_size(self.centre, vec2(width, height));
        if title.is_some() && layout.badges_on_corners() {
            // A long plaque would cover the coordinates at the corner, so it hangs below the near edge.
            plaque = plaque.translate(vec2((width - height) / 2.0, 0.7 * height));
        }
        let border = Stroke::new(1.0, rgb_to_color32(PLAQUE_BRASS));
        painter.rect(plaque, height / 4.0, rgb_to_color32(background), border, StrokeKind::Inside);
        painter.galley(plaque.center() - galley.size() / 2.0, galley, text_colour);
        plaque
    }

    /// Returns what the variant calls the level in words, such as "sky", unless there is no space for that.
    fn title<'a>(&self, overlay: &OverlayContext<'a>) -> Option<&'a str> {
        let layout = overlay.canvas.layout;
        let has_space = layout.badges_on_corners() || layout.badges_in_front();
        let is_level = !layout.variant.board.has_named_plates();
        if has_space && is_level { layout.variant.board.level_name(self.plate) } else { None }
    }

    /// Draws, beside the name, how many of the selected piece's targets are on this level.
    fn draw_target_count(&self, overlay: &OverlayContext, view: Rect, plaque: Rect) {
        const FONT_SIZE: f32 = 13.0;
        /// How far the count's centre is from the name's plaque, in points.
        const GAP: f32 = 13.0;
        /// How far the count's centre keeps from the edge of the view, in points.
        const EDGE_MARGIN: f32 = 11.0;

        let state = overlay.state;
        let board = &state.variant.board;
        let count = state.targets.iter().filter(|target| plate_of(board, target.cell) == self.plate).count();
        let is_platform_selected = state.selected_platform.is_some();
        if count == 0 || is_platform_selected {
            return;
        }

        let layout = overlay.canvas.layout;
        let is_long_plaque = self.title(overlay).is_some();
        let beside_plaque = if layout.badges_in_front() || is_long_plaque {
            plaque.right_center() + vec2(GAP, 0.0)
        } else if layout.badges_on_corners() {
            plaque.center_bottom() + vec2(0.0, GAP)
        } else {
            // A name that stands to the left of its level has its count further left, clear of the level.
            plaque.left_center() - vec2(GAP, 0.0)
        };
        let centre = view.shrink(EDGE_MARGIN).clamp(beside_plaque);
        paint_tag(
            overlay.painter,
            centre,
            &count.to_string(),
            FONT_SIZE,
            overlay.settings.mark_colours().target,
        );
    }
}

/// Draws a plaque with the level's name at the foot of each piece on the level that is pointed at, since
/// in the cube a piece's level is hard to see.
pub(super) fn draw_level_names_under_pieces(overlay: &OverlayContext) {
    /// On cells narrower than this, in points, a plaque would hide too much of its piece.
    const MIN_TILE_WIDTH: f32 = 55.0;
    const CORNER_RADIUS: u8 = 2;
    const IS_BOLD: bool = true;

    let canvas = overlay.canvas;
    let mut batch = TextBatch::new(overlay.painter);
    let mut drawn_plaques: Vec<Rect> = Vec::new();

    // Where two plaques would overlap, only the nearer piece gets one.
    for cell in occupied_cells_nearest_first(overlay) {
        let tile = cell.index();
        let tile_width = canvas.tile_width(tile);
        let plate = canvas.layout.tiles[tile].plate;
        let is_pointed_at = overlay.hovered == Some(Location::Cell(cell));
        let has_space = is_pointed_at || tile_width > MIN_TILE_WIDTH;
        if overlay.hovered_plate() != Some(plate) || !has_space || canvas.visibility(tile) <= 0.5 {
            continue;
        }

        let name = &overlay.level_names[plate];
        let centre = canvas.tile_centre(tile) + Vec2::new(0.0, 0.06 * tile_width);
        let font_size = (0.11 * tile_width).clamp(9.0, 15.0);
        let plaque = plaque_rect(to_pos2(centre), name, font_size);
        let overlaps_another = drawn_plaques.iter().any(|&other| plaque.intersects(other));
        if overlaps_another || !overlay.is_in_view(centre, font_size) {
            continue;
        }

        let level_colour = Rgb::level(plate);
        overlay.painter.rect_filled(plaque, CORNER_RADIUS, rgb_to_color32(level_colour));
        batch.add_label(
            to_pos2(centre),
            name,
            font_size,
            IS_BOLD,
            rgb_to_color32(level_colour.contrasting()),
        );
        drawn_plaques.push(plaque);
    }
    batch.finish();
}

/// Returns the cells on which pieces stand, starting with the one nearest to the camera.
fn occupied_cells_nearest_first(overlay: &OverlayContext) -> Vec<Cell> {
    let state = overlay.state;
    let mut cells: Vec<Cell> =
        state.variant.board.cells().filter(|cell| state.pieces[cell.index()].is_some()).collect();
    // The nearer a cell is, the wider it looks.
    let width = |cell: &Cell| overlay.canvas.tile_width(cell.index());
    cells.sort_by(|a, b| width(b).total_cmp(&width(a)));
    cells
}

/// Returns a rectangle that is large enough for a name, judging by its number of characters.
fn plaque_rect(centre: Pos2, name: &str, font_size: f32) -> Rect {
    let width_in_ems = 0.4 + 0.62 * name.chars().count() as f32;
    let height_in_ems = 1.05;
    Rect::from_center_size(centre, vec2(width_in_ems, height_in_ems) * font_size)
}
