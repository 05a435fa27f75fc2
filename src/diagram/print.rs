//! A diagram for print: the board from above, with its pieces, its marks and a caption, as SVG.

use std::sync::Arc;

use glam::Vec2;

use super::canvas::{Canvas, Medium};
use super::caption::Caption;
use super::marks::{Mark, MarkContext, MarkLayer, layer_shapes};
use super::picture::{Picture, is_under_a_piece};
use super::shape::Shape;
use super::svg::Svg;
use crate::layout::{Location, is_sheet, plate_count};
use crate::models::{Palette, Rgb};
use crate::notation::{NotationStyle, describe_state, tag};
use crate::rules::{Cell, Game, Kind, Piece, Platforms, Player, Variant};

/// The width of a cell, in SVG units.
const CELL_WIDTH: f32 = 40.0;
/// The width of the free paper round the board, in SVG units.
const MARGIN: f32 = 16.0;
/// The height of the picture before it is scaled to the page. Only the picture's proportions matter.
const PICTURE_HEIGHT: f32 = 1000.0;

/// Everything that a printed diagram shows.
pub(crate) struct Diagram {
    pub variant: Arc<Variant>,
    /// The piece on each cell, by the cell's index.
    pub pieces: Vec<Option<Piece>>,
    /// How many pieces of each kind each player has in reserve.
    pub reserves: Vec<(Player, Kind, u16)>,
    /// Where the board's movable plates stand.
    pub platforms: Platforms,
    /// For each cell, a colour to use in place of its own. May be empty.
    pub cell_colours: Vec<Option<Rgb>>,
    pub marks: Vec<Mark>,
    /// The paragraphs below the board.
    pub caption: Vec<String>,
}

impl Diagram {
    /// Returns a variant's board without pieces, marks or a caption.
    pub(crate) fn empty(variant: &Arc<Variant>) -> Diagram {
        Diagram {
            variant: variant.clone(),
            pieces: vec![None; variant.board.cell_count()],
            reserves: Vec::new(),
            platforms: variant.start_platforms(),
            cell_colours: Vec::new(),
            marks: Vec::new(),
            caption: Vec::new(),
        }
    }

    /// Returns the position at a game's cursor, with the arrows and rings that were drawn on it.
    /// The caption has the players' names, the state of the game and the comment.
    pub(crate) fn from_game(game: &Game) -> Diagram {
        let variant = game.variant();
        let position = game.position();
        let notes = game.notes(game.current());
        let reserves = position.reserves();

        let mut marks: Vec<Mark> = notes.drawings.iter().copied().map(Mark::from).collect();
        marks.extend(Mark::for_reserves(&reserves));
        marks.extend(position.frozen_cells().into_iter().flat_map(Mark::for_frozen_piece));

        let player_names: Vec<_> =
            variant.players().iter().filter_map(|player| tag::known_value(game, player.name())).collect();
        let mut caption = vec![player_names.join(" – "), describe_state(game), notes.caption()];
        caption.retain(|paragraph| !paragraph.is_empty());

        Diagram {
            variant: variant.clone(),
            pieces: variant.board.cells().map(|cell| position.piece_on(cell)).collect(),
            reserves,
            platforms: position.platforms(),
            cell_colours: Vec::new(),
            marks,
            caption,
        }
    }

    /// Draws the diagram with its caption, and with `seat`'s side at the bottom.
    ///
    /// `aspect` is the width divided by the height of the page or screen to fill, if there is one.
    pub(crate) fn to_svg(&self, seat: Player, style: NotationStyle, aspect: Option<f32>) -> Svg {
        let picture_size = Vec2::new(self.picture_aspect(aspect), 1.0) * PICTURE_HEIGHT;
        let picture =
            Picture::from_above(&self.variant, seat, picture_size).with_platforms(self.platforms, &[]);

        let pieces = picture.piece_shapes(|location| self.piece_at(location));
        let mut board = picture.board_shapes(&Palette::PRINT, style, |cell| self.colour_of(cell));
        board.retain(|shape| !is_text_under_a_piece(shape, &pieces));

        let page = Page::enclosing(board.iter().chain(&pieces), CELL_WIDTH / picture.cell_width());
        let canvas = page.canvas(&picture);
        let context = MarkContext { canvas: &canvas, pieces: &self.pieces, targets: &[] };

        let mut svg = Svg::new(page.size());
        svg.draw_shapes(&page.place_shapes(board));
        // The empty board is kept apart, so that the diagrams of one web page can share it.
        svg.background = std::mem::take(&mut svg.body);
        svg.draw_shapes(&layer_shapes(&self.marks, MarkLayer::UnderPieces, &context));
        svg.draw_shapes(&page.place_shapes(pieces));
        svg.draw_shapes(&layer_shapes(&self.marks, MarkLayer::OverPieces, &context));

        let caption = Caption::new(&self.caption, svg.size.x);
        svg.with_caption(caption)
    }

