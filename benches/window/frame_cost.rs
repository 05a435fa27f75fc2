//! Measures the processor time of a frame on the largest board, and of a change of variant. Neither needs a display.

use std::f32::consts::TAU;
use std::time::Instant;

use bevy::prelude::*;

use crate::app::board::{CameraAngle, View};
use crate::app::requests::FileRequest;
use crate::app::settings::Settings;
use crate::app::tests::harness::Harness;
use crate::fixtures::{SeededRng, game};
use crate::layout::Location;
use crate::rules::{Game, Position, built_in_variants};
use crate::stopwatch::{Stopwatch, summarise};

const FRAMES: usize = 300;

/// The spreads of the Cube and Side by side views.
pub(crate) const TOGETHER: f32 = 0.0;
const APART: f32 = 3.0;

/// Every game is shown after this many plies, so that only the length of the move list differs.
const SHOWN_PLIES: usize = 20;

/// Sets the view for one moment of a flight round the board. During one turn, the levels slide from side by side
/// to `least_spread` and back.
pub(crate) fn fly_round_board(view: &mut View, turns: f32, least_spread: f32) {
    let yaw = turns * TAU;
    view.vantage = CameraAngle::Free { yaw, pitch: 0.6 };
    view.spread = least_spread.lerp(APART, 0.5 + 0.5 * yaw.cos());
}

pub(crate) fn cost_of_a_frame() {
    // A game of 100 plies already fills the move list's panel.
    for plies in [SHOWN_PLIES, 100, 2000] {
        let mut harness = busy_board(plies);
        let targets = select_most_mobile_piece(&mut harness);
        let stopwatch = Stopwatch::attach(&mut harness.app);

        for (motion, least_spread) in [("orbiting", APART), ("orbiting and sliding", TOGETHER)] {
            let mut times = Vec::new();
            for frame in 0..FRAMES {
                fly_round_board(&mut harness.get_mut::<View>(), frame as f32 / FRAMES as f32, least_spread);
                harness.frames(1);
                times.push(stopwatch.take_total());
            }
            println!("{} moves, {targets} targets, {motion}: {}", plies / 2, summarise(times));
        }
    }
}

/// Opens a random game of this many plies on the 8×8×8 board, with the attackers and controlled cells marked.
fn busy_board(plies: usize) -> Harness {
    let mut game = game("kogbetliantz", None, "");
    SeededRng::new(2).play_random_moves(&mut game, plies);
    game.go_to(game.current_line()[SHOWN_PLIES - 1]);

    let mut harness = Harness::with(game);
    let mut settings = harness.get_mut::<Settings>();
    settings.aids.attackers = true;
    settings.aids.control = Some(0);
    harness
}

/// Clicks the piece that has the most moves, and returns how many it has.
fn select_most_mobile_piece(harness: &mut Harness) -> usize {
    let legal_moves = harness.game().position().legal_moves();
    let moves_by_piece = legal_moves.chunk_by(|first, second| first.from() == second.from());
    let most_moves = moves_by_piece.max_by_key(|moves| moves.len()).unwrap();

    let cell = most_moves[0].from().cell().unwrap();
    harness.click(harness.place_of(Location::Cell(cell)));
    most_moves.len()
}

pub(crate) fn change_of_variant() {
    let mut harness = Harness::with(game("four-board", None, ""));
    for variant in built_in_variants() {
        let start = Instant::now();
        let new_game = Game::new(Position::start(variant));
        harness.send(FileRequest::Start(Box::new(new_game)));
        println!("{}: {:.0?}", variant.id(), start.elapsed());
    }
}
