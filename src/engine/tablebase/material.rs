//! The pieces of an ending in the terms of one variant, such as "KQ-K", and whether a table covers them.

use super::coverage::{TablebaseError, check_variant};
use super::endgame::{CanonicalEndgame, EndgamePiece, EndgamePosition, KING_COUNT, MAX_PIECES};
use super::movement::Movement;
use crate::rules::{Piece, Player, Position, Variant};

/// The most pieces that an ending has besides the kings.
const MAX_EXTRA_PIECES: usize = MAX_PIECES - KING_COUNT;

/// The most pieces besides the kings if one is a pawn. The pawn must be alone, so that it cannot capture.
const MAX_EXTRA_PIECES_WITH_PAWN: usize = 1;

/// A set of pieces that a table covers. It has meaning only together with the variant that it was made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Material {
    /// The pieces besides the two kings, sorted by owner and then by kind.
    extra_pieces: [Option<Piece>; MAX_EXTRA_PIECES],
}

impl Material {
    /// Returns the material of a position, or `None` if no table covers the position.
    pub(crate) fn from_position(position: &Position) -> Option<Material> {
        Material::try_from_position(position).ok()
    }

    /// Returns the material of a position, or the reason why no table covers the position.
    pub(crate) fn try_from_position(position: &Position) -> Result<Material, TablebaseError> {
        let variant = position.variant();
        let mut extra_pieces = Vec::new();
        for (_, piece) in position.pieces() {
            if Some(piece.kind) != variant.king() {
                extra_pieces.push(Piece::new(piece.owner, piece.kind));
            }
        }
        let material = Material::new(variant, extra_pieces)?;

        let has_reserve = variant.players().iter().any(|&player| position.reserve(player).next().is_some());
        let has_first_move_right = position.pieces().any(|(_, piece)| piece.unmoved);
        if has_reserve || has_first_move_right {
            return Err(TablebaseError::ReserveOrFirstMoveRights);
        }
        Ok(material)
    }

    /// Reads White's pieces, a dash and Black's: `KQ-K`, `KR-KN` or `K-KP`. The letters may come in any
    /// order and either case, with spaces or plus signs between them.
    pub(crate) fn parse(variant: &Variant, text: &str) -> Result<Material, TablebaseError> {
        check_variant(variant)?;
        let (white_letters, black_letters) = text.split_once(['-', '–']).ok_or(TablebaseError::Malformed)?;

        let mut extra_pieces = parse_side(variant, Player::White, white_letters)?;
        extra_pieces.extend(parse_side(variant, Player::Black, black_letters)?);
        Material::new(variant, extra_pieces)
    }

    /// Makes the material of the two kings and these pieces, if a table covers it.
    fn new(variant: &Variant, mut extra_pieces: Vec<Piece>) -> Result<Material, TablebaseError> {
        check_variant(variant)?;

        let has_pawn = extra_pieces.iter().any(|&piece| counts_as_pawn(variant, piece));
        let max_count = if has_pawn { MAX_EXTRA_PIECES_WITH_PAWN } else { MAX_EXTRA_PIECES };
        if extra_pieces.len() > max_count {
            return Err(TablebaseError::TooManyPieces);
        }

        extra_pieces.sort_unstable_by_key(|piece| (piece.owner, piece.kind));
        let material =
            Material { extra_pieces: std::array::from_fn(|index| extra_pieces.get(index).copied()) };

        // This fails if one of the pieces moves in a way that the tables do not cover.
        material.to_endgame(variant)?;
        Ok(material)
    }

    /// Returns the text that [`Material::parse`] reads, such as `KQ-K`.
    pub(crate) fn name(self, variant: &Variant) -> String {
        let white = self.letters(variant, Player::White);
        let black = self.letters(variant, Player::Black);
        format!("{white}-{black}")
    }

    /// Returns the letters of one player's pieces, the king's first.
    fn letters(self, variant: &Variant, player: Player) -> String {
        let own_pieces = self.pieces(variant).filter(|piece| piece.owner == player);
        own_pieces.map(|piece| variant.piece(piece.kind).letter).collect()
    }

    /// Returns the player whose pieces are worth more by the variant's values, or White if they are level.
    pub(super) fn stronger_player(self, variant: &Variant) -> Player {
        if self.total_value(variant, Player::Black) > self.total_value(variant, Player::White) {
            Player::Black
        } else {
            Player::White
        }
    }

    /// Adds up the values of one player's pieces. Each counts one more, so that even a piece with the value
    /// 0 is better than none.
    fn total_value(self, variant: &Variant, player: Player) -> u32 {
        let own_pieces = self.pieces(variant).filter(|piece| piece.owner == player);
        own_pieces.map(|piece| 1 + u32::from(variant.piece(piece.kind).value)).sum()
    }

    /// Returns White's king, Black's king, and then the other pieces by owner and kind.
    pub(super) fn pieces(self, variant: &Variant) -> impl Iterator<Item = Piece> + use<> {
        let white_king = variant.king().map(|kind| Piece::new(Player::White, kind));
        let black_king = variant.king().map(|kind| Piece::new(Player::Black, kind));
        let [third_piece, fourth_piece] = self.extra_pieces;
        [white_king, black_king, third_piece, fourth_piece].into_iter().flatten()
    }

    /// Returns the ending whose table holds this material. Its pieces are given in the order of
    /// [`Material::pieces`], with White as side 0.
    pub(super) fn to_endgame(self, variant: &Variant) -> Result<CanonicalEndgame, TablebaseError> {
        check_variant(variant)?;
        let mut pieces = Vec::new();
        for piece in self.pieces(variant) {
            pieces.push(EndgamePiece { side: piece.owner.index(), movement: Movement::new(variant, piece)? });
        }
        Ok(CanonicalEndgame::new(variant.board.files(), &pieces))
    }
}

/// Converts a position that a table covers to bare cells, in the order of [`Material::pieces`] and with
/// White as side 0.
pub(super) fn to_endgame_position(position: &Position) -> EndgamePosition {
    let king = position.variant().king();
    let mut placed_pieces: Vec<_> = position.pieces().collect();
    placed_pieces.sort_by_key(|(_, piece)| {
        let comes_after_kings = Some(piece.kind) != king;
        (comes_after_kings, piece.owner, piece.kind)
    });

    let mut cells = [0; MAX_PIECES];
    for (cell_number, (cell, _)) in cells.iter_mut().zip(placed_pieces) {
        *cell_number = cell.index();
    }
    EndgamePosition { cells, turn: position.turn().index() }
}

/// Reads the letters of one player's pieces, which must hold exactly one king, and returns the others.
fn parse_side(variant: &Variant, owner: Player, letters: &str) -> Result<Vec<Piece>, TablebaseError> {
    let mut king_count = 0;
    let mut extra_pieces = Vec::new();
    for letter in letters.chars() {
        if letter == '+' || letter.is_whitespace() {
            continue;
        }
        let Some(kind) = variant.kind_with_letter(letter.to_ascii_uppercase()) else {
            return Err(TablebaseError::NoSuchPiece(letter));
        };
        if Some(kind) == variant.king() {
            king_count += 1;
        } else {
            extra_pieces.push(Piece::new(owner, kind));
        }
    }

    if king_count != 1 {
        return Err(TablebaseError::Malformed);
    }
    Ok(extra_pieces)
}

/// Returns whether the piece is a pawn, or any other piece that promotes.
fn counts_as_pawn(variant: &Variant, piece: Piece) -> bool {
    let piece_type = variant.piece(piece.kind);
    piece_type.is_pawn || !piece_type.promotions.is_empty()
}
