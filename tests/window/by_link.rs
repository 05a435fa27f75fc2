//! A game by link between two real windows, each with a data folder and an X server of its own.

use crate::desktop::Desktop;

/// The settings of a window that hosts on loopback, and that has been past the welcome.
const SETTINGS: &str = r#"(version: 1, settings: (host_address: "127.0.0.1:0", reduced_motion: true), memory: (welcomed: true))"#;

fn desktop() -> Desktop {
    let mut desktop = Desktop::new();
    // Without this variable, Mesa's driver complains on standard error.
    desktop.environment.push(("XDG_RUNTIME_DIR", desktop.home.path().into()));
    std::fs::write(desktop.home.path().join("settings.ron"), SETTINGS).unwrap();
    desktop
}

fn play_in_turn(desktop: &Desktop, text: &str) {
    desktop.wait("the turn", |report| report.get("own turn").is_some_and(|value| value == "true"));
    desktop.play_moves(text);
}

fn click_buttons(desktop: &Desktop, names: &[&str]) {
    for name in names {
        desktop.click(&format!("button {name}"));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn two_windows_play_a_timed_game_though_each_is_killed_and_then_a_rematch() {
    let mut host = desktop();
    host.open(&["--size", "1280x720"]);
    click_buttons(&host, &["Game", "Play a friend…", "By link", "30+20", "Start the game"]);
    let mut guest = desktop();
    guest.open(&["--size", "1280x720", &host.fact("link Black")]);
    host.wait_for("dialog", "false");

    play_in_turn(&host, "Bc2-Cc2");
    play_in_turn(&guest, "Dc4-Cc4");
    guest.wait_for("own turn", "false");

    // Killing the host kills the server too.
    host.open(&["--size", "1280x720"]);
    play_in_turn(&host, "Ab1-Bb3");
    guest.open(&["--size", "1280x720"]);
    play_in_turn(&guest, "Ed5-Dd3");
    host.wait_for("moves", "Bc2–Cc2, Dc4–Cc4, N Ab1–Bb3, N Ed5–Dd3");

    click_buttons(&host, &["Resign", "White resigns", "Rematch"]);
    click_buttons(&guest, &["Accept"]);
    play_in_turn(&guest, "Bc2-Cc2");
    host.wait_for("moves", "Bc2–Cc2");
    assert_eq!(host.fact("sides"), "Black");
    assert_eq!(host.errors() + &guest.errors(), "");
}
