//! Numbering the directions in which a variant's pieces can move.
//!
//! The move generator does not work with a step's vector, but with its number in the [`StepTable`].

use std::collections::BTreeSet;

use super::{FILE_AXIS, RANK_AXIS};
use crate::rules::board::step_table::{DirectionId, MAX_DIRECTIONS, StepTable};
use crate::rules::variant::Facing;
use crate::rules::variant::format::{FieldReader, Node};
use crate::rules::{Board, PieceType, Vector};

/// Builds the table of every step that any piece can take, whichever way its player faces. Fails if there are
/// too many.
pub(super) fn build_step_table(
    reader: &mut FieldReader,
    rules: &Node,
    board: &Board,
    pieces: &[PieceType],
) -> Option<StepTable> {
    let move_rules = pieces.iter().flat_map(|piece| &piece.move_rules);
    let piece_vectors = move_rules.flat_map(|rule| &rule.vectors);

    let mut all_vectors = BTreeSet::new();
    for &vector in piece_vectors {
        all_vectors.extend(mirror_images(vector));

        // Crossing a seam can turn a step by a right angle, so that file and rank change places.
        if board.has_seams() {
            let swapped = [vector[RANK_AXIS], vector[FILE_AXIS], 0, 0];
            all_vectors.extend(mirror_images(swapped));
        }

        if all_vectors.len() > MAX_DIRECTIONS {
            let reason = format!("the pieces move in more than {MAX_DIRECTIONS} directions together");
            reader.report(rules.location_of("pieces"), reason);
            return None;
        }
    }
    Some(StepTable::new(board, all_vectors.into_iter().collect()))
}

/// Stores in each move rule the numbers of its steps, for every facing.
pub(super) fn assign_directions(pieces: &mut [PieceType], steps: &StepTable) {
    for piece in pieces {
        for rule in &mut piece.move_rules {
            rule.directions = Facing::all().map(|facing| look_up(steps, &rule.vectors, facing)).collect();
        }
    }
}

/// Returns the numbers of these steps, as a player with this facing takes them.
fn look_up(steps: &StepTable, vectors: &[Vector], facing: Facing) -> Vec<DirectionId> {
    vectors.iter().map(|&vector| steps.direction(facing.orient(vector))).collect()
}

/// Returns a step with every choice of signs. Some of the results may be equal.
pub(super) fn mirror_images(vector: Vector) -> impl Iterator<Item = Vector> {
    Facing::all().map(move |facing| facing.orient(vector))
}
