//! Reading steps, such as `(2, 1, 0)`. A step is a vector along files, ranks, levels and stacks.

use std::collections::BTreeSet;

use super::AXIS_COUNT;
use super::directions::mirror_images;
use crate::rules::Vector;
use crate::rules::board::MAX_EXTENT;
use crate::rules::variant::format::{FieldReader, Node, Value};

/// The longest distance that a step may cover along one axis: from one end of the largest board to the other.
const MAX_COMPONENT: i8 = MAX_EXTENT as i8 - 1;

/// Reads the items of a list of steps, and skips the bad ones.
pub(super) fn read_vectors(reader: &mut FieldReader, items: &[Node]) -> Vec<Vector> {
    items.iter().filter_map(|item| read_vector(reader, item)).collect()
}

/// Reads a step of two to four numbers. The numbers that are left out are 0.
pub(super) fn read_vector(reader: &mut FieldReader, node: &Node) -> Option<Vector> {
    let components = match &node.value {
        Value::List(components) if (2..=AXIS_COUNT).contains(&components.len()) => components,
        _ => {
            reader.report(&node.location, "a step is two to four numbers, such as `(2, 1, 0)`");
            return None;
        }
    };

    let mut vector = [0; AXIS_COUNT];
    for (axis, component) in components.iter().enumerate() {
        vector[axis] = reader.read_number(Some(component), -MAX_COMPONENT..=MAX_COMPONENT)?;
    }

    if vector == [0; AXIS_COUNT] {
        reader.report(&node.location, "a zero step goes nowhere");
        return None;
    }
    Some(vector)
}

/// Returns whether a step moves only along the first `axis_count` axes.
pub(super) fn uses_only_axes(vector: Vector, axis_count: usize) -> bool {
    vector[axis_count..].iter().all(|&component| component == 0)
}

/// Returns a step with its numbers in every order and with every choice of signs, sorted and without
/// duplicates.
///
/// For `(2, 1, 0, 0)` these are all the leaps of a knight in four dimensions.
pub(super) fn rotations_and_reflections(vector: Vector) -> Vec<Vector> {
    let mut images = BTreeSet::new();
    for axis_order in axis_permutations() {
        let permuted = axis_order.map(|axis| vector[axis]);
        images.extend(mirror_images(permuted));
    }
    images.into_iter().collect()
}

/// Returns the 24 orders of the four axes.
fn axis_permutations() -> Vec<[usize; AXIS_COUNT]> {
    let mut permutations = Vec::new();
    for first in 0..AXIS_COUNT {
        for second in 0..AXIS_COUNT {
            for third in 0..AXIS_COUNT {
                for fourth in 0..AXIS_COUNT {
                    let order = [first, second, third, fourth];
                    let has_every_axis = (0..AXIS_COUNT).all(|axis| order.contains(&axis));
                    if has_every_axis {
                        permutations.push(order);
                    }
                }
            }
        }
    }
    permutations
}
