//! Walking through a tree of first moves.

use bevy_egui::egui::Ui;

use super::command::{TrainingCommand, Wishes};
use crate::app::board::{BoardState, SandboxGame};
use crate::app::settings::Settings;
use crate::app::widgets::{
    ThemeColours, button, button_if, from_right, heading, list_row, note, say, section, task_card,
};
use crate::coach::numbered_line;
use crate::diagram::Mark;
use crate::models::Rgb;
use crate::notation::Style;
use crate::rules::{Brush, Game};
use crate::training::{BookMove, OPENING_TREES};

#[derive(Default)]
pub(crate) struct OpeningStudy {
    index: usize,
    pub table: Option<SandboxGame>,
    /// In the position on show.
    moves: Vec<BookMove>,
    /// The one that led there, if the tree has it.
    last: Option<BookMove>,
}

/// Maack's notes name the levels as he does.
fn style(settings: &Settings) -> Style {
    Style { latin_levels: false, ..settings.notation }
}

impl OpeningStudy {
    pub(crate) fn apply(&mut self, command: TrainingCommand) {
        let Some(table) = &mut self.table else { return };
        match command {
            TrainingCommand::Choose(index) => {
                (self.index, *table) = (index, SandboxGame::new(OPENING_TREES[index].start()))
            }
            TrainingCommand::Input(input) => drop(table.handle(input).map(|mv| table.play(mv))),
            TrainingCommand::Play(mv) => drop(table.play(mv)),
            TrainingCommand::Next => drop(self.moves.first().map(|first| table.play(first.mv))),
            TrainingCommand::Back => {
                table.go_to(table.game.parent(table.game.current()).unwrap_or(Game::ROOT))
            }
            _ => {}
        }
        let (tree, mut before) = (&OPENING_TREES[self.index], table.game.clone());
        let last = table.game.last_moves().next().map(|(mv, _)| mv);
        before.go_to(before.parent(before.current()).unwrap_or(Game::ROOT));
        (self.moves, self.last) =
            (tree.moves(&table.game), tree.moves(&before).into_iter().find(|known| Some(known.mv) == last));
    }

    /// Says whether the board has changed.
    pub(crate) fn update(&mut self) -> bool {
        let is_first = self.table.is_none();
        if is_first {
            let game = OPENING_TREES[0].start();
            (self.moves, self.table) = (OPENING_TREES[0].moves(&game), Some(SandboxGame::new(game)));
        }
        is_first
    }

    pub(crate) fn describe(&self, settings: &Settings) -> Option<BoardState> {
        let table = self.table.as_ref()?;
        let mut state = BoardState { captioned: true, ..table.describe(style(settings), settings.signals()) };
        let arrow = |(known, weight): (&BookMove, f32)| {
            Mark::for_move(table.position(), known.mv, Rgb::brush(Brush::Blue), weight)
        };
        let arrows = self.moves.iter().zip([1.0].into_iter().chain(std::iter::repeat(0.2))).map(arrow);
        state.marks.extend(arrows.filter(|_| state.selected.is_none()).collect::<Vec<_>>());
        Some(state)
    }

    pub(crate) fn panel(&self, ui: &mut Ui, settings: &Settings, wishes: &mut Wishes) {
        let (Some(table), tree, colours) =
            (&self.table, &OPENING_TREES[self.index], ThemeColours::of(ui.ctx()))
        else {
            return;
        };
        let (game, style) = (&table.game, style(settings));
        let mut played: Vec<_> = game.last_moves().map(|(mv, _)| mv).collect();
        played.reverse();
        heading(ui, "The first moves");
        task_card(ui, |ui| {
            say(ui, &numbered_line(game.start(), &played, style), colours.strong);
            say(ui, self.last.map_or("", |last| last.note), colours.text);
            if self.moves.is_empty() {
                note(
                    ui,
                    if self.last.is_some() { "The tree ends here." } else { "This is not in the tree." },
                );
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            for known in &self.moves {
                let row =
                    list_row(ui, false, &numbered_line(game.position(), &[known.mv], style), known.label);
                wishes.extend(row.clicked().then_some(TrainingCommand::Play(known.mv)));
            }
        });
        ui.horizontal(|ui| {
            wishes.extend(
                button_if(ui, !played.is_empty(), "Back")
                    .on_hover_text("←")
                    .clicked()
                    .then_some(TrainingCommand::Back),
            );
            wishes.extend(
                from_right(ui, |ui| button(ui, "Play from here").clicked())
                    .then_some(TrainingCommand::PlayOn),
            );
        });
        note(ui, tree.about);
        ui.separator();
        section(ui, "Games");
        for (index, tree) in OPENING_TREES.iter().enumerate() {
            wishes.extend(
                list_row(ui, index == self.index, tree.name, "")
                    .clicked()
                    .then_some(TrainingCommand::Choose(index)),
            );
        }
    }
}
