//! The layout on show, sliding towards the arrangement that the player asked for.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;

use super::view::View;
use crate::app::board::state::BoardState;
use crate::app::platform::{Redraw, Viewport};
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::layout::{Arrangement, Layout, bases, level_scales, tray_count};

const SLIDE_SECONDS: f32 = 0.45;
const CURL_SECONDS: f32 = 1.3;

pub(crate) fn insert_layout(
    mut commands: Commands,
    state: Res<BoardState>,
    view: Res<View>,
    settings: Res<Settings>,
) {
    let layout = Layout::new(&state.variant, wanted(&view, &state, &settings, Screen::Play, 2.0));
    commands.insert_resource(CurrentLayout {
        layout,
        generation: 0,
        owner: Screen::Play,
        left: HashMap::new(),
    });
}

#[derive(Resource)]
pub(crate) struct CurrentLayout {
    pub layout: Layout,
    /// Counts the boards shown, so that the entities of an earlier one can be told.
    pub generation: u32,
    /// The screen whose view is on show. The editor shares that of Play.
    owner: Screen,
    /// How each variant was last seen in each owner, to come back to it as it was.
    left: HashMap<(Screen, String), View>,
}

fn wanted(view: &View, state: &BoardState, settings: &Settings, screen: Screen, aspect: f32) -> Arrangement {
    let variant = &state.variant;
    let bases = bases(variant);
    // A satellite is pulled out and faded with its base.
    let base = |plate: usize| bases.get(plate).copied().unwrap_or(plate);
    let each = |is: &dyn Fn(usize) -> bool| {
        (0..bases.len() + tray_count(variant)).map(|plate| f32::from(u8::from(is(base(plate))))).collect()
    };
    let occupied = variant.board.cells().filter(|cell| state.pieces[cell.index()].is_some());
    let mut scales = if screen == Screen::Play { level_scales(variant, occupied) } else { Vec::new() };
    // A level that has the focus, or is pulled out, is wanted at full size too.
    for plate in view.focus.into_iter().chain(view.pulled) {
        scales.get_mut(plate).into_iter().for_each(|scale| *scale = 1.0);
    }
    Arrangement {
        chess_set: settings.chess_set_for(variant),
        curve: f32::from(u8::from(view.curved)),
        pulls: each(&|plate| view.pulled == Some(plate)),
        fades: each(&|plate| view.focus.is_some_and(|focus| focus != plate)),
        scales,
        lean: view.lean(),
        platforms: state.platforms,
        offered: state.offered.clone(),
        ..Arrangement::new(variant, view.spread, aspect)
    }
}

pub(crate) fn change_board(
    (state, screen, settings): (Res<BoardState>, Res<State<Screen>>, Res<Settings>),
    mut current_layout: ResMut<CurrentLayout>,
    mut view: ResMut<View>,
) {
    let (owner, new) =
        (if *screen.get() == Screen::Editor { Screen::Play } else { *screen.get() }, &state.variant);
    let is_new = !Arc::ptr_eq(new, &current_layout.layout.variant);
    if !is_new && owner == current_layout.owner {
        return;
    }
    let old =
        (std::mem::replace(&mut current_layout.owner, owner), current_layout.layout.variant.id().to_owned());
    current_layout.left.insert(old, *view);
    *view = current_layout
        .left
        .remove(&(owner, new.id().into()))
        .map_or_else(|| View::best_for(new), |view| view.fitted_to(new));
    if is_new {
        current_layout.layout = Layout::new(
            new,
            wanted(&view, &state, &settings, *screen.get(), current_layout.layout.arrangement.aspect),
        );
        current_layout.generation += 1;
    }
}

pub(crate) fn slide(
    (view, viewport): (Res<View>, Res<Viewport>),
    (state, screen, settings): (Res<BoardState>, Res<State<Screen>>, Res<Settings>),
    mut current_layout: ResMut<CurrentLayout>,
    mut redraw: ResMut<Redraw>,
) {
    let now = &current_layout.layout.arrangement;
    let size = (if view.spread > 2.5 { viewport.room_between_cards() } else { viewport.area.size() })
        .max(Vec2::splat(50.0));
    // The diagram moves aside for a stack, and the levels on their way there must not regroup.
    let aspect = if view.is_upright() && view.spread != now.spread { now.aspect } else { size.x / size.y };
    let mut next = wanted(&view, &state, &settings, *screen.get(), aspect);
    next.lean = redraw.approach(now.lean, next.lean, SLIDE_SECONDS);
    next.spread = redraw.approach(now.spread, next.spread, SLIDE_SECONDS);
    for (values, before) in
        [(&mut next.pulls, &now.pulls), (&mut next.fades, &now.fades), (&mut next.scales, &now.scales)]
    {
        for (value, &before) in values.iter_mut().zip(before) {
            *value = redraw.approach(before, *value, SLIDE_SECONDS);
        }
    }
    // At an even pace, because watching the board curl is what explains the gluing.
    if next.curve != now.curve {
        let most = redraw.step / CURL_SECONDS;
        next.curve = next.curve.clamp(now.curve - most, now.curve + most);
        redraw.keep_moving();
    }
    if next != *now {
        current_layout.layout.arrange(next);
    }
}
