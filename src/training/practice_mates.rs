//! The fifty practice mates. They are our own, not Maack's, whose fifty of 1908 our transcription lacks.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::notation::read_position;
use crate::rules::{Definition, Position};

/// White moves, and has just one first move that mates in time.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mate {
    /// Saved progress refers to this, so it stays with its position.
    pub id: String,
    pub variant: String,
    #[serde(rename = "position")]
    pub text: String,
    pub moves: u32,
    pub place: KingPlace,
    pub hint: String,
}

/// Where in the cube Black's king starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum KingPlace {
    Corner,
    Edge,
    Face,
    Interior,
}

impl KingPlace {
    /// Completes "The king is".
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            KingPlace::Corner => "in a corner",
            KingPlace::Edge => "on an edge",
            KingPlace::Face => "on a face",
            KingPlace::Interior => "in the interior",
        }
    }
}

impl Mate {
    pub(crate) fn position(&self) -> Position {
        let variant = Definition::built_in(&self.variant).and_then(|definition| definition.build(&[]));
        read_position(&variant.expect("a built-in variant loads"), &self.text)
            .expect("a test reads every mate")
    }
}

/// In rising difficulty.
pub(crate) fn mates() -> &'static [Mate] {
    static MATES: LazyLock<Vec<Mate>> = LazyLock::new(|| {
        ron::from_str(include_str!("../../assets/mates.ron")).expect("a test reads the file")
    });
    &MATES
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::solver::keys;
    use crate::rules::Player;

    #[test]
    fn there_are_fifty_in_rising_difficulty() {
        let count = |moves| mates().iter().filter(|mate| mate.moves == moves).count();
        assert_eq!(mates().iter().map(|mate| &mate.id).collect::<HashSet<_>>().len(), 50);
        assert!(mates().len() == 50 && count(1) >= 3 && count(2) >= 20 && count(3) >= 10);
        assert!(mates().is_sorted_by_key(|mate| mate.moves));
    }

    #[test]
    fn each_has_one_key_and_no_shorter_mate() {
        for mate in mates() {
            let position = mate.position();
            assert_eq!(position.turn(), Player::White, "{}", mate.id);
            assert_eq!(keys(&position, mate.moves).len(), 1, "{}", mate.id);
            assert_eq!(keys(&position, mate.moves - 1), [], "{}", mate.id);
        }
    }

    #[test]
    fn every_white_piece_is_needed() {
        for mate in mates() {
            let position = mate.position();
            let variant = position.variant();
            for (cell, piece) in position.pieces() {
                if piece.owner == Player::White && !variant.piece(piece.kind).royal {
                    let mut setup = position.to_setup();
                    setup.pieces.retain(|&(other, _)| other != cell);
                    let still_mates =
                        setup.check(variant).is_ok_and(|less| !keys(&less, mate.moves).is_empty());
                    assert!(!still_mates, "{} needs nothing on {cell:?}", mate.id);
                }
            }
        }
    }

    #[test]
    fn the_king_stands_where_it_is_said_to() {
        let places = [KingPlace::Interior, KingPlace::Face, KingPlace::Edge, KingPlace::Corner];
        for mate in mates() {
            let position = mate.position();
            let at = position.variant().board.place(position.king(Player::Black).unwrap()).at;
            let walls = at[..3].iter().filter(|&&coordinate| coordinate % 4 == 0).count();
            assert_eq!(mate.place, places[walls], "{}", mate.id);
        }
        assert!(places.iter().all(|&place| mates().iter().filter(|mate| mate.place == place).count() >= 8));
    }

    /// Mirror images have the same distances between their pieces.
    #[test]
    fn none_is_a_mirror_image_of_another() {
        let mut seen = HashSet::new();
        for mate in mates() {
            let position = mate.position();
            let at = |cell| position.variant().board.place(cell).at;
            let mut distances = Vec::new();
            for (a, first) in position.pieces() {
                for (b, second) in position.pieces() {
                    let square: u8 = at(a).iter().zip(at(b)).map(|(a, b)| a.abs_diff(b).pow(2)).sum();
                    distances.push((first.owner, first.kind, second.owner, second.kind, square));
                }
            }
            distances.sort();
            assert!(seen.insert(distances), "{}", mate.id);
        }
    }
}
