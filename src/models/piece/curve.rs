//! The two kinds of curve in a piece's drawing: SVG paths, and splines through rows of numbers.
//!
//! Lengths are in hundredths of a cell.

use glam::Vec2;
use kurbo::{BezPath, ParamCurve, PathEl, PathSeg, Point, SvgParseError};
use serde::Deserialize;

/// How far a straight line may stray from the curve that it replaces.
const FLATTENING_TOLERANCE: f64 = 0.3;

/// Points of a polyline that are closer than this are merged.
const SHORTEST_LINE: f32 = 0.01;

/// The cosine of about 25 degrees. Segments whose directions differ by more than that make a sharp corner.
const SMOOTH_JOIN_COSINE: f32 = 0.9;

/// A curve in the plane. A file writes it as SVG path data, such as `"M0 0 H10 Q20 0 20 10"`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Curve {
    pub path: BezPath,
}

impl TryFrom<String> for Curve {
    type Error = SvgParseError;

    fn try_from(path_data: String) -> Result<Curve, SvgParseError> {
        let path = BezPath::from_svg(&path_data)?;
        Ok(Curve { path })
    }
}

impl Curve {
    /// Approximates the curve by polylines. A new polyline begins at every sharp corner and after every gap.
    pub(super) fn smooth_runs(&self) -> Vec<Vec<Vec2>> {
        let mut runs: Vec<Vec<Vec2>> = Vec::new();
        let mut previous_segment = None;
        for segment in self.path.segments() {
            let continues_run = previous_segment.is_some_and(|previous| joins_smoothly(previous, segment));
            if !continues_run {
                runs.push(vec![to_vec2(segment.start())]);
            }
            if let Some(run) = runs.last_mut() {
                append_flattened(run, segment);
            }
            previous_segment = Some(segment);
        }
        runs
    }
}

/// Extends a polyline by straight lines that follow `segment`.
fn append_flattened(polyline: &mut Vec<Vec2>, segment: PathSeg) {
    let path = [PathEl::MoveTo(segment.start()), segment.as_path_el()];
    kurbo::flatten(path, FLATTENING_TOLERANCE, |element| {
        if let PathEl::LineTo(point) = element {
            polyline.push(to_vec2(point));
        }
    });
    // Flattening can end with a line so short that it has no reliable direction.
    polyline.dedup_by(|next, kept| next.distance(*kept) < SHORTEST_LINE);
}

/// Returns whether `second` starts where `first` ends, and in nearly the same direction.
fn joins_smoothly(first: PathSeg, second: PathSeg) -> bool {
    // The directions are measured over the last and the first hundredth of each segment.
    let arriving = to_vec2(first.end()) - to_vec2(first.eval(0.99));
    let leaving = to_vec2(second.eval(0.01)) - to_vec2(second.start());
    let cosine = arriving.normalize().dot(leaving.normalize());
    first.end() == second.start() && cosine > SMOOTH_JOIN_COSINE
}

fn to_vec2(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

/// Samples a Catmull-Rom spline through `knots`, in `steps` equal steps from each knot to the next.
///
/// A knot is a row of `N` numbers, such as a point and a radius. Each column is interpolated by itself.
pub(super) fn spline<const N: usize>(knots: &[[f32; N]], steps: usize) -> Vec<[f32; N]> {
    let span_count = knots.len() - 1;
    let mut samples = Vec::new();
    for sample in 0..=span_count * steps {
        // The very last sample is the end of the last span, and not the start of another.
        let knot = (sample / steps).min(span_count - 1);
        let t = (sample - knot * steps) as f32 / steps as f32;
        samples.push(std::array::from_fn(|column| interpolate(knots, knot, column, t)));
    }
    samples
}

/// Returns one column of the spline between `knot` and the next knot, by cubic Hermite interpolation.
fn interpolate<const N: usize>(knots: &[[f32; N]], knot: usize, column: usize, t: f32) -> f32 {
    let from = knots[knot][column];
    let to = knots[knot + 1][column];
    let eased = from + (to - from) * t * t * (3.0 - 2.0 * t);

    let blended_slope = (1.0 - t) * slope(knots, knot, column) - t * slope(knots, knot + 1, column);
    eased + blended_slope * t * (1.0 - t)
}

/// Returns the slope of one column at a knot, which is that of the line between the knot's neighbours.
fn slope<const N: usize>(knots: &[[f32; N]], knot: usize, column: usize) -> f32 {
    let before = knot.saturating_sub(1);
    let after = (knot + 1).min(knots.len() - 1);
    (knots[after][column] - knots[before][column]) / (after - before) as f32
}
