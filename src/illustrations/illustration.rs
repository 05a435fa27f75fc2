//! The kinds of illustration: how each is checked and drawn, and what is said of it.

use serde::{Deserialize, Serialize};

use super::frame::Frame;
use super::leaps::{Leap, longest_first};
use super::{chart, dimensions, exits, lattices, notice, solid, steps, targets};
use crate::diagram::Sketch;
use crate::explorer::Through;
use crate::models::Rgb;

/// The most cells that a leap in an illustration may go along one axis.
const MAX_LEAP_LENGTH: u8 = 4;

/// The most leaps in one illustration. There are this many colours to tell them apart.
const MAX_LEAPS: usize = 3;

/// The most bars in a chart.
const MAX_BARS: usize = 12;

/// A drawing that is shown in place of a board. Exhibit files store it by the names of these variants.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Illustration {
    /// A rider that leaves its cell through these parts of the cell.
    Exits(Vec<Through>),
    /// A leap, taken apart into single steps through faces, edges and corners.
    Steps(Leap),
    /// The targets of a piece with these leaps, plane by plane.
    Targets(Vec<Leap>),
    /// The solid whose corners are the targets of a piece with these leaps.
    Solid(Vec<Leap>),
    /// The four sets of cells to one of which a unicorn is bound, drawn apart.
    Lattices,
    /// The block of cells round a piece in one to four dimensions: from a line to a tesseract.
    Dimensions,
    /// A bar chart, with the label and the value of each bar.
    Chart(Vec<(String, u32)>),
    /// A text that says why a step of an exhibit has no board. No file holds one.
    #[serde(skip)]
    Notice(String),
}

impl Illustration {
    /// Checks that an illustration from a file can be drawn. The error is a message for the file's author.
    pub(crate) fn validate(&self) -> Result<(), String> {
        match self {
            Illustration::Exits(parts) => check_cell_parts(parts),
            Illustration::Steps(leap) => check_leaps(&[*leap]),
            Illustration::Targets(leaps) | Illustration::Solid(leaps) => check_leaps(leaps),
            Illustration::Chart(bars) => check_bar_count(bars.len()),
            Illustration::Lattices | Illustration::Dimensions | Illustration::Notice(_) => Ok(()),
        }
    }

    /// Returns how long the animation takes, in seconds.
    pub(crate) fn animation_seconds(&self) -> f32 {
        match self {
            Illustration::Chart(_) | Illustration::Notice(_) => 0.8,
            Illustration::Exits(_) | Illustration::Solid(_) => 3.5,
            _ => 5.0,
        }
    }

    /// Draws one frame of the animation, in colours that show on this background.
    ///
    /// `progress` runs from 0 at the start of the animation to 1 at its end.
    pub(crate) fn sketch(&self, background: Rgb, progress: f32) -> Sketch {
        let frame = Frame { background, progress };
        match self {
            Illustration::Exits(parts) => exits::draw_exits(parts, frame),
            Illustration::Steps(leap) => steps::draw_steps(longest_first(*leap), frame),
            Illustration::Targets(leaps) => targets::draw_targets(leaps, frame),
            Illustration::Solid(leaps) => solid::draw_solid(leaps, frame),
            Illustration::Lattices => lattices::draw_lattices(frame),
            Illustration::Dimensions => dimensions::draw_dimensions(frame),
            Illustration::Chart(bars) => chart::draw_chart(bars, frame),
            Illustration::Notice(text) => notice::draw_notice(text, frame),
        }
    }

    /// Returns what a teacher might say of the drawing. A chart and a notice have an empty text.
    pub(crate) fn explanation(&self) -> &'static str {
        match self {
            Illustration::Exits(_) => {
                "A cell is a cube, with faces, edges and corners. \
                 Each kind has its own rider, and the queen leaves by all of them."
            }
            Illustration::Steps(_) => {
                "Maack (1919) teaches a leap as single steps through faces, edges and corners. \
                 Nothing on the way can stop it."
            }
            Illustration::Targets(_) => {
                "The knight's targets are those of flat chess, in each of the three planes through its cell. \
                 Other leapers' targets lie in pairs of planes."
            }
            Illustration::Solid(_) => {
                "Join a leaper's targets, and they are the corners of a solid. \
                 Maack (1908) noticed this of the knight."
            }
            Illustration::Lattices => {
                "A bishop keeps to one of two colours, and a unicorn to one of four. \
                 Each colour is a lattice of its own, and the four never meet."
            }
            Illustration::Dimensions => {
                "Each new axis triples the block of cells round a piece, \
                 and doubles the colours of the piece that moves along all axes at once."
            }
            Illustration::Chart(_) | Illustration::Notice(_) => "",
        }
    }
}

/// Checks that there is at least one part, and that a three-dimensional cell has them all.
fn check_cell_parts(parts: &[Through]) -> Result<(), String> {
    if parts.is_empty() || parts.contains(&Through::Space) {
        return Err("`Exits` takes one or more of Face, Edge and Corner".into());
    }
    Ok(())
}

/// Checks the number of the leaps, and the length of each.
fn check_leaps(leaps: &[Leap]) -> Result<(), String> {
    let is_count_allowed = (1..=MAX_LEAPS).contains(&leaps.len());
    let are_lengths_allowed = leaps.iter().all(|&leap| {
        let [longest_part, ..] = longest_first(leap);
        (1..=MAX_LEAP_LENGTH).contains(&longest_part)
    });

    if !is_count_allowed || !are_lengths_allowed {
        return Err(format!(
            "give 1 to {MAX_LEAPS} leaps, each of 1 to {MAX_LEAP_LENGTH} cells along its longest axis"
        ));
    }
    Ok(())
}

/// Checks the number of bars in a chart.
fn check_bar_count(count: usize) -> Result<(), String> {
    if !(1..=MAX_BARS).contains(&count) {
        return Err(format!("a chart has 1 to {MAX_BARS} bars"));
    }
    Ok(())
}
