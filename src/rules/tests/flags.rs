//! A fallen flag loses only to a player who could mate (FIDE and Meder, article 6.9).

use super::*;
use crate::fixtures::SeededRng;

/// Whether Black wins when White's flag falls. Otherwise the game must be drawn.
#[track_caller]
fn black_wins_on_time(mut game: Game) -> bool {
    game.retire(White, Elimination::OutOfTime).unwrap();
    assert!(game.is_closed());
    if game.outcome() == Some(Outcome::Draw(Draw::OutOfTime { flagged: White, opponent: Black })) {
        return false;
    }
    let won = Outcome::Win { winner: Black, loser: White, elimination: Elimination::OutOfTime };
    assert_eq!(game.outcome(), Some(won));
    true
}

/// The expected values are those of python-chess's `has_insufficient_material`.
#[test]
fn in_chess_a_minor_piece_needs_a_blocker_that_cannot_parry() {
    // c1, a3, f8 and h6 are dark; f1 and c8 are light.
    for (white, black, wins) in [
        ("Qd1 Ra1 Pa2", "", false),
        ("", "Nb8", false),
        ("", "Bc8", false),
        ("", "Bf8 Bh6", false),
        ("Qd1", "Nb8", false),
        ("Qd1 Qa1 Qb1", "Nb8", false),
        ("Ra1 Qd1", "Bc8", false),
        ("Bc1", "Bf8", false),
        ("Bc1 Ra1 Rb1 Qd1", "Bf8 Bh6", false),
        ("", "Pa7", true),
        ("", "Rb8", true),
        ("", "Qd8", true),
        ("", "Nb8 Ng8", true),
        ("", "Bc8 Bf8", true),
        ("", "Bc8 Ng8", true),
        ("Ra1", "Nb8", true),
        ("Bc1", "Nb8", true),
        ("Nb1", "Nb8", true),
        ("Pa2", "Nb8", true),
        ("Bf1", "Bf8", true),
        ("Nb1", "Bf8", true),
        ("Pa2", "Bf8", true),
    ] {
        let pieces = format!("White Ke1 {white} Black Ke8 {black}");
        assert_eq!(black_wins_on_time(game("chess", &pieces)), wins, "{pieces}");
    }
}

#[test]
fn a_bare_king_wins_on_time_on_no_board_and_a_whole_army_on_every_one() {
    for variant in built_in_variants() {
        if variant.players().len() > 2 || variant.game_rules.goal != Goal::Mate {
            continue;
        }
        let whole = Game::new(Position::start(variant));
        assert!(black_wins_on_time(whole.clone()), "{}", variant.id());
        let is_kept = |owner, kind| owner == White || Some(kind) == variant.king();
        let bare = altered(whole, |setup| {
            setup.pieces.retain(|(_, piece)| is_kept(piece.owner, piece.kind));
            setup.reserves.retain(|&(owner, kind)| is_kept(owner, kind));
        });
        assert!(!black_wins_on_time(bare), "{}", variant.id());
    }
}

#[test]
fn a_king_in_the_cube_has_more_flights_than_a_unicorn_can_take() {
    assert!(!black_wins_on_time(game("raumschach", "White: K Aa1. Black: K Ee5, U Ee4.")));
    assert!(black_wins_on_time(game("raumschach", "White: K Aa1. Black: K Ee5, Q Ee4.")));
}

#[test]
fn reserves_recruits_and_other_goals_count() {
    let kings = "White: K Aa1, Q Aa2. Black: K Cc3.";
    assert!(black_wins_on_time(game("tabula-rasa", &format!("{kings} Black in reserve: Q."))));
    assert!(!black_wins_on_time(game("tabula-rasa", kings)));
    // The king may take the queen, and place it as his own.
    assert!(black_wins_on_time(game("tabula-rasa recruit=on", kings)));
    // Here a king can be taken, so a lone one can win.
    let pieces = "White: K Aa1, Q Aa2. Black: K Ee4.";
    assert!(black_wins_on_time(game("parton-cubic compulsion=on", pieces)));
}

#[test]
fn of_three_players_the_last_two_draw_and_both_stay_in() {
    let mut game = altered(start("three-standard"), |setup| {
        let king = variant("three-standard").king();
        setup.pieces.retain(|(_, piece)| piece.owner != Black || Some(piece.kind) == king);
    });
    game.retire(Red, Elimination::Resigned).unwrap();
    assert!(!black_wins_on_time(game.clone()));
    let flag = game.retire(White, Elimination::OutOfTime).unwrap();
    game.go_to(Game::ROOT);
    game.go_to(flag);
    assert_eq!(game.position().players_in().collect::<Vec<_>>(), [White, Black]);
}

/// On boards so small that little can mate, random play finds the mates, and none may have been ruled out.
#[test]
fn no_player_who_goes_on_to_mate_was_said_to_be_unable() {
    let mut rng = SeededRng::new(69);
    let mut mates = 0;
    let mut draws = 0;
    for size in ["(3, 3, 1)", "(4, 3, 1)", "(2, 5, 1)", "(2, 3, 2)"] {
        let king = if size == "(2, 3, 2)" { "Aa1" } else { "a1" };
        let variant = written(&format!(r#"(parent: "basic", size: {size}, army: {{"{king}": "K"}})"#));
        let cells: Vec<_> = variant.board.cells().collect();
        for _ in 0..300 {
            let mut setup = Position::start(&variant).to_setup();
            for _ in 0..=rng.below(3) {
                let piece =
                    Piece::new(rng.pick(&[White, Black]), kind(&variant, rng.pick(&['N', 'B', 'R', 'Q'])));
                setup.pieces.push((rng.pick(&cells), piece));
            }
            let Ok(first) = setup.check(&variant) else { continue };
            let can_black_win = first.could_beat(Black, White);
            draws += usize::from(!can_black_win);
            let mut position = first.clone();
            for _ in 0..30 {
                let moves = position.legal_moves();
                if moves.is_empty() {
                    break;
                }
                for &mv in &moves {
                    let outcome = crate::fixtures::after(&position, mv).outcome();
                    if matches!(outcome, Some(Outcome::Win { winner: Black, .. })) {
                        assert!(can_black_win, "{size}: {}", crate::notation::write_position(&first));
                        mates += 1;
                    }
                }
                position.play_unchecked(rng.pick(&moves));
            }
        }
    }
    assert!(mates > 50 && draws > 50, "{mates} mates, {draws} draws");
}
