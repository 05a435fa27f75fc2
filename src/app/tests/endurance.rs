//! Tests of long use and rough handling: leaks, absurd window sizes, and input at an awkward moment.

use bevy::prelude::*;
use bevy::window::{WindowCloseRequested, WindowEvent, WindowFocused};

use super::harness::{Harness, game_from, new_game};
use crate::app::board::{BoardCell, BoardInput, BoardMaterial, BoardPiece, PointerState};
use crate::app::computer::Computer;
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::requests::FileRequest;
use crate::app::schedule::Screen;
use crate::rules::{Game, Position, built_in_variants};

#[test]
fn a_piece_keeps_its_entity_through_a_capture_a_promotion_and_the_way_back() {
    let mut harness = Harness::with(game_from("raumschach", "White: K Aa1, P Ec4. Black: K Ae5, R Ed5."));
    let pawn = piece_entities_on(&mut harness, "Ec4");
    assert_eq!(pawn.len(), 1);

    harness.play("Ec4Ed5=Q");
    assert_eq!(piece_entities_on(&mut harness, "Ed5"), pawn);

    harness.control(Control::Back);
    assert_eq!(piece_entities_on(&mut harness, "Ec4"), pawn);
}

/// Returns the entities of the pieces that stand on the named cell, and so are children of its entity.
fn piece_entities_on(harness: &mut Harness, cell_name: &str) -> Vec<Entity> {
    let location = harness.location(cell_name);
    let world = harness.app.world_mut();
    let mut all_pieces = world.query_filtered::<(Entity, &ChildOf), With<BoardPiece>>();

    let mut pieces_on_cell = Vec::new();
    for (piece, child_of) in all_pieces.iter(world) {
        let cell = world.get::<BoardCell>(child_of.parent()).unwrap();
        if cell.location == location {
            pieces_on_cell.push(piece);
        }
    }
    pieces_on_cell
}

#[test]
fn two_hundred_changes_of_variant_leave_nothing_behind() {
    let mut harness = Harness::with(new_game("raumschach"));

    // Resources are entities too, and the first change of state adds one. So one change precedes the count.
    harness.start(new_game("raumschach"));
    let counts_before = count_objects(&mut harness);

    for variant in built_in_variants().iter().cycle().take(199) {
        let game = Game::new(Position::start(variant));
        harness.send(FileRequest::Start(Box::new(game)));
    }
    harness.start(new_game("raumschach"));

    assert_eq!(count_objects(&mut harness), counts_before);
}

/// How many there are of each kind of object that could leak.
#[derive(Debug, PartialEq)]
struct ObjectCounts {
    entities: usize,
    meshes: usize,
    materials: usize,
}

/// Runs a few frames, in which Bevy frees the assets that nothing uses, and counts what is left.
fn count_objects(harness: &mut Harness) -> ObjectCounts {
    harness.frames(5);

    let world = harness.app.world_mut();
    ObjectCounts {
        entities: world.query::<Entity>().iter(world).count(),
        meshes: world.resource::<Assets<Mesh>>().len(),
        materials: world.resource::<Assets<BoardMaterial>>().len(),
    }
}

#[test]
fn a_window_of_any_size_is_harmless_on_every_screen() {
    let screens_and_dialogs = [
        Control::Show(Screen::Explorer),
        Control::Show(Screen::Lessons),
        Control::Show(Screen::Museum),
        Control::Show(Screen::Training),
        Control::Show(Screen::Editor),
        Control::Show(Screen::Play),
        Control::Library,
        Control::Rules,
        Control::Settings,
        Control::NewGame,
    ];
    let window_sizes =
        [(400.0, 300.0), (1.0, 1.0), (0.0, 0.0), (3000.0, 120.0), (130.0, 2000.0), (1280.0, 720.0)];

    let mut harness = Harness::with(new_game("three-klein"));
    for control in screens_and_dialogs {
        harness.control(control);
        for (width, height) in window_sizes {
            harness.resize(width, height);
        }
    }

    // At the last size, which is an ordinary one, the game can be played as before.
    harness.press("Close");
    harness.click_cells("d5 d7");
    assert_eq!(harness.shown_moves(), "d5d7");
}

#[test]
fn losing_the_focus_in_a_drag_puts_the_piece_back() {
    let mut harness = Harness::with(new_game("raumschach"));

    // The queen is held over one of its targets.
    harness.point_at_cell("Bc1");
    harness.mouse_down(MouseButton::Left);
    harness.point_at_cell("Ec1");
    harness.frames(4);
    assert!(harness.get::<PointerState>().drag_position.is_some());

    let focus_lost = WindowFocused { window: harness.window, focused: false };
    harness.send(WindowEvent::WindowFocused(focus_lost));
    harness.mouse_up(MouseButton::Left);
    harness.frames(2);

    assert_eq!(harness.shown_moves(), "");
    assert_eq!(harness.get::<PointerState>().drag_position, None);
}

#[test]
fn an_input_or_a_move_meant_for_a_larger_board_is_dropped() {
    let mut harness = Harness::with(new_game("kogbetliantz"));
    let far_corner = harness.location("Hh8");
    let mv = *harness.game().position().legal_moves().last().unwrap();
    harness.point_at(harness.place_of(far_corner));
    harness.frames(2);

    // The click and the move arrive in the very frame in which the smaller board is asked for.
    harness.queue(BoardInput::Click(Some(far_corner)));
    harness.queue(GameCommand::Play(mv));
    harness.start(new_game("four-board"));

    assert_eq!(harness.game().variant().id(), "four-board");
    assert_eq!(harness.shown_moves(), "");
}

#[test]
fn closing_the_window_while_the_computer_thinks_keeps_the_game() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.control(Control::Analyse);
    harness.play("Bc2Cc2");
    assert!(harness.get::<Computer>().is_thinking());

    harness.queue(WindowCloseRequested { window: harness.window });
    harness.until("the exit", |harness| harness.app.should_exit() == Some(AppExit::Success));
    drop(harness);

    let next_start = Harness::at_home(home.path());
    assert_eq!(next_start.shown_moves(), "Bc2Cc2");
}
