//! Finding puzzles in games between the computer's levels.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use super::puzzles::{Puzzle, PuzzleTheme};
use crate::coach::{Motif, Tactic};
use crate::engine::{Analysis, Engine, Limits, Line, Prng, Score, SkillLevel};
use crate::rules::{Game, Move, mix};

/// For the look at every position, and for the check of one that seems a puzzle.
const SCAN_NODES: u64 = 3000;
const CHECK_NODES: u64 = 100_000;
const LONGEST_MATE: u32 = 3;
/// Shares of the evaluation bar: the least that the solution keeps, and its least lead over any other move.
const LEAST_SHARE: f32 = 0.55;
const LEAST_LEAD: f32 = 0.2;
const MAX_PLIES: usize = 200;
/// In centipawns. A game so lopsided has nothing more to teach.
const HOPELESS: i32 = 2500;
/// A level's move that gives the other side so many centipawns is taken back, so often in a game, to keep it open.
const BLUNDER: i32 = 200;
const TAKE_BACKS: u32 = 30;
const TRIES_A_LEVEL: u64 = 3;

/// Plays games, and keeps count of the themes that they have given.
pub(crate) struct Miner {
    engine: Engine,
    /// The most puzzles of one theme.
    quota: usize,
    found: BTreeMap<PuzzleTheme, usize>,
}

/// Whether no other move does as well: none mates as soon, or else none comes near.
fn is_only_move(analysis: &Analysis) -> bool {
    let [best, second] = &analysis.lines[..] else { return false };
    match (best.score, second.score) {
        (Score::Mates(moves), Score::Mates(other)) => moves <= LONGEST_MATE && other > moves,
        (Score::Mates(moves), _) => moves <= LONGEST_MATE,
        (best, second) => best.share() >= LEAST_SHARE && best.share() - second.share() >= LEAST_LEAD,
    }
}

impl Miner {
    pub(crate) fn new(quota: usize) -> Miner {
        Miner { engine: Engine::new(), quota, found: BTreeMap::new() }
    }

    fn think(&mut self, game: &Game, limits: Limits) -> Analysis {
        self.engine.think(game, &limits, &AtomicBool::new(false), |_| {})
    }

    fn two_best(&mut self, game: &Game, nodes: u64) -> Analysis {
        self.think(
            game,
            Limits {
                nodes: Some(nodes),
                lines: 2,
                skips_short_mates: nodes < CHECK_NODES,
                ..Limits::default()
            },
        )
    }

    /// The tactic of the one good move, if its theme is still wanted. Taking back is no puzzle.
    fn wanted(&self, game: &Game, analysis: &Analysis) -> Option<Tactic> {
        let tactic =
            Tactic::find(game.position(), analysis.lines.first().filter(|_| is_only_move(analysis))?)?;
        let (last, before) = game.last_moves().next()?;
        let takes_back =
            before.captured_by(last).is_some() && game.position().victim_cell(tactic.moves[0]) == last.to();
        let is_wanted =
            self.found.get(&PuzzleTheme::of(&tactic.motif)).is_none_or(|&count| count < self.quota);
        (is_wanted && !takes_back).then_some(tactic)
    }

    /// The tactic's moves for as long as each is the only one. A mate is whole, or no puzzle.
    fn solution(&mut self, game: &Game, tactic: &Tactic) -> Option<Vec<Move>> {
        let length = match tactic.motif {
            Motif::Mate(moves) => moves as usize,
            Motif::Hanging | Motif::Exchange | Motif::PinnedDefender { .. } | Motif::Promotion(_) => 1,
            _ => 2,
        };
        let (mut game, mut line, mut solution) = (game.clone(), tactic.moves.clone(), vec![tactic.moves[0]]);
        for left in (1..length).rev() {
            line.get(..2)?.iter().try_for_each(|&mv| game.try_play(mv).map(drop))?;
            let analysis = self.two_best(&game, CHECK_NODES);
            let Line { score, moves } = analysis.lines.first()?.clone();
            match tactic.motif {
                // Any mate in one is accepted.
                Motif::Mate(_)
                    if score == Score::Mates(left as u32) && (left == 1 || is_only_move(&analysis)) => {}
                Motif::Mate(_) => return None,
                _ if is_only_move(&analysis) && moves.first() == line.get(2) => {}
                _ => break,
            }
            solution.extend([line[1], *moves.first()?]);
            line = moves;
        }
        Some(solution)
    }

    /// The more often the levels below the Master miss the first move, the higher. Each further move adds a little.
    fn grade(&mut self, game: &Game, solution: &[Move]) -> u16 {
        let mut grade = SkillLevel::BEGINNER.rating() + 100 * (solution.len() as u16 / 2);
        for pair in SkillLevel::NAMED[..5].windows(2) {
            for seed in 1..=TRIES_A_LEVEL {
                let found =
                    self.think(game, Limits { level: pair[0], seed, ..Limits::default() }).best_move();
                grade += u16::from(found != Some(solution[0])) * (pair[1].rating() - pair[0].rating())
                    / TRIES_A_LEVEL as u16;
            }
        }
        grade / 10 * 10
    }

    fn puzzle_at(&mut self, game: &Game, scan: &Analysis) -> Option<Puzzle> {
        self.wanted(game, scan)?;
        let check = self.two_best(game, CHECK_NODES);
        let tactic = self.wanted(game, &check)?;
        let (solution, theme) = (self.solution(game, &tactic)?, PuzzleTheme::of(&tactic.motif));
        *self.found.entry(theme).or_default() += 1;
        let (grade, length) = (self.grade(game, &solution), solution.len());
        let line = Line {
            score: check.score(),
            moves: if theme == PuzzleTheme::Mate { solution } else { tactic.moves },
        };
        Some(Puzzle::new(game, (&line, length), theme, grade))
    }

    /// Plays one game of two players on from `start`, with levels that the seed chooses.
    pub(crate) fn mine(&mut self, start: &Game, seed: u64) -> Vec<Puzzle> {
        let (mut game, mut puzzles, mut prng) = (start.clone(), Vec::new(), Prng(mix(seed)));
        let level = prng.choose(&SkillLevel::NAMED[1..4]).unwrap_or(SkillLevel::CASUAL);
        // A tactic that is missed stays on the board, and must not be used again.
        let mut rest = 0;
        let (mut take_backs, mut better) = (0, None);
        for _ in 0..MAX_PLIES {
            let scan = self.two_best(&game, SCAN_NODES);
            if game.outcome().is_some()
                || matches!(scan.score(), Score::Centipawns(lead) if lead.abs() > HOPELESS)
            {
                break;
            }
            let puzzle = (rest == 0).then(|| self.puzzle_at(&game, &scan)).flatten();
            rest = if puzzle.is_some() { 2 * LONGEST_MATE } else { rest.saturating_sub(1) };
            puzzles.extend(puzzle);
            let is_winning = scan.score().share() > Score::Centipawns(BLUNDER).share();
            let last = game.last_moves().next().map(|(mv, _)| mv);
            if let Some(mv) =
                better.take().filter(|&mv| is_winning && Some(mv) != last && take_backs < TAKE_BACKS)
            {
                game.go_to(game.parent(game.current()).unwrap_or(Game::ROOT));
                game.try_play(mv);
                take_backs += 1;
                continue;
            }
            better = scan.best_move();
            let mv =
                self.think(&game, Limits { level, seed: mix(seed) | 1, ..Limits::default() }).best_move();
            mv.and_then(|mv| game.try_play(mv));
        }
        puzzles
    }
}
