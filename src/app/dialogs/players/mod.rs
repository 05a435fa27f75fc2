//! Choosing who plays each side, and with how much time.
//!
//! - `dialog` is the "Players and clocks" dialog, which changes the current game.
//! - `setup_form` is the form within it. The gallery shows its parts for a new game.
//! - `seat_row` and `clock_rows` are the form's rows, and `row_label` lines them up.
//! - `assistance` has the checkboxes for warnings, which the Play screen's panel shows too.

mod assistance;
mod clock_rows;
mod dialog;
mod row_label;
mod seat_row;
mod setup_form;

pub(crate) use assistance::{show_blunder_warning_checkbox, show_danger_warning_checkbox};
pub(super) use clock_rows::show as show_clock_rows;
pub(super) use dialog::show;
pub(super) use row_label::show_row_label;
pub(super) use setup_form::{show_assistance, show_seat_rows};
