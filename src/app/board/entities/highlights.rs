//! Draws the marks that lie on the cells, under the pieces: tints, discs, rings and outlines.
//!
//! They are all one mesh, which is drawn after all glass so that they can be read through it. The other
//! marks, such as dots and arrows, are painted over the 3D view by `board::overlay`.
//!
//! A *tile* is one square that is drawn: a cell, a ghost cell (a dim copy of a cell beyond a glued edge), or
//! a place in a tray. A *plate* is a part of the board that moves as one, such as a level or a tray.

use bevy::prelude::*;

use super::material::{Finish, Pass, SceneMaterials, to_linear};
use super::mesh_builder::{MeshBuilder, Ring, Vertex, rebuildable_mesh};
use crate::app::board::camera::CurrentLayout;
use crate::app::board::input::PointerState;
use crate::app::board::marks::{Marks, update_marks};
use crate::app::board::state::BoardState;
use crate::app::platform::PendingScreenshot;
use crate::app::schedule::AppSet;
use crate::diagram::{Mark, brightened_for_glass};
use crate::layout::{Layout, Location, Point};
use crate::models::Rgb;
use crate::rules::{Cell, Player};

/// How far a mark lies above a flat cell, in cells, to prevent z-fighting.
const LIFT_ON_FLAT_CELL: f32 = 0.015;
/// How far a mark lies above a curved cell, in cells. Its flat triangles must clear the curve.
const LIFT_ON_CURVED_CELL: f32 = 0.035;
/// The share of its opacity that a mark loses when its plate has fully faded.
const FADED_OPACITY_LOSS: f32 = 0.85;

/// The radius of a disc on a cell, in cells.
const DISC_RADIUS: f32 = 0.36;
/// The opacity of the disc that shows which level a piece stands on.
const LEVEL_DISC_OPACITY: f32 = 0.95;
/// The glow round a king in check, which is solid in the middle and fades outwards.
const GLOW_RINGS: [Ring; 4] = [
    Ring { radius: 0.0, alpha: 1.0 },
    Ring { radius: 0.25, alpha: 1.0 },
    Ring { radius: 0.45, alpha: 0.95 },
    Ring { radius: 0.72, alpha: 0.0 },
];
/// The inner and outer edge of the ring round a piece that can be captured.
const CAPTURE_RINGS: [Ring; 2] = [Ring { radius: 0.39, alpha: 0.95 }, Ring { radius: 0.52, alpha: 0.95 }];
/// The same for the slightly wider shadow under that ring, which sets it off from a pale cell.
const CAPTURE_SHADOW_RINGS: [Ring; 2] =
    [Ring { radius: 0.37, alpha: 0.6 }, Ring { radius: 0.54, alpha: 0.6 }];

/// The distance from a cell's centre to each side of its outline, in cells.
const OUTLINE_HALF_SIZE: f32 = 0.44;
/// The strokes of a cell's outline: white on a wider black, so that it shows on any colour.
const OUTLINE_STROKES: [OutlineStroke; 2] = [
    OutlineStroke { colour: Rgb::BLACK, opacity: 0.6, half_width: 0.035 },
    OutlineStroke { colour: Rgb::WHITE, opacity: 0.95, half_width: 0.018 },
];

/// The width of the contrasting border round a pawn's arrowhead, in cells.
const ARROWHEAD_BORDER: f32 = 0.018;
/// The index of the rank among a cell's coordinates.
const RANK_AXIS: usize = 1;

/// One of the lines that make up a cell's outline.
struct OutlineStroke {
    colour: Rgb,
    opacity: f32,
    /// Half the line's width, in cells.
    half_width: f32,
}

/// Marks the entity whose mesh holds all the highlights.
#[derive(Component)]
struct HighlightMesh;

/// Adds the systems that draw the marks on the cells.
pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_highlights);
    app.add_systems(Update, rebuild_highlights.after(update_marks).in_set(AppSet::Draw));
}

fn spawn_highlights(mut commands: Commands, mut materials: SceneMaterials, mut meshes: ResMut<Assets<Mesh>>) {
    let material = materials.get(Finish::Unlit, Pass::Marks);
    commands.spawn((HighlightMesh, rebuildable_mesh(&mut meshes, material)));
}

