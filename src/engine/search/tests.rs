//! The search's short cuts, held to the rules and to a fresh evaluation.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::move_picker::Quiets;
use super::tt::TranspositionTable;
use super::*;
use crate::engine::eval::Evaluator;
use crate::engine::tests::every_variant;
use crate::engine::{Limits, Prng};
use crate::notation::write_position;
use crate::rules::{Game, by_width};

impl<const W: usize> Searcher<'_, W> {
    fn check_random_line(&mut self, prng: &mut Prng, earlier: &mut Vec<Move>) -> i32 {
        if self.ply == 150 || self.position.outcome().is_some() {
            return 0;
        }
        let mv = self.check_node(prng, earlier);
        self.after(Some(mv), (0, 1), |next, _, _| next.check_random_line(prng, earlier))
    }

    /// Gives a move to go on with. `earlier` holds moves of other positions, to offer as the TT move and
    /// the killer. Its large values must stay out of the recursion.
    #[inline(never)]
    fn check_node(&mut self, prng: &mut Prng, earlier: &mut Vec<Move>) -> Move {
        let (shared, eval, position) = (self.shared, self.static_eval(), self.position.clone());
        let text = format!("{}: {}", position.variant().id(), write_position(&position));
        let fresh = AttackMap::<W>::of(shared.evaluator, &position);
        let lead = shared.evaluator.evaluate(&position, &fresh, (shared.root_player, shared.opponents), true);
        assert_eq!(eval, self.for_mover(lead).clamp(1 - LIMIT, LIMIT - 1), "{text}");
        assert_eq!(self.in_check(), position.in_check(position.turn()), "{text}");

        let legal = position.legal_moves();
        earlier.push(prng.pick(&legal));
        let mut recent = || prng.pick(&earlier[earlier.len().saturating_sub(6)..]);
        self.stack[self.ply].killer = Some(recent()).filter(|mv| !mv.is(MoveType::EnPassant));
        self.start_picking(Quiets::All, Some(recent()));
        let picked: Vec<_> = std::iter::from_fn(|| self.next_move()).map(|pick| pick.mv).collect();
        assert_eq!(picked.len(), legal.len(), "{text}");
        assert_eq!(picked.iter().collect::<HashSet<_>>(), legal.iter().collect(), "{text}");

        // The picker's first moves are the captures and checks, which chance alone seldom plays.
        let among = if prng.below(3) == 0 { 1 } else { picked.len() };
        prng.pick(&picked[..among])
    }
}

#[test]
fn the_picker_gives_the_legal_moves_and_the_updated_map_gives_a_fresh_evaluation() {
    let (limits, stop, mut tt, mut prng) =
        (Limits::default(), AtomicBool::new(false), TranspositionTable::default(), Prng(1));
    tt.prepare(0);
    for variant in every_variant() {
        let (game, evaluator) = (Game::new(Position::start(&variant)), Evaluator::new(&variant).unwrap());
        let (shared, mut history) = (
            SharedSearch::new(&game, &limits, &evaluator, &tt, 0, &stop, Instant::now()),
            History::new(&variant),
        );
        for _ in 0..if variant.board.cell_count() > 200 { 2 } else { 12 } {
            by_width!(variant, W => Searcher::<W>::new(&shared, &mut history).check_random_line(&mut prng, &mut Vec::new()));
        }
    }
}
