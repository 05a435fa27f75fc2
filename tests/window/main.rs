//! The real window, on an X server of its own, worked by real clicks. `tests/run` runs these.

#![cfg(feature = "gui")]

mod desktop;
#[cfg(target_os = "linux")]
mod sound;

use desktop::{Desktop, program};

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn two_people_play_from_the_first_move_to_mate() {
    let mut desktop = Desktop::new();
    desktop.open(&[]);
    for (from, to) in
        [("Bb2", "Cb2"), ("De4", "De3"), ("Cb2", "Cb3"), ("De3", "De2"), ("Cb3", "Db4"), ("Ee4", "Ee3")]
    {
        desktop.play(from, &format!("cell {to}"));
    }
    desktop.select("Db4");
    desktop.click("cell Eb5");
    desktop.click("button Knight");
    desktop.wait_for("state", "Black to move");
    for (from, to) in [("De2", "De1"), ("Ba1", "Be5"), ("Dc5", "Db4")] {
        desktop.play(from, &format!("cell {to}"));
    }
    desktop.drag("cell Bd1", "cell Ed4");
    desktop.wait_for("state", "White wins: Black is mated");
    let moves = "Bb2–Cb2, De4–e3, Cb2–b3, De3–e2, Cb3×Db4, Ee4–e3, Db4×Eb5=N, De2–e1, B Ba1–e5, Q Dc5–b4, B Bd1×Ed4†††";
    assert_eq!(desktop.fact("moves"), moves);

    // Opening it again kills it first.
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
    for (from, to) in [("Ae7", "Ae5"), ("Ag2", "Ag4"), ("Ad8", "Ah4")] {
        desktop.play(from, &format!("cell {to}"));
    }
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
    desktop.play("Ea4", "cell Ea3");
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
    desktop.play("d1", "ghost u1");
    desktop.play("t7", "cell m7");
    desktop.play("l5", "cell l6");
    desktop.click("button Surface");
    desktop.wait_for("curved", "true");
    desktop.click("button View");
    desktop.click("button From above");
    desktop.play("e7", "cell l7");
    assert!(desktop.fact("moves").ends_with("d1–u1, t7–m7, l5–l6, e7–l7"), "{}", desktop.fact("moves"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn typed_moves_and_keys_work_and_the_window_then_rests() {
    let mut desktop = Desktop::new();
    desktop.open(&[]);
    desktop.click("button Play a friend");
    desktop.click("button Apply");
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

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_screenshot_command_draws_a_picture_of_the_size_asked_for() {
    let desktop = Desktop::new();
    let shoot = |name: &str, moves: &str| {
        let path = desktop.home.path().join(name);
        assert!(
            desktop
                .command()
                .env("WINIT_X11_SCALE_FACTOR", "2")
                .args(["screenshot", "--size", "900x600", "--moves", moves])
                .arg(&path)
                .status()
                .unwrap()
                .success()
        );
        std::fs::read(path).unwrap()
    };
    let (start, later) = (shoot("start.png", ""), shoot("later.png", "Bc1Ec1"));
    assert_eq!(
        (&start[1..4], &start[16..24]),
        (&b"PNG"[..], &[900u32.to_be_bytes(), 600u32.to_be_bytes()].concat()[..])
    );
    assert_ne!(start, later);
    assert_eq!(std::fs::read_dir(desktop.home.path()).unwrap().count(), 2, "it stores nothing");
}

const NO_VULKAN: [(&str, &str); 2] = [("VK_ICD_FILENAMES", "none.json"), ("VK_DRIVER_FILES", "none.json")];

#[test]
#[ignore = "needs Xvfb and an OpenGL driver"]
fn without_vulkan_it_draws_with_opengl() {
    let desktop = Desktop::new();
    let path = desktop.home.path().join("opengl.png");
    let output = desktop
        .command()
        .envs(NO_VULKAN)
        .args(["screenshot", "--size", "900x600"])
        .arg(&path)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(path.metadata().unwrap().len() > 100_000, "a picture so small is blank");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_driver_is_named_and_logged() {
    let desktop = Desktop::new();
    let output = desktop
        .command()
        .envs(NO_VULKAN)
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
        .output()
        .unwrap();
    let log = std::fs::read_to_string(desktop.home.path().join("error.log")).unwrap();
    assert!(log.contains("no graphics driver"), "{log}");
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1)
            && message.contains("no graphics driver")
            && !message.contains("panicked"),
        "{message}"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_game_goes_on_after_the_graphics_device_is_lost() {
    let (mut desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let cc = || std::process::Command::new("cc");
    let real =
        String::from_utf8(cc().arg("-print-file-name=libvulkan.so.1").output().unwrap().stdout).unwrap();
    let flags = ["-shared", "-fPIC", "tests/data/losing_vulkan.c", "-o"];
    assert!(cc().args(flags).arg(folder.path().join("libvulkan.so.1")).status().unwrap().success());
    let trigger = folder.path().join("lose");
    desktop.environment = vec![
        ("LD_LIBRARY_PATH", folder.path().into()),
        ("REAL_VULKAN", real.trim().into()),
        ("LOSE", trigger.clone()),
    ];
    desktop.open(&["--variant", "raumschach"]);
    desktop.play("Bc2", "cell Cc2");
    desktop.wait_until_it_rests();
    std::fs::write(&trigger, "").unwrap();
    desktop.xdotool(&["mousemove", "640", "300"]);
    desktop.wait("the new window", |report| report["notices"].contains("device was lost"));
    desktop.wait_for("settled", "true");
    desktop.play("Dc4", "cell Cc4");
    assert_eq!(desktop.fact("moves"), "Bc2–Cc2, Dc4–Cc4");
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_is_named() {
    let home = tempfile::tempdir().unwrap();
    let output = program(home.path()).env_remove("DISPLAY").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && message.contains("no display") && !message.contains("panicked"),
        "{message}"
    );
}
