//! Tests of the bars and cards that share the window with the board.
//!
//! A *card* is a panel that floats over the 3D view, such as the flat diagram.

use std::collections::HashSet;

use bevy::prelude::*;

use crate::app::board::{ProjectedBoard, View};
use crate::app::controls::Control;
use crate::app::platform::Viewport;
use crate::app::tests::harness::{Harness, new_game};
use crate::layout::Spread;
use crate::rules::{Variant, built_in_variants};

#[test]
fn no_card_covers_a_cell_of_any_variant() {
    let mut changes_of_view = Spread::ALL.map(Control::Spread).to_vec();
    changes_of_view.extend([Control::ToggleCurved, Control::NextSeat]);

    let mut harness = Harness::with(new_game("raumschach"));
    for (width, height) in [(1920.0, 1080.0), (1100.0, 700.0)] {
        harness.resize(width, height);

        for variant in built_in_variants() {
            harness.start(new_game(variant.id()));

            for &control in &changes_of_view {
                harness.control(control);
                harness.frames(2);

                let label = format!("{} {control:?} at {width}", variant.id());
                assert_cards_clear_of_cells(&harness, variant, &label);
            }
        }
    }
}

/// Checks that some card is shown, and that none covers the centre of a cell.
fn assert_cards_clear_of_cells(harness: &Harness, variant: &Variant, label: &str) {
    let cards = &harness.get::<Viewport>().cards;
    assert!(!cards.is_empty(), "{label}");

    // The first tiles are the cells themselves. Ghost cells and trays may be covered.
    let cells = &harness.get::<ProjectedBoard>().tiles[..variant.board.cell_count()];
    for cell in cells {
        assert!(!cards.iter().any(|card| card.contains(cell.centre)), "{label}");
    }
}

#[test]
fn about_fifteen_controls_show_during_play() {
    let mut harness = Harness::with(new_game("raumschach"));
    let mut names: HashSet<String> = harness.named_widgets().into_iter().map(|widget| widget.name).collect();

    // The players' cards and the diagram can be clicked, but are there to be read.
    for name in ["White", "Black", "diagram first", "diagram last"] {
        names.remove(name);
    }

    // The two ways to end the game and the way back to the welcome must be in view besides.
    for name in ["Draw", "Resign", "Welcome"] {
        assert!(names.remove(name), "{name} is not among {names:?}");
    }

    assert!((10..=16).contains(&names.len()), "{names:?}");
}

#[test]
fn tabs_keep_their_places_under_the_pointer_and_when_chosen() {
    let mut harness = Harness::with(new_game("raumschach"));
    let train_tab = harness.place_of_widget("Train");
    let learn_tab = harness.place_of_widget("Learn");

    harness.point_at(learn_tab);
    harness.frames(3);
    assert_eq!(harness.place_of_widget("Train"), train_tab);

    harness.press("Train");
    assert_eq!(harness.place_of_widget("Learn"), learn_tab);
}

#[test]
fn the_diagram_makes_way_for_a_stack_and_the_bar_stays_under_the_pointer() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.expand_panel();
    let wide_area = harness.get::<Viewport>().area;
    let stack_button = harness.place_of_widget("Stack");

    harness.press("Stack");

    // The diagram moves to the left, which leaves the stack a taller area.
    let tall_area = harness.get::<Viewport>().area;
    assert!(tall_area.height() > wide_area.height(), "{wide_area:?} {tall_area:?}");
    assert!(tall_area.min.x > wide_area.min.x, "{wide_area:?} {tall_area:?}");
    assert_eq!(harness.place_of_widget("Stack"), stack_button);
}

#[test]
fn a_slide_let_go_on_the_way_into_rows_settles_and_an_earlier_one_stays() {
    /// How much of the way from one stop of the slider to the next is dragged.
    const SHARE: f32 = 0.4;
    const TOLERANCE: f32 = 0.02;

    // Beyond the staircase, whose spread is 2, the levels pass over each other. So the slider springs back.
    let spread = spread_after_dragging_slider("Staircase", "Side by side", SHARE);
    assert!((spread - 2.0).abs() < TOLERANCE, "{spread}");

    // Between the cube at 0 and the stack at 1, it stays where it is let go.
    let spread = spread_after_dragging_slider("Cube", "Stack", SHARE);
    assert!((spread - SHARE).abs() < TOLERANCE, "{spread}");
}

/// Starts the app, and drags the slider that moves the levels apart over `share` of the way between two of
/// its named stops. Returns the spread once the button has been released.
fn spread_after_dragging_slider(from_stop: &str, towards_stop: &str, share: f32) -> f32 {
    let mut harness = Harness::with(new_game("raumschach"));
    let start = harness.place_of_widget(from_stop);
    let next_stop = harness.place_of_widget(towards_stop);

    // egui recognises a drag only if it lasts for several frames.
    harness.point_at(start);
    harness.frames(2);
    harness.mouse_down(MouseButton::Left);
    harness.frames(2);
    harness.point_at(start.lerp(next_stop, share));
    harness.frames(2);
    harness.mouse_up(MouseButton::Left);
    harness.frames(2);

    harness.get::<View>().spread
}
