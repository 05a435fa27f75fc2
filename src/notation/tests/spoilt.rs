//! Tests that the reader never guesses: a mistyped move is refused, or is read as exactly what it says.

use super::{assert_no_warnings, game_error, moves_played, only_warning, position, read_game};
use crate::fixtures::{SeededRng, game, variant};
use crate::notation::read_move::Resolver;
use crate::notation::{play_moves, read_move};
use crate::rules::{Cell, Game, Move, Position};

/// What a text says of a move, part by part.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Statement {
    /// The piece, the origin's level, file and rank, the target's level, file and rank, and the promotion.
    parts: [char; 8],
}

/// Stands for a part of a [`Statement`] that the text leaves out.
const OMITTED: char = ' ';

// Indices into `Statement::parts`.
const PIECE: usize = 0;
const FROM_LEVEL: usize = 1;
const FROM_FILE: usize = 2;
const FROM_RANK: usize = 3;
const TO_LEVEL: usize = 4;

impl Statement {
    /// Returns the complete statement of a move. A pawn has no letter.
    fn from_move(position: &Position, mv: Move) -> Statement {
        let variant = position.variant();
        let from = mv.from().cell().unwrap();
        // On a flat board, the padding stands for the omitted level.
        let name = |cell: Cell| format!("{:>3}", variant.board.display_name(cell));
        let piece = variant.piece(position.piece_on(from).unwrap().kind);
        let letter = if piece.is_pawn { OMITTED } else { piece.letter };
        let promotion = mv.promotion().map_or(OMITTED, |kind| variant.piece(kind).letter);

        let text = format!("{letter}{}{}{promotion}", name(from), name(mv.to()));
        let parts: Vec<char> = text.chars().collect();
        Statement { parts: parts.try_into().unwrap() }
    }

    /// Returns whether the statement gives the part with this index.
    fn has(self, part: usize) -> bool {
        self.parts[part] != OMITTED
    }

    /// Returns the statement with the parts at these indices left out.
    fn without(mut self, parts: &[usize]) -> Statement {
        for &part in parts {
            self.parts[part] = OMITTED;
        }
        self
    }

    /// Writes the statement as a move, with `link` between the origin and the target.
    fn text(self, link: &str) -> String {
        let origin = String::from_iter(&self.parts[..TO_LEVEL]);
        let target = String::from_iter(&self.parts[TO_LEVEL..]);
        format!("{origin}{link}{target}").replace(OMITTED, "")
    }

    /// Returns whether all that this statement says or implies is true of the complete statement `truth`.
    fn holds_for(self, truth: Statement) -> bool {
        // With neither a piece nor an origin, the text implies a pawn.
        let names_origin = self.has(FROM_FILE) && self.has(FROM_RANK);
        let implies_pawn = !self.has(PIECE) && !names_origin;
        if implies_pawn && truth.has(PIECE) {
            return false;
        }

        // With a level for the origin alone, the text implies that the piece stays on that level.
        let implies_same_level = self.has(FROM_LEVEL) && !self.has(TO_LEVEL);
        if implies_same_level && truth.parts[TO_LEVEL] != self.parts[FROM_LEVEL] {
            return false;
        }

        self.parts.iter().zip(truth.parts).all(|(&stated, actual)| stated == OMITTED || stated == actual)
    }

    /// Returns the other reading of a text like `Bd3`, whose letter is a level or a piece.
    /// Returns `None` if anything stands before the target's level.
    fn with_level_as_piece(self) -> Option<Statement> {
        if (PIECE..TO_LEVEL).any(|part| self.has(part)) {
            return None;
        }
        let mut other = self.without(&[TO_LEVEL]);
        other.parts[PIECE] = self.parts[TO_LEVEL];
        Some(other)
    }
}

