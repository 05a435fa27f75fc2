//! Tests the reasons that are given for illegal moves and unplayable positions.

use super::helpers::{
    cell_in, custom_game_from_start, custom_variant, game_from_position, game_from_start, kind_for_letter,
    white_piece,
};
use crate::rules::Player::{Black, Red, White};
use crate::rules::{Elimination, EnPassantRight, Game, IllegalMove, Kind, Origin, Setup, Unplayable};

/// Returns why the piece on `from` cannot move to `to`, or `None` if it can.
fn move_refusal(game: &Game, from: &str, to: &str) -> Option<IllegalMove> {
    game.position().why_illegal(Origin::Cell(cell_in(game, from)), cell_in(game, to))
}

/// Returns why a piece with this letter cannot be placed on `to` from the reserve, or `None` if it can.
fn placement_refusal(game: &Game, letter: char, to: &str) -> Option<IllegalMove> {
    let kind = kind_for_letter(game.variant(), letter);
    game.position().why_illegal(Origin::Reserve(kind), cell_in(game, to))
}

/// Returns why the game's position cannot be played once `change` has altered it: an empty list if it can.
fn setup_problems(game: &Game, change: impl FnOnce(&mut Setup)) -> Vec<Unplayable> {
    let mut setup = game.position().to_setup();
    change(&mut setup);
    match setup.check(game.variant()) {
        Ok(_) => Vec::new(),
        Err(problems) => problems,
    }
}

#[test]
fn a_move_is_refused_for_its_piece_or_its_way() {
    let position_text = "White: K e1, R a1, B e2, P a3, P c2, P h2. Black: K g8, R e8, N c3, P h4.";
    let game = game_from_position("chess", position_text);
    let cell = |name| cell_in(&game, name);
    let piece_on = |name| game.position().piece_on(cell(name)).unwrap();
    let refusal = |from, to| move_refusal(&game, from, to);

    // The wrong piece, or a move that the piece does not have
    assert_eq!(refusal("Ad4", "Ad5"), Some(IllegalMove::NoPiece(cell("Ad4"))));
    assert_eq!(refusal("Ae8", "Ae7"), Some(IllegalMove::PieceOfOtherPlayer(piece_on("Ae8"))));
    assert_eq!(refusal("Aa1", "Ab2"), Some(IllegalMove::NotItsMove(piece_on("Aa1"))));
    assert_eq!(refusal("Aa1", "Aa1"), Some(IllegalMove::NotItsMove(piece_on("Aa1"))));

    // Another piece on the path or on the target
    assert_eq!(refusal("Aa1", "Aa6"), Some(IllegalMove::Blocked(cell("Aa3"))));
    assert_eq!(refusal("Ac2", "Ac4"), Some(IllegalMove::Blocked(cell("Ac3"))));
    assert_eq!(refusal("Aa1", "Aa3"), Some(IllegalMove::Occupied(cell("Aa3"))));

    // Pawns, which capture in another way than they move
    assert_eq!(refusal("Ac2", "Ac3"), Some(IllegalMove::MovesButCannotCapture(piece_on("Ac2"))));
    assert_eq!(refusal("Ah2", "Ah4"), Some(IllegalMove::MovesButCannotCapture(piece_on("Ah2"))));
    assert_eq!(refusal("Ac2", "Ad3"), Some(IllegalMove::CapturesButCannotMove(piece_on("Ac2"))));

    // The king's safety
    assert_eq!(refusal("Ae2", "Ad3"), Some(IllegalMove::LeavesKingInCheck(cell("Ae8"))));
    assert_eq!(refusal("Ae1", "Ad1"), Some(IllegalMove::LeavesKingInCheck(cell("Ac3"))));

    // A legal move
    assert_eq!(refusal("Ah2", "Ah3"), None);
}

#[test]
fn nothing_moves_after_mate() {
    let fools_mate = game_from_start("chess").after("f2f3 e7e5 g2g4 d8h4");
    assert_eq!(move_refusal(&fools_mate, "Aa2", "Aa3"), Some(IllegalMove::GameOver));
}

#[test]
fn castling_is_refused_with_its_own_reasons() {
    let against = |black_piece: &str| {
        game_from_position("chess", &format!("White: K e1, R h1. Black: K a8, {black_piece}."))
    };
    let castling_refusal = |game: &Game| move_refusal(game, "Ae1", "Ag1");

    let undisturbed = against("R c7");
    assert_eq!(castling_refusal(&undisturbed), None);

    let rook_has_moved = undisturbed.clone().after("h1h2 c7c6 h2h1 c6c7");
    assert_eq!(castling_refusal(&rook_has_moved), Some(IllegalMove::CastlingRightLost));
    let king_has_moved = undisturbed.clone().after("e1e2 c7c6 e2e1 c6c7");
    assert_eq!(castling_refusal(&king_has_moved), Some(IllegalMove::CastlingRightLost));

    let cell = |name| cell_in(&undisturbed, name);
    assert_eq!(castling_refusal(&against("N f1")), Some(IllegalMove::Blocked(cell("Af1"))));

    // The king may not castle out of, through or into check, but the rook may be attacked.
    assert_eq!(castling_refusal(&against("R e7")), Some(IllegalMove::CastlingUnderAttack(cell("Ae7"))));
    assert_eq!(castling_refusal(&against("R f7")), Some(IllegalMove::CastlingUnderAttack(cell("Af7"))));
    assert_eq!(castling_refusal(&against("R g7")), Some(IllegalMove::LeavesKingInCheck(cell("Ag7"))));
    assert_eq!(castling_refusal(&against("R h7")), None);
}

