//! The message with which the rest of the app changes the current game.

use bevy::prelude::*;

use super::current::GameNode;
use super::navigation::Navigation;
use crate::app::board::BoardInput;
use crate::notation::Viewpoint;
use crate::online::protocol::Request;
use crate::rules::{Move, NodeId, Player};
use crate::session::{PlayerAction, Rewrite, Seat, TimeControl};

/// A change to the current game, or to which of its positions is shown.
///
/// A game is a tree of moves with a node for each position. The *live* position is the end of its main
/// line, where play goes on.
#[derive(Message, Clone, Debug)]
pub(crate) enum GameCommand {
    /// Passes on a click, a drag or a drawing on the board. A click or a drag may complete a move.
    Input(BoardInput),
    /// Plays a human's move in the shown position. Outside the live position it becomes a variation.
    Play(Move),
    /// Submits what a computer player has decided to do at a node. It is ignored if that node has stopped
    /// being the live position meanwhile.
    ComputerAction(GameNode, Player, PlayerAction),
    /// Adds these moves as a variation that starts at a node, and shows where they lead.
    TryLine(GameNode, Vec<Move>),

    /// Shows the position at a node.
    GoTo(NodeId),
    /// Shows another position, chosen relative to the shown one.
    Navigate(Navigation),

    /// Stops or restarts the clocks, or a game that computers play among themselves.
    TogglePause,
    /// Resigns the game for a player.
    Resign(Player),
    /// Offers or accepts a draw for every human player who is still in the game.
    AgreeToDraw,
    /// Sends a request to the server of a game by link.
    Ask(Request),

    /// Takes back or deletes moves, or continues the game from another node. If that would change a
    /// finished game, the player is asked first.
    Rewrite(Rewrite),
    /// Rewrites the moves even of a finished game. It is sent once the player has confirmed the change.
    ConfirmedRewrite(Rewrite),
    /// Undoes the last edit. In the live position, if the last move is newer than that edit, it takes back
    /// the move instead.
    UndoOrTakeBack,
    /// Undoes the last edit of the game's moves or notes.
    Undo,
    /// Repeats the edit that was last undone.
    Redo,

    /// Sets the comment that stands after a move.
    SetComment(NodeId, String),
    /// Sets the comment that stands before a move.
    SetPreface(NodeId, String),
    /// Sets a move's judgement, such as `!` or `??`, as a PGN annotation glyph. `None` removes it.
    SetJudgement(NodeId, Option<u8>),
    /// Stores the text of the coach's review at each of these nodes. The number is the
    /// `CurrentGame::serial` of the reviewed game, so that a late review never lands in another one.
    StoreReview(u64, Vec<(NodeId, String)>),
    /// Removes the arrows and circles from the shown position.
    ClearDrawings,
    /// Stores a camera viewpoint with the shown position. `None` removes it.
    SetViewpoint(Option<Viewpoint>),

    /// Sets who plays a side: their name, and whether they are a human or the computer.
    SetSeat(Player, Seat),
    /// Resets the clocks to a time control. `None` removes them.
    SetClocks(Option<TimeControl>),
}
