//! The rules that apply to the game as a whole rather than to one kind of piece.

/// The goal of the game, and the special rules that a variant can switch on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GameRules {
    pub goal: Goal,
    #[deprecated = "rename: mate_rule"]
    pub ending: MateRule,
    /// Whether pawns have a double step. A kind of piece can override this.
    #[deprecated = "rename: has_double_step"]
    pub double_step: bool,
    /// Whether a piece that has just taken a double step can be captured en passant.
    #[deprecated = "rename: has_en_passant"]
    pub en_passant: bool,
    /// Whether a captured piece joins the reserve of the player who captured it.
    #[deprecated = "rename: has_recruitment"]
    pub recruit: bool,
    /// Whether a player who can capture must do so.
    #[deprecated = "rename: has_forced_capture"]
    pub forced_capture: bool,
    /// The first round (move number) in which a player may castle.
    #[deprecated = "rename: first_castling_round"]
    pub castling_from: u32,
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
