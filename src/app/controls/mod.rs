//! Controls: the messages that keys, menu items and plain buttons send.
//!
//! A key and a button that do the same thing send the same [`Control`], so each action is written once, in
//! the plugin that reads the message.
//!
//! - `control.rs` lists the controls.
//! - `bindings.rs` gives them their names and keys.

mod bindings;
mod control;

use bevy::prelude::*;
pub(crate) use bindings::CONTROLS;
pub(crate) use control::Control;

use crate::app::schedule::{AppSet, Screen, clear_after_update};

/// Registers the [`Control`] message, and the system that switches between screens.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(clear_after_update::<Control>);
    app.add_systems(Update, switch_screen.in_set(AppSet::ReadInput));
}

/// Switches to the screen that a [`Control::Show`] asks for.
fn switch_screen(mut controls: MessageReader<Control>, mut next_screen: ResMut<NextState<Screen>>) {
    for control in controls.read() {
        if let Control::Show(screen) = *control {
            // The dereference selects `NextState`'s method, and not `ResMut`'s of the same name.
            (*next_screen).set_if_neq(screen);
        }
    }
}
