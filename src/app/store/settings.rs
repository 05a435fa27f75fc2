//! The player's preferences, and the file that keeps them.

use std::collections::BTreeSet;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};
use serde::{Deserialize, Serialize};

use super::Store;
use crate::app::Mode;
use crate::app::dialog::Notices;
use crate::app::pace::Pace;
use crate::app::view::{Look, Stage, View};
use crate::art::Signals;
use crate::notation::Style;

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;
const RECENT_FILES: usize = 12;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::app) struct Settings {
    pub look: Look,
    pub theme: Theme,
    pub interface_size: f32,
    /// Scales the opacity that the look gives its glass.
    pub glass: f32,
    pub quality: Quality,
    pub reduced_motion: bool,
    pub colour_blind: bool,
    pub sound: bool,
    pub diagram: bool,
    /// Off at first, since the captions need the room.
    pub diagram_in_museum: bool,
    pub turn_to_mover: bool,
    /// Moves a second in a replay.
    pub replay_speed: f32,
    pub notation: Style,
    pub centre_coordinates: bool,
    pub aids: Aids,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::app) enum Theme {
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::app) enum Quality {
    Automatic,
    Fast,
    Fine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::app) struct Aids {
    pub unicorn_colours: UnicornColours,
    pub attackers: bool,
    /// The index of the player whose cells are shown.
    pub control: Option<usize>,
    pub hanging: bool,
    pub enemy_reach: bool,
    pub net: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::app) enum UnicornColours {
    #[default]
    Off,
    Discs,
    Full,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            look: Look::default(),
            theme: Theme::Dark,
            interface_size: 1.0,
            glass: 1.0,
            quality: Quality::Automatic,
            reduced_motion: false,
            colour_blind: false,
            sound: true,
            diagram: true,
            diagram_in_museum: false,
            turn_to_mover: false,
            replay_speed: 1.0,
            notation: Style::default(),
            centre_coordinates: false,
            aids: Aids::default(),
        }
    }
}

impl Settings {
    pub(in crate::app) const INTERFACE_SIZES: (f32, f32) = (0.75, 2.0);
    pub(in crate::app) const GLASS: (f32, f32) = (0.25, 1.25);
    const REPLAY_SPEEDS: (f32, f32) = (0.25, 8.0);

    pub(in crate::app) fn signals(&self) -> Signals {
        if self.colour_blind { Signals::COLOUR_BLIND } else { Signals::USUAL }
    }

    pub(in crate::app) fn shows_diagram(&self, mode: Mode) -> bool {
        if mode == Mode::Museum { self.diagram_in_museum } else { self.diagram }
    }

    fn within_limits(self) -> Settings {
        let held = |value: f32, (low, high): (f32, f32)| {
            if value.is_finite() { value.clamp(low, high) } else { 1.0 }
        };
        Settings {
            interface_size: held(self.interface_size, Settings::INTERFACE_SIZES),
            glass: held(self.glass, Settings::GLASS),
            replay_speed: held(self.replay_speed, Settings::REPLAY_SPEEDS),
            ..self
        }
    }
}

/// What the program remembers without being asked.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::app) struct Memory {
    pub window: Option<(u32, u32)>,
    /// With the id of the variant that it looked at.
    pub view: Option<(String, View)>,
    pub recent_files: Vec<PathBuf>,
    /// The lessons and practice mates that are done.
    pub done: BTreeSet<String>,
    pub welcomed: bool,
}

impl Memory {
    pub(in crate::app) fn remember_file(&mut self, path: &Path) {
        // The settings file can hold only a name that is text.
        if path.to_str().is_some() {
            self.recent_files.retain(|known| known != path);
            self.recent_files.insert(0, path.into());
            self.recent_files.truncate(RECENT_FILES);
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Stored {
    version: u32,
    #[serde(default)]
    settings: Settings,
    #[serde(default)]
    memory: Memory,
}

#[derive(Deserialize)]
#[serde(rename = "Stored")]
struct Versioned {
    version: u32,
}

/// Nothing if the file is there but must be neither used nor replaced.
pub(super) fn load(path: &Path, notices: &mut Notices) -> Option<(Settings, Memory)> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Some(default()),
        Err(error) => {
            notices
                .warn(format!("{} cannot be read: {error}. The settings are the defaults.", path.display()));
            return None;
        }
        Ok(_) => {}
    }
    let text = crate::text::decode(&bytes);
    if ron::from_str::<Versioned>(&text).is_ok_and(|file| file.version > VERSION) {
        notices.warn(format!(
            "{} is from a newer Raumschach, so it is left alone and no settings are kept.",
            path.display()
        ));
        return None;
    }
    match ron::from_str::<Stored>(&text) {
        Ok(stored) => Some((stored.settings.within_limits(), stored.memory)),
        Err(error) => {
            let kept = crate::disk::set_aside(path).ok();
            let place = kept.as_deref().unwrap_or(path).display();
            let line = error.span.start.line;
            notices.warn(format!("The settings were damaged at line {line}, so these are the defaults. The file is kept as {place}."));
            kept.map(|_| default())
        }
    }
}

pub(super) fn save(
    (store, settings, memory, pace): (Res<Store>, Res<Settings>, Res<Memory>, Res<Pace>),
    (mode, view, stage): (Res<Mode>, Res<View>, Res<Stage>),
    window: Option<Single<&Window, With<PrimaryWindow>>>,
    exits: MessageReader<AppExit>,
    mut saved: Local<Option<Stored>>,
) {
    if !store.keeps_settings || pace.is_moving() && exits.is_empty() {
        return;
    }
    let before = saved.as_ref().map_or(&*memory, |saved| &saved.memory);
    let windowed = window.filter(|window| window.mode == WindowMode::Windowed);
    let size = windowed.map(|window| window.size().as_uvec2().into()).or(before.window);
    let view = (*mode == Mode::Play).then(|| (stage.layout.variant.id().to_owned(), view.clone()));
    let memory = Memory { window: size, view: view.or_else(|| before.view.clone()), ..memory.clone() };
    let stored = Stored { version: VERSION, settings: settings.clone(), memory };
    if saved.as_ref() != Some(&stored) {
        *saved = Some(stored.clone());
        let text = move || ron::ser::to_string_pretty(&stored, default()).unwrap_or_default() + "\n";
        store.writer.write(&store.folders.settings, text);
    }
}
