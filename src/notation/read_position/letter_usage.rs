//! Infers from a whole list of pieces what its letters mean, and refuses a list that leaves this open.
//!
//! Three things cannot be known from one entry alone:
//!
//! - `B` is the bishop in English, but the pawn (Bauer) in German.
//! - `N` is the knight, but problemists who write the knight as `S` use `N` for the nightrider.
//! - In `Ra1 h1`, the bare cell holds a pawn only if the list gives its pawns no letter.
//!
//! An *officer* is a piece that is neither a king nor the pawn.

use crate::notation::names::default_pawn_kind;
use crate::rules::{Cell, Kind, Setup, Variant};

/// What a list of pieces has shown so far about its language and its letters.
///
/// A `piece_index` in the methods is the place that a piece is about to take in [`Setup::pieces`].
#[derive(Default)]
pub(super) struct LetterUsage {
    /// Whether some heading or letter belongs to German alone.
    has_german: bool,
    /// Whether some heading or letter belongs to English alone.
    has_english: bool,
    /// Each letter that the list has given a piece, without repeats.
    letters: Vec<UsedLetter>,
    /// The indices of the pieces that were given as `B`.
    pieces_lettered_b: Vec<usize>,
    /// The first bare cell that follows an officer's letter.
    doubtful_pawn: Option<DoubtfulPawn>,
}

/// A letter of the list as a capital, with the kind that it was taken for.
#[derive(PartialEq, Eq)]
struct UsedLetter {
    letter: char,
    kind: Kind,
}

/// A bare cell that was taken for a pawn, but might hold a second officer of the kind listed before it.
struct DoubtfulPawn {
    cell: Cell,
    officer: Kind,
}

impl LetterUsage {
    /// Records that the list has a German word, such as `Schwarz`.
    pub(super) fn note_german_word(&mut self) {
        self.has_german = true;
    }

    /// Records that the list has an English word, such as `Black`.
    pub(super) fn note_english_word(&mut self) {
        self.has_english = true;
    }

    /// Records a piece that was given by the letter or figurine `written`, and was taken for `kind`.
    pub(super) fn note_letter(&mut self, variant: &Variant, written: char, kind: Kind, piece_index: usize) {
        let letter = written.to_ascii_uppercase();
        let used = UsedLetter { letter, kind };
        if !self.letters.contains(&used) {
            self.letters.push(used);
        }

        match letter {
            'B' => self.pieces_lettered_b.push(piece_index),
            // `K` is the king in both languages, and problemists write the knight as `S` in both.
            'K' | 'S' => {}
            _ if letter == variant.piece(kind).letter => self.has_english = true,
            // The only other letters that are read are the German ones.
            _ if letter.is_ascii() => self.has_german = true,
            // A figurine belongs to no language.
            _ => {}
        }
    }

    /// Records a cell that is joined to the one before, as in `Ba2b2`, and so shares its letter.
    pub(super) fn note_joined_cell(&mut self, piece_index: usize) {
        if self.follows_letter_b(piece_index) {
            self.pieces_lettered_b.push(piece_index);
        }
    }

    /// Records a bare cell that was taken for a pawn, although it follows the letter of `officer`.
    pub(super) fn note_bare_cell_after_officer(&mut self, cell: Cell, officer: Kind, piece_index: usize) {
        // In German the `B` before it is a pawn too, so there is no doubt.
        let follows_german_pawn = self.has_german && self.follows_letter_b(piece_index);
        if !follows_german_pawn && self.doubtful_pawn.is_none() {
            self.doubtful_pawn = Some(DoubtfulPawn { cell, officer });
        }
    }

    /// Returns whether the piece just before the one at `piece_index` was given as `B`.
    fn follows_letter_b(&self, piece_index: usize) -> bool {
        self.pieces_lettered_b.last().is_some_and(|&last_index| last_index + 1 == piece_index)
    }

    /// Returns a message for the user if an `N` or a bare cell may not mean what it was taken for.
    pub(super) fn check_for_ambiguity(&self, variant: &Variant) -> Result<(), String> {
        let kind_of_s = self.kind_for_letter('S');
        if kind_of_s.is_some() && kind_of_s == self.kind_for_letter('N') {
            return Err("beside `S` for the knight, `N` would be a nightrider, which this game lacks".into());
        }

        let has_letter_for_pawn = self.letters.iter().any(|used| variant.piece(used.kind).is_pawn);
        if let Some(doubtful) = &self.doubtful_pawn
            && (has_letter_for_pawn || self.has_german_pawns())
        {
            let cell = variant.board.display_name(doubtful.cell);
            let officer = &variant.piece(doubtful.officer).name;
            return Err(format!(
                "other pawns have a letter, so say whether {cell} is a pawn or another {officer}"
            ));
        }
        Ok(())
    }

    /// Turns the pieces that were given as `B` into pawns if the list is German.
    ///
    /// Returns a message for the user if the list has both languages.
    pub(super) fn correct_german_pawns(&self, variant: &Variant, setup: &mut Setup) -> Result<(), String> {
        const MIXED_LANGUAGES: &str =
            "the list mixes German and English, so `B` could be a pawn or a bishop; write `P` or `L`";

        if !self.has_german_pawns() {
            return Ok(());
        }
        if self.has_english {
            return Err(MIXED_LANGUAGES.into());
        }

        let pawn = default_pawn_kind(variant).ok_or(MIXED_LANGUAGES)?;
        for &index in &self.pieces_lettered_b {
            let (_, piece) = &mut setup.pieces[index];
            piece.kind = pawn;
        }
        Ok(())
    }

    /// Returns whether the list has both German in it and the letter `B`.
    fn has_german_pawns(&self) -> bool {
        self.has_german && !self.pieces_lettered_b.is_empty()
    }

    /// Returns the kind that `letter` was taken for, or `None` if the list does not use that letter.
    fn kind_for_letter(&self, letter: char) -> Option<Kind> {
        self.letters.iter().find(|used| used.letter == letter).map(|used| used.kind)
    }
}
