//! The Universal Chess Interface, from both ends: as the engine, and as the one who drives an engine.

mod client;
mod command;
mod go;
mod line;
pub(crate) mod matches;
mod move_form;
mod offered_option;
mod options;
mod process;
mod reply;
mod server;
mod worker;

pub(crate) use client::{BestMove, ClientError, UciClient};
pub(crate) use move_form::MoveForm;
pub(crate) use server::serve;

/// What the protocol plays until `UCI_Variant` says otherwise.
pub(crate) const FIRST_VARIANT: &str = "chess";
/// The name of the option that chooses the variant.
pub(crate) const VARIANT_OPTION: &str = "UCI_Variant";
/// The name of our own option that holds a variant's choices, as `KEY=VALUE KEY=VALUE`.
pub(crate) const CHOICES_OPTION: &str = "VariantOptions";
/// The name of the option that tells an engine that it will be allowed to ponder.
const PONDER_OPTION: &str = "Ponder";
/// The name of the option that weakens an engine.
const SKILL_OPTION: &str = "Skill Level";

/// How the protocol writes an empty string.
const EMPTY: &str = "<empty>";
/// How the protocol writes a null move.
const NULL_MOVE: &str = "0000";
