//! The command `[%clk 0:04:50.6]`, which gives the time that a player has left after a move.

use std::time::Duration;

/// The number of seconds from which a clock reading is refused. It is far beyond any game.
const SECONDS_LIMIT: f64 = 1e9;

/// Reads `h:mm:ss`, with or without a fraction of a second. The time is rounded to milliseconds.
pub(super) fn read_clock(text: &str) -> Option<Duration> {
    let mut fields = text.trim().splitn(3, ':');
    let hours = read_field(fields.next()?)?;
    let minutes = read_field(fields.next()?)?;
    let seconds = read_field(fields.next()?)?;

    let total_seconds = (hours * 60.0 + minutes) * 60.0 + seconds;
    if total_seconds >= SECONDS_LIMIT {
        return None;
    }
    let milliseconds = (total_seconds * 1000.0).round() as u64;
    Some(Duration::from_millis(milliseconds))
}

/// Reads a plain decimal number. A sign, an exponent, `inf` and `NaN` are refused, though Rust
/// would parse them.
fn read_field(field: &str) -> Option<f64> {
    if !field.chars().all(|c| c.is_ascii_digit() || c == '.') {
        return None;
    }
    field.parse().ok()
}

/// Returns the whole command for the time that a player has left, with no needless zeros in the fraction.
pub(super) fn write_clock(time_left: Duration) -> String {
    let total_seconds = time_left.as_secs();
    let hours = total_seconds / 3600;
    let minutes = total_seconds / 60 % 60;
    let seconds = total_seconds % 60;

    // `.600` becomes `.6`, and `.000` becomes nothing.
    let padded_fraction = format!(".{:03}", time_left.subsec_millis());
    let fraction = padded_fraction.trim_end_matches('0').trim_end_matches('.');

    format!("[%clk {hours}:{minutes:02}:{seconds:02}{fraction}]")
}
