//! Everything that a key, a menu or a plain button can ask for, with its name and its keys.

use bevy::prelude::*;
use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};

use crate::app::schedule::{AppSet, Screen, clear_after_update};
use crate::layout::Spread;
use crate::rules::Brush;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(clear_after_update::<Control>)
        .add_systems(Update, switch_screen.in_set(AppSet::ReadInput));
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Show(Screen),
    NewGame,
    Rematch,
    OfferDraw,
    Resign,
    Open,
    Library,
    Save,
    SaveAs,
    CopyLetter,
    CopyGame,
    CopyPosition,
    CopyFen,
    Paste,
    Export,
    ExportDiagram,
    Present,
    AddToExhibit,
    Players,
    Settings,
    Help,
    Rules,
    First,
    Back,
    Forward,
    Last,
    /// To the next or the previous alternative to the move on show.
    Branch(i8),
    /// A step of the exhibit or lesson on show.
    Step(usize),
    /// By its place among all lessons.
    Lesson(usize),
    Replay,
    /// The last change; in a game, the last move if there is none.
    Undo,
    Redo,
    TakeBack,
    TryMoves,
    ContinueHere,
    TypeMove,
    Pause,
    Hint,
    Threat,
    Analyse,
    Review,
    /// To the next or the previous one that the review has found.
    Mistake(i8),
    Spread(Spread),
    Slide(i8),
    Curve,
    NextSeat,
    FromSide,
    FromTop,
    ResetView,
    Diagram,
    FullScreen,
    /// Right and up.
    Orbit(i8, i8),
    Pan(i8, i8),
    Zoom(i8),
    Focus(usize),
    Pull(usize),
    /// Along file, rank and level, as the viewer sees them.
    Cursor(i8, i8, i8),
    Press,
    /// In the editor, the piece in hand or else the one pointed at.
    Remove,
    /// Begins or ends an arrow at the cell cursor.
    Draw(Brush),
    Cancel,
    Quit,
}

const fn plain(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::NONE, key))
}

const fn shift(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::SHIFT, key))
}

const fn command(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::COMMAND, key))
}

const fn command_shift(key: Key) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key))
}

