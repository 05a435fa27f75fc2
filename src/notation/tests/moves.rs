//! Tests of reading one move as people type it, and of writing it in the display form.
//!
//! Expected moves are in machine form: `Bc1Cc2` goes from c1 on level B to c2 on level C.

use super::{moves_played, position};
use crate::notation::{
    NotationStyle, display_text, glyph_text, machine_text, play_moves, read_move, score_text,
};
use crate::rules::{Action, Draw, Elimination, Game, Outcome, Player, Position};

/// A Raumschach position in which White's pawn is one step from promotion.
const PROMOTING: &str = "White: K Aa1, P Ec4. Black: K Ae5.";

/// A well-known test position of chess, with many captures and both castlings.
const KIWIPETE: &str = "White: Ke1 Qf3 Ra1 Rh1 Bd2 Be2 Nc3 Ne5 a2 b2 c2 d5 e4 f2 g2 h2
    Black: Ke8 Qe7 Ra8 Rh8 Ba6 Bg7 Nb6 Nf6 a7 b4 c7 d7 e6 f7 g6 h3";

/// Asserts that each of `texts` is read as the move whose machine form is `expected`.
fn assert_reads(position: &Position, expected: &str, texts: &[&str]) {
    for text in texts {
        let read = read_move(position, text).map(|mv| machine_text(position.variant(), mv));
        assert_eq!(read.as_deref(), Ok(expected), "{text}");
    }
}

/// Asserts that `text` is refused as a move, with a message that contains each of `parts`.
fn assert_fails(position: &Position, text: &str, parts: &[&str]) {
    let message = read_move(position, text).expect_err(text).to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{text}: {message}");
}

/// Plays the move `text` in `position`, and returns its display form in `style`.
fn written(position: &Position, text: &str, style: NotationStyle) -> String {
    let mut game = Game::new(position.clone());
    let node = game.try_play(read_move(position, text).unwrap()).unwrap();
    let Some(Action::Move(played)) = game.action(node) else { unreachable!() };
    display_text(position, &played, style)
}

#[test]
fn levels_are_read_in_every_spelling_in_every_variant() {
    for name in ["raumschach", "five-board"] {
        assert_reads(
            &position(name, ""),
            "Bc1Cc2",
            &[
                "Bc1Cc2",
                "Q βc1–γc2",
                "Qβc1γc2",
                "Q beta c1 - gamma c2",
                "QBetac1-Gammac2",
                "Q IIc1-IIIc2",
                "Q II c1 III c2",
                "Q B c1 C c2",
                "♕ βc1—γc2",
                "♛Bc1-Cc2",
                "qbc1-cc2",
                "BC1CC2",
                "Q Cc2",
                "QCc2",
                "Q γc2",
                "q\tγ\u{a0}c2",
            ],
        );
    }
    let top = position("eight-board", "White: K Aa1, R Ac3. Black: K Ah8.");
    assert_reads(&top, "Ac3Hc3", &["R θc3", "R ϑc3", "R theta c3", "R VIIIc3", "RHc3"]);
}

#[test]
fn numbers_links_and_marks_change_nothing() {
    let start = position("raumschach", "");
    for link in ["-", "–", "—", "x", "X", "×", ":", "", " - ", " x ", " "] {
        assert_reads(&start, "Ac2Ac3", &[&format!("Ac2{link}Ac3"), &format!("P Ac2{link}c3")]);
    }
    for mark in ["+", "++", "#", "†", " †††", "‡", "!", "?", "!?", " $1", "+!!", "e.p.", " e.p.", " ep"]
    {
        assert_reads(&start, "Ac2Ac3", &[&format!("Ac2Ac3{mark}")]);
    }
    for number in ["1.", "1. ", "1...", "1…", "1) ", "1 ", "12. ... "] {
        assert_reads(&start, "Ac2Ac3", &[&format!("{number}Ac2Ac3")]);
    }
}

