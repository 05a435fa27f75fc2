use super::{Run, run, write};

fn ours() -> String {
    format!("'{}' uci", env!("CARGO_BIN_EXE_raumschach"))
}

fn against(second: &str, flags: &str) -> Run {
    run(&[&["match", &ours(), second], &flags.split(' ').collect::<Vec<_>>()[..]].concat())
}

#[test]
fn a_program_draws_level_with_itself_since_each_opening_is_played_from_both_sides() {
    let folder = tempfile::tempdir().unwrap();
    let pgn = folder.path().join("games.pgn").display().to_string();
    let flags = ["--variant", "four-board", "--games", "4", "--nodes", "200", "--pgn", &pgn];
    let played = run(&[&["match", &ours(), &ours()], &flags[..]].concat());
    assert!(played.out.contains("50.0%\npairs  0 0 2 0 0\nElo    +0 ±"), "{}{}", played.out, played.err);
    assert_eq!(played.err.lines().count(), 4);
    assert!(run(&["check", &pgn]).out.contains("ok, 4 sound games"));
}

#[test]
fn the_sprt_ends_a_lopsided_match_early() {
    let flags =
        ["--variant", "chess", "--depth", "4", "--sprt", "0,200", "--resign", "500", "--second-option"];
    let played = run(&[&["match", &ours(), &ours()], &flags[..], &["Skill Level=1"]].concat());
    assert!(played.out.ends_with("H1 accepted\n") && played.err.lines().count() < 20, "{}", played.out);
}

#[test]
fn a_match_that_cannot_be_played_says_why() {
    for (second, flags, code, reason) in [
        ("no-such-program", "--games 2", 1, "`no-such-program` cannot be started"),
        ("'unclosed", "--games 2", 1, "missing closing quote"),
        (&ours(), "--variant three-torus", 1, "two players"),
        (&ours(), "--second-option Colour=red", 1, "has no option Colour"),
        (&ours(), "--nodes 5 --time 5", 2, "cannot be used with"),
        (&ours(), "--sprt 5,0", 2, "two rising numbers"),
        (&ours(), "--clock nan+1", 2, "expected seconds"),
    ] {
        let played = against(second, flags);
        assert!(played.code == Some(code) && played.err.contains(reason), "{flags}: {}", played.err);
    }
}

/// Checks that a match was refused for this reason before any game.
fn assert_refused(played: &Run, reason: &str) {
    assert_eq!((played.code, &*played.out), (Some(1), ""), "{}", played.err);
    assert!(played.err.contains(reason) && !played.err.contains("game 1"), "{reason}: {}", played.err);
}

#[test]
fn games_are_added_to_a_file_in_its_encoding_and_to_no_other_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let play_into = |pgn: &str| {
        run(&[
            "match",
            &ours(),
            &ours(),
            "--variant",
            "four-board",
            "--games",
            "2",
            "--depth",
            "1",
            "--pgn",
            pgn,
        ])
    };
    let utf16: Vec<u8> = "\u{feff}1. Aa2Aa3 *\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let games = write(&folder, "utf16.pgn", &utf16);
    assert_eq!(play_into(&games).code, Some(0));
    assert!(std::fs::read(&games).unwrap().starts_with(&utf16));
    assert!(run(&["check", &games]).out.contains("ok, 3 sound games"));

    let json = r#"{"playedMoves": []}"#;
    let save = write(&folder, "save.json", json);
    assert_refused(&play_into(&save), "no game can be added");
    assert_eq!(std::fs::read_to_string(&save).unwrap(), json);
}

#[test]
fn an_option_that_is_not_taken_as_given_is_an_error() {
    for (option, reason) in [
        ("EvalFile=typo.weights", "typo.weights: cannot be read"),
        ("Skill Level=0", "takes a number from 1 to 6 for Skill Level"),
        ("Hash=1.5", "takes a number from 1 to 4096"),
        ("Ponder=yes", "takes `true` or `false`"),
        ("Clear Hash=now", "takes no value"),
        ("EvalFile=a\nquit", "several lines"),
        ("UCI_Variant=alice", "the rules are those of `--variant`"),
    ] {
        let flags = ["--variant", "chess", "--games", "2", "--nodes", "1", "--first-option", option];
        assert_refused(&run(&[&["match", &ours(), &ours()], &flags[..]].concat()), reason);
    }
}

