//! Passes key presses to egui, each with the modifiers that were down at that moment.
//!
//! This replaces bevy_egui's own system, which gives all the keys of a frame the same modifiers. If Ctrl+S
//! and then a plain A fell into one slow frame, Ctrl would stick to the A.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::{EguiInputEvent, ModifierKeysState, write_modifiers_keys_state_system};
use bevy_egui::{EguiClipboard, EguiGlobalSettings, EguiInputSet, PrimaryEguiContext, egui};

/// Switches off bevy_egui's keyboard system, and adds [`forward_keys`] in its place.
pub(crate) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;

    app.add_systems(
        PreUpdate,
        forward_keys.after(write_modifiers_keys_state_system).in_set(EguiInputSet::InitReading),
    );
}

/// Turns this frame's key presses and releases into egui's events.
///
/// It also sets the modifiers that bevy_egui gives to pointer events. Those are all that were down at any
/// time in the frame, since a quick Shift+click may be over before the frame begins.
fn forward_keys(
    mut key_inputs: MessageReader<KeyboardInput>,
    mut focus_losses: MessageReader<KeyboardFocusLost>,
    mut pointer_modifiers: ResMut<ModifierKeysState>,
    mut clipboard: ResMut<EguiClipboard>,
    context: Single<Entity, With<PrimaryEguiContext>>,
    mut egui_input: MessageWriter<EguiInputEvent>,
    mut held_keys: Local<HeldKeys>,
) {
    *pointer_modifiers = held_keys.modifiers();
    for input in key_inputs.read() {
        held_keys.update(input);
        held_keys.add_modifiers_to(&mut pointer_modifiers);

        for event in egui_events(input, held_keys.modifiers(), &mut clipboard) {
            egui_input.write(EguiInputEvent { context: *context, event });
        }
    }

    // A window without the focus is not told when keys are released.
    let has_lost_focus = focus_losses.read().count() > 0;
    if has_lost_focus {
        held_keys.keys.clear();
    }
}

/// The keys that are down.
#[derive(Default)]
struct HeldKeys {
    keys: Vec<HeldKey>,
}

/// A key that is down.
struct HeldKey {
    /// Where the key is on the keyboard. Its release is recognised by this.
    physical: KeyCode,
    /// What the key means, which the keyboard's layout decides.
    logical: Key,
}

impl HeldKeys {
    /// Notes the press or the release of a key.
    fn update(&mut self, input: &KeyboardInput) {
        self.keys.retain(|key| key.physical != input.key_code);
        if input.state.is_pressed() {
            self.keys.push(HeldKey { physical: input.key_code, logical: input.logical_key.clone() });
        }
    }

    /// Returns the modifiers that are down.
    fn modifiers(&self) -> ModifierKeysState {
        let mut modifiers = ModifierKeysState::default();
        self.add_modifiers_to(&mut modifiers);
        modifiers
    }

    /// Switches on the modifiers that are down, and leaves the others as they are.
    fn add_modifiers_to(&self, modifiers: &mut ModifierKeysState) {
        for key in &self.keys {
            match key.logical {
                Key::Shift => modifiers.shift = true,
                Key::Control => modifiers.ctrl = true,
                Key::Alt => modifiers.alt = true,
                Key::Super | Key::Meta => modifiers.win = true,
                _ => {}
            }
        }
    }
}

/// Returns egui's events for one press or release: the typed text, the key, and a clipboard action, as far as
/// each applies.
fn egui_events(
    input: &KeyboardInput,
    held_modifiers: ModifierKeysState,
    clipboard: &mut EguiClipboard,
) -> Vec<egui::Event> {
    let is_pressed = input.state.is_pressed();
    let modifiers = held_modifiers.to_egui_modifiers();
    let mut events = Vec::new();

    // Outside macOS, a shortcut with the Super (Windows) key belongs to the desktop.
    if is_pressed && held_modifiers.win && !modifiers.mac_cmd {
        return events;
    }

    if is_pressed
        && held_modifiers.text_input_is_allowed()
        && let Some(text) = typed_text(&input.logical_key)
    {
        events.push(egui::Event::Text(text.into()));
    }

    let is_modifier = matches!(input.logical_key, Key::Shift | Key::Control | Key::Alt | Key::Super);
    if is_modifier {
        return events;
    }
    // A keyboard without Latin letters has its shortcuts where the American keyboard has them.
    let physical_key = bevy_to_egui_physical_key(&input.key_code);
    let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) else {
        return events;
    };
    events.push(egui::Event::Key { key, physical_key, pressed: is_pressed, repeat: false, modifiers });

    if is_pressed
        && modifiers.command
        && let Some(event) = clipboard_event(key, clipboard)
    {
        events.push(event);
    }
    events
}

/// Returns the text that a key types, or `None` if it types nothing printable.
fn typed_text(key: &Key) -> Option<&str> {
    match key {
        Key::Character(text) if !text.contains(char::is_control) => Some(text.as_str()),
        Key::Space => Some(" "),
        _ => None,
    }
}

/// Returns the clipboard action that `key` stands for together with Ctrl (or Cmd on macOS), if any.
fn clipboard_event(key: egui::Key, clipboard: &mut EguiClipboard) -> Option<egui::Event> {
    match key {
        egui::Key::C => Some(egui::Event::Copy),
        egui::Key::X => Some(egui::Event::Cut),
        egui::Key::V => clipboard.get_text().map(egui::Event::Paste),
        _ => None,
    }
}
