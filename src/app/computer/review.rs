//! The review of the current game: the engine's verdict on every move of the main line.
//!
//! A review is made on another thread, and its moves are shown as they arrive. Once it is finished it is
//! written into the game's notes, from which it is read again whenever the game changes or is opened. The
//! player's own mistakes are also recorded as puzzles.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::app::game::{CurrentGame, GameCommand, GameNode};
use crate::app::persistence::StoredProgress;
use crate::app::platform::{Job, JobReport, Waker, Worker};
use crate::app::schedule::AppSet;
use crate::coach::{MoveReview, ReviewedMove, read_stored_review, review_game};
use crate::engine::Engine;
use crate::rules::{Action, Game, NodeId, Player};
use crate::training::{ProgressEvent, Puzzle};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Review>();
    app.add_systems(Update, update_review.in_set(AppSet::Interpret));
}

/// The reviewed moves of the current game, and the job that is reviewing them, if one is.
#[derive(Resource, Default)]
pub(crate) struct Review {
    /// The game's live position when the review was started, or was last read from the notes.
    made_at: Option<GameNode>,
    job: Option<Job<ReviewReport>>,
    /// The moves that have been reviewed, in the order of play.
    pub moves: Vec<ReviewedMove>,
    /// The index into `moves` for the node of each move.
    index_by_node: HashMap<NodeId, usize>,
    /// How many moves the game's main line has, whether they are reviewed or not.
    pub total_moves: usize,
}

/// What the reviewing thread sends after each move, and at the end.
struct ReviewReport {
    /// All the moves that have been reviewed so far.
    moves: Vec<ReviewedMove>,
    /// The player's own mistakes, as puzzles. Only the last report has any.
    puzzles: Vec<Puzzle>,
}

impl Review {
    pub(crate) fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Returns the review of the move that leads to `node`, or `None` if that move has none.
    pub(crate) fn for_node(&self, node: NodeId) -> Option<&MoveReview> {
        let index = *self.index_by_node.get(&node)?;
        Some(&self.moves[index].review)
    }

    /// Starts reviewing the current game, unless that is under way or every move has been reviewed.
    pub(crate) fn start(&mut self, current: &CurrentGame, waker: &Waker) {
        let move_count = count_moves(current.game());
        if self.is_running() || self.moves.len() == move_count {
            return;
        }

        let game = current.game().clone();
        let own_sides = own_sides(current);
        let job = Job::start(waker, move |worker| review_and_find_puzzles(game, &own_sides, worker));
        *self = Review {
            made_at: Some(current.live_node()),
            job: Some(job),
            total_moves: move_count,
            ..default()
        };
    }

    /// Stops the review. What the game's notes held before is then read and shown again.
    pub(crate) fn cancel(&mut self) {
        *self = Review::default();
    }

    /// Returns the review that is kept in the notes of the current game. It may have no moves.
    fn from_notes(current: &CurrentGame) -> Review {
        let game = current.game();
        let mut review =
            Review { made_at: Some(current.live_node()), total_moves: count_moves(game), ..default() };
        review.set_moves(read_stored_review(game));
        review
    }

    /// Returns whether the review must be read anew, now that the live position is `live`.
    ///
    /// A running review goes on while the same game is played on, but not when another game is opened.
    fn is_outdated(&self, live: GameNode) -> bool {
        let Some(made_at) = self.made_at else { return true };
        let is_another_game = made_at.serial != live.serial;
        let has_game_moved = made_at != live;
        is_another_game || (has_game_moved && !self.is_running())
    }

    fn set_moves(&mut self, moves: Vec<ReviewedMove>) {
        self.index_by_node =
            moves.iter().enumerate().map(|(index, reviewed)| (reviewed.node, index)).collect();
        self.moves = moves;
    }
}

/// Counts the moves of the main line, leaving out other actions such as a resignation.
fn count_moves(game: &Game) -> usize {
    game.main_line().filter(|&node| matches!(game.action(node), Some(Action::Move(_)))).count()
}

/// Returns the sides whose mistakes count as the player's own.
fn own_sides(current: &CurrentGame) -> Vec<Player> {
    let players = current.game().variant().players();
    let is_human = |player: &Player| current.session.computer_level(*player).is_none();
    let humans: Vec<_> = players.iter().copied().filter(is_human).collect();

    // A game between people that comes from a file may be anybody's.
    let is_between_people = humans.len() == players.len();
    if is_between_people && current.source().is_some() {
        return Vec::new();
    }
    humans
}

/// Reviews every move of `game`, and makes puzzles of the mistakes of `own_sides`.
fn review_and_find_puzzles(
    mut game: Game,
    own_sides: &[Player],
    worker: &Worker<ReviewReport>,
) -> ReviewReport {
    let moves = review_game(&mut Engine::new(), &game, &worker.stop, |so_far| {
        worker.send(ReviewReport { moves: so_far.to_vec(), puzzles: Vec::new() });
    });

    let own_moves = moves.iter().filter(|reviewed| own_sides.contains(&reviewed.mover));
    let puzzles = own_moves.filter_map(|reviewed| Puzzle::from_mistake(&mut game, reviewed)).collect();
    ReviewReport { moves, puzzles }
}

/// Keeps the review in step with the current game, and collects what a running review has found.
fn update_review(
    current: Res<CurrentGame>,
    mut review: ResMut<Review>,
    mut progress: ResMut<StoredProgress>,
    mut commands: MessageWriter<GameCommand>,
) {
    if review.is_outdated(current.live_node()) {
        *review = Review::from_notes(&current);
    }

    let Some(JobReport { result: report, is_final: is_finished }) =
        review.job.as_ref().and_then(Job::poll_report)
    else {
        return;
    };
    if is_finished {
        let variant = current.game().variant();
        let notes =
            report.moves.iter().map(|reviewed| (reviewed.node, reviewed.review.to_stored_text(variant)));
        commands.write(GameCommand::StoreReview(current.serial, notes.collect()));

        for puzzle in report.puzzles {
            progress.record(ProgressEvent::Mistake { puzzle });
        }
        review.job = None;
    }
    review.set_moves(report.moves);
}
