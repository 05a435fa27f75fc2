//! How much the programs in a match may think about each move.

use std::time::Duration;

/// A program that is this much later than its limit allows is taken to hang.
const GRACE_PERIOD: Duration = Duration::from_secs(30);
/// A program that takes this long under a limit of nodes or depth is taken to hang.
const UNTIMED_TIMEOUT: Duration = Duration::from_secs(3600);

/// The limit on each search in a match, which is the same for both programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveLimit {
    /// A fixed time for each move.
    Time(Duration),
    /// A fixed number of nodes for each move.
    Nodes(u64),
    /// A fixed depth in plies.
    Depth(u8),
    /// A chess clock: each player's time for the game, and then the increment for each move.
    Clock(Duration, Duration),
}

impl MoveLimit {
    /// Returns the time on each clock at the start of a game, which is zero if the limit uses no clock.
    pub(super) fn starting_clock(self) -> Duration {
        match self {
            MoveLimit::Clock(time, _) => time,
            MoveLimit::Time(_) | MoveLimit::Nodes(_) | MoveLimit::Depth(_) => Duration::ZERO,
        }
    }

    /// Returns what follows the word `go`, given the time that White and Black have left.
    pub(super) fn go_arguments(self, clocks: [Duration; 2]) -> String {
        match self {
            MoveLimit::Time(time) => format!("movetime {}", time.as_millis()),
            MoveLimit::Nodes(nodes) => format!("nodes {nodes}"),
            MoveLimit::Depth(depth) => format!("depth {depth}"),
            MoveLimit::Clock(_, increment) => {
                // Some programs take a time of 0 to mean that there is no clock, and think for ever.
                let [white, black] = clocks.map(|time_left| time_left.as_millis().max(1));
                let increment = increment.as_millis();
                format!("wtime {white} btime {black} winc {increment} binc {increment}")
            }
        }
    }

    /// Returns how long to wait for the move of a program that has `time_left` on its clock.
    pub(super) fn timeout(self, time_left: Duration) -> Duration {
        match self {
            MoveLimit::Time(time) => time + GRACE_PERIOD,
            MoveLimit::Clock(..) => time_left + GRACE_PERIOD,
            MoveLimit::Nodes(_) | MoveLimit::Depth(_) => UNTIMED_TIMEOUT,
        }
    }
}
