//! What the board shows of what is going on.

use bevy::prelude::*;

use super::{Harness, game};
use crate::app::board::{BoardPiece, BoardState, CapturedPiece, CurrentLayout, Marks, PiecePose, View};
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::platform::Redraw;
use crate::app::settings::Settings;
use crate::diagram::Mark;
use crate::engine::SkillLevel;
use crate::rules::{Cell, Player};
use crate::session::Seat;

impl Harness {
    /// The cells that `of` finds in each mark, by name and in order.
    fn marked(&self, of: impl Fn(&Mark) -> Option<Vec<Cell>>) -> Vec<String> {
        let board = &self.game().variant().board;
        let name = |cells: Vec<Cell>| cells.into_iter().map(|cell| board.machine_name(cell)).collect();
        let mut names: Vec<String> = self.get::<Marks>().0.iter().filter_map(of).map(name).collect();
        names.sort();
        names
    }

    fn hazards(&self) -> Vec<String> {
        self.marked(|mark| if let Mark::Hazard(cell, _) = *mark { Some(vec![cell]) } else { None })
    }

    fn attacks(&self) -> Vec<String> {
        self.marked(|mark| {
            if let Mark::Attack(way, _) = mark { Some(vec![way[0].from, way.last()?.to]) } else { None }
        })
    }

    fn trails(&self) -> Vec<String> {
        self.marked(|mark| {
            if let Mark::Trail(way, _) = mark { Some(vec![way[0].from, way.last()?.to]) } else { None }
        })
    }

    fn warned(mut self) -> Harness {
        self.control(Control::Players);
        self.press("Warn of danger");
        self.press("Apply");
        self
    }
}

#[test]
fn the_last_move_leaves_a_trail_and_with_three_players_the_last_two() {
    assert_eq!(Harness::with(game("raumschach", None, "Bc2Cc2 Dc4Cc4")).trails(), ["Dc4Cc4"]);
    assert_eq!(Harness::with(game("three-torus", None, "d5d7 t5t7 l5l7")).trails(), ["l5l7", "t5t7"]);
}

#[test]
fn a_click_on_an_enemy_piece_shows_its_reach_and_a_drag_from_it_leaves_the_camera() {
    let mut harness =
        Harness::with(game("raumschach", Some("White: K Aa1, N Ac1. Black: K Ee5, U Ea5."), ""));
    let dots = |harness: &Harness| {
        harness.marked(|mark| if let Mark::Dot(cell, _) = *mark { Some(vec![cell]) } else { None })
    };
    for clicks in ["Ea5", "Ac1 Ea5"] {
        harness.click_cells(clicks);
        assert_eq!(dots(&harness), ["Ae1", "Bd2", "Cc3", "Db4"], "{clicks}");
        assert_eq!(harness.get::<BoardState>().refusal, None);
    }
    let [enemy, empty] = ["Ea5", "Ca1"].map(|cell| harness.place_of(harness.location(cell)));
    harness.drag(MouseButton::Left, enemy, empty);
    assert_eq!(harness.get::<View>(), &View::default());
    harness.control(Control::Cancel);
    assert!(dots(&harness).is_empty());
}

#[test]
fn unsafe_targets_are_marked_against_the_lower_levels_and_between_people_who_ask() {
    let start = || Harness::with(game("raumschach", Some("White: K Aa1, N Bb2. Black: K Ee1, U Da5."), ""));
    let hazards = |mut harness: Harness| {
        harness.click_cells("Bb2");
        harness.hazards()
    };
    let against = |level| {
        let mut harness = start();
        harness.send(GameCommand::Seat(Player::Black, Seat { name: String::new(), computer: Some(level) }));
        harness
    };
    // The unicorn reaches Cb4, Bc3, Ad2 and Eb4, and the knight the first and the third of those.
    assert_eq!(hazards(against(SkillLevel::CASUAL)), ["Ad2", "Cb4"]);
    assert_eq!(hazards(start().warned()), ["Ad2", "Cb4"]);
    assert!(hazards(start()).is_empty() && hazards(against(SkillLevel::CLUB)).is_empty());
}

#[test]
fn a_new_threat_shows_its_line_and_an_old_one_only_its_flag() {
    let mut harness =
        Harness::with(game("raumschach", Some("White: K Aa1, N Bc3. Black: K Ee1, U Eb4."), "Aa1Ab1"))
            .warned();
    harness.play("Eb4Da5");
    let flags = |harness: &Harness| {
        harness.marked(|mark| if let Mark::Tag(cell, ..) = *mark { Some(vec![cell]) } else { None })
    };
    assert_eq!((flags(&harness), harness.attacks()), (vec!["Bc3".into()], vec!["Da5Bc3".into()]));
    harness.play("Ab1Aa1 Ee1Ee2");
    assert_eq!((flags(&harness), harness.attacks()), (vec!["Bc3".into()], vec![]));
}

#[test]
fn a_promoting_pawn_has_one_target_for_each_cell() {
    let mut harness =
        Harness::with(game("raumschach", Some("White: K Aa1, P Ec4. Black: K Ae5, R Eb5, R Ed5."), ""));
    harness.click_cells("Ec4");
    assert_eq!(harness.get::<BoardState>().targets.len(), 3);
}

#[test]
fn a_captured_piece_keeps_its_entity_and_goes_to_the_table_unless_motion_is_reduced() {
    for reduced_motion in [false, true] {
        let mut harness =
            Harness::with(game("raumschach", Some("White: K Aa1, R Cc1. Black: K Ee5, N Cc4."), ""));
        harness.get_mut::<Settings>().reduced_motion = reduced_motion;
        harness.get_mut::<Redraw>().fixed_step = (!reduced_motion).then_some(0.02);
        let (cell, table) =
            (harness.location("Cc4").cell().unwrap(), harness.get::<CurrentLayout>().layout.table_height());
        let world = harness.app.world_mut();
        let (knight, _) = world
            .query::<(Entity, &BoardPiece)>()
            .iter(world)
            .find(|found| found.1.tile == cell.index())
            .unwrap();
        let height = |harness: &Harness| harness.app.world().get::<PiecePose>(knight).unwrap().position.y;
        harness.play("Cc1Cc4");
        assert_eq!(height(&harness) - table < 0.01, reduced_motion);
        harness.frames(60);
        assert!(
            (height(&harness) - table).abs() < 0.01
                && harness.app.world().get::<CapturedPiece>(knight).is_some()
        );
        harness.control(Control::Back);
        assert!(harness.app.world().get_entity(knight).is_err());
    }
}
