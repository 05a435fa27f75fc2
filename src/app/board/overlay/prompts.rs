//! What the board says to the player: the name of a cell, why a move fails, and the promotion picker.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, Color32, Key, Pos2, Rect, vec2};

use super::corner::clearest_corner;
use crate::app::board::camera::ProjectedBoard;
use crate::app::board::input::{BoardInput, PointerState};
use crate::app::board::state::{BoardState, TransientMarks};
use crate::app::platform::PendingScreenshot;
use crate::app::settings::Settings;
use crate::app::widgets::{
    ALARM, Docking, RADIUS, Textures, ThemeColours, bold, colour, named, regular, strong, tile,
};
use crate::layout::Location;
use crate::models::Palette;
use crate::notation::cell_name;
use crate::rules::{Board, Cell};
use crate::text::capitalised;

/// Maack's scientific notation. A board of even size has its centre between cells, so it counts in halves.
fn from_centre(board: &Board, cell: Cell) -> String {
    let coordinate = |axis: usize| {
        let halves = 2 * i32::from(board.place(cell).at[axis]) + 1 - board.extent(axis) as i32;
        let sign = ["−", "", "+"][(halves.signum() + 1) as usize];
        match (halves.abs() / 2, halves % 2 != 0) {
            (0, true) => format!("{sign}½"),
            (whole, half) => format!("{sign}{whole}{}", if half { "½" } else { "" }),
        }
    };
    format!("({})", (0..board.axes()).map(coordinate).collect::<Vec<_>>().join(", "))
}

/// In a corner of the view, where it covers nothing that the pointer is aiming at.
pub(crate) fn hover(
    (docking, projected, settings, screenshot): (
        Res<Docking>,
        Res<ProjectedBoard>,
        Res<Settings>,
        Res<PendingScreenshot>,
    ),
    (state, transient, pointer): (Res<BoardState>, Res<TransientMarks>, Res<PointerState>),
) {
    let Some(location) = pointer.hover().filter(|_| !screenshot.is_pending() && !state.hides_names) else {
        return;
    };
    let variant = &state.variant;
    let name = match location {
        Location::Cell(cell) if settings.centre_coordinates && variant.board.patches() == 1 => {
            format!(
                "{}  {}",
                cell_name(variant, cell, state.style(&settings)),
                from_centre(&variant.board, cell)
            )
        }
        Location::Cell(cell) => cell_name(variant, cell, state.style(&settings)),
        Location::Reserve(..) => "Reserve".into(),
    };
    let describe = |location| {
        state
            .piece_at(location)
            .map(|piece| format!("{} {}", variant.player_name(piece.owner), variant.piece(piece.kind).name))
    };
    let piece = describe(location).or_else(|| {
        let other = variant.transfer(location.cell()?)?;
        let place = cell_name(variant, other, state.style(&settings));
        Some(format!("closed by the {} on {place}", describe(Location::Cell(other))?.to_lowercase()))
    });
    let mut job = egui::text::LayoutJob::single_section(
        name,
        egui::TextFormat::simple(bold(17.0), ThemeColours::DARK.strong),
    );
    job.append(
        &piece.unwrap_or_default(),
        8.0,
        egui::TextFormat::simple(regular(17.0), ThemeColours::DARK.text),
    );
    if !transient.hover.text.is_empty() {
        job.append(
            &format!("\n{}", transient.hover.text),
            0.0,
            egui::TextFormat::simple(regular(14.0), ThemeColours::DARK.text),
        );
    }
    job.wrap.max_width = 420.0;
    let painter = docking.root("hover").painter().clone();
    let galley = painter.layout_job(job);
    // For a card of the usual size, so that it keeps to one corner from cell to cell.
    let corner = clearest_corner(
        &docking,
        &[Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM, Align2::RIGHT_TOP],
        vec2(200.0, 30.0),
        &projected,
    );
    let text = docking.corner(corner, galley.size() + vec2(20.0, 12.0)).shrink2(vec2(10.0, 6.0));
    painter.rect_filled(text.expand2(vec2(10.0, 6.0)), RADIUS, ThemeColours::DARK.bar.gamma_multiply(0.9));
    painter.galley(text.min, galley, Color32::WHITE);
}

pub(crate) fn refusal(docking: Res<Docking>, state: Res<BoardState>) {
    let Some(reason) = &state.refusal else { return };
    let painter = docking.ctx.layer_painter(egui::LayerId::new(egui::Order::Foreground, "refusal".into()));
    let galley =
        painter.layout(capitalised(reason) + ".", bold(16.0), Color32::WHITE, docking.free.width() - 60.0);
    let text = Align2::CENTER_TOP
        .anchor_size(docking.free.center_top() + vec2(0.0, 22.0 + docking.top_strip), galley.size());
    painter.rect_filled(text.expand2(vec2(16.0, 9.0)), RADIUS, ALARM);
    painter.galley(text.min, galley, Color32::WHITE);
}

pub(crate) fn promotion(
    (docking, state, projected): (Res<Docking>, Res<BoardState>, Res<ProjectedBoard>),
    mut textures: ResMut<Textures>,
    mut inputs: MessageWriter<BoardInput>,
) {
    let Some((cell, pieces)) = &state.promotion else { return };
    let ctx = &docking.ctx;
    let seen = projected.tiles[cell.index()].centre / ctx.zoom_factor();
    docking.root("dimmer").painter().rect_filled(docking.free, 0, Color32::from_black_alpha(90));
    let area = egui::Area::new("promotion".into()).order(egui::Order::Foreground).pivot(Align2::CENTER_TOP);
    area.fixed_pos(Pos2::new(seen.x, seen.y + 24.0)).constrain_to(docking.free).show(ctx, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.set_max_width(pieces.len().min(7) as f32 * 82.0);
            strong(ui, "Promote to");
            ui.horizontal_wrapped(|ui| {
                for (index, &piece) in pieces.iter().enumerate() {
                    let name = capitalised(&state.variant.piece(piece.kind).name);
                    let (response, ink) = tile(ui, vec2(76.0, 84.0), false);
                    let stand = Rect::from_center_size(
                        response.rect.center_top() + vec2(0.0, 34.0),
                        vec2(58.0, 58.0),
                    );
                    ui.painter().rect_filled(stand, RADIUS, colour(Palette::FIGURE.light));
                    textures.piece(ui.painter(), &state.variant, piece, stand.center(), 54.0);
                    ui.painter().text(
                        response.rect.center_bottom() - vec2(0.0, 3.0),
                        Align2::CENTER_BOTTOM,
                        &name,
                        regular(12.0),
                        ink,
                    );
                    // So that the arrow keys and Enter can choose.
                    if index == 0
                        && ui.memory(|memory| memory.focused().is_none())
                        && !ui.input(|input| input.key_down(Key::Enter))
                    {
                        response.request_focus();
                    }
                    if named(response, &name).clicked() {
                        inputs.write(BoardInput::Promote(piece.kind));
                    }
                }
            });
        });
    });
}

#[cfg(test)]
mod tests {
    use super::from_centre;
    use crate::fixtures;

    #[test]
    fn coordinates_count_from_the_middle_of_the_board() {
        for (id, cell, expected) in [
            ("raumschach", "Cc3", "(0, 0, 0)"),
            ("raumschach", "Ea4", "(−2, +1, +2)"),
            ("four-board", "Ab4", "(−½, +1½, −1½)"),
        ] {
            let variant = fixtures::variant(id);
            assert_eq!(from_centre(&variant.board, fixtures::cell(&variant, cell)), expected);
        }
    }
}
