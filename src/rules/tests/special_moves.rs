//! Promotion, placement, castling and en passant in games of two.

use super::*;

fn promotions(name: &str, pieces: &str, step: &str) -> String {
    moves(&game(name, pieces)).iter().filter_map(|mv| mv.strip_prefix(step)).collect()
}

#[test]
fn a_pawn_must_become_an_officer_of_the_starting_army() {
    let cases = [
        ("raumschach", "Ec4", "Ec5", "BNQRU"),
        ("five-board", "Dc5", "Ec5", "BNQRU"),
        ("four-board", "Dc3", "Dc4", "BNQR"),
        ("four-board knights=unicorn", "Dc3", "Dc4", "BQRU"),
        ("seven-board", "Gc6", "Gc7", "BGNQRU"),
        ("seven-cube", "Cc6", "Cc7", "BNR"),
        ("eight-board", "Ac7", "Ac8", "BNQR"),
        ("kogbetliantz", "Hc7", "Hc8", "ABFHNQRV"),
        ("tabula-rasa", "Ec4", "Ec5", "BNQRU"),
    ];
    for (name, from, to, letters) in cases {
        let pieces = format!("White: K Aa1, P {from}. Black: K Ad1.");
        assert_eq!(promotions(name, &pieces, &format!("{from}{to}")), letters, "{name}");
        assert!(!moves(&game(name, &pieces)).contains(&format!("{from}{to}")), "{name}");
        let promoted = game(name, &pieces).after(&format!("{from}{to}R"));
        assert_eq!(letter_on(&promoted, to), Some('R'));
    }
}

#[test]
fn in_raumschach_only_the_far_edge_promotes() {
    let pieces = "White: K Ca1, P Dc4, P Db1. Black: K Ce5, P Ad2, P Be2.";
    let white = moves(&game("raumschach", pieces));
    assert!(white.is_superset(&set("Dc4Dc5 Dc4Ec4 Db1Eb1")));
    let black = moves(&game("raumschach", pieces).after("Dc4Dc5"));
    assert!(black.is_superset(&set("Ad2Ad1Q Be2Be1 Be2Ae2")));
}

#[test]
fn the_first_turn_places_the_king_and_not_beside_the_other() {
    let first = moves(&start("tabula-rasa"));
    assert!(first.len() == 125 && first.iter().all(|mv| mv.starts_with("K@")));
    let second = moves(&start("tabula-rasa").after("K@Cc3"));
    assert!(second.len() == 125 - 27 && second.iter().all(|mv| mv.starts_with("K@")));
}

#[test]
fn placements_avoid_pieces_checks_and_promotion() {
    let game = start("tabula-rasa").after("K@Ca1 K@Cc3");
    let count = |game: &Game, prefix| moves(game).iter().filter(|mv| mv.starts_with(prefix)).count();
    assert_eq!(count(&game, "R@"), 123 - 12);
    assert_eq!(count(&game, "U@"), 123 - 16);
    assert_eq!(count(&game, "N@"), 123 - 24);
    assert_eq!(count(&game, "P@"), 123 - 5 - 5, "five cells check, and five promote");
    assert_eq!(count(&game, "K@"), 0);
    let black = moves(&game.after("Q@Ab1"));
    assert!(!black.contains("P@Aa1") && black.contains("P@Ee5"));
}

#[test]
fn in_check_a_placement_must_block() {
    let game = start("tabula-rasa").after("K@Ee1 K@Aa5 R@Ab1 P@Ee4 Ab1Aa1");
    let rooks: BTreeSet<_> = moves(&game).into_iter().filter(|mv| mv.starts_with("R@")).collect();
    assert_eq!(rooks, set("R@Aa2 R@Aa3 R@Aa4"));
}

fn reserve(game: &Game, player: Player) -> String {
    let letters =
        |(kind, count): (Kind, u16)| game.variant().piece(kind).letter.to_string().repeat(count.into());
    let mut held: Vec<_> = game.position().reserve(player).map(letters).collect();
    held.sort();
    held.concat()
}

