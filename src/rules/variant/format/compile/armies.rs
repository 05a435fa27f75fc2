//! Reading each player's [`Army`]: where they start, which way they face and where they promote.
//!
//! A file describes White. The other players get the same, flipped along some axes or moved to their own
//! patch. The tables `white`, `black` and `red` hold what is different for one player, also written from
//! White's side.
//!
//! A *patch* is one of the flat grids from which a board for three is glued together, one for each player.
//! The *lattice* is the full grid in which a file names cells, including any that the board lacks.

use super::piece_letters::read_kinds;
use super::regions::read_cells;
use super::start_pieces::StartPieceReader;
use super::{AXIS_COUNT, Context, FILE_AXIS, LEVEL_AXIS, RANK_AXIS, STACK_AXIS};
use crate::rules::variant::format::keys::player_key;
use crate::rules::variant::format::{FieldReader, Node};
use crate::rules::variant::{Army, Facing};
use crate::rules::{Board, Cell, Player};

/// The top-level keys that apply to every player, unless the player's own table changes them.
const SHARED_KEYS: &[&str] = &["army", "reserve", "promote_on"];

/// The keys of the tables `white`, `black` and `red`.
const PLAYER_KEYS: &[&str] = &["name", "colour", "flip", "army", "reserve", "promote_on"];

/// The words that a file may list in `flip`.
const AXES: &[(&str, usize)] =
    &[("File", FILE_AXIS), ("Rank", RANK_AXIS), ("Level", LEVEL_AXIS), ("Stack", STACK_AXIS)];

/// The length of the shortest name of a player, in letters.
const MIN_NAME_LENGTH: usize = 2;

/// The length of the longest name of a player, in letters.
const MAX_NAME_LENGTH: usize = 12;

/// Where a player sits at the board, compared with White.
#[derive(Clone, Copy)]
struct Seat {
    /// The axes along which the player's cells and steps are reversed.
    flip: Facing,
    /// The player's own patch. On a board of one patch, that is 0 for all players.
    patch: usize,
    /// The index of the rank that the player's pawns head away from, on a board of several patches.
    home_rank: usize,
}

/// Reads the army of each player.
pub(super) fn read_armies(reader: &mut FieldReader, context: Context, players: &[Player]) -> Vec<Army> {
    let mut start_piece_reader = StartPieceReader::new(context);
    let mut armies = Vec::new();
    for &player in players {
        armies.push(read_army(reader, context, &mut start_piece_reader, player));
    }

    for &player in players {
        check_name(reader, context.rules, &armies, player);
    }
    armies
}

/// Reads the army of one player.
fn read_army(
    reader: &mut FieldReader,
    context: Context,
    start_piece_reader: &mut StartPieceReader,
    player: Player,
) -> Army {
    let Context { rules, lattice, board, pieces } = context;
    let table = merged_player_table(reader, rules, player);
    let seat = read_seat(reader, context, &table, player);
    let promotion_zone = read_promotion_zone(reader, context, table.get("promote_on"), seat);

    let name = reader.read_prose(table.get("name")).unwrap_or_else(|| player.name().into());
    let colour = reader.read_colour(table.get("colour"));

    let to_players_side = |cell| flip_into_patch(lattice, cell, seat.flip, seat.patch);
    let start = start_piece_reader.read(reader, player, table.get("army"), to_players_side);
    let reserve = match table.get("reserve") {
        Some(field) => read_kinds(reader, pieces, field).unwrap_or_default(),
        None => Vec::new(),
    };

    Army {
        name,
        colour,
        start,
        reserve,
        is_promotion_cell: promotion_zone,
        facing: board.cells().map(|cell| facing_on(board, cell, seat)).collect(),
        white_equivalents: board.cells().map(|cell| white_equivalent(context, cell, seat)).collect(),
    }
}

/// Returns the fields that all players share, with the player's own table laid over them.
fn merged_player_table(reader: &mut FieldReader, rules: &Node, player: Player) -> Node {
    let mut table = Node::empty_table(rules.location.clone());
    table.overlay(rules.entries_with_keys(SHARED_KEYS));

    if let Some(differences) = rules.get(&player_key(player)) {
        reader.check_keys(differences, PLAYER_KEYS);
        table.overlay(differences.entries());
    }
    table
}

/// Reads where a player sits. `table` is the player's merged table.
fn read_seat(reader: &mut FieldReader, context: Context, table: &Node, player: Player) -> Seat {
    let Context { rules, board, .. } = context;
    let flip = match table.get("flip") {
        Some(list) => read_flip(reader, list),
        // As in chess, Black sits across the board from White.
        None if player == Player::Black && board.patches() == 1 => Facing::default().toggled(RANK_AXIS),
        None => Facing::default(),
    };
    let home_rank_number = reader.read_number(rules.get("home_rank"), 1..=board.ranks()).unwrap_or(1);

    Seat { flip, patch: player.index() % board.patches(), home_rank: home_rank_number - 1 }
}

