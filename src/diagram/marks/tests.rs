//! Tests that marks point at the pieces and cells that they mean.

use glam::Vec2;

use super::badges::place_tag;
use super::path::{Emphasis, PathPoint, trace_path};
use super::{Mark, MarkContext, mark_shapes};
use crate::diagram::{Canvas, Medium, Picture, Shape, Silhouette};
use crate::fixtures::{cell, position};
use crate::layout::{Arrangement, Layout, Spread, is_leap, route_of_arrow};
use crate::models::Rgb;
use crate::rules::{Cell, Piece, Player, Position, RouteSegment};

const PICTURE_SIZE: Vec2 = Vec2::new(1400.0, 800.0);

/// A position, and a picture of its board.
struct Scene {
    position: Position,
    pieces: Vec<Option<Piece>>,
    picture: Picture,
}

impl Scene {
    /// Returns the flat diagram of a position.
    fn flat(variant_id: &str, text: &str) -> Scene {
        let position = position(variant_id, text);
        let pieces = position.variant().board.cells().map(|cell| position.piece_on(cell)).collect();
        let picture = Picture::from_above(position.variant(), Player::White, PICTURE_SIZE);
        Scene { position, pieces, picture }
    }

    fn cell(&self, name: &str) -> Cell {
        cell(self.position.variant(), name)
    }

    fn centre(&self, name: &str) -> Vec2 {
        self.picture.tile_centre(self.cell(name).index())
    }

    fn route(&self, from: &str, to: &str) -> Vec<RouteSegment> {
        self.position.routes(self.cell(from)).remove(&self.cell(to)).unwrap()
    }

    fn canvas(&self) -> Canvas<'_> {
        Canvas::flat(Medium::FlatDiagram, &self.picture, Vec2::ZERO, 1.0)
    }

    /// Returns a canvas of the 3D view, on which the piece on `far` is a circle of radius 20 round its cell's
    /// centre. The piece on `near` is a circle of the same size that hides it, moved aside by `shift`.
    fn canvas_with_overlap(&self, far: &str, near: &str, shift: Vec2) -> Canvas<'_> {
        let silhouettes = vec![
            Silhouette::round(self.cell(far).index(), 2.0, self.centre(far), 20.0),
            Silhouette::round(self.cell(near).index(), 1.0, self.centre(far) + shift, 20.0),
        ];
        Canvas { medium: Medium::View3d, silhouettes, ..self.canvas() }
    }

    fn path(&self, canvas: &Canvas, from: &str, to: &str) -> Vec<PathPoint> {
        trace_path(&MarkContext { canvas, pieces: &self.pieces, targets: &[] }, &self.route(from, to))
    }

    fn shapes(&self, canvas: &Canvas, mark: Mark) -> Vec<Shape> {
        mark_shapes(&mark, &MarkContext { canvas, pieces: &self.pieces, targets: &[] })
    }

    /// Returns the names of the cells on which a mark draws a square.
    fn framed_cells(&self, mark: Mark) -> Vec<String> {
        let board = &self.position.variant().board;
        let mut names = Vec::new();
        for shape in self.shapes(&self.canvas(), mark) {
            if let Shape::Polygon { corners, .. } = shape
                && let [first, _, opposite, _] = corners[..]
            {
                let is_framed = |cell: &Cell| {
                    self.picture.tile_centre(cell.index()).distance(first.midpoint(opposite)) < 1.0
                };
                names.extend(board.cells().filter(is_framed).map(|cell| board.machine_name(cell)));
            }
        }
        names.dedup();
        names
    }
}

/// Returns eight offsets all round a point, 16 points away from it.
fn shifts_all_round() -> impl Iterator<Item = Vec2> {
    (0..8).map(|eighths| Vec2::from_angle(eighths as f32 * std::f32::consts::FRAC_PI_4) * 16.0)
}

#[test]
fn every_mark_of_a_ride_frames_the_cells_between_and_that_of_a_leap_frames_none() {
    let scene = Scene::flat("raumschach", "White: K Ab1, P Ab2. Black: K Ee5, B De1, N Cb3.");

    for mark in [Mark::Attack, Mark::Route, Mark::Trail] {
        assert_eq!(scene.framed_cells(mark(scene.route("De1", "Ab1"), Rgb::BLACK)), ["Cd1", "Bc1"]);
        assert!(scene.framed_cells(mark(scene.route("Cb3", "Ab2"), Rgb::BLACK)).is_empty());
    }
    let arrow = Mark::Arrow(scene.cell("De1"), scene.cell("Ab1"), Rgb::BLACK, 1.0);
    assert_eq!(scene.framed_cells(arrow), ["Cd1", "Bc1"]);
}

#[test]
fn a_leap_is_an_arc_and_a_ride_is_straight() {
    let scene = Scene::flat("raumschach", "White: K Aa1, N Cb1, R Ce1. Black: K Ee5.");
    let greatest_detour_in_cells = |from, to| {
        let forward = (scene.centre(to) - scene.centre(from)).normalize();
        let path = scene.path(&scene.canvas(), from, to);
        let detours = path.iter().map(|point| forward.perp_dot(point.position - scene.centre(from)).abs());
        detours.fold(0.0, f32::max) / scene.picture.cell_width()
    };

    assert!(greatest_detour_in_cells("Cb1", "Cc3") > 0.4);
    assert!(greatest_detour_in_cells("Cb1", "Eb2") > 0.4);
    assert!(greatest_detour_in_cells("Ce1", "Ce4") < 0.01);
}

