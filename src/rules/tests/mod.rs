//! Expected values come from the written rules, reference counts or a separate calculation.

mod alice;
mod attacks;
mod counts;
mod endings;
mod faults;
mod files;
mod flags;
mod generator;
mod history;
mod limits;
mod mechanisms;
mod move_rules;
mod properties;
mod refusals;
mod sketches;
mod special_moves;
mod stacked;
mod surfaces;
mod three_endings;
mod three_moves;

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::Player::{Black, Red, White};
use super::*;
use crate::fixtures::{cell, variant};
use crate::notation::{read_move, read_position};

const EVERY_FIELD: &str = include_str!("../../../tests/data/variants/every-field.ron");
const MORE_FIELDS: &str = include_str!("../../../tests/data/variants/more-fields.ron");

const STACKED_FIELDS: &str = include_str!("../../../tests/data/variants/stacked-fields.ron");

/// Saves the files in one folder and loads the first. Faults name them without the folder.
fn load_files(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Arc<Variant>, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name.as_ref()), bytes).unwrap();
    }
    let loaded = crate::storage::load_variant(&folder.path().join(files[0].0.as_ref()))
        .and_then(|definition| definition.build(&[]));
    let prefix = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    loaded
        .inspect(|variant| variant.compile_tables())
        .map_err(|faults| faults.to_string().replace(&prefix, ""))
}

fn load(text: impl AsRef<[u8]>) -> Result<Arc<Variant>, String> {
    load_files(&[("mine.ron", text)])
}

#[track_caller]
fn written(text: &str) -> Arc<Variant> {
    load(text).unwrap()
}

/// A file that changes these fields of `raumschach`.
fn child(fields: &str) -> String {
    format!("(parent: \"raumschach\", {fields})")
}

#[track_caller]
fn assert_refused(text: &str, reason: &str) {
    let faults = load(text).err().unwrap_or_else(|| panic!("accepted, though {reason}"));
    assert!(faults.contains(reason), "`{reason}` is not in:\n{faults}");
}

fn seeded(seed: u64, cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(seed);
    TestRunner::new(Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 50,
        ..Config::default()
    })
}

fn kind(variant: &Variant, letter: char) -> Kind {
    variant.kind_lettered(letter).unwrap()
}

#[track_caller]
fn position(variant: &Arc<Variant>, pieces: &str) -> Position {
    read_position(variant, pieces).unwrap()
}

fn start(name: &str) -> Game {
    Game::new(Position::start(&variant(name)))
}

#[track_caller]
fn game(name: &str, pieces: &str) -> Game {
    Game::new(position(&variant(name), pieces))
}

fn altered(game: Game, change: impl FnOnce(&mut Setup)) -> Game {
    let mut setup = game.position().to_setup();
    change(&mut setup);
    Game::new(setup.check(game.variant()).unwrap())
}

impl Game {
    #[track_caller]
    fn after(mut self, line: &str) -> Game {
        for text in line.split_whitespace() {
            let mv = read_move(self.position(), text).unwrap();
            self.try_play(mv).unwrap();
        }
        self
    }
}

/// Plays a line over and over.
fn plies_until_over(mut game: Game, line: &str) -> usize {
    for (ply, text) in (1..=50).zip(line.split(' ').cycle()) {
        game = game.after(text);
        if game.outcome().is_some() {
            assert_eq!(game.outcome(), draw(Draw::Repetition));
            return ply;
        }
    }
    panic!("`{line}` never draws");
}

/// Plays moves that neither take nor check nor repeat until the game ends, and counts them.
fn wander(mut game: Game) -> (Game, usize) {
    let mut seen = BTreeSet::new();
    while game.outcome().is_none() {
        let position = game.position();
        let is_quiet = |&mv: &Move| {
            let mut next = position.clone();
            next.play_unchecked(mv);
            let checks = next.players_in().any(|player| next.in_check(player));
            position.captured_by(mv).is_none() && !checks && seen.insert(next.key())
        };
        game.try_play(position.legal_moves().into_iter().find(is_quiet).unwrap());
    }
    (game, seen.len())
}

fn set(words: &str) -> BTreeSet<String> {
    words.split_whitespace().map(String::from).collect()
}

fn names(variant: &Variant, cells: impl IntoIterator<Item = Cell>) -> BTreeSet<String> {
    cells.into_iter().map(|cell| variant.board.machine_name(cell)).collect()
}

fn machine(position: &Position, mv: Move) -> String {
    crate::notation::machine(position.variant(), mv)
}

fn moves(game: &Game) -> BTreeSet<String> {
    game.position().legal_moves().into_iter().map(|mv| machine(game.position(), mv)).collect()
}

fn targets(game: &Game, from: &str) -> BTreeSet<String> {
    let from = Origin::Cell(cell(game.variant(), from));
    names(
        game.variant(),
        game.position().legal_moves().iter().filter(|mv| mv.from() == from).map(|mv| mv.to()),
    )
}

/// What a white piece that has moved reaches or attacks on the empty board.
fn reach(variant: &Variant, letter: char, from: &str) -> BTreeSet<String> {
    names(
        variant,
        variant.reach(Piece::new(White, kind(variant, letter)), cell(variant, from), Modality::Both),
    )
}

fn reach_sum(variant: &Variant, letter: char) -> usize {
    let piece = Piece::new(White, kind(variant, letter));
    variant.board.cells().map(|from| variant.reach(piece, from, Modality::Both).len()).sum()
}

fn letter_on(game: &Game, name: &str) -> Option<char> {
    game.position().piece_on(cell(game.variant(), name)).map(|piece| game.variant().piece(piece.kind).letter)
}

/// Where a player's pieces of one kind start.
fn homes(variant: &Variant, player: Player, letter: char) -> BTreeSet<String> {
    let own = variant.army(player).start.iter().filter(|&&(_, kind)| variant.piece(kind).letter == letter);
    names(variant, own.map(|&(cell, _)| cell))
}

fn last_mark(game: &Game) -> Option<CheckMark> {
    let Some(Action::Move(played)) = game.action(game.current()) else { panic!("no move was played") };
    played.mark
}

fn mate(winner: Player, loser: Player) -> Option<Outcome> {
    Some(Outcome::Win { winner, loser, elimination: Elimination::Mated { by: winner } })
}

fn draw(reason: Draw) -> Option<Outcome> {
    Some(Outcome::Draw(reason))
}
