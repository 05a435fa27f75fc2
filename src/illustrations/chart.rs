//! Draws a bar chart. Its bars grow from the baseline during the animation.

use glam::{Vec2, Vec3};

use super::frame::Frame;
use crate::diagram::{Sketch, SketchPart};
use crate::models::Rgb;

/// The width of the column in which one bar stands, with its label and the gaps to its neighbours.
const COLUMN_WIDTH: f32 = 3.0;

/// Half the width of a bar.
const BAR_HALF_WIDTH: f32 = 1.0;

/// The height of the tallest bar.
const MAX_BAR_HEIGHT: f32 = 6.0;

/// The teal colour of the bars.
const BAR_COLOUR: Rgb = Rgb::hex(0x3fb3a5);

/// The height of the line on which the bars stand, measured from the sketch's middle.
const BASELINE_Y: f32 = -MAX_BAR_HEIGHT / 2.0;

/// The width of the line on which the bars stand.
const BASELINE_WIDTH: f32 = 0.04;

/// The opacity of the line on which the bars stand.
const BASELINE_OPACITY: f32 = 0.8;

/// The distance from the top of a bar up to the middle of its value.
const VALUE_DISTANCE: f32 = 0.5;

/// The font size of the value above a bar.
const VALUE_FONT_SIZE: f32 = 0.6;

/// The distance from the baseline down to the middle of a label.
const LABEL_DISTANCE: f32 = 0.55;

/// The most characters of a label that are shown.
const MAX_LABEL_LENGTH: usize = 16;

/// The font size of a short label.
const MAX_LABEL_FONT_SIZE: f32 = 0.55;

/// The greatest product of a label's font size and its number of characters that fits into a column.
const LABEL_CAPACITY: f32 = 5.0;

/// What the sketch adds to the width and the height of the bars, to hold the values and the labels.
const MARGINS: Vec2 = Vec2::new(1.0, 2.6);

/// Draws a bar for each pair of a label and a value, with the value above it and the label below.
pub(super) fn draw_chart(bars: &[(String, u32)], frame: Frame) -> Sketch {
    // The values are divided by the largest, so that must not be 0.
    let largest_value = bars.iter().map(|(_label, value)| *value).max().unwrap_or(0).max(1);
    let width = bars.len() as f32 * COLUMN_WIDTH;
    let half_width = width / 2.0;
    let phase_count = 1;
    let growth = frame.phase_progress(0, phase_count);

    let mut chart = SketchPart::fixed();
    for (index, (label, value)) in bars.iter().enumerate() {
        let x = (index as f32 + 0.5) * COLUMN_WIDTH - half_width;
        let height = MAX_BAR_HEIGHT * *value as f32 / largest_value as f32 * growth;

        draw_bar(&mut chart, x, height);
        chart.add_text(
            above_baseline(x, height + VALUE_DISTANCE),
            VALUE_FONT_SIZE,
            value,
            frame.foreground(),
        );
        draw_label(&mut chart, x, label, frame);
    }

    let baseline_ends = [Vec3::new(-half_width, BASELINE_Y, 0.0), Vec3::new(half_width, BASELINE_Y, 0.0)];
    chart.add_line(baseline_ends, BASELINE_WIDTH, frame.foreground(), BASELINE_OPACITY);
    Sketch { size: Vec2::new(width, MAX_BAR_HEIGHT) + MARGINS, parts: vec![chart] }
}

/// Draws a bar whose middle is at `x`.
fn draw_bar(chart: &mut SketchPart, x: f32, height: f32) {
    let left = x - BAR_HALF_WIDTH;
    let right = x + BAR_HALF_WIDTH;
    let corners = [
        above_baseline(left, 0.0),
        above_baseline(right, 0.0),
        above_baseline(right, height),
        above_baseline(left, height),
    ];
    let opacity = 1.0;
    chart.add_face(corners, BAR_COLOUR, opacity);
}

/// Writes a label below the bar at `x`. A long label is written smaller, and a very long one is cut off.
fn draw_label(chart: &mut SketchPart, x: f32, label: &str, frame: Frame) {
    let shown: String = label.chars().take(MAX_LABEL_LENGTH).collect();
    let font_size = (LABEL_CAPACITY / shown.chars().count() as f32).min(MAX_LABEL_FONT_SIZE);
    chart.add_text(above_baseline(x, -LABEL_DISTANCE), font_size, shown, frame.foreground());
}

/// Returns the point at `x` that lies this high above the baseline.
fn above_baseline(x: f32, height: f32) -> Vec3 {
    Vec3::new(x, BASELINE_Y + height, 0.0)
}
