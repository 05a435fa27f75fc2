//! Finds puzzles in games that the computer plays against itself.
//!
//! A weak level plays both sides, so that there are mistakes to punish. Every position gets a quick search,
//! the *scan*. If that finds just one good move, and the coach sees a tactic in it, a deep search has to
//! confirm it. The solution is then extended for as long as each move is the only good one, and graded by how
//! often the computer's levels miss it.
//!
//! A *level* here is one of the computer's skill levels, and a puzzle's *grade* is its difficulty as an Elo
//! rating.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use super::puzzles::{Puzzle, PuzzleTheme};
use crate::coach::{Motif, Tactic};
use crate::engine::{Analysis, Engine, Limits, Line, Prng, Score, SkillLevel};
use crate::rules::{Game, Move, splitmix64};

/// The levels that may play a game. One of them is picked at random for each game.
const PLAYING_LEVELS: [SkillLevel; 3] = [SkillLevel::NOVICE, SkillLevel::CASUAL, SkillLevel::CLUB];

/// The most positions that are scanned in one game.
const MAX_PLIES: usize = 200;

/// The lead, in centipawns, beyond which a game is abandoned. Such a one-sided game gives no useful puzzles.
const HOPELESS_LEAD: i32 = 2500;

/// A move that leaves the opponent further ahead than this, in centipawns, is taken back to keep the game
/// open.
const BLUNDER_LEAD: i32 = 200;

/// The most moves that are taken back in one game.
const MAX_TAKE_BACKS: u32 = 30;

/// The most positions that a scan visits.
const SCAN_NODES: u64 = 3000;

/// The most positions that a deep search visits.
const DEEP_SEARCH_NODES: u64 = 100_000;

/// The longest mate that makes a puzzle, in moves.
const LONGEST_MATE: u32 = 3;

/// How many plies are passed over after a puzzle. A tactic that the level misses stays on the board, and must
/// not be used again.
const PLIES_BETWEEN_PUZZLES: u32 = 2 * LONGEST_MATE;

/// The least expected points, from 0 to 1, that a solution must leave the solver with.
const MIN_SOLUTION_POINTS: f32 = 0.55;

/// The least expected points, from 0 to 1, by which a solution must beat the second-best move.
const MIN_LEAD_OVER_SECOND_BEST: f32 = 0.2;

/// The levels whose ratings are the steps of a puzzle's grade. All but the last try to solve it.
const GRADING_LEVELS: [SkillLevel; 5] =
    [SkillLevel::BEGINNER, SkillLevel::NOVICE, SkillLevel::CASUAL, SkillLevel::CLUB, SkillLevel::EXPERT];

/// How often each level tries a puzzle, each time with another seed.
const TRIES_PER_LEVEL: u16 = 3;

/// The rating points that each of the solver's moves after the first adds to a grade.
const GRADE_PER_FURTHER_MOVE: u16 = 100;

/// A grade is rounded down to a multiple of this many rating points.
const GRADE_ROUNDING: u16 = 10;

/// Plays games to find puzzles, and counts how many of each theme it has found.
pub(crate) struct PuzzleMiner {
    engine: Engine,
    /// The most puzzles of any one theme.
    quota: usize,
    /// How many puzzles of each theme have been found, in all games together.
    theme_counts: BTreeMap<PuzzleTheme, usize>,
}

impl PuzzleMiner {
    /// Returns a miner that finds at most `quota` puzzles of each theme.
    pub(crate) fn new(quota: usize) -> Self {
        Self { engine: Engine::new(), quota, theme_counts: BTreeMap::new() }
    }

