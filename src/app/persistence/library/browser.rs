//! The list of games that the player chooses from, which is the library or a file of many games.
//!
//! This is only the list's state: a dialog draws it, and other threads fill it in. An *entry* is any game in
//! the list. The *rows* are those entries that match the search, in the chosen order.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::preview::{Preview, PreviewResult};
use super::scan::Scan;
use crate::app::platform::{Job, Redraw, Waker};
use crate::app::schedule::AppSet;
use crate::library::{EntryKey, GameEntry, Library, SortOrder, search_and_sort};
use crate::notation::{GameFile, VariantCache};

/// Once more previews than this are kept, those of the rows that are not visible are dropped.
const MAX_PREVIEWS: usize = 300;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Browser>();
    app.add_systems(Update, collect_finished_work.in_set(AppSet::DescribeBoard));
}

/// A list of games, with its search, its selection and its previews.
#[derive(Resource)]
pub(crate) struct Browser {
    /// The name of the file whose games are listed, or `None` if the library is listed.
    pub file_name: Option<String>,
    /// Counts the lists that have been shown, so that the dialog can tell when there is a new one.
    pub generation: u64,
    /// The name of each deleted game, and where its file has been moved. The last is restored first.
    pub deleted: Vec<(String, PathBuf)>,
    /// The games for which the player is choosing a file to export to.
    pub games_to_export: Arc<[GameEntry]>,
    /// A message for the status bar about something that has succeeded.
    pub news: Option<String>,
    /// A message for the status bar about something that has failed.
    pub error: Option<String>,

    /// The library, if that is what is listed.
    library: Option<Library>,
    /// Every game that has been found, in the order of finding.
    entries: Vec<GameEntry>,
    /// Finds further entries. It is `None` once all have been found.
    scan: Option<Scan>,

    search: String,
    sort_order: SortOrder,
    /// For each row, the index of its game in `entries`.
    entry_index_by_row: Vec<usize>,
    /// The index in `entries` of the game that the player has selected, if they have selected one.
    selected_entry_index: Option<usize>,

    previews: HashMap<EntryKey, PreviewResult>,
    /// Makes the previews that were asked for last. It is `None` once they have been collected.
    preview_job: Option<Job<Vec<(EntryKey, PreviewResult)>>>,
    /// Spares the previews from compiling the same variant again for each game.
    variants: VariantCache,
}

impl Default for Browser {
    fn default() -> Browser {
        Browser {
            file_name: None,
            generation: 0,
            deleted: Vec::new(),
            games_to_export: Arc::new([]),
            news: None,
            error: None,
            library: None,
            entries: Vec::new(),
            scan: None,
            search: String::new(),
            sort_order: SortOrder::Date,
            entry_index_by_row: Vec::new(),
            selected_entry_index: None,
            previews: HashMap::new(),
            preview_job: None,
            variants: VariantCache::default(),
        }
    }
}

// Filling the list.
impl Browser {
    /// Starts listing the library, without the game at `hidden_path`. If there is no library, the list stays
    /// empty.
    pub(crate) fn list_library(
        &mut self,
        library: Option<Library>,
        hidden_path: Option<PathBuf>,
        waker: &Waker,
    ) {
        self.start_new_list();
        if let Some(library) = library {
            self.library = Some(library.clone());
            self.scan = Some(Scan::of_library(library, hidden_path, waker));
        }
    }

    /// Starts listing the games of a file, in the file's order. `path` is `None` for a pasted text.
    pub(crate) fn list_file(&mut self, file: Arc<GameFile>, path: Option<PathBuf>, waker: &Waker) {
        self.start_new_list();

        let name = match path.as_deref().and_then(Path::file_name) {
            Some(name) => name.to_string_lossy().into_owned(),
            None => "The pasted text".to_owned(),
        };
        self.file_name = Some(name);
        self.sort_order = SortOrder::Place;
        self.scan = Some(Scan::of_file(file, path, waker));
    }

    /// Empties the list and stops its jobs. Deleted games can still be restored, and variants stay cached.
    fn start_new_list(&mut self) {
        *self = Browser {
            deleted: std::mem::take(&mut self.deleted),
            variants: self.variants.clone(),
            generation: self.generation + 1,
            ..Browser::default()
        };
    }

    /// Returns whether games are still being added to the list.
    pub(crate) fn is_scanning(&self) -> bool {
        self.scan.is_some()
    }

    /// Adds these games to the list, in place of any older entries for them, and selects the last.
    pub(crate) fn add_or_replace(&mut self, entries: Vec<GameEntry>) {
        for entry in entries {
            // The paths are compared first, since making a key allocates.
            let key = entry.key();
            let is_same_game = |listed: &GameEntry| listed.path == entry.path && listed.key() == key;
            self.entries.retain(|listed| !is_same_game(listed));

            self.selected_entry_index = Some(self.entries.len());
            self.entries.push(entry);
        }
        self.clear_messages();
        self.update_rows();
    }

