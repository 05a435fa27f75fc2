//! Measures listing, scrolling and searching a large library. This needs no display.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::app::controls::Control;
use crate::app::persistence::Browser;
use crate::app::tests::harness::Harness;
use crate::fixtures::{SeededRng, game};
use crate::library::SortOrder;
use crate::notation::write_game;
use crate::session::Session;
use crate::stopwatch::{Stopwatch, summarise};

const GAMES: usize = 10_000;

/// Random games are slow to play, so the library repeats this many under different names.
const DISTINCT_GAMES: usize = 50;
const PLIES_PER_GAME: usize = 80;
const FRAMES: usize = 300;

/// The pause after each frame, which leaves the other threads the time that they would have at 60 frames a second.
const FRAME_PAUSE: Duration = Duration::from_millis(16);

pub(crate) fn a_library_of_ten_thousand_games() {
    let home = tempfile::tempdir().unwrap();
    write_library(&home.path().join("games"));
    let mut harness = Harness::at_home(home.path());

    let start = Instant::now();
    harness.control(Control::Library);
    harness.until("the first rows", |harness| harness.get::<Browser>().entry_count() > 0);
    let time_to_first_rows = start.elapsed();
    harness.until("the last rows", |harness| harness.get::<Browser>().entry_count() == GAMES);
    println!("first rows after {time_to_first_rows:.0?}, all {GAMES} after {:.0?}", start.elapsed());

    let stopwatch = Stopwatch::attach(&mut harness.app);
    for (speed, rows_per_frame) in [("a row a frame", 1), ("thirty rows a frame", 30)] {
        let mut times = Vec::new();
        for frame in 0..FRAMES {
            harness.get_mut::<Browser>().select_row(frame * rows_per_frame);
            harness.frames(1);
            std::thread::sleep(FRAME_PAUSE);
            times.push(stopwatch.take_total());
        }
        println!("scrolling {speed}: {}", summarise(times));
    }

    let start = Instant::now();
    harness.get_mut::<Browser>().set_query("player raum".into(), SortOrder::Name);
    println!("searching and sorting by name: {:.1?}", start.elapsed());
}

/// Fills a new folder with game files that are named as autosaves are, by the microsecond at which they began.
fn write_library(folder: &Path) {
    const FIRST_START: usize = 1_700_000_000_000_000;
    const ONE_HOUR: usize = 3_600_000_000;

    let mut rng = SeededRng::new(5);
    let texts: Vec<String> = (0..DISTINCT_GAMES).map(|_| random_game_text(&mut rng)).collect();

    std::fs::create_dir(folder).unwrap();
    for number in 0..GAMES {
        let text = texts[number % DISTINCT_GAMES].replace("[White \"?", &format!("[White \"Player {number}"));
        let file_name = format!("{}-1.pgn", FIRST_START + number * ONE_HOUR);
        std::fs::write(folder.join(file_name), text).unwrap();
    }
}

/// Returns the PGN of a random game with a clock reading after every move.
fn random_game_text(rng: &mut SeededRng) -> String {
    let variant_id = rng.pick(&["raumschach", "raumschach", "five-board", "three-standard"]);
    let mut game = game(variant_id, None, "");
    rng.play_random_moves(&mut game, PLIES_PER_GAME);
    for node in game.current_line() {
        game.notes_mut(node).clock = Some(Duration::from_millis(654_300));
    }
    write_game(&Session::new(game).record(Instant::now()))
}
