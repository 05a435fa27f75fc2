//! Move generation. The fast road takes a set of targets at a time from the attack tables, and
//! keeps the legal ones by pins and check masks; `legality` is the general road.

pub(super) mod attack_tables;
mod attacks;
pub(super) mod castling;
mod drops;
mod freezing;
pub(super) mod illegal_move;
mod legality;
mod mating_material;
mod move_table;
mod perft;
pub(super) mod pins;
mod platform_moves;
mod pseudo_legal;
mod reference;
pub(super) mod route;
mod sight;
mod sliders;

use pins::CheckInfo;

use crate::rules::board::cell_set::{CellSet, by_width};
use crate::rules::cpu::with_cpu_features;
use crate::rules::{Cell, Kind, Move, MoveType, Origin, Position};

/// Which of the legal moves are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    /// Captures and promotions.
    Tactical,
    Captures,
}

/// Takes moves in bulk, so that counting them need not spell them out.
pub(in crate::rules) trait MoveSink {
    fn count(&self) -> u64;
    fn one(&mut self, mv: Move);
    fn many<const W: usize>(&mut self, from: Origin, targets: CellSet<W>, promotion: Option<Kind>);
}

impl MoveSink for Vec<Move> {
    fn count(&self) -> u64 {
        self.len() as u64
    }

    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.push(mv);
    }

    #[inline(always)]
    fn many<const W: usize>(&mut self, from: Origin, targets: CellSet<W>, promotion: Option<Kind>) {
        for to in targets {
            self.push(Move::plain(from, to).promoting(promotion));
        }
    }
}

impl MoveSink for u64 {
    fn count(&self) -> u64 {
        *self
    }

    #[inline(always)]
    fn one(&mut self, _: Move) {
        *self += 1;
    }

    #[inline(always)]
    fn many<const W: usize>(&mut self, _: Origin, targets: CellSet<W>, _: Option<Kind>) {
        *self += u64::from(targets.len());
    }
}

