//! Tests of the commands that only print facts: `variants`, `moves`, `perft`, `show`, `reach`,
//! `completions` and `man`.

use super::{SAMPLE_GAMES, last_line, path_in, read_file, run_ok, variant_ids, write_file};

/// A position of the variant `five-board` in which Black is mated. The Greek letters name the levels.
const MATE: &str = "White: K γc3, Q βc3. Black: K αc3. Black to move.";

#[test]
fn variants_come_in_order_of_date() {
    let listed_ids = variant_ids();
    let oldest_first = ["eight-board", "kogbetliantz", "five-board", "raumschach", "three-klein"];
    let rows = oldest_first.map(|id| listed_ids.iter().position(|listed| listed == id).unwrap());
    assert!(rows.is_sorted());
}

#[test]
fn moves_prints_machine_form_and_nothing_else() {
    let first_moves = run_ok(&["moves"]);
    assert_eq!(first_moves.len(), 61);
    assert!(first_moves.contains(&"Ac2Ac3".to_string()));
    assert!(first_moves.iter().all(|line| line.len() == "Ac2Ac3".len()));

    let moves_when_mated = run_ok(&["moves", "--variant", "five-board", "--position", MATE]);
    assert!(moves_when_mated.is_empty());

    // A corner of the cube has seven neighbours.
    let moves_from_corner = run_ok(&["moves", "--position", "White: K Aa1. Black: K Ee5."]);
    assert_eq!(moves_from_corner.len(), 7);
}

/// Perft counts the sequences of legal moves of a given length.
#[test]
fn perft_ends_with_the_count() {
    assert_eq!(run_ok(&["perft", "0"]), ["1"]);
    assert_eq!(run_ok(&["perft", "2"]), ["3615"]);

    let with_options =
        ["perft", "2", "--variant", "five-board", "--option", "setup=a", "--option", "pawns=a"];
    assert_eq!(last_line(&with_options), "5327");

    // One line for each of the 20 first moves, and then the total.
    let divided = run_ok(&["perft", "2", "--variant", "chess", "--divide"]);
    assert_eq!(divided.len(), 21);
    assert_eq!(divided[0], "Aa2Aa3 20");
    assert_eq!(divided[20], "400");
}

#[test]
fn show_draws_the_levels_and_ends_with_the_state() {
    let shown = run_ok(&["show", "--variant", "five-board", "--position", MATE]);
    let level_names: Vec<_> = shown[0].split_whitespace().collect();
    assert_eq!(level_names, ["α", "β", "γ", "δ", "ε"]);
    assert!(shown[3].starts_with(" 3 . . k . .    3 . . Q . .    3 . . K . ."));
    assert_eq!(shown[shown.len() - 2..], [MATE, "White wins: Black is mated"]);

    assert_eq!(last_line(&["show", "--variant", "three-standard", "--moves", "1. e4"]), "Red to move");
    assert_eq!(last_line(&["show", "--variant", "chess", "--moves", "e4 f5 Qh5"]), "Black to move, in check");
}

#[test]
fn reach_lists_cells() {
    assert_eq!(run_ok(&["reach", "U", "Aa1"]), ["Bb2", "Cc3", "Dd4", "Ee5"]);
    assert_eq!(run_ok(&["reach", "knight", "gamma c3"]).len(), 24);
    assert_eq!(run_ok(&["reach", "P", "Cc3"]), ["Cc4", "Dc3"]);
    assert_eq!(run_ok(&["reach", "P", "Cc3", "--captures"]), ["Cb4", "Cd4", "Db3", "Dc4", "Dd3"]);
    assert_eq!(run_ok(&["reach", "K", "d4", "--variant", "three-standard"]).len(), 9);
}

#[test]
fn a_file_means_the_end_of_its_first_game() {
    assert_eq!(last_line(&["show", SAMPLE_GAMES]), "White wins: Black resigns");

    let state_after_another_move = last_line(&["show", SAMPLE_GAMES, "--moves", "K εc5 – δd4"]);
    assert!(state_after_another_move.starts_with("White"), "{state_after_another_move}");
}

#[test]
fn arguments_fill_in_for_the_tags_that_a_file_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let game_without_tags = write_file(&folder, "bare.pgn", "f3 e5 g4");

    let state = last_line(&["show", &game_without_tags, "--variant", "chess", "--moves", "Qh4"]);
    assert_eq!(state, "Black wins: White is mated");
}

#[test]
fn a_variant_file_serves_as_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let variant =
        write_file(&folder, "mine.ron", "(parent: \"chess\", double_step: false, en_passant: false)");

    // Eight single steps of pawns and four moves of knights.
    assert_eq!(run_ok(&["moves", "--variant", &variant]).len(), 12);
    assert_eq!(run_ok(&["moves", &variant]).len(), 12);
}

#[test]
fn completions_and_manual_pages_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = run_ok(&["completions", shell]).join("\n");
        assert!(script.contains("perft"), "{shell}");
        assert!(script.contains("variant"), "{shell}");
    }

    let folder = tempfile::tempdir().unwrap();
    run_ok(&["man", folder.path().to_str().unwrap()]);
    for (page, word) in [("raumschach.1", "perft"), ("raumschach-best.1", "depth")] {
        let text = read_file(&path_in(&folder, page));
        assert!(text.contains(".SH SYNOPSIS"), "{page}");
        assert!(text.contains(word), "{page}");
    }
}
