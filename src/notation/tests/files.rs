//! Tests of game files: lists of moves, errors, results, several games in a file, and commands in comments.

use std::time::Duration;

use super::{assert_same_game, game_error, moves_played, read_game, variant};
use crate::fixtures::main_line;
use crate::notation::{
    GameFile, NewFile, StartOptions, Viewpoint, WrittenGames, describe_state, play_moves, read_move,
    write_game,
};
use crate::rules::{Game, Player, Position};
use crate::storage::load_variant;

/// Three opening moves of Raumschach, in machine form.
const OPENING: &str = "Ac2Ac3 Dc4Dc3 Bc1Cc2";

#[test]
fn a_list_of_moves_is_read_as_people_write_it() {
    for text in [
        "Ac2Ac3 Dc4Dc3 Bc1Cc2",
        "1.Ac2Ac3 1...Dc4Dc3 2.Bc1Cc2 *",
        "1) Ac2-Ac3, Dc4-Dc3\r\n2) Q Bc1-Cc2\r\n",
        "1. P α c2 – α c3 ! 1… δc4 — c3 $2 2. Q beta c1 x gamma c2 ††",
        "1 Ac2 Ac3\tDc4 Dc3 7 Q Bc1 Cc2",
        "1. Ac2 -Ac3 Dc4- Dc3 2. Q\nCc2",
        "\u{feff}Maack - Kohtz, 5x5x5, Hamburg 1912\n\n1. Ac3 Dc4-c3 2. QCc2",
        "Game 1\n======\n[event “x”]\n[VARIANT \"Raumschach 5x5x5\"]\nPlayer1 vs Player2\nAc2Ac3 Dc4Dc3 Bc1Cc2",
        "% note\n{first} 1. Ac2Ac3 ; why (not\nDc4Dc3 (1... Dc4Cc4 2) Ac3Ac4) 2. Bc1Cc2 +-",
        "1. Ac2Ac3 (1. Ac2Ac3 Da4Da3) Dc4Dc3 Bc1Cc2",
    ] {
        assert_eq!(moves_played(&read_game(text)), OPENING, "{text}");
    }
}

#[test]
fn words_are_joined_only_where_they_make_one_move() {
    // The machine form names the only level of chess `A`, which is left out here for readability.
    let chess = |moves: &str| {
        let game = read_game(&format!("[Variant \"chess\"]\n{moves}"));
        moves_played(&game).replace('A', "")
    };
    assert_eq!(chess("e4 e5 Nf3 N c6 Bb5 a6 0-0 a6 x B b5"), "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 e1g1 a6b5");
    assert_eq!(chess("e2 e4 a6 e5 d5 e5 xd6 e. p. c7 : d6"), "e2e4 a7a6 e4e5 d7d5 e5d6 c7d6");
    let promoting = "[Position \"White: Ka1 e7. Black: Kh5\"]\n";
    for text in ["e8 Q Kh4", "e8 (Q) K h4", "e8 = Q + Kh4", "e7-e8(Q) Kh4"] {
        assert_eq!(chess(&format!("{promoting}{text}")), "e7e8Q h5h4", "{text}");
    }
    let three = read_game("[Variant \"three-standard\"]\n1. e4 x4 i3");
    assert_eq!(moves_played(&three), "e2e4 x2x4 i2i3");
}

