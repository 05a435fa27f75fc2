//! Tests of the solver. Expected values come from known problems, or from the plain search at the end of
//! this file, which shares only the rules with the solver.
//!
//! A *key* is a first move that solves a problem, a *cook* is an unintended key, and a *try* is a first move
//! that fails to one defence only. The *starter* makes the first move. Maack, Morphy and Pauly composed the
//! known problems.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::ProblemKind::{Helpmate, Mate, Selfmate};
use super::{
    MAX_MOVES, ProblemKind, Solution, SolutionLine, SolveError, Stipulation, Try, best_defence, mating_keys,
    solve,
};
use crate::fixtures::{self, position_after_move};
use crate::notation::{machine_text, read_move, read_position};
use crate::rules::{Move, Outcome, Position};

/// The variant file of orthodox chess.
const CHESS: &str = "variants/examples/chess.ron";

/// Maack's mate in three on the Five-Board, with its misprint mended.
const TWO_ROOKS: &str = "White: K βb3, R βd1, R γd2. Black: K αc1.";

#[test]
fn maacks_two_rooks_mate_in_three_only_once_the_misprint_is_mended() {
    let mended = position_from_text("five-board", TWO_ROOKS);
    let solution = solve_problem(&mended, Mate, 3).unwrap();
    assert_eq!(sorted_move_names(&mended, &solution.keys), ["Cd2Bd2"]);
    assert!(solution.is_complete);
    assert!(mating_keys(&mended, 2).is_empty());
    assert_tree_is_right(&mended, &solution.keys[0], Mate);

    let misprinted = position_from_text("five-board", "White: K βb3, R βd1, R γd1. Black: K αc1.");
    assert!(mating_keys(&misprinted, 3).is_empty());
}

#[test]
fn morphys_mate_in_two_has_its_rook_sacrifice() {
    let morphy = position_from_text(CHESS, "White: K c8, R a1, P b6. Black: K a8, B b8, P a7, P b7.");
    let solution = solve_problem(&morphy, Mate, 2).unwrap();
    assert_eq!(sorted_move_names(&morphy, &solution.keys), ["Aa1Aa6"]);
    assert_tree_is_right(&morphy, &solution.keys[0], Mate);
}

#[test]
fn the_fools_mate_is_a_helpmate_in_two_with_eight_lines() {
    let chess = start_position(CHESS);
    let solution = solve_problem(&chess, Helpmate, 2).unwrap();
    assert_eq!(sorted_move_names(&chess, &solution.keys), ["Af2Af3", "Af2Af4", "Ag2Ag4"]);
    // White plays f3 or f4, and g4, in either order, and Black plays e6 or e5.
    assert_eq!(count_mates(&solution.keys), 8);
    assert!(solution.is_complete);
    assert!(solution.tries.is_empty());
}

#[test]
fn paulys_selfmate_in_two_needs_both_underpromotions() {
    let text = "White: K a8, B b8, B g2, N f8, a7, c7, e5, f6, g7, h4. Black: K h6, B h1, e7, h5.";
    let pauly = position_from_text(CHESS, text);
    let solution = solve_problem(&pauly, Selfmate, 2).unwrap();
    assert_eq!(sorted_move_names(&pauly, &solution.keys), ["Ac7Ac8N"]);
    assert_tree_is_right(&pauly, &solution.keys[0], Selfmate);
}

#[test]
fn a_selfmate_forces_the_mating_move() {
    // The queen's check can be met only by taking the queen, which mates on the back rank.
    let position = position_from_text(CHESS, "White: K h1, Q e3, P g2, P h2. Black: K a1, R c8, P a2.");
    let solution = solve_problem(&position, Selfmate, 1).unwrap();
    assert_eq!(sorted_move_names(&position, &solution.keys), ["Ae3Ac1"]);
    assert_tree_is_right(&position, &solution.keys[0], Selfmate);
}

#[test]
fn keys_and_tries_agree_with_the_plain_search() {
    let problems = [
        ("five-board", TWO_ROOKS, Mate),
        ("raumschach", "White: K Cc3, Q Ee1. Black: K Ab2.", Mate),
        ("four-board", "White: K Cb2, Q Dd3, P Cc4. Black: K Aa1, N Ad3.", Mate),
        (CHESS, "White: K f7, R a1. Black: K h8, P h7, P g5.", Mate),
        (CHESS, "White: K f6, R a1. Black: K h7, N b8. Black to move.", Helpmate),
    ];
    let moves = 2;

    let mut tries_seen = 0;
    for (variant, text, kind) in problems {
        let position = position_from_text(variant, text);
        let solution = solve_problem(&position, kind, moves).unwrap();
        assert_eq!(first_moves(&solution.keys), plain_keys(&position, kind, moves), "{text}");
        assert_eq!(solution.tries, plain_tries(&position, kind, moves), "{text}");
        tries_seen += solution.tries.len();
    }
    assert!(tries_seen > 0);
}

