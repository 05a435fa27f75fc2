//! The questions that opening, saving and quitting may have to ask the player.
//!
//! The `persistence` plugin raises a question by setting the `Dialog` resource. The answer usually goes
//! back to it as a `FileRequest`.
//!
//! - `dialog` picks the question to ask, and acts on the answer.
//! - `opening`, `saving` and `quitting` hold the questions themselves.
//! - `prompt` has the frame, the row of buttons and the type of answer that they all share.

mod dialog;
mod opening;
mod prompt;
mod quitting;
mod saving;

pub(super) use dialog::show;
