//! Tests of `raumschach tune`, which fits the evaluation's weights to samples from the engine's own games.

use super::{Run, path_in, read_file, run, write_file};

/// Plays `game_count` quick games, adds their samples to the file `samples`, and fits the weights.
fn tune(variant: &str, samples: &str, game_count: u32) -> Run {
    let games = game_count.to_string();
    run(&["tune", variant, "--games", &games, "--rounds", "1", "--nodes", "200", "--samples", samples])
}

/// Returns the engine's analysis of a variant's starting position, which depends on the weights.
fn analyse(variant: &str) -> String {
    run(&["best", variant, "--depth", "4", "--lines", "5"]).stdout
}

#[test]
fn tune_writes_weights_beside_the_variant_and_the_engine_plays_by_them() {
    let folder = tempfile::tempdir().unwrap();
    let variant = write_file(&folder, "mine.ron", r#"(parent: "four-board")"#);
    let samples = path_in(&folder, "samples.tsv");
    let analysis_before = analyse(&variant);

    let tuned = tune(&variant, &samples, 10);
    tuned.assert_exit_code(0);
    assert!(folder.path().join("mine.weights").is_file());
    assert_ne!(analyse(&variant), analysis_before);

    // Without new games, the saved samples give the same fit.
    let tuned_from_samples = tune(&variant, &samples, 0);
    assert_eq!(tuned_from_samples.stdout, tuned.stdout);

    // A line that was cut short is skipped, and the other samples still count.
    let saved_samples = read_file(&samples);
    std::fs::write(&samples, format!("{saved_samples}12\t0.")).unwrap();
    let tuned_after_damage = tune(&variant, &samples, 0);
    assert_eq!(tuned_after_damage.stdout, tuned.stdout);
    tuned_after_damage.assert_stderr_contains("1 damaged line");
}

/// Checks that a call exits with 1 and gives `reason` on standard error.
#[track_caller]
fn assert_refused(arguments: &[&str], reason: &str) {
    let result = run(arguments);
    result.assert_exit_code(1);
    result.assert_stderr_contains(reason);
}

#[test]
fn tune_refuses_what_it_cannot_read_and_leaves_it_alone() {
    let folder = tempfile::tempdir().unwrap();
    let notes = write_file(&folder, "notes.txt", "my notes\n");
    let weights = path_in(&folder, "new.weights");

    assert_refused(&["tune", "chess"], "give `--out`");
    assert_refused(&["tune", "chess", "--out", &notes], "notes.txt:1:");
    assert_refused(
        &["tune", "chess", "--out", &weights, "--samples", &notes],
        "notes.txt:1: expected a score",
    );
    assert_eq!(read_file(&notes), "my notes\n");
}
