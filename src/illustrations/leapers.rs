//! A leaper's targets, in their planes and as the corners of a solid.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::{EXITS, Leap, Moment, exact_leaper, in_space, longest_first};
use crate::diagram::{Sketch, SketchPart};
use crate::explorer::{LatticePoint, faces, shell_vectors};
use crate::models::Rgb;
use crate::text::counted;

/// By the number of sides.
const POLYGONS: [(usize, &str, u32); 4] = [
    (3, "triangle", 0xf06ba6),
    (4, "quadrilateral", 0xf0b21e),
    (6, "hexagon", 0x3fa9f0),
    (8, "octagon", 0x3ec79a),
];

/// By how many faces of each of the [`POLYGONS`] they have.
const SOLIDS: [([usize; 4], &str); 7] = [
    ([8, 0, 0, 0], "octahedron"),
    ([0, 6, 0, 0], "cube"),
    ([8, 6, 0, 0], "cuboctahedron"),
    ([0, 6, 8, 0], "truncated octahedron"),
    ([8, 18, 0, 0], "rhombicuboctahedron"),
    ([8, 0, 0, 6], "truncated cube"),
    ([0, 12, 8, 6], "truncated cuboctahedron"),
];

fn points(leap: Leap) -> Vec<LatticePoint> {
    let leap = longest_first(leap);
    let shell = shell_vectors(3, leap[0] as i8).into_iter().map(|vector| [vector[0], vector[1], vector[2]]);
    shell
        .filter(|vector| longest_first(vector.map(i8::unsigned_abs)) == leap)
        .map(|vector| vector.map(i32::from))
        .collect()
}

/// The outermost of some points of one plane, in their order round it.
fn polygon(points: impl IntoIterator<Item = LatticePoint>) -> Vec<Vec3> {
    let mut corners: Vec<_> = points.into_iter().map(in_space).collect();
    let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let radius = corners.iter().map(|corner| corner.distance(centre)).fold(0.0, f32::max);
    corners.retain(|corner| corner.distance(centre) >= 0.99 * radius);
    let first = corners[0] - centre;
    let normal = corners
        .iter()
        .map(|&corner| first.cross(corner - centre))
        .find_map(Vec3::try_normalize)
        .unwrap_or(Vec3::Y);
    let angle = |corner: &Vec3| normal.cross(first).dot(*corner - centre).atan2(first.dot(*corner - centre));
    corners.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    corners
}

fn outline(part: &mut SketchPart, corners: &[Vec3], width: f32, colour: Rgb, opacity: f32) {
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        part.line([from, to], width, colour, opacity);
    }
}

fn radius(leaps: &[Leap]) -> f32 {
    leaps.iter().map(|leap| in_space(leap.map(i32::from)).length()).fold(0.0, f32::max) + 0.25
}

pub(super) fn targets(leaps: &[Leap], moment: Moment) -> Sketch {
    let ((name, figure), mut solid) = (exact_leaper(leaps), SketchPart::turning(Vec2::ZERO));
    let total: usize = leaps.iter().map(|&leap| points(leap).len()).sum();
    let (mut lines, size) = (vec![(format!("{name}: {total} targets"), moment.ink())], radius(leaps));
    for (number, &leap) in leaps.iter().enumerate() {
        let [long, middle, short] = longest_first(leap).map(i32::from);
        // The part that sorts the targets into planes: one that the leap has only once, and 0 for a knight.
        let distance =
            if short != middle && (short == 0 || long == middle) && leaps.len() == 1 { short } else { long };
        let axes: &[usize] = if long == short { &[2] } else { &[2, 1, 0] };
        for (index, &axis) in axes.iter().enumerate() {
            let shown = moment.phase(3 * number + index, 3 * leaps.len());
            let colour = EXITS[if leaps.len() > 1 { number } else { index }].3;
            let mut planes = BTreeMap::<i32, Vec<LatticePoint>>::new();
            for point in points(leap).into_iter().filter(|point| point[axis].abs() == distance) {
                planes.entry(point[axis]).or_default().push(point);
            }
            for plane in planes.values() {
                let corners: Vec<_> =
                    polygon(plane.iter().copied()).into_iter().map(|corner| corner * shown).collect();
                solid.face(corners.clone(), colour, 0.17 * shown / leaps.len() as f32);
                outline(&mut solid, &corners, 0.011 * size, colour, shown);
                corners.iter().for_each(|&corner| solid.ball(corner, 0.042 * size * shown, colour));
            }
            let count: usize = planes.values().map(Vec::len).sum();
            let place = match distance {
                0 => {
                    ["upright, along its file", "upright, along its rank", "flat, on its level"][axis].into()
                }
                _ => format!("that are {} away", counted(distance as usize, ["file", "rank", "level"][axis])),
            };
            lines.extend((leaps.len() == 1).then(|| (format!("{count} {place}"), colour)));
        }
        let text = format!("{} by ({long}, {middle}, {short})", points(leap).len());
        lines.extend((leaps.len() > 1).then_some((text, EXITS[number].3)));
    }
    solid.symbol(Vec3::ZERO, 0.3 * size, figure);
    moment.beside(solid, size, lines)
}

pub(super) fn solid(leaps: &[Leap], moment: Moment) -> Sketch {
    let ((name, figure), mut solid, size) =
        (exact_leaper(leaps), SketchPart::turning(Vec2::ZERO), radius(leaps));
    let all: Vec<_> = leaps.iter().flat_map(|&leap| points(leap)).collect();
    let hull: Vec<_> =
        faces(&all).into_iter().map(|(face, _)| polygon(face.into_iter().map(|index| all[index]))).collect();
    let with_sides = |sides: usize| hull.iter().filter(move |face| face.len() == sides);
    let counts = POLYGONS.map(|(sides, ..)| with_sides(sides).count());
    let kinds: Vec<_> = POLYGONS.into_iter().zip(counts).filter(|kind| kind.1 > 0).collect();
    let own_name =
        SOLIDS.iter().find(|known| known.0 == counts).map(|known| (known.1.to_owned(), moment.ink()));
    let mut lines: Vec<_> = [(name, moment.ink())].into_iter().chain(own_name).collect();
    for (index, &((sides, polygon, colour), count)) in kinds.iter().enumerate() {
        let shown = moment.phase(index + 1, kinds.len() + 1);
        with_sides(sides).for_each(|face| solid.face(face.clone(), Rgb::hex(colour), 0.72 * shown));
        let is_square =
            |face: &Vec<Vec3>| (face[0].distance(face[1]) - face[1].distance(face[2])).abs() < 0.01;
        let polygon = match sides {
            4 if with_sides(4).all(is_square) => "square",
            4 => "rectangle",
            _ => polygon,
        };
        lines.push((counted(count, polygon), Rgb::hex(colour)));
    }
    hull.iter().for_each(|face| {
        outline(&mut solid, face, 0.007 * size, moment.ink(), 0.5 * moment.phase(0, kinds.len() + 1))
    });
    all.iter().for_each(|&point| solid.ball(in_space(point), 0.026 * size, Rgb::hex(0xf4f4f0)));
    solid.symbol(Vec3::ZERO, 0.3 * size, figure);
    moment.beside(SketchPart { is_solid: true, ..solid }, size, lines)
}
