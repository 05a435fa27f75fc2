//! Long random use, and rough handling of the window.

use std::collections::HashSet;

use bevy::input::ButtonState;
use bevy::prelude::*;
use bevy::window::{WindowEvent, WindowFocused};

use super::{Harness, SeededRng, game};
use crate::app::board::{
    BoardCell, BoardInput, BoardMaterial, BoardPiece, BoardState, CurrentLayout, PointerState, ProjectedBoard,
};
use crate::app::computer::Computer;
use crate::app::controls::{CONTROLS, Control};
use crate::app::dialog::Dialog;
use crate::app::game::GameCommand;
use crate::app::requests::FileRequest;
use crate::app::schedule::Screen;
use crate::engine::SkillLevel;
use crate::layout::Location;
use crate::rules::{Game, Piece, Position, built_in_variants};
use crate::session::Seat;

impl Harness {
    fn assert_entities_match(&mut self) {
        let world = self.app.world_mut();
        let mut board_pieces: Vec<_> = world
            .query::<&BoardPiece>()
            .iter(world)
            .map(|board_piece| (board_piece.tile, board_piece.piece))
            .collect();
        let cells = world.query::<&BoardCell>().iter(world).count();
        board_pieces.sort_by_key(|board_piece| board_piece.0);
        let (layout, state) = (&self.get::<CurrentLayout>().layout, self.get::<BoardState>());
        let wanted = layout
            .tiles
            .iter()
            .enumerate()
            .filter_map(|(index, tile)| Some((index, state.piece_at(tile.location)?)));
        assert_eq!((board_pieces, cells), (wanted.collect(), layout.tiles.len()));
        if self.screen() == Screen::Play {
            let position = self.game().position();
            assert!(std::sync::Arc::ptr_eq(position.variant(), &layout.variant));
            for cell in layout.variant.board.cells() {
                assert_eq!(
                    state.piece_at(Location::Cell(cell)),
                    position.piece_on(cell).map(|piece| Piece::new(piece.owner, piece.kind))
                );
            }
        }
    }

    fn do_anything(&mut self, rng: &mut SeededRng, file: &std::path::Path) {
        let anywhere = |harness: &Harness, rng: &mut SeededRng| {
            let tiles = &harness.get::<ProjectedBoard>().tiles;
            tiles[rng.below(tiles.len())].centre
        };
        match rng.below(100) {
            0..25 => {
                let moves = self.game().position().legal_moves();
                (!moves.is_empty()).then(|| self.send(GameCommand::Play(rng.pick(&moves))));
            }
            25..45 => {
                // The clipboard belongs to whoever runs the tests.
                let controls = CONTROLS.iter().map(|row| row.0).filter(|control| {
                    !matches!(
                        control,
                        Control::CopyLetter
                            | Control::CopyGame
                            | Control::CopyPosition
                            | Control::CopyFen
                            | Control::Paste
                    )
                });
                self.control(
                    rng.pick(&controls.chain([Control::Focus(1), Control::Pull(2)]).collect::<Vec<_>>()),
                );
            }
            45..60 => {
                let (from, to) = (anywhere(self, rng), anywhere(self, rng));
                self.drag(
                    rng.pick(&[MouseButton::Left, MouseButton::Left, MouseButton::Right]),
                    from,
                    rng.pick(&[from, to]),
                );
            }
            60..85 => {
                let mut widget_names = self.widget_names();
                widget_names.retain(|(name, _)| !name.starts_with("Copy") && !name.starts_with("Paste"));
                (!widget_names.is_empty()).then(|| self.click(rng.pick(&widget_names).1));
            }
            85..90 => self.start(Game::new(Position::start(&rng.pick(built_in_variants())))),
            90..92 => {
                let seat = Seat { name: "<&>".into(), computer: Some(rng.pick(&SkillLevel::NAMED[..3])) };
                self.send(GameCommand::Seat(rng.pick(self.game().variant().players()), seat));
            }
            92..94 => self.save_as(file),
            94..96 => self.send(FileRequest::Open(file.into())),
            _ => *self.get_mut::<Dialog>() = Dialog::None,
        }
        // Random clicks in the file chooser could write anywhere.
        if matches!(self.get::<Dialog>(), Dialog::ChooseFile(_)) {
            *self.get_mut::<Dialog>() = Dialog::None;
        }
        self.frames(1);
    }
}

#[test]
fn the_entities_follow_the_game_through_thousands_of_random_commands() {
    let home = tempfile::tempdir().unwrap();
    let (mut harness, mut rng) = (Harness::at_home(home.path()), SeededRng::new(1));
    let mut screens = HashSet::new();
    for variant in built_in_variants() {
        harness.start(Game::new(Position::start(variant)));
        for _ in 0..120 {
            harness.do_anything(&mut rng, &home.path().join("saved.pgn"));
            harness.assert_entities_match();
            screens.insert(harness.screen());
        }
    }
    assert_eq!(screens.len(), 6, "{screens:?}");
}

