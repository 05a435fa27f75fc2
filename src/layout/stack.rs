//! The levels of a lattice, from a tight cube to side by side, and the trays beside them.

use glam::{Vec2, Vec3};

use super::projection::FIELD_OF_VIEW;
use super::rows::Rows;
use super::{
    KING_HEIGHT, Layout, Location, Orbit, Plate, PlateBounds, Tile, is_large, offset_plates, plate_count,
    plate_of, tray_count,
};
use crate::rules::{Board, Kind, Player, Variant};

const PIECE_SCALE: f32 = 1.04;
/// Room for a level's name beside or before it.
pub(super) const BADGE: f32 = 1.0;
/// A step of the staircase leaves room for a king under it.
const LEAST_RISE: f32 = 1.3;
/// The share of the most that a step could reach over the one below, which leaves air between them.
const OVERLAP: f32 = 0.82;
const FOCUS_PITCH: f32 = 44.0;
const PLATES_FROM_THE_SIDE: Vec2 = Vec2::new(66.0, 23.0);
const TRAY_COLUMNS: usize = 4;

/// The named stops of the slide-apart control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    Cube,
    Stack,
    Staircase,
    SideBySide,
}

impl Spread {
    pub(crate) const ALL: [Spread; 4] = [Spread::Cube, Spread::Stack, Spread::Staircase, Spread::SideBySide];
    pub(crate) const MOST: f32 = 3.0;

    pub(crate) fn amount(self) -> f32 {
        f32::from(self as u8)
    }

    /// How far apart a board reads best.
    pub(crate) fn best_for(variant: &Variant) -> f32 {
        let board = &variant.board;
        if super::is_sheet(variant) {
            0.0
        } else if board.has_plates() {
            Spread::Stack.amount()
        } else if variant.has_transfer() {
            Spread::MOST
        } else if !is_large(variant) && board.levels() > 1 && board.extent(3) == 1 {
            Spread::Staircase.amount()
        } else {
            Spread::MOST
        }
    }

    /// Yaw and pitch in degrees. Looking a little along the files lets each pawn peep out from
    /// behind its officer.
    fn view(self, layout: &Layout) -> Vec2 {
        match self {
            Spread::Stack if layout.variant.board.has_plates() => Vec2::new(27.0, 23.0),
            Spread::Cube if layout.variant.board.has_plates() => PLATES_FROM_THE_SIDE,
            Spread::Staircase if layout.variant.board.has_plates() => Vec2::new(-62.0, 36.0),
            // From here the cells of a cube of five are farthest from lining up.
            Spread::Cube => Vec2::new(10.5, 20.5),
            Spread::Stack => {
                // Where the set fixes the levels' distance, the camera comes down until none hides another.
                let spacing = layout.arrangement.chess_set.spacing;
                let clear = |spacing: f32| ((0.92 * spacing).atan() - FIELD_OF_VIEW / 2.0).to_degrees();
                Vec2::new(18.0, spacing.map_or(22.0, clear))
            }
            Spread::Staircase => Vec2::new(27.0, 32.5),
            // One level alone has room for figures, which are known from the side.
            Spread::SideBySide => {
                let focus = layout.arrangement.fades.iter().copied().fold(0.0, f32::max);
                Vec2::new(
                    0.0,
                    rows_pitch(&layout.variant) + (FOCUS_PITCH - rows_pitch(&layout.variant)) * focus,
                )
            }
        }
    }
}

/// In degrees. A large board has flat symbols, so it is seen from high up.
pub(super) fn rows_pitch(variant: &Variant) -> f32 {
    if is_large(variant) { 72.0 } else { 50.0 }
}

/// Blends what the two nearest stops give.
pub(super) fn between<T>(spread: f32, at: impl Fn(Spread) -> T, mix: impl Fn(T, T, f32) -> T) -> T {
    let lower = (spread as usize).min(Spread::ALL.len() - 2);
    mix(at(Spread::ALL[lower]), at(Spread::ALL[lower + 1]), spread - lower as f32)
}

pub(super) fn seat(layout: &Layout, player: Player) -> Orbit {
    // From the high end, the upper plates would hide the lower ones.
    let is_at_high_end = player == Player::Black && layout.variant.board.has_plates();
    let view = |stop: Spread| {
        if is_at_high_end && stop == Spread::Stack { PLATES_FROM_THE_SIDE } else { stop.view(layout) }
    };
    let Vec2 { x: yaw, y: pitch } = between(layout.arrangement.spread, view, Vec2::lerp);
    let yaw = [-yaw, -yaw - 180.0, -90.0][player.index()];
    Orbit { yaw: yaw.to_radians(), pitch: pitch.to_radians() }
}

