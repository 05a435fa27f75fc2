//! A list of games to choose from: the library, or a file of many. Other threads fill it in.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;

use crate::app::platform::{Job, Redraw, Waker, Worker};
use crate::app::schedule::AppSet;
use crate::library::{EntryKey, GameEntry, Library, SortOrder, select};
use crate::notation::{GameFile, VariantCache};
use crate::rules::{Action, Position};
use crate::session::Session;
use crate::text::{capitalised, counted};

/// Games are listed this many at a time, so that the first are seen before the last are read.
const BATCH: usize = 250;
const MOST_PREVIEWS: usize = 300;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Browser>().add_systems(Update, collect.in_set(AppSet::DescribeBoard));
}

/// What only playing through a game can tell.
pub(crate) struct Preview {
    pub position: Position,
    /// "12 moves".
    pub length: String,
    /// "Ben is mated", or "White to move".
    pub state: String,
    /// As it stood after this game.
    pub match_score: Option<String>,
}

type Previews = Vec<(EntryKey, Result<Preview, String>)>;

#[derive(Resource)]
pub(crate) struct Browser {
    /// The name of the file on show. Nothing for the library.
    pub file_name: Option<String>,
    pub library: Option<Library>,
    entries: Vec<GameEntry>,
    /// The indices of the entries that match the search, in order.
    shown: Vec<usize>,
    search: String,
    order: SortOrder,
    selected: Option<usize>,
    /// The name of each deleted game, and where its file is now. The last is the first to be restored.
    pub deleted: Vec<(String, PathBuf)>,
    /// The games for which a file is being chosen.
    pub exporting: Arc<[GameEntry]>,
    pub news: Option<String>,
    pub fault: Option<String>,
    /// Counts the lists shown.
    pub generation: u64,
    scan: Option<Job<()>>,
    found: Arc<Mutex<Vec<GameEntry>>>,
    previews: HashMap<EntryKey, Result<Preview, String>>,
    previewing: Option<Job<Previews>>,
    variants: VariantCache,
}

impl Default for Browser {
    fn default() -> Browser {
        Browser {
            file_name: None,
            library: None,
            entries: Vec::new(),
            shown: Vec::new(),
            search: String::new(),
            order: SortOrder::Date,
            selected: None,
            deleted: Vec::new(),
            exporting: Arc::new([]),
            news: None,
            fault: None,
            generation: 0,
            scan: None,
            found: default(),
            previews: HashMap::new(),
            previewing: None,
            variants: default(),
        }
    }
}

impl Browser {
    fn reset(&mut self) {
        let (deleted, variants) = (std::mem::take(&mut self.deleted), self.variants.clone());
        *self = Browser { deleted, variants, generation: self.generation + 1, ..default() };
    }

