//! Finds the place in the view where a card, a notice or a banner hides least.
//!
//! All that could be hidden is listed as [`Obstacle`]s. Places on a grid are then tried one by one, and each
//! costs the area that it covers of every obstacle, times that obstacle's weight. Lengths are in egui's
//! points. A *tile* is one square that is drawn: a cell, a copy of one, or a place in a tray.

use bevy::ecs::system::SystemParam;
use bevy::prelude::Res;
use bevy_egui::egui::{Id, Order, Pos2, Rect, Vec2, lerp, pos2, vec2};

use super::shape_painter::to_pos2;
use crate::app::board::camera::{CurrentLayout, ProjectedBoard};
use crate::app::board::state::BoardState;
use crate::app::widgets::{CARD_MARGIN, Docking};
use crate::layout::Location;

// What it costs to cover one square point of each kind of obstacle.
const EMPTY_TILE_WEIGHT: f32 = 1.0;
const PANEL_WEIGHT: f32 = 25.0;
const DIAGRAM_WEIGHT: f32 = 40.0;
const PIECE_WEIGHT: f32 = 100.0;
const TARGET_WEIGHT: f32 = 2_000.0;
const POINTED_AT_WEIGHT: f32 = 100_000.0;

/// The name of the floating card that holds the flat diagram.
const DIAGRAM_CARD: &str = "diagram";

/// What each point of distance from the preferred place costs. It is so little that it mostly breaks ties.
const DISTANCE_COST: f32 = 3.0;

/// The number of steps in which places are tried across the view, and again down it.
const SEARCH_STEPS: usize = 32;

/// The height of a tall piece, in cells.
const PIECE_HEIGHT: f32 = 1.3;

/// The width of a piece, in cells.
const PIECE_WIDTH: f32 = 0.8;

/// The gap that is kept from a floating panel.
const PANEL_GAP: f32 = 6.0;

/// The gap that is kept from a tile, in which the board's frame and coordinates lie.
const TILE_GAP: f32 = 18.0;

/// A part of the view that should stay visible.
#[derive(Clone, Copy, PartialEq)]
struct Obstacle {
    bounds: Rect,
    /// What it costs to cover one square point of it.
    weight: f32,
}

/// A place that has been found.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub area: Rect,
    /// The index of the size that was chosen, among those that were offered.
    pub size_index: usize,
}

/// All that decides where something is placed.
#[derive(PartialEq)]
pub(crate) struct PlaceRequest {
    /// The sizes that the thing can take. The first wins a tie.
    sizes: Vec<Vec2>,
    /// The point that it should be near.
    anchor: Pos2,
    /// The rectangle that it must stay within.
    bounds: Rect,
    obstacles: Vec<Obstacle>,
}

impl PlaceRequest {
    /// Asks that this rectangle stay uncovered, whatever else is hidden.
    pub(super) fn keep_clear(&mut self, bounds: Rect) {
        self.obstacles.push(Obstacle { bounds, weight: POINTED_AT_WEIGHT });
    }

    /// Returns the size and the place that cost least.
    fn search(&self) -> Placement {
        let mut best = Placement { area: Rect::from_pos(self.anchor), size_index: 0 };
        let mut least_cost = f32::INFINITY;
        for (size_index, &size) in self.sizes.iter().enumerate() {
            for area in self.candidates(size) {
                let cost = self.cost(area);
                if cost < least_cost {
                    least_cost = cost;
                    best = Placement { area, size_index };
                }
            }
        }
        best
    }

    /// Returns the places to try for something of this size. They lie on whole points, so that text is sharp.
    fn candidates(&self, size: Vec2) -> Vec<Rect> {
        let first = self.bounds.min;
        let last = (self.bounds.max - size).max(first);
        let shares = (0..=SEARCH_STEPS).map(|step| step as f32 / SEARCH_STEPS as f32);

        let mut candidates = Vec::new();
        for share_down in shares.clone() {
            for share_across in shares.clone() {
                let corner = pos2(lerp(first.x..=last.x, share_across), lerp(first.y..=last.y, share_down));
                candidates.push(Rect::from_min_size(corner.round(), size));
            }
        }
        candidates
    }

    /// Returns what it costs to cover `area`.
    fn cost(&self, area: Rect) -> f32 {
        let mut cost = area.center().distance(self.anchor) * DISTANCE_COST;
        for obstacle in &self.obstacles {
            if obstacle.bounds.intersects(area) {
                cost += obstacle.bounds.intersect(area).area() * obstacle.weight;
            }
        }
        cost
    }
}

/// Remembers a place, so that the search runs again only when something has changed.
#[derive(Default)]
pub(crate) struct PlaceCache {
    last: Option<(PlaceRequest, Placement)>,
}

