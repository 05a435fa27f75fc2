//! What is written over the 3D view, always upright: coordinates, the levels' names, and the marks.

use bevy::prelude::{MessageWriter, Query, Res, ResMut};
use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Sense, Ui, vec2};

use super::canvas::Canvas;
use super::view_bar::{LEVEL_HELP, work_level};
use crate::app::board::camera::{CameraCommand, CurrentLayout, ProjectedBoard};
use crate::app::board::entities::{Motion, PieceMeshes, PiecePose, Presence};
use crate::app::board::marks::Marks;
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::app::widgets::{Docking, TextBatch, Textures, bold, colour, regular};
use crate::diagram::{Mark, plate_name};
use crate::layout::{FRAME, Location, bases, is_sheet, plate_of};
use crate::models::Rgb;
use crate::rules::Piece;

/// Smaller text would only be noise.
const SMALLEST: f32 = 6.5;
/// In points, from the middle of a tag.
const TAG_ROOM: f32 = 18.0;

pub(crate) fn draw(
    (docking, settings, state, marks): (Res<Docking>, Res<Settings>, Res<BoardState>, Res<Marks>),
    (current_layout, projected): (Res<CurrentLayout>, Res<ProjectedBoard>),
    stances: Query<(&PiecePose, Option<&Motion>)>,
    (piece_meshes, mut textures): (Res<PieceMeshes>, ResMut<Textures>),
    mut camera: MessageWriter<CameraCommand>,
) {
    let ui = docking.root("labels");
    let scale = 1.0 / docking.ctx.zoom_factor();
    let mut canvas = Canvas {
        painter: ui.painter(),
        layout: &current_layout.layout,
        projection: &projected.projection,
        projected: Some(&projected),
        origin: Pos2::ZERO,
        scale,
        bodies: Vec::new(),
    };
    canvas.bodies = stances
        .iter()
        .map(|(stance, _)| stance)
        .filter(|stance| stance.presence == Presence::Solid)
        .flat_map(|stance| canvas.body(stance))
        .collect();
    let tagged = marks
        .0
        .iter()
        .filter_map(|mark| if let Mark::Tag(cell, ..) = mark { Some(cell.index()) } else { None });
    let tags: Vec<_> = tagged
        .map(|tile| if state.pieces[tile].is_some() { canvas.corner(tile) } else { canvas.centre(tile) })
        .collect();
    if !state.lattice {
        // A tag may lie on a frame, and on a flat board pieces stand before the far ones.
        let is_covered = |point| {
            let (layout, place) = (canvas.layout, projected.projection.project(point));
            let covers = |(piece, pose): (&Option<Piece>, _)| {
                piece.is_some_and(|piece| piece_meshes.covers(piece.kind, pose, &projected.projection, place))
            };
            tags.iter().any(|tag| tag.distance(canvas.at(point)) < TAG_ROOM)
                || is_sheet(&layout.variant) && state.pieces.iter().zip(&layout.poses).any(covers)
        };
        coordinates(&canvas, &state, &settings, is_covered);
    }
    cell_names(&canvas, &state, &projected, &settings, &tags);
    let layout = &current_layout.layout;
    let names: Vec<_> =
        (0..layout.board_plates()).map(|plate| plate_name(layout, plate, state.style(&settings))).collect();
    if projected.has_symbols {
        symbols(&canvas, &state, stances.iter().map(|(stance, _)| stance).collect(), &mut textures);
    }
    if layout.is_cube() && !state.lattice {
        feet(&canvas, &state, &names);
    }
    canvas.annotate(&marks, &state, &names);
    for (stance, (victim, progress)) in
        stances.iter().filter_map(|(stance, motion)| Some((stance, motion?.strike()?)))
    {
        let up = bevy::math::Vec3::Y * stance.scale;
        canvas.flame(stance.position + 0.85 * up, layout.poses[victim].centre + 0.3 * up, progress);
    }
    badges(&ui, &canvas, &state, (&settings, &names), &mut camera);
}

/// In place of the figures, from the back to the front.
fn symbols(canvas: &Canvas, state: &BoardState, mut stances: Vec<&PiecePose>, textures: &mut Textures) {
    stances
        .sort_by(|a, b| canvas.projection.depth(b.position).total_cmp(&canvas.projection.depth(a.position)));
    // Seen from low down, a symbol stands on its cell. From high up it lies on it.
    let standing = 0.45 * (1.0 - canvas.projection.towards().y.powi(2));
    let usual = canvas.projection.focal / canvas.projection.distance;
    for stance in stances {
        // Nearly all are of one size, which is painted once.
        let share = (canvas.projection.magnification(stance.position) / usual * stance.scale * 0.9 * 8.0)
            .round()
            / 8.0;
        let (size, mut painter) = ((share * usual * canvas.scale * 0.95).round(), canvas.painter.clone());
        painter.set_opacity(match stance.presence {
            Presence::Solid | Presence::Frozen => 1.0,
            Presence::Faded => 0.06,
            _ => 0.55,
        });
        let centre = canvas.at(stance.position) - vec2(0.0, standing * size);
        textures.piece(&painter, &state.variant, stance.piece, centre, size);
    }
}

