//! *Bare boards*: plain grids of several sizes that can be explored although no game is played on them.

use std::sync::{Arc, LazyLock};

use super::catalogue::Catalogue;
use crate::rules::{Definition, Variant};

/// A board without a game, with the pieces that suit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BareBoard {
    /// The name, such as `7×7×7`. It is also the id of the board's variant.
    pub name: &'static str,
    /// The number of cells along each axis.
    size: &'static [u8],
    /// Entries for a variant file's table of pieces, which add to those of chess or replace them.
    pieces: &'static str,
}

/// The pieces of the flat board: those of chess, with a pawn that stays in the plane.
const FLAT_PIECES: &str =
    r#""P": (moves: [(steps: [(0,1)], only: Move), (steps: [(1,1),(-1,1)], only: Capture)])"#;

/// The pieces of a small cube: no pawn, but a unicorn.
const SMALL_CUBE_PIECES: &str = r#""P": None, "U": (name: "unicorn", moves: ["unicorn"])"#;

/// The pieces of a large cube, which has space for the giraffe too.
const LARGE_CUBE_PIECES: &str = r#""P": None, "U": (name: "unicorn", moves: ["unicorn"]),
    "G": (name: "giraffe", moves: ["large giraffe", "small giraffe"])"#;

/// The pieces in four dimensions. The balloon rides along all four axes at once, and the queen and the king
/// gain that direction.
const HYPERCUBE_PIECES: &str = r#""P": None, "U": (name: "unicorn", moves: ["unicorn"]),
    "L": (name: "balloon", moves: [(ride: (1,1,1,1))]),
    "Q": (moves: ["queen", (ride: (1,1,1,1))]),
    "K": (moves: [(like: "queen", range: 1), (leap: (1,1,1,1))])"#;

/// Returns the bare boards that the explorer offers. The first four are those of Maack's table of sums.
pub(crate) fn bare_boards() -> [BareBoard; 6] {
    [
        BareBoard { name: "8×8", size: &[8, 8], pieces: FLAT_PIECES },
        BareBoard { name: "4×4×4", size: &[4, 4, 4], pieces: SMALL_CUBE_PIECES },
        BareBoard { name: "5×5×5", size: &[5, 5, 5], pieces: SMALL_CUBE_PIECES },
        BareBoard { name: "7×7×7", size: &[7, 7, 7], pieces: LARGE_CUBE_PIECES },
        BareBoard { name: "8×8×8", size: &[8, 8, 8], pieces: LARGE_CUBE_PIECES },
        BareBoard { name: "4×4×4×4", size: &[4, 4, 4, 4], pieces: HYPERCUBE_PIECES },
    ]
}

impl BareBoard {
    /// Returns the bare board with a name such as `7×7×7`, which may also be typed as `7x7x7`.
    pub(crate) fn named(name: &str) -> Option<BareBoard> {
        let name = name.replace('x', "×");
        bare_boards().into_iter().find(|board| board.name == name)
    }

    /// Compiles the board into a variant.
    ///
    /// Every variant needs a starting position, so this one has two kings in opposite corners.
    pub(crate) fn variant(self) -> Arc<Variant> {
        let BareBoard { name, size, pieces } = self;
        let corner = match size.len() {
            2 => "a1",
            3 => "Aa1",
            _ => "Aa1_1",
        };
        let extents: Vec<String> = size.iter().map(u8::to_string).collect();
        let size = format!("({})", extents.join(","));

        let text = format!(
            r#"(parent: "basic", name: "{name}", size: {size}, pieces: {{{pieces}}},
                army: {{"{corner}": "K"}}, black: (flip: [File, Rank, Level, Stack]))"#
        );
        let variant = Definition::from_texts(name, &[text]).and_then(|definition| definition.build(&[]));
        variant.expect("a test builds every bare board")
    }
}

/// Returns the catalogue of a board that is just large enough to show Maack's three pawns side by side.
pub(super) fn three_pawns_catalogue() -> &'static Catalogue {
    static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| {
        let board = BareBoard { name: "Maack's three pawns", size: &[11, 3, 3], pieces: SMALL_CUBE_PIECES };
        Catalogue::new(&board.variant(), &[]).expect("a test builds it")
    });
    &CATALOGUE
}
