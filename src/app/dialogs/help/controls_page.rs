//! The page of the Help dialog that lists what the mouse and the keys do.
//!
//! The page has three columns of groups. A row for a [`Control`] takes its key and its name from the table
//! of shortcuts, so it cannot go out of date. The other rows are written out here.

use bevy_egui::egui::{self, RichText, Ui, vec2};

use crate::app::controls::Control;
use crate::app::schedule::Screen;
use crate::app::widgets::{ThemeColours, bold, format_shortcut, section_heading};
use crate::layout::Spread;

/// Shows the page of controls.
pub(super) fn show(ui: &mut Ui) {
    let board_controls = board_controls();
    let boards = Group { title: "Boards", written_rows: &[], controls: &board_controls };

    ui.columns_const(|[left, middle, right]| {
        show_group(left, &MOUSE);
        show_group(left, &PLAYING_BY_KEYBOARD);

        show_group(middle, &MOVES);
        show_group(middle, &boards);
        show_group(middle, &CAMERA);

        show_group(right, &SCREENS);
        show_group(right, &GAMES);

        // Two short groups fill the bottom of the first two columns.
        show_group(left, &COACH);
        show_group(middle, &MORE);
    });
}

/// A heading with a table of inputs and their effects.
struct Group<'a> {
    title: &'a str,
    /// The first rows, each as an input and its effect, for what has no entry in the table of shortcuts.
    written_rows: &'a [(&'a str, &'a str)],
    /// The remaining rows, each of which shows a control's shortcut and its name.
    controls: &'a [Control],
}

/// Shows a group's heading and its table.
fn show_group(ui: &mut Ui, group: &Group) {
    section_heading(ui, group.title);

    // A long effect wraps in the width that the column of inputs leaves.
    let max_column_width = ui.available_width() - 116.0;
    let grid = egui::Grid::new(group.title)
        .num_columns(2)
        .min_col_width(92.0)
        .max_col_width(max_column_width)
        .min_row_height(18.0)
        .spacing(vec2(8.0, 3.0));

    grid.show(ui, |ui| {
        for &(input, effect) in group.written_rows {
            show_row(ui, input, effect);
        }
        for &control in group.controls {
            let shortcut = format_shortcut(ui.ctx(), control);
            // In a menu, a name ends in "…" if the control opens a dialog.
            let effect = control.name().trim_end_matches('…');
            show_row(ui, &shortcut, effect);
        }
    });
}

/// Adds a row to a group's table, with the key or gesture on the left and what it does on the right.
fn show_row(ui: &mut Ui, input: &str, effect: &str) {
    ui.label(RichText::new(input).font(bold(13.0)).color(ThemeColours::of(ui.ctx()).link));
    ui.label(effect);
    ui.end_row();
}

/// Returns the controls that arrange the board: first one for each named spread, which is a distance
/// between the levels, and then those that slide, curve and flatten it.
fn board_controls() -> Vec<Control> {
    let mut controls = Vec::from(Spread::ALL.map(Control::Spread));
    let slide_together = Control::Slide(-1);
    let slide_apart = Control::Slide(1);
    controls.extend([slide_together, slide_apart, Control::ToggleCurved, Control::Diagram]);
    controls
}

/// What the mouse does on the board.
const MOUSE: Group = Group {
    title: "Mouse",
    written_rows: &[
        ("Click, click", "Move a piece; or drag it"),
        ("Click an enemy", "See its reach"),
        ("Drag", "Turn the board"),
        ("Shift + drag", "Pan; or the middle button"),
        ("Wheel, pinch", "Zoom"),
        ("Right drag", "Draw an arrow; Shift and Alt change its colour"),
        ("Right click", "Circle a cell"),
    ],
    controls: &[],
};

/// The keys with which a game can be played without a mouse.
const PLAYING_BY_KEYBOARD: Group = Group {
    title: "Playing by keyboard",
    written_rows: &[
        ("W A S D", "Move the cell cursor"),
        ("Q, E", "A level down or up; then the reserves"),
        ("Enter", "Pick up or put down"),
        ("Esc", "Deselect; return to the game"),
        ("Delete", "Remove a piece, in the editor"),
        ("O", "Begin or end an arrow, as above"),
        ("Tab", "Step through the buttons"),
    ],
    controls: &[Control::TypeMove, Control::Undo, Control::Redo, Control::TryMoves, Control::Pause],
};

/// The keys that step through a game's moves, and to the next (1) and the previous (-1) variation.
const MOVES: Group = Group {
    title: "Moves",
    written_rows: &[],
    controls: &[
        Control::Back,
        Control::Forward,
        Control::First,
        Control::Last,
        Control::SwitchVariation(1),
        Control::SwitchVariation(-1),
        Control::Replay,
    ],
};

/// The keys that move the camera.
const CAMERA: Group = Group {
    title: "Camera",
    written_rows: &[
        ("I J K L", "Turn; with Shift, pan"),
        ("+, −", "Zoom"),
        ("1–9", "Focus a level"),
        ("Shift+1–9", "Pull a level out"),
    ],
    controls: &[
        Control::NextSeat,
        Control::FromSide,
        Control::FromTop,
        Control::ResetView,
        Control::FullScreen,
    ],
};

/// The keys that switch to each screen.
const SCREENS: Group = Group {
    title: "Screens",
    written_rows: &[],
    controls: &[
        Control::Show(Screen::Play),
        Control::Show(Screen::Explorer),
        Control::Show(Screen::Lessons),
        Control::Show(Screen::Museum),
        Control::Show(Screen::Training),
        Control::Show(Screen::Editor),
    ],
};

/// The keys that start, open, save and share games.
const GAMES: Group = Group {
    title: "Games",
    written_rows: &[],
    controls: &[
        Control::NewGame,
        Control::Rematch,
        Control::Players,
        Control::Open,
        Control::Library,
        Control::Save,
        Control::SaveAs,
        Control::CopyLetter,
        Control::CopyGame,
        Control::CopyPosition,
        Control::CopyFen,
        Control::Paste,
        Control::Export,
        Control::ExportDiagram,
        Control::PresentGame,
        Control::AddToExhibit,
    ],
};

/// The keys that ask the computer for advice, and go to the next (1) and the previous (-1) mistake.
const COACH: Group = Group {
    title: "The coach",
    written_rows: &[],
    controls: &[
        Control::Hint,
        Control::Threat,
        Control::Analyse,
        Control::Review,
        Control::GoToMistake(1),
        Control::GoToMistake(-1),
    ],
};

/// The keys that belong in no other group.
const MORE: Group = Group {
    title: "More",
    written_rows: &[],
    controls: &[Control::Settings, Control::Help, Control::Rules, Control::Quit],
};
