//! Tests of how the board shows what is going on: the last move, a piece's reach, danger and captures.
//!
//! A *mark* is anything that is drawn on the cells, such as a dot, a ring, a label or an arrow.

use bevy::prelude::*;

use super::harness::{Harness, computer, game_after, game_from};
use crate::app::board::{BoardPiece, BoardState, CapturedPiece, Marks, PiecePose, TransientMarks, View};
use crate::app::controls::Control;
use crate::app::platform::Redraw;
use crate::app::settings::Settings;
use crate::diagram::Mark;
use crate::engine::SkillLevel;
use crate::fixtures::game;
use crate::layout::KING_HEIGHT;
use crate::rules::{Board, Player, RouteSegment};

#[test]
fn the_last_move_leaves_a_trail_and_with_three_players_the_last_two() {
    let two_players = Harness::with(game_after("raumschach", "Bc2Cc2 Dc4Cc4"));
    assert_eq!(marked(&two_players, MarkKind::Trail), ["Dc4Cc4"]);

    let three_players = Harness::with(game_after("three-torus", "d5d7 t5t7 l5l7"));
    assert_eq!(marked(&three_players, MarkKind::Trail), ["l5l7", "t5t7"]);
}

#[test]
fn the_piece_that_has_just_moved_is_pointed_out() {
    let harness = Harness::with(game_after("raumschach", "Bc2Cc2 Dc4Cc4"));
    assert_eq!(marked(&harness, MarkKind::Moved), ["Cc4"]);
}

#[test]
fn a_check_is_an_attack_on_the_king() {
    let harness = Harness::with(game_from("raumschach", "White: K Ab1. Black: K Ee5, B De1."));
    assert_eq!(marked(&harness, MarkKind::Attack), ["De1Ab1"]);
}

#[test]
fn a_rook_gets_guides_between_the_levels_and_a_queen_in_the_open_does_not() {
    let position = "White: K Aa2, Q Cc3, R Ba1. Black: K Ee4.";
    let mut harness = Harness::with(game_from("raumschach", position));

    harness.click_cells("Ba1");
    assert_eq!(marked(&harness, MarkKind::Guide), ["Ba1Aa1", "Ba1Ca1", "Ca1Da1", "Da1Ea1"]);

    // The queen leaves her level in 18 directions.
    harness.click_cells("Cc3");
    assert!(!marked(&harness, MarkKind::Dot).is_empty());
    assert!(marked(&harness, MarkKind::Guide).is_empty());
}

#[test]
fn a_leaping_piece_flies_higher_than_a_king_is_tall_and_a_sliding_one_does_not() {
    for (from, to, is_leap) in [("Cc1", "Cd3", true), ("Ca1", "Ca4", false)] {
        let mut harness = Harness::with(game_from("raumschach", "White: K Aa1, N Cc1, R Ca1. Black: K Ee5."));
        harness.get_mut::<Redraw>().fixed_step = Some(0.02);
        let piece = piece_entity_on(&mut harness, from);
        let level_height = height_of(&harness, piece);

        harness.play(&format!("{from}{to}"));
        let mut greatest_height: f32 = 0.0;
        for _ in 0..20 {
            harness.frames(1);
            greatest_height = greatest_height.max(height_of(&harness, piece) - level_height);
        }
        assert_eq!(greatest_height > KING_HEIGHT, is_leap, "{from}{to} rises by {greatest_height}");
    }
}

#[test]
fn a_click_on_an_enemy_piece_shows_its_reach_and_a_drag_from_it_leaves_the_camera() {
    let mut harness = Harness::with(game_from("raumschach", "White: K Aa1, N Ac1. Black: K Ee5, U Ea5."));

    // With the knight selected first, the click on the unicorn still does not count as an illegal move.
    for clicks in ["Ea5", "Ac1 Ea5"] {
        harness.click_cells(clicks);
        assert_eq!(marked(&harness, MarkKind::Dot), ["Ae1", "Bd2", "Cc3", "Db4"], "{clicks}");
        assert_eq!(harness.get::<BoardState>().refusal, None);
    }

    let unicorn = harness.place_of_cell("Ea5");
    let empty_cell = harness.place_of_cell("Ca1");
    harness.drag(MouseButton::Left, unicorn, empty_cell);
    assert_eq!(harness.get::<View>(), &View::default());

    harness.control(Control::Cancel);
    assert!(marked(&harness, MarkKind::Dot).is_empty());
}

