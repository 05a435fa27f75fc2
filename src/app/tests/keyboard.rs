//! Tests of working the panels and dialogs with real key presses.

use bevy::input::ButtonState;
use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::harness::{Harness, new_game};
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::platform::{PendingScreenshot, PictureTile};
use crate::app::schedule::Screen;
use crate::app::screens::lessons::StartActivity;

#[test]
fn the_move_box_keeps_the_keyboard_through_captures_and_checks() {
    let mut harness = Harness::with(new_game("chess"));
    harness.control(Control::TypeMove);

    for mv in ["e4", "d5", "exd5", "Qxd5", "Nc3", "Qe5", "Be2"] {
        harness.type_text(mv);
        harness.tap_enter();
    }

    // Machine form names the one level of a chessboard too, as in `Ae2Ae4`.
    let moves_without_level = harness.shown_moves().replace('A', "");
    assert_eq!(moves_without_level, "e2e4 d7d5 e4d5 d8d5 b1c3 d5e5 f1e2");
}

#[test]
fn the_arrows_choose_a_variant_and_enter_starts_it() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.control(Control::NewGame);
    harness.frames(4);

    // The keys add up to three steps to the right. By their size, Raumschach is followed by Alice, Millennium
    // and Parton's cube.
    for _ in 0..4 {
        harness.tap_key(KeyCode::ArrowRight, Key::ArrowRight);
    }
    harness.tap_key(KeyCode::ArrowDown, Key::ArrowDown);
    harness.tap_key(KeyCode::ArrowUp, Key::ArrowUp);
    harness.tap_key(KeyCode::ArrowLeft, Key::ArrowLeft);
    harness.tap_enter();

    assert_eq!(harness.game().variant().id(), "parton-cubic");
}

#[test]
fn enter_goes_on_in_a_lesson_but_skips_no_task_and_the_piece_stays_selected() {
    let mut harness = Harness::with(new_game("raumschach"));
    harness.control(Control::Show(Screen::Lessons));
    let lesson_on_the_rook = StartActivity::Lesson(2);
    harness.send(lesson_on_the_rook);

    // The second step has a task, so the second Enter does nothing.
    harness.tap_enter();
    harness.tap_enter();
    assert_eq!(harness.lesson().unwrap().step_index, 1);

    // The rook is still selected after its first move, and clicking it again does not put it down.
    harness.click_cells("Aa1 Da1 Da1 Da4");
    let attempt = harness.lesson().unwrap().attempt.as_ref().unwrap();
    assert_eq!(attempt.move_count, 2);
}

#[test]
#[cfg(not(target_os = "macos"))]
fn a_modifier_belongs_to_the_keys_pressed_with_it_wherever_it_lies() {
    use super::harness::game_after;
    use crate::app::widgets::Docking;

    let mut harness = Harness::with(game_after("raumschach", "Bc2Cc2"));

    // Ctrl+Z would take back the move.
    press_chord_then_letter(&mut harness, LEFT_CTRL, '1', 'z');
    assert_eq!(harness.main_line(), "Bc2Cc2", "Ctrl stuck to Z");

    // M alone would give the keyboard to the box for typing a move.
    let left_super = Modifier { key_code: KeyCode::SuperLeft, logical_key: Key::Super };
    press_chord_then_letter(&mut harness, left_super, 'm', 'r');
    assert!(!harness.get::<Docking>().ctx.text_edit_focused(), "Super+M is not M");

    // Ctrl+2 shows the explorer, even if the player has made Caps Lock their Ctrl.
    let caps_lock_as_ctrl = Modifier { key_code: KeyCode::CapsLock, logical_key: Key::Control };
    press_chord_then_letter(&mut harness, caps_lock_as_ctrl, '2', 'r');
    assert_eq!(harness.screen(), Screen::Explorer);
}

#[test]
fn while_the_view_is_exported_only_quit_works_and_escape_leaves_its_question() {
    let mut harness = Harness::with(new_game("raumschach"));

    // While the 3D view is exported, the window shows nothing but one part (a tile) of the picture.
    harness.start_endless_export("turn.gif");
    let tile = PictureTile { picture: Rect::new(0.0, 0.0, 640.0, 480.0), zoom: 1.0, background: None };
    harness.get_mut::<PendingScreenshot>().tile = Some(tile);

    // Ctrl+N would open the dialog for a new game, and Ctrl+Q quits.
    press_chord_then_letter(&mut harness, LEFT_CTRL, 'n', 'g');
    assert!(!harness.get::<Dialog>().is_open());
    press_chord_then_letter(&mut harness, LEFT_CTRL, 'q', 'g');
    assert!(matches!(harness.get::<Dialog>(), Dialog::QuitDuringExport(_)));

    // Once the panels are back, Escape closes the question and lets the export go on.
    harness.get_mut::<PendingScreenshot>().tile = None;
    harness.frames(3);
    harness.tap_key(KeyCode::Escape, Key::Escape);
    assert!(!harness.get::<Dialog>().is_open());
    assert!(harness.is_exporting());
}

/// A key such as Ctrl, which is held while another is pressed.
struct Modifier {
    /// The key's position on the keyboard.
    key_code: KeyCode,
    /// What the key means in the player's keyboard layout.
    logical_key: Key,
}

const LEFT_CTRL: Modifier = Modifier { key_code: KeyCode::ControlLeft, logical_key: Key::Control };

/// Types `chord_letter` with the modifier held, and then `plain_letter` without it, all within one frame.
fn press_chord_then_letter(
    harness: &mut Harness,
    modifier: Modifier,
    chord_letter: char,
    plain_letter: char,
) {
    harness.queue_key(modifier.key_code, modifier.logical_key.clone(), ButtonState::Pressed);
    harness.queue_letter(chord_letter);
    harness.queue_key(modifier.key_code, modifier.logical_key, ButtonState::Released);

    harness.queue_letter(plain_letter);
    harness.frames(4);
}
