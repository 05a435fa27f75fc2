//! What our own systems cost, with neither a window nor a renderer.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::log::LogPlugin;
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

use crate::app::board::{CameraAngle, View};
use crate::app::controls::Control;
use crate::app::persistence::Browser;
use crate::app::platform::Redraw;
use crate::app::requests::FileRequest;
use crate::app::schedule::AppSet;
use crate::app::settings::Settings;
use crate::app::startup;
use crate::app::tests::harness::Harness;
use crate::fixtures::{SeededRng, game};
use crate::layout::Location;
use crate::library::SortOrder;
use crate::notation::write_game;
use crate::rules::{Game, Position, built_in_variants};
use crate::session::Session;

const FRAMES: usize = 300;

/// One turn round the board, while it slides from the stack to side by side and back.
pub(crate) fn fly(view: &mut View, share: f32, least_spread: f32) {
    let angle = share * std::f32::consts::TAU;
    view.vantage = CameraAngle::Free { yaw: angle, pitch: 0.6 };
    view.spread = least_spread.lerp(3.0, 0.5 + 0.5 * angle.cos());
}

/// Adds up the time spent in our systems, in the panels, and in tessellating those.
fn stopwatch(app: &mut App) -> Arc<Mutex<(Instant, Duration)>> {
    let watch = Arc::new(Mutex::new((Instant::now(), Duration::ZERO)));
    // As conditions, since those run right before their sets. A system might run long before.
    let read = |counts: bool| {
        let watch = watch.clone();
        move || {
            let mut watch = watch.lock().unwrap();
            *watch = (Instant::now(), watch.1 + if counts { watch.0.elapsed() } else { Duration::ZERO });
            true
        }
    };
    let (start, stop) = (|| read(false), || read(true));
    app.configure_sets(
        PreUpdate,
        (PickingSystems::Backend.run_if(start()), PickingSystems::Hover.run_if(stop())),
    );
    app.configure_sets(Update, AppSet::ReadInput.run_if(start()));
    app.add_systems(Update, (|| {}).run_if(stop()).after(AppSet::Draw));
    let (first, after_last) = (EguiPostUpdateSet::EndPass, EguiPostUpdateSet::PostProcessOutput);
    app.configure_sets(PostUpdate, (first.run_if(start()), after_last.run_if(stop())));
    watch
}

pub(crate) fn cost_of_a_frame() {
    // The second fills the move list as the third does.
    for plies in [20, 100, 2000] {
        let mut game = game("kogbetliantz", None, "");
        SeededRng::new(2).wander(&mut game, plies);
        // The same position, so that only the length of the move list differs.
        game.go_to(game.line()[19]);
        let mut harness = Harness::with(game);
        let aids = &mut harness.get_mut::<Settings>().into_inner().aids;
        (aids.attackers, aids.control) = (true, Some(0));
        let moves = harness.game().position().legal_moves();
        let busiest = moves.chunk_by(|a, b| a.from() == b.from()).max_by_key(|moves| moves.len()).unwrap();
        harness.click(harness.place_of(Location::Cell(busiest[0].from().cell().unwrap())));
        let watch = stopwatch(&mut harness.app);
        for (name, least_spread) in [("orbiting", 3.0), ("orbiting and sliding", 0.0)] {
            let mut times: Vec<_> = (0..FRAMES)
                .map(|frame| {
                    fly(&mut harness.get_mut::<View>(), frame as f32 / FRAMES as f32, least_spread);
                    harness.frames(1);
                    std::mem::take(&mut watch.lock().unwrap().1)
                })
                .collect();
            times.sort();
            let (moves, targets) = (harness.game().line().len() / 2, busiest.len());
            println!(
                "{moves} moves, {targets} targets, {name}: median {:.2?}, nine in ten under {:.2?}",
                times[FRAMES / 2],
                times[FRAMES * 9 / 10]
            );
        }
    }
}

pub(crate) fn change_of_variant() {
    let mut harness = Harness::with(game("four-board", None, ""));
    for variant in built_in_variants() {
        let start = Instant::now();
        harness.send(FileRequest::Start(Box::new(Game::new(Position::start(variant)))));
        println!("{}: {:.0?}", variant.id(), start.elapsed());
    }
}

pub(crate) fn a_library_of_ten_thousand_games() {
    const GAMES: usize = 10_000;
    let (home, mut rng) = (tempfile::tempdir().unwrap(), SeededRng::new(5));
    let texts = [(); 50].map(|()| {
        let mut game =
            game(rng.pick(&["raumschach", "raumschach", "five-board", "three-standard"]), None, "");
        rng.wander(&mut game, 80);
        game.line()
            .into_iter()
            .for_each(|node| game.notes_mut(node).clock = Some(Duration::from_millis(654_300)));
        write_game(&Session::new(game).record(Instant::now()))
    });
    std::fs::create_dir(home.path().join("games")).unwrap();
    for number in 0..GAMES {
        let text = texts[number % texts.len()].replace("[White \"?", &format!("[White \"Player {number}"));
        let name = format!("games/{}-1.pgn", 1_700_000_000_000_000 + number * 3_600_000_000);
        std::fs::write(home.path().join(name), text).unwrap();
    }
    let mut harness = Harness::at_home(home.path());
    let start = Instant::now();
    harness.control(Control::Library);
    harness.until("the first rows", |harness| harness.get::<Browser>().total() > 0);
    let first = start.elapsed();
    harness.until("the last rows", |harness| harness.get::<Browser>().total() == GAMES);
    println!("first rows after {first:.0?}, all {GAMES} after {:.0?}", start.elapsed());
    let watch = stopwatch(&mut harness.app);
    for (name, rows) in [("a row a frame", 1), ("thirty rows a frame", 30)] {
        let mut times: Vec<_> = (0..FRAMES)
            .map(|frame| {
                harness.get_mut::<Browser>().select_row(frame * rows);
                harness.frames(1);
                std::thread::sleep(Duration::from_millis(16));
                std::mem::take(&mut watch.lock().unwrap().1)
            })
            .collect();
        times.sort();
        println!(
            "scrolling {name}: median {:.2?}, nine in ten under {:.2?}",
            times[FRAMES / 2],
            times[FRAMES * 9 / 10]
        );
    }
    let start = Instant::now();
    harness.get_mut::<Browser>().set_query("player raum".into(), SortOrder::Name);
    println!("searching and sorting by name: {:.1?}", start.elapsed());
}
