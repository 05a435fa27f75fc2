//! The colours of the piece that moves along all axes at once.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

use super::{Moment, in_space};
use crate::aids::CLASSES;
use crate::diagram::{Sketch, SketchPart, cube_faces};
use crate::explorer::shell_vectors;
use crate::models::Rgb;
use crate::text::counted;

/// A step along all axes keeps the parity of every coordinate against the first.
fn class(point: &[i32]) -> usize {
    point[1..].iter().enumerate().map(|(bit, part)| usize::from((part + point[0]) % 2 != 0) << bit).sum()
}

/// The Five-Board's cells, joined by the unicorn's steps.
pub(super) fn four_colours(moment: Moment) -> Sketch {
    const STEP: Vec2 = Vec2::new(7.0, -6.5);
    let apart = moment.phase(1, 3).midpoint(moment.phase(2, 3)).min(1.0);
    let cells: Vec<[i32; 3]> =
        (0..125).map(|index| [index % 5 - 2, index / 5 % 5 - 2, index / 25 - 2]).collect();
    let (mut parts, mut words) = (Vec::new(), SketchPart::still());
    for (number, (colour, name)) in CLASSES.into_iter().take(4).enumerate() {
        let corner = Vec2::new((number % 2) as f32, (number / 2) as f32) - 0.5;
        let (place, colour) = (corner * STEP * apart, Rgb::hex(colour));
        let own: Vec<_> = cells.iter().copied().filter(|cell| class(cell) == number).collect();
        // While they are together, one part sorts them all by depth.
        if apart > 0.0 || parts.is_empty() {
            parts.push(SketchPart::turning(place));
        }
        let last = parts.len() - 1;
        for &cell in &own {
            parts[last].ball(in_space(cell), 0.2, colour);
            let is_above = |other: &&[i32; 3]| {
                other[2] > cell[2] && (0..3).all(|axis| (other[axis] - cell[axis]).abs() == 1)
            };
            for &other in own.iter().filter(is_above) {
                parts[last].line(
                    [cell, other].map(in_space),
                    0.05,
                    colour.mix(moment.ink(), 0.25),
                    0.8 * moment.phase(0, 3),
                );
            }
        }
        if apart > 0.8 {
            let at = (place + Vec2::X * corner.x * 10.0).extend(0.0);
            words.text(at + Vec3::Y * 0.4, 0.66, name, moment.ink());
            words.text(at - Vec3::Y * 0.5, 0.66, counted(own.len(), "cell"), moment.ink());
        }
    }
    parts.push(words);
    Sketch { size: Vec2::new(7.6, 7.4) + Vec2::new(13.0, 6.2) * apart, parts }
}

pub(super) fn dimensions(moment: Moment) -> Sketch {
    const PLACES: [f32; 4] = [-8.6, -4.7, 0.0, 6.3];
    let (mut parts, mut words) = (Vec::new(), SketchPart::still());
    for (index, name) in ["Line", "Square", "Cube", "Tesseract"].into_iter().enumerate() {
        let (axes, grown) = (index + 1, moment.phase(index, 4));
        if grown == 0.0 {
            break;
        }
        // The newest axis grows out of the figure before. The fourth runs from an inner cube to an outer.
        let place = |point: [i32; 4]| {
            let [x, y, z, w] =
                std::array::from_fn(|axis| point[axis] as f32 * if axis == index { grown } else { 1.0 });
            Vec3::new(x, y, z) * (1.2 + 0.68 * w)
        };
        let neighbours: Vec<_> =
            shell_vectors(axes, 1).into_iter().map(|vector| vector.map(i32::from)).collect();
        let mut part = SketchPart { turns: axes > 2, ..SketchPart::turning(Vec2::new(PLACES[index], 1.0)) };
        for &point in neighbours.iter().chain([&[0; 4]]) {
            // In the fourth axis the middles of the three cubes fall together.
            let radius =
                if point == [0; 4] { 0.24 } else { 0.17 - 0.025 * index as f32 + 0.025 * point[3] as f32 };
            part.ball(place(point), radius, Rgb::hex(CLASSES[class(&point[..axes])].0));
            let is_corner = point[..axes].iter().all(|&part| part != 0);
            for axis in (0..axes).filter(|&axis| point[axis] < 0 && (is_corner || axes < 4)) {
                let mut other = point;
                other[axis] = 1;
                part.line([point, other].map(place), 0.03, moment.ink(), if is_corner { 0.7 } else { 0.22 });
            }
        }
        for [normal, a, b] in cube_faces().into_iter().filter(|_| axes == 4) {
            part.face(
                [a + b, a - b, -a - b, b - a].map(|corner| (normal + corner) * (1.2 - 0.68 * grown)),
                moment.ink(),
                0.06,
            );
        }
        let colours = neighbours.iter().map(|point| class(&point[..axes])).collect::<BTreeSet<_>>().len();
        for (row, text) in [name.into(), counted(neighbours.len(), "direction"), counted(colours, "colour")]
            .into_iter()
            .enumerate()
        {
            words.text(
                Vec3::new(PLACES[index], -2.5 - 0.75 * row as f32, 0.0),
                if row == 0 { 0.6 } else { 0.46 },
                text,
                moment.ink(),
            );
        }
        parts.push(part);
    }
    parts.push(words);
    Sketch { size: Vec2::new(21.0, 9.2), parts }
}
