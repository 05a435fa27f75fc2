//! Scores, the verdicts on moves, skill levels, and the values of pieces and of drawish endings.

use super::helpers::{analyse, depth_limit, game_from_position, piece_value, variant_from_text};
use crate::engine::Judgement::{Blunder, Inaccuracy, Mistake};
use crate::engine::Score::{Centipawns, Mated, Mates};
use crate::engine::eval::Evaluator;
use crate::engine::{Judgement, Score, SkillLevel};
use crate::fixtures::variant;

#[test]
fn scores_read_as_players_write_them() {
    assert_eq!(Centipawns(0).to_string(), "0.00");
    assert_eq!(Centipawns(35).to_string(), "+0.35");
    assert_eq!(Centipawns(-1250).to_string(), "-12.50");
    assert_eq!(Mates(3).to_string(), "#3");
    assert_eq!(Mated(1).to_string(), "#-1");
}

#[test]
fn the_two_sides_share_the_whole_bar() {
    let worst_to_best = [Mated(2), Centipawns(-900), Centipawns(0), Centipawns(40), Mates(9)];
    assert!(worst_to_best.is_sorted_by(|a, b| a.expected_points() < b.expected_points()));

    for score in worst_to_best {
        let opponents_score = -score;
        let total = score.expected_points() + opponents_score.expected_points();
        assert!((total - 1.0).abs() < 1e-6);
    }
}

/// Asserts the verdict on a move that changes the mover's score from `before` to `after`.
#[track_caller]
fn assert_verdict(before: Score, after: Score, expected: Option<Judgement>) {
    assert_eq!(Judgement::from_scores(before, after), expected, "{before} to {after}");
}

#[test]
fn a_verdict_weighs_the_loss_against_the_state_of_the_game() {
    // In an equal game, the verdict grows with the loss.
    assert_verdict(Centipawns(0), Centipawns(-30), None);
    assert_verdict(Centipawns(0), Centipawns(200), None);
    assert_verdict(Centipawns(0), Centipawns(-100), Some(Inaccuracy));
    assert_verdict(Centipawns(0), Centipawns(-150), Some(Mistake));
    assert_verdict(Centipawns(0), Centipawns(-500), Some(Blunder));

    // A game that stays won has lost nothing that matters.
    assert_verdict(Centipawns(2500), Centipawns(2000), None);
    assert_verdict(Mates(2), Mates(5), None);

    // Throwing away a mate, or walking into one, is a blunder.
    assert_verdict(Mates(1), Centipawns(0), Some(Blunder));
    assert_verdict(Centipawns(-100), Mated(1), Some(Blunder));
}

#[test]
fn levels_are_numbered_from_one() {
    let numbers = SkillLevel::NAMED.map(|level| level.to_string());
    assert_eq!(numbers, ["1", "2", "3", "4", "5", "6"]);

    for level in SkillLevel::ladder() {
        assert_eq!(level.to_string().parse(), Ok(level));
    }
    for text in ["0", "7", "6.1", "NaN", ""] {
        assert!(text.parse::<SkillLevel>().is_err(), "{text}");
    }
}

#[test]
fn the_ladder_holds_the_named_levels_and_rises_in_rating() {
    let ladder: Vec<_> = SkillLevel::ladder().collect();
    for level in SkillLevel::NAMED {
        assert!(ladder.contains(&level), "{level}");
    }
    for [weaker, stronger] in ladder.array_windows() {
        assert!(weaker.rating() < stronger.rating());
        assert_ne!(weaker.name(), stronger.name());
    }
}

#[test]
fn geometry_alone_gives_about_the_textbook_values_of_chess() {
    let evaluator = Evaluator::untuned(&variant("chess"));
    for (letter, textbook_value) in [('P', 100), ('N', 300), ('B', 300), ('R', 500), ('Q', 900)] {
        let value = piece_value(&evaluator, letter);
        let tolerance = textbook_value / 5;
        assert!((value - textbook_value).abs() <= tolerance, "{letter} is {value}");
    }
}

#[test]
fn a_queen_that_can_only_capture_is_worth_less_than_a_rook() {
    let text = r#"(parent: "chess", pieces: {"Q": (moves: [(like: "queen", only: Capture)])})"#;
    let evaluator = Evaluator::new(&variant_from_text(text)).unwrap();
    let queen = piece_value(&evaluator, 'Q');
    let rook = piece_value(&evaluator, 'R');
    assert!(queen < rook, "{queen} against {rook}");
}

/// Returns White's score in an ending, from a search of six plies.
fn score_of_ending(variant_name: &str, pieces: &str) -> Score {
    let game = game_from_position(variant_name, pieces);
    analyse(&game, depth_limit(6)).score()
}

#[test]
fn a_lone_rook_is_no_lead_in_space_but_wins_on_the_flat_board() {
    let in_space = score_of_ending("raumschach", "White: K Aa1, R Bb3. Black: K Dd4.");
    assert_eq!(in_space, Centipawns(0));

    let on_flat_board = score_of_ending("chess", "White: K a1, R b3. Black: K e5.");
    assert!(on_flat_board.expected_points() > 0.75);
}

#[test]
fn two_knights_are_no_lead_against_a_bare_king_but_two_bishops_are() {
    let with_knights = score_of_ending("chess", "White: K c2, N d2, N e2. Black: K e5.");
    assert_eq!(with_knights, Centipawns(0));

    let with_bishops = score_of_ending("chess", "White: K c2, B d2, B e2. Black: K e5.");
    assert!(with_bishops.expected_points() > 0.75);
}
