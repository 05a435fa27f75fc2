//! The review of the game in hand: made on another thread, and kept in the game's notes.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::app::game::{CurrentGame, GameCommand, GameNode};
use crate::app::persistence::StoredProgress;
use crate::app::platform::{Job, Waker, Worker};
use crate::app::schedule::AppSet;
use crate::coach::{MoveReview, ReviewedMove, kept_review, review_game};
use crate::engine::Engine;
use crate::rules::{Action, NodeId};
use crate::training::{ProgressEvent, Puzzle};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Review>().add_systems(Update, collect.in_set(AppSet::Interpret));
}

#[derive(Resource, Default)]
pub(crate) struct Review {
    /// Where the game stood when the moves were last read from it.
    read_at: Option<GameNode>,
    /// Its last word has the player's own mistakes, as puzzles.
    job: Option<Job<(Vec<ReviewedMove>, Vec<Puzzle>)>>,
    /// In the order of play.
    pub moves: Vec<ReviewedMove>,
    by_node: HashMap<NodeId, usize>,
    /// How many moves the game has.
    pub length: usize,
}

fn count_moves(current: &CurrentGame) -> usize {
    let game = current.game();
    game.main_line().filter(|&node| matches!(game.action(node), Some(Action::Move(_)))).count()
}

impl Review {
    pub(crate) fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub(crate) fn of(&self, node: NodeId) -> Option<&MoveReview> {
        self.by_node.get(&node).map(|&index| &self.moves[index].review)
    }

    /// What the game held before is shown again.
    pub(crate) fn cancel(&mut self) {
        *self = Review::default();
    }

    fn show(&mut self, moves: Vec<ReviewedMove>) {
        self.by_node = moves.iter().enumerate().map(|(index, reviewed)| (reviewed.node, index)).collect();
        self.moves = moves;
    }

    /// Unless the game has been reviewed to its end.
    pub(crate) fn start(&mut self, current: &CurrentGame, waker: &Waker) {
        let (mut game, length) = (current.game().clone(), count_moves(current));
        if self.is_running() || self.moves.len() == length {
            return;
        }
        let players = game.variant().players().iter().copied();
        let humans: Vec<_> = players.filter(|&player| current.session.computer(player).is_none()).collect();
        // A game between people that comes from a file may be anybody's.
        let is_own = current.source().is_none() || humans.len() < game.variant().players().len();
        let job = Job::start(waker, move |worker: &Worker<_>| {
            let moves = review_game(&mut Engine::new(), &game, &worker.stop, |so_far| {
                worker.send((so_far.to_vec(), Vec::new()))
            });
            let own = moves.iter().filter(|reviewed| is_own && humans.contains(&reviewed.mover));
            let puzzles = own.filter_map(|reviewed| Puzzle::of_mistake(&mut game, reviewed)).collect();
            (moves, puzzles)
        });
        *self = Review { read_at: Some(current.live_place()), job: Some(job), length, ..default() };
    }
}

fn collect(
    current: Res<CurrentGame>,
    (mut review, mut progress): (ResMut<Review>, ResMut<StoredProgress>),
    mut commands: MessageWriter<GameCommand>,
) {
    let live = current.live_place();
    if review.read_at.is_none_or(|read| read.serial != live.serial || read != live && !review.is_running()) {
        *review = Review { read_at: Some(live), length: count_moves(&current), ..default() };
        review.show(kept_review(current.game()));
    }
    let Some(((moves, puzzles), is_last)) = review.job.as_ref().and_then(Job::poll) else { return };
    if is_last {
        let written =
            moves.iter().map(|reviewed| (reviewed.node, reviewed.review.write(current.game().variant())));
        commands.write(GameCommand::KeepReview(live.serial, written.collect()));
        puzzles.into_iter().for_each(|puzzle| _ = progress.record(ProgressEvent::Mistake { puzzle }));
        review.job = None;
    }
    review.show(moves);
}
