//! Working the panels and dialogs with keys alone.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::{Harness, game};
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::platform::{Job, PendingScreenshot, PictureTile, Waker};
use crate::app::requests::RunningExport;
use crate::app::schedule::Screen;
use crate::app::screens::editor::Editor;
use crate::app::screens::lessons::StartActivity;
use crate::app::widgets::Docking;

impl Harness {
    /// Without a frame.
    fn write_key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
        let input = KeyboardInput { key_code, logical_key, state, text, repeat: false, window: self.window };
        self.app.world_mut().write_message(input.clone());
        self.app.world_mut().write_message(WindowEvent::KeyboardInput(input));
    }

    fn key(&mut self, key_code: KeyCode, logical_key: Key) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.write_key(key_code, logical_key.clone(), state);
            self.frames(2);
        }
    }

    /// All in one frame, and the modifier let go before the last letter.
    fn chord_then(&mut self, (place, modifier): (KeyCode, Key), with: &str, after: &str) {
        let tap = |harness: &mut Harness, letter: &str| {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                harness.write_key(KeyCode::F24, Key::Character(letter.into()), state);
            }
        };
        self.write_key(place, modifier.clone(), ButtonState::Pressed);
        tap(self, with);
        self.write_key(place, modifier, ButtonState::Released);
        tap(self, after);
        self.frames(4);
    }

    pub(super) fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            self.key(KeyCode::F24, Key::Character(letter.to_string().into()));
        }
    }

    fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.key(KeyCode::Enter, Key::Enter);
    }
}

#[test]
fn the_move_box_keeps_the_keyboard_through_captures_and_checks() {
    let mut harness = Harness::with(game("chess", None, ""));
    harness.control(Control::TypeMove);
    "e4 d5 exd5 Qxd5 Nc3 Qe5 Be2".split(' ').for_each(|text| harness.enter(text));
    assert_eq!(harness.moves().replace('A', ""), "e2e4 d7d5 e4d5 d8d5 b1c3 d5e5 f1e2");
}

#[test]
fn the_arrows_choose_a_variant_and_enter_starts_it() {
    // By their size, Raumschach is followed by Alice, Millennium and Parton's cube.
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.control(Control::NewGame);
    harness.frames(4);
    (0..4).for_each(|_| harness.key(KeyCode::ArrowRight, Key::ArrowRight));
    harness.key(KeyCode::ArrowDown, Key::ArrowDown);
    harness.key(KeyCode::ArrowUp, Key::ArrowUp);
    harness.key(KeyCode::ArrowLeft, Key::ArrowLeft);
    harness.enter("");
    assert_eq!(harness.game().variant().id(), "parton-cubic");
}

#[test]
fn the_editor_deletes_the_piece_pointed_at_and_takes_changes_back_in_turn() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    let count = |harness: &Harness| harness.get::<Editor>().setup.pieces.len();
    harness.control(Control::Show(Screen::Editor));
    harness.frames(4);
    harness.point_at(harness.place_of(harness.location("Aa1")));
    harness.key(KeyCode::Delete, Key::Delete);
    assert_eq!(count(&harness), 39);
    harness.press("Clear the board");
    for expected in [0, 39, 40, 40] {
        assert_eq!(count(&harness), expected);
        harness.control(Control::Undo);
    }
}

#[test]
fn enter_goes_on_in_a_lesson_but_skips_no_task_and_the_piece_stays_in_hand() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    harness.control(Control::Show(Screen::Lessons));
    let the_rook = StartActivity::Lesson(2);
    harness.send(the_rook);
    (0..2).for_each(|_| harness.enter(""));
    assert_eq!(harness.lesson().unwrap().index, 1);
    harness.click_cells("Aa1 Da1 Da1 Da4");
    assert_eq!(harness.lesson().unwrap().attempt.as_ref().unwrap().moves, 2);
}

#[test]
#[cfg(not(target_os = "macos"))]
fn a_modifier_belongs_to_the_keys_pressed_with_it_wherever_it_lies() {
    let mut harness = Harness::with(game("raumschach", None, "Bc2Cc2"));
    harness.chord_then((KeyCode::ControlLeft, Key::Control), "1", "z");
    assert_eq!(harness.main_line(), "Bc2Cc2", "Ctrl stuck to Z");
    harness.chord_then((KeyCode::SuperLeft, Key::Super), "m", "r");
    let panels = harness.get::<Docking>().ctx.clone();
    assert!(!panels.text_edit_focused(), "Super+M is not M");
    harness.chord_then((KeyCode::CapsLock, Key::Control), "2", "r");
    assert_eq!(harness.screen(), Screen::Explorer);
}

#[test]
fn while_the_view_is_exported_only_quit_works_and_escape_leaves_its_question() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    let endless = Job::start(harness.get::<Waker>(), |worker| {
        while !worker.is_stopped() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Ok(())
    });
    harness.get_mut::<RunningExport>().0 = Some(("turn.gif".into(), endless));
    let tile = PictureTile { picture: Rect::new(0.0, 0.0, 640.0, 480.0), zoom: 1.0, ground: None };
    harness.get_mut::<PendingScreenshot>().tile = Some(tile);

    harness.chord_then((KeyCode::ControlLeft, Key::Control), "n", "g");
    assert!(!harness.get::<Dialog>().is_open());
    harness.chord_then((KeyCode::ControlLeft, Key::Control), "q", "g");
    assert!(matches!(harness.get::<Dialog>(), Dialog::QuitDuringExport(_)));

    harness.get_mut::<PendingScreenshot>().tile = None;
    harness.frames(3);
    harness.key(KeyCode::Escape, Key::Escape);
    assert!(!harness.get::<Dialog>().is_open());
    assert!(harness.get::<RunningExport>().0.is_some());
}
