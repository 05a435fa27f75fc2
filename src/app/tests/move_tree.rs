//! Tests of the move list, with its variations and comments, and of replaying a game.

use bevy::prelude::*;
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiContext, egui};

use super::harness::{Harness, game_after, new_game};
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::requests::FileRequest;
use crate::app::screens::play::{MoveList, MoveListRow, Replay};
use crate::rules::Game;

#[test]
fn another_move_makes_a_variation_which_can_be_promoted_or_deleted() {
    /// PGN's numeric annotation glyph for an interesting move, which is shown as `!?`.
    const INTERESTING_MOVE: u8 = 5;

    let mut harness = Harness::with(game_after("raumschach", "Bc2Cc2 Dc4Cc4 Aa2Aa3"));

    // A click on the first move goes back to it, and Black then plays something else.
    harness.press("Bc2–Cc2");
    harness.play("Ea4Ea3 Ab1Bb3");
    let knights_move = harness.game().current();
    harness.send(GameCommand::SetJudgement(knights_move, Some(INTERESTING_MOVE)));
    harness.send(GameCommand::SetComment(knights_move, "Bold.".into()));
    assert_eq!(
        move_list_as_text(&mut harness),
        ["1 Bc2–Cc2 | Dc4–Cc4", ">1 - | Ea4–a3", ">2 N Ab1–Bb3!? | -", "Bold.", "2 Aa2–a3 | -"]
    );

    harness.expand_panel();
    harness.press_each(&["Notes", "Make main line"]);
    assert_eq!(
        move_list_as_text(&mut harness),
        ["1 Bc2–Cc2 | Ea4–a3", ">1 - | Dc4–Cc4", ">2 Aa2–a3 | -", "2 N Ab1–Bb3!? | -", "Bold."]
    );

    // The cursor goes back to Black's move, and across to the old line, which has become the variation.
    harness.control(Control::Back);
    // This steps on to the next alternative to the shown move.
    harness.control(Control::SwitchVariation(1));
    harness.press("Delete from here");
    assert_eq!(move_list_as_text(&mut harness), ["1 Bc2–Cc2 | Ea4–a3", "2 N Ab1–Bb3!? | -", "Bold."]);
}

#[test]
fn three_players_have_three_columns_and_play_on_after_one_resigns() {
    let mut harness = Harness::with(game_after("three-standard", "e2e4 t2t3 l2l3"));

    harness.expand_panel();
    harness.press_each(&["Resign", "Red resigns"]);
    harness.play("a2a3 i2i3");

    assert_eq!(
        move_list_as_text(&mut harness),
        ["1 e2–e4 | t2–t3 | l2–l3", "Red resigns", "2 a2–a3 | - | i2–i3"]
    );
}

#[test]
fn a_move_has_a_menu_on_the_right_button() {
    let mut harness = Harness::with(game_after("raumschach", "Bc2Cc2 Dc4Cc4 Aa2Aa3"));

    // A drag that goes nowhere is a click.
    let blacks_move = harness.place_of_widget("Dc4–Cc4");
    harness.drag(MouseButton::Right, blacks_move, blacks_move);
    harness.press("Delete from here");

    assert_eq!(move_list_as_text(&mut harness), ["1 Bc2–Cc2 | -"]);
}

/// Returns each row of the move list as a line of text.
///
/// A row of moves reads like `>2 Aa2–a3 | -`: a `>` for each level of variation, the move's number, and a
/// column for each player, with `-` where there is no move.
fn move_list_as_text(harness: &mut Harness) -> Vec<String> {
    let game = harness.game().clone();
    let mut move_list = harness.get_mut::<MoveList>();
    let rows = move_list.rows.clone();

    rows.into_iter().map(|row| row_as_text(row, &mut move_list, &game)).collect()
}

fn row_as_text(row: MoveListRow, move_list: &mut MoveList, game: &Game) -> String {
    match row {
        MoveListRow::Round { depth, number, moves, .. } => {
            let player_count = game.variant().players().len();
            let mut columns = Vec::new();
            for column in &moves[..player_count] {
                match *column {
                    Some(node) => columns.push(move_list.label(game, node)),
                    None => columns.push("-".into()),
                }
            }

            let indent = ">".repeat(depth);
            format!("{indent}{number} {}", columns.join(" | "))
        }
        MoveListRow::Event { node, .. } => move_list.label(game, node),
        MoveListRow::Comment { text, .. } => text,
    }
}

#[test]
fn a_comment_before_a_variation_is_listed_before_its_move() {
    let mut harness = Harness::with(new_game("chess"));

    harness.send(FileRequest::Paste("1. e4 ({Many prefer} 1. d4 {nowadays}) *".into()));

    let mut rows = Vec::new();
    for row in &harness.get::<MoveList>().rows {
        match row {
            MoveListRow::Comment { text, .. } => rows.push(text.as_str()),
            _ => rows.push("a move"),
        }
    }
    assert_eq!(rows, ["a move", "Many prefer", "a move", "nowadays"]);
}

#[test]
fn a_paste_that_is_too_long_for_a_comment_is_refused_in_words() {
    let mut harness = Harness::with(game_after("raumschach", "Bc2Cc2"));
    harness.expand_panel();
    harness.press_each(&["Notes", "Comment"]);
    harness.type_text("Good");

    let eight_megabytes = "word ".repeat(1_600_000);
    paste_into_text_field(&mut harness, eight_megabytes);
    harness.frames(2);
    harness.assert_notice("comment");

    // The field still works, and holds only what was typed.
    harness.type_text("!");
    let game = harness.game();
    let comment = &game.notes(game.current()).comment;
    assert!(comment.starts_with("Good"));
    assert_eq!(comment.len(), 5);
}

/// Pastes `text` into the text field that has the keyboard, without touching the real clipboard.
fn paste_into_text_field(harness: &mut Harness, text: String) {
    let world = harness.app.world_mut();
    let context = world.query_filtered::<Entity, With<EguiContext>>().single(world).unwrap();

    harness.send(EguiInputEvent { context, event: egui::Event::Paste(text) });
}

#[test]
fn a_replay_runs_to_the_end() {
    let moves = "Bc2Cc2 Dc4Cc4";
    let mut harness = Harness::with(game_after("raumschach", moves));

    // The replay is started twice: first at the end of the game, where it rewinds, and then at the start.
    harness.control(Control::Replay);
    harness.until("the last move", |harness| harness.shown_moves() == moves);

    harness.control(Control::First);
    harness.control(Control::Replay);
    harness.until("the last move again", |harness| harness.shown_moves() == moves);

    let time_of_next_step = harness.get::<Replay>().next_step_time;
    assert!(time_of_next_step.is_none());
}
