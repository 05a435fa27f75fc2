//! Alpha-beta search, for two sides. Among three players the sides are the one on move at the root,
//! the root player, and the other two together.

mod alphabeta;
mod history;
mod iterate;
mod move_lists;
mod move_picker;
mod qsearch;
mod shared;
mod short_mates;
mod skill;
#[cfg(test)]
mod tests;
mod three_player;
pub(super) mod tt;

pub(super) use history::History;
pub(super) use shared::SharedSearch;

use std::sync::atomic::Ordering::Relaxed;

use move_picker::MovePicker;
use tt::{Bound, TtEntry};

use super::eval::{AttackMap, LIMIT, PawnTable};
use crate::rules::cpu::with_cpu_features;
use crate::rules::{CellSet, Kind, Move, MoveType, Player, Position};

pub(crate) const MAX_THREADS: usize = 256;
const MAX_PLY: usize = 100;
/// Less the plies that it takes.
const MATE: i32 = 30_000;
const INFINITE: i32 = MATE + 1;

fn is_mate(score: i32) -> bool {
    score.abs() > LIMIT
}

/// What the search keeps for one ply, so that no node allocates.
#[derive(Clone)]
struct StackEntry<const W: usize> {
    attack_map: AttackMap<W>,
    picker: MovePicker,
    /// The best line from here.
    pv: Vec<Move>,
    /// For the side on move.
    eval: i32,
    /// The [`History::piece_to`] that is being tried here; nothing for a pass.
    tried: Option<u32>,
    in_check: bool,
    killer: Option<Move>,
    /// The moves that were tried in vain, and whether each is quiet.
    failed: Vec<(Move, bool)>,
}

/// One thread's search.
struct Searcher<'a, const W: usize> {
    shared: &'a SharedSearch<'a>,
    position: Position,
    stack: Vec<StackEntry<W>>,
    ply: usize,
    /// The keys of the game's positions and then the search's, ending with the present one.
    keys: Vec<u64>,
    /// The first of them that a repetition may go back to: none reaches across a pass.
    floor: usize,
    history: &'a mut History,
    pawn_table: PawnTable<W>,
    /// That of an empty board.
    blank_map: AttackMap<W>,
    /// Of the present iteration.
    root_depth: i32,
    nodes: u64,
    /// Once set, every score is meaningless.
    stopped: bool,
}

impl<'a, const W: usize> Searcher<'a, W> {
    /// Nodes between looks at the clock. On the largest boards a single node can take milliseconds.
    const POLL: u64 = if W > 8 { 1 } else { 64 };

    fn new(shared: &'a SharedSearch<'a>, history: &'a mut History) -> Self {
        let frame = StackEntry {
            attack_map: AttackMap::new(),
            picker: MovePicker::default(),
            pv: Vec::new(),
            eval: 0,
            tried: None,
            in_check: false,
            killer: None,
            failed: Vec::new(),
        };
        Searcher {
            shared,
            position: shared.position.clone(),
            stack: vec![frame; 2],
            ply: 0,
            keys: shared.keys.clone(),
            floor: 0,
            history,
            pawn_table: PawnTable::new(shared.limits.expected_nodes()),
            blank_map: AttackMap::new(),
            root_depth: 0,
            nodes: 0,
            stopped: false,
        }
    }

    fn root_to_move(&self) -> bool {
        self.position.turn() == self.shared.root_player
    }

    fn for_mover(&self, root_score: i32) -> i32 {
        if self.root_to_move() { root_score } else { -root_score }
    }

    /// Makes a move, or passes, and lets `look` score what follows within the window. The window
    /// and the score are those of the side that moves now.
    #[inline(always)]
    fn after(
        &mut self,
        mv: Option<Move>,
        (alpha, beta): (i32, i32),
        look: impl FnOnce(&mut Self, i32, i32) -> i32,
    ) -> i32 {
        let (root_moved, floor) = (self.root_to_move(), self.floor);
        self.stack[self.ply].tried = mv.map(|mv| self.history.piece_to(&self.position, mv));
        let undo = match mv {
            Some(mv) => self.position.play_unchecked(mv),
            None => {
                self.floor = self.keys.len();
                self.position.pass()
            }
        };
        self.keys.push(self.position.key());
        self.shared.tt.prefetch(self.key());
        self.ply += 1;
        if self.stack.len() < self.ply + 2 {
            self.deepen_stack();
        }
        let sign = if self.root_to_move() == root_moved { 1 } else { -1 };
        let score = sign * if sign == 1 { look(self, alpha, beta) } else { look(self, -beta, -alpha) };
        self.ply -= 1;
        self.keys.pop();
        self.floor = floor;
        self.position.undo(&undo);
        score
    }

