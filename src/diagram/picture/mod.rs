//! Pictures of a board and its pieces, as lists of [`Shape`](super::Shape)s.
//!
//! A [`Picture`] is a layout and a camera. `from_above` draws it as a diagram, and `perspective` as
//! the set that a player would see. In a layout, a plate is a part that moves as one (a level, a
//! player's third of the board, or a tray), and a tile is one appearance of a cell or of a place in
//! a tray.

mod from_above;
mod perspective;

pub(crate) use from_above::is_under_a_piece;

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::Vec2;

use super::shape::Shape;
use crate::layout::{Arrangement, Layout, Orbit, ViewProjection, is_sheet};
use crate::models::Facet;
use crate::notation::NotationStyle;
use crate::rules::{LevelLabels, PlateId, Platforms, Player, Variant};

/// A board's layout, and the camera that it is seen through.
#[derive(Clone)]
pub(crate) struct Picture {
    pub layout: Layout,
    pub projection: ViewProjection,
}

impl Picture {
    /// Returns the board from straight above, with `seat`'s side at the bottom. It is fitted into the
    /// rectangle from the origin to `size`.
    pub(crate) fn from_above(variant: &Arc<Variant>, seat: Player, size: Vec2) -> Picture {
        let aspect = size.x / size.y;
        let arrangement =
            Arrangement { for_black: seat == Player::Black, ..Arrangement::for_diagram(variant, aspect) };
        let layout = Layout::new(variant, arrangement);

        // Red would see a board of levels from the side, so Red gets White's diagram.
        let uses_whites_view = seat == Player::Red && !is_sheet(variant);
        let yaw = if uses_whites_view { 0.0 } else { layout.seat(seat).yaw };
        let straight_down = Orbit { yaw, pitch: FRAC_PI_2 };

        let outline = layout.outline_from_above(yaw);
        let projection = ViewProjection::framing(&outline, straight_down, size / 2.0, size);
        Picture { layout, projection }
    }

    /// Returns the board in perspective from White's seat, fitted into the rectangle from the
    /// origin to `size`.
    pub(crate) fn perspective(layout: Layout, size: Vec2) -> Picture {
        let seat = layout.seat(Player::White);
        Picture::perspective_from(layout, seat, size)
    }

    /// Returns the board in perspective from the direction `orbit`, fitted into the rectangle from the
    /// origin to `size`.
    pub(crate) fn perspective_from(layout: Layout, orbit: Orbit, size: Vec2) -> Picture {
        let whole_board = layout.hull(None);
        let projection = ViewProjection::framing(&whole_board, orbit, size / 2.0, size);
        Picture { layout, projection }
    }

    /// Moves the board's platforms (its movable plates) to where a position has them. `offered` lists the
    /// vacant plates to which the selected platform can go. The camera stays where it is.
    pub(crate) fn with_platforms(mut self, platforms: Platforms, offered: &[PlateId]) -> Picture {
        let old_arrangement = self.layout.arrangement.clone();
        self.layout.arrange(Arrangement { platforms, offered: offered.into(), ..old_arrangement });
        self
    }

    /// Returns the position of a tile's centre in the picture.
    pub(crate) fn tile_centre(&self, tile: usize) -> Vec2 {
        self.projection.project(self.layout.poses[tile].centre)
    }

    /// Returns the width of a cell in the middle of the picture.
    pub(crate) fn cell_width(&self) -> f32 {
        self.projection.focal / self.projection.distance
    }

    /// Projects a facet, which is a coloured rectangle on a tile: the cell itself, or a piece of its frame.
    fn facet_shape(&self, facet: &Facet) -> Shape {
        let Facet { tile, low, high, colour, .. } = *facet;
        let corners_on_tile = [low, Vec2::new(low.x, high.y), high, Vec2::new(high.x, low.y)];
        let project = |corner: Vec2| self.projection.project(self.layout.point(tile, corner).position);
        Shape::Area { corners: corners_on_tile.map(project).into(), colour }
    }
}

/// Returns the name that is written beside a plate.
///
/// That is the plate's own name if the variant gives it one, and otherwise its level's label, such as "B". A
/// board of four axes has several stacks of levels, so the stack's number is added: "B 2".
pub(crate) fn plate_name(layout: &Layout, plate: usize, style: NotationStyle) -> String {
    let board = &layout.variant.board;
    if board.has_named_plates() {
        return board.plate(PlateId(plate as u8)).name.clone();
    }

    let level = plate % board.levels();
    let labels = if style.latin_levels { LevelLabels::Latin } else { board.level_labels() };
    let level_label = if board.levels() > 1 { labels.label(level) } else { String::new() };
    if board.axes() <= 3 {
        return level_label;
    }

    let stack_number = plate / board.levels() + 1;
    format!("{level_label} {stack_number}")
}