#[test]
fn stalemate_is_not_mate() {
    let position = position_from_text(CHESS, "White: K f7, Q g1. Black: K h8.");
    let stalemating_move = read_move(&position, "g1g6").unwrap();
    assert!(!mating_keys(&position, 3).contains(&stalemating_move));
}

/// The solver looks for a mating move only among the likely checks, so those must hold every check.
#[test]
fn no_check_is_ruled_out() {
    const GAMES_PER_VARIANT: usize = 4;
    const PLIES_PER_GAME: usize = 120;

    let mut random = 1;
    for variant in ["raumschach", "tabula-rasa", CHESS, "variants/examples/cylinder.ron"] {
        for _ in 0..GAMES_PER_VARIANT {
            let mut position = start_position(variant);
            for _ in 0..PLIES_PER_GAME {
                assert_every_check_is_likely(&position, variant);

                random = next_random(random);
                let moves = position.legal_moves();
                if moves.is_empty() {
                    break;
                }
                position.play_unchecked(moves[random % moves.len()]);
            }
        }
    }
}

/// Asserts that no legal move gives check unless the position lists it as a likely check.
fn assert_every_check_is_likely(position: &Position, variant: &str) {
    let likely_checks = position.likely_checks();
    for mv in position.legal_moves() {
        if !likely_checks.contains(&mv) {
            let next = position_after_move(position, mv);
            assert!(!next.in_check(next.turn()), "{variant}: {mv:?}");
        }
    }
}

/// Returns the next number of a small linear congruential generator.
fn next_random(previous: usize) -> usize {
    (previous * 75 + 74) % 65537
}

#[test]
fn the_best_defence_holds_out_longest_or_escapes() {
    let problem = position_from_text("five-board", TWO_ROOKS);

    // After the key, the defence puts the mate off for both of the remaining moves.
    let after_key = position_after_move(&problem, read_move(&problem, "Cd2Bd2").unwrap());
    let defence = best_defence(&after_key, 2).unwrap();
    assert!(plainly_succeeds_after_reply(&after_key, defence, Mate, 2));
    assert!(!plainly_succeeds_after_reply(&after_key, defence, Mate, 1));

    // After another first move, it escapes.
    for wrong_move in problem.legal_moves().into_iter().take(5) {
        let spoilt = position_after_move(&problem, wrong_move);
        let escape = best_defence(&spoilt, 2).unwrap();
        assert!(!plainly_succeeds_after_reply(&spoilt, escape, Mate, 2));
    }

    let mated = position_from_text("five-board", "White: K γc3, Q βc3. Black: K αc3. Black to move.");
    assert_eq!(best_defence(&mated, 1), None);
}

#[test]
fn a_flood_of_cooks_is_cut_short_but_loses_no_key() {
    let position = position_from_text(CHESS, "White: K e5, Q a1, Q b2, R h2. Black: K e8, N h6.");
    let solution = solve_problem(&position, Mate, 4).unwrap();
    assert!(!solution.is_complete);

    let all_keys: HashSet<Move> = mating_keys(&position, 4).into_iter().collect();
    assert_eq!(first_moves(&solution.keys), all_keys);
}

#[test]
fn other_games_and_lengths_are_refused() {
    let three_players = start_position("three-standard");
    assert_eq!(solve_problem(&three_players, Mate, 1), Err(SolveError::ThreePlayers));
    assert_eq!(best_defence(&three_players, 1), None);

    let without_kings = start_position("variants/examples/crystal.ron");
    assert_eq!(solve_problem(&without_kings, Mate, 1), Err(SolveError::NotWonByMate));

    for moves in [0, MAX_MOVES + 1] {
        assert_eq!(
            solve_problem(&start_position("raumschach"), Mate, moves),
            Err(SolveError::MovesOutOfRange)
        );
    }
}

#[test]
fn it_reports_progress_and_can_be_stopped() {
    let position = position_from_text("five-board", TWO_ROOKS);
    let stipulation = Stipulation { kind: Mate, moves: 2 };
    let stop = AtomicBool::new(false);

    let mut reports = Vec::new();
    solve(&position, stipulation, &stop, |done, total| reports.push((done, total))).unwrap();
    assert!(reports.is_sorted());
    assert!(reports.last().is_some_and(|(done, total)| done == total));

    let stop_at_third_step = |done, _total| stop.store(done == 3, Ordering::Relaxed);
    assert_eq!(solve(&position, stipulation, &stop, stop_at_third_step), Err(SolveError::Stopped));
}

/// Reads a position of the named variant.
fn position_from_text(variant: &str, text: &str) -> Position {
    read_position(&fixtures::variant(variant), text).unwrap()
}

