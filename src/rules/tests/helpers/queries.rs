//! Describes games and variants in forms that a test can compare with an expected value.
//!
//! Cells and moves come back as sets of names in machine form, and [`name_set`] makes the expected set.

use std::collections::BTreeSet;

use crate::rules::{
    Action, Cell, CheckMark, Draw, Elimination, Game, Kind, Modality, NodeId, Origin, Outcome, Piece,
    PlayedMove, Player, Variant,
};
use crate::{fixtures, notation};

// Expected values

/// Makes a set of names from a list such as `"Aa1 Ab2"`. Order does not matter, and `""` is the empty set.
pub(crate) fn name_set(names: &str) -> BTreeSet<String> {
    names.split_whitespace().map(String::from).collect()
}

/// Returns what [`Game::outcome`] gives once `winner` has mated `loser`.
pub(crate) fn won_by_mate(winner: Player, loser: Player) -> Option<Outcome> {
    Some(Outcome::Win { winner, loser, elimination: Elimination::Mated { by: winner } })
}

/// Returns what [`Game::outcome`] gives for a game that is drawn for this reason.
pub(crate) fn drawn_by(reason: Draw) -> Option<Outcome> {
    Some(Outcome::Draw(reason))
}

// Questions about a game, at its current position

/// Returns the cell of the game's board that has this name.
pub(crate) fn cell_in(game: &Game, cell_name: &str) -> Cell {
    fixtures::cell(game.variant(), cell_name)
}

/// Returns the letter of the piece on a cell, whoever owns it, or `None` if the cell is empty.
pub(crate) fn letter_on(game: &Game, cell_name: &str) -> Option<char> {
    let piece = game.position().piece_on(cell_in(game, cell_name))?;
    Some(game.variant().piece(piece.kind).letter)
}

/// Returns the owner of the piece on a cell, which must not be empty.
pub(crate) fn owner_on(game: &Game, cell_name: &str) -> Player {
    game.position().piece_on(cell_in(game, cell_name)).unwrap().owner
}

/// Counts the pieces of all players on the board. Those in reserve do not count.
pub(crate) fn piece_count(game: &Game) -> usize {
    game.position().pieces().count()
}

/// Returns every legal move of the player to move, such as `Ac2Ac3`, `Ec4Ec5Q` and `N@Cc3`.
pub(crate) fn legal_move_names(game: &Game) -> BTreeSet<String> {
    let moves = game.position().legal_moves();
    moves.into_iter().map(|mv| notation::machine_text(game.variant(), mv)).collect()
}

/// Returns the legal moves whose names start with `prefix`: `"Ba7"` for those of the piece on that cell, or
/// `"R@"` for the placements of a rook.
pub(crate) fn moves_starting_with(game: &Game, prefix: &str) -> BTreeSet<String> {
    legal_move_names(game).into_iter().filter(|name| name.starts_with(prefix)).collect()
}

/// Returns the cells where the legal moves of the piece on `from` end.
///
/// The set is empty unless the piece belongs to the player to move.
pub(crate) fn destinations(game: &Game, from: &str) -> BTreeSet<String> {
    let origin = Origin::Cell(cell_in(game, from));
    let moves = game.position().legal_moves();
    let ends = moves.iter().filter(|mv| mv.from() == origin).map(|mv| mv.to());
    cell_names(game.variant(), ends)
}

/// Returns the move that led to a node of the game's tree.
pub(crate) fn move_played_at(game: &Game, node: NodeId) -> PlayedMove {
    let Some(Action::Move(played)) = game.action(node) else {
        panic!("no move was played");
    };
    played
}

/// Returns how the last move is marked (as a check or a mate, say), or `None` if it gave no check.
pub(crate) fn last_check_mark(game: &Game) -> Option<CheckMark> {
    move_played_at(game, game.current()).mark
}

// Questions about a variant

/// Returns the kind of piece that the variant writes with this capital letter.
pub(crate) fn kind_for_letter(variant: &Variant, letter: char) -> Kind {
    variant.kind_with_letter(letter).unwrap()
}

/// Returns a white piece of the kind with this letter. It counts as having moved, so it has no double step.
pub(crate) fn white_piece(variant: &Variant, letter: char) -> Piece {
    Piece::new(Player::White, kind_for_letter(variant, letter))
}

/// Returns the names of some cells, in machine form.
pub(crate) fn cell_names(variant: &Variant, cells: impl IntoIterator<Item = Cell>) -> BTreeSet<String> {
    cells.into_iter().map(|cell| variant.board.machine_name(cell)).collect()
}

/// Returns the cells that a [`white_piece`] on `from` moves to or attacks on the empty board.
pub(crate) fn empty_board_reach(variant: &Variant, letter: char, from: &str) -> BTreeSet<String> {
    let piece = white_piece(variant, letter);
    let reached = variant.reach(piece, fixtures::cell(variant, from), Modality::Both);
    cell_names(variant, reached)
}

/// Adds up the size of a piece's [`empty_board_reach`] from every cell. A rook in chess has 64 × 14 = 896.
pub(crate) fn total_reach(variant: &Variant, letter: char) -> usize {
    let piece = white_piece(variant, letter);
    variant.board.cells().map(|from| variant.reach(piece, from, Modality::Both).len()).sum()
}

/// Returns the cells on which a player's pieces with this letter start the game.
pub(crate) fn starting_cells(variant: &Variant, player: Player, letter: char) -> BTreeSet<String> {
    let mut cells = Vec::new();
    for &(cell, kind) in &variant.army(player).start {
        if variant.piece(kind).letter == letter {
            cells.push(cell);
        }
    }
    cell_names(variant, cells)
}
