//! What cells and levels are called.
//!
//! A cell has two names. Its *machine name* is for files and programs, and has the same form in every
//! variant: `Cc3` is level C, file c, rank 3. Its *display name* is for people, and labels the level as
//! the variant does: `γc3`, `IIIc3`, `3c3` or `c3N`.
//!
//! A *square* is a file and a rank without the level, such as `c3`. A *patch* is one of the flat grids
//! from which a board for three is glued together, and a *plate* is a named part of one level.

use super::{Board, STACK_AXIS};
use crate::rules::Cell;

/// How a variant names the levels, files and ranks of its board.
#[derive(Clone, Debug)]
pub(crate) struct Naming {
    pub levels: LevelLabels,
    /// What people call each level, from the lowest up. A level with an empty entry, or none, has no name.
    pub level_names: Vec<String>,
    /// The letters of the files, for one patch after another.
    pub files: Vec<char>,
    /// The number that the lowest rank has in names, usually 1.
    pub first_rank: usize,
}

/// How a variant labels its levels in display names. Machine names always use Latin capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LevelLabels {
    /// Capital letters: `Cc3`.
    Latin,
    /// Small Greek letters: `γc3`.
    Greek,
    /// Roman numerals: `IIIc3`.
    Roman,
    /// Numbers from 1: `3c3`.
    Numbers,
    /// The name of the cell's plate, after the square: `b4N`.
    Plates,
}

impl LevelLabels {
    /// The Greek alphabet, whose first letter labels the lowest level.
    pub(crate) const GREEK: &str = "αβγδεζηθικλμνξοπρστυφχψω";

    /// Returns the label of `level`, which counts from 0. The label is empty if the Greek letters have
    /// run out. A plate's name does not label a whole level, so `Plates` gives the Latin capital.
    pub(crate) fn label(self, level: usize) -> String {
        match self {
            LevelLabels::Latin | LevelLabels::Plates => char::from(b'A' + level as u8).into(),
            LevelLabels::Greek => match Self::GREEK.chars().nth(level) {
                Some(letter) => letter.into(),
                None => String::new(),
            },
            LevelLabels::Roman => roman_numeral(level + 1),
            LevelLabels::Numbers => (level + 1).to_string(),
        }
    }
}

/// Returns the Roman numeral for a number below 40, which is more than any board has levels.
fn roman_numeral(number: usize) -> String {
    const UNITS: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    let tens = "X".repeat(number / 10);
    tens + UNITS[number % 10]
}

impl Board {
    /// Returns the ASCII name of `cell`, whose form is the same in every variant: `Cc3`, or `l4` on a
    /// flat board.
    pub(crate) fn machine_name(&self, cell: Cell) -> String {
        let square = self.square_name(cell);
        let is_flat = self.axes == 2;
        if is_flat {
            return square;
        }

        let level = LevelLabels::Latin.label(self.coordinates(cell).level());
        level + &square
    }

    /// Returns the name of `cell` with the variant's own label for the level: `γc3`, or `b4N`.
    pub(crate) fn display_name(&self, cell: Cell) -> String {
        let square = self.square_name(cell);
        if self.naming.levels == LevelLabels::Plates
            && let Some(plate) = self.plate_of(cell)
        {
            return square + &self.plate(plate).name;
        }
        if self.levels() == 1 {
            return square;
        }

        let level = self.level_label(self.coordinates(cell).level());
        level + &square
    }

    /// Returns the name of `cell` within its level: `c3`, or `c3_2` in the second stack of a
    /// four-dimensional board.
    pub(crate) fn square_name(&self, cell: Cell) -> String {
        let square = format!("{}{}", self.file_letter(cell), self.rank_number(cell));
        let has_stacks = self.axes > STACK_AXIS;
        if !has_stacks {
            return square;
        }

        let stack_number = self.coordinates(cell).by_axis[STACK_AXIS] + 1;
        format!("{square}_{stack_number}")
    }

    /// Describes the size of the board, as in "5×5×5". A board with several patches or with missing cells
    /// is no box, and is described by `cell_count` instead, as in "96 cells".
    pub(in crate::rules) fn size_name(&self, cell_count: usize) -> String {
        let is_box = self.patches == 1 && !self.has_missing_cells();
        if !is_box {
            return format!("{cell_count} cells");
        }

        let extents: Vec<String> = self.size[..self.axes].iter().map(u8::to_string).collect();
        extents.join("×")
    }

    /// Returns the variant's label for `level`, which counts from 0.
    pub(crate) fn level_label(&self, level: usize) -> String {
        self.naming.levels.label(level)
    }

    /// Returns what people call `level`, such as "sky", or `None` if it has only its label. Levels count
    /// from 0.
    pub(crate) fn level_name(&self, level: usize) -> Option<&str> {
        let name = self.naming.level_names.get(level)?;
        Some(name.as_str()).filter(|name| !name.is_empty())
    }

    /// Returns how the variant labels its levels.
    pub(crate) fn level_labels(&self) -> LevelLabels {
        self.naming.levels
    }

    /// Returns whether display names begin with the number of the level, as in `2g3`.
    pub(crate) fn has_numbered_levels(&self) -> bool {
        self.naming.levels == LevelLabels::Numbers
    }

    /// Returns the letter of the file of `cell`. The letters run on from one patch to the next.
    pub(crate) fn file_letter(&self, cell: Cell) -> char {
        let coordinates = self.coordinates(cell);
        let letters = self.file_letters(coordinates.patch.into());
        letters[coordinates.file()]
    }

    /// Returns the letters of the files of one patch.
    pub(crate) fn file_letters(&self, patch: usize) -> &[char] {
        let first_file = patch * self.files();
        &self.naming.files[first_file..first_file + self.files()]
    }

    /// Returns the index of the file with this letter, counted over all patches, or `None` if no file
    /// has the letter.
    pub(crate) fn file_index(&self, letter: char) -> Option<usize> {
        self.naming.files.iter().position(|&file_letter| file_letter == letter)
    }

    /// Returns the number that the rank of `cell` has in names.
    pub(crate) fn rank_number(&self, cell: Cell) -> usize {
        self.coordinates(cell).rank() + self.naming.first_rank
    }

    /// Returns the number that the lowest rank has in names, usually 1.
    pub(crate) fn first_rank(&self) -> usize {
        self.naming.first_rank
    }

    /// Converts a rank's number in a name to its index from 0. Returns `None` if the number is too low,
    /// but does not check whether it is too high.
    pub(crate) fn rank_index(&self, number: usize) -> Option<usize> {
        number.checked_sub(self.naming.first_rank)
    }
}
