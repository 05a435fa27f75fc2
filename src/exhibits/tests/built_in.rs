//! Plays through every built-in exhibit and lesson, and checks what they show and say.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::exhibits::{
    Attempt, AttemptVerdict, Presentation, PresentationInfo, PresentationStep, TaskGoal, built_in_exhibits,
    built_in_lessons,
};
use crate::fixtures::main_line;
use crate::notation::{GameFile, read_move, write_game};
use crate::rules::{Brush, Game, Modality, Outcome, Player, Position};

/// Every built-in exhibit and then every lesson, opened once for all tests.
static PRESENTATIONS: LazyLock<Vec<Presentation>> = LazyLock::new(open_all);

fn open_all() -> Vec<Presentation> {
    let mut presentations = Vec::new();
    for info in built_in_exhibits().iter().chain(&built_in_lessons()) {
        presentations.push(Presentation::open_built_in(&info.id).unwrap_or_else(|error| panic!("{error}")));
    }
    presentations
}

/// A step of a built-in presentation, with the name by which the tests refer to it.
struct NamedStep {
    /// The presentation's id and the step's number from 1, such as `rook 2`.
    name: String,
    step: &'static PresentationStep,
}

/// Returns every step of every built-in exhibit and lesson.
fn all_steps() -> Vec<NamedStep> {
    let mut steps = Vec::new();
    for presentation in PRESENTATIONS.iter() {
        for (index, step) in presentation.steps.iter().enumerate() {
            let name = format!("{} {}", presentation.info.id, index + 1);
            steps.push(NamedStep { name, step });
        }
    }
    steps
}

/// Returns the step with a name such as `rook 2`.
fn step_named(name: &str) -> &'static PresentationStep {
    let found = all_steps().into_iter().find(|named| named.name == name);
    found.expect(name).step
}

