//! The search at the root: iterative deepening with aspiration windows.
//!
//! The root moves are searched one ply deep, then two, and so on until a limit is reached. Their list is
//! kept with the best first, so that each iteration starts from the result of the one before.
//!
//! To vary the openings and to weaken the lower skill levels, each root move may get some *noise*: a random
//! bonus that counts when the moves are compared, but is never reported.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use std::cmp::Reverse;

use super::alpha_beta::NodeType;
use super::move_picker::Quiets;
use super::score::{INFINITE, MATE, Window, is_mate};
use super::searcher::{MAX_PLY, Searcher};
use super::shared::MAIN_THREAD;
use crate::engine::{Analysis, Line, Score, SkillLevel};
use crate::rules::{Move, splitmix64};

/// The most noise that a seed adds to a move in each of the game's first rounds, in centipawns.
const OPENING_NOISE: [i32; 6] = [50, 35, 25, 20, 15, 10];

/// The least depth at which an aspiration window is used. Shallower scores swing too much.
const ASPIRATION_MIN_DEPTH: i32 = 4;

/// How far the first aspiration window reaches to either side of the last score, in centipawns.
const ASPIRATION_MARGIN: i32 = 20;

/// A legal move at the root, and what the search has found for it.
struct RootMove {
    /// The principal variation, which starts with the move itself.
    pv: Vec<Move>,
    /// The score from the last search in which the move beat `alpha`, without the noise.
    score: i32,
    /// The move's random bonus, in centipawns.
    noise: i32,
    /// Whether the move is a proven mate in one or two, and so needs no search.
    is_proven_mate: bool,
}

impl RootMove {
    /// Returns the move itself.
    fn mv(&self) -> Move {
        self.pv[0]
    }

    /// Returns the score by which the move is compared with the others.
    fn noisy_score(&self) -> i32 {
        add_noise(self.score, self.noise)
    }

    /// Returns whether the score is a mate that lies within half of this depth, so that a
    /// deeper search is unlikely to change it.
    fn is_settled_mate(&self, depth: u8) -> bool {
        let plies_to_mate = MATE - self.score.abs();
        2 * plies_to_mate <= i32::from(depth)
    }
}

/// Adds noise to a score, unless the score is a mate, whose distance must stay exact.
fn add_noise(score: i32, noise: i32) -> i32 {
    if is_mate(score) { score } else { score + noise }
}

