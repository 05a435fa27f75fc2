//! What each [`GameCommand`] does to the current game.

use std::ops::RangeInclusive;
use std::time::Instant;

use super::command::GameCommand;
use super::current::{CurrentGame, GameNode};
use super::feedback::Feedback;
use crate::app::board::BoardInput;
use crate::rules::{Game, Move, NodeId, Notes, Player};
use crate::session::{PlayerAction, Rejected, Rewrite, distinct_title};

/// The PGN annotation glyphs that judge a move: `!`, `?`, `!!`, `??`, `!?` and `?!`. A move has at most
/// one of them.
const JUDGEMENT_GLYPHS: RangeInclusive<u8> = 1..=6;

/// What a rewrite does when it would change the moves or the result of a finished game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum IfFinished {
    /// Leaves the game as it is, and asks the player.
    Ask,
    /// Makes the change, so that the game may go on again.
    Reopen,
}

impl CurrentGame {
    /// Carries out a command at the time `now`, and returns what the player is to be told.
    pub(super) fn apply(&mut self, command: GameCommand, now: Instant) -> Feedback {
        if let Some(feedback) = self.apply_by_link(&command) {
            return feedback;
        }

        match command {
            GameCommand::Input(input) => self.apply_board_input(input, now),
            GameCommand::Play(mv) => self.play_human_move(mv, now),
            GameCommand::ComputerAction(decided_at, player, action) => {
                self.apply_computer_action(decided_at, player, action, now)
            }
            GameCommand::TryLine(start, moves) => self.try_line(start, &moves),

            GameCommand::GoTo(node) => {
                self.go_to(node);
                Feedback::Silent
            }
            GameCommand::Navigate(navigation) => {
                self.navigate(navigation);
                Feedback::Silent
            }

            GameCommand::TogglePause => {
                self.change_session(|session| session.toggle_pause(now));
                Feedback::Silent
            }
            GameCommand::Resign(player) => {
                Feedback::for_result(self.submit(player, PlayerAction::Resign, now))
            }
            GameCommand::AgreeToDraw => Feedback::for_result(self.agree_to_draw_for_humans(now)),
            GameCommand::Ask(_) => Feedback::Silent,

            GameCommand::Rewrite(rewrite) => self.rewrite(rewrite, IfFinished::Ask, now),
            GameCommand::ConfirmedRewrite(rewrite) => self.rewrite(rewrite, IfFinished::Reopen, now),
            GameCommand::UndoOrTakeBack => self.undo_or_take_back(now),
            GameCommand::Undo => self.undo(now),
            GameCommand::Redo => self.redo(now),

            GameCommand::SetComment(node, text) => self.edit_notes(node, |notes| notes.comment = text),
            GameCommand::SetPreface(node, text) => {
                self.edit_notes(node, |notes| notes.set_preface_comment(text))
            }
            GameCommand::SetJudgement(node, glyph) => {
                self.edit_notes(node, |notes| set_judgement(notes, glyph))
            }
            GameCommand::StoreReview(serial, texts) => self.store_review(serial, &texts),
            GameCommand::ClearDrawings => self.clear_drawings(),
            GameCommand::SetViewpoint(viewpoint) => {
                let shown = self.game().current();
                self.edit_notes(shown, |notes| notes.set_camera(viewpoint))
            }

            GameCommand::SetSeat(player, seat) => {
                self.session.set_seat(player, &seat);
                Feedback::Silent
            }
            GameCommand::SetClocks(time_control) => {
                self.session.set_time_control(time_control);
                Feedback::Silent
            }
        }
    }

    /// Toggles a drawing, or passes a click or a drag to the selection and plays the move that it completes.
    fn apply_board_input(&mut self, input: BoardInput, now: Instant) -> Feedback {
        // Arrows can be drawn at any time, even while an opponent is thinking.
        if let BoardInput::Draw(drawing) = input
            && input.is_valid_for(self.game().variant())
        {
            let shown = self.game().current();
            return self.edit_notes(shown, |notes| notes.toggle_drawing(drawing));
        }

        if self.awaits_opponent() {
            return Feedback::Silent;
        }
        match self.handle_input(input) {
            Some(mv) => self.play_human_move(mv, now),
            None => Feedback::Silent,
        }
    }

