//! Tests that reading a game and saving it again loses nothing and changes no meaning.

use super::{assert_same_game, game_error, moves_played, read_game, warnings};
use crate::notation::{GameFile, describe_state, play_moves, with_autosave_source, write_game};
use crate::rules::{Game, built_in_variants};

/// Reads and saves a game, and returns the saved text without its tags.
/// Asserts that the saved text reads back as the same game.
#[track_caller]
fn saved(text: &str) -> String {
    let game = read_game(text);
    let written = write_game(&game);
    assert_same_game(&game, &read_game(&written));
    let (_tags, movetext) = written.split_once("\n\n").unwrap();
    movetext.trim_end().into()
}

#[test]
fn these_are_saved_as_they_stand() {
    for text in [
        "1. e4 e5 2. Nf3 ({Many now prefer} 2. Bc4 {with quiet play.}) 2... Nc6 *",
        "1. d4 d5 (1... c6 {is solid} 2. Nf3 ({and} 2. Nc3 {, with an edge.})) *",
        "1. e4 ($142 {[%cal Gd2d4] Rather} 1. d4 $1) *",
        "1. e4 ({It might go on} 1. e4 e5) *",
        "1. e4 (1. e4 e5 (1... c5)) 1-0",
        "1. e4 (1. e4 e5) {[%out Black resigns]} 1-0",
        "1. e4 {The picture\n[#] shows\n% of it,\ta tab, R&D and &#x.} *",
        "1. e4 {Compare\n[Event \"Paris\"]\n\n1. d4} *",
        "1. e4 {[%clk 9:58]} 1... e5 {[%cal Xe2e4] [%tqu \"a [b]\"]} *",
        "1. e4 {[%eval 0.2] [%clk 0:01:02] [%clk 0:02:03]} *",
        "$202 1. e4 *",
        "1. e4 $0 $255 {[%unknown 1,2] text} *",
        "%first\n1. e4\n% second\ne5 (\n%third\n1... c5) *",
    ] {
        let tagged = format!("[Event \"?\"]\n\n{text}");
        assert_eq!(saved(&tagged), text);
    }
}

#[test]
fn these_are_saved_in_the_standard_form() {
    for (text, expected) in [
        ("1. e4 e5 2. Nf3 (=) Nc6( = ) *", "1. e4 e5 2. Nf3 {(=)} 2... Nc6 {(=)} *"),
        ("1. e4 1-0 {Black left}", "1. e4 {Black left} 1-0"),
        ("1. e4 e5 ({Or} 1... e5 2. d4) 2. Nf3 *", "1. e4 e5 2. Nf3 ({Or} 2. d4) *"),
        ("1. e4 (1. d4 (1. d4 f5) d5) *", "1. e4 (1. d4 d5 (1... f5)) *"),
        ("1. e4 {&#91;%clk 9:58]\n&#91;#]} *", "1. e4 {[%clk 9:58]\n[#]} *"),
        ("1. e4 e5 White wins on time.", "1. e4 e5 {White wins on time.} 1-0"),
    ] {
        assert_eq!(saved(text), expected);
    }
}

#[test]
fn typed_words_never_become_a_command_or_a_tag() {
    for words in ["[%draw]", "[%out", "[%clk 0:01:00]", "[%a [%b]", "a\n[Event \"x\"] {", "} &#10;"] {
        let mut game = read_game("1. e4");
        game.notes_mut(game.current()).comment = words.into();
        assert_same_game(&game, &read_game(&write_game(&game)));
    }
}

#[test]
fn escape_lines_above_the_tags_stay_with_their_game() {
    let file =
        GameFile::from_text("t.pgn", "%one\n[Event \"A\"]\n1. e4 *\n\n%two\n[Event \"B\"]\n1. d4 *\n%end")
            .unwrap();
    let [first, second] = [0, 1].map(|index| write_game(&file.game(index).unwrap()));
    assert!(first.starts_with("%one\n[Event \"A\"]"), "{first}");
    assert!(first.ends_with("1. e4 *\n"), "{first}");
    assert!(second.starts_with("%two\n[Event \"B\"]"), "{second}");
    assert!(second.ends_with("1. d4\n%end\n*\n"), "{second}");
}

