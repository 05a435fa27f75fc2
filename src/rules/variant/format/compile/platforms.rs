//! Reading `platforms`: small boards that move from plate to plate during the game.
//!
//! ```ron
//! platforms: (name: "raft", moves: {"R1": "R2", "R2": "R1 R3", "R3": "R2"}, white: "R1", black: "R3")
//! ```
//!
//! A plate is a named group of cells. Every plate that `moves` names is *movable*: its cells are there only
//! while a platform stands on it. The other plates are fixed.

use super::regions::read_cells;
use super::{Context, FILE_AXIS, RANK_AXIS};
use crate::rules::board::cell_set::{self, CellSets};
use crate::rules::variant::format::keys::player_key;
use crate::rules::variant::format::{FieldReader, FileLocation, Node};
use crate::rules::variant::{Army, Deferral, PlatformRules};
use crate::rules::{Board, Cell, PlateId, Platforms, Player};
use crate::text::excerpt;

/// The keys of the table `platforms`.
const PLATFORM_KEYS: &[&str] = &["name", "moves", "white", "black", "red", "defer_promotion"];

/// The most deferred promotions that one move of a platform may set off. This bounds what has to be stored to
/// unmake that move.
const MAX_COVERED_CELLS: usize = 4;

/// The plates to which a platform may move from one plate, or `None` if that plate is fixed.
type Destinations = Option<Vec<PlateId>>;

/// Reads the rules for platforms. Returns `None` if the variant has none, or if a fault leaves them unusable.
pub(super) fn read_platform_rules(
    reader: &mut FieldReader,
    context: Context,
    armies: &[Army],
) -> Option<PlatformRules> {
    let Context { rules, board, .. } = context;
    let table = rules.get("platforms")?;
    reader.check_keys(table, PLATFORM_KEYS);

    if !board.has_named_plates() {
        reader.report(&table.location, "`platforms` move between `plates`, and there are none");
        return None;
    }
    if !rules.entries_under("transfer").is_empty() {
        reader.report(
            &table.location,
            "`platforms` do not go with `transfer`, whose cells must always be there",
        );
        return None;
    }

    let name = match reader.read_name(table.get("name")) {
        Some(name) => excerpt(&name),
        None => "platform".into(),
    };
    let moves = read_platform_moves(reader, board, table)?;
    let start = read_start(reader, board, table, &moves, armies.len())?;
    let cells = cells_of_movable_plates(board, &moves);
    let deferrals = match table.get("defer_promotion") {
        Some(field) => read_deferrals(reader, context, field, armies, &moves).unwrap_or_default(),
        None => Vec::new(),
    };
    Some(PlatformRules { name, moves, cells, start, deferrals })
}

/// Reads `moves`, and returns the destinations from each plate of the board.
fn read_platform_moves(reader: &mut FieldReader, board: &Board, table: &Node) -> Option<Vec<Destinations>> {
    let moves_field = reader.require(table, "moves")?;
    let mut moves: Vec<Destinations> = vec![None; board.plate_ids().count()];

    for entry in reader.read_table(Some(moves_field)) {
        let from = find_plate(reader, board, &entry.key, &entry.key_location)?;
        let destinations = read_plate_names(reader, board, &entry.node)?;

        for &to in &destinations {
            if to == from || plate_shape(board, to) != plate_shape(board, from) {
                let name = &board.plate(to).name;
                let reason = format!("a platform goes to another plate of its own shape, and {name} is none");
                reader.report(&entry.node.location, reason);
                return None;
            }
            // A destination is movable even if no move leads away from it.
            if moves[to.index()].is_none() {
                moves[to.index()] = Some(Vec::new());
            }
        }
        moves[from.index()] = Some(destinations);
    }
    Some(moves)
}

/// Returns the offset of each cell of a plate from its first cell, in files and ranks.
fn plate_shape(board: &Board, plate: PlateId) -> Vec<[i32; 2]> {
    let cells = &board.plate(plate).cells;
    let first = board.coordinates(cells[0]).by_axis.map(i32::from);

    let mut offsets = Vec::new();
    for &cell in cells {
        let place = board.coordinates(cell).by_axis.map(i32::from);
        offsets.push([place[FILE_AXIS] - first[FILE_AXIS], place[RANK_AXIS] - first[RANK_AXIS]]);
    }
    offsets
}

