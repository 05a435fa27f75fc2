//! What outlives the window: the settings, and every game as it is played.

mod autosave;
mod memory;
mod settings;
mod settings_file;
mod writer;

use bevy::prelude::*;

pub(super) use autosave::{RecentGame, Slot};
pub(super) use settings::{Aids, Quality, Settings, Theme, UnicornColours};

use super::dialog::Notices;
use super::pace::Waker;
use crate::disk::Folders;
pub(super) use memory::Memory;
use writer::Writer;

/// Without a [`Store`], the app remembers nothing.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Settings>().init_resource::<Memory>().add_systems(
        Last,
        (settings_file::save, autosave::save, report_failures).chain().run_if(resource_exists::<Store>),
    );
}

#[derive(Resource)]
pub(super) struct Store {
    pub folders: Folders,
    writer: Writer,
    /// False if the settings file belongs to a newer release, and must be left as it is.
    keeps_settings: bool,
    slot: Option<Slot>,
}

impl Store {
    pub(super) fn open(folders: Folders, notices: &mut Notices) -> (Store, Settings, Memory) {
        let stored = settings_file::load(&folders.settings, notices);
        let store = Store { folders, writer: Writer::start(), keeps_settings: stored.is_some(), slot: None };
        store.sweep();
        let (settings, memory) = stored.unwrap_or_default();
        (store, settings, memory)
    }
}

fn report_failures(store: Res<Store>, waker: Res<Waker>, mut notices: ResMut<Notices>) {
    for failure in store.writer.failures(&waker) {
        notices.warn(failure);
        waker.wake();
    }
}
