//! Where cells are in space. A layout gives each cell one or more poses, and drawing, picking
//! and animation know nothing else of the board's form.

mod border;
mod fitting;
mod labels;
mod offset_plates;
mod projection;
mod routes;
mod rows;
mod sheet;
mod stack;
mod surface;
mod table;
mod tile;

pub(crate) use border::{Beyond, Border, SEAM_WIDTH};
pub(crate) use fitting::fit_between;
pub(crate) use offset_plates::bases;
pub(crate) use projection::{Orbit, ViewProjection};
pub(crate) use routes::Waypoint;
pub(crate) use rows::{is_large, level_scales};
pub(crate) use stack::Spread;
pub(crate) use tile::{Point, Tile, grid};

use std::sync::Arc;

use glam::{Vec2, Vec3};
use offset_plates::{Groups, PlateBounds};
use surface::Surface;
use tile::extended;

use crate::models::ChessSet;
use crate::rules::{Board, Cell, Kind, PlateId, Platforms, Player, Variant};

/// The width of the frame round a plate in a diagram, in cells.
pub(crate) const FRAME: f32 = 0.36;
/// The height of a king, in cells, at a pose's scale of 1.
pub(crate) const KING_HEIGHT: f32 = 1.15;

/// Somewhere a piece can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Location {
    Cell(Cell),
    Reserve(Player, Kind),
}

impl Location {
    pub(crate) fn is_on(self, variant: &Variant) -> bool {
        match self {
            Location::Cell(cell) => cell.index() < variant.board.cell_count(),
            Location::Reserve(owner, kind) => {
                variant.has_reserves()
                    && variant.players().contains(&owner)
                    && kind.index() < variant.pieces.len()
            }
        }
    }

    pub(crate) fn cell(self) -> Option<Cell> {
        match self {
            Location::Cell(cell) => Some(cell),
            Location::Reserve(..) => None,
        }
    }
}

/// A part that moves as one: a level, a player's third, or a tray of reserves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plate {
    pub offset: Vec3,
    /// The offset if it were not pulled out.
    pub rest: Vec3,
    /// From 0, fully shown, to 1, faded for the sake of another.
    pub fade: f32,
    pub scale: f32,
    pub state: PlateState,
}

impl Default for Plate {
    fn default() -> Plate {
        Plate { offset: Vec3::ZERO, rest: Vec3::ZERO, fade: 0.0, scale: 1.0, state: PlateState::Fixed }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlateState {
    Fixed,
    /// With its owner.
    Platform(Player),
    /// No platform stands there, but one can be put there now.
    Offered,
    Vacant,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub centre: Vec3,
    pub normal: Vec3,
    /// Towards the higher ranks.
    pub heading: Vec3,
    pub outline: [Vec3; 8],
    /// The size of a piece that stands here; 0 for a ghost that is folded away, and on a vacant plate.
    pub scale: f32,
}

/// Everything about a layout that can change. But for the platforms, all of it is continuous, and so can be
/// animated.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Arrangement {
    pub chess_set: &'static ChessSet,
    /// How far the plates are apart, from 0 to [`Spread::MOST`].
    pub spread: f32,
    /// From 0, flat, to 1, on the board's surface.
    pub curve: f32,
    /// Width over height of the space to fill.
    pub aspect: f32,
    /// For a diagram, which is seen from straight above and has no standing pieces.
    pub plan: bool,
    /// Rows of levels rise away from Black rather than from White.
    pub for_black: bool,
    /// By plate, from 0 to 1; missing ones are 0.
    pub pulls: Vec<f32>,
    pub fades: Vec<f32>,
    /// The size of each plate once they lie side by side; missing ones are 1.
    pub scales: Vec<f32>,
    /// At 1 the steps of the staircase overlap and rise to White's right, and at -1 to Black's.
    /// At 0 they are clear of each other even from above.
    pub lean: f32,
    pub platforms: Platforms,
    pub offered: Vec<PlateId>,
}

impl Arrangement {
    pub(crate) fn new(variant: &Variant, spread: f32, aspect: f32) -> Arrangement {
        Arrangement {
            chess_set: ChessSet::of(variant),
            scales: Vec::new(),
            lean: 0.0,
            platforms: variant.start_platforms(),
            offered: Vec::new(),
            spread,
            curve: 0.0,
            aspect,
            plan: false,
            for_black: false,
            pulls: Vec::new(),
            fades: Vec::new(),
        }
    }

