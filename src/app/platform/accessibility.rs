//! Connects egui to screen readers, through AccessKit.
//!
//! bevy_egui does only half of this. The system here does the rest: it tells egui when to describe its
//! widgets, and passes on what the screen reader asks of them.

use bevy::a11y::{AccessibilityRequested, ActionRequest};
use bevy::prelude::*;
use bevy_egui::egui::Event;
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiContext, EguiInputSet, PrimaryEguiContext};

/// Adds the system that serves a screen reader.
pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, serve_screen_reader.in_set(EguiInputSet::ReadBevyMessages));
}

/// Has egui describe its widgets while a screen reader runs, and hands it the reader's actions, such as
/// clicks.
fn serve_screen_reader(
    accessibility_requested: Res<AccessibilityRequested>,
    primary_context: Single<(Entity, &mut EguiContext), With<PrimaryEguiContext>>,
    mut actions: MessageReader<ActionRequest>,
    mut egui_input: MessageWriter<EguiInputEvent>,
) {
    let (context_entity, mut context) = primary_context.into_inner();

    // egui builds its tree of widgets anew in every frame, which is wasted unless someone reads it.
    if accessibility_requested.get() {
        context.get_mut().enable_accesskit();
    } else {
        context.get_mut().disable_accesskit();
    }

    for ActionRequest(request) in actions.read() {
        let event = Event::AccessKitActionRequest(request.clone());
        egui_input.write(EguiInputEvent { context: context_entity, event });
    }
}
