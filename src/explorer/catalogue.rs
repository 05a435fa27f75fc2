//! The pieces on offer in the explorer: those of a variant, and more that its game does not have.
//!
//! The added pieces are written out as a small variant file, which is laid over the variant's own and
//! compiled. So they move by the same code as any other piece.
//!
//! A *stride* is one step with all its turns and mirror images, such as the knight's `(2,1,0)`.

use std::sync::Arc;

use super::added_pieces::{AddedPiece, SECOND_SHELL, THIRD_SHELL, extra_pieces, maacks_pawns, typed_pieces};
use super::stride::{Stride, moves_only_by};
use crate::rules::{Kind, Variant};

/// A variant with added kinds of piece, and a description of each kind.
#[derive(Clone, Debug)]
pub(crate) struct Catalogue {
    /// The board, the rules and the kinds of the base variant, followed by the added kinds.
    pub variant: Arc<Variant>,
    /// One entry for each kind of the variant, in the same order.
    pub entries: Vec<CatalogueEntry>,
}

/// The description of one kind of piece in a [`Catalogue`].
#[derive(Clone, Debug)]
pub(crate) struct CatalogueEntry {
    pub kind: Kind,
    pub group: Group,
    /// A line about an extra piece or a pawn of Maack's. It is empty for the other groups.
    pub note: String,
}

/// Where a kind of piece in a [`Catalogue`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    /// One of the base variant's own pieces.
    Own,
    /// A standard rider or leaper that the base variant lacks.
    Extra,
    /// A pawn that follows one of Maack's rules a, b and c.
    Pawn,
    /// A piece that the player has typed as a vector.
    Typed,
}

impl Catalogue {
    /// Returns `base` with every standard piece that fits its board and is not there already, or a message
    /// for the player.
    ///
    /// The `typed` pieces come last, so that the other kinds keep their numbers whatever is typed.
    pub(super) fn new(base: &Variant, typed: &[Stride]) -> Result<Catalogue, String> {
        if let Some(misfit) = typed.iter().find(|stride| !stride.fits(&base.board)) {
            return Err(format!("this board has no room for a step of {}", misfit.vector_text()));
        }

        // A variant has a limited number of letters and of directions. If it has used up too many, the
        // longest leapers and the pawns are left out, and then all the extra pieces.
        let everything =
            [extra_pieces(base, THIRD_SHELL), maacks_pawns(&base.board), typed_pieces(typed)].concat();
        if let Ok(catalogue) = Catalogue::with_pieces(base, everything) {
            return Ok(catalogue);
        }
        let shorter_steps_only = [extra_pieces(base, SECOND_SHELL), typed_pieces(typed)].concat();
        if let Ok(catalogue) = Catalogue::with_pieces(base, shorter_steps_only) {
            return Ok(catalogue);
        }
        Catalogue::with_pieces(base, typed_pieces(typed))
    }

    /// Returns `base` with exactly these pieces added, or a message if they are too many.
    fn with_pieces(base: &Variant, added_pieces: Vec<AddedPiece>) -> Result<Catalogue, String> {
        let variant = extend_variant(base, &added_pieces)?;

        let mut entries = Vec::new();
        for kind in base.kinds() {
            entries.push(CatalogueEntry { kind, group: Group::Own, note: String::new() });
        }
        let added_kinds = variant.kinds().skip(base.pieces.len());
        for (kind, added) in added_kinds.zip(added_pieces) {
            entries.push(CatalogueEntry { kind, group: added.group, note: added.note.into() });
        }
        Ok(Catalogue { variant, entries })
    }

    /// Returns the kind of piece that has this name, such as `unicorn` or `pawn b`.
    pub(crate) fn kind_named(&self, name: &str) -> Option<Kind> {
        self.variant.kinds().find(|&kind| self.variant.piece(kind).name == name)
    }

    /// Returns the kind of piece that has this stride and no other move.
    pub(super) fn kind_with_stride(&self, stride: Stride) -> Option<Kind> {
        let variant = &self.variant;
        variant.kinds().find(|&kind| moves_only_by(variant.piece(kind), &[stride], &variant.board))
    }
}

/// Compiles a variant that is `base` with more pieces.
fn extend_variant(base: &Variant, added_pieces: &[AddedPiece]) -> Result<Arc<Variant>, String> {
    let pieces = write_piece_table(base, added_pieces)?;
    let name = ron::to_string(&base.about.name).map_err(|error| error.to_string())?;

    // A transfer carries a piece to another cell after its move, as in Alice chess. It is switched off, since
    // the explorer shows how pieces move, which a transfer does not change.
    let file = format!("(name: {name}, transfer: None, pieces: {{{pieces}}})");
    let variant = base.definition.with_layer(&file).and_then(|definition| definition.build(&base.choices()));
    variant.map_err(|_| "the pieces would move in too many directions together".into())
}

/// Writes the added pieces as entries for a variant file's table of pieces, each under a letter of its own.
fn write_piece_table(base: &Variant, added_pieces: &[AddedPiece]) -> Result<String, String> {
    let mut used_letters: Vec<char> = base.pieces.iter().map(|piece| piece.letter).collect();
    let mut table = String::new();
    for added in added_pieces {
        let Some(letter) = free_letter(added.preferred_letter, &used_letters) else {
            return Err("there is no letter left for another piece".into());
        };
        used_letters.push(letter);
        table += &format!("\"{letter}\": ({}),", added.fields);
    }
    Ok(table)
}

/// Returns the preferred letter if it is free, or else the last free one of the alphabet.
fn free_letter(preferred: char, used_letters: &[char]) -> Option<char> {
    if !used_letters.contains(&preferred) {
        return Some(preferred);
    }
    ('A'..='Z').rev().find(|letter| !used_letters.contains(letter))
}