#[test]
fn an_error_gives_the_place_the_text_and_the_reason() {
    for (text, expected) in [
        ("1. αc2–c3 δc4–c1", "t.pgn:1:11: `δc4–c1`: Black's move 1 is illegal: the pawn does not move"),
        ("Ac2Ac9\nDc4Dc3", "t.pgn:1:1: `Ac2Ac9`: White's move 1 is not a move"),
        ("1. rubbish\n2. Ac2Ac3", "t.pgn:1:4: `rubbish`"),
        ("just some words", "t.pgn:1:1: `just some words`: not a move"),
        ("Ac2Ac3 – Dc4Dc3", "t.pgn:1:8: `– Dc4Dc3`"),
        ("Ac2Ac3 {open", "t.pgn:1:8: `{open`: this comment has no `}`"),
        ("Ac2Ac3 (Ab2Ab3", "t.pgn:1:8: `(`: this variation has no `)`"),
        ("Ac2Ac3 )", "closes no variation"),
        ("(Ac2Ac3) Ab2Ab3", "must follow"),
        ("[Event x]\nAc2Ac3", "t.pgn:1:1: `[Event x]`: a tag looks like"),
        ("\n[Variant \"../my.ron\"]", "t.pgn:2:11: `../my.ron`: unknown variant"),
        ("[Variant \"five-board\"]\n[Options \"pawns=z\"]", "t.pgn:2:11: `pawns=z`"),
        ("[Position \"White: K Aa1, Q Zz9\"]", "t.pgn:1:26: `Q Zz9`"),
        ("[Variant \"chess\"]\n[Variant \"five-board\"]", "given already"),
        ("[FEN \"8/8\"]", "t.pgn:1:7: `8/8`: this has 1 level, but Raumschach has 5"),
        ("[RaumschachFormat \"2\"]\nAc2Ac3", "needs a newer program"),
        ("[Result \"0-1\"]\nAc2Ac3 1-0", "a different one"),
        ("Ac2Ac3 0-0-1", "for two players"),
        ("[Variant \"chess\"] f3 e5 g4 Qh4# 1-0", "ended otherwise (Black wins: White is mated)"),
        ("Ac2Ac3 {[%out Black resigns]} Dc4Dc3", "the game is over"),
        (" \n{nothing}", "holds no game"),
    ] {
        let message = game_error(text);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_moves_before_a_fault_are_offered() {
    let file =
        GameFile::from_text("t.pgn", "Ac2Ac3 (Aa2Aa5) Dc4Dc3 (Dc4Aa1 (Da4Da3)) Bc1Cc2 Ec5Aa1").unwrap();
    assert_eq!(moves_played(&file.game(0).unwrap_err().partial_game.unwrap()), "Ac2Ac3");
    assert_eq!(file.report(0, &StartOptions::default()).faults.len(), 3);
    let file = GameFile::from_text("t.pgn", &format!("{OPENING} Ec5Aa1")).unwrap();
    assert_eq!(moves_played(&file.game(0).unwrap_err().partial_game.unwrap()), OPENING);
}

#[test]
fn a_result_that_the_moves_do_not_explain_is_kept() {
    for (text, state, score) in [
        ("Ac2Ac3 1-0", "White wins", "1-0"),
        ("Ac2Ac3 0 – 1 {flag}", "Black wins", "0-1"),
        ("[Result \"0:1\"] Ac2Ac3", "Black wins", "0-1"),
        ("Ac2Ac3 ½-½", "Draw", "1/2-1/2"),
        ("[Variant \"three-standard\"] e4 0-0-1", "Red wins", "0-0-1"),
        ("[Variant \"three-standard\"] e4 {[%out Red resigns]} i3 ½-½-0", "Draw", "1/2-1/2-0"),
    ] {
        let game = read_game(text);
        let written = write_game(&game);
        assert!(describe_state(&game).starts_with(state), "{text}");
        assert!(written.contains(&format!("[Result \"{score}\"]")));
        assert!(written.trim_end().ends_with(score));
        assert_same_game(&game, &read_game(&written));
    }
}

#[test]
fn a_game_may_play_on_past_a_draw_by_rule() {
    let game = read_game(&format!("{} Ac2Ac3", "Ab1Aa3 Eb5Ea3 Aa3Ab1 Ea3Eb5 ".repeat(40)));
    assert_eq!(describe_state(&game), "Black to move");
}

#[test]
fn a_file_holds_many_games_and_saving_one_keeps_the_others() {
    let first = "[White \"Ann\"]\n[Black \"Bo\"]\n[Date \"1912.05.17\"]\nαc2–c3   1-0 {well done}\n\n";
    let last = "\n\n[Event \"Open\"]\nAa2Aa3 {never closed\n\n[Variant \"chess\"]\ne4\n";
    let text = format!("{first}Second game\nAb2Ab3 *{last}");
    let file = GameFile::from_text("t.pgn", &text).unwrap();
    let summary_row = |index| {
        let summary = file.summary(index);
        let (white_name, _) = summary.seats[0].clone();
        let (black_name, _) = summary.seats[1].clone();
        [summary.title, white_name, black_name, summary.date, summary.variant, summary.result].join("|")
    };
    assert_eq!(
        (0..file.game_count()).map(summary_row).collect::<Vec<_>>(),
        [
            "|Ann|Bo|1912.05.17|raumschach|1-0",
            "Second game||||raumschach|",
            "Open||||raumschach|",
            "||||chess|"
        ]
    );
    assert!(file.game(2).unwrap_err().to_string().starts_with("t.pgn:10:8:"));
    assert_eq!(moves_played(&file.game(3).unwrap()), "Ae2Ae4");

    // Replace the second game.
    let NewFile { bytes: saved, file: reopened } =
        WrittenGames::from_game(&read_game(OPENING)).splice(text.as_bytes(), &file, 1).unwrap();
    assert!(saved.starts_with(first.as_bytes()));
    assert!(saved.ends_with(last.as_bytes()));
    assert_eq!(reopened.game_count(), 4);
    assert_eq!(moves_played(&reopened.game(1).unwrap()), OPENING);
}

#[test]
fn every_option_is_written() {
    let written = write_game(&Game::new(Position::start(&variant("five-board"))));
    assert!(written.contains("setup=c4"), "{written}");
    assert!(written.contains("pawns=c"), "{written}");
}

#[test]
fn other_programs_commands_are_kept_apart_from_the_comment() {
    let game = read_game("Ac2Ac3 { [%emt 0:05:00] good [%csl GAc3] }");
    let notes = game.notes(game.current());
    assert_eq!(notes.comment, "good");
    assert_eq!(notes.drawings.len(), 1);
    assert!(write_game(&game).contains("{[%csl GAc3] [%emt 0:05:00] good}"));
}

#[test]
fn a_users_variant_travels_inside_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let base = "(parent: \"raumschach\", // “odd”]\n pieces: {\"X\": (name: \"ox\", moves: [\"rook\"])})";
    std::fs::write(folder.path().join("base.ron"), base).unwrap();
    std::fs::write(folder.path().join("raumschach.ron"), "(parent: \"base\", army: {\"Cc1\": \"X\"})")
        .unwrap();
    let definition = load_variant(&folder.path().join("raumschach.ron")).unwrap();
    let mut game = Game::new(Position::start(&definition.build(&[]).unwrap()));
    play_moves(&mut game, "moves", "X Cc1-c2").unwrap();
    let written = write_game(&game);

    // The parent is still on the disk, and must not be looked for there.
    let path = folder.path().join("base").display().to_string();
    let orphan = format!("[Variant \"{path}\"]\n[VariantText1 \"(parent: \\\"{path}\\\")\"]");
    assert!(game_error(&orphan).contains("unknown parent"));

    folder.close().unwrap();
    let read = read_game(&written);
    assert_same_game(&game, &read);
    assert_eq!(write_game(&read), written);
}

#[test]
fn the_sample_of_format_1_still_opens() {
    let file = GameFile::from_text("sample", include_str!("../../../tests/data/games/format-1.pgn")).unwrap();
    let [annotated, three, carried] = [0, 1, 2].map(|index| file.game(index).unwrap());
    assert_eq!(moves_played(&annotated), "Cc1Cc2 Cc5Cc4 Bc1Ec1");
    assert_eq!(annotated.tag("Event"), Some("The \"first\" \\ game"));
    assert_eq!(annotated.notes(annotated.current_line()[2]).comment, "A brace } and\na line");
    assert_eq!(describe_state(&three), "Black wins: White is out of time");
    assert!(three.position().is_out(Player::Red));
    assert_eq!(moves_played(&carried), "Ec4Ec5Q");
}

#[test]
fn a_camera_is_saved_with_its_move() {
    let game = read_game("1. Ac2Ac3 {Look [%cam Level=c, spread=2.5 seat=black curved yaw=-45 zoom=2] here}");
    let notes = game.notes(game.current());
    let camera = Viewpoint {
        spread: 2.5,
        is_curved: true,
        seat: Player::Black,
        yaw: Some(-45.0),
        pitch: None,
        zoom: 2.0,
        pulled_level: None,
        focused_level: Some(2),
        is_leaning: false,
        is_close_up: false,
    };
    assert_eq!(notes.camera(), Some(camera));
    assert_eq!(notes.comment, "Look here");

    let text = write_game(&game);
    assert!(
        text.contains("{[%cam spread=2.5 seat=Black curved yaw=-45 zoom=2 level=C] Look here}"),
        "{text}"
    );
}

#[test]
fn a_camera_that_makes_no_sense_stays_as_text() {
    for setting in
        ["spread=4", "zoom=0", "yaw=NaN", "pitch=91", "level=F", "seat=Green", "tilt=3", "spread=1,5"]
    {
        let command = format!("[%cam {setting}]");
        let game = read_game(&format!("1. Ac2Ac3 {{{command}}}"));
        let notes = game.notes(game.current());
        assert_eq!(notes.camera(), None);
        assert_eq!(notes.comment, command);
    }
}

#[test]
fn a_camera_out_of_range_is_written_within_it() {
    let mut game = read_game("1. Ac2Ac3");
    let out_of_range = Viewpoint {
        spread: 3.01,
        zoom: f32::NAN,
        yaw: Some(450.0),
        focused_level: Some(200),
        ..Viewpoint::default()
    };
    game.notes_mut(Game::ROOT).set_camera(Some(out_of_range));
    let within_range = Viewpoint { spread: 3.0, yaw: Some(450.0), ..Viewpoint::default() };
    assert_eq!(read_game(&write_game(&game)).notes(Game::ROOT).camera(), Some(within_range));
}

#[test]
fn a_draw_agreed_after_an_overlooked_repetition_is_kept() {
    let round_trip = "Ca1Da1 Ca5Ba5 Da1Ca1 Ba5Ca5";
    let mut game = Game::new(Position::start(&variant("five-board setup=a pawns=a")));
    for text in [round_trip; 2].join(" ").split(' ') {
        game.try_play(read_move(game.position(), text).unwrap()).unwrap();
    }
    game.agree_draw().unwrap();
    assert_same_game(&game, &read_game(&write_game(&game)));
}

#[test]
fn a_clock_reading_is_data_unless_it_makes_no_sense() {
    for (reading, millis, written) in [
        ("0:05:00", 300_000, "0:05:00"),
        ("1:2:3.50", 3_723_500, "1:02:03.5"),
        ("100:00:00.025", 360_000_025, "100:00:00.025"),
    ] {
        let game = read_game(&format!("Ac2Ac3 {{ [%clk {reading}] good }}"));
        let notes = game.notes(game.current());
        assert_eq!(notes.clock, Some(Duration::from_millis(millis)));
        assert_eq!(notes.comment, "good");
        assert!(write_game(&game).contains(&format!("{{[%clk {written}] good}}")));
    }
    for command in [
        "[%clk soon]",
        "[%clk -1:00:00]",
        "[%clk 5:00]",
        "[%clk 0:0:inf]",
        "[%clk 99999999999999999999:00:00]",
    ] {
        let game = read_game(&format!("Ac2Ac3 {{{command}}}"));
        let notes = game.notes(game.current());
        assert_eq!(notes.clock, None);
        assert_eq!(notes.comment, command);
    }
}

#[test]
fn analysis_after_the_last_move_stays_out_of_the_main_line() {
    for (text, main) in [
        ("1. Ac2Ac3 {Why?} (1. Ac2Ac3 Dc4Dc3 2. Bc1Cc2) *", "Ac2Ac3"),
        ("{[%analysis]} 1. Ac2Ac3 Dc4Dc3 2. Bc1Cc2 *", ""),
    ] {
        let game = read_game(text);
        assert_eq!(main_line(&game), main);
        assert_eq!(moves_played(&game), main);

        let written = write_game(&game);
        let (_tags, movetext) = written.split_once("\n\n").unwrap();
        assert_eq!(movetext.trim(), text);
    }
}

#[test]
fn the_result_closes_the_seven_tag_roster() {
    let roster =
        ["Event", "Site", "Date", "Round", "White", "Black"].map(|name| format!("[{name} \"?\"]\n")).concat();
    let written = write_game(&read_game(&format!("{roster}[Annotator \"A\"]\nAc2Ac3 1-0")));
    assert!(written.starts_with(&format!("{roster}[Result \"1-0\"]\n[Annotator")), "{written}");
}

#[test]
fn a_glyph_before_the_first_move_is_no_title() {
    let game = read_game("{[%out Black resigns]} $142 {why} 1-0");
    let notes = game.notes(game.current());
    assert_eq!(notes.glyphs, [142]);
    assert_eq!(notes.comment, "why");
}

#[test]
fn the_sample_of_a_match_game_still_opens() {
    let game = read_game(include_str!("../../../tests/data/games/match-1.pgn"));
    assert_eq!(main_line(&game), "Bc2Cc2 Dc4Cc4");
    assert_eq!(game.children(game.current()).len(), 1);
    assert_eq!(game.notes(game.current()).clock, Some(Duration::from_millis(300_700)));
    assert_eq!(game.tag("MatchScore"), Some("0.5 1.5"));
    assert_eq!(game.tag("LetterId"), Some("af7738cc01"));
}
