//! The problem solver's panel.

use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{self, RichText, Ui};

use super::params::PlayParams;
use crate::app::computer::SolutionBranch;
use crate::app::game::GameCommand;
use crate::app::widgets::{ThemeColours, button, choice, named, note, progress, strong};
use crate::engine::solver::{MAX_MOVES, ProblemKind, covers};
use crate::rules::Move;
use crate::text::capitalised;

pub(crate) fn show(ui: &mut Ui, play: &mut PlayParams) {
    let problem = &mut *play.problem;
    let kinds = [
        (ProblemKind::Mate, "Mate"),
        (ProblemKind::Helpmate, "Helpmate"),
        (ProblemKind::Selfmate, "Selfmate"),
    ];
    if let Err(reason) = covers(play.current.position(), problem.stipulation) {
        return note(ui, &capitalised(&format!("{reason}.")));
    }
    choice(ui, &mut problem.stipulation.kind, &kinds);
    ui.horizontal(|ui| {
        ui.label(format!(
            "{} starts; in",
            play.current.game().variant().player_name(play.current.position().turn())
        ));
        named(
            ui.add(egui::DragValue::new(&mut problem.stipulation.moves).range(1..=MAX_MOVES).speed(0.03)),
            "Length",
        );
        if problem.job.is_some() {
            problem.job.take_if(|_| button(ui, "Cancel").clicked());
        } else if button(ui, "Solve it").clicked() {
            problem.start(&play.current, play.settings.notation, &play.waker);
        }
    });
    let mut chosen = None;
    match (&problem.job, &problem.answer) {
        (Some(job), _) => progress(ui, job.progress(), "Searching"),
        (_, Some(Err(reason))) => note(ui, &capitalised(&format!("{reason}."))),
        (_, Some(Ok(answer))) => {
            let is_bare = answer.keys.is_empty() && answer.tries.is_empty();
            let height = if is_bare {
                20.0
            } else {
                ((ui.ctx().content_rect().height() - 500.0) * 0.85).clamp(60.0, 380.0)
            };
            egui::ScrollArea::both()
                .id_salt("solution")
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false)
                .show(ui, |ui| {
                    (
                        ui.spacing_mut().interact_size.y,
                        ui.spacing_mut().item_spacing.y,
                        ui.spacing_mut().indent,
                    ) = (20.0, 1.0, 14.0);
                    strong(
                        ui,
                        &match answer.keys.len() {
                            0 => "No solution".into(),
                            1 => "One key".into(),
                            keys => format!("{keys} keys: the problem is cooked"),
                        },
                    );
                    branches(ui, &answer.keys, &mut Vec::new(), &mut chosen);
                    if !answer.complete {
                        note(ui, "There are too many lines to list them all to the end.");
                    }
                    if !answer.tries.is_empty() {
                        strong(ui, "Tries, each with its one refutation");
                        branches(ui, &answer.tries, &mut Vec::new(), &mut chosen);
                    }
                });
        }
        (None, None) => {}
    }
    play.commands
        .write_batch(problem.place.zip(chosen).map(|(place, moves)| GameCommand::Line(place, moves)));
}

/// A click on a move leaves the line that leads to it in `chosen`.
fn branches(ui: &mut Ui, list: &[SolutionBranch], way: &mut Vec<Move>, chosen: &mut Option<Vec<Move>>) {
    for branch in list {
        way.push(branch.mv);
        let mut label = |ui: &mut Ui| {
            if named(
                ui.add(egui::Button::selectable(false, RichText::new(&branch.text).size(13.0)).small()),
                &branch.text,
            )
            .clicked()
            {
                *chosen = Some(way.clone());
            }
            if branch.has_dual {
                ui.label(RichText::new("dual").size(11.0).color(ThemeColours::of(ui.ctx()).caution));
            }
        };
        if branch.next.is_empty() {
            ui.horizontal(|ui| {
                ui.add_space(ui.spacing().indent);
                label(ui);
            });
        } else {
            let state = CollapsingState::load_with_default_open(
                ui.ctx(),
                ui.id().with(&*way),
                list.len() == 1 || branch.next.len() == 1 && way.len() > 1,
            );
            state.show_header(ui, label).body(|ui| branches(ui, &branch.next, way, chosen));
        }
        way.pop();
    }
}