#[test]
fn a_promotion_is_read_in_every_form_and_never_assumed() {
    let position = position("raumschach", PROMOTING);
    assert_reads(&position, "Ec4Ec5U", &["Ec4Ec5U", "Ec4-c5=U", "Ec5(U)", "c5 = u", "ec4ec5u", "Ec5 U+"]);
    assert_reads(&position, "Ec4Ec5B", &["Ec4Ec5B", "Ec5b", "Ec5=♗"]);
    assert_fails(&position, "Ec4Ec5", &["ambiguous", "Ec4Ec5Q", "Ec4Ec5N"]);
    assert_fails(&position, "Ec4Ec5K", &["illegal", "king"]);
    assert_fails(&position, "Aa1Aa2Q", &["illegal", "no promotion"]);
}

#[test]
fn b_is_a_level_or_a_bishop() {
    let start = position("raumschach", "");
    assert_fails(&start, "Bd3", &["ambiguous", "Bd1Dd3", "Bd2Bd3"]);
    assert_reads(&start, "Bb2Bb3", &["Bb3", "bb3", "Bb2-b3"]);
    assert_reads(&start, "Bd1Dd3", &["BDd3", "B Dd3"]);
    // The bishop on Ab2 can reach Bb3 as well, but the variant's own full form comes first.
    let pieces = "White: K Aa1, B Ab2, P Bb2. Black: K Ee5.";
    assert_reads(&position("raumschach", pieces), "Bb2Bb3", &["Bb2–b3", "Bb2-Bb3"]);
    assert_fails(&position("five-board", pieces), "Bb2–b3", &["ambiguous", "Ab2Bb3", "Bb2Bb3"]);
}

#[test]
fn x_is_a_file_or_a_capture() {
    let knights = "White: K e1, N x3, N d3. Black: K m1. Red: K u1";
    assert_reads(&position("three-standard", knights), "x3b4", &["Nxb4", "Nx3b4", "Nx3xb4"]);
    let capture = position("three-standard", &format!("{knights}, P b4."));
    assert_fails(&capture, "Nxb4", &["ambiguous", "x3b4", "d3b4"]);
    assert_reads(&capture, "x3b4", &["Nxxb4"]);
    assert_reads(&position("three-standard", "e4"), "x2x4", &["x4", "x2x4", "x2xx4", "X2-X4"]);
}

#[test]
fn an_unspaced_numeral_is_one_level() {
    let position = position("kogbetliantz", "White: K IVe1, V Ia1, P VIa2. Black: K IVe8.");
    assert_reads(&position, "Fa2Fa3", &["VIa3", "VI a3", "via3"]);
    assert_reads(&position, "Aa1Aa3", &["V Ia3", "V Ia1–a3", "VAa3"]);
    assert_reads(&position, "Aa1Ea1", &["VVa1", "V Va1"]);
    assert_reads(&position, "Aa1Da1", &["VIVa1"]);
}

#[test]
fn the_short_form_of_chess() {
    let position = position("chess", KIWIPETE);
    assert_reads(&position, "Ae1Ag1", &["O-O", "0-0", "o-o", "0–0+", "e1g1", "Ae1Ag1", "Kg1"]);
    assert_reads(&position, "Ae1Ac1", &["O-O-O", "0-0-0", "OOO"]);
    assert_reads(&position, "Ad5Ae6", &["dxe6", "de6", "d:e6", "d5xe6"]);
    assert_reads(&position, "Ab2Ab3", &["b3"]);
    assert_reads(&position, "Ae2Aa6", &["Bxa6", "bxa6", "Ba6:", "B e2 × B a6"]);
    assert_fails(&position, "Be2xNa6", &["takes no knight"]);
    let knights = super::position("chess", "d4 d5 Nf3 Nf6");
    assert_fails(&knights, "Nd2", &["ambiguous", "Ab1Ad2", "Af3Ad2"]);
    assert_reads(&knights, "Ab1Ad2", &["Nbd2", "N1d2", "Nb1d2", "nbd2"]);
    let both = super::position("chess", "White: Ke1 Bd2 b2. Black: Ke8 c3.");
    assert_reads(&both, "Ab2Ac3", &["bxc3"]);
    assert_reads(&both, "Ad2Ac3", &["Bxc3"]);
    assert_fails(&both, "bc3", &["ambiguous"]);
}

