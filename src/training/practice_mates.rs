//! The fifty practice mates, which are read from `assets/mates.ron`.
//!
//! Maack, the inventor of Raumschach, published fifty in 1908. Our transcription lacks them, so these are our
//! own.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::notation::read_position;
use crate::rules::{Definition, Position};

/// A problem in which White moves first, and has exactly one first move that mates in time.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PracticeMate {
    /// The name by which saved progress refers to this problem. A changed position needs a new one.
    pub id: String,
    /// The id of a built-in variant.
    pub variant: String,
    /// The position, as [`read_position`] reads it.
    #[serde(rename = "position")]
    position_text: String,
    /// How many moves White has to mate in.
    pub moves: u32,
    /// Where Black's king starts.
    pub place: KingPlace,
    /// The help that the player can ask for.
    pub hint: String,
}

/// Where in the cube Black's king stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum KingPlace {
    Corner,
    Edge,
    Face,
    Interior,
}

/// Returns the practice mates, from the easiest to the hardest.
pub(crate) fn practice_mates() -> &'static [PracticeMate] {
    &ALL_MATES
}

/// The practice mates, which are parsed when they are first needed.
static ALL_MATES: LazyLock<Vec<PracticeMate>> = LazyLock::new(|| {
    let text = include_str!("../../assets/mates.ron");
    ron::from_str(text).expect("a test reads the file")
});

impl PracticeMate {
    /// Returns the position in which the problem starts.
    pub(crate) fn position(&self) -> Position {
        let variant = Definition::built_in(&self.variant)
            .and_then(|definition| definition.build(&[]))
            .expect("a built-in variant loads");
        read_position(&variant, &self.position_text).expect("a test reads every mate")
    }
}

impl KingPlace {
    /// Returns the words that complete the sentence "The king is …".
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            KingPlace::Corner => "in a corner",
            KingPlace::Edge => "on an edge",
            KingPlace::Face => "on a face",
            KingPlace::Interior => "in the interior",
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::solver::mating_keys;
    use crate::rules::{Cell, Kind, Player};

    #[test]
    fn there_are_fifty_in_rising_difficulty() {
        let distinct_ids: HashSet<_> = practice_mates().iter().map(|mate| &mate.id).collect();
        assert_eq!(practice_mates().len(), 50);
        assert_eq!(distinct_ids.len(), 50);

        let count_mates_in = |moves| practice_mates().iter().filter(|mate| mate.moves == moves).count();
        assert!(count_mates_in(1) >= 3);
        assert!(count_mates_in(2) >= 20);
        assert!(count_mates_in(3) >= 10);
        assert!(practice_mates().is_sorted_by_key(|mate| mate.moves));
    }

    /// A key is a first move that forces mate within the given number of moves.
    #[test]
    fn each_has_one_key_and_no_shorter_mate() {
        for mate in practice_mates() {
            let position = mate.position();
            assert_eq!(position.turn(), Player::White, "{}", mate.id);
            assert_eq!(mating_keys(&position, mate.moves).len(), 1, "{}", mate.id);
            assert_eq!(mating_keys(&position, mate.moves - 1), [], "{}", mate.id);
        }
    }

    #[test]
    fn every_white_piece_is_needed() {
        for mate in practice_mates() {
            let position = mate.position();
            for (cell, piece) in position.pieces() {
                let is_king = position.variant().piece(piece.kind).is_royal;
                if piece.owner != Player::White || is_king {
                    continue;
                }
                let is_needed = !mates_without(&position, cell, mate.moves);
                assert!(is_needed, "{} needs nothing on {cell:?}", mate.id);
            }
        }
    }

    /// Returns whether White still mates within `moves` once the piece on `removed` is gone.
    fn mates_without(position: &Position, removed: Cell, moves: u32) -> bool {
        let mut setup = position.to_setup();
        setup.pieces.retain(|&(cell, _)| cell != removed);
        match setup.check(position.variant()) {
            Ok(reduced_position) => !mating_keys(&reduced_position, moves).is_empty(),
            Err(_) => false,
        }
    }

    #[test]
    fn the_king_stands_where_it_is_said_to() {
        // Indexed by how many of the cube's walls the cell touches.
        let places = [KingPlace::Interior, KingPlace::Face, KingPlace::Edge, KingPlace::Corner];

        for mate in practice_mates() {
            let position = mate.position();
            let king = position.king(Player::Black).unwrap();
            let [file, rank, level, _] = position.variant().board.coordinates(king).by_axis;
            // The coordinates run from 0 to 4.
            let walls = [file, rank, level].into_iter().filter(|coordinate| matches!(coordinate, 0 | 4));
            assert_eq!(mate.place, places[walls.count()], "{}", mate.id);
        }

        for place in places {
            let count = practice_mates().iter().filter(|mate| mate.place == place).count();
            assert!(count >= 8, "{place:?}");
        }
    }

    /// Two pieces of a position, and how far apart they stand.
    #[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
    struct PiecePair {
        first: (Player, Kind),
        second: (Player, Kind),
        squared_distance: u8,
    }

    /// Returns every pair of pieces, sorted. A position and its mirror image give the same list.
    fn piece_pairs(position: &Position) -> Vec<PiecePair> {
        let coordinates = |cell| position.variant().board.coordinates(cell).by_axis;

        let mut pairs = Vec::new();
        for (first_cell, first) in position.pieces() {
            for (second_cell, second) in position.pieces() {
                let on_each_axis = coordinates(first_cell).into_iter().zip(coordinates(second_cell));
                pairs.push(PiecePair {
                    first: (first.owner, first.kind),
                    second: (second.owner, second.kind),
                    squared_distance: on_each_axis.map(|(a, b)| a.abs_diff(b).pow(2)).sum(),
                });
            }
        }
        pairs.sort();
        pairs
    }

    #[test]
    fn none_is_a_mirror_image_of_another() {
        let mut seen = HashSet::new();
        for mate in practice_mates() {
            let is_new = seen.insert(piece_pairs(&mate.position()));
            assert!(is_new, "{}", mate.id);
        }
    }
}
