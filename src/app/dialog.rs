//! What the program is asking the player.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::controls::Control;
use crate::app::requests::{ExportKind, Save};
use crate::app::schedule::AppSet;
use crate::library::{Placement, SaveTarget};
use crate::rules::Game;
use crate::session::Rewrite;
use crate::storage::Unencodable;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Dialog>()
        .init_resource::<DocumentTitle>()
        .add_systems(Update, open.in_set(AppSet::HandleFiles));
}

#[derive(Resource, Default)]
pub(crate) enum Dialog {
    #[default]
    None,
    Gallery,
    Help,
    Rules,
    Settings,
    Players,
    Resign,
    Draw,
    /// Whether a finished game is to change.
    Reopen(Rewrite),
    /// The library, or the games of a file or a pasted text.
    Browser,
    /// Where a letter and the game in hand part, and the letter's game.
    LetterDiffers(String, Box<Game>),
    /// Whether to add to a file, or to replace it.
    Occupied {
        save: Save,
        target: SaveTarget,
        is_replacing: bool,
    },
    /// Whether to convert a file whose encoding cannot hold the game.
    ConvertToUtf8 {
        save: Save,
        placement: Placement,
        obstacle: Unencodable,
    },
    /// Whether to quit while this file is still being exported.
    QuitDuringExport(PathBuf),
    /// What would be lost by quitting.
    Unsaved(String),
    /// Why a game cannot be read to its end, and the part that can.
    Unreadable(String, Option<Box<Game>>),
    ChooseFile(FilePurpose),
    Export,
    AddToExhibit,
}

/// Of the exhibit or lesson that is being exported, for the name of its file.
#[derive(Resource, Default)]
pub(crate) struct DocumentTitle(pub Option<String>);

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FilePurpose {
    Open,
    Save,
    /// The games that the browser has set aside for it.
    Export,
    Document(ExportKind),
}

impl Dialog {
    pub(crate) fn is_open(&self) -> bool {
        !matches!(self, Dialog::None)
    }
}

fn open(mut controls: MessageReader<Control>, mut dialog: ResMut<Dialog>) {
    for control in controls.read() {
        *dialog = match control {
            Control::NewGame => Dialog::Gallery,
            Control::OfferDraw => Dialog::Draw,
            Control::Resign => Dialog::Resign,
            Control::Help => Dialog::Help,
            Control::Rules => Dialog::Rules,
            Control::Settings => Dialog::Settings,
            Control::Players => Dialog::Players,
            Control::Open => Dialog::ChooseFile(FilePurpose::Open),
            Control::SaveAs => Dialog::ChooseFile(FilePurpose::Save),
            Control::Export => Dialog::Export,
            Control::AddToExhibit => Dialog::AddToExhibit,
            Control::ExportDiagram => Dialog::ChooseFile(FilePurpose::Document(ExportKind::Diagram)),
            _ => continue,
        };
    }
}
