//! An exact solver for chess problems. As in composition, the draws by repetition and by fifty
//! moves play no part.

mod search;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use tree::SolutionLine;

use std::sync::atomic::AtomicBool;

use search::{Search, Stopped};

use crate::rules::{Mechanism, Move, Position};

/// Far beyond what an exhaustive search can finish, unless nearly every move is forced.
pub(crate) const MAX_MOVES: u32 = 30;

/// Those that the solver is known to be right for.
const MECHANISMS: &[Mechanism] = {
    use Mechanism::*;
    &[
        Seams,
        Drops,
        Recruitment,
        Castling,
        DoubleStep,
        FirstMove,
        BlockableLeap,
        Region,
        Via,
        RemoteCapture,
        Transfer,
        Freezing,
        MissingCells,
        Projection,
        Platforms,
        ForcedCapture,
        Extinction,
    ]
};

/// The player on turn always begins, and is called the starter here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProblemKind {
    /// The starter mates against any defence.
    Mate,
    /// Both sides work together to mate the starter, who by custom is Black.
    Helpmate,
    /// The starter forces the other side to mate him.
    Selfmate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stipulation {
    pub kind: ProblemKind,
    /// The most moves that the starter may take.
    pub moves: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    /// Every first move that works, the quickest first. A sound problem has one.
    pub keys: Vec<SolutionLine>,
    pub tries: Vec<Try>,
    /// False if the play after the keys was too much to list, so that some lines stop short.
    pub complete: bool,
}

/// A first move that fails to one defence only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Try {
    pub mv: Move,
    pub refutation: Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SolveError {
    #[error("the solver is for games of two players")]
    ThreePlayers,
    #[error("this variant is not won by mate, so it has no mates to solve")]
    NoMate,
    #[error("the solver does not cover {}", .0.name())]
    Unsupported(Mechanism),
    #[error("the number of moves must be from 1 to {MAX_MOVES}")]
    Length,
    #[error("the search was stopped")]
    Stopped,
}

impl From<Stopped> for SolveError {
    fn from(_: Stopped) -> SolveError {
        SolveError::Stopped
    }
}

/// Whether the solver takes this problem, and if not, why.
pub(crate) fn covers(position: &Position, stipulation: Stipulation) -> Result<(), SolveError> {
    match position.variant().mechanism_beyond(MECHANISMS) {
        Some(Mechanism::ThirdPlayer) => Err(SolveError::ThreePlayers),
        Some(Mechanism::TakeAll) => Err(SolveError::NoMate),
        Some(other) => Err(SolveError::Unsupported(other)),
        None if (1..=MAX_MOVES).contains(&stipulation.moves) => Ok(()),
        None => Err(SolveError::Length),
    }
}

/// The keys with their play, and the tries. `progress` is told how many steps of how many are done.
pub(crate) fn solve(
    position: &Position,
    stipulation: Stipulation,
    stop: &AtomicBool,
    mut progress: impl FnMut(usize, usize),
) -> Result<Solution, SolveError> {
    covers(position, stipulation)?;
    let Stipulation { kind, moves } = stipulation;
    let mut search = Search::new(position, kind, stop);
    let first_moves = position.legal_moves();
    // Writing out the play is the last step.
    let total = first_moves.len() + 1;
    let (mut keys, mut tries) = (Vec::new(), Vec::new());
    for (done, &mv) in first_moves.iter().enumerate() {
        progress(done, total);
        if let Some(length) = search.length_with(mv, moves)? {
            keys.push(search.line(mv, length));
        } else if kind != ProblemKind::Helpmate {
            tries.extend(search.only_refutation(mv, moves)?.map(|refutation| Try { mv, refutation }));
        }
    }
    progress(total - 1, total);
    keys.sort_by_key(|key| key.mate_in);
    let complete = search.write_out(&mut keys, moves)?;
    progress(total, total);
    Ok(Solution { keys, tries, complete })
}

/// The keys alone, which is much less work than [`solve`].
pub(crate) fn find_keys(
    position: &Position,
    stipulation: Stipulation,
    stop: &AtomicBool,
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<Move>, SolveError> {
    covers(position, stipulation)?;
    let mut search = Search::new(position, stipulation.kind, stop);
    let first_moves = position.legal_moves();
    let mut keys = Vec::new();
    for (done, &mv) in first_moves.iter().enumerate() {
        progress(done, first_moves.len());
        keys.extend(search.length_with(mv, stipulation.moves)?.map(|_| mv));
    }
    progress(first_moves.len(), first_moves.len());
    Ok(keys)
}

/// The moves that force mate within `moves`; none in a game that the solver does not cover.
pub(crate) fn keys(position: &Position, moves: u32) -> Vec<Move> {
    let stipulation = Stipulation { kind: ProblemKind::Mate, moves };
    find_keys(position, stipulation, &AtomicBool::new(false), |_, _| ()).unwrap_or_default()
}

/// For the defender on turn, when the attacker has `moves` left: a reply that escapes the mate, or
/// else one that holds out longest and leaves the fewest ways to go on.
pub(crate) fn best_defence(position: &Position, moves: u32) -> Option<Move> {
    covers(position, Stipulation { kind: ProblemKind::Mate, moves: moves.max(1) }).ok()?;
    Search::new(position, ProblemKind::Mate, &AtomicBool::new(false)).best_defence(moves).ok()?
}
