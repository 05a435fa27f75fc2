//! A game: a tree of moves and other actions, and a cursor in that tree.
//!
//! Each node of the tree stands for a position, and is reached from its parent by one [`Action`]. The first
//! child of a node continues its *line*, and the other children begin *variations*. The line that starts
//! at the root is the *main line*. The *cursor* is the node at which the game is looked at and played on.
//!
//! The nodes store no positions. The game keeps the position at the cursor, and moves the cursor by
//! unmaking and making moves.
//!
//! | module | job |
//! | --- | --- |
//! | `action` | what can happen in a game |
//! | `node` | the nodes of the tree, and what each one records |
//! | `play` | playing moves and ending the game, at the cursor |
//! | `cursor` | moving the cursor, and looking back from it |
//! | `lines` | following the main line and the variations |
//! | `editing` | reordering, removing and restoring lines |
//! | `annotation` | the comments and drawings on a move |

mod action;
mod annotation;
mod cursor;
mod editing;
mod lines;
mod node;
mod play;

pub(crate) use action::{Action, PlayedMove};
pub(crate) use annotation::{Brush, Drawing, Notes};
pub(crate) use node::NodeId;

use std::collections::HashMap;
use std::sync::Arc;

use super::{Outcome, Position, Variant};
use node::TreeNode;

/// A position together with its history, so that a draw by repetition can be recognised. A game that is
/// read from a file keeps the file's tags, comments and variations.
#[derive(Clone, Debug)]
pub struct Game {
    /// The PGN tags as `(name, value)`, in the file's order: the players' names, the date and so on.
    pub(crate) tags: Vec<(String, String)>,
    /// PGN's escape lines, which are meant for other programs, from above or among the tags. Each is
    /// stored without its `%`.
    pub(crate) escape_lines: Vec<String>,
    pub(crate) unusual_result: Option<UnusualResult>,
    /// Every node that was ever made, indexed by [`NodeId`]. A node that is taken out of the tree stays
    /// in this list, so no id ever changes.
    nodes: Vec<TreeNode>,
    /// The cursor.
    current: NodeId,
    /// If this is set, the main line stops at this node, and all the node's children begin variations.
    main_line_stop: Option<NodeId>,
    /// How often each [`Position::key`] occurs on the path from the root to the cursor.
    ///
    /// Unlike in chess, no move counts as irreversible and clears this: some pawns can move backwards,
    /// and captured pieces can return.
    occurrences: HashMap<u64, u32>,
    /// The position at the root.
    start: Position,
    /// The position at the cursor.
    position: Position,
}

/// A result in a file that is none of the usual scores, such as `0-0` for a double forfeit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UnusualResult {
    /// The result as the file writes it.
    pub text: String,
    /// The result holds only while the main line ends at this node.
    pub end: NodeId,
}

impl Game {
    /// Creates a game that starts from `position`, with no moves yet.
    pub fn new(position: Position) -> Game {
        let root = TreeNode::root(&position);
        let occurrences = HashMap::from([(root.key, 1)]);
        Game {
            tags: Vec::new(),
            escape_lines: Vec::new(),
            unusual_result: None,
            nodes: vec![root],
            current: Game::ROOT,
            main_line_stop: None,
            occurrences,
            start: position.clone(),
            position,
        }
    }

    /// Returns the rules that the game is played by.
    pub fn variant(&self) -> &Arc<Variant> {
        self.position.variant()
    }

    /// Returns the position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Returns the current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Returns how the game has ended in the current position, or `None` if it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_at(self.current)
    }

    /// Returns the value of the tag `name`, or `None` if there is no such tag. The case of the name is
    /// ignored.
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        let index = self.tag_index(name)?;
        let (_name, value) = &self.tags[index];
        Some(value)
    }

    /// Changes the tag `name`, or adds it after the others. An empty value removes the tag.
    pub(crate) fn set_tag(&mut self, name: &str, value: &str) {
        let Some(index) = self.tag_index(name) else {
            if !value.is_empty() {
                self.tags.push((name.into(), value.into()));
            }
            return;
        };

        if value.is_empty() {
            self.tags.remove(index);
        } else {
            let (_name, stored_value) = &mut self.tags[index];
            *stored_value = value.into();
        }
    }

    /// Returns the index of the first tag with this name, ignoring case.
    fn tag_index(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|(tag_name, _value)| tag_name.eq_ignore_ascii_case(name))
    }
}
