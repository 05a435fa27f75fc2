//! Reading the words among the moves, and playing the moves that they spell.

use std::ops::Range;

use super::MovetextReader;
use super::lone_letter::{LetterRole, classify_letter};
use super::phrase::Phrase;
use super::read_phrase::{MovePhrase, read_move_phrase};
use crate::notation::marks::{NOVELTY, glyph_for_word, read_suffixes, split_suffixes};
use crate::notation::pgn::report::PgnFault;
use crate::notation::read_move::{MoveError, Resolver};
use crate::notation::readings::is_null_move;
use crate::rules::{Game, Move, Notes};

/// The number of moves at which the variant's attack tables are compiled. A shorter game is read sooner
/// without them than it takes to compile them.
const MOVES_WORTH_ATTACK_TABLES: usize = 500;

impl<'a> MovetextReader<'a> {
    /// Acts on a word: marks and glyphs, a null move, the start of an ending in words, or the
    /// start of a move.
    pub(super) fn read_word(&mut self, word: &str, span: &Range<usize>) -> Result<(), PgnFault> {
        if let Some(glyphs) = read_suffixes(word) {
            self.add_glyphs(glyphs);
            self.warn_if_mate_or_stalemate_is_false(word, span);
            return Ok(());
        }

        if is_null_move(word.trim_end_matches(['!', '?'])) {
            return self.play_null_move(word, span);
        }

        let fault_here = |reason: String| PgnFault::new(span, reason);
        if let Some(result) = self.take_result_in_words(span.start) {
            return self.apply_result_in_words(&result).map_err(fault_here);
        }
        if let Some(loser) = self.take_resignation(word) {
            return self.apply_resignation(loser).map_err(fault_here);
        }

        self.read_move_or_letter_glyph(word, span)
    }

    /// Acts on a line above the moves that the lexer has taken for a title.
    ///
    /// A move such as `Knight Ac3` looks like words too, and only the position can tell the two apart.
    pub(super) fn read_title(&mut self, title: &str, span: &Range<usize>) -> Result<(), PgnFault> {
        let resolved = self.resolver().resolve(title);

        if let Err(MoveError::Malformed(_)) = resolved {
            if self.dangling_title.is_none() {
                self.dangling_title = Some(span.clone());
            }
            self.add_notes(Notes::from_comment(title));
            return Ok(());
        }

        self.dangling_title = None;
        let phrase = Phrase::new(span.clone(), self.lexer.clone());
        self.play_move(MovePhrase { phrase, resolved })
    }

    /// Plays the move that begins with `word`.
    ///
    /// If that is no legal move, an annotator's letter may be the cause: one that stands alone, as in
    /// `e4 N e5`, or an `N` that is joined to the move, as in `e4N`.
    fn read_move_or_letter_glyph(&mut self, word: &str, span: &Range<usize>) -> Result<(), PgnFault> {
        let resolver = self.resolver();
        let first_word = Phrase::new(span.clone(), self.lexer.clone());
        let move_phrase = read_move_phrase(&resolver, first_word.clone());
        let Err(error) = &move_phrase.resolved else { return self.play_move(move_phrase) };

        if self.is_just_after_move
            && let Some(glyph) = glyph_for_word(word)
        {
            let role = classify_letter(&resolver, &first_word, error);
            if role != LetterRole::PartOfMove {
                self.add_letter_glyph(glyph, role, span);
                return Ok(());
            }
        }

        if let Some(mv) = move_before_novelty_sign(&resolver, move_phrase.phrase.text()) {
            return self.play_novelty(move_phrase.phrase, mv);
        }

        Err(self.fault_in_move(&move_phrase.phrase, &error.to_string()))
    }

    /// Adds the glyph that a lone letter stands for, with a warning if the letter may have been
    /// meant as a piece.
    fn add_letter_glyph(&mut self, glyph: u8, role: LetterRole, span: &Range<usize>) {
        if role == LetterRole::DoubtfulGlyph {
            self.warn(
                span,
                "this is taken as an annotator's sign, since no such piece can make the next move",
            );
        }
        self.add_glyphs(vec![glyph]);
    }

