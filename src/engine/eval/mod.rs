//! Static evaluation: a weighted sum of features, tapered from the middle game to the endgame. All
//! that the features know of a variant comes from its geometry.

mod attack_map;
mod endgame;
mod features;
mod geometry;
mod pawns;
mod piece_values;
mod sample;
mod see;
mod tally;
mod terms;
mod weights;

pub(crate) use attack_map::AttackMap;
pub(crate) use pawns::PawnTable;
pub(crate) use piece_values::{PAWN, PieceClass};
pub(crate) use sample::FeatureVector;
pub(crate) use weights::{Weights, WeightsError, weights_file};

use std::path::Path;
use std::sync::Arc;

use endgame::FULL_SCALE;
use features::FeatureCounter;
use geometry::BoardGeometry;
use piece_values::{CLASSES, PieceValue};
use tally::{MIDDLE_GAME, Tally, Tapered, Trace};
use terms::{PieceTerm, Term};

use crate::rules::{Cell, Kind, Mechanism, Modality, Move, Piece, Player, Position, Variant, When, by_width};

/// Beyond this a score means mate.
pub(crate) const LIMIT: i32 = 28_000;
/// For outliving one of two opponents.
const SURVIVAL: i32 = 600;

/// Under these a pseudo-legal move is illegal only if the king steps into an attack or the piece is pinned.
const PLAIN_MOVES: &[Mechanism] = {
    use Mechanism::*;
    &[ThirdPlayer, TakeAll, Seams, Castling, DoubleStep, FirstMove]
};

/// Under these too, what a piece attacks depends only on which cells are filled.
const LOCAL_ATTACKS: &[Mechanism] = {
    use Mechanism::*;
    &[
        Drops,
        Recruitment,
        BlockableLeap,
        BlockableDoubleStep,
        Region,
        Via,
        RemoteCapture,
        Transfer,
        MissingCells,
        ForcedCapture,
        Extinction,
    ]
};

/// What the engine knows of one kind of piece.
#[derive(Debug)]
pub(crate) struct KindEval {
    kind: Kind,
    /// In centipawns, for exchanges; 0 for a king.
    pub value: i32,
    pub class: PieceClass,
    /// Its moves are just the cells that it attacks.
    pub moves_as_it_attacks: bool,
    mean_mobility: f32,
    slides: bool,
    /// A piece can be in its way without standing on a cell that it attacks.
    has_hidden_blockers: bool,
    gives_checks: bool,
    mates_alone: bool,
    term_scores: [Tapered; PieceTerm::SLOTS],
    /// The piece-square table, by cell and then owner.
    by_cell: Vec<[Tapered; 3]>,
    by_mobility: Vec<Tapered>,
}

#[derive(Debug)]
pub(crate) struct Evaluator {
    variant: Arc<Variant>,
    /// By kind, from geometry alone.
    piece_values: Vec<PieceValue>,
    pub geometry: BoardGeometry,
    weights: Weights,
    term_scores: [Tapered; Term::SLOTS],
    kinds: Vec<KindEval>,
    /// The kind that makes up the pawn structure. Its attacks depend on nothing but its cell.
    pub pawn: Option<Kind>,
    /// The most valuable kind, and 256 times the eighths of its usual mobility that one cell is.
    strongest: (Kind, i32),
    /// The value of the strongest army's officers at the start.
    pub start_non_pawn: i32,
    pub has_plain_moves: bool,
    /// Whether an attack map can be updated from the one before.
    pub has_local_attacks: bool,
    has_reserves: bool,
    is_space: bool,
}

impl Evaluator {
    /// With the variant's own weights, if it has any.
    pub(crate) fn new(variant: &Arc<Variant>) -> Result<Evaluator, WeightsError> {
        let evaluator = Evaluator::untuned(variant);
        let weights = evaluator.weights.clone().with_own(variant, &evaluator.piece_values)?;
        Ok(evaluator.with_weights(weights))
    }

    /// With the weights of this file in their place.
    pub(crate) fn from_file(variant: &Arc<Variant>, path: &Path) -> Result<Evaluator, WeightsError> {
        let evaluator = Evaluator::untuned(variant);
        let weights = evaluator.weights.clone().with_file(variant, &evaluator.piece_values, path)?;
        Ok(evaluator.with_weights(weights))
    }

