//! What the panel, the keys and the board can ask of a tab, and the resources that a tab may use to do it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::board::{BoardInput, CameraCommand};
use crate::app::computer::Computer;
use crate::app::game::CurrentGame;
use crate::app::persistence::StoredProgress;
use crate::app::platform::{Redraw, Waker};
use crate::app::requests::FileRequest;
use crate::rules::{Cell, Move};
use crate::training::PuzzleTheme;

/// The kinds of training. One is shown at a time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum TrainingTab {
    #[default]
    Puzzles,
    Drills,
    Openings,
    Endings,
    Ladder,
}

/// Something that the player asks for on the Train screen. A tab ignores what means nothing to it.
#[derive(Message, Clone, Debug, PartialEq)]
pub(super) enum TrainingCommand {
    ShowTab(TrainingTab),
    /// Chooses a drill, an opening tree, an ending or a level of the ladder, by its index in the tab's list.
    Choose(usize),
    /// Chooses the theme of the puzzles. `None` stands for all themes.
    ChooseTheme(Option<PuzzleTheme>),
    /// Chooses the variant of the puzzles, by its id.
    ChooseVariant(String),
    /// A click or a drag on the board.
    Input(BoardInput),
    /// Answers a drill's question with the name of this cell.
    Answer(Cell),
    /// Plays a move that the opening tree lists.
    Play(Move),
    Hint,
    /// Gives up the puzzle, and has its solution played.
    ShowSolution,
    /// Takes a move back.
    Back,
    /// Goes on to the next puzzle, question, opening move or ending.
    Next,
    /// Starts a game from the position on the board.
    PlayFromHere,
}

/// The resources that a tab may use while it applies a command or updates itself.
#[derive(SystemParam)]
pub(super) struct TrainingParams<'w> {
    pub current: Res<'w, CurrentGame>,
    pub computer: Res<'w, Computer>,
    pub progress: ResMut<'w, StoredProgress>,
    pub waker: Res<'w, Waker>,
    pub redraw: ResMut<'w, Redraw>,
    pub camera: MessageWriter<'w, CameraCommand>,
    pub requests: MessageWriter<'w, FileRequest>,
}
