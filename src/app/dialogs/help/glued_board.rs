//! The section of the rules page that explains a board with seams.
//!
//! A seam glues two edges of the board together, so that a piece leaves by one and comes in at the other.
//! Gluing the left edge of a flat board to its right edge, for example, makes a cylinder.

use std::sync::Arc;

use bevy::math::Vec2;
use bevy_egui::egui::{Sense, Ui, vec2};

use crate::app::widgets::{CORNER_RADIUS, Textures, note, rgb_to_color32, section_heading};
use crate::diagram::{Picture, Shape};
use crate::layout::{Arrangement, Layout};
use crate::models::Palette;
use crate::notation::NotationStyle;
use crate::rules::{Player, Variant};
use crate::rules_text;

/// The space around each of the two pictures, in points.
const PICTURE_MARGIN: f32 = 10.0;

/// Explains how the board's edges are glued. Shows nothing for a board whose outer edges are all free.
pub(super) fn show(ui: &mut Ui, variant: &Arc<Variant>, textures: &mut Textures) {
    let seam_descriptions = rules_text::describe_seams(variant);
    if seam_descriptions.is_empty() {
        return;
    }

    section_heading(ui, "How the board is glued");
    ui.label(
        "A piece that leaves by a glued edge comes back in at its partner. \
         In the flat picture, partners that do not touch share a colour, \
         and the dim cells beyond an edge show what lies on the other side.",
    );
    show_pictures(ui, variant, textures);
    note(ui, &format!("{}.", seam_descriptions.join("; ")));

    // A patch is a rectangular part of the board. Where three players' patches join, six cells meet.
    if variant.board.patches() > 2 {
        ui.label("Where six cells meet at a point, a diagonal forks, and the piece may take either branch.");
    }
}

/// Shows the board cut open and laid flat. If the variant has a curved shape, shows that beside it.
fn show_pictures(ui: &mut Ui, variant: &Arc<Variant>, textures: &mut Textures) {
    // The pictures leave some of the visible height to the text around them.
    let height = (ui.clip_rect().height() - 220.0).clamp(280.0, 520.0).round();
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(area, CORNER_RADIUS, rgb_to_color32(Palette::RULE_PICTURE.background));

    let has_curved_shape = variant.shape.is_some();
    let flat_share = if has_curved_shape { 0.5 } else { 1.0 };
    let (left_area, right_area) = area.split_left_right_at_fraction(flat_share);

    // The pictures are cached by the variant and a name.
    let flat_area = left_area.shrink(PICTURE_MARGIN);
    textures.paint_thumbnail(ui.painter(), flat_area, (variant, "cut open"), draw_flat_board);
    if has_curved_shape {
        let curved_area = right_area.shrink(PICTURE_MARGIN);
        textures.paint_thumbnail(ui.painter(), curved_area, (variant, "glued"), draw_curved_board);
    }
}

/// Returns the shapes of the empty board, laid flat and seen from above, in a picture of `size` pixels.
fn draw_flat_board(variant: &Arc<Variant>, size: Vec2) -> Vec<Shape> {
    let no_highlight = |_cell| None;
    Picture::from_above(variant, Player::White, size).board_shapes(
        &Palette::RULE_PICTURE,
        NotationStyle::default(),
        no_highlight,
    )
}

/// Returns the shapes of the empty board, bent so that its seams meet, in a picture of `size` pixels.
fn draw_curved_board(variant: &Arc<Variant>, size: Vec2) -> Vec<Shape> {
    let no_spread = 0.0;
    let aspect_ratio = size.x / size.y;
    let fully_curved = Arrangement { curve: 1.0, ..Arrangement::new(variant, no_spread, aspect_ratio) };
    let layout = Layout::new(variant, fully_curved);

    let no_highlight = |_cell| None;
    let no_piece = |_location| None;
    Picture::perspective(layout, size).scene_shapes(&Palette::RULE_PICTURE, no_highlight, no_piece)
}
