//! The distance to mate (DTM) of a position, and the one byte in which a table stores it.

/// What perfect play gives the player to move.
///
/// The number is that of the winner's moves until mate, so `Win(1)` is a mate in one and `Loss(0)` is
/// being mated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dtm {
    Win(u32),
    Draw,
    Loss(u32),
}

/// One entry of a table: the result for the player to move.
///
/// | byte | meaning |
/// | --- | --- |
/// | 0 | a draw |
/// | 1, 3, 5, … | a loss, after 0, 2, 4, … plies |
/// | 2, 4, 6, … | a win, after 1, 3, 5, … plies |
/// | 255 | an illegal position |
///
/// So a longer mate has a greater code, whoever gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct DtmCode {
    pub byte: u8,
}

impl DtmCode {
    /// The code of a draw. While a table is being built, it also stands for "not known yet".
    pub(super) const DRAW: DtmCode = DtmCode { byte: 0 };
    /// The code of a position in which the player to move is mated.
    pub(super) const MATED: DtmCode = DtmCode { byte: 1 };
    /// The code of the longest mate that still leaves a code for the position before it.
    pub(super) const LONGEST_MATE: DtmCode = DtmCode { byte: 253 };
    /// The code of a slot whose position cannot occur.
    pub(super) const ILLEGAL: DtmCode = DtmCode { byte: 255 };

    /// Returns whether the player to move wins.
    #[inline(always)]
    pub(super) fn is_win(self) -> bool {
        self.byte != DtmCode::DRAW.byte && self.byte.is_multiple_of(2)
    }

    /// Returns what a move into this legal position is worth to the player who makes it. A win becomes a
    /// loss, a loss becomes a win, and either is one ply longer.
    #[inline(always)]
    pub(super) fn one_ply_earlier(self) -> DtmCode {
        if self.byte == DtmCode::DRAW.byte {
            return DtmCode::DRAW;
        }
        DtmCode { byte: self.byte.saturating_add(1) }
    }

    /// Returns a number that is higher the better the result is for the player to move: quick wins, then
    /// slow wins, draws, slow losses and quick losses.
    #[inline]
    pub(super) fn preference(self) -> i32 {
        /// More moves than any mate in a table takes.
        const BEYOND_ANY_MATE: i32 = 256;

        match self.decode() {
            Dtm::Win(moves) => BEYOND_ANY_MATE - moves as i32,
            Dtm::Draw => 0,
            Dtm::Loss(moves) => moves as i32 - BEYOND_ANY_MATE,
        }
    }

    /// Returns the number of the winner's moves until mate.
    #[inline]
    pub(super) fn moves_to_mate(self) -> u32 {
        u32::from(self.byte / 2)
    }

    /// Returns the result that the code of a legal position stands for.
    #[inline]
    pub(super) fn decode(self) -> Dtm {
        if self == DtmCode::DRAW {
            Dtm::Draw
        } else if self.is_win() {
            Dtm::Win(self.moves_to_mate())
        } else {
            Dtm::Loss(self.moves_to_mate())
        }
    }
}
