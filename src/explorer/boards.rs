//! Boards without a game, and Maack's comparison of the pieces on them.

use std::sync::{Arc, LazyLock};

use super::{Catalogue, empty_board_sum, king_steps};
use crate::rules::{Definition, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BareBoard {
    pub name: &'static str,
    size: &'static str,
    /// Entries for the table of pieces, beyond those of chess.
    pieces: &'static str,
}

const FLAT: &str = r#""P": (moves: [(steps: [(0,1)], only: Move), (steps: [(1,1),(-1,1)], only: Capture)])"#;
const CUBIC: &str = r#""P": None, "U": (name: "unicorn", moves: ["unicorn"])"#;
const LARGE: &str = r#""P": None, "U": (name: "unicorn", moves: ["unicorn"]),
    "G": (name: "giraffe", moves: ["large giraffe", "small giraffe"])"#;
const HYPER: &str = r#""P": None, "U": (name: "unicorn", moves: ["unicorn"]),
    "L": (name: "balloon", moves: [(ride: (1,1,1,1))]),
    "Q": (moves: ["queen", (ride: (1,1,1,1))]),
    "K": (moves: [(like: "queen", range: 1), (leap: (1,1,1,1))])"#;

/// The first four are those of Maack's table.
pub(crate) fn boards() -> [BareBoard; 6] {
    [
        ("8×8", "(8,8)", FLAT),
        ("4×4×4", "(4,4,4)", CUBIC),
        ("5×5×5", "(5,5,5)", CUBIC),
        ("7×7×7", "(7,7,7)", LARGE),
        ("8×8×8", "(8,8,8)", LARGE),
        ("4×4×4×4", "(4,4,4,4)", HYPER),
    ]
    .map(|(name, size, pieces)| BareBoard { name, size, pieces })
}

impl BareBoard {
    /// By a name such as `7×7×7` or `7x7x7`.
    pub(crate) fn named(name: &str) -> Option<BareBoard> {
        boards().into_iter().find(|bare| bare.name == name.replace('x', "×"))
    }

    /// Its start is two kings in opposite corners, since every variant needs one.
    pub(crate) fn variant(self) -> Arc<Variant> {
        let BareBoard { name, size, pieces } = self;
        let corner = ["a1", "Aa1", "Aa1_1"][size.matches(',').count() - 1];
        let text = format!(
            r#"(parent: "basic", name: "{name}", size: {size}, pieces: {{{pieces}}},
                army: {{"{corner}": "K"}}, black: (flip: [File, Rank, Level, Stack]))"#
        );
        let variant = Definition::carried(name, &[text]).and_then(|definition| definition.build(&[]));
        variant.expect("a test builds every bare board")
    }
}

/// A row of Maack's table: the cells that a piece reaches, summed over every cell of the empty board.
#[derive(Clone, Debug)]
pub(crate) struct Sums {
    pub board: &'static str,
    /// Rook, bishop, knight, and then unicorn and giraffe where the board has them.
    pub pieces: Vec<(String, usize)>,
    pub king_steps: usize,
}

pub(crate) fn table_of_sums() -> Vec<Sums> {
    let row = |bare: &BareBoard| {
        let variant = bare.variant();
        let kinds = "RBNUG".chars().filter_map(|letter| variant.kind_lettered(letter));
        Sums {
            board: bare.name,
            pieces: kinds
                .map(|kind| (variant.piece(kind).name.clone(), empty_board_sum(&variant, kind)))
                .collect(),
            king_steps: king_steps(&variant.board),
        }
    };
    boards()[..4].iter().map(row).collect()
}

/// A board just large enough to show Maack's three pawns side by side.
pub(crate) fn pawn_parade() -> &'static Catalogue {
    static PARADE: LazyLock<Catalogue> = LazyLock::new(|| {
        let board = BareBoard { name: "Maack's three pawns", size: "(11,3,3)", pieces: CUBIC };
        Catalogue::new(&board.variant(), &[]).expect("a test builds it")
    });
    &PARADE
}