/// In `tabula-rasa` the board starts empty, and the players place their pieces from the reserve.
#[test]
fn a_placement_is_refused_with_its_own_reasons() {
    let empty_board = game_from_start("tabula-rasa");
    let cell = |name| cell_in(&empty_board, name);
    assert_eq!(placement_refusal(&empty_board, 'Q', "Cc3"), Some(IllegalMove::KingNotPlaced));

    let one_king = empty_board.clone().after("K@Aa1");
    assert_eq!(placement_refusal(&one_king, 'K', "Bb2"), Some(IllegalMove::PlacementChecks));

    let both_kings = empty_board.clone().after("K@Aa1 K@Cc3");
    let king = kind_for_letter(both_kings.variant(), 'K');
    assert_eq!(placement_refusal(&both_kings, 'K', "Ab1"), Some(IllegalMove::NotInReserve(king)));
    assert_eq!(placement_refusal(&both_kings, 'Q', "Cc3"), Some(IllegalMove::Occupied(cell("Cc3"))));
    assert_eq!(placement_refusal(&both_kings, 'P', "Ea5"), Some(IllegalMove::PlacementPromotes));
    assert_eq!(placement_refusal(&both_kings, 'R', "Cc1"), Some(IllegalMove::PlacementChecks));

    let in_check = both_kings.after("P@Ee1 R@Ab5 Ee1Ee2 Ab5Aa5");
    assert_eq!(placement_refusal(&in_check, 'P', "Ee1"), Some(IllegalMove::LeavesKingInCheck(cell("Aa5"))));
}

#[test]
fn a_blocked_leap_names_the_blocker() {
    let blockable_knights = custom_variant(
        r#"(parent: "raumschach", pieces: {"N": (moves: [(like: "knight", blockable: true)])})"#,
    );
    let game = custom_game_from_start(&blockable_knights);
    assert_eq!(move_refusal(&game, "Ab1", "Cb2"), Some(IllegalMove::Blocked(cell_in(&game, "Bb1"))));
}

#[test]
fn an_unplayable_setup_says_why() {
    let game = game_from_position("chess", "White: K e1, P d4. Black: K e8.");
    let cell = |name| cell_in(&game, name);

    let problems_with_white_piece = |letter, cell_name| {
        let piece = white_piece(game.variant(), letter);
        setup_problems(&game, |setup| setup.pieces.push((cell(cell_name), piece)))
    };
    assert_eq!(problems_with_white_piece('R', "Ad4"), [Unplayable::TwoPiecesOnCell(cell("Ad4"))]);
    assert_eq!(problems_with_white_piece('K', "Aa1"), [Unplayable::SeveralKings(White)]);
    assert_eq!(problems_with_white_piece('P', "Aa8"), [Unplayable::PawnOnPromotion(cell("Aa8"))]);
    assert_eq!(problems_with_white_piece('R', "Ae4"), [Unplayable::WaitingInCheck(Black)]);

    let empty_board = setup_problems(&game, |setup| setup.pieces.clear());
    assert_eq!(empty_board, [Unplayable::NoKing(White), Unplayable::NoKing(Black)]);

    let red_to_move = setup_problems(&game, |setup| setup.turn = Red);
    assert_eq!(red_to_move, [Unplayable::NoSuchPlayer(Red)]);

    // Chess has no reserves, so any kind will do.
    let piece_in_reserve = setup_problems(&game, |setup| setup.reserves.push((Black, Kind(1))));
    assert_eq!(piece_in_reserve, [Unplayable::BadReserve(Black)]);

    let black_is_out = setup_problems(&game, |setup| setup.eliminations.push((Black, Elimination::Resigned)));
    assert_eq!(black_is_out, [Unplayable::BadElimination(Black)]);

    // White's pawn can have just made a double step only if Black is to move.
    let en_passant = EnPassantRight { skipped: cell("Ad3"), pawn: cell("Ad4") };
    let white_to_move = setup_problems(&game, |setup| setup.en_passant_rights.push(en_passant));
    assert_eq!(white_to_move, [Unplayable::BadEnPassant(en_passant)]);

    let black_to_move = setup_problems(&game, |setup| {
        setup.turn = Black;
        setup.en_passant_rights = vec![en_passant];
    });
    assert_eq!(black_to_move, []);
}

#[test]
fn a_player_who_is_out_cannot_have_mated_another_since() {
    let problems = setup_problems(&game_from_start("three-standard"), |setup| {
        setup.pieces.retain(|(_, piece)| piece.owner == White);
        setup.eliminations = vec![(Red, Elimination::Resigned), (Black, Elimination::Mated { by: Red })];
    });
    assert!(problems.contains(&Unplayable::BadElimination(Black)));
}
