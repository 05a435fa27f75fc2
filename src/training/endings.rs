//! The won endings, to be played against the tables.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::engine::Prng;
use crate::engine::tablebase::{Dtm, Material, TablebaseError, Tablebases};
use crate::rules::{Cell, Piece, Player, Position, Setup, Variant};

/// Of so many won positions by chance, the longest win is taken.
const CANDIDATES: usize = 12;
/// Few positions with two rooks or two bishops are won.
const ATTEMPTS: usize = 200_000;

pub(crate) struct WonEnding {
    pub name: &'static str,
    /// White's, against a lone king.
    pub pieces: &'static str,
    pub advice: &'static str,
}

/// In Raumschach.
pub(crate) const WON_ENDINGS: [WonEnding; 5] = [
    WonEnding {
        name: "King and queen",
        pieces: "KQ",
        advice: "She cannot mate alone. Bring your king close, and beware of stalemate.",
    },
    WonEnding {
        name: "King and pawn",
        pieces: "KP",
        advice: "Guard the pawn's way with your king, and then mate with the queen.",
    },
    WonEnding {
        name: "King and two rooks",
        pieces: "KRR",
        advice: "This is won only while the king cannot get away from the edge.",
    },
    WonEnding {
        name: "King and two bishops",
        pieces: "KBB",
        advice: "Few positions are won. Keep the king shut in.",
    },
    WonEnding {
        name: "King, rook and bishop",
        pieces: "KRB",
        advice: "Maack (1919) thought that this never wins. Here it does.",
    },
];

impl WonEnding {
    /// A position in which White, to move, forces mate. The table is built if need be.
    pub(crate) fn position(
        &self,
        variant: &Arc<Variant>,
        tables: &Tablebases,
        prng: &mut Prng,
        stop: &AtomicBool,
    ) -> Result<Position, TablebaseError> {
        tables.build(variant, Material::parse(variant, &format!("{}-K", self.pieces))?, stop, |_, _| {})?;
        let letters = self.pieces.chars().map(|letter| (Player::White, letter)).chain([(Player::Black, 'K')]);
        let men: Vec<_> = letters
            .filter_map(|(owner, letter)| Some(Piece::new(owner, variant.kind_lettered(letter)?)))
            .collect();
        let won = |_| {
            let pieces = men
                .iter()
                .map(|&piece| (Cell(prng.below(variant.board.cell_count()) as u16), piece))
                .collect();
            let position = Setup { pieces, ..Setup::default() }.check(variant).ok()?;
            match tables.probe(&position)? {
                Dtm::Win(moves @ 2..) => Some((moves, position)),
                _ => None,
            }
        };
        let longest = (0..ATTEMPTS).filter_map(won).take(CANDIDATES).max_by_key(|won| won.0);
        longest.map(|won| won.1).ok_or(TablebaseError::Stopped)
    }
}
