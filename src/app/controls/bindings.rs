//! The name and the keyboard shortcuts of each [`Control`].

use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};

use super::control::Control;
use crate::app::schedule::Screen;
use crate::layout::Spread;
use crate::rules::Brush;

/// A row of [`CONTROLS`].
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub control: Control,
    /// The control's name in menus and on buttons. It is empty in a row that only adds a shortcut.
    name: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
}

/// The names and the shortcuts of the controls.
///
/// A control has a row for each of its shortcuts. Its first row gives its name, and the shortcut that menus
/// and tooltips show.
pub(crate) const CONTROLS: &[Binding] = &[
    // Screens
    named(Control::Show(Screen::Play), "Play", command(Key::Num1)),
    named(Control::Show(Screen::Explorer), "Explore", command(Key::Num2)),
    named(Control::Show(Screen::Lessons), "Learn", command(Key::Num3)),
    named(Control::Show(Screen::Museum), "Museum", command(Key::Num4)),
    named(Control::Show(Screen::Training), "Train", command(Key::Num5)),
    named(Control::Show(Screen::Editor), "Set up a position", command(Key::E)),
    // Starting and ending a game
    named(Control::NewGame, "New game", command(Key::N)),
    without_key(Control::PlayFriend, "Play a friend…"),
    without_key(Control::Links, "Links"),
    without_key(Control::Welcome, "Welcome"),
    named(Control::Rematch, "Rematch", command_shift(Key::N)),
    without_key(Control::OfferDraw, "Offer a draw…"),
    without_key(Control::Resign, "Resign…"),
    // Files, the clipboard and exports
    named(Control::Open, "Open…", command(Key::O)),
    named(Control::Library, "Library", command(Key::L)),
    unnamed(Control::Library, command(Key::R)),
    named(Control::Save, "Save", command(Key::S)),
    named(Control::SaveAs, "Save as…", command_shift(Key::S)),
    named(Control::CopyLetter, "Copy for my opponent", command(Key::M)),
    named(Control::CopyGame, "Copy the game", command(Key::C)),
    named(Control::CopyPosition, "Copy the position", command_shift(Key::C)),
    named(Control::CopyFen, "Copy the position as FEN", command_shift(Key::F)),
    named(Control::Paste, "Paste a game, link or letter", command(Key::V)),
    named(Control::Export, "Export…", command(Key::P)),
    named(Control::ExportDiagram, "Export the diagram…", command(Key::D)),
    named(Control::PresentGame, "Show the game as an exhibit", plain(Key::F5)),
    named(Control::AddToExhibit, "Add to my exhibit…", command(Key::K)),
    // Preferences and help
    named(Control::Players, "Players and clocks…", command(Key::U)),
    named(Control::Settings, "Settings", command(Key::Comma)),
    named(Control::Help, "Keys and mouse", plain(Key::F1)),
    unnamed(Control::Help, plain(Key::Questionmark)),
    named(Control::Rules, "Rules", plain(Key::F2)),
    // Stepping through moves
    named(Control::First, "To the start", plain(Key::Home)),
    unnamed(Control::First, plain(Key::ArrowUp)),
    named(Control::Back, "Back", plain(Key::ArrowLeft)),
    named(Control::Forward, "Forward", plain(Key::ArrowRight)),
    unnamed(Control::Back, plain(Key::PageUp)), // For a presenter's remote control.
    unnamed(Control::Forward, plain(Key::PageDown)), // For a presenter's remote control.
    named(Control::Last, "To the end", plain(Key::End)),
    unnamed(Control::Last, plain(Key::ArrowDown)),
    named(Control::SwitchVariation(1), "Next variation", shift(Key::ArrowDown)),
    named(Control::SwitchVariation(-1), "Previous variation", shift(Key::ArrowUp)),
    named(Control::Replay, "Play or pause the replay", plain(Key::Space)),
    // Playing
    named(Control::Undo, "Undo, or take back", command(Key::Z)),
    named(Control::Redo, "Redo", command_shift(Key::Z)),
    unnamed(Control::Redo, command(Key::Y)),
    without_key(Control::TakeBack, "Take back"),
    named(Control::TryMoves, "Try moves", plain(Key::U)),
    without_key(Control::ContinueHere, "Continue from here"),
    named(Control::TypeMove, "Type a move", plain(Key::M)),
    named(Control::Pause, "Pause or go on", plain(Key::P)),
    // The coach
    named(Control::Hint, "Hint", plain(Key::H)),
    named(Control::Analyse, "Analyse", plain(Key::N)),
    named(Control::Threat, "What is threatened?", plain(Key::F3)),
    named(Control::Review, "Review", plain(Key::F4)),
    named(Control::GoToMistake(1), "Next mistake", shift(Key::ArrowRight)),
    named(Control::GoToMistake(-1), "Previous mistake", shift(Key::ArrowLeft)),
    // The layout of the board
    named(Control::Spread(Spread::Cube), "Cube", plain(Key::Z)),
    named(Control::Spread(Spread::Stack), "Stack", plain(Key::X)),
    named(Control::Spread(Spread::Staircase), "Staircase", plain(Key::C)),
    named(Control::Spread(Spread::SideBySide), "Side by side", plain(Key::V)),
    named(Control::Slide(-1), "Slide together", plain(Key::Comma)),
    named(Control::Slide(1), "Slide apart", plain(Key::Period)),
    named(Control::ToggleCurved, "Flat or on the surface", plain(Key::B)),
    // The view
    named(Control::NextSeat, "From the next seat", plain(Key::F)),
    named(Control::FromSide, "From the side", plain(Key::Y)),
    named(Control::FromTop, "From above", plain(Key::T)),
    named(Control::ResetView, "Reset the view", plain(Key::R)),
    unnamed(Control::ResetView, plain(Key::Num0)),
    named(Control::Diagram, "Flat diagram", plain(Key::G)),
    named(Control::FullScreen, "Full screen", plain(Key::F11)),
    unnamed(Control::FullScreen, mac_command_control(Key::F)), // macOS keeps F11 for itself.
    // Moving the camera. The two numbers of `Orbit` and `Pan` are steps to the right and up.
    unnamed(Control::Orbit(-1, 0), plain(Key::J)),
    unnamed(Control::Orbit(1, 0), plain(Key::L)),
    unnamed(Control::Orbit(0, 1), plain(Key::I)),
    unnamed(Control::Orbit(0, -1), plain(Key::K)),
    unnamed(Control::Pan(-1, 0), shift(Key::J)),
    unnamed(Control::Pan(1, 0), shift(Key::L)),
    unnamed(Control::Pan(0, 1), shift(Key::I)),
    unnamed(Control::Pan(0, -1), shift(Key::K)),
    unnamed(Control::Zoom(1), plain(Key::Plus)),
    unnamed(Control::Zoom(1), plain(Key::Equals)),
    unnamed(Control::Zoom(-1), plain(Key::Minus)),
    // The cell cursor. The three numbers are steps to the right, away from the viewer, and up a level.
    unnamed(Control::Cursor(-1, 0, 0), plain(Key::A)),
    unnamed(Control::Cursor(1, 0, 0), plain(Key::D)),
    unnamed(Control::Cursor(0, 1, 0), plain(Key::W)),
    unnamed(Control::Cursor(0, -1, 0), plain(Key::S)),
    unnamed(Control::Cursor(0, 0, 1), plain(Key::E)),
    unnamed(Control::Cursor(0, 0, -1), plain(Key::Q)),
    unnamed(Control::Press, plain(Key::Enter)),
    unnamed(Control::Remove, plain(Key::Delete)),
    unnamed(Control::Remove, plain(Key::Backspace)),
    named(Control::DrawArrow(Brush::Green), "Begin or end an arrow", plain(Key::O)),
    unnamed(Control::DrawArrow(Brush::Red), shift(Key::O)),
    unnamed(Control::DrawArrow(Brush::Blue), alt(Key::O)),
    unnamed(Control::DrawArrow(Brush::Yellow), alt_shift(Key::O)),
    // Leaving
    named(Control::Quit, "Quit", command(Key::Q)),
    unnamed(Control::Cancel, plain(Key::Escape)),
];