    /// Takes a deleted game off the list, and remembers that its file has been moved to `moved_to`. The
    /// selection stays on the same row.
    pub(crate) fn remove_deleted(&mut self, entry: &GameEntry, moved_to: PathBuf) {
        let selected_row = self.selected_row();

        self.entries.retain(|listed| listed.path != entry.path);
        self.deleted.push((entry.name().into(), moved_to));

        self.clear_messages();
        self.update_rows();
        self.select_row(selected_row);
    }

    /// Empties the status bar.
    fn clear_messages(&mut self) {
        self.news = None;
        self.error = None;
    }
}

// The search, the rows and the selection.
impl Browser {
    /// Returns the number of games in the list, whether or not they match the search.
    pub(crate) fn entry_count(&self) -> usize {
        self.entries.len()
    }

    /// Returns the games that match the search, in the chosen order.
    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &GameEntry> {
        self.entry_index_by_row.iter().map(|&index| &self.entries[index])
    }

    /// Returns the game in a row, or `None` if there are not so many rows.
    pub(crate) fn row(&self, row: usize) -> Option<&GameEntry> {
        let &index = self.entry_index_by_row.get(row)?;
        Some(&self.entries[index])
    }

    /// Returns the game in a row as the list shows it. Once it has been read, its sides have the names that
    /// its variant gives them, even if that variant is the player's own.
    pub(crate) fn shown_entry(&self, row: usize) -> Option<GameEntry> {
        let entry = self.row(row)?;
        match self.preview(entry) {
            Some(Ok(preview)) => Some(entry.with_side_names_of(preview.position.variant())),
            _ => Some(entry.clone()),
        }
    }

    /// Returns the selected row, which is the first until the player has chosen another.
    pub(crate) fn selected_row(&self) -> usize {
        let Some(selected_index) = self.selected_entry_index else {
            return 0;
        };
        let row = self.entry_index_by_row.iter().position(|&index| index == selected_index);
        row.unwrap_or(0)
    }

    /// Selects a row, or the last one if there are not so many.
    pub(crate) fn select_row(&mut self, row: usize) {
        let last_row = self.entry_index_by_row.len().saturating_sub(1);
        self.selected_entry_index = self.entry_index_by_row.get(row.min(last_row)).copied();
    }

    /// Returns the text that is searched for, and the order of the rows.
    pub(crate) fn query(&self) -> (&str, SortOrder) {
        (&self.search, self.sort_order)
    }

    /// Sets the text to search for and the order of the rows. The selection returns to the first row.
    pub(crate) fn set_query(&mut self, search: String, sort_order: SortOrder) {
        self.search = search;
        self.sort_order = sort_order;
        self.selected_entry_index = None;
        self.update_rows();
    }

    /// Searches and sorts the entries afresh.
    fn update_rows(&mut self) {
        self.entry_index_by_row = search_and_sort(&self.entries, &self.search, self.sort_order);
    }
}

// The previews.
impl Browser {
    /// Returns a game's preview or the reason why it cannot be read, or `None` if it has yet to be read.
    pub(crate) fn preview(&self, entry: &GameEntry) -> Option<&PreviewResult> {
        self.previews.get(&entry.key())
    }

    /// Starts making the previews that these rows lack.
    ///
    /// This does nothing while earlier previews are still being made. So rows that scroll past in that time
    /// are never read.
    pub(crate) fn request_previews(&mut self, visible_rows: impl Iterator<Item = usize>, waker: &Waker) {
        if self.preview_job.is_some() {
            return;
        }

        let visible_entries: Vec<&GameEntry> = visible_rows.filter_map(|row| self.row(row)).collect();
        let mut entries_to_read = Vec::new();
        for &entry in &visible_entries {
            if self.preview(entry).is_none() {
                entries_to_read.push(entry.clone());
            }
        }
        if entries_to_read.is_empty() {
            return;
        }

        if self.previews.len() > MAX_PREVIEWS {
            let visible_keys: Vec<EntryKey> = visible_entries.iter().map(|entry| entry.key()).collect();
            self.previews.retain(|key, _preview| visible_keys.contains(key));
        }
        self.start_preview_job(entries_to_read, waker);
    }

    /// Starts making the previews of these games on another thread.
    fn start_preview_job(&mut self, entries: Vec<GameEntry>, waker: &Waker) {
        let library = self.library.clone();
        let variants = self.variants.clone();

        let job = Job::start(waker, move |_worker| {
            let mut previews = Vec::new();
            for entry in &entries {
                let preview = Preview::load(entry, library.as_ref(), &variants);
                previews.push((entry.key(), preview));
            }
            previews
        });
        self.preview_job = Some(job);
    }
}

/// Takes the entries and the previews that other threads have made into the list.
fn collect_finished_work(mut browser: ResMut<Browser>, mut redraw: ResMut<Redraw>) {
    if let Some(progress) = browser.scan.as_ref().and_then(Scan::poll) {
        browser.entries.extend(progress.new_entries);
        if progress.is_done {
            browser.scan = None;
        }
        browser.update_rows();
        redraw.request();
    }

    if let Some(previews) = browser.preview_job.as_ref().and_then(Job::poll) {
        browser.previews.extend(previews);
        browser.preview_job = None;
        redraw.request();
    }
}