#[test]
fn faulty_weights_are_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let variant = write(&folder, "little.ron", r#"(parent: "chess")"#);
    let weights = write(&folder, "little.weights", "{ nonsense");
    let option = format!("EvalFile={weights}");
    for flags in [&["--variant", &variant][..], &["--variant", "chess", "--second-option", &option]] {
        let played = run(&[&["match", &ours(), &ours(), "--games", "2", "--nodes", "1"], flags].concat());
        assert_refused(&played, "little.weights");
    }
}

#[test]
fn a_game_that_is_over_on_the_board_starts_no_match() {
    let played = run(&["match", &ours(), &ours(), "--variant", "chess", "--moves", "f3 e5 g4 Qh4"]);
    assert_refused(&played, "White is mated");
}

#[test]
fn a_match_goes_on_from_the_moves_of_a_game_and_keeps_nothing_else_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let start = write(
        &folder,
        "start.pgn",
        "[Event \"Stale\"]\n[Date \"1908.01.01\"]\n[White \"Stale\"]\n[Result \"1-0\"]\n[WhiteElo \"Stale\"]\n\
         [Termination \"Stale\"]\n[AutosaveSource \"/home/Stale/a.pgn\"]\n[Variant \"chess\"]\n\n\
         {Stale} 1. e4 $1 {Stale} (1. h4) 1... -- 2. d4 1-0\n",
    );
    let pgn = folder.path().join("games.pgn").display().to_string();
    let flags = ["--games", "2", "--nodes", "50", "--opening-plies", "0", "--max-moves", "4", "--pgn", &pgn];
    let day_before = today();
    let played = run(&[&["match", &ours(), &ours(), &start], &flags[..]].concat());
    assert!(played.out.contains("+0 =2 -0"), "{}{}", played.out, played.err);
    let text = std::fs::read_to_string(&pgn).unwrap();
    let roster = |date: &str| {
        let name = concat!("Raumschach ", env!("CARGO_PKG_VERSION"));
        format!(
            "[Event \"Engine match\"]\n[Site \"?\"]\n[Date \"{date}\"]\n[Round \"2\"]\n\
             [White \"{name}\"]\n[Black \"{name}\"]\n[Result \"1/2-1/2\"]\n"
        )
    };
    assert!(text.contains(&roster(&day_before)) || text.contains(&roster(&today())), "{text}");
    assert_eq!(text.matches("\n1. e4 -- 2. d4 ").count(), 2, "{text}");
    assert!(!text.contains("Stale") && !text.contains("1-0"), "{text}");
}

fn today() -> String {
    jiff::ZonedDateTime::now().datetime().strftime("%Y.%m.%d").to_string()
}

#[test]
fn two_pondering_programs_play_legal_games() {
    let flags = "--variant chess --games 2 --depth 3 --max-moves 8 --first-option ponder=true --second-option Ponder=true";
    let played = against(&ours(), flags);
    assert!(played.code == Some(0) && played.out.contains("+0 =2 -0"), "{}{}", played.out, played.err);
}

/// Matches against shell scripts that misbehave.
#[cfg(unix)]
mod mocks {
    use std::fs::read_to_string;

    use tempfile::TempDir;

    use super::{against, assert_refused, ours, run, write};

    /// The flags for a pair of games of chess from the usual start.
    const ONE_PAIR: &str = "--variant chess --games 2 --nodes 50 --opening-plies 0";