impl Position {
    /// Empty once a mate or a taken king has ended the game. The draw rules play no part here. The
    /// order may change in any release.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(128);
        self.push_legal_moves(Scope::All, &mut moves);
        moves
    }

    /// Adds to a list that a search can use again and again.
    pub(crate) fn push_legal_moves(&self, scope: Scope, moves: &mut Vec<Move>) {
        if !self.is_decided() {
            by_width!(self.variant, W => self.generate::<W>(scope, moves));
        }
    }

    /// How many moves the player on turn has, whether or not the game is decided.
    pub(crate) fn count_moves(&self) -> u64 {
        let mut count = 0;
        by_width!(self.variant, W => self.generate::<W>(Scope::All, &mut count));
        count
    }

    /// Whether captures are forced, and the player on turn has one.
    pub(crate) fn must_capture(&self) -> bool {
        let mut count = 0;
        if self.variant.game_rules.forced_capture {
            by_width!(self.variant, W => self.generate_by_all_rules::<W>(Scope::Captures, &mut count));
        }
        count > 0
    }

    #[inline(always)]
    fn generate<const W: usize>(&self, scope: Scope, sink: &mut impl MoveSink) {
        if let Some(table) = self.variant.attack_tables.move_table::<W>()
            && !self.variant.has_reserves()
            && with_cpu_features::<2, _>(
                #[inline(always)]
                || match table.is_wide {
                    true => table.generate_legal::<true>(self, scope, sink),
                    false => table.generate_legal::<false>(self, scope, sink),
                },
            )
        {
            if scope == Scope::All && self.variant.has_castling() {
                self.castlings().for_each(|mv| sink.one(mv));
            }
        } else if self.variant.is_plain {
            with_cpu_features::<W, _>(
                #[inline(always)]
                || self.generate_unforced::<W, true>(scope, sink),
            );
        } else {
            self.generate_by_all_rules::<W>(scope, sink);
        }
    }

    #[inline(never)]
    fn generate_by_all_rules<const W: usize>(&self, scope: Scope, sink: &mut impl MoveSink) {
        let mut unforced = |scope| {
            let before = sink.count();
            self.generate_unforced::<W, false>(scope, sink);
            sink.count() > before
        };
        if !(self.variant.game_rules.forced_capture && scope != Scope::Captures && unforced(Scope::Captures))
        {
            unforced(scope);
        }
    }

    #[inline(always)]
    fn generate_unforced<const W: usize, const PLAIN: bool>(&self, scope: Scope, sink: &mut impl MoveSink) {
        let (own, occupied) = (self.cells_of::<W>(self.turn()), self.occupied::<W>());
        let frozen = if PLAIN { CellSet::EMPTY } else { self.frozen() };
        let check_info = CheckInfo::new(self, occupied, frozen);
        if !self.must_place_king() {
            let tested = match self.variant.pins_suffice {
                false => own - frozen,
                true if !PLAIN && self.variant.has_freezing => {
                    self.unforeseen_by_pins(own - frozen, frozen, check_info.pinned)
                }
                true => CellSet::EMPTY,
            };
            let closed = if PLAIN { occupied } else { occupied | self.vacant_cells() };
            for from in own - frozen - tested {
                self.generate_for::<W, PLAIN>(from, scope, &check_info, (occupied - own, closed), sink);
            }
            if !tested.is_empty() {
                self.generate_and_test(tested, scope, sink);
            }
            if scope == Scope::All && self.variant.has_castling() {
                self.castlings().for_each(|mv| sink.one(mv));
            }
            if !PLAIN && scope != Scope::Captures && self.variant.has_platforms() {
                self.generate_platform_moves(scope, sink);
            }
        }
        if scope == Scope::All && self.variant.has_reserves() {
            self.generate_drops(&check_info, sink);
        }
    }

    /// Whether a piece can pass over the cell.
    pub(in crate::rules) fn is_passable(&self, cell: Cell) -> bool {
        self.variant.board.passed_with(cell).all(|cell| self.piece_on(cell).is_none())
    }

    /// No quiet move can end on a `closed` cell.
    #[inline(always)]
    fn generate_for<const W: usize, const PLAIN: bool>(
        &self,
        from: Cell,
        scope: Scope,
        check_info: &CheckInfo<W>,
        (enemies, closed): (CellSet<W>, CellSet<W>),
        sink: &mut impl MoveSink,
    ) {
        let Some(piece) = self.piece_on(from) else { return };
        let (variant, occupied) = (&*self.variant, &check_info.occupied);
        let attacks = variant.attacks(piece, from, occupied);
        let quiet = match variant.attack_tables.quiet_moves(piece) {
            Some(table) => table.cells(variant, from, occupied),
            None => attacks,
        };
        let (origin, piece_type, mut victims) =
            (Origin::Cell(from), variant.piece(piece.kind), attacks & enemies);
        if !PLAIN && piece_type.captures_remotely && !victims.is_empty() {
            if piece_type.double_step {
                return self.generate_and_test(CellSet::<W>::of(from), scope, sink);
            }
            let remote = victims - variant.attack_tables.moving_attacks(piece).cells(variant, from, occupied);
            let moves = remote.into_iter().map(|victim| Move::new(from, victim, MoveType::Remote));
            moves.filter(|&mv| self.test_move(mv).is_ok()).for_each(|mv| sink.one(mv));
            victims -= remote;
        }
        let targets = victims | (quiet - closed);
        if !piece_type.double_step && piece_type.promotions.is_empty() {
            let wanted = if scope == Scope::All { targets } else { targets & enemies };
            return sink.many(origin, check_info.legal_targets(Some(from), wanted), None);
        }
        if variant.game_rules.en_passant
            && piece_type.double_step
            && self.state.en_passant_rights.iter().flatten().any(|p| {
                if PLAIN {
                    attacks.has(p.skipped)
                } else {
                    variant.board.passed_with(p.skipped).any(|cell| attacks.has(cell))
                }
            })
        {
            // En passant empties two cells, which no pin foresees.
            return self.generate_and_test(CellSet::<W>::of(from), scope, sink);
        }
        let mut last = variant.attack_tables.promotion_zone::<W>(piece);
        if !PLAIN && variant.has_platforms() {
            last -= self.platforms().deferring(variant, piece.owner).collect();
        }
        let safe = check_info.legal_targets(
            Some(from),
            match scope {
                Scope::All => targets,
                Scope::Tactical => targets & (enemies | last),
                Scope::Captures => victims,
            },
        );
        sink.many(origin, safe - last, None);
        if safe.meets(last) {
            piece_type.promotions.iter().for_each(|&kind| sink.many(origin, safe & last, Some(kind)));
        }
        if piece.unmoved && scope != Scope::Captures {
            let mut taken = targets | closed;
            for step in &variant.attack_tables.double_steps[from.index()] {
                if occupied.has(step.skipped)
                    || taken.has(step.pawn)
                    || !PLAIN && variant.board.is_projected() && !self.is_passable(step.skipped)
                {
                    continue;
                }
                taken = taken.with(step.pawn);
                if !check_info.allows(from, step.pawn) {
                    continue;
                }
                let mv = Move::new(from, step.pawn, MoveType::DoubleStep);
                if last.has(step.pawn) {
                    piece_type.promotions.iter().for_each(|&kind| sink.one(mv.promoting(Some(kind))));
                } else if scope == Scope::All {
                    sink.one(mv);
                }
            }
        }
    }
}
