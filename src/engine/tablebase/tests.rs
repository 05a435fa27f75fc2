//! Tests of the tablebases. Expected values come from published figures, from the solver, or from the
//! rules' own move lists.
//!
//! An ending is written as White's pieces, a dash and Black's, such as "KQ-K". A table gives each position's
//! `Dtm` (distance to mate): a draw, or a win or a loss in so many moves. Ferdinand Maack invented
//! Raumschach, and `claims()` lists what he wrote in 1919 about which pieces can mate a lone king.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use super::{Dtm, Material, Summary, TablebaseError, Tablebases, claims};
use crate::engine::solver::mating_keys;
use crate::fixtures::{self, position_after_move};
use crate::notation::{read_position, write_position};
use crate::rules::{Cell, Mechanism, Player, Position, Setup, Variant};

/// How many placements are checked in a table of the queen, or of the unusual knight.
const FEW_SAMPLES: usize = 500;

/// How many placements are checked in a table with a pawn.
const PAWN_SAMPLES: usize = 1000;

/// How many placements are checked in a table of four ordinary pieces.
const FOUR_PIECE_SAMPLES: usize = 1500;

/// The tables that the tests share, so that each is built only once.
static SHARED_TABLES: LazyLock<Tablebases> = LazyLock::new(|| Tablebases::new(None));

#[test]
fn the_queen_always_wins_in_the_published_number_of_moves() {
    for (variant_name, published_moves) in [("four-board", 4), ("raumschach", 8)] {
        for ending in ["KQ-K", "K-KQ"] {
            let summary = audit_table(variant_name, ending, FEW_SAMPLES);
            assert_eq!(summary.won, summary.positions);
            assert_eq!(longest_mate_in_moves(&summary), Some(published_moves));
            assert_eq!(summary.share_won(), "all");
        }
    }
}

#[test]
fn pawns_of_each_kind_and_colour_agree_with_the_rules() {
    let cases = [("four-board", "KP-K"), ("four-board pawns=b", "K-KP"), ("four-board pawns=c", "KP-K")];
    for (variant_name, ending) in cases {
        let summary = audit_table(variant_name, ending, PAWN_SAMPLES);
        assert!(summary.won > 0);
        assert!(summary.won < summary.positions);
    }
}

#[test]
fn four_pieces_agree_with_the_rules() {
    audit_table("four-board", "KRB-K", FOUR_PIECE_SAMPLES);
    audit_table("four-board", "KR-KQ", FOUR_PIECE_SAMPLES);

    let queen_against_queen = audit_table("four-board", "KQ-KQ", FOUR_PIECE_SAMPLES);
    assert!(queen_against_queen.lost > 0);

    // This knight leaps within its level, but moves between levels as a unicorn. So the levels cannot be
    // swapped with the files or the ranks, and the table has only 16 of the cube's 48 symmetries.
    audit_table("four-board knights=mixed", "KN-KB", FEW_SAMPLES);
}

#[test]
fn the_summary_counts_every_position_of_the_cube() {
    let variant = fixtures::variant("four-board");
    // Each of the three pieces may stand on any of the 64 cells.
    let placement_count = 64 * 64 * 64;

    for ending in ["KP-K", "KR-K"] {
        let summary = build_and_summarise(&SHARED_TABLES, &variant, ending);
        let material = Material::parse(&variant, ending).unwrap();
        let legal_positions = (0..placement_count)
            .filter_map(|number| numbered_position(&variant, material, number, Player::White));
        assert_eq!(summary.positions, legal_positions.count() as u64);
    }
}

#[test]
#[ignore = "builds the large tables"]
fn the_large_tables_agree_with_the_rules_and_the_published_figures() {
    let sample_count = 20_000;
    for (ending, published_moves) in [("KBB-K", 7), ("KRR-K", 10)] {
        let summary = audit_table("five-board", ending, sample_count);
        assert!(summary.won < summary.positions);
        assert_eq!(longest_mate_in_moves(&summary), Some(published_moves));
    }

    for variant_name in ["five-board", "four-board"] {
        for ending in ["KP-K", "KR-K", "KBB-K", "KRR-K", "KRB-K", "KNN-K", "KQ-KR", "KN-KQ"] {
            audit_table(variant_name, ending, sample_count);
        }
    }

    // Maack's mate in three with two rooks is a draw as printed, and a win once the misprint is mended.
    let five_board = fixtures::variant("five-board");
    let misprinted = read_position(&five_board, "White: K βb3, R βd1, R γd1. Black: K αc1.").unwrap();
    let mended = read_position(&five_board, "White: K βb3, R βd1, R γd2. Black: K αc1.").unwrap();
    assert_eq!(SHARED_TABLES.probe(&misprinted), Some(Dtm::Draw));
    assert_eq!(SHARED_TABLES.probe(&mended), Some(Dtm::Win(3)));
}

