//! The list of the player's own variants, which are the RON files in their variants folder and any others
//! that they have played in this window.
//!
//! The files are loaded on another thread, and again whenever one is saved. So a player who writes a variant
//! in a text editor sees its faults (the errors in its file), or its board, as soon as they save it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::watched_files::{Reloaded, WatchedFiles, ron_files};
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::persistence::storage::Storage;
use crate::app::platform::{Redraw, Waker};
use crate::app::requests::FileRequest;
use crate::app::schedule::AppSet;
use crate::rules::{Game, Position, Variant};
use crate::storage::load_variant;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<OwnVariants>();
    app.add_systems(Update, (watch_folders, reload_changed_files).chain().in_set(AppSet::HandleFiles));
}

/// The player's own variants.
#[derive(Resource, Default)]
pub(crate) struct OwnVariants {
    /// Every variant file, faulty ones included, sorted by path.
    pub files: VariantListing,
    /// The player's variants folder, or `None` if the program runs without storage.
    pub folder: Option<PathBuf>,
    /// The files of the variants that have been played in this window. They may lie outside `folder`.
    played_files: Vec<PathBuf>,
    /// Watches the folders of all these files, and runs each reading of them on another thread.
    watcher: WatchedFiles<VariantListing>,
}

/// The paths of variant files, each with the result of loading it.
type VariantListing = Vec<(PathBuf, LoadedVariant)>;

/// A variant, or a description of the faults in its file.
type LoadedVariant = Result<Arc<Variant>, String>;

/// Starts watching the player's variants folder, and the folder of each variant file that is played.
fn watch_folders(
    mut variants: ResMut<OwnVariants>,
    current: Res<CurrentGame>,
    storage: Option<Res<Storage>>,
    waker: Res<Waker>,
    mut notices: ResMut<Notices>,
) {
    if variants.folder.is_none()
        && let Some(storage) = &storage
    {
        // Only a folder that exists can be watched. If this fails, the list simply has no files from there.
        let folder = &storage.folders.variants;
        let _ = std::fs::create_dir_all(folder);
        variants.folder = Some(folder.clone());
        variants.watcher.watch(folder, &waker);
    }

    let current_variant = current.game().variant();
    if current.is_changed()
        && let Some(path) = canonical_file_path(current_variant)
        && !variants.played_files.contains(&path)
    {
        warn_of_guessed_encodings(current_variant, &mut notices);
        variants.watcher.watch(path.parent().unwrap_or(&path), &waker);
        variants.played_files.push(path);
    }
}

/// Keeps the list of variants in step with their files, and tells the player about each that has changed.
fn reload_changed_files(
    mut variants: ResMut<OwnVariants>,
    current: Res<CurrentGame>,
    mut requests: MessageWriter<FileRequest>,
    mut notices: ResMut<Notices>,
    mut redraw: ResMut<Redraw>,
    waker: Res<Waker>,
) {
    // A plain reference lets the fields be borrowed separately.
    let variants = &mut *variants;

    // The watcher calls this only when a reading is due, and runs the result on another thread.
    let prepare_reading = || {
        let folder = variants.folder.clone();
        let played_files = variants.played_files.clone();
        let known = variants.files.clone();
        move || load_all(folder.as_deref(), played_files, &known)
    };
    let Some(Reloaded { result: reloaded, was_file_saved }) =
        variants.watcher.poll(&waker, &mut redraw, prepare_reading)
    else {
        return;
    };

    for (path, new) in &reloaded {
        let old = find_in_listing(&variants.files, path);
        let is_news = match old {
            Some(old) => !is_unchanged(old, new),
            // A file that was there before its folder was watched is nothing new to the player.
            None => was_file_saved,
        };
        if !is_news {
            continue;
        }

        if let Some(Err(old_faults)) = old {
            notices.withdraw(old_faults);
        }
        match new {
            Ok(variant) => announce_saved_variant(path, variant, &current, &mut requests, &mut notices),
            Err(faults) => notices.warn(faults),
        }
    }

    variants.files = reloaded;
    redraw.request();
}

/// Tells the player that the file at `path` has been saved, and holds `variant`.
///
/// If the current game is of that variant and has not begun, it starts afresh under the new rules.
fn announce_saved_variant(
    path: &Path,
    variant: &Arc<Variant>,
    current: &CurrentGame,
    requests: &mut MessageWriter<FileRequest>,
    notices: &mut Notices,
) {
    warn_of_guessed_encodings(variant, notices);

    let name = &variant.about.name;
    let is_being_played = canonical_file_path(current.game().variant()).as_deref() == Some(path);
    if !is_being_played {
        notices.tell(format!("{name} is in the gallery."));
    } else if current.session.is_blank() {
        let game = restart_under_new_rules(current, variant);
        requests.write(FileRequest::Swap(Box::new(game)));
        notices.tell(format!("{name} is saved, and ready to play."));
    } else {
        notices.tell(format!("{name} has changed. This game keeps its rules; the next gets the new ones."));
    }
}

/// Returns a new game of `variant` with the tags of the current game, and with its options if they still fit.
fn restart_under_new_rules(current: &CurrentGame, variant: &Arc<Variant>) -> Game {
    let choices = current.game().variant().choices();
    let with_choices = variant.definition.build(&choices).unwrap_or_else(|_| variant.clone());

    let mut game = Game::new(Position::start(&with_choices));
    game.tags = current.record().tags;
    game
}

/// Warns of each of a variant's files whose text encoding had to be guessed.
fn warn_of_guessed_encodings(variant: &Variant, notices: &mut Notices) {
    for warning in variant.definition.encoding_warnings() {
        notices.warn(warning);
    }
}

/// Returns the canonical path of a variant's file, or `None` if it has none, as a built-in variant does not.
fn canonical_file_path(variant: &Variant) -> Option<PathBuf> {
    let path = variant.definition.file()?;
    dunce::canonicalize(path).ok()
}

/// Loads the variants in `folder` and in `played_files`. `known` is the list from the previous reading.
fn load_all(folder: Option<&Path>, played_files: Vec<PathBuf>, known: &VariantListing) -> VariantListing {
    let mut listing = Vec::new();
    for path in ron_files(folder, played_files) {
        let loaded = load_file(&path, known);
        listing.push((path, loaded));
    }
    listing
}

/// Loads one variant, with its default options.
///
/// If neither its file nor those of its parents have changed, this returns the very `Arc` that is in `known`.
/// That is how [`is_unchanged`] recognises it.
fn load_file(path: &Path, known: &VariantListing) -> LoadedVariant {
    let definition = load_variant(path).map_err(|faults| faults.to_string())?;
    let variant = definition.build(&[]).map_err(|faults| faults.to_string())?;

    if let Some(Ok(old)) = find_in_listing(known, path)
        && old.definition.user_texts().eq(variant.definition.user_texts())
    {
        return Ok(old.clone());
    }
    Ok(variant)
}

/// Returns what a listing has for the file at `path`, or `None` if that is not listed.
fn find_in_listing<'a>(listing: &'a VariantListing, path: &Path) -> Option<&'a LoadedVariant> {
    let (_path, loaded) = listing.iter().find(|(listed_path, _loaded)| listed_path == path)?;
    Some(loaded)
}

/// Returns whether two readings of a file have given the same variant, or the same faults.
fn is_unchanged(old: &LoadedVariant, new: &LoadedVariant) -> bool {
    match (old, new) {
        (Ok(old_variant), Ok(new_variant)) => Arc::ptr_eq(old_variant, new_variant),
        (Err(old_faults), Err(new_faults)) => old_faults == new_faults,
        _ => false,
    }
}
