//! What the window can ask of the game in hand, and what it is told in return.

use std::time::Instant;

use bevy::prelude::*;

use super::current::{CurrentGame, GameNode};
use super::navigation::Navigation;
use crate::app::board::BoardInput;
use crate::notation::Viewpoint;
use crate::rules::{Game, Move, NodeId, Notes, Player};
use crate::session::{PlayerAction, Rejected, Rewrite, Seat, TimeControl, distinct_title};
use crate::text::capitalised;

/// The glyphs from `!` to `?!`, of which a move has one at most.
const JUDGEMENTS: std::ops::RangeInclusive<u8> = 1..=6;

/// A change to the game in hand, or to the place in it.
#[derive(Message, Clone, Debug)]
pub(crate) enum GameCommand {
    /// A click, a drag or a drawing, which may complete a move.
    Input(BoardInput),
    /// By hand, in the position on show. Anywhere but in the live position it is analysis.
    Play(Move),
    /// What the computer does, which is dropped if play has gone on meanwhile.
    Reply(GameNode, Player, PlayerAction),
    /// Moves to look at, added as a variation.
    Line(GameNode, Vec<Move>),
    GoTo(NodeId),
    Navigate(Navigation),
    TogglePause,
    Resign(Player),
    /// For everybody at this desk.
    AgreeToDraw,
    Rewrite(Rewrite),
    /// The same, once the player has confirmed that a finished game is to change.
    Reopen(Rewrite),
    /// The last change; or else, in the live position, the last move.
    UndoOrTakeBack,
    Undo,
    Redo,
    Comment(NodeId, String),
    /// Sets the comment that stands before a move.
    Preface(NodeId, String),
    Judge(NodeId, Option<u8>),
    /// Of the game with this serial: what is to be noted at each node.
    KeepReview(u64, Vec<(NodeId, String)>),
    ClearDrawings,
    Camera(Option<Viewpoint>),
    Seat(Player, Seat),
    SetClocks(Option<TimeControl>),
}

pub(crate) enum Feedback {
    None,
    Tell(String),
    /// With the command that reverses it.
    Undoable(&'static str, GameCommand),
    /// It would change a finished game.
    Confirm(Rewrite),
}

impl From<Result<(), Rejected>> for Feedback {
    fn from(result: Result<(), Rejected>) -> Feedback {
        match result {
            Err(reason @ Rejected::TooLarge(_)) => Feedback::Tell(capitalised(&format!("{reason}."))),
            // The rest come from a click or a search that the game has overtaken.
            _ => Feedback::None,
        }
    }
}

impl CurrentGame {
    pub(crate) fn apply(&mut self, command: GameCommand, now: Instant) -> Feedback {
        let here = self.game().current();
        match command {
            GameCommand::Input(input @ BoardInput::Draw(drawing)) if input.fits(self.game().variant()) => {
                return self.session.annotate(here, |notes| notes.toggle_drawing(drawing)).into();
            }
            GameCommand::Input(_) if self.awaits_computer() => {}
            GameCommand::Input(input) => {
                return self.handle(input).map_or(Ok(()), |mv| self.play(mv, now)).into();
            }
            GameCommand::Navigate(navigation) => self.navigate(navigation),
            GameCommand::TogglePause => self.change(|session| session.toggle_pause(now)),
            // Away from the live position, it must never be the game's own move that goes.
            GameCommand::UndoOrTakeBack
                if self.is_live() && here != Game::ROOT && !self.session.has_fresh_change() =>
            {
                return self.rewrite(Rewrite::UndoMove, false, now);
            }
            GameCommand::Play(mv) => return self.play(mv, now).into(),
            GameCommand::Reply(place, player, act) if place == self.live_place() => {
                return self.reply(player, act, now);
            }
            GameCommand::Line(place, moves)
                if place.serial == self.serial && self.game().holds(place.node) =>
            {
                self.go_to(place.node);
                return self.try_moves(&moves).into();
            }
            GameCommand::KeepReview(serial, moves) if serial == self.serial => {
                return self.session.keep_review(&moves).into();
            }
            GameCommand::Reply(..) | GameCommand::Line(..) | GameCommand::KeepReview(..) => {}
            GameCommand::GoTo(node) => self.go_to(node),
            GameCommand::Resign(player) => {
                return self.change(|session| session.submit(player, PlayerAction::Resign, now)).into();
            }
            GameCommand::AgreeToDraw => {
                let humans: Vec<_> = self.session.humans().collect();
                let agree =
                    |player| self.change(|session| session.submit(player, PlayerAction::AgreeToDraw, now));
                return humans.into_iter().try_for_each(agree).into();
            }
            GameCommand::Rewrite(rewrite) => return self.rewrite(rewrite, false, now),
            GameCommand::Reopen(rewrite) => return self.rewrite(rewrite, true, now),
            GameCommand::Undo | GameCommand::UndoOrTakeBack => {
                // What goes may be far from the position on show.
                return match self.change(|session| session.undo(now)) {
                    Ok(()) => Feedback::Undoable("Your last change is undone.", GameCommand::Redo),
                    refused => worded(refused, "There is nothing to undo."),
                };
            }
            GameCommand::Redo => {
                return worded(self.change(|session| session.redo(now)), "There is nothing to redo.");
            }
            GameCommand::Comment(node, text) => {
                return self.session.annotate(node, |notes| notes.comment = text).into();
            }
            GameCommand::Preface(node, text) => {
                return self.session.annotate(node, |notes| notes.set_preface_comment(text)).into();
            }
            GameCommand::Judge(node, glyph) => {
                let replace_judgement = |notes: &mut Notes| {
                    notes.glyphs.retain(|glyph| !JUDGEMENTS.contains(glyph));
                    notes.glyphs.splice(..0, glyph);
                };
                return self.session.annotate(node, replace_judgement).into();
            }
            GameCommand::ClearDrawings => {
                return match self.session.annotate(here, |notes| notes.drawings.clear()) {
                    Ok(()) => Feedback::Undoable("The arrows are cleared.", GameCommand::Undo),
                    refused => refused.into(),
                };
            }
            GameCommand::Camera(camera) => {
                return self.session.annotate(here, |notes| notes.set_camera(camera)).into();
            }
            GameCommand::Seat(player, seat) => self.session.set_seat(player, &seat),
            GameCommand::SetClocks(control) => self.session.set_time_control(control),
        }
        Feedback::None
    }

