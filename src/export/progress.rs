//! How a long export reports its progress, and how it is cancelled.

/// A function that an export calls before each page, frame or step.
///
/// It gets the number of parts that are done and the number of all parts. It returns `true` to go on, or
/// `false` to cancel the export.
pub(super) type ProgressCallback<'a> = &'a mut dyn FnMut(usize, usize) -> bool;

/// Reports that `parts_done` of `part_count` parts are done. Fails if `on_progress` cancels the export.
pub(super) fn report_progress(
    on_progress: ProgressCallback,
    parts_done: usize,
    part_count: usize,
) -> Result<(), String> {
    let should_go_on = on_progress(parts_done, part_count);
    if !should_go_on {
        return Err("it was cancelled".into());
    }
    Ok(())
}
