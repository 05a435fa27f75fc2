//! Seeded random games of every built-in variant, with each choice of each option.

use std::sync::{Arc, LazyLock};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::{assert_same_game, read_game};
use crate::notation::names::is_blank;
use crate::notation::{
    GameFile, StartOptions, Style, Viewpoint, display, machine, read_move, read_position, write_fen,
    write_game, write_position,
};
use crate::rules::{
    Action, Brush, Cell, CheckMark, Definition, Drawing, Elimination, Game, Move, MoveType, PlayedMove,
    Position, Variant, built_in_ids,
};

const SAMPLE: &str = include_str!("../../../tests/data/games/format-1.pgn");

/// What has a meaning somewhere in a game file.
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

static VARIANTS: LazyLock<Vec<Arc<Variant>>> =
    LazyLock::new(|| {
        let mut variants = Vec::new();
        for definition in built_in_ids().into_iter().map(|id| Definition::built_in(id).unwrap()) {
            let plain = definition.build(&[]).unwrap();
            for option in &plain.options {
                let others = option.choices.iter().enumerate().filter(|&(index, _)| index != option.chosen);
                variants.extend(others.map(|(_, choice)| {
                    definition.build(&[(option.key.clone(), choice.key.clone())]).unwrap()
                }));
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
            variants.push(Definition::carried("odd", &[text]).unwrap().build(&[]).unwrap());
        }
        variants.iter().for_each(|variant| variant.compile_tables());
        variants
    });

fn runner(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 100, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

fn for_every_variant<S: Strategy>(cases: u32, strategy: S, test: impl Fn(Game, S::Value)) {
    for variant in VARIANTS.iter() {
        let run = runner(cases).run(&strategy, |value| {
            test(Game::new(Position::start(variant)), value);
            Ok(())
        });
        run.unwrap_or_else(|error| panic!("{} {:?}: {error}", variant.id(), variant.choices()));
    }
}

/// Prefers what random play would seldom come to: promotions, special moves and captures.
fn play(game: &mut Game, pick: Index) {
    let position = game.position();
    let mut moves = position.legal_moves();
    let is_rare = |mv: &Move| {
        mv.promotion().is_some()
            || !(mv.is(MoveType::Normal) || mv.is(MoveType::Drop))
            || position.captured_by(*mv).is_some()
    };
    if pick.index(1009).is_multiple_of(2) && moves.iter().any(is_rare) {
        moves.retain(is_rare);
    }
    if !moves.is_empty() {
        game.try_play(*pick.get(&moves));
    }
}

fn styles() -> impl Iterator<Item = Style> + Clone {
    let style = |bits: u8| Style {
        latin_levels: bits & 1 > 0,
        figurines: bits & 2 > 0,
        plus_marks: bits & 4 > 0,
        short: bits & 8 > 0,
    };
    (0..16).map(style)
}

fn awkward_text() -> impl Strategy<Value = String> {
    vec(select(&AWKWARD[..]), 0..6).prop_map(|parts| parts.concat())
}

#[test]
fn every_legal_move_reads_back() {
    for_every_variant(1, vec(any::<Index>(), 30..60), |mut game, picks| {
        picks.into_iter().for_each(|pick| play(&mut game, pick));
        let position = game.position();
        for mv in position.legal_moves() {
            assert_eq!(read_move(position, &machine(position.variant(), mv)), Ok(mv));

            let played = PlayedMove {
                mv,
                player: position.turn(),
                captured: position.captured_by(mv),
                mark: Some(CheckMark::Mate),
                round: 1,
            };
            for text in styles().map(|style| display(position, &played, style)) {
                assert_eq!(read_move(position, &text), Ok(mv), "{text}");
            }
        }
    });
}

#[test]
fn a_game_in_display_form_reads_back_as_a_list() {
    for_every_variant(2, vec(any::<Index>(), 60), |mut game, picks| {
        let mut text = write_game(&game).replace("\n*\n", "\n");
        for (pick, style) in picks.into_iter().zip(styles().cycle()) {
            let (before, parent) = (game.position().clone(), game.current());
            play(&mut game, pick);
            if let Some(Action::Move(played)) =
                game.action(game.current()).filter(|_| game.current() != parent)
            {
                text = text + &display(&before, &played, style) + " ";
            }
        }
        assert_same_game(&game, &read_game(&text));
    });
}

#[test]
fn positions_read_back_equal() {
    for_every_variant(2, (vec(any::<Index>(), 100), 0..200usize), |mut game, (picks, resignation)| {
        for (ply, pick) in picks.into_iter().enumerate() {
            if ply == resignation {
                game.retire(*pick.get(game.variant().players()), Elimination::Resigned);
            }
            play(&mut game, pick);
            let text = write_position(game.position());
            assert_eq!(read_position(game.variant(), &text).as_ref(), Ok(game.position()), "{text}");
            if let Some(fen) = write_fen(game.position()) {
                let read =
                    read_position(game.variant(), &fen).unwrap_or_else(|error| panic!("{fen}: {error}"));
                let kinds = |position: &Position| {
                    position.pieces().map(|(cell, p)| (cell, p.owner, p.kind)).collect::<Vec<_>>()
                };
                assert_eq!((kinds(&read), write_fen(&read)), (kinds(game.position()), Some(fen)));
            }
        }
    });
}

#[test]
fn game_trees_read_back_equal() {
    let edits = vec((0..27u8, any::<Index>(), awkward_text()), 0..80);
    for_every_variant(4, (0..3usize, edits), |mut game, (opening, edits)| {
        edits.iter().take(opening).for_each(|edit| play(&mut game, edit.1));
        let mut game = Game::new(game.position().clone());
        for (kind, pick, text) in edits {
            edit(&mut game, kind, pick, text);
        }
        assert_same_game(&game, &read_game(&write_game(&game)));
    });
}

fn edit(game: &mut Game, kind: u8, pick: Index, text: String) {
    let (node, player) = (game.current(), *pick.get(game.variant().players()));
    let cells = game.variant().board.cell_count();
    match kind {
        0..=3 => game.go_to(*pick.get(&game.ancestry(node).take(4).collect::<Vec<_>>())),
        // Blanks at the ends of a comment say nothing, and are not saved.
        4 | 5 => game.notes_mut(node).comment = text.trim_matches(is_blank).into(),
        6 => game.notes_mut(node).glyphs.push(pick.index(256) as u8),
        7 => {
            let [from, to] = [pick.index(cells), pick.index(2)].map(|index| Cell(index as u16));
            let brush = *pick.get(&[Brush::Green, Brush::Red, Brush::Blue, Brush::Yellow]);
            for drawing in [Drawing { from, to, brush }, Drawing { from, to: from, brush }] {
                game.notes_mut(node).toggle_drawing(drawing);
            }
        }
        8 => game.tags.push((pick.get(&["Event", "white", "My_Tag"]).to_string(), text)),
        9 => drop(
            game.retire(player, if text.is_empty() { Elimination::OutOfTime } else { Elimination::Resigned }),
        ),
        10 if text.len() < 3 => drop(game.agree_draw()),
        10 => drop(game.award(player)),
        11 => game.promote_line(),
        12 => {
            let number = |most: usize| pick.index(most * 7 + 1) as f32 / 7.0;
            let camera = Some(Viewpoint {
                spread: number(3),
                curved: text.is_empty(),
                leaning: text.len() == 3,
                close: text.len() == 4,
                seat: player,
                yaw: (text.len() > 2).then(|| number(720) - 360.0),
                pitch: (text.len() > 5).then(|| number(180) - 90.0),
                zoom: number(7) + 0.5,
                pulled: None,
                level: (text.len() < 4).then(|| pick.index(game.variant().board.levels()) as u8),
            });
            game.notes_mut(node).set_camera(camera);
        }
        13 => game.end_main_line_at(node),
        14 => {
            game.notes_mut(node).clock = Some(std::time::Duration::from_millis(pick.index(40_000_000) as u64))
        }
        15 if text.len() < 4 => drop(game.null_move()),
        _ => play(game, pick),
    }
}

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
    let run = runner(400).run(&mutated(SAMPLE).boxed().prop_union(mutated(loose).boxed()), |text| {
        let Ok(file) = GameFile::from_text("mutant", &text) else { return Ok(()) };
        for index in 0..file.len() {
            file.summary(index);
            assert_eq!(
                file.report(index, &StartOptions::default()).faults.is_empty(),
                file.game(index).is_ok()
            );
            if let Some(game) = file.game(index).map_or_else(|error| error.partial.map(|game| *game), Some) {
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
    for_every_variant(40, (mutated("1. Q βc1×Cc2=Q†"), mutated(position)), |game, (mv, position)| {
        let _ = read_move(game.position(), &mv);
        let _ = read_position(game.variant(), &position);
    });
}
