//! Tests of the whole app, panels included, with neither a window nor a renderer.
//!
//! Each test drives the app through a [`harness::Harness`], with clicks and keys as a player would. The
//! documentation of [`harness`] shows how to write one. The other modules hold the tests, by subject.

pub(crate) mod harness;

// Input, and what the board shows.
mod by_link;
mod chess_sets;
mod clicks;
mod every_move;
mod framing;
mod keyboard;
mod legibility;
mod marks;
mod piece_card;
mod screen_reader;
mod small_window;

// The current game.
mod clocks;
mod coach;
mod computer;
mod live_game;
mod move_tree;
mod players;

// Variants with rules of their own.
mod alice;
mod rules_page;
mod stacked_variants;

// The screens other than Play.
mod editor;
mod explorer;
mod lessons;
mod museum;
mod opening;
mod own_exhibits;
mod picking;
mod training;

// What is read from the disk and written to it.
mod autosave;
mod exports;
mod files;
mod letters;
mod library;
mod new_game;
mod old_versions;
mod outside_changes;

// Long and rough use.
mod endurance;
mod random_use;
