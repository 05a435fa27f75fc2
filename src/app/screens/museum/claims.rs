//! Maack's endgame claims, beside what the tables say.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, vec2};

use super::state::Museum;
use crate::app::computer::{Computer, Endgames, practice_game};
use crate::app::platform::Waker;
use crate::app::requests::FileRequest;
use crate::app::widgets::{Docking, ThemeColours, bold, named, note, progress, scrolling};
use crate::engine::tablebase::claims;
use crate::text::capitalised;

pub(crate) fn table(
    mut docking: ResMut<Docking>,
    (museum, computer, waker): (Res<Museum>, Res<Computer>, Res<Waker>),
    mut endgames: ResMut<Endgames>,
    mut requests: MessageWriter<FileRequest>,
) {
    let Some(exhibit) = museum.exhibit.as_ref().filter(|exhibit| exhibit.step().highlights.endgame_table)
    else {
        return;
    };
    endgames.test_claims(exhibit.table.game.variant(), &computer, &waker);
    let size = (docking.free.width() / 58.0).min(docking.free.height() / 27.0).clamp(12.0, 28.0).round();
    docking.page(|ui| {
        let colours = ThemeColours::of(ui.ctx());
        let text = |text: &str| RichText::new(text).size(size);
        scrolling(ui, "claims", |ui| {
            egui::Grid::new("claims").striped(true).spacing(vec2(size * 1.4, size * 0.6)).show(ui, |ui| {
                for title in
                    ["Against a lone king", "Maack says that they", "Positions won", "Longest mate", ""]
                {
                    ui.label(RichText::new(title).font(bold(size)).color(colours.link));
                }
                ui.end_row();
                for (index, claim) in claims().iter().enumerate() {
                    ui.label(text(claim.force).color(colours.strong));
                    ui.label(text(claim.says));
                    match endgames.claims.get(index) {
                        Some(Ok(summary)) => {
                            ui.label(text(&capitalised(&summary.share_won())).color(colours.strong));
                            if let Some((moves, position)) = &summary.longest {
                                ui.label(text(&format!("in {moves}")));
                                let practise =
                                    named(ui.button("Practise"), &format!("Practise {}", claim.material));
                                if practise
                                    .on_hover_text("Play this longest mate against perfect defence.")
                                    .clicked()
                                {
                                    requests.write(FileRequest::Start(Box::new(practice_game(position))));
                                }
                            }
                        }
                        Some(Err(_)) => drop(ui.label(text("Too many pieces").weak())),
                        None => drop(ui.label(text("…").weak())),
                    }
                    ui.end_row();
                }
            });
            if endgames.claims.len() < claims().len() {
                progress(ui, endgames.claims.len() as f32 / claims().len() as f32, "Building the tables");
            }
            note(ui, "Computed here from every legal position on 5×5×5 with the stronger side to move.");
        });
    });
}
