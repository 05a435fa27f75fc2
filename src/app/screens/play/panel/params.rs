//! What the parts of the panel can reach.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res, ResMut};

use crate::app::board::{OrbitCamera, View};
use crate::app::computer::{Computer, Endgames, Problem, Review};
use crate::app::dialog::Dialog;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::platform::Waker;
use crate::app::requests::FileRequest;
use crate::app::screens::play::coach::Walkthrough;
use crate::app::screens::play::move_list::MoveList;
use crate::app::screens::play::replay::Replay;
use crate::app::settings::Settings;
use crate::app::widgets::Textures;

#[derive(SystemParam)]
pub(crate) struct PlayParams<'w> {
    pub current: Res<'w, CurrentGame>,
    pub move_list: ResMut<'w, MoveList>,
    pub replay: Res<'w, Replay>,
    pub settings: ResMut<'w, Settings>,
    pub dialog: ResMut<'w, Dialog>,
    pub textures: ResMut<'w, Textures>,
    pub view: Res<'w, View>,
    pub orbit_camera: Res<'w, OrbitCamera>,
    pub computer: Res<'w, Computer>,
    pub review: Res<'w, Review>,
    pub walkthrough: Res<'w, Walkthrough>,
    pub problem: ResMut<'w, Problem>,
    pub endgames: ResMut<'w, Endgames>,
    pub waker: Res<'w, Waker>,
    pub commands: MessageWriter<'w, GameCommand>,
    pub requests: MessageWriter<'w, FileRequest>,
}
