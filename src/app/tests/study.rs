//! The move tree, the clocks, the editor and the rules page.

use std::time::Duration;

use super::{Harness, game};
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::schedule::Screen;
use crate::app::screens::play::{MoveList, MoveListRow, Replay};
use crate::notation::{describe_state, write_position};
use crate::rules_text;
use crate::session::TimeControl;

impl Harness {
    fn move_list(&mut self) -> Vec<String> {
        let game = self.game().clone();
        let mut move_list = self.get_mut::<MoveList>();
        let rows = move_list.rows.clone();
        let line = |row: MoveListRow| match row {
            MoveListRow::Round { depth, number, moves, .. } => {
                let moves = moves.map(|node| node.map_or("-".into(), |node| move_list.label(&game, node)));
                format!(
                    "{}{number} {}",
                    ">".repeat(depth),
                    moves[..game.variant().players().len()].join(" | ")
                )
            }
            MoveListRow::Event { node, .. } => move_list.label(&game, node),
            MoveListRow::Comment { text, .. } => text,
        };
        rows.into_iter().map(line).collect()
    }
}

#[test]
fn another_move_makes_a_variation_which_can_be_promoted_or_deleted() {
    let mut harness = Harness::with(game("raumschach", None, "Bc2Cc2 Dc4Cc4 Aa2Aa3"));
    harness.press("Bc2–Cc2");
    harness.play("Ea4Ea3 Ab1Bb3");
    let node = harness.game().current();
    harness.send(GameCommand::Judge(node, Some(5)));
    harness.send(GameCommand::Comment(node, "Bold.".into()));
    assert_eq!(
        harness.move_list(),
        ["1 Bc2–Cc2 | Dc4–Cc4", ">1 - | Ea4–a3", ">2 N Ab1–Bb3!? | -", "Bold.", "2 Aa2–a3 | -"]
    );
    harness.expand();
    harness.press("Notes");
    harness.press("Make main line");
    assert_eq!(
        harness.move_list(),
        ["1 Bc2–Cc2 | Ea4–a3", ">1 - | Dc4–Cc4", ">2 Aa2–a3 | -", "2 N Ab1–Bb3!? | -", "Bold."]
    );
    harness.control(Control::Back);
    harness.control(Control::Branch(1));
    harness.press("Delete from here");
    assert_eq!(harness.move_list(), ["1 Bc2–Cc2 | Ea4–a3", "2 N Ab1–Bb3!? | -", "Bold."]);
}

#[test]
fn three_players_have_three_columns_and_play_on_after_one_resigns() {
    let mut harness = Harness::with(game("three-standard", None, "e2e4 t2t3 l2l3"));
    harness.expand();
    harness.press("Resign");
    harness.press("Red resigns");
    harness.play("a2a3 i2i3");
    assert_eq!(harness.move_list(), ["1 e2–e4 | t2–t3 | l2–l3", "Red resigns", "2 a2–a3 | - | i2–i3"]);
}

#[test]
fn a_replay_runs_to_the_end() {
    let mut harness = Harness::with(game("raumschach", None, "Bc2Cc2 Dc4Cc4"));
    harness.control(Control::Replay);
    harness.until("the last move", |harness| harness.moves() == "Bc2Cc2 Dc4Cc4");
    harness.control(Control::First);
    harness.control(Control::Replay);
    harness.until("the last move again", |harness| harness.moves() == "Bc2Cc2 Dc4Cc4");
    assert!(harness.get::<Replay>().0.is_none());
}

#[test]
fn a_flag_falls_where_play_stands_even_while_another_move_is_on_show() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.send(GameCommand::SetClocks(Some(TimeControl {
        base: Duration::from_secs(1),
        increment: Duration::ZERO,
    })));
    harness.play("Bc2Cc2");
    harness.control(Control::First);
    harness.until("the flag", |harness| harness.game().outcome_at(harness.game().main_line_end()).is_some());
    harness.control(Control::Last);
    assert_eq!(
        (&*harness.moves(), &*describe_state(harness.game())),
        ("Bc2Cc2", "White wins: Black is out of time")
    );
    harness.control(Control::TakeBack);
    harness.press("Reopen the game");
    let clocks = harness.session().clocks().unwrap();
    assert_eq!(clocks.face(crate::rules::Player::Black, std::time::Instant::now()), "0:01.0");
}

#[test]
fn a_position_is_set_up_by_hand_and_played_only_once_it_is_sound() {
    let mut harness = Harness::with(game("raumschach", None, "Bc2Cc2"));
    harness.control(Control::Show(Screen::Editor));
    harness.press("Clear the board");
    for (piece, cell) in [("White king", "Aa1"), ("White unicorn", "Cc3")] {
        harness.press(piece);
        harness.click_cells(cell);
    }
    harness.press("Play from here");
    assert_eq!((harness.screen(), &*harness.moves()), (Screen::Editor, "Bc2Cc2"));
    harness.press("Black king");
    harness.click_cells("Ee5");
    harness.press("Move");
    harness.click_cells("Cc3 Cc4");
    harness.press("Play from here");
    let expected = game("raumschach", Some("White: K Aa1, U Cc4. Black: K Ee5. Black to move."), "");
    assert_eq!(write_position(harness.game().position()), write_position(expected.position()));
}

#[test]
fn the_rules_page_words_each_kind_of_move() {
    let words = |variant: &str, letter| {
        let variant = game(variant, None, "").variant().clone();
        rules_text::movement(&variant, variant.kind_lettered(letter).unwrap()).join(" ")
    };
    assert_eq!(words("raumschach", 'U'), "It goes any distance through a cell's 8 corners.");
    assert_eq!(words("raumschach", 'K'), "It goes one step through a cell's 6 faces, 12 edges or 8 corners.");
    assert_eq!(words("raumschach", 'N'), "It goes by a leap of (2, 1, 0), over anything between.");
    assert!(words("raumschach", 'P').starts_with("It moves, without capturing, one step forward or up."));
    assert_eq!(words("three-standard", 'B'), "It goes any distance diagonally.");
    let game_rules = rules_text::game_rules(game("raumschach", None, "").variant())
        .into_iter()
        .flat_map(|(_, texts)| texts)
        .collect::<String>();
    assert!(
        game_rules.contains("White on Ea5–e5; Black on Aa1–e1") && !game_rules.contains("Castling"),
        "{game_rules}"
    );
    assert_eq!(rules_text::gluing(game("three-standard", None, "").variant()).len(), 3);
}

#[test]
fn a_move_has_a_menu_on_the_right_button() {
    let mut harness = Harness::with(game("raumschach", None, "Bc2Cc2 Dc4Cc4 Aa2Aa3"));
    let place = harness.widget("Dc4–Cc4");
    harness.drag(bevy::input::mouse::MouseButton::Right, place, place);
    harness.press("Delete from here");
    assert_eq!(harness.move_list(), ["1 Bc2–Cc2 | -"]);
}