    fn play(&mut self, mv: Move, now: Instant) -> Result<(), Rejected> {
        match self.session.turn().filter(|_| self.is_live()) {
            Some(_) if self.awaits_computer() => Err(Rejected::NotOnTurn),
            Some(player) => self.change(|session| session.submit(player, PlayerAction::Move(mv), now)),
            None => self.try_moves(&[mv]),
        }
    }

    fn try_moves(&mut self, moves: &[Move]) -> Result<(), Rejected> {
        self.change(|session| session.try_moves(moves))?;
        self.start_trying();
        Ok(())
    }

    fn reply(&mut self, player: Player, act: PlayerAction, now: Instant) -> Feedback {
        let is_wanted = match act {
            PlayerAction::Move(_) | PlayerAction::Resign => self.computer_on_turn().is_some(),
            PlayerAction::AgreeToDraw | PlayerAction::DeclineDraw => {
                self.session.draw_awaits() == Some(player)
            }
        };
        if !is_wanted || self.session.computer(player).is_none() {
            return Feedback::None;
        }
        let shown = (!self.is_live()).then(|| self.game().current());
        let result = self.change(|session| {
            let result = session.submit(player, act, now);
            session.go_to(shown.unwrap_or(session.live()));
            result
        });
        match result {
            Ok(()) if act == PlayerAction::DeclineDraw => {
                Feedback::Tell(format!("{} declines the draw.", distinct_title(self.game(), player)))
            }
            result => result.into(),
        }
    }

    fn rewrite(&mut self, rewrite: Rewrite, reopens: bool, now: Instant) -> Feedback {
        let old_end = self.session.live();
        match self.change(|session| session.rewrite(rewrite, reopens, now)) {
            Err(Rejected::Finished) => Feedback::Confirm(rewrite),
            Err(reason) => Err(reason).into(),
            Ok(()) => match (rewrite, self.game().holds(old_end)) {
                (Rewrite::TakeBack | Rewrite::UndoMove, is_kept) => Feedback::Undoable(
                    if is_kept { "Taken back, and kept as a variation." } else { "Taken back." },
                    if rewrite == Rewrite::UndoMove { GameCommand::Redo } else { GameCommand::Undo },
                ),
                (Rewrite::ContinueFrom(_), _) => {
                    Feedback::Undoable("The game goes on from here. No move is lost.", GameCommand::Undo)
                }
                (Rewrite::Delete(_), _) => Feedback::Undoable("The moves are deleted.", GameCommand::Undo),
            },
        }
    }
}

fn worded(result: Result<(), Rejected>, if_nothing: &str) -> Feedback {
    if result == Err(Rejected::NothingToDo) { Feedback::Tell(if_nothing.into()) } else { result.into() }
}
