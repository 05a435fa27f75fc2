//! Winning a won ending, while the tables defend and count the moves.

use bevy_egui::egui::{RichText, Ui};

use super::command::{TrainingCommand, TrainingParams, Wishes};
use crate::app::board::{BoardState, CameraCommand, SandboxGame, king_net};
use crate::app::computer::PAUSE;
use crate::app::persistence::{StoredProgress, now};
use crate::app::platform::Job;
use crate::app::settings::Settings;
use crate::app::widgets::{
    ThemeColours, button, button_if, from_right, heading, list_row, note, say, section, task_card,
};
use crate::diagram::Mark;
use crate::engine::Prng;
use crate::engine::tablebase::{Dtm, TablebaseError};
use crate::models::Rgb;
use crate::notation::describe_state;
use crate::rules::{Brush, DEFAULT_VARIANT, Game, Move, Outcome, Player, Position, built_in_variant};
use crate::text::{capitalised, counted};
use crate::training::{ProgressEvent, WON_ENDINGS, WonEnding};

enum EndingNews {
    Start(Box<Result<Position, TablebaseError>>),
    Reply(Option<Move>),
}

#[derive(Default)]
pub(crate) struct EndingPractice {
    index: usize,
    pub table: Option<SandboxGame>,
    job: Option<Job<EndingNews>>,
    failure: Option<TablebaseError>,
    /// The moves to mate at each of White's turns so far.
    distances: Vec<u32>,
    hint: Option<Move>,
}

fn key(ending: &WonEnding) -> String {
    format!("ending {}", ending.pieces)
}

impl EndingPractice {
    fn begin(&mut self, index: usize, params: &TrainingParams) {
        let tables = params.computer.tablebase.clone();
        let variant = built_in_variant(DEFAULT_VARIANT).expect("it is built in");
        let job = Job::start(&params.waker, move |worker| {
            EndingNews::Start(Box::new(WON_ENDINGS[index].position(
                variant,
                &tables,
                &mut Prng(now() as u64),
                &worker.stop,
            )))
        });
        *self = EndingPractice { index, job: Some(job), ..EndingPractice::default() };
    }

    /// White is to move, and can still win.
    fn is_open(&self) -> bool {
        let is_on =
            |table: &SandboxGame| table.position().turn() == Player::White && table.game.outcome().is_none();
        self.job.is_none() && self.table.as_ref().is_some_and(is_on)
    }