#[test]
fn placements() {
    let position = position("tabula-rasa", "K@Aa1 K@Ee5");
    assert_reads(&position, "N@Cc3", &["N@Cc3", "N @ γc3", "n@cc3", "♘@IIIc3"]);
    assert_reads(&position, "P@Cc3", &["P@Cc3", "@Cc3"]);
    assert_fails(&position, "R@Ee1", &["may not give check"]);
}

#[test]
fn a_refusal_says_why() {
    let start = position("raumschach", "");
    assert_fails(&start, "Aa1Aa3", &["illegal", "the pawn on Aa2 is in the way"]);
    assert_fails(&start, "Cc3Cc4", &["no piece on Cc3"]);
    assert_fails(&start, "Ec4Ec3", &["White's turn"]);
    assert_fails(&start, "R Bc1-Cc1", &["Bc1 holds the queen"]);
    assert_fails(&start, "N Ee5", &["no knight"]);
    assert_fails(&start, "O-O", &["no castling"]);
    for text in ["", "hello", "Ac2Ac9", "Fc2Fc3", "Ac2Ac3Ac4", "Ac2--Ac3", &"A".repeat(500)] {
        assert_fails(&start, text, &["not a move"]);
    }
    let pinned = position("raumschach", "White: K Aa1, R Bb2. Black: K Ea5, U Dd4.");
    assert_fails(&pinned, "R Bb3", &["that leaves the king to the unicorn on Dd4"]);
}

#[test]
fn the_display_form_is_the_variants_own() {
    let own = NotationStyle::default();
    let five = position("five-board", "");
    assert_eq!(written(&five, "Bb2Bb3", own), "βb2–b3");
    assert_eq!(
        written(&five, "Bc1Cc2", NotationStyle { latin_levels: true, figurines: true, ..own }),
        "♕ Bc1–Cc2"
    );
    assert_eq!(written(&five, "Bc1Cc2", NotationStyle { short: true, ..own }), "Q γc2");
    assert_eq!(written(&position("kogbetliantz", ""), "De2De4", own), "IVe2–e4");
    assert_eq!(written(&position("raumschach", PROMOTING), "Ec4Ec5R", own), "Ec4–c5=R");
    assert_eq!(written(&position("tabula-rasa", ""), "K@Cc3", own), "K@γc3");
    let chess = position("chess", KIWIPETE);
    assert_eq!(written(&chess, "Ae2Aa6", own), "B e2×a6");
    assert_eq!(written(&chess, "Ad5Ae6", NotationStyle { short: true, ..own }), "d×e6");
    assert_eq!(written(&chess, "Ae1Ag1", NotationStyle { short: true, ..own }), "O-O");
}

#[test]
fn marks() {
    let plus = NotationStyle { plus_marks: true, ..NotationStyle::default() };
    let mating = position("five-board", "White: K γc3, Q βc1. Black: K αc4.");
    assert_eq!(written(&mating, "Bc1Ac1", NotationStyle::default()), "Q βc1–αc1†");
    let mating = position("five-board", "White: K γc3, Q βa3. Black: K αc3.");
    assert_eq!(written(&mating, "Ba3Bc3", NotationStyle::default()), "Q βa3–c3†††");
    assert_eq!(written(&mating, "Ba3Bc3", plus), "Q βa3–c3#");
    // Two rooks leave the king no cell on its own level, but it can flee to the one above.
    let cornered = position("raumschach", "White: K Ee5, R Ae2, R Ce1. Black: K Aa1.");
    assert_eq!(written(&cornered, "Ce1Ae1", NotationStyle::default()), "R Ce1–Ae1††");
    assert_eq!(written(&cornered, "Ce1Ae1", plus), "R Ce1–Ae1+");
}

