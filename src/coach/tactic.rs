//! Naming the tactic in a line of the engine's. A motif is what the pieces really do, and the line must bear it out.

use crate::aids::{after, best_exchange, contest, takers, value_taken, wins_exchange};
use crate::engine::{Line, Score};
use crate::rules::{Cell, Modality, Move, Outcome, Player, Position};

/// So much of a line is looked at. Its far end is the least certain.
pub(super) const MOST_PLIES: usize = 8;
/// The most moves of a pawn's run.
const LONGEST_RUN: usize = 3;

/// The cells are those of the position after the tactic's first move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Motif {
    /// Or whatever else wins the game, in this many moves.
    Mate(u32),
    /// The piece that captures cannot be taken back.
    Hanging,
    /// The same, because this piece is pinned to its king.
    PinnedDefender {
        defender: Cell,
        pinner: Cell,
    },
    /// It can be taken back, but the captures on that cell win material.
    Exchange,
    Fork(Vec<Cell>),
    Pin {
        pinner: Cell,
        front: Cell,
        back: Cell,
    },
    Skewer {
        front: Cell,
        back: Cell,
    },
    DiscoveredAttack {
        attacker: Cell,
        target: Cell,
    },
    /// On this cell.
    Promotion(Cell),
}

/// What the player on turn can do.
#[derive(Clone, Debug)]
pub(crate) struct Tactic {
    pub position: Position,
    /// Not empty, and each is legal after those before it.
    pub moves: Vec<Move>,
    pub motif: Motif,
    /// The material that the line wins, in pawns.
    pub gain: i32,
    /// At whose cost.
    pub victim: Player,
}

/// The pieces of others that the piece on `from` attacks, once the one on `lifted` is gone.
pub(super) fn attacked(position: &Position, from: Cell, lifted: Option<Cell>) -> Vec<Cell> {
    let piece_on = |cell| position.piece_on(cell).filter(|_| Some(cell) != lifted);
    let Some(piece) = piece_on(from).filter(|_| position.freezer_of(from).is_none()) else {
        return Vec::new();
    };
    let mut cells = position.variant().sight(piece, from, Modality::Capture, piece_on);
    cells.retain(|&cell| {
        piece_on(cell).is_some_and(|other| other.owner != piece.owner && !position.is_out(other.owner))
    });
    cells
}

/// Those of its own side that the piece on `front` shields from the one on `from`.
fn behind(position: &Position, from: Cell, front: Cell) -> Vec<Cell> {
    let (seen, owner) =
        (attacked(position, from, None), |cell| position.piece_on(cell).map(|piece| piece.owner));
    let mut cells = attacked(position, from, Some(front));
    cells.retain(|&cell| seen.contains(&front) && !seen.contains(&cell) && owner(cell) == owner(front));
    cells
}

fn is_king(position: &Position, cell: Cell) -> bool {
    let variant = position.variant();
    position
        .piece_on(cell)
        .is_some_and(|piece| variant.piece(piece.kind).royal || variant.sole_vital_kind() == Some(piece.kind))
}

pub(super) fn worth(position: &Position, cell: Cell) -> i32 {
    let value = position.piece_on(cell).map_or(0, |piece| position.variant().piece(piece.kind).value.into());
    if is_king(position, cell) { i32::MAX } else { value }
}

/// Whether an attack on `target` has to be answered.
fn is_threat(position: &Position, from: Cell, target: Cell) -> bool {
    is_king(position, target)
        || worth(position, target) > worth(position, from)
        || contest(position, target, None).defenders.is_empty()
}

/// The player's material less that of the others.
pub(super) fn balance(position: &Position, player: Player) -> i32 {
    let value =
        |owner, kind| i32::from(position.variant().piece(kind).value) * if owner == player { 1 } else { -1 };
    let held =
        position.reserves().into_iter().map(|(owner, kind, count)| value(owner, kind) * i32::from(count));
    position.pieces().map(|(_, piece)| value(piece.owner, piece.kind)).chain(held).sum()
}

/// A line, with the position before each move and after the last.
struct PlayedLine {
    player: Player,
    moves: Vec<Move>,
    positions: Vec<Position>,
}

