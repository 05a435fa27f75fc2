//! The directions of a move in words, such as "diagonally", "through a cell's 6 faces" or "forward and up".

use std::cmp::Reverse;

use crate::rules::{Board, MoveRule, Vector};
use crate::text::join_in_words;

/// How the phrase for a step to a neighbour begins on a board of three axes, where a cell is a cube.
const THROUGH_A_CELL: &str = "through a cell's ";

/// The words for the two directions along one axis.
struct AxisWords {
    /// The index of the axis in a [`Vector`].
    axis: usize,
    negative: &'static str,
    positive: &'static str,
}

/// The words for each axis, in the order in which they are said: rank, level, file, and the fourth axis.
const AXIS_WORDS: [AxisWords; 4] = [
    AxisWords { axis: 1, negative: "back", positive: "forward" },
    AxisWords { axis: 2, negative: "down", positive: "up" },
    AxisWords { axis: 0, negative: "left", positive: "right" },
    AxisWords { axis: 3, negative: "in", positive: "out" },
];

/// Returns the different phrases for the steps of a move rule.
///
/// A rule that takes every rotation of one step has a single phrase, and a rule that lists its steps has
/// several.
pub(super) fn describe_directions(rule: &MoveRule, board: &Board) -> Vec<String> {
    // A rule that keeps to its level is described as on a flat board.
    let is_flat = rule.vectors.iter().all(|&[_, _, levels, fourth]| levels == 0 && fourth == 0);
    let axes = if is_flat { 2 } else { board.axes() };

    let mut phrases = Vec::new();
    for &step in &rule.vectors {
        let phrase = if rule.has_listed_steps {
            describe_listed_step(step, &rule.vectors)
        } else {
            describe_all_turns(step, axes)
        };
        if !phrases.contains(&phrase) {
            phrases.push(phrase);
        }
    }
    phrases
}

/// Joins phrases for directions with commas and "or".
///
/// If the list opens with "through a cell's", those words are not repeated: "through a cell's 6 faces or 12
/// edges".
pub(super) fn join_directions(phrases: &[String]) -> String {
    let mut phrases = phrases.to_vec();
    if let [first, others @ ..] = phrases.as_mut_slice()
        && first.starts_with(THROUGH_A_CELL)
    {
        for phrase in others {
            *phrase = phrase.trim_start_matches(THROUGH_A_CELL).to_owned();
        }
    }
    join_in_words(phrases, "or")
}

/// Describes a single step as the piece's owner sees it, such as "2 forward and left".
pub(super) fn describe_step(step: Vector) -> String {
    let mut parts = Vec::new();
    for words in &AXIS_WORDS {
        let length = step[words.axis];
        let word = if length > 0 { words.positive } else { words.negative };
        match length.abs() {
            0 => {}
            1 => parts.push(word.to_owned()),
            cells => parts.push(format!("{cells} {word}")),
        }
    }
    parts.join(" and ")
}

/// Describes one of a rule's listed steps.
///
/// If the rule makes the step to both sides, the word is "aside". The two then have the same phrase, and are
/// named once.
fn describe_listed_step(step: Vector, all_steps: &[Vector]) -> String {
    let [files, ranks, levels, fourth] = step;
    let mirror_image = [-files, ranks, levels, fourth];
    let goes_to_both_sides = files != 0 && all_steps.contains(&mirror_image);

    let phrase = describe_step(step);
    if goes_to_both_sides { phrase.replace("left", "aside").replace("right", "aside") } else { phrase }
}

/// Describes a step together with all its rotations and mirror images, on a board of this many axes.
fn describe_all_turns(step: Vector, axes: usize) -> String {
    let mut lengths = step.map(i8::unsigned_abs);
    lengths.sort_by_key(|&length| Reverse(length));

    match (axes, lengths) {
        (2, [1, 0, 0, 0]) => "along a file or rank".into(),
        (2, [1, 1, 0, 0]) => "diagonally".into(),

        (3, [1, 0, 0, 0]) => format!("{THROUGH_A_CELL}6 faces"),
        (3, [1, 1, 0, 0]) => format!("{THROUGH_A_CELL}12 edges"),
        (3, [1, 1, 1, 0]) => format!("{THROUGH_A_CELL}8 corners"),

        (_, [1, 0, 0, 0]) => "along one axis".into(),
        (_, [1, 1, 0, 0]) => "along two axes at once".into(),
        (_, [1, 1, 1, 0]) => "along three axes at once".into(),
        (_, [1, 1, 1, 1]) => "along four axes at once".into(),

        // A leap is given by its numbers, such as "(2, 1, 0)".
        _ => {
            let numbers: Vec<String> = lengths[..axes].iter().map(u8::to_string).collect();
            format!("({})", numbers.join(", "))
        }
    }
}
