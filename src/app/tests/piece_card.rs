//! Tests of the card that shows how the piece under the pointer moves, and of the rules that open at a piece.

use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{self, Id, LayerId, Order, Shape};

use super::harness::{Harness, new_game, shapes_in_layer};
use crate::app::board::{BoardState, PieceCard};
use crate::app::controls::Control;
use crate::app::platform::{Redraw, Viewport};
use crate::app::settings::Settings;
use crate::app::widgets::Docking;
use crate::layout::Location;
use crate::rules::Player;

/// Longer than a card takes to appear.
const LONG_WAIT: Duration = Duration::from_millis(700);

/// The texts that can be seen on one of egui's layers.
#[derive(Resource)]
struct VisibleTexts {
    layer: LayerId,
    texts: Vec<String>,
}

/// Starts the app on a new game, and records the texts of the layer with this id in every frame.
fn watching(variant: &str, layer_id: &str) -> Harness {
    let mut harness = Harness::with(new_game(variant));
    let layer = LayerId::new(Order::Middle, Id::new(layer_id));
    harness.app.insert_resource(VisibleTexts { layer, texts: Vec::new() });
    harness.add_system_after_panels(record_texts);
    harness
}

fn record_texts(docking: Res<Docking>, mut visible: ResMut<VisibleTexts>) {
    visible.texts.clear();
    for painted in shapes_in_layer(&docking.ctx, visible.layer) {
        collect_texts(&painted.shape, painted.clip_rect, &mut visible.texts);
    }
}

fn collect_texts(shape: &Shape, clip: egui::Rect, texts: &mut Vec<String>) {
    match shape {
        Shape::Text(text) if clip.contains(text.pos) => texts.push(text.galley.text().into()),
        Shape::Vec(group) => group.iter().for_each(|member| collect_texts(member, clip, texts)),
        _ => {}
    }
}

fn shows_text(harness: &Harness, wanted: &str) -> bool {
    harness.get::<VisibleTexts>().texts.iter().any(|text| text == wanted)
}

/// Lets the pointer rest, and returns the place of the card if one has appeared.
fn card_after_waiting(harness: &mut Harness) -> Option<egui::Rect> {
    harness.frames(2);
    std::thread::sleep(LONG_WAIT);
    harness.frames(2);
    harness.get::<PieceCard>().area
}

fn covers(card: egui::Rect, place: Vec2) -> bool {
    card.contains(egui::pos2(place.x, place.y))
}

#[test]
fn the_card_names_an_enemy_piece_and_its_levels_and_leaves_the_board_alone() {
    let mut harness = watching("dragon", "piece card");
    let cards_before = harness.get::<Viewport>().cards.clone();
    let place_before = harness.place_of_cell("Cg8");

    // The dragon's foot is behind a sylph.
    harness.point_at(harness.place_above("Cg8", 0.7));
    let card = card_after_waiting(&mut harness).unwrap();

    for text in ["Scarlet dragon", "3g8 (sky)  ·  value 8", "Sky", "Ground", "captures without moving"] {
        assert!(shows_text(&harness, text), "{text} is not in {:?}", harness.get::<VisibleTexts>().texts);
    }
    assert!(!shows_text(&harness, "Underworld"));

    let viewport = harness.get::<Viewport>();
    assert!(viewport.accepts_pointer_at(Vec2::new(card.center().x, card.center().y)));
    assert_eq!(viewport.cards, cards_before);
    assert_eq!(harness.place_of_cell("Cg8"), place_before);
    assert!(harness.get::<Redraw>().is_settled());
}

#[test]
fn in_a_small_window_the_card_keeps_off_the_selected_piece_and_its_targets() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.resize(1024.0, 600.0);
    harness.click_cells("Bc1");
    harness.point_at_cell("Cc3");
    harness.frames(2);
    harness.point_at_cell("Bc1");
    let card = card_after_waiting(&mut harness).unwrap();

    assert!(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1024.0, 600.0)).contains_rect(card));
    assert!(!covers(card, harness.place_of_cell("Bc1")));

    let targets = &harness.get::<BoardState>().targets;
    assert!(!targets.is_empty());
    for target in targets {
        assert!(!covers(card, harness.place_of(Location::Cell(target.cell))));
    }
}

#[test]
fn the_cell_cursor_and_a_piece_in_reserve_get_cards_too() {
    let mut harness = watching("tabula-rasa", "piece card");
    let rook = harness.layout().variant.kind_with_letter('R').unwrap();
    harness.point_at(harness.place_of(Location::Reserve(Player::Black, rook)));
    card_after_waiting(&mut harness);
    assert!(shows_text(&harness, "Black rook"));

    // The cursor appears on one of White's pieces.
    let mut harness = Harness::with(new_game("raumschach"));
    harness.control(Control::Cursor(1, 0, 0));
    card_after_waiting(&mut harness);
    assert_eq!(harness.get::<PieceCard>().shown_piece().map(|piece| piece.owner), Some(Player::White));
}

#[test]
fn no_card_follows_a_move_or_a_drag_and_a_setting_turns_the_cards_off() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.click_cells("Bc2 Cc2");
    assert_eq!(card_after_waiting(&mut harness), None);

    harness.point_at_cell("Dc4");
    harness.mouse_down(MouseButton::Left);
    harness.frames(2);
    harness.point_at_cell("Dd4");
    assert_eq!(card_after_waiting(&mut harness), None);
    harness.mouse_up(MouseButton::Left);
    harness.frames(2);

    harness.point_at_cell("Cc2");
    assert!(card_after_waiting(&mut harness).is_some());

    harness.get_mut::<Settings>().piece_cards = false;
    assert_eq!(card_after_waiting(&mut harness), None);
}

#[test]
fn the_rules_open_at_the_selected_or_inspected_piece() {
    let mut harness = watching("dragon", "Help");

    for (cell, heading, other_heading) in
        [("Ab2", "Dwarf (D)", "Dragon (R)"), ("Cg8", "Dragon (R)", "Dwarf (D)")]
    {
        harness.click(harness.place_above(cell, 0.55));
        harness.point_at(Vec2::ZERO);
        harness.frames(2);
        harness.control(Control::Rules);
        harness.frames(4);

        assert!(shows_text(&harness, heading), "{:?}", harness.get::<VisibleTexts>().texts);
        assert!(!shows_text(&harness, other_heading));
        harness.press("Close");
    }
}
