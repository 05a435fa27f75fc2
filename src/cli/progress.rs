//! A progress bar on standard error. It appears only if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The look of the bar, in the notation of `indicatif`: 40 columns wide, and followed by a percentage.
const TEMPLATE: &str = "{bar:40} {percent:>3}%";

/// Creates a progress bar, and returns the function that updates it.
///
/// That function takes the number of steps done and the total number. Dropping it erases the bar.
pub(super) fn progress_bar() -> impl FnMut(usize, usize) {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is sound");
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);

    move |steps_done, total_steps| {
        bar.set_length(total_steps as u64);
        bar.set_position(steps_done as u64);
    }
}
