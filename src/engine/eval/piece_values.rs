//! The base values of the pieces, worked out from how each piece moves on its board.
//!
//! An officer is worth about as much as the number of cells that it moves to and attacks, on boards that are
//! filled at random as densely as in a middle game. In chess that gives roughly the textbook values.
//!
//! `W` is the number of 64-bit words in a bitboard, which depends on the size of the board.

use super::geometry::AXES;
use crate::rules::{Cell, CellSet, Kind, Mechanism, Piece, PieceType, Player, Variant, splitmix64};

/// The value of a pawn, in centipawns.
pub(crate) const PAWN_VALUE: i32 = 100;

/// The least base value of an officer, in centipawns.
const MIN_BASE_VALUE: i32 = 50;

/// The greatest base value of an officer, in centipawns. It keeps a whole army within the range of a score.
const MAX_BASE_VALUE: i32 = 3000;

/// Indexed by the number of dimensions: how many cells an officer must reach to be worth one pawn. The number
/// rises since pawns too attack more cells in space.
const CELLS_PER_PAWN: [f64; AXES + 1] = [1.0, 1.0, 1.75, 2.7, 3.8];

/// How many times at most a piece is placed to measure its mobility. A board with more cells is sampled.
const MAX_SAMPLES: usize = 512;

/// The step from one sampled cell to the next. As a prime above any number of cells, it visits every cell of
/// a small board equally often, and scatters over a large one.
const SAMPLE_STRIDE: usize = 4099;

/// How many boards are filled at random to measure mobility on.
const RANDOM_BOARDS: u64 = 16;

/// The least ratio between the values of two officers that can put them into different classes.
const MIN_CLASS_RATIO: f64 = 1.3;

/// The classes of pieces between which an exchange clearly wins or loses, the cheapest first.
///
/// In chess the knight and the bishop are minor, the rook is medium, and the queen is major.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PieceClass {
    Pawn,
    Minor,
    Medium,
    Major,
    /// A royal piece, or the one piece whose capture loses the game.
    King,
}

impl PieceClass {
    /// The length of an array that is indexed by class.
    pub(super) const COUNT: usize = PieceClass::King as usize + 1;

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self as usize
    }

    /// Whether the class is neither the pawns' nor the king's.
    #[inline(always)]
    pub(super) fn is_officer(self) -> bool {
        !matches!(self, PieceClass::Pawn | PieceClass::King)
    }

    /// Returns the class's name in a file of weights.
    pub(super) fn name(self) -> &'static str {
        match self {
            PieceClass::Pawn => "pawn",
            PieceClass::Minor => "minor",
            PieceClass::Medium => "medium",
            PieceClass::Major => "major",
            PieceClass::King => "king",
        }
    }
}

/// What the way in which one kind of piece moves says about its worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct PieceValue {
    /// The base value in centipawns, to which the weights add. It is 0 for a king.
    pub value: i32,
    pub class: PieceClass,
    /// How many cells the piece attacks in a typical middle game.
    pub mean_mobility: f32,
}

/// Returns the base value and the class of each kind of piece, indexed by kind.
pub(super) fn estimate_piece_values<const W: usize>(variant: &Variant) -> Vec<PieceValue> {
    let boards = random_occupancies::<W>(variant);
    let mut piece_values: Vec<_> =
        variant.kinds().map(|kind| estimate_piece_value(variant, kind, &boards)).collect();
    classify_officers(variant, &mut piece_values);
    piece_values
}

/// Whether pieces move between levels, in three dimensions or more.
pub(super) fn is_played_in_space(variant: &Variant) -> bool {
    variant.board.levels() > 1 && count_dimensions(variant) > 2
}