fn square(location: Location, plate: usize, column: usize, row: usize, size: Vec2) -> Tile {
    let centre = Vec2::new(column as f32, row as f32) + 0.5 - size / 2.0;
    Tile::new(location, plate, 1, |at| Vec3::new(centre.x + at.x, 0.0, -centre.y - at.y))
}

pub(super) fn level_size(board: &Board) -> Vec2 {
    Vec2::new(board.files() as f32, board.ranks() as f32)
}

pub(super) fn tiles(board: &Board) -> Vec<Tile> {
    let tile = |cell| {
        let place = board.place(cell);
        let plate = plate_of(board, cell);
        let bounds = board.has_plates().then(|| PlateBounds::of(board, plate));
        let (low, size) = bounds.map_or((Vec2::ZERO, level_size(board)), |bounds| (bounds.low, bounds.size));
        square(
            Location::Cell(cell),
            plate,
            place.file() - low.x as usize,
            place.rank() - low.y as usize,
            size,
        )
    };
    board.cells().map(tile).collect()
}

fn tray_kinds(variant: &Variant) -> Vec<Kind> {
    let mut kinds: Vec<_> = variant.kinds().filter(|_| variant.has_reserves()).collect();
    kinds.sort_by_key(|&kind| variant.piece(kind).pawn);
    kinds
}

pub(super) fn tray_size(variant: &Variant) -> Vec2 {
    let count = tray_kinds(variant).len();
    Vec2::new(count.min(TRAY_COLUMNS) as f32, count.div_ceil(TRAY_COLUMNS) as f32)
}

pub(super) fn tray_tiles(variant: &Variant) -> Vec<Tile> {
    let (kinds, size) = (tray_kinds(variant), tray_size(variant));
    let tray = |&player: &Player| {
        kinds.iter().enumerate().map(move |(index, &kind)| {
            let row = size.y as usize - 1 - index / TRAY_COLUMNS;
            square(
                Location::Reserve(player, kind),
                plate_count(variant) + player.index(),
                index % TRAY_COLUMNS,
                row,
                size,
            )
        })
    };
    variant.players().iter().flat_map(tray).collect()
}

impl Layout {
    /// Files and ranks of a level or a tray.
    pub(crate) fn plate_size(&self, plate: usize) -> Vec2 {
        match &self.variant.board {
            _ if plate >= self.board_plates() => tray_size(&self.variant),
            board if board.has_plates() => PlateBounds::of(board, plate).size,
            board => level_size(board),
        }
    }
}

pub(super) fn hull(layout: &Layout, plate: usize) -> impl Iterator<Item = Vec3> {
    let Plate { offset, scale, .. } = layout.plates[plate];
    let (half, margin) = (layout.plate_size(plate) / 2.0, layout.margin());
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
    let thickness =
        if offset.y < 0.3 { -layout.table_height() } else { layout.arrangement.chess_set.thickness };
    corners.into_iter().flat_map(move |corner| {
        let (frame, head) = (corner * (half + margin), corner * (half - 0.35));
        [(frame, 0.0), (frame, -thickness), (head, KING_HEIGHT * PIECE_SCALE)]
            .map(|(at, y)| offset + Vec3::new(at.x, y, at.y) * scale)
    })
}

/// The plates, and the size of the pieces on them.
pub(super) fn plates(layout: &Layout) -> (Vec<Plate>, f32) {
    let (variant, arrangement) = (&layout.variant, &layout.arrangement);
    let piece_scale = 0.8 + (PIECE_SCALE - 0.8) * arrangement.spread.min(1.0);
    if variant.board.has_plates() {
        return (offset_plates::plates(layout), piece_scale.min(0.98));
    }
    let trays = tray_count(variant);
    let spacing = Spacing::new(layout, trays);
    let size = spacing.size;
    let drawer = |stop| match stop {
        Spread::Cube | Spread::Stack => Vec3::X * (size.x + 0.6),
        Spread::Staircase => Vec3::Z * (size.y + 0.6),
        Spread::SideBySide => Vec3::Y * 1.6,
    };
    let plate = |index: usize| {
        let rest = between(arrangement.spread, |stop| spacing.offset(stop, index), Vec3::lerp);
        let pull = arrangement.pulls.get(index).copied().unwrap_or(0.0);
        let aside = (arrangement.spread - Spread::Staircase.amount()).max(0.0);
        let scale = 1.0 + (arrangement.scales.get(index).unwrap_or(&1.0) - 1.0) * aside;
        Plate {
            offset: rest + between(arrangement.spread, drawer, Vec3::lerp) * pull,
            rest,
            scale,
            ..Plate::default()
        }
    };
    ((0..layout.board_plates() + trays).map(plate).collect(), piece_scale)
}

struct Spacing {
    /// Of a level with its frame.
    size: Vec2,
    tray: Vec2,
    levels: usize,
    stacks: usize,
    stack_rise: f32,
    stair: Vec3,
    /// By plate.
    side_by_side: Vec<Vec3>,
}

