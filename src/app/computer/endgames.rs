//! Uses the endgame tables in the window: to judge the visible position, and to test what Maack, the
//! game's inventor, claimed about endings. A table that is missing is built on another thread.
//!
//! A table gives its verdict as a `Dtm`, the distance to mate with best play.

use std::sync::Arc;

use bevy::prelude::*;

use super::state::Computer;
use crate::app::game::{CurrentGame, GameNode};
use crate::app::platform::{Job, Waker, Worker};
use crate::app::schedule::AppSet;
use crate::coach::moves_in_display_notation;
use crate::engine::SkillLevel;
use crate::engine::tablebase::{Dtm, Material, Summary, TablebaseError, Tablebases, claims};
use crate::notation::NotationStyle;
use crate::rules::{Game, Position, Variant};
use crate::session::Seat;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Endgames>();
    app.add_systems(Update, update_endgames.in_set(AppSet::DescribeBoard));
}

/// The questions that have been put to the endgame tables, and their answers.
#[derive(Resource, Default)]
pub(crate) struct Endgames {
    /// The lookup of the visible position, once that has been asked for.
    lookup: Option<PositionLookup>,
    /// Tests Maack's claims. It is kept after it has finished, so that they are tested only once.
    claims_job: Option<Job<Vec<ClaimResult>>>,
    /// The results for Maack's claims, in their order, as far as they have been computed.
    pub claim_results: Vec<ClaimResult>,
}

/// What the table says of the ending that one of Maack's claims is about.
type ClaimResult = Result<Summary, TablebaseError>;

/// What the table says of a position: the verdict for the player to move, and the best move in display
/// notation.
pub(crate) type Lookup = Result<(Dtm, String), TablebaseError>;

/// The lookup of one position.
struct PositionLookup {
    node: GameNode,
    job: Job<Lookup>,
    /// `None` until the job has finished.
    answer: Option<Lookup>,
}

impl Endgames {
    /// Looks up the visible position, and builds its table first if need be.
    ///
    /// Call this in every frame. Until the answer is there, it returns `Err` with how much of the table has
    /// been built, from 0 to 1.
    pub(crate) fn look_up(
        &mut self,
        current: &CurrentGame,
        computer: &Computer,
        style: NotationStyle,
        waker: &Waker,
    ) -> Result<&Lookup, f32> {
        self.drop_stale_lookup(current);
        let lookup =
            self.lookup.get_or_insert_with(|| PositionLookup::start(current, computer, style, waker));

        if let Some(answer) = lookup.job.poll() {
            lookup.answer = Some(answer);
        }
        match &lookup.answer {
            Some(answer) => Ok(answer),
            None => Err(lookup.job.progress()),
        }
    }

    /// Starts testing Maack's claims in `variant`. Only the first call does anything.
    pub(crate) fn test_claims(&mut self, variant: &Arc<Variant>, computer: &Computer, waker: &Waker) {
        if self.claims_job.is_some() {
            return;
        }
        let variant = variant.clone();
        let tables = computer.tablebases.clone();
        let job = Job::start(waker, move |worker| test_every_claim(&variant, &tables, worker));
        self.claims_job = Some(job);
    }

    /// Drops a lookup of any position but the visible one, which stops its job.
    fn drop_stale_lookup(&mut self, current: &CurrentGame) {
        if self.lookup.as_ref().is_some_and(|lookup| lookup.node != current.shown_node()) {
            self.lookup = None;
        }
    }
}

impl PositionLookup {
    /// Starts looking up the visible position on another thread.
    fn start(
        current: &CurrentGame,
        computer: &Computer,
        style: NotationStyle,
        waker: &Waker,
    ) -> PositionLookup {
        let position = current.position().clone();
        let tables = computer.tablebases.clone();
        let job = Job::start(waker, move |worker| build_and_probe(position, &tables, style, worker));
        PositionLookup { node: current.shown_node(), job, answer: None }
    }
}

/// Builds the table for `position` if need be, and reads the verdict and the best move from it.
fn build_and_probe(
    position: Position,
    tables: &Tablebases,
    style: NotationStyle,
    worker: &Worker<Lookup>,
) -> Lookup {
    let material = Material::try_from_position(&position)?;
    tables.build(position.variant(), material, &worker.stop, |done, total| {
        worker.report_progress(done, total)
    })?;

    let verdict = tables.probe(&position).ok_or(TablebaseError::Stopped)?;
    let best_move = tables.best_move(&position);
    let written_move =
        moves_in_display_notation(&mut Game::new(position), best_move.as_slice(), style).concat();
    Ok((verdict, written_move))
}

/// Builds and summarises the table for each of Maack's claims. The results so far are sent after each.
fn test_every_claim(
    variant: &Arc<Variant>,
    tables: &Tablebases,
    worker: &Worker<Vec<ClaimResult>>,
) -> Vec<ClaimResult> {
    let mut results = Vec::new();
    for claim in claims() {
        let result = Material::parse(variant, claim.material).and_then(|material| {
            tables.build(variant, material, &worker.stop, |_, _| {})?;
            tables.summary(variant, material).ok_or(TablebaseError::Stopped)
        });
        results.push(result);
        worker.send(results.clone());
    }
    results
}

/// Returns a game from `position` in which the player takes the side to move, and the computer defends at
/// the master's level, which plays from the tables.
pub(crate) fn practice_game(position: &Position) -> Game {
    let defender = position.next_after(position.turn());
    let seat = Seat { name: "Perfect defence".into(), computer: Some(SkillLevel::MASTER) };

    let mut game = Game::new(position.clone());
    seat.write_tags(&mut game, defender);
    game
}

/// Stops a lookup whose position the player has left, and collects the results for the claims.
fn update_endgames(current: Res<CurrentGame>, mut endgames: ResMut<Endgames>) {
    endgames.drop_stale_lookup(&current);
    if let Some(results) = endgames.claims_job.as_ref().and_then(Job::poll) {
        endgames.claim_results = results;
    }
}
