//! Going through the review's mistakes. Nothing here changes the game.

use std::time::Instant;

use bevy::prelude::*;

use crate::app::board::{BoardInput, BoardState, SandboxGame};
use crate::app::computer::{Advice, PAUSE, Review, Solving};
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand, GameNode};
use crate::app::platform::{Redraw, Waker};
use crate::app::settings::Settings;
use crate::coach::{MoveReview, Reason, Tactic, numbered_line};
use crate::diagram::Explanation;
use crate::engine::Judgement;
use crate::notation::describe_node;
use crate::rules::{Game, Move, NodeId};
use crate::text::capitalised;

const PLIES_PLAYED: usize = 5;

#[derive(Resource, Default)]
pub(crate) struct Walkthrough {
    /// The serial of the game whose review is open.
    pub open_for: Option<u64>,
    /// Of the move on show, if the review faults it.
    pub fault: Option<FaultOnShow>,
    pub sideline: Option<Sideline>,
    was_running: bool,
}

pub(crate) struct FaultOnShow {
    place: GameNode,
    review: MoveReview,
    pub judgement: Judgement,
    /// With its number.
    pub name: String,
    /// It does not give the better move away.
    pub explanation: Explanation,
    pub has_refutation: bool,
}

/// It has the board in the game's place.
pub(crate) enum Sideline {
    Retry(Box<Solving>),
    /// With the moves to come, the last first, and the time of the next.
    Playback {
        table: Box<SandboxGame>,
        title: &'static str,
        text: String,
        moves: Vec<Move>,
        due: Instant,
    },
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum ReviewCommand {
    TryAgain,
    Refutation,
    Answer,
    Hint,
    /// From a sideline to the review, or from that to the game.
    Close,
}

/// The player's own, if he played the computer.
pub(crate) fn mistakes(review: &Review, current: &CurrentGame) -> Vec<NodeId> {
    let game = current.game();
    let has_humans =
        game.variant().players().iter().any(|&player| current.session.computer(player).is_none());
    let own = review
        .moves
        .iter()
        .filter(|reviewed| !has_humans || current.session.computer(reviewed.mover).is_none());
    own.filter(|reviewed| reviewed.review.judgement().is_some()).map(|reviewed| reviewed.node).collect()
}

/// After the last comes the first.
fn next_mistake(review: &Review, current: &CurrentGame, step: i8) -> Option<NodeId> {
    let (mut nodes, here) = (mistakes(review, current), current.game().current());
    if step < 0 {
        nodes.reverse();
    }
    let is_beyond = |node: &&NodeId| if step < 0 { **node < here } else { **node > here };
    nodes.iter().find(is_beyond).or(nodes.first()).copied()
}

fn game_before(current: &CurrentGame) -> Game {
    let mut game = current.game().clone();
    game.go_to(game.parent(game.current()).unwrap_or(Game::ROOT));
    game
}

impl FaultOnShow {
    fn new(current: &CurrentGame, review: &MoveReview, settings: &Settings) -> Option<FaultOnShow> {
        let (judgement, mut game, place) = (review.judgement()?, game_before(current), current.place());
        let (before, reason) = (game.position().clone(), review.reason(game.position()));
        let explanation = match &reason {
            Reason::Misses(tactic) => Explanation {
                text: format!("This misses {}. Can you find it?", tactic.name()),
                marks: Vec::new(),
            },
            _ => Explanation {
                text: review.explain(&reason, &before, settings.notation),
                marks: review.marks(&reason, &before, settings.signals()),
            },
        };
        let has_refutation = !matches!(reason, Reason::Misses(_)) && review.played.moves.len() > 1;
        let name = describe_node(&mut game, place.node, settings.notation);
        Some(FaultOnShow { place, review: review.clone(), judgement, name, explanation, has_refutation })
    }

