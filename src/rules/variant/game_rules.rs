//! The rules that apply to the game as a whole rather than to one kind of piece.

/// The goal of the game, and the special rules that a variant can switch on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameRules {
    pub goal: Goal,
    pub mate_rule: MateRule,
    /// Whether pawns have a double step. A kind of piece can override this.
    pub has_double_step: bool,
    /// Whether a piece that has just taken a double step can be captured en passant.
    pub has_en_passant: bool,
    /// Whether a captured piece joins the reserve of the player who captured it.
    pub has_recruitment: bool,
    /// Whether a player who can capture must do so.
    pub has_forced_capture: bool,
    /// The first round (move number) in which a player may castle.
    pub first_castling_round: u32,
}

/// What a player must do to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Checkmate an opponent's king.
    Mate,
    /// Capture all of an opponent's pieces. There are no kings.
    TakeAll,
    /// Capture an opponent's last piece of a vital kind. No piece is royal, so there is no mate.
    Extinction,
}

/// What happens to a game of three when the first player is mated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MateRule {
    /// The game ends.
    FirstMate,
    /// The mated player goes out, and the other two play on.
    LastStanding,
}
