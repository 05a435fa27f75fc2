//! The card that names the cell under the pointer, says what stands on it, and gives any explanation.

use bevy::prelude::Res;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Align2, Color32, TextFormat, vec2};

use super::corner::clearest_corner;
use super::location_name::location_name;
use super::piece_card::PieceCard;
use crate::app::board::camera::ProjectedBoard;
use crate::app::board::input::PointerState;
use crate::app::board::state::{BoardState, TransientMarks};
use crate::app::platform::PendingScreenshot;
use crate::app::settings::Settings;
use crate::app::widgets::{CORNER_RADIUS, Docking, ThemeColours, bold, regular};
use crate::layout::Location;
use crate::notation::cell_name;

/// The corners of the view that the card may take, the best first.
const CORNERS: [Align2; 3] = [Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM, Align2::RIGHT_TOP];
/// The corner is chosen for a card of this size, whatever its text, so that it does not jump from
/// cell to cell.
const TYPICAL_SIZE: egui::Vec2 = vec2(200.0, 30.0);
/// The space between the text and the card's edge, in points.
const PADDING: egui::Vec2 = vec2(10.0, 6.0);
/// The width at which an explanation wraps, in points.
const MAX_TEXT_WIDTH: f32 = 420.0;

/// Shows the card in a corner of the view, where it covers nothing that the pointer is aiming at.
pub(super) fn show_hover_card(
    docking: Res<Docking>,
    projected: Res<ProjectedBoard>,
    settings: Res<Settings>,
    screenshot: Res<PendingScreenshot>,
    state: Res<BoardState>,
    transient: Res<TransientMarks>,
    pointer: Res<PointerState>,
    piece_card: Res<PieceCard>,
) {
    let Some(location) = pointer.hover() else {
        return;
    };
    // The piece card says all that this one would.
    if screenshot.is_pending() || state.hides_names || piece_card.area.is_some() {
        return;
    }

    let name = location_name(&state, &settings, location);
    let occupant = describe_occupant(&state, &settings, location).unwrap_or_default();
    let painter = docking.background_ui("hover").painter().clone();
    let galley = painter.layout_job(card_text(name, &occupant, &transient.hover.text));

    let corner = clearest_corner(&docking, &CORNERS, TYPICAL_SIZE, &projected);
    let text_rect = docking.place_in_corner(corner, galley.size() + 2.0 * PADDING).shrink2(PADDING);
    painter.rect_filled(
        text_rect.expand2(PADDING),
        CORNER_RADIUS,
        ThemeColours::DARK.bar.gamma_multiply(0.9),
    );
    painter.galley(text_rect.min, galley, Color32::WHITE);
}

/// Formats the card's text: the name in bold, the occupant after it, and the explanation on a line below.
fn card_text(name: String, occupant: &str, explanation: &str) -> LayoutJob {
    const SPACE_AFTER_NAME: f32 = 8.0;
    const NO_INDENT: f32 = 0.0;

    // The card is dark in either theme.
    let colours = ThemeColours::DARK;
    let mut job = LayoutJob::single_section(name, TextFormat::simple(bold(17.0), colours.strong));
    job.append(occupant, SPACE_AFTER_NAME, TextFormat::simple(regular(17.0), colours.text));
    if !explanation.is_empty() {
        job.append(&format!("\n{explanation}"), NO_INDENT, TextFormat::simple(regular(14.0), colours.text));
    }
    job.wrap.max_width = MAX_TEXT_WIDTH;
    job
}

/// Returns the piece that stands somewhere, or else the piece that blocks transfers from there, if any does.
fn describe_occupant(state: &BoardState, settings: &Settings, location: Location) -> Option<String> {
    if let Some(piece) = piece_name(state, location) {
        return Some(piece);
    }

    // In a variant with transfers, a piece that moves here is carried on to another cell, which
    // must be empty.
    let landing = state.variant.transfer_destination(location.cell()?)?;
    let blocker = piece_name(state, Location::Cell(landing))?.to_lowercase();
    let landing_name = cell_name(&state.variant, landing, state.notation_style(settings));
    Some(format!("blocked by the {blocker} on {landing_name}"))
}

/// Returns the owner and the kind of the piece that stands somewhere, such as "White rook".
fn piece_name(state: &BoardState, location: Location) -> Option<String> {
    let piece = state.piece_at(location)?;
    let variant = &state.variant;
    Some(format!("{} {}", variant.player_name(piece.owner), variant.piece(piece.kind).name))
}
