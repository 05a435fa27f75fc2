//! Games that are played with the real mouse and keyboard.

use crate::desktop::Desktop;

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn two_people_play_from_the_first_move_to_mate() {
    let mut desktop = Desktop::new();
    desktop.open(&[]);
    desktop.play_moves("Bb2-Cb2 De4-De3 Cb2-Cb3 De3-De2 Cb3-Db4 Ee4-Ee3");

    // The pawn promotes, which takes a click on the new piece.
    desktop.select("Db4");
    desktop.click("cell Eb5");
    desktop.click("button Knight");
    desktop.wait_for("state", "Black to move");

    desktop.play_moves("De2-De1 Ba1-Be5 Dc5-Db4");
    desktop.drag("cell Bd1", "cell Ed4");
    desktop.wait_for("state", "White wins: Black is mated");
    let moves = "Bb2–Cb2, De4–e3, Cb2–b3, De3–e2, Cb3×Db4, Ee4–e3, Db4×Eb5=N, De2–e1, B Ba1–e5, Q Dc5–b4, B Bd1×Ed4†††";
    assert_eq!(desktop.fact("moves"), moves);

    // Opening the window again kills the first one, so only the autosave can bring the game back.
    desktop.open(&[]);
    assert_eq!(desktop.fact("moves"), moves);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_game_is_played_to_mate_saved_and_reopened_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let tags = "[White \"Müller\"]\n[Black \"Иванов\"]\n[Variant \"chess\"]\n";
    std::fs::write(&path, format!("{tags}\n1. f3 {{See [#] here.}} ({{Better is}} 1. e4) *\n")).unwrap();
    let save = |desktop: &Desktop| {
        desktop.wait_for("variant", "chess");
        desktop.xdotool(&["key", "ctrl+s"]);
        desktop.wait("the save", |report| report["notices"].contains("Saved as"));
        std::fs::read_to_string(&path).unwrap()
    };

    let mut desktop = Desktop::new();
    desktop.open(&[path.to_str().unwrap()]);
    desktop.wait_for("variant", "chess");
    desktop.play_moves("Ae7-Ae5 Ag2-Ag4 Ad8-Ah4");
    desktop.wait_for("state", "Black wins: White is mated");
    let saved = save(&desktop);
    assert!(saved.contains("[White \"Müller\"]\n[Black \"Иванов\"]\n[Result \"0-1\"]"), "{saved}");
    assert!(saved.ends_with("1. f3 {See [#] here.} ({Better is} 1. e4) 1... e5 2. g4 Qh4# 0-1\n"), "{saved}");

    let mut other_desktop = Desktop::new();
    other_desktop.open(&[path.to_str().unwrap()]);
    other_desktop.wait_for("state", "Black wins: White is mated");
    assert_eq!(save(&other_desktop), saved);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn two_people_look_back_resign_play_again_and_find_the_first_game() {
    let mut desktop = Desktop::new();
    desktop.open(&["--moves", "Bc2Cc2 Dc4Cc4"]);
    desktop.click("button Back");
    desktop.wait_for("live", "false");
    desktop.play_moves("Ea4-Ea3");
    for button in ["More", "Resign", "Black resigns", "Rematch"] {
        desktop.click(&format!("button {button}"));
    }
    desktop.wait_for("moves", "");
    for button in ["Game", "Library", "Row 1", "Open"] {
        desktop.click(&format!("button {button}"));
    }
    desktop.wait_for("moves", "Bc2–Cc2, Dc4–Cc4, Black resigns");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn three_people_cross_the_seams_flat_and_on_the_surface() {
    let mut desktop = Desktop::new();
    desktop.open(&["--variant", "three-torus", "--moves", "d3d1 t5t6 i5i6 e5e7 t6t7 i6i7"]);
    // A ghost cell is the copy of a cell that is drawn beyond a seam.
    desktop.move_piece("d1", "ghost u1");
    desktop.play_moves("t7-m7");
    desktop.play_moves("l5-l6");
    desktop.click("button Surface");
    desktop.wait_for("curved", "true");
    desktop.click("button View");
    desktop.click("button From above");
    desktop.play_moves("e7-l7");
    assert!(desktop.fact("moves").ends_with("d1–u1, t7–m7, l5–l6, e7–l7"), "{}", desktop.fact("moves"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn typed_moves_and_keys_work_and_the_window_then_rests() {
    let mut desktop = Desktop::new();
    desktop.open(&[]);
    desktop.click("button Play a friend");
    desktop.click("button At this desk");
    desktop.click("button Start the game");
    desktop.click("button More");
    desktop.click("button Move box");
    desktop.wait_for("typing", "true");
    desktop.xdotool(&["type", "Bc2-Cc2"]);
    desktop.xdotool(&["key", "Return"]);
    desktop.wait_for("moves", "Bc2–Cc2");
    desktop.wait_until_it_rests();
    desktop.xdotool(&["key", "Escape"]);
    desktop.wait_for("typing", "false");
    desktop.xdotool(&["key", "ctrl+z"]);
    desktop.wait_for("moves", "");
}