    fn sideline(&self, command: ReviewCommand, current: &CurrentGame, settings: &Settings) -> Sideline {
        let (style, review) = (settings.notation, &self.review);
        let (game, title, moves) = match command {
            ReviewCommand::Refutation => {
                (current.game().clone(), "The refutation", &review.played.moves[1..])
            }
            ReviewCommand::Answer => (game_before(current), "The better move", &review.best.moves[..]),
            _ => {
                return Sideline::Retry(Box::new(Solving::new(
                    game_before(current),
                    review.best.clone(),
                    1,
                    true,
                )));
            }
        };
        let moves = &moves[..moves.len().min(PLIES_PLAYED)];
        let point = Tactic::find(game.position(), &review.best).filter(|_| command == ReviewCommand::Answer);
        let point = point.map(|tactic| capitalised(&tactic.describe(style)) + ".\n");
        let text = point.unwrap_or_default() + &numbered_line(game.position(), moves, style);
        let moves = moves.iter().rev().copied().collect();
        Sideline::Playback {
            table: Box::new(SandboxGame::new(game)),
            title,
            text,
            moves,
            due: Instant::now() + PAUSE,
        }
    }
}

pub(crate) fn listen(
    (mut controls, mut wishes, mut inputs): (
        MessageReader<Control>,
        MessageReader<ReviewCommand>,
        MessageReader<BoardInput>,
    ),
    (current, settings, waker): (Res<CurrentGame>, Res<Settings>, Res<Waker>),
    (mut walkthrough, mut review): (ResMut<Walkthrough>, ResMut<Review>),
    mut commands: MessageWriter<GameCommand>,
) {
    let mut wishes: Vec<_> = wishes.read().copied().collect();
    for &control in controls.read() {
        match control {
            Control::Review | Control::Mistake(_) if walkthrough.open_for.is_none() => {
                review.start(&current, &waker);
                (walkthrough.open_for, walkthrough.was_running) = (Some(current.serial), true);
            }
            Control::Review => review.start(&current, &waker),
            Control::Mistake(step) => {
                commands.write_batch(next_mistake(&review, &current, step).map(GameCommand::GoTo));
            }
            Control::Cancel if walkthrough.sideline.is_some() => wishes.push(ReviewCommand::Close),
            Control::Hint if walkthrough.sideline.is_some() => wishes.push(ReviewCommand::Hint),
            _ => {}
        }
    }
    // A review that is ready opens at the first mistake, unless the player is looking at some move already.
    if walkthrough.was_running != review.is_running() {
        walkthrough.was_running = review.is_running();
        let is_ready = !review.is_running() && walkthrough.open_for.is_some() && current.is_live();
        commands.write_batch(
            mistakes(&review, &current).first().filter(|_| is_ready).map(|&node| GameCommand::GoTo(node)),
        );
    }
    for wish in wishes {
        let Walkthrough { sideline, fault, open_for, .. } = &mut *walkthrough;
        match (wish, sideline.as_mut()) {
            (ReviewCommand::Close, Some(_)) => *sideline = None,
            (ReviewCommand::Close, None) => {
                *open_for = None;
                review.is_running().then(|| review.cancel());
            }
            (ReviewCommand::Hint, Some(Sideline::Retry(solving))) => solving.give_hint(),
            (ReviewCommand::TryAgain, Some(Sideline::Retry(solving))) if !solving.is_over() => {
                solving.try_again()
            }
            (ReviewCommand::Hint, _) => {}
            _ => *sideline = fault.as_ref().map(|fault| fault.sideline(wish, &current, &settings)),
        }
    }
    for &input in inputs.read() {
        if let Some(Sideline::Retry(solving)) = &mut walkthrough.sideline {
            solving.handle(input, &waker);
        }
    }
}

pub(crate) fn follow(
    (current, review, settings, waker): (Res<CurrentGame>, Res<Review>, Res<Settings>, Res<Waker>),
    (mut walkthrough, mut advice, mut redraw): (ResMut<Walkthrough>, ResMut<Advice>, ResMut<Redraw>),
) {
    let (here, state) = (current.place(), walkthrough.bypass_change_detection());
    state.open_for = state.open_for.filter(|&serial| serial == here.serial);
    let wanted =
        review.of(here.node).filter(|review| state.open_for.is_some() && review.judgement().is_some());
    let mut has_changed =
        state.fault.as_ref().map(|fault| (fault.place, &fault.review)) != wanted.map(|review| (here, review));
    if has_changed {
        (state.fault, state.sideline) =
            (wanted.and_then(|review| FaultOnShow::new(&current, review, &settings)), None);
    }
    // Advice would be of the game's position, which is not the one on show.
    if state.sideline.is_some() && advice.kind().is_some() {
        advice.dismiss();
    }
    match &mut state.sideline {
        Some(Sideline::Retry(solving)) => has_changed |= solving.update(&waker),
        Some(Sideline::Playback { table, moves, due, .. }) if !moves.is_empty() => {
            if Instant::now() >= *due {
                has_changed |= moves.pop().is_some_and(|mv| table.play(mv));
                *due = Instant::now() + PAUSE * 3 / 2;
            }
            redraw.wake_after(due.saturating_duration_since(Instant::now()));
        }
        _ => {}
    }
    if has_changed {
        walkthrough.set_changed();
    }
}

impl Sideline {
    pub(crate) fn describe(&self, settings: &Settings) -> BoardState {
        match self {
            Sideline::Retry(solving) => solving.describe(settings),
            Sideline::Playback { table, .. } => {
                BoardState { movable: Vec::new(), ..table.describe(settings.notation, settings.signals()) }
            }
        }
    }
}
