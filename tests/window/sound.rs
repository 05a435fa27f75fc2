//! The window's sounds, played into a PulseAudio server of the test's own.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::desktop::{Desktop, PATIENCE, Process};

/// Starts a server with a sink that discards the sound. It listens on `socket`, and logs to `log`.
fn start_server(home: &Path, socket: &Path, log: &Path) -> Process {
    let protocol = format!("module-native-protocol-unix socket={}", socket.display());
    let server = Command::new("pulseaudio")
        .args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--log-level=info"])
        .args(["--load", "module-null-sink", "--load", &protocol])
        .env_clear()
        .env("HOME", home)
        .env("XDG_RUNTIME_DIR", home)
        .stderr(std::fs::File::create(log).unwrap())
        .spawn();
    Process { child: server.expect("pulseaudio") }
}

/// Waits until the log has `count` lines with this text, and returns those lines.
fn wait_for_lines(log: &Path, text: &str, count: usize) -> Vec<String> {
    let start = Instant::now();
    loop {
        let whole = std::fs::read_to_string(log).unwrap();
        let lines: Vec<String> = whole.lines().filter(|line| line.contains(text)).map(String::from).collect();
        if lines.len() >= count {
            return lines;
        }
        assert!(start.elapsed() < PATIENCE, "still waiting for `{text}`:\n{whole}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, a Vulkan driver and PulseAudio"]
fn every_move_sounds_with_a_short_buffer_without_a_cookie_and_without_an_error() {
    let server_home = tempfile::tempdir().unwrap();
    let socket = server_home.path().join("socket");
    let log = server_home.path().join("log");
    let _server = start_server(server_home.path(), &socket, &log);
    wait_for_lines(&log, "Daemon startup complete", 1);

    let mut desktop = Desktop::new();
    let home_without_cookie = desktop.home.path().to_owned();
    desktop.environment = vec![
        ("PULSE_SERVER", format!("unix:{}", socket.display()).into()),
        ("HOME", home_without_cookie.clone()),
        ("XDG_RUNTIME_DIR", home_without_cookie),
    ];
    desktop.open(&["--variant", "raumschach"]);
    for (index, text) in ["Bc2-Cc2", "Dc4-Cc4", "Bb2-Cb2"].into_iter().enumerate() {
        desktop.play_moves(text);
        // The program connects for each sound, and the server logs this when the sound is over.
        wait_for_lines(&log, "Connection died", index + 1);
    }

    let requests = wait_for_lines(&log, "Requested tlength=", 3);
    assert!(requests.iter().all(|line| line.contains("tlength=50.00 ms")), "{requests:?}");
    assert!(!desktop.errors().contains("ERROR"), "{}", desktop.errors());
}
