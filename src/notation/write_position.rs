//! Writes a position as a list of pieces, followed by sentences for the rest of its state:
//!
//! ```text
//! White: K e1, R h1 (moved), P e5. Black: K e8, P d5. En passant over d6 to d5. Move 12. White to move.
//! ```

use crate::rules::{Cell, Elimination, Piece, Player, Position, Variant};

/// Writes a position as one line, which [`super::read_position()`] turns back into the same position.
pub(crate) fn write_position(position: &Position) -> String {
    let variant = position.variant();
    let unmarked = position_without_moved_marks(position);
    let mut sentences = Vec::new();

    for &player in variant.players() {
        let pieces = piece_entries(position, &unmarked, player);
        if !pieces.is_empty() {
            sentences.push(format!("{}: {}.", player.name(), pieces.join(", ")));
        }
        let reserve = reserve_entries(position, player);
        if !reserve.is_empty() {
            sentences.push(format!("{} in reserve: {}.", player.name(), reserve.join(", ")));
        }
        if variant.has_platforms() {
            sentences.push(platforms_sentence(position, player));
        }
    }
    for (player, elimination) in position.eliminations() {
        sentences.push(elimination_sentence(variant, player, elimination));
    }

    let setup = position.to_setup();
    for right in &setup.en_passant_rights {
        let skipped = variant.board.display_name(right.skipped);
        let pawn = variant.board.display_name(right.pawn);
        sentences.push(format!("En passant over {skipped} to {pawn}."));
    }
    if setup.round > 1 {
        sentences.push(format!("Move {}.", setup.round));
    }
    if setup.quiet_turns > 0 {
        sentences.push(format!("Quiet turns {}.", setup.quiet_turns));
    }
    sentences.push(format!("{} to move.", position.turn().name()));

    sentences.join(" ")
}

/// Returns the position that a reader would make of the list if no piece were marked `(moved)`.
///
/// A reader takes a piece as unmoved only on one of its starting cells, and only if a rule depends on it.
fn position_without_moved_marks(position: &Position) -> Position {
    let variant = position.variant();
    let mut setup = position.to_setup();
    for (_, piece) in &mut setup.pieces {
        piece.unmoved = true;
    }
    setup.check(variant).unwrap_or_else(|_| Position::start(variant))
}

/// Returns an entry such as `R h1 (moved)` for each of a player's pieces: the king first, the pawns last.
///
/// A piece is marked only if it would be taken as unmoved without the mark, as `unmarked` shows.
fn piece_entries(position: &Position, unmarked: &Position, player: Player) -> Vec<String> {
    let variant = position.variant();
    let mut pieces: Vec<(Cell, Piece)> =
        position.pieces().filter(|(_, piece)| piece.owner == player).collect();
    pieces.sort_by_key(|(_, piece)| {
        let definition = variant.piece(piece.kind);
        // `false` sorts before `true`.
        (!definition.is_royal, definition.is_pawn, piece.kind)
    });

    let mut entries = Vec::new();
    for (cell, piece) in pieces {
        let letter = variant.piece(piece.kind).letter;
        let cell_name = variant.board.display_name(cell);
        let looks_unmoved = unmarked.piece_on(cell).is_some_and(|assumed| assumed.unmoved);
        let mark = if looks_unmoved && !piece.unmoved { " (moved)" } else { "" };
        entries.push(format!("{letter} {cell_name}{mark}"));
    }
    entries
}

/// Returns an entry such as `K` or `2 R` for each kind that a player holds in reserve.
fn reserve_entries(position: &Position, player: Player) -> Vec<String> {
    let mut entries = Vec::new();
    for (kind, count) in position.reserve(player) {
        let letter = position.variant().piece(kind).letter;
        let entry = if count == 1 { letter.to_string() } else { format!("{count} {letter}") };
        entries.push(entry);
    }
    entries
}

/// Says where a player's platforms, the boards that move, stand: `White boards: QL1, KL3.`
fn platforms_sentence(position: &Position, player: Player) -> String {
    let board = &position.variant().board;
    let platforms = position.platforms();
    let own_plates = platforms.plates().filter(|&plate| platforms.owner(plate) == Some(player));
    let plate_names: Vec<&str> = own_plates.map(|plate| board.plate(plate).name.as_str()).collect();

    // Having none must be said, since a list with no such sentence puts the platforms where they start.
    if plate_names.is_empty() {
        return format!("{} boards: none.", player.name());
    }
    format!("{} boards: {}.", player.name(), plate_names.join(", "))
}

/// Says why a player has left the game: `Red is out: mated by White.`
fn elimination_sentence(variant: &Variant, player: Player, elimination: Elimination) -> String {
    let reason = match elimination {
        Elimination::Mated { by } => format!("mated by {}", by.name()),
        Elimination::KingTaken { by } => format!("king taken by {}", by.name()),
        Elimination::Extinct { kind, by } => {
            format!("last {} taken by {}", variant.piece(kind).letter, by.name())
        }
        Elimination::WipedOut => "wiped out".into(),
        Elimination::Left => "left the game".into(),
        Elimination::Resigned => "resigned".into(),
        Elimination::OutOfTime => "out of time".into(),
    };
    format!("{} is out: {reason}.", player.name())
}
