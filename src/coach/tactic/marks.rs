//! A tactic on the board: its first move, and an arrow for each attack that the motif is made of.
//!
//! A *motif* is the pattern of a tactic, such as a fork or a pin.

use super::{Motif, Tactic};
use crate::diagram::Mark;
use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::{Brush, Cell, Drawing};

/// The opacity of the tint under the piece that makes the first move, from 0 to 1.
const ORIGIN_TINT_OPACITY: f32 = 0.45;

/// The weight of the arrow for the first move, from 0 to 1.
const MOVE_ARROW_WEIGHT: f32 = 1.0;

/// The weight of the arrows for the motif, from 0 to 1. They are lighter, so that the move stands out.
const MOTIF_ARROW_WEIGHT: f32 = 0.6;

/// The colour of the arrows for the motif.
const MOTIF_BRUSH: Brush = Brush::Yellow;

/// An arrow that shows a part of a motif, usually from a piece to what it attacks.
struct MotifArrow {
    from: Cell,
    to: Cell,
}

impl Tactic {
    /// Returns marks for the piece that moves first, for its route, and for what it takes or then attacks.
    pub(crate) fn marks(&self, colour: Rgb) -> Vec<Mark> {
        let mv = self.first_move();
        let mut marks = Vec::new();

        if let Some(from) = mv.from().cell() {
            marks.push(Mark::Tint(Location::Cell(from), colour, ORIGIN_TINT_OPACITY));
        }
        marks.push(self.first_move_mark(colour));
        if self.position.captured_by(mv).is_some() {
            marks.push(Mark::Capture(self.position.victim_cell(mv), colour));
        }

        for arrow in self.motif_arrows() {
            marks.push(Mark::Arrow(arrow.from, arrow.to, Rgb::brush(MOTIF_BRUSH), MOTIF_ARROW_WEIGHT));
            marks.push(Mark::Capture(arrow.to, colour));
        }
        marks
    }

    /// Returns the tactic as plain arrows, which a game file can hold. The first move is drawn with `brush`.
    pub(in crate::coach) fn drawings(&self, brush: Brush) -> Vec<Drawing> {
        let mv = self.first_move();
        let to = self.position.target(mv);
        // A move that starts on no cell is drawn from its target to its target, which shows as a ring.
        let from = mv.from().cell().unwrap_or(to);

        let mut drawings = vec![Drawing { from, to, brush }];
        for arrow in self.motif_arrows() {
            drawings.push(Drawing { from: arrow.from, to: arrow.to, brush: MOTIF_BRUSH });
        }
        drawings
    }

    /// Returns a line along the route of the first move, or the move's usual mark if it has no route.
    fn first_move_mark(&self, colour: Rgb) -> Mark {
        let mv = self.first_move();
        if let Some(from) = mv.from().cell()
            && let Some(route) = self.position.routes(from).remove(&self.position.target(mv))
        {
            return Mark::Attack(route, colour);
        }
        Mark::for_move(&self.position, mv, colour, MOVE_ARROW_WEIGHT)
    }

    /// Returns the attacks that the first move makes or relies on, or the rest of a pawn's run.
    fn motif_arrows(&self) -> Vec<MotifArrow> {
        let arrow = |from, to| MotifArrow { from, to };
        let moved_piece = self.first_move().to();

        match self.motif {
            Motif::Fork(ref targets) => targets.iter().map(|&target| arrow(moved_piece, target)).collect(),
            Motif::Pin { pinner, front, back } => vec![arrow(moved_piece, front), arrow(pinner, back)],
            Motif::PinnedDefender { pinner, .. } => match self.position.king(self.victim) {
                Some(king) => vec![arrow(pinner, king)],
                None => Vec::new(),
            },
            Motif::Skewer { front, back } => vec![arrow(moved_piece, front), arrow(front, back)],
            Motif::DiscoveredAttack { attacker, target } => vec![arrow(attacker, target)],
            Motif::Promotion(cell) if cell != moved_piece => vec![arrow(moved_piece, cell)],
            Motif::Mate(_) | Motif::Hanging | Motif::Exchange | Motif::Promotion(_) => Vec::new(),
        }
    }
}
