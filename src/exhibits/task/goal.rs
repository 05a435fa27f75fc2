//! What a task asks the learner to do.

use crate::rules::{Cell, Move};

/// The task of one step of a lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LessonTask {
    /// What the learner must achieve.
    pub goal: TaskGoal,
    pub hint: String,
    /// What the learner is told once the task is solved.
    pub praise: String,
}

/// What the learner must achieve in a task.
///
/// A goal with a `piece` is a *solo task*: only the piece on that cell moves, again and again, and
/// nobody replies. Every other task takes a single action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TaskGoal {
    /// Turn the view. The window judges this, since it takes no move.
    TurnCamera,
    /// Slide the levels apart. The window judges this, since it takes no move.
    SlideApart,
    /// Click this cell.
    Click(Cell),
    /// Capture every enemy piece.
    TakeAll { piece: Cell },
    /// Bring the piece to `target`.
    Visit { piece: Cell, target: Cell },
    /// Promote the piece.
    Promote { piece: Cell },
    /// Make this move.
    Play(Move),
    /// Give check.
    Check,
    /// Get out of check.
    Escape,
    /// Give mate in one move.
    Mate,
}

impl TaskGoal {
    /// Returns whether the learner reaches this goal by moving pieces.
    pub(super) fn is_reached_by_moves(self) -> bool {
        !matches!(self, TaskGoal::TurnCamera | TaskGoal::SlideApart | TaskGoal::Click(_))
    }

    /// Returns the cell of the one piece that may move, or `None` if this is not a solo task.
    pub(super) fn solo_piece_cell(self) -> Option<Cell> {
        match self {
            TaskGoal::TakeAll { piece } | TaskGoal::Visit { piece, .. } | TaskGoal::Promote { piece } => {
                Some(piece)
            }
            _ => None,
        }
    }

    /// Returns the goal of a solo task after its piece has moved to `cell`. Other goals stay as they are.
    pub(super) fn with_piece_on(self, cell: Cell) -> TaskGoal {
        match self {
            TaskGoal::TakeAll { .. } => TaskGoal::TakeAll { piece: cell },
            TaskGoal::Visit { target, .. } => TaskGoal::Visit { piece: cell, target },
            TaskGoal::Promote { .. } => TaskGoal::Promote { piece: cell },
            _ => self,
        }
    }
}