impl PlayedLine {
    fn new(position: &Position, moves: &[Move]) -> PlayedLine {
        let mut line =
            PlayedLine { player: position.turn(), moves: Vec::new(), positions: vec![position.clone()] };
        for &mv in moves.iter().take(MOST_PLIES) {
            let last = &line.positions[line.moves.len()];
            if !last.legal_moves().contains(&mv) {
                break;
            }
            line.positions.push(after(last, mv));
            line.moves.push(mv);
        }
        line
    }

    /// What the first player has won after so many plies, once the next has made his best capture.
    fn gain(&self, plies: usize) -> i32 {
        let end = &self.positions[plies];
        let pending = best_exchange(end) * if end.turn() == self.player { 1 } else { -1 };
        balance(end, self.player) + pending - balance(&self.positions[0], self.player)
    }

    /// The plies at which the first player moves.
    fn own_plies(&self) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).filter(|&ply| self.positions[ply].turn() == self.player)
    }

    /// A first move that is a capture and wins by itself.
    fn capture(&self) -> Option<(Motif, Player)> {
        let (before, mv, next) = (&self.positions[0], self.moves[0], &self.positions[1]);
        let (victim, taker) = (before.captured_by(mv)?.owner, self.mover_cell()?);
        let others = || next.players_in().filter(|&other| other != self.player);
        if others().any(|other| !takers(next, other, taker).is_empty()) {
            return wins_exchange(before, mv).then_some((Motif::Exchange, victim));
        }
        let pin = |defender: Cell| {
            let king = next.king(victim).filter(|_| !next.in_check(victim))?;
            let pinner =
                self.own_cells().find(|&own| own != taker && behind(next, own, defender).contains(&king))?;
            Some(Motif::PinnedDefender { defender, pinner })
        };
        Some((
            contest(next, taker, None).attackers.into_iter().find_map(pin).unwrap_or(Motif::Hanging),
            victim,
        ))
    }

    /// Where the piece that makes the first move stands after it.
    fn mover_cell(&self) -> Option<Cell> {
        let mut ends = [Some(self.moves[0].to()), self.moves[0].from().cell()].into_iter().flatten();
        ends.find(|&cell| self.positions[1].piece_on(cell).is_some_and(|piece| piece.owner == self.player))
    }

    fn own_cells(&self) -> impl Iterator<Item = Cell> {
        self.positions[1].pieces().filter(|(_, piece)| piece.owner == self.player).map(|(cell, _)| cell)
    }

    /// A first move that prepares the capture which the second makes.
    fn double_attack(&self) -> Option<(Motif, Player)> {
        let (before, next, mover, ply) =
            (&self.positions[0], &self.positions[1], self.mover_cell()?, self.own_plies().nth(1)?);
        let (later, second) = (&self.positions[ply], self.moves[ply]);
        let (taker, prey, victim) =
            (second.from().cell()?, later.victim_cell(second), later.captured_by(second)?);
        let is_larger = value_taken(later, second) > value_taken(before, self.moves[0]);
        if next.piece_on(prey) != Some(victim) || !is_larger || !wins_exchange(later, second) {
            return None;
        }
        let seen = attacked(next, mover, None);
        let fork = || {
            let mut targets: Vec<_> =
                seen.iter().copied().filter(|&cell| is_threat(next, mover, cell)).collect();
            targets.sort_by_key(|&cell| (cell != prey, std::cmp::Reverse(worth(next, cell))));
            targets.truncate(2);
            let is_fork = taker == mover
                && targets.len() == 2
                && targets[0] == prey
                && worth(next, targets[1]) >= worth(next, prey);
            is_fork.then(|| Motif::Fork(vec![targets[1], prey]))
        };
        let skewer = || {
            let is_front = |&front: &Cell| {
                worth(next, front) >= worth(next, prey)
                    && is_threat(next, mover, front)
                    && behind(next, mover, front).contains(&prey)
            };
            Some(Motif::Skewer {
                front: seen.iter().copied().find(is_front).filter(|_| taker == mover)?,
                back: prey,
            })
        };
        let pin = |pinner: Cell| {
            let is_dearer =
                |&back: &Cell| worth(next, back) > worth(next, prey) && is_threat(next, pinner, back);
            let back =
                behind(next, pinner, prey).into_iter().find(is_dearer).filter(|_| seen.contains(&prey))?;
            Some(Motif::Pin { pinner, front: prey, back })
        };
        let discovery = |attacker: Cell| {
            let from = self.moves[0]
                .from()
                .cell()
                .filter(|_| attacker != mover && before.freezer_of(attacker).is_none())?;
            let (old, opened) = (attacked(before, attacker, None), attacked(before, attacker, Some(from)));
            let counts = |&target: &Cell| {
                let matters = (taker, prey) == (attacker, target)
                    || taker == mover
                        && worth(next, target) > worth(next, prey)
                        && is_threat(next, attacker, target);
                opened.contains(&target) && !old.contains(&target) && matters
            };
            Some(Motif::DiscoveredAttack {
                attacker,
                target: attacked(next, attacker, None).into_iter().find(counts)?,
            })
        };
        let motif = self
            .own_cells()
            .find_map(discovery)
            .or_else(skewer)
            .or_else(fork)
            .or_else(|| self.own_cells().find_map(pin));
        Some((motif?, victim.owner))
    }

    /// One piece makes every move until it promotes.
    fn promotion(&self, most_moves: usize) -> Option<(Motif, Player)> {
        let mut cell = self.moves[0].from().cell()?;
        for ply in self.own_plies().take(most_moves) {
            let mv = Some(self.moves[ply]).filter(|mv| mv.from().cell() == Some(cell))?;
            if mv.promotion().is_some() {
                let victim = self.positions[0].next_after(self.player);
                return (self.gain(ply + 1) > 0).then_some((Motif::Promotion(mv.to()), victim));
            }
            cell = mv.to();
        }
        None
    }

    /// Among three, a score alone does not say who is mated, so the line has to show it.
    fn mate(&self, score: Score) -> Option<(Motif, Player)> {
        let (Score::Mates(moves @ 1..), start) = (score, &self.positions[0]) else { return None };
        if start.players_in().count() == 2 {
            return Some((Motif::Mate(moves), start.next_after(self.player)));
        }
        match self.positions.last()?.outcome()? {
            Outcome::Win { winner, loser, .. } if winner == self.player => Some((Motif::Mate(moves), loser)),
            _ => None,
        }
    }
}