    /// Returns the width divided by the height of the space that the levels are arranged to fill.
    fn picture_aspect(&self, requested: Option<f32>) -> f32 {
        /// Up to six small levels read best in one row.
        const MAX_FILES_IN_A_ROW: usize = 36;
        /// A space so wide that all levels are put in one row.
        const ONE_ROW: f32 = 50.0;
        /// A space in which many levels are put in several rows.
        const SEVERAL_ROWS: f32 = 2.0;
        /// A flat board has no levels to arrange.
        const SQUARE: f32 = 1.0;

        if is_sheet(&self.variant) {
            return SQUARE;
        }
        if let Some(aspect) = requested {
            return aspect;
        }
        let board = &self.variant.board;
        let files_in_a_row = plate_count(&self.variant) * board.files();
        if board.has_named_plates() || files_in_a_row <= MAX_FILES_IN_A_ROW { ONE_ROW } else { SEVERAL_ROWS }
    }

    /// Returns the piece on a cell, or in a place in a tray.
    fn piece_at(&self, location: Location) -> Option<Piece> {
        match location {
            Location::Cell(cell) => self.pieces[cell.index()],
            Location::Reserve(owner, kind) if self.has_in_reserve(owner, kind) => {
                Some(Piece::new(owner, kind))
            }
            Location::Reserve(..) => None,
        }
    }

    fn has_in_reserve(&self, player: Player, wanted_kind: Kind) -> bool {
        self.reserves.iter().any(|&(owner, kind, count)| owner == player && kind == wanted_kind && count > 0)
    }

    /// Returns the colour that replaces a cell's own, if any does.
    fn colour_of(&self, cell: Cell) -> Option<Rgb> {
        self.cell_colours.get(cell.index()).copied().flatten()
    }
}

/// Returns whether a shape is a text that one of `pieces` stands on, as on a ghost cell.
fn is_text_under_a_piece(shape: &Shape, pieces: &[Shape]) -> bool {
    matches!(shape, Shape::Text { centre, .. } if is_under_a_piece(*centre, pieces))
}

/// The part of a picture that is printed, and the scale at which it is printed.
///
/// A picture consists of areas, texts and symbols, so other shapes need not be handled here.
struct Page {
    /// The top left corner of what is printed, in the picture's coordinates.
    low: Vec2,
    /// The bottom right corner of what is printed, in the picture's coordinates.
    high: Vec2,
    /// The number of SVG units for each of the picture's units.
    scale: f32,
}

impl Page {
    /// Returns the smallest page that holds these shapes of a picture.
    fn enclosing<'a>(shapes: impl Iterator<Item = &'a Shape>, scale: f32) -> Page {
        let mut points = Vec::new();
        for shape in shapes {
            match *shape {
                Shape::Area { ref corners, .. } => points.extend_from_slice(corners),
                Shape::Text { centre, size, .. } | Shape::Symbol { centre, size, .. } => {
                    points.extend([centre - size / 2.0, centre + size / 2.0]);
                }
                _ => {}
            }
        }
        let low = points.iter().copied().fold(Vec2::MAX, Vec2::min);
        let high = points.iter().copied().fold(Vec2::MIN, Vec2::max);
        Page { low, high, scale }
    }

    /// Returns the page's size in SVG units, with the margins.
    fn size(&self) -> Vec2 {
        self.place(self.high) + MARGIN
    }

    /// Converts a position from the picture's coordinates to the page's.
    fn place(&self, position: Vec2) -> Vec2 {
        (position - self.low) * self.scale + MARGIN
    }

    /// Converts shapes from the picture's coordinates to the page's.
    fn place_shapes(&self, mut shapes: Vec<Shape>) -> Vec<Shape> {
        for shape in &mut shapes {
            match shape {
                Shape::Area { corners, .. } => {
                    for corner in corners {
                        *corner = self.place(*corner);
                    }
                }
                Shape::Text { centre, size, .. } | Shape::Symbol { centre, size, .. } => {
                    *centre = self.place(*centre);
                    *size *= self.scale;
                }
                _ => {}
            }
        }
        shapes
    }

    /// Returns the canvas on which marks are placed in the page's coordinates.
    fn canvas<'a>(&self, picture: &'a Picture) -> Canvas<'a> {
        Canvas::flat(Medium::Print, picture, self.place(Vec2::ZERO), self.scale)
    }
}