    /// Plays the move `mv`, whose phrase ends in an `N` that marks it as a novelty.
    fn play_novelty(&mut self, phrase: Phrase<'a>, mv: Move) -> Result<(), PgnFault> {
        // After a pawn's move, the letter may have been meant as a promotion to a knight.
        let mover = self.game.position().moving_piece(mv.from());
        let is_pawn_move = mover.is_some_and(|piece| self.game.variant().piece(piece.kind).is_pawn);
        if is_pawn_move {
            self.warn(&phrase.span, "`N` is taken as the sign of a novelty, since the move is no promotion");
        }

        self.play_move(MovePhrase { phrase, resolved: Ok(mv) })?;
        self.add_glyphs(vec![NOVELTY]);
        Ok(())
    }

    /// Plays the move that a phrase spells, and goes on reading after it. Fails if it spells no legal move.
    fn play_move(&mut self, move_phrase: MovePhrase<'a>) -> Result<(), PgnFault> {
        let MovePhrase { phrase, resolved } = move_phrase;
        let mv = resolved.map_err(|error| self.fault_in_move(&phrase, &error.to_string()))?;

        if self.starts_with_capital_of_mover(phrase.text(), mv) {
            self.has_seen_capital_piece = true;
        }
        self.warn_if_capture_takes_nothing(&phrase, mv);
        self.check_pending_move_number();

        self.size.moves += 1;
        self.check_size().map_err(|reason| PgnFault::new(&phrase.span, reason))?;
        if self.size.moves == MOVES_WORTH_ATTACK_TABLES {
            self.game.variant().compile_tables();
        }

        if self.advance_line(|game| game.try_play(mv)).is_none() {
            return Err(self.fault_in_move(&phrase, "illegal: the game is over"));
        }

        let (_bare_move, glyphs) = split_suffixes(phrase.text());
        self.add_glyphs(glyphs);
        self.warn_if_mate_or_stalemate_is_false(phrase.text(), &phrase.span);

        self.lexer = phrase.lexer_after;
        self.is_just_after_move = true;
        Ok(())
    }

    /// Plays a null move such as `--`, by which the player to move passes.
    fn play_null_move(&mut self, word: &str, span: &Range<usize>) -> Result<(), PgnFault> {
        self.pending_move_number = None;
        if self.advance_line(Game::play_null_move).is_none() {
            return Err(PgnFault::new(span, "a null move cannot be made in check, or once the game is over"));
        }
        self.size.moves += 1;

        let is_in_main_line = !self.is_in_variation() && self.analysis_start.is_none();
        if is_in_main_line {
            self.warn(span, "this is a null move in the main line: the player passes");
        }

        let (_bare_move, glyphs) = split_suffixes(word);
        self.add_glyphs(glyphs);
        Ok(())
    }

    /// Returns a resolver that matches texts against the legal moves at the game's cursor.
    pub(super) fn resolver(&self) -> Resolver<'_> {
        let mut resolver = Resolver::new(self.game.position());
        resolver.pieces_have_capitals = self.has_seen_capital_piece;
        resolver
    }

    /// Whether the text of a move that is about to be played begins with the capital letter of its piece.
    fn starts_with_capital_of_mover(&self, move_text: &str, mv: Move) -> bool {
        let Some(mover) = self.game.position().moving_piece(mv.from()) else { return false };
        let capital = self.game.variant().piece(mover.kind).letter;
        move_text.starts_with(capital)
    }

    /// Returns the fault for a move that cannot be played at the cursor: "White's move 3 is `problem`".
    fn fault_in_move(&self, phrase: &Phrase, problem: &str) -> PgnFault {
        let position = self.game.position();
        let player = position.variant().player_name(position.turn());
        let move_number = position.round();
        PgnFault::new(&phrase.span, format!("{player}'s move {move_number} is {problem}"))
    }
}

/// Returns the legal move that a text such as `Bc2-Cc2N` spells without its last letter, if that `N` can only
/// be the sign of a novelty: a move that is new to opening theory.
fn move_before_novelty_sign(resolver: &Resolver, text: &str) -> Option<Move> {
    let move_text = text.strip_suffix('N')?;
    if !move_text.ends_with(char::is_numeric) {
        return None;
    }

    // Where a level is made of named plates, as in Tri-D chess, `c5N` is a cell on the plate called N.
    if resolver.position.variant().board.has_named_plates() {
        return None;
    }

    let mv = resolver.resolve(move_text).ok()?;
    if mv.promotion().is_some() {
        return None;
    }
    Some(mv)
}
