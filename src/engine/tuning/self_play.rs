//! Games of the engine against itself, and the samples that they give the tuner.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::engine::eval::{Evaluator, PAWN_VALUE, PieceClass};
use crate::engine::{Engine, Limits, Prng, Score};
use crate::rules::{Game, Move, Outcome, Player, Position, Setup, splitmix64};

/// A lead is decisive from this many centipawns, plus a tenth of the value of an army's officers.
const DECISIVE_LEAD: i32 = 500;

/// A game of two is called won once the score has been decisive for this many plies in a row.
const DECISIVE_PLIES: u32 = 4;

/// A game is called drawn after this many rounds without a capture or a pawn's move.
const MAX_QUIET_ROUNDS: u32 = 20;

/// A game is called drawn after this many plies.
const MAX_PLIES: u32 = 1000;

/// The points of each player in a drawn game.
const DRAW_POINTS: f32 = 0.5;

/// How many random openings are tried for a playable one, before a game begins at the start position.
const OPENING_ATTEMPTS: u32 = 100;

/// An opening has at least this many random plies.
const MIN_RANDOM_PLIES: usize = 2;

/// An opening has at most this many random plies.
const MAX_RANDOM_PLIES: usize = 7;

/// The most, in centipawns, by which the pieces that an opening leaves out may favour one player.
const MAX_ODDS: i32 = 3 * PAWN_VALUE;

/// A quiet position from a game, with what the search thought of it and how the game ended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sample {
    pub position: Position,
    /// The search's score for the player to move, in centipawns.
    pub lead: i32,
    /// The points that the player to move got in the end, from 0 to 1. The mean over the players is a half.
    pub points: f32,
}

/// Plays one game from a random opening, and returns its quiet positions. The same seed gives the same game.
pub(crate) fn play_game(evaluator: &Arc<Evaluator>, nodes_per_move: u64, seed: u64) -> Vec<Sample> {
    let player_count = evaluator.variant().players().len();
    let max_quiet_turns = MAX_QUIET_ROUNDS * player_count as u32;
    let decisive_lead = DECISIVE_LEAD + evaluator.start_non_pawn_material / 10;
    let limits = Limits { nodes: Some(nodes_per_move), skips_short_mates: true, ..Limits::default() };
    let never_stop = AtomicBool::new(false);

    let mut game = Game::new(choose_opening(evaluator, seed));
    let mut engine = Engine::new();
    engine.use_evaluator(evaluator);

    let mut samples = Vec::new();
    let mut decisive_plies = 0;
    let mut winner = None;
    for _ in 0..MAX_PLIES {
        let analysis = engine.think(&game, &limits, &never_stop, |_| {});
        let position = game.position();
        let Some(best_move) = analysis.best_move() else {
            break;
        };
        if position.quiet_turns() >= max_quiet_turns {
            break;
        }

        if let Score::Centipawns(lead) = analysis.score()
            && lead.abs() < decisive_lead
        {
            decisive_plies = 0;
            if is_quiet(position, best_move) {
                samples.push(Sample { position: position.clone(), lead, points: DRAW_POINTS });
            }
        } else {
            decisive_plies += 1;
        }

        let is_mover_ahead = analysis.score().expected_points() > DRAW_POINTS;
        if player_count == 2 && decisive_plies >= DECISIVE_PLIES && is_mover_ahead {
            winner = Some(position.turn());
            break;
        }
        game.try_play(best_move);
    }

    if let Some(Outcome::Win { winner: winner_by_rule, .. }) = game.outcome() {
        winner = Some(winner_by_rule);
    }
    if let Some(winner) = winner {
        award_points(&mut samples, winner, player_count);
    }
    samples
}

/// Whether a static evaluation can judge the position: the player to move is not in check, and their best
/// move neither captures nor promotes.
fn is_quiet(position: &Position, best_move: Move) -> bool {
    !position.in_check(position.turn())
        && best_move.promotion().is_none()
        && position.captured_by(best_move).is_none()
}

/// Sets the points of the samples from a game that `winner` won.
fn award_points(samples: &mut [Sample], winner: Player, player_count: usize) {
    // Two losers get a quarter each, so that the mean over three players is a half, as in a draw.
    let loser_points = if player_count == 2 { 0.0 } else { 0.25 };
    for sample in samples {
        sample.points = if sample.position.turn() == winner { 1.0 } else { loser_points };
    }
}

/// Returns the position at which the game with this seed begins.
fn choose_opening(evaluator: &Evaluator, seed: u64) -> Position {
    let mut prng = Prng(splitmix64(seed));
    for _ in 0..OPENING_ATTEMPTS {
        if let Some(position) = try_random_opening(evaluator, &mut prng) {
            return position;
        }
    }
    Position::start(evaluator.variant())
}

/// Takes the start position, removes some pieces, and plays a few random moves. Returns `None` if the result
/// is unfair, unplayable or already decided.
///
/// Pieces are removed since equal material says nothing of their values, and since a large army would seldom
/// reach an endgame.
fn try_random_opening(evaluator: &Evaluator, prng: &mut Prng) -> Option<Position> {
    let variant = evaluator.variant();
    let mut setup = Position::start(variant).to_setup();

    let losses = remove_random_pieces(&mut setup, evaluator, prng);
    let odds = losses.iter().max()? - losses.iter().min()?;
    if odds > MAX_ODDS {
        return None;
    }
    let mut position = setup.check(variant).ok()?;

    let random_plies = MIN_RANDOM_PLIES + prng.below(MAX_RANDOM_PLIES - MIN_RANDOM_PLIES + 1);
    for _ in 0..random_plies {
        let mv = prng.choose(&position.legal_moves())?;
        position.play_unchecked(mv);
    }
    if position.outcome().is_some() {
        return None;
    }
    Some(position)
}

/// Removes some pieces other than kings. Returns the value that each player lost, indexed by player.
fn remove_random_pieces(setup: &mut Setup, evaluator: &Evaluator, prng: &mut Prng) -> Vec<i32> {
    // An opening loses no pieces, a few or many, each with the same chance.
    let piece_count = setup.pieces.len();
    let attempt_limits = [0, piece_count / 5, piece_count / 2];
    let attempt_limit = attempt_limits[prng.below(attempt_limits.len())];
    let attempts = prng.below(attempt_limit + 1);

    let players = evaluator.variant().players();
    let mut losses = vec![0; players.len()];
    for _ in 0..attempts {
        // To keep the sides about equal, only the player who has lost least can lose a piece.
        let richest = players.iter().copied().min_by_key(|player| losses[player.index()]);
        let index = prng.below(setup.pieces.len());
        let (_cell, piece) = setup.pieces[index];
        let kind = evaluator.kind(piece.kind);
        if Some(piece.owner) == richest && kind.class != PieceClass::King {
            losses[piece.owner.index()] += kind.value;
            setup.pieces.swap_remove(index);
        }
    }
    losses
}