#[test]
fn a_cached_table_serves_a_later_run_and_a_damaged_one_is_built_again() {
    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path().join("cache");
    let new_run = || Tablebases::new(Some(cache.clone()));

    let raumschach = fixtures::variant("raumschach");
    let mate = read_position(&raumschach, "White: K Cc3, Q Bc3. Black: K Ac3. Black to move.").unwrap();
    assert_eq!(new_run().probe(&mate), None);

    // The table of another variant and the other colour serves too, since only the geometry counts.
    build_and_summarise(&new_run(), &fixtures::variant("five-board"), "K-KQ");
    assert_eq!(new_run().probe(&mate), Some(Dtm::Loss(0)));

    let flip_a_bit: Damage = |bytes| bytes[500] ^= 1;
    let cut_short: Damage = |bytes| bytes.truncate(100);
    let empty: Damage = |bytes| bytes.clear();
    for damage in [flip_a_bit, cut_short, empty] {
        damage_every_file(&cache, damage);
        assert_eq!(new_run().probe(&mate), None);

        build_and_summarise(&new_run(), &raumschach, "KQ-K");
        assert_eq!(new_run().probe(&mate), Some(Dtm::Loss(0)));
    }
}

/// A way to spoil the contents of a file.
type Damage = fn(&mut Vec<u8>);

/// Spoils every file in the folder.
fn damage_every_file(folder: &Path, damage: Damage) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let mut bytes = fs::read(&path).unwrap();
        damage(&mut bytes);
        fs::write(path, bytes).unwrap();
    }
}

#[test]
fn a_cache_that_cannot_be_written_does_no_harm() {
    // The cache's folder cannot be made, because a file has its name.
    let file = tempfile::NamedTempFile::new().unwrap();
    let tablebases = Tablebases::new(Some(file.path().into()));

    let summary = build_and_summarise(&tablebases, &fixtures::variant("four-board"), "KQ-K");
    assert_eq!(longest_mate_in_moves(&summary), Some(4));
}

#[test]
fn it_reports_progress_and_can_be_stopped() {
    let tablebases = Tablebases::new(None);
    let variant = fixtures::variant("four-board");
    let material = Material::parse(&variant, "KQ-K").unwrap();

    let stop = AtomicBool::new(false);
    let stop_halfway = |done, total| stop.store(2 * done > total, Ordering::Relaxed);
    assert_eq!(tablebases.build(&variant, material, &stop, stop_halfway), Err(TablebaseError::Stopped));
    assert!(tablebases.summary(&variant, material).is_none());

    let never_stop = AtomicBool::new(false);
    let mut reports = Vec::new();
    tablebases.build(&variant, material, &never_stop, |done, total| reports.push((done, total))).unwrap();
    assert!(reports.is_sorted());
    assert!(reports.last().is_some_and(|(done, total)| done == total));
}

#[test]
fn what_is_not_covered_is_refused_with_the_reason() {
    let refusals = [
        ("raumschach", "KQK", TablebaseError::Malformed),
        ("raumschach", "Q-K", TablebaseError::Malformed),
        ("raumschach", "KX-K", TablebaseError::NoSuchPiece('X')),
        ("raumschach", "KRR-KR", TablebaseError::TooManyPieces),
        ("raumschach", "KP-KR", TablebaseError::TooManyPieces),
        ("seven-board", "KQ-K", TablebaseError::UnsupportedBoard),
        ("three-standard", "KQ-K", TablebaseError::UnsupportedBoard),
        ("tabula-rasa recruit=on", "KQ-K", TablebaseError::Unsupported(Mechanism::Recruitment)),
    ];
    for (variant_name, ending, reason) in refusals {
        let variant = fixtures::variant(variant_name);
        assert_eq!(Material::parse(&variant, ending), Err(reason), "{ending}");
    }

    for variant_name in ["raumschach", "tabula-rasa", "three-standard"] {
        let start = Position::start(&fixtures::variant(variant_name));
        assert_eq!(Material::from_position(&start), None);
    }
}

#[test]
fn material_is_read_generously_and_every_claim_but_the_unicorns_has_a_table() {
    let variant = fixtures::variant("five-board");
    let loosely_written = Material::parse(&variant, "q + k – nk").unwrap();
    assert_eq!(loosely_written.name(&variant), "KQ-KN");

    let endings = claims().iter().map(|claim| claim.material);
    let without_table: Vec<_> = endings.filter(|ending| Material::parse(&variant, ending).is_err()).collect();
    assert_eq!(without_table, ["KUUUU-K"]);
}

/// Builds the table of an ending such as "KQ-K", and returns its summary.
fn build_and_summarise(tablebases: &Tablebases, variant: &Arc<Variant>, ending: &str) -> Summary {
    let material = Material::parse(variant, ending).unwrap();
    tablebases.build(variant, material, &AtomicBool::new(false), |_, _| ()).unwrap();
    tablebases.summary(variant, material).unwrap()
}

