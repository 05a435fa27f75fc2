//! The pieces that the catalogue can add to a variant, each written as in a variant file.
//!
//! Ferdinand Maack, who invented Raumschach, sorts the leapers by *shell*: the layer of cells, one, two or
//! three king's steps from the piece, in which their targets lie. So a step's shell is the largest of its
//! numbers.

use super::catalogue::Group;
use super::stride::{Stride, moves_only_by};
use crate::rules::{Board, Variant, Vector};

/// The shell of the rook, the bishop and the other riders, whose steps lead to a neighbouring cell.
const FIRST_SHELL: i8 = 1;

/// The shell of the knight, the zebra and the antelope.
pub(super) const SECOND_SHELL: i8 = 2;

/// The shell of the giraffe and the other long leapers.
pub(super) const THIRD_SHELL: i8 = 3;

/// A kind of piece that is ready to be added to a variant.
#[derive(Clone)]
pub(super) struct AddedPiece {
    /// The letter that the piece gets unless another has it already.
    pub preferred_letter: char,
    /// The fields of the piece in a variant file, such as `name: "rook", moves: [(ride: (1,0,0))]`.
    pub fields: String,
    pub group: Group,
    /// A line about the piece for the player, or an empty text.
    pub note: &'static str,
}

/// A standard rider or leaper.
struct ExtraPiece {
    letter: char,
    /// `None` for a leaper that has no certain name, and is called after its step.
    name: Option<&'static str>,
    /// The piece's steps, each with its longest part first. A step into the first shell is ridden, and any
    /// other is leapt.
    steps: &'static [Vector],
    note: &'static str,
}

/// The riders, and then the leapers of the second shell and of the third.
const EXTRA_PIECES: [ExtraPiece; 15] = [
    named('R', "rook", &[[1, 0, 0, 0]], "Rides through faces."),
    named('B', "bishop", &[[1, 1, 0, 0]], "Rides through edges."),
    named('U', "unicorn", &[[1, 1, 1, 0]], "Rides along three axes at once."),
    named('L', "balloon", &[[1, 1, 1, 1]], "Rides through the corners of a four-dimensional cell."),
    named('N', "knight", &[[2, 1, 0, 0]], "Leaps (2,1,0), into the second shell."),
    named('Z', "zebra", &[[2, 1, 1, 0]], "Leaps (2,1,1), into the second shell."),
    named('A', "antelope", &[[2, 2, 1, 0]], "Leaps (2,2,1), into the second shell."),
    named('G', "giraffe", &[[3, 2, 1, 0], [3, 1, 0, 0]], "The small and the large giraffe in one piece."),
    named('S', "small giraffe", &[[3, 1, 0, 0]], "Leaps (3,1,0), into the third shell."),
    named('H', "large giraffe", &[[3, 2, 1, 0]], "Leaps (3,2,1), into the third shell."),
    unnamed('C', &[[3, 1, 1, 0]]),
    unnamed('D', &[[3, 2, 0, 0]]),
    unnamed('E', &[[3, 2, 2, 0]]),
    unnamed('I', &[[3, 3, 1, 0]]),
    unnamed('J', &[[3, 3, 2, 0]]),
];

/// Returns the row of [`EXTRA_PIECES`] for a piece that has a name.
const fn named(letter: char, name: &'static str, steps: &'static [Vector], note: &'static str) -> ExtraPiece {
    ExtraPiece { letter, name: Some(name), steps, note }
}

/// Returns the row of [`EXTRA_PIECES`] for a leaper of the third shell whose name is not known.
const fn unnamed(letter: char, steps: &'static [Vector]) -> ExtraPiece {
    let note = "Maack names an okapi, a stag and a roe deer in the third shell, but not their leaps. \
        Which name goes with this leap would be a guess.";
    ExtraPiece { letter, name: None, steps, note }
}

/// Returns the standard riders and leapers, up to those of `last_shell`, that fit the variant's board and
/// that it does not have already.
pub(super) fn extra_pieces(base: &Variant, last_shell: i8) -> Vec<AddedPiece> {
    let board = &base.board;
    // In four dimensions the third shell alone would use up the directions that a variant may have.
    let last_shell = if board.axes() < 4 { last_shell } else { SECOND_SHELL };

    let mut added_pieces = Vec::new();
    for extra in &EXTRA_PIECES {
        let strides = extra.strides();
        let fits_board = strides.iter().all(|stride| stride.fits(board));
        if !fits_board || shell_of(extra.steps[0]) > last_shell {
            continue;
        }
        let is_there_already = base.pieces.iter().any(|own| moves_only_by(own, &strides, board));
        if is_there_already {
            continue;
        }

        added_pieces.push(AddedPiece {
            preferred_letter: extra.letter,
            fields: extra.fields(base, &strides),
            group: Group::Extra,
            note: extra.note,
        });
    }
    added_pieces
}

