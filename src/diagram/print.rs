//! A diagram for print.

use std::sync::Arc;

use glam::Vec2;

use super::caption::Caption;
use super::marks::Mark;
use super::picture::{Picture, Shape, arrow, is_under_a_piece};
use super::svg::{Svg, points};
use crate::layout::{Location, Waypoint, is_sheet, plate_count};
use crate::models::{Palette, PieceModel, Rgb, SymbolColours};
use crate::notation::{Style, describe_state};
use crate::rules::{Cell, Game, Kind, Piece, Platforms, Player, Variant};

/// The width of a cell, and of the paper round the board.
const CELL: f32 = 40.0;
const MARGIN: f32 = 16.0;

pub(crate) struct Diagram {
    pub variant: Arc<Variant>,
    /// By cell.
    pub pieces: Vec<Option<Piece>>,
    pub reserves: Vec<(Player, Kind, u16)>,
    pub platforms: Platforms,
    /// By cell, in place of its own colour. May be empty.
    pub paint: Vec<Option<Rgb>>,
    pub marks: Vec<Mark>,
    /// Paragraphs below the board.
    pub caption: Vec<String>,
}

impl Diagram {
    pub(crate) fn empty(variant: &Arc<Variant>) -> Diagram {
        Diagram {
            variant: variant.clone(),
            pieces: vec![None; variant.board.cell_count()],
            reserves: Vec::new(),
            platforms: variant.start_platforms(),
            paint: Vec::new(),
            marks: Vec::new(),
            caption: Vec::new(),
        }
    }

    /// The position at the cursor, with the players' names, the state of the game and the comment.
    pub(crate) fn of(game: &Game) -> Diagram {
        let (position, variant, notes) = (game.position(), game.variant(), game.notes(game.current()));

        let names: Vec<_> = variant
            .players()
            .iter()
            .filter_map(|player| crate::notation::tag::known(game, player.name()))
            .collect();
        let caption = [names.join(" – "), describe_state(game), notes.caption()];
        Diagram {
            variant: variant.clone(),
            pieces: variant.board.cells().map(|cell| position.piece_on(cell)).collect(),
            reserves: position.reserves(),
            platforms: position.platforms(),
            paint: Vec::new(),
            marks: notes
                .drawings
                .iter()
                .map(|&drawing| drawing.into())
                .chain(Mark::counts(&position.reserves()))
                .chain(position.frozen_cells().into_iter().flat_map(Mark::frozen))
                .collect(),
            caption: caption.into_iter().filter(|text| !text.is_empty()).collect(),
        }
    }

    fn held(&self, location: Location) -> u16 {
        self.reserves
            .iter()
            .find(|held| Location::Reserve(held.0, held.1) == location)
            .map_or(0, |held| held.2)
    }

    fn shapes(&self, picture: &Picture, style: Style) -> Vec<Shape> {
        let mut shapes = picture.board(&Palette::PRINT, style, |cell| *self.paint.get(cell.index())?);
        let pieces = picture.pieces(|location| match location {
            Location::Cell(cell) => self.pieces[cell.index()],
            Location::Reserve(owner, kind) => (self.held(location) > 0).then_some(Piece::new(owner, kind)),
        });
        shapes.retain(|shape| !matches!(shape, Shape::Text { at, .. } if is_under_a_piece(*at, &pieces)));
        shapes.extend(pieces);
        shapes
    }

    /// Returns the width of the room to fill, divided by its height. `wanted` is that of a page or a screen.
    fn aspect(&self, wanted: Option<f32>) -> f32 {
        // Up to six small levels read best in one row.
        const MOST_FILES_IN_A_ROW: usize = 36;
        const ONE_ROW: f32 = 50.0;
        const SEVERAL_ROWS: f32 = 2.0;
        if is_sheet(&self.variant) {
            return 1.0;
        }
        let board = &self.variant.board;
        let fits_a_row =
            board.has_plates() || plate_count(&self.variant) * board.files() <= MOST_FILES_IN_A_ROW;
        wanted.unwrap_or(if fits_a_row { ONE_ROW } else { SEVERAL_ROWS })
    }