    /// Plays a move in the game if the board is live and the game is not over. Otherwise the move is tried
    /// as a variation.
    fn play_human_move(&mut self, mv: Move, now: Instant) -> Feedback {
        if self.awaits_opponent() {
            return Feedback::for_rejection(Rejected::OutOfTurn);
        }

        let result = match self.session.player_to_move() {
            Some(player) if self.is_live() && self.remote.is_some() => self.play_by_link(player, mv, now),
            Some(player) if self.is_live() => self.submit(player, PlayerAction::Move(mv), now),
            _ => self.try_moves(&[mv]),
        };
        Feedback::for_result(result)
    }

    /// Submits a player's action in the live position.
    fn submit(&mut self, player: Player, action: PlayerAction, now: Instant) -> Result<(), Rejected> {
        self.change_session(|session| session.submit(player, action, now))
    }

    /// Goes to `start` and tries `moves` from there, unless that node has left the current game.
    fn try_line(&mut self, start: GameNode, moves: &[Move]) -> Feedback {
        let is_in_this_game = start.serial == self.serial && self.game().contains_node(start.node);
        if !is_in_this_game {
            return Feedback::Silent;
        }

        self.go_to(start.node);
        Feedback::for_result(self.try_moves(moves))
    }

    /// Plays `moves` from the shown position as a variation, and enters analysis.
    fn try_moves(&mut self, moves: &[Move]) -> Result<(), Rejected> {
        self.change_session(|session| session.try_moves(moves))?;
        self.start_trying_moves();
        Ok(())
    }

    /// Submits what the computer has decided at the node `decided_at`, if the game still waits for it.
    fn apply_computer_action(
        &mut self,
        decided_at: GameNode,
        player: Player,
        action: PlayerAction,
        now: Instant,
    ) -> Feedback {
        if decided_at != self.live_node() || !self.expects_computer_action(player, action) {
            return Feedback::Silent;
        }

        // A player who is looking at other moves stays there. Otherwise the board follows the game.
        let was_live = self.is_live();
        let shown_before = self.game().current();
        let result = self.change_session(|session| {
            let result = session.submit(player, action, now);
            let node_to_show = if was_live { session.live() } else { shown_before };
            session.go_to(node_to_show);
            result
        });

        if result.is_ok() && action == PlayerAction::DeclineDraw {
            let name = distinct_title(self.game(), player);
            return Feedback::Notice(format!("{name} declines the draw."));
        }
        Feedback::for_result(result)
    }

    /// Returns whether `player` is a computer, and the game is waiting for an action of this kind.
    fn expects_computer_action(&self, player: Player, action: PlayerAction) -> bool {
        let is_awaited = match action {
            PlayerAction::Move(_) | PlayerAction::Resign => self.computer_to_move().is_some(),
            PlayerAction::Leave => false,
            PlayerAction::AgreeToDraw | PlayerAction::DeclineDraw => {
                self.session.player_to_answer_draw() == Some(player)
            }
        };
        is_awaited && self.session.computer_level(player).is_some()
    }

    /// Agrees to a draw for each human player in turn. They all share this window.
    fn agree_to_draw_for_humans(&mut self, now: Instant) -> Result<(), Rejected> {
        let humans: Vec<Player> = self.session.humans().collect();
        for player in humans {
            self.submit(player, PlayerAction::AgreeToDraw, now)?;
        }
        Ok(())
    }

