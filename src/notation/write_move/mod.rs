//! Writes moves, for programs and for people.
//!
//! | file | form | example |
//! | --- | --- | --- |
//! | `for_programs` | machine form, and the SAN of ordinary chess | `Bc1Ec1`, `Nbd2` |
//! | `for_people` | display form, long or short | `Q βc1–εc1†`, `Q εc1†` |
//!
//! `style` has the player's choices of notation, and `parts` writes what several forms share.

mod for_people;
mod for_programs;
mod parts;
mod style;

pub(crate) use for_people::display_text;
pub(super) use for_people::{DestinationLevel, long_form};
pub(crate) use for_programs::machine_text;
pub(super) use for_programs::{has_san, portable_text};
pub(crate) use parts::cell_name;
pub(super) use parts::mark_text;
pub(crate) use style::NotationStyle;
