//! Help: the controls on one page, and the rules of the variant on show on another.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::rules;
use crate::app::board::BoardState;
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::app::widgets::{
    Docking, Textures, ThemeColours, bold, choice, from_right, keys_of, modal, primary, scrolling, section,
};
use crate::exhibits;
use crate::exhibits::PresentationInfo;
use crate::layout::Spread;

const MOUSE: &[(&str, &str)] = &[
    ("Click, click", "Move a piece; or drag it"),
    ("Click an enemy", "See its reach"),
    ("Drag", "Turn the board"),
    ("Shift + drag", "Pan; or the middle button"),
    ("Wheel, pinch", "Zoom"),
    ("Right drag", "Draw an arrow; Shift and Alt change its colour"),
    ("Right click", "Circle a cell"),
];
const CURSOR: &[(&str, &str)] = &[
    ("W A S D", "Move the cell cursor"),
    ("Q, E", "A level down or up; then the reserves"),
    ("Enter", "Pick up or put down"),
    ("Esc", "Let go; return to the game"),
    ("Delete", "Remove a piece, in the editor"),
    ("O", "Begin or end an arrow, as above"),
    ("Tab", "Step through the buttons"),
];
const CAMERA: &[(&str, &str)] = &[
    ("I J K L", "Turn; with Shift, pan"),
    ("+, −", "Zoom"),
    ("1–9", "Focus a level"),
    ("Shift+1–9", "Pull a level out"),
];

pub(crate) fn show(
    (docking, state, settings): (Res<Docking>, Res<BoardState>, Res<Settings>),
    mut dialog: ResMut<Dialog>,
    (mut textures, mut requests): (ResMut<Textures>, MessageWriter<Control>),
    mut lessons: Local<Option<Vec<PresentationInfo>>>,
) {
    let mut on_rules = match *dialog {
        Dialog::Help => false,
        Dialog::Rules => true,
        _ => return,
    };
    let closed = modal(&docking.ctx, "Help", vec2(1120.0, if on_rules { 900.0 } else { 760.0 }), |ui| {
        let lessons = lessons.get_or_insert_with(exhibits::lessons);
        let lesson = lessons.iter().position(|card| card.teaches == state.variant.id()).filter(|_| on_rules);
        let mut wanted = None;
        ui.horizontal(|ui| {
            choice(ui, &mut on_rules, &[(false, "Controls"), (true, "Rules and pieces")]);
            from_right(ui, |ui| wanted = lesson.filter(|_| primary(ui, "Take the lesson").clicked()));
        });
        match on_rules {
            true => scrolling(ui, "rules", |ui| rules::show(ui, &state.variant, &settings, &mut textures)),
            false => scrolling(ui, "controls", controls),
        }
        requests.write_batch(wanted.map(Control::Lesson));
        wanted.is_some()
    });
    *dialog = if closed {
        Dialog::None
    } else if on_rules {
        Dialog::Rules
    } else {
        Dialog::Help
    };
}

fn controls(ui: &mut Ui) {
    use Control::*;
    let stops = self::Spread::ALL.map(Control::Spread);
    ui.columns_const(|[first, second, third]| {
        group(first, "Mouse", MOUSE, &[]);
        group(first, "Playing by keyboard", CURSOR, &[TypeMove, Undo, Redo, TryMoves, Pause]);

        group(second, "Moves", &[], &[Back, Forward, First, Last, Branch(1), Branch(-1), Replay]);
        group(second, "Boards", &[], &[&stops[..], &[Slide(-1), Slide(1), Curve, Diagram]].concat());
        group(second, "Camera", CAMERA, &[NextSeat, FromSide, FromTop, ResetView, FullScreen]);
        group(
            third,
            "Screens",
            &[],
            &[
                Screen::Play,
                Screen::Explorer,
                Screen::Lessons,
                Screen::Museum,
                Screen::Training,
                Screen::Editor,
            ]
            .map(Show),
        );
        let games = [
            NewGame,
            Rematch,
            Players,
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
        ];
        group(third, "Games", &[], &games);
        group(first, "The coach", &[], &[Hint, Threat, Analyse, Review, Mistake(1), Mistake(-1)]);
        group(second, "More", &[], &[Settings, Help, Rules, Quit]);
    });
}

fn group(ui: &mut Ui, title: &str, written: &[(&str, &str)], controls: &[Control]) {
    section(ui, title);
    let named =
        controls.iter().map(|&control| (keys_of(ui.ctx(), control), control.name().trim_end_matches('…')));
    let rows: Vec<_> =
        written.iter().map(|&(keys, meaning)| (keys.to_owned(), meaning)).chain(named).collect();
    let grid =
        egui::Grid::new(title).num_columns(2).min_col_width(92.0).max_col_width(ui.available_width() - 116.0);
    grid.min_row_height(18.0).spacing(vec2(8.0, 3.0)).show(ui, |ui| {
        for (keys, meaning) in rows {
            ui.label(RichText::new(keys).font(bold(13.0)).color(ThemeColours::of(ui.ctx()).link));
            ui.label(meaning);
            ui.end_row();
        }
    });
}
