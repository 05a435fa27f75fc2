//! Decides in every frame which search the engine should be running, and starts it.
//!
//! There is one search at a time. In falling order of priority it is for an answer to a draw offer, a move,
//! the analysis or a hint. When another search is wanted, the old one is dropped, which stops it.

use std::sync::PoisonError;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use bevy::prelude::*;

use super::advice::{Advice, AdviceKind};
use super::review::Review;
use super::state::{Computer, RunningSearch, SearchKind};
use crate::app::controls::Control;
use crate::app::game::CurrentGame;
use crate::app::notices::Notices;
use crate::app::platform::{Job, Waker, Worker};
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::coach::moves_in_display_notation;
use crate::engine::tablebase::Material;
use crate::engine::{Analysis, Limits, SkillLevel};
use crate::notation::NotationStyle;
use crate::rules::{Game, Position};

/// How long the computer thinks about a draw offer.
const DRAW_TIME: Duration = Duration::from_millis(500);

/// How long the computer thinks before it gives a hint.
const HINT_TIME: Duration = Duration::from_millis(600);

/// How long a position is analysed. The limit stops an unattended window from using the CPU forever.
const ANALYSIS_TIME: Duration = Duration::from_secs(30);

/// How many of the best lines the analysis finds.
const ANALYSIS_LINES: usize = 3;

/// How many plies of each line are written out.
const PLIES_SHOWN: usize = 6;

/// The computer stops to build an endgame table only with more than this on its clock.
const TIME_FOR_A_TABLE: Duration = Duration::from_secs(120);

/// The most threads that a search uses, however many cores there are.
const MOST_THREADS: usize = 8;

/// Switches the analysis on or off when the player asks for that on the Play screen.
pub(super) fn toggle_analysis(
    mut controls: MessageReader<Control>,
    screen: Res<State<Screen>>,
    mut computer: ResMut<Computer>,
) {
    for &control in controls.read() {
        if control == Control::Analyse && *screen.get() == Screen::Play {
            computer.is_analysing = !computer.is_analysing;
        }
    }
}

/// Starts the search that is wanted now, and collects the lines that a hint or the analysis has found.
pub(super) fn update_search(
    current: Res<CurrentGame>,
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    review: Res<Review>,
    advice: Res<Advice>,
    waker: Res<Waker>,
    mut computer: ResMut<Computer>,
    mut notices: ResMut<Notices>,
) {
    let screen = *screen.get();
    let should_analyse =
        computer.is_analysing && screen == Screen::Play && !review.is_running() && current.allows_help();
    let wanted = search_as_opponent(&current, screen, &advice)
        .or_else(|| search_as_adviser(&current, should_analyse, &advice));

    if wanted != computer.search_kind() {
        computer.latest_analysis = None;
        computer.search = wanted.map(|kind| start_search(kind, &current, &computer, &waker));
    }

    let Some(analysis) = poll_adviser(&computer) else { return };
    if let Some(warning) = &analysis.warning {
        notices.warn(warning);
    }
    let written_lines = write_lines(&analysis, current.position(), settings.notation);
    computer.latest_analysis = Some((analysis, written_lines));
}

/// Returns the search that the game is waiting for, if any: an answer to a draw offer, or a move.
fn search_as_opponent(current: &CurrentGame, screen: Screen, advice: &Advice) -> Option<SearchKind> {
    let session = &current.session;
    let live = current.live_node();

    if let Some(player) = session.player_to_answer_draw()
        && session.computer_level(player).is_some()
    {
        return Some(SearchKind::Draw(live, player));
    }

    let level = current.computer_to_move()?;
    // Without a clock the game waits while the player is on another screen.
    let is_game_running = screen == Screen::Play || session.clocks().is_some();
    let may_be_taken_back = advice.kind() == Some(AdviceKind::Blunder);
    if !is_game_running || may_be_taken_back {
        return None;
    }
    Some(SearchKind::Reply(live, level))
}

/// Returns the search that the player has asked for, if any. The analysis also serves for a hint.
fn search_as_adviser(current: &CurrentGame, should_analyse: bool, advice: &Advice) -> Option<SearchKind> {
    if should_analyse {
        Some(SearchKind::Analysis(current.shown_node()))
    } else if matches!(advice.kind(), Some(AdviceKind::Hint(_))) {
        Some(SearchKind::Hint(current.shown_node()))
    } else {
        None
    }
}

