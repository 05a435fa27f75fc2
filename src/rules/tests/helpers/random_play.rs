//! Supplies what tests on random games need: a wide range of variants, and a runner with a fixed seed.

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::variant_files::{EVERY_FIELD, STACKED_FIELDS, custom_variant};
use crate::fixtures;
use crate::rules::{Variant, built_in_ids};

/// A chessboard whose left and right edges are glued with a half turn.
const MOEBIUS_BAND: &str = r#"(parent: "cylinder", seams: {"ranks": [("left a", "right h 8-1")]})"#;

/// A small cube with recruitment, knights that can be blocked, and rooks that leap to capture.
const CUBE_WITH_ODD_PIECES: &str = r#"(parent: "four-board", recruit: true, pieces: {
    "N": (moves: [(leap: (2, 1, 0), blockable: true)]),
    "R": (moves: [(ride: (1, 0, 0), only: Move), (leap: (2, 0, 0), only: Capture)]),
})"#;

/// Returns a proptest runner that tries `case_count` inputs, the same ones on every run.
pub(crate) fn seeded_runner(seed: u64, case_count: u32) -> TestRunner {
    TestRunner::new(Config {
        cases: case_count,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    })
}

/// Returns every built-in variant and a few unusual ones, with their attack tables compiled.
///
/// Each appears with its default options, and once more for every other choice of a single option.
pub(crate) fn every_variant() -> Vec<Arc<Variant>> {
    let mut defaults: Vec<_> = built_in_ids().into_iter().map(fixtures::variant).collect();
    defaults.extend([EVERY_FIELD, STACKED_FIELDS, MOEBIUS_BAND, CUBE_WITH_ODD_PIECES].map(custom_variant));

    let mut variants = Vec::new();
    for variant in defaults {
        variants.extend(with_one_option_changed(&variant));
        variants.push(variant);
    }

    for variant in &variants {
        variant.compile_tables();
    }
    variants
}

/// Builds every variant that differs from `base`, which has its default options, in exactly one choice.
fn with_one_option_changed(base: &Variant) -> Vec<Arc<Variant>> {
    let mut variants = Vec::new();
    for option in &base.options {
        for (index, choice) in option.choices.iter().enumerate() {
            if index == option.chosen {
                continue;
            }
            let choices = [(option.key.clone(), choice.key.clone())];
            variants.push(base.definition.build(&choices).unwrap());
        }
    }
    variants
}
