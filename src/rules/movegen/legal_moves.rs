//! The entry points of legal move generation, which choose the fastest generator that is right for
//! the variant and the position.
//!
//! The generators are compiled several times over, by two constant parameters:
//!
//! - `W` is the number of 64-bit words in a set of cells. `by_width!` picks it for the board.
//! - `PLAIN` is true for a variant without freezing, platforms, projection, forced captures and
//!   remote captures. The tests for those rules are then left out of the compiled code.
//!
//! Most functions are `#[inline(always)]`, since only inlined code gains from [`with_cpu_features`].

use super::move_sink::MoveSink;
use super::move_table::MOVE_TABLE_WORDS;
use super::piece_moves::{ALL_RULES, PLAIN_RULES, TargetMasks};
use super::pins::CheckInfo;
use super::sliders::{NARROW_BOARD, WIDE_BOARD};
use crate::rules::cpu::with_cpu_features;
use crate::rules::{CellSet, Move, Position, by_width};

/// How many moves a new list has space for, so that it seldom has to grow.
pub(super) const MOVE_LIST_CAPACITY: usize = 128;

/// Which of the legal moves are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    /// Captures and promotions.
    Tactical,
    Captures,
}

impl Position {
    /// Returns the legal moves of the player to move. Their order may change in any release.
    ///
    /// The list is empty once a mate or a taken king has ended the game. The draw rules play no
    /// part here.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(MOVE_LIST_CAPACITY);
        self.push_legal_moves(Scope::All, &mut moves);
        moves
    }

    /// Appends the legal moves within `scope` to `moves`, so that a search can reuse its list.
    pub(crate) fn push_legal_moves(&self, scope: Scope, moves: &mut Vec<Move>) {
        if !self.is_decided() {
            by_width!(self.variant, W => self.generate::<W>(scope, moves));
        }
    }

    /// Returns how many moves the player to move has, whether or not the game is decided.
    pub(crate) fn count_moves(&self) -> u64 {
        let mut count = 0;
        by_width!(self.variant, W => self.generate::<W>(Scope::All, &mut count));
        count
    }

    /// Returns whether the variant forces captures and the player to move has one.
    pub(crate) fn must_capture(&self) -> bool {
        if !self.variant.game_rules.has_forced_capture {
            return false;
        }
        let mut capture_count: u64 = 0;
        by_width!(self.variant, W => self.generate_by_all_rules::<W>(Scope::Captures, &mut capture_count));
        capture_count > 0
    }

    /// Adds the legal moves within `scope` to `sink`, by the fastest generator that applies.
    #[inline(always)]
    fn generate<const W: usize>(&self, scope: Scope, sink: &mut impl MoveSink) {
        if self.try_generate_by_move_table::<W>(scope, sink) {
            self.generate_castlings(scope, sink);
        } else if self.variant.is_plain {
            with_cpu_features::<W, _>(
                #[inline(always)]
                || self.generate_unforced::<W, PLAIN_RULES>(scope, sink),
            );
        } else {
            self.generate_by_all_rules::<W>(scope, sink);
        }
    }

    /// Adds the legal moves other than castling from the variant's move table. Returns `false`, and
    /// adds nothing, if there is no such table or it cannot handle this position.
    #[inline(always)]
    fn try_generate_by_move_table<const W: usize>(&self, scope: Scope, sink: &mut impl MoveSink) -> bool {
        let Some(table) = self.variant.attack_tables.move_table::<W>() else {
            return false;
        };
        // The move table knows nothing of drops.
        if self.variant.has_reserves() {
            return false;
        }

        with_cpu_features::<MOVE_TABLE_WORDS, _>(
            #[inline(always)]
            || {
                if table.is_wide {
                    table.try_generate_legal::<WIDE_BOARD>(self, scope, sink)
                } else {
                    table.try_generate_legal::<NARROW_BOARD>(self, scope, sink)
                }
            },
        )
    }

    /// Adds the legal moves in any variant. Where captures are forced and the player has one, it
    /// adds only the captures.
    #[inline(never)]
    fn generate_by_all_rules<const W: usize>(&self, scope: Scope, sink: &mut impl MoveSink) {
        if self.variant.game_rules.has_forced_capture && scope != Scope::Captures {
            let count_before = sink.count();
            self.generate_unforced_by_all_rules::<W>(Scope::Captures, sink);
            let has_capture = sink.count() > count_before;
            if has_capture {
                return;
            }
        }
        self.generate_unforced_by_all_rules::<W>(scope, sink);
    }

    /// Calls [`Position::generate_unforced`] for any variant. Both calls above go through this
    /// function so that they can share one copy of the large inlined generator.
    fn generate_unforced_by_all_rules<const W: usize>(&self, scope: Scope, sink: &mut impl MoveSink) {
        self.generate_unforced::<W, ALL_RULES>(scope, sink);
    }

    /// Adds the moves that are legal if captures are not forced: those of the pieces on the board,
    /// then castlings, platform moves and drops.
    #[inline(always)]
    fn generate_unforced<const W: usize, const PLAIN: bool>(&self, scope: Scope, sink: &mut impl MoveSink) {
        let own = self.cells_of::<W>(self.turn());
        let occupied = self.occupied::<W>();
        let frozen = if PLAIN { CellSet::EMPTY } else { self.frozen_set() };
        let check_info = CheckInfo::new(self, occupied, frozen);

        if !self.must_place_king() {
            let movable = own - frozen;
            let needing_tests = self.pieces_needing_tests::<W, PLAIN>(&movable, &frozen, &check_info);
            let masks = TargetMasks {
                capturable: occupied - own,
                closed: if PLAIN { occupied } else { occupied | self.vacant_cells() },
            };

            for from in movable - needing_tests {
                self.generate_piece_moves::<W, PLAIN>(from, scope, &check_info, &masks, sink);
            }
            if !needing_tests.is_empty() {
                self.generate_and_test(needing_tests, scope, sink);
            }

            self.generate_castlings(scope, sink);
            if !PLAIN && scope != Scope::Captures && self.variant.has_platforms() {
                self.generate_platform_moves(scope, sink);
            }
        }

        if scope == Scope::All && self.variant.has_reserves() {
            self.generate_drops(&check_info, sink);
        }
    }

    /// Returns the `movable` pieces whose moves must be tested one by one, because pins and check
    /// masks cannot tell which of them are legal.
    #[inline(always)]
    fn pieces_needing_tests<const W: usize, const PLAIN: bool>(
        &self,
        movable: &CellSet<W>,
        frozen: &CellSet<W>,
        check_info: &CheckInfo<W>,
    ) -> CellSet<W> {
        if !self.variant.pins_suffice {
            *movable
        } else if !PLAIN && self.variant.has_freezing {
            self.pieces_needing_tests_for_freezing(*movable, *frozen, check_info.pinned)
        } else {
            CellSet::EMPTY
        }
    }

    /// Adds the legal castlings, if `scope` includes quiet moves.
    #[inline(always)]
    fn generate_castlings(&self, scope: Scope, sink: &mut impl MoveSink) {
        if scope == Scope::All && self.variant.has_castling() {
            for castling in self.legal_castlings() {
                sink.add_move(castling);
            }
        }
    }
}
