//! What a chess problem asks for, and the check of whether the solver can take it.

use crate::rules::{Mechanism, Position};

/// The longest problem that is accepted, in moves. It is far beyond what an exhaustive search can finish,
/// unless nearly every move is forced.
pub(crate) const MAX_MOVES: u32 = 30;

/// The kinds of rule that the solver is known to be right for. A variant that uses any other is refused.
const SUPPORTED_MECHANISMS: &[Mechanism] = &[
    Mechanism::Seams,
    Mechanism::Drops,
    Mechanism::Recruitment,
    Mechanism::Castling,
    Mechanism::DoubleStep,
    Mechanism::FirstMove,
    Mechanism::BlockableLeap,
    Mechanism::Region,
    Mechanism::Via,
    Mechanism::RemoteCapture,
    Mechanism::Transfer,
    Mechanism::Freezing,
    Mechanism::MissingCells,
    Mechanism::Projection,
    Mechanism::Platforms,
    Mechanism::ForcedCapture,
    Mechanism::Extinction,
];

/// What a problem asks for, such as "mate in three". The player to move always begins, and is called the
/// *starter*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stipulation {
    pub kind: ProblemKind,
    /// The most moves that the starter may take.
    pub moves: u32,
}

/// Who is to be mated in a problem, and whether the other side resists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProblemKind {
    /// The starter mates against any defence.
    Mate,
    /// Both sides work together to mate the starter, who by custom is Black.
    Helpmate,
    /// The starter forces the other side to give mate.
    Selfmate,
}

/// Why the solver has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SolveError {
    #[error("the solver is for games of two players")]
    ThreePlayers,
    #[error("this variant is not won by mate, so it has no mates to solve")]
    NotWonByMate,
    #[error("the solver does not cover {}", .0.name())]
    Unsupported(Mechanism),
    #[error("the number of moves must be from 1 to {MAX_MOVES}")]
    MovesOutOfRange,
    #[error("the search was stopped")]
    Stopped,
}

/// Checks that the solver can take this problem, and returns the reason if it cannot.
pub(crate) fn check_problem(position: &Position, stipulation: Stipulation) -> Result<(), SolveError> {
    if let Some(unsupported) = position.variant().unsupported_mechanism(SUPPORTED_MECHANISMS) {
        return Err(match unsupported {
            Mechanism::ThirdPlayer => SolveError::ThreePlayers,
            Mechanism::TakeAll => SolveError::NotWonByMate,
            other => SolveError::Unsupported(other),
        });
    }
    if !(1..=MAX_MOVES).contains(&stipulation.moves) {
        return Err(SolveError::MovesOutOfRange);
    }
    Ok(())
}
