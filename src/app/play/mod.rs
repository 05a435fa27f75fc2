//! The rules plugin: it wraps the game in hand, and is the only thing that changes it.

mod clock;
mod desk;
mod seat;
mod sheet;

use std::time::{Duration, Instant};

use bevy::prelude::*;

pub(super) use clock::{Clocks, TimeControl};
pub(super) use desk::{Desk, Place, Source};
pub(super) use sheet::{Row, Sheet};

use super::controls::Control;
use super::input::Touch;
use super::pace::Pace;
use super::scene::Scene;
use super::store::Settings;
use super::view::View;
use super::{Mode, Step, in_mode};
use crate::rules::{Camera, Exit, Game, Move, NodeId, Player};
pub(super) use seat::Seat;

/// Expects a [`Desk`].
pub(super) fn plugin(app: &mut App) {
    let scene = Scene::of(app.world().resource::<Desk>().table.position());
    app.insert_resource(scene)
        .add_message::<Command>()
        .init_resource::<super::scene::Remarks>()
        .init_resource::<Replay>()
        .init_resource::<Sheet>();
    app.add_systems(
        Update,
        (watch_clocks, touch, navigate, obey, replay).chain().in_set(Step::ApplyCommands),
    );
    let describe = (describe, turn_to_mover, sheet::follow).run_if(in_mode(Mode::Play));
    app.add_systems(Update, describe.in_set(Step::DescribeScene));
}

/// A change to the game in hand, or to the place in it.
#[derive(Message, Clone, Debug)]
pub(super) enum Command {
    Play(Move),
    /// The computer's move, which is dropped if play has gone on meanwhile.
    Reply(Place, Move),
    /// Moves to look at, added as a variation.
    Line(Place, Vec<Move>),
    GoTo(NodeId),
    Resign(Player),
    AgreeDraw,
    PromoteLine,
    DeleteFromHere,
    Comment(NodeId, String),
    Judge(NodeId, Option<u8>),
    ClearDrawings,
    Camera(Option<Camera>),
    Seat(Player, Seat),
    SetClocks(Option<TimeControl>),
}

/// When the replay takes its next step, if one is running.
#[derive(Resource, Default)]
pub(super) struct Replay(pub Option<Instant>);

fn watch_clocks(mut desk: ResMut<Desk>) {
    let now = Instant::now();
    if let Some(player) = desk.fallen_flag(now) {
        desk.retire(player, Exit::OutOfTime, now);
    }
}

fn touch(mut touches: MessageReader<Touch>, mode: Res<Mode>, mut desk: ResMut<Desk>) {
    for &touch in touches.read().filter(|_| *mode == Mode::Play) {
        desk.edition += u64::from(matches!(touch, Touch::Draw(_)));
        if desk.computer_to_move().is_some() && !matches!(touch, Touch::Draw(_)) {
            continue;
        }
        if let Some(mv) = desk.table.touch(touch) {
            desk.play(mv, Instant::now());
        }
    }
}

fn navigate(
    mut controls: MessageReader<Control>,
    mode: Res<Mode>,
    mut desk: ResMut<Desk>,
    mut replay: ResMut<Replay>,
) {
    let now = Instant::now();
    for control in controls.read().filter(|_| *mode == Mode::Play) {
        let game = desk.game();
        let next = game.children(game.current()).first().copied();
        let was_replaying = replay.0.is_some();
        let goal = match control {
            Control::First => Some(Game::ROOT),
            Control::Back => game.parent(game.current()),
            Control::Forward => next,
            Control::Branch(step) => game.parent(game.current()).and_then(|parent| {
                let place = game.children(parent).iter().position(|&node| node == game.current())?;
                game.children(parent).get(place.checked_add_signed((*step).into())?).copied()
            }),
            Control::Last => game.line().last().copied(),
            Control::Replay => (next.is_none() && !was_replaying).then_some(Game::ROOT),
            _ => {
                match control {
                    Control::TakeBack => desk.take_back(now),
                    Control::Pause => desk.toggle_pause(now),
                    Control::Cancel => desk.table.let_go(),
                    _ => {}
                }
                continue;
            }
        };
        replay.0 =
            (*control == Control::Replay && !was_replaying).then_some(now + Duration::from_millis(300));
        if let Some(node) = goal {
            desk.table.go_to(node);
        }
    }
}

fn obey(mut commands: MessageReader<Command>, mut desk: ResMut<Desk>, mut replay: ResMut<Replay>) {
    for command in commands.read() {
        desk.apply(command, Instant::now());
        replay.0 = None;
    }
}

fn replay(
    mut replay: ResMut<Replay>,
    mut desk: ResMut<Desk>,
    (mode, settings): (Res<Mode>, Res<Settings>),
    mut pace: ResMut<Pace>,
) {
    let now = Instant::now();
    let next = |desk: &Desk| desk.game().children(desk.game().current()).first().copied();
    if replay.0.is_some_and(|due| due <= now)
        && let Some(node) = next(&desk)
    {
        desk.table.go_to(node);
        replay.0 = Some(now + Duration::from_secs_f32(1.0 / settings.replay_speed));
    }
    replay.0 = replay.0.filter(|_| *mode == Mode::Play && next(&desk).is_some());
    let tick = desk.clocks.as_ref().and_then(|clocks| clocks.until_next_digit(now));
    for delay in replay.0.map(|due| due - now).into_iter().chain(tick) {
        pace.wake_after(delay);
    }
}

pub(super) fn describe(
    (desk, mode, settings): (Res<Desk>, Res<Mode>, Res<Settings>),
    mut scene: ResMut<Scene>,
) {
    if desk.is_changed() || mode.is_changed() || settings.is_changed() {
        *scene = desk.table.scene(settings.notation);
        if desk.computer_to_move().is_some() {
            scene.movable.clear();
        }
    }
}

/// Only once the move has been seen to arrive, and never to a seat where the computer sits.
fn turn_to_mover(
    (desk, settings): (Res<Desk>, Res<Settings>),
    mut view: ResMut<View>,
    mut pace: ResMut<Pace>,
    mut seen: Local<(Option<Player>, Option<Instant>)>,
) {
    const PAUSE: Duration = Duration::from_millis(600);
    let is_humans = settings.turn_to_mover && desk.is_live() && desk.computer_to_move().is_none();
    let mover = Some(desk.table.position().turn()).filter(|_| is_humans && desk.game().outcome().is_none());
    if mover != seen.0 {
        *seen = (mover, Some(Instant::now()));
    }
    let (Some(player), Some(since)) = *seen else { return };
    match PAUSE.checked_sub(since.elapsed()) {
        Some(wait) => pace.wake_after(wait),
        None => {
            view.sit(player);
            seen.1 = None;
        }
    }
}
