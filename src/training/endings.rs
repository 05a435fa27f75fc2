//! Endings that White wins against a lone king. The player practises them against the endgame tables, which
//! defend perfectly.
//!
//! The tables give a position's value as a `Dtm` (distance to mate): who wins, and in how many moves.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::engine::Prng;
use crate::engine::tablebase::{Dtm, Material, TablebaseError, Tablebases};
use crate::rules::{Cell, Piece, Player, Position, Setup, Variant};

/// How many won positions are drawn at random. The player gets the one with the longest win.
const CANDIDATES: usize = 12;

/// The most random placements that are tried. It is large because few positions with two rooks or two bishops
/// are won.
const MAX_ATTEMPTS: usize = 200_000;

/// A set of pieces with which White can force mate against a lone king, at least from some positions.
pub(crate) struct WonEnding {
    pub name: &'static str,
    /// The letters of White's pieces, with the king's.
    pub white_pieces: &'static str,
    /// Tells the player how to go about it.
    pub advice: &'static str,
}

/// The endings that a player can practise, all in Raumschach.
pub(crate) const WON_ENDINGS: [WonEnding; 5] = [
    WonEnding {
        name: "King and queen",
        white_pieces: "KQ",
        advice: "She cannot mate alone. Bring your king close, and beware of stalemate.",
    },
    WonEnding {
        name: "King and pawn",
        white_pieces: "KP",
        advice: "Guard the pawn's way with your king, and then mate with the queen.",
    },
    WonEnding {
        name: "King and two rooks",
        white_pieces: "KRR",
        advice: "This is won only while the king cannot get away from the edge.",
    },
    WonEnding {
        name: "King and two bishops",
        white_pieces: "KBB",
        advice: "Few positions are won. Keep the king shut in.",
    },
    WonEnding {
        name: "King, rook and bishop",
        white_pieces: "KRB",
        advice: "Maack (1919) thought that this never wins. Here it does.",
    },
];

/// A position in which White, to move, forces mate.
struct WonPosition {
    position: Position,
    /// How many moves the mate takes against the best defence.
    moves_to_mate: u32,
}

impl WonEnding {
    /// Returns a random position of this ending in which White, to move, forces mate in two moves or more.
    ///
    /// The endgame table is built first if it is missing, which `stop` can interrupt. The error is also
    /// [`TablebaseError::Stopped`] if no won position turns up.
    pub(crate) fn random_position(
        &self,
        variant: &Arc<Variant>,
        tables: &Tablebases,
        prng: &mut Prng,
        stop: &AtomicBool,
    ) -> Result<Position, TablebaseError> {
        let material = Material::parse(variant, &format!("{}-K", self.white_pieces))?;
        tables.build(variant, material, stop, |_, _| {})?;

        let pieces = self.pieces_of_both_sides(variant);
        let mut candidates = Vec::new();
        for _ in 0..MAX_ATTEMPTS {
            if let Some(won) = try_random_placement(variant, &pieces, tables, prng) {
                candidates.push(won);
            }
            if candidates.len() == CANDIDATES {
                break;
            }
        }

        match candidates.into_iter().max_by_key(|won| won.moves_to_mate) {
            Some(longest_win) => Ok(longest_win.position),
            None => Err(TablebaseError::Stopped),
        }
    }

    /// Returns White's pieces, and then Black's king.
    fn pieces_of_both_sides(&self, variant: &Variant) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for letter in self.white_pieces.chars() {
            if let Some(kind) = variant.kind_with_letter(letter) {
                pieces.push(Piece::new(Player::White, kind));
            }
        }
        if let Some(king) = variant.kind_with_letter('K') {
            pieces.push(Piece::new(Player::Black, king));
        }
        pieces
    }
}

/// Puts the pieces on random cells, and returns the position if it is legal and White wins it. A mate in one
/// is too easy, and does not count.
fn try_random_placement(
    variant: &Arc<Variant>,
    pieces: &[Piece],
    tables: &Tablebases,
    prng: &mut Prng,
) -> Option<WonPosition> {
    let mut setup = Setup::default();
    for &piece in pieces {
        let cell = Cell(prng.below(variant.board.cell_count()) as u16);
        setup.pieces.push((cell, piece));
    }
    let position = setup.check(variant).ok()?;

    match tables.probe(&position)? {
        Dtm::Win(moves_to_mate @ 2..) => Some(WonPosition { position, moves_to_mate }),
        _ => None,
    }
}
