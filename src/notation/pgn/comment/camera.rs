//! The command `[%cam spread=2 seat=Black yaw=30]`, which saves a view of the board with a move.
//!
//! Every setting is optional. `docs/exhibits.md` lists them under "Cameras".

use std::ops::RangeInclusive;

use super::split_arguments;
use crate::rules::{LevelLabels, Notes, Player};

/// The values that [`Viewpoint::spread`] may have.
const SPREAD_RANGE: RangeInclusive<f32> = 0.0..=3.0;

/// The values that [`Viewpoint::yaw`] may have, in degrees: any finite number.
const YAW_RANGE: RangeInclusive<f32> = f32::MIN..=f32::MAX;

/// The values that [`Viewpoint::pitch`] may have, in degrees: from straight below to straight above.
const PITCH_RANGE: RangeInclusive<f32> = -90.0..=90.0;

/// The values that [`Viewpoint::zoom`] may have.
const ZOOM_RANGE: RangeInclusive<f32> = 0.1..=100.0;

/// The zoom at which the board just fits the window.
const DEFAULT_ZOOM: f32 = 1.0;

/// The key under which a move's [`Notes::commands`] hold the settings of its view.
const COMMAND_NAME: &str = "cam";

/// The most levels that any board has. It is used where the board is not known.
const MAX_LEVELS: usize = 26;

/// A view of the board, as it is saved with a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewpoint {
    /// How far the levels are slid apart: 0 is the cube, 1 the stack, 2 the staircase and 3 side by side.
    pub spread: f32,
    /// Whether a three-player board lies on its curved surface rather than flat.
    pub is_curved: bool,
    /// The player whose side of the board is nearest to the camera.
    pub seat: Player,
    /// The camera's angle in degrees from White's side towards White's right, or `None` for the seat's own.
    pub yaw: Option<f32>,
    /// The camera's angle in degrees above the horizon, or `None` for the layout's own.
    pub pitch: Option<f32>,
    /// The magnification. At 1 the board just fits the window.
    pub zoom: f32,
    /// The level in focus, counted from 0.
    pub focused_level: Option<u8>,
    /// The level that is pulled out from among the others, counted from 0.
    pub pulled_level: Option<u8>,
    /// Whether the steps of the staircase overlap as they do from a seat, even with a yaw or pitch.
    pub is_leaning: bool,
    /// Whether the camera closes in on what an exhibit's step highlights, in place of using `zoom`.
    pub is_close_up: bool,
}

impl Default for Viewpoint {
    fn default() -> Viewpoint {
        Viewpoint {
            spread: 1.0,
            is_curved: false,
            seat: Player::White,
            yaw: None,
            pitch: None,
            zoom: DEFAULT_ZOOM,
            focused_level: None,
            pulled_level: None,
            is_leaning: false,
            is_close_up: false,
        }
    }
}

impl Viewpoint {
    /// Reads settings such as `spread=2 yaw=30`. Returns `None` if any is unknown or out of range.
    pub(crate) fn from_settings(settings: &str) -> Option<Viewpoint> {
        read_camera(MAX_LEVELS, settings)
    }

    /// Returns the settings that describe this view, such as `spread=2 seat=White yaw=30`.
    pub(crate) fn to_settings(self) -> String {
        write_camera(MAX_LEVELS, self)
    }
}

// The rules know nothing of cameras, so a move's notes hold its view as the text of the settings.
impl Notes {
    /// Returns the view that is saved with the move, if there is one.
    pub(crate) fn camera(&self) -> Option<Viewpoint> {
        let settings = self.commands.get(COMMAND_NAME)?;
        Viewpoint::from_settings(settings)
    }

    /// Saves a view with the move, or removes the saved view if `viewpoint` is `None`.
    pub(crate) fn set_camera(&mut self, viewpoint: Option<Viewpoint>) {
        if let Some(viewpoint) = viewpoint {
            self.commands.insert(COMMAND_NAME, viewpoint.to_settings());
        } else {
            self.commands.remove(COMMAND_NAME);
        }
    }
}

