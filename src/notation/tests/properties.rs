//! Seeded random games of every built-in variant, with each choice of each option.
//!
//! A *pick* is a proptest [`Index`]: a random number that selects an item from a list of any length.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::{assert_same_game, read_game};
use crate::notation::names::is_blank;
use crate::notation::{
    GameFile, NotationStyle, StartOptions, Viewpoint, display_text, machine_text, read_move, read_position,
    write_fen, write_game, write_position,
};
use crate::rules::{
    Action, Brush, Cell, CheckMark, Definition, Drawing, Elimination, Game, Move, MoveType, PlayedMove,
    Position, Variant, built_in_ids,
};

/// A file of three games in the first version of the format.
const SAMPLE: &str = include_str!("../../../tests/data/games/format-1.pgn");

/// Fragments that mean something somewhere in a game file, and so could confuse its reader or writer.
const AWKWARD: [&str; 39] = [
    "[%eval 0.3]",
    "--",
    "[%cam zoom=2]",
    "}",
    "{",
    "\"",
    "\\",
    "[%",
    "[%cal GAa1Aa2]",
    "[%out Red resigns]",
    "\n",
    "\r",
    "%",
    " ",
    "\u{a0}",
    "&#10;",
    "&",
    "”",
    "]",
    "[Event \"x\"]",
    ";",
    "(",
    ")",
    "β",
    "x",
    "1-0",
    "\0",
    "\u{feff}",
    "–",
    "@",
    "=",
    "9",
    "0",
    "VI",
    "$",
    "…",
    "♘",
    "_",
    "reserve",
];

/// The variants that the properties are tested on, built once for all tests.
static VARIANTS: LazyLock<Vec<Arc<Variant>>> = LazyLock::new(build_variants);

