//! A variant's board with more pieces on offer than its game has.

use std::sync::Arc;

use super::Stride;
use crate::rules::{Board, Kind, PieceType, Variant, Vector};

#[derive(Clone, Debug)]
pub(crate) struct Catalogue {
    /// The same board, laws and kinds as the variant it was made from, and then the added kinds.
    pub variant: Arc<Variant>,
    /// One for each kind, in order.
    pub entries: Vec<CatalogueEntry>,
}

#[derive(Clone, Debug)]
pub(crate) struct CatalogueEntry {
    pub kind: Kind,
    pub group: Group,
    /// A line about an added piece; empty for the variant's own.
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    Own,
    Extra,
    /// Maack's rules a, b and c.
    Pawn,
    Typed,
}

const GUESS: &str = "Maack names an okapi, a stag and a roe deer in the third shell, but not their leaps. \
    Which name goes with this leap would be a guess.";

/// Letter, name, step, and note. A step of ones is ridden, and any other is leapt.
const EXTRAS: [(char, &str, &[Vector], &str); 15] = [
    ('R', "rook", &[[1, 0, 0, 0]], "Rides through faces."),
    ('B', "bishop", &[[1, 1, 0, 0]], "Rides through edges."),
    ('U', "unicorn", &[[1, 1, 1, 0]], "Rides along three axes at once."),
    ('L', "balloon", &[[1, 1, 1, 1]], "Rides through the corners of a four-dimensional cell."),
    ('N', "knight", &[[2, 1, 0, 0]], "Leaps (2,1,0), into the second shell."),
    ('Z', "zebra", &[[2, 1, 1, 0]], "Leaps (2,1,1), into the second shell."),
    ('A', "antelope", &[[2, 2, 1, 0]], "Leaps (2,2,1), into the second shell."),
    ('G', "giraffe", &[[3, 2, 1, 0], [3, 1, 0, 0]], "The small and the large giraffe in one piece."),
    ('S', "small giraffe", &[[3, 1, 0, 0]], "Leaps (3,1,0), into the third shell."),
    ('H', "large giraffe", &[[3, 2, 1, 0]], "Leaps (3,2,1), into the third shell."),
    ('C', "", &[[3, 1, 1, 0]], GUESS),
    ('D', "", &[[3, 2, 0, 0]], GUESS),
    ('E', "", &[[3, 2, 2, 0]], GUESS),
    ('I', "", &[[3, 3, 1, 0]], GUESS),
    ('J', "", &[[3, 3, 2, 0]], GUESS),
];

/// Name, moves, captures and note. They are spelt out since a user's variant need not inherit them.
const PAWNS: [(&str, &str, &str, &str); 3] = [
    ("pawn a", "(0,1,0),(0,0,1),(0,0,-1)", "(0,1,1),(0,1,-1)", "Maack's old pawn: forward, up or down."),
    ("pawn b", "(0,1,0),(0,0,1)", "(0,1,1)", "Never down. Reconstructed from a garbled sentence."),
    ("pawn c", "(0,1,0),(0,0,1)", "(0,1,1),(1,0,1),(-1,0,1)", "Today's pawn: also captures up and aside."),
];

struct Addition {
    letter: char,
    /// The fields of a piece in a variant file.
    fields: String,
    group: Group,
    note: String,
}

impl Catalogue {
    /// Adds what fits the board and is not there already. `typed` come last, so that the other
    /// kinds keep their numbers when those change.
    pub(crate) fn new(base: &Variant, typed: &[Stride]) -> Result<Catalogue, String> {
        if let Some(misfit) = typed.iter().find(|stride| !stride.fits(&base.board)) {
            return Err(format!("this board has no room for a step of {}", misfit.vector_text()));
        }
        let typed = || {
            typed.iter().map(|&stride| Addition {
                letter: 'X',
                fields: format!("name: \"{stride}\", moves: [{}]", stride.ron()),
                group: Group::Typed,
                note: String::new(),
            })
        };
        // A variant may have used up so many letters or directions that some or all of the extras must go.
        Catalogue::with(base, extras(base, 3).chain(pawns(&base.board)).chain(typed()).collect())
            .or_else(|_| Catalogue::with(base, extras(base, 2).chain(typed()).collect()))
            .or_else(|_| Catalogue::with(base, typed().collect()))
    }

