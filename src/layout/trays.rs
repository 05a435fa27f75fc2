//! Lays out the inside of a tray: the small board that holds a player's reserve, with a *tile*, or drawn
//! square, for each kind of piece.

use glam::Vec2;

use super::{Location, Tile, plate_count};
use crate::rules::{Kind, Variant};

/// The most tiles in a row of a tray.
const TRAY_COLUMNS: usize = 4;

/// Returns the number of trays: one for each player if the variant has reserves, and otherwise none.
pub(crate) fn tray_count(variant: &Variant) -> usize {
    if variant.has_reserves() { variant.players().len() } else { 0 }
}

/// Returns the columns and rows of a tray.
pub(super) fn tray_size(variant: &Variant) -> Vec2 {
    let kind_count = tray_kinds(variant).len();
    let columns = kind_count.min(TRAY_COLUMNS);
    let rows = kind_count.div_ceil(TRAY_COLUMNS);
    Vec2::new(columns as f32, rows as f32)
}

/// Makes the tiles of every player's tray. A tray is filled like a page, from the top left.
pub(super) fn tray_tiles(variant: &Variant) -> Vec<Tile> {
    let kinds = tray_kinds(variant);
    let size = tray_size(variant);

    let mut tiles = Vec::new();
    for &player in variant.players() {
        let plate = plate_count(variant) + player.index();
        for (index, &kind) in kinds.iter().enumerate() {
            let column = index % TRAY_COLUMNS;
            let row = size.y as usize - 1 - index / TRAY_COLUMNS;
            tiles.push(Tile::unit_square(Location::Reserve(player, kind), plate, column, row, size));
        }
    }
    tiles
}

/// Returns the kinds of piece that have a place in a tray, with the pawns last.
fn tray_kinds(variant: &Variant) -> Vec<Kind> {
    if !variant.has_reserves() {
        return Vec::new();
    }
    let mut kinds: Vec<_> = variant.kinds().collect();
    kinds.sort_by_key(|&kind| variant.piece(kind).is_pawn);
    kinds
}
