//! The resources and message queues that the parts of the panel share.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res, ResMut};

use crate::app::board::{OrbitCamera, View};
use crate::app::computer::{Computer, Endgames, Problem, Review};
use crate::app::controls::Control;
use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::platform::Waker;
use crate::app::requests::FileRequest;
use crate::app::screens::play::coach::Walkthrough;
use crate::app::screens::play::move_list::MoveList;
use crate::app::screens::play::replay::Replay;
use crate::app::settings::Settings;
use crate::app::widgets::Textures;

/// Everything that the parts of the panel read and change, so that each of them takes one parameter.
#[derive(SystemParam)]
pub(crate) struct PlayParams<'w> {
    // The game, and how the player is looking at it.
    pub current: Res<'w, CurrentGame>,
    pub move_list: ResMut<'w, MoveList>,
    pub replay: Res<'w, Replay>,
    pub walkthrough: Res<'w, Walkthrough>,

    // The window. The view and the camera are read when the player keeps a view with a move.
    pub settings: ResMut<'w, Settings>,
    pub dialog: ResMut<'w, Dialog>,
    pub textures: ResMut<'w, Textures>,
    pub view: Res<'w, View>,
    pub orbit_camera: Res<'w, OrbitCamera>,

    // Work that runs on other threads, which use the waker to ask for a frame.
    pub computer: Res<'w, Computer>,
    pub review: Res<'w, Review>,
    pub problem: ResMut<'w, Problem>,
    pub endgames: ResMut<'w, Endgames>,
    pub waker: Res<'w, Waker>,

    // Where the widgets send what the player asks for.
    pub controls: MessageWriter<'w, Control>,
    pub commands: MessageWriter<'w, GameCommand>,
    pub requests: MessageWriter<'w, FileRequest>,
}
