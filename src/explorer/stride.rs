//! A leaper or a rider that is given by a single vector, as the player types it.
//!
//! The knight is the `(2,1,0)` leaper: it goes two cells along any axis and one along any other, in either
//! direction. The bishop is the `(1,1,0)` rider.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use crate::rules::{Board, Modality, MoveRule, PieceType, Vector, When};
use crate::text::excerpt;

/// The most cells that a typed step may go along one axis. That crosses the widest board, of 26 cells.
const MAX_STEP_LENGTH: u8 = 25;

/// The characters that separate the words of a typed stride, besides white space.
///
/// The signs are among them, since a stride goes in both directions anyway.
const SEPARATORS: &str = ",;:()[]{}/±+-–−";

/// A step with all its turns and mirror images, that is, with its numbers in every order and with all signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stride {
    /// The lengths along the axes, without signs and the longest first, so that equal strides compare equal.
    lengths: Vector,
    manner: Manner,
}

/// How often a piece takes its step in one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manner {
    /// Once.
    Leap,
    /// Any number of times, in a line.
    Ride,
}

impl Stride {
    /// Returns the stride that takes this step once.
    pub(super) fn leap(step: Vector) -> Stride {
        Stride::new(step, Manner::Leap)
    }

    /// Returns the stride that repeats this step in a line.
    pub(super) fn ride(step: Vector) -> Stride {
        Stride::new(step, Manner::Ride)
    }

    fn new(step: Vector, manner: Manner) -> Stride {
        let mut lengths = step.map(i8::abs);
        lengths.sort_by_key(|&length| Reverse(length));
        Stride { lengths, manner }
    }

    /// Returns the stride that a move rule amounts to on this board, or `None` if the rule is restricted in
    /// any way.
    fn from_move_rule(rule: &MoveRule, board: &Board) -> Option<Stride> {
        let &step = rule.vectors.first()?;
        if !is_unconditional(rule) || !uses_every_axis(rule, board) {
            return None;
        }
        match rule.range {
            1 => Some(Stride::leap(step)),
            MoveRule::UNLIMITED => Some(Stride::ride(step)),
            _ => None,
        }
    }

    /// Returns whether the step can be made anywhere on the board.
    pub(super) fn fits(self, board: &Board) -> bool {
        // Where edges are glued together, or moves are made as seen from above, any flat step will do.
        if board.has_seams() || board.is_projected() {
            let [_longest, _second, third, _fourth] = self.lengths;
            return third == 0;
        }

        // The step has its best chance if its longest part lies along the longest axis, and so on.
        let mut extents = [0, 1, 2, 3].map(|axis| board.extent(axis));
        extents.sort_by_key(|&extent| Reverse(extent));
        self.lengths.iter().zip(extents).all(|(length, extent)| usize::from(length.unsigned_abs()) < extent)
    }

    /// Returns the step as text, such as `(2,1,0)`. A fourth number is written only if it is not 0.
    pub(super) fn vector_text(self) -> String {
        match self.lengths {
            [first, second, third, 0] => format!("({first},{second},{third})"),
            [first, second, third, fourth] => format!("({first},{second},{third},{fourth})"),
        }
    }

    /// Returns the stride as a move in a variant file, such as `(leap: (2,1,0))`.
    pub(super) fn to_ron(self) -> String {
        let key = match self.manner {
            Manner::Leap => "leap",
            Manner::Ride => "ride",
        };
        format!("({key}: {})", self.vector_text())
    }
}

/// Returns whether a piece's move rules amount to exactly these strides, in this order.
pub(super) fn moves_only_by(piece: &PieceType, strides: &[Stride], board: &Board) -> bool {
    let rules = &piece.move_rules;
    rules.len() == strides.len()
        && rules
            .iter()
            .zip(strides)
            .all(|(rule, &stride)| Stride::from_move_rule(rule, board) == Some(stride))
}

/// Returns whether a rule takes every turn of its step, to move or to capture, at any time and in any place.
fn is_unconditional(rule: &MoveRule) -> bool {
    let is_special = rule.has_listed_steps || rule.is_blockable || rule.is_remote;
    let is_bound_to_region = rule.from.is_some() || rule.to.is_some();
    !is_special && !is_bound_to_region && rule.modality == Modality::Both && rule.when == When::Always
}

/// Returns whether a rule moves along each axis that the board offers, and so does not keep to one level.
fn uses_every_axis(rule: &MoveRule, board: &Board) -> bool {
    let is_used = |axis: usize| rule.vectors.iter().any(|vector| vector[axis] != 0);
    (0..board.move_axes()).filter(|&axis| board.extent(axis) > 1).all(is_used)
}

/// Writes the name of a piece with this stride, such as `(2,1,0) leaper`.
impl fmt::Display for Stride {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.manner {
            Manner::Leap => "leaper",
            Manner::Ride => "rider",
        };
        write!(formatter, "{} {noun}", self.vector_text())
    }
}

/// Reads `2,1,0`, `(2 1 0)`, `2-1-0`, `ride 1,1,1` or `(1,1,1) rider`. Signs and order do not matter.
impl FromStr for Stride {
    /// A message for the player.
    type Err = String;

    fn from_str(text: &str) -> Result<Stride, String> {
        let text = text.to_lowercase();
        let is_separator = |character: char| character.is_whitespace() || SEPARATORS.contains(character);
        let words = text.split(is_separator).filter(|word| !word.is_empty());

        let mut lengths = Vec::new();
        let mut manner = None;
        for word in words {
            if let Some(named_manner) = parse_manner(word) {
                if manner.is_some_and(|earlier| earlier != named_manner) {
                    return Err("choose one of `leap` and `ride`".into());
                }
                manner = Some(named_manner);
            } else {
                lengths.push(parse_length(word)?);
            }
        }

        let step = step_from_lengths(&lengths)?;
        Ok(Stride::new(step, manner.unwrap_or(Manner::Leap)))
    }
}

/// Returns the manner that a word in small letters names, if it names one.
fn parse_manner(word: &str) -> Option<Manner> {
    match word {
        "leap" | "leaps" | "leaper" => Some(Manner::Leap),
        "ride" | "rides" | "rider" => Some(Manner::Ride),
        _ => None,
    }
}

/// Reads the length of a step along one axis.
fn parse_length(word: &str) -> Result<i8, String> {
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("`{}` is not a whole number, `leap` or `ride`", excerpt(word)));
    }
    match word.parse::<u8>() {
        Ok(length) if length <= MAX_STEP_LENGTH => Ok(length as i8),
        // The likely mistake is `210` for `2,1,0`.
        _ => Err(format!("{} is more than {MAX_STEP_LENGTH}; put commas between the numbers", excerpt(word))),
    }
}

/// Checks the typed lengths, and fills them up with zeros to make a vector.
fn step_from_lengths(lengths: &[i8]) -> Result<Vector, String> {
    if !(2..=4).contains(&lengths.len()) {
        return Err("type two to four numbers, such as `2,1,0` or `ride 1,1,1`".into());
    }
    if lengths.iter().all(|&length| length == 0) {
        return Err("a step of zeros goes nowhere".into());
    }

    let mut step = [0; 4];
    step[..lengths.len()].copy_from_slice(lengths);
    Ok(step)
}
