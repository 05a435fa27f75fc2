//! Arranges the game's tree of moves as a flat list of rows, which the panel draws.
//!
//! All rows have one height, so the panel can tell which are in view, and only those cost anything. A
//! variation stands below the move that it replaces, one level deeper:
//!
//! ```text
//! 1  e4  e5       depth 0, the main line
//! | 1  …   c5     depth 1, a variation in place of e5
//! | 2  Nf3
//! 2  Bc4          depth 0 again
//! ```

use std::collections::HashMap;

use bevy::prelude::*;

use crate::app::game::CurrentGame;
use crate::app::settings::Settings;
use crate::notation::{self, NotationStyle};
use crate::rules::{Action, Game, NodeId, Piece, PlayedMove, Player};
use crate::text::wrap_to_columns;

/// The length at which a comment on the main line is wrapped, in characters. It fits the narrowest panel.
const COMMENT_WIDTH: usize = 34;
/// The depth beyond which variations are not indented any further.
pub(super) const MAX_INDENT_DEPTH: usize = 4;
/// The number of columns in a row of moves, which is the most players that a game can have.
const MAX_COLUMNS: usize = 3;
/// The most annotation glyphs, such as `!?`, that are shown after a move.
const MAX_GLYPHS: usize = 2;

/// The rows of the move list, and other facts that the panel would otherwise work out in every frame.
#[derive(Resource, Default)]
pub(crate) struct MoveList {
    pub rows: Vec<MoveListRow>,
    /// The index of the row that leads to the position on the board, if there is such a row.
    pub current_row: Option<usize>,
    /// The pieces captured up to the position on the board, each with the player who captured it.
    pub captured: Vec<(Player, Piece)>,
    /// Whether the position on the board belongs to the main line.
    pub is_on_main_line: bool,

    /// The text of each move or event that has been written out so far.
    action_texts: HashMap<NodeId, String>,
    /// The notation in which `action_texts` are written.
    style: NotationStyle,
    /// A copy of the game. Writing a move takes the position before it, and this copy can go there without
    /// moving the cursor of the real game.
    game_copy: Option<Game>,
    /// The state of the game at the last update.
    updated_for: Option<GameVersion>,
}

/// One row of the move list. Its `depth` is 0 on the main line, 1 in a variation of that, and so on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum MoveListRow {
    /// The moves that share a move number.
    Round {
        depth: usize,
        number: u32,
        /// A column for each player, in the order of play: `None` if the player has no move in this row.
        moves: [Option<NodeId>; MAX_COLUMNS],
        /// Whether this is the first row of moves in a variation.
        starts_variation: bool,
    },
    /// Something other than a move, such as a resignation.
    Event { depth: usize, node: NodeId },
    /// One line of a comment on `node`.
    Comment { depth: usize, node: NodeId, text: String },
}

/// Identifies a game, its contents and its cursor, in order to notice when any of them changes.
#[derive(Clone, Copy, PartialEq)]
struct GameVersion {
    serial: u64,
    revision: u64,
    cursor: NodeId,
}

/// Brings the [`MoveList`] up to date with the current game, redoing only what has become outdated.
pub(super) fn update_move_list(
    current: Res<CurrentGame>,
    settings: Res<Settings>,
    mut move_list: ResMut<MoveList>,
) {
    let game = current.game();
    let version =
        GameVersion { serial: current.serial, revision: current.revision(), cursor: game.current() };
    let previous = move_list.updated_for;
    move_list.updated_for = Some(version);

    let is_new_game = previous.is_none_or(|previous| previous.serial != version.serial);
    if is_new_game || move_list.style != settings.notation {
        move_list.action_texts.clear();
        move_list.style = settings.notation;
    }
    if previous == Some(version) {
        return;
    }

    let is_edited = previous.is_some_and(|previous| previous.revision != version.revision);
    if is_new_game || is_edited {
        move_list.rows = build_rows(game);
        move_list.game_copy = None;
    }

    move_list.current_row = move_list.rows.iter().position(|row| row.belongs_to(version.cursor));
    move_list.captured = game.captures();
    move_list.is_on_main_line = game.is_on_main_line(version.cursor);
}

impl MoveList {
    /// Returns the text of a node in the list: a move in the player's notation or an event in words, followed
    /// by its annotation glyphs.
    pub(crate) fn label(&mut self, game: &Game, node: NodeId) -> String {
        let mut label = String::new();

        // An event has a row of its own. At the start of a variation it would seem to follow the move that it
        // really replaces.
        let is_move = matches!(game.action(node), Some(Action::Move(_)));
        if game.starts_variation(node) && !is_move {
            label.push_str("Instead: ");
        }

        label.push_str(self.action_text(game, node));
        for &glyph in game.notes(node).glyphs.iter().take(MAX_GLYPHS) {
            label.push_str(&notation::glyph_text(glyph));
        }
        label
    }

