//! What the parts of the list share.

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

#[derive(SystemParam)]
pub(crate) struct BrowserParams<'w> {
    pub browser: ResMut<'w, Browser>,
    pub dialog: ResMut<'w, Dialog>,
    pub textures: ResMut<'w, Textures>,
    pub profile: Res<'w, Profile>,
    pub storage: Option<Res<'w, Storage>>,
    pub waker: Res<'w, Waker>,
    pub requests: MessageWriter<'w, FileRequest>,
}

impl BrowserParams<'_> {
    pub(crate) fn is_in_hand(&self, entry: &GameEntry) -> bool {
        entry.path.is_some()
            && self.storage.as_ref().is_some_and(|storage| storage.path_in_hand() == entry.path.as_deref())
    }

    pub(crate) fn export(&mut self, entries: Vec<GameEntry>) {
        self.browser.exporting = entries.into();
        *self.dialog = Dialog::ChooseFile(FilePurpose::Export);
    }
}

#[derive(Default)]
pub(crate) struct BrowserUiState {
    /// The [`Browser::generation`] that this belongs to.
    pub generation: u64,
    /// The title as it is being typed.
    pub renaming: Option<String>,
    /// The row that was last brought into view.
    pub scrolled_to: Option<usize>,
}

pub(crate) fn search_id() -> egui::Id {
    egui::Id::new("search the games")
}
