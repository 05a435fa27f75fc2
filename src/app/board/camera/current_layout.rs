//! Keeps the [`Layout`], which says where each cell is in space, in step with the board and the [`View`].
//!
//! A layout is made of *plates*, the parts that move as one: a level, a player's third of a three-player
//! board, or a tray of reserves. Its [`Arrangement`] holds the numbers that place them. In each frame the
//! view gives a target arrangement, and the layout's numbers move a little closer to that.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;

use super::opening::Opening;
use super::view::View;
use crate::app::board::state::BoardState;
use crate::app::platform::{Redraw, Viewport};
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::layout::{Arrangement, Layout, bases, level_scales, tray_count};

/// About how long the levels take to slide, fade or change their size, in seconds.
const SLIDE_SECONDS: f32 = 0.45;

/// How long a flat board takes to curl onto its surface, in seconds.
const CURL_SECONDS: f32 = 1.3;

/// The width over the height that is assumed for the board's space until the panels have been laid out.
const INITIAL_ASPECT_RATIO: f32 = 2.0;

/// The spread above which the levels count as side by side: halfway there from the staircase.
const SIDE_BY_SIDE_SPREAD: f32 = 2.5;

/// The least width and height, in logical pixels, that the board is arranged for. It keeps the aspect ratio
/// defined when the panels leave no space at all.
const MIN_SPACE: f32 = 50.0;

/// The layout that is on the screen in this frame.
#[derive(Resource)]
pub(crate) struct CurrentLayout {
    /// Where each cell is in space.
    pub layout: Layout,
    /// Grows by one whenever another board is shown, so that systems can tell when to rebuild their entities.
    pub generation: u32,
    /// The screen that the current [`View`] belongs to.
    view_owner: Screen,
    /// The views that the player has left, so that each board is found as it was when they come back to it.
    saved_views: HashMap<ViewKey, View>,
}

/// What a saved view belongs to. Each screen has its own view of each variant.
#[derive(PartialEq, Eq, Hash)]
struct ViewKey {
    screen: Screen,
    variant_id: String,
}

/// Creates the [`CurrentLayout`] for the board that the program starts with.
pub(super) fn insert_layout(
    mut commands: Commands,
    state: Res<BoardState>,
    view: Res<View>,
    settings: Res<Settings>,
) {
    let arrangement = target_arrangement(&view, &state, &settings, Screen::Play, INITIAL_ASPECT_RATIO);
    commands.insert_resource(CurrentLayout {
        layout: Layout::new(&state.variant, arrangement),
        generation: 0,
        view_owner: Screen::Play,
        saved_views: HashMap::new(),
    });
}

/// Switches to the view that belongs to a newly shown screen or variant, and lays out a new variant's board.
pub(super) fn switch_board(
    state: Res<BoardState>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut current_layout: ResMut<CurrentLayout>,
    mut view: ResMut<View>,
    mut opening: ResMut<Opening>,
) {
    let screen = *screen.get();
    let variant = &state.variant;

    // The position editor shares the view of the Play screen.
    let view_owner = if screen == Screen::Editor { Screen::Play } else { screen };
    let is_new_variant = !Arc::ptr_eq(variant, &current_layout.layout.variant);
    if !is_new_variant && view_owner == current_layout.view_owner {
        return;
    }

    let old_variant_id = current_layout.layout.variant.id().to_owned();
    let old_key = ViewKey { screen: current_layout.view_owner, variant_id: old_variant_id };
    current_layout.saved_views.insert(old_key, *view);

    let new_key = ViewKey { screen: view_owner, variant_id: variant.id().to_owned() };
    let saved_view = current_layout.saved_views.remove(&new_key);

    // Only a game that is played for the first time since the program began shows its famous shape.
    let is_first_showing = screen == Screen::Play && is_new_variant && saved_view.is_none();
    *opening = if is_first_showing { Opening::started() } else { Opening::default() };

    *view = match saved_view {
        Some(saved_view) => saved_view.fitted_to(variant),
        None => View::best_for(variant),
    };
    current_layout.view_owner = view_owner;

    if is_new_variant {
        let aspect_ratio = current_layout.layout.arrangement.aspect;
        let arrangement = target_arrangement(&view, &state, &settings, screen, aspect_ratio);
        current_layout.layout = Layout::new(variant, arrangement);
        current_layout.generation += 1;
    }
}

/// Moves the layout one frame closer to the arrangement that the view asks for.
pub(super) fn animate_layout(
    view: Res<View>,
    viewport: Res<Viewport>,
    state: Res<BoardState>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut current_layout: ResMut<CurrentLayout>,
    mut opening: ResMut<Opening>,
    mut redraw: ResMut<Redraw>,
) {
    let current = &current_layout.layout.arrangement;
    let aspect_ratio = aspect_ratio_to_fill(&view, &viewport, current);
    let target = target_arrangement(&view, &state, &settings, *screen.get(), aspect_ratio);
    let next = if opening.is_running() {
        opening.advance(&state.variant, target, &mut redraw)
    } else {
        step_towards(current, target, &mut redraw)
    };

    // Arranging recomputes every cell, and makes other systems redo their work too.
    if next != *current {
        current_layout.layout.arrange(next);
    }
}