    /// Returns the move or event at `node` as text, which is written once and then cached. The text of the
    /// root is empty.
    fn action_text(&mut self, game: &Game, node: NodeId) -> &str {
        let Some(action) = game.action(node) else { return "" };
        let Some(parent) = game.parent(node) else { return "" };

        self.action_texts.entry(node).or_insert_with(|| {
            let game_copy = self.game_copy.get_or_insert_with(|| game.clone());
            game_copy.go_to(parent);
            notation::describe_action(game_copy.position(), action, self.style)
        })
    }
}

impl MoveListRow {
    /// Returns how deeply the row is nested in variations, which is 0 on the main line.
    pub(super) fn depth(&self) -> usize {
        match *self {
            MoveListRow::Round { depth, .. }
            | MoveListRow::Event { depth, .. }
            | MoveListRow::Comment { depth, .. } => depth,
        }
    }

    /// Returns whether the row shows the move, the event or a comment of `wanted`.
    fn belongs_to(&self, wanted: NodeId) -> bool {
        match *self {
            MoveListRow::Round { moves, .. } => moves.contains(&Some(wanted)),
            MoveListRow::Event { node, .. } | MoveListRow::Comment { node, .. } => node == wanted,
        }
    }
}

/// A node of the game that has yet to be added to the rows.
#[derive(Clone, Copy)]
struct PendingNode {
    node: NodeId,
    depth: usize,
    /// Whether the row above belongs to another line, so that this node's move must not join it.
    needs_new_row: bool,
}

/// Returns the rows for the whole game, by a depth-first walk of its tree with an explicit stack.
fn build_rows(game: &Game) -> Vec<MoveListRow> {
    let mut rows = Vec::new();
    let mut stack = vec![PendingNode { node: Game::ROOT, depth: 0, needs_new_row: false }];

    while let Some(pending) = stack.pop() {
        let PendingNode { node, depth, .. } = pending;
        let notes = game.notes(node);

        add_comment(&mut rows, pending, notes.preface_comment());
        match game.action(node) {
            Some(Action::Move(played)) => add_move(&mut rows, game, pending, played),
            Some(_) => rows.push(MoveListRow::Event { depth, node }),
            None => {}
        }
        add_comment(&mut rows, pending, &notes.comment);

        // What is pushed last is listed first, so the node's alternatives come before the rest of its line.
        let alternatives = alternatives_to(game, node);
        match game.next_in_line(node) {
            Some(next) => {
                stack.push(PendingNode { node: next, depth, needs_new_row: !alternatives.is_empty() });
            }
            // The line ends here, but moves may have been tried beyond its end.
            None => push_variations(&mut stack, game.variations(node), depth + 1),
        }
        push_variations(&mut stack, alternatives, depth + 1);
    }
    rows
}

/// Returns the first nodes of the variations that replace `node`.
///
/// A node that itself starts a variation has none, since its siblings are listed under the move that they
/// all replace.
fn alternatives_to(game: &Game, node: NodeId) -> &[NodeId] {
    match game.parent(node) {
        Some(parent) if !game.starts_variation(node) => game.variations(parent),
        _ => &[],
    }
}

/// Pushes the first nodes of some variations in reverse, so that they are popped in their own order.
fn push_variations(stack: &mut Vec<PendingNode>, first_nodes: &[NodeId], depth: usize) {
    for &node in first_nodes.iter().rev() {
        stack.push(PendingNode { node, depth, needs_new_row: true });
    }
}

/// Adds a row for each line of a comment. An empty comment adds none.
fn add_comment(rows: &mut Vec<MoveListRow>, pending: PendingNode, comment: &str) {
    // Each level of indentation takes about the width of one character.
    let width = COMMENT_WIDTH - pending.depth.min(MAX_INDENT_DEPTH);
    for text in wrap_to_columns(comment, width) {
        rows.push(MoveListRow::Comment { depth: pending.depth, node: pending.node, text });
    }
}

/// Puts a move into its player's column: in the last row if it belongs there, and otherwise in a new row.
fn add_move(rows: &mut Vec<MoveListRow>, game: &Game, pending: PendingNode, played: PlayedMove) {
    let order_of_play = &game.variant().turn_order;
    let column = order_of_play.iter().position(|&player| player == played.player).unwrap_or(0);

    if !pending.needs_new_row
        && let Some(MoveListRow::Round { number, moves, .. }) = rows.last_mut()
        && *number == played.round
        && moves[column..].iter().all(Option::is_none)
    {
        moves[column] = Some(pending.node);
        return;
    }

    let mut moves = [None; MAX_COLUMNS];
    moves[column] = Some(pending.node);
    rows.push(MoveListRow::Round {
        depth: pending.depth,
        number: played.round,
        moves,
        starts_variation: game.starts_variation(pending.node),
    });
}