/// Builds every built-in variant with each choice of each option, and three with awkward names for cells.
fn build_variants() -> Vec<Arc<Variant>> {
    let mut variants = Vec::new();
    for id in built_in_ids() {
        let definition = Definition::built_in(id).unwrap();
        let plain = definition.build(&[]).unwrap();
        for option in &plain.options {
            for (index, choice) in option.choices.iter().enumerate() {
                if index != option.chosen {
                    let setting = (option.key.clone(), choice.key.clone());
                    variants.push(definition.build(&[setting]).unwrap());
                }
            }
        }
        variants.push(plain);
    }

    // Names at their longest: a fourth axis, and levels whose letters are numerals and pieces too.
    let pieces = r#""X": (moves: ["rook"]), "I": (moves: ["knight"]), "V": (moves: ["queen"])"#;
    for (shape, row) in [
        ("size: (5, 5, 5, 2)", "A1_1"),
        ("size: (5, 10, 10), levels: Roman", "I1"),
        ("size: (5, 5, 24), levels: Greek", "A1"),
    ] {
        let army = format!(r#""{row}": "KXIVB", "2": "P""#);
        let text = format!(r#"(parent: "basic", {shape}, pieces: {{{pieces}}}, army: {{{army}}})"#);
        variants.push(Definition::from_texts("odd", &[text]).unwrap().build(&[]).unwrap());
    }

    for variant in &variants {
        variant.compile_tables();
    }
    variants
}

/// Returns a runner that tries the same `cases` random inputs on every run.
fn runner(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 100, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

/// Runs `test` on a new game of each variant, with `cases` values drawn from `strategy`.
fn for_every_variant<S: Strategy>(cases: u32, strategy: S, test: impl Fn(Game, S::Value)) {
    for variant in VARIANTS.iter() {
        let run = runner(cases).run(&strategy, |value| {
            test(Game::new(Position::start(variant)), value);
            Ok(())
        });
        run.unwrap_or_else(|error| panic!("{} {:?}: {error}", variant.id(), variant.choices()));
    }
}

/// Plays the legal move that `pick` selects, if there is any.
///
/// Half the time it prefers the moves that random play seldom finds: promotions, special moves and captures.
fn play(game: &mut Game, pick: Index) {
    let position = game.position();
    let mut moves = position.legal_moves();
    let is_rare = |mv: &Move| {
        mv.promotion().is_some()
            || !(mv.is(MoveType::Normal) || mv.is(MoveType::Drop))
            || position.captured_by(*mv).is_some()
    };
    // The parity of an index into a large range serves as a coin toss.
    let prefers_rare = pick.index(1009).is_multiple_of(2);
    if prefers_rare && moves.iter().any(is_rare) {
        moves.retain(is_rare);
    }
    if !moves.is_empty() {
        game.try_play(*pick.get(&moves));
    }
}

/// Lists the cell, owner and kind of each piece, leaving out the state that FEN cannot record.
fn placement(position: &Position) -> Vec<impl PartialEq + std::fmt::Debug> {
    position.pieces().map(|(cell, piece)| (cell, piece.owner, piece.kind)).collect()
}

/// Returns all 16 combinations of the four settings of the display form.
fn styles() -> impl Iterator<Item = NotationStyle> + Clone {
    let style = |bits: u8| NotationStyle {
        latin_levels: bits & 1 > 0,
        figurines: bits & 2 > 0,
        plus_marks: bits & 4 > 0,
        short: bits & 8 > 0,
    };
    (0..16).map(style)
}

/// Generates texts of up to five [`AWKWARD`] fragments.
fn awkward_text() -> impl Strategy<Value = String> {
    vec(select(&AWKWARD[..]), 0..6).prop_map(|parts| parts.concat())
}

#[test]
fn every_legal_move_reads_back() {
    let games_per_variant = 1;
    let ply_counts = 30..60;
    for_every_variant(games_per_variant, vec(any::<Index>(), ply_counts), |mut game, picks| {
        for pick in picks {
            play(&mut game, pick);
        }
        let position = game.position();
        for mv in position.legal_moves() {
            assert_eq!(read_move(position, &machine_text(position.variant(), mv)), Ok(mv));

            let played = PlayedMove {
                mv,
                player: position.turn(),
                captured: position.captured_by(mv),
                mark: Some(CheckMark::Mate),
                round: 1,
            };
            for text in styles().map(|style| display_text(position, &played, style)) {
                assert_eq!(read_move(position, &text), Ok(mv), "{text}");
            }
        }
    });
}

#[test]
fn a_game_in_display_form_reads_back_as_a_list() {
    let games_per_variant = 2;
    let ply_count = 60;
    for_every_variant(games_per_variant, vec(any::<Index>(), ply_count), |mut game, picks| {
        let mut text = write_game(&game).replace("\n*\n", "\n");
        for (pick, style) in picks.into_iter().zip(styles().cycle()) {
            let before = game.position().clone();
            let parent = game.current();
            play(&mut game, pick);
            let has_moved = game.current() != parent;
            if has_moved && let Some(Action::Move(played)) = game.action(game.current()) {
                text = text + &display_text(&before, &played, style) + " ";
            }
        }
        assert_same_game(&game, &read_game(&text));
    });
}

#[test]
fn positions_read_back_equal() {
    let games_per_variant = 2;
    // A game has 100 plies, so about half of the games reach the ply at which a player resigns.
    let picks_and_ply = (vec(any::<Index>(), 100), 0..200usize);
    for_every_variant(games_per_variant, picks_and_ply, |mut game, (picks, resignation_ply)| {
        for (ply, pick) in picks.into_iter().enumerate() {
            if ply == resignation_ply {
                game.retire(*pick.get(game.variant().players()), Elimination::Resigned);
            }
            play(&mut game, pick);
            let text = write_position(game.position());
            assert_eq!(read_position(game.variant(), &text).as_ref(), Ok(game.position()), "{text}");
            if let Some(fen) = write_fen(game.position()) {
                let read =
                    read_position(game.variant(), &fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
                assert_eq!(placement(&read), placement(game.position()));
                assert_eq!(write_fen(&read), Some(fen));
            }
        }
    });
}

#[test]
fn game_trees_read_back_equal() {
    let games_per_variant = 4;
    // Fewer than 80 changes, each given as the `kind`, `pick` and `text` that `edit` takes.
    let edits = vec((0..27u8, any::<Index>(), awkward_text()), 0..80);
    for_every_variant(games_per_variant, (0..3usize, edits), |mut game, (opening_plies, edits)| {
        // A few moves first, so that some games start from a set-up position.
        for &(_, pick, _) in edits.iter().take(opening_plies) {
            play(&mut game, pick);
        }
        let mut game = Game::new(game.position().clone());
        for (kind, pick, text) in edits {
            edit(&mut game, kind, pick, text);
        }
        assert_same_game(&game, &read_game(&write_game(&game)));
    });
}

/// Makes one random change to a game.
///
/// `kind` selects the sort of change, and from 16 on it is a move. `pick` and `text` supply the details;
/// the length of `text` also serves as a further random number.
fn edit(game: &mut Game, kind: u8, pick: Index, text: String) {
    let node = game.current();
    let player = *pick.get(game.variant().players());
    match kind {
        0..=3 => {
            let recent_nodes: Vec<_> = game.ancestry(node).take(4).collect();
            game.go_to(*pick.get(&recent_nodes));
        }
        // Blanks at the ends of a comment say nothing, and are not saved.
        4 | 5 => game.notes_mut(node).comment = text.trim_matches(is_blank).into(),
        6 => game.notes_mut(node).glyphs.push(pick.index(256) as u8),
        7 => toggle_random_drawings(game, pick),
        8 => game.tags.push((pick.get(&["Event", "white", "My_Tag"]).to_string(), text)),
        9 => {
            let reason = if text.is_empty() { Elimination::OutOfTime } else { Elimination::Resigned };
            game.retire(player, reason);
        }
        10 if text.len() < 3 => {
            game.agree_draw();
        }
        10 => {
            game.award(player);
        }
        11 => game.promote_line(),
        12 => {
            let camera = Some(random_camera(game, pick, &text));
            game.notes_mut(node).set_camera(camera);
        }
        13 => game.end_main_line_at(node),
        14 => {
            let millis = pick.index(40_000_000) as u64;
            game.notes_mut(node).clock = Some(Duration::from_millis(millis));
        }
        15 if text.len() < 4 => {
            game.play_null_move();
        }
        _ => play(game, pick),
    }
}

/// Toggles an arrow, and a highlight of the cell where it starts, on the current move.
fn toggle_random_drawings(game: &mut Game, pick: Index) {
    let node = game.current();
    let from = Cell(pick.index(game.variant().board.cell_count()) as u16);
    let to = Cell(pick.index(2) as u16);
    let brush = *pick.get(&[Brush::Green, Brush::Red, Brush::Blue, Brush::Yellow]);
    for drawing in [Drawing { from, to, brush }, Drawing { from, to: from, brush }] {
        game.notes_mut(node).toggle_drawing(drawing);
    }
}

/// Returns a camera whose numbers come from `pick`, and whose switches come from the length of `text`.
fn random_camera(game: &Game, pick: Index, text: &str) -> Viewpoint {
    // Sevenths have no short decimal form, so they show any rounding by the writer.
    let number_up_to = |most: usize| pick.index(most * 7 + 1) as f32 / 7.0;
    // The spread, which is how far the levels are slid apart, runs from 0 to 3. The angles are in degrees.
    Viewpoint {
        spread: number_up_to(3),
        is_curved: text.is_empty(),
        is_leaning: text.len() == 3,
        is_close_up: text.len() == 4,
        seat: *pick.get(game.variant().players()),
        yaw: (text.len() > 2).then(|| number_up_to(720) - 360.0),
        pitch: (text.len() > 5).then(|| number_up_to(180) - 90.0),
        zoom: number_up_to(7) + 0.5,
        pulled_level: None,
        focused_level: (text.len() < 4).then(|| pick.index(game.variant().board.levels()) as u8),
    }
}

/// Generates copies of `original` in which up to four short stretches are replaced by awkward text.
fn mutated(original: &'static str) -> impl Strategy<Value = String> {
    vec((any::<Index>(), 0..4usize, awkward_text()), 1..5).prop_map(move |changes| {
        let mut text: Vec<char> = original.chars().collect();
        for (at, removed, inserted) in changes {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + removed), inserted.chars());
        }
        text.into_iter().collect()
    })
}

#[test]
fn mutated_files_never_panic() {
    let loose = "A title\n1) P αc2 – αc3! (1. N Cc1 $2) δc4 x c3 e.p. 2… ♕ gamma c2 ; why\n½-½";
    let mutants = mutated(SAMPLE).boxed().prop_union(mutated(loose).boxed());
    let mutant_count = 400;
    let run = runner(mutant_count).run(&mutants, |text| {
        let Ok(file) = GameFile::from_text("mutant", &text) else { return Ok(()) };
        for index in 0..file.game_count() {
            file.summary(index);
            assert_eq!(
                file.report(index, &StartOptions::default()).faults.is_empty(),
                file.game(index).is_ok()
            );
            let readable_part = match file.game(index) {
                Ok(game) => Some(game),
                Err(error) => error.partial_game.map(|game| *game),
            };
            if let Some(game) = readable_part {
                assert_same_game(&game, &read_game(&write_game(&game)));
            }
        }
        Ok(())
    });
    run.unwrap();
}

#[test]
fn mutated_moves_and_positions_never_panic() {
    let position =
        "White: K Aa1 (moved), e2. White in reserve: 2 Q. Black: K αc3. e.p. Cc3. Red is out: resigned";
    let mutants_per_variant = 40;
    let mutants = (mutated("1. Q βc1×Cc2=Q†"), mutated(position));
    for_every_variant(mutants_per_variant, mutants, |game, (mv, position)| {
        let _ = read_move(game.position(), &mv);
        let _ = read_position(game.variant(), &position);
    });
}
