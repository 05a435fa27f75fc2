//! What cells and levels are called.

use super::{Board, Cell};

/// How a variant labels its levels for people. Machine form always uses capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LevelLabels {
    Latin,
    Greek,
    Roman,
}

impl LevelLabels {
    pub(crate) const GREEK: &str = "αβγδεζηθικλμνξοπρστυφχψω";

    pub(crate) fn label(self, level: usize) -> String {
        const UNITS: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
        match self {
            LevelLabels::Latin => char::from(b'A' + level as u8).into(),
            LevelLabels::Greek => Self::GREEK.chars().nth(level).into_iter().collect(),
            LevelLabels::Roman => "X".repeat((level + 1) / 10) + UNITS[(level + 1) % 10],
        }
    }
}

impl Board {
    /// "5×5×5", or "96 cells" for a board of several patches.
    pub(crate) fn size_name(&self) -> String {
        match self.patches {
            1 => self.size[..self.axes].iter().map(u8::to_string).collect::<Vec<_>>().join("×"),
            _ => format!("{} cells", self.cell_count()),
        }
    }

    pub(crate) fn level_label(&self, level: usize) -> String {
        self.labels.label(level)
    }

    /// File letters run on from one patch to the next.
    pub(crate) fn file_letter(&self, cell: Cell) -> char {
        let place = self.place(cell);
        char::from(b'a' + place.patch * self.size[0] + place.at[0])
    }

    /// The name within a level: `c3`, or `c3_2` in the second stack of a four-dimensional board.
    pub(crate) fn square_name(&self, cell: Cell) -> String {
        let place = self.place(cell);
        let square = format!("{}{}", self.file_letter(cell), place.rank() + 1);
        if self.axes == 4 { format!("{square}_{}", place.at[3] + 1) } else { square }
    }

    /// The ASCII name that is the same in every variant: `Cc3`, or `l4` on a flat board.
    pub(crate) fn machine_name(&self, cell: Cell) -> String {
        match self.axes {
            2 => self.square_name(cell),
            _ => LevelLabels::Latin.label(self.place(cell).level()) + &self.square_name(cell),
        }
    }

    /// The name with the variant's own level label: `γc3`.
    pub(crate) fn display_name(&self, cell: Cell) -> String {
        match self.levels() {
            1 => self.square_name(cell),
            _ => self.level_label(self.place(cell).level()) + &self.square_name(cell),
        }
    }
}
