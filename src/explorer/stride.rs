//! A leaper or rider given by one vector, as a user types it.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use crate::rules::{Board, Modality, MoveRule, Vector, When};
use crate::text::excerpt;

const LONGEST: u8 = 25;

/// A step in every order of its numbers and with all signs, taken once or repeated in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stride {
    /// Not negative, the longest first.
    step: Vector,
    rides: bool,
}

impl Stride {
    pub(super) fn new(vector: Vector, rides: bool) -> Stride {
        let mut step = vector.map(i8::abs);
        step.sort_by_key(|&part| Reverse(part));
        Stride { step, rides }
    }

    /// The stride that a move rule amounts to on this board, unless it has some restriction.
    pub(super) fn of(move_rule: &MoveRule, board: &Board) -> Option<Stride> {
        let stride = Stride::new(*move_rule.vectors.first()?, move_rule.range == MoveRule::UNLIMITED);
        let uses = |axis: usize| {
            board.extent(axis) == 1
                || axis >= board.move_axes()
                || move_rule.vectors.iter().any(|v| v[axis] != 0)
        };
        let plain = !(move_rule.exact || move_rule.blockable || move_rule.remote)
            && move_rule.from.is_none()
            && move_rule.to.is_none()
            && (move_rule.modality, move_rule.when) == (Modality::Both, When::Always);
        (plain && (0..4).all(uses) && (stride.rides || move_rule.range == 1)).then_some(stride)
    }

    /// Whether the board has room for the step anywhere.
    pub(super) fn fits(self, board: &Board) -> bool {
        let mut room = [0, 1, 2, 3].map(|axis| board.extent(axis));
        room.sort_by_key(|&extent| Reverse(extent));
        let has_room = |axis: usize| usize::from(self.step[axis].unsigned_abs()) < room[axis];
        if board.has_seams() || board.is_projected() { self.step[2] == 0 } else { (0..4).all(has_room) }
    }

    /// `(2,1,0)`.
    pub(super) fn vector_text(self) -> String {
        let shown = &self.step[..if self.step[3] == 0 { 3 } else { 4 }];
        format!("({})", shown.iter().map(i8::to_string).collect::<Vec<_>>().join(","))
    }

    /// As a move in a variant file.
    pub(super) fn ron(self) -> String {
        format!("({}: {})", if self.rides { "ride" } else { "leap" }, self.vector_text())
    }
}

impl fmt::Display for Stride {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.vector_text(), if self.rides { "rider" } else { "leaper" })
    }
}

/// Reads `2,1,0`, `(2 1 0)`, `2-1-0`, `ride 1,1,1` or `(1,1,1) rider`. Signs and order do not matter.
impl FromStr for Stride {
    type Err = String;

    fn from_str(text: &str) -> Result<Stride, String> {
        let is_separator = |c: char| c.is_whitespace() || ",;:()[]{}/±+-–−".contains(c);
        let (mut parts, mut rides) = (Vec::new(), None);
        for word in text.to_lowercase().split(is_separator).filter(|word| !word.is_empty()) {
            let manner = match word {
                "ride" | "rides" | "rider" => true,
                "leap" | "leaps" | "leaper" => false,
                _ if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                    let part = word.parse::<u8>().ok().filter(|&part| part <= LONGEST).ok_or_else(|| {
                        format!("{} is more than {LONGEST}; put commas between the numbers", excerpt(word))
                    })?;
                    parts.push(part as i8);
                    continue;
                }
                _ => return Err(format!("`{}` is not a whole number, `leap` or `ride`", excerpt(word))),
            };
            if rides.replace(manner) == Some(!manner) {
                return Err("choose one of `leap` and `ride`".into());
            }
        }
        if !(2..=4).contains(&parts.len()) {
            return Err("type two to four numbers, such as `2,1,0` or `ride 1,1,1`".into());
        }
        if parts.iter().all(|&part| part == 0) {
            return Err("a step of zeros goes nowhere".into());
        }
        let vector = std::array::from_fn(|axis| parts.get(axis).copied().unwrap_or(0));
        Ok(Stride::new(vector, rides == Some(true)))
    }
}