#[test]
fn a_piece_keeps_its_entity_through_a_capture_a_promotion_and_the_way_back() {
    let mut harness =
        Harness::with(game("raumschach", Some("White: K Aa1, P Ec4. Black: K Ae5, R Ed5."), ""));
    let standing_on = |harness: &mut Harness, name: &str| {
        let (location, world) = (harness.location(name), harness.app.world_mut());
        let mut pieces = world.query_filtered::<(Entity, &ChildOf), With<BoardPiece>>();
        let is_here = |cell: &ChildOf| world.get::<BoardCell>(cell.parent()).unwrap().location == location;
        pieces.iter(world).filter(|piece| is_here(piece.1)).map(|piece| piece.0).collect::<Vec<_>>()
    };
    let pawn = standing_on(&mut harness, "Ec4");
    assert_eq!(pawn.len(), 1);
    harness.play("Ec4Ed5=Q");
    assert_eq!(standing_on(&mut harness, "Ed5"), pawn);
    harness.control(Control::Back);
    assert_eq!(standing_on(&mut harness, "Ec4"), pawn);
}

#[test]
fn two_hundred_changes_of_variant_leave_nothing_behind() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    let census = |harness: &mut Harness| {
        harness.frames(5);
        let world = harness.app.world_mut();
        let materials = world.resource::<Assets<BoardMaterial>>().len();
        (world.query::<Entity>().iter(world).count(), world.resource::<Assets<Mesh>>().len(), materials)
    };
    // Resources are entities too, and the first change of state adds one.
    harness.start(game("raumschach", None, ""));
    let before = census(&mut harness);
    for variant in built_in_variants().iter().cycle().take(199) {
        harness.send(FileRequest::Start(Box::new(Game::new(Position::start(variant)))));
    }
    harness.start(game("raumschach", None, ""));
    assert_eq!(census(&mut harness), before);
}

#[test]
fn a_window_of_any_size_is_harmless_on_every_screen() {
    let mut harness = Harness::with(game("three-klein", None, ""));
    let screens =
        [Screen::Explorer, Screen::Lessons, Screen::Museum, Screen::Training, Screen::Editor, Screen::Play]
            .map(Control::Show);
    for control in
        screens.into_iter().chain([Control::Library, Control::Rules, Control::Settings, Control::NewGame])
    {
        harness.control(control);
        for (width, height) in
            [(400.0, 300.0), (1.0, 1.0), (0.0, 0.0), (3000.0, 120.0), (130.0, 2000.0), (1280.0, 720.0)]
        {
            harness.resize(width, height);
        }
    }
    harness.press("Close");
    harness.click_cells("d5 d7");
    assert_eq!(harness.moves(), "d5d7");
}

#[test]
fn losing_the_focus_in_a_drag_puts_the_piece_back() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.point_at(harness.place_of(harness.location("Bc1")));
    harness.button(MouseButton::Left, ButtonState::Pressed);
    harness.point_at(harness.place_of(harness.location("Ec1")));
    harness.frames(4);
    assert!(harness.get::<PointerState>().carried.is_some());
    harness.send(WindowEvent::WindowFocused(WindowFocused { window: harness.window, focused: false }));
    harness.button(MouseButton::Left, ButtonState::Released);
    harness.frames(2);
    assert_eq!((&*harness.moves(), harness.get::<PointerState>().carried), ("", None));
}

#[test]
fn an_input_or_a_move_meant_for_a_larger_board_is_dropped() {
    let mut harness = Harness::with(game("kogbetliantz", None, ""));
    let (far, mv) = (harness.location("Hh8"), *harness.game().position().legal_moves().last().unwrap());
    harness.point_at(harness.place_of(far));
    harness.frames(2);
    harness.app.world_mut().write_message(BoardInput::Click(Some(far)));
    harness.app.world_mut().write_message(GameCommand::Play(mv));
    harness.start(game("four-board", None, ""));
    assert_eq!((harness.game().variant().id(), &*harness.moves()), ("four-board", ""));
}

#[test]
fn closing_the_window_while_the_computer_thinks_keeps_the_game() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::at_home(home.path());
    harness.control(Control::Analyse);
    harness.play("Bc2Cc2");
    assert!(harness.get::<Computer>().is_thinking());
    harness.app.world_mut().write_message(bevy::window::WindowCloseRequested { window: harness.window });
    harness.until("the exit", |harness| harness.app.should_exit() == Some(AppExit::Success));
    drop(harness);
    assert_eq!(Harness::at_home(home.path()).moves(), "Bc2Cc2");
}
