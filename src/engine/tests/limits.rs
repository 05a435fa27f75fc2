//! The engine does what a request asks and no more: it stops when told to, and keeps to its limits.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::helpers::{analyse, assert_playable, best_move_text, depth_limit, new_game, node_limit};
use crate::engine::search::tt::{Bound, TranspositionTable, TtEntry};
use crate::engine::{Engine, Limits, SkillLevel};

/// The engine looks at its limits once in this many nodes.
const NODES_PER_POLL: u64 = 64;

/// A search must visit fewer than this many nodes after it should have stopped.
const MAX_OVERRUN: u64 = 2 * NODES_PER_POLL;

#[test]
fn a_search_stopped_before_it_began_still_gives_a_move() {
    for name in ["raumschach", "kogbetliantz", "tabula-rasa", "three-torus"] {
        let game = new_game(name);
        let already_stopped = AtomicBool::new(true);

        let analysis = Engine::new().think(&game, &Limits::default(), &already_stopped, |_| {});

        assert_playable(&game, &analysis);
        assert!(analysis.nodes < MAX_OVERRUN, "{name}");
    }
}

#[test]
fn an_endless_search_ends_within_a_few_nodes_of_the_stop() {
    let game = new_game("raumschach");
    let stop = AtomicBool::new(false);
    let mut nodes_at_stop = 0;

    let analysis = Engine::new().think(&game, &Limits::default(), &stop, |progress| {
        nodes_at_stop = progress.nodes;
        let should_stop = progress.depth == 5;
        stop.store(should_stop, Ordering::Relaxed);
    });

    assert_eq!(analysis.depth, 5);
    assert!(analysis.nodes - nodes_at_stop < MAX_OVERRUN);
}

#[test]
fn helper_threads_end_with_the_search() {
    for name in ["raumschach", "three-standard"] {
        let game = new_game(name);
        let analysis = analyse(&game, Limits { threads: 3, ..depth_limit(4) });
        assert_eq!(analysis.depth, 4);
        assert_playable(&game, &analysis);
    }
}

#[test]
fn progress_hears_of_each_depth_up_to_the_limit() {
    let game = new_game("chess");
    let never_stop = AtomicBool::new(false);
    let mut reported_depths = Vec::new();

    Engine::new().think(&game, &depth_limit(5), &never_stop, |progress| reported_depths.push(progress.depth));

    assert_eq!(reported_depths, [1, 2, 3, 4, 5]);
}

#[test]
fn a_node_limit_is_kept_and_the_search_repeats_exactly() {
    let game = new_game("raumschach");
    let analysis = analyse(&game, node_limit(5000));
    assert!((5000..5000 + MAX_OVERRUN).contains(&analysis.nodes));

    let repeated = analyse(&game, node_limit(5000));
    assert_eq!(analysis, repeated);
}

#[test]
fn several_lines_start_differently_and_come_best_first() {
    let game = new_game("raumschach");
    let analysis = analyse(&game, Limits { line_count: 4, ..depth_limit(4) });
    assert_playable(&game, &analysis);

    let first_moves: HashSet<_> = analysis.lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!(first_moves.len(), 4);
    assert!(analysis.lines.is_sorted_by(|a, b| a.score.expected_points() >= b.score.expected_points()));

    // Chess has only twenty opening moves to give a line for.
    let all_openings = analyse(&new_game("chess"), Limits { line_count: 50, ..depth_limit(1) });
    assert_eq!(all_openings.lines.len(), 20);
}

#[test]
fn seeds_vary_the_opening() {
    let game = new_game("raumschach");
    let mut openings = HashSet::new();
    for seed in 1..=12 {
        openings.insert(best_move_text(&game, Limits { seed, ..depth_limit(4) }));
    }
    assert!(openings.len() >= 3, "{openings:?}");
}

/// Asserts that a move's time budget is in order, and takes at most a third of the clock.
#[track_caller]
fn assert_budget_spares_clock(remaining: Duration, increment: Duration) {
    let limits = Limits { clock: Some((remaining, increment)), ..Limits::default() };
    let budget = limits.time_budget().unwrap();
    assert!(budget.soft <= budget.hard);
    assert!(budget.hard <= remaining / 3);
}

#[test]
fn a_clock_is_never_run_down() {
    let no_increment = Duration::ZERO;
    assert_budget_spares_clock(Duration::ZERO, no_increment);
    assert_budget_spares_clock(Duration::from_millis(30), Duration::from_secs(5));
    assert_budget_spares_clock(Duration::from_secs(1), no_increment);
    assert_budget_spares_clock(Duration::from_secs(1), Duration::from_secs(60));
    assert_budget_spares_clock(Duration::from_secs(300), Duration::from_secs(2));

    // The longest clock causes no overflow, and a level below the Master still keeps to its own time.
    let longest_clock = Some((Duration::MAX, Duration::MAX));
    let limits = Limits { clock: longest_clock, ..Limits::for_level(SkillLevel::EXPERT) };
    let hard_limit = limits.time_budget().map(|budget| budget.hard);
    assert_eq!(hard_limit, limits.time);
}

#[test]
fn the_master_uses_a_long_clock() {
    let ten_minutes = Duration::from_secs(600);
    let no_increment = Duration::ZERO;
    let limits = Limits { clock: Some((ten_minutes, no_increment)), ..Limits::for_level(SkillLevel::MASTER) };

    // Without a clock, the Master would take only three seconds.
    assert!(limits.time_budget().unwrap().soft > Duration::from_secs(10));
}

#[test]
fn a_panic_ends_the_search_with_a_warning_and_the_best_move_so_far() {
    let game = new_game("raumschach");
    let limits = Limits { threads: 2, ..Limits::default() };
    let never_stop = AtomicBool::new(false);

    // The search calls this closure, so the failed assertion is a panic inside the search.
    let analysis = Engine::new().think(&game, &limits, &never_stop, |progress| {
        assert!(progress.depth < 3, "too deep");
    });

    assert_eq!(analysis.warning.as_deref(), Some("the search failed: too deep"));
    assert_playable(&game, &analysis);
}

#[test]
fn the_table_gives_back_what_it_was_given_and_nothing_else() {
    let mut tt = TranspositionTable::default();
    let expected_nodes = 0;
    tt.prepare(expected_nodes);
    let key = 0x1234_5678_9abc_def0;
    let any_move = new_game("chess").position().legal_moves().pop();
    let entry = TtEntry { best_move: any_move, score: -29_990, depth: 99, bound: Bound::Upper };

    assert_eq!(tt.probe(key), None);
    // An empty table is all zeros, which must not pass for an entry with the key 0.
    assert_eq!(tt.probe(0), None);

    tt.store(key, entry);
    assert_eq!(tt.probe(key), Some(entry));
    let key_with_top_bit_flipped = key ^ (1 << 63);
    assert_eq!(tt.probe(key_with_top_bit_flipped), None);
}