    /// With the generic weights.
    pub(crate) fn untuned(variant: &Arc<Variant>) -> Evaluator {
        variant.compile_tables();
        let piece_values = by_width!(variant, W => piece_values::estimate::<W>(variant));
        let has_local_attacks = variant.mechanism_beyond(&[PLAIN_MOVES, LOCAL_ATTACKS].concat()).is_none();
        let kinds: Vec<_> =
            variant.kinds().map(|kind| KindEval::new(variant, kind, &piece_values[kind.index()])).collect();
        let is_plain_pawn = |kind: &&KindEval| {
            let mut rules = variant.piece(kind.kind).move_rules.iter();
            kind.class == PieceClass::Pawn
                && !(kind.slides || kind.has_hidden_blockers)
                && rules.all(|rule| rule.when == When::Always || rule.modality == Modality::Move)
        };
        let strongest = kinds.iter().max_by_key(|kind| (kind.gives_checks, kind.value));
        let weights = Weights::generic(variant, &piece_values);
        let evaluator = Evaluator {
            variant: variant.clone(),
            geometry: by_width!(variant, W => BoardGeometry::new::<W>(variant)),
            weights: weights.clone(),
            term_scores: [Tapered::default(); Term::SLOTS],
            pawn: kinds.iter().find(is_plain_pawn).map(|kind| kind.kind).filter(|_| has_local_attacks),
            strongest: strongest
                .map_or((Kind(0), 0), |kind| (kind.kind, (2048.0 / kind.mean_mobility.max(1.0)) as i32)),
            kinds,
            piece_values,
            start_non_pawn: PAWN,
            has_plain_moves: variant.mechanism_beyond(PLAIN_MOVES).is_none(),
            has_local_attacks,
            has_reserves: variant.has_reserves(),
            is_space: piece_values::is_space(variant),
        };
        evaluator.with_weights(weights)
    }

    /// Makes the tables that the weights stand for.
    pub(crate) fn with_weights(mut self, weights: Weights) -> Evaluator {
        self.term_scores = std::array::from_fn(|slot| Tapered::new(weights.0[slot]));
        for index in 0..self.kinds.len() {
            let (kind, geometric) = (&self.kinds[index], self.piece_values[index].value);
            let own = &weights.0[weights::first_slot(kind.kind)..];
            let [middle, end] = own[PieceTerm::Value.slots().start];
            let mut trace = Trace::default();
            let mut score = |count: &dyn Fn(&mut Trace)| {
                trace.0.clear();
                count(&mut trace);
                Tapered::new(trace.score(&weights.0))
            };
            let mut by_cell = vec![[Tapered::default(); 3]; self.variant.board.cell_count()];
            for (cell, scores) in self.variant.board.cells().zip(&mut by_cell) {
                for &owner in self.variant.players() {
                    scores[owner.index()] = score(&|trace| trace.add_placement(&self, kind, owner, cell));
                    scores[owner.index()] += Tapered::new([geometric as f32; 2]);
                }
            }
            let by_mobility =
                (0..=by_cell.len() as u32).map(|cells| score(&|t| t.add_mobility(kind, cells))).collect();
            let kind = &mut self.kinds[index];
            (kind.by_cell, kind.by_mobility) = (by_cell, by_mobility);
            kind.term_scores = std::array::from_fn(|slot| Tapered::new(own[slot]));
            kind.term_scores[PieceTerm::Value.slots().start] += Tapered::new([geometric as f32; 2]);
            if !matches!(kind.class, PieceClass::Pawn | PieceClass::King) {
                kind.value = (geometric + (middle + end) as i32 / 2).max(PAWN / 4);
            }
        }
        let non_pawn = self.variant.armies.iter().map(|army| {
            let kinds = army.start.iter().map(|&(_, kind)| kind).chain(army.reserve.iter().copied());
            kinds
                .map(|kind| self.kind(kind))
                .filter(|kind| kind.class != PieceClass::Pawn)
                .map(|kind| kind.value)
                .sum()
        });
        self.start_non_pawn = non_pawn.fold(PAWN, i32::max);
        Evaluator { weights, ..self }
    }

    pub(crate) fn variant(&self) -> &Arc<Variant> {
        &self.variant
    }

    pub(crate) fn weights(&self) -> &Weights {
        &self.weights
    }

    #[inline(always)]
    pub(crate) fn kind(&self, kind: Kind) -> &KindEval {
        &self.kinds[kind.index()]
    }

