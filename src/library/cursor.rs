//! Writing a game's cursor as text, so that a resumed game shows the same move as before.
//!
//! The cursor is a node in the game's tree of moves, and the text gives the path to it from the root. The
//! first number is the node's depth. A word `DEPTH:BRANCH` follows for each node at which the path takes
//! another child than the first. So `12` is the twelfth node of the main line, and `12 5:1` lies in the first
//! variation that starts after the fifth node.

use std::collections::HashMap;

use crate::rules::{Game, NodeId};

/// Returns the text for a game's cursor, such as `12 5:1`.
pub(crate) fn encode_cursor(game: &Game) -> String {
    let mut path_from_root: Vec<NodeId> = game.ancestry(game.current()).collect();
    path_from_root.reverse();

    let cursor_depth = path_from_root.len() - 1;
    let mut text = cursor_depth.to_string();
    for depth in 0..cursor_depth {
        let children = game.children(path_from_root[depth]);
        let next_node = path_from_root[depth + 1];
        if let Some(branch) = children.iter().position(|&child| child == next_node)
            && branch > 0
        {
            text.push_str(&format!(" {depth}:{branch}"));
        }
    }
    text
}

/// Returns the node that a text from [`encode_cursor`] stands for, or `None` if the text is malformed or the
/// game has no such node.
pub(crate) fn decode_cursor(game: &Game, text: &str) -> Option<NodeId> {
    let mut words = text.split(' ');
    let cursor_depth: usize = words.next()?.parse().ok()?;

    let mut branch_by_depth: HashMap<usize, usize> = HashMap::new();
    for word in words {
        let (depth, branch) = word.split_once(':')?;
        branch_by_depth.insert(depth.parse().ok()?, branch.parse().ok()?);
    }

    let mut node = Game::ROOT;
    for depth in 0..cursor_depth {
        let branch = branch_by_depth.get(&depth).copied().unwrap_or(0);
        node = *game.children(node).get(branch)?;
    }
    Some(node)
}
