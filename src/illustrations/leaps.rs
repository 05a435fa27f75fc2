//! Leaps, their targets, and the pieces that are known to make them.
//!
//! The pieces are those of Ferdinand Maack, who invented Raumschach, and of Ervand Kogbetliantz, who invented
//! a game on 8×8×8 cells.

use std::cmp::Reverse;

use super::geometry::sketch_position;
use crate::explorer::{LatticePoint, shell_vectors};
use crate::models::PieceModel;
use crate::text::capitalised;

/// How many cells a leap goes along each of the three axes, in any order. The knight's is `[2, 1, 0]`.
pub(crate) type Leap = [u8; 3];

/// The name and the leaps of each of Maack's leapers. Each leap has its longest part first.
pub(crate) const MAACKS_LEAPERS: [(&str, &[Leap]); 4] = [
    ("knight", &[[2, 1, 0]]),
    ("zebra", &[[2, 1, 1]]),
    ("antelope", &[[2, 2, 1]]),
    ("giraffe", &[[3, 2, 1], [3, 1, 0]]),
];

/// The name and the leaps of each leaper in Kogbetliantz's later game, which regroups Maack's leaps.
const KOGBETLIANTZS_LEAPERS: [(&str, &[Leap]); 2] =
    [("space-knight", &[[2, 1, 0], [2, 1, 1], [2, 2, 1]]), ("hippogriff", &[[3, 2, 1]])];

/// The space that a model leaves beyond a leaper's farthest targets, in cells.
const MODEL_MARGIN: f32 = 0.25;

/// The size of a leaper's symbol among its targets, as a share of the model's radius.
pub(super) const SYMBOL_SIZE_PER_RADIUS: f32 = 0.3;

/// How a drawing names and shows a leaper.
pub(super) struct Leaper {
    /// The name with a capital letter, or "A leaper" if the piece has no name.
    pub title: String,
    pub model: PieceModel,
}

impl Leaper {
    /// Returns the one of Maack's leapers that has this leap, perhaps among others, or else a nameless one.
    pub(super) fn with_leap(leap: Leap) -> Leaper {
        for (name, known_leaps) in MAACKS_LEAPERS {
            if known_leaps.contains(&longest_first(leap)) {
                return Leaper::named(name);
            }
        }
        Leaper::nameless()
    }

    /// Returns the known leaper that has these leaps and no others, or else a nameless one.
    pub(super) fn with_exactly(leaps: &[Leap]) -> Leaper {
        for (name, known_leaps) in MAACKS_LEAPERS.into_iter().chain(KOGBETLIANTZS_LEAPERS) {
            let has_every_leap = leaps.iter().all(|&leap| known_leaps.contains(&longest_first(leap)));
            if has_every_leap && known_leaps.len() == leaps.len() {
                return Leaper::named(name);
            }
        }
        Leaper::nameless()
    }

    fn named(name: &'static str) -> Leaper {
        Leaper { title: capitalised(name), model: PieceModel::Named(name) }
    }

    fn nameless() -> Leaper {
        Leaper { title: "A leaper".into(), model: PieceModel::Lettered('X') }
    }
}

/// Returns a leap with its parts in falling order, which is the form in which leaps are compared.
pub(super) fn longest_first(mut leap: Leap) -> Leap {
    leap.sort_by_key(|&length| Reverse(length));
    leap
}

/// Returns the points that a leap reaches from the origin: its parts in every order and with all signs.
pub(super) fn leap_targets(leap: Leap) -> Vec<LatticePoint> {
    let leap = longest_first(leap);
    let [longest_part, ..] = leap;

    // The targets all lie in one shell, which is the layer of cells that many king's steps away.
    let mut targets = Vec::new();
    for [files, ranks, levels, _] in shell_vectors(leap.len(), longest_part as i8) {
        let offset = [files, ranks, levels];
        if longest_first(offset.map(i8::unsigned_abs)) == leap {
            targets.push(offset.map(i32::from));
        }
    }
    targets
}

/// Returns the radius of a model that shows all the targets of these leaps.
pub(super) fn model_radius(leaps: &[Leap]) -> f32 {
    let lengths = leaps.iter().map(|leap| sketch_position(leap.map(i32::from)).length());
    let longest = lengths.fold(0.0, f32::max);
    longest + MODEL_MARGIN
}
