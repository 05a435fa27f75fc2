//! Tests of the commands that run the engine's search: `best` and `bench`.

use super::{last_line, run, run_ok, variant_ids};

/// A row of the table that `bench` prints, without the timings, which vary.
#[derive(Debug, PartialEq)]
struct BenchRow {
    /// The id of a variant, or `total`.
    name: String,
    nodes: String,
}

impl BenchRow {
    fn parse(line: &str) -> BenchRow {
        let mut columns = line.split_whitespace();
        let name = columns.next().unwrap().to_string();
        let nodes = columns.next().unwrap().to_string();
        BenchRow { name, nodes }
    }
}

/// Runs `bench` to a depth of two plies.
fn run_shallow_bench() -> Vec<BenchRow> {
    let lines = run_ok(&["bench", "--depth", "2"]);
    lines.iter().map(|line| BenchRow::parse(line)).collect()
}

#[test]
fn best_ends_with_the_move_in_machine_form() {
    let fools_mate = run(&["best", "--variant", "chess", "--moves", "f3 e5 g4", "--depth", "3"]);
    fools_mate.assert_exit_code(0);
    assert_eq!(fools_mate.stdout.lines().last(), Some("Ad8Ah4"));
    fools_mate.assert_stdout_contains("score #1");
    fools_mate.assert_stderr_contains("depth 1");
}

#[test]
fn best_has_a_legal_move_even_with_no_time() {
    for variant in ["tabula-rasa", "three-klein"] {
        let hurried = run(&["best", "--variant", variant, "--time", "0", "--threads", "2"]);
        let best_move = hurried.stdout.lines().last().unwrap().to_string();

        let legal_moves = run_ok(&["moves", "--variant", variant]);
        assert!(legal_moves.contains(&best_move), "{variant}: {best_move}");
    }
}

#[test]
fn best_refuses_a_finished_game_and_senseless_limits() {
    let after_mate = run(&["best", "--variant", "chess", "--moves", "f3 e5 g4 Qh4"]);
    after_mate.assert_exit_code(1);
    assert_eq!(after_mate.stdout, "");

    for [flag, value] in [["--depth", "0"], ["--threads", "0"], ["--level", "7"], ["--time", "soon"]] {
        assert_eq!(run(&["best", flag, value]).code, Some(2), "{flag} {value}");
    }
}

#[test]
fn bench_counts_the_same_nodes_every_time_in_every_variant() {
    let first_rows = run_shallow_bench();
    let second_rows = run_shallow_bench();
    assert_eq!(first_rows, second_rows);

    for id in variant_ids() {
        assert!(first_rows.iter().any(|row| row.name == id), "{id}");
    }
}

/// The total of nodes is a fingerprint of the search. A change that is not meant to alter the engine's
/// play must leave it as it is.
#[test]
fn the_bench_signature_is_unchanged() {
    let last_row = BenchRow::parse(&last_line(&["bench"]));
    assert_eq!(last_row.name, "total");
    assert_eq!(last_row.nodes, "2103242");
}
