//! What a topic shows on the board, as plain data for the window or for a printed diagram.

use std::collections::HashMap;
use std::sync::Arc;

use crate::diagram::{Diagram, Explanation, Mark, MoveTarget};
use crate::models::{MarkColours, Rgb};
use crate::rules::{Cell, Piece, Variant};

/// A board with the pieces, colours and marks of one topic.
pub(crate) struct TopicView {
    /// The variant to which the board and the pieces belong.
    pub variant: Arc<Variant>,
    /// What stands on each cell, indexed by cell.
    pub pieces: Vec<Option<Piece>>,
    /// The colour that replaces each cell's own, indexed by cell. The list is empty if the topic colours no
    /// cells.
    pub cell_colours: Vec<Option<Rgb>>,
    /// The dots, labels, lines and the like that are drawn on the board.
    pub marks: Vec<Mark>,
    /// The cells to which a piece can move. The window shows them as it shows the legal moves in a game.
    pub targets: Vec<MoveTarget>,
    /// What is shown while the pointer is on a cell.
    pub explanations: HashMap<Cell, Explanation>,
    /// Whether the board is drawn as a lattice of rods, with a knot for each cell.
    pub shows_lattice: bool,
}

impl TopicView {
    /// Returns the variant's board with nothing on it.
    pub(super) fn empty(variant: &Arc<Variant>) -> TopicView {
        TopicView {
            variant: variant.clone(),
            pieces: vec![None; variant.board.cell_count()],
            cell_colours: Vec::new(),
            marks: Vec::new(),
            targets: Vec::new(),
            explanations: HashMap::new(),
            shows_lattice: false,
        }
    }

    /// Gives every cell a place in the list of colours, so that a topic can colour some of them.
    pub(super) fn start_colouring_cells(&mut self) {
        self.cell_colours = vec![None; self.variant.board.cell_count()];
    }

    /// Sets the text that is shown, without further marks, while the pointer is on a cell.
    pub(super) fn explain_cell(&mut self, cell: Cell, text: String) {
        self.explanations.insert(cell, Explanation { text, marks: Vec::new() });
    }

    /// Turns the view into a diagram for print, in which a target is a dot, or a ring if it is a capture.
    pub(crate) fn into_diagram(self, colours: MarkColours) -> Diagram {
        let mut marks = self.marks;
        for target in &self.targets {
            if target.is_capture {
                marks.push(Mark::Ring(target.cell, colours.target));
            } else {
                marks.push(Mark::Dot(target.cell, colours.target));
            }
        }
        Diagram {
            pieces: self.pieces,
            cell_colours: self.cell_colours,
            marks,
            ..Diagram::empty(&self.variant)
        }
    }
}
