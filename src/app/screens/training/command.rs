//! What the panel and the keys can ask of an exercise, and what an exercise can reach.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::board::{BoardInput, CameraCommand};
use crate::app::computer::Computer;
use crate::app::game::CurrentGame;
use crate::app::persistence::StoredProgress;
use crate::app::platform::Waker;
use crate::app::requests::FileRequest;
use crate::rules::{Cell, Move};
use crate::training::PuzzleTheme;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TrainingTab {
    #[default]
    Puzzles,
    Drills,
    Openings,
    Endings,
    Ladder,
}

#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) enum TrainingCommand {
    Tab(TrainingTab),
    /// A drill, a tree, an ending or a level, by its place in the tab's list.
    Choose(usize),
    Theme(Option<PuzzleTheme>),
    Variant(String),
    Input(BoardInput),
    Answer(Cell),
    Play(Move),
    Hint,
    Solution,
    Back,
    Next,
    /// Goes on as a game, from the position on show.
    PlayOn,
}

#[derive(SystemParam)]
pub(crate) struct TrainingParams<'w> {
    pub current: Res<'w, CurrentGame>,
    pub computer: Res<'w, Computer>,
    pub progress: ResMut<'w, StoredProgress>,
    pub waker: Res<'w, Waker>,
    pub camera: MessageWriter<'w, CameraCommand>,
    pub requests: MessageWriter<'w, FileRequest>,
}

/// A panel collects these.
pub(crate) type Wishes = Vec<TrainingCommand>;
