//! Expected values come from known problems, or from a plain search that shares only the rules.

use std::collections::HashSet;

use super::ProblemKind::{Helpmate, Mate, Selfmate};
use super::*;
use crate::fixtures::{self, after};
use crate::notation::{machine, read_move, read_position};
use crate::rules::Outcome;

const CHESS: &str = "variants/examples/chess.ron";
const TWO_ROOKS: &str = "White: K βb3, R βd1, R γd2. Black: K αc1.";

fn position(variant: &str, text: &str) -> Position {
    read_position(&fixtures::variant(variant), text).unwrap()
}

fn start(variant: &str) -> Position {
    Position::start(&fixtures::variant(variant))
}

fn solved(position: &Position, kind: ProblemKind, moves: u32) -> Result<Solution, SolveError> {
    solve(position, Stipulation { kind, moves }, &AtomicBool::new(false), |_, _| ())
}

fn names(position: &Position, lines: &[SolutionLine]) -> Vec<String> {
    let mut names: Vec<_> = lines.iter().map(|line| machine(position.variant(), line.mv)).collect();
    names.sort();
    names
}

fn is_mate(position: &Position) -> bool {
    matches!(position.outcome(), Some(Outcome::Win { .. }))
}

/// The definitions, word for word.
fn plainly_works(position: &Position, mv: Move, kind: ProblemKind, moves: u32) -> bool {
    let next = after(position, mv);
    let replies = next.legal_moves();
    let fails = |&reply: &Move| plainly_fails(&next, reply, kind, moves - 1);
    match kind {
        _ if replies.is_empty() => kind == Mate && is_mate(&next),
        Helpmate => replies.iter().any(fails),
        Mate | Selfmate => replies.iter().all(fails),
    }
}

fn plainly_fails(position: &Position, reply: Move, kind: ProblemKind, moves: u32) -> bool {
    let next = after(position, reply);
    kind != Mate && is_mate(&next)
        || moves > 0 && next.legal_moves().into_iter().any(|mv| plainly_works(&next, mv, kind, moves))
}

fn plain_keys(position: &Position, kind: ProblemKind, moves: u32) -> HashSet<Move> {
    position.legal_moves().into_iter().filter(|&mv| plainly_works(position, mv, kind, moves)).collect()
}

fn moves_of(lines: &[SolutionLine]) -> HashSet<Move> {
    lines.iter().map(|line| line.mv).collect()
}

/// Checks a key's whole tree against the plain search.
fn assert_tree(position: &Position, key: &SolutionLine, kind: ProblemKind) {
    let next = after(position, key.mv);
    assert_eq!(key.mates, is_mate(&next));
    assert_eq!(moves_of(&key.next), next.legal_moves().into_iter().collect());
    assert_eq!(key.mate_in, 1 + key.next.first().map_or(0, |longest| longest.mate_in));
    for defence in key.next.iter().filter(|defence| !defence.mates) {
        let defended = after(&next, defence.mv);
        assert!(!plainly_fails(&next, defence.mv, kind, defence.mate_in - 1));
        assert_eq!(moves_of(&defence.next), plain_keys(&defended, kind, defence.mate_in));
        defence.next.iter().for_each(|line| assert_tree(&defended, line, kind));
    }
}

#[test]
fn maacks_two_rooks_mate_in_three_only_once_the_misprint_is_mended() {
    let mended = position("five-board", TWO_ROOKS);
    let solution = solved(&mended, Mate, 3).unwrap();
    assert_eq!(names(&mended, &solution.keys), ["Cd2Bd2"]);
    assert!(solution.complete && keys(&mended, 2).is_empty());
    assert_tree(&mended, &solution.keys[0], Mate);
    assert!(keys(&position("five-board", "White: K βb3, R βd1, R γd1. Black: K αc1."), 3).is_empty());
}

#[test]
fn morphys_mate_in_two_has_its_rook_sacrifice() {
    let morphy = position(CHESS, "White: K c8, R a1, P b6. Black: K a8, B b8, P a7, P b7.");
    let solution = solved(&morphy, Mate, 2).unwrap();
    assert_eq!(names(&morphy, &solution.keys), ["Aa1Aa6"]);
    assert_tree(&morphy, &solution.keys[0], Mate);
}

#[test]
fn the_fools_mate_is_a_helpmate_in_two_with_eight_lines() {
    let chess = start(CHESS);
    let solution = solved(&chess, Helpmate, 2).unwrap();
    assert_eq!(names(&chess, &solution.keys), ["Af2Af3", "Af2Af4", "Ag2Ag4"]);
    fn ends(line: &SolutionLine) -> usize {
        usize::from(line.mates) + line.next.iter().map(ends).sum::<usize>()
    }
    assert_eq!(solution.keys.iter().map(ends).sum::<usize>(), 8);
    assert!(solution.complete && solution.tries.is_empty());
}

