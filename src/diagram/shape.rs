//! The simple shapes that every flat drawing is made of. A list of them is drawn in order, so later shapes
//! cover earlier ones.

use glam::Vec2;

use crate::models::{PieceModel, Rgb, SymbolColours};
use crate::rules::{Piece, Player, Variant};

/// The length of each dash of a [`Shape::DashedLine`], and of each gap.
pub(crate) const DASH_LENGTH: f32 = 4.0;

/// One item of a flat drawing.
///
/// Coordinates and lengths are in the units of whatever is drawn on (points, pixels or SVG units), with y
/// pointing down. All polygons must be convex. The `size` of a text is its font size.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// An opaque polygon that lies edge to edge with others, such as a cell. Renderers draw it slightly too
    /// large, so that no background shows between neighbours.
    Area { corners: Vec<Vec2>, colour: Rgb },
    /// A face of a solid. Unlike a `Polygon`, it is drawn cleanly even when it is seen edge-on.
    Face { corners: Vec<Vec2>, fill: Rgba },
    /// A polygon with a fill, an outline or both.
    Polygon { corners: Vec<Vec2>, fill: Rgba, outline: Stroke },
    /// A circle with a fill, an outline or both.
    Circle { centre: Vec2, radius: f32, fill: Rgba, outline: Stroke },
    /// A circle that stands for a sphere. It has a dark outline and, in the window, a highlight.
    Ball { centre: Vec2, radius: f32, colour: Rgb },
    /// A straight line between two points.
    Segment { ends: [Vec2; 2], stroke: Stroke },
    /// An open line through several points.
    Polyline { points: Vec<Vec2>, stroke: Stroke },
    /// An open, dashed line through several points.
    DashedLine { points: Vec<Vec2>, stroke: Stroke },
    /// One line of text in regular type.
    Text { centre: Vec2, size: f32, text: String, colour: Rgb },
    /// One line of text in bold type.
    BoldText { centre: Vec2, size: f32, text: String, colour: Rgb },
    /// A short text on a rounded background of its own, so that it can be read on top of anything.
    Tag { centre: Vec2, size: f32, text: String, background: Rgb },
    /// The flat symbol of a piece, in a square whose side is `size`.
    Symbol {
        centre: Vec2,
        size: f32,
        model: PieceModel,
        /// The player to whom the piece belongs.
        owner: Player,
        colours: SymbolColours,
        opacity: f32,
    },
}

impl Shape {
    /// Returns the symbol that a variant has for a piece, in the colours of the piece's army.
    pub(crate) fn piece(variant: &Variant, piece: Piece, centre: Vec2, size: f32, opacity: f32) -> Shape {
        let model = PieceModel::for_kind(variant, piece.kind);
        let colours = SymbolColours::army(variant, piece.owner);
        Shape::Symbol { centre, size, model, owner: piece.owner, colours, opacity }
    }

    /// Returns a polygon that has a fill and no outline.
    pub(crate) fn filled_polygon(corners: Vec<Vec2>, fill: Rgba) -> Shape {
        Shape::Polygon { corners, fill, outline: Stroke::NONE }
    }

    /// Returns a polygon that has an outline and no fill.
    pub(crate) fn hollow_polygon(corners: Vec<Vec2>, outline: Stroke) -> Shape {
        Shape::Polygon { corners, fill: Rgba::TRANSPARENT, outline }
    }
}

/// Returns the width and height of a [`Shape::Tag`]'s background, given the width of its text.
pub(crate) fn tag_extent(text_width: f32, font_size: f32) -> Vec2 {
    let height = font_size * 1.35;
    let padded_width = text_width + font_size * 0.5;
    // The background of a single letter is a circle.
    Vec2::new(padded_width.max(height), height)
}

/// Returns the colour of the outline of a [`Shape::Ball`] of this colour.
pub(crate) fn ball_outline_colour(colour: Rgb) -> Rgb {
    colour.mix(Rgb::BLACK, 0.5)
}

/// A colour that may let what is behind it show through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rgba {
    pub rgb: Rgb,
    /// From 0, invisible, to 1, opaque.
    pub opacity: f32,
}

impl Rgba {
    /// The fill of a shape that is only an outline.
    pub(crate) const TRANSPARENT: Rgba = Rgba::new(Rgb::BLACK, 0.0);
    /// Opaque white.
    pub(crate) const WHITE: Rgba = Rgba::opaque(Rgb::WHITE);

    pub(crate) const fn new(rgb: Rgb, opacity: f32) -> Rgba {
        Rgba { rgb, opacity }
    }

    pub(crate) const fn opaque(rgb: Rgb) -> Rgba {
        Rgba::new(rgb, 1.0)
    }

    /// Returns a colour whose opacity is given as an 8-bit alpha value, in which 255 is opaque.
    pub(crate) const fn with_alpha(rgb: Rgb, alpha: u8) -> Rgba {
        Rgba::new(rgb, alpha as f32 / 255.0)
    }

    /// Returns this colour with its opacity multiplied by `factor`.
    pub(crate) fn faded(self, factor: f32) -> Rgba {
        Rgba::new(self.rgb, self.opacity * factor)
    }
}

/// The width and colour of a line or an outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub width: f32,
    pub colour: Rgba,
}

impl Stroke {
    /// The outline of a shape that is only a fill.
    pub(crate) const NONE: Stroke = Stroke::new(0.0, Rgba::TRANSPARENT);

    pub(crate) const fn new(width: f32, colour: Rgba) -> Stroke {
        Stroke { width, colour }
    }

    /// Returns this stroke with its opacity multiplied by `factor`.
    pub(crate) fn faded(self, factor: f32) -> Stroke {
        Stroke::new(self.width, self.colour.faded(factor))
    }
}
