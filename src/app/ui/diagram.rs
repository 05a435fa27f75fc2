//! The flat diagram: the same scene as the 3D view, and as playable.

use std::sync::Arc;

use bevy::prelude::{DetectChanges, DetectChangesMut, Local, MessageWriter, Res, ResMut, Vec2};
use bevy_egui::egui::epaint::{TessellationOptions, Tessellator};
use bevy_egui::egui::{self, PointerButton, Rect, Response, Sense, Stroke, Ui};

use super::Chrome;
use super::canvas::Canvas;
use super::lettering::Lettering;
use super::textures::Textures;
use super::theme::{Tones, colour};
use super::widgets::named;
use crate::app::input::{Gesture, Pointing, Touch, brush};
use crate::app::scene::{Remarks, Scene};
use crate::app::store::Settings;
use crate::app::view::{View, contains, tints};
use crate::art::picture::{Picture, Shape, is_under_a_piece};
use crate::art::{Palette, Rgb};
use crate::layout::{FRAME, Spot, is_sheet, plate_count};
use crate::rules::{Player, Variant};

const MARGIN: f32 = 8.0;

#[derive(Default)]
pub(super) struct State {
    drawn: Option<Drawn>,
    gesture: Option<(PointerButton, Gesture)>,
}

/// The empty board, which changes far less often than it is shown.
struct Drawn {
    area: Rect,
    seat: Player,
    paint: Vec<Option<Rgb>>,
    picture: Picture,
    cells: Arc<egui::Mesh>,
    texts: Vec<Shape>,
}

/// Levels go in a row below the board, and a flat board beside it.
fn dock_for(variant: &Variant, free: Rect) -> egui::Panel {
    let board = &variant.board;
    if is_sheet(variant) || plate_count(variant) == 1 {
        return egui::Panel::left("diagram beside")
            .exact_size((free.width() * 0.31).min(free.height()).round());
    }
    let plates = plate_count(variant) + if variant.has_reserves() { variant.players().len() } else { 0 };
    let level = Vec2::new(board.files() as f32 + 0.25, board.ranks() as f32 + 0.75) + 2.0 * FRAME;
    let height_in = |rows: f32| {
        let at_full_width =
            (free.width() - 2.0 * MARGIN) / ((plates as f32 / rows).ceil() * level.x) * level.y * rows;
        at_full_width.min(free.height() * (0.15 + 0.065 * rows))
    };
    // A second row takes room from the board, so it must make the cells much larger.
    let rows = if height_in(2.0) / 2.0 > 1.25 * height_in(1.0) { 2.0 } else { 1.0 };
    egui::Panel::bottom("diagram below").exact_size((height_in(rows) + 2.0 * MARGIN).round())
}

/// The panel's own colour would swallow a frame in Black's or White's.
fn ground(ctx: &egui::Context, variant: &Variant, settings: &Settings) -> Rgb {
    let [red, green, blue, _] = Tones::of(ctx).panel.to_array();
    let has_owners = variant.board.patches() > 1 || variant.has_reserves();
    if has_owners { settings.look.palette().ground.mix(Rgb::BLACK, 0.22) } else { Rgb([red, green, blue]) }
}

