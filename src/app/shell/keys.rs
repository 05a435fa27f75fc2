//! Turns key presses into `Control` messages, unless a dialog, a menu or a widget needs the key.
//!
//! The shortcuts are listed in `CONTROLS`. Most go by the character that a key types. A few letters
//! and the digits go by the key's physical place, so that they work on keyboards of other countries.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Key, KeyboardShortcut, Modifiers};

use crate::app::controls::{CONTROLS, Control};
use crate::app::dialog::Dialog;
use crate::app::platform::PendingScreenshot;
use crate::app::widgets::Docking;

/// The keys that choose a level of the board, from the lowest level up.
const LEVEL_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// The letters that change places on AZERTY and QWERTZ keyboards.
///
/// Without Ctrl, their shortcuts were chosen for where the keys lie, as with WASD.
const SWAPPED_LETTERS: [Key; 5] = [Key::Q, Key::W, Key::A, Key::Z, Key::Y];

/// The function keys that have a shortcut. A text box has no use for them.
const FUNCTION_KEYS: [Key; 6] = [Key::F1, Key::F2, Key::F3, Key::F4, Key::F5, Key::F11];

/// The letters that a text box needs even with Ctrl: to copy, paste, redo, undo and delete a line.
const TEXT_EDITING_LETTERS: [Key; 5] = [Key::C, Key::V, Key::Y, Key::Z, Key::U];

/// The keys that press or adjust the focused widget, or move the focus to another.
const WIDGET_KEYS: [Key; 6] =
    [Key::Enter, Key::Space, Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];

/// Sends the control of each key that was pressed in this frame.
pub(super) fn send_controls(
    docking: Res<Docking>,
    dialog: Res<Dialog>,
    screenshot: Res<PendingScreenshot>,
    mut controls: MessageWriter<Control>,
    mut text_box_had_focus: Local<bool>,
) {
    let ctx = &docking.ctx;

    // Escape takes the focus from a text box before this system runs. That Escape belongs to the
    // text box, so the focus of the previous frame counts as well.
    let text_box_has_focus = ctx.text_edit_focused();
    let is_typing = text_box_has_focus || *text_box_had_focus;
    *text_box_had_focus = text_box_has_focus;

    let widget_has_focus = ctx.memory(|memory| memory.focused().is_some());
    if dialog.is_open() || egui::Popup::is_any_open(ctx) {
        return;
    }

    for event in ctx.input(|input| input.events.clone()) {
        let Some(press) = KeyPress::from_event(&event) else { continue };
        let is_for_text_box = is_typing && press.edits_text();
        let is_for_widget = widget_has_focus && WIDGET_KEYS.contains(&press.typed);
        if is_for_text_box || is_for_widget {
            continue;
        }

        let Some(control) = press.control() else { continue };
        // Any control but Quit could change the picture that is being exported.
        if screenshot.is_exporting() && control != Control::Quit {
            continue;
        }
        // After moving the cursor on the board, Enter should press its cell and not some widget.
        if matches!(control, Control::Cursor(..)) {
            clear_widget_focus(ctx);
        }
        controls.write(control);
    }
}

/// Takes the keyboard focus from whichever widget has it.
fn clear_widget_focus(ctx: &egui::Context) {
    if let Some(widget) = ctx.memory(|memory| memory.focused()) {
        ctx.memory_mut(|memory| memory.surrender_focus(widget));
    }
}

/// One press of a key.
#[derive(Clone, Copy)]
struct KeyPress {
    /// What the key means in the player's keyboard layout.
    typed: Key,
    /// The key that an American keyboard has in the same place.
    physical: Key,
    modifiers: Modifiers,
}

impl KeyPress {
    /// Returns the key press that an event reports, or `None` for any other event.
    fn from_event(event: &Event) -> Option<KeyPress> {
        let Event::Key { key, physical_key, pressed: true, modifiers, .. } = *event else {
            return None;
        };
        Some(KeyPress { typed: key, physical: physical_key.unwrap_or(key), modifiers })
    }

    /// Returns whether a focused text box should get this key press.
    fn edits_text(self) -> bool {
        if self.modifiers.command {
            TEXT_EDITING_LETTERS.contains(&self.typed)
        } else {
            !FUNCTION_KEYS.contains(&self.typed)
        }
    }

    /// Returns the control that this key press asks for, if any.
    fn control(self) -> Option<Control> {
        let is_swapped_letter =
            SWAPPED_LETTERS.contains(&self.typed) && SWAPPED_LETTERS.contains(&self.physical);
        let goes_by_place = is_swapped_letter && !self.modifiers.command;
        let key = if goes_by_place { self.physical } else { self.typed };

        bound_control(key, self.modifiers).or_else(|| self.digit_control())
    }

