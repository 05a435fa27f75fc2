use super::Illustration;
use crate::diagram::Element;
use crate::explorer::{Through, rims, ways};
use crate::fixtures::{cell, variant};
use crate::models::Rgb;

/// At the end of its animation.
fn words(illustration: Illustration) -> String {
    let elements = illustration.sketch(Rgb::WHITE, 1.0).parts.into_iter().flat_map(|part| part.elements);
    let texts = elements.filter_map(|element| match element {
        Element::Text { text, .. } => Some(text),
        _ => None,
    });
    texts.collect::<Vec<_>>().join("; ")
}

#[test]
fn a_cube_has_six_faces_twelve_edges_and_eight_corners() {
    assert_eq!(words(Illustration::Exits(vec![Through::Corner])), "Unicorn; 8 corners");
    assert_eq!(
        words(Illustration::Exits(vec![Through::Face, Through::Edge, Through::Corner])),
        "Queen; 6 faces; 12 edges; 8 corners"
    );
}

#[test]
fn leaps_are_taken_apart_as_maack_does() {
    assert_eq!(words(Illustration::Steps([0, 1, 2])), "Knight =; face; + edge");
    assert_eq!(words(Illustration::Steps([3, 2, 1])), "Giraffe =; face; + edge; + corner");
    let knight = words(Illustration::Targets(vec![[2, 1, 0]]));
    assert!(knight.starts_with("Knight: 24 targets") && knight.matches("; 8 ").count() == 3, "{knight}");
}

#[test]
fn kogbetliantzs_pieces_have_his_names() {
    let exits = |parts: [Through; 2]| words(Illustration::Exits(parts.into()));
    assert_eq!(exits([Through::Face, Through::Edge]), "Favourite; 6 faces; 12 edges");
    assert_eq!(exits([Through::Corner, Through::Edge]), "Archbishop; 12 edges; 8 corners");
    for (leaps, title) in [
        (vec![[3, 2, 1]], "Hippogriff: 48 targets"),
        (vec![[2, 2, 1], [2, 1, 0], [2, 1, 1]], "Space-knight: 72 targets"),
    ] {
        assert!(words(Illustration::Targets(leaps)).starts_with(title), "{title}");
    }
}

#[test]
fn the_leapers_solids_have_their_names_and_faces() {
    for (leap, expected) in [
        ([2, 1, 0], "Knight; truncated octahedron; 6 squares; 8 hexagons"),
        ([1, 1, 0], "A leaper; cuboctahedron; 8 triangles; 6 squares"),
        ([2, 1, 1], "Zebra; rhombicuboctahedron; 8 triangles; 18 rectangles"),
        ([2, 2, 1], "Antelope; truncated cube; 8 triangles; 6 octagons"),
    ] {
        assert_eq!(words(Illustration::Solid(vec![leap])), expected);
    }
}

#[test]
fn each_axis_triples_the_block_and_doubles_the_colours() {
    assert_eq!(
        words(Illustration::Dimensions),
        "Line; 2 directions; 1 colour; Square; 8 directions; 2 colours; \
         Cube; 26 directions; 4 colours; Tesseract; 80 directions; 8 colours"
    );
    let lattices = words(Illustration::Lattices);
    assert_eq!([lattices.matches("35 cells").count(), lattices.matches("30 cells").count()], [1, 3]);
}

#[test]
fn every_leap_that_a_file_may_ask_for_can_be_drawn_at_any_moment() {
    let leaps =
        (0..125_u8).map(|index| [index % 5, index / 5 % 5, index / 25]).filter(|leap| leap.is_sorted());
    for leap in leaps.skip(1) {
        let pair = vec![leap, [2, 1, 0]];
        let kinds = [Illustration::Targets, Illustration::Solid];
        let all = kinds.into_iter().flat_map(|kind| [kind(vec![leap]), kind(pair.clone())]);
        for illustration in all.chain([Illustration::Steps(leap)]) {
            assert_eq!(illustration.check(), Ok(()));
            for done in [0.0, 0.4, 1.0] {
                assert!(illustration.sketch(Rgb::WHITE, done).size.is_finite(), "{illustration:?}");
            }
        }
    }
    assert!([[0; 3], [5, 0, 0]].into_iter().all(|leap| Illustration::Steps(leap).check().is_err()));
}

#[test]
fn each_surface_has_its_number_of_rims() {
    let ids = ["standard", "closed-ranks", "closed-files", "twisted", "torus", "klein"];
    assert_eq!(ids.map(|id| rims(&variant(&format!("three-{id}")).board).len()), [1, 3, 3, 1, 0, 0]);
}

#[test]
fn a_bishop_forks_where_six_cells_meet_and_a_rook_does_not() {
    let variant = variant("three-standard");
    let forks = |letter, from| {
        let piece = variant.piece(variant.kind_lettered(letter).unwrap());
        Vec::from_iter(ways(&variant.board, piece, cell(&variant, from)).forks)
    };
    assert_eq!(forks('B', "a1"), [cell(&variant, "d4")]);
    assert_eq!(forks('R', "d1"), []);
}