    /// The flat diagram.
    pub(crate) fn plan(variant: &Variant, aspect: f32) -> Arrangement {
        let spread = if is_sheet(variant) { 0.0 } else { Spread::MOST };
        Arrangement { plan: true, ..Arrangement::new(variant, spread, aspect) }
    }
}

/// Whether the board is made of flat patches rather than levels.
pub(crate) fn is_sheet(variant: &Variant) -> bool {
    variant.board.axes() == 2
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub variant: Arc<Variant>,
    pub arrangement: Arrangement,
    pub tiles: Vec<Tile>,
    /// The board's own plates, and then one tray for each player if the variant has reserves.
    pub plates: Vec<Plate>,
    /// By tile.
    pub poses: Vec<Pose>,
    pub borders: Vec<Border>,
    surface: Option<Arc<Surface>>,
}

impl Layout {
    pub(crate) fn new(variant: &Arc<Variant>, arrangement: Arrangement) -> Layout {
        let board = &variant.board;
        let shape = variant.shape.filter(|_| !arrangement.plan);
        let surface = shape.map(|shape| Arc::new(Surface::new(shape, board.files(), board.ranks())));
        let (mut tiles, mut borders) = match is_sheet(variant) {
            true => sheet::tiles(board, surface.as_deref()),
            false => (stack::tiles(board), Vec::new()),
        };
        let first_square = if is_sheet(variant) { tiles.len() } else { 0 };
        tiles.extend(stack::tray_tiles(variant));
        borders.extend(border::rims(&tiles, first_square));
        let mut layout = Layout {
            variant: variant.clone(),
            arrangement: arrangement.clone(),
            tiles,
            plates: Vec::new(),
            poses: Vec::new(),
            borders,
            surface,
        };
        layout.arrange(arrangement);
        layout
    }

    pub(crate) fn arrange(&mut self, arrangement: Arrangement) {
        self.arrangement = arrangement;
        let (mut plates, scale) =
            if is_sheet(&self.variant) { sheet::plates(self) } else { stack::plates(self) };
        for (plate, &fade) in plates.iter_mut().zip(&self.arrangement.fades) {
            plate.fade = fade;
        }
        self.plates = plates;
        self.poses = (0..self.tiles.len()).map(|tile| self.pose(tile, scale)).collect();
    }

    fn pose(&self, tile: usize, scale: f32) -> Pose {
        const OUTLINE: [[f32; 2]; 8] =
            [[-1., -1.], [0., -1.], [1., -1.], [1., 0.], [1., 1.], [0., 1.], [-1., 1.], [-1., 0.]];
        let Point { position: centre, normal } = self.point(tile, Vec2::ZERO);
        let mut outline = [Vec3::ZERO; 8];
        for (corner, at) in outline.iter_mut().zip(OUTLINE).step_by(if self.is_curved() { 1 } else { 2 }) {
            *corner = self.point(tile, Vec2::from(at) / 2.0).position;
        }
        // A flat cell's sides are straight.
        for side in (1..8).step_by(2).filter(|_| !self.is_curved()) {
            outline[side] = outline[side - 1].midpoint(outline[(side + 1) % 8]);
        }
        let plate = &self.plates[self.tiles[tile].plate];
        let scale = if plate.state == PlateState::Vacant { 0.0 } else { scale * plate.scale };
        let scale = if self.tiles[tile].ghost { scale * 0.8 * self.flatness() } else { scale };
        Pose { centre, normal, heading: (outline[5] - outline[1]).normalize_or(Vec3::NEG_Z), outline, scale }
    }

    /// 1 on a flat board, and 0 soon after it starts to curl: what belongs to the flat view shows this much.
    pub(crate) fn flatness(&self) -> f32 {
        (1.0 - self.arrangement.curve * 6.0).max(0.0)
    }

    /// The width of the frame round a flat plate.
    pub(crate) fn margin(&self) -> f32 {
        if self.arrangement.plan { FRAME } else { self.arrangement.chess_set.margin }
    }

    /// The levels are so close that each piece needs a mark of its own level.
    pub(crate) fn is_cube(&self) -> bool {
        !is_sheet(&self.variant)
            && !self.variant.board.has_plates()
            && self.board_plates() > 1
            && self.arrangement.spread < 0.6
    }

