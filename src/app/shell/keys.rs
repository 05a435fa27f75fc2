//! Keys become controls, unless a text box or a dialog has the keyboard.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, Key, Modifiers};

use crate::app::controls::{CONTROLS, Control};
use crate::app::dialog::Dialog;
use crate::app::platform::PendingScreenshot;
use crate::app::widgets::Docking;

const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// The letters that AZERTY and QWERTZ exchange. Without Ctrl they are bound for their places, as in WASD.
const BY_PLACE: [Key; 5] = [Key::Q, Key::W, Key::A, Key::Z, Key::Y];

fn control_for(typed: Key, physical: Option<Key>, modifiers: Modifiers) -> Option<Control> {
    let place = physical.unwrap_or(typed);
    let bound = |key: Key| {
        let find = |fits: fn(&Modifiers, Modifiers) -> bool| {
            let is_bound =
                |keys: egui::KeyboardShortcut| keys.logical_key == key && fits(&modifiers, keys.modifiers);
            CONTROLS.iter().find(|row| row.2.is_some_and(is_bound)).map(|row| row.0)
        };
        // Some signs need Shift to be typed at all.
        find(Modifiers::matches_exact).or_else(|| find(Modifiers::matches_logically))
    };
    let is_exchanged = !modifiers.command && BY_PLACE.contains(&typed) && BY_PLACE.contains(&place);
    // Where the digits need Shift, their keys count as digits unless they type something that is bound.
    bound(if is_exchanged { place } else { typed }).or_else(|| {
        let level = DIGITS.iter().position(|&digit| digit == place)?;
        match modifiers.command || modifiers.alt {
            true => bound(place),
            false => Some(if modifiers.shift { Control::Pull(level) } else { Control::Focus(level) }),
        }
    })
}

pub(crate) fn read(
    docking: Res<Docking>,
    (dialog, screenshot): (Res<Dialog>, Res<PendingScreenshot>),
    mut controls: MessageWriter<Control>,
    mut was_typing: Local<bool>,
) {
    let ctx = &docking.ctx;
    // Escape has taken the focus from a text box before this sees it.
    let typing = std::mem::replace(&mut *was_typing, ctx.text_edit_focused()) || *was_typing;
    let widget_has_focus = ctx.memory(|memory| memory.focused().is_some());
    if dialog.is_open() || egui::Popup::is_any_open(ctx) {
        return;
    }
    for event in ctx.input(|input| input.events.clone()) {
        let Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else { continue };
        let edits_text = !modifiers.command
            && !matches!(key, Key::F1 | Key::F2 | Key::F3 | Key::F4 | Key::F5 | Key::F11)
            || matches!(key, Key::C | Key::V | Key::Y | Key::Z | Key::U);
        let works_widget = matches!(
            key,
            Key::Enter | Key::Space | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown
        );
        if !(typing && edits_text || widget_has_focus && works_widget) {
            let control = control_for(key, physical_key, modifiers);
            // Any other control could change the picture that is being exported.
            if screenshot.is_exporting() && control != Some(Control::Quit) {
                continue;
            }
            // Enter is the cell cursor's again.
            if let Some((Control::Cursor(..), widget)) = control.zip(ctx.memory(|memory| memory.focused())) {
                ctx.memory_mut(|memory| memory.surrender_focus(widget));
            }
            controls.write_batch(control);
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{Key, Modifiers};

    use super::control_for;
    use crate::app::controls::Control;
    use crate::app::schedule::Screen;
    use crate::layout::Spread;

    #[test]
    fn shortcuts_work_on_other_keyboards() {
        let (none, shift, command) =
            (Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND | Modifiers::CTRL);
        for (keyboard, typed, place, modifiers, expected) in [
            ("American", Key::Num3, Key::Num3, none, Control::Focus(2)),
            ("American", Key::Exclamationmark, Key::Num1, shift, Control::Pull(0)),
            ("French", Key::Minus, Key::Num6, none, Control::Zoom(-1)),
            ("French", Key::Quote, Key::Num4, none, Control::Focus(3)),
            ("French", Key::Quote, Key::Num4, command, Control::Show(Screen::Museum)),
            ("French", Key::Z, Key::W, none, Control::Cursor(0, 1, 0)),
            ("French", Key::Q, Key::A, none, Control::Cursor(-1, 0, 0)),
            ("French", Key::Z, Key::W, command, Control::Undo),
            ("French", Key::M, Key::Semicolon, none, Control::TypeMove),
            ("German", Key::Y, Key::Z, none, Control::Spread(Spread::Cube)),
            ("German", Key::Z, Key::Y, command, Control::Undo),
            ("Swiss", Key::Plus, Key::Num1, shift, Control::Zoom(1)),
            ("Czech", Key::Plus, Key::Num1, none, Control::Zoom(1)),
            ("keypad", Key::ArrowLeft, Key::Num4, none, Control::Back),
        ] {
            assert_eq!(control_for(typed, Some(place), modifiers), Some(expected), "{keyboard} {typed:?}");
        }
    }
}
