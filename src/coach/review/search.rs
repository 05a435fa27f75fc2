//! Runs the engine for a review: once to find the best move, and once more to score the move that was played.
//!
//! A *fault* here is a move that the review judges to be an inaccuracy, a mistake or a blunder.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{MoveReview, ReviewedMove};
use crate::coach::tactic::MAX_LINE_PLIES;
use crate::engine::{Analysis, Engine, Limits, Line, Score};
use crate::rules::{Action, Game, Move, Position};

/// The most positions that the search for the best move visits.
const BEST_MOVE_NODES: u64 = 50_000;

/// The most positions that the search of the played move visits. It gets more, so that it can reach the
/// depth of the first search.
const PLAYED_MOVE_NODES: u64 = 2 * BEST_MOVE_NODES;

/// The least depth to which the played move is searched, in plies: the move and an answer to it.
const MIN_PLAYED_MOVE_DEPTH: u8 = 2;

/// The longest that either search takes. This only matters on large boards and slow machines.
const SEARCH_TIME: Duration = Duration::from_secs(1);

/// Reviews the moves of the game's main line.
///
/// After each move, `on_progress` is given all that have been reviewed so far. If `stop` is set, the moves
/// that are not finished are left out.
pub(crate) fn review_game(
    engine: &mut Engine,
    game: &Game,
    stop: &AtomicBool,
    mut on_progress: impl FnMut(&[ReviewedMove]),
) -> Vec<ReviewedMove> {
    let has_two_players = game.variant().players().len() == 2;
    // The engine searches at a game's cursor, so a copy is stepped through the moves.
    let mut replay = game.clone();
    let mut reviewed_moves: Vec<ReviewedMove> = Vec::new();
    let mut before_previous_move: Option<Position> = None;

    for node in game.main_line() {
        let Some(Action::Move(played)) = game.action(node) else {
            continue;
        };
        let Some(parent) = game.parent(node) else {
            continue;
        };

        replay.go_to(parent);
        let review = review_move(engine, &replay, played.mv, stop);
        if stop.load(Ordering::Relaxed) {
            break;
        }
        let Some(review) = review else {
            continue;
        };

        // Between two players, this move answers the one before, and may show what was wrong with it.
        if has_two_players
            && let Some(previous) = reviewed_moves.last_mut()
            && previous.node == parent
            && let Some(before) = &before_previous_move
        {
            previous.review.revise_with_answer(&review, before);
        }
        before_previous_move = Some(replay.position().clone());

        reviewed_moves.push(ReviewedMove { node, mover: played.player, review });
        on_progress(&reviewed_moves);
    }
    reviewed_moves
}

/// Reviews `mv`, a legal move at the game's cursor. Returns `None` if the game is over there.
pub(crate) fn review_move(
    engine: &mut Engine,
    game: &Game,
    mv: Move,
    stop: &AtomicBool,
) -> Option<MoveReview> {
    let limits = Limits {
        nodes: Some(BEST_MOVE_NODES),
        time: Some(SEARCH_TIME),
        plays_on_after_draw: true,
        ..Limits::default()
    };
    let analysis = engine.think(game, &limits, stop, |_| {});
    let depth = analysis.depth.max(MIN_PLAYED_MOVE_DEPTH);
    let best = shortened_best_line(analysis)?;
    if best.moves[0] == mv {
        return Some(MoveReview { played: best.clone(), best });
    }

    // Both searches go to the same depth, or the scores would differ because the depths do.
    let played_move_limits =
        Limits { judged_move: Some(mv), depth: Some(depth), nodes: Some(PLAYED_MOVE_NODES), ..limits };
    let played = shortened_best_line(engine.think(game, &played_move_limits, stop, |_| {}))?;

    // A closer look may show that the played move is better than the one that the first search chose.
    if played.score.expected_points() > best.score.expected_points() {
        return Some(MoveReview { best: played.clone(), played });
    }
    Some(MoveReview { best, played })
}

/// Returns the best line of a search, cut to [`MAX_LINE_PLIES`], or `None` if it has no move.
fn shortened_best_line(analysis: Analysis) -> Option<Line> {
    let mut line = analysis.lines.into_iter().next()?;
    if line.moves.is_empty() {
        return None;
    }
    line.moves.truncate(MAX_LINE_PLIES);
    Some(line)
}

impl MoveReview {
    /// Replaces the expected answer to this move with a line from `next`, the review of the following move,
    /// if that line punishes a fault with a simple tactic. `before` is the position before this move.
    ///
    /// The next move's search has looked a ply further. The answer that was really played is tried first,
    /// unless it was a fault itself, since what happened in the game is the best example.
    fn revise_with_answer(&mut self, next: &MoveReview, before: &Position) {
        let mut answers = Vec::new();
        if next.judgement().is_none() {
            answers.push(&next.played);
        }
        answers.push(&next.best);

        for answer in answers {
            if let Some(revised) = self.with_answer(answer)
                && revised.judgement().is_some()
                && revised.refutation(before).is_some()
            {
                *self = revised;
                return;
            }
        }
    }

    /// Returns a copy of this review in which the played move is followed by the opponent's line `answer`.
    ///
    /// Returns `None` if the review has found a mate against the player and `answer` has not.
    fn with_answer(&self, answer: &Line) -> Option<MoveReview> {
        let score = match (answer.score, self.played.score) {
            // A mate is certain, so it replaces the earlier score.
            (Score::Mates(_), _) => -answer.score,
            (_, Score::Mated(_)) => return None,
            (_, earlier_score) => earlier_score,
        };

        let mut moves = vec![self.played.moves[0]];
        moves.extend(&answer.moves);
        moves.truncate(MAX_LINE_PLIES);
        Some(MoveReview { best: self.best.clone(), played: Line { score, moves } })
    }
}
