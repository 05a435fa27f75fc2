//! Recognises the tactic in a line of the engine's: a fork, a pin, a mate and so on.
//!
//! A pattern on the board is not enough, since the line has to confirm it. A knight that attacks two pieces
//! makes a fork only if the line goes on to take one of them, and ends with more material.
//!
//! | file | job |
//! | --- | --- |
//! | `played_line` | the line's positions, and the material that it wins |
//! | `motifs` | picks the motif; recognises mates, winning captures and promotions |
//! | `prepared_capture` | recognises forks, pins, skewers and discovered attacks |
//! | `attacks` | what one piece attacks, directly or through another |
//! | `words` | a tactic's name and description |
//! | `marks` | a tactic as marks and arrows |

mod attacks;
mod marks;
mod motifs;
mod played_line;
mod prepared_capture;
mod words;

use motifs::{find_mate, find_material_motif};
use played_line::PlayedLine;

use crate::aids::Pawns;
use crate::engine::{Line, Score};
use crate::rules::{Cell, Move, Player, Position};

/// The most plies of a line that the coach looks at or keeps. The far end of a line is the least certain.
pub(super) const MAX_LINE_PLIES: usize = 8;

/// A line with a simple point, by which the player to move mates or wins material.
#[derive(Clone, Debug)]
pub(crate) struct Tactic {
    /// The position before the first move.
    pub position: Position,
    /// The moves of all the players. There is at least one, and each is legal after those before it.
    pub moves: Vec<Move>,
    pub motif: Motif,
    /// The material that the line wins.
    pub gain: Pawns,
    /// The player who is mated or loses the material.
    pub victim: Player,
}

/// The idea that makes a tactic work. Its cells are those of the position after the tactic's first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Motif {
    /// A mate in this many moves, or whatever else wins the variant.
    Mate(u32),
    /// A capture by a piece that cannot be taken back.
    Hanging,
    /// A capture by a piece that cannot be taken back, because `pinner` pins `defender` to its king.
    PinnedDefender { defender: Cell, pinner: Cell },
    /// A capture by a piece that can be taken back, where the captures on that cell still win material.
    Exchange,
    /// The moved piece attacks the two pieces on these cells, and goes on to take the second.
    Fork(Vec<Cell>),
    /// The moved piece attacks `front`, which `pinner` pins to the more valuable `back`. The moved piece may
    /// itself be the pinner.
    Pin { pinner: Cell, front: Cell, back: Cell },
    /// The moved piece attacks `front`, and takes `back` once that has stepped out of the line.
    Skewer { front: Cell, back: Cell },
    /// The move opens a line from `attacker` to `target`.
    DiscoveredAttack { attacker: Cell, target: Cell },
    /// The moved piece promotes on this cell, at once or after a short run.
    Promotion(Cell),
}

impl Tactic {
    /// Returns the tactic in `line`, or `None` if the line has no simple point.
    ///
    /// The line starts in `position`, and its score is from the view of the player to move there.
    pub(crate) fn find(position: &Position, line: &Line) -> Option<Tactic> {
        let played = PlayedLine::new(position, &line.moves)?;
        let gain = played.gain_after(played.moves.len());

        // Material is worth nothing to a player who is mated in the end.
        let wins_material = gain > Pawns::ZERO && !matches!(line.score, Score::Mated(_));
        let found = match find_mate(&played, line.score) {
            Some(mate) => mate,
            None if wins_material => find_material_motif(&played)?,
            None => return None,
        };

        Some(Tactic {
            position: position.clone(),
            moves: played.moves,
            motif: found.motif,
            gain,
            victim: found.victim,
        })
    }

    /// Returns the move that starts the tactic.
    pub(crate) fn first_move(&self) -> Move {
        self.moves[0]
    }

    /// Returns whether the tactic wins the game.
    pub(crate) fn is_mate(&self) -> bool {
        matches!(self.motif, Motif::Mate(_))
    }

    /// Returns whether the tactic starts by taking back: `last_move` was a capture, and the first move is
    /// aimed at the piece that made it. `before_last_move` is the position that `last_move` was made in.
    pub(crate) fn takes_back(&self, last_move: Move, before_last_move: &Position) -> bool {
        let was_capture = before_last_move.captured_by(last_move).is_some();
        was_capture && self.position.victim_cell(self.first_move()) == last_move.to()
    }
}

/// A motif that was recognised in a line, and the player at whose cost it works.
struct FoundMotif {
    motif: Motif,
    victim: Player,
}
