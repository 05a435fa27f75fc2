//! The notation for sets of cells, which many fields of a variant file use.
//!
//! A set is one or more *terms* with spaces between. A term is a cell's name, in which any part may be left
//! out or given as a range:
//!
//! | term    | cells                               |
//! | ------- | ----------------------------------- |
//! | `Bc2`   | level B, file c, rank 2             |
//! | `A1`    | rank 1 of level A                   |
//! | `E`     | all of level E                      |
//! | `8`     | rank 8 of every level               |
//! | `Ab-d2` | files b to d of rank 2 on level A   |
//! | `Aa1_2` | a cell of the second stack          |
//!
//! The field `regions` gives names to sets, and such a name can stand wherever a set can. All results are
//! cells of the lattice, the full grid, whether the board has them or not.
//!
//! A *patch* is one of the flat grids from which a board for three is glued together, one for each player.
//! Any other board is a single patch.

use std::ops::RangeInclusive;

use super::{AXIS_COUNT, STACK_AXIS};
use crate::rules::board::MAX_EXTENT;
use crate::rules::variant::Region;
use crate::rules::variant::format::fault::suggestion;
use crate::rules::variant::format::{Entry, FieldReader, FileLocation, Node};
use crate::rules::{Board, Cell};
use crate::text::{counted, excerpt};

/// How many times over a set may list the cells of the lattice. This bounds the memory that a long text
/// takes.
const MAX_REPETITIONS: usize = 4;

/// What messages call a place along each axis.
const AXIS_NOUNS: [&str; AXIS_COUNT] = ["file", "rank", "level", "stack"];

/// The cells of one term, as a range of coordinates for each axis: file, rank, level and stack.
type Block = [RangeInclusive<usize>; AXIS_COUNT];

/// The patches that a region lies in, on a board where each player has a patch.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patches {
    /// The player's own patch.
    Own,
    /// The patch of each opponent.
    Opponents,
}

/// Checks the regions that the variant's own file names, including those that nothing uses.
pub(super) fn check_named_regions(reader: &mut FieldReader, rules: &Node, lattice: Option<&Board>) {
    let named_regions = reader.read_own_definitions(rules, "regions");
    let Some(lattice) = lattice else {
        return;
    };
    for named_region in named_regions {
        // Only the faults matter here, not the cells.
        read_cells_of_key(reader, rules, lattice, named_region);
    }
}

/// Reads a set of cells as a [`Region`]. Returns `None` if the field is left out or bad, or there is no
/// lattice.
pub(super) fn read_region(
    reader: &mut FieldReader,
    rules: &Node,
    lattice: Option<&Board>,
    field: Option<&Node>,
    patches: Patches,
) -> Option<Region> {
    let field = field?;
    let text = reader.read_text(Some(field))?;
    let lattice = lattice?;
    let cells = resolve_set(reader, rules, lattice, text, &field.location)?;

    // A region is stored as White sees it, and White's own patch is the first.
    let patch_count = lattice.patches();
    let covered_patches =
        if patches == Patches::Opponents && patch_count > 1 { 1..patch_count } else { 0..1 };

    let mut is_member = vec![false; lattice.cell_count()];
    for patch in covered_patches {
        for &cell in &cells {
            is_member[same_cell_in_patch(lattice, cell, patch).index()] = true;
        }
    }
    Some(Region::new(is_member))
}

/// Reads a value that is a set of cells, and returns its cells in the first patch.
pub(super) fn read_cells(
    reader: &mut FieldReader,
    rules: &Node,
    lattice: &Board,
    node: &Node,
) -> Option<Vec<Cell>> {
    let text = reader.read_text(Some(node))?;
    resolve_set(reader, rules, lattice, text, &node.location)
}

/// Reads the key of an entry as a set of cells, and returns its cells in the first patch.
pub(super) fn read_cells_of_key(
    reader: &mut FieldReader,
    rules: &Node,
    lattice: &Board,
    entry: &Entry,
) -> Option<Vec<Cell>> {
    resolve_set(reader, rules, lattice, &entry.key, &entry.key_location)
}

/// Returns the cell that lies in `patch` where `cell` lies in the first patch.
pub(super) fn same_cell_in_patch(lattice: &Board, cell: Cell, patch: usize) -> Cell {
    // The cells are numbered one patch after another.
    let cells_per_patch = lattice.cell_count() / lattice.patches();
    Cell((patch * cells_per_patch + cell.index()) as u16)
}

/// Returns the cells of the first patch that `text` stands for. It is either the name of a region, or terms.
fn resolve_set(
    reader: &mut FieldReader,
    rules: &Node,
    lattice: &Board,
    text: &str,
    location: &FileLocation,
) -> Option<Vec<Cell>> {
    let named_regions = rules.entries_under("regions");
    let Some(named_region) = named_regions.iter().find(|region| region.key == text) else {
        return read_terms(reader, lattice, text, location, named_regions);
    };

    // A region is made of terms, never of other regions, so a fault in it suggests no names.
    let terms = reader.read_text(Some(&named_region.node))?;
    read_terms(reader, lattice, terms, &named_region.node.location, &[])
}