/// In the cube, each piece bears its level's name at its foot.
fn feet(canvas: &Canvas, state: &BoardState, names: &[String]) {
    let (mut batch, mut plaques) = (TextBatch::new(canvas.painter), Vec::new());
    let mut cells: Vec<_> =
        state.variant.board.cells().filter(|cell| state.pieces[cell.index()].is_some()).collect();
    // Of two in one place, the nearer is named.
    cells.sort_by(|a, b| canvas.unit(b.index()).total_cmp(&canvas.unit(a.index())));
    for cell in cells {
        let (unit, plate) = (canvas.unit(cell.index()), canvas.layout.tiles[cell.index()].plate);
        if unit > 55.0 && canvas.presence(cell.index()) > 0.5 {
            let (at, size) =
                (canvas.centre(cell.index()) + vec2(0.0, 0.06 * unit), (0.11 * unit).clamp(9.0, 15.0));
            let plaque = Rect::from_center_size(
                at,
                vec2(0.4 + 0.62 * names[plate].chars().count() as f32, 1.05) * size,
            );
            if !canvas.has_room(at, size) || plaques.iter().any(|&other| plaque.intersects(other)) {
                continue;
            }
            plaques.push(plaque);
            canvas.painter.rect_filled(plaque, 2, colour(Rgb::level(plate)));
            batch.write(at, &names[plate], size, true, colour(Rgb::level(plate).ink()));
        }
    }
    batch.finish();
}

fn coordinates(
    canvas: &Canvas,
    state: &BoardState,
    settings: &Settings,
    is_covered: impl Fn(bevy::math::Vec3) -> bool,
) {
    let (layout, palette) = (canvas.layout, settings.palette(&canvas.layout.variant));
    let towards = canvas.projection.towards() + canvas.projection.rotation * bevy::math::Vec3::NEG_Y * 0.1;
    // In a tight cube the frames of the upper levels would write all over the lower ones.
    let crowded = layout.is_cube();
    // One size for all, so that no level is left without while its neighbour has them.
    let size = (canvas.projection.focal / canvas.projection.distance * canvas.scale * FRAME * 0.66).min(17.0);
    // Counted in pixels, or the large type of a talk would drive them away.
    if size < SMALLEST * canvas.scale {
        return;
    }
    let (labels, mut batch) = (layout.coordinates(towards), TextBatch::new(canvas.painter));
    // Seen from above, plates that overlap would write their ranks on each other.
    let is_doubled = |index: usize| {
        let place = canvas.at(labels[index].position);
        let mut later = labels[index + 1..].iter().filter(|other| other.plate != labels[index].plate);
        layout.variant.board.has_plates()
            && later.any(|other| canvas.at(other.position).distance(place) < size)
    };
    for (index, label) in labels.iter().enumerate() {
        let plate = layout.plates[label.plate];
        let is_apart = plate.offset != plate.rest || layout.plates.iter().any(|other| other.fade > 0.5);
        if plate.fade < 0.5
            && plate.scale > 0.9
            && !is_doubled(index)
            && state.lifted.is_none_or(|lifted| lifted.index() != label.plate)
            && !is_covered(label.position)
            && canvas.has_room(canvas.at(label.position), size.max(10.0))
            && (!crowded || label.plate == 0 || is_apart)
        {
            let ink = colour(
                if crowded { settings.room().glow } else { palette.frame_of(layout, label.plate) }.ink(),
            );
            batch.write(
                canvas.at(label.position),
                &label.text,
                size.max(10.0),
                true,
                ink.gamma_multiply(0.9),
            );
        }
    }
    batch.finish();
}

