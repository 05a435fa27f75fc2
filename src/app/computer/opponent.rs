//! The computer as an opponent, and as an adviser.

use std::sync::PoisonError;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use bevy::prelude::*;

use super::coach::{Advice, AdviceKind};
use super::review::Review;
use super::state::{Computer, RunningSearch, SearchKind, threads};
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameCommand};
use crate::app::notices::Notices;
use crate::app::platform::{Job, Redraw, Waker, Worker};
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::coach::in_words;
use crate::engine::tablebase::Material;
use crate::engine::{Analysis, Limits, SkillLevel, accepts_draw};
use crate::rules::{Game, Position};
use crate::session::PlayerAction;

/// A quicker reply would land before the move that it answers has been seen.
const LEAST_REPLY_TIME: Duration = Duration::from_millis(500);
const DRAW_TIME: Duration = Duration::from_millis(500);
const HINT_TIME: Duration = Duration::from_millis(600);
/// Analysis rests after this, so that a window left alone does too.
const ANALYSIS_TIME: Duration = Duration::from_secs(30);
const LINES: usize = 3;
const MOVES_SHOWN: usize = 6;
/// With less than this on its clock, the computer does not stop to build a table.
const TIME_FOR_A_TABLE: Duration = Duration::from_secs(120);

pub(crate) fn listen(
    mut controls: MessageReader<Control>,
    (current, screen, settings): (Res<CurrentGame>, Res<State<Screen>>, Res<Settings>),
    mut computer: ResMut<Computer>,
    mut commands: MessageWriter<GameCommand>,
    mut redraw: ResMut<Redraw>,
    mut notices: ResMut<Notices>,
) {
    for control in controls.read().filter(|_| *screen.get() == Screen::Play) {
        if *control == Control::Analyse {
            computer.analysing ^= true;
        }
    }
    let Some(RunningSearch {
        wanted: wanted @ (SearchKind::Reply(place, _) | SearchKind::Draw(place, _)),
        job,
        since,
    }) = &computer.search
    else {
        return;
    };
    if let Some(wait) =
        LEAST_REPLY_TIME.checked_sub(since.elapsed()).filter(|_| current.session.clocks().is_none())
    {
        return redraw.wake_after(wait);
    }
    let (wanted, place) = (*wanted, *place);
    let Some((analysis, _)) = job.poll() else { return };
    if let Some(warning) = &analysis.warning {
        notices.warn(warning);
    }
    let (game, position) = (current.game(), current.session.live_position());
    let reply = if let SearchKind::Draw(_, player) = wanted {
        // Among three, the search was made from his own view.
        let is_other_view = game.variant().players().len() == 2 && position.turn() != player;
        let score = if is_other_view { -analysis.score() } else { analysis.score() };
        let accepts = accepts_draw(score, position.round(), *game.start() != Position::start(game.variant()));
        Some((player, if accepts { PlayerAction::AgreeToDraw } else { PlayerAction::DeclineDraw }))
    } else {
        if computer.resign_counters.0 != place.serial {
            computer.resign_counters = (place.serial, default());
        }
        let resigns = computer.resign_counters.1[position.turn().index()].count(analysis.score())
            && settings.computer_resigns;
        analysis
            .best_move()
            .map(|mv| (position.turn(), if resigns { PlayerAction::Resign } else { PlayerAction::Move(mv) }))
    };
    commands.write_batch(reply.map(|(player, act)| GameCommand::Reply(place, player, act)));
}

pub(crate) fn think(
    (current, screen, settings): (Res<CurrentGame>, Res<State<Screen>>, Res<Settings>),
    (review, advice, waker): (Res<Review>, Res<Advice>, Res<Waker>),
    mut computer: ResMut<Computer>,
    mut notices: ResMut<Notices>,
) {
    let here = current.place();
    let may_advise = *screen.get() == Screen::Play && !review.is_running();
    let (session, live) = (&current.session, current.live_place());
    let asked = session.draw_awaits().filter(|&player| session.computer(player).is_some());
    let on_turn =
        current.computer_on_turn().filter(|_| *screen.get() == Screen::Play || session.clocks().is_some());
    let duty = asked.map(|player| SearchKind::Draw(live, player)).or(on_turn
        .filter(|_| advice.kind() != Some(AdviceKind::Blunder))
        .map(|level| SearchKind::Reply(live, level)));
    let wanted = match duty {
        Some(_) => duty,
        None if may_advise && computer.analysing => Some(SearchKind::Analysis(here)),
        None => matches!(advice.kind(), Some(AdviceKind::Hint(_))).then_some(SearchKind::Hint(here)),
    };
    if wanted != computer.search.as_ref().map(|search| search.wanted) {
        computer.opinion = None;
        computer.search = wanted.map(|wanted| RunningSearch {
            wanted,
            job: start(wanted, &current, &computer, &waker),
            since: Instant::now(),
        });
    }
    let advice = computer
        .search
        .as_ref()
        .filter(|search| matches!(search.wanted, SearchKind::Hint(_) | SearchKind::Analysis(_)));
    if let Some((analysis, _)) = advice.and_then(|search| search.job.poll()) {
        if let Some(warning) = &analysis.warning {
            notices.warn(warning);
        }
        let mut game = Game::new(current.position().clone());
        let mut line = |line: &crate::engine::Line| {
            in_words(&mut game, &line.moves[..line.moves.len().min(MOVES_SHOWN)], settings.notation)
        };
        let words = analysis.lines.iter().map(|each| line(each).join(", ")).collect();
        computer.opinion = Some((analysis, words));
    }
}

fn start(wanted: SearchKind, current: &CurrentGame, computer: &Computer, waker: &Waker) -> Job<Analysis> {
    let mut game = current.game().clone();
    let limits = match wanted {
        SearchKind::Reply(place, level) => {
            game.go_to(place.node);
            let clock = current.session.clocks().map(|clocks| {
                (clocks.left(game.position().turn(), Instant::now()), clocks.control.increment)
            });
            let seed =
                SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u64 | 1;
            Limits { clock, seed, threads: threads(), ..Limits::for_level(level) }
        }
        SearchKind::Draw(place, player) => {
            game.go_to(place.node);
            if game.variant().players().len() > 2 && game.position().turn() != player {
                game = Game::new(game.position().with_turn(player));
            }
            Limits { time: Some(DRAW_TIME), threads: threads(), ..Limits::default() }
        }
        SearchKind::Hint(_) => Limits { time: Some(HINT_TIME), threads: threads(), ..Limits::default() },
        SearchKind::Analysis(_) => {
            Limits { time: Some(ANALYSIS_TIME), lines: LINES, threads: threads(), ..Limits::default() }
        }
    };
    let (engine, tablebase) = (computer.engine.clone(), computer.tablebase.clone());
    Job::start(waker, move |worker: &Worker<Analysis>| {
        let wants_table = matches!(wanted, SearchKind::Reply(_, SkillLevel::MASTER))
            && limits.clock.is_none_or(|clock| clock.0 > TIME_FOR_A_TABLE);
        if let Some(material) = Material::of(game.position()).filter(|_| wants_table) {
            let _ = tablebase.build(game.variant(), material, &worker.stop, |_, _| {});
        }
        engine.lock().unwrap_or_else(PoisonError::into_inner).think(&game, &limits, &worker.stop, |so_far| {
            if matches!(wanted, SearchKind::Analysis(_)) {
                worker.send(so_far.clone());
            }
        })
    })
}
