//! Tests of positions as FEN (Forsyth–Edwards Notation), and as EPD, which adds named operations to it.

use super::{assert_no_warnings, moves_played, only_warning, position, read_game, variant};
use crate::notation::{read_position, write_fen, write_game, write_position};
use crate::rules::Position;

/// The start of Raumschach as FEN. A `|` separates the levels.
const CUBE: &str = "RNKNR/PPPPP/5/5/5|BUQBU/PPPPP/5/5/5|5/5/5/5/5|5/5/5/ppppp/ubqub|5/5/5/ppppp/rnknr w 0 1";

/// The start of ordinary chess as FEN.
const FLAT: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn fen_is_written_and_read_as_its_standards_give_it() {
    for (name, moves, fen) in [
        ("raumschach", "", CUBE),
        (
            "raumschach",
            "Ab1Aa3",
            "R1KNR/PPPPP/N4/5/5|BUQBU/PPPPP/5/5/5|5/5/5/5/5|5/5/5/ppppp/ubqub|5/5/5/ppppp/rnknr b 1 1",
        ),
        ("chess", "", FLAT),
        // The examples of the PGN standard.
        ("chess", "e4", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1"),
        ("chess", "e4 c5 Nf3", "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"),
        ("chess", "Nf3 Nc6 Rg1 Rb8 Rh1 Ra8", "r1bqkbnr/pppppppp/2n5/8/8/5N2/PPPPPPPP/RNBQKB1R w Qk - 6 4"),
    ] {
        let position = position(name, moves);
        assert_eq!(write_fen(&position).as_deref(), Some(fen));
        assert_eq!(read_position(position.variant(), fen), Ok(position));
    }
    assert_eq!(write_fen(&position("three-standard", "")), None);
}

#[test]
fn the_fields_after_the_first_are_optional() {
    let start = Position::start(&variant("chess"));
    for field_count in 1..=6 {
        let text = FLAT.split(' ').take(field_count).collect::<Vec<_>>().join("\u{a0}");
        assert_eq!(read_position(start.variant(), &format!(" FEN: \"{text}\"\r\n")).as_ref(), Ok(&start));
    }
}

#[test]
fn the_moves_from_a_fen_are_those_of_another_library() {
    for fen in [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w Kq - 0 1",
        "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6 0 3",
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    ] {
        let is_shredder_fen = false;
        let reference = cozy_chess::Board::from_fen(fen, is_shredder_fen).unwrap();
        let mut expected_count = 0;
        reference.generate_moves(|moves| {
            expected_count += moves.len();
            // Returning `true` would stop the generator.
            false
        });

        let position = read_position(&variant("chess"), fen).unwrap();
        assert_eq!(position.legal_moves().len(), expected_count);
        assert_eq!(write_fen(&position).as_deref(), Some(fen));
    }
}

#[test]
fn a_faulty_fen_is_refused_at_its_fault() {
    for (name, text, reason) in [
        ("raumschach", FLAT, "has 1 level, but Raumschach has 5"),
        ("chess", "4k3/8/8/8/8/8/4K3 w", "has 7 ranks"),
        ("chess", "4k3/8/8/8/8/8/8/4K4 w", "1:17: `4K4`: this has 9 files"),
        ("chess", "4k3/8/8/8/8/8/8/4K2U w", "no piece has the letter U"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 x", "1:21: `x`: expected `w` or `b`"),
        ("chess", "4k3/8/8/8/8/8/8/4K2R w X", "X is no castling"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - e9", "the cell that a pawn has just stepped over"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - hmvc x;", "1:27: `hmvc`: expected a number"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - moves e1e2", "`moves`: FEN ends"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - id 1;\nk7/8/8/8/8/8/8/K7 w - - id 2;", "2:1: `k7/8"),
        ("alice", "4k3/8/8/8/8/8/8/4K3| w", "a piece's letter after `|`"),
        ("alice", "4k3/8/8/8/3|P4/8/4K3 w", "has 7 ranks"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 e4", "`e4`: FEN ends with the move number"),
        ("chess", "8/8/8/8/8/8/8/4K3", "Black has no king"),
        ("three-standard", FLAT, "no form for this board"),
    ] {
        let message = read_position(&variant(name), text).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_fen_tag_gives_the_start_and_is_written_again() {
    let stack = "K4/5/5/5/5|5/5/5/5/5|5/5/2R2/5/5|5/5/5/5/5|5/5/5/5/4k b 3 9";
    for (fen, mv, id, played) in [
        (stack, "K Ee4", "raumschach", "Ee5Ee4"),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "chess", "Ae1Ag1"),
    ] {
        let game = read_game(&format!("[SetUp \"1\"]\n[FEN \"{fen}\"]\n{mv} *"));
        assert_eq!(game.variant().id(), id);
        assert_eq!(moves_played(&game), played);

        let written = write_game(&game);
        assert!(written.contains(&format!("[SetUp \"1\"]\n[FEN \"{fen}\"]\n")), "{written}");
        assert_eq!(read_game(&written).start(), game.start());
        assert_no_warnings(&written);
    }
}

/// Reads `text` as a position of the variant called `name`, and writes it again as FEN.
fn rewritten(name: &str, text: &str) -> String {
    let position = read_position(&variant(name), text).unwrap_or_else(|error| panic!("{text}: {error}"));
    write_fen(&position).unwrap()
}

#[test]
fn impossible_rights_are_dropped_and_the_others_kept() {
    for (placement, given, kept) in [
        ("6k1/5ppp/8/8/8/8/5PPP/3R2K1", "w KQkq -", "w - -"),
        ("r3k3/8/8/8/8/8/8/4K2R", "w KQkq -", "w Kq -"),
        ("r2k3r/8/8/8/8/8/8/R3K2N", "w KQkq -", "w Q -"),
        ("4k2R/8/8/8/8/8/8/4K3", "b Kk -", "b - -"),
        ("r3k2r/8/8/8/8/8/8/R3K2R", "w qkKK -", "w Kkq -"),
        ("r3k2r/8/8/8/8/8/8/R3K2R", "w HAhb -", "w KQk -"),
        ("4k3/8/8/8/8/8/8/4K3", "w - e6", "w - -"),
        ("4k3/8/8/3Pp3/8/8/8/4K3", "w - e6", "w - e6"),
        ("4k3/8/8/3Pp3/8/8/8/4K3", "b - e6", "b - -"),
        ("4k3/8/8/3Pp3/8/8/8/4K3", "w - e5", "w - -"),
        ("4k3/8/4n3/3Pp3/8/8/8/4K3", "w - e6", "w - -"),
        ("4k3/4p3/8/3Pp3/8/8/8/4K3", "w - e6", "w - -"),
    ] {
        let read = rewritten("chess", &format!("{placement} {given} 0 1"));
        assert_eq!(read, format!("{placement} {kept} 0 1"), "{given}");
    }
    assert_eq!(rewritten("raumschach", &CUBE.replace(" w ", " w KQkq - ")), CUBE);
}

#[test]
fn a_game_with_stale_rights_opens_with_a_warning() {
    let text = "[SetUp \"1\"]\n[FEN \"6k1/5ppp/8/8/8/8/5PPP/3R2K1 w KQkq e6 0 1\"]\n1. Rd8# 1-0";
    assert_eq!(moves_played(&read_game(text)), "Ad1Ad8");
    let warning = only_warning(text);
    assert!(warning.contains("castling KQkq or en passant on e6"), "{warning}");
}

#[test]
fn epd_is_read_with_any_operations() {
    let position = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - -";
    for (operations, counters) in [
        (r#" bm Rd8#; id "back rank";"#, "0 1"),
        (" bm Rd8#", "0 1"),
        (r#" c0 "mate""#, "0 1"),
        (";", "0 1"),
        (" hmvc 7; fmvn 31;", "7 31"),
        (r#" c0 "no; hmvc 9; \"fmvn 9;\""; fmvn 2; noop; My_own a b c"#, "0 2"),
        (" id “a; hmvc 9”;\r\n", "0 1"),
        (" 3 20 bm Rd8#; am Kf1 Kh1;", "3 20"),
        (" 3 20;D1 20 ;D2 400", "3 20"),
    ] {
        assert_eq!(rewritten("chess", &format!("{position}{operations}")), format!("{position} {counters}"));
    }
    assert_eq!(rewritten("raumschach", &CUBE.replace("0 1", "bm Ab1Aa3; fmvn 1;")), CUBE);
}

#[test]
fn a_game_with_a_transfer_is_read_from_one_board_with_bars() {
    let alice = variant("alice");
    assert_eq!(read_position(&alice, FLAT), Ok(Position::start(&alice)));
    let pieces = read_position(&alice, "4k3/8/8/8/3|P4/8/8/4K3 b - - 0 1").unwrap();
    assert_eq!(write_position(&pieces), "White: K Ae1, P Bd4. Black: K Ae8. Black to move.");
    for (moves, fen) in [
        ("e4", "rnbqkbnr/pppppppp/8/8/4|P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1"),
        ("a4 Nf6 Ra3", "rnbqkb1r/pppppppp/5|n2/8/|P7/|R7/1PPPPPPP/1NBQKBNR b Kkq - 2 2"),
    ] {
        let played = position("alice", moves);
        assert_eq!(read_position(&alice, &write_fen(&played).unwrap()).as_ref(), Ok(&played));
        assert_eq!(read_position(&alice, fen), Ok(played));
    }
    let corners = read_position(&alice, "|k7/8/8/8/8/8/8/6|R|K").unwrap();
    assert_eq!(Ok(corners), read_position(&alice, "White: K Bh1, R Bg1. Black: K Ba8."));
}
