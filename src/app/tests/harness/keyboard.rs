//! The harness's methods for the keyboard.
//!
//! Bevy names a key twice: a `KeyCode` is its position on the keyboard, and a logical `Key` is what it means
//! in the player's keyboard layout. A test that is not about the keys themselves sends a `Control` instead.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::Harness;

/// The position from which every letter is typed. No shortcut uses it, so only the letter's meaning counts.
const LETTER_KEY_CODE: KeyCode = KeyCode::F24;

// Whole keystrokes, which run the frames that they need.
impl Harness {
    /// Presses and releases a key, with two frames after each.
    pub(crate) fn tap_key(&mut self, key_code: KeyCode, logical_key: Key) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.queue_key(key_code, logical_key.clone(), state);
            self.frames(2);
        }
    }

    /// Presses and releases Enter.
    pub(crate) fn tap_enter(&mut self) {
        self.tap_key(KeyCode::Enter, Key::Enter);
    }

    /// Types `text` letter by letter, into whichever text field has the keyboard.
    pub(crate) fn type_text(&mut self, text: &str) {
        for letter in text.chars() {
            self.tap_key(LETTER_KEY_CODE, key_for(letter));
        }
    }
}

// Raw input, which runs no frame.
impl Harness {
    /// Presses or releases a key. Runs no frame.
    pub(crate) fn queue_key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = match &logical_key {
            Key::Character(text) => Some(text.clone()),
            _ => None,
        };
        let input = KeyboardInput { key_code, logical_key, state, text, repeat: false, window: self.window };

        // A real window sends each input in both forms.
        self.queue(input.clone());
        self.queue(WindowEvent::KeyboardInput(input));
    }

    /// Presses and releases the key of a letter or digit. Runs no frame.
    pub(crate) fn queue_letter(&mut self, letter: char) {
        self.queue_key(LETTER_KEY_CODE, key_for(letter), ButtonState::Pressed);
        self.queue_key(LETTER_KEY_CODE, key_for(letter), ButtonState::Released);
    }
}

/// Returns the logical key that types `letter`.
fn key_for(letter: char) -> Key {
    Key::Character(letter.to_string().into())
}
