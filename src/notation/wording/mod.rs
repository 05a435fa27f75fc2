//! Puts the verdicts of the rules into English sentences.
//!
//! | file | says |
//! | --- | --- |
//! | `illegal_move` | why a move is illegal: "the pawn on Aa2 is in the way" |
//! | `outcome` | how a game has ended: "White wins: Black is mated" |
//! | `progress` | what was done in a game, and how it stands: "Black to move, in check" |

mod illegal_move;
mod outcome;
mod progress;

pub(crate) use illegal_move::{describe_piece, explain_illegal_move};
pub(crate) use outcome::{Ending, describe_ending, describe_outcome};
pub(crate) use progress::{describe_action, describe_node, describe_state};
