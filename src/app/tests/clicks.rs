//! Pointing at a piece and then at a target plays that move, through the real picking.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{Color32, LayerId, Order, Shape};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{Harness, SeededRng, game};
use crate::app::board::{BoardInput, BoardState, CurrentLayout, PointerState, ProjectedBoard, View};
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::notices::Notices;
use crate::app::schedule::PanelSet;
use crate::app::settings::Settings;
use crate::layout::{Location, Spread};
use crate::notation::machine;
use crate::rules::{Action, Brush, Game, Move, Origin, Player};
use crate::session::Rewrite;

fn middlegame(variant: &str, plies: usize) -> Game {
    let mut game = game(variant, None, "");
    SeededRng::new(7).wander(&mut game, plies);
    Game::new(game.position().clone())
}

impl Harness {
    fn origin_of(&self, mv: Move) -> Location {
        match mv.from() {
            Origin::Cell(cell) => Location::Cell(cell),
            Origin::Reserve(kind) => Location::Reserve(self.game().position().turn(), kind),
            Origin::Platform(plate) => {
                let mut cells = self.game().variant().board.plate(plate).cells.iter();
                Location::Cell(*cells.find(|&&cell| self.game().position().piece_on(cell).is_none()).unwrap())
            }
        }
    }

    /// Clicks every legal move at each place where its target or its landing cell shows, ghosts included.
    fn click_through(&mut self, context: &str) {
        let moves = self.game().position().legal_moves();
        let mut missed = Vec::new();
        assert!(moves.len() >= 15, "{context} is too poor a test");
        for &mv in &moves {
            let (ends, layout) = (
                BTreeSet::from([self.game().position().target(mv), mv.to()]),
                &self.get::<CurrentLayout>().layout,
            );
            let tiles: Vec<_> =
                ends.into_iter().flat_map(|cell| layout.tiles_of(Location::Cell(cell))).collect();
            for tile in tiles {
                let (from, to) =
                    (self.place_of(self.origin_of(mv)), self.get::<ProjectedBoard>().tiles[tile].centre);
                for place in [from, to] {
                    self.point_at(place);
                    self.button(MouseButton::Left, bevy::input::ButtonState::Pressed);
                    self.button(MouseButton::Left, bevy::input::ButtonState::Released);
                    self.frames(1);
                }
                mv.promotion().inspect(|&kind| self.send(BoardInput::Promote(kind)));
                let played = self.game().action(self.game().current());
                if !matches!(played, Some(Action::Move(played)) if played.mv == mv) {
                    missed.push(machine(self.game().variant(), mv));
                }
                let undo = GameCommand::Reopen(Rewrite::Delete(self.game().current()));
                self.app.world_mut().write_message(undo);
                self.frames(1);
                self.get_mut::<Notices>().withdraw_undo();
            }
        }
        assert!(missed.is_empty(), "{context}: {missed:?} of {} moves", moves.len());
    }
}

fn in_every_layout(game: Game, name: &str) {
    let mut harness = Harness::with(game);
    for stop in Spread::ALL {
        harness.control(Control::Spread(stop));
        harness.click_through(&format!("{name}, {stop:?}"));
    }
}

#[test]
fn every_move_of_alice_by_either_of_its_cells() {
    in_every_layout(middlegame("alice", 14), "alice");
}

#[test]
fn every_move_of_the_stacked_games() {
    for variant in ["tri-d", "dragon", "millennium", "parton-cubic"] {
        Harness::with(middlegame(variant, 24)).click_through(variant);
    }
    let free_boards = "White: K d0KL1, R a1QL1, N b3W. Black: K d9KL6, P b5N.";
    in_every_layout(game("tri-d", Some(free_boards), ""), "attack boards");
}

#[test]
fn every_move_of_the_start() {
    in_every_layout(game("raumschach", None, ""), "start");
}

#[test]
fn every_move_of_a_middlegame() {
    in_every_layout(middlegame("raumschach", 30), "middlegame");
}

#[test]
fn every_move_of_black_from_his_own_seat() {
    let mut harness = Harness::with(middlegame("raumschach", 21));
    harness.control(Control::NextSeat);
    harness.click_through("Black");
}

#[test]
fn every_move_on_kogbetliantzs_board() {
    in_every_layout(game("kogbetliantz", None, ""), "kogbetliantz");
}

#[test]
fn every_move_on_the_seven_board() {
    in_every_layout(game("seven-board", None, ""), "seven-board");
}

#[test]
fn every_move_of_a_middlegame_on_the_large_boards() {
    for variant in ["kogbetliantz", "seven-board"] {
        Harness::with(middlegame(variant, 20)).click_through(variant);
    }
}

#[test]
fn every_move_on_the_six_flat_boards_for_three() {
    for board in ["standard", "closed-ranks", "closed-files", "twisted", "torus", "klein"] {
        let variant = format!("three-{board}");
        let mut harness = Harness::with(game(&variant, None, ""));
        harness.click_through(&variant);
        harness.start(middlegame(&variant, 31));
        harness.click_through(&variant);
    }
}

