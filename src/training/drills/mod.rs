//! Drills: endless random questions that train the eye, on the board of any variant. Every question is
//! answered by choosing cells.
//!
//! | file | job |
//! | --- | --- |
//! | `tasks` | makes up a random task for each drill |
//! | `empty_board` | the cells of an empty board, and a piece's moves on it |
//! | `answers` | judges the player's answers |
//! | `words` | the text of a question, and of the correction after a wrong answer |

mod answers;
mod empty_board;
mod tasks;
mod words;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::Prng;
use crate::rules::{Cell, Move, Piece, Position, Variant};

/// A kind of question. The player's progress stores these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Drill {
    /// Match a cell with its name.
    Names,
    /// Find every enemy piece that attacks a cell.
    Attackers,
    /// Find a move after which a piece cannot be taken.
    SafeCell,
    /// Bring a piece to a cell in the fewest moves.
    Route,
}

impl Drill {
    /// Every drill, in the order in which they are listed for the player.
    pub(crate) const ALL: [Drill; 4] = [Drill::Names, Drill::Attackers, Drill::SafeCell, Drill::Route];

    /// Returns the name that the player sees.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Drill::Names => "Name the cell",
            Drill::Attackers => "Find every attacker",
            Drill::SafeCell => "Find the safe cell",
            Drill::Route => "The fewest moves",
        }
    }
}

/// One question of a drill, with the player's answers to it so far.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub variant: Arc<Variant>,
    pub task: DrillTask,
    /// The cells that the player has chosen so far, in order. Some tasks need several.
    pub answers: Vec<Cell>,
    /// Whether the question was answered correctly, or `None` while it is still open.
    pub is_correct: Option<bool>,
}

/// What a question asks, together with its solution.
#[derive(Clone, Debug)]
pub(crate) enum DrillTask {
    /// Match `cell` with its name.
    Name {
        cell: Cell,
        /// The cells whose names the player chooses from, while `cell` is marked. If there are none, the
        /// player is given the name and clicks the cell.
        offered: Vec<Cell>,
    },
    /// Click every piece that attacks `cell`, apart from those of the player to move.
    Attackers {
        position: Position,
        cell: Cell,
        /// The cells of those pieces.
        attackers: Vec<Cell>,
    },
    /// Click a cell to which the piece on `from` can move without being taken.
    SafeCell {
        position: Position,
        from: Cell,
        /// Each of the piece's moves, with the cells of the pieces that could take it afterwards.
        moves: Vec<(Move, Vec<Cell>)>,
    },
    /// Click each cell on a shortest route of `piece`, across the empty board.
    Route {
        piece: Piece,
        /// One such route, from the piece's own cell to the goal. Any other of the same length is right too.
        shortest: Vec<Cell>,
    },
}

impl Question {
    /// Makes up a random question. Returns `None` if none can be found, as may happen in a variant with very
    /// few pieces.
    pub(crate) fn new(drill: Drill, variant: &Arc<Variant>, prng: &mut Prng) -> Option<Question> {
        // Many positions may be looked at, which is much quicker with the attack tables.
        variant.compile_tables();
        let task = tasks::random_task(drill, variant, prng)?;
        Some(Question { variant: variant.clone(), task, answers: Vec::new(), is_correct: None })
    }
}
