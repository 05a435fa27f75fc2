//! Tests of the cells round a cell: its neighbours, its shells, and the solids that a piece's targets span.
//!
//! Shell n is the cells that are n king's steps away. The *owner* of such a cell is the kind of piece that moves
//! there from the centre.

use super::{bare_catalogue, built_in_catalogue, lone_reach, tally};
use crate::explorer::catalogue::Catalogue;
use crate::explorer::convex_hull::hull_edges;
use crate::explorer::neighbours::{Through, exit_directions};
use crate::explorer::shells::{ShellCell, shell_cells};
use crate::fixtures::cell;
use crate::rules::{Modality, Piece, Player, Variant};

#[test]
fn each_part_of_a_cells_boundary_is_one_direction_out_of_it() {
    // `Through::Space` is one of the cubes that bound a cell of four dimensions.
    let parts = [Through::Space, Through::Face, Through::Edge, Through::Corner];
    let counts_with_axes = |axes| parts.map(|part| exit_directions(axes, part).len());

    // These are the numbers of cubes, faces, edges and corners that bound a square, a cube and a tesseract.
    assert_eq!(counts_with_axes(2), [0, 0, 4, 4]);
    assert_eq!(counts_with_axes(3), [0, 6, 12, 8]);
    assert_eq!(counts_with_axes(4), [8, 24, 32, 16]);
}

#[test]
fn in_four_dimensions_each_rider_leaves_by_its_own_part_of_the_cell() {
    let catalogue = bare_catalogue("4×4×4×4");
    let count_first_steps = |piece_name| {
        let routes = lone_reach(&catalogue, piece_name, "Bb2_2").routes;
        routes.values().filter(|route| route.len() == 1).count()
    };

    assert_eq!(count_first_steps("rook"), 8);
    assert_eq!(count_first_steps("bishop"), 24);
    assert_eq!(count_first_steps("unicorn"), 32);
    assert_eq!(count_first_steps("balloon"), 16);
    assert_eq!(count_first_steps("queen"), 80);
    assert_eq!(count_first_steps("king"), 80);
}

#[test]
fn every_cell_of_three_shells_has_one_owner() {
    let catalogue = bare_catalogue("7×7×7");
    let variant = &catalogue.variant;
    let centre = cell(variant, "Dd4");
    let cells = shell_cells(&catalogue, centre);

    // The shells hold 3³ - 1, 5³ - 3³ and 7³ - 5³ cells.
    assert_eq!(tally(cells.iter().map(|cell| cell.shell)), [(1, 26), (2, 98), (3, 218)]);
    for shell_cell in &cells {
        let owner = Piece::new(Player::White, shell_cell.owner.unwrap());
        assert!(variant.reach(owner, centre, Modality::Both).contains(&shell_cell.cell));
    }

    assert_eq!(
        tally_owners(variant, &cells, 2),
        [("antelope", 24), ("bishop", 12), ("knight", 24), ("rook", 6), ("unicorn", 8), ("zebra", 24)]
    );

    // Five leapers are called after their steps, such as "(3,1,1) leaper", and so they are sorted first.
    let unnamed_count = 5;
    let third_shell_owners = tally_owners(variant, &cells, 3);
    let (unnamed_owners, named_owners) = third_shell_owners.split_at(unnamed_count);
    assert_eq!(
        named_owners,
        [("bishop", 12), ("large giraffe", 48), ("rook", 6), ("small giraffe", 24), ("unicorn", 8)]
    );
    for &(name, cell_count) in unnamed_owners {
        assert_eq!(cell_count, 24);
        // The note on each of these leapers must say that it is our guess.
        let kind = catalogue.kind_named(name).unwrap();
        assert!(catalogue.entries[kind.index()].note.contains("guess"));
    }
}

/// Returns the name of each owner in one shell with the number of its cells, in alphabetical order.
fn tally_owners<'a>(variant: &'a Variant, cells: &[ShellCell], shell: u8) -> Vec<(&'a str, usize)> {
    let cells_in_shell = cells.iter().filter(|cell| cell.shell == shell);
    tally(cells_in_shell.map(|cell| variant.piece(cell.owner.unwrap()).name.as_str()))
}

#[test]
fn shells_have_owners_where_the_variant_has_odd_pieces() {
    let centres = [("eight-board", "Dd4"), ("crystal", "Cc3"), ("chess", "d4"), ("three-standard", "d4")];
    for (id, centre) in centres {
        let catalogue = built_in_catalogue(id);
        let cells = shell_cells(&catalogue, cell(&catalogue.variant, centre));
        assert!(cells.iter().all(|cell| cell.owner.is_some()), "{id}");
    }
}

#[test]
fn leapers_span_their_solids() {
    let truncated_octahedron = Shape { corners: 24, edges: 36 };
    let rhombicuboctahedron = Shape { corners: 24, edges: 48 };
    let truncated_cube = Shape { corners: 24, edges: 36 };
    let truncated_cuboctahedron = Shape { corners: 48, edges: 72 };
    let cube = Shape { corners: 8, edges: 12 };
    let octagon = Shape { corners: 8, edges: 8 };

    let in_space = bare_catalogue("7×7×7");
    assert_eq!(shape_of_targets(&in_space, "knight", "Dd4"), truncated_octahedron);
    assert_eq!(shape_of_targets(&in_space, "zebra", "Dd4"), rhombicuboctahedron);
    assert_eq!(shape_of_targets(&in_space, "antelope", "Dd4"), truncated_cube);
    assert_eq!(shape_of_targets(&in_space, "giraffe", "Dd4"), truncated_cuboctahedron);
    assert_eq!(shape_of_targets(&in_space, "king", "Dd4"), cube);

    let flat = bare_catalogue("8×8");
    assert_eq!(shape_of_targets(&flat, "knight", "d4"), octagon);
}

/// The numbers of corners and of edges of a solid or a polygon.
#[derive(Debug, PartialEq)]
struct Shape {
    corners: usize,
    edges: usize,
}

/// Returns the shape that the targets of a lone piece span.
fn shape_of_targets(catalogue: &Catalogue, piece_name: &str, cell_name: &str) -> Shape {
    let targets = lone_reach(catalogue, piece_name, cell_name).moves;
    let edges = hull_edges(&catalogue.variant.board, &targets);
    let corners = tally(edges.iter().flat_map(|&(start, end)| [start, end]));
    Shape { corners: corners.len(), edges: edges.len() }
}