/// Rebuilds the mesh of the highlights when the marks, the board or its layout have changed.
fn rebuild_highlights(
    current_layout: Res<CurrentLayout>,
    state: Res<BoardState>,
    marks: Res<Marks>,
    pointer: Res<PointerState>,
    screenshot: Res<PendingScreenshot>,
    mesh: Single<&Mesh3d, With<HighlightMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    // The place under the pointer has a mark, so the marks change when the pointer moves to another.
    let has_changed = current_layout.is_changed() || state.is_changed() || marks.is_changed();
    if !has_changed {
        return;
    }
    let layout = &current_layout.layout;
    let Marks(marks) = &*marks;

    let mut builder = MeshBuilder::default();
    for mark in marks {
        add_mark(&mut builder, layout, &state, mark);
    }
    // A screenshot should not show where the pointer happened to be.
    let hovered = if screenshot.is_pending() { None } else { pointer.hover() };
    let hovered_cell = hovered.and_then(Location::cell);
    for cell in layout.variant.board.cells() {
        add_piece_indicators(&mut builder, layout, &state, cell, hovered_cell);
    }
    builder.build_into(&mesh, &mut meshes);
}

/// Adds a mark to the mesh, if it is of a kind that lies on the cells.
fn add_mark(builder: &mut MeshBuilder, layout: &Layout, state: &BoardState, mark: &Mark) {
    match *mark {
        Mark::Disc(cell, colour) => {
            let rings = disc_rings(mark_visibility(layout, cell.index()));
            add_rings_on_cell(builder, layout, cell, colour, &rings);
        }
        Mark::Glow(cell, colour) => add_rings_on_cell(builder, layout, cell, colour, &GLOW_RINGS),
        Mark::Capture(cell, colour) => {
            add_rings_on_cell(builder, layout, cell, Rgb::BLACK, &CAPTURE_SHADOW_RINGS);
            add_rings_on_cell(builder, layout, cell, brightened_for_glass(colour), &CAPTURE_RINGS);
        }
        Mark::Outline(cell) => add_outline(builder, layout, cell.index()),
        Mark::Tint(location, colour, opacity) => {
            for tile in layout.tiles_of(location) {
                // A lifted platform has left its place, so a tint there would float in the air.
                let is_lifted =
                    state.selected_platform.is_some_and(|plate| plate.index() == layout.tiles[tile].plate);
                if !is_lifted {
                    add_tint(builder, layout, tile, colour, opacity);
                }
            }
        }
        _ => {}
    }
}

/// Adds a round mark to a cell and to each of its ghosts, which are its dim copies beyond a seam.
fn add_rings_on_cell(builder: &mut MeshBuilder, layout: &Layout, cell: Cell, colour: Rgb, rings: &[Ring]) {
    for tile in layout.tiles_of(Location::Cell(cell)) {
        builder.add_rings(colour, rings, |offset| point_above_tile(layout, tile, offset));
    }
}

/// Returns the centre and the edge of a disc of even opacity.
fn disc_rings(alpha: f32) -> [Ring; 2] {
    [Ring { radius: 0.0, alpha }, Ring { radius: DISC_RADIUS, alpha }]
}

/// Adds a square outline just inside a tile's sides.
fn add_outline(builder: &mut MeshBuilder, layout: &Layout, tile: usize) {
    for stroke in OUTLINE_STROKES {
        let colour = to_linear(stroke.colour, stroke.opacity * mark_visibility(layout, tile));
        let vertex_at = |offset| Vertex { point: point_above_tile(layout, tile, offset), colour };

        for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let along_side = outward.perp().abs();
            let centre = outward * OUTLINE_HALF_SIZE;
            let half_size = along_side * OUTLINE_HALF_SIZE + stroke.half_width;
            let subdivisions = 1;
            builder.add_rectangle(Rect::from_center_half_size(centre, half_size), subdivisions, vertex_at);
        }
    }
}

/// Adds a wash of colour over a whole tile.
fn add_tint(builder: &mut MeshBuilder, layout: &Layout, tile: usize, colour: Rgb, opacity: f32) {
    let colour = to_linear(colour, opacity * mark_visibility(layout, tile));
    let vertex_at = |offset| Vertex { point: point_above_tile(layout, tile, offset), colour };
    let whole_tile = Rect::new(-0.5, -0.5, 0.5, 0.5);
    builder.add_rectangle(whole_tile, layout.tiles[tile].steps, vertex_at);
}