    /// Returns the control of a key in the row of digits, whatever character it types.
    ///
    /// On a French keyboard, for example, the digits need Shift. Going by the key's place lets them
    /// work without it. This is only the fallback, for a key whose character has no shortcut.
    fn digit_control(self) -> Option<Control> {
        let level = LEVEL_KEYS.iter().position(|&digit| digit == self.physical)?;
        if self.modifiers.command || self.modifiers.alt {
            bound_control(self.physical, self.modifiers)
        } else if self.modifiers.shift {
            Some(Control::PullLevel(level))
        } else {
            Some(Control::FocusLevel(level))
        }
    }
}

/// Returns the control whose shortcut is `key` with the `held` modifiers.
///
/// An exact match wins. Failing that, a surplus Shift or Alt is ignored, because some characters,
/// such as `?`, cannot be typed without one.
fn bound_control(key: Key, held: Modifiers) -> Option<Control> {
    let matches_exactly =
        |shortcut: KeyboardShortcut| shortcut.logical_key == key && held.matches_exact(shortcut.modifiers);
    let matches_loosely = |shortcut: KeyboardShortcut| {
        shortcut.logical_key == key && held.matches_logically(shortcut.modifiers)
    };
    find_control(matches_exactly).or_else(|| find_control(matches_loosely))
}

/// Returns the first control in `CONTROLS` whose shortcut passes the test.
fn find_control(is_match: impl Fn(KeyboardShortcut) -> bool) -> Option<Control> {
    let binding = CONTROLS.iter().find(|binding| binding.shortcut.is_some_and(&is_match))?;
    Some(binding.control)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::schedule::Screen;
    use crate::layout::Spread;

    /// A key of some national keyboard.
    struct NationalKey {
        /// What the key types there.
        typed: Key,
        /// The key that an American keyboard has in the same place.
        physical: Key,
    }

    impl NationalKey {
        /// Returns the control that the key asks for while these modifiers are held.
        fn press(&self, modifiers: Modifiers) -> Option<Control> {
            KeyPress { typed: self.typed, physical: self.physical, modifiers }.control()
        }
    }

    #[test]
    fn shortcuts_work_on_other_keyboards() {
        // Outside macOS, the Ctrl key sets both of these flags.
        let ctrl = Modifiers::COMMAND | Modifiers::CTRL;

        let american_three = NationalKey { typed: Key::Num3, physical: Key::Num3 };
        assert_eq!(american_three.press(Modifiers::NONE), Some(Control::FocusLevel(2)));

        let american_exclamation_mark = NationalKey { typed: Key::Exclamationmark, physical: Key::Num1 };
        assert_eq!(american_exclamation_mark.press(Modifiers::SHIFT), Some(Control::PullLevel(0)));

        let french_minus = NationalKey { typed: Key::Minus, physical: Key::Num6 };
        assert_eq!(french_minus.press(Modifiers::NONE), Some(Control::Zoom(-1)));

        let french_quote = NationalKey { typed: Key::Quote, physical: Key::Num4 };
        assert_eq!(french_quote.press(Modifiers::NONE), Some(Control::FocusLevel(3)));
        assert_eq!(french_quote.press(ctrl), Some(Control::Show(Screen::Museum)));

        // The numbers of a `Cursor` are its steps to the right, away from the viewer, and up.
        let french_z = NationalKey { typed: Key::Z, physical: Key::W };
        assert_eq!(french_z.press(Modifiers::NONE), Some(Control::Cursor(0, 1, 0)));
        assert_eq!(french_z.press(ctrl), Some(Control::Undo));

        let french_q = NationalKey { typed: Key::Q, physical: Key::A };
        assert_eq!(french_q.press(Modifiers::NONE), Some(Control::Cursor(-1, 0, 0)));

        let french_m = NationalKey { typed: Key::M, physical: Key::Semicolon };
        assert_eq!(french_m.press(Modifiers::NONE), Some(Control::TypeMove));

        let german_y = NationalKey { typed: Key::Y, physical: Key::Z };
        assert_eq!(german_y.press(Modifiers::NONE), Some(Control::Spread(Spread::Cube)));

        let german_z = NationalKey { typed: Key::Z, physical: Key::Y };
        assert_eq!(german_z.press(ctrl), Some(Control::Undo));

        let swiss_plus = NationalKey { typed: Key::Plus, physical: Key::Num1 };
        assert_eq!(swiss_plus.press(Modifiers::SHIFT), Some(Control::Zoom(1)));

        let czech_plus = NationalKey { typed: Key::Plus, physical: Key::Num1 };
        assert_eq!(czech_plus.press(Modifiers::NONE), Some(Control::Zoom(1)));

        let keypad_left = NationalKey { typed: Key::ArrowLeft, physical: Key::Num4 };
        assert_eq!(keypad_left.press(Modifiers::NONE), Some(Control::Back));
    }
}
