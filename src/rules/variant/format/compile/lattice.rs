//! Reading the lattice: the full grid of cells, with its size, its names and its seams.
//!
//! A lattice is either one block of two to four axes, or one flat *patch* for each player. A *seam* glues two
//! outer edges of a flat board together, so that pieces can cross from one to the other.

use super::seams::glue_seams;
use super::{AXIS_COUNT, FILE_AXIS};
use crate::rules::board::{MAX_CELLS, MAX_EXTENT, Naming};
use crate::rules::variant::format::{FieldReader, Node};
use crate::rules::{Board, LevelLabels};

/// The words that a file may give for `levels`.
const LEVEL_LABELS: &[(&str, LevelLabels)] = &[
    ("Latin", LevelLabels::Latin),
    ("Greek", LevelLabels::Greek),
    ("Roman", LevelLabels::Roman),
    ("Numbers", LevelLabels::Numbers),
    ("Plates", LevelLabels::Plates),
];

/// The fields that work only on a single block of at most three axes, without seams.
const KEYS_FOR_SIMPLE_BOARDS: [&str; 5] = ["file_letters", "first_rank", "missing", "plates", "project"];

/// The length of the longest name of a level, in letters.
const MAX_LEVEL_NAME_LENGTH: usize = 12;

/// How light and dark cells alternate.
#[derive(Clone, Copy, PartialEq)]
enum Chequer {
    /// The colours alternate along every axis.
    Cells,
    /// All levels have the same pattern.
    Columns,
}

/// The words that a file may give for `chequer`.
const CHEQUERS: &[(&str, Chequer)] = &[("Cells", Chequer::Cells), ("Columns", Chequer::Columns)];

/// Reads the lattice, in which a file names its cells. Returns `None` if a fault leaves no usable lattice.
pub(in crate::rules::variant::format) fn read_lattice(
    reader: &mut FieldReader,
    rules: &Node,
    player_count: usize,
) -> Option<Board> {
    let level_labels = reader.read_word(rules.get("levels"), LEVEL_LABELS).unwrap_or(LevelLabels::Latin);
    let patch_count: u8 = reader.read_number(rules.get("patches"), 1..=3).unwrap_or(1);
    let size_field = reader.require(rules, "size")?;
    let size = read_size(reader, size_field)?;

    let files_of_all_patches = usize::from(size[FILE_AXIS]) * usize::from(patch_count);
    let naming = read_naming(reader, rules, level_labels, files_of_all_patches)?;
    let mut lattice = Board::new(&size, patch_count, naming);
    lattice.has_single_colour_columns =
        reader.read_word(rules.get("chequer"), CHEQUERS) == Some(Chequer::Columns);

    let seam_groups = reader.read_table(rules.get("seams"));
    let has_patches_or_seams = patch_count > 1 || !seam_groups.is_empty();
    if let Err(reason) = check_size(&lattice, has_patches_or_seams, player_count) {
        reader.report(&size_field.location, reason);
        return None;
    }

    let is_simple_board = !has_patches_or_seams && lattice.axes() < AXIS_COUNT;
    if !is_simple_board
        && let Some(key) = KEYS_FOR_SIMPLE_BOARDS.into_iter().find(|key| rules.get(key).is_some())
    {
        let reason = format!("`{key}` needs a board without `seams`, `patches` or a fourth axis");
        reader.report(rules.location_of(key), reason);
        return None;
    }

    // Projection makes pieces move as seen from above.
    if reader.read_flag(rules.get("project")) {
        if lattice.axes() < 3 {
            reader.report(rules.location_of("project"), "`project` needs a board with levels");
            return None;
        }
        lattice.enable_projection();
    }

    glue_seams(reader, &mut lattice, seam_groups);
    Some(lattice)
}

/// Reads `size`: the number of cells along each of two to four axes.
fn read_size(reader: &mut FieldReader, field: &Node) -> Option<Vec<u8>> {
    // All numbers are read before giving up, so that each bad one is reported.
    let items = reader.read_list(Some(field));
    let size: Vec<u8> =
        items.iter().filter_map(|item| reader.read_number(Some(item), 1..=MAX_EXTENT as u8)).collect();
    if size.len() < items.len() {
        return None;
    }

    if !(2..=AXIS_COUNT).contains(&size.len()) {
        reader.report(&field.location, "a size has two to four numbers: files, ranks, levels, stacks");
        return None;
    }
    Some(size)
}

/// Reads what the levels, files and ranks are called. `file_count` counts the files of all patches.
fn read_naming(
    reader: &mut FieldReader,
    rules: &Node,
    levels: LevelLabels,
    file_count: usize,
) -> Option<Naming> {
    let first_rank = reader.read_number(rules.get("first_rank"), 0..=1).unwrap_or(1);
    let files = match rules.get("file_letters") {
        Some(field) => read_file_letters(reader, field, file_count)?,
        None => ('a'..='z').take(file_count).collect(),
    };
    let level_names = read_level_names(reader, rules);
    Some(Naming { levels, level_names, files, first_rank })
}

/// Reads `level_names`. The list may be shorter or longer than the board is high, since a child that changes
/// `size` inherits it.
fn read_level_names(reader: &mut FieldReader, rules: &Node) -> Vec<String> {
    let mut names = Vec::new();
    for item in reader.read_list(rules.get("level_names")) {
        let name = reader.read_prose(Some(item)).unwrap_or_default();
        if name.chars().count() > MAX_LEVEL_NAME_LENGTH {
            reader.report(
                &item.location,
                format!("a level's name has at most {MAX_LEVEL_NAME_LENGTH} letters"),
            );
        }
        names.push(name);
    }
    names
}

/// Reads `file_letters`, which must have a different small letter for each file.
fn read_file_letters(reader: &mut FieldReader, field: &Node, file_count: usize) -> Option<Vec<char>> {
    let letters = reader.read_letters(Some(field))?;
    let different_small_letters = ('a'..='z').filter(|letter| letters.contains(letter)).count();

    if letters.len() != file_count || different_small_letters != file_count {
        let reason = format!("expected {file_count} different small letters, one for each file");
        reader.report(&field.location, reason);
        return None;
    }
    Some(letters)
}

/// Checks that the size of the lattice is within the limits and fits the other fields. If not, returns a
/// reason for the user.
fn check_size(lattice: &Board, has_patches_or_seams: bool, player_count: usize) -> Result<(), String> {
    let cell_count = lattice.cell_count();
    if cell_count > MAX_CELLS {
        return Err(format!("the board has {cell_count} cells, and the limit is {MAX_CELLS}"));
    }
    if has_patches_or_seams && lattice.axes() > 2 {
        return Err("a board with `patches` or `seams` is flat, so its size has two numbers".into());
    }

    let patch_count = lattice.patches();
    if patch_count > 1 && patch_count != player_count {
        return Err(format!(
            "{patch_count} patches for {player_count} players: there is one patch, or one for each player"
        ));
    }
    if lattice.files() * patch_count > MAX_EXTENT {
        return Err(format!("the patches have more than {MAX_EXTENT} files together"));
    }

    // Only the Greek alphabet can run out of labels.
    let top_level_label = lattice.level_label(lattice.levels() - 1);
    if top_level_label.is_empty() {
        return Err("there are only 24 Greek letters for the levels".into());
    }
    Ok(())
}
