//! Advice during a game: a hint, what is threatened, and "Are you sure?" after a blunder.
//!
//! A threat and a blunder are each worked out by a job of their own. A hint has none: it is read from the
//! best line that the [`Computer`] finds while a hint is wanted.

use bevy::prelude::*;

use super::state::{Computer, SearchKind};
use crate::app::board::TransientMarks;
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameNode};
use crate::app::platform::{Job, Waker};
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::coach::{HINT_STEPS, MoveReview, Reason, explain_threat, find_threat, hint, review_move};
use crate::diagram::{Explanation, Mark};
use crate::engine::{Engine, Judgement, Line};
use crate::models::{MarkColours, Rgb};
use crate::notation::NotationStyle;
use crate::rules::{Action, Brush, Move, Position};

/// A player whose share of the evaluation bar, from 0 to 1, is below this stands clearly worse.
const WORSE_SHARE: f32 = 0.4;

/// The weights of the arrows for the lines of the analysis, from the best line's to the third's.
const ARROW_WEIGHTS: [f32; 3] = [1.0, 0.3, 0.0];

/// The advice that is being worked out or shown. There is at most one piece of it at a time.
#[derive(Resource, Default)]
pub(crate) struct Advice {
    request: Option<AdviceRequest>,
    job: Option<AdviceJob>,
    /// The words and marks to show, or `None` while they are being worked out.
    pub answer: Option<Explanation>,
    /// The position after the last move that was checked for a blunder, so that it is checked only once.
    last_checked: Option<GameNode>,
}

/// What a piece of advice is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AdviceKind {
    /// A hint with its step: 1 gives the idea, 2 the piece and 3 the move.
    Hint(u8),
    /// What an opponent threatens.
    Threat,
    /// The player has moved, and the computer holds back its reply: first while the move is checked, and
    /// then, if it is a blunder, until the player says whether they mean it.
    Blunder,
}

/// Which advice is wanted, and for which position.
#[derive(Clone, Copy)]
struct AdviceRequest {
    node: GameNode,
    kind: AdviceKind,
}

/// Works out a piece of advice on another thread. It gives `None` if there is nothing to say.
type AdviceJob = Job<Option<Explanation>>;

impl Advice {
    /// Returns the kind of advice that is being worked out or shown, if any is.
    pub(crate) fn kind(&self) -> Option<AdviceKind> {
        self.request.map(|request| request.kind)
    }

    /// Returns whether the player should see the advice's card.
    pub(crate) fn is_shown(&self) -> bool {
        match self.kind() {
            None => false,
            // Most moves are no blunders, so nothing is shown while a move is being checked.
            Some(AdviceKind::Blunder) => self.answer.is_some(),
            Some(AdviceKind::Hint(_) | AdviceKind::Threat) => true,
        }
    }

    /// Removes the advice, and stops any work on it.
    pub(crate) fn dismiss(&mut self) {
        self.request = None;
        self.job = None;
        self.answer = None;
    }

    /// Replaces the advice by a request whose answer is still to come.
    fn ask(&mut self, node: GameNode, kind: AdviceKind, job: Option<AdviceJob>) {
        self.request = Some(AdviceRequest { node, kind });
        self.job = job;
        self.answer = None;
    }

    /// Dismisses the advice because the player has left the position that it is about.
    fn dismiss_as_stale(&mut self, live: GameNode) {
        // A move that is taken back and made again must be checked again.
        let is_check_settled = self.last_checked == Some(live) && self.kind() != Some(AdviceKind::Blunder);
        if !is_check_settled {
            self.last_checked = None;
        }
        self.dismiss();
    }
}

/// Asks for advice or dismisses it, as the controls of the Play screen demand.
pub(super) fn handle_controls(
    mut controls: MessageReader<Control>,
    current: Res<CurrentGame>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    waker: Res<Waker>,
    mut advice: ResMut<Advice>,
) {
    if *screen.get() != Screen::Play {
        controls.clear();
        return;
    }
    let here = current.shown_node();
    let can_advise = current.game().outcome().is_none() && !current.awaits_opponent();

    for control in controls.read() {
        match (control, advice.kind()) {
            // Asking once more for advice that is fully shown dismisses it.
            (Control::Hint, Some(AdviceKind::Hint(HINT_STEPS))) => advice.dismiss(),
            (Control::Threat, Some(AdviceKind::Threat)) => advice.dismiss(),
            (Control::Cancel, Some(_)) => advice.dismiss(),
            (Control::Review, Some(AdviceKind::Hint(_) | AdviceKind::Threat)) => advice.dismiss(),
            (Control::Hint, Some(AdviceKind::Hint(step))) => {
                advice.ask(here, AdviceKind::Hint(step + 1), None)
            }
            (Control::Hint, _) if can_advise => advice.ask(here, AdviceKind::Hint(1), None),
            (Control::Threat, _) if can_advise => {
                let job = start_threat_search(current.position().clone(), &settings, &waker);
                advice.ask(here, AdviceKind::Threat, Some(job));
            }
            _ => {}
        }
    }
}