/// Returns the width over the height of the space that the levels are to fill.
fn aspect_ratio_to_fill(view: &View, viewport: &Viewport, current: &Arrangement) -> f32 {
    // The diagram moves aside for a stack, which changes the space. Levels that are still on their way to
    // the stack must not regroup because of that.
    let is_sliding_to_upright = view.is_upright() && view.spread != current.spread;
    if is_sliding_to_upright {
        return current.aspect;
    }

    // Levels that lie side by side leave no empty corner for a card to float in.
    let is_side_by_side = view.spread > SIDE_BY_SIDE_SPREAD;
    let space = if is_side_by_side { viewport.size_between_cards() } else { viewport.area.size() };
    let space = space.max(Vec2::splat(MIN_SPACE));
    space.x / space.y
}

/// Returns the arrangement in which the layout will come to rest, once every animation has ended.
fn target_arrangement(
    view: &View,
    state: &BoardState,
    settings: &Settings,
    screen: Screen,
    aspect_ratio: f32,
) -> Arrangement {
    let variant = &state.variant;
    let bases = bases(variant);
    let plate_count = bases.len() + tray_count(variant);

    let mut pulls = vec![0.0; plate_count];
    let mut fades = vec![0.0; plate_count];
    for plate in 0..plate_count {
        // A small plate that stands on a larger one, its base, is pulled out and faded along with that base.
        let base = bases.get(plate).copied().unwrap_or(plate);
        if view.pulled == Some(base) {
            pulls[plate] = 1.0;
        }
        if view.focus.is_some_and(|focus| focus != base) {
            fades[plate] = 1.0;
        }
    }

    Arrangement {
        chess_set: settings.chess_set_for(variant),
        curve: if view.curved { 1.0 } else { 0.0 },
        pulls,
        fades,
        scales: target_scales(view, state, screen),
        lean: view.lean(),
        platforms: state.platforms,
        offered: state.target_plates.clone(),
        ..Arrangement::new(variant, view.spread, aspect_ratio)
    }
}

/// Returns the size of each level, or an empty list if all are at full size.
///
/// In a game on a large board, the levels with few pieces shrink to leave more space for the others.
fn target_scales(view: &View, state: &BoardState, screen: Screen) -> Vec<f32> {
    if screen != Screen::Play {
        return Vec::new();
    }
    let occupied_cells = state.variant.board.cells().filter(|cell| state.pieces[cell.index()].is_some());
    let mut scales = level_scales(&state.variant, occupied_cells);

    // The player wants to look at a level that has the focus or is pulled out, however few pieces it has.
    for (level, scale) in scales.iter_mut().enumerate() {
        if view.focus == Some(level) || view.pulled == Some(level) {
            *scale = 1.0;
        }
    }
    scales
}

/// Returns this frame's arrangement on the way from `current` to `target`. Whatever cannot be animated, such
/// as the chess set, is that of `target` at once.
fn step_towards(current: &Arrangement, target: Arrangement, redraw: &mut Redraw) -> Arrangement {
    Arrangement {
        lean: redraw.approach(current.lean, target.lean, SLIDE_SECONDS),
        spread: redraw.approach(current.spread, target.spread, SLIDE_SECONDS),
        pulls: step_each_plate(&current.pulls, target.pulls, redraw),
        fades: step_each_plate(&current.fades, target.fades, redraw),
        scales: step_each_plate(&current.scales, target.scales, redraw),
        curve: step_curve(current.curve, target.curve, redraw),
        ..target
    }
}

/// Returns this frame's value for each plate. A plate with no current value takes its target at once.
fn step_each_plate(current_values: &[f32], target_values: Vec<f32>, redraw: &mut Redraw) -> Vec<f32> {
    let mut next_values = target_values;
    for (value, &current) in next_values.iter_mut().zip(current_values) {
        let target = *value;
        *value = redraw.approach(current, target, SLIDE_SECONDS);
    }
    next_values
}

/// Returns how far the board is curled in this frame, from 0 for flat to 1 for on its surface.
///
/// The curl keeps an even pace, unlike the other animations, because watching it is what explains how the
/// board's edges are glued together.
fn step_curve(current: f32, target: f32, redraw: &mut Redraw) -> f32 {
    if target == current {
        return target;
    }
    redraw.keep_moving();

    let max_change = redraw.step_seconds / CURL_SECONDS;
    target.clamp(current - max_change, current + max_change)
}