#[test]
fn a_game_of_tags_alone_ends_before_the_next() {
    let second = "[Event \"Club\"]\n[White \"Cole\"]\n[Result \"0-1\"]\n\n1. d4 d5 0-1";
    for first in
        ["[Event \"Club\"]\n[White \"Ames\"]\n[Result \"1-0\"]", "[White \"Ames\"]\n[Result \"1-0\"]\n"]
    {
        for gap in ["\n", "\n\n", "\n\n\n", "\n{Bell did not come}\n"] {
            let file = GameFile::from_text("t.pgn", &format!("{first}{gap}{second}")).unwrap();
            let facts = |index| {
                let game = file.game(index).unwrap();
                let summary = file.summary(index);
                let (white_name, _) = &summary.seats[0];
                format!("{white_name} {} {}", summary.result, moves_played(&game))
            };
            let games: Vec<_> = (0..file.game_count()).map(facts).collect();
            assert_eq!(games, ["Ames 1-0 ", "Cole 0-1 Ad2Ad4 Ad7Ad5"], "{first}{gap}");
        }
    }
    for one_game in [
        "[Event \"A\"]\n\n[White \"Ames\"]\n\n[Result \"*\"]\n\n1. e4 *",
        "[Event \"A\"]\n[Result \"*\"]\n[Event \"B\"]\n[Variant \"chess\"]\n\n1. e4 *",
    ] {
        assert_eq!(GameFile::from_text("t.pgn", one_game).unwrap().game_count(), 1, "{one_game}");
    }
}

#[test]
fn an_unusual_result_is_kept_until_the_game_changes() {
    for (result, moves, expected) in [
        ("0-0", "0-0", "*"),
        ("0-0", "1. e4 e5 0-0 {both left}", "1. e4 e5 {both left} *"),
        ("0-0", "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. 0-0", "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. O-O *"),
        ("-/-", "-/-", "*"),
        ("+/-", "*", "1-0"),
        ("+/-", "+/-", "1-0"),
        ("-:+", "-:+", "0-1"),
        ("1-0 ff", "1-0", "1-0"),
        ("1/2-0", "1. e4 1/2-0", "1. e4 *"),
        ("adjourned", "1. e4 *", "1. e4 *"),
    ] {
        let text = format!("[Result \"{result}\"]\n\n{moves}");
        assert_eq!(saved(&text), expected, "{text}");
        assert!(write_game(&read_game(&text)).starts_with(&format!("[Result \"{result}\"]")), "{text}");
        assert!(warnings(&text).len() <= 1, "{text}");
    }
    let mut game = read_game("[Result \"0-0\"]\n\n0-0");
    play_moves(&mut game, "moves", "e4").unwrap();
    assert!(write_game(&game).starts_with("[Result \"*\"]"));
}

#[test]
fn a_result_may_be_in_words_or_joined_to_the_last_move() {
    for (text, state) in [
        ("1. f3 e5 2. g4 Qh4#0-1", "Black wins: White is mated"),
        ("1. e4 f6 2. Qh5+1-0", "White wins: the recorded result"),
        ("1. e4 e51/2-1/2", "Draw: agreed by the players"),
        ("1. e4 e5 (1/2-1/2)", "Draw: agreed by the players"),
        ("1. e4 e5 (1/2-1/2) *", "Draw: agreed by the players"),
        ("1. e4!½–½", "Draw: agreed by the players"),
        ("[Variant \"three-standard\"] 1. e4!0-0-1", "Red wins: the recorded result"),
        ("[Variant \"Alice\"] 1. e4 d6 2. Bc4 Qxd2 3. Bb5#\nWhite win", "White wins: Black is mated"),
        ("1. e4 e5 Black wins. 0-1", "Black wins: the recorded result"),
        ("1. e4 e5 White lost on time", "Black wins: the recorded result"),
        ("1. e4 e5 Draw agreed", "Draw: agreed by the players"),
        ("[Result \"White wins\"] 1. e4", "White wins: the recorded result"),
        ("[Result \"*\"]\n\nBlack wins", "Black wins: the recorded result"),
    ] {
        assert_eq!(describe_state(&read_game(text)), state, "{text}");
    }
    assert!(game_error("1. f3 e5 2. g4 Qh4# White wins").contains("ended otherwise"));
}

#[test]
fn an_unfinished_game_stays_so_where_a_draw_could_be_claimed() {
    let repetition = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8";
    let fifty_moves = "[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 99 80\"]\n80. Ra2";
    for moves in [repetition, fifty_moves] {
        assert!(saved(&format!("{moves} *")).ends_with(" *"));
        assert!(saved(&format!("[Result \"*\"]\n{moves}")).ends_with(" *"));
        assert!(saved(&format!("[Result \"1/2-1/2\"]\n{moves} *")).ends_with(" 1/2-1/2"));
        assert!(saved(moves).ends_with(" 1/2-1/2"));
    }
}

