//! The engine, and the search that it is running.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use bevy::prelude::*;

use crate::app::game::GameNode;
use crate::app::persistence::Storage;
use crate::app::platform::Job;
use crate::engine::tablebase::Tablebases;
use crate::engine::{Analysis, Engine, ResignCounter, SkillLevel};
use crate::rules::Player;

#[derive(Resource)]
pub(crate) struct Computer {
    pub engine: Arc<Mutex<Engine>>,
    pub tablebase: Tablebases,
    pub analysing: bool,
    /// Of the position on show, with each line in words.
    pub opinion: Option<(Analysis, Vec<String>)>,
    pub search: Option<RunningSearch>,
    /// By player, in the game with this [`CurrentGame::serial`].
    pub resign_counters: (u64, [ResignCounter; 3]),
}

pub(crate) struct RunningSearch {
    pub wanted: SearchKind,
    pub job: Job<Analysis>,
    pub since: Instant,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SearchKind {
    Reply(GameNode, SkillLevel),
    /// Whether this player takes the draw that is on offer.
    Draw(GameNode, Player),
    Hint(GameNode),
    Analysis(GameNode),
}

impl FromWorld for Computer {
    fn from_world(world: &mut World) -> Computer {
        let tablebase =
            Tablebases::new(world.get_resource::<Storage>().map(|storage| storage.folders.cache.clone()));
        let mut engine = Engine::new();
        engine.use_tablebases(tablebase.clone());
        Computer {
            engine: Arc::new(engine.into()),
            tablebase,
            analysing: false,
            opinion: None,
            search: None,
            resign_counters: default(),
        }
    }
}

impl Computer {
    pub(crate) fn is_thinking(&self) -> bool {
        self.search.as_ref().is_some_and(|search| !search.job.is_done())
    }
}

/// One core is left to the window.
pub(crate) fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, 8))
}
