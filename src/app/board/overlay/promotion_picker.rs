//! The popup in which the player chooses what a pawn promotes to.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, Color32, Key, Pos2, Rect, Response, Ui, vec2};

use crate::app::board::camera::ProjectedBoard;
use crate::app::board::input::BoardInput;
use crate::app::board::state::BoardState;
use crate::app::widgets::{
    CORNER_RADIUS, Docking, Textures, blank_button, named, regular, rgb_to_color32, strong_label,
};
use crate::models::Palette;
use crate::rules::{Piece, Variant};
use crate::text::capitalised;

/// The size of one piece's button, in points.
const BUTTON_SIZE: egui::Vec2 = vec2(76.0, 84.0);
/// The width that each button takes in a row, with the gap to the next.
const COLUMN_WIDTH: f32 = 82.0;
/// Further buttons wrap into another row.
const MAX_BUTTONS_IN_A_ROW: usize = 7;
/// How far below the centre of the pawn's cell the popup begins, in points.
const DISTANCE_BELOW_CELL: f32 = 24.0;
/// The translucent black that dims the board behind the popup.
const DIMMING_COLOUR: Color32 = Color32::from_black_alpha(90);

/// Shows the popup below a pawn that is waiting to promote, and reports the choice as a [`BoardInput`].
pub(super) fn show_promotion_picker(
    docking: Res<Docking>,
    state: Res<BoardState>,
    projected: Res<ProjectedBoard>,
    mut textures: ResMut<Textures>,
    mut inputs: MessageWriter<BoardInput>,
) {
    let Some((pawn_cell, choices)) = &state.promotion else {
        return;
    };
    docking.background_ui("dimmer").painter().rect_filled(docking.free_area, 0, DIMMING_COLOUR);

    let cell_centre = projected.tiles[pawn_cell.index()].centre / docking.ctx.zoom_factor();
    let popup = egui::Area::new("promotion".into())
        .order(egui::Order::Foreground)
        .pivot(Align2::CENTER_TOP)
        .fixed_pos(Pos2::new(cell_centre.x, cell_centre.y + DISTANCE_BELOW_CELL))
        .constrain_to(docking.free_area);

    popup.show(&docking.ctx, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            let column_count = choices.len().min(MAX_BUTTONS_IN_A_ROW);
            ui.set_max_width(column_count as f32 * COLUMN_WIDTH);
            strong_label(ui, "Promote to");
            ui.horizontal_wrapped(|ui| show_choices(ui, &state.variant, choices, &mut textures, &mut inputs));
        });
    });
}

/// Shows a button for each piece that the pawn may become.
fn show_choices(
    ui: &mut Ui,
    variant: &Variant,
    choices: &[Piece],
    textures: &mut Textures,
    inputs: &mut MessageWriter<BoardInput>,
) {
    for (index, &piece) in choices.iter().enumerate() {
        let name = capitalised(&variant.piece(piece.kind).name);
        let button = piece_button(ui, variant, piece, &name, textures);

        // With the focus on a button, the arrow keys and Enter can choose.
        if index == 0 && may_take_focus(ui) {
            button.request_focus();
        }
        if named(button, &name).clicked() {
            inputs.write(BoardInput::Promote(piece.kind));
        }
    }
}

/// Returns whether no widget has the focus, and Enter is up. The Enter that made the move must not
/// also choose.
fn may_take_focus(ui: &Ui) -> bool {
    let is_focus_free = ui.memory(|memory| memory.focused().is_none());
    is_focus_free && !ui.input(|input| input.key_down(Key::Enter))
}

/// Shows a button with a piece's symbol above its name.
fn piece_button(
    ui: &mut Ui,
    variant: &Variant,
    piece: Piece,
    name: &str,
    textures: &mut Textures,
) -> Response {
    let is_selected = false;
    let (button, text_colour) = blank_button(ui, BUTTON_SIZE, is_selected);
    let painter = ui.painter();

    // The symbol stands on a light square, since a black piece would be lost on a dark button.
    let square = Rect::from_center_size(button.rect.center_top() + vec2(0.0, 34.0), vec2(58.0, 58.0));
    let symbol_size = 54.0;
    painter.rect_filled(square, CORNER_RADIUS, rgb_to_color32(Palette::RULE_PICTURE.light));
    textures.paint_piece(painter, variant, piece, square.center(), symbol_size);

    let name_position = button.rect.center_bottom() - vec2(0.0, 3.0);
    painter.text(name_position, Align2::CENTER_BOTTOM, name, regular(12.0), text_colour);
    button
}
