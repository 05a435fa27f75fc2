//! The `[%cam spread=2 seat=Black yaw=30]` command.

use std::ops::RangeInclusive;

use crate::notation::names::is_blank;
use crate::rules::{LevelLabels, Notes, Player};

const SPREAD: RangeInclusive<f32> = 0.0..=3.0;
const YAW: RangeInclusive<f32> = f32::MIN..=f32::MAX;
const PITCH: RangeInclusive<f32> = -90.0..=90.0;
const ZOOM: RangeInclusive<f32> = 0.1..=100.0;

const COMMAND: &str = "cam";
/// No board has more.
const MAX_LEVELS: usize = 26;

/// A view of the board, saved with a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewpoint {
    /// 0 is the cube, 1 the stack, 2 the staircase and 3 the levels side by side.
    pub spread: f32,
    /// A three-player board lies on its surface rather than flat.
    pub curved: bool,
    /// Whose side is nearest.
    pub seat: Player,
    /// In degrees from White's side towards his right; nothing for the seat's own.
    pub yaw: Option<f32>,
    /// In degrees above the horizon; nothing for the layout's own.
    pub pitch: Option<f32>,
    /// 1 fits the board in the window.
    pub zoom: f32,
    /// The level in focus, from 0.
    pub level: Option<u8>,
    /// The level that is pulled out.
    pub pulled: Option<u8>,
    /// The steps of the staircase overlap, as they do from a seat.
    pub leaning: bool,
    /// In place of `zoom`, it closes in on what an exhibit's step highlights.
    pub close: bool,
}

impl Default for Viewpoint {
    fn default() -> Viewpoint {
        Viewpoint {
            spread: 1.0,
            curved: false,
            seat: Player::White,
            yaw: None,
            pitch: None,
            zoom: 1.0,
            level: None,
            pulled: None,
            leaning: false,
            close: false,
        }
    }
}

impl Viewpoint {
    /// From the settings of a `[%cam]` command.
    pub(crate) fn read(settings: &str) -> Option<Viewpoint> {
        read_camera(MAX_LEVELS, settings)
    }

    pub(crate) fn settings(self) -> String {
        write_camera(MAX_LEVELS, self).trim().into()
    }
}

impl Notes {
    pub(crate) fn camera(&self) -> Option<Viewpoint> {
        Viewpoint::read(self.commands.get(COMMAND)?)
    }

    pub(crate) fn set_camera(&mut self, camera: Option<Viewpoint>) {
        self.commands.remove(COMMAND);
        self.commands.extend(camera.map(|camera| (COMMAND, write_camera(MAX_LEVELS, camera))));
    }
}

/// Nothing if any setting is unknown or out of range.
pub(super) fn read_camera(levels: usize, settings: &str) -> Option<Viewpoint> {
    let mut camera = Viewpoint::default();
    for setting in settings.split(|c| c == ',' || is_blank(c)).filter(|setting| !setting.is_empty()) {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let number = |range: RangeInclusive<f32>| value.parse().ok().filter(|number| range.contains(number));
        let is_value = |name: &str| name.eq_ignore_ascii_case(value);
        let level = || (0..levels as u8).find(|&level| is_value(&LevelLabels::Latin.label(level.into())));
        match &*key.to_ascii_lowercase() {
            "spread" => camera.spread = number(SPREAD)?,
            "yaw" => camera.yaw = Some(number(YAW)?),
            "pitch" => camera.pitch = Some(number(PITCH)?),
            "zoom" => camera.zoom = number(ZOOM)?,
            "curved" if value.is_empty() => camera.curved = true,
            "leaning" if value.is_empty() => camera.leaning = true,
            "close" if value.is_empty() => camera.close = true,
            "seat" => camera.seat = Player::ALL.into_iter().find(|player| is_value(player.name()))?,
            "level" => camera.level = Some(level()?),
            "pull" => camera.pulled = Some(level()?),
            _ => return None,
        }
    }
    Some(camera)
}

/// Numbers are brought into range, so that what is written always reads back as a camera.
pub(super) fn write_camera(levels: usize, camera: Viewpoint) -> String {
    let number = |key: &str, value: Option<f32>, range: RangeInclusive<f32>| {
        let value = value.filter(|value| !value.is_nan())?;
        Some(format!(" {key}={}", value.clamp(*range.start(), *range.end())))
    };
    let level = |key: &str, level: Option<u8>| {
        let level = level.map(usize::from).filter(|&level| level < levels)?;
        Some(format!(" {key}={}", LevelLabels::Latin.label(level)))
    };
    let settings = [
        number("spread", Some(camera.spread), SPREAD),
        Some(format!(" seat={}", camera.seat.name())),
        camera.curved.then(|| " curved".into()),
        camera.leaning.then(|| " leaning".into()),
        camera.close.then(|| " close".into()),
        number("yaw", camera.yaw, YAW),
        number("pitch", camera.pitch, PITCH),
        number("zoom", Some(camera.zoom).filter(|&zoom| zoom != 1.0), ZOOM),
        level("level", camera.level),
        level("pull", camera.pulled),
    ];
    settings.into_iter().flatten().collect()
}