    /// Writes a program that follows these branches of a `case` on each line's first word, and
    /// otherwise shakes hands and plays an illegal move. It logs what it is sent.
    fn mock(folder: &TempDir, branches: &str) -> String {
        let script = format!(
            "while read -r word rest; do echo \"$word $rest\" >> \"$0.log\"; case $word in
                {branches}
                uci) echo uciok;; isready) echo readyok;; go) echo bestmove a1a1;; quit) exit;; esac; done"
        );
        format!("sh '{}'", write(folder, "program.sh", script))
    }

    fn sent_to_mock(folder: &TempDir) -> String {
        read_to_string(folder.path().join("program.sh.log")).unwrap()
    }

    #[test]
    fn an_illegal_move_is_a_rules_infraction_and_no_path_gets_into_the_file() {
        for branches in ["", "uci) echo id name $0; echo uciok;;"] {
            let folder = tempfile::tempdir().unwrap();
            let pgn = folder.path().join("games.pgn").display().to_string();
            let flags = ["--variant", "chess", "--games", "2", "--nodes", "50", "--pgn", &pgn];
            let played = run(&[&["match", &ours(), &mock(&folder, branches)], &flags[..]].concat());
            assert!(played.out.contains("+2 =0 -0"), "{}", played.err);
            assert!(played.err.contains("illegal move a1a1") && !played.err.contains("resigns"));
            let text = read_to_string(&pgn).unwrap();
            assert_eq!(text.matches("[Termination \"rules infraction\"]").count(), 2);
            assert!(text.contains("[Result \"1-0\"]") && text.contains("[Result \"0-1\"]"));
            assert!(
                text.contains("program.sh\"]") && !text.contains('/') && !text.contains("resigns"),
                "{text}"
            );
        }
    }

    #[test]
    fn a_variant_that_a_program_does_not_offer_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let file = write(&folder, "little.ron", r#"(parent: "chess")"#);
        assert_refused(&against(&mock(&folder, ""), "--variant alice"), "has no option UCI_Variant");
        let program = mock(
            &folder,
            "uci) echo option name UCI_Variant type combo default shogi var shogi; echo uciok;;",
        );
        for variant in ["alice", "chess", &file] {
            assert_refused(&run(&["match", &ours(), &program, "--variant", variant]), "does not offer");
        }
    }

    #[test]
    fn options_are_read_and_sent_whatever_their_white_space_and_case() {
        let folder = tempfile::tempdir().unwrap();
        let program = mock(
            &folder,
            r"uci) printf 'option\tname\tMove \tOverhead\ttype\tspin\tmin\t0\tmax\t9\r\n'
                   printf 'option name Clear Hash type button\njoho uciok\n';;",
        );
        let options = ["--second-option", "move overhead=9", "--second-option", "Clear Hash="];
        let flags: Vec<_> = ONE_PAIR.split(' ').chain(options).collect();
        assert_eq!(run(&[&["match", &ours(), &program], &flags[..]].concat()).code, Some(0));
        let sent = sent_to_mock(&folder);
        assert!(sent.contains("setoption name Move Overhead value 9\n"), "{sent}");
        assert!(sent.contains("setoption name Clear Hash\n"), "{sent}");
    }

    #[test]
    fn what_a_program_refuses_in_words_is_an_error_and_no_forfeit() {
        let folder = tempfile::tempdir().unwrap();
        let offer = "uci) echo option name Net type string; echo uciok;;";
        for (branch, reason) in [
            ("setoption) echo info string ERROR: no network;;", "refused Net=typo.nnue"),
            ("go) echo info string cannot open typo.nnue; echo bestmove e7e5;;", "refused `typo.nnue`"),
            ("go) echo info string ERROR: no network; exit;;", "ERROR: no network"),
            ("position) echo info string Invalid position;;", "refused the position"),
            ("isready) echo copyprotection error;;", "copy protection"),
        ] {
            let program = mock(&folder, &format!("{offer} {branch}"));
            let played = against(&program, &format!("{ONE_PAIR} --second-option Net=typo.nnue"));
            assert_eq!((played.code, &*played.out), (Some(1), ""), "{branch}");
            assert!(played.err.contains(reason), "{branch}: {}", played.err);
        }
    }

    #[test]
    fn a_program_that_dies_leaves_the_report_so_far_and_an_error() {
        let folder = tempfile::tempdir().unwrap();
        for (fatal_game, report) in [
            (2, "games  1: +1 =0 -0, 100.0%\n"),
            (7, "games  6: +6 =0 -0, 100.0%\npairs  0 0 0 0 3\n"),
            (8, "games  7: +7 =0 -0, 100.0%\npairs  0 0 0 0 3\n"),
        ] {
            let program =
                mock(&folder, &format!("ucinewgame) n=$((n + 1)); [ $n = {fatal_game} ] && exit;;"));
            let played = against(&program, "--variant chess --nodes 50 --opening-plies 0");
            assert!(played.code == Some(1) && played.out.contains(report), "{}", played.out);
            let error = played.err.lines().last().unwrap();
            assert!(error.starts_with(&format!("game {fatal_game}: ")) && error.contains("ended too soon"));
        }
    }

    #[test]
    fn a_program_that_overruns_its_time_gets_a_remark() {
        let folder = tempfile::tempdir().unwrap();
        let program = mock(&folder, "go) sleep 0.3; echo bestmove a1a1;;");
        let played = against(&program, "--variant chess --games 2 --time 5 --opening-plies 0");
        assert!(played.out.contains("the second overran `movetime 5` in 2 of 2 moves"), "{}", played.out);
    }

    #[test]
    fn a_game_with_a_null_move_is_sent_from_the_position_after_it() {
        let folder = tempfile::tempdir().unwrap();
        let start = write(&folder, "start.pgn", "[Variant \"chess\"]\n\n1. e4 -- 2. d4 *\n");
        let program = mock(&folder, "");
        run(&["match", &program, &program, &start, "--games", "2", "--opening-plies", "0"]);
        let expected = "position fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2 moves d2d4\n";
        assert!(sent_to_mock(&folder).contains(expected), "{}", sent_to_mock(&folder));
    }

    #[test]
    fn a_pondering_program_is_told_whether_its_guess_came_true() {
        // The program guesses Black's first reply, but not the second.
        let position = "7k/6p1/8/8/8/8/8/R3K3 w - - 0 1";
        let folder = tempfile::tempdir().unwrap();
        let program = mock(
            &folder,
            "uci) echo option name Ponder type check default false; echo uciok;;
             go) case $rest in ponder*) ;; *) echo bestmove a1a8 ponder h8h7;; esac;;
             ponderhit) echo bestmove a8a7 ponder h7g8;;
             stop) echo bestmove a1a1;;",
        );
        let opponent_folder = tempfile::tempdir().unwrap();
        let opponent = mock(
            &opponent_folder,
            "position) last=${rest##* };; go) [ $last = a1a8 ] && echo bestmove h8h7 || echo bestmove h7h6;;",
        );
        let flags = ["--position", position, "--first-option", "Ponder=true"];
        let flags: Vec<_> = ONE_PAIR.split(' ').chain(flags).collect();
        run(&[&["match", &program, &opponent], &flags[..]].concat());
        let expected = format!(
            "position fen {position} moves a1a8 h8h7\ngo ponder nodes 50\nponderhit \n\
             position fen {position} moves a1a8 h8h7 a8a7 h7g8\ngo ponder nodes 50\nstop \n\
             position fen {position} moves a1a8 h8h7 a8a7 h7h6\ngo nodes 50\n"
        );
        assert!(sent_to_mock(&folder).contains(&expected), "{}", sent_to_mock(&folder));
    }

    /// Plays a pair of games from a position where the program on turn overruns its clock.
    fn overrun_the_clock(position: &str) -> super::Run {
        let folder = tempfile::tempdir().unwrap();
        let slow = mock(&folder, "go) sleep 0.2; echo bestmove a1a2;;");
        let flags = ["--position", position, "--games", "2", "--opening-plies", "0", "--clock", "0.1+0"];
        run(&[&["match", &slow, &slow, "--variant", "chess"], &flags[..]].concat())
    }

    #[test]
    fn a_fallen_flag_loses_against_a_player_who_can_mate() {
        let played = overrun_the_clock("7r/8/8/3k4/8/8/3K4/R7 w - - 0 1");
        assert!(played.out.contains("+1 =0 -1"), "{}{}", played.out, played.err);
    }

    #[test]
    fn a_fallen_flag_draws_against_a_bare_king() {
        let played = overrun_the_clock("8/8/8/3k4/8/8/3K4/R7 w - - 0 1");
        assert!(played.out.contains("+0 =2 -0"), "{}{}", played.out, played.err);
    }
}
