//! A tactic in words: its name, and a description that names the pieces and their cells.

use super::{Motif, Tactic};
use crate::aids::{describe_pieces, position_after, value_at_stake};
use crate::coach::move_text::describe_move;
use crate::notation::{NotationStyle, cell_name, describe_piece};
use crate::rules::Position;

impl Tactic {
    /// Returns the name of the tactic as it stands in a sentence, such as "a fork" or "mate".
    pub(crate) fn name(&self) -> &'static str {
        match self.motif {
            Motif::Mate(_) if self.variant_has_checkmate() => "mate",
            Motif::Mate(_) => "a win",
            Motif::Hanging => "a free capture",
            Motif::Exchange => "a winning exchange",
            Motif::Fork(_) => "a fork",
            Motif::Pin { .. } | Motif::PinnedDefender { .. } => "a pin",
            Motif::Skewer { .. } => "a skewer",
            Motif::DiscoveredAttack { .. } => "a discovered attack",
            Motif::Promotion(_) => "a promotion",
        }
    }

    /// Describes the first move and its point, in lower case and without a full stop: "the knight on d5 goes
    /// to c7, and forks the king on e8 and the rook on a8".
    pub(crate) fn describe(&self, style: NotationStyle) -> String {
        let first_move = describe_move(&self.position, self.first_move(), style);
        let point = self.describe_point(style);
        first_move + &point
    }

    /// Says what the first move achieves. The text continues the description of that move, so it starts with
    /// a comma or a semicolon.
    fn describe_point(&self, style: NotationStyle) -> String {
        let mv = self.first_move();
        let after_move = position_after(&self.position, mv);
        let piece = |cell| describe_piece(&after_move, cell, style);
        let mates = if self.variant_has_checkmate() { "mates" } else { "wins" };

        match self.motif {
            Motif::Mate(1) => format!(", and {mates}"),
            Motif::Mate(moves) => format!(", and {mates} in {moves}"),
            Motif::Hanging => ", and nothing can take back".into(),
            Motif::PinnedDefender { defender, pinner } => {
                format!("; {} cannot take back, since {} pins it to the king", piece(defender), piece(pinner))
            }
            Motif::Exchange => self.describe_exchange(&after_move),
            Motif::Fork(ref targets) => {
                format!(", and forks {}", describe_pieces(&after_move, targets, style))
            }
            Motif::Pin { pinner, front, back } if pinner == mv.to() => {
                format!(", and pins {} to {}", piece(front), piece(back))
            }
            Motif::Pin { pinner, front, back } => {
                format!(", and attacks {}, which {} pins to {}", piece(front), piece(pinner), piece(back))
            }
            Motif::Skewer { front, back } => {
                format!(", and skewers {} and, behind it, {}", piece(front), piece(back))
            }
            Motif::DiscoveredAttack { attacker, target } => {
                format!(", so that {} attacks {}", piece(attacker), piece(target))
            }
            Motif::Promotion(_) if mv.promotion().is_some() => ", and promotes".into(),
            Motif::Promotion(cell) => {
                format!(", on its way to promote on {}", cell_name(self.position.variant(), cell, style))
            }
        }
    }

    /// Says why a capture wins material although it can be taken back.
    fn describe_exchange(&self, after_capture: &Position) -> String {
        let before = &self.position;
        let capture = self.first_move();

        if let Some(taken) = before.captured_by(capture)
            && let Some(capturer) = before.moving_piece(capture.from())
        {
            let value_taken = value_at_stake(before, before.victim_cell(capture));
            let value_risked = value_at_stake(after_capture, capture.to());
            if value_taken > value_risked {
                let taken_name = &before.variant().piece(taken.kind).name;
                let capturer_name = &before.variant().piece(capturer.kind).name;
                return format!(", and the {taken_name} is worth more than the {capturer_name}");
            }
        }
        ", and the captures that follow there win material".into()
    }

    /// Returns whether the variant has a king that can be checkmated. The others are won in some other way.
    fn variant_has_checkmate(&self) -> bool {
        self.position.variant().king().is_some()
    }
}