    pub(crate) fn is_curved(&self) -> bool {
        self.surface.is_some() && self.arrangement.curve > 0.0
    }

    /// The number of plates that are not trays.
    pub(crate) fn board_plates(&self) -> usize {
        plate_count(&self.variant)
    }

    /// A point of a tile, relative to its plate. `at` runs from -0.5 to 0.5 along file and rank,
    /// and may go beyond.
    pub(crate) fn local_point(&self, tile: usize, at: Vec2) -> Point {
        self.tiles[tile].point(at, self.arrangement.curve)
    }

    pub(crate) fn point(&self, tile: usize, at: Vec2) -> Point {
        let (local, plate) = (self.local_point(tile, at), &self.plates[self.tiles[tile].plate]);
        Point { position: local.position * plate.scale + plate.offset, ..local }
    }

    /// The tiles that show a spot now: its own first, then any ghosts.
    pub(crate) fn tiles_of(&self, location: Location) -> impl Iterator<Item = usize> {
        let extras = self.variant.board.cell_count()..self.tiles.len();
        let extras =
            extras.filter(move |&tile| self.tiles[tile].location == location && self.poses[tile].scale > 0.0);
        location.cell().map(Cell::index).into_iter().chain(extras)
    }

    /// Points that a camera must keep in view to show the whole board, or one plate of it with its satellites.
    pub(crate) fn hull(&self, only: Option<usize>) -> Vec<Vec3> {
        if is_sheet(&self.variant) {
            let shown =
                self.tiles.iter().zip(&self.poses).filter(|(tile, _)| only.is_none_or(|p| p == tile.plate));
            let margin = 1.0 + 2.0 * (self.frame_width() + 0.1);
            let points = shown.filter(|(_, pose)| pose.scale > 0.0).flat_map(|(tile, pose)| {
                let margin = if tile.ghost { 1.0 } else { margin };
                let corners = [0, 2, 4, 6].map(|i| pose.centre.lerp(pose.outline[i], margin));
                corners.into_iter().chain([pose.centre + pose.normal * pose.scale * KING_HEIGHT])
            });
            return points.collect();
        }
        let bases = bases(&self.variant);
        (0..self.plates.len())
            .filter(|&plate| only.is_none_or(|p| p == plate || bases.get(plate) == Some(&p)))
            .flat_map(|p| stack::hull(self, p))
            .collect()
    }

    /// The plates from the lowest, which is the order in which they are painted.
    pub(crate) fn plates_from_below(&self) -> Vec<usize> {
        let mut plates: Vec<_> = (0..self.plates.len()).collect();
        if self.variant.board.has_plates() {
            plates[..self.board_plates()]
                .sort_by_key(|&plate| PlateBounds::of(&self.variant.board, plate).level);
        }
        plates
    }

    /// Where a player would sit.
    pub(crate) fn seat(&self, player: Player) -> Orbit {
        if !is_sheet(&self.variant) {
            return stack::seat(self, player);
        }
        let flat = sheet::seat(&self.variant.board, player);
        match &self.surface {
            Some(surface) if self.arrangement.curve > 0.5 => {
                Orbit::from_direction(surface.seat(player.index()))
            }
            _ => flat,
        }
    }
}

/// Not counting the trays.
pub(crate) fn plate_count(variant: &Variant) -> usize {
    let board = &variant.board;
    if board.has_plates() {
        board.plate_ids().count()
    } else {
        board.levels() * board.extent(3) * board.patches()
    }
}

pub(crate) fn tray_count(variant: &Variant) -> usize {
    if variant.has_reserves() { variant.players().len() } else { 0 }
}

/// How many panels a diagram of levels has, and the size of each with its frame.
pub(crate) fn panels(variant: &Variant) -> (usize, Vec2) {
    let (count, size) = match variant.board.has_plates() {
        true => Groups::new(variant, FRAME).count_and_size(),
        false => (plate_count(variant), stack::level_size(&variant.board) + 2.0 * FRAME),
    };
    (count + tray_count(variant), size)
}

pub(crate) fn plate_of(board: &Board, cell: Cell) -> usize {
    let place = board.place(cell);
    let level = || (usize::from(place.patch) + usize::from(place.at[3])) * board.levels() + place.level();
    board.plate_of(cell).map_or_else(level, PlateId::index)
}
