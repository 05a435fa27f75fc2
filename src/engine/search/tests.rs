//! Checks the search's short cuts along random games of every variant. The move picker must give just the
//! legal moves, and an attack map that is updated move by move must evaluate like a fresh one.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.
//! `by_width!` runs an expression with the `W` that fits a variant.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::history::History;
use super::move_picker::Quiets;
use super::score::Window;
use super::searcher::Searcher;
use super::shared::SharedSearch;
use super::tt::TranspositionTable;
use crate::engine::eval::{AttackMap, EVAL_LIMIT, Evaluator};
use crate::engine::tests::every_variant;
use crate::engine::{Limits, Prng};
use crate::notation::write_position;
use crate::rules::{Game, Move, MoveType, Position, by_width};

/// The length at which a random game is broken off, in plies.
const MAX_GAME_PLIES: usize = 150;

/// How many of the latest random moves may be offered to the picker as the TT move or the killer move.
const RECENT_MOVES: usize = 6;

/// A board with more cells than this is slow to play on, and gets fewer games.
const LARGE_BOARD_CELLS: usize = 200;

#[test]
fn the_picker_gives_the_legal_moves_and_the_updated_map_gives_a_fresh_evaluation() {
    let limits = Limits::default();
    let stop = AtomicBool::new(false);
    let mut prng = Prng(1);
    let mut tt = TranspositionTable::default();
    let expected_nodes = 0;
    tt.prepare(expected_nodes);
    let tt_salt = 0;

    for variant in every_variant() {
        let game = Game::new(Position::start(&variant));
        let evaluator = Evaluator::new(&variant).unwrap();
        let shared = SharedSearch::new(&game, &limits, &evaluator, &tt, tt_salt, &stop, Instant::now());
        let mut history = History::new(&variant);

        let game_count = if variant.board.cell_count() > LARGE_BOARD_CELLS { 2 } else { 12 };
        for _ in 0..game_count {
            let mut seen_moves = Vec::new();
            by_width!(variant, W => {
                check_random_game(&mut Searcher::<W>::new(&shared, &mut history), &mut prng, &mut seen_moves)
            });
        }
    }
}

/// Plays random moves from the searcher's current node, and checks each node on the way. `seen_moves`
/// collects one legal move of each node.
fn check_random_game<const W: usize>(
    searcher: &mut Searcher<W>,
    prng: &mut Prng,
    seen_moves: &mut Vec<Move>,
) {
    if searcher.ply == MAX_GAME_PLIES || searcher.position.outcome().is_some() {
        return;
    }
    let mv = check_node(searcher, prng, seen_moves);

    // Nothing is scored here, so any window and any score will do.
    searcher.after_move(mv, Window::zero_at_alpha(0), |child, _| {
        check_random_game(child, prng, seen_moves);
        0
    });
}

/// Checks the searcher's current node, and returns a move to go on with.
///
/// It is never inlined, so that its large values stay out of the stack frames of the recursion.
#[inline(never)]
fn check_node<const W: usize>(
    searcher: &mut Searcher<W>,
    prng: &mut Prng,
    seen_moves: &mut Vec<Move>,
) -> Move {
    let position = searcher.position.clone();
    let description = format!("{}: {}", position.variant().id(), write_position(&position));

    assert_eq!(searcher.static_eval(), fresh_eval(searcher), "{description}");
    assert_eq!(searcher.is_in_check(), position.in_check(position.turn()), "{description}");

    let legal_moves = position.legal_moves();
    seen_moves.push(prng.pick(&legal_moves));
    let picked_moves = pick_all_moves(searcher, prng, seen_moves);
    assert_eq!(picked_moves.len(), legal_moves.len(), "{description}");
    let picked_set: HashSet<&Move> = picked_moves.iter().collect();
    let legal_set: HashSet<&Move> = legal_moves.iter().collect();
    assert_eq!(picked_set, legal_set, "{description}");

    // The picker's first moves are the captures and checks, which chance alone seldom plays.
    let plays_first_move = prng.below(3) == 0;
    let choices = if plays_first_move { &picked_moves[..1] } else { &picked_moves[..] };
    prng.pick(choices)
}

/// Evaluates the searcher's current node for the side to move, from an attack map that is made afresh.
fn fresh_eval<const W: usize>(searcher: &Searcher<W>) -> i32 {
    let shared = searcher.shared;
    let attack_map = AttackMap::<W>::from_position(shared.evaluator, &searcher.position);
    let sides = (shared.root_player, shared.opponent_count);
    let counts_threats = true;
    let lead = shared.evaluator.evaluate(&searcher.position, &attack_map, sides, counts_threats);
    searcher.for_side_to_move(lead).clamp(1 - EVAL_LIMIT, EVAL_LIMIT - 1)
}

/// Returns all that the move picker gives. It is offered a TT move and a killer move from the latest of
/// `seen_moves`, which may or may not be legal here.
fn pick_all_moves<const W: usize>(
    searcher: &mut Searcher<W>,
    prng: &mut Prng,
    seen_moves: &[Move],
) -> Vec<Move> {
    let recent_moves = &seen_moves[seen_moves.len().saturating_sub(RECENT_MOVES)..];
    let killer = prng.pick(recent_moves);
    let tt_move = prng.pick(recent_moves);

    // A real killer is a quiet move, and so never a capture en passant.
    searcher.stack[searcher.ply].killer = if killer.is(MoveType::EnPassant) { None } else { Some(killer) };
    searcher.start_picking(Quiets::All, Some(tt_move));

    let mut moves = Vec::new();
    while let Some(candidate) = searcher.next_move() {
        moves.push(candidate.mv);
    }
    moves
}