/// Returns the length of the table's longest mate, or `None` if no position is won.
fn longest_mate_in_moves(summary: &Summary) -> Option<u32> {
    summary.longest_mate.as_ref().map(|&(moves, _)| moves)
}

/// Builds a shared table and returns its summary. On the way it checks `sample_count` placements that are
/// spread over the table, and then plays out and checks the longest mate.
fn audit_table(variant_name: &str, ending: &str, sample_count: usize) -> Summary {
    /// The solver is slow, so it checks only one sample in this many.
    const SAMPLES_PER_SOLVER_CHECK: usize = 15;
    /// The longest mate that the solver looks for in a sample, in moves.
    const SOLVER_MOVES: u32 = 2;

    let variant = fixtures::variant(variant_name);
    let summary = build_and_summarise(&SHARED_TABLES, &variant, ending);
    let material = Material::parse(&variant, ending).unwrap();

    for sample in 0..sample_count {
        let turn = if sample.is_multiple_of(2) { Player::White } else { Player::Black };
        let Some(position) = numbered_position(&variant, material, scatter(sample), turn) else {
            continue;
        };
        assert_follows_from_moves(&position);
        if sample.is_multiple_of(SAMPLES_PER_SOLVER_CHECK) {
            assert_solver_agrees(&position, SOLVER_MOVES);
        }
    }

    if let Some((moves, position)) = &summary.longest_mate {
        audit_mate(position.clone(), *moves);
    }
    summary
}

/// Plays out a mate in `moves` from the tables, and checks every position on the way and next to it.
fn audit_mate(mut position: Position, moves: u32) {
    /// The solver joins in once the mate is this many plies away.
    const SOLVER_PLIES: u32 = 7;
    /// The longest mate that the solver then looks for, in moves.
    const SOLVER_MOVES: u32 = 3;

    assert_eq!(SHARED_TABLES.probe(&position), Some(Dtm::Win(moves)));

    let plies_to_mate = 2 * moves - 1;
    for plies_left in (1..=plies_to_mate).rev() {
        assert_follows_from_moves(&position);
        for mv in position.legal_moves() {
            assert_follows_from_moves(&position_after_move(&position, mv));
        }
        if plies_left <= SOLVER_PLIES {
            assert_solver_agrees(&position, SOLVER_MOVES);
        }
        position = position_after_move(&position, SHARED_TABLES.best_move(&position).unwrap());
    }

    assert!(position.legal_moves().is_empty());
    assert!(position.in_check(position.turn()));
}

/// Asserts that a position's result follows from those of the positions that the rules' own moves lead to.
fn assert_follows_from_moves(position: &Position) {
    let mut winning_lengths = Vec::new();
    let mut losing_lengths = Vec::new();
    let mut can_draw = false;
    for mv in position.legal_moves() {
        let for_opponent = SHARED_TABLES.probe(&position_after_move(position, mv)).unwrap();
        match for_opponent {
            Dtm::Loss(moves) => winning_lengths.push(moves + 1),
            Dtm::Win(moves) => losing_lengths.push(moves),
            Dtm::Draw => can_draw = true,
        }
    }

    let expected = if let Some(&quickest) = winning_lengths.iter().min() {
        Dtm::Win(quickest)
    } else if can_draw {
        Dtm::Draw
    } else if let Some(&slowest) = losing_lengths.iter().max() {
        Dtm::Loss(slowest)
    } else if position.in_check(position.turn()) {
        Dtm::Loss(0)
    } else {
        // This is a stalemate.
        Dtm::Draw
    };
    assert_eq!(SHARED_TABLES.probe(position), Some(expected), "{}", write_position(position));
}

/// Asserts that the solver and the tables agree on whether there is a mate within `max_moves`, and on its
/// length.
fn assert_solver_agrees(position: &Position, max_moves: u32) {
    // `mating_keys` gives the first moves that force mate within so many moves.
    let by_solver = (1..=max_moves).find(|&moves| !mating_keys(position, moves).is_empty());
    let by_tables = match SHARED_TABLES.probe(position) {
        Some(Dtm::Win(moves)) if moves <= max_moves => Some(moves),
        _ => None,
    };
    assert_eq!(by_solver, by_tables, "{}", write_position(position));
}

/// Returns the position that a number stands for, or `None` if that is illegal. The number's digits, in the
/// base of the board's cell count, are the cells of the pieces.
fn numbered_position(
    variant: &Arc<Variant>,
    material: Material,
    mut number: usize,
    turn: Player,
) -> Option<Position> {
    let cell_count = variant.board.cell_count();
    let mut setup = Setup { turn, ..Setup::default() };
    for piece in material.pieces(variant) {
        setup.pieces.push((Cell((number % cell_count) as u16), piece));
        number /= cell_count;
    }
    setup.check(variant).ok()
}

/// Spreads consecutive numbers far apart, by multiplying with one large prime modulo another.
fn scatter(number: usize) -> usize {
    (number as u64 * 2_654_435_761 % 1_000_000_007) as usize
}
