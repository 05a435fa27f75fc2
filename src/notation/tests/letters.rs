//! Tests of letters, the short texts that carry a correspondence game through mail or chat.
//!
//! A letter must survive quoting and wrapping, but must be refused if its content has changed.

use super::{assert_same_game, read_game};
use crate::fixtures::{SeededRng, main_line};
use crate::notation::{has_letter, read_letter, tag, write_letter};
use crate::rules::{Game, Position, built_in_variants};
use crate::text::wrap_as_one_paragraph;

/// Reads a game, and gives it the `LetterId` tag that identifies a correspondence game.
fn game_with_letter_id(text: &str) -> Game {
    read_game(&format!("[LetterId \"0123456789\"]\n{text}"))
}

/// Returns the games of the sample file, from the second on, as correspondence games.
fn sample_games() -> Vec<Game> {
    let file = include_str!("../../../tests/data/games/format-1.pgn");
    // Splitting takes away the bracket of each game's first tag, which is put back.
    file.split("\n\n[").skip(1).map(|text| game_with_letter_id(&format!("[{text}"))).collect()
}

/// Returns the error with which `text` is refused as a letter. Panics if it is accepted.
fn refusal(text: &str) -> String {
    read_letter(text).map(drop).expect_err(text).to_string()
}

/// Returns copies of `text` as mail and chat programs might deliver it: quoted, wrapped or re-encoded.
fn delivered_copies(text: &str) -> Vec<String> {
    let each_line = |prefix: &str| text.lines().map(|line| format!("{prefix}{line}\r\n")).collect::<String>();
    vec![
        format!("Dear Ferdinand,\n\nhere is my move.\n\n{text}\n-- \nSent from the end of my desk"),
        each_line("> > "),
        each_line(">"),
        each_line("    "),
        text.replace('\n', " "),
        text.replace(' ', "\n"),
        wrap_as_one_paragraph(text, 70).join("\n\n"),
        text.replace(' ', "\u{a0}").replace('-', "\u{2011}").replace('=', "=\u{200b}"),
        format!("```{}```", text.trim()),
        format!("[19:15] Anna: “{}”.", text.trim()),
        text.replace("2.", "1."),
        each_line("AM> "),
        each_line(" > JÜ>> A.M.>"),
        each_line("| | "),
        each_line(": "),
        each_line("- "),
        each_line("&gt;&nbsp;").replace('\n', "<br>"),
        each_line("<anna> "),
        each_line("[31.12.26, 19:15] Anna Müller: "),
        wrap_as_one_paragraph(&each_line("AM> "), 50).join("\nBO> "),
        text.replace('-', "-\n"),
        text.replace('-', "-\r\nAM> "),
        text.replace('-', "- ").replace('%', " %").replace('+', "+\n"),
        text.replace('a', "a\u{ad}").replace('e', "e\u{ad}\n"),
        text.replace('\n', ""),
        // Quoted-printable: `=` ends a broken line, and any other `=` is written as `=3D`.
        broken_every(text, 40, "=\r\n").replace("=", "=3D").replace("=3D\r", "=\r"),
    ]
}

/// Breaks the lines of a text without regard for its words, and trims them as mail programs do.
fn broken_every(text: &str, width: usize, line_break: &str) -> String {
    // A soft line break of quoted-printable keeps the spaces around it.
    let keeps_spaces = line_break.starts_with('=');
    let characters: Vec<_> = text.replace('\n', " ").chars().collect();

    let mut lines = Vec::new();
    for chunk in characters.chunks(width) {
        let line = String::from_iter(chunk);
        if keeps_spaces {
            lines.push(line);
        } else {
            lines.push(line.trim().to_owned());
        }
    }
    lines.join(line_break)
}