/// Writes random legal moves in various forms, replaces one character of each, and reads the result.
#[test]
fn a_spoilt_move_is_refused_or_is_what_it_now_says() {
    // Each form is the parts that are left out, and the link between origin and target.
    let forms: [(&[usize], &str); 8] = [
        (&[], "-"),
        (&[], "x"),
        (&[PIECE], ""),
        (&[TO_LEVEL], "-"),
        (&[FROM_LEVEL, FROM_FILE, FROM_RANK], ""),
        (&[FROM_LEVEL, FROM_RANK], ""),
        (&[FROM_LEVEL, FROM_RANK], "x"),
        (&[FROM_LEVEL, FROM_FILE], ""),
    ];
    let positions_per_variant = 20;
    let plies_between_positions = 5;
    let tries_per_position = 200;
    let mut rng = SeededRng::new(18);
    let mut accepted = 0;
    let mut refused = 0;
    for (name, levels, files) in [
        ("raumschach", "ABCDEF", "abcdef"),
        ("five-board", "αβγδεζ", "abcdef"),
        ("chess", "", "abcdefghi"),
        ("three-standard", "", "abcdefghijklmnopqrstuvwxy"),
    ] {
        let mut game = Game::new(Position::start(&variant(name)));
        // The characters that may replace each part of a statement.
        let choices = ["KQRBNU", levels, files, "123456789", levels, files, "123456789", "KQRBNU"];
        for _ in 0..positions_per_variant {
            rng.play_random_moves(&mut game, plies_between_positions);
            let mut resolver = Resolver::new(game.position());
            resolver.pieces_have_capitals = true;
            for _ in 0..tries_per_position {
                let (left_out, link) = rng.pick(&forms);
                let part = rng.below(choices.len());
                let original = rng.pick(resolver.legal_moves());
                let mut spoilt = Statement::from_move(game.position(), original).without(left_out);
                if !spoilt.has(part) {
                    continue;
                }
                let replacements: Vec<char> = choices[part].chars().collect();
                spoilt.parts[part] = rng.pick(&replacements);
                let text = spoilt.text(link);

                // With a pawn's rank alone the text opens with a move number, and `x` is also a file.
                let has_ambiguous_x = files.contains('x') && text.contains('x');
                if text.starts_with(char::is_numeric) || has_ambiguous_x {
                    continue;
                }
                let Ok(mv) = resolver.resolve(&text) else {
                    refused += 1;
                    continue;
                };
                let truth = Statement::from_move(game.position(), mv);
                let other_reading = spoilt.with_level_as_piece();
                let holds =
                    spoilt.holds_for(truth) || other_reading.is_some_and(|other| other.holds_for(truth));
                assert!(holds, "{name}: `{text}` is read as {}", truth.text("-"));
                accepted += 1;
            }
        }
    }
    assert!(accepted > 500, "{accepted} accepted, {refused} refused");
    assert!(refused > 500, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_letter_is_never_taken_for_another_part_of_a_move() {
    for (name, pieces_or_moves, texts) in [
        ("raumschach", "Ac3 Ec3 Ac4 Ec2", &["Cc3", "Ec3"][..]),
        ("raumschach", "White: K Aa1, Bc2. Black: K Ee5.", &["Cc3", "cc3", "CC3", "BCc3", "Ec3", "BBc3"]),
        ("raumschach", "White: K Aa1, Q Ac1. Black: K Ee4.", &["QCc4", "qcc4", "Dc3", "Dc1-c3", "Dxc3"]),
        ("raumschach", "White: K Aa1, B Ab2. Black: K Ee5.", &["Bb2Bb3", "Bb2-b3", "Bb2-Bb3"]),
        ("raumschach", "White: K Aa1, R Ac2. Black: K Ee5, B Ac3.", &["Ac2xBc3", "RxBc3"]),
        ("raumschach", "White: K Aa1, Bd2. Black: K Ee5, Bc3.", &["bxc3"]),
        ("chess", "White: Kh1 Nb1 c4 d3. Black: Kh8 b5 e4.", &["axb5", "Nac3", "Dxe4", "Cc5", "ac5"]),
        ("chess", "White: Kh1 Bc2. Black: Kh8.", &["b2b3"]),
        ("chess", "", &["B2b3"]),
    ] {
        let position = position(name, pieces_or_moves);
        for text in texts {
            assert!(read_move(&position, text).is_err(), "{text} in {pieces_or_moves}");
        }
    }
    let message = game_error("1. Ac3 Ec3 2. Ac4 Ec2 3. Cc3");
    assert!(message.contains("1:26: `Cc3`: White's move 3 is illegal"), "{message}");
}

#[test]
fn a_list_that_gives_pieces_capitals_means_a_pawn_by_a_small_b() {
    assert!(moves_played(&game("chess", None, "e4 a6 nf3 h6 bxa6")).ends_with("Af1Aa6"));
    assert!(game_error("e4 a6 Nf3 h6 bxa6").contains("`bxa6`: White's move 3 is illegal"));
}

#[test]
fn a_semicolon_parts_a_bare_list_and_in_a_file_hides_no_move_without_a_word() {
    let mut game = game("raumschach", None, "");
    assert_eq!(play_moves(&mut game, "moves", "Bc2-Cc2; Dc4-Cc4"), Ok(Vec::new()));
    assert_eq!(moves_played(&game), "Bc2Cc2 Dc4Cc4");
    for text in ["1. Bc2-Cc2; Dc4-Cc4", "1. Bc2-Cc2; 1... δc4 – γc4", "1. Bc2-Cc2; 1-0"] {
        assert_eq!(moves_played(&read_game(text)), "Bc2Cc2");
        assert!(only_warning(text).starts_with("t.pgn:1:11: `; "), "{text}");
    }
    assert_no_warnings("1. Bc2-Cc2 ; the queen gets air\nDc4-Cc4");
}

#[test]
fn what_is_passed_over_gets_a_warning() {
    for (text, expected) in [
        ("Ac2Ac3 1-0\nby adjudication", "t.pgn:2:1: `by adjudication`: warning"),
        ("[SetUp \"1\"]\n1. e4", "no `FEN` tag"),
        ("[Position \"White: K Aa1. Black: K Ee5.\"]\n[FEN \"8/8\"]", "`Position` tag says otherwise"),
        ("1. e4 0-1 1... e5", "t.pgn:1:11: `1... e5`: warning: this follows a result"),
        ("1. e4 f6 2. Qh5# 1-0", "`Qh5#`: warning: this is marked as mate"),
        ("1. Ac2Ac3 ≡ ½-½", "marked as stalemate"),
        ("1. e4 -- 2. d4", "null move in the main line"),
    ] {
        assert!(only_warning(text).contains(expected), "{text}");
    }
}

#[test]
fn an_error_falls_on_the_wrong_text_and_its_example_fits_the_board() {
    for (text, expected) in [
        ("1. Bc2-Cc2 -- xyz", "1:15: `xyz`"),
        ("1. Bc2-Cc2 =Z Dc4-Cc4", "1:12: `=Z"),
        ("1. Q Bc1-Cc2 - ? Dc4-Cc4", "1:14: `-`"),
        ("1. Q Bc1 - Cc9", "1:4: `Q Bc1 - Cc9`"),
        ("1. e4 x", "1:7: `x`"),
        (
            "1. e4 Ee9",
            "1:7: `Ee9`: Black's move 1 is not a move: write one like `a6`; the cells run from a1 to h8",
        ),
        ("1. Bc2-Cc2 N Dc5-Cc4", "1:12: `N Dc5-Cc4`"),
        ("1. N Bc2-Cc2", "1:4: `N Bc2-Cc2`"),
    ] {
        let message = game_error(text);
        assert!(message.contains(expected), "{message}");
    }
}
