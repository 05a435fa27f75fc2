//! Alpha-beta search, for two sides. Among three players the sides are the one on move at the root,
//! the hero, and the other two together.

mod captures;
mod history;
mod node;
mod oversight;
mod picker;
mod rivals;
mod root;
mod task;

use std::sync::atomic::Ordering::Relaxed;

pub(super) use task::Task;

use super::eval::{LIMIT, Survey};
use super::memory::{Bound, Entry};
use crate::rules::{Move, Position};
use history::History;
use picker::Picker;

const MAX_PLY: usize = 100;
/// Less the plies that it takes.
const MATE: i32 = 30_000;
const INFINITE: i32 = MATE + 1;
/// Nodes between looks at the clock.
const POLL: u64 = 64;

fn is_mate(score: i32) -> bool {
    score.abs() > LIMIT
}

/// What the search keeps for one ply, so that no node allocates.
#[derive(Clone)]
struct Frame<const W: usize> {
    survey: Survey<W>,
    picker: Picker,
    /// The best line from here.
    line: Vec<Move>,
    /// For the side on move.
    eval: i32,
    /// The [`History::gesture`] that is being tried here; nothing for a pass.
    tried: Option<u32>,
    killer: u16,
}

/// One thread's search.
struct Searcher<'a, const W: usize> {
    task: &'a Task<'a>,
    position: Position,
    frames: Vec<Frame<W>>,
    ply: usize,
    /// The keys of the game's positions and then the search's, ending with the present one.
    keys: Vec<u64>,
    /// The first of them that a repetition may go back to: none reaches across a pass.
    floor: usize,
    history: History,
    nodes: u64,
    /// Once set, every score is meaningless.
    halted: bool,
}

impl<'a, const W: usize> Searcher<'a, W> {
    fn new(task: &'a Task<'a>) -> Self {
        let frame = Frame {
            survey: Survey::new(),
            picker: Picker::default(),
            line: Vec::new(),
            eval: 0,
            tried: None,
            killer: 0,
        };
        Searcher {
            task,
            position: task.position.clone(),
            frames: vec![frame; MAX_PLY + 2],
            ply: 0,
            keys: task.keys.clone(),
            floor: 0,
            history: History::new(task.position.variant()),
            nodes: 0,
            halted: false,
        }
    }

    fn hero_moves(&self) -> bool {
        self.position.turn() == self.task.hero
    }

    fn for_mover(&self, heros: i32) -> i32 {
        if self.hero_moves() { heros } else { -heros }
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
        let (hero_moved, floor) = (self.hero_moves(), self.floor);
        self.frames[self.ply].tried = mv.map(|mv| self.history.gesture(&self.position, mv));
        let undo = match mv {
            Some(mv) => self.position.play_unchecked(mv),
            None => {
                self.floor = self.keys.len();
                self.position.pass()
            }
        };
        self.keys.push(self.position.key());
        self.ply += 1;
        let sign = if self.hero_moves() == hero_moved { 1 } else { -1 };
        let score = sign * if sign == 1 { look(self, alpha, beta) } else { look(self, -beta, -alpha) };
        self.ply -= 1;
        self.keys.pop();
        self.floor = floor;
        self.position.undo(&undo);
        score
    }

    /// Counts a node, and gives its score if there is nothing to search.
    #[inline]
    fn enter(&mut self) -> Option<i32> {
        self.frames[self.ply].line.clear();
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL) {
            self.halted |= self.task.is_spent(self.task.nodes.fetch_add(POLL, Relaxed) + POLL);
        }
        if self.halted {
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
        (self.ply >= MAX_PLY).then(|| self.assess())
    }

    /// What can be repeated once within the search can be repeated again.
    fn repeats(&self) -> bool {
        let (now, root) = (self.keys.len() - 1, self.task.keys.len() - 1);
        let mut seen = false;
        for index in now.saturating_sub(task::look_back(&self.position)).max(self.floor)..now {
            if self.keys[index] == self.keys[now] {
                if seen || index >= root {
                    return true;
                }
                seen = true;
            }
        }
        false
    }

    /// Surveys the board, and judges it for the side on move.
    fn assess(&mut self) -> i32 {
        let (task, survey) = (self.task, &mut self.frames[self.ply].survey);
        survey.take(task.judge, &self.position);
        let lead = task.judge.lead(&self.position, survey, &task.weights, task.hero, task.rivals);
        self.frames[self.ply].eval = self.for_mover(lead);
        self.frames[self.ply].eval
    }

    fn in_check(&self) -> bool {
        self.frames[self.ply].survey.in_check(&self.position)
    }

    fn key(&self) -> u64 {
        self.keys[self.keys.len() - 1] ^ self.task.salt
    }

    /// A mate is stored by its distance from the position, not from the root.
    #[inline]
    fn recall(&self) -> Option<Entry> {
        let mut entry = self.task.memory.recall(self.key())?;
        if is_mate(entry.score) {
            entry.score -= entry.score.signum() * self.ply as i32;
        }
        Some(entry)
    }

    fn remember(&self, best: Option<Move>, score: i32, depth: i32, (alpha, beta): (i32, i32)) {
        let bound = match score {
            _ if score >= beta => Bound::AtLeast,
            _ if score <= alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        let score = if is_mate(score) { score + score.signum() * self.ply as i32 } else { score };
        self.task.memory.store(self.key(), Entry { tag: best.map_or(0, picker::tag), score, depth, bound });
    }

    /// Makes the best line from here this move and what followed it.
    fn extend_line(&mut self, mv: Move) {
        let (here, next) = self.frames.split_at_mut(self.ply + 1);
        let line = &mut here[self.ply].line;
        line.clear();
        line.push(mv);
        line.extend_from_slice(&next[0].line);
    }
}

impl Entry {
    /// Whether its score answers a search with this window.
    fn settles(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::AtLeast => self.score >= beta,
            Bound::AtMost => self.score <= alpha,
            Bound::Exact => true,
        }
    }
}
