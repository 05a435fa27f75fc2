//! Drawings that show why the pieces move as they do. They need no board.

mod cell;
mod chart;
mod lattices;
mod leapers;
#[cfg(test)]
mod tests;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::diagram::{Sketch, SketchPart};
use crate::explorer::Through;
use crate::models::{PieceModel, Rgb};
use crate::text::{capitalised, wrapped};

/// How far a leap goes along each axis, in any order.
pub(crate) type Leap = [u8; 3];

const LONGEST_LEAP: u8 = 4;
const MOST_LEAPS: usize = 3;
const MOST_BARS: usize = 12;

/// Maack's leapers.
pub(crate) const LEAPERS: [(&str, &[Leap]); 4] = [
    ("knight", &[[2, 1, 0]]),
    ("zebra", &[[2, 1, 1]]),
    ("antelope", &[[2, 2, 1]]),
    ("giraffe", &[[3, 2, 1], [3, 1, 0]]),
];

/// Kogbetliantz's, whose leaps are Maack's in other groups.
const LATER_LEAPERS: [(&str, &[Leap]); 2] =
    [("space-knight", &[[2, 1, 0], [2, 1, 1], [2, 2, 1]]), ("hippogriff", &[[3, 2, 1]])];

/// The rider that leaves by each part of a cell, and the colour of that part.
const EXITS: [(Through, &str, &str, Rgb); 3] = [
    (Through::Face, "face", "rook", Rgb::hex(0x3fa9f0)),
    (Through::Edge, "edge", "bishop", Rgb::hex(0xf0b21e)),
    (Through::Corner, "corner", "unicorn", Rgb::hex(0xf06ba6)),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Illustration {
    /// A piece leaves its cell through these parts.
    Exits(Vec<Through>),
    /// A leap as steps through faces, edges and corners.
    Steps(Leap),
    /// A leaper's targets, plane by plane.
    Targets(Vec<Leap>),
    /// The solid that they span.
    Solid(Vec<Leap>),
    /// The unicorn's four colours, drawn apart.
    Lattices,
    /// From line to tesseract.
    Dimensions,
    Chart(Vec<(String, u32)>),
    /// Says why a step of an exhibit has no board. No file holds one.
    #[serde(skip)]
    Notice(String),
}

/// What a drawing is painted on, and how much of its animation is done, from 0 to 1.
#[derive(Clone, Copy)]
struct Moment {
    ground: Rgb,
    done: f32,
}

impl Moment {
    /// How much of one of several equal phases is done, gently at both ends.
    fn phase(self, index: usize, count: usize) -> f32 {
        let share = (self.done * count as f32 - index as f32).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }

    fn ink(self) -> Rgb {
        self.ground.ink()
    }

    /// A colour that can be read as text on the ground.
    fn legible(self, colour: Rgb) -> Rgb {
        colour.mix(self.ink(), 0.3)
    }

    /// One solid of this radius, with coloured lines of text at its right.
    fn beside(self, solid: SketchPart, radius: f32, lines: Vec<(String, Rgb)>) -> Sketch {
        let (mut words, size) = (SketchPart::still(), 0.115 * radius);
        let top = (lines.len() - 1) as f32 * 0.9 * size;
        for (row, (text, colour)) in lines.into_iter().enumerate() {
            let at = Vec3::new(radius, top - row as f32 * 1.8 * size, 0.0);
            words.text(at, if row == 0 { 1.25 * size } else { size }, text, self.legible(colour));
        }
        let solid = SketchPart { place: Vec2::NEG_X * 0.8 * radius, ..solid };
        Sketch { size: Vec2::new(3.8, 2.15) * radius, parts: vec![solid, words] }
    }
}

fn notice(text: &str, moment: Moment) -> Sketch {
    const COLUMNS: usize = 40;
    const LINE_HEIGHT: f32 = 1.5;
    let lines = wrapped(text, COLUMNS);
    let height = lines.len() as f32 * LINE_HEIGHT;
    let mut words = SketchPart::still();
    for (row, line) in lines.iter().enumerate() {
        words.text(Vec3::Y * (height / 2.0 - (row as f32 + 0.5) * LINE_HEIGHT), 1.0, line, moment.ink());
    }
    Sketch { size: Vec2::new(COLUMNS as f32, height + 4.0 * LINE_HEIGHT), parts: vec![words] }
}

/// From files, ranks and levels.
fn in_space([file, rank, level]: [i32; 3]) -> Vec3 {
    Vec3::new(file as f32, level as f32, -rank as f32)
}

fn longest_first(mut leap: Leap) -> Leap {
    leap.sort_by(|a, b| b.cmp(a));
    leap
}

/// The name and figure of the first of these pieces that has all the leaps.
fn leaper<'a>(
    leaps: &[Leap],
    pieces: impl IntoIterator<Item = (&'static str, &'a [Leap])>,
) -> (String, PieceModel) {
    let mut pieces = pieces.into_iter();
    match pieces.find(|(_, own)| leaps.iter().all(|&leap| own.contains(&longest_first(leap)))) {
        Some((name, _)) => (capitalised(name), PieceModel::Named(name)),
        None => ("A leaper".into(), PieceModel::Lettered('X')),
    }
}

