//! The window. Input sends commands, the game changes, and the board follows a `BoardState`.

pub(crate) mod board;
pub(crate) mod computer;
pub(crate) mod controls;
pub(crate) mod dialog;
pub(crate) mod dialogs;
pub(crate) mod export;
pub(crate) mod game;
pub(crate) mod notices;
pub(crate) mod persistence;
pub(crate) mod platform;
pub(crate) mod profile;
pub(crate) mod report;
pub(crate) mod requests;
pub(crate) mod schedule;
pub(crate) mod screens;
pub(crate) mod settings;
pub(crate) mod shell;
pub(crate) mod startup;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod widgets;