/// Returns the start position of the named variant.
fn start_position(variant: &str) -> Position {
    Position::start(&fixtures::variant(variant))
}

/// Runs the solver to its end on a problem of at most `moves` moves, without reports of progress.
fn solve_problem(position: &Position, kind: ProblemKind, moves: u32) -> Result<Solution, SolveError> {
    let never_stop = AtomicBool::new(false);
    solve(position, Stipulation { kind, moves }, &never_stop, |_, _| ())
}

/// Returns the first move of each line in machine notation, in alphabetical order.
fn sorted_move_names(position: &Position, lines: &[SolutionLine]) -> Vec<String> {
    let mut names: Vec<_> = lines.iter().map(|line| machine_text(position.variant(), line.mv)).collect();
    names.sort();
    names
}

/// Returns the first move of each line.
fn first_moves(lines: &[SolutionLine]) -> HashSet<Move> {
    lines.iter().map(|line| line.mv).collect()
}

/// Counts the mating moves in these trees.
fn count_mates(lines: &[SolutionLine]) -> usize {
    let mates_at_once = lines.iter().filter(|line| line.gives_mate).count();
    let later_mates: usize = lines.iter().map(|line| count_mates(&line.next)).sum();
    mates_at_once + later_mates
}

/// Checks the whole tree that follows a move of the starter's against the plain search.
fn assert_tree_is_right(position: &Position, line: &SolutionLine, kind: ProblemKind) {
    let after_move = position_after_move(position, line.mv);
    assert_eq!(line.gives_mate, is_won(&after_move));

    let all_replies: HashSet<Move> = after_move.legal_moves().into_iter().collect();
    assert_eq!(first_moves(&line.next), all_replies);

    let longest_defence = line.next.first().map_or(0, |defence| defence.mate_in);
    assert_eq!(line.mate_in, 1 + longest_defence);

    for defence in line.next.iter().filter(|defence| !defence.gives_mate) {
        // The starter needs all the moves that the tree says, and every way to do it in those is listed.
        assert!(!plainly_succeeds_after_reply(&after_move, defence.mv, kind, defence.mate_in - 1));
        let after_defence = position_after_move(&after_move, defence.mv);
        assert_eq!(first_moves(&defence.next), plain_keys(&after_defence, kind, defence.mate_in));

        for continuation in &defence.next {
            assert_tree_is_right(&after_defence, continuation, kind);
        }
    }
}

/// Returns a problem's keys by the plain search, which follows the definitions word for word.
fn plain_keys(position: &Position, kind: ProblemKind, moves: u32) -> HashSet<Move> {
    let legal_moves = position.legal_moves().into_iter();
    legal_moves.filter(|&mv| plainly_succeeds_with_move(position, mv, kind, moves)).collect()
}

/// Returns a problem's tries by the plain search.
fn plain_tries(position: &Position, kind: ProblemKind, moves: u32) -> Vec<Try> {
    if kind == Helpmate {
        return Vec::new();
    }

    let mut tries = Vec::new();
    for mv in position.legal_moves() {
        let next = position_after_move(position, mv);
        let replies = next.legal_moves().into_iter();
        let refutations =
            replies.filter(|&reply| !plainly_succeeds_after_reply(&next, reply, kind, moves - 1));
        let first_two: Vec<Move> = refutations.take(2).collect();
        if let [refutation] = first_two[..] {
            tries.push(Try { mv, refutation });
        }
    }
    tries
}

/// Returns whether the starter succeeds within `moves`, of which `mv` is the first, by the plain search.
fn plainly_succeeds_with_move(position: &Position, mv: Move, kind: ProblemKind, moves: u32) -> bool {
    let next = position_after_move(position, mv);
    let replies = next.legal_moves();
    if replies.is_empty() {
        return kind == Mate && is_won(&next);
    }

    let allows_success = |&reply: &Move| plainly_succeeds_after_reply(&next, reply, kind, moves - 1);
    match kind {
        Helpmate => replies.iter().any(allows_success),
        Mate | Selfmate => replies.iter().all(allows_success),
    }
}

/// Returns whether the starter succeeds within `moves` after the other side's reply, by the plain search.
fn plainly_succeeds_after_reply(position: &Position, reply: Move, kind: ProblemKind, moves: u32) -> bool {
    let next = position_after_move(position, reply);
    if kind != Mate && is_won(&next) {
        return true;
    }
    moves > 0 && next.legal_moves().into_iter().any(|mv| plainly_succeeds_with_move(&next, mv, kind, moves))
}

/// Returns whether the rules say that the game has been won.
fn is_won(position: &Position) -> bool {
    matches!(position.outcome(), Some(Outcome::Win { .. }))
}