impl<const W: usize> Searcher<'_, W> {
    /// Searches ever deeper until a limit is reached, and returns the best lines. `progress` is called after
    /// each finished depth. The root must have a legal move.
    pub(super) fn iterative_deepening(
        &mut self,
        thread_index: usize,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let is_main_thread = thread_index == MAIN_THREAD;
        let mut root_moves = self.list_root_moves();
        if is_main_thread && self.should_prove_short_mates() {
            self.prove_short_mates(&mut root_moves);
        }

        let limits = self.shared.limits;
        let line_count = limits.line_count.clamp(1, root_moves.len());
        let is_move_forced = root_moves.len() == 1 && limits.judged_move.is_none();
        // Every other thread runs a ply ahead, so that the threads do not all do the same work.
        let extra_depth = (thread_index % 2) as i32;

        // Until the first depth is finished, the analysis has the depth 0.
        let mut finished = self.make_analysis(&root_moves[..line_count], 0);
        for depth in 1..=self.max_depth() {
            self.root_depth = i32::from(depth) + extra_depth;
            // Each line is the best of the moves that the lines before it have left over.
            for line in 0..line_count {
                self.aspiration_search(&mut root_moves[line..], self.root_depth);
            }
            if self.is_stopped {
                break;
            }

            let best_moves = &mut root_moves[..line_count];
            best_moves.sort_by_key(|root_move| Reverse(root_move.noisy_score()));
            finished = self.make_analysis(best_moves, depth);
            progress(&finished);

            let is_mate_settled = best_moves.iter().all(|root_move| root_move.is_settled_mate(depth));
            if is_main_thread && self.shared.should_stop_deepening(is_move_forced, is_mate_settled) {
                break;
            }
        }

        // An unfinished depth may have found a better move, but it cannot put several lines in order.
        let latest = self.make_analysis(&root_moves[..line_count], finished.depth);
        if line_count == 1 { latest } else { Analysis { nodes: latest.nodes, ..finished } }
    }

    /// Returns the depth of the last iteration that the request and the skill level allow, in plies.
    fn max_depth(&self) -> u8 {
        let requested = self.shared.limits.depth.unwrap_or(u8::MAX);
        let allowed = requested.min(self.shared.handicap.depth);
        allowed.clamp(1, MAX_PLY as u8 - 1)
    }

    /// Returns the moves that the search may choose from, each with the static evaluation as its score.
    fn list_root_moves(&mut self) -> Vec<RootMove> {
        let eval = self.static_eval();
        let tt_move = self.probe_tt().and_then(|entry| entry.best_move);
        self.start_picking(Quiets::All, tt_move);
        let mut moves = Vec::new();
        while let Some(candidate) = self.next_move() {
            moves.push(candidate.mv);
        }

        // Moves that the request names are taken from the rules, since a weak level may overlook them.
        let limits = self.shared.limits;
        if limits.judged_move.is_some() || !limits.search_moves.is_empty() {
            moves = self.position.legal_moves();
            limits.restrict_root_moves(&mut moves, |&mv| mv);
        }

        let mut root_moves = Vec::with_capacity(moves.len());
        for mv in moves {
            let noise = self.draw_noise(mv);
            root_moves.push(RootMove { pv: vec![mv], score: eval, noise, is_proven_mate: false });
        }
        root_moves
    }

    /// Returns a root move's random bonus, in centipawns. It is the same in every thread.
    fn draw_noise(&self, mv: Move) -> i32 {
        let max_noise = self.shared.handicap.noise.max(self.opening_noise());
        let random = splitmix64(self.shared.noise_seed ^ u64::from(mv.to_bits()));
        (random % (max_noise as u64 + 1)) as i32
    }

    /// Returns the most noise that is added to vary the opening, in centipawns. The seed 0 asks for none.
    fn opening_noise(&self) -> i32 {
        if self.shared.limits.seed == 0 {
            return 0;
        }
        let rounds_played = self.position.round() as usize - 1;
        OPENING_NOISE.get(rounds_played).copied().unwrap_or(0)
    }

    /// Returns whether the exhaustive search for mates in one and two is to run before the main search.
    fn should_prove_short_mates(&self) -> bool {
        let limits = self.shared.limits;
        limits.level >= SkillLevel::EXPERT && self.shared.opponent_count == 1 && !limits.skips_short_mates
    }

    /// Finds the root moves that mate in one or two, and puts them first.
    fn prove_short_mates(&mut self, root_moves: &mut [RootMove]) {
        let mut last_refutation = None;
        for root_move in root_moves.iter_mut() {
            if let Some(pv) = self.find_short_mate(root_move.mv(), &mut last_refutation) {
                let score = MATE - pv.len() as i32;
                *root_move = RootMove { pv, score, noise: 0, is_proven_mate: true };
            }
            if self.is_stopped {
                // The short mates have a time limit of their own, which must not end the main search.
                self.is_stopped = false;
                break;
            }
        }
        root_moves.sort_by_key(|root_move| Reverse(root_move.score));
    }

    /// Brings the best of these root moves to the front.
    ///
    /// The search starts with a narrow window round the last score, which is quicker if the new score lies
    /// within it. Whenever the score falls outside, the window is widened on that side.
    fn aspiration_search(&mut self, root_moves: &mut [RootMove], depth: i32) {
        let margin_for_any_score = 2 * INFINITE;
        let mut margin = if depth < ASPIRATION_MIN_DEPTH { margin_for_any_score } else { ASPIRATION_MARGIN };
        let last_score = root_moves[0].noisy_score();
        let mut alpha = last_score - margin;
        let mut beta = last_score + margin;

        while !self.is_stopped {
            let window = Window { alpha: alpha.max(-INFINITE), beta: beta.min(INFINITE) };
            let score = self.search_root(root_moves, depth, window);

            margin *= 2;
            if score <= alpha {
                alpha = score - margin;
            } else if score >= beta {
                beta = score + margin;
            } else {
                return;
            }
        }
    }

    /// Searches these root moves, and returns the best score. The window and the score include the noise.
    ///
    /// A move goes to the front only once its search has finished and has beaten `alpha`, so the first move
    /// is a sound choice whenever the search is stopped.
    fn search_root(&mut self, root_moves: &mut [RootMove], depth: i32, mut window: Window) -> i32 {
        let mut best_score = -INFINITE;
        for index in 0..root_moves.len() {
            let root_move = &mut root_moves[index];
            let score = self.search_root_move(root_move, index, depth, window);
            if self.is_stopped {
                break;
            }

            let noisy_score = add_noise(score, root_move.noise);
            best_score = best_score.max(noisy_score);
            if noisy_score <= window.alpha {
                continue;
            }

            root_move.score = score;
            if !root_move.is_proven_mate {
                self.update_pv(root_move.mv());
                root_move.pv.clone_from(&self.stack[self.ply].pv);
            }
            // This brings the move to the front, and keeps the others in their order.
            root_moves[..=index].rotate_right(1);

            window.alpha = noisy_score;
            if window.is_closed() {
                break;
            }
        }
        best_score
    }

    /// Returns a root move's score without its noise. `moves_searched` is how many came before it.
    fn search_root_move(
        &mut self,
        root_move: &RootMove,
        moves_searched: usize,
        depth: i32,
        noisy_window: Window,
    ) -> i32 {
        if root_move.is_proven_mate {
            return root_move.score;
        }

        // The nodes below the root know nothing of the noise, so it is taken off their window.
        let window = Window {
            alpha: add_noise(noisy_window.alpha, -root_move.noise),
            beta: add_noise(noisy_window.beta, -root_move.noise),
        };
        let mv = root_move.mv();
        if moves_searched == 0 {
            return self.search_first_move(mv, depth - 1, window, NodeType::PvOrAll);
        }
        let reduction = self.root_move_reduction(mv, depth, moves_searched);
        self.search_later_move(mv, depth - 1, reduction, window, NodeType::PvOrAll)
    }

    /// Returns an analysis with one line for each of these root moves.
    fn make_analysis(&self, root_moves: &[RootMove], depth: u8) -> Analysis {
        let mut lines = Vec::with_capacity(root_moves.len());
        for root_move in root_moves {
            lines.push(Line { score: self.reported_score(root_move.score), moves: root_move.pv.clone() });
        }
        Analysis { depth, nodes: self.total_nodes(), lines, warning: None }
    }

    /// Converts a root move's score to the form that is reported, which counts a mate in moves, not plies.
    fn reported_score(&self, score: i32) -> Score {
        if !is_mate(score) {
            return Score::Centipawns(score);
        }
        let plies_to_mate = (MATE - score.abs()) as u32;
        let moves_to_mate = plies_to_mate.div_ceil(self.shared.player_count() as u32);
        if score > 0 { Score::Mates(moves_to_mate) } else { Score::Mated(moves_to_mate) }
    }
}
