//! The [`Computer`] resource: the engine, and the one search that it is running.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use bevy::prelude::*;

use crate::app::game::GameNode;
use crate::app::persistence::Storage;
use crate::app::platform::Job;
use crate::engine::tablebase::Tablebases;
use crate::engine::{Analysis, Engine, ResignCounter, SkillLevel};
use crate::rules::Player;

/// The engine that plays, hints and analyses in the current game.
#[derive(Resource)]
pub(crate) struct Computer {
    /// Locked by the thread of a search for as long as that runs.
    pub(super) engine: Arc<Mutex<Engine>>,
    /// The endgame tables, which the engine shares.
    pub tablebases: Tablebases,
    /// Whether the player has switched analysis on.
    pub is_analysing: bool,
    /// The latest analysis of the visible position, and each of its lines in display notation.
    pub latest_analysis: Option<(Analysis, Vec<String>)>,
    /// The search that is wanted now. It stays here after it has finished, so that it is not started again.
    pub(super) search: Option<RunningSearch>,
    pub(super) resign_counters: ResignCounters,
}

/// A search on another thread. Dropping it stops the search.
pub(super) struct RunningSearch {
    pub kind: SearchKind,
    pub job: Job<Analysis>,
    pub started_at: Instant,
}

/// What a search is for, and which position it is about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SearchKind {
    /// The computer's move, at this level of skill.
    Reply(GameNode, SkillLevel),
    /// Whether this computer player accepts the draw that is on offer.
    Draw(GameNode, Player),
    /// The best move, for a hint.
    Hint(GameNode),
    /// Several best lines, which are shown as they improve.
    Analysis(GameNode),
}

/// How many hopeless searches in a row each computer player has had in one game.
#[derive(Default)]
pub(super) struct ResignCounters {
    /// The serial number of the game in which they were counted.
    game_serial: u64,
    /// One counter for each of the three possible players.
    by_player: [ResignCounter; 3],
}

impl ResignCounters {
    /// Returns the counter of `player`. All counters start afresh if `game_serial` names another game.
    pub(super) fn counter_for(&mut self, game_serial: u64, player: Player) -> &mut ResignCounter {
        if self.game_serial != game_serial {
            *self = ResignCounters { game_serial, ..default() };
        }
        &mut self.by_player[player.index()]
    }
}

impl FromWorld for Computer {
    fn from_world(world: &mut World) -> Computer {
        // Without a `Storage`, the endgame tables are kept in memory only.
        let cache_folder = world.get_resource::<Storage>().map(|storage| storage.folders.cache.clone());
        let tables = Tablebases::new(cache_folder);

        let mut engine = Engine::new();
        engine.use_tablebases(tables.clone());

        Computer {
            engine: Arc::new(Mutex::new(engine)),
            tablebases: tables,
            is_analysing: false,
            latest_analysis: None,
            search: None,
            resign_counters: ResignCounters::default(),
        }
    }
}

impl Computer {
    /// Returns whether a search has been started and has not finished.
    pub(crate) fn is_thinking(&self) -> bool {
        self.search.as_ref().is_some_and(|search| !search.job.is_done())
    }

    /// Returns what the current search is for, or `None` if no search is wanted.
    pub(super) fn search_kind(&self) -> Option<SearchKind> {
        self.search.as_ref().map(|search| search.kind)
    }
}