    /// Without the game at `hidden`.
    pub(crate) fn list_library(&mut self, library: Option<Library>, hidden: Option<PathBuf>, waker: &Waker) {
        self.reset();
        self.library.clone_from(&library);
        let (Some(library), found) = (library, self.found.clone()) else { return };
        self.scan = Some(Job::start(waker, move |worker: &Worker<()>| {
            let mut paths = library.paths();
            paths.retain(|path| Some(path) != hidden.as_ref());
            let next = AtomicUsize::new(0);
            let read = || {
                while let Some(batch) = paths
                    .chunks(BATCH)
                    .nth(next.fetch_add(1, Ordering::Relaxed))
                    .filter(|_| !worker.is_stopped())
                {
                    hand_in(batch.iter().flat_map(|path| library.entries(path)).collect(), &found, worker);
                }
            };
            let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(4));
            std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(read)));
        }));
    }

    pub(crate) fn list_file(&mut self, file: Arc<GameFile>, path: Option<PathBuf>, waker: &Waker) {
        self.reset();
        let name = path.as_ref().and_then(|path| path.file_name()).map(|name| name.to_string_lossy().into());
        (self.file_name, self.order) = (Some(name.unwrap_or("The pasted text".into())), SortOrder::Place);
        let found = self.found.clone();
        self.scan = Some(Job::start(waker, move |worker: &Worker<()>| {
            let mut entries = GameEntry::all_in(&file, path).peekable();
            while entries.peek().is_some() && !worker.is_stopped() {
                hand_in(entries.by_ref().take(BATCH).collect(), &found, worker);
            }
        }));
    }

    pub(crate) fn is_scanning(&self) -> bool {
        self.scan.is_some()
    }

    pub(crate) fn total(&self) -> usize {
        self.entries.len()
    }

    /// Those that match the search, in order.
    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &GameEntry> {
        self.shown.iter().map(|&index| &self.entries[index])
    }

    pub(crate) fn row(&self, row: usize) -> Option<&GameEntry> {
        self.shown.get(row).map(|&index| &self.entries[index])
    }

    /// The first, until the player has chosen another.
    pub(crate) fn selected_row(&self) -> usize {
        self.selected.and_then(|index| self.shown.iter().position(|&shown| shown == index)).unwrap_or(0)
    }

    pub(crate) fn select_row(&mut self, row: usize) {
        self.selected = self.shown.get(row).or(self.shown.last()).copied();
    }

    pub(crate) fn query(&self) -> (&str, SortOrder) {
        (&self.search, self.order)
    }

    pub(crate) fn set_query(&mut self, search: String, order: SortOrder) {
        (self.search, self.order, self.selected) = (search, order, None);
        self.refresh();
    }

    fn refresh(&mut self) {
        self.shown = select(&self.entries, &self.search, self.order);
    }

    /// Lists these games, or lists them afresh, and selects the last.
    pub(crate) fn put(&mut self, entries: Vec<GameEntry>) {
        for entry in entries {
            let key = entry.key();
            self.entries.retain(|listed| listed.path != key.0 || listed.key() != key);
            self.selected = Some(self.entries.len());
            self.entries.push(entry);
        }
        (self.news, self.fault) = (None, None);
        self.refresh();
    }

    pub(crate) fn remove(&mut self, entry: &GameEntry, moved_to: PathBuf) {
        let row = self.selected_row();
        self.entries.retain(|listed| listed.path != entry.path);
        self.deleted.push((entry.name().into(), moved_to));
        (self.news, self.fault) = (None, None);
        self.refresh();
        self.select_row(row);
    }

    pub(crate) fn preview(&self, entry: &GameEntry) -> Option<&Result<Preview, String>> {
        self.previews.get(&entry.key())
    }

    /// Plays through those of these rows' games that lack a preview. Rows that have scrolled past while
    /// the last ones were being read are never asked for.
    pub(crate) fn request_previews(&mut self, rows: impl Iterator<Item = usize>, waker: &Waker) {
        if self.previewing.is_some() {
            return;
        }
        let visible: Vec<_> = rows.filter_map(|row| self.row(row)).collect();
        let wanted: Vec<_> = visible
            .iter()
            .filter(|entry| self.preview(entry).is_none())
            .map(|&entry| entry.clone())
            .collect();
        if wanted.is_empty() {
            return;
        } else if self.previews.len() > MOST_PREVIEWS {
            let kept: Vec<_> = visible.iter().map(|entry| entry.key()).collect();
            self.previews.retain(|key, _| kept.contains(key));
        }
        let (library, variants) = (self.library.clone(), self.variants.clone());
        self.previewing = Some(Job::start(waker, move |_| {
            let preview =
                |entry: &GameEntry| Ok(Preview::of(&Session::new(entry.game(library.as_ref(), &variants)?)));
            wanted.iter().map(|entry| (entry.key(), preview(entry))).collect()
        }));
    }
}

fn hand_in(mut batch: Vec<GameEntry>, found: &Mutex<Vec<GameEntry>>, worker: &Worker<()>) {
    found.lock().unwrap_or_else(PoisonError::into_inner).append(&mut batch);
    worker.send(());
}

impl Preview {
    fn of(session: &Session) -> Preview {
        let (game, position) = (session.game(), session.live_position());
        let round =
            |node| if let Action::Move(played) = game.action(node)? { Some(played.round) } else { None };
        let rounds =
            game.ancestry(session.live()).find_map(round).map_or(0, |last| last + 1 - game.start().round());
        let state = session.ending().map_or_else(
            || format!("{} to move", position.variant().player_name(position.turn())),
            |(_, reason)| capitalised(&reason),
        );
        Preview {
            position: position.clone(),
            length: counted(rounds as usize, "move"),
            state,
            match_score: session.is_in_match().then(|| session.match_score()),
        }
    }
}

fn collect(mut browser: ResMut<Browser>, mut redraw: ResMut<Redraw>) {
    if let Some(((), is_done)) = browser.scan.as_ref().and_then(Job::poll) {
        let mut found = std::mem::take(&mut *browser.found.lock().unwrap_or_else(PoisonError::into_inner));
        browser.entries.append(&mut found);
        browser.scan.take_if(|_| is_done);
        browser.refresh();
        redraw.request();
    }
    if let Some((previews, _)) = browser.previewing.as_ref().and_then(Job::poll) {
        browser.previews.extend(previews);
        browser.previewing = None;
        redraw.request();
    }
}
