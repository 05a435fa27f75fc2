//! Reading `pieces`, which maps a capital letter to a kind of piece:
//! `{"Z": (name: "zebra", value: 3, moves: [(leap: (2, 1, 1))])}`.

use super::AXIS_COUNT;
use super::moves::{check_patterns, read_moves};
use super::regions::{Patches, read_region};
use super::vectors::{read_vectors, uses_only_axes};
use crate::rules::ids::MAX_KINDS;
use crate::rules::variant::format::{Entry, FieldReader, Node};
use crate::rules::{Board, PieceType, Vector};
use crate::text::excerpt;

/// The keys of the table that defines a piece.
const PIECE_KEYS: &[&str] = &[
    "name",
    "model",
    "role",
    "value",
    "moves",
    "royal",
    "double_step",
    "resets_clock",
    "promote_to",
    "promote_on",
    "freezes",
];

/// The highest value of a piece, in pawns.
const MAX_VALUE: u8 = 99;

/// The value of a piece that is no pawn and whose file gives none, in pawns.
const DEFAULT_VALUE: u8 = 3;

/// The most cells that a piece may freeze: the number of neighbours that a cell has in four dimensions.
const MAX_FROZEN_CELLS: usize = 80;

/// How many letters of `extinction` are read. The rest of an overlong text is ignored.
const MAX_EXTINCTION_LETTERS: usize = 2 * MAX_KINDS;

/// The part that a piece plays, which sets the defaults of its [`Traits`].
#[derive(Clone, Copy, PartialEq)]
enum Role {
    King,
    Officer,
    Pawn,
}

/// The words that a file may give as a `role`.
const ROLES: &[(&str, Role)] = &[("King", Role::King), ("Officer", Role::Officer), ("Pawn", Role::Pawn)];

/// The fields of a [`PieceType`] that follow from its role, unless the file sets them one by one.
struct Traits {
    is_royal: bool,
    is_pawn: bool,
    has_double_step: bool,
    resets_clock: bool,
}

/// Reads all kinds of piece. `lattice` is `None` if the board could not be read.
///
/// The pieces still lack their promotions and the directions of their moves, which need every piece to be
/// known.
pub(super) fn read_pieces(reader: &mut FieldReader, rules: &Node, lattice: Option<&Board>) -> Vec<PieceType> {
    check_patterns(reader, rules, lattice);

    let table = reader.require(rules, "pieces");
    let entries = reader.read_table(table);
    let entries = reader.limit_entries(entries, MAX_KINDS, "kinds of piece");

    let mut pieces: Vec<PieceType> = Vec::new();
    for entry in entries {
        let Some(piece) = read_piece(reader, rules, lattice, entry) else {
            continue;
        };
        if piece.is_royal && pieces.iter().any(|other| other.is_royal) {
            reader.report(&entry.key_location, "only one kind of piece can have `role: King` or be `royal`");
        }
        pieces.push(piece);
    }

    if let Some(extinction) = rules.get("extinction") {
        mark_vital_pieces(reader, &mut pieces, extinction);
    }
    pieces
}

/// Reads one kind of piece. Returns `None` if its key is not a capital letter.
fn read_piece(
    reader: &mut FieldReader,
    rules: &Node,
    lattice: Option<&Board>,
    entry: &Entry,
) -> Option<PieceType> {
    let table = &entry.node;
    reader.check_keys(table, PIECE_KEYS);

    let traits = read_traits(reader, rules, entry);
    let promotion_zone = read_region(reader, rules, lattice, table.get("promote_on"), Patches::Opponents);

    let name = reader.read_name(table.get("name")).unwrap_or_else(|| format!("piece {}", entry.key));
    let model = reader.read_prose(table.get("model")).unwrap_or_else(|| name.to_lowercase());
    let default_value = if traits.is_pawn { 1 } else { DEFAULT_VALUE };
    let value = reader.read_number(table.get("value"), 0..=MAX_VALUE).unwrap_or(default_value);

    let moves = reader.require(table, "moves");
    let move_rules = read_moves(reader, rules, lattice, moves);
    let captures_remotely = move_rules.iter().any(|rule| rule.is_remote);
    let frozen_offsets = read_freeze_offsets(reader, lattice, table.get("freezes"));

    // The letter is checked last, so that the faults in the table are reported even if it is bad.
    let letter = read_letter(reader, entry)?;

    Some(PieceType {
        letter,
        name: excerpt(&name),
        model,
        value,
        move_rules,
        captures_remotely,
        is_royal: traits.is_royal,
        is_pawn: traits.is_pawn,
        has_double_step: traits.has_double_step,
        resets_clock: traits.resets_clock,
        is_vital: false,
        freeze_offsets: frozen_offsets,
        promotions: Vec::new(),
        promotion_zone,
    })
}