/// Returns the shell into which a step of an [`ExtraPiece`] leads.
fn shell_of(step: Vector) -> i8 {
    let [longest_part, ..] = step;
    longest_part
}

impl ExtraPiece {
    /// Returns the piece's steps as rides or leaps.
    fn strides(&self) -> Vec<Stride> {
        let mut strides = Vec::new();
        for &step in self.steps {
            let is_ridden = shell_of(step) == FIRST_SHELL;
            strides.push(if is_ridden { Stride::ride(step) } else { Stride::leap(step) });
        }
        strides
    }

    /// Writes the piece's fields for a variant file that extends `base`. `strides` are the piece's own.
    fn fields(&self, base: &Variant, strides: &[Stride]) -> String {
        let name = match self.name {
            // The variant uses this name for a piece that moves otherwise, so the step tells the two apart.
            Some(name) if base.pieces.iter().any(|own| own.name == name) => {
                format!("{name} {}", strides[0].vector_text())
            }
            Some(name) => name.to_owned(),
            None => strides[0].to_string(),
        };

        // A piece looks like the last word of its usual name, so a small giraffe looks like a giraffe.
        let last_word = self.name.and_then(|usual_name| usual_name.split(' ').next_back());
        let model = last_word.unwrap_or(&name);

        let moves: Vec<String> = strides.iter().map(|stride| stride.to_ron()).collect();
        format!("name: \"{name}\", model: \"{model}\", moves: [{}]", moves.join(","))
    }
}

/// One of Maack's rules for a pawn in space. A step is written as `(file, rank, level)`.
struct PawnRule {
    name: &'static str,
    /// The steps by which the pawn moves without capturing.
    moves: &'static str,
    /// The steps by which the pawn captures, besides the two of flat chess.
    captures: &'static str,
    note: &'static str,
}

/// Maack's three pawns. Their steps are spelt out, since a user's variant need not inherit them.
const PAWN_RULES: [PawnRule; 3] = [
    PawnRule {
        name: "pawn a",
        moves: "(0,1,0),(0,0,1),(0,0,-1)",
        captures: "(0,1,1),(0,1,-1)",
        note: "Maack's old pawn: forward, up or down.",
    },
    PawnRule {
        name: "pawn b",
        moves: "(0,1,0),(0,0,1)",
        captures: "(0,1,1)",
        note: "Never down. Reconstructed from a garbled sentence.",
    },
    PawnRule {
        name: "pawn c",
        moves: "(0,1,0),(0,0,1)",
        captures: "(0,1,1),(1,0,1),(-1,0,1)",
        note: "Today's pawn: also captures up and aside.",
    },
];

/// Returns Maack's three pawns, or none if no piece can step up or down on this board.
pub(super) fn maacks_pawns(board: &Board) -> Vec<AddedPiece> {
    let has_vertical_steps = board.levels() > 1 && !board.is_projected();
    if !has_vertical_steps {
        return Vec::new();
    }

    let mut pawns = Vec::new();
    for PawnRule { name, moves, captures, note } in PAWN_RULES {
        let fields = format!(
            "name: \"{name}\", model: \"pawn\", role: Pawn, moves: [(steps: [{moves}], only: Move), \
             (steps: [(1,1,0),(-1,1,0),{captures}], only: Capture)]"
        );
        pawns.push(AddedPiece { preferred_letter: 'T', fields, group: Group::Pawn, note });
    }
    pawns
}

/// Returns a piece for each stride that the player has typed. It is called after its stride.
pub(super) fn typed_pieces(strides: &[Stride]) -> Vec<AddedPiece> {
    let mut pieces = Vec::new();
    for stride in strides {
        let fields = format!("name: \"{stride}\", moves: [{}]", stride.to_ron());
        pieces.push(AddedPiece { preferred_letter: 'X', fields, group: Group::Typed, note: "" });
    }
    pieces
}