impl Tactic {
    /// Nothing if the line has no simple point. Its score is that of the player on turn.
    pub(crate) fn find(position: &Position, line: &Line) -> Option<Tactic> {
        let played =
            Some(PlayedLine::new(position, &line.moves)).filter(|played| !played.moves.is_empty())?;
        let gain = played.gain(played.moves.len());
        let material = || {
            let wins = || {
                played
                    .promotion(1)
                    .or_else(|| played.double_attack())
                    .or_else(|| played.capture())
                    .or_else(|| played.promotion(LONGEST_RUN))
            };
            (gain > 0 && !matches!(line.score, Score::Mated(_))).then(wins).flatten()
        };
        let (motif, victim) = played.mate(line.score).or_else(material)?;
        Some(Tactic { position: position.clone(), moves: played.moves, motif, gain, victim })
    }

    /// The attacks that its first move makes or uses, each from a piece to its target.
    pub(super) fn attacks(&self) -> Vec<(Cell, Cell)> {
        let mover = self.moves[0].to();
        match self.motif {
            Motif::Fork(ref targets) => targets.iter().map(|&target| (mover, target)).collect(),
            Motif::Pin { pinner, front, back } => vec![(mover, front), (pinner, back)],
            Motif::PinnedDefender { pinner, .. } => {
                self.position.king(self.victim).map(|king| (pinner, king)).into_iter().collect()
            }
            Motif::Skewer { front, back } => vec![(mover, front), (front, back)],
            Motif::DiscoveredAttack { attacker, target } => vec![(attacker, target)],
            Motif::Promotion(cell) if cell != mover => vec![(mover, cell)],
            Motif::Mate(_) | Motif::Hanging | Motif::Exchange | Motif::Promotion(_) => Vec::new(),
        }
    }
}
