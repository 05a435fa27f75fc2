//! Curves written as SVG path data, and splines through rows of numbers.

use glam::Vec2;
use kurbo::{BezPath, ParamCurve, PathEl, PathSeg, Point, SvgParseError};
use serde::Deserialize;

/// How far a chord may stray from its curve, in hundredths of a cell.
const TOLERANCE: f64 = 0.3;
const SHORTEST_CHORD: f32 = 0.01;
/// Segments that meet at more than about 25 degrees make a crisp edge.
const SMOOTH_COSINE: f32 = 0.9;

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Curve(pub BezPath);

impl TryFrom<String> for Curve {
    type Error = SvgParseError;

    fn try_from(data: String) -> Result<Self, Self::Error> {
        BezPath::from_svg(&data).map(Curve)
    }
}

impl Curve {
    /// The curve as polylines, broken at every corner and gap.
    pub(super) fn smooth_runs(&self) -> Vec<Vec<Vec2>> {
        let mut runs: Vec<Vec<Vec2>> = Vec::new();
        let mut previous = None;
        for segment in self.0.segments() {
            if !previous.is_some_and(|previous| flows_into(previous, segment)) {
                runs.push(vec![vec2(segment.start())]);
            }
            if let Some(run) = runs.last_mut() {
                let path = [PathEl::MoveTo(segment.start()), segment.as_path_el()];
                kurbo::flatten(path, TOLERANCE, |element| {
                    if let PathEl::LineTo(point) = element {
                        run.push(vec2(point));
                    }
                });
                // Flattening can end on a sliver of a chord, which has no direction to speak of.
                run.dedup_by(|next, kept| next.distance(*kept) < SHORTEST_CHORD);
            }
            previous = Some(segment);
        }
        runs
    }
}

fn flows_into(first: PathSeg, second: PathSeg) -> bool {
    let arriving = vec2(first.end()) - vec2(first.eval(0.99));
    let leaving = vec2(second.eval(0.01)) - vec2(second.start());
    first.end() == second.start() && arriving.normalize().dot(leaving.normalize()) > SMOOTH_COSINE
}

fn vec2(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

/// A Catmull-Rom spline through `knots`, with `steps` samples from each to the next.
pub(super) fn spline<const N: usize>(knots: &[[f32; N]], steps: usize) -> Vec<[f32; N]> {
    let last = knots.len() - 1;
    let slope = |knot: usize, axis: usize| {
        let (before, after) = (knot.saturating_sub(1), (knot + 1).min(last));
        (knots[after][axis] - knots[before][axis]) / (after - before) as f32
    };
    (0..=last * steps)
        .map(|sample| {
            let knot = (sample / steps).min(last - 1);
            let t = (sample - knot * steps) as f32 / steps as f32;
            std::array::from_fn(|axis| {
                let (from, to) = (knots[knot][axis], knots[knot + 1][axis]);
                let bow = (1.0 - t) * slope(knot, axis) - t * slope(knot + 1, axis);
                from + (to - from) * t * t * (3.0 - 2.0 * t) + bow * t * (1.0 - t)
            })
        })
        .collect()
}
