//! The `[%cam spread=2 seat=Black yaw=30]` command.

use std::ops::RangeInclusive;

use crate::notation::names::is_blank;
use crate::rules::{Board, Camera, LevelLabels, Player};

const SPREAD: RangeInclusive<f32> = 0.0..=3.0;
const YAW: RangeInclusive<f32> = f32::MIN..=f32::MAX;
const PITCH: RangeInclusive<f32> = -90.0..=90.0;
const ZOOM: RangeInclusive<f32> = 0.1..=100.0;

/// Nothing if any setting is unknown or out of range.
pub(super) fn read_camera(board: &Board, settings: &str) -> Option<Camera> {
    let mut camera = Camera::default();
    for setting in settings.split(|c| c == ',' || is_blank(c)).filter(|setting| !setting.is_empty()) {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let number = |range: RangeInclusive<f32>| value.parse().ok().filter(|number| range.contains(number));
        let is_value = |name: &str| name.eq_ignore_ascii_case(value);
        match &*key.to_ascii_lowercase() {
            "spread" => camera.spread = number(SPREAD)?,
            "yaw" => camera.yaw = Some(number(YAW)?),
            "pitch" => camera.pitch = Some(number(PITCH)?),
            "zoom" => camera.zoom = number(ZOOM)?,
            "curved" if value.is_empty() => camera.curved = true,
            "seat" => camera.seat = Player::ALL.into_iter().find(|player| is_value(player.name()))?,
            "level" => {
                let level = (0..board.levels()).find(|&level| is_value(&LevelLabels::Latin.label(level)))?;
                camera.level = Some(level as u8);
            }
            _ => return None,
        }
    }
    Some(camera)
}

/// Numbers are brought into range, so that what is written always reads back as a camera.
pub(super) fn write_camera(board: &Board, camera: Camera) -> String {
    let number = |key: &str, value: Option<f32>, range: RangeInclusive<f32>| {
        let value = value.filter(|value| !value.is_nan())?;
        Some(format!(" {key}={}", value.clamp(*range.start(), *range.end())))
    };
    let level = camera.level.map(usize::from).filter(|&level| level < board.levels());
    let settings = [
        number("spread", Some(camera.spread), SPREAD),
        Some(format!(" seat={}", camera.seat.name())),
        camera.curved.then(|| " curved".into()),
        number("yaw", camera.yaw, YAW),
        number("pitch", camera.pitch, PITCH),
        number("zoom", Some(camera.zoom).filter(|&zoom| zoom != 1.0), ZOOM),
        level.map(|level| format!(" level={}", LevelLabels::Latin.label(level))),
    ];
    format!("[%cam{}]", settings.into_iter().flatten().collect::<String>())
}