impl Control {
    /// Returns the name that menus and tooltips show, or an empty string if the control has none.
    pub(crate) fn name(self) -> &'static str {
        match self.first_binding() {
            Some(binding) => binding.name,
            None => "",
        }
    }

    /// Returns the shortcut that menus and tooltips show, or `None` if the control has none.
    pub(crate) fn shortcut(self) -> Option<KeyboardShortcut> {
        self.first_binding()?.shortcut
    }

    /// Returns the control's first row in [`CONTROLS`], if it has one.
    fn first_binding(self) -> Option<Binding> {
        CONTROLS.iter().find(|binding| binding.control == self).copied()
    }
}

/// Makes a row that gives a control its name and its main shortcut.
const fn named(control: Control, name: &'static str, shortcut: KeyboardShortcut) -> Binding {
    Binding { control, name, shortcut: Some(shortcut) }
}

/// Makes a row for a further shortcut of a named control, or for a control that no menu or button names.
const fn unnamed(control: Control, shortcut: KeyboardShortcut) -> Binding {
    Binding { control, name: "", shortcut: Some(shortcut) }
}

/// Makes a row for a control that only menus and buttons send.
const fn without_key(control: Control, name: &'static str) -> Binding {
    Binding { control, name, shortcut: None }
}

/// Returns the shortcut of `key` with no modifier.
const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// Returns the shortcut Shift+`key`.
const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

/// Returns the shortcut Alt+`key`.
const fn alt(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::ALT, key)
}

/// Returns the shortcut Alt+Shift+`key`.
const fn alt_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::ALT.plus(Modifiers::SHIFT), key)
}

/// Returns the shortcut Ctrl+`key`, which is Cmd+`key` on macOS.
const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

/// Returns the shortcut Ctrl+Shift+`key`, which is Cmd+Shift+`key` on macOS.
const fn command_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// Returns the shortcut Cmd+Ctrl+`key`, which exists only on macOS.
const fn mac_command_control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::MAC_CMD.plus(Modifiers::CTRL), key)
}
