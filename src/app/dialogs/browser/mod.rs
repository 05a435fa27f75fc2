//! The game browser: a searchable list of games, with the selected game beside it.
//!
//! It lists either the library, which keeps every game that the player has played, or the games of one
//! file or pasted text. The list itself is the [`Browser`](crate::app::persistence::Browser) resource,
//! which other threads fill in. This folder only draws it and passes on what the player asks for.
//!
//! - `dialog` lays out the parts.
//! - `toolbar` has the search box, the sort order and the menu of other files.
//! - `rows` is the scrolling list, and `row_painting` draws one of its rows.
//! - `details` describes the selected game, and `actions` has the buttons below that.
//! - `status_bar` counts the games and shows the latest message.
//! - `keyboard` handles the keys.
//! - `params` holds the resources and the state that the parts share.

mod actions;
mod details;
mod dialog;
mod keyboard;
mod params;
mod row_painting;
mod rows;
mod status_bar;
mod toolbar;

pub(super) use dialog::show;