    /// Draws the diagram with its caption. `aspect` is the shape of the room to fill, if there is one.
    pub(crate) fn svg(&self, seat: Player, style: Style, aspect: Option<f32>) -> Svg {
        let room = Vec2::new(self.aspect(aspect), 1.0) * 1000.0;
        let picture = Picture::plan(&self.variant, seat, room).with_platforms(self.platforms, &[]);
        let shapes = self.shapes(&picture, style);
        let outline: Vec<_> = shapes.iter().flat_map(outline_of).collect();
        let low = outline.iter().copied().fold(Vec2::MAX, Vec2::min);
        let high = outline.iter().copied().fold(Vec2::MIN, Vec2::max);
        let scale = CELL / picture.unit();
        let mut page = DiagramWriter { variant: &self.variant, low, scale, svg: Svg::default() };

        let first_piece = shapes.partition_point(|shape| !matches!(shape, Shape::Piece { .. }));
        let (board, pieces) = shapes.split_at(first_piece);
        for shape in board {
            page.draw(shape);
        }
        page.svg.ground = std::mem::take(&mut page.svg.body);
        for mark in self.marks.iter().filter(|mark| mark.is_under_pieces()) {
            page.mark(mark, &picture);
        }
        for shape in pieces {
            page.draw(shape);
        }
        for mark in self.marks.iter().filter(|mark| !mark.is_under_pieces()) {
            page.mark(mark, &picture);
        }

        page.svg.size = page.place(high) + MARGIN;
        let caption = Caption::new(&self.caption, page.svg.size.x);
        page.svg.with_caption(caption)
    }
}

/// Returns points that enclose a shape.
fn outline_of(shape: &Shape) -> Vec<Vec2> {
    match shape {
        Shape::Area { corners, .. } => corners.clone(),
        Shape::Text { at, size, .. } | Shape::Piece { at, size, .. } => {
            vec![*at - size / 2.0, *at + size / 2.0]
        }
    }
}

struct DiagramWriter<'a> {
    variant: &'a Variant,
    low: Vec2,
    scale: f32,
    svg: Svg,
}

