//! The player's own variants, which are read on another thread, and again when saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::storage::Storage;
use super::watched::{WatchedFiles, ron_files};
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::platform::{Redraw, Waker};
use crate::app::requests::FileRequest;
use crate::app::schedule::AppSet;
use crate::rules::{Game, Position, Variant};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<OwnVariants>()
        .add_systems(Update, (watch, reload).chain().in_set(AppSet::HandleFiles));
}

/// Each file with its variant, or with its faults.
type VariantListing = Vec<(PathBuf, Result<Arc<Variant>, String>)>;

#[derive(Resource, Default)]
pub(crate) struct OwnVariants {
    pub own: VariantListing,
    pub folder: Option<PathBuf>,
    /// Files from elsewhere that have been in hand.
    guests: Vec<PathBuf>,
    files: WatchedFiles<VariantListing>,
}

fn file_of(variant: &Variant) -> Option<PathBuf> {
    dunce::canonicalize(variant.definition.file()?).ok()
}

/// A variant whose files have not changed stays the one that is `known`.
fn read(folder: Option<&Path>, guests: Vec<PathBuf>, known: &VariantListing) -> VariantListing {
    let load = |path: PathBuf| {
        let fresh = crate::storage::load_variant(&path)
            .and_then(|definition| definition.build(&[]))
            .map_err(|faults| faults.to_string());
        match (known.iter().find(|own| own.0 == path).map(|own| &own.1), fresh) {
            (Some(Ok(old)), Ok(new)) if old.definition.own_texts().eq(new.definition.own_texts()) => {
                (path, Ok(old.clone()))
            }
            (_, fresh) => (path, fresh),
        }
    };
    ron_files(folder, guests).map(load).collect()
}

fn watch(
    mut variants: ResMut<OwnVariants>,
    (current, storage, waker): (Res<CurrentGame>, Option<Res<Storage>>, Res<Waker>),
    mut notices: ResMut<Notices>,
) {
    if let Some(storage) = storage.filter(|_| variants.folder.is_none()) {
        let _ = std::fs::create_dir_all(&storage.folders.variants);
        variants.folder = Some(storage.folders.variants.clone());
        variants.files.watch(&storage.folders.variants, &waker);
    }
    let in_hand = current.is_changed().then(|| file_of(current.game().variant())).flatten();
    if let Some(path) = in_hand.filter(|path| !variants.guests.contains(path)) {
        for warning in current.game().variant().definition.encoding_warnings() {
            notices.warn(warning);
        }
        variants.guests.push(path.clone());
        variants.files.watch(path.parent().unwrap_or(&path), &waker);
    }
}

fn reload(
    mut variants: ResMut<OwnVariants>,
    current: Res<CurrentGame>,
    mut requests: MessageWriter<FileRequest>,
    mut notices: ResMut<Notices>,
    (mut redraw, waker): (ResMut<Redraw>, Res<Waker>),
) {
    let OwnVariants { own, folder, guests, files } = &mut *variants;
    let reader = || {
        let (folder, guests, known) = (folder.clone(), guests.clone(), own.clone());
        move || read(folder.as_deref(), guests, &known)
    };
    let Some((fresh, is_news)) = files.poll(&waker, &mut redraw, reader) else { return };
    for (path, variant) in &fresh {
        let old = variants.own.iter().find(|own| own.0 == *path).map(|own| &own.1);
        match (old, variant) {
            (Some(Ok(old)), Ok(new)) if Arc::ptr_eq(old, new) => continue,
            (Some(Err(old)), Err(new)) if old == new => continue,
            (None, _) if !is_news => continue,
            (Some(Err(old)), _) => notices.withdraw(old),
            _ => {}
        }
        for warning in variant.iter().flat_map(|variant| variant.definition.encoding_warnings()) {
            notices.warn(warning);
        }
        let in_hand = current.game().variant().clone();
        match variant {
            Err(faults) => notices.warn(faults),
            Ok(new) if file_of(&in_hand).as_ref() != Some(path) => {
                notices.tell(format!("{} is in the gallery.", new.about.name))
            }
            Ok(new) if current.session.is_blank() => {
                let chosen = new.definition.build(&in_hand.choices()).unwrap_or_else(|_| new.clone());
                let mut game = Game::new(Position::start(&chosen));
                game.tags = current.record().tags;
                requests.write(FileRequest::Swap(Box::new(game)));
                notices.tell(format!("{} is saved, and ready to play.", new.about.name));
            }
            Ok(new) => notices.tell(format!(
                "{} has changed. This game keeps its rules; the next gets the new ones.",
                new.about.name
            )),
        }
    }
    variants.own = fresh;
    redraw.request();
}
