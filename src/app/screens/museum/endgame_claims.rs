//! A table that tests what Ferdinand Maack, the inventor of Raumschach, wrote about endgames.
//!
//! Each row has one of his claims, such as that king and rook never win against a lone king, beside
//! what the endgame tables say. The tables are built in the background, so the rows fill in one by one.
//! The table takes the board's place in a step of an exhibit that asks for it.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::state::Museum;
use crate::app::computer::{Computer, Endgames, practice_game};
use crate::app::platform::Waker;
use crate::app::requests::FileRequest;
use crate::app::widgets::{Docking, ThemeColours, bold, named, note, progress_bar, vertical_scroll_area};
use crate::engine::tablebase::{Summary, claims};
use crate::text::capitalised;

/// The titles of the columns. The last column holds the "Practise" buttons, and has none.
const COLUMN_TITLES: [&str; 5] =
    ["Against a lone king", "Maack says that they", "Positions won", "Longest mate", ""];

/// The width of the table, in multiples of its font size.
const WIDTH_IN_FONT_SIZES: f32 = 58.0;

/// The height of the table, in multiples of its font size.
const HEIGHT_IN_FONT_SIZES: f32 = 27.0;

/// Draws the table of claims in the board's place, if the open exhibit's step asks for it.
pub(super) fn show_claims(
    mut docking: ResMut<Docking>,
    museum: Res<Museum>,
    computer: Res<Computer>,
    waker: Res<Waker>,
    mut endgames: ResMut<Endgames>,
    mut requests: MessageWriter<FileRequest>,
) {
    let Some(presenter) = &museum.presenter else { return };
    if !presenter.step().highlights.shows_endgame_table {
        return;
    }

    // Only the first call starts the work.
    endgames.test_claims(presenter.sandbox.game.variant(), &computer, &waker);

    let font_size = fitting_font_size(docking.free_area);
    docking.fill_with_page(|ui| {
        vertical_scroll_area(ui, "claims", |ui| {
            show_table(ui, &endgames, font_size, &mut requests);
            show_progress(ui, &endgames);
            note(ui, "Computed here from every legal position on 5×5×5 with the stronger side to move.");
        });
    });
}

/// Returns the largest font size, in points and within sensible limits, at which the table fits `space`.
fn fitting_font_size(space: egui::Rect) -> f32 {
    let size_for_width = space.width() / WIDTH_IN_FONT_SIZES;
    let size_for_height = space.height() / HEIGHT_IN_FONT_SIZES;
    size_for_width.min(size_for_height).clamp(12.0, 28.0).round()
}

/// Draws the titles of the columns, and a row for each claim.
fn show_table(ui: &mut Ui, endgames: &Endgames, font_size: f32, requests: &mut MessageWriter<FileRequest>) {
    let colours = ThemeColours::of(ui.ctx());
    let cell_text = |text: &str| RichText::new(text).size(font_size);
    let grid = egui::Grid::new("claims").striped(true).spacing(vec2(font_size * 1.4, font_size * 0.6));

    grid.show(ui, |ui| {
        for title in COLUMN_TITLES {
            ui.label(RichText::new(title).font(bold(font_size)).color(colours.link));
        }
        ui.end_row();

        for (index, claim) in claims().iter().enumerate() {
            ui.label(cell_text(claim.force).color(colours.strong));
            ui.label(cell_text(claim.verdict));
            match endgames.claim_results.get(index) {
                Some(Ok(summary)) => show_result(ui, summary, claim.material, font_size, requests),
                Some(Err(_)) => {
                    ui.label(cell_text("Too many pieces").weak());
                }
                // This endgame's table is still being built.
                None => {
                    ui.label(cell_text("…").weak());
                }
            }
            ui.end_row();
        }
    });
}

/// Draws what the table of one endgame says: the share of positions won and, if any is, the longest
/// mate with a button to practise it. `material` names the endgame, as in `KQ-K`.
fn show_result(
    ui: &mut Ui,
    summary: &Summary,
    material: &str,
    font_size: f32,
    requests: &mut MessageWriter<FileRequest>,
) {
    let colours = ThemeColours::of(ui.ctx());
    let share_won = capitalised(&summary.share_won());
    ui.label(RichText::new(share_won).size(font_size).color(colours.strong));

    let Some((moves_to_mate, position)) = &summary.longest_mate else { return };
    ui.label(RichText::new(format!("in {moves_to_mate}")).size(font_size));

    let practise_button = named(ui.button("Practise"), &format!("Practise {material}"))
        .on_hover_text("Play this longest mate against perfect defence.");
    if practise_button.clicked() {
        requests.write(FileRequest::Start(Box::new(practice_game(position))));
    }
}

/// Draws a progress bar for as long as some claims are still untested.
fn show_progress(ui: &mut Ui, endgames: &Endgames) {
    let tested_count = endgames.claim_results.len();
    let claim_count = claims().len();
    if tested_count < claim_count {
        progress_bar(ui, tested_count as f32 / claim_count as f32, "Building the tables");
    }
}