/// Returns what a search for a hint or for the analysis has found since it was last asked.
fn poll_adviser(computer: &Computer) -> Option<Analysis> {
    let search = computer.search.as_ref()?;
    if !matches!(search.kind, SearchKind::Hint(_) | SearchKind::Analysis(_)) {
        return None;
    }
    search.job.poll()
}

/// Writes the start of each line of an analysis of `position`, with commas between the moves.
fn write_lines(analysis: &Analysis, position: &Position, style: NotationStyle) -> Vec<String> {
    let mut game = Game::new(position.clone());
    let mut written = Vec::new();
    for line in &analysis.lines {
        let plies = line.moves.len().min(PLIES_SHOWN);
        written.push(moves_in_display_notation(&mut game, &line.moves[..plies], style).join(", "));
    }
    written
}

/// Starts a search of this kind on another thread.
fn start_search(
    kind: SearchKind,
    current: &CurrentGame,
    computer: &Computer,
    waker: &Waker,
) -> RunningSearch {
    let game = game_to_search(kind, current);
    let limits = search_limits(kind, &game, current);
    let engine = computer.engine.clone();
    let tables = computer.tablebases.clone();

    let job = Job::start(waker, move |worker: &Worker<Analysis>| {
        if may_build_table(kind, &limits)
            && let Some(material) = Material::from_position(game.position())
        {
            // If the table cannot be built, the engine searches without it.
            let _ = tables.build(game.variant(), material, &worker.stop, |_, _| {});
        }

        let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
        engine.think(&game, &limits, &worker.stop, |so_far| {
            if matches!(kind, SearchKind::Analysis(_)) {
                worker.send(so_far.clone());
            }
        })
    });
    RunningSearch { kind, job, started_at: Instant::now() }
}

/// Returns a game whose cursor is at the position that is to be searched.
fn game_to_search(kind: SearchKind, current: &CurrentGame) -> Game {
    let mut game = current.game().clone();
    match kind {
        SearchKind::Reply(live, _) => game.go_to(live.node),
        SearchKind::Draw(live, player) => {
            game.go_to(live.node);
            // A score is from the view of the player to move. Among three players it cannot be turned
            // into another's, so the one who must answer is given the move.
            if game.variant().players().len() > 2 && game.position().turn() != player {
                game = Game::new(game.position().with_turn(player));
            }
        }
        SearchKind::Hint(_) | SearchKind::Analysis(_) => {}
    }
    game
}

/// Returns the limits for a search of this kind at the cursor of `game`.
fn search_limits(kind: SearchKind, game: &Game, current: &CurrentGame) -> Limits {
    let threads = search_threads();
    match kind {
        SearchKind::Reply(_, level) => {
            let clock = current.session.clocks().map(|clocks| {
                let time_left = clocks.time_left(game.position().turn(), Instant::now());
                (time_left, clocks.control.increment)
            });
            Limits { clock, seed: opening_seed(), threads, ..Limits::for_level(level) }
        }
        SearchKind::Draw(..) => Limits { time: Some(DRAW_TIME), threads, ..Limits::default() },
        SearchKind::Hint(_) => Limits { time: Some(HINT_TIME), threads, ..Limits::default() },
        SearchKind::Analysis(_) => {
            Limits { time: Some(ANALYSIS_TIME), line_count: ANALYSIS_LINES, threads, ..Limits::default() }
        }
    }
}

/// Returns whether a search may first build an endgame table. Only a search for a move at the
/// master's level may, and only with enough time on the clock.
fn may_build_table(kind: SearchKind, limits: &Limits) -> bool {
    let is_masters_move = matches!(kind, SearchKind::Reply(_, SkillLevel::MASTER));
    let has_time = limits.clock.is_none_or(|(time_left, _)| time_left > TIME_FOR_A_TABLE);
    is_masters_move && has_time
}

/// Returns a seed from the time of day, so that the computer varies its openings.
fn opening_seed() -> u64 {
    let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    // The lowest bit is set because a seed of 0 would switch the variation off.
    since_1970.as_micros() as u64 | 1
}

/// Returns how many threads a search uses. One core is left to the window.
fn search_threads() -> usize {
    match std::thread::available_parallelism() {
        Ok(cores) => (cores.get() - 1).clamp(1, MOST_THREADS),
        Err(_) => 1,
    }
}