#[test]
fn a_ride_between_levels_is_not_drawn_over_other_pieces() {
    let white = "White: K Ab1, P Cc1, P Ca1, P Be1, P Ba1, P Ae1, P Db1.";
    let scene = Scene::flat("raumschach", &format!("{white} Black: K Ee5, B De1."));
    let path = scene.path(&scene.canvas(), "De1", "Ab1");

    assert!(path.iter().any(|point| point.emphasis == Emphasis::Gap));
    assert!(path.iter().any(|point| point.emphasis == Emphasis::Light));
    for point in path.iter().filter(|point| point.emphasis != Emphasis::Gap) {
        for pawn in ["Cc1", "Ca1", "Be1", "Ba1", "Ae1", "Db1"] {
            assert!(
                point.position.distance(scene.centre(pawn)) > 0.35 * scene.picture.cell_width(),
                "{pawn}"
            );
        }
    }
}

#[test]
fn a_tag_touches_the_visible_part_of_its_piece() {
    let scene = Scene::flat("raumschach", "White: K Ab1, P Ab2. Black: K Ee5.");
    let pawn = scene.centre("Ab2");

    for shift in shifts_all_round() {
        let canvas = scene.canvas_with_overlap("Ab2", "Ab1", shift);
        let placement = place_tag(&canvas, scene.cell("Ab2").index());
        let tip = placement.tail_tip.unwrap();
        assert!(tip.distance(pawn) < 20.0, "{shift}");
        assert!(tip.distance(pawn + shift) > 19.0, "{shift}");
        assert!(placement.centre.distance(pawn + shift) > 20.0, "{shift}");
    }
}

#[test]
fn on_a_flat_board_a_tag_lies_within_its_own_cell() {
    let scene = Scene::flat("raumschach", "White: K Ab1, P Ab2. Black: K Ee5.");
    let offset = place_tag(&scene.canvas(), scene.cell("Ab2").index()).centre - scene.centre("Ab2");
    assert!(offset.abs().max_element() < 0.35 * scene.picture.cell_width());
}

#[test]
fn a_line_ends_on_the_visible_part_of_its_piece() {
    let scene = Scene::flat("raumschach", "White: K Ae1, R Aa1, P Aa2. Black: K Ee5, U Dd5, N Ca3.");
    let pawn = scene.centre("Aa2");

    for attacker in ["Dd5", "Ca3"] {
        for shift in shifts_all_round() {
            let path = scene.path(&scene.canvas_with_overlap("Aa2", "Aa1", shift), attacker, "Aa2");
            let end = path.last().unwrap().position;
            // The points of a path are 2 apart, and a silhouette's rows a little less.
            assert!(end.distance(pawn) < 23.0, "{attacker} {shift}");
            assert!(end.distance(pawn + shift) > 17.0, "{attacker} {shift}");
        }
    }
}

#[test]
fn a_moved_piece_that_is_hidden_is_shown_by_its_symbol() {
    let scene = Scene::flat("raumschach", "White: K Ab1, P Ab2. Black: K Ee5.");
    let has_symbol = |shift| {
        let canvas = scene.canvas_with_overlap("Ab2", "Ab1", shift);
        let shapes = scene.shapes(&canvas, Mark::Moved(scene.cell("Ab2"), Rgb::BLACK));
        shapes.iter().any(|shape| matches!(shape, Shape::Symbol { .. }))
    };

    assert!(has_symbol(Vec2::ZERO));
    assert!(!has_symbol(Vec2::X * 50.0));
}

#[test]
fn an_arrow_is_a_leap_or_a_ride_by_its_piece_or_else_by_its_cells() {
    let is_arrow_a_leap = |scene: &Scene, from, to| {
        is_leap(&route_of_arrow(scene.position.variant(), &scene.pieces, scene.cell(from), scene.cell(to)))
    };

    let raumschach = Scene::flat("raumschach", "White: K Aa1. Black: K Ee5.");
    assert!(is_arrow_a_leap(&raumschach, "Cc3", "Ec4"));
    assert!(!is_arrow_a_leap(&raumschach, "Cc3", "Ea1"));

    // On the middle level of Dragonchess, a hero leaps two cells along a diagonal.
    let dragonchess = Scene::flat("dragon", "White: K Bg1, H Bc3. Black: K Bg8.");
    assert!(is_arrow_a_leap(&dragonchess, "Bc3", "Be5"));
    assert!(!is_arrow_a_leap(&dragonchess, "Bc4", "Be6"));
}

#[test]
fn the_levels_are_in_line_unless_they_lie_side_by_side() {
    let variant = crate::fixtures::variant("raumschach");
    for spread in Spread::ALL {
        let layout = Layout::new(&variant, Arrangement::new(&variant, spread.amount(), 1.6));
        assert_eq!(layout.are_levels_in_line(), spread != Spread::SideBySide, "{spread:?}");
    }
}