/// Adds the signs that show which level a cell's piece is on and which way it moves, where that is unclear.
fn add_piece_indicators(
    builder: &mut MeshBuilder,
    layout: &Layout,
    state: &BoardState,
    cell: Cell,
    hovered_cell: Option<Cell>,
) {
    // The first tiles of a layout are the cells themselves, in order.
    let tile = cell.index();
    // A plate that has mostly faded gets no signs.
    if mark_visibility(layout, tile) <= 0.5 {
        return;
    }
    let Some(piece) = state.piece_at(Location::Cell(cell)) else { return };

    // With the levels closed up into a cube, a disc in the level's colour tells where the piece stands.
    // Only the selected piece and those on the level under the pointer get one, which keeps the cube calm.
    let plate = layout.tiles[tile].plate;
    let is_on_hovered_level =
        hovered_cell.is_some_and(|hovered| layout.tiles[hovered.index()].plate == plate);
    let is_selected = state.selected == Some(Location::Cell(cell));
    if layout.is_cube() && !state.lattice && (is_on_hovered_level || is_selected) {
        let colour = Rgb::level(plate);
        let rings = disc_rings(LEVEL_DISC_OPACITY);
        builder.add_rings(colour, &rings, |offset| point_above_tile(layout, tile, offset));
    }

    // On a board that is glued together from several patches, "forward" is not plain to see.
    let has_several_patches = layout.variant.board.patches() > 1;
    if has_several_patches && layout.variant.piece(piece.kind).is_pawn {
        add_pawn_arrowhead(builder, layout, tile, piece.owner);
    }
}

/// Adds an arrowhead in front of the pawn on `tile`, which points the way that the pawn moves.
fn add_pawn_arrowhead(builder: &mut MeshBuilder, layout: &Layout, tile: usize, owner: Player) {
    let pose = &layout.poses[tile];
    let moves_to_lower_ranks = layout.variant.army(owner).facing[tile].reverses(RANK_AXIS);
    let forward = if moves_to_lower_ranks { -pose.heading } else { pose.heading };

    let centre = point_above_tile(layout, tile, Vec2::ZERO);
    let right = forward.cross(centre.normal);
    let lift_above_other_marks = 0.01;
    let origin = centre.lifted(lift_above_other_marks);
    let to_world = |corner: Vec2| origin + (right * corner.x + forward * corner.y) * pose.scale;

    // A slightly larger arrowhead in a contrasting colour goes underneath, and shows as a border.
    let army_colour = Rgb::army(&layout.variant, owner);
    builder.add_quad(
        arrowhead_corners(ARROWHEAD_BORDER).map(to_world),
        to_linear(army_colour.contrasting(), 1.0),
    );
    builder.add_quad(arrowhead_corners(0.0).map(to_world), to_linear(army_colour, 1.0));
}

/// Returns a triangular arrowhead that is enlarged by `margin`, as a quad with an extra corner on its base.
///
/// The corners are in cells from the pawn, with x to its right and y ahead of it.
fn arrowhead_corners(margin: f32) -> [Vec2; 4] {
    let half_width = 0.12 + 2.0 * margin;
    let base = 0.35 - margin;
    let tip = 0.5 + 1.5 * margin;
    [Vec2::new(-half_width, base), Vec2::new(0.0, base), Vec2::new(half_width, base), Vec2::new(0.0, tip)]
}

/// Returns the factor, from 0 to 1, by which the marks on a tile are made fainter as its plate fades.
fn mark_visibility(layout: &Layout, tile: usize) -> f32 {
    let plate = &layout.plates[layout.tiles[tile].plate];
    1.0 - FADED_OPACITY_LOSS * plate.fade
}

/// Returns the point in world space just above a tile, at `offset` cells from its centre.
fn point_above_tile(layout: &Layout, tile: usize, offset: Vec2) -> Point {
    let lift = if layout.is_curved() { LIFT_ON_CURVED_CELL } else { LIFT_ON_FLAT_CELL };
    let point = layout.point(tile, offset);
    Point { position: point.lifted(lift), ..point }
}