pub(super) fn panel(
    (mut chrome, mut textures): (ResMut<Chrome>, ResMut<Textures>),
    (scene, remarks, settings, view): (Res<Scene>, Res<Remarks>, Res<Settings>, Res<View>),
    (mode, mut pointing): (Res<crate::app::Mode>, ResMut<Pointing>),
    mut touches: MessageWriter<Touch>,
    mut state: Local<State>,
) {
    if !settings.shows_diagram(*mode) {
        *state = State::default();
        pointing.set_if_neq(Pointing { in_diagram: None, ..*pointing });
        return;
    }
    let frame =
        egui::Frame::new().fill(colour(ground(&chrome.ctx, &scene.variant, &settings))).inner_margin(MARGIN);
    let panel = dock_for(&scene.variant, chrome.free).frame(frame);
    chrome.dock("diagram", panel, |ui| {
        let (area, response) = ui.allocate_exact_size(
            ui.available_size().max(egui::Vec2::splat(10.0)),
            Sense::CLICK | Sense::DRAG,
        );
        let is_current = |drawn: &Drawn| {
            (drawn.area, drawn.seat) == (area, view.player())
                && Arc::ptr_eq(&drawn.picture.layout.variant, &scene.variant)
        };
        let State { drawn, gesture } = &mut *state;
        let kept = drawn
            .take()
            .filter(is_current)
            .filter(|drawn| drawn.paint == scene.paint && !settings.is_changed());
        let drawn =
            drawn.insert(kept.unwrap_or_else(|| Drawn::new(ui, area, view.player(), &scene, &settings)));
        let Picture { layout, lens } = &drawn.picture;
        let painter = ui.painter().with_clip_rect(area.expand(MARGIN));
        let canvas = Canvas { painter: &painter, layout, lens, screen: None, origin: area.min, scale: 1.0 };
        let mut hand = *pointing;
        let carried = follow_pointer(&response, &canvas, &scene, gesture, &mut hand, &mut touches);
        pointing.set_if_neq(hand);
        let pieces = drawn.picture.pieces(|spot| scene.piece_at(spot));
        drawn.paint(&canvas, &scene, &pieces, &hand, &settings);
        for shape in pieces {
            let Shape::Piece { at, size, piece, opacity } = shape else { continue };
            let mut painter = painter.clone();
            painter.set_opacity(if scene.out.contains(&piece.owner) { 0.45 } else { opacity });
            textures.piece(&painter, &scene.variant, piece, canvas.place(at), size);
        }
        canvas.annotate(&scene, &remarks, &hand, settings.signals());
        if let Some((place, piece)) = carried.zip(scene.selected.and_then(|spot| scene.piece_at(spot))) {
            textures.piece(&painter, &scene.variant, piece, place, drawn.picture.unit() * 1.3);
        }
        // Two corners, from which a script can find any cell.
        for (name, tile) in [("first", 0), ("last", scene.variant.board.cell_count() - 1)] {
            named(
                response.clone().with_new_rect(Rect::from_pos(canvas.centre(tile))),
                &format!("diagram {name}"),
            );
        }
    });
}

impl Drawn {
    fn new(ui: &Ui, area: Rect, seat: Player, scene: &Scene, settings: &Settings) -> Drawn {
        let picture = Picture::plan(&scene.variant, seat, Vec2::new(area.width(), area.height()));
        let mut palette =
            Palette { ground: ground(ui.ctx(), &scene.variant, settings), ..settings.look.palette() };
        if palette.light == palette.dark {
            palette.dark = palette.dark.mix(Rgb::BLACK, 0.2);
        }
        // Upright squares are crisper without a soft edge.
        let feathering = scene.variant.board.patches() > 2;
        let options = TessellationOptions { feathering, ..Default::default() };
        let mut tessellator = Tessellator::new(ui.pixels_per_point(), options, [1, 1], Vec::new());
        let (mut cells, mut texts) = (egui::Mesh::default(), Vec::new());
        for shape in picture.board(&palette, settings.notation, |cell| scene.paint_of(cell)) {
            let Shape::Area { corners, colour: rgb } = shape else {
                texts.push(shape);
                continue;
            };
            let points = corners.iter().map(|at| area.min + egui::vec2(at.x, at.y)).collect();
            let seam = if feathering { Stroke::new(1.1, colour(rgb)) } else { Stroke::NONE };
            tessellator.tessellate_shape(egui::Shape::convex_polygon(points, colour(rgb), seam), &mut cells);
        }
        Drawn { area, seat, paint: scene.paint.clone(), picture, cells: Arc::new(cells), texts }
    }

