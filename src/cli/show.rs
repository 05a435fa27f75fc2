//! The `show` command, which draws a position as text.
//!
//! Each flat grid of the board becomes a *panel*, and the panels stand side by side. There is one for each
//! level of a board in space, and one for each patch, which is a player's part of a board for three. A board
//! with a fourth axis has several stacks of levels, and gets a row of panels for each stack.
//!
//! ```text
//!    A          B
//!  3 . . .    3 . k .
//!  2 P P P    2 . . .
//!  1 R K R    1 . . .
//!    a b c      a b c
//! ```

use std::io::Write;

use super::failure::Failure;
use crate::notation::{describe_state, write_position};
use crate::rules::{Board, Cell, Game, LevelLabels, Player, Position};

/// The space between two panels.
const PANEL_GAP: &str = "   ";

/// The index of the axis along which the stacks lie. It comes after those of the files, ranks and levels.
const STACK_AXIS: usize = 3;

/// Prints the board, then the position in a form that `--position` accepts, and then the state of the game.
pub(super) fn run(game: &Game, out: &mut impl Write) -> Result<(), Failure> {
    let position = game.position();
    writeln!(out, "{}", draw_board(position))?;
    writeln!(out, "{}", write_position(position))?;
    writeln!(out, "{}", describe_state(game))?;
    Ok(())
}

/// Draws all of a board's panels. Every line of the text ends with a newline.
fn draw_board(position: &Position) -> String {
    let board = &position.variant().board;
    let mut text = String::new();
    for stack in 0..board.extent(STACK_AXIS) {
        let mut drawn_panels = Vec::new();
        for patch in 0..board.patches() {
            for level in 0..board.levels() {
                let panel = Panel { position, board, patch, level, stack };
                drawn_panels.push(panel.draw());
            }
        }
        text += &join_side_by_side(&drawn_panels);
    }
    text
}

/// Joins panels, each given as its lines, into one text. A line that is blank in every panel is left out.
fn join_side_by_side(panels: &[Vec<String>]) -> String {
    // All panels have the same size. Their first line is a heading, and their second a rank of full width.
    let first_panel = &panels[0];
    let height = first_panel.len();
    let width = first_panel[1].chars().count();

    let mut text = String::new();
    for row in 0..height {
        let padded_parts: Vec<String> = panels.iter().map(|lines| format!("{:width$}", lines[row])).collect();
        let line = padded_parts.join(PANEL_GAP);
        if !line.trim().is_empty() {
            text.push_str(line.trim_end());
            text.push('\n');
        }
    }
    text
}

/// One flat grid of files and ranks in a position.
struct Panel<'a> {
    position: &'a Position,
    board: &'a Board,
    patch: usize,
    level: usize,
    stack: usize,
}

impl Panel<'_> {
    /// Returns the panel's lines: a heading, the ranks from the highest down, and the files' letters.
    fn draw(&self) -> Vec<String> {
        let mut lines = vec![format!("   {}{}", self.level_label(), self.stack_label())];
        for rank in (0..self.board.ranks()).rev() {
            lines.push(self.draw_rank(rank));
        }
        lines.push(self.draw_file_letters());
        lines
    }

    /// Returns the name of the panel's level. It is empty on a board with a single level.
    fn level_label(&self) -> String {
        if self.board.level_labels() == LevelLabels::Plates {
            self.plate_names().join(" ")
        } else if self.board.levels() > 1 {
            self.board.level_label(self.level)
        } else {
            String::new()
        }
    }

    /// Returns the names of the plates, the separate small boards, that are on this level in this position.
    fn plate_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for plate_id in self.board.plate_ids() {
            let plate = self.board.plate(plate_id);
            let first_cell = plate.cells[0];
            if self.board.coordinates(first_cell).level() == self.level && self.position.has_cell(first_cell)
            {
                names.push(plate.name.as_str());
            }
        }
        names
    }

    /// Returns the suffix that names the panel's stack, such as `_2`. It is empty on a board without a fourth
    /// axis.
    fn stack_label(&self) -> String {
        let has_stacks = self.board.axes() > STACK_AXIS;
        if has_stacks { format!("_{}", self.stack + 1) } else { String::new() }
    }

    /// Returns the line for one rank: its number, and then its cells. A missing cell is left blank.
    fn draw_rank(&self, rank: usize) -> String {
        let width = self.cell_width();
        let rank_number = self.board.first_rank() + rank;

        let mut line = format!("{rank_number:>2}");
        for file in 0..self.board.files() {
            let symbol = match self.cell_at(file, rank) {
                Some(cell) => cell_symbol(self.position, cell),
                None => String::new(),
            };
            line += &format!("{symbol:>width$}");
        }
        line
    }

    /// Returns the line of letters that goes below the ranks.
    fn draw_file_letters(&self) -> String {
        let width = self.cell_width();

        // The line starts with a blank as wide as a rank's number.
        let mut line = String::from("  ");
        for letter in self.board.file_letters(self.patch) {
            line += &format!("{letter:>width$}");
        }
        line
    }

    /// Returns the cell at a place in the panel, or `None` if the board has none there in this position.
    fn cell_at(&self, file: usize, rank: usize) -> Option<Cell> {
        let coordinates = [file, rank, self.level, self.stack].map(|coordinate| coordinate as i32);
        self.board.cell_at(self.patch, coordinates).filter(|&cell| self.position.has_cell(cell))
    }

    /// Returns how many characters a cell takes: those of the longest symbol, and a space.
    fn cell_width(&self) -> usize {
        if has_three_players(self.position) { 3 } else { 2 }
    }
}

/// Returns the symbol for what stands on a cell, or `.` if it is empty.
///
/// With two players, White's pieces are capitals and Black's are small letters. With three, the owner's
/// initial goes in front: `wK`, `bK`, `rK`.
fn cell_symbol(position: &Position, cell: Cell) -> String {
    let Some(piece) = position.piece_on(cell) else {
        return ".".into();
    };
    let letter = position.variant().piece(piece.kind).letter;

    if has_three_players(position) {
        let initial: String = piece.owner.name().chars().take(1).collect();
        format!("{}{letter}", initial.to_lowercase())
    } else if piece.owner == Player::White {
        letter.into()
    } else {
        letter.to_ascii_lowercase().into()
    }
}

fn has_three_players(position: &Position) -> bool {
    position.variant().players().len() > 2
}