impl PlaceCache {
    /// Returns the best place for a request. While `is_view_moving`, the last place is kept if it is for the
    /// same thing, so that nothing jumps about as the board turns.
    pub(crate) fn place(&mut self, request: PlaceRequest, is_view_moving: bool) -> Placement {
        if let Some((last_request, placement)) = &self.last {
            let is_same_thing = last_request.sizes == request.sizes && last_request.bounds == request.bounds;
            if (is_same_thing && is_view_moving) || *last_request == request {
                return *placement;
            }
        }
        let placement = request.search();
        self.last = Some((request, placement));
        placement
    }
}

/// What the view shows, as far as it can be hidden.
#[derive(SystemParam)]
pub(crate) struct FreeSpace<'w> {
    docking: Res<'w, Docking>,
    state: Res<'w, BoardState>,
    current_layout: Res<'w, CurrentLayout>,
    projected: Res<'w, ProjectedBoard>,
}

impl FreeSpace<'_> {
    /// Returns a request for a place of one of these sizes near `anchor`, clear of the board and the panels.
    ///
    /// `own_id` is the id of the thing that is being placed, which is no obstacle to itself.
    pub(crate) fn request(&self, own_id: Id, sizes: Vec<Vec2>, anchor: Pos2) -> PlaceRequest {
        let mut obstacles = self.board_obstacles();
        let diagram = self.docking.ctx.memory(|memory| memory.area_rect(DIAGRAM_CARD));
        for panel in self.floating_panels(own_id) {
            let weight = if Some(panel) == diagram { DIAGRAM_WEIGHT } else { PANEL_WEIGHT };
            obstacles.push(Obstacle { bounds: panel.expand(PANEL_GAP), weight });
        }

        let mut bounds = self.docking.free_area.shrink(CARD_MARGIN);
        bounds.min.y += self.docking.top_banner_height;
        PlaceRequest { sizes, anchor, bounds, obstacles }
    }

    /// Returns the places of the cards, banners and notices that float over the view.
    pub(super) fn floating_panels(&self, own_id: Id) -> Vec<Rect> {
        self.docking.ctx.memory(|memory| {
            let mut panels = Vec::new();
            for layer in memory.layer_ids() {
                let is_floating = matches!(layer.order, Order::Middle | Order::Foreground);
                if is_floating && layer.id != own_id && memory.areas().is_visible(&layer) {
                    panels.extend(memory.area_rect(layer.id));
                }
            }
            panels
        })
    }

    /// Returns the rectangle round a location in the 3D view and any piece on it, for each of its tiles.
    pub(super) fn bounds_of(&self, location: Location) -> Vec<Rect> {
        let tiles = self.current_layout.layout.tiles_of(location);
        tiles.map(|tile| self.tile_bounds(tile).union(self.piece_bounds(tile))).collect()
    }

    /// Lists the visible tiles, and the pieces on them.
    fn board_obstacles(&self) -> Vec<Obstacle> {
        let layout = &self.current_layout.layout;
        let mut obstacles = Vec::new();
        for (index, tile) in layout.tiles.iter().enumerate() {
            let is_shown = layout.poses[index].scale > 0.0;
            if !is_shown {
                continue;
            }
            let is_in_move =
                self.state.selected == Some(tile.location) || self.state.target_at(tile.location).is_some();

            let bounds = self.tile_bounds(index);
            obstacles.push(Obstacle { bounds: bounds.expand(TILE_GAP), weight: EMPTY_TILE_WEIGHT });
            if is_in_move {
                obstacles.push(Obstacle { bounds, weight: TARGET_WEIGHT });
            }
            if self.state.piece_at(tile.location).is_some() {
                let piece_weight = if is_in_move { TARGET_WEIGHT } else { PIECE_WEIGHT };
                obstacles.push(Obstacle { bounds: self.piece_bounds(index), weight: piece_weight });
            }
        }
        obstacles
    }

    /// Returns the rectangle round a tile.
    fn tile_bounds(&self, tile: usize) -> Rect {
        let in_pixels = Rect::from_points(&self.projected.tiles[tile].outline.map(to_pos2));
        in_pixels / self.docking.ctx.zoom_factor()
    }

    /// Returns the rectangle round a tall piece on a tile.
    fn piece_bounds(&self, tile: usize) -> Rect {
        let pose = &self.current_layout.layout.poses[tile];
        let projection = &self.projected.projection;
        let top = pose.centre + pose.normal * pose.scale * PIECE_HEIGHT;
        let axis =
            Rect::from_two_pos(to_pos2(projection.project(pose.centre)), to_pos2(projection.project(top)));

        let half_width = projection.magnification(pose.centre) * pose.scale * PIECE_WIDTH / 2.0;
        axis.expand2(vec2(half_width, half_width / 2.0)) / self.docking.ctx.zoom_factor()
    }
}