    /// Changes the game's tree of moves, and offers to reverse the change.
    fn rewrite(&mut self, rewrite: Rewrite, if_finished: IfFinished, now: Instant) -> Feedback {
        if let Some(feedback) = self.rewrite_by_link(rewrite) {
            return feedback;
        }

        let old_end = self.session.live();
        let may_reopen = if_finished == IfFinished::Reopen;

        match self.change_session(|session| session.rewrite(rewrite, may_reopen, now)) {
            Ok(()) => self.offer_to_reverse(rewrite, old_end),
            Err(Rejected::Finished) => Feedback::AskToReopen(rewrite),
            Err(reason) => Feedback::for_rejection(reason),
        }
    }

    /// Returns the notice for a rewrite that has succeeded. `old_end` was the live position before it.
    fn offer_to_reverse(&self, rewrite: Rewrite, old_end: NodeId) -> Feedback {
        let text = match rewrite {
            Rewrite::TakeBack | Rewrite::UndoMove => {
                let is_kept = self.game().contains_node(old_end);
                if is_kept { "Taken back, and kept as a variation." } else { "Taken back." }
            }
            Rewrite::ContinueFrom(_) => "The game goes on from here. No move is lost.",
            Rewrite::Delete(_) => "The moves are deleted.",
        };

        // `UndoMove` counts as a step of undoing, so it is redo that reverses it.
        let reverse = if rewrite == Rewrite::UndoMove { GameCommand::Redo } else { GameCommand::Undo };
        Feedback::Reversible { text, reverse }
    }

    /// Takes back the game's last move if that is the most recent change, and otherwise undoes an edit.
    fn undo_or_take_back(&mut self, now: Instant) -> Feedback {
        // Away from the live position, the undo key must never remove a move of the game itself.
        let shows_last_move = self.is_live() && self.game().current() != Game::ROOT;

        if shows_last_move && !self.session.has_change_since_last_move() {
            self.rewrite(Rewrite::UndoMove, IfFinished::Ask, now)
        } else {
            self.undo(now)
        }
    }

    /// Undoes the last edit. The player is told, because the edit may be far from the shown position.
    fn undo(&mut self, now: Instant) -> Feedback {
        match self.change_session(|session| session.undo(now)) {
            Ok(()) => {
                Feedback::Reversible { text: "Your last change is undone.", reverse: GameCommand::Redo }
            }
            Err(Rejected::NothingToDo) => Feedback::Notice("There is nothing to undo.".into()),
            Err(reason) => Feedback::for_rejection(reason),
        }
    }

    /// Repeats the edit that was last undone.
    fn redo(&mut self, now: Instant) -> Feedback {
        match self.change_session(|session| session.redo(now)) {
            Ok(()) => Feedback::Silent,
            Err(Rejected::NothingToDo) => Feedback::Notice("There is nothing to redo.".into()),
            Err(reason) => Feedback::for_rejection(reason),
        }
    }

    /// Changes the notes of a node: its comments, glyphs, drawings or viewpoint.
    fn edit_notes(&mut self, node: NodeId, edit: impl FnOnce(&mut Notes)) -> Feedback {
        Feedback::for_result(self.session.annotate(node, edit))
    }

    /// Stores the texts of a review at their nodes, if the reviewed game is still the current one.
    fn store_review(&mut self, reviewed_serial: u64, texts: &[(NodeId, String)]) -> Feedback {
        if reviewed_serial != self.serial {
            return Feedback::Silent;
        }
        Feedback::for_result(self.session.store_review(texts))
    }

    /// Removes the arrows and circles from the shown position, and offers to bring them back.
    fn clear_drawings(&mut self) -> Feedback {
        let shown = self.game().current();
        match self.session.annotate(shown, |notes| notes.drawings.clear()) {
            Ok(()) => Feedback::Reversible { text: "The arrows are cleared.", reverse: GameCommand::Undo },
            Err(reason) => Feedback::for_rejection(reason),
        }
    }
}

/// Replaces the glyph that judges a move. The new one goes before any other glyphs.
fn set_judgement(notes: &mut Notes, judgement: Option<u8>) {
    notes.glyphs.retain(|glyph| !JUDGEMENT_GLYPHS.contains(glyph));
    if let Some(glyph) = judgement {
        notes.glyphs.insert(0, glyph);
    }
}
