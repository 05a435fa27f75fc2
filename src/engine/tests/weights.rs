//! The files of weights, and the fit.

use super::*;
use crate::engine::eval::{AttackMap, Evaluator};
use crate::engine::tuning::{Sample, fit};
use crate::fixtures::SeededRng;
use crate::rules::by_width;

fn with_file(name: &str, text: &str) -> Result<Evaluator, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.weights");
    std::fs::write(&path, text).unwrap();
    Evaluator::from_file(&variant(name), &path).map_err(|error| error.to_string())
}

fn value(evaluator: &Evaluator, letter: char) -> i32 {
    evaluator.kind(evaluator.variant().kind_lettered(letter).unwrap()).value
}

#[test]
fn a_letter_has_the_last_word_over_its_class() {
    let [plain, raised] =
        [r#"{"minor.Value": [(0, 0)]}"#, r#"{"N.Value": [(100, 200)], "minor.Value": [(20, 20)]}"#]
            .map(|text| with_file("chess", text).unwrap());
    assert_eq!(['N', 'B', 'R'].map(|letter| value(&raised, letter) - value(&plain, letter)), [150, 20, 0]);
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_fault() {
    let cases = [
        ("{\n\"Tempo\": [(1, 2]}", "mine.weights:2:"),
        (r#"{"Speed": []}"#, "mine.weights: there is no term `Speed`"),
        (r#"{"Tempo": [(1, 1), (2, 2)]}"#, "`Tempo` has more weights than 1"),
        (r#"{"N.Value": [(NaN, 0)]}"#, "`N.Value` has a weight beyond"),
        (&" ".repeat(2 << 20), "larger than 1 MB"),
    ];
    for (text, wanted) in cases {
        let error = with_file("chess", text).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn the_engine_plays_on_with_a_warning_if_the_file_beside_a_variant_is_bad() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.ron"), r#"(parent: "chess")"#).unwrap();
    std::fs::write(folder.path().join("mine.weights"), "?").unwrap();
    let variant = crate::storage::load_variant(&folder.path().join("mine.ron")).unwrap().build(&[]).unwrap();
    let game = Game::new(Position::start(&variant));
    let analysis = think(&game, depth(2));
    assert_playable(&game, &analysis);
    assert!(analysis.warning.unwrap().contains("mine.weights:1:1"));
}

#[test]
fn the_largest_weights_still_give_a_legal_line() {
    for weight in [-3000, 3000] {
        let terms = [
            "Tempo",
            "pawn.Value",
            "minor.Value",
            "major.Value",
            "major.Mobility",
            "king.KingDistance",
            "KingExposure",
        ];
        let text = terms.map(|term| format!("\"{term}\": [({weight}, {weight})]")).join(",");
        let evaluator = Arc::new(with_file("kogbetliantz", &format!("{{{text}}}")).unwrap());
        let (game, mut computer) =
            (Game::new(Position::start(evaluator.variant())), EnginePlayer::new(nodes(5000)));
        computer.engine.use_evaluator(&evaluator);
        assert_playable(&game, &computer.analyse(&game));
    }
}

#[test]
fn the_fit_counts_the_features_that_the_search_scores() {
    let mut compared = 0;
    for variant in built_in_ids().into_iter().map(variant) {
        let (mut game, evaluator) = (Game::new(Position::start(&variant)), Evaluator::new(&variant).unwrap());
        SeededRng::new(1).wander(&mut game, 40);
        let position = Setup { quiet_turns: 0, ..game.position().to_setup() }.check(&variant).unwrap();
        let Some(features) = evaluator.feature_vector(&position) else { continue };
        let sides = (position.turn(), variant.players().len() as i32 - 1);
        let lead = by_width!(variant, W => evaluator.evaluate(&position, &AttackMap::<W>::of(&evaluator, &position), sides, true));
        // The search rounds each weight to a sixteenth of a centipawn.
        let (fitted, rounding) =
            (features.lead(evaluator.weights()), 3.0 + position.pieces().count() as f32 / 8.0);
        assert!((fitted - lead as f32).abs() < rounding, "{}: {fitted} against {lead}", variant.id());
        compared += 1;
    }
    assert!(compared >= 20);
}

#[test]
fn the_fit_learns_that_knights_win_and_bishops_lose() {
    let (variant, mut prng) = (variant("chess"), Prng(2));
    let sample = |index| {
        let (white, black, points) =
            if index % 2 == 0 { ("KQRRN", "KQRRB", 1.0) } else { ("KQRRB", "KQRRN", 0.0) };
        let position = scattered(&variant, &format!("{white}PP"), &format!("{black}PP"), &mut prng);
        Sample { position, lead: if points > 0.5 { 400 } else { -400 }, points }
    };
    let (generic, samples) = (Evaluator::untuned(&variant), Vec::from_iter((0..2000).map(sample)));
    let fitted = fit(&generic, &samples);
    let tuned = with_file("chess", &fitted.weights.write(&variant, generic.weights())).unwrap();
    assert!(value(&tuned, 'N') > value(&generic, 'N') + 50 && value(&tuned, 'B') < value(&generic, 'B') - 50);
    assert!(fitted.errors[1] < fitted.errors[0]);
}
