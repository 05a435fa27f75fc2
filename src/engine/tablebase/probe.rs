//! Lets the computer player answer from the tablebases, in place of a search.

use super::dtm::Dtm;
use super::store::{RankedMove, Tablebases};
use crate::engine::{Analysis, Limits, Line, Score, SkillLevel};
use crate::rules::{Outcome, Position};

/// Returns the best lines by the tables, as many as the limits ask for.
///
/// Returns `None` if there is no table for the position, or if the skill level is meant to make mistakes.
pub(in crate::engine) fn probe_root(
    tablebases: &Tablebases,
    position: &Position,
    limits: &Limits,
) -> Option<Analysis> {
    if limits.level != SkillLevel::MASTER {
        return None;
    }
    let mut ranked_moves = tablebases.ranked_moves(position)?;
    limits.restrict_root_moves(&mut ranked_moves, |ranked_move| ranked_move.mv);
    ranked_moves.truncate(limits.line_count.max(1));

    let lines: Vec<Line> = ranked_moves.iter().map(|first| play_out(tablebases, position, first)).collect();

    // Nothing was searched, so the length of the best line stands in for the depth.
    let best_line = lines.first()?;
    let depth = u8::try_from(best_line.moves.len()).unwrap_or(u8::MAX);
    Some(Analysis { depth, lines, ..Analysis::default() })
}

/// Returns the line of perfect play from this first move to the mate. A move that draws is not followed.
fn play_out(tablebases: &Tablebases, start: &Position, first: &RankedMove) -> Line {
    let draw_score = Score::Centipawns(0);
    let mate_score = match first.result.decode() {
        Dtm::Win(moves) => Score::Mates(moves),
        Dtm::Loss(moves) => Score::Mated(moves),
        Dtm::Draw => return Line { score: draw_score, moves: vec![first.mv] },
    };

    let mut position = start.clone();
    let mut moves = Vec::new();
    let mut next_move = Some(first.mv);
    while let Some(mv) = next_move {
        moves.push(mv);
        position.play_unchecked(mv);

        // The tables know nothing of the fifty-move rule, which may end the game before the mate.
        if matches!(position.outcome(), Some(Outcome::Draw(_))) {
            return Line { score: draw_score, moves };
        }
        next_move = tablebases.best_move(&position);
    }
    Line { score: mate_score, moves }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::engine::Engine;
    use crate::engine::tablebase::Material;
    use crate::fixtures;
    use crate::notation::{read_move, read_position};
    use crate::rules::{Game, Variant};

    /// Lets the engine think one ply deep, which is far too shallow to find these mates by search.
    fn think_one_ply(engine: &mut Engine, game: &Game, limits: Limits) -> Analysis {
        let limits = Limits { depth: Some(1), ..limits };
        engine.think(game, &limits, &AtomicBool::new(false), |_| ())
    }

    /// Builds the table for king and queen against king, and returns that material.
    fn build_queen_table(tablebases: &Tablebases, variant: &Variant) -> Material {
        let material = Material::parse(variant, "KQ-K").unwrap();
        tablebases.build(variant, material, &AtomicBool::new(false), |_, _| ()).unwrap();
        material
    }

    #[test]
    fn the_engine_plays_the_longest_queen_ending_from_a_cached_table() {
        let variant = fixtures::variant("raumschach");
        let folder = tempfile::tempdir().unwrap();

        let earlier_run = Tablebases::new(Some(folder.path().into()));
        let material = build_queen_table(&earlier_run, &variant);
        let (_, hardest_position) = earlier_run.summary(&variant, material).unwrap().longest_mate.unwrap();

        let mut game = Game::new(hardest_position);
        let mut engine = Engine::new();
        engine.use_tablebases(Tablebases::new(Some(folder.path().into())));

        // Only the Master plays from the tables.
        let by_expert = think_one_ply(&mut engine, &game, Limits::for_level(SkillLevel::EXPERT));
        assert_ne!(by_expert.score(), Score::Mates(8));

        let with_three_lines =
            think_one_ply(&mut engine, &game, Limits { line_count: 3, ..Limits::default() });
        assert_eq!(with_three_lines.lines.len(), 3);

        // The longest mate with a queen takes 8 moves, which are 15 plies.
        for plies_left in (1..=15_u32).rev() {
            let moves_left = plies_left.div_ceil(2);
            let is_winner_to_move = plies_left % 2 == 1;
            let expected =
                if is_winner_to_move { Score::Mates(moves_left) } else { Score::Mated(moves_left) };

            let analysis = think_one_ply(&mut engine, &game, Limits::default());
            assert_eq!(analysis.score(), expected);
            game.try_play(analysis.best_move().unwrap()).unwrap();
        }
        assert!(matches!(game.outcome(), Some(Outcome::Win { .. })));
    }

    #[test]
    fn a_blunder_and_a_mate_that_comes_too_late_are_draws() {
        let variant = fixtures::variant("raumschach");
        let tablebases = Tablebases::new(None);
        build_queen_table(&tablebases, &variant);
        let score = |position, limits| probe_root(&tablebases, position, &limits).unwrap().score();

        let pieces = "White: K Aa1, Q Ae3. Black: K Cc4.";
        let won = read_position(&variant, pieces).unwrap();
        assert!(matches!(score(&won, Limits::default()), Score::Mates(_)));

        // This puts the queen next to Black's king, where nothing guards it.
        let blunder = read_move(&won, "Ae3Cc3").unwrap();
        assert_eq!(
            score(&won, Limits { judged_move: Some(blunder), ..Limits::default() }),
            Score::Centipawns(0)
        );

        // The fifty-move rule ends the game after 100 quiet turns.
        let nearly_drawn = read_position(&variant, &format!("{pieces} Quiet turns 98.")).unwrap();
        assert_eq!(score(&nearly_drawn, Limits::default()), Score::Centipawns(0));
    }
}