#[test]
fn unsafe_targets_are_marked_against_the_lower_levels_and_between_people_who_ask() {
    // The unicorn reaches Cb4, Bc3, Ad2 and Eb4, and of those the knight reaches Cb4 and Ad2.
    let position = "White: K Aa1, N Bb2. Black: K Ee1, U Da5.";
    let unsafe_targets = ["Ad2", "Cb4"];

    let mut against_casual_player = Harness::with(game_from("raumschach", position));
    against_casual_player.set_seat(Player::Black, computer(SkillLevel::CASUAL));
    assert_eq!(hazards_of_piece_on(against_casual_player, "Bb2"), unsafe_targets);

    let mut humans_who_ask = Harness::with(game_from("raumschach", position));
    switch_on_warnings(&mut humans_who_ask);
    assert_eq!(hazards_of_piece_on(humans_who_ask, "Bb2"), unsafe_targets);

    let humans_who_do_not_ask = Harness::with(game_from("raumschach", position));
    assert!(hazards_of_piece_on(humans_who_do_not_ask, "Bb2").is_empty());

    let mut against_club_player = Harness::with(game_from("raumschach", position));
    against_club_player.set_seat(Player::Black, computer(SkillLevel::CLUB));
    assert!(hazards_of_piece_on(against_club_player, "Bb2").is_empty());
}

/// Selects the piece on the named cell, and returns those of its targets that are marked as unsafe.
fn hazards_of_piece_on(mut harness: Harness, cell_name: &str) -> Vec<String> {
    harness.click_cells(cell_name);
    marked(&harness, MarkKind::Hazard)
}

/// Ticks "Warn of danger" in the dialog of the players, where it is off for a game between humans.
fn switch_on_warnings(harness: &mut Harness) {
    harness.control(Control::Players);
    harness.press_each(&["Warn of danger", "Apply"]);
}

#[test]
fn a_new_threat_shows_its_line_and_an_old_one_only_its_flag() {
    let position = "White: K Aa1, N Bc3. Black: K Ee1, U Eb4.";
    let mut harness = Harness::with(game("raumschach", Some(position), "Aa1Ab1"));
    switch_on_warnings(&mut harness);

    // The unicorn attacks the knight.
    harness.play("Eb4Da5");
    assert_eq!(marked(&harness, MarkKind::Tag), ["Bc3"]);
    assert_eq!(marked(&harness, MarkKind::Attack), ["Da5Bc3"]);

    // Both kings move, and the threat remains.
    harness.play("Ab1Aa1 Ee1Ee2");
    assert_eq!(marked(&harness, MarkKind::Tag), ["Bc3"]);
    assert!(marked(&harness, MarkKind::Attack).is_empty());
}

#[test]
fn the_kings_flight_cells_say_why_it_is_mate() {
    let black_is_mated = "White: K γc3, Q βc3. Black: K αc3. Black to move.";
    let mut harness = Harness::with(game_from("five-board", black_is_mated));

    // Each of the mated king's flight cells gets a tag.
    let marks = &harness.get::<BoardState>().marks;
    let tag_count = marks.iter().filter(|mark| matches!(mark, Mark::Tag(..))).count();
    assert_eq!(tag_count, 17, "a king in the middle of a face has 17 neighbours");

    // Pointing at the queen, whose cell βc3 is also called Bc3, says why it cannot be taken.
    harness.get_mut::<Settings>().aids.attackers = true;
    harness.point_at_cell("Bc3");
    harness.frames(3);
    assert_eq!(harness.get::<TransientMarks>().hover.text, "Covered by the king on γc3.");
}