/// Reads a list of axes to reverse, such as `[File, Rank]`. An axis that is listed twice counts once.
fn read_flip(reader: &mut FieldReader, list: &Node) -> Facing {
    let mut flip = Facing::default();
    for item in reader.read_list(Some(list)) {
        if let Some(axis) = reader.read_word(Some(item), AXES)
            && !flip.reverses(axis)
        {
            flip = flip.toggled(axis);
        }
    }
    flip
}

/// Reads `promote_on`, and returns for each cell of the board whether the player promotes there.
fn read_promotion_zone(
    reader: &mut FieldReader,
    context: Context,
    field: Option<&Node>,
    seat: Seat,
) -> Vec<bool> {
    let Context { rules, lattice, board, .. } = context;
    let written_cells = match field {
        Some(field) => read_cells(reader, rules, lattice, field).unwrap_or_default(),
        None => default_promotion_cells(lattice, seat),
    };

    let mut is_in_zone = vec![false; board.cell_count()];
    for patch in 0..board.patches() {
        // Where each player has a patch, they promote in those of their opponents.
        if board.patches() > 1 && patch == seat.patch {
            continue;
        }
        for &written_cell in &written_cells {
            let lattice_cell = flip_into_patch(lattice, written_cell, seat.flip, patch);
            if let Some(cell) = board.cell_from_lattice(lattice_cell) {
                is_in_zone[cell.index()] = true;
            }
        }
    }
    is_in_zone
}

/// Returns the cells of the lattice where White promotes unless the file says otherwise: the last rank, or
/// the home rank on a board of several patches.
fn default_promotion_cells(lattice: &Board, seat: Seat) -> Vec<Cell> {
    let rank = if lattice.patches() > 1 { seat.home_rank } else { lattice.ranks() - 1 };
    lattice.cells().filter(|&cell| lattice.coordinates(cell).rank() == rank).collect()
}

/// Returns the player's facing on a cell of the board.
///
/// On a board of several patches, forward is away from the home rank in the player's own patch, and towards
/// the home rank in any other.
fn facing_on(board: &Board, cell: Cell, seat: Seat) -> Facing {
    if board.patches() == 1 {
        return seat.flip;
    }

    let place = board.coordinates(cell);
    let is_in_own_patch = usize::from(place.patch) == seat.patch;
    let is_below_home_rank = place.rank() < seat.home_rank;
    let heads_for_lower_ranks = if is_in_own_patch { is_below_home_rank } else { !is_below_home_rank };

    if heads_for_lower_ranks { seat.flip.toggled(RANK_AXIS) } else { seat.flip }
}

/// Returns the cell of the lattice that is to White what a cell of the board is to the player in `seat`.
fn white_equivalent(context: Context, cell: Cell, seat: Seat) -> Cell {
    let Context { lattice, board, .. } = context;

    // The patches are renumbered so that the player's own is the first, as White's is.
    let patch = usize::from(board.coordinates(cell).patch);
    let patch_for_white = (patch + board.patches() - seat.patch) % board.patches();

    // A flip is its own inverse, so it also leads back to White's side.
    flip_into_patch(lattice, board.to_lattice(cell), seat.flip, patch_for_white)
}

/// Mirrors a cell along the axes of `flip`, and returns the cell at the resulting place in `patch`.
///
/// This works on cells of the lattice, since the board may lack the given cell or the resulting one.
fn flip_into_patch(lattice: &Board, cell: Cell, flip: Facing, patch: usize) -> Cell {
    let mut coordinates: [i32; AXIS_COUNT] = lattice.coordinates(cell).by_axis.map(i32::from);
    for (axis, coordinate) in coordinates.iter_mut().enumerate() {
        if flip.reverses(axis) {
            let last = lattice.extent(axis) as i32 - 1;
            *coordinate = last - *coordinate;
        }
    }
    lattice.cell_at(patch, coordinates).unwrap_or(cell)
}

/// Checks the name that the file gives a player, if it gives one.
///
/// The name must differ from the other players' names, and also from their standard names (White, Black and
/// Red), by which a game file or a position may still refer to them.
fn check_name(reader: &mut FieldReader, rules: &Node, armies: &[Army], player: Player) {
    let Some(field) = rules.get(&player_key(player)).and_then(|table| table.get("name")) else {
        return;
    };
    let name = &armies[player.index()].name;

    let has_valid_length = (MIN_NAME_LENGTH..=MAX_NAME_LENGTH).contains(&name.chars().count());
    if !has_valid_length || !name.chars().all(char::is_alphabetic) {
        let reason = format!("a player's name is one word of {MIN_NAME_LENGTH} to {MAX_NAME_LENGTH} letters");
        reader.report(&field.location, reason);
        return;
    }

    for (other, other_army) in Player::ALL.into_iter().zip(armies) {
        let is_their_name =
            name.eq_ignore_ascii_case(other.name()) || name.eq_ignore_ascii_case(&other_army.name);
        if other != player && is_their_name {
            reader.report(&field.location, format!("`{name}` already means another player"));
            return;
        }
    }
}