/// Of the piece that has these leaps and no others.
fn exact_leaper(leaps: &[Leap]) -> (String, PieceModel) {
    leaper(leaps, LEAPERS.into_iter().chain(LATER_LEAPERS).filter(|piece| piece.1.len() == leaps.len()))
}

impl Illustration {
    /// Why it cannot be drawn, if a file asks too much.
    pub(crate) fn check(&self) -> Result<(), String> {
        let leaps = match self {
            Illustration::Exits(parts) if parts.is_empty() || parts.contains(&Through::Space) => {
                return Err("`Exits` takes one or more of Face, Edge and Corner".into());
            }
            Illustration::Chart(bars) if !(1..=MOST_BARS).contains(&bars.len()) => {
                return Err(format!("a chart has 1 to {MOST_BARS} bars"));
            }
            Illustration::Steps(leap) => std::slice::from_ref(leap),
            Illustration::Targets(leaps) | Illustration::Solid(leaps) => leaps,
            _ => return Ok(()),
        };
        let fits = |leap: &Leap| (1..=LONGEST_LEAP).contains(&longest_first(*leap)[0]);
        let is_sound = (1..=MOST_LEAPS).contains(&leaps.len()) && leaps.iter().all(fits);
        is_sound.then_some(()).ok_or(format!(
            "give 1 to {MOST_LEAPS} leaps, each of 1 to {LONGEST_LEAP} cells along its longest axis"
        ))
    }

    /// The time that its animation takes.
    pub(crate) fn seconds(&self) -> f32 {
        match self {
            Illustration::Chart(_) | Illustration::Notice(_) => 0.8,
            Illustration::Exits(_) | Illustration::Solid(_) => 3.5,
            _ => 5.0,
        }
    }

    pub(crate) fn sketch(&self, ground: Rgb, done: f32) -> Sketch {
        let moment = Moment { ground, done };
        match self {
            Illustration::Exits(parts) => cell::exits(parts, moment),
            Illustration::Steps(leap) => cell::steps(longest_first(*leap), moment),
            Illustration::Targets(leaps) => leapers::targets(leaps, moment),
            Illustration::Solid(leaps) => leapers::solid(leaps, moment),
            Illustration::Lattices => lattices::four_colours(moment),
            Illustration::Dimensions => lattices::dimensions(moment),
            Illustration::Chart(bars) => chart::bars(bars, moment),
            Illustration::Notice(text) => notice(text, moment),
        }
    }

    /// What a teacher might say of it.
    pub(crate) fn explanation(&self) -> &'static str {
        match self {
            Illustration::Exits(_) => {
                "A cell is a cube, with faces, edges and corners. Each kind has its own rider, and the queen leaves by all of them."
            }
            Illustration::Steps(_) => {
                "Maack (1919) teaches a leap as single steps through faces, edges and corners. Nothing on the way can stop it."
            }
            Illustration::Targets(_) => {
                "The knight's targets are those of flat chess, in each of the three planes through its cell. Other leapers' targets lie in pairs of planes."
            }
            Illustration::Solid(_) => {
                "Join a leaper's targets, and they are the corners of a solid. Maack (1908) noticed this of the knight."
            }
            Illustration::Lattices => {
                "A bishop keeps to one of two colours, and a unicorn to one of four. Each colour is a lattice of its own, and the four never meet."
            }
            Illustration::Dimensions => {
                "Each new axis triples the block of cells round a piece, and doubles the colours of the piece that moves along all axes at once."
            }
            Illustration::Chart(_) | Illustration::Notice(_) => "",
        }
    }
}
