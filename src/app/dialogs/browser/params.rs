//! The resources and the state that the parts of the game browser share.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui;

use crate::app::dialog::{Dialog, FilePurpose};
use crate::app::persistence::{Browser, Storage};
use crate::app::platform::Waker;
use crate::app::profile::Profile;
use crate::app::requests::FileRequest;
use crate::app::widgets::Textures;
use crate::library::GameEntry;

/// The resources that the game browser reads and changes.
#[derive(SystemParam)]
pub(crate) struct BrowserParams<'w> {
    /// The list of games, with its search, its sort order and its selection.
    pub browser: ResMut<'w, Browser>,
    pub dialog: ResMut<'w, Dialog>,
    /// The cache that holds the pictures of positions.
    pub textures: ResMut<'w, Textures>,
    /// Holds the recently opened files.
    pub profile: Res<'w, Profile>,
    /// Knows the file in which the current game is autosaved. `None` if the app stores nothing.
    pub storage: Option<Res<'w, Storage>>,
    /// Lets the thread that makes the previews ask for a new frame.
    pub waker: Res<'w, Waker>,
    pub requests: MessageWriter<'w, FileRequest>,
}

impl BrowserParams<'_> {
    /// Returns whether the list is the library, rather than the games of a file or a pasted text.
    pub(super) fn is_library(&self) -> bool {
        self.browser.file_name.is_none()
    }

    /// Returns the selected game, or `None` if the list has no rows.
    pub(super) fn selected_entry(&self) -> Option<&GameEntry> {
        self.browser.row(self.browser.selected_row())
    }

    /// Returns whether `entry` is the game that is on the board.
    pub(super) fn is_current_game(&self, entry: &GameEntry) -> bool {
        let Some(storage) = &self.storage else {
            return false;
        };
        entry.path.is_some() && storage.current_game_path() == entry.path.as_deref()
    }

    /// Asks for the game of `entry` to be put on the board.
    pub(super) fn open_game(&mut self, entry: GameEntry) {
        self.requests.write(FileRequest::OpenEntry(Box::new(entry)));
    }

    /// Sets `entries` aside for export, and opens the file chooser to ask where they should go.
    pub(super) fn begin_export(&mut self, entries: Vec<GameEntry>) {
        self.browser.games_to_export = entries.into();
        *self.dialog = Dialog::ChooseFile(FilePurpose::ExportGames);
    }
}

/// What the game browser's widgets remember from one frame to the next.
#[derive(Default)]
pub(crate) struct BrowserUiState {
    /// The [`Browser::generation`] of the list that this state belongs to.
    pub generation: u64,
    /// The new title of the selected game as typed so far, or `None` if it is not being renamed.
    pub title_draft: Option<String>,
    /// The row that was last scrolled into view.
    pub scrolled_to_row: Option<usize>,
}

impl BrowserUiState {
    /// Returns whether the player is typing a new title for the selected game.
    pub(super) fn is_renaming(&self) -> bool {
        self.title_draft.is_some()
    }
}

/// Returns the id of the search box, by which the other parts tell whether it has the keyboard focus.
pub(super) fn search_box_id() -> egui::Id {
    egui::Id::new("search the games")
}
