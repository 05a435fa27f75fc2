//! Advice during a game: the hint, what is threatened, and "are you sure?".

use bevy::prelude::*;

use super::state::{Computer, SearchKind};
use crate::app::board::TransientMarks;
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameNode};
use crate::app::platform::{Job, Waker};
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::coach::{HINT_STEPS, Reason, explain_threat, find_threat, hint, review_move};
use crate::diagram::{Explanation, Mark};
use crate::engine::{Engine, Judgement, Line};
use crate::models::Rgb;
use crate::rules::{Action, Brush};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AdviceKind {
    /// With its step, from 1.
    Hint(u8),
    Threat,
    /// The player has moved, and the computer waits to hear whether he means it.
    Blunder,
}

#[derive(Resource, Default)]
pub(crate) struct Advice {
    pub asked: Option<(GameNode, AdviceKind)>,
    job: Option<Job<Option<Explanation>>>,
    /// Nothing while it is being worked out.
    pub answer: Option<Explanation>,
    /// The last position whose move was checked for a blunder.
    checked: Option<GameNode>,
}

impl Advice {
    pub(crate) fn dismiss(&mut self) {
        *self = Advice { checked: self.checked, ..default() };
    }

    fn ask(&mut self, place: GameNode, kind: AdviceKind, job: Option<Job<Option<Explanation>>>) {
        *self = Advice { asked: Some((place, kind)), job, answer: None, checked: self.checked };
    }

    /// Most moves are no blunders, and the check of those must not be seen.
    pub(crate) fn is_shown(&self) -> bool {
        self.kind().is_some_and(|kind| kind != AdviceKind::Blunder || self.answer.is_some())
    }

    pub(crate) fn kind(&self) -> Option<AdviceKind> {
        Some(self.asked?.1)
    }
}

pub(crate) fn listen(
    mut controls: MessageReader<Control>,
    (current, screen, settings, waker): (Res<CurrentGame>, Res<State<Screen>>, Res<Settings>, Res<Waker>),
    mut advice: ResMut<Advice>,
) {
    let (here, is_on) = (current.place(), current.game().outcome().is_none() && !current.awaits_computer());
    for control in controls.read().filter(|_| *screen.get() == Screen::Play) {
        match (control, advice.kind()) {
            (Control::Hint, Some(AdviceKind::Hint(HINT_STEPS)))
            | (Control::Threat, Some(AdviceKind::Threat))
            | (Control::Cancel, Some(_)) => advice.dismiss(),
            (Control::Review, Some(AdviceKind::Hint(_) | AdviceKind::Threat)) => advice.dismiss(),
            (Control::Hint, Some(AdviceKind::Hint(step))) => {
                advice.ask(here, AdviceKind::Hint(step + 1), None)
            }
            (Control::Hint, _) if is_on => advice.ask(here, AdviceKind::Hint(1), None),
            (Control::Threat, _) if is_on => {
                let (position, style, colour) =
                    (current.position().clone(), settings.notation, settings.signals().danger);
                let job = Job::start(&waker, move |worker| {
                    let threat = find_threat(&mut Engine::new(), &position, &worker.stop);
                    Some(explain_threat(&position, threat.as_ref(), style, colour))
                });
                advice.ask(here, AdviceKind::Threat, Some(job));
            }
            _ => {}
        }
    }
}

/// A clock would run while the player reads, so this is for games without one.
pub(crate) fn check_for_blunder(
    (current, settings, waker): (Res<CurrentGame>, Res<Settings>, Res<Waker>),
    mut advice: ResMut<Advice>,
) {
    let (here, session) = (current.place(), &current.session);
    if advice.asked.is_some_and(|(place, _)| place != here) {
        // A move that is taken back and made again is checked again.
        *advice = Advice {
            checked: advice
                .checked
                .filter(|&place| place == current.live_place() && advice.kind() != Some(AdviceKind::Blunder)),
            ..default()
        };
    }
    let is_wanted = settings.asks_before_blunders && session.clocks().is_none() && current.awaits_computer();
    let Some(Action::Move(played)) =
        current.game().action(here.node).filter(|_| is_wanted && advice.checked != Some(here))
    else {
        return;
    };
    if session.computer(played.player).is_some() {
        return;
    }
    let (mut game, style, signals) = (current.game().clone(), settings.notation, settings.signals());
    let job = Job::start(&waker, move |worker| {
        game.go_to(game.parent(here.node)?);
        let review = review_move(&mut Engine::new(), &game, played.mv, &worker.stop)?;
        let (review, before) =
            (Some(review).filter(|review| review.judgement() == Some(Judgement::Blunder))?, game.position());
        // A missed chance that does no harm is left to the review.
        let reason =
            review.refutation(before).or((review.played.score.share() < 0.4).then_some(Reason::Line))?;
        Some(Explanation {
            text: review.explain(&reason, before, style),
            marks: review.marks(&reason, before, signals),
        })
    });
    advice.checked = Some(here);
    advice.ask(here, AdviceKind::Blunder, Some(job));
}

pub(crate) fn collect(mut advice: ResMut<Advice>) {
    match advice.job.as_ref().and_then(Job::poll) {
        Some((None, _)) => advice.dismiss(),
        Some((answer, _)) => (advice.answer, advice.job) = (answer, None),
        None => {}
    }
}

pub(crate) fn show_on_board(
    (computer, current, settings, screen): (
        Res<Computer>,
        Res<CurrentGame>,
        Res<Settings>,
        Res<State<Screen>>,
    ),
    (mut advice, mut transient): (ResMut<Advice>, ResMut<TransientMarks>),
) {
    if !computer.is_changed() && !advice.is_changed() && !screen.is_changed() {
        return;
    }
    let (lines, blue) =
        (computer.opinion.iter().flat_map(|(analysis, _)| &analysis.lines), Rgb::brush(Brush::Blue));
    if let Some(AdviceKind::Hint(step)) = advice.kind() {
        let best = lines.clone().next();
        advice.bypass_change_detection().answer =
            best.and_then(|line| hint(current.position(), line, step, settings.notation, blue));
    }
    let is_analysing =
        computer.search.as_ref().is_some_and(|search| matches!(search.wanted, SearchKind::Analysis(_)));
    let arrow = |(line, weight): (&Line, f32)| {
        Some(Mark::for_move(current.position(), *line.moves.first()?, blue, weight))
    };
    let arrows = lines.zip([1.0, 0.3, 0.0]).filter(|_| is_analysing).filter_map(arrow);
    let marks = advice.answer.iter().flat_map(|answer| answer.marks.clone());
    transient.advice = arrows.chain(marks).filter(|_| *screen.get() == Screen::Play).collect();
}
