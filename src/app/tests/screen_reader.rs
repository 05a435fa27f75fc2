//! Tests of what a screen reader is told. egui describes the window to it as a tree of AccessKit nodes.

use bevy_egui::EguiOutput;

use super::harness::{Harness, game_from};
use crate::app::widgets::Docking;

#[test]
fn a_screen_reader_is_told_the_position_the_last_move_and_the_buttons() {
    let position = "White: K Aa1, R Cc1, P Ae2. Black: K Ee5, Q Cc5, P Ea4.";
    let mut harness = Harness::with(game_from("raumschach", position));
    harness.play("Cc1Cc5");

    harness.get::<Docking>().ctx.enable_accesskit();
    harness.frames(2);

    let texts = spoken_texts(&mut harness);
    for expected in ["Last move: White rook, Cc1 to Cc5", "Black king on Ee5", "Staircase", "Hint"] {
        assert!(texts.iter().any(|text| text.contains(expected)), "{expected} is not among {texts:?}");
    }
}

/// Returns the label, or else the value, of each node that egui described in the last frame.
fn spoken_texts(harness: &mut Harness) -> Vec<String> {
    let world = harness.app.world_mut();
    let output = world.query::<&EguiOutput>().single(world).unwrap();
    let tree = output.platform_output.accesskit_update.as_ref().unwrap();

    let texts = tree.nodes.iter().filter_map(|(_, node)| node.label().or(node.value()));
    texts.map(String::from).collect()
}