    pub(crate) fn apply(&mut self, command: TrainingCommand, params: &mut TrainingParams) {
        let (is_open, tables) = (self.is_open(), params.computer.tablebase.clone());
        match (command, &mut self.table) {
            (TrainingCommand::Choose(index), _) => self.begin(index, params),
            (TrainingCommand::Next, Some(_)) if !is_open && self.job.is_none() => {
                self.begin(self.index, params)
            }
            (TrainingCommand::Hint, Some(table)) if is_open => self.hint = tables.best_move(table.position()),
            (TrainingCommand::Back, Some(table)) => {
                let plies = table.game.ancestry(table.game.current()).count() - 1;
                let turn = plies.saturating_sub(1) / 2;
                let node = table.game.ancestry(table.game.current()).nth(plies - 2 * turn);
                table.go_to(node.unwrap_or(Game::ROOT));
                self.distances.truncate(turn + 1);
                (self.job, self.hint) = (None, None);
            }
            (TrainingCommand::Input(input), Some(table)) if is_open => {
                if !table.handle(input).is_some_and(|mv| table.play(mv)) {
                    return;
                }
                let position = table.position().clone();
                self.hint = None;
                match (table.game.outcome(), tables.probe(&position)) {
                    (Some(Outcome::Win { .. }), _) => drop(
                        params.progress.record(ProgressEvent::Done { key: key(&WON_ENDINGS[self.index]) }),
                    ),
                    (None, Some(Dtm::Loss(_))) => {
                        self.job = Some(Job::start(&params.waker, move |_| {
                            std::thread::sleep(PAUSE / 2);
                            EndingNews::Reply(tables.best_move(&position))
                        }))
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Says whether the board has changed.
    pub(crate) fn update(&mut self, params: &mut TrainingParams) -> bool {
        if self.table.is_none() && self.job.is_none() && self.failure.is_none() {
            self.begin(self.index, params);
        }
        let Some((news, _)) = self.job.as_ref().and_then(Job::poll) else { return false };
        self.job = None;
        match (news, &mut self.table) {
            (EndingNews::Start(start), _) => {
                params.camera.write(CameraCommand::Face(Player::White));
                self.table = (*start)
                    .map_err(|error| self.failure = Some(error))
                    .ok()
                    .map(|start| SandboxGame::new(Game::new(start)));
            }
            (EndingNews::Reply(reply), table) => {
                if let Some((table, reply)) = table.as_mut().zip(reply) {
                    table.play(reply);
                }
            }
        }
        if let Some(Dtm::Win(moves)) =
            self.table.as_ref().and_then(|table| params.computer.tablebase.probe(table.position()))
        {
            self.distances.push(moves);
        }
        true
    }

    pub(crate) fn describe(&self, settings: &Settings) -> Option<BoardState> {
        let table = self.table.as_ref()?;
        let mut state = table.describe(settings.notation, settings.signals());
        state
            .marks
            .extend(self.hint.map(|mv| Mark::for_move(table.position(), mv, Rgb::brush(Brush::Blue), 1.0)));
        if !self.is_open() {
            state.movable.clear();
        }
        if table.game.outcome().is_some() {
            king_net(&mut state, table.position(), Player::Black, settings);
        }
        Some(state)
    }

    fn verdict(&self, ui: &mut Ui, game: &Game) {
        let colours = ThemeColours::of(ui.ctx());
        match (game.outcome(), &self.distances[..]) {
            (Some(Outcome::Win { .. }), [least, ..]) => say(
                ui,
                &format!("✓ Mate in {}. The fewest were {least}.", counted(self.distances.len(), "move")),
                colours.good,
            ),
            (Some(_), _) => say(ui, &format!("{}.", describe_state(game)), colours.caution),
            _ if self.job.is_none() && !self.is_open() => {
                say(ui, "That lets the win go. Take it back.", colours.caution)
            }
            (_, [.., before, now]) if now >= before => say(
                ui,
                &format!(
                    "Mate in {now}. Your move has lost {}.",
                    counted((now + 1 - before) as usize, "move")
                ),
                colours.caution,
            ),
            (_, [_, .., now]) => say(ui, &format!("That was best. Mate in {now}."), colours.good),
            (_, [now]) => say(ui, &format!("White mates in {now}."), colours.link),
            (_, []) => {}
        }
    }

    pub(crate) fn panel(&self, ui: &mut Ui, progress: &StoredProgress, wishes: &mut Wishes) {
        let (ending, colours) = (&WON_ENDINGS[self.index], ThemeColours::of(ui.ctx()));
        heading(ui, ending.name);
        task_card(ui, |ui| {
            ui.label(RichText::new(ending.advice).size(16.0).color(colours.strong));
            match (&self.table, &self.failure) {
                (Some(table), _) => self.verdict(ui, &table.game),
                (_, Some(error)) => say(ui, &capitalised(&format!("{error}.")), colours.caution),
                _ => say(ui, "Building the table…", colours.weak),
            }
        });
        ui.horizontal(|ui| {
            let has_moved = self.table.as_ref().is_some_and(|table| table.game.current() != Game::ROOT);
            wishes.extend(button_if(ui, self.is_open(), "Hint").clicked().then_some(TrainingCommand::Hint));
            wishes.extend(button_if(ui, has_moved, "Take back").clicked().then_some(TrainingCommand::Back));
            wishes.extend(
                from_right(ui, |ui| button(ui, "Another").clicked())
                    .then_some(TrainingCommand::Choose(self.index)),
            );
        });
        ui.separator();
        section(ui, "Against a lone king");
        for (index, ending) in WON_ENDINGS.iter().enumerate() {
            let tick = if progress.done.contains(&key(ending)) { "✓" } else { "" };
            wishes.extend(
                list_row(ui, index == self.index, ending.name, tick)
                    .clicked()
                    .then_some(TrainingCommand::Choose(index)),
            );
        }
        note(ui, "In Raumschach. The endgame tables defend, and make no mistake.");
    }
}