#[test]
fn a_placement_uses_up_the_piece() {
    assert_eq!(reserve(&start("tabula-rasa"), Black), "BBKNNPPPPPQRRUU");
    let game = start("tabula-rasa").after("K@Aa1 K@Ee5 Q@Ab1 R@Ed5");
    assert_eq!(reserve(&game, White), "BBNNPPPPPRRUU");
    assert!(!moves(&game).iter().any(|mv| mv.starts_with("Q@")));
}

#[test]
fn a_recruit_changes_sides_as_the_kind_that_it_is_now() {
    let pieces = "White: K Aa1, P Ec4. Black: K Dc5.";
    let game = game("tabula-rasa recruit=on", pieces).after("Ec4Ec5Q Dc5Ec5");
    assert_eq!([reserve(&game, White), reserve(&game, Black)], ["", "Q"]);
    let game = game.after("Aa1Ab1 Q@Cc5");
    assert_eq!(game.position().piece_on(cell(game.variant(), "Cc5")).unwrap().owner, Black);
    assert_eq!(reserve(&super::game("tabula-rasa", pieces).after("Ec4Ec5Q Dc5Ec5"), Black), "");
}

#[test]
fn the_cubes_of_maack_have_no_double_step_or_castling() {
    let game = game("eight-board", "White: K Ae1, R Ah1, P Aa2. Black: K Ae8.");
    assert_eq!(targets(&game, "Aa2"), set("Aa3 Ba2"));
    assert!(!targets(&game, "Ae1").contains("Ag1"));
}

#[test]
fn kogbetliantz_castles_on_the_fourth_floor_only() {
    let game = game("kogbetliantz", "White: K De1, R Da1, R Dh1, R Ea1, R Eh1. Black: K De8.");
    assert_eq!(targets(&game, "De1").len(), 17 + 2);
    let (short, long) = (game.clone().after("De1Dg1"), game.clone().after("De1Dc1"));
    assert_eq!(["Df1", "Dg1", "Dh1"].map(|name| letter_on(&short, name)), [Some('R'), Some('K'), None]);
    assert_eq!(["Dd1", "Dc1", "Da1"].map(|name| letter_on(&long, name)), [Some('R'), Some('K'), None]);

    let routes = game.position().routes(cell(game.variant(), "De1"));
    let passed = routes[&cell(game.variant(), "Dc1")].iter().map(|leg| leg.to);
    assert_eq!(names(game.variant(), passed), set("Dd1 Dc1"));
}

#[test]
fn any_pawn_that_attacks_the_skipped_cell_takes_en_passant_but_only_at_once() {
    let game = game("kogbetliantz", "White: K De1, P Ca1. Black: K De8, P Db3, P Ba3.").after("Ca1Ca3");
    for from in ["Db3", "Ba3"] {
        assert_eq!(letter_on(&game.clone().after(&format!("{from}Ca2")), "Ca3"), None);
    }
    assert_eq!(targets(&game.after("De8De7 De1De2"), "Db3"), set("Db2"));
}

#[test]
fn a_pawn_that_has_moved_steps_once_even_from_a_starting_cell() {
    let game = game("kogbetliantz", "White: K De1, P Ca1. Black: K De8.").after("Ca1Ca2 De8De7");
    assert_eq!(targets(&game, "Ca2"), set("Ca3"));
}

#[test]
fn a_pawn_that_may_not_take_en_passant_can_still_step_there() {
    let variant =
        written(r#"(parent: "chess", pieces: {"P": (moves: [(steps: [(0, 1), (1, 1), (-1, 1)])])})"#);
    let game = |pieces| Game::new(position(&variant, pieces)).after("e2e4 d4e3");
    assert_eq!(letter_on(&game("White: K e1, P e2. Black: K a4, P d4."), "Ae4"), None);
    // Taking would empty the fourth rank between the rook and the king.
    assert_eq!(letter_on(&game("White: K e1, R h4, P e2. Black: K a4, P d4."), "Ae4"), Some('P'));
}
