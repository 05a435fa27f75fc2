//! The endgame tables in the window: for the position on show, and for Maack's claims.

use std::sync::Arc;

use bevy::prelude::*;

use super::state::Computer;
use crate::app::game::{CurrentGame, GameNode};
use crate::app::platform::{Job, Waker, Worker};
use crate::app::schedule::AppSet;
use crate::coach::in_words;
use crate::engine::SkillLevel;
use crate::engine::tablebase::{Dtm, Material, Summary, TablebaseError, claims};
use crate::notation::Style;
use crate::rules::{Game, Position, Variant};
use crate::session::Seat;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Endgames>().add_systems(Update, collect.in_set(AppSet::DescribeBoard));
}

#[derive(Resource, Default)]
pub(crate) struct Endgames {
    lookup: Option<(GameNode, Job<Lookup>, Option<Lookup>)>,
    claims_job: Option<Job<Vec<Result<Summary, TablebaseError>>>>,
    /// In the order of Maack's claims, as far as they have been computed.
    pub claims: Vec<Result<Summary, TablebaseError>>,
}

/// The verdict for the player on turn, and the best move in words.
pub(crate) type Lookup = Result<(Dtm, String), TablebaseError>;

impl Endgames {
    /// Builds the table if need be. Until it is there, the answer is how far that has got.
    pub(crate) fn look_up(
        &mut self,
        current: &CurrentGame,
        computer: &Computer,
        style: Style,
        waker: &Waker,
    ) -> Result<&Lookup, f32> {
        let kept = self.lookup.take().filter(|lookup| lookup.0 == current.place());
        let (_, job, answer) = self.lookup.insert(kept.unwrap_or_else(|| {
            let (position, tablebase) = (current.position().clone(), computer.tablebase.clone());
            let job = Job::start(waker, move |worker: &Worker<Lookup>| {
                tablebase.build(
                    position.variant(),
                    Material::try_of(&position)?,
                    &worker.stop,
                    |done, total| worker.advance(done, total),
                )?;
                let (verdict, best) = (
                    tablebase.probe(&position).ok_or(TablebaseError::Stopped)?,
                    tablebase.best_move(&position),
                );
                Ok((verdict, in_words(&mut Game::new(position), best.as_slice(), style).concat()))
            });
            (current.place(), job, None)
        }));
        if let Some((news, _)) = job.poll() {
            *answer = Some(news);
        }
        answer.as_ref().ok_or(job.progress())
    }

    /// Starts on them the first time that it is asked.
    pub(crate) fn test_claims(&mut self, variant: &Arc<Variant>, computer: &Computer, waker: &Waker) {
        self.claims_job.get_or_insert_with(|| {
            let (variant, tablebase) = (variant.clone(), computer.tablebase.clone());
            Job::start(waker, move |worker| {
                let mut answers = Vec::new();
                for claim in claims() {
                    answers.push(Material::parse(&variant, claim.material).and_then(|material| {
                        tablebase.build(&variant, material, &worker.stop, |_, _| {})?;
                        tablebase.summary(&variant, material).ok_or(TablebaseError::Stopped)
                    }));
                    worker.send(answers.clone());
                }
                answers
            })
        });
    }
}

/// The player takes the side on turn, and the computer defends from the tables.
pub(crate) fn practice_game(position: &Position) -> Game {
    let mut game = Game::new(position.clone());
    Seat { name: "Perfect defence".into(), computer: Some(SkillLevel::MASTER) }
        .write_tags(&mut game, position.next_after(position.turn()));
    game
}

fn collect(current: Res<CurrentGame>, mut endgames: ResMut<Endgames>) {
    endgames.lookup.take_if(|lookup| lookup.0 != current.place());
    if let Some((answers, _)) = endgames.claims_job.as_ref().and_then(Job::poll) {
        endgames.claims = answers;
    }
}
