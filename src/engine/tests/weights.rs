//! Reading the files that hold the evaluation's weights, and fitting the weights to samples.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.
//! `by_width!` runs an expression with the `W` that fits a variant.

use std::sync::Arc;

use super::arena::EnginePlayer;
use super::helpers::{
    analyse, assert_playable, depth_limit, node_limit, piece_value, random_position, write_and_load_variant,
};
use crate::engine::Prng;
use crate::engine::eval::{AttackMap, Evaluator};
use crate::engine::tuning::{Sample, fit};
use crate::fixtures::{SeededRng, variant};
use crate::rules::{Game, Position, Setup, Variant, built_in_ids, by_width};

/// Makes an evaluator from a file `mine.weights` that holds `text`, or returns the message of the error.
fn evaluator_from_text(variant_name: &str, text: &str) -> Result<Evaluator, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.weights");
    std::fs::write(&path, text).unwrap();
    Evaluator::from_file(&variant(variant_name), &path).map_err(|error| error.to_string())
}

#[test]
fn a_letter_has_the_last_word_over_its_class() {
    let plain_text = r#"{"minor.Value": [(0, 0)]}"#;
    let raised_text = r#"{"N.Value": [(100, 200)], "minor.Value": [(20, 20)]}"#;
    let plain = evaluator_from_text("chess", plain_text).unwrap();
    let raised = evaluator_from_text("chess", raised_text).unwrap();

    // A value rises by the mean of its weights for the middle game and the endgame.
    let rise = |letter| piece_value(&raised, letter) - piece_value(&plain, letter);
    assert_eq!(rise('N'), 150);
    assert_eq!(rise('B'), 20);
    assert_eq!(rise('R'), 0);
}

/// Asserts that a file of weights with this text is refused, with a message that contains `expected`.
#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let message = evaluator_from_text("chess", text).unwrap_err();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_fault() {
    let bracket_missing_on_line_two = "{\n\"Tempo\": [(1, 2]}";
    assert_refused(bracket_missing_on_line_two, "mine.weights:2:");

    assert_refused(r#"{"Speed": []}"#, "mine.weights: there is no term `Speed`");
    assert_refused(r#"{"Tempo": [(1, 1), (2, 2)]}"#, "`Tempo` has more weights than 1");
    assert_refused(r#"{"N.Value": [(NaN, 0)]}"#, "`N.Value` has a weight beyond");

    let two_megabytes = " ".repeat(2 * 1024 * 1024);
    assert_refused(&two_megabytes, "larger than 1 MB");
}

#[test]
fn the_engine_plays_on_with_a_warning_if_the_file_beside_a_variant_is_bad() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.weights"), "?").unwrap();
    let variant = write_and_load_variant(&folder.path().join("mine.ron"), r#"(parent: "chess")"#);
    let game = Game::new(Position::start(&variant));

    let analysis = analyse(&game, depth_limit(2));

    assert_playable(&game, &analysis);
    assert!(analysis.warning.unwrap().contains("mine.weights:1:1"));
}

#[test]
fn the_largest_weights_still_give_a_legal_line() {
    let terms = [
        "Tempo",
        "pawn.Value",
        "minor.Value",
        "major.Value",
        "major.Mobility",
        "king.KingDistance",
        "KingExposure",
    ];
    for weight in [-3000, 3000] {
        let entries = terms.map(|term| format!("\"{term}\": [({weight}, {weight})]"));
        let text = format!("{{{}}}", entries.join(","));
        let evaluator = Arc::new(evaluator_from_text("kogbetliantz", &text).unwrap());
        let game = Game::new(Position::start(evaluator.variant()));
        let mut computer = EnginePlayer::new(node_limit(5000));
        computer.engine.use_evaluator(&evaluator);

        let analysis = computer.analyse(&game);

        assert_playable(&game, &analysis);
    }
}

/// Returns the position after forty random plies, with the count of the fifty-move rule set back to zero.
/// The search would fade its score by that count, which the tuner does not.
fn random_middle_game(variant: &Arc<Variant>) -> Position {
    let mut game = Game::new(Position::start(variant));
    let seed = 1;
    let plies = 40;
    SeededRng::new(seed).play_random_moves(&mut game, plies);
    let setup = Setup { quiet_turns: 0, ..game.position().to_setup() };
    setup.check(variant).unwrap()
}

/// Returns the static evaluation as the search would have it, for the player to move.
fn static_evaluation<const W: usize>(evaluator: &Evaluator, position: &Position) -> i32 {
    let map = AttackMap::<W>::from_position(evaluator, position);
    let opponent_count = evaluator.variant().players().len() as i32 - 1;
    let with_threats = true;
    evaluator.evaluate(position, &map, (position.turn(), opponent_count), with_threats)
}

#[test]
fn the_fit_counts_the_features_that_the_search_scores() {
    let mut variants_compared = 0;
    for id in built_in_ids() {
        let variant = variant(id);
        let evaluator = Evaluator::new(&variant).unwrap();
        let position = random_middle_game(&variant);
        let Some(features) = evaluator.feature_vector(&position) else {
            continue;
        };

        let search_lead = by_width!(variant, W => static_evaluation::<W>(&evaluator, &position));
        let tuner_lead = features.lead(evaluator.weights());

        // The search rounds each weight to a sixteenth of a centipawn.
        let tolerance = 3.0 + position.pieces().count() as f32 / 8.0;
        let difference = (tuner_lead - search_lead as f32).abs();
        assert!(difference < tolerance, "{id}: {tuner_lead} against {search_lead}");
        variants_compared += 1;
    }
    assert!(variants_compared >= 20);
}

/// Returns 2,000 random positions of chess in which one side has a knight for a bishop, and always wins.
fn samples_won_by_the_knight(chess: &Arc<Variant>) -> Vec<Sample> {
    let with_knight = "KQRRNPP";
    let with_bishop = "KQRRBPP";
    let mut prng = Prng(2);
    let mut samples = Vec::new();
    for _ in 0..1000 {
        let white_wins = random_position(chess, &[with_knight, with_bishop], &mut prng);
        samples.push(Sample { position: white_wins, lead: 400, points: 1.0 });

        let white_loses = random_position(chess, &[with_bishop, with_knight], &mut prng);
        samples.push(Sample { position: white_loses, lead: -400, points: 0.0 });
    }
    samples
}

#[test]
fn the_fit_learns_that_knights_win_and_bishops_lose() {
    let chess = variant("chess");
    let generic = Evaluator::untuned(&chess);

    let fitted = fit(&generic, &samples_won_by_the_knight(&chess));

    let file_text = fitted.weights.to_file_text(&chess, generic.weights());
    let tuned = evaluator_from_text("chess", &file_text).unwrap();
    assert!(piece_value(&tuned, 'N') > piece_value(&generic, 'N') + 50);
    assert!(piece_value(&tuned, 'B') < piece_value(&generic, 'B') - 50);

    let [error_before, error_after] = fitted.errors_before_and_after;
    assert!(error_after < error_before);
}