/// A control's first row gives its name and the key that its tooltip shows.
pub(crate) const CONTROLS: &[(Control, &str, Option<KeyboardShortcut>)] = &[
    (Control::Show(Screen::Play), "Play", command(Key::Num1)),
    (Control::Show(Screen::Explorer), "Explore", command(Key::Num2)),
    (Control::Show(Screen::Lessons), "Learn", command(Key::Num3)),
    (Control::Show(Screen::Museum), "Museum", command(Key::Num4)),
    (Control::Show(Screen::Training), "Train", command(Key::Num5)),
    (Control::Show(Screen::Editor), "Set up a position", command(Key::E)),
    (Control::NewGame, "New game", command(Key::N)),
    (Control::Rematch, "Rematch", command_shift(Key::N)),
    (Control::OfferDraw, "Offer a draw…", None),
    (Control::Resign, "Resign…", None),
    (Control::Open, "Open…", command(Key::O)),
    (Control::Library, "Library", command(Key::L)),
    (Control::Library, "", command(Key::R)),
    (Control::Save, "Save", command(Key::S)),
    (Control::SaveAs, "Save as…", command_shift(Key::S)),
    (Control::CopyLetter, "Copy for my opponent", command(Key::M)),
    (Control::CopyGame, "Copy the game", command(Key::C)),
    (Control::CopyPosition, "Copy the position", command_shift(Key::C)),
    (Control::CopyFen, "Copy the position as FEN", command_shift(Key::F)),
    (Control::Paste, "Paste a game, position or letter", command(Key::V)),
    (Control::Export, "Export…", command(Key::P)),
    (Control::ExportDiagram, "Export the diagram…", command(Key::D)),
    (Control::Present, "Show the game as an exhibit", plain(Key::F5)),
    (Control::AddToExhibit, "Add to my exhibit…", command(Key::K)),
    (Control::Players, "Players and clocks…", command(Key::U)),
    (Control::Settings, "Settings", command(Key::Comma)),
    (Control::Help, "Keys and mouse", plain(Key::F1)),
    (Control::Help, "", plain(Key::Questionmark)),
    (Control::Rules, "Rules", plain(Key::F2)),
    (Control::First, "To the start", plain(Key::Home)),
    (Control::First, "", plain(Key::ArrowUp)),
    (Control::Back, "Back", plain(Key::ArrowLeft)),
    (Control::Forward, "Forward", plain(Key::ArrowRight)),
    // Presenters' remotes send these.
    (Control::Back, "", plain(Key::PageUp)),
    (Control::Forward, "", plain(Key::PageDown)),
    (Control::Last, "To the end", plain(Key::End)),
    (Control::Last, "", plain(Key::ArrowDown)),
    (Control::Branch(1), "Next variation", shift(Key::ArrowDown)),
    (Control::Branch(-1), "Previous variation", shift(Key::ArrowUp)),
    (Control::Replay, "Play or pause the replay", plain(Key::Space)),
    (Control::Undo, "Undo, or take back", command(Key::Z)),
    (Control::Redo, "Redo", command_shift(Key::Z)),
    (Control::Redo, "", command(Key::Y)),
    (Control::TakeBack, "Take back", None),
    (Control::TryMoves, "Try moves", plain(Key::U)),
    (Control::ContinueHere, "Continue from here", None),
    (Control::TypeMove, "Type a move", plain(Key::M)),
    (Control::Pause, "Pause or go on", plain(Key::P)),
    (Control::Hint, "Hint", plain(Key::H)),
    (Control::Analyse, "Analyse", plain(Key::N)),
    (Control::Threat, "What is threatened?", plain(Key::F3)),
    (Control::Review, "Review", plain(Key::F4)),
    (Control::Mistake(1), "Next mistake", shift(Key::ArrowRight)),
    (Control::Mistake(-1), "Previous mistake", shift(Key::ArrowLeft)),
    (Control::Spread(Spread::Cube), "Cube", plain(Key::Z)),
    (Control::Spread(Spread::Stack), "Stack", plain(Key::X)),
    (Control::Spread(Spread::Staircase), "Staircase", plain(Key::C)),
    (Control::Spread(Spread::SideBySide), "Side by side", plain(Key::V)),
    (Control::Slide(-1), "Slide together", plain(Key::Comma)),
    (Control::Slide(1), "Slide apart", plain(Key::Period)),
    (Control::Curve, "Flat or on the surface", plain(Key::B)),
    (Control::NextSeat, "From the next seat", plain(Key::F)),
    (Control::FromSide, "From the side", plain(Key::Y)),
    (Control::FromTop, "From above", plain(Key::T)),
    (Control::ResetView, "Reset the view", plain(Key::R)),
    (Control::ResetView, "", plain(Key::Num0)),
    (Control::Diagram, "Flat diagram", plain(Key::G)),
    (Control::FullScreen, "Full screen", plain(Key::F11)),
    // macOS keeps F11 for itself.
    (Control::FullScreen, "", Some(KeyboardShortcut::new(Modifiers::MAC_CMD.plus(Modifiers::CTRL), Key::F))),
    (Control::Orbit(-1, 0), "", plain(Key::J)),
    (Control::Orbit(1, 0), "", plain(Key::L)),
    (Control::Orbit(0, 1), "", plain(Key::I)),
    (Control::Orbit(0, -1), "", plain(Key::K)),
    (Control::Pan(-1, 0), "", shift(Key::J)),
    (Control::Pan(1, 0), "", shift(Key::L)),
    (Control::Pan(0, 1), "", shift(Key::I)),
    (Control::Pan(0, -1), "", shift(Key::K)),
    (Control::Zoom(1), "", plain(Key::Plus)),
    (Control::Zoom(1), "", plain(Key::Equals)),
    (Control::Zoom(-1), "", plain(Key::Minus)),
    (Control::Cursor(-1, 0, 0), "", plain(Key::A)),
    (Control::Cursor(1, 0, 0), "", plain(Key::D)),
    (Control::Cursor(0, 1, 0), "", plain(Key::W)),
    (Control::Cursor(0, -1, 0), "", plain(Key::S)),
    (Control::Cursor(0, 0, 1), "", plain(Key::E)),
    (Control::Cursor(0, 0, -1), "", plain(Key::Q)),
    (Control::Press, "", plain(Key::Enter)),
    (Control::Remove, "", plain(Key::Delete)),
    (Control::Remove, "", plain(Key::Backspace)),
    (Control::Draw(Brush::Green), "Begin or end an arrow", plain(Key::O)),
    (Control::Draw(Brush::Red), "", shift(Key::O)),
    (Control::Draw(Brush::Blue), "", Some(KeyboardShortcut::new(Modifiers::ALT, Key::O))),
    (
        Control::Draw(Brush::Yellow),
        "",
        Some(KeyboardShortcut::new(Modifiers::ALT.plus(Modifiers::SHIFT), Key::O)),
    ),
    (Control::Quit, "Quit", command(Key::Q)),
    (Control::Cancel, "", plain(Key::Escape)),
];

impl Control {
    fn row(self) -> Option<&'static (Control, &'static str, Option<KeyboardShortcut>)> {
        CONTROLS.iter().find(|row| row.0 == self)
    }

    pub(crate) fn name(self) -> &'static str {
        self.row().map_or("", |row| row.1)
    }

    pub(crate) fn shortcut(self) -> Option<KeyboardShortcut> {
        self.row()?.2
    }
}

fn switch_screen(mut controls: MessageReader<Control>, mut next: ResMut<NextState<Screen>>) {
    for control in controls.read() {
        if let Control::Show(wanted) = *control {
            (*next).set_if_neq(wanted);
        }
    }
}
