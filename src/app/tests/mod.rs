//! The whole app, panels included, with neither a window nor a renderer.

mod alice;
mod clicks;
mod coach;
mod computer;
mod endurance;
mod files;
mod framing;
pub(crate) mod harness;
mod keyboard;
mod legibility;
mod letters;
mod library;
mod live_game;
mod marks;
mod outside_changes;
mod screens;
mod sets;
mod stacked;
mod storage;
mod study;
mod talks;

use harness::{Harness, again};

use crate::fixtures::{SeededRng, game, main_line, moves_played};
