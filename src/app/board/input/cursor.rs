//! The cell cursor, with which the keyboard does what the pointer does.

use bevy::prelude::*;

use super::gesture::Gesture;
use super::message::{BoardInput, PointerState};
use crate::app::board::camera::{CameraCommand, CurrentLayout, ProjectedBoard};
use crate::app::board::state::BoardState;
use crate::app::controls::Control;
use crate::app::schedule::AppSet;
use crate::layout::{Layout, Location, is_sheet};
use crate::rules::{Cell, Drawing, Side};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, steer.in_set(AppSet::ReadInput));
}

fn steer(
    (mut controls, mut moves): (MessageReader<Control>, MessageReader<CursorMoved>),
    (state, current_layout, projected): (Res<BoardState>, Res<CurrentLayout>, Res<ProjectedBoard>),
    (mut pointer, mut camera): (ResMut<PointerState>, MessageWriter<CameraCommand>),
    mut inputs: MessageWriter<BoardInput>,
) {
    let layout = &current_layout.layout;
    let tile_of = |location| layout.tiles.iter().position(|tile| tile.location == location);
    if moves.read().count() > 0 && pointer.cursor.is_some() {
        pointer.cursor = None;
    }
    for &control in controls.read() {
        match (control, pointer.cursor.and_then(tile_of)) {
            (Control::Cursor(..), None) => {
                let near_play = pointer.hover().or(state.selected).or(state.movable.first().copied());
                pointer.cursor = near_play.or(Some(layout.tiles[0].location));
            }
            (Control::Cursor(right, away, up), Some(tile)) => {
                let next = match up {
                    0 => beside(layout, &projected, tile, Vec2::new(right.into(), -f32::from(away))),
                    _ if layout.variant.board.has_plates() => within_plates(layout, tile, [0, 0, up]),
                    _ => on_next_plate(layout, tile, up.into()),
                };
                pointer.cursor = Some(layout.tiles[next].location);
                if let Some((sketch, cell)) = pointer.sketch.as_mut().zip(layout.tiles[next].location.cell())
                {
                    sketch.to = cell;
                }
                camera.write(CameraCommand::MoveFocus(layout.tiles[next].plate));
            }
            (Control::Press, Some(_)) => {
                let (gesture, grab) = Gesture::press(&state, pointer.cursor, Vec2::ZERO);
                inputs.write_batch(grab.into_iter().chain(gesture.release(pointer.cursor)));
            }
            (Control::Draw(brush), Some(tile)) => match pointer.sketch.take() {
                Some(drawing) => _ = inputs.write(BoardInput::Draw(drawing)),
                None => {
                    pointer.sketch =
                        layout.tiles[tile].location.cell().map(|cell| Drawing { from: cell, to: cell, brush })
                }
            },
            (Control::Cancel, Some(_)) if state.selected.is_none() => pointer.cursor = None,
            _ => {}
        }
    }
}

/// Across whichever side of the tile lies most nearly this way on the screen.
fn beside(layout: &Layout, projected: &ProjectedBoard, tile: usize, way: Vec2) -> usize {
    let out = |side: Side| Vec2::new(side.outward()[0].into(), side.outward()[1].into());
    let heading = |side: Side| {
        let there = projected.projection.project(layout.point(tile, out(side) / 2.0).position);
        (there - projected.tiles[tile].centre).normalize_or_zero().dot(way)
    };
    let Some(side) = Side::ALL.into_iter().max_by(|&a, &b| heading(a).total_cmp(&heading(b))) else {
        return tile;
    };
    match layout.tiles[tile].location {
        Location::Cell(_) if layout.variant.board.has_plates() => {
            within_plates(layout, tile, [side.outward()[0], side.outward()[1], 0])
        }
        Location::Cell(cell) => {
            layout.variant.board.step(cell, side.outward())[0].map_or(tile, |(cell, _)| cell.index())
        }
        Location::Reserve(..) => {
            let there = layout.point(tile, out(side)).position;
            layout.poses.iter().position(|pose| pose.centre.distance(there) < 0.1).unwrap_or(tile)
        }
    }
}

/// The cell on show that is nearest to a step from this one, of those that lie that way.
fn within_plates(layout: &Layout, tile: usize, step: [i8; 3]) -> usize {
    let board = &layout.variant.board;
    let at = |cell| {
        let place = board.place(cell);
        ivec3(place.file() as i32, place.rank() as i32, place.level() as i32)
    };
    let (from, step) =
        (layout.tiles[tile].location.cell().map_or(IVec3::ZERO, at), IVec3::from(step.map(i32::from)));
    let is_ahead = |&cell: &Cell| layout.poses[cell.index()].scale > 0.0 && (at(cell) - from).dot(step) > 0;
    // A step keeps to its line as seen from above, whatever level that takes.
    let miss = |&cell: &Cell| {
        let off = at(cell) - from - step;
        (off.truncate().length_squared(), off.z.abs())
    };
    board.cells().filter(is_ahead).min_by_key(miss).map_or(tile, Cell::index)
}

/// The same place on the next level or third, and after the last of those the trays.
fn on_next_plate(layout: &Layout, tile: usize, step: isize) -> usize {
    let (plate, count) = (layout.tiles[tile].plate, layout.plates.len());
    let wraps = is_sheet(&layout.variant) || count > layout.board_plates();
    let next = if wraps {
        (plate + count).saturating_add_signed(step) % count
    } else {
        plate.saturating_add_signed(step)
    };
    let on = |plate: usize| {
        (0..layout.tiles.len())
            .filter(move |&tile| layout.tiles[tile].plate == plate && !layout.tiles[tile].ghost)
    };
    let place = on(plate).position(|other| other == tile).unwrap_or(0);
    on(next).take(place + 1).last().unwrap_or(tile)
}
