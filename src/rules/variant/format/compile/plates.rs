//! Reading `plates` and `missing`, which say which cells of the lattice (the full grid) the board has.
//!
//! A *plate* is a named group of cells on one level, which is drawn as a board of its own. If a file has
//! plates, the board consists of their cells only. `missing` takes cells away in either case.

use super::regions::read_cells;
use crate::rules::board::NamedPlate;
use crate::rules::variant::format::{Entry, FieldReader, Node};
use crate::rules::{Board, Cell, LevelLabels, PlateId};
use crate::text::excerpt;

/// The length of the longest name of a plate.
const MAX_NAME_LENGTH: usize = 8;

/// A plate as the file gives it, before any missing cells are taken away.
struct LatticePlate {
    name: String,
    /// The plate's cells of the lattice, in rising order.
    cells: Vec<Cell>,
}

/// Returns the board that the game is played on: the lattice, less the cells that are missing or on no plate.
pub(super) fn read_board(reader: &mut FieldReader, rules: &Node, lattice: &Board) -> Option<Board> {
    let plates = read_plates(reader, rules, lattice)?;
    let mut is_kept = cells_covered_by(&plates, lattice);

    if let Some(missing) = rules.get("missing") {
        for cell in read_cells(reader, rules, lattice, missing)? {
            is_kept[cell.index()] = false;
        }
        if !every_level_or_plate_has_a_cell(lattice, &plates, &is_kept) {
            reader.report(&missing.location, "`missing` must leave a cell on every level or plate");
            return None;
        }
    }

    let mut board = lattice.with_only_cells(|cell| is_kept[cell.index()]);
    if !plates.is_empty() {
        let named_plates = plates.into_iter().map(|plate| to_board_plate(plate, &board)).collect();
        board.set_plates(named_plates);
    }
    // A projection lists the cells of each column, so it is made again with the cells' new numbers.
    if lattice.is_projected() {
        board.enable_projection();
    }
    Some(board)
}

/// Reads all plates, and checks that no two overlap. Gives up at the first fault.
fn read_plates(reader: &mut FieldReader, rules: &Node, lattice: &Board) -> Option<Vec<LatticePlate>> {
    let entries = reader.read_table(rules.get("plates"));
    if let Some(first_excess) = entries.get(PlateId::COUNT) {
        let reason = format!("a variant may have at most {} plates", PlateId::COUNT);
        reader.report(&first_excess.key_location, reason);
        return None;
    }
    if entries.is_empty() && lattice.level_labels() == LevelLabels::Plates {
        reader.report(rules.location_of("levels"), "`levels: Plates` needs `plates`");
        return None;
    }
    if !entries.is_empty() && lattice.axes() < 3 {
        reader.report(&entries[0].key_location, "`plates` needs a board with levels");
        return None;
    }

    let mut plates = Vec::new();
    let mut is_on_a_plate = vec![false; lattice.cell_count()];
    for entry in entries {
        let plate = read_plate(reader, rules, lattice, entry)?;
        for &cell in &plate.cells {
            if is_on_a_plate[cell.index()] {
                let reason = format!("{} lies on two plates", lattice.machine_name(cell));
                reader.report(&entry.key_location, reason);
                return None;
            }
            is_on_a_plate[cell.index()] = true;
        }
        plates.push(plate);
    }
    Some(plates)
}

/// Reads one plate, such as `"R1": "Bb-c1-2"`.
fn read_plate(
    reader: &mut FieldReader,
    rules: &Node,
    lattice: &Board,
    entry: &Entry,
) -> Option<LatticePlate> {
    let name = &entry.key;
    if !is_valid_plate_name(name) {
        let reason = format!(
            "a plate's name is up to {MAX_NAME_LENGTH} capitals and digits, with a capital first, not `{}`",
            excerpt(name)
        );
        reader.report(&entry.key_location, reason);
        return None;
    }

    let mut cells = read_cells(reader, rules, lattice, &entry.node)?;
    cells.sort_unstable();
    cells.dedup();

    // The cells are numbered level by level, so it is enough to compare the first with the last.
    let is_on_one_level = match (cells.first(), cells.last()) {
        (Some(&first), Some(&last)) => lattice.are_on_same_level(first, last),
        _ => false,
    };
    if !is_on_one_level {
        reader.report(&entry.node.location, "a plate is one or more cells of a single level");
        return None;
    }
    Some(LatticePlate { name: name.clone(), cells })
}

/// Returns whether a name is a few capitals and digits, with a capital first.
fn is_valid_plate_name(name: &str) -> bool {
    name.len() <= MAX_NAME_LENGTH
        && name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit())
}

/// Returns for each cell of the lattice whether it is on a plate. Without plates, every cell counts as
/// covered.
fn cells_covered_by(plates: &[LatticePlate], lattice: &Board) -> Vec<bool> {
    if plates.is_empty() {
        return vec![true; lattice.cell_count()];
    }

    let mut is_covered = vec![false; lattice.cell_count()];
    for cell in plates.iter().flat_map(|plate| &plate.cells) {
        is_covered[cell.index()] = true;
    }
    is_covered
}

/// Returns whether every plate keeps at least one cell or, on a board without plates, every level does.
fn every_level_or_plate_has_a_cell(lattice: &Board, plates: &[LatticePlate], is_kept: &[bool]) -> bool {
    if plates.is_empty() {
        let cells_per_level = lattice.files() * lattice.ranks();
        is_kept.chunks(cells_per_level).all(|level| level.contains(&true))
    } else {
        plates.iter().all(|plate| plate.cells.iter().any(|cell| is_kept[cell.index()]))
    }
}

/// Gives a plate's cells the numbers that they have on the board, and drops those that are missing.
fn to_board_plate(plate: LatticePlate, board: &Board) -> NamedPlate {
    let cells = plate.cells.into_iter().filter_map(|cell| board.cell_from_lattice(cell)).collect();
    NamedPlate { name: plate.name, cells }
}
