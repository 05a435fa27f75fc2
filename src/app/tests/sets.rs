//! The sets that the boards are shown on.

use super::{Harness, game};
use crate::app::board::{CameraCommand, CurrentLayout};
use crate::app::controls::Control;
use crate::layout::Spread;
use crate::models::{ChessSet, stand};
use crate::notation::Viewpoint;
use crate::rules::{Player, built_in_variants};

impl Harness {
    fn set_on_show(&self) -> &str {
        self.get::<CurrentLayout>().layout.arrangement.chess_set.id
    }
}

#[test]
fn a_variant_names_its_set_and_the_player_can_choose_another() {
    let named = built_in_variants().iter().filter_map(|variant| variant.about.chess_set.as_deref());
    assert_eq!(named.filter(|id| ChessSet::find(id).is_none()).collect::<Vec<_>>(), [""; 0]);
    let mut harness = Harness::with(game("four-board", None, ""));
    assert_eq!(harness.set_on_show(), "maack");
    harness.control(Control::Settings);
    ["Set", "Amber glass", "Close"].into_iter().for_each(|name| harness.press(name));
    harness.start(game("three-standard", None, ""));
    assert_eq!(harness.set_on_show(), "amber");
}

#[test]
fn maacks_model_has_his_measures() {
    const CENTIMETRES: f32 = 4.0;
    let mut harness = Harness::with(game("five-board", None, ""));
    harness.control(Control::Spread(Spread::Stack));
    let layout = &harness.get::<CurrentLayout>().layout;
    let ([base, _], [_, tips]) = (stand(layout, 0), stand(layout, 4));
    let measures = [
        5.0 + 2.0 * layout.margin(),
        layout.arrangement.chess_set.thickness,
        layout.plates[1].offset.y - layout.plates[0].offset.y,
        2.0 * base[0].half_size.y,
        2.0 * tips[0].half_size.x,
        tips[0].to.y - layout.table_height(),
    ];
    assert_eq!(
        measures.map(|cells| (cells * CENTIMETRES * 10.0).round() / 10.0),
        [24.0, 0.4, 12.0, 2.5, 0.5, 52.0]
    );
    assert_eq!(tips.len(), 4);
}

#[test]
fn a_floor_slides_out_and_its_runners_stay() {
    let mut harness = Harness::with(game("kogbetliantz", None, ""));
    harness.control(Control::Spread(Spread::Stack));
    let seen = |harness: &Harness| {
        let layout = &harness.get::<CurrentLayout>().layout;
        (stand(layout, 3), layout.plates[3].offset)
    };
    let (runners, before) = seen(&harness);
    harness.control(Control::Pull(3));
    let (still, after) = seen(&harness);
    assert_eq!(runners, still);
    assert!(
        (after - before).normalize().abs_diff_eq((runners[0][0].to - runners[0][0].from).normalize(), 1e-4)
    );
}

#[test]
fn a_saved_camera_with_its_own_angle_sees_the_steps_clear_of_each_other() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    let run = |harness: &Harness| {
        let plates = &harness.get::<CurrentLayout>().layout.plates;
        plates[1].offset.x - plates[0].offset.x
    };
    let camera = Viewpoint { spread: 2.0, seat: Player::Black, yaw: Some(201.0), ..Viewpoint::default() };
    harness.send(CameraCommand::Restore(camera));
    assert!(run(&harness) > 5.72);
    harness.send(CameraCommand::Restore(Viewpoint { leaning: true, ..camera }));
    assert!((-5.72..-4.0).contains(&run(&harness)));
}