/// Returns the paths of the files in a folder under `assets`, as they are on the disk.
fn asset_files(folder_name: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(folder_name);
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn every_file_is_listed_and_every_exhibit_names_its_source() {
    assert_eq!(built_in_exhibits().len(), asset_files("exhibits").len());
    assert_eq!(built_in_lessons().len(), asset_files("lessons").len());

    // A list says the same about a presentation as the presentation does once it is opened.
    let listed: Vec<PresentationInfo> = [built_in_exhibits(), built_in_lessons()].concat();
    for (info, presentation) in listed.iter().zip(PRESENTATIONS.iter()) {
        assert_eq!(*info, presentation.info);
    }

    assert!(built_in_exhibits().is_sorted_by_key(|info| info.year.clone()));
    for info in built_in_exhibits() {
        assert!(!info.year.is_empty(), "{}", info.id);
        assert!(!info.source.is_empty(), "{}", info.id);
        assert!(!info.caveats.is_empty(), "{}", info.id);
    }
}

/// Returns whether `player` has a piece on the board or in reserve.
fn has_any_piece(position: &Position, player: Player) -> bool {
    let has_piece_on_board = position.pieces().any(|(_cell, piece)| piece.owner == player);
    has_piece_on_board || position.reserve(player).next().is_some()
}

#[test]
fn every_step_can_be_played_on_from() {
    for NamedStep { name, step } in all_steps() {
        let mut game = step.game();
        let position = game.position().clone();
        assert!(position.remaining_players().all(|player| has_any_piece(&position, player)), "{name}");

        if let Some(outcome) = game.outcome() {
            // A step may end its game only in order to show a mate.
            assert!(matches!(outcome, Outcome::Win { .. }), "{name}");
            assert!(step.highlights.shows_flight_cells, "{name}");
        } else {
            let first_legal_move = position.legal_moves()[0];
            assert!(game.try_play(first_legal_move).is_some(), "{name}");
        }
    }
}

#[test]
fn the_game_of_a_step_can_be_saved_and_read_again() {
    for name in ["rook 2", "centre 3", "old-and-normal 9"] {
        let game = step_named(name).game();
        let saved_file = GameFile::from_text("saved", &write_game(&game)).unwrap();
        assert_eq!(saved_file.game(0).unwrap().position(), game.position());
    }
}

#[test]
fn every_red_arrow_is_a_real_attack() {
    for NamedStep { name, step } in all_steps() {
        let game = step.game();
        let piece_on = |cell| game.position().piece_on(cell);

        let red_arrows = step.highlights.drawings.iter().filter(|drawing| drawing.brush == Brush::Red);
        for arrow in red_arrows {
            let attacker = piece_on(arrow.from).expect(&name);
            let victim = piece_on(arrow.to).expect(&name);
            assert_ne!(attacker.owner, victim.owner, "{name}");

            let attacked_cells = game.variant().sight(attacker, arrow.from, Modality::Capture, piece_on);
            assert!(attacked_cells.contains(&arrow.to), "{name}");
        }
    }
}

#[test]
fn every_task_can_be_solved() {
    const MAX_MOVES: usize = 6;

    for NamedStep { name, step } in all_steps() {
        let Some(task) = &step.task else {
            continue;
        };
        // Only the window can judge the tasks of the camera.
        if matches!(task.goal, TaskGoal::TurnCamera | TaskGoal::SlideApart) {
            continue;
        }

        let mut attempt = Attempt::new(step).expect(&name);
        if let TaskGoal::Click(cell) = task.goal {
            attempt = attempt.click(cell);
        }
        while attempt.verdict == AttemptVerdict::InProgress && attempt.move_count < MAX_MOVES {
            let hinted_move = attempt.best_move().expect(&name);
            attempt = attempt.play(hinted_move);
        }
        assert_eq!(attempt.verdict, AttemptVerdict::Solved, "{name}");
    }
}

#[test]
fn captions_are_short() {
    const MAX_CHARACTERS: usize = 200;

    for NamedStep { name, step } in all_steps() {
        assert!(step.caption.chars().count() <= MAX_CHARACTERS, "{name}");
    }
}

/// Returns the captions, hints and praises in the text of a script, with their placeholders unfilled.
fn written_texts(script: &str) -> Vec<&str> {
    let mut texts = Vec::new();
    for field_start in ["caption: \"", "hint: \"", "praise: \""] {
        for rest_of_script in script.split(field_start).skip(1) {
            let up_to_closing_quote = rest_of_script.split('"').next().unwrap();
            texts.push(up_to_closing_quote);
        }
    }
    texts
}

/// Asserts that every number in `text` belongs to a date, or names a move or a rank. Any other is a count,
/// which a placeholder should supply.
fn assert_has_no_typed_count(text: &str) {
    let words: Vec<_> = text.split([' ', '\n', ',', '.', ':']).filter(|word| !word.is_empty()).collect();
    for (index, word) in words.iter().enumerate() {
        let Ok(number) = word.parse::<u32>() else {
            continue;
        };
        let is_year = (1900..2020).contains(&number);
        let is_day_of_month = words.get(index + 1) == Some(&"May");
        let names_move_or_rank = index > 0 && matches!(words[index - 1], "move" | "rank");
        assert!(is_year || is_day_of_month || names_move_or_rank, "{text}");
    }
}

#[test]
fn counts_come_from_placeholders_and_are_not_typed_in() {
    for path in [asset_files("exhibits"), asset_files("lessons")].concat() {
        let script = fs::read_to_string(path).unwrap();
        for text in written_texts(&script) {
            assert_has_no_typed_count(text);
        }
    }
}

#[test]
fn the_counts_in_the_captions_agree_with_the_sources() {
    // Each row has the name of a step, and words that its caption must have once the counts are filled in.
    let expected_captions = [
        ("eight-board 1", "8 boards make 512 cells"),
        ("eight-board 2", "24 pieces a side"),
        ("eight-board 5", "in 6 directions and captures in 12"),
        ("eight-board 8", "the 8 corners"),
        ("variations 1", "24 targets"),
        ("variations 6", "40 pawns"),
        ("kogbetliantz 2", "64 pieces a side, 40 of them pawns"),
        ("kogbetliantz 4", "with 20 directions"),
        ("kogbetliantz 5", "rook and bishop, with 18. Only the queen has all 26"),
        ("kogbetliantz 6", "72 leaps"),
        ("kogbetliantz 7", "48 leaps"),
        // The cells d2, h2 and e1 are closed, since their twins on the other board are occupied.
        ("alice 2", "with 5 moves"),
        // Two levels each at a6, c6, d5 and d3, and one at a2 and c2.
        ("tri-d 3", "has 10 moves"),
        ("four-board 1", "896: exactly the bishop's 560 and the knight's 336"),
        ("four-board 3", "576, level with the knight's 576, and the bishop leads with 672"),
        ("five-board 4", "with 35 cells"),
        ("five-board 6", "30 cells each, so it takes 4 unicorns"),
        ("five-board 7", "bishop has 1800 moves and the knight only 1440"),
        ("seven-board 3", "72 leaps"),
        ("old-and-normal 4", "Its 8 pawns"),
        ("endgames 1", "17 cells"),
        ("today 3", "2 moves and 5 captures"),
        ("today 5", "61 ways"),
        ("dragon 1", "42 pieces each"),
        ("parton 1", "216 cells"),
        ("parton 2", "the 9 cells"),
        ("millennium 2", "rook 14 directions"),
        ("millennium 3", "bishop has 12"),
        ("surfaces 7", "all 83 other cells"),
        ("rook 2", "4 moves"),
        ("queen-and-king 1", "26 directions and 52 moves"),
        ("queen-and-king 4", "in 4 steps"),
        ("centre 4", "9 moves"),
    ];
    for (name, expected_words) in expected_captions {
        let caption = &step_named(name).caption;
        assert!(caption.contains(expected_words), "{name}: {caption}");
    }
}

#[test]
fn the_surviving_lines_are_played_as_written() {
    let check_sign = '†';
    assert_eq!(step_named("old-and-normal 3").moves.trim_end_matches(check_sign), "2. Q βc1–εc1");
    assert_eq!(step_named("old-and-normal 5").moves, "1. Q βc1–εc1");
    assert_eq!(step_named("old-and-normal 8").moves, "1… U δd5×αa2");
    assert_eq!(step_named("old-and-normal 9").moves, "2. B βa1×αa2 B δe5–εe4");

    for name_of_mate in ["endgames 1", "endgames 2", "mate 1"] {
        assert!(step_named(name_of_mate).game().outcome().is_some(), "{name_of_mate}");
    }
}

#[test]
fn a_glued_board_is_shown_in_one_piece() {
    let mut checked_count = 0;
    for NamedStep { name, step } in all_steps() {
        let is_glued_from_patches = step.game().variant().board.patches() > 1;
        if is_glued_from_patches {
            // At a spread of 0, the parts of the board are not slid apart.
            assert_eq!(step.camera.unwrap().spread, 0.0, "{name}");
            checked_count += 1;
        }
    }
    assert!(checked_count > 0);
}

/// Returns whether the cursor of `game` stands just after `moves`, which are in machine form.
fn stands_after(game: &Game, moves: &[&str]) -> bool {
    // The ancestry includes the root, which is no move.
    let plies_played = game.ancestry(game.current()).count() - 1;
    plies_played == moves.len() && main_line(game).starts_with(&moves.join(" "))
}

#[test]
fn the_published_games_are_shown_whole_and_move_by_move() {
    const VARIANT_COLUMN: usize = 0;
    const MOVES_COLUMN: usize = 5;

    let table = include_str!("../../../tests/data/reference/stacked-games.tsv");
    for row in table.lines().filter(|row| !row.starts_with('#')) {
        let columns: Vec<_> = row.split('\t').collect();
        let published_moves: Vec<_> = columns[MOVES_COLUMN].split(' ').collect();

        let mut shown_games: Vec<_> = all_steps().iter().map(|named| named.step.game()).collect();
        shown_games.retain(|game| game.variant().id() == columns[VARIANT_COLUMN]);

        for ply_count in 1..=published_moves.len() {
            let moves_so_far = &published_moves[..ply_count];
            let is_shown = shown_games.iter().any(|game| stands_after(game, moves_so_far));
            assert!(is_shown, "{}", moves_so_far.join(" "));
        }
    }
}

#[test]
fn a_task_of_one_move_takes_no_other() {
    let attempt = Attempt::new(step_named("looking-glass 1")).unwrap();
    let verdict_on = |move_text| {
        let mv = read_move(attempt.game.position(), move_text).unwrap();
        attempt.play(mv).verdict
    };
    assert_eq!(verdict_on("Nf3"), AttemptVerdict::Solved);
    assert!(matches!(verdict_on("f3"), AttemptVerdict::Wrong(_)));
}