#[test]
fn a_letter_may_be_broken_anywhere() {
    let mut rng = SeededRng::new(5);
    let mut games = sample_games();
    for name in ["raumschach", "chess", "three-standard", "tri-d"] {
        let mut game = game_with_letter_id(&format!("[Variant \"{name}\"]\n[Event \"The end of Round 1.\"]"));
        let plies = 36;
        rng.play_random_moves(&mut game, plies);
        games.push(game);
    }
    for game in games {
        let letter = write_letter(&game);
        for width in [7, 13, 20, 31, 32, 45, 64] {
            for line_break in ["\n", "\r\n> AM> "] {
                let text = broken_every(&letter, width, line_break);
                let read = read_letter(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
                assert_eq!(write_letter(&read), letter);
            }
        }
    }
}

#[test]
fn a_letter_that_was_broken_at_a_hyphen_opens() {
    let text = "Raumschach-letter 2f8821049f-5 Event=The+end+of%5Fthe+%2Aworld%2A+1.
White=Anna+M%C3%BCller Black=Ben+O%27Neil Variant=raumschach
Options=pawn-
captures%3Dfive 1. Bc2Cc2 Dc4Cc4 2. Bb2Cb2 Db4Cb4 3.
Ba2Ca2 end e2ebc277";
    let game = read_letter(text).unwrap();
    assert_eq!(main_line(&game), "Bc2Cc2 Dc4Cc4 Bb2Cb2 Db4Cb4 Ba2Ca2");
    assert_eq!(game.tag("Event"), Some("The end of_the *world* 1."));
}

#[test]
fn no_journey_hides_a_change_or_lets_an_earlier_letter_pass_for_the_latest() {
    let [old, new] = ["Bc2Cc2", "Bc2Cc2 Dc4Cc4"].map(|moves| write_letter(&game_with_letter_id(moves)));
    for text in delivered_copies(&new) {
        assert_eq!(main_line(&read_letter(&format!("{text}\n{old}")).unwrap()), "Bc2Cc2 Dc4Cc4", "{text}");
    }
    for damaged in [new.replace("Dc4Cc4", "Dc4Dc3"), new.replace("Dc4Cc4", "")] {
        for text in delivered_copies(&damaged) {
            assert!(refusal(&text).contains("changed on its way"), "{text}");
            assert!(refusal(&format!("{old}\n{text}")).contains("changed on its way"), "{text}");
        }
    }
}

#[test]
fn prose_about_letters_is_no_letter() {
    assert!(!has_letter("Raumschach - letter games"));
    assert!(!has_letter("two Raumschach-letters"));
}

#[test]
fn a_letter_of_any_variant_survives_its_journey() {
    let line_width = 68;
    let mut rng = SeededRng::new(12);
    for variant in built_in_variants() {
        let mut game = Game::new(Position::start(variant));
        game.tags = [(tag::LETTER_ID, "0123456789"), ("White", "Ерванд *K* <b> 100%+"), ("Black", "end")]
            .map(|(name, value)| (name.into(), value.into()))
            .into();
        let plies = 24;
        rng.play_random_moves(&mut game, plies);
        let letter = write_letter(&game);
        assert!(letter.is_ascii(), "{letter}");
        assert!(letter.lines().all(|line| line.len() <= line_width), "{letter}");
        for text in delivered_copies(&letter) {
            assert!(has_letter(&text), "{text}");
            assert_same_game(&game, &read_letter(&text).unwrap_or_else(|error| panic!("{error}\n{text}")));
        }
    }
}

#[test]
fn a_letter_carries_its_position_its_own_variant_and_its_ending() {
    for game in sample_games() {
        let read = read_letter(&write_letter(&game)).unwrap();
        assert_same_game(&game, &read);
        assert!(game.variant().definition.user_texts().eq(read.variant().definition.user_texts()));
    }
}

#[test]
fn a_letter_keeps_comments_and_analysis_to_itself() {
    let letter = write_letter(&game_with_letter_id("1. Bc2Cc2 {secret} (1. Aa2Aa3) (1. Bc2Cc2 Dc4Cc4) *"));
    let letter = letter.replace('\n', " ");
    let (words, checksum) = letter.trim().rsplit_once(' ').unwrap();
    assert_eq!(
        words,
        "Raumschach-letter 0123456789-1 Variant=raumschach Options=pawn-captures%3Dfive 1. Bc2Cc2 end"
    );
    assert_eq!(checksum.len(), 8);
}

#[test]
fn the_latest_of_several_letters_counts_wherever_it_stands() {
    let [old, new] = ["Bc2Cc2", "Bc2Cc2 Dc4Cc4"].map(|moves| write_letter(&game_with_letter_id(moves)));
    for text in [format!("{new}\nYou wrote:\n> {old}"), format!("> {old}\n{new}")] {
        assert_eq!(main_line(&read_letter(&text).unwrap()), "Bc2Cc2 Dc4Cc4");
        assert!(refusal(&text.replace("Dc4Cc4", "Dc4Dc3")).contains("changed on its way"));
    }
}

#[test]
fn a_letter_that_is_cut_or_changed_anywhere_is_refused() {
    let letter =
        write_letter(&game_with_letter_id("[White \"Anna\"] Bc2Cc2 Dc4Cc4 Aa2Aa3")).trim().to_owned();
    for length in "Raumschach-letter".len()..letter.len() {
        assert!(refusal(&letter[..length]).contains("cut short"), "{}", &letter[..length]);
    }
    for (offset, _) in letter.match_indices(char::is_alphabetic) {
        let changed = format!("{}z{}", &letter[..offset], &letter[offset + 1..]);
        assert!(read_letter(&changed).is_err(), "at {offset}");
    }
    assert!(refusal(&letter.repeat(100_000)).contains("4 MB"));
}

#[test]
fn the_sample_letter_still_opens() {
    let game = read_letter(include_str!("../../../tests/data/letter-1.txt")).unwrap();
    assert_eq!(main_line(&game), "Bc2Cc2 Dc4Cc4 Ab1Bb3");
    assert_eq!(game.tag("Black"), Some("Jürgen K."));
}
