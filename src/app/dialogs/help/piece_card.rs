//! The card on the rules page that explains one kind of piece. From left to right, it has the piece's
//! symbol, its rules in words, and one or more diagrams of its moves.

use std::sync::Arc;

use bevy_egui::egui::{self, Sense, Ui, vec2};

use super::move_diagram::MoveDiagram;
use crate::app::settings::Settings;
use crate::app::widgets::{CORNER_RADIUS, Textures, rgb_to_color32, strong_label};
use crate::layout::{is_sheet, panels, plate_count};
use crate::models::{Palette, PieceModel, SymbolColours};
use crate::rules::{Kind, Piece, Player, Variant};
use crate::text::capitalised;
use crate::{explorer, rules_text};

/// The width and height of the piece's symbol, in points.
const SYMBOL_SIZE: f32 = 46.0;

/// The width that the symbol and the gaps between the card's three columns take, in points.
const SYMBOL_AND_GAPS_WIDTH: f32 = 70.0;

/// The width that a diagram of several levels leaves for the rest of the card, in points.
const WIDTH_BESIDE_DIAGRAM: f32 = 370.0;

/// The most levels for which one row of a diagram is sized.
const MAX_LEVELS_PER_ROW: usize = 8;

/// Shows the contents of the card for the pieces of `kind`.
pub(super) fn show(
    ui: &mut Ui,
    variant: &Arc<Variant>,
    kind: Kind,
    settings: &Settings,
    textures: &mut Textures,
) {
    let card_width = ui.available_width();
    let diagram_size = diagram_size(variant, card_width);

    ui.horizontal_top(|ui| {
        show_symbol(ui, variant, kind, textures);
        ui.vertical(|ui| {
            ui.set_width(card_width - diagram_size.x - SYMBOL_AND_GAPS_WIDTH);
            show_description(ui, variant, kind);
        });
        ui.vertical(|ui| show_diagrams(ui, variant, kind, diagram_size, settings, textures));
    });
}

/// Shows the flat symbol of White's piece.
fn show_symbol(ui: &mut Ui, variant: &Variant, kind: Kind, textures: &mut Textures) {
    let (area, _) = ui.allocate_exact_size(vec2(SYMBOL_SIZE + 6.0, SYMBOL_SIZE), Sense::hover());
    let centre = area.left_center() + vec2(SYMBOL_SIZE / 2.0, 0.0);
    let model = PieceModel::for_kind(variant, kind);
    let colours = SymbolColours::army(variant, Player::White);
    textures.paint_emblem(ui.painter(), model, colours, centre, SYMBOL_SIZE);
}

/// Shows the piece's name and letter, how it moves, and what else is special about it.
fn show_description(ui: &mut Ui, variant: &Variant, kind: Kind) {
    let piece_type = variant.piece(kind);
    strong_label(ui, &format!("{} ({})", capitalised(&piece_type.name), piece_type.letter));

    for sentence in rules_text::describe_moves(variant, kind) {
        ui.label(sentence);
    }
    for sentence in rules_text::describe_traits(variant, kind) {
        ui.label(sentence);
    }
}

/// Shows a diagram of the piece's moves from a cell near the middle of the board. A piece whose moves
/// differ from level to level gets a diagram for each level.
fn show_diagrams(
    ui: &mut Ui,
    variant: &Arc<Variant>,
    kind: Kind,
    size: egui::Vec2,
    settings: &Settings,
    textures: &mut Textures,
) {
    let piece = Piece::new(Player::White, kind);
    let notation = settings.notation;

    for origin in explorer::example_cells(variant, piece) {
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        ui.painter().rect_filled(area, CORNER_RADIUS, rgb_to_color32(Palette::RULE_PICTURE.background));
        if !ui.is_rect_visible(area) {
            continue;
        }

        // The key holds every setting that changes the picture, so that a change redraws it.
        let cache_key = (kind, origin, notation.latin_levels, settings.colour_blind);
        let diagram = MoveDiagram { piece, origin, notation, mark_colours: settings.mark_colours() };
        textures.paint_thumbnail(
            ui.painter(),
            area.shrink(5.0),
            (variant, cache_key),
            move |variant, pixels| diagram.draw(variant, pixels),
        );
    }
}

/// Returns the size in points of a move diagram, on a card that is `card_width` points wide.
///
/// A plate is a flat part of the board, usually a level. A diagram lays the plates out side by side, each
/// in a framed panel, so a board of several plates gets all the width that the text can spare.
fn diagram_size(variant: &Variant, card_width: f32) -> egui::Vec2 {
    let plates = plate_count(variant);
    if is_sheet(variant) || plates == 1 {
        // A board whose edges are glued together takes more height when it is laid flat.
        let height = if variant.board.has_seams() { 280.0 } else { 170.0 };
        return vec2(300.0, height);
    }

    let width = card_width - WIDTH_BESIDE_DIAGRAM;
    let (panel_count, panel_size) = panels(variant);
    let are_panels_wide = panel_size.x > 1.2 * panel_size.y;

    let height = if are_panels_wide && panel_count <= MAX_LEVELS_PER_ROW {
        // Wide panels need less height, so their one row follows their own proportions, plus a margin.
        let panel_width = width / panel_count as f32;
        let cells_high_with_margin = panel_size.y + 1.4;
        panel_width * cells_high_with_margin / panel_size.x + 10.0
    } else {
        // Each row is a little higher than a panel is wide, up to a limit.
        let panel_width = width / plates.min(MAX_LEVELS_PER_ROW) as f32;
        let row_height = (panel_width * 1.2).min(140.0);
        let row_count = plates.div_ceil(MAX_LEVELS_PER_ROW);
        row_height * row_count as f32
    };
    vec2(width, height).round()
}
