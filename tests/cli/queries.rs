use super::{SAMPLE, last_line, lines, write};

const MATE: &str = "White: K γc3, Q βc3. Black: K αc3. Black to move.";

#[test]
fn variants_come_in_order_of_date() {
    let lines = lines(&["variants"]);
    let row = |id: &str| lines.iter().position(|line| line.split(' ').next() == Some(id)).unwrap();
    assert!(["eight-board", "kogbetliantz", "five-board", "raumschach", "three-klein"].map(row).is_sorted());
}

#[test]
fn moves_prints_machine_form_and_nothing_else() {
    let start = lines(&["moves"]);
    assert_eq!(start.len(), 61);
    assert!(start.contains(&"Ac2Ac3".into()) && start.iter().all(|line| line.len() == 6));
    assert!(lines(&["moves", "--variant", "five-board", "--position", MATE]).is_empty());
    assert_eq!(lines(&["moves", "--position", "White: K Aa1. Black: K Ee5."]).len(), 7);
}

#[test]
fn perft_ends_with_the_count() {
    assert_eq!(lines(&["perft", "0"]), ["1"]);
    assert_eq!(lines(&["perft", "2"]), ["3615"]);
    let old_method = ["perft", "2", "--variant", "five-board", "--option", "setup=a", "--option", "pawns=a"];
    assert_eq!(last_line(&old_method), "5327");
    let divided = lines(&["perft", "2", "--variant", "chess", "--divide"]);
    assert_eq!((divided.len(), &*divided[0], &*divided[20]), (21, "Aa2Aa3 20", "400"));
}

#[test]
fn show_draws_the_levels_and_ends_with_the_state() {
    let shown = lines(&["show", "--variant", "five-board", "--position", MATE]);
    assert_eq!(shown[0].split_whitespace().collect::<Vec<_>>(), ["α", "β", "γ", "δ", "ε"]);
    assert!(shown[3].starts_with(" 3 . . k . .    3 . . Q . .    3 . . K . ."));
    assert_eq!(shown[shown.len() - 2..], [MATE, "White wins: Black is mated"]);
    assert_eq!(last_line(&["show", "--variant", "three-standard", "--moves", "1. e4"]), "Red to move");
    assert_eq!(last_line(&["show", "--variant", "chess", "--moves", "e4 f5 Qh5"]), "Black to move, in check");
}

#[test]
fn reach_lists_cells() {
    assert_eq!(lines(&["reach", "U", "Aa1"]), ["Bb2", "Cc3", "Dd4", "Ee5"]);
    assert_eq!(lines(&["reach", "knight", "gamma c3"]).len(), 24);
    assert_eq!(lines(&["reach", "P", "Cc3"]), ["Cc4", "Dc3"]);
    assert_eq!(lines(&["reach", "P", "Cc3", "--captures"]), ["Cb4", "Cd4", "Db3", "Dc4", "Dd3"]);
    assert_eq!(lines(&["reach", "K", "d4", "--variant", "three-standard"]).len(), 9);
}

#[test]
fn a_file_means_the_end_of_its_first_game() {
    assert_eq!(last_line(&["show", SAMPLE]), "White wins: Black resigns");
    assert_eq!(last_line(&["show", SAMPLE, "--moves", "K εc5 – δd4"]).get(..5), Some("White"));
}

#[test]
fn arguments_fill_in_for_the_tags_that_a_file_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let bare = write(&folder, "bare.pgn", "f3 e5 g4");
    let arguments = ["show", &bare, "--variant", "chess", "--moves", "Qh4"];
    assert_eq!(last_line(&arguments), "Black wins: White is mated");
}

#[test]
fn a_variant_file_serves_as_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let mine = write(&folder, "mine.ron", "(parent: \"chess\", double_step: false, en_passant: false)");
    assert_eq!(lines(&["moves", "--variant", &mine]).len(), 12);
    assert_eq!(lines(&["moves", &mine]).len(), 12);
}

#[test]
fn completions_and_manual_pages_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = lines(&["completions", shell]).join("\n");
        assert!(script.contains("perft") && script.contains("variant"), "{shell}");
    }
    let folder = tempfile::tempdir().unwrap();
    lines(&["man", folder.path().to_str().unwrap()]);
    for (page, word) in [("raumschach.1", "perft"), ("raumschach-best.1", "depth")] {
        let text = std::fs::read_to_string(folder.path().join(page)).unwrap();
        assert!(text.contains(".SH SYNOPSIS") && text.contains(word), "{page}");
    }
}
