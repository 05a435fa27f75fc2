//! Every built-in exhibit and lesson, played through.

use std::sync::LazyLock;

use crate::exhibits::*;
use crate::notation::{GameFile, write_game};
use crate::rules::{Brush, Modality, Outcome};

static TOURS: LazyLock<Vec<Presentation>> = LazyLock::new(|| {
    let open = |card: &PresentationInfo| Presentation::open(&card.id).unwrap_or_else(|why| panic!("{why}"));
    exhibits().iter().chain(&lessons()).map(open).collect()
});

fn steps() -> impl Iterator<Item = (String, &'static PresentationStep)> {
    let numbered = |tour: &'static Presentation| {
        (1..).zip(&tour.steps).map(|(n, step)| (format!("{} {n}", tour.card.id), step))
    };
    TOURS.iter().flat_map(numbered)
}

fn step(place: &str) -> &'static PresentationStep {
    steps().find(|step| step.0 == place).expect(place).1
}

#[test]
fn every_file_is_listed_and_every_exhibit_names_its_source() {
    let files = |folder| {
        std::fs::read_dir(format!("{}/assets/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap().count()
    };
    assert_eq!([exhibits().len(), lessons().len()], ["exhibits", "lessons"].map(files));
    for (card, tour) in exhibits().iter().chain(&lessons()).zip(TOURS.iter()) {
        assert_eq!(*card, tour.card);
    }
    assert!(exhibits().is_sorted_by_key(|card| card.year.clone()));
    assert!(
        exhibits()
            .iter()
            .all(|card| [&card.year, &card.source, &card.lost].iter().all(|text| !text.is_empty()))
    );
}

#[test]
fn every_step_can_be_played_on_from() {
    for (place, step) in steps() {
        let mut game = step.game();
        let position = game.position().clone();
        assert!(position.players_in().all(|player| {
            position.pieces().any(|(_, piece)| piece.owner == player)
                || position.reserve(player).next().is_some()
        }));
        match game.outcome() {
            Some(outcome) => {
                assert!(matches!(outcome, Outcome::Win { .. }) && step.highlights.net, "{place}")
            }
            None => assert!(game.try_play(position.legal_moves()[0]).is_some(), "{place}"),
        }
    }
    for place in ["rook 2", "centre 3", "old-and-normal 9"] {
        let saved = GameFile::from_text("saved", &write_game(&step(place).game())).unwrap();
        assert_eq!(saved.game(0).unwrap().position(), step(place).game().position());
    }
}

#[test]
fn every_red_arrow_is_a_real_attack() {
    for (place, step) in steps() {
        let game = step.game();
        let on = |cell| game.position().piece_on(cell);
        for arrow in step.highlights.drawings.iter().filter(|drawing| drawing.brush == Brush::Red) {
            let (attacker, victim) = (on(arrow.from).expect(&place), on(arrow.to).expect(&place));
            assert_ne!(attacker.owner, victim.owner, "{place}");
            assert!(
                game.variant().sight(attacker, arrow.from, Modality::Capture, on).contains(&arrow.to),
                "{place}"
            );
        }
    }
}

#[test]
fn every_task_can_be_solved() {
    for (place, step) in steps() {
        let Some((mut attempt, task)) = Attempt::new(step).zip(step.task.as_ref()) else { continue };
        match task.aim {
            TaskGoal::TurnCamera | TaskGoal::SlideApart => continue,
            TaskGoal::Click(cell) => attempt = attempt.click(cell),
            _ => {}
        }
        while attempt.verdict == AttemptVerdict::Going && attempt.moves < 6 {
            attempt = attempt.play(attempt.best_move().expect(&place));
        }
        assert_eq!(attempt.verdict, AttemptVerdict::Done, "{place}");
    }
}

#[test]
fn captions_are_short_and_their_figures_are_not_typed_in() {
    assert_eq!(
        steps().filter(|(_, step)| step.caption.chars().count() > 200).map(|step| step.0).next(),
        None
    );
    for folder in ["exhibits", "lessons"] {
        for file in std::fs::read_dir(format!("{}/assets/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
            let fields =
                ["caption: \"", "hint: \"", "praise: \""].into_iter().flat_map(|key| text.split(key).skip(1));
            for prose in fields.filter_map(|rest| rest.split('"').next()) {
                let words: Vec<_> =
                    prose.split([' ', '\n', ',', '.', ':']).filter(|word| !word.is_empty()).collect();
                for (at, number) in
                    words.iter().enumerate().filter_map(|(at, w)| Some((at, w.parse::<u32>().ok()?)))
                {
                    let is_date = (1900..2020).contains(&number) || words.get(at + 1) == Some(&"May");
                    assert!(is_date || at > 0 && ["move", "rank"].contains(&words[at - 1]), "{prose}");
                }
            }
        }
    }
}

#[test]
fn the_figures_agree_with_the_sources() {
    let expected = [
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
        // Twins close d2, h2 and e1.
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
    for (place, figures) in expected {
        assert!(step(place).caption.contains(figures), "{place}: {}", step(place).caption);
    }
}

#[test]
fn the_surviving_lines_are_played_as_written() {
    assert_eq!(step("old-and-normal 3").moves.trim_end_matches('†'), "2. Q βc1–εc1");
    assert_eq!(step("old-and-normal 5").moves, "1. Q βc1–εc1");
    assert_eq!(step("old-and-normal 8").moves, "1… U δd5×αa2");
    assert_eq!(step("old-and-normal 9").moves, "2. B βa1×αa2 B δe5–εe4");
    assert!(
        ["endgames 1", "endgames 2", "mate 1"].iter().all(|place| step(place).game().outcome().is_some())
    );
}

#[test]
fn a_glued_board_is_shown_in_one_piece() {
    let steps = steps().map(|step| step.1).filter(|step| step.game().variant().board.patches() > 1);
    let spreads: Vec<_> = steps.map(|step| step.camera.unwrap().spread).collect();
    assert!(!spreads.is_empty() && spreads.iter().all(|&spread| spread == 0.0), "{spreads:?}");
}

#[test]
fn the_published_games_are_shown_whole_and_move_by_move() {
    let rows = include_str!("../../../tests/data/reference/stacked-games.tsv").lines();
    for row in rows.filter(|row| !row.starts_with('#')) {
        let columns: Vec<_> = row.split('\t').collect();
        let moves: Vec<_> = columns[5].split(' ').collect();
        let shown: Vec<_> = steps()
            .map(|(_, step)| step.game())
            .filter(|game| game.variant().id() == columns[0])
            .map(|game| (game.ancestry(game.current()).count() - 1, crate::fixtures::main_line(&game)))
            .collect();
        for plies in 1..=moves.len() {
            let so_far = moves[..plies].join(" ");
            assert!(shown.iter().any(|(at, line)| *at == plies && line.starts_with(&so_far)), "{so_far}");
        }
    }
}

#[test]
fn a_task_of_one_move_takes_no_other() {
    let attempt = Attempt::new(step("looking-glass 1")).unwrap();
    let verdict =
        |text| attempt.play(crate::notation::read_move(attempt.game.position(), text).unwrap()).verdict;
    assert_eq!(verdict("Nf3"), AttemptVerdict::Done);
    assert!(matches!(verdict("f3"), AttemptVerdict::Wrong(_)));
}
