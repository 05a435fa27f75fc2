//! Sidelines: moves that are played on a copy of the game, in order to understand a mistake.
//!
//! Each constructor takes the review of a mistake, and expects the game's cursor to be just after that move.

use std::time::{Duration, Instant};

use super::mistakes::game_before_shown_move;
use crate::app::board::{BoardState, SandboxGame};
use crate::app::computer::{MOVE_PAUSE, Solving};
use crate::app::game::CurrentGame;
use crate::app::settings::Settings;
use crate::coach::{MoveReview, Tactic, numbered_line};
use crate::notation::NotationStyle;
use crate::rules::{Game, Move};
use crate::text::capitalised;

/// The most plies of an engine line that are played back.
const MAX_PLAYBACK_PLIES: usize = 5;

/// Moves that the board shows in place of the game.
pub(crate) enum Sideline {
    /// The player looks for a better move than the mistake.
    Retry(Box<Solving>),
    /// The coach plays a line for the player to watch.
    Playback(Box<Playback>),
}

impl Sideline {
    /// Returns a sideline in which the player has another try in the position before the mistake.
    pub(super) fn retry(current: &CurrentGame, review: &MoveReview) -> Sideline {
        let game = game_before_shown_move(current);
        let plies_to_find = 1;
        let accepts_any_good_move = true;
        let solving = Solving::new(game, review.best.clone(), plies_to_find, accepts_any_good_move);
        Sideline::Retry(Box::new(solving))
    }

    /// Returns a sideline that plays back how the mistake is punished.
    pub(super) fn refutation(current: &CurrentGame, review: &MoveReview, style: NotationStyle) -> Sideline {
        // The first move of the played line is the mistake, which is on the board already.
        let replies = &review.played.moves[1..];
        let playback = Playback::new("The refutation", current.game().clone(), replies, style);
        Sideline::Playback(Box::new(playback))
    }

    /// Returns a sideline that plays back the engine's best line in place of the mistake. If the line has a
    /// simple tactical point, the text begins with that.
    pub(super) fn better_move(current: &CurrentGame, review: &MoveReview, style: NotationStyle) -> Sideline {
        let game = game_before_shown_move(current);
        let tactic = Tactic::find(game.position(), &review.best);

        let mut playback = Playback::new("The better move", game, &review.best.moves, style);
        if let Some(tactic) = tactic {
            let point = capitalised(&tactic.describe(style));
            playback.text = format!("{point}.\n{}", playback.text);
        }
        Sideline::Playback(Box::new(playback))
    }

    /// Returns what the board shows while this sideline is open.
    pub(crate) fn describe_board(&self, settings: &Settings) -> BoardState {
        match self {
            Sideline::Retry(solving) => solving.describe(settings),
            Sideline::Playback(playback) => {
                let mut state = playback.sandbox.describe(settings.notation, settings.mark_colours());
                // The player only watches, so no piece can be picked up.
                state.movable.clear();
                state
            }
        }
    }
}

/// A line of moves that are played one by one, with a pause before each.
pub(crate) struct Playback {
    /// The title of the coach's card.
    pub(super) title: &'static str,
    /// The text on the coach's card, which lists the moves.
    pub(super) text: String,
    /// The copy of the game on which the moves are played.
    sandbox: SandboxGame,
    /// The moves still to be played, in reverse order, so that the next can be popped.
    remaining_moves: Vec<Move>,
    next_move_time: Instant,
}

impl Playback {
    /// Prepares to play the first few moves of `line`, from the cursor of `game`.
    fn new(title: &'static str, game: Game, line: &[Move], style: NotationStyle) -> Playback {
        let moves = &line[..line.len().min(MAX_PLAYBACK_PLIES)];
        Playback {
            title,
            text: numbered_line(game.position(), moves, style),
            sandbox: SandboxGame::new(game),
            remaining_moves: moves.iter().rev().copied().collect(),
            next_move_time: Instant::now() + MOVE_PAUSE,
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.remaining_moves.is_empty()
    }

    /// Plays the next move if its time has come, and returns whether the position has changed.
    pub(super) fn play_move_if_due(&mut self) -> bool {
        if Instant::now() < self.next_move_time {
            return false;
        }
        let Some(next_move) = self.remaining_moves.pop() else { return false };

        let was_played = self.sandbox.play(next_move);
        // Between two moves the pause is 1.5 times as long as before the first.
        self.next_move_time = Instant::now() + MOVE_PAUSE * 3 / 2;
        was_played
    }

    pub(super) fn time_until_next_move(&self) -> Duration {
        self.next_move_time.saturating_duration_since(Instant::now())
    }
}
