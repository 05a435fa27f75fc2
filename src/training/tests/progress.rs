use std::fs;

use crate::engine::SkillLevel;
use crate::training::drills::Drill;
use crate::training::progress::{PlayerProgress, ProgressEvent, extend_log};
use crate::training::puzzles::built_in_puzzles;

const SAMPLE: &str = include_str!("../../../tests/data/progress-1.jsonl");
const DAY: i64 = 86_400_000;

fn game(id: &str, opponents: &[u16], points: f32) -> ProgressEvent {
    ProgressEvent::Game { id: id.into(), variant: "v".into(), opponents: opponents.into(), points }
}

#[test]
fn the_sample_of_format_one_opens_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.jsonl");
    let utf16: Vec<_> = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [SAMPLE.into(), format!("\u{feff}{SAMPLE}\n\n"), SAMPLE.replace('\n', " \r\n"), SAMPLE.trim().into()];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        fs::write(&path, bytes).unwrap();
        let (progress, warning) = PlayerProgress::load(&path);
        // An even game, at the first weight of 250.
        assert_eq!(
            (warning, progress.rating("raumschach").elo, progress.puzzle_rating.elo),
            (None, 725.0, 475.0)
        );
        assert!(
            progress.own_puzzles[0].open().is_some()
                && progress.best_streaks[&Drill::SafeCell] == 12
                && progress.done.contains("lesson rook")
        );
    }
}

#[test]
fn two_windows_a_damaged_line_and_a_newer_event_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.jsonl");
    let odd = "{\"time\":1,\"event\":\"of-tomorrow\"}\n{\"time\":2,\"eve";
    fs::write(&path, format!("{SAMPLE}{odd}")).unwrap();
    let mut windows = [(); 2].map(|()| PlayerProgress::load(&path).0);
    for (window, id) in [(0, "a"), (1, "b"), (0, "c")] {
        windows[window].record(game(id, &[600], 0.0), 3);
        extend_log(&path, &windows[window].new_lines).unwrap();
    }
    let (progress, warning) = PlayerProgress::load(&path);
    assert_eq!((progress.rating("v").losses, progress.rating("raumschach").wins), (3, 1));
    assert!(
        warning.unwrap().contains("progress.jsonl:6: 2 lines")
            && fs::read_to_string(&path).unwrap().contains(odd)
    );
}

#[test]
fn a_line_that_is_cut_inside_a_letter_costs_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.jsonl");
    let healthy = "{\"time\":1,\"event\":\"done\",\"key\":\"αa1\"}\n";
    let old = [healthy.as_bytes(), b"{\"time\":2,\"event\":\"done\",\"key\":\"\xce"].concat();
    fs::write(&path, &old).unwrap();
    let (mut progress, _) = PlayerProgress::load(&path);
    progress.record(ProgressEvent::Done { key: "lesson rook".into() }, 3);
    extend_log(&path, &progress.new_lines).unwrap();

    assert!(fs::read(&path).unwrap().starts_with(&old));
    let (progress, warning) = PlayerProgress::load(&path);
    assert_eq!(Vec::from_iter(progress.done), ["lesson rook", "αa1"]);
    assert!(warning.unwrap().contains("progress.jsonl:2: 1 line "));
}

#[test]
fn a_game_counts_once_and_wins_lead_up_the_ladder() {
    let mut progress = PlayerProgress::default();
    assert!(
        progress.record(game("a", &[600, 600], 1.0 / 3.0), 0) && !progress.record(game("a", &[600], 1.0), 0)
    );
    assert!((progress.rating("v").elo - 600.0).abs() < 0.01 && progress.rating("v").draws == 1);
    let first = progress.rating("v").next_opponent();
    for number in 0..12 {
        progress.record(game(&number.to_string(), &[progress.rating("v").next_opponent().rating()], 1.0), 0);
    }
    assert!(first < SkillLevel::NOVICE && progress.rating("v").next_opponent() > SkillLevel::NOVICE);
}

#[test]
fn a_missed_puzzle_comes_back_after_three_others_a_day_and_a_week() {
    let (mut progress, puzzles) = (PlayerProgress::default(), built_in_puzzles());
    let tried =
        |index: usize, solved| ProgressEvent::Puzzle { id: puzzles[index].id(), grade: Some(600), solved };
    let is_next = |progress: &PlayerProgress, now| *progress.next_puzzles(|_| true, now)[0] == puzzles[0];
    progress.record(tried(0, false), 0);
    for index in 1..=3 {
        assert!(!is_next(&progress, 0));
        progress.record(tried(index, true), 0);
    }
    assert!(is_next(&progress, 0));
    for (solved, due) in [(0, DAY), (DAY, 8 * DAY)] {
        progress.record(tried(0, true), solved);
        assert!(!is_next(&progress, due - 1) && is_next(&progress, due));
    }
    progress.record(tried(0, true), 8 * DAY);
    assert!(!is_next(&progress, 999 * DAY) && progress.puzzle_rating.games() == 4);
}