/// Estimates one kind of piece. Every officer comes out as minor, until [`classify_officers`] compares them.
fn estimate_piece_value<const W: usize>(variant: &Variant, kind: Kind, boards: &[CellSet<W>]) -> PieceValue {
    let piece = Piece::new(Player::White, kind);
    let piece_type = variant.piece(kind);
    let mean_attacks = mean_reach(variant, boards, |from, occupied| variant.attacks(piece, from, occupied));
    let mean_mobility = mean_attacks as f32;

    if piece_type.is_royal || variant.sole_vital_kind() == Some(kind) {
        return PieceValue { value: 0, class: PieceClass::King, mean_mobility };
    }
    if piece_type.is_pawn {
        return PieceValue { value: PAWN_VALUE, class: PieceClass::Pawn, mean_mobility };
    }

    let value = if is_mobility_misleading(variant) {
        PAWN_VALUE * i32::from(piece_type.value)
    } else {
        let mean_moves =
            mean_reach(variant, boards, |from, occupied| variant.quiet_moves(piece, from, occupied));
        let coverage = board_coverage::<W>(variant, piece);
        value_from_mobility(mean_attacks, mean_moves, coverage, count_dimensions(variant))
    };
    PieceValue { value: value.clamp(MIN_BASE_VALUE, MAX_BASE_VALUE), class: PieceClass::Minor, mean_mobility }
}

/// Whether pieces keep to regions or attack whole columns. The cells that they attack then say little about
/// them, so the values in the variant's file are used instead.
fn is_mobility_misleading(variant: &Variant) -> bool {
    let mut mechanisms = variant.pieces.iter().flat_map(PieceType::mechanisms);
    variant.board.is_projected() || mechanisms.any(|mechanism| mechanism == Mechanism::Region)
}

/// Returns an officer's value in centipawns, from the mean numbers of cells that it attacks and moves to,
/// and the share of the board that it can ever visit.
fn value_from_mobility(mean_attacks: f64, mean_moves: f64, coverage: f64, dimensions: usize) -> i32 {
    /// A piece that cannot capture still blocks: it counts as attacking one cell for so many moves.
    const MOVES_PER_ATTACK: f64 = 50.0;
    /// A piece that cannot move must still be avoided: it counts as having one move for so many attacks.
    const ATTACKS_PER_MOVE: f64 = 12.0;

    // A piece needs both to move and to capture, so the two numbers are joined by their geometric mean.
    let attacks = mean_attacks.max(mean_moves / MOVES_PER_ATTACK);
    let moves = mean_moves.max(mean_attacks / ATTACKS_PER_MOVE);
    let value_in_pawns = (attacks * moves).sqrt() / CELLS_PER_PAWN[dimensions];

    // A strong piece forks more often: it gains 5% for each pawn of its value, from 88% up to 135%.
    let fork_factor = (0.88 + 0.05 * value_in_pawns).min(1.35);
    // A piece that is bound to part of the board, as a bishop is, can be evaded: it loses up to 20%.
    let coverage_factor = 0.8 + 0.2 * coverage;
    (f64::from(PAWN_VALUE) * value_in_pawns * (fork_factor * coverage_factor)) as i32
}

/// A jump in value from one officer to the next more valuable one.
struct ValueGap {
    /// The value above the gap, divided by the value below it.
    ratio: f64,
    value_above: i32,
}

/// Parts the officers into minor, medium and major at the two widest gaps between their values. With only one
/// wide gap there is no medium class, and with none every officer stays minor.
fn classify_officers(variant: &Variant, piece_values: &mut [PieceValue]) {
    let gaps = widest_value_gaps(variant, piece_values);
    for piece in piece_values {
        if !piece.class.is_officer() {
            continue;
        }
        let gaps_below = gaps.iter().filter(|gap| piece.value >= gap.value_above).count();
        piece.class = if gaps_below == 0 {
            PieceClass::Minor
        } else if gaps_below == gaps.len() {
            PieceClass::Major
        } else {
            PieceClass::Medium
        };
    }
}

/// Returns up to two gaps between the values of the officers that can occur in a game, the widest first.
fn widest_value_gaps(variant: &Variant, piece_values: &[PieceValue]) -> Vec<ValueGap> {
    let mut values = Vec::new();
    for kind in variant.kinds() {
        let piece = piece_values[kind.index()];
        if variant.is_in_play(kind) && piece.class.is_officer() {
            values.push(piece.value);
        }
    }
    values.sort_unstable();

    let mut gaps = Vec::new();
    for &[value_below, value_above] in values.array_windows() {
        let ratio = f64::from(value_above) / f64::from(value_below);
        if ratio >= MIN_CLASS_RATIO {
            gaps.push(ValueGap { ratio, value_above });
        }
    }
    gaps.sort_by(|a, b| b.ratio.total_cmp(&a.ratio));
    gaps.truncate(2);
    gaps
}