    fn paint(&self, canvas: &Canvas, scene: &Scene, pieces: &[Shape], hand: &Pointing, settings: &Settings) {
        canvas.painter.add(self.cells.clone());
        let mut lettering = Lettering::new(canvas.painter);
        for shape in &self.texts {
            let Shape::Text { at, size, text, colour: ink } = shape else { continue };
            if *size >= 5.5 && !(scene.variant.board.has_seams() && is_under_a_piece(*at, pieces)) {
                let names_level = *size > self.picture.unit() * 0.5;
                let size = if names_level { size.clamp(12.0, 18.0) } else { size.max(8.0) };
                lettering.write(canvas.place(*at), text, size, names_level, colour(*ink));
            }
        }
        lettering.finish();
        for (tile, rgb) in scene.discs.iter().enumerate().filter_map(|(tile, rgb)| Some((tile, (*rgb)?))) {
            canvas.painter.circle_filled(canvas.centre(tile), canvas.unit(tile) * 0.36, colour(rgb));
        }
        let checked = scene.checked_kings().map(|cell| (Spot::Cell(cell), settings.signals().danger, 0.8));
        for (spot, rgb, alpha) in tints(scene, hand.hover(), settings.signals()).into_iter().chain(checked) {
            for tile in canvas.layout.tiles_of(spot) {
                let corners = canvas.outline(tile, 1.0).into_iter().step_by(2).collect();
                canvas.painter.add(egui::Shape::convex_polygon(
                    corners,
                    colour(rgb).gamma_multiply(alpha.sqrt()),
                    Stroke::NONE,
                ));
            }
        }
    }
}

/// Where the selected piece is being carried, if it is.
fn follow_pointer(
    response: &Response,
    canvas: &Canvas,
    scene: &Scene,
    gesture: &mut Option<(PointerButton, Gesture)>,
    hand: &mut Pointing,
    touches: &mut MessageWriter<Touch>,
) -> Option<egui::Pos2> {
    let seen = |place: egui::Pos2| Vec2::new(place.x - canvas.origin.x, place.y - canvas.origin.y);
    let spot_at = |place: egui::Pos2| {
        let mut tiles = canvas.layout.tiles.iter().zip(&canvas.layout.poses);
        tiles
            .find(|(_, pose)| contains(&pose.outline.map(|point| canvas.lens.project(point)), seen(place)))
            .map(|(tile, _)| tile.spot)
    };
    let ctx = &response.ctx;
    let is_open_at = |place| {
        response.rect.contains(place) && ctx.layer_id_at(place).is_none_or(|layer| layer == response.layer_id)
    };
    for event in ctx.input(|input| input.events.clone()) {
        match (event, &mut *gesture) {
            (egui::Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                if is_open_at(pos) && !egui::Popup::is_any_open(ctx) =>
            {
                let (begun, grab) = match button {
                    PointerButton::Secondary => (
                        Gesture::draw(
                            spot_at(pos),
                            seen(pos),
                            brush(modifiers.shift || modifiers.ctrl, modifiers.alt),
                        ),
                        None,
                    ),
                    _ => Gesture::press(scene, spot_at(pos), seen(pos)),
                };
                *gesture = Some((button, begun));
                touches.write_batch(grab);
            }
            (egui::Event::PointerButton { pos, button, pressed: false, .. }, Some((held, ended)))
                if button == *held =>
            {
                touches.write_batch(ended.release(spot_at(pos)));
                (*gesture, hand.sketch) = (None, None);
            }
            (egui::Event::PointerMoved(place), Some((_, gesture))) => gesture.move_to(seen(place)),
            (egui::Event::WindowFocused(false), _) => *gesture = None,
            _ => {}
        }
    }
    let place = ctx.pointer_hover_pos().filter(|&place| is_open_at(place));
    hand.in_diagram = place.and_then(spot_at);
    let (_, gesture) = (*gesture)?;
    hand.sketch = gesture.sketch(hand.in_diagram).filter(|&sketch| Touch::Draw(sketch).fits(&scene.variant));
    place.filter(|_| gesture.is_carrying())
}
