//! A piece that the player makes by clicking its targets.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Stride, shell_vectors};
use crate::rules::{Board, Cell, Kind, Variant, Vector};

/// Which other targets come with the one that is clicked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Symmetry {
    /// Every turn and mirror image, as with Maack's pieces.
    #[default]
    All,
    /// Those that keep up and down apart from the rest.
    Level,
    /// Left and right, as with a pawn.
    Mirror,
    None,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Invention {
    pub leaps: BTreeSet<Vector>,
    pub rides: BTreeSet<Vector>,
}

impl Symmetry {
    fn images(self, step: Vector, board: &Board) -> Vec<Vector> {
        let is_turn = |other: Vector| Stride::new(other, false) == Stride::new(step, false);
        let is_image = |other: &Vector| match self {
            Symmetry::All => is_turn(*other),
            Symmetry::Level => is_turn(*other) && other[2].abs() == step[2].abs(),
            Symmetry::Mirror => other[0].abs() == step[0].abs() && other[1..] == step[1..],
            Symmetry::None => *other == step,
        };
        let length = step.iter().map(|part| part.abs()).max().unwrap_or(0);
        let axes = if board.levels() > 1 { 3 } else { 2 };
        shell_vectors(axes, length).into_iter().filter(is_image).collect()
    }
}

impl Invention {
    pub(crate) fn is_empty(&self) -> bool {
        self.leaps.is_empty() && self.rides.is_empty()
    }

    /// Adds the step to a cell with its images, or takes them away if the piece gets there already.
    pub(crate) fn toggle(&mut self, board: &Board, [from, to]: [Cell; 2], symmetry: Symmetry, rides: bool) {
        let step: Vector =
            std::array::from_fn(|axis| board.place(to).at[axis] as i8 - board.place(from).at[axis] as i8);
        let known = self.targets(board, from).into_iter().find(|target| target.0 == to);
        for image in symmetry.images(known.map_or(step, |known| known.1), board) {
            if known.is_some() {
                self.leaps.remove(&image);
                self.rides.remove(&image);
            } else if rides {
                self.rides.insert(image);
            } else {
                self.leaps.insert(image);
            }
        }
    }

    /// On the empty board, each with the step that leads there.
    pub(crate) fn targets(&self, board: &Board, from: Cell) -> Vec<(Cell, Vector)> {
        let ray = |step: Vector| {
            std::iter::successors(board.shifted(from, step), move |&cell| board.shifted(cell, step))
                .map(move |cell| (cell, step))
        };
        let steps = |set: &BTreeSet<Vector>| set.clone().into_iter().filter(|step| *step != [0; 4]);
        let mut targets: Vec<_> = steps(&self.leaps)
            .flat_map(|step| ray(step).take(1))
            .chain(steps(&self.rides).flat_map(ray))
            .collect();
        targets.sort_by_key(|target| target.0);
        targets.dedup_by_key(|target| target.0);
        targets
    }

    /// The file of a variant in which this piece takes the place of a kind.
    pub(crate) fn variant_file(&self, parent: &Variant, kind: Kind, name: &str) -> String {
        let rule = |(steps, more): (&BTreeSet<Vector>, &str)| {
            let steps: Vec<_> =
                steps.iter().map(|[file, rank, level, _]| format!("({file}, {rank}, {level})")).collect();
            let rows: String =
                steps.chunks(8).map(|row| format!("            {},\n", row.join(", "))).collect();
            (!steps.is_empty()).then(|| format!("        (steps: [\n{rows}        ]{more}),\n"))
        };
        let moves: String =
            [(&self.leaps, ""), (&self.rides, ", range: 999")].into_iter().filter_map(rule).collect();
        let (old, game) = (parent.piece(kind), &parent.about.name);
        let [id, title, summary, piece, model] = [
            parent.id(),
            &format!("{game} with the {name}"),
            &format!("A piece of your own, the {name}, takes the place of the {}.", old.name),
            name,
            &old.model,
        ]
        .map(|text| ron::to_string(text).unwrap_or_default());
        format!(
            "(\n    parent: {id},\n    name: {title},\n    summary: {summary},\n    provenance: HouseRule,\n    \
             pieces: {{\"{}\": (name: {piece}, model: {model}, moves: [\n{moves}    ])}},\n)\n",
            old.letter
        )
    }
}
