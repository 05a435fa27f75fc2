//! A piece that the player designs by clicking its targets, and the variant file in which it can be played.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::neighbours::shell_vectors;
use super::stride::Stride;
use crate::rules::{Board, Cell, Kind, Variant, Vector};

/// How many steps go on one line of a variant file.
const STEPS_PER_LINE: usize = 8;

/// The field that turns a list of steps in a variant file into rides. It gives the greatest range allowed.
const RIDING_RANGE_FIELD: &str = ", range: 999";

/// The moves of a piece that the player designs. Its steps are given as White sees them.
///
/// Exhibit files store an invention, by the names of these fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Invention {
    /// The steps that the piece takes once, as a knight does.
    pub leaps: BTreeSet<Vector>,
    /// The steps that the piece repeats in a line, as a rook does.
    pub rides: BTreeSet<Vector>,
}

/// A cell that an invented piece reaches.
pub(crate) struct InventionTarget {
    pub cell: Cell,
    /// The leap that leads to the cell, or the step that is repeated to ride there.
    pub step: Vector,
}

impl Invention {
    /// Returns whether the piece has no move yet.
    pub(crate) fn is_empty(&self) -> bool {
        self.leaps.is_empty() && self.rides.is_empty()
    }

    /// Applies a click on the cell `to` while the piece stands on `from`.
    ///
    /// If the piece gets there already, it loses the step by which it does. Otherwise it gains the step from
    /// the one cell to the other, as a ride if `adds_rides` and else as a leap. Either way, the step's images
    /// under the symmetry go with it.
    pub(crate) fn toggle_target(
        &mut self,
        board: &Board,
        [from, to]: [Cell; 2],
        symmetry: Symmetry,
        adds_rides: bool,
    ) {
        let existing_target = self.targets(board, from).into_iter().find(|target| target.cell == to);
        if let Some(target) = existing_target {
            for image in symmetry.images(target.step, board) {
                self.leaps.remove(&image);
                self.rides.remove(&image);
            }
            return;
        }

        let images = symmetry.images(step_between(board, from, to), board);
        if adds_rides {
            self.rides.extend(images);
        } else {
            self.leaps.extend(images);
        }
    }

    /// Returns the cells that the piece reaches from `from` on the empty board, in rising order.
    pub(crate) fn targets(&self, board: &Board, from: Cell) -> Vec<InventionTarget> {
        // A file may hold a step of zeros. It leads nowhere, and a ride along it would never end.
        let goes_somewhere = |step: &Vector| *step != [0; 4];

        let mut targets = Vec::new();
        for step in self.leaps.iter().copied().filter(goes_somewhere) {
            if let Some(cell) = board.cell_at_offset(from, step) {
                targets.push(InventionTarget { cell, step });
            }
        }
        for step in self.rides.iter().copied().filter(goes_somewhere) {
            let mut cell = from;
            while let Some(next) = board.cell_at_offset(cell, step) {
                cell = next;
                targets.push(InventionTarget { cell, step });
            }
        }

        // The sort is stable, so a cell that both a leap and a ride reach keeps its leap.
        targets.sort_by_key(|target| target.cell);
        targets.dedup_by_key(|target| target.cell);
        targets
    }

    /// Returns the text of a variant file for a game like `parent`, in which this piece is called `name` and
    /// takes the place, the letter and the model of `replaced_kind`.
    pub(crate) fn variant_file(&self, parent: &Variant, replaced_kind: Kind, name: &str) -> String {
        let replaced = parent.piece(replaced_kind);
        let title = format!("{} with the {name}", parent.about.name);
        let summary = format!("A piece of your own, the {name}, takes the place of the {}.", replaced.name);
        let moves = write_move_rule(&self.leaps, "") + &write_move_rule(&self.rides, RIDING_RANGE_FIELD);

        format!(
            r#"(
    parent: {parent_id},
    name: {title},
    summary: {summary},
    provenance: HouseRule,
    pieces: {{"{letter}": (name: {name}, model: {model}, moves: [
{moves}    ])}},
)
"#,
            parent_id = ron_string(parent.id()),
            title = ron_string(&title),
            summary = ron_string(&summary),
            letter = replaced.letter,
            name = ron_string(name),
            model = ron_string(&replaced.model),
        )
    }
}

/// Returns the difference between the coordinates of two cells.
fn step_between(board: &Board, from: Cell, to: Cell) -> Vector {
    let start = board.coordinates(from).by_axis;
    let end = board.coordinates(to).by_axis;
    std::array::from_fn(|axis| end[axis] as i8 - start[axis] as i8)
}

/// Writes steps as the indented lines of one move rule in a variant file, or nothing if there are none.
///
/// `further_fields` follow the list of steps, and begin with a comma unless they are empty.
fn write_move_rule(steps: &BTreeSet<Vector>, further_fields: &str) -> String {
    if steps.is_empty() {
        return String::new();
    }
    let step_texts: Vec<String> =
        steps.iter().map(|[file, rank, level, _]| format!("({file}, {rank}, {level})")).collect();

    let mut lines = String::new();
    for steps_on_line in step_texts.chunks(STEPS_PER_LINE) {
        lines += &format!("            {},\n", steps_on_line.join(", "));
    }
    format!("        (steps: [\n{lines}        ]{further_fields}),\n")
}

/// Returns a text in quotation marks and with escapes, as a variant file needs it.
fn ron_string(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}

/// Which further targets come with the one that the player clicks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Symmetry {
    /// Every turn and mirror image of the step, as with Maack's pieces.
    #[default]
    All,
    /// The turns and mirror images that go equally far up or down.
    Level,
    /// The mirror image from left to right, as with a pawn.
    Mirror,
    /// No further target.
    None,
}

impl Symmetry {
    /// Returns `step` together with the steps that come with it.
    fn images(self, step: Vector, board: &Board) -> Vec<Vector> {
        // Every image has the same longest part as the step, so it lies in the same shell.
        let longest_part = step.iter().map(|length| length.abs()).max().unwrap_or(0);
        let axes = if board.levels() > 1 { 3 } else { 2 };

        let mut images = shell_vectors(axes, longest_part);
        images.retain(|&candidate| self.is_image(candidate, step));
        images
    }

    /// Returns whether `candidate` is `step` or comes with it.
    fn is_image(self, candidate: Vector, step: Vector) -> bool {
        let [files, ranks, levels, fourth] = step;
        match self {
            Symmetry::All => Stride::leap(candidate) == Stride::leap(step),
            Symmetry::Level => {
                let [_, _, candidate_levels, _] = candidate;
                Stride::leap(candidate) == Stride::leap(step) && candidate_levels.abs() == levels.abs()
            }
            Symmetry::Mirror => candidate == step || candidate == [-files, ranks, levels, fourth],
            Symmetry::None => candidate == step,
        }
    }
}