#[test]
fn paulys_selfmate_in_two_needs_both_underpromotions() {
    let pauly =
        position(CHESS, "White: K a8, B b8, B g2, N f8, a7, c7, e5, f6, g7, h4. Black: K h6, B h1, e7, h5.");
    let solution = solved(&pauly, Selfmate, 2).unwrap();
    assert_eq!(names(&pauly, &solution.keys), ["Ac7Ac8N"]);
    assert_tree(&pauly, &solution.keys[0], Selfmate);
}

#[test]
fn a_selfmate_forces_the_mating_move() {
    // The queen's check can be met only by taking her, which mates on the back rank.
    let forced = position(CHESS, "White: K h1, Q e3, P g2, P h2. Black: K a1, R c8, P a2.");
    let solution = solved(&forced, Selfmate, 1).unwrap();
    assert_eq!(names(&forced, &solution.keys), ["Ae3Ac1"]);
    assert_tree(&forced, &solution.keys[0], Selfmate);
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
    let mut tries_seen = 0;
    for (variant, text, kind) in problems {
        let position = position(variant, text);
        let solution = solved(&position, kind, 2).unwrap();
        assert_eq!(moves_of(&solution.keys), plain_keys(&position, kind, 2), "{text}");
        let tried = position.legal_moves().into_iter().filter(|_| kind != Helpmate).filter_map(|mv| {
            let next = after(&position, mv);
            let mut escapes = next.legal_moves().into_iter().filter(|&r| !plainly_fails(&next, r, kind, 1));
            escapes.next().filter(|_| escapes.next().is_none()).map(|refutation| Try { mv, refutation })
        });
        assert_eq!(solution.tries, tried.collect::<Vec<_>>(), "{text}");
        tries_seen += solution.tries.len();
    }
    assert!(tries_seen > 0);
}

#[test]
fn stalemate_is_not_mate() {
    let position = position(CHESS, "White: K f7, Q g1. Black: K h8.");
    let stalemate = read_move(&position, "g1g6").unwrap();
    assert!(!keys(&position, 3).contains(&stalemate));
}

#[test]
fn no_check_is_ruled_out() {
    let mut seed = 1_usize;
    for variant in ["raumschach", "tabula-rasa", CHESS, "variants/examples/cylinder.ron"] {
        for _ in 0..4 {
            let mut position = start(variant);
            for _ in 0..120 {
                let (moves, likely) = (position.legal_moves(), position.likely_checks());
                for &mv in moves.iter().filter(|mv| !likely.contains(mv)) {
                    let next = after(&position, mv);
                    assert!(!next.in_check(next.turn()), "{variant}: {mv:?}");
                }
                seed = (seed * 75 + 74) % 65537;
                let Some(&mv) = moves.get(seed % moves.len().max(1)) else { break };
                position.play_unchecked(mv);
            }
        }
    }
}

#[test]
fn the_best_defence_holds_out_longest_or_escapes() {
    let rooks = position("five-board", TWO_ROOKS);
    let keyed = after(&rooks, read_move(&rooks, "Cd2Bd2").unwrap());
    let defence = best_defence(&keyed, 2).unwrap();
    assert!(plainly_fails(&keyed, defence, Mate, 2) && !plainly_fails(&keyed, defence, Mate, 1));
    for mv in rooks.legal_moves().into_iter().take(5) {
        let spoilt = after(&rooks, mv);
        assert!(!plainly_fails(&spoilt, best_defence(&spoilt, 2).unwrap(), Mate, 2));
    }
    assert_eq!(
        best_defence(&position("five-board", "White: K γc3, Q βc3. Black: K αc3. Black to move."), 1),
        None
    );
}

#[test]
fn a_flood_of_cooks_is_cut_short_but_loses_no_key() {
    let position = position(CHESS, "White: K e5, Q a1, Q b2, R h2. Black: K e8, N h6.");
    let solution = solved(&position, Mate, 4).unwrap();
    assert!(!solution.complete);
    assert_eq!(moves_of(&solution.keys), keys(&position, 4).into_iter().collect());
}

#[test]
fn other_games_and_lengths_are_refused() {
    assert_eq!(solved(&start("three-standard"), Mate, 1), Err(SolveError::ThreePlayers));
    assert_eq!(solved(&start("variants/examples/crystal.ron"), Mate, 1), Err(SolveError::NoMate));
    for moves in [0, MAX_MOVES + 1] {
        assert_eq!(solved(&start("raumschach"), Mate, moves), Err(SolveError::Length));
    }
    assert_eq!(best_defence(&start("three-standard"), 1), None);
}

#[test]
fn it_reports_progress_and_can_be_stopped() {
    let (position, stop) = (position("five-board", TWO_ROOKS), AtomicBool::new(false));
    let stipulation = Stipulation { kind: Mate, moves: 2 };
    let mut reports = Vec::new();
    solve(&position, stipulation, &stop, |done, total| reports.push((done, total))).unwrap();
    assert!(reports.is_sorted() && reports.last().is_some_and(|(done, total)| done == total));
    let halt = |done, _| stop.store(done == 3, std::sync::atomic::Ordering::Relaxed);
    assert_eq!(solve(&position, stipulation, &stop, halt), Err(SolveError::Stopped));
}
