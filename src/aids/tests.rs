use super::threats::{hazard, threats};
use super::*;
use crate::explorer::boards;
use crate::fixtures::{cell, names, position, variant};
use crate::rules::{Modality, Origin, Piece, Player, Position};

#[test]
fn the_colour_classes_are_those_of_the_corner_riders() {
    let sizes: [(char, &[usize], _); 6] = [
        ('B', &[32; 2], None),
        ('U', &[16; 4], None),
        ('U', &[35, 30, 30, 30], Some(0)),
        ('U', &[91, 84, 84, 84], Some(0)),
        ('U', &[128; 4], None),
        ('L', &[32; 8], None),
    ];
    for (bare, (letter, sizes, preferred)) in boards().into_iter().zip(sizes) {
        let variant = bare.variant();
        let (board, rider) =
            (&variant.board, Piece::new(Player::White, variant.kind_lettered(letter).unwrap()));
        let mut counts = vec![0; colour_count(board)];
        for from in board.cells() {
            let class = colour_class(board, from);
            counts[class] += 1;
            assert!(
                variant.reach(rider, from, Modality::Both).iter().all(|&to| colour_class(board, to) == class)
            );
        }
        assert_eq!((&counts[..], preferred_class(board)), (sizes, preferred));
    }
}

#[test]
fn attackers_defenders_and_control() {
    let start = Position::start(&variant("raumschach"));
    let variant = start.variant();
    let sides = |on| {
        let contest = contest(&start, cell(variant, on), None);
        [contest.attackers, contest.defenders].map(|cells| names(variant, &cells))
    };
    assert_eq!(sides("Aa2"), ["Dd5", "Aa1 Ba1 Bb1"]);
    let lone = position("raumschach", "White: K Aa1, P Bb2. Black: K Ee5.");
    let counts = control(&lone, Player::White);
    assert_eq!(counts.iter().sum::<u16>(), 7 + 5);
    assert_eq!(["Bb2", "Bb3", "Cb3"].map(|on| counts[cell(variant, on).index()]), [1, 0, 1]);
}

#[test]
fn a_piece_hangs_if_taking_it_pays() {
    let cases = [
        ("White: K Aa1, N Cc3. Black: K Ee4, R Cc5.", "Cc3"),
        // Guarded, and worth less than its taker.
        ("White: K Aa1, P Cc3, R Cc1. Black: K Ee4, R Cc5.", ""),
        ("White: K Aa1, Q Cc3, R Cc1. Black: K Ee4, R Cc5.", "Cc3"),
        // The pawn is still guarded, though its king is in check.
        ("White: K Aa1, P Cc3, R Cc1. Black: K Ee4, R Cc5, R Ae1.", ""),
        // The attacker is pinned, and then the guard.
        ("White: K Aa1, N Cc3, R Ca5, R Aa5. Black: K Ce5, R Cc5.", ""),
        ("White: K Cb1, P Cc3, R Cc1. Black: K Ee4, R Cc5, R Ce1.", "Cc3"),
    ];
    for (text, expected) in cases {
        let position = position("raumschach", text);
        let victims: Vec<_> = threats(&position, Player::White).iter().map(|threat| threat.victim).collect();
        assert_eq!(names(position.variant(), &victims), expected, "{text}");
    }
}

#[test]
fn a_piece_does_not_defend_its_own_target_but_one_behind_it_does() {
    let position = position("raumschach", "White: K Aa1, Q Cc2, R Cc1. Black: K Ee5, R Ce4.");
    let variant = position.variant();
    let contest = contest(&position, cell(variant, "Cc4"), Some(cell(variant, "Cc2")));
    assert_eq!([contest.attackers, contest.defenders].map(|cells| names(variant, &cells)), ["Ce4", "Cc1"]);
}

#[test]
fn a_target_is_a_hazard_if_the_exchange_there_loses() {
    let cases = [
        // The unicorn on Da5 looks down through the corners.
        ("White: K Aa1, N Bb2. Black: K Ee1, U Da5.", "Bb2Cb4", Some("Da5")),
        ("White: K Aa1, N Bb2. Black: K Ee1, U Da5.", "Bb2Cd2", None),
        // A rook for a rook, and then a rook for a pawn.
        ("White: K Aa1, R Cc1. Black: K Ee4, R Cc4, R Ce4.", "Cc1Cc4", None),
        ("White: K Aa1, R Cc1. Black: K Ee4, P Cc4, R Ce4.", "Cc1Cc4", Some("Ce4")),
        // The second rook takes back from behind the first, and the queen would be lost for it.
        ("White: K Aa1, R Cc1, R Cc2. Black: K Ee5, Q Ce4.", "Cc2Cc4", None),
        // The rook that would take is pinned.
        ("White: K Aa1, N Bb2, R Ca5. Black: K Ce5, R Cb5.", "Bb2Cb4", None),
    ];
    for (text, mv, expected) in cases {
        let position = position("raumschach", text);
        let threat = hazard(&position, crate::notation::read_move(&position, mv).unwrap());
        assert_eq!(
            threat.map(|threat| names(position.variant(), &[threat.attacker])).as_deref(),
            expected,
            "{text} {mv}"
        );
    }
}

#[test]
fn an_enemy_piece_shows_its_legal_moves() {
    let position = position("raumschach", "White: K Aa1, R Ca5. Black: K Ce5, R Cc5.");
    let variant = position.variant();
    let targets =
        |on| moves_if_on_turn(&position, cell(variant, on)).iter().map(|mv| mv.to()).collect::<Vec<_>>();
    assert_eq!([names(variant, &targets("Cc5")), names(variant, &targets("Cc3"))], ["Ca5 Cb5 Cd5", ""]);
}

#[test]
fn the_net_sees_through_the_king() {
    let position = position("raumschach", "White: K Ac1, P Bc1. Black: K Ec5, R Ae1, R Ae2, N Bb2.");
    let variant = position.variant();
    let net = net(&position, Player::White);
    let flight = |on| net.iter().find(|flight| flight.0 == cell(variant, on)).unwrap().1.clone();
    assert_eq!((names(variant, &position.checkers(Player::White)), net.len()), ("Ae1".into(), 11));
    assert_eq!(flight("Ab1"), Flight::Covered(vec![cell(variant, "Ae1")]));
    assert_eq!(flight("Ad2"), Flight::Covered(vec![cell(variant, "Ae2"), cell(variant, "Bb2")]));
    assert_eq!([flight("Bc1"), flight("Bb2")], [Flight::Blocked, Flight::Free]);
}

#[test]
fn the_net_agrees_with_the_legal_moves_through_whole_games() {
    for id in ["raumschach", "four-board", "three-standard", "three-klein"] {
        let mut position = Position::start(&variant(id));
        for ply in 0..120 {
            let moves = position.legal_moves();
            let Some(king) = position.king(position.turn()).filter(|_| !moves.is_empty()) else { break };
            for (to, flight) in net(&position, position.turn()) {
                let is_legal =
                    moves.iter().any(|mv| mv.from() == Origin::Cell(king) && position.target(*mv) == to);
                assert_eq!(flight == Flight::Free, is_legal, "{id} at ply {ply}");
            }
            position.play_unchecked(moves[ply * 7919 % moves.len()]);
        }
    }
}
