//! One entry of a table.

use super::Dtm;

/// For the side on turn. Between the two marks, it is one more than the plies until mate: so odd
/// values are losses and even ones are wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct DtmCode(pub u8);

impl DtmCode {
    /// While a table is being built, this also stands for "not known yet".
    pub(super) const DRAW: DtmCode = DtmCode(0);
    pub(super) const MATED: DtmCode = DtmCode(1);
    /// The longest mate that still leaves a value for the position before it.
    pub(super) const LIMIT: DtmCode = DtmCode(253);
    pub(super) const ILLEGAL: DtmCode = DtmCode(255);

    #[inline(always)]
    pub(super) fn is_win(self) -> bool {
        self.0 != 0 && self.0 & 1 == 0
    }

    /// What a move that leads to this legal position is worth to its player.
    #[inline(always)]
    pub(super) fn before(self) -> DtmCode {
        if self.0 == 0 { self } else { DtmCode(self.0.saturating_add(1)) }
    }

    /// Higher is better for the side on turn.
    pub(super) fn rank(self) -> i32 {
        match self.verdict() {
            Dtm::Win(moves) => 256 - moves as i32,
            Dtm::Draw => 0,
            Dtm::Loss(moves) => moves as i32 - 256,
        }
    }

    /// The winner's moves until mate.
    pub(super) fn moves(self) -> u32 {
        (self.0 / 2).into()
    }

    pub(super) fn verdict(self) -> Dtm {
        match self {
            DtmCode::DRAW => Dtm::Draw,
            _ if self.is_win() => Dtm::Win(self.moves()),
            _ => Dtm::Loss(self.moves()),
        }
    }
}
