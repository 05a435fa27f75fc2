//! Tests of the chess sets, which give the levels their material and the stand that carries them.
//!
//! Two of them copy historical models: Ferdinand Maack's for Raumschach, and Ervand Kogbetliantz's for his
//! 8×8×8 game.

use bevy::prelude::*;

use super::harness::{Harness, new_game};
use crate::app::board::CameraCommand;
use crate::app::controls::Control;
use crate::layout::Spread;
use crate::models::{ChessSet, stand};
use crate::notation::Viewpoint;
use crate::rules::{Player, built_in_variants};

#[test]
fn a_variant_names_its_set_and_the_player_can_choose_another() {
    for variant in built_in_variants() {
        if let Some(id) = &variant.about.chess_set {
            assert!(ChessSet::find(id).is_some(), "there is no set called {id}");
        }
    }

    let mut harness = Harness::with(new_game("five-board"));
    assert_eq!(shown_set(&harness), "maack");

    // The player's choice holds for other variants too.
    harness.control(Control::Settings);
    harness.press_each(&["Set", "Amber glass", "Close"]);
    harness.start(new_game("three-standard"));
    assert_eq!(shown_set(&harness), "amber");
}

/// Returns the id of the set in which the board is drawn.
fn shown_set(harness: &Harness) -> &str {
    harness.layout().arrangement.chess_set.id
}

#[test]
fn maacks_model_has_his_measures() {
    let mut harness = Harness::with(new_game("five-board"));
    harness.control(Control::Spread(Spread::Stack));
    let layout = harness.layout();

    // `stand` returns the bars below a level, and those above it.
    let below_lowest_level = stand(layout, 0).below;
    let rod_tips = stand(layout, 4).above;
    let base_board = below_lowest_level[0];
    let rod_tip = rod_tips[0];

    let level_width = 5.0 + 2.0 * layout.margin();
    let level_thickness = layout.arrangement.chess_set.thickness;
    let level_spacing = offset_between_lowest_levels(&harness).y;
    let base_thickness = 2.0 * base_board.half_size.y;
    let tip_diameter = 2.0 * rod_tip.half_size.x;
    let total_height = rod_tip.to.y - layout.table_height();

    assert_eq!(in_centimetres(level_width), 24.0);
    assert_eq!(in_centimetres(level_thickness), 0.4);
    assert_eq!(in_centimetres(level_spacing), 12.0);
    assert_eq!(in_centimetres(base_thickness), 2.5);
    assert_eq!(in_centimetres(tip_diameter), 0.5);
    assert_eq!(in_centimetres(total_height), 52.0);
    assert_eq!(rod_tips.len(), 4);
}

/// Converts a length in cells to centimetres on Ferdinand Maack's model, rounded to the millimetre.
fn in_centimetres(cells: f32) -> f32 {
    const CENTIMETRES_PER_CELL: f32 = 4.0;
    let millimetres = (cells * CENTIMETRES_PER_CELL * 10.0).round();
    millimetres / 10.0
}

#[test]
fn a_level_slides_out_and_its_runners_stay() {
    // In Kogbetliantz's set, each level lies on two runners and can be pulled out like a drawer.
    let mut harness = Harness::with(new_game("kogbetliantz"));
    harness.control(Control::Spread(Spread::Stack));
    let level = 3;
    let stand_before = stand(harness.layout(), level);
    let offset_before = harness.layout().plates[level].offset;

    harness.control(Control::PullLevel(level));
    assert_eq!(stand(harness.layout(), level), stand_before);

    let bars_below_level = stand_before.below;
    let runner = bars_below_level[0];
    let runner_direction = (runner.to - runner.from).normalize();

    let offset_after = harness.layout().plates[level].offset;
    let slide_direction = (offset_after - offset_before).normalize();
    assert!(slide_direction.abs_diff_eq(runner_direction, 1e-4));
}

#[test]
fn a_saved_camera_with_its_own_angle_sees_the_steps_clear_of_each_other() {
    /// The width of a level with its frame, in cells. Steps that are closer than this overlap.
    const LEVEL_WIDTH: f32 = 5.72;

    let mut harness = Harness::with(new_game("raumschach"));
    let staircase_from_own_angle = Viewpoint {
        spread: Spread::Staircase.amount(),
        seat: Player::Black,
        yaw: Some(201.0),
        ..Viewpoint::default()
    };

    harness.send(CameraCommand::Restore(staircase_from_own_angle));
    let clear_step = offset_between_lowest_levels(&harness).x;
    assert!(clear_step > LEVEL_WIDTH);

    // A leaning staircase overlaps a little, and rises to Black's right, which is towards negative x.
    harness.send(CameraCommand::Restore(Viewpoint { is_leaning: true, ..staircase_from_own_angle }));
    let leaning_step = offset_between_lowest_levels(&harness).x;
    assert!((-LEVEL_WIDTH..-4.0).contains(&leaning_step));
}

/// Returns the vector from the lowest level to the next, in cells.
fn offset_between_lowest_levels(harness: &Harness) -> Vec3 {
    let plates = &harness.layout().plates;
    plates[1].offset - plates[0].offset
}