    /// An entry is large on a large board, so there are only as many as the search has needed.
    #[cold]
    fn deepen_stack(&mut self) {
        self.stack.push(self.stack[self.ply].clone());
    }

    /// Counts a node, and gives its score if there is nothing to search.
    #[inline]
    fn enter(&mut self) -> Option<i32> {
        self.stack[self.ply].pv.clear();
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::POLL) {
            self.stopped |=
                self.shared.hits_hard_limit(self.shared.nodes.fetch_add(Self::POLL, Relaxed) + Self::POLL);
        }
        if self.stopped {
            return Some(0);
        }
        if let Some(score) = self.decided() {
            return Some(score);
        }
        if self.position.quiet_turns() >= self.position.quiet_limit() {
            return Some(if self.position.count_moves() == 0 { self.without_moves() } else { 0 });
        }
        if self.repeats() {
            return Some(0);
        }
        (self.ply >= MAX_PLY).then(|| self.static_eval())
    }

    /// What can be repeated once within the search can be repeated again.
    fn repeats(&self) -> bool {
        let (now, root) = (self.keys.len() - 1, self.shared.keys.len() - 1);
        let mut seen = false;
        for index in now.saturating_sub(shared::look_back(&self.position)).max(self.floor)..now {
            if self.keys[index] == self.keys[now] {
                if seen || index >= root {
                    return true;
                }
                seen = true;
            }
        }
        false
    }

    /// Fills the attack map, and evaluates for the side on move.
    fn static_eval(&mut self) -> i32 {
        let (shared, position, turn) = (self.shared, &self.position, self.position.turn());
        let (earlier, rest) = self.stack.split_at_mut(self.ply);
        let before = earlier.last().filter(|_| shared.evaluator.has_local_attacks);
        let (before, map) =
            (before.map_or(&self.blank_map, |frame| &frame.attack_map), &mut rest[0].attack_map);
        let lead = with_cpu_features::<W, _>(
            #[inline(always)]
            || {
                map.update(shared.evaluator, position, before, &mut self.pawn_table);
                let with_threats = shared.handicap.miss_chance == 0;
                shared.evaluator.evaluate(position, map, (shared.root_player, shared.opponents), with_threats)
            },
        );
        let in_check = position.king(turn).is_some_and(|king| map.is_attacked(king, turn));
        // A known draw is not to be corrected.
        let correction = if shared.corrects_eval && lead != 0 { self.correction() } else { 0 };
        let eval = (self.for_mover(lead) + correction).clamp(1 - LIMIT, LIMIT - 1);
        (self.stack[self.ply].eval, self.stack[self.ply].in_check) = (eval, in_check);
        eval
    }

    #[inline(always)]
    fn map(&self) -> &AttackMap<W> {
        &self.stack[self.ply].attack_map
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.stack[self.ply].in_check
    }

    /// Where a piece of this kind would check a king of the other side.
    #[inline(always)]
    fn checking_cells(&self, kind: Kind) -> CellSet<W> {
        let cells = |step| {
            let defender = Player::ALL[(self.shared.root_player.index() + step) % 3];
            self.map().checking_cells(defender, kind)
        };
        if self.root_to_move() { cells(1) | cells(2) } else { cells(0) }
    }

    /// Whether the piece that moves seems to give check itself.
    #[inline(always)]
    fn gives_check(&self, mv: Move) -> bool {
        let kind = mv.promotion().or(self.position.mover(mv.from()).map(|piece| piece.kind));
        !mv.is(MoveType::Remote) && kind.is_some_and(|kind| self.checking_cells(kind).has(mv.to()))
    }

    fn see(&self, mv: Move) -> i32 {
        self.map().see(self.shared.evaluator, &self.position, mv)
    }

    fn key(&self) -> u64 {
        self.keys[self.keys.len() - 1] ^ self.shared.salt
    }

    /// A mate is stored by its distance from the position, not from the root.
    #[inline]
    fn probe(&self) -> Option<TtEntry> {
        let mut entry = self.shared.tt.probe(self.key())?;
        if is_mate(entry.score) {
            entry.score -= entry.score.signum() * self.ply as i32;
        }
        Some(entry)
    }

    fn store(&self, best: Option<Move>, score: i32, depth: i32, (alpha, beta): (i32, i32)) {
        let bound = match score {
            _ if score >= beta => Bound::Lower,
            _ if score <= alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let score = if is_mate(score) { score + score.signum() * self.ply as i32 } else { score };
        self.shared.tt.store(self.key(), TtEntry { best, score, depth, bound });
    }

    /// Makes the best line from here this move and what followed it.
    fn update_pv(&mut self, mv: Move) {
        let (here, next) = self.stack.split_at_mut(self.ply + 1);
        let pv = &mut here[self.ply].pv;
        pv.clear();
        pv.push(mv);
        pv.extend_from_slice(&next[0].pv);
    }
}