#[test]
fn a_promoting_pawn_has_one_target_for_each_cell() {
    let position = "White: K Aa1, P Ec4. Black: K Ae5, R Eb5, R Ed5.";
    let mut harness = Harness::with(game_from("raumschach", position));

    harness.click_cells("Ec4");

    // The pawn can advance or take either rook, and each of those is several moves, one for each promotion.
    assert_eq!(harness.get::<BoardState>().targets.len(), 3);
}

#[test]
fn a_captured_piece_keeps_its_entity_and_goes_to_the_table_unless_motion_is_reduced() {
    /// How near to the table a piece must be to count as standing on it, in cells.
    const TOLERANCE: f32 = 0.01;

    for is_motion_reduced in [false, true] {
        let mut harness = Harness::with(game_from("raumschach", "White: K Aa1, R Cc1. Black: K Ee5, N Cc4."));

        // A fixed step would override the setting. Without the setting, 60 steps are time enough to arrive.
        harness.get_mut::<Settings>().reduced_motion = is_motion_reduced;
        harness.get_mut::<Redraw>().fixed_step = if is_motion_reduced { None } else { Some(0.02) };

        let knight = piece_entity_on(&mut harness, "Cc4");
        let table_height = harness.layout().table_height();

        harness.play("Cc1Cc4");
        let is_on_table_at_once = height_of(&harness, knight) - table_height < TOLERANCE;
        assert_eq!(is_on_table_at_once, is_motion_reduced);

        harness.frames(60);
        assert!((height_of(&harness, knight) - table_height).abs() < TOLERANCE);
        assert!(harness.app.world().get::<CapturedPiece>(knight).is_some());

        harness.control(Control::Back);
        assert!(harness.app.world().get_entity(knight).is_err());
    }
}

/// Returns the entity of the piece on the named cell.
fn piece_entity_on(harness: &mut Harness, cell_name: &str) -> Entity {
    // The first tiles of a layout are the cells themselves, in order.
    let tile = harness.cell(cell_name).index();

    let world = harness.app.world_mut();
    let mut pieces = world.query::<(Entity, &BoardPiece)>();
    let (entity, _) = pieces.iter(world).find(|(_, piece)| piece.tile == tile).unwrap();
    entity
}

/// Returns how high a piece is in space, in cells.
fn height_of(harness: &Harness, piece: Entity) -> f32 {
    let pose = harness.app.world().get::<PiecePose>(piece).unwrap();
    pose.position.y
}

/// The variants of [`Mark`] that these tests look for.
#[derive(Clone, Copy)]
enum MarkKind {
    /// A cell that a piece reaches.
    Dot,
    /// A target on which the selected piece could be won.
    Hazard,
    /// A label on a cell, such as the flag of a threatened piece.
    Tag,
    /// The route of a threat.
    Attack,
    /// The route by which a piece has just come.
    Trail,
    /// The piece that has just moved.
    Moved,
    /// One step towards a target on another level.
    Guide,
}

/// Returns where the board has marks of one kind, in alphabetical order: as `Bc3` for a mark on a cell, and
/// as `Da5Bc3` for one along a route.
fn marked(harness: &Harness, kind: MarkKind) -> Vec<String> {
    let board = &harness.game().variant().board;
    let Marks(marks) = harness.get::<Marks>();

    let mut names = Vec::new();
    for mark in marks {
        match (kind, mark) {
            (MarkKind::Dot, Mark::Dot(cell, _))
            | (MarkKind::Hazard, Mark::Hazard(cell, _))
            | (MarkKind::Moved, Mark::Moved(cell, _))
            | (MarkKind::Tag, Mark::Tag(cell, ..)) => names.push(board.machine_name(*cell)),

            (MarkKind::Attack, Mark::Attack(route, _)) | (MarkKind::Trail, Mark::Trail(route, _)) => {
                names.push(name_route(board, route));
            }
            (MarkKind::Guide, Mark::Guide(step, _)) => names.push(name_route(board, &[*step])),
            _ => {}
        }
    }
    names.sort();
    names
}

/// Returns the names of the first and the last cell of a route, joined as in a move.
fn name_route(board: &Board, route: &[RouteSegment]) -> String {
    let start = board.machine_name(route.first().unwrap().from);
    let end = board.machine_name(route.last().unwrap().to);
    format!("{start}{end}")
}
