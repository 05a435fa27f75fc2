//! Cells as solid cubes, and the faces, edges and corners through which a piece leaves them.

use glam::{Vec2, Vec3};

use super::{EXITS, LEAPERS, Leap, Moment, in_space, leaper};
use crate::diagram::{Sketch, SketchPart};
use crate::explorer::{Through, directions};
use crate::models::{PieceModel, Rgb};
use crate::text::capitalised;

/// The side of the piece's own cell, which leaves air between it and its neighbours.
const SIDE: f32 = 1.0;
const SPACING: f32 = 1.5;

/// Lights the face, edge or corner of a cube that lies in the direction `way`.
fn light(part: &mut SketchPart, centre: Vec3, way: Vec3, colour: Rgb, strength: f32) {
    let along: Vec<_> = Vec3::AXES.into_iter().filter(|axis| axis.dot(way) == 0.0).collect();
    let at = |offset: Vec3| centre + (way + offset) * SIDE / 2.0;
    match along[..] {
        [a, b] => {
            part.face([a + b, a - b, -a - b, b - a].map(|corner| at(corner * 0.88)), colour, 0.42 * strength)
        }
        [a] => part.line([at(a * 0.9), at(-a * 0.9)], 0.075, colour, strength),
        _ => part.ball(at(Vec3::ZERO), 0.085 * strength, colour),
    }
}

pub(super) fn exits(parts: &[Through], moment: Moment) -> Sketch {
    let (mut solid, mut lines) = (SketchPart::turning(Vec2::ZERO), Vec::new());
    let own: Vec<_> = EXITS.into_iter().filter(|exit| parts.contains(&exit.0)).collect();
    solid.cube(Vec3::ZERO, SIDE, moment.ink(), 0.09);
    for (index, &(through, name, _, colour)) in own.iter().enumerate() {
        let [lit, grown] = [0, 1].map(|phase| moment.phase(2 * index + phase, 2 * own.len()));
        let ways: Vec<_> = directions(3).into_iter().filter(|way| way.1 == through).collect();
        for (vector, _) in &ways {
            let way = in_space([0, 1, 2].map(|axis| vector[axis].into()));
            light(&mut solid, Vec3::ZERO, way, colour, lit);
            let (start, end) = (way * SIDE / 2.0, way * SPACING);
            if grown > 0.0 {
                solid.arrow(
                    [start, start.lerp(end, grown)],
                    if own.len() > 1 { 0.035 } else { 0.05 },
                    colour,
                );
            }
            // With all its neighbours, the cell itself could no longer be seen.
            if own.len() == 1 {
                solid.cube(end, 0.56 * (2.0 * grown - 1.0), colour, 0.11);
            }
        }
        lines.push((format!("{} {name}s", ways.len()), colour));
    }
    let name = match own[..] {
        [(_, _, rider, _)] => Some(rider),
        [(Through::Face, ..), (Through::Edge, ..)] => Some("favourite"),
        [(Through::Edge, ..), (Through::Corner, ..)] => Some("archbishop"),
        [_, _, _] => Some("queen"),
        _ => None,
    };
    solid.symbol(Vec3::ZERO, 0.72, name.map_or(PieceModel::Lettered('X'), PieceModel::Named));
    lines.insert(0, (capitalised(name.unwrap_or("a rider")), moment.ink()));
    moment.beside(solid, 2.5, lines)
}

/// `leap` has its longest part first.
pub(super) fn steps(leap: Leap, moment: Moment) -> Sketch {
    let counts = [leap[0] - leap[1], leap[1] - leap[2], leap[2]];
    // The second axis is up, so that an edge is seen from the side.
    let ways = [Vec3::X, Vec3::X + Vec3::Y, Vec3::X + Vec3::Y + Vec3::Z];
    let steps: Vec<_> =
        (0..3).flat_map(|kind| std::iter::repeat_n((ways[kind], EXITS[kind]), counts[kind].into())).collect();
    let (whole, (name, figure)) = (steps.iter().map(|step| step.0).sum::<Vec3>(), leaper(&[leap], LEAPERS));
    let (mut solid, mut lines) = (SketchPart::turning(Vec2::ZERO), vec![(format!("{name} ="), moment.ink())]);
    let (mut here, mut piece) = (-whole / 2.0, -whole / 2.0);
    solid.cube(here, SIDE, moment.ink(), 0.09);
    for (index, &(way, (_, part, _, colour))) in steps.iter().enumerate() {
        let [lit, gone] = [0, 1].map(|phase| moment.phase(2 * index + phase, 2 * steps.len()));
        if lit > 0.0 {
            light(&mut solid, here, way, colour, lit);
            solid.cube(here + way, SIDE, colour, 0.1 * lit);
        }
        if gone > 0.0 {
            solid.arrow(
                [here, here + way * gone * if index + 1 == steps.len() { 0.78 } else { 1.0 }],
                0.05,
                colour,
            );
        }
        lines.push((format!("{}{part}", if index > 0 { "+ " } else { "" }), colour));
        (here, piece) = (here + way, piece + way * gone);
    }
    solid.ball(-whole / 2.0, 0.07, moment.ink());
    solid.symbol(piece, 0.72, figure);
    moment.beside(solid, (whole + SIDE).length() * 0.52, lines)
}