/// Counts the axes along which the board has more than one cell, and some piece moves.
fn count_dimensions(variant: &Variant) -> usize {
    (0..AXES).filter(|&axis| variant.board.extent(axis) > 1 && has_move_along(variant, axis)).count()
}

/// Whether any piece has a move that can change its coordinate on `axis`.
fn has_move_along(variant: &Variant, axis: usize) -> bool {
    let mut rules = variant.pieces.iter().flat_map(|piece| &piece.move_rules);
    // A jump has no vectors: it goes straight to any cell of a region.
    rules.any(|rule| rule.is_jump || rule.vectors.iter().any(|vector| vector[axis] != 0))
}

/// Returns the occupied cells of boards that are filled at random, as densely as in a middle game. They are
/// the same on every call.
fn random_occupancies<const W: usize>(variant: &Variant) -> Vec<CellSet<W>> {
    /// How many of a thousand pieces are left in a middle game.
    const SURVIVORS_PER_MILLE: usize = 600;
    /// The fewest of a thousand cells that are filled, however small the armies are.
    const MIN_FILLED_PER_MILLE: usize = 80;
    /// The most of a thousand cells that are filled, however large the armies are.
    const MAX_FILLED_PER_MILLE: usize = 300;

    let board = &variant.board;
    let piece_count: usize = variant.armies.iter().map(|army| army.start.len() + army.reserve.len()).sum();
    let filled_per_mille = SURVIVORS_PER_MILLE * piece_count / board.cell_count();
    let filled_per_mille = filled_per_mille.clamp(MIN_FILLED_PER_MILLE, MAX_FILLED_PER_MILLE) as u64;

    let is_filled = |board_number: u64, cell: Cell| {
        let random = splitmix64((board_number << 16) | cell.index() as u64);
        random % 1000 < filled_per_mille
    };
    let mut occupancies = Vec::new();
    for board_number in 1..=RANDOM_BOARDS {
        occupancies.push(board.cells().filter(|&cell| is_filled(board_number, cell)).collect());
    }
    occupancies
}

/// Returns the mean number of cells that `reach` gives for a piece, from all over the board. Each sample
/// takes its occupied cells from the next of `boards`.
fn mean_reach<const W: usize>(
    variant: &Variant,
    boards: &[CellSet<W>],
    reach: impl Fn(Cell, &CellSet<W>) -> CellSet<W>,
) -> f64 {
    let cell_count = variant.board.cell_count();
    // On a small board, only whole passes weigh all the cells alike.
    let whole_passes = MAX_SAMPLES / cell_count;
    let sample_count = if whole_passes > 0 { whole_passes * cell_count } else { MAX_SAMPLES };

    let mut total: u32 = 0;
    for sample in 0..sample_count {
        let from = Cell((sample * SAMPLE_STRIDE % cell_count) as u16);
        let occupied = &boards[sample % boards.len()];
        total += reach(from, occupied).len();
    }
    f64::from(total) / sample_count as f64
}

/// Returns the share of the board that a piece can ever visit, by a flood fill: a half for a bishop in chess.
fn board_coverage<const W: usize>(variant: &Variant, piece: Piece) -> f64 {
    let cell_count = variant.board.cell_count();
    let start = Cell(cell_count as u16 / 2);

    let mut frontier = CellSet::<W>::from_cell(start);
    let mut visited = frontier;
    while !frontier.is_empty() {
        let mut reached = CellSet::EMPTY;
        for from in frontier {
            // With every cell occupied, a rider takes one step at a time.
            let targets = variant.quiet_moves(piece, from, &CellSet::ALL);
            reached |= variant.all_after_transfer(targets);
        }
        frontier = reached - visited;
        visited |= frontier;
    }
    f64::from(visited.len()) / cell_count as f64
}