/// Reads the fields `white`, `black` and `red`: the plates on which each player's platforms start.
fn read_start(
    reader: &mut FieldReader,
    board: &Board,
    table: &Node,
    moves: &[Destinations],
    player_count: usize,
) -> Option<Platforms> {
    let mut start = Platforms::default();
    for player in Player::ALL {
        let Some(field) = table.get(&player_key(player)) else {
            continue;
        };

        for plate in read_plate_names(reader, board, field)? {
            let name = &board.plate(plate).name;
            if player.index() >= player_count {
                reader.report(&field.location, "`red` needs `players: 3`");
                return None;
            }
            if !is_movable(moves, plate) {
                reader.report(&field.location, format!("{name} is fixed, since `moves` does not name it"));
                return None;
            }
            if start.owner(plate).is_some() {
                reader.report(&field.location, format!("two platforms start as {name}"));
                return None;
            }
            start.set(plate, Some(player));
        }
    }
    Some(start)
}

/// Returns the sets for [`PlatformRules::cells`]: one for each plate, and then one for all movable plates
/// together.
fn cells_of_movable_plates(board: &Board, moves: &[Destinations]) -> CellSets {
    let plate_count = moves.len();
    let index_of_union = plate_count;
    let mut sets = CellSets::new(plate_count + 1, cell_set::width(board.cell_count()));

    for plate in board.plate_ids().filter(|&plate| is_movable(moves, plate)) {
        for &cell in &board.plate(plate).cells {
            sets.insert(plate.index(), cell);
            sets.insert(index_of_union, cell);
        }
    }
    sets
}

/// Reads `defer_promotion`: the cells, as White sees them, where a pawn does not promote while a platform
/// stands above or below it.
fn read_deferrals(
    reader: &mut FieldReader,
    context: Context,
    field: &Node,
    armies: &[Army],
    moves: &[Destinations],
) -> Option<Vec<Deferral>> {
    let Context { rules, lattice, board, .. } = context;
    let mut is_named = vec![false; lattice.cell_count()];
    for cell in read_cells(reader, rules, lattice, field)? {
        is_named[cell.index()] = true;
    }

    let mut deferrals = Vec::new();
    for (player, army) in Player::ALL.into_iter().zip(armies) {
        for cell in board.cells() {
            if is_named[army.white_equivalent(cell).index()] {
                deferrals.push(Deferral {
                    player,
                    cell,
                    plates: movable_plates_in_column(board, moves, cell),
                });
            }
        }
    }

    if board.plate_ids().any(|plate| count_covered_cells(board, &deferrals, plate) > MAX_COVERED_CELLS) {
        let reason = format!("one platform may cover at most {MAX_COVERED_CELLS} of these cells");
        reader.report(&field.location, reason);
        return None;
    }
    Some(deferrals)
}

/// Returns the movable plates that have a cell on the same file and rank as `cell`.
fn movable_plates_in_column(board: &Board, moves: &[Destinations], cell: Cell) -> Vec<PlateId> {
    let column = board.cells().filter(|&other| board.column_index(other) == board.column_index(cell));
    let plates = column.filter_map(|other| board.plate_of(other));
    plates.filter(|&plate| is_movable(moves, plate)).collect()
}

/// Returns how many promotions a platform on `plate` defers, not counting those on its own cells.
fn count_covered_cells(board: &Board, deferrals: &[Deferral], plate: PlateId) -> usize {
    let in_its_columns = deferrals.iter().filter(|deferral| deferral.plates.contains(&plate));
    in_its_columns.filter(|deferral| board.plate_of(deferral.cell) != Some(plate)).count()
}

/// Returns whether a platform can stand on this plate.
fn is_movable(moves: &[Destinations], plate: PlateId) -> bool {
    moves[plate.index()].is_some()
}

/// Reads names of plates with spaces between, and returns the plates sorted and without duplicates.
fn read_plate_names(reader: &mut FieldReader, board: &Board, node: &Node) -> Option<Vec<PlateId>> {
    let text = reader.read_text(Some(node))?;

    let mut plates = Vec::new();
    for name in text.split_whitespace() {
        plates.push(find_plate(reader, board, name, &node.location)?);
    }
    plates.sort_unstable();
    plates.dedup();
    Some(plates)
}

/// Returns the plate that has this name, and reports a fault at `location` if there is none.
fn find_plate(
    reader: &mut FieldReader,
    board: &Board,
    name: &str,
    location: &FileLocation,
) -> Option<PlateId> {
    let plate = board.plate_ids().find(|&plate| board.plate(plate).name == name);
    if plate.is_none() {
        let known_names = board.plate_ids().map(|plate| board.plate(plate).name.as_str());
        reader.report_unknown(location, "plate", name, known_names);
    }
    plate
}
