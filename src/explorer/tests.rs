//! The expected figures are Maack's, or come from a separate implementation of the rules.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::fixtures::{cell, names, variant};
use crate::rules::{Cell, Definition, Modality, Piece, Player, Variant, built_in_ids};

fn bare(name: &str) -> Catalogue {
    Catalogue::new(&boards().iter().find(|board| board.name == name).unwrap().variant(), &[]).unwrap()
}

fn white(catalogue: &Catalogue, name: &str, on: &str) -> (Cell, Piece) {
    (cell(&catalogue.variant, on), Piece::new(Player::White, catalogue.named(name).expect(name)))
}

fn lone_reach(catalogue: &Catalogue, name: &str, on: &str) -> PieceReach {
    let piece = white(catalogue, name, on);
    reach(&catalogue.variant, &[piece], piece.0)
}

fn tally<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    items.into_iter().for_each(|item| *counts.entry(item).or_insert(0) += 1);
    counts.into_iter().collect()
}

#[test]
fn every_board_has_a_catalogue_that_keeps_its_own_pieces() {
    for base in built_in_ids().into_iter().map(variant).chain(boards().map(BareBoard::variant)) {
        let catalogue = Catalogue::new(&base, &["ride 2,1".parse().unwrap()]).unwrap();
        let name = |variant: &Variant, kind| variant.piece(kind).name.clone();
        assert!(base.kinds().all(|kind| name(&base, kind) == name(&catalogue.variant, kind)));
        let all: BTreeSet<_> = catalogue.variant.kinds().map(|kind| name(&catalogue.variant, kind)).collect();
        assert_eq!(all.len(), catalogue.entries.len(), "{}", base.id());
        assert_eq!(catalogue.entries.last().unwrap().group, Group::Typed);
        assert!(catalogue.entries.iter().any(|entry| entry.group == Group::Extra), "{}", base.id());
        assert_eq!(
            (&catalogue.variant.about.name, catalogue.variant.choices()),
            (&base.about.name, base.choices())
        );
    }
}

