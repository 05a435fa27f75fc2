//! Deciding which children of a node must be written in a variation that repeats the node's move.
//!
//! A variation in PGN *replaces* the move before it. So a continuation that replaces no move has to go into a
//! variation that plays the last move again. This happens in two cases:
//!
//! - Analysis goes on after the game's last move: `2. Bc1Ec1 (2. Bc1Ec1 Ec5Ec4)`.
//! - A move is the alternative to an event, in a game that other programs may read:
//!   `1. e4 (1. e4 e5) {[%out Black resigns]}`. To those programs the event is a mere comment, so they would
//!   take a variation after it to replace `1. e4`.

use crate::notation::write_move::has_san;
use crate::rules::{Action, Game, NodeId};

/// The children of a node, in two groups by how they are written.
pub(in crate::notation::pgn) struct ChildGroups<'a> {
    /// The children that follow the node in the usual way: the first continues its line, and the others are
    /// variations of the first.
    pub direct: &'a [NodeId],
    /// The children that are written in a variation that repeats the node's move.
    pub after_repeat: &'a [NodeId],
}

impl<'a> ChildGroups<'a> {
    /// Groups the children of `node`, in a game whose main line ends at `main_line_end`.
    pub(in crate::notation::pgn) fn of_node(
        game: &'a Game,
        node: NodeId,
        main_line_end: NodeId,
    ) -> ChildGroups<'a> {
        let children = game.children(node);

        // The root has no move that could be repeated.
        if node == main_line_end && node != Game::ROOT {
            return ChildGroups { direct: &[], after_repeat: children };
        }

        // Other programs read only the games whose moves are in Standard Algebraic Notation (SAN).
        let is_followed_by_event = children.first().is_some_and(|&first_child| !is_move(game, first_child));
        if is_move(game, node) && is_followed_by_event && has_san(game.variant()) {
            let (event, alternatives) = children.split_at(1);
            return ChildGroups { direct: event, after_repeat: alternatives };
        }

        ChildGroups { direct: children, after_repeat: &[] }
    }
}

/// Whether a node is a move or a null move, rather than an event or the root.
fn is_move(game: &Game, node: NodeId) -> bool {
    matches!(game.action(node), Some(Action::Move(_) | Action::NullMove(..)))
}