#[test]
fn a_flag_against_a_bare_king_draws_unless_the_file_records_a_win() {
    let game = |result: &str| {
        format!(
            "[Result \"{result}\"]\n[FEN \"8/8/8/3k4/8/8/3K4/R7 w - - 0 1\"]\n1. Ra5+ Kd4 {{[%out White time]}} {result}"
        )
    };
    for (result, state, score) in [
        ("*", "Draw: White is out of time, but Black cannot mate", "1/2-1/2"),
        ("1/2-1/2", "Draw: White is out of time, but Black cannot mate", "1/2-1/2"),
        ("0-1", "Black wins: White is out of time", "0-1"),
    ] {
        assert_eq!(describe_state(&read_game(&game(result))), state);
        assert_eq!(saved(&game(result)), format!("1. Ra5+ Kd4 {{[%out White time]}} {score}"));
    }
    assert!(game_error(&game("1-0")).contains("ended otherwise"));
}

#[test]
fn tags_without_moves_are_a_game_of_chess() {
    for (text, id) in [
        ("[White \"Ames\"]\n[Result \"0-1\"]\n\n{White did not come} 0-1", "chess"),
        ("[White \"Ames\"]", "chess"),
        ("[White \"Ames\"]\n\n1. Bc2Cc2", "raumschach"),
        ("[White \"Ames\"]\n[RaumschachFormat \"1\"]\n\n*", "raumschach"),
        ("[Options \"pawn-captures=four\"]\n\n*", "raumschach"),
    ] {
        assert_eq!(read_game(text).variant().id(), id, "{text}");
    }
}

#[test]
fn a_variant_is_found_by_the_name_that_the_program_shows() {
    for variant in built_in_variants() {
        let name = &variant.about.name;
        let spelt_otherwise = name.to_uppercase().replace('\'', "’").replace('-', " ");
        for name in [name, &spelt_otherwise, &format!("{name} ({})", variant.size_name())] {
            let file = GameFile::from_text("t.pgn", &format!("[Variant \"{name}\"]")).unwrap();
            assert_eq!(file.summary(0).variant, variant.id(), "{name}");
        }
    }
    assert_eq!(read_game("[Variant \"Dragonchess\"]\n1. 2f3 2f6 *").variant().id(), "dragon");
    assert_eq!(read_game("[Variant \"Cubic Chess\"]\n*").variant().id(), "parton-cubic");
}

#[test]
fn each_line_of_fen_is_a_game_from_that_position() {
    let text = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1\n1k6/8/8/8/8/8/8/R3K3 b - - 0 1\n1... Kb7\n";
    let file = GameFile::from_text("t.fen", text).unwrap();
    assert_eq!(file.game_count(), 2);
    assert!(file.is_foreign());
    let first = file.game(0).unwrap();
    assert_eq!(first.variant().id(), "chess");
    assert_eq!(first.position().pieces().count(), 9);
    assert_eq!(moves_played(&file.game(1).unwrap()), "Ab8Ab7");
    let titled = read_game("Maack/Kohtz 1912/13\n1. Bc2Cc2");
    assert_eq!(titled.notes(Game::ROOT).comment, "Maack/Kohtz 1912/13");
}

#[test]
fn only_an_autosave_is_written_with_its_source() {
    let game = read_game(include_str!("../../../tests/data/home-1/games/autosave.pgn"));
    let written = write_game(&game);
    assert!(!written.contains("Autosave"), "{written}");
    let autosave = read_game(&with_autosave_source(&written, "a \"path\""));
    assert_eq!(autosave.tag("AutosaveSource"), Some("a \"path\""));
}

#[test]
fn a_game_of_tags_alone_ends_at_the_next_event_even_without_a_blank_line() {
    let text = "[Event \"R1\"]\n[White \"Anna\"]\n[Event \"R2\"]\n[White \"Carl\"]\n\n1. e4 *\n";
    let file = GameFile::from_text("t.pgn", text).unwrap();
    assert_eq!(file.game_count(), 2);
    let second = file.game(1).unwrap();
    assert_eq!(second.tag("White"), Some("Carl"));
    assert_eq!(moves_played(&second), "Ae2Ae4");
}