#[test]
fn a_variant_with_few_letters_left_goes_without_the_extras() {
    let pieces: String =
        "ACDEFGHIJLMOSTVWXY".chars().map(|c| format!(r#""{c}": (moves: ["rook"]),"#)).collect();
    let text = format!(r#"(parent: "raumschach", pieces: {{{pieces}}})"#);
    let base = Definition::carried("full", &[text]).unwrap().build(&[]).unwrap();
    let stride: Stride = "3,1,1".parse().unwrap();
    assert_eq!(Catalogue::new(&base, &[stride]).unwrap().entries.len(), 26);
    assert_eq!(Catalogue::new(&base, &[stride; 2]).unwrap_err(), "there is no letter left for another piece");
}

#[test]
fn typed_vectors_are_read_generously_and_refused_clearly() {
    let read = |text: &str| text.parse::<Stride>().map_or_else(|why| why, |stride| stride.to_string());
    for text in ["2,1,0", "(0, -1, 2)", "1 2", "2-1-0", "Leap (±2,±1,0)", "(2,1,0) leaper"] {
        assert_eq!(read(text), "(2,1,0) leaper", "{text}");
    }
    assert_eq!(read("ride 1,1,1,1"), "(1,1,1,1) rider");
    let refusals = [
        ("", "two to four numbers"),
        ("1,1,1,1,1", "two to four numbers"),
        ("210", "put commas"),
        ("99999999999999999999,1", "more than 25"),
        ("0,0,0", "goes nowhere"),
        ("1.5,2", "`1.5` is not a whole number"),
        ("leap ride 1,2", "choose one"),
    ];
    for (text, reason) in refusals {
        assert!(read(text).contains(reason), "{text}: {}", read(text));
    }
    for (id, text) in [("raumschach", "5,1,0"), ("chess", "1,1,1"), ("three-torus", "2,1,1")] {
        assert!(Catalogue::new(&variant(id), &[text.parse().unwrap()]).unwrap_err().contains("no room"));
    }
    let typed = Catalogue::new(&variant("raumschach"), &["ride 2,1,0".parse().unwrap()]).unwrap();
    assert_eq!(lone_reach(&typed, "(2,1,0) rider", "Aa1").count(), 12);
}

#[test]
fn the_table_of_sums() {
    let row = |sums: &Sums| (sums.pieces.iter().map(|piece| piece.1).collect(), sums.king_steps);
    let table: Vec<(Vec<_>, _)> = table_of_sums().iter().map(row).collect();
    // On n cells a line has 3n - 2 pairs at most one apart, so a cube has (3n - 2)³ - n³ king steps.
    let expected = [
        (vec![896, 560, 336], 420),
        (vec![576, 672, 576, 288], 936),
        (vec![1500, 1800, 1440, 800], 2072),
        (vec![6174, 7644, 5040, 3528, 9792], 19 * 19 * 19 - 343),
    ];
    assert_eq!(table, expected);
}

#[test]
fn sums_on_the_surfaces() {
    for (id, sums) in [("three-standard", [1344, 936, 528, 636]), ("three-klein", [7896, 13944, 1440, 1368])]
    {
        let variant = Catalogue::new(&variant(id), &[]).unwrap().variant;
        let sum = |letter| empty_board_sum(&variant, variant.kind_lettered(letter).unwrap());
        assert_eq!([sum('R'), sum('B'), sum('N'), king_steps(&variant.board)], sums);
    }
}

#[test]
fn every_cell_of_three_shells_has_one_owner() {
    let catalogue = bare("7×7×7");
    let variant = &catalogue.variant;
    let centre = cell(variant, "Dd4");
    let cells = shells(&catalogue, centre);
    assert_eq!(tally(cells.iter().map(|cell| cell.shell)), [(1, 26), (2, 98), (3, 218)]);
    for (cell, owner) in cells.iter().map(|shell| (&shell.cell, shell.owner)) {
        assert!(
            variant.reach(Piece::new(Player::White, owner.unwrap()), centre, Modality::Both).contains(cell)
        );
    }
    let owners = |shell| {
        tally(
            cells
                .iter()
                .filter(|cell| cell.shell == shell)
                .map(|cell| &*variant.piece(cell.owner.unwrap()).name),
        )
    };
    let second =
        [("antelope", 24), ("bishop", 12), ("knight", 24), ("rook", 6), ("unicorn", 8), ("zebra", 24)];
    assert_eq!(owners(2), second);
    let third = owners(3);
    assert_eq!(
        third[5..],
        [("bishop", 12), ("large giraffe", 48), ("rook", 6), ("small giraffe", 24), ("unicorn", 8)]
    );
    for (name, count) in &third[..5] {
        assert_eq!(*count, 24);
        assert!(catalogue.entries[catalogue.named(name).unwrap().index()].note.contains("guess"));
    }
}

#[test]
fn shells_have_owners_where_the_variant_has_odd_pieces() {
    for (id, centre) in
        [("eight-board", "Dd4"), ("crystal", "Cc3"), ("chess", "d4"), ("three-standard", "d4")]
    {
        let catalogue = Catalogue::new(&variant(id), &[]).unwrap();
        let cells = shells(&catalogue, cell(&catalogue.variant, centre));
        assert!(cells.iter().all(|cell| cell.owner.is_some()), "{id}");
    }
}

#[test]
fn the_ways_out_of_a_cell() {
    let counts = |axes| {
        let count = |part| directions(axes).iter().filter(|way| way.1 == part).count();
        [Through::Space, Through::Face, Through::Edge, Through::Corner].map(count)
    };
    assert_eq!([2, 3, 4].map(counts), [[0, 0, 4, 4], [0, 6, 12, 8], [8, 24, 32, 16]]);
    let hyper = bare("4×4×4×4");
    let first_steps =
        |name| lone_reach(&hyper, name, "Bb2_2").routes.values().filter(|way| way.len() == 1).count();
    assert_eq!(
        ["rook", "bishop", "unicorn", "balloon", "queen", "king"].map(first_steps),
        [8, 24, 32, 16, 80, 80]
    );
}

#[test]
fn pawns_move_and_capture_by_three_rules() {
    let catalogue = bare("5×5×5");
    let rule = |name| {
        let reach = lone_reach(&catalogue, name, "Cc3");
        [reach.moves, reach.threats].map(|cells| names(&catalogue.variant, &cells))
    };
    assert_eq!(rule("pawn a"), ["Bc3 Cc4 Dc3", "Bc4 Cb4 Cd4 Dc4"]);
    assert_eq!(rule("pawn b"), ["Cc4 Dc3", "Cb4 Cd4 Dc4"]);
    assert_eq!(rule("pawn c"), ["Cc4 Dc3", "Cb4 Cd4 Db3 Dc4 Dd3"]);
}

#[test]
fn blockers_cut_rays_and_lengthen_paths() {
    let catalogue = bare("5×5×5");
    let variant = &catalogue.variant;
    let (rook, friend) = (white(&catalogue, "rook", "Aa1"), white(&catalogue, "rook", "Ca1"));
    let pieces = [rook, friend, (cell(variant, "Ac1"), Piece { owner: Player::Black, ..rook.1 })];
    let found = reach(variant, &pieces, rook.0);
    let lists = [&found.moves, &found.captures].map(|cells| names(variant, cells));
    assert_eq!(lists, ["Aa2 Aa3 Aa4 Aa5 Ab1 Ba1", "Ac1"]);
    assert_eq!(found.routes[&cell(variant, "Aa5")].len(), 4);
    let far = distances(variant, &pieces, rook.0);
    assert_eq!(
        ["Aa1", "Ae1", "Da1", "Ca1"].map(|to| far.moves[cell(variant, to).index()]),
        [Some(0), Some(2), Some(3), None]
    );
    assert_eq!(names(variant, &far.path(cell(variant, "Ae1"))), "Aa1 Ac1 Ae1");
    assert_eq!(far.path(friend.0), []);
    let heat = mobility(variant, &pieces, rook.0).counts;
    assert_eq!(["Aa1", "Ca1", "Ee5"].map(|on| heat[cell(variant, on).index()]), [7, 0, 12]);
    assert_eq!(reach(variant, &pieces, Cell(999)).count() + reach(variant, &[], rook.0).count(), 0);
}

#[test]
fn distances_show_the_cells_that_a_piece_is_bound_to() {
    let visited = |catalogue: &Catalogue, name, on| {
        let piece = white(catalogue, name, on);
        distances(&catalogue.variant, &[piece], piece.0).moves.iter().flatten().count()
    };
    let (five, seven) = (bare("5×5×5"), bare("7×7×7"));
    assert_eq!([visited(&five, "unicorn", "Cc3"), visited(&five, "unicorn", "Bb1")], [35, 30]);
    assert_eq!([visited(&five, "bishop", "Cc3"), visited(&five, "knight", "Cc3")], [63, 125]);
    assert_eq!([visited(&seven, "unicorn", "Dd4"), visited(&seven, "giraffe", "Aa1")], [91, 172]);
}

#[test]
fn leapers_span_their_solids() {
    let catalogue = bare("7×7×7");
    let shape = |catalogue: &Catalogue, name, on| {
        let edges = solid_edges(&catalogue.variant.board, &lone_reach(catalogue, name, on).moves);
        (tally(edges.iter().flat_map(|&(a, b)| [a, b])).len(), edges.len())
    };
    // Corners and edges of the truncated octahedron, the rhombicuboctahedron, the truncated cube,
    // the truncated cuboctahedron, the cube and the octagon.
    let solids =
        ["knight", "zebra", "antelope", "giraffe", "king"].map(|name| shape(&catalogue, name, "Dd4"));
    assert_eq!(solids, [(24, 36), (24, 48), (24, 36), (48, 72), (8, 12)]);
    assert_eq!(shape(&bare("8×8"), "knight", "d4"), (8, 8));
}

#[test]
fn knights_tours_visit_every_cell_once() {
    for (bare, closed) in boards().into_iter().zip([true, true, false, false, true, true]) {
        let variant = bare.variant();
        let tour = knights_tour(&variant.board).expect(bare.name);
        assert_eq!(tour.closed, closed, "{}", bare.name);
        assert_eq!(tally(&tour.cells).len(), variant.board.cell_count());
        let knight = Piece::new(Player::White, variant.kind_lettered('N').unwrap());
        let cells = [&tour.cells[..], &tour.cells[..usize::from(closed)]].concat();
        assert_eq!(tour.cells.len(), variant.board.cell_count());
        assert!(
            cells.windows(2).all(|pair| variant.reach(knight, pair[0], Modality::Both).contains(&pair[1]))
        );
    }
    // No leap reaches the centre of the smallest cube.
    let text = r#"(parent: "basic", size: (3, 3, 3), army: {"Aa1": "K"})"#.into();
    assert!(knights_tour(&Definition::carried("tiny", &[text]).unwrap().build(&[]).unwrap().board).is_none());
}

#[test]
fn seen_from_above_the_explorer_offers_only_flat_steps_and_counts_whole_columns() {
    let catalogue = Catalogue::new(&variant("tri-d").with_fixed_platforms(), &[]).unwrap();
    assert_eq!(catalogue.named("unicorn"), None);
    // Ranks 3 and 5 have two boards each, and so have a4 and c4.
    let centre = white(&catalogue, "king", "b4N").0;
    assert_eq!(shells(&catalogue, centre).iter().filter(|cell| cell.shell == 1).count(), 6 + 6 + 4);
    assert_eq!(lone_reach(&catalogue, "king", "b4N").count(), 16);
}