    fn with(base: &Variant, additions: Vec<Addition>) -> Result<Catalogue, String> {
        let mut letters: Vec<_> = base.pieces.iter().map(|piece| piece.letter).collect();
        let mut pieces = String::new();
        for addition in &additions {
            let mut wishes = std::iter::once(addition.letter).chain(('A'..='Z').rev());
            let letter = wishes.find(|letter| !letters.contains(letter));
            let letter = letter.ok_or("there is no letter left for another piece")?;
            letters.push(letter);
            pieces += &format!("\"{letter}\": ({}),", addition.fields);
        }
        let name = ron::to_string(&base.about.name).map_err(|error| error.to_string())?;
        // The explorer shows how pieces move, which a transfer does not change.
        let definition =
            base.definition.extended(&format!("(name: {name}, transfer: None, pieces: {{{pieces}}})"));
        let variant = definition.and_then(|definition| definition.build(&base.choices()));
        let variant = variant.map_err(|_| "the pieces would move in too many directions together")?;
        let own = base.kinds().map(|_| (Group::Own, String::new()));
        let described = own.chain(additions.into_iter().map(|addition| (addition.group, addition.note)));
        let entries =
            variant.kinds().zip(described).map(|(kind, (group, note))| CatalogueEntry { kind, group, note });
        Ok(Catalogue { entries: entries.collect(), variant })
    }

    /// The piece of this name, such as `unicorn` or `pawn b`.
    pub(crate) fn named(&self, name: &str) -> Option<Kind> {
        self.variant.kinds().find(|&kind| self.variant.piece(kind).name == name)
    }

    /// The piece that has this stride and no other move.
    pub(super) fn with_stride(&self, stride: Stride) -> Option<Kind> {
        let variant = &self.variant;
        variant.kinds().find(|&kind| moves_by(variant.piece(kind), &[stride], &variant.board))
    }
}

fn moves_by(piece: &PieceType, strides: &[Stride], board: &Board) -> bool {
    piece
        .move_rules
        .iter()
        .map(|move_rule| Stride::of(move_rule, board))
        .eq(strides.iter().copied().map(Some))
}

fn extras(base: &Variant, shells: i8) -> impl Iterator<Item = Addition> {
    let board = &base.board;
    // In four dimensions the third shell alone would use up the directions that a variant may have.
    let shells = if board.axes() < 4 { shells } else { 2 };
    EXTRAS.into_iter().filter_map(move |(letter, name, steps, note)| {
        let strides: Vec<_> = steps.iter().map(|&step| Stride::new(step, step[0] == 1)).collect();
        let wanted = strides.iter().all(|stride| stride.fits(board)) && steps[0][0] <= shells;
        if !wanted || base.pieces.iter().any(|piece| moves_by(piece, &strides, board)) {
            return None;
        }
        let model = name.rsplit(' ').next().unwrap_or(name);
        let name = match name {
            "" => strides[0].to_string(),
            _ if base.pieces.iter().any(|own| own.name == name) => {
                format!("{name} {}", strides[0].vector_text())
            }
            _ => name.into(),
        };
        let model = if model.is_empty() { &name } else { model };
        let moves: Vec<_> = strides.iter().map(|stride| stride.ron()).collect();
        let fields = format!("name: \"{name}\", model: \"{model}\", moves: [{}]", moves.join(","));
        Some(Addition { letter, fields, group: Group::Extra, note: note.into() })
    })
}

fn pawns(board: &Board) -> impl Iterator<Item = Addition> {
    PAWNS.into_iter().filter(|_| board.levels() > 1 && !board.is_projected()).map(
        |(name, moves, captures, note)| Addition {
            letter: 'T',
            fields: format!(
                "name: \"{name}\", model: \"pawn\", role: Pawn, moves: [(steps: [{moves}], only: Move), \
             (steps: [(1,1,0),(-1,1,0),{captures}], only: Capture)]"
            ),
            group: Group::Pawn,
            note: note.into(),
        },
    )
}