/// Returns the cells of all terms in `text`, in the order written. If a term cannot be parsed, the fault
/// offers the names of `regions_to_suggest`.
fn read_terms(
    reader: &mut FieldReader,
    lattice: &Board,
    text: &str,
    location: &FileLocation,
    regions_to_suggest: &[Entry],
) -> Option<Vec<Cell>> {
    let mut cells = Vec::new();
    for term in text.split_whitespace() {
        let Some(block) = parse_term(lattice, term) else {
            reader.report(location, explain_bad_term(term, text, regions_to_suggest));
            return None;
        };

        let exceeded_axis = (0..AXIS_COUNT).find(|&axis| *block[axis].end() >= lattice.extent(axis));
        if let Some(axis) = exceeded_axis {
            let extent = counted(lattice.extent(axis), AXIS_NOUNS[axis]);
            reader.report(location, format!("`{}` is off the board, which has {extent}", excerpt(term)));
            return None;
        }

        add_cells_of_block(&mut cells, lattice, block);
        if cells.len() > MAX_REPETITIONS * lattice.cell_count() {
            reader.report(location, "this names the same cells over and over");
            return None;
        }
    }
    Some(cells)
}

/// Returns the reason for a fault about a term that cannot be parsed. `whole_text` may be a misspelt region.
fn explain_bad_term(term: &str, whole_text: &str, named_regions: &[Entry]) -> String {
    let mut reason = format!(
        "`{}` names no cells; write them like `A1`, `Bc2` or `Ab-d2`, with levels as A, B, C",
        excerpt(term)
    );
    if !named_regions.is_empty() {
        let names = named_regions.iter().map(|region| region.key.as_str());
        reason += &format!(", or name one region: {}", suggestion(whole_text, names));
    }
    reason
}

/// Appends the cells of a block to `cells`: along each rank, then rank by rank, level by level and stack by
/// stack.
fn add_cells_of_block(cells: &mut Vec<Cell>, lattice: &Board, block: Block) {
    let [files, ranks, levels, stacks] = block;
    let first_patch = 0;

    for stack in stacks {
        for level in levels.clone() {
            for rank in ranks.clone() {
                for file in files.clone() {
                    let coordinates = [file as i32, rank as i32, level as i32, stack as i32];
                    if let Some(cell) = lattice.cell_at(first_patch, coordinates) {
                        cells.push(cell);
                    }
                }
            }
        }
    }
}

/// Parses one term, or returns `None` if it is malformed. The block may reach beyond the lattice.
fn parse_term(lattice: &Board, term: &str) -> Option<Block> {
    let (rest, stacks) = term.split_once('_').unwrap_or((term, ""));
    let (levels, rest) = split_off_part(rest, char::is_ascii_uppercase);
    let (files, rest) = split_off_part(rest, char::is_ascii_lowercase);
    let (ranks, rest) = split_off_part(rest, char::is_ascii_digit);
    if !rest.is_empty() {
        return None;
    }

    Some([
        parse_range(files, lattice.files(), |name| parse_file(lattice, name))?,
        parse_range(ranks, lattice.ranks(), |name| parse_rank(lattice, name))?,
        parse_range(levels, lattice.levels(), parse_level)?,
        parse_range(stacks, lattice.extent(STACK_AXIS), parse_stack)?,
    ])
}

/// Splits `text` after its leading run of hyphens and of characters that satisfy `is_in_part`.
fn split_off_part(text: &str, is_in_part: fn(&char) -> bool) -> (&str, &str) {
    let part_length = text.find(|c| !is_in_part(&c) && c != '-').unwrap_or(text.len());
    text.split_at(part_length)
}

/// Parses one part of a term, such as `c` or `b-d`, with `parse_name` for each end. An empty part stands for
/// the whole `extent` of its axis. Returns `None` if the part is malformed or runs downwards.
fn parse_range(
    part: &str,
    extent: usize,
    parse_name: impl Fn(&str) -> Option<usize>,
) -> Option<RangeInclusive<usize>> {
    if part.is_empty() {
        return Some(0..=extent - 1);
    }

    let (first_name, last_name) = part.split_once('-').unwrap_or((part, part));
    let first = parse_name(first_name)?;
    let last = parse_name(last_name)?;
    if first <= last { Some(first..=last) } else { None }
}

/// Returns the index of a file's letter. A letter that no file has gets an index that is off every board.
fn parse_file(lattice: &Board, name: &str) -> Option<usize> {
    let letter: char = name.parse().ok()?;
    Some(lattice.file_index(letter).unwrap_or(MAX_EXTENT))
}

/// Returns the index of a rank's number, which counts from the variant's first rank.
fn parse_rank(lattice: &Board, name: &str) -> Option<usize> {
    let number: usize = name.parse().ok()?;
    lattice.rank_index(number)
}

/// Returns the index of a level's capital letter, with 0 for `A`.
fn parse_level(name: &str) -> Option<usize> {
    let letter: char = name.parse().ok()?;
    ('A'..='Z').position(|capital| capital == letter)
}

/// Returns the index of a stack's number, with 0 for `1`.
fn parse_stack(name: &str) -> Option<usize> {
    let number: usize = name.parse().ok()?;
    number.checked_sub(1)
}
