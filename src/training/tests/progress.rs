//! Tests of the log of progress, of the rating, and of when a missed puzzle comes back.

use std::fs;

use crate::engine::SkillLevel;
use crate::training::{Drill, PlayerProgress, ProgressEvent, built_in_puzzles, extend_log};

/// A log in the first version of the format. It has five lines, one for each kind of event.
const SAMPLE: &str = include_str!("../../../tests/data/progress-1.jsonl");

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The length of a day, in milliseconds.
const DAY: i64 = 86_400_000;

/// The time of an event whose time does not matter.
const SOME_TIME: i64 = 3;

/// The id of the variant in which the games of these tests are played.
const VARIANT: &str = "v";

// The points for a game.
const WIN: f32 = 1.0;
const LOSS: f32 = 0.0;

/// Returns the event of a game against opponents with these ratings.
fn game_result(id: &str, opponents: &[u16], points: f32) -> ProgressEvent {
    ProgressEvent::Game { id: id.into(), variant: VARIANT.into(), opponents: opponents.into(), points }
}

/// Returns the bytes of the sample, as it is and as various editors might save it.
fn sample_as_saved_by_editors() -> [Vec<u8>; 5] {
    let unchanged = SAMPLE.into();
    let with_mark_and_blank_lines = format!("{BYTE_ORDER_MARK}{SAMPLE}\n\n").into_bytes();
    let with_spaces_and_crlf = SAMPLE.replace('\n', " \r\n").into_bytes();
    let without_last_newline = SAMPLE.trim().into();
    let in_utf16 = format!("{BYTE_ORDER_MARK}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    [unchanged, with_mark_and_blank_lines, with_spaces_and_crlf, without_last_newline, in_utf16]
}

#[test]
fn the_sample_of_format_one_opens_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.jsonl");

    for bytes in sample_as_saved_by_editors() {
        fs::write(&path, bytes).unwrap();
        let (progress, warning) = PlayerProgress::load(&path);
        assert_eq!(warning, None);

        // A newcomer's rating is 600, and a first win or loss against an equal changes it by 125. The sample
        // has a game that was won and a puzzle that was missed.
        assert_eq!(progress.rating("raumschach").elo, 725.0);
        assert_eq!(progress.puzzle_rating.elo, 475.0);

        assert!(progress.own_puzzles[0].open().is_some());
        assert_eq!(progress.best_streaks[&Drill::SafeCell], 12);
        assert!(progress.finished_keys.contains("lesson rook"));
    }
}

#[test]
fn two_windows_a_damaged_line_and_a_newer_event_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.jsonl");
    let newer_event = r#"{"time":1,"event":"of-tomorrow"}"#;
    let cut_line = r#"{"time":2,"eve"#;
    let unreadable_lines = format!("{newer_event}\n{cut_line}");
    fs::write(&path, format!("{SAMPLE}{unreadable_lines}")).unwrap();

    let (mut first_window, _) = PlayerProgress::load(&path);
    let (mut second_window, _) = PlayerProgress::load(&path);
    let lose_and_save = |window: &mut PlayerProgress, game_id| {
        window.record(game_result(game_id, &[600], LOSS), SOME_TIME);
        extend_log(&path, &window.new_log_lines).unwrap();
    };
    lose_and_save(&mut first_window, "a");
    lose_and_save(&mut second_window, "b");
    lose_and_save(&mut first_window, "c");

    let (progress, warning) = PlayerProgress::load(&path);
    assert_eq!(progress.rating(VARIANT).losses, 3);
    assert_eq!(progress.rating("raumschach").wins, 1);
    assert!(warning.unwrap().contains("progress.jsonl:6: 2 lines"));
    assert!(fs::read_to_string(&path).unwrap().contains(&unreadable_lines));
}

#[test]
fn a_line_that_is_cut_inside_a_letter_costs_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.jsonl");
    let whole_line = "{\"time\":1,\"event\":\"done\",\"key\":\"αa1\"}\n";
    // 0xCE is the first of the two bytes of a Greek letter in UTF-8.
    let cut_line = b"{\"time\":2,\"event\":\"done\",\"key\":\"\xce";
    let old_bytes = [whole_line.as_bytes(), cut_line].concat();
    fs::write(&path, &old_bytes).unwrap();

    let (mut progress, _) = PlayerProgress::load(&path);
    progress.record(ProgressEvent::Done { key: "lesson rook".into() }, SOME_TIME);
    extend_log(&path, &progress.new_log_lines).unwrap();

    assert!(fs::read(&path).unwrap().starts_with(&old_bytes));
    let (progress, warning) = PlayerProgress::load(&path);
    assert_eq!(Vec::from_iter(progress.finished_keys), ["lesson rook", "αa1"]);
    assert!(warning.unwrap().contains("progress.jsonl:2: 1 line "));
}

#[test]
fn a_game_counts_once_and_wins_lead_up_the_ladder() {
    let mut progress = PlayerProgress::default();

    // A draw among three equals is just what was expected, so the rating stays. A second result is refused.
    assert!(progress.record(game_result("a", &[600, 600], 1.0 / 3.0), SOME_TIME));
    assert!(!progress.record(game_result("a", &[600], WIN), SOME_TIME));
    assert!((progress.rating(VARIANT).elo - 600.0).abs() < 0.01);
    assert_eq!(progress.rating(VARIANT).draws, 1);
    assert!(progress.rating(VARIANT).next_opponent() < SkillLevel::NOVICE);

    for game_number in 0..12 {
        let opponent = progress.rating(VARIANT).next_opponent();
        progress.record(game_result(&game_number.to_string(), &[opponent.rating()], WIN), SOME_TIME);
    }
    assert!(progress.rating(VARIANT).next_opponent() > SkillLevel::NOVICE);
}

#[test]
fn a_missed_puzzle_comes_back_after_three_others_a_day_and_a_week() {
    let puzzle = &built_in_puzzles()[0];
    let three_others = &built_in_puzzles()[1..=3];
    let missed = |id| ProgressEvent::Puzzle { id, grade: Some(600), solved: false };
    let solved = |id| ProgressEvent::Puzzle { id, grade: Some(600), solved: true };
    let comes_next = |progress: &PlayerProgress, now| progress.next_puzzles(|_| true, now)[0] == puzzle;
    let mut progress = PlayerProgress::default();

    let start = 0;
    progress.record(missed(puzzle.id()), start);
    for other in three_others {
        assert!(!comes_next(&progress, start));
        progress.record(solved(other.id()), start);
    }
    assert!(comes_next(&progress, start));

    progress.record(solved(puzzle.id()), start);
    let a_day_later = start + DAY;
    assert!(!comes_next(&progress, a_day_later - 1));
    assert!(comes_next(&progress, a_day_later));

    progress.record(solved(puzzle.id()), a_day_later);
    let a_week_later = a_day_later + 7 * DAY;
    assert!(!comes_next(&progress, a_week_later - 1));
    assert!(comes_next(&progress, a_week_later));

    // After the third solution it does not come back. Only the first try at each puzzle is rated.
    progress.record(solved(puzzle.id()), a_week_later);
    assert!(!comes_next(&progress, 999 * DAY));
    assert_eq!(progress.puzzle_rating.games(), 4);
}
