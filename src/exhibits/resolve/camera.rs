//! Works out the view of a step from its `camera` or `view` field.

use crate::exhibits::PresentationStep;
use crate::exhibits::script::{ScriptCamera, ScriptCameraAngle, ScriptLayout, ScriptStep};
use crate::layout::Spread;
use crate::notation::Viewpoint;
use crate::rules::{Player, Variant};

/// The yaw of the side view of several levels, in degrees. It is askew, so that the pieces of a rank do
/// not hide each other.
const LEVELS_SIDE_YAW: f32 = 55.0;
/// The pitch of the side view of several levels, in degrees. It is low, so that the levels do not hide
/// each other.
const LEVELS_SIDE_PITCH: f32 = 7.0;
/// The yaw of the side view of a board of one level, in degrees.
const FLAT_SIDE_YAW: f32 = 90.0;
/// The pitch that looks straight down, in degrees.
const TOP_PITCH: f32 = 90.0;

/// Returns the view that a step asks for, or else that of the `previous` step in the same game, or else
/// the one that suits the variant best.
pub(super) fn resolve_viewpoint(
    script_step: &ScriptStep,
    previous: Option<&PresentationStep>,
    variant: &Variant,
) -> Result<Viewpoint, String> {
    if script_step.camera.is_some() && script_step.view.is_some() {
        return Err("give `camera` or `view`, not both".into());
    }
    if let Some(camera) = &script_step.camera {
        return resolve_camera(camera, variant);
    }
    if let Some(settings) = &script_step.view {
        return Viewpoint::from_settings(settings)
            .ok_or_else(|| "`view` takes settings such as \"spread=2 yaw=30\"".into());
    }

    let continues_game = script_step.variant.is_none();
    if continues_game && let Some(previous_viewpoint) = previous.and_then(|step| step.camera) {
        return Ok(previous_viewpoint);
    }
    Ok(Viewpoint { spread: Spread::best_for(variant), ..Viewpoint::default() })
}

/// Returns the view that a `camera` field describes, or says why the variant has no such view.
fn resolve_camera(camera: &ScriptCamera, variant: &Variant) -> Result<Viewpoint, String> {
    if !has_layout(variant, camera.layout) {
        return Err(format!("this board has no layout {:?}", camera.layout));
    }

    let mut viewpoint = Viewpoint {
        spread: spread_amount(camera.layout),
        is_curved: camera.layout == ScriptLayout::Surface,
        focused_level: level_index(camera.level, variant)?,
        pulled_level: level_index(camera.pull, variant)?,
        is_close_up: camera.close,
        seat: Player::White,
        // Without angles of its own, a view has those of its seat and its layout.
        yaw: None,
        pitch: None,
        ..Viewpoint::default()
    };

    match camera.from {
        ScriptCameraAngle::White => {}
        ScriptCameraAngle::Black => viewpoint.seat = Player::Black,
        ScriptCameraAngle::Red if variant.players().len() < 3 => return Err("Red does not play here".into()),
        ScriptCameraAngle::Red => viewpoint.seat = Player::Red,
        ScriptCameraAngle::Side if variant.board.levels() > 1 => {
            viewpoint.yaw = Some(LEVELS_SIDE_YAW);
            viewpoint.pitch = Some(LEVELS_SIDE_PITCH);
        }
        ScriptCameraAngle::Side => viewpoint.yaw = Some(FLAT_SIDE_YAW),
        ScriptCameraAngle::Top => viewpoint.pitch = Some(TOP_PITCH),
    }
    Ok(viewpoint)
}

/// Returns whether the variant's board can be shown in `layout`.
fn has_layout(variant: &Variant, layout: ScriptLayout) -> bool {
    let has_one_level = variant.board.levels() == 1;
    match layout {
        ScriptLayout::Cube | ScriptLayout::Stack | ScriptLayout::Staircase | ScriptLayout::SideBySide => {
            !has_one_level
        }
        ScriptLayout::Flat => has_one_level,
        ScriptLayout::Surface => has_one_level && variant.shape.is_some(),
    }
}

/// Returns how far the levels are slid apart in `layout`.
fn spread_amount(layout: ScriptLayout) -> f32 {
    match layout {
        ScriptLayout::Cube => Spread::Cube.amount(),
        ScriptLayout::Stack => Spread::Stack.amount(),
        ScriptLayout::Staircase => Spread::Staircase.amount(),
        ScriptLayout::SideBySide => Spread::SideBySide.amount(),
        // A board of one level has nothing to slide.
        ScriptLayout::Flat | ScriptLayout::Surface => 0.0,
    }
}

/// Turns the number of a level, from 1, into its index, from 0. Fails if the board has no such level.
fn level_index(number: Option<u8>, variant: &Variant) -> Result<Option<u8>, String> {
    let Some(number) = number else {
        return Ok(None);
    };
    let level_count = variant.board.levels();
    if !(1..=level_count).contains(&usize::from(number)) {
        return Err(format!("there is no level {number}: they run from 1 to {level_count}"));
    }
    Ok(Some(number - 1))
}