    /// Plays on from `start`, a game of two players, and returns the puzzles that turn up. The seed chooses
    /// the level that plays, and varies its moves.
    pub(crate) fn mine(&mut self, start: &Game, seed: u64) -> Vec<Puzzle> {
        let mixed_seed = splitmix64(seed);
        let level = Prng(mixed_seed).choose(&PLAYING_LEVELS).unwrap_or(SkillLevel::CASUAL);
        // A seed of 0 would turn the engine's variety off.
        let playing_limits = Limits { level, seed: mixed_seed | 1, ..Limits::default() };

        let mut game = start.clone();
        let mut puzzles = Vec::new();
        let mut plies_to_skip = 0;
        let mut take_backs = 0;
        // The move that the scan preferred where the level last moved.
        let mut preferred_last_move: Option<Move> = None;

        for _ in 0..MAX_PLIES {
            let scan = self.scan(&game);
            if game.outcome().is_some() || is_hopeless(scan.score()) {
                break;
            }

            if plies_to_skip > 0 {
                plies_to_skip -= 1;
            } else if let Some(puzzle) = self.find_puzzle(&game, &scan) {
                puzzles.push(puzzle);
                plies_to_skip = PLIES_BETWEEN_PUZZLES;
            }

            if let Some(better_move) = preferred_last_move.take()
                && take_backs < MAX_TAKE_BACKS
                && was_avoidable_blunder(&game, &scan, better_move)
            {
                replace_last_move(&mut game, better_move);
                take_backs += 1;
                continue;
            }

            preferred_last_move = scan.best_move();
            if let Some(mv) = self.think(&game, &playing_limits).best_move() {
                game.try_play(mv);
            }
        }
        puzzles
    }

    /// Returns the puzzle at the game's cursor, if the scan suggests one and a deep search confirms it.
    fn find_puzzle(&mut self, game: &Game, scan: &Analysis) -> Option<Puzzle> {
        let is_promising = self.wanted_tactic(game, scan).is_some();
        if !is_promising {
            return None;
        }
        let analysis = self.search_deeply(game);
        let tactic = self.wanted_tactic(game, &analysis)?;
        let solution = self.find_solution(game, &tactic)?;

        let theme = PuzzleTheme::from_motif(&tactic.motif);
        *self.theme_counts.entry(theme).or_default() += 1;

        let grade = self.grade(game, &solution);
        let solution_plies = solution.len();
        // A mate ends with its solution, which may differ from the first line found. Other tactics go on.
        let moves = if theme == PuzzleTheme::Mate { solution } else { tactic.moves };
        let line = Line { score: analysis.score(), moves };
        Some(Puzzle::new(game, &line, solution_plies, theme, grade))
    }

    /// Returns the tactic of the best line, if that is the only good one and its theme is below the quota.
    fn wanted_tactic(&self, game: &Game, analysis: &Analysis) -> Option<Tactic> {
        if !has_only_one_good_move(analysis) {
            return None;
        }
        let tactic = Tactic::find(game.position(), analysis.lines.first()?)?;

        // Recapturing a piece that has just captured is too obvious for a puzzle.
        let (last_move, before_last_move) = game.moves_latest_first().next()?;
        if tactic.takes_back(last_move, &before_last_move) {
            return None;
        }

        let theme = PuzzleTheme::from_motif(&tactic.motif);
        let is_quota_full = self.theme_counts.get(&theme).is_some_and(|&count| count >= self.quota);
        if is_quota_full {
            return None;
        }
        Some(tactic)
    }

    /// Returns the moves that the solver has to find, with the opponent's between them.
    ///
    /// The solution goes on for as long as a deep search shows each further move to be the only good one. The
    /// solution of a mate must reach the mate itself, so the result is `None` if it cannot be followed that
    /// far.
    fn find_solution(&mut self, start: &Game, tactic: &Tactic) -> Option<Vec<Move>> {
        let mut game = start.clone();
        let mut solution = vec![tactic.first_move()];
        // The play that is expected from the game's cursor. It starts with the last move of `solution`.
        let mut expected_line = tactic.moves.clone();

        for moves_left in (1..solver_move_count(&tactic.motif)).rev() {
            let [solvers_move, reply, ..] = expected_line[..] else {
                return None;
            };
            game.try_play(solvers_move)?;
            game.try_play(reply)?;

            let analysis = self.search_deeply(&game);
            let best_line = analysis.lines.first()?;
            if tactic.is_mate() {
                let mates_in_time = best_line.score == Score::Mates(moves_left);
                // The last move need not be the only one, since any mate in one is accepted from the solver.
                let is_unambiguous = moves_left == 1 || has_only_one_good_move(&analysis);
                if !mates_in_time || !is_unambiguous {
                    return None;
                }
            } else {
                // Index 2 is the solver's next move, after the two that have just been played.
                let is_expected_move = best_line.moves.first() == expected_line.get(2);
                if !has_only_one_good_move(&analysis) || !is_expected_move {
                    break;
                }
            }

            solution.push(reply);
            solution.push(*best_line.moves.first()?);
            expected_line = best_line.moves.clone();
        }
        Some(solution)
    }

