//! Adds bevy_egui, and corrects it where it assumes a window that never sleeps.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::egui::{Event, Modifiers};
use bevy_egui::{EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet};

/// Adds bevy_egui and the corrections.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default());

    let correct_input = (drop_repeated_modifier_events, set_input_time)
        .after(EguiPreUpdateSet::ProcessInput)
        .before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, correct_input);

    // Otherwise a new glyph or picture would reach the screen only in the next frame, whenever that is.
    app.configure_sets(PostUpdate, AssetEventSystems.after(EguiPostUpdateSet::PostProcessOutput));
}

/// Drops the `ModifiersChanged` events that report no change.
///
/// bevy_egui sends one in every frame, and egui answers any event with another frame, so the window would
/// never sleep.
fn drop_repeated_modifier_events(mut input: Single<&mut EguiInput>, mut last_modifiers: Local<Modifiers>) {
    input.events.retain(|event| {
        let Event::ModifiersChanged(modifiers) = *event else {
            return true;
        };
        let has_changed = modifiers != *last_modifiers;
        *last_modifiers = modifiers;
        has_changed
    });
}

/// Gives egui the present time, in seconds since the start.
///
/// Bevy's clock is a frame behind. After a sleep it would jump between a press and its release, and egui
/// would take the click for a long hold.
fn set_input_time(mut input: Single<&mut EguiInput>, time: Res<Time<Real>>) {
    let since_startup = time.startup().elapsed();
    input.time = Some(since_startup.as_secs_f64());
}
