//! Which dialog is open. Any plugin may open one by setting the [`Dialog`] resource, and the `dialogs` and
//! `export` plugins draw it.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::controls::Control;
use crate::app::requests::{ExportKind, Save};
use crate::app::schedule::AppSet;
use crate::library::{Placement, SaveTarget};
use crate::rules::Game;
use crate::session::Rewrite;
use crate::text::Unencodable;

/// Registers the [`Dialog`] resource, and the system that opens a dialog when a control asks for one.
pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Dialog>();
    app.init_resource::<DocumentTitle>();
    app.init_resource::<WantedOpponent>();
    app.add_systems(Update, open_requested_dialog.in_set(AppSet::HandleFiles));
}

/// The dialog that is open, with the data that it needs. At most one is open at a time.
#[derive(Resource, Default)]
pub(crate) enum Dialog {
    /// No dialog is open.
    #[default]
    None,
    /// The gallery of variants, from which a new game starts.
    Gallery,
    /// The ways to play a friend, and a field for a friend's link.
    PlayFriend,
    /// The links of the current game by link, and the player's name in it.
    Links,
    /// The help page on keys and mouse.
    Help,
    /// The help page on the rules of the visible variant.
    Rules,
    /// The player's preferences.
    Settings,
    /// The players of the current game, and their clocks.
    Players,
    /// Asks whether to resign the game.
    Resign,
    /// Asks whether to offer, or agree to, a draw.
    Draw,
    /// Asks whether to make this change to a game that is already finished.
    Reopen(Rewrite),
    /// A list of games: those of the library, of a file or of a pasted text.
    Browser,
    /// Asks whether to follow a letter (a correspondence move) whose moves differ from the current game's.
    /// Holds a description of the difference, and the letter's game.
    LetterDiffers(String, Box<Game>),
    /// Asks whether to add to a file that already has contents, or to replace it.
    Occupied {
        /// The save that is waiting for the answer.
        save: Save,
        /// What the file holds.
        target: SaveTarget,
        /// Whether the player has chosen to replace the file's games, and is being asked to confirm that.
        is_replacing: bool,
    },
    /// Asks whether to convert a file to UTF-8, since its encoding cannot hold the game.
    ConvertToUtf8 {
        /// The save that is waiting for the answer.
        save: Save,
        /// Where in the file the game is to go.
        placement: Placement,
        /// The file's encoding, and the character that it lacks.
        obstacle: Unencodable,
    },
    /// Asks whether to quit while this file is still being exported.
    QuitDuringExport(PathBuf),
    /// Asks whether to quit although something is not saved. Holds a description of what would be lost.
    Unsaved(String),
    /// Reports that a game cannot be read to its end. Holds the reason, and the readable part if there is
    /// one.
    Unreadable(String, Option<Box<Game>>),
    /// The file chooser.
    ChooseFile(FilePurpose),
    /// Asks what to export from the visible screen.
    Export,
    /// Adds what is shown as a step to one of the player's own exhibits.
    AddToExhibit,
}

impl Dialog {
    /// Returns whether any dialog is open.
    pub(crate) fn is_open(&self) -> bool {
        !matches!(self, Dialog::None)
    }
}

/// Whom a new game is played against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    Computer,
    AtThisDesk,
    ByLink,
    ByLetter,
}

/// The opponent that the gallery is to open with, or `None` for the players of the current game.
#[derive(Resource, Default)]
pub(crate) struct WantedOpponent(pub Option<Opponent>);

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FilePurpose {
    /// To open its games.
    Open,
    /// To save the current game in it.
    Save,
    /// To save in it the games that were picked in the browser's list.
    ExportGames,
    /// To export a picture, an animation or a document of this kind to it.
    Document(ExportKind),
}

/// The title of the exhibit or lesson that is being exported, from which the file chooser suggests a name.
#[derive(Resource, Default)]
pub(crate) struct DocumentTitle(pub Option<String>);

/// Opens the dialog that a control asks for, in place of any other.
fn open_requested_dialog(mut controls: MessageReader<Control>, mut dialog: ResMut<Dialog>) {
    for &control in controls.read() {
        if let Some(requested) = dialog_opened_by(control) {
            *dialog = requested;
        }
    }
}

/// Returns the dialog that `control` opens, or `None` if it opens none.
fn dialog_opened_by(control: Control) -> Option<Dialog> {
    let dialog = match control {
        Control::NewGame => Dialog::Gallery,
        Control::PlayFriend => Dialog::PlayFriend,
        Control::Links => Dialog::Links,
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
        _ => return None,
    };
    Some(dialog)
}