#[test]
fn glyphs_and_scores() {
    assert_eq!([0, 1, 5, 6, 14].map(glyph_text), ["$0", "!", "!?", "?!", "$14"]);
    let win =
        |winner| Some(Outcome::Win { winner, loser: Player::White, elimination: Elimination::Resigned });
    // The second argument of `score_text` is the number of players.
    assert_eq!(score_text(win(Player::Black), 2), "0-1");
    assert_eq!(score_text(win(Player::Red), 3), "0-0-1");
    assert_eq!(score_text(Some(Outcome::Draw(Draw::Stalemate)), 2), "1/2-1/2");
    assert_eq!(score_text(None, 3), "*");
}

#[test]
fn a_rank_may_tell_two_pieces_apart_in_a_list() {
    let start = position("raumschach", "White: K Aa1, R Cc1, R Cc5. Black: K Ee5.");
    assert_eq!(written(&start, "Cc1Cc3", NotationStyle { short: true, ..NotationStyle::default() }), "R1Cc3");
    for list in ["R1Cc3 K Ee4", "R1 Cc3 K Ee4"] {
        let mut game = Game::new(start.clone());
        play_moves(&mut game, "moves", list).unwrap();
        assert_eq!(moves_played(&game), "Cc1Cc3 Ee5Ee4");
    }
}

/// Returns a position of Tri-Dimensional Chess with the two kings and these further pieces, White to move.
///
/// A cell there is a square and the name of its board: `b3W`, `b3N`, `b5B` or `a1QL1`.
fn tri_d(white: &str, black: &str) -> Position {
    position("tri-d", &format!("White: K d0KL1, {white}. Black: K d9KL6, {black}."))
}

#[test]
fn a_board_tells_two_pieces_on_one_square_apart() {
    let knights = tri_d("N b3W, N b3N", "P a5N");
    assert_reads(&knights, "Ab3Cc5", &["NWc5N", "NW-c5N", "NbWc5N", "N3Wc5N", "Nb3Wc5N", "♘Wc5N", "nwc5n"]);
    assert_reads(&knights, "Cb3Ec5", &["NNc5B"]);
    assert_reads(&knights, "Cb3Ca5", &["NNxa5N"]);
    assert_reads(&knights, "Ab3Ad2", &["NWd2W", "NWd2"]);
    assert_fails(&knights, "Nc5N", &["ambiguous"]);
    assert_fails(&knights, "NWc5", &["ambiguous"]);
    assert_fails(&knights, "NBc5N", &["illegal"]);

    let bishops = tri_d("B b5N, B b5B", "P a7B");
    assert_reads(&bishops, "Eb5Cc4", &["BBc4N"]);
    assert_reads(&bishops, "Cb5Ec6", &["BNc6B"]);

    let rooks = tri_d("R a1W, R a1QL1", "P b7B");
    assert_reads(&rooks, "Ba1Aa2", &["RQL1a2W"]);
    assert_reads(&rooks, "Aa1Aa2", &["RWa2W"]);
    assert_fails(&rooks, "RKL1a2W", &["illegal"]);
}

#[test]
fn a_board_tells_two_pawns_on_one_square_apart() {
    let pawns = tri_d("P a3W, P a3N", "P b4N");
    assert_reads(&pawns, "Aa3Cb4", &["aWxb4N", "aW×b4N", "aWb4N", "Wxb4N", "a3Wxb4N"]);
    assert_reads(&pawns, "Ca3Cb4", &["aNxb4N"]);
    assert_reads(&pawns, "Aa3Ca4", &["Wa4N", "aWa4N"]);
    assert_reads(&pawns, "Ca3Aa4", &["Na4W", "aNa4W"]);
    assert_fails(&pawns, "axb4N", &["ambiguous"]);

    // Otherwise a leading `N` is the knight.
    assert_fails(&tri_d("P a3N", "P b7B"), "Na4W", &["no knight"]);
    assert_reads(&tri_d("P a3W, P a3N, N b2W", "P b7B"), "Ab2Aa4", &["Na4W"]);
}