    /// The material that a move wins at once.
    #[inline(always)]
    pub(crate) fn gain(&self, position: &Position, mv: Move) -> i32 {
        let taken = match position.captured_by(mv) {
            None => 0,
            Some(victim) if position.is_out(victim.owner) => 0,
            Some(victim) if self.kind(victim.kind).class == PieceClass::King => see::KING,
            Some(victim) => self.kind(victim.kind).value * (1 + i32::from(self.variant.game_rules.recruit)),
        };
        let mover = || position.mover(mv.from()).map_or(0, |piece| self.kind(piece.kind).value);
        taken + mv.promotion().map_or(0, |kind| self.kind(kind).value - mover())
    }

    /// A piece's entry in its piece-square table, in centipawns.
    #[inline(always)]
    pub(crate) fn placement(&self, piece: Piece, cell: Cell) -> i32 {
        self.kind(piece.kind).by_cell[cell.index()][piece.owner.index()].at(MIDDLE_GAME / 2)
    }

    #[inline(always)]
    fn phase<const W: usize>(&self, map: &AttackMap<W>) -> i32 {
        let start = self.start_non_pawn * self.variant.players().len() as i32;
        let left = map.sides[0].non_pawn + map.sides[1].non_pawn + map.sides[2].non_pawn;
        (MIDDLE_GAME as f32 * left.min(start) as f32 / start as f32) as i32
    }

    /// How far `root_player` is ahead of his opponent, or of the mean of his `opponents` at the search's root.
    #[inline(always)]
    pub(crate) fn evaluate<const W: usize>(
        &self,
        position: &Position,
        map: &AttackMap<W>,
        (root_player, opponents): (Player, i32),
        with_threats: bool,
    ) -> i32 {
        let (phase, mut own, mut theirs, mut left) = (self.phase(map), 0, 0, 0);
        for &player in self.variant.players() {
            if position.is_out(player) {
                continue;
            }
            let mut score = Tapered::default();
            FeatureCounter::new(self, position, map, player).count(with_threats, &mut score);
            let score = score.at(phase) + self.mop_up(map, player).unwrap_or(0);
            if player == root_player {
                own = score;
            } else {
                (theirs, left) = (theirs + score, left + 1);
            }
        }
        let mut lead = own - (theirs >> (opponents - 1)) + (opponents - left) * SURVIVAL;
        if opponents == 1 {
            let mut sides =
                [root_player, map.main_enemy(root_player)].map(|player| &map.sides[player.index()]);
            if lead < 0 {
                sides.swap(0, 1);
            }
            lead = lead * self.scale_factor(sides[0], sides[1]) / FULL_SCALE;
        }
        // A lead fades as the fifty-move draw nears, which urges its owner to get on.
        let span = 2 * position.quiet_limit() as i32;
        lead.clamp(1 - LIMIT, LIMIT - 1) * (span - position.quiet_turns().min(position.quiet_limit()) as i32)
            / span
    }
}

impl KindEval {
    /// Without its weights.
    fn new(variant: &Variant, kind: Kind, piece_value: &PieceValue) -> KindEval {
        let (piece_type, &PieceValue { value, class, mean_mobility }) = (variant.piece(kind), piece_value);
        let hides = |used| matches!(used, Mechanism::BlockableLeap | Mechanism::Via | Mechanism::Region);
        KindEval {
            kind,
            value,
            class,
            moves_as_it_attacks: piece_type.move_rules.iter().all(|rule| rule.modality == Modality::Both)
                && piece_type.promotions.is_empty()
                && !piece_type.double_step,
            mean_mobility,
            slides: piece_type
                .move_rules
                .iter()
                .any(|rule| rule.range > 1 && rule.modality != Modality::Move),
            has_hidden_blockers: piece_type.mechanisms().any(hides),
            gives_checks: class != PieceClass::King && variant.is_in_play(kind),
            // Under other mechanisms, such as a transfer, mates look different.
            mates_alone: class != PieceClass::King
                && (variant.mechanism_beyond(PLAIN_MOVES).is_some()
                    || by_width!(variant, W => endgame::mates_alone::<W>(variant, kind))),
            term_scores: [Tapered::default(); PieceTerm::SLOTS],
            by_cell: Vec::new(),
            by_mobility: Vec::new(),
        }
    }
}
