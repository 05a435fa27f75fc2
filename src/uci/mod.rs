//! The Universal Chess Interface (UCI), a line-based protocol between a chess engine and a client
//! such as a graphical interface. This folder implements both ends.
//!
//! Raumschach as the engine:
//! - `server` reads commands and carries them out.
//! - `command`, `go` and `options` parse the commands and hold the engine's options.
//! - `worker` searches on a second thread, which the first steers through `search_signals`.
//! - `output` writes the replies of both threads.
//!
//! Raumschach as the client of another program:
//! - `client` sends requests and waits for their answers.
//! - `process` starts and ends the program.
//! - `reply` and `offered_option` parse what the program sends.
//! - `matches` plays two programs against each other.
//!
//! Both ends use `line` to read and split lines, and `move_form` to write and read moves.

mod client;
mod command;
mod go;
mod line;
pub(crate) mod matches;
mod move_form;
mod offered_option;
mod options;
mod output;
mod process;
mod reply;
mod search_signals;
mod server;
mod worker;

pub(crate) use client::{BestMove, ClientError, UciClient};
pub(crate) use move_form::MoveForm;
pub(crate) use server::serve;

/// The variant that an engine plays until `UCI_Variant` is set.
const DEFAULT_VARIANT: &str = "chess";
/// The name of the option that chooses the variant.
const VARIANT_OPTION: &str = "UCI_Variant";
/// The name of our own option that holds a variant's rule choices, as `KEY=VALUE KEY=VALUE`.
const CHOICES_OPTION: &str = "VariantOptions";
/// The name of the option that allows an engine to ponder: to think on the opponent's time.
const PONDER_OPTION: &str = "Ponder";
/// The name of the option that weakens an engine.
const SKILL_OPTION: &str = "Skill Level";

/// How the protocol writes an empty string.
const EMPTY_STRING: &str = "<empty>";
/// How the protocol writes a null move, which passes the turn.
const NULL_MOVE: &str = "0000";
