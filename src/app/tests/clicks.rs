//! Tests of single gestures on the board: clicking, dragging, drawing arrows, and moving the cell cursor.

use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::epaint::ColorMode;
use bevy_egui::egui::{Color32, LayerId, Order, Shape};

use super::harness::{Harness, game_from, new_game, shapes_in_layer};
use crate::app::board::{BoardState, PointerState, View};
use crate::app::controls::Control;
use crate::app::settings::Settings;
use crate::diagram::brightened_for_glass;
use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::{Brush, Player};

/// The number of dots that were painted on target cells in the last frame.
#[derive(Resource, Default)]
struct TargetDots {
    count: usize,
}

/// Counts the shapes in the colour of a target that egui has painted over the 3D view and in the diagram.
fn count_target_dots(
    mut contexts: EguiContexts,
    settings: Res<Settings>,
    mut dots: ResMut<TargetDots>,
) -> Result {
    let ctx = contexts.ctx_mut()?;
    let target_colour = settings.mark_colours().target;
    let in_view = (LayerId::background(), brightened_for_glass(target_colour));
    let in_diagram = (LayerId::new(Order::Middle, "diagram".into()), target_colour);

    dots.count = 0;
    for (layer, Rgb([red, green, blue])) in [in_view, in_diagram] {
        let dot_colour = Color32::from_rgb(red, green, blue);
        for painted in shapes_in_layer(ctx, layer) {
            let Shape::Path(path) = &painted.shape else { continue };
            // A dot behind a piece is hollow.
            let is_hollow_dot = path.closed && path.stroke.color == ColorMode::Solid(dot_colour);
            if path.fill == dot_colour || is_hollow_dot {
                dots.count += 1;
            }
        }
    }
    Ok(())
}

#[test]
fn a_press_shows_its_targets_in_the_next_frame() {
    let mut harness = Harness::with(game_from("raumschach", "White: K Aa1, R Cc3. Black: K Ee5."));
    harness.app.init_resource::<TargetDots>();
    harness.add_system_after_panels(count_target_dots);

    harness.point_at_cell("Cc3");
    harness.frames(3);
    assert_eq!(harness.get::<TargetDots>().count, 0);

    harness.mouse_down(MouseButton::Left);
    harness.frames(1);
    let dot_count = harness.get::<TargetDots>().count;
    assert_eq!(dot_count, 2 * 12, "the rook's twelve, in the view and in the diagram");
}

#[test]
fn a_reserve_is_placed_by_click_and_by_drag() {
    // In this variant the pieces begin in trays beside the board.
    let mut harness = Harness::with(new_game("tabula-rasa"));
    let king = harness.game().variant().king().unwrap();

    harness.click_location(Location::Reserve(Player::White, king));
    harness.click_cells("Aa1");

    let black_king_in_tray = harness.place_of(Location::Reserve(Player::Black, king));
    let far_corner = harness.place_of_cell("Ee5");
    harness.drag(MouseButton::Left, black_king_in_tray, far_corner);

    assert_eq!(harness.shown_moves(), "K@Aa1 K@Ee5");
}

#[test]
fn a_drag_moves_a_piece_or_else_the_camera_and_the_right_button_draws() {
    let mut harness = Harness::with(new_game("raumschach"));
    let queen = harness.place_of_cell("Bc1");
    let target = harness.place_of_cell("Ec1");
    let empty_cell = harness.place_of_cell("Cc3");

    // A drag from a piece moves it, and leaves the camera alone.
    harness.drag(MouseButton::Left, queen, target);
    assert_eq!(harness.shown_moves(), "Bc1Ec1");
    assert_eq!(harness.get::<View>(), &View::default());

    // A drag with the right button draws an arrow.
    harness.drag(MouseButton::Right, empty_cell, target);
    let game = harness.game();
    let arrow = game.notes(game.current()).drawings[0];
    assert_eq!(arrow.from, harness.cell("Cc3"));
    assert_eq!(arrow.to, harness.cell("Ec1"));
    assert_eq!(arrow.brush, Brush::Green);

    // A drag from an empty cell turns the camera, and plays nothing.
    harness.drag(MouseButton::Left, empty_cell, target);
    assert_eq!(harness.shown_moves(), "Bc1Ec1");
    assert_ne!(harness.get::<View>(), &View::default());
}

#[test]
fn the_diagram_shares_hover_and_selection_with_the_view() {
    let mut harness = Harness::with(game_from("raumschach", "White: K Ac1, Q Aa1. Black: K Eb5, P Ee5."));
    let aa1_in_diagram = harness.place_of_widget("diagram first");
    let ee5_in_diagram = harness.place_of_widget("diagram last");

    harness.click(aa1_in_diagram);
    assert_eq!(harness.get::<BoardState>().selected, Some(harness.location("Aa1")));

    harness.point_at(ee5_in_diagram);
    harness.frames(2);
    assert_eq!(harness.get::<PointerState>().hover(), Some(harness.location("Ee5")));

    // The move that began in the diagram ends in the 3D view.
    harness.click_cells("Ee5");
    assert_eq!(harness.shown_moves(), "Aa1Ee5");
}

#[test]
fn an_illegal_try_says_why() {
    let pinned_rook = "White: K Aa2, R Bb3. Black: K Ee1, U Dd5.";
    let mut harness = Harness::with(game_from("raumschach", pinned_rook));

    harness.click_cells("Bb3 Bb5");

    assert_eq!(harness.refusal(), "that leaves the king to the unicorn on Dd5");
    assert_eq!(harness.shown_moves(), "");
}

#[test]
fn the_cell_cursor_plays_a_move_through_the_levels() {
    let mut harness = Harness::with(new_game("raumschach"));
    let file_right = Control::Cursor(1, 0, 0);
    let rank_away = Control::Cursor(0, 1, 0);
    let level_up = Control::Cursor(0, 0, 1);

    // The first key makes the cursor appear on Aa1, and the second takes it to the knight on Ab1.
    harness.repeat_control(file_right, 2);
    harness.control(Control::Press);
    harness.repeat_control(rank_away, 2);
    harness.control(level_up);
    harness.control(Control::Press);
    assert_eq!(harness.shown_moves(), "Ab1Bb3");

    // The same control begins an arrow and ends it.
    harness.control(Control::DrawArrow(Brush::Green));
    harness.control(level_up);
    harness.control(Control::DrawArrow(Brush::Green));
    let arrow = harness.get::<BoardState>().drawings[0];
    assert_eq!(arrow.from, harness.cell("Bb3"));
    assert_eq!(arrow.to, harness.cell("Cb3"));
}