/// Where no frame can carry coordinates, the cells carry their names: on a surface, and as ghosts.
fn cell_names(
    canvas: &Canvas,
    state: &BoardState,
    projected: &ProjectedBoard,
    settings: &Settings,
    tags: &[Pos2],
) {
    let (layout, board) = (canvas.layout, &state.variant.board);
    if !is_sheet(&state.variant) {
        return;
    }
    let pieces = layout
        .tiles
        .iter()
        .zip(&layout.poses)
        .filter(|(tile, pose)| pose.scale > 0.0 && state.piece_at(tile.location).is_some());
    let bodies: Vec<_> = pieces
        .map(|(_, pose)| {
            (canvas.at(pose.centre + pose.normal * pose.scale * 0.5), canvas.projection.depth(pose.centre))
        })
        .collect();
    for (index, (tile, pose)) in layout.tiles.iter().zip(&layout.poses).enumerate() {
        let Location::Cell(cell) = tile.location else { continue };
        let is_named = if layout.is_curved() {
            !tile.ghost && layout.arrangement.curve == 1.0
        } else {
            tile.ghost || board.patches() > 1
        };
        let (centre, unit) = (canvas.centre(index), canvas.unit(index));
        if !is_named
            || projected.tiles[index].hidden
            || pose.normal.dot(canvas.projection.towards()) < 0.4
            || canvas.presence(index) < 0.5
        {
            continue;
        }
        let size = (unit * 0.28).clamp(9.0, 14.0).round();
        let is_taken = state.piece_at(tile.location).is_some();
        let is_covered = bodies
            .iter()
            .any(|&(at, depth)| depth < projected.tiles[index].depth && at.distance(centre) < unit * 0.5);
        if !tile.ghost && (is_taken || is_covered || state.target(tile.location).is_some())
            || unit * 0.3 < SMALLEST * canvas.scale
            || !canvas.has_room(centre, size)
            || tags.iter().any(|tag| tag.distance(centre) < TAG_ROOM)
        {
            continue;
        }
        let ink = match tile.ghost {
            true => colour(settings.room().table.ink()).gamma_multiply(0.85),
            false => Color32::from_black_alpha(190),
        };
        let at = if tile.ghost && (is_taken || state.target(tile.location).is_some()) {
            centre + vec2(0.0, unit * 0.26)
        } else {
            centre
        };
        canvas.painter.text(at, Align2::CENTER_CENTER, board.square_name(cell), regular(size), ink);
    }
}

/// Each level's name, with the number of targets on it.
fn badges(
    ui: &Ui,
    canvas: &Canvas,
    state: &BoardState,
    (settings, names): (&Settings, &[String]),
    camera: &mut MessageWriter<CameraCommand>,
) {
    let layout = canvas.layout;
    let ink = colour(settings.room().glow.ink());
    let bases = bases(&layout.variant);
    for (plate, position) in layout.badges(canvas.projection.towards()) {
        let (share, largest) = if bases[plate] == plate { (0.5, 24.0) } else { (0.28, 16.0) };
        let size =
            (canvas.projection.magnification(position) * canvas.scale * share).clamp(13.0, largest).round();
        let is_focused = layout.plates.iter().any(|other| other.fade > layout.plates[plate].fade + 0.5);
        let at = if is_focused {
            ui.max_rect().shrink(size * 1.6).clamp(canvas.at(position))
        } else {
            canvas.at(position)
        };
        if !ui.max_rect().shrink(size / 2.0).contains(at) {
            continue;
        }
        let presence = 1.0 - 0.6 * layout.plates[plate].fade;
        let name =
            canvas.painter.layout_no_wrap(names[plate].clone(), bold(size), ink.gamma_multiply(presence));
        if layout.is_cube() {
            canvas.tag(at, &names[plate], size * 0.8, Rgb::level(plate));
        } else {
            canvas.painter.galley(at - name.size() / 2.0, name.clone(), ink);
        }
        let count = state
            .targets
            .iter()
            .filter(|target| plate_of(&state.variant.board, target.cell) == plate)
            .count();
        if count > 0 && state.lifted.is_none() {
            let side = if layout.badges_in_front() { 1.0 } else { -1.0 };
            canvas.tag(
                ui.max_rect().shrink(11.0).clamp(
                    at + vec2(side * (name.size().x / 2.0 + if layout.is_cube() { 21.0 } else { 15.0 }), 0.0),
                ),
                &count.to_string(),
                13.0,
                settings.signals().target,
            );
        }
        // A name that lies over a cell must not take the clicks meant for it.
        let seen = canvas.projection.project(position);
        if canvas.projected.is_some_and(|projected| projected.tiles.iter().all(|tile| !tile.contains(seen))) {
            let response = ui.interact(
                Rect::from_center_size(at, name.size() + vec2(10.0, 0.0)),
                ui.id().with(plate),
                Sense::CLICK,
            );
            work_level(
                &response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(LEVEL_HELP),
                bases[plate],
                camera,
            );
        }
    }
}
