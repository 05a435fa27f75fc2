//! Making a move on the board: picking up a piece, aiming it at a target, and choosing a promotion.
//!
//! This is plain logic over a `Game`. It uses no Bevy system and no screen, and it never changes the game.
//!
//! - `selection`: [`Interaction`], the state machine that turns clicks and drags into moves.
//! - `movable`: what the player to move can pick up, and its legal moves.
//! - `history`: the moves that led to the position, for highlighting and animating them.
//! - `describe`: builds the `BoardState` that shows a game and its selection.
//! - `rule_marks`: marks that explain unusual rules.

mod describe;
mod history;
mod movable;
mod rule_marks;
mod selection;

pub(crate) use movable::accepts_moves;
pub(crate) use selection::Interaction;
