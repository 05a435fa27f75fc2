//! A bar on standard error, for someone who is watching.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Takes how many steps of how many are done, and rubs the bar out when dropped.
pub(super) fn progress() -> impl FnMut(usize, usize) {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}%").expect("the template is sound");
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}