/// From one step of the staircase to the next.
fn stair(layout: &Layout, size: Vec2, highest: f32) -> Vec3 {
    let arrangement = &layout.arrangement;
    let Vec2 { x: yaw, y: pitch } = Spread::Staircase.view(layout);
    let ((yaw_sin, yaw_cos), (sin, cos)) = (yaw.to_radians().sin_cos(), pitch.to_radians().sin_cos());
    // From the seat, a step that is higher can reach farther over the one below without hiding any of it.
    let overlap = yaw_sin * cos / sin * OVERLAP * arrangement.lean.abs().min(1.0);
    // It is as steep as it takes to fill the height when its run fills the width.
    let (steps, clear) = ((layout.variant.board.levels() as f32 - 1.0).max(1.0), size.x + 0.05);
    let width = (steps * clear + size.x) * yaw_cos + size.y * yaw_sin;
    let height = (steps * clear * yaw_sin + size.y * yaw_cos + size.x * yaw_sin) * sin + KING_HEIGHT * cos;
    let gain = steps * (cos - overlap * yaw_sin * sin + overlap * yaw_cos / arrangement.aspect);
    let rise = ((width / arrangement.aspect - height) / gain).clamp(LEAST_RISE, highest.max(LEAST_RISE));
    let run = clear - overlap * rise;
    Vec3::new(run * (1.0 + 2.0 * arrangement.lean.min(0.0)), rise, 0.0)
}

impl Spacing {
    fn new(layout: &Layout, trays: usize) -> Spacing {
        let (board, arrangement) = (&layout.variant.board, &layout.arrangement);
        let size = level_size(board) + 2.0 * layout.margin();
        let tray = tray_size(&layout.variant) + 2.0 * layout.margin();

        // The lowest level is seen most steeply, by half the lens's angle.
        let Vec2 { x: yaw, y: pitch } = Spread::Stack.view(layout);
        let ((yaw_sin, yaw_cos), steepest) =
            (yaw.to_radians().sin_cos(), pitch.to_radians() + FIELD_OF_VIEW / 2.0);
        let clear = (size.y / yaw_cos + size.x * yaw_sin * 0.1) * steepest.tan() + KING_HEIGHT * 0.55;
        let stack_rise = arrangement.chess_set.spacing.map_or(clear, |spacing| spacing * size.y);

        let (gap, squash) = match arrangement.plan {
            true => (Vec2::new(0.25, BADGE), 1.0),
            false => (
                Vec2::new(0.45, BADGE + if is_large(&layout.variant) { 0.4 } else { 0.8 }),
                rows_pitch(&layout.variant).to_radians().sin(),
            ),
        };
        let rows = Rows {
            size: if trays > 0 { size.max(tray) } else { size },
            gap,
            squash,
            boards: layout.board_plates(),
            trays,
        };
        Spacing {
            size,
            tray,
            levels: board.levels(),
            stacks: board.extent(3),
            stack_rise,
            stair: stair(layout, size, stack_rise),
            side_by_side: rows.offsets(layout),
        }
    }

    fn offset(&self, stop: Spread, plate: usize) -> Vec3 {
        let count = self.levels * self.stacks;
        let tray = plate.checked_sub(count);
        let (level, stack) = ((plate % self.levels) as f32, (plate / self.levels) as f32);
        let top = self.levels as f32 - 1.0;
        let beside = Vec3::X * (self.size.x + 3.0 * BADGE);
        let upright = |rise: f32| match tray {
            None => Vec3::Y * rise * level + beside * stack,
            Some(0) => Vec3::NEG_X * ((self.size.x + self.tray.x) / 2.0 + 2.0 * BADGE),
            Some(seat) => {
                let aside =
                    Vec3::X * ((self.tray.x - self.size.x) / 2.0 + (seat - 1) as f32 * (self.tray.x + 1.0));
                beside * self.stacks as f32 + aside + Vec3::Y * rise * top
            }
        };
        match (stop, tray) {
            (Spread::Cube, _) => upright(1.0),
            (Spread::Stack, _) => upright(self.stack_rise),
            (Spread::Staircase, None) => self.stair * level - Vec3::Z * stack * (self.size.y + 3.5),
            // In the corners that the staircase leaves free, each on its owner's side.
            (Spread::Staircase, Some(seat)) => {
                let clear = (self.size.y + self.tray.y) / 2.0 + 2.2;
                let behind = clear + (self.stacks - 1) as f32 * (self.size.y + 3.5);
                let (level, depth) =
                    [(top.min(1.5), clear), ((top - 1.5).max(0.0), -behind), (top + 1.0, 0.0)][seat];
                self.stair * level + Vec3::Z * depth
            }
            (Spread::SideBySide, _) => self.side_by_side[plate],
        }
    }
}