#[derive(Resource, Default)]
struct Dots(usize);

fn count_dots(mut contexts: EguiContexts, settings: Res<Settings>, mut dots: ResMut<Dots>) -> Result {
    let [red, green, blue] = settings.signals().target.0;
    let is_dot = |shape: &Shape| matches!(shape, Shape::Path(path) if path.fill == Color32::from_rgb(red, green, blue));
    dots.0 = contexts.ctx_mut()?.graphics(|graphics| {
        let layers = [LayerId::background(), LayerId::new(Order::Middle, "diagram".into())];
        let shapes =
            layers.into_iter().filter_map(|layer| graphics.get(layer)).flat_map(|list| list.all_entries());
        shapes.filter(|entry| is_dot(&entry.shape)).count()
    });
    Ok(())
}

#[test]
fn a_press_shows_its_targets_in_the_next_frame() {
    let mut harness = Harness::with(game("raumschach", Some("White: K Aa1, R Cc3. Black: K Ee5."), ""));
    harness.app.init_resource::<Dots>().add_systems(EguiPrimaryContextPass, count_dots.after(PanelSet::End));
    harness.point_at(harness.place_of(harness.location("Cc3")));
    harness.frames(3);
    assert_eq!(harness.get::<Dots>().0, 0);
    harness.button(MouseButton::Left, bevy::input::ButtonState::Pressed);
    harness.frames(1);
    assert_eq!(harness.get::<Dots>().0, 2 * 12, "the rook's twelve, in the view and in the diagram");
}

#[test]
fn a_reserve_is_placed_by_click_and_by_drag() {
    let mut harness = Harness::with(game("tabula-rasa", None, ""));
    let king = harness.game().variant().king().unwrap();
    harness.click(harness.place_of(Location::Reserve(Player::White, king)));
    harness.click_cells("Aa1");
    harness.drag(
        MouseButton::Left,
        harness.place_of(Location::Reserve(Player::Black, king)),
        harness.place_of(harness.location("Ee5")),
    );
    assert_eq!(harness.moves(), "K@Aa1 K@Ee5");
}

#[test]
fn a_drag_moves_a_piece_or_else_the_camera_and_the_right_button_draws() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    let [from, to, empty] = ["Bc1", "Ec1", "Cc3"].map(|cell| harness.place_of(harness.location(cell)));
    harness.drag(MouseButton::Left, from, to);
    assert_eq!((&*harness.moves(), harness.get::<View>()), ("Bc1Ec1", &View::default()));

    harness.drag(MouseButton::Right, empty, to);
    let arrow = harness.game().notes(harness.game().current()).drawings[0];
    assert_eq!([arrow.from, arrow.to].map(Location::Cell), ["Cc3", "Ec1"].map(|cell| harness.location(cell)));
    assert_eq!(arrow.brush, Brush::Green);

    harness.drag(MouseButton::Left, empty, to);
    assert_eq!(harness.moves(), "Bc1Ec1");
    assert_ne!(harness.get::<View>(), &View::default());
}

#[test]
fn the_diagram_shares_hover_and_selection_with_the_view() {
    let mut harness =
        Harness::with(game("raumschach", Some("White: K Ac1, Q Aa1. Black: K Eb5, P Ee5."), ""));
    let [first, last] = ["diagram first", "diagram last"].map(|name| harness.widget(name));
    harness.click(first);
    assert_eq!(harness.get::<BoardState>().selected, Some(harness.location("Aa1")));
    harness.point_at(last);
    harness.frames(2);
    assert_eq!(harness.get::<PointerState>().hover(), Some(harness.location("Ee5")));
    harness.click_cells("Ee5");
    assert_eq!(harness.moves(), "Aa1Ee5");
}

#[test]
fn an_illegal_try_says_why() {
    let mut harness =
        Harness::with(game("raumschach", Some("White: K Aa2, R Bb3. Black: K Ee1, U Dd5."), ""));
    harness.click_cells("Bb3 Bb5");
    assert_eq!(
        harness.get::<BoardState>().refusal.as_deref(),
        Some("that leaves the king to the unicorn on Dd5")
    );
    assert_eq!(harness.moves(), "");
}

#[test]
fn the_cell_cursor_plays_a_move_through_the_levels() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    // It appears on Aa1, and goes to the knight on Ab1 and then to Bb3.
    let [right, away, up] = [Control::Cursor(1, 0, 0), Control::Cursor(0, 1, 0), Control::Cursor(0, 0, 1)];
    [right, right, Control::Press, away, away, up, Control::Press]
        .into_iter()
        .for_each(|control| harness.control(control));
    assert_eq!(harness.moves(), "Ab1Bb3");
    [Control::Draw(crate::rules::Brush::Green), up, Control::Draw(crate::rules::Brush::Green)]
        .into_iter()
        .for_each(|control| harness.control(control));
    let arrow = harness.get::<BoardState>().drawings[0];
    assert_eq!([arrow.from, arrow.to].map(Location::Cell), ["Bb3", "Cb3"].map(|cell| harness.location(cell)));
}
