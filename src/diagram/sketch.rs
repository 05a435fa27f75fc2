//! A small drawing in space, made of faces, lines and balls, and flattened for the window or for print.

use glam::{Quat, Vec2, Vec3};

use crate::layout::Orbit;
use crate::models::{PieceModel, Rgb};

/// From the eye to the middle of a part, in cells.
const DISTANCE: f32 = 22.0;
/// From above the eye, and to its left.
const LIGHT: Vec3 = Vec3::new(-0.48, 0.6, 0.64);

/// Lengths are in the units of `P`.
#[derive(Clone, Debug)]
pub(crate) enum Element<P> {
    /// Convex.
    Face {
        corners: Vec<P>,
        colour: Rgb,
        opacity: f32,
    },
    Line {
        ends: [P; 2],
        width: f32,
        colour: Rgb,
        opacity: f32,
        is_arrow: bool,
    },
    Ball {
        at: P,
        radius: f32,
        colour: Rgb,
    },
    Text {
        at: P,
        size: f32,
        text: String,
        colour: Rgb,
    },
    Symbol {
        at: P,
        size: f32,
        figure: PieceModel,
    },
}

/// Elements that turn together about their own origin.
pub(crate) struct SketchPart {
    /// Of that origin, from the middle of the sketch, with y up.
    pub place: Vec2,
    /// Words and charts do not.
    pub turns: bool,
    /// Its faces enclose its origin, so the far ones are left out and the near ones are lit.
    pub is_solid: bool,
    pub elements: Vec<Element<Vec3>>,
}

pub(crate) struct Sketch {
    /// What it needs, however it is turned.
    pub size: Vec2,
    pub parts: Vec<SketchPart>,
}

impl Sketch {
    /// From here no two faces, edges or corners of a cube line up.
    pub(crate) const ORBIT: Orbit = Orbit { yaw: -0.44, pitch: 0.3 };

    /// In the order of painting, fitted into `room` from the origin.
    pub(crate) fn flatten(&self, orbit: Orbit, room: Vec2) -> Vec<Element<Vec2>> {
        let (unit, mut flat) = ((room / self.size).min_element(), Vec::new());
        for part in &self.parts {
            let turn = if part.turns { orbit.rotation().inverse() } else { Quat::IDENTITY };
            let scale = |point: Vec3| DISTANCE / (DISTANCE - (turn * point).z) * unit;
            let seen = |point: Vec3| {
                room / 2.0
                    + ((turn * point).truncate() * scale(point) + part.place * unit) * Vec2::new(1.0, -1.0)
            };
            let depth = |element: &Element<Vec3>| match element {
                Element::Face { corners, .. } => {
                    (turn * corners.iter().sum::<Vec3>()).z / corners.len() as f32
                }
                Element::Line { ends, .. } => (turn * ends[0].midpoint(ends[1])).z + 0.01,
                Element::Ball { at, radius, .. } => (turn * *at).z + 0.5 + radius,
                Element::Symbol { at, .. } => (turn * *at).z + 0.8,
                Element::Text { .. } => f32::MAX,
            };
            let mut elements: Vec<_> = part.elements.iter().collect();
            elements.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
            for element in elements {
                match element.clone() {
                    Element::Face { corners, mut colour, opacity } => {
                        if part.is_solid {
                            let middle = turn * corners.iter().sum::<Vec3>() / corners.len() as f32;
                            if middle.dot(Vec3::Z * DISTANCE - middle) < 0.0 {
                                continue;
                            }
                            colour = colour.mix(Rgb::BLACK, 0.3 * (1.0 - middle.normalize().dot(LIGHT)));
                        }
                        flat.push(Element::Face {
                            corners: corners.into_iter().map(seen).collect(),
                            colour,
                            opacity,
                        });
                    }
                    Element::Line { ends, width, colour, opacity, is_arrow } => {
                        let ([from, to], width) = (ends.map(seen), width * scale(ends[1]));
                        let head = (to - from).clamp_length_max(if is_arrow { 4.0 * width } else { 0.0 });
                        flat.push(Element::Line {
                            ends: [from, to - head],
                            width,
                            colour,
                            opacity,
                            is_arrow: false,
                        });
                        let corners =
                            vec![to, to - head + head.perp() * 0.45, to - head - head.perp() * 0.45];
                        flat.extend(is_arrow.then_some(Element::Face { corners, colour, opacity }));
                    }
                    Element::Ball { at, radius, colour } => {
                        flat.push(Element::Ball { at: seen(at), radius: radius * scale(at), colour })
                    }
                    Element::Text { at, size, text, colour } => {
                        flat.push(Element::Text { at: seen(at), size: size * unit, text, colour })
                    }
                    Element::Symbol { at, size, figure } => {
                        flat.push(Element::Symbol { at: seen(at), size: size * unit, figure })
                    }
                }
            }
        }
        flat
    }
}

impl SketchPart {
    pub(crate) fn turning(place: Vec2) -> SketchPart {
        SketchPart { place, turns: true, is_solid: false, elements: Vec::new() }
    }

    pub(crate) fn still() -> SketchPart {
        SketchPart { turns: false, ..SketchPart::turning(Vec2::ZERO) }
    }

    pub(crate) fn face(&mut self, corners: impl Into<Vec<Vec3>>, colour: Rgb, opacity: f32) {
        self.elements.push(Element::Face { corners: corners.into(), colour, opacity });
    }

    pub(crate) fn line(&mut self, ends: [Vec3; 2], width: f32, colour: Rgb, opacity: f32) {
        self.elements.push(Element::Line { ends, width, colour, opacity, is_arrow: false });
    }

    pub(crate) fn arrow(&mut self, ends: [Vec3; 2], width: f32, colour: Rgb) {
        self.elements.push(Element::Line { ends, width, colour, opacity: 1.0, is_arrow: true });
    }

    pub(crate) fn ball(&mut self, at: Vec3, radius: f32, colour: Rgb) {
        self.elements.extend((radius > 0.0).then_some(Element::Ball { at, radius, colour }));
    }

    pub(crate) fn text(&mut self, at: Vec3, size: f32, text: impl ToString, colour: Rgb) {
        self.elements.push(Element::Text { at, size, text: text.to_string(), colour });
    }

    pub(crate) fn symbol(&mut self, at: Vec3, size: f32, figure: PieceModel) {
        self.elements.push(Element::Symbol { at, size, figure });
    }

    /// Its faces are of glass, as thick as `opacity` says.
    pub(crate) fn cube(&mut self, centre: Vec3, side: f32, colour: Rgb, opacity: f32) {
        for [normal, a, b] in cube_faces().into_iter().filter(|_| side > 0.0) {
            let corners = [a + b, a - b, -a - b, b - a].map(|corner| centre + (normal + corner) * side / 2.0);
            self.face(
                corners,
                colour.mix(Rgb::BLACK, 0.25 * (1.0 - normal.y.max(normal.z.abs() * 0.5))),
                opacity,
            );
            // Each edge belongs to two faces, and each face draws two of its four.
            for ends in [[corners[0], corners[1]], [corners[2], corners[3]]] {
                self.line(ends, 0.022 * side.sqrt(), colour, (opacity * 4.0).min(0.9));
            }
        }
    }
}

/// Each face's normal, and two ways along it.
pub(crate) fn cube_faces() -> [[Vec3; 3]; 6] {
    std::array::from_fn(|face| {
        let [normal, a, b] = [0, 1, 2].map(|turn| Vec3::AXES[(face + turn) % 3]);
        [if face < 3 { normal } else { -normal }, a, b]
    })
}
