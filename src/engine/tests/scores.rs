//! Scores, verdicts, levels and piece values.

use Score::{Centipawns, Mated, Mates};

use super::*;
use crate::engine::eval::Evaluator;

#[test]
fn scores_read_as_players_write_them() {
    let written =
        [Centipawns(0), Centipawns(35), Centipawns(-1250), Mates(3), Mated(1)].map(|score| score.to_string());
    assert_eq!(written, ["0.00", "+0.35", "-12.50", "#3", "#-1"]);
}

#[test]
fn the_two_sides_share_the_whole_bar() {
    let rising = [Mated(2), Centipawns(-900), Centipawns(0), Centipawns(40), Mates(9)];
    assert!(rising.is_sorted_by(|a, b| a.share() < b.share()));
    assert!(rising.iter().all(|&score| (score.share() + (-score).share() - 1.0).abs() < 1e-6));
}

#[test]
fn a_verdict_weighs_the_loss_against_the_state_of_the_game() {
    let cases = [
        (Centipawns(0), Centipawns(-30), None),
        (Centipawns(0), Centipawns(200), None),
        (Centipawns(0), Centipawns(-100), Some(Judgement::Inaccuracy)),
        (Centipawns(0), Centipawns(-150), Some(Judgement::Mistake)),
        (Centipawns(0), Centipawns(-500), Some(Judgement::Blunder)),
        (Centipawns(2500), Centipawns(2000), None),
        (Mates(2), Mates(5), None),
        (Mates(1), Centipawns(0), Some(Judgement::Blunder)),
        (Centipawns(-100), Mated(1), Some(Judgement::Blunder)),
    ];
    for (before, after, verdict) in cases {
        assert_eq!(Judgement::of(before, after), verdict, "{before} to {after}");
    }
}

#[test]
fn levels_are_numbered_from_one() {
    assert_eq!(SkillLevel::NAMED.map(|level| level.to_string()), ["1", "2", "3", "4", "5", "6"]);
    assert!(SkillLevel::ladder().all(|level| level.to_string().parse() == Ok(level)));
    assert!(["0", "7", "6.1", "NaN", ""].iter().all(|text| text.parse::<SkillLevel>().is_err()));
    let ladder: Vec<_> = SkillLevel::ladder().collect();
    assert!(SkillLevel::NAMED.iter().all(|level| ladder.contains(level)));
    assert!(
        ladder.windows(2).all(|pair| pair[0].rating() < pair[1].rating() && pair[0].name() != pair[1].name())
    );
}

#[test]
fn geometry_alone_gives_about_the_textbook_values_of_chess() {
    let variant = variant("chess");
    let evaluator = Evaluator::untuned(&variant);
    for (letter, textbook) in [('P', 100), ('N', 300), ('B', 300), ('R', 500), ('Q', 900)] {
        let value = evaluator.kind(variant.kind_lettered(letter).unwrap()).value;
        assert!((value - textbook).abs() <= textbook / 5, "{letter} is {value}");
    }
}

#[test]
fn a_queen_that_can_only_capture_is_worth_less_than_a_rook() {
    let variant = written(r#"(parent: "chess", pieces: {"Q": (moves: [(like: "queen", only: Capture)])})"#);
    let evaluator = Evaluator::new(&variant).unwrap();
    let [queen, rook] = ['Q', 'R'].map(|letter| evaluator.kind(variant.kind_lettered(letter).unwrap()).value);
    assert!(queen < rook, "{queen} against {rook}");
}

#[test]
fn a_lone_rook_is_no_lead_in_space_but_wins_on_the_flat_board() {
    assert_eq!(
        think(&game("raumschach", "White: K Aa1, R Bb3. Black: K Dd4."), depth(6)).score(),
        Centipawns(0)
    );
    assert!(think(&game("chess", "White: K a1, R b3. Black: K e5."), depth(6)).score().share() > 0.75);
}

#[test]
fn two_knights_are_no_lead_against_a_bare_king_but_two_bishops_are() {
    let knights = game("chess", "White: K c2, N d2, N e2. Black: K e5.");
    assert_eq!(think(&knights, depth(6)).score(), Centipawns(0));
    let bishops = game("chess", "White: K c2, B d2, B e2. Black: K e5.");
    assert!(think(&bishops, depth(6)).score().share() > 0.75);
}