    /// Estimates the difficulty of a puzzle, as a rating.
    ///
    /// The grade starts at the Beginner's rating. A level that always misses the first move raises it by the
    /// gap to the next level's rating, and one that sometimes does by a share of that gap.
    fn grade(&mut self, game: &Game, solution: &[Move]) -> u16 {
        let further_moves = solution.len() as u16 / 2;
        let mut grade = SkillLevel::BEGINNER.rating() + GRADE_PER_FURTHER_MOVE * further_moves;

        for (&level, next_level) in GRADING_LEVELS.iter().zip(&GRADING_LEVELS[1..]) {
            let grade_per_miss = (next_level.rating() - level.rating()) / TRIES_PER_LEVEL;
            for seed in 1..=u64::from(TRIES_PER_LEVEL) {
                let limits = Limits { level, seed, ..Limits::default() };
                let chosen_move = self.think(game, &limits).best_move();
                if chosen_move != Some(solution[0]) {
                    grade += grade_per_miss;
                }
            }
        }
        grade / GRADE_ROUNDING * GRADE_ROUNDING
    }

    /// Searches quickly for the two best moves.
    fn scan(&mut self, game: &Game) -> Analysis {
        let limits =
            Limits { nodes: Some(SCAN_NODES), line_count: 2, skips_short_mates: true, ..Limits::default() };
        self.think(game, &limits)
    }

    /// Searches deeply for the two best moves.
    fn search_deeply(&mut self, game: &Game) -> Analysis {
        let limits = Limits { nodes: Some(DEEP_SEARCH_NODES), line_count: 2, ..Limits::default() };
        self.think(game, &limits)
    }

    /// Runs a search at the game's cursor, to its end.
    fn think(&mut self, game: &Game, limits: &Limits) -> Analysis {
        let never_stop = AtomicBool::new(false);
        self.engine.think(game, limits, &never_stop, |_| {})
    }
}

/// Returns whether the best of two lines is a short mate that the other cannot match, or else is good and far
/// ahead of the other. A forced move, which has no second line, does not count.
fn has_only_one_good_move(analysis: &Analysis) -> bool {
    let [best, second] = &analysis.lines[..] else {
        return false;
    };
    match (best.score, second.score) {
        (Score::Mates(moves), Score::Mates(second_moves)) => moves <= LONGEST_MATE && second_moves > moves,
        (Score::Mates(moves), _) => moves <= LONGEST_MATE,
        _ => {
            let best_points = best.score.expected_points();
            let lead = best_points - second.score.expected_points();
            best_points >= MIN_SOLUTION_POINTS && lead >= MIN_LEAD_OVER_SECOND_BEST
        }
    }
}

/// Returns how many moves the solver has to find, at most, in a puzzle with this motif.
fn solver_move_count(motif: &Motif) -> u32 {
    match motif {
        Motif::Mate(moves) => *moves,
        Motif::Hanging | Motif::Exchange | Motif::PinnedDefender { .. } | Motif::Promotion(_) => 1,
        // One move makes the attack, and the next one captures.
        Motif::Fork(_) | Motif::Pin { .. } | Motif::Skewer { .. } | Motif::DiscoveredAttack { .. } => 2,
    }
}

/// Returns whether either player leads by so much that the game is not worth playing on.
fn is_hopeless(score: Score) -> bool {
    matches!(score, Score::Centipawns(lead) if lead.abs() > HOPELESS_LEAD)
}

/// Returns whether the last move has left the player to move far ahead, and was not `better_move`. `scan` is
/// the scan of the position after it.
fn was_avoidable_blunder(game: &Game, scan: &Analysis, better_move: Move) -> bool {
    // Expected points are compared instead of centipawns, so that a mate counts too.
    let is_far_ahead = scan.score().expected_points() > Score::Centipawns(BLUNDER_LEAD).expected_points();
    let last_move = game.moves_latest_first().next().map(|(mv, _position)| mv);
    is_far_ahead && last_move != Some(better_move)
}

/// Steps back over the last move, and plays `replacement` instead.
fn replace_last_move(game: &mut Game, replacement: Move) {
    let before_last_move = game.parent(game.current()).unwrap_or(Game::ROOT);
    game.go_to(before_last_move);
    game.try_play(replacement);
}