/// Reads the settings of a view of a board with `level_count` levels.
///
/// Returns `None` if any setting is unknown or out of range.
pub(super) fn read_camera(level_count: usize, settings: &str) -> Option<Viewpoint> {
    let mut viewpoint = Viewpoint::default();

    for setting in split_arguments(settings) {
        // A switch, such as `curved`, has no value.
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));

        match key.to_ascii_lowercase().as_str() {
            "spread" => viewpoint.spread = read_number(value, SPREAD_RANGE)?,
            "yaw" => viewpoint.yaw = Some(read_number(value, YAW_RANGE)?),
            "pitch" => viewpoint.pitch = Some(read_number(value, PITCH_RANGE)?),
            "zoom" => viewpoint.zoom = read_number(value, ZOOM_RANGE)?,
            "curved" if value.is_empty() => viewpoint.is_curved = true,
            "leaning" if value.is_empty() => viewpoint.is_leaning = true,
            "close" if value.is_empty() => viewpoint.is_close_up = true,
            "seat" => viewpoint.seat = read_player(value)?,
            "level" => viewpoint.focused_level = Some(read_level(value, level_count)?),
            "pull" => viewpoint.pulled_level = Some(read_level(value, level_count)?),
            _ => return None,
        }
    }
    Some(viewpoint)
}

/// Reads a number, which must lie in `range`.
fn read_number(text: &str, range: RangeInclusive<f32>) -> Option<f32> {
    let number = text.parse().ok()?;
    if range.contains(&number) { Some(number) } else { None }
}

/// Reads a player's name, in any case.
fn read_player(text: &str) -> Option<Player> {
    Player::ALL.into_iter().find(|player| player.name().eq_ignore_ascii_case(text))
}

/// Reads the Latin letter of one of a board's levels, in either case. Returns the level, counted from 0.
fn read_level(text: &str, level_count: usize) -> Option<u8> {
    let mut levels = 0..level_count as u8;
    levels.find(|&level| LevelLabels::Latin.label(level.into()).eq_ignore_ascii_case(text))
}

/// Returns the settings for a view of a board with `level_count` levels, separated by spaces.
///
/// Numbers are brought into range and impossible settings are left out, so that the result can
/// always be read.
pub(super) fn write_camera(level_count: usize, viewpoint: Viewpoint) -> String {
    let mut settings = Vec::new();

    push_number(&mut settings, "spread", viewpoint.spread, SPREAD_RANGE);
    settings.push(format!("seat={}", viewpoint.seat.name()));

    if viewpoint.is_curved {
        settings.push("curved".into());
    }
    if viewpoint.is_leaning {
        settings.push("leaning".into());
    }
    if viewpoint.is_close_up {
        settings.push("close".into());
    }

    if let Some(yaw) = viewpoint.yaw {
        push_number(&mut settings, "yaw", yaw, YAW_RANGE);
    }
    if let Some(pitch) = viewpoint.pitch {
        push_number(&mut settings, "pitch", pitch, PITCH_RANGE);
    }
    if viewpoint.zoom != DEFAULT_ZOOM {
        push_number(&mut settings, "zoom", viewpoint.zoom, ZOOM_RANGE);
    }

    if let Some(focused_level) = viewpoint.focused_level {
        push_level(&mut settings, "level", focused_level, level_count);
    }
    if let Some(pulled_level) = viewpoint.pulled_level {
        push_level(&mut settings, "pull", pulled_level, level_count);
    }

    settings.join(" ")
}

/// Adds the setting `key=number`, with the number brought into `range`. Adds nothing for a NaN.
fn push_number(settings: &mut Vec<String>, key: &str, number: f32, range: RangeInclusive<f32>) {
    if !number.is_nan() {
        let number_in_range = number.clamp(*range.start(), *range.end());
        settings.push(format!("{key}={number_in_range}"));
    }
}

/// Adds a setting that names a level, such as `pull=C`. Adds nothing if the board has no such level.
fn push_level(settings: &mut Vec<String>, key: &str, level: u8, level_count: usize) {
    let level = usize::from(level);
    if level < level_count {
        settings.push(format!("{key}={}", LevelLabels::Latin.label(level)));
    }
}