/// Reads the key of a piece's entry, which must be one capital letter.
fn read_letter(reader: &mut FieldReader, entry: &Entry) -> Option<char> {
    if let Ok(letter) = entry.key.parse::<char>()
        && letter.is_ascii_uppercase()
    {
        return Some(letter);
    }
    let reason = format!("a piece's letter is one of A to Z, not `{}`", excerpt(&entry.key));
    reader.report(&entry.key_location, reason);
    None
}

/// Reads a piece's `role`, and the fields that override what the role implies.
fn read_traits(reader: &mut FieldReader, rules: &Node, entry: &Entry) -> Traits {
    let table = &entry.node;
    let role = reader.read_word(table.get("role"), ROLES).unwrap_or(Role::Officer);
    let is_pawn = role == Role::Pawn;
    let has_double_step_by_default = is_pawn && reader.read_flag(rules.get("double_step"));

    let is_royal = read_flag_or(reader, table.get("royal"), role == Role::King);
    let has_double_step = read_flag_or(reader, table.get("double_step"), has_double_step_by_default);
    let resets_clock = read_flag_or(reader, table.get("resets_clock"), is_pawn);

    let promotes = table.get("promote_to").is_some() || table.get("promote_on").is_some();
    if is_royal && (is_pawn || has_double_step || promotes) {
        reader.report(&entry.key_location, "a royal piece cannot be a pawn, take a double step or promote");
    }
    Traits { is_royal, is_pawn, has_double_step, resets_clock }
}

/// Reads `true` or `false`, or returns `default` if the field is left out.
fn read_flag_or(reader: &mut FieldReader, field: Option<&Node>, default: bool) -> bool {
    if field.is_some() { reader.read_flag(field) } else { default }
}

/// Reads `freezes`: the offsets from a piece to the cells on which it freezes enemies. Offsets along an axis
/// that the board lacks are dropped.
fn read_freeze_offsets(
    reader: &mut FieldReader,
    lattice: Option<&Board>,
    field: Option<&Node>,
) -> Vec<Vector> {
    let mut items = reader.read_list(field);
    if let Some(first_excess) = items.get(MAX_FROZEN_CELLS) {
        reader.report(&first_excess.location, format!("a piece may freeze at most {MAX_FROZEN_CELLS} cells"));
        items = &items[..MAX_FROZEN_CELLS];
    }

    let axis_count = lattice.map_or(AXIS_COUNT, Board::axes);
    let mut offsets = read_vectors(reader, items);
    offsets.retain(|&offset| uses_only_axes(offset, axis_count));
    offsets
}

/// Reads the letters of `extinction`, and marks those kinds as vital: a player who has no piece of such a
/// kind left loses the game.
fn mark_vital_pieces(reader: &mut FieldReader, pieces: &mut [PieceType], extinction: &Node) {
    let letters = reader.read_letters(Some(extinction)).unwrap_or_default();
    for letter in letters.into_iter().take(MAX_EXTINCTION_LETTERS) {
        match pieces.iter_mut().find(|piece| piece.letter == letter) {
            Some(piece) => piece.is_vital = true,
            None => {
                let reason = format!("no piece has the letter `{}`", letter.escape_debug());
                reader.report(&extinction.location, reason);
            }
        }
    }
}
