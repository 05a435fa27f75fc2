//! A bar chart.

use glam::{Vec2, Vec3};

use super::Moment;
use crate::diagram::{Sketch, SketchPart};
use crate::models::Rgb;

const WIDTH: f32 = 3.0;
const HEIGHT: f32 = 6.0;
const LONGEST_LABEL: usize = 16;

pub(super) fn bars(bars: &[(String, u32)], moment: Moment) -> Sketch {
    let (mut chart, most) = (SketchPart::still(), bars.iter().map(|bar| bar.1).max().unwrap_or(0).max(1));
    let (half, floor) = (bars.len() as f32 * WIDTH / 2.0, -HEIGHT / 2.0);
    for (index, (label, value)) in bars.iter().enumerate() {
        let at = |aside: f32, height: f32| {
            Vec3::new((index as f32 + 0.5) * WIDTH - half + aside, floor + height, 0.0)
        };
        let top = HEIGHT * *value as f32 / most as f32 * moment.phase(0, 1);
        chart.face([at(-1.0, 0.0), at(1.0, 0.0), at(1.0, top), at(-1.0, top)], Rgb::hex(0x3fb3a5), 1.0);
        chart.text(at(0.0, top + 0.5), 0.6, value, moment.ink());
        let label: String = label.chars().take(LONGEST_LABEL).collect();
        chart.text(at(0.0, -0.55), (5.0 / label.chars().count() as f32).min(0.55), label, moment.ink());
    }
    chart.line([-half, half].map(|x| Vec3::new(x, floor, 0.0)), 0.04, moment.ink(), 0.8);
    Sketch { size: Vec2::new(2.0 * half + 1.0, HEIGHT + 2.6), parts: vec![chart] }
}
