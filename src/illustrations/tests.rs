//! Tests of the illustrations. Most read the text of a drawing, which counts and names what is drawn.

use super::{Illustration, Leap};
use crate::diagram::Element;
use crate::explorer::Through::{Corner, Edge, Face};
use crate::models::Rgb;

#[test]
fn a_cube_has_six_faces_twelve_edges_and_eight_corners() {
    let unicorn = Illustration::Exits(vec![Corner]);
    assert_eq!(text_of(unicorn), "Unicorn; 8 corners");

    let queen = Illustration::Exits(vec![Face, Edge, Corner]);
    assert_eq!(text_of(queen), "Queen; 6 faces; 12 edges; 8 corners");
}

#[test]
fn leaps_are_taken_apart_as_maack_does() {
    assert_eq!(text_of(Illustration::Steps([0, 1, 2])), "Knight =; face; + edge");
    assert_eq!(text_of(Illustration::Steps([3, 2, 1])), "Giraffe =; face; + edge; + corner");

    // The knight has the eight targets of flat chess in each of three planes.
    let knight = text_of(Illustration::Targets(vec![[2, 1, 0]]));
    assert!(knight.starts_with("Knight: 24 targets"), "{knight}");
    assert_eq!(knight.matches("; 8 ").count(), 3, "{knight}");
}

#[test]
fn kogbetliantzs_pieces_have_his_names() {
    assert_eq!(text_of(Illustration::Exits(vec![Face, Edge])), "Favourite; 6 faces; 12 edges");
    assert_eq!(text_of(Illustration::Exits(vec![Corner, Edge])), "Archbishop; 12 edges; 8 corners");

    let hippogriff = text_of(Illustration::Targets(vec![[3, 2, 1]]));
    assert!(hippogriff.starts_with("Hippogriff: 48 targets"), "{hippogriff}");

    let space_knight = text_of(Illustration::Targets(vec![[2, 2, 1], [2, 1, 0], [2, 1, 1]]));
    assert!(space_knight.starts_with("Space-knight: 72 targets"), "{space_knight}");
}

#[test]
fn the_leapers_solids_have_their_names_and_faces() {
    let text_of_solid = |leap| text_of(Illustration::Solid(vec![leap]));

    assert_eq!(text_of_solid([2, 1, 0]), "Knight; truncated octahedron; 6 squares; 8 hexagons");
    assert_eq!(text_of_solid([1, 1, 0]), "A leaper; cuboctahedron; 8 triangles; 6 squares");
    assert_eq!(text_of_solid([2, 1, 1]), "Zebra; rhombicuboctahedron; 8 triangles; 18 rectangles");
    assert_eq!(text_of_solid([2, 2, 1]), "Antelope; truncated cube; 8 triangles; 6 octagons");
}

/// The first drawing shows a cell among its neighbours: a block of 3, 9, 27 or 81 cells. The "colours" are the
/// sets of cells that a piece moving along all axes at once, such as the unicorn, can never leave.
#[test]
fn each_axis_triples_the_block_and_doubles_the_colours() {
    assert_eq!(
        text_of(Illustration::Dimensions),
        "Line; 2 directions; 1 colour; Square; 8 directions; 2 colours; \
         Cube; 26 directions; 4 colours; Tesseract; 80 directions; 8 colours"
    );

    // The second drawing splits the 5×5×5 cube into the unicorn's four colours. The centre's colour has the cells
    // whose coordinates are all even or all odd, 3³ + 2³ = 35 of them. The other three share the remaining 90.
    let lattices = text_of(Illustration::Lattices);
    assert_eq!(lattices.matches("35 cells").count(), 1);
    assert_eq!(lattices.matches("30 cells").count(), 3);
}

#[test]
fn every_leap_that_a_file_may_ask_for_can_be_drawn_at_any_moment() {
    let knights_leap = [2, 1, 0];
    for leap in allowed_leaps() {
        assert_can_be_drawn(Illustration::Targets(vec![leap]));
        assert_can_be_drawn(Illustration::Targets(vec![leap, knights_leap]));
        assert_can_be_drawn(Illustration::Solid(vec![leap]));
        assert_can_be_drawn(Illustration::Solid(vec![leap, knights_leap]));
        assert_can_be_drawn(Illustration::Steps(leap));
    }
}

#[test]
fn a_leap_that_goes_nowhere_or_too_far_is_refused() {
    assert!(Illustration::Steps([0, 0, 0]).validate().is_err());
    assert!(Illustration::Steps([5, 0, 0]).validate().is_err());
}

/// Returns all the texts of an illustration at the end of its animation, joined by semicolons.
fn text_of(illustration: Illustration) -> String {
    let end_of_animation = 1.0;
    let sketch = illustration.sketch(Rgb::WHITE, end_of_animation);

    let mut texts = Vec::new();
    for element in sketch.parts.into_iter().flat_map(|part| part.elements) {
        if let Element::Text { text, .. } = element {
            texts.push(text);
        }
    }
    texts.join("; ")
}

/// Returns every leap of 1 to 4 cells along its longest axis, with its parts in rising order.
fn allowed_leaps() -> Vec<Leap> {
    let mut leaps = Vec::new();
    for long in 1..=4 {
        for middle in 0..=long {
            for short in 0..=middle {
                leaps.push([short, middle, long]);
            }
        }
    }
    leaps
}

/// Checks that an illustration is accepted, and has a finite size at its start, on the way and at its end.
fn assert_can_be_drawn(illustration: Illustration) {
    assert_eq!(illustration.validate(), Ok(()));
    for progress in [0.0, 0.4, 1.0] {
        let sketch = illustration.sketch(Rgb::WHITE, progress);
        assert!(sketch.size.is_finite(), "{illustration:?}");
    }
}