/// Starts looking for what threatens the player to move.
fn start_threat_search(position: Position, settings: &Settings, waker: &Waker) -> AdviceJob {
    let style = settings.notation;
    let colour = settings.mark_colours().danger;
    Job::start(waker, move |worker| {
        let threat = find_threat(&mut Engine::new(), &position, &worker.stop);
        Some(explain_threat(&position, threat.as_ref(), style, colour))
    })
}

/// Dismisses advice about a position that is not visible any more. Then, if the player has just moved
/// against the computer, starts checking whether that move is a blunder.
pub(super) fn check_for_blunder(
    current: Res<CurrentGame>,
    settings: Res<Settings>,
    waker: Res<Waker>,
    mut advice: ResMut<Advice>,
) {
    let here = current.shown_node();
    if advice.request.is_some_and(|request| request.node != here) {
        advice.dismiss_as_stale(current.live_node());
    }

    // A clock would run while the player reads the warning, so a game with clocks has no warnings. Nor has a
    // game by link, whose move has been sent already.
    let warns_of_blunders =
        settings.asks_before_blunders && current.session.clocks().is_none() && current.remote.is_none();
    if !warns_of_blunders || !current.awaits_opponent() || advice.last_checked == Some(here) {
        return;
    }
    let Some(Action::Move(played)) = current.game().action(here.node) else { return };
    let is_computers_move = current.session.computer_level(played.player).is_some();
    if is_computers_move {
        return;
    }

    let job = start_blunder_check(&current, played.mv, &settings, &waker);
    advice.last_checked = Some(here);
    advice.ask(here, AdviceKind::Blunder, Some(job));
}

/// Starts a review of `mv`, the move that has led to the visible position.
fn start_blunder_check(current: &CurrentGame, mv: Move, settings: &Settings, waker: &Waker) -> AdviceJob {
    let mut game = current.game().clone();
    let style = settings.notation;
    let colours = settings.mark_colours();
    Job::start(waker, move |worker| {
        let node_before = game.parent(game.current())?;
        game.go_to(node_before);
        let review = review_move(&mut Engine::new(), &game, mv, &worker.stop)?;
        explain_blunder(&review, game.position(), style, colours)
    })
}

/// Explains why a move from the position `before` is a blunder. Returns `None` if it deserves no warning.
fn explain_blunder(
    review: &MoveReview,
    before: &Position,
    style: NotationStyle,
    colours: MarkColours,
) -> Option<Explanation> {
    if review.judgement() != Some(Judgement::Blunder) {
        return None;
    }
    let reason = match review.refutation(before) {
        Some(refutation) => refutation,
        None if review.played.score.expected_points() < WORSE_SHARE => Reason::NoSimpleTactic,
        // A missed chance that does no harm is left to the review after the game.
        None => return None,
    };
    Some(Explanation {
        text: review.explain(&reason, before, style),
        marks: review.marks(&reason, before, colours),
    })
}

/// Takes the answer from the advice's job, once it has finished.
pub(super) fn collect_answer(mut advice: ResMut<Advice>) {
    let Some(answer) = advice.job.as_ref().and_then(Job::poll) else { return };
    if answer.is_none() {
        advice.dismiss();
        return;
    }
    advice.answer = answer;
    advice.job = None;
}

/// Words the hint from the computer's best line, and marks the advice and the analysis on the board.
pub(super) fn show_on_board(
    computer: Res<Computer>,
    current: Res<CurrentGame>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    mut advice: ResMut<Advice>,
    mut transient_marks: ResMut<TransientMarks>,
) {
    if !computer.is_changed() && !advice.is_changed() && !screen.is_changed() {
        return;
    }
    let position = current.position();
    let blue = Rgb::brush(Brush::Blue);
    let lines: &[Line] = match &computer.latest_analysis {
        Some((analysis, _)) => &analysis.lines,
        None => &[],
    };

    if let Some(AdviceKind::Hint(step)) = advice.kind() {
        let answer = lines.first().and_then(|best| hint(position, best, step, settings.notation, blue));
        // The hint only follows from the request and the analysis, so it does not count as a change.
        advice.bypass_change_detection().answer = answer;
    }

    let mut marks = Vec::new();
    if *screen.get() == Screen::Play {
        if matches!(computer.search_kind(), Some(SearchKind::Analysis(_))) {
            marks = analysis_arrows(position, lines, blue);
        }
        if let Some(answer) = &advice.answer {
            marks.extend_from_slice(&answer.marks);
        }
    }
    transient_marks.advice = marks;
}

/// Returns an arrow for the first move of each line. The better the line, the bolder its arrow.
fn analysis_arrows(position: &Position, lines: &[Line], colour: Rgb) -> Vec<Mark> {
    let mut arrows = Vec::new();
    for (line, weight) in lines.iter().zip(ARROW_WEIGHTS) {
        if let Some(&first_move) = line.moves.first() {
            arrows.push(Mark::for_move(position, first_move, colour, weight));
        }
    }
    arrows
}
