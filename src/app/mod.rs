//! The desktop app: a Bevy window with a 3D board and egui panels.
//!
//! Data flows one way. Input becomes messages, the messages change the game, the visible screen describes the
//! game as a `BoardState`, and the board draws that. Start reading at [`startup`], which assembles the app,
//! and at [`schedule`], which gives the order of a frame.
//!
//! These modules hold what all plugins share:
//!
//! | module | holds |
//! | --- | --- |
//! | [`schedule`] | the screens, and the system sets that order a frame |
//! | [`controls`] | what a key, a menu item or a button can ask for |
//! | [`requests`] | requests to start, open, save and export games |
//! | [`dialog`] | which dialog is open |
//! | [`notices`] | the short messages in a corner of the window |
//! | [`settings`] | the preferences that the player chooses |
//! | [`profile`] | what the program remembers by itself |
//!
//! Each of these plugins uses only the plugins above it:
//!
//! | plugin | job |
//! | --- | --- |
//! | [`platform`] | the window, the graphics device, sound, redrawing and background jobs |
//! | [`widgets`] | the egui theme and widgets, and the placing of panels |
//! | [`board`] | draws a position, and reports the input on it |
//! | [`game`] | the current game, and the commands that change it |
//! | [`persistence`] | autosaves, the settings file, and the opening and saving of games |
//! | [`online`] | connects the current game to its server, and hosts games by link |
//! | [`computer`] | runs the engine, the solver and the coach |
//! | [`dialogs`] | draws the open dialog |
//! | [`screens`] | the logic and the panel of each screen |
//! | [`export`] | makes pictures and documents of what is shown |
//! | [`shell`] | the top bar, the keyboard shortcuts and the display of notices |
//! | [`report`] | describes the window in a file, for tests and scripts |

pub(crate) mod board;
pub(crate) mod computer;
pub(crate) mod controls;
pub(crate) mod dialog;
pub(crate) mod dialogs;
pub(crate) mod export;
pub(crate) mod game;
pub(crate) mod notices;
pub(crate) mod online;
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