impl DiagramWriter<'_> {
    fn place(&self, at: Vec2) -> Vec2 {
        (at - self.low) * self.scale + MARGIN
    }

    fn points(&self, corners: &[Vec2]) -> String {
        points(corners.iter().map(|&at| self.place(at)))
    }

    fn draw(&mut self, shape: &Shape) {
        match *shape {
            // The hairline closes the gaps that viewers leave between neighbours.
            Shape::Area { ref corners, colour } => {
                let points = self.points(corners);
                self.svg.body += &format!(
                    "<polygon points=\"{points}\" fill=\"{colour}\" stroke=\"{colour}\" stroke-width=\"0.4\"/>\n"
                );
            }
            Shape::Text { at, size, ref text, colour } => {
                self.svg.text(self.place(at), size * self.scale, text, colour)
            }
            Shape::Piece { at, size, piece, opacity } => {
                let (figure, inks) = (
                    PieceModel::of(self.variant, piece.kind),
                    SymbolColours::army(self.variant, piece.owner),
                );
                self.svg.symbol(self.place(at), size * self.scale, &figure, inks, opacity);
            }
        }
    }

    fn mark(&mut self, mark: &Mark, picture: &Picture) {
        let centre = |cell: Cell| picture.centre(cell.index());
        let circle = |cell, radius: f32| {
            let Vec2 { x, y } = self.place(centre(cell));
            format!("<circle cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{:.1}\"/>", radius * CELL)
        };
        let polygon = |corners: &[Vec2]| format!("<polygon points=\"{}\"/>", self.points(corners));
        let line = |points: &[Vec2]| format!("<polyline points=\"{}\"/>", self.points(points));
        let around = |cell, offsets: [Vec2; 4]| offsets.map(|offset| centre(cell) + offset * picture.unit());
        let wash = |location| {
            let corners = |tile| picture.corners(tile, Vec2::splat(-0.5), Vec2::splat(0.5));
            picture.layout.tiles_of(location).map(|tile| polygon(&corners(tile))).collect::<String>()
        };
        let filled = |colour: Rgb, opacity: f32, shapes: String| {
            format!("<g fill=\"{colour}\" opacity=\"{opacity}\">{shapes}</g>\n")
        };
        let stroked = |colour: Rgb, shapes: String| {
            format!("<g fill=\"none\" stroke=\"{colour}\" stroke-width=\"3\" opacity=\"0.8\">{shapes}</g>\n")
        };
        let corner = |tile| self.place(picture.centre(tile) + picture.unit() * Vec2::new(0.36, -0.32));
        let element = match *mark {
            Mark::Tint(location, colour, opacity) => filled(colour, opacity, wash(location)),
            Mark::Glow(cell, colour) => filled(colour, 0.8, wash(Location::Cell(cell))),
            Mark::Disc(cell, colour) => filled(colour, 1.0, circle(cell, 0.36)),
            Mark::Dot(cell, colour) | Mark::LargeDot(cell, colour) => filled(colour, 1.0, circle(cell, 0.17)),
            Mark::Diamond(cell, colour) => filled(
                colour,
                1.0,
                polygon(&around(cell, [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|way| way * 0.31))),
            ),
            Mark::Ring(cell, colour) | Mark::Capture(cell, colour) => stroked(colour, circle(cell, 0.46)),
            Mark::Cross(cell, colour) => {
                let ends = around(
                    cell,
                    [[1., 1.], [-1., -1.], [1., -1.], [-1., 1.]].map(|way| Vec2::from(way) * 0.18),
                );
                stroked(colour, ends.chunks(2).map(line).collect())
            }
            Mark::Frost(cell) => {
                let middle = centre(cell) + picture.unit() * Vec2::new(0.32, 0.3);
                let strokes =
                    Mark::snowflake(0.16 * picture.unit()).map(|ends| line(&ends.map(|end| middle + end)));
                stroked(Rgb::ICE.mix(Rgb::BLACK, 0.5), strokes.concat())
            }
            Mark::Hazard(cell, colour) => filled(
                colour,
                1.0,
                polygon(
                    &[[0.0, -0.24], [0.24, 0.17], [-0.24, 0.17]]
                        .map(|at| centre(cell) + Vec2::from(at) * picture.unit()),
                ),
            ),
            Mark::Route(ref route, colour)
            | Mark::Trail(ref route, colour)
            | Mark::Attack(ref route, colour) => {
                let waypoints = picture.layout.waypoints(route);
                let seen = |stretch: &[Waypoint]| {
                    stretch.iter().map(|at| picture.projection.project(at.point.position)).collect::<Vec<_>>()
                };
                stroked(
                    colour,
                    waypoints.chunk_by(|_, next| !next.jump).map(|stretch| line(&seen(stretch))).collect(),
                )
            }
            Mark::Arrow(from, to, colour, _) => filled(
                colour,
                0.8,
                arrow(centre(from), centre(to), picture.unit()).map(|part| polygon(&part)).concat(),
            ),
            Mark::Label(cell, ref text) => {
                return self.svg.text(self.place(centre(cell)), CELL * 0.4, text, Rgb::BLACK);
            }
            Mark::Tag(cell, ref text, colour) => {
                let (at, half) =
                    (corner(cell.index()), Vec2::new(0.06 + 0.1 * text.chars().count() as f32, 0.17) * CELL);
                let (Vec2 { x, y }, Vec2 { x: width, y: height }) = (at - half, 2.0 * half);
                self.svg.body += &format!(
                    "<rect x=\"{x:.2}\" y=\"{y:.2}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"6\" fill=\"{colour}\"/>\n"
                );
                return self.svg.text(at, CELL * 0.28, text, colour.ink());
            }
            Mark::Count(location, count) => {
                let places: Vec<_> = picture.layout.tiles_of(location).map(corner).collect();
                return places
                    .into_iter()
                    .for_each(|at| self.svg.text(at, CELL * 0.34, &count.to_string(), Rgb::BLACK));
            }
            Mark::Line(from, to, colour) => {
                format!("<g opacity=\"0.45\">{}</g>", stroked(colour, line(&[centre(from), centre(to)])))
            }
            Mark::Guide(..) | Mark::Ray(..) | Mark::Cube(..) | Mark::Outline(_) | Mark::Cursor(_) => return,
        };
        self.svg.body += &element;
    }
}
