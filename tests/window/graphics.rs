//! Taking screenshots, and coping with a graphics driver or a display that is missing or fails.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::desktop::{Desktop, program};

/// These variables make the Vulkan loader look for its drivers in a file that does not exist.
const NO_VULKAN: [(&str, &str); 2] = [("VK_ICD_FILENAMES", "none.json"), ("VK_DRIVER_FILES", "none.json")];

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_screenshot_command_draws_a_picture_of_the_size_asked_for() {
    let desktop = Desktop::new();
    let start = take_screenshot(&desktop, "start.png", "");
    let later = take_screenshot(&desktop, "later.png", "Bc1Ec1");

    // A PNG file has its width and height at these offsets.
    assert_eq!(&start[1..4], b"PNG");
    assert_eq!(start[16..20], 900u32.to_be_bytes());
    assert_eq!(start[20..24], 600u32.to_be_bytes());
    assert_ne!(start, later);

    let file_count = std::fs::read_dir(desktop.home.path()).unwrap().count();
    assert_eq!(file_count, 2, "the command stores nothing but the pictures");
}

/// Runs the `screenshot` command after these moves, as on a screen of double density, and returns the file's bytes.
fn take_screenshot(desktop: &Desktop, file_name: &str, moves: &str) -> Vec<u8> {
    let path = desktop.home.path().join(file_name);
    let mut command = desktop.command();
    command.env("WINIT_X11_SCALE_FACTOR", "2");
    command.args(["screenshot", "--size", "900x600", "--moves", moves]).arg(&path);
    assert!(command.status().unwrap().success());
    std::fs::read(path).unwrap()
}

#[test]
#[ignore = "needs Xvfb and an OpenGL driver"]
fn without_vulkan_it_draws_with_opengl() {
    let desktop = Desktop::new();
    let path = desktop.home.path().join("opengl.png");
    let mut command = desktop.command();
    command.envs(NO_VULKAN);
    command.args(["screenshot", "--size", "900x600"]).arg(&path);

    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(path.metadata().unwrap().len() > 100_000, "a picture so small is blank");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_driver_is_named_and_logged() {
    let desktop = Desktop::new();
    let mut command = desktop.command();
    command.envs(NO_VULKAN);
    command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json");

    assert_fails_without_panic(&command.output().unwrap(), "no graphics driver");
    let log = std::fs::read_to_string(desktop.home.path().join("error.log")).unwrap();
    assert!(log.contains("no graphics driver"), "{log}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_is_named() {
    let home = tempfile::tempdir().unwrap();
    let output = program(home.path()).env_remove("DISPLAY").output().unwrap();
    assert_fails_without_panic(&output, "no display");
}

#[track_caller]
fn assert_fails_without_panic(output: &Output, reason: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains(reason), "{message}");
    assert!(!message.contains("panicked"), "{message}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_game_goes_on_after_the_graphics_device_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    build_failing_vulkan_loader(folder.path());
    let trigger_file = folder.path().join("lose");

    let mut desktop = Desktop::new();
    desktop.environment = vec![
        ("LD_LIBRARY_PATH", folder.path().into()),
        ("REAL_VULKAN", real_vulkan_loader()),
        ("LOSE", trigger_file.clone()),
    ];
    desktop.open(&["--variant", "raumschach"]);
    desktop.play_moves("Bc2-Cc2");
    desktop.wait_until_it_rests();

    // Moving the mouse makes the window draw, and so notice the loss.
    std::fs::write(&trigger_file, "").unwrap();
    desktop.xdotool(&["mousemove", "640", "300"]);
    desktop.wait("the new window", |report| report["notices"].contains("device was lost"));
    desktop.wait_for("settled", "true");

    desktop.play_moves("Dc4-Cc4");
    assert_eq!(desktop.fact("moves"), "Bc2–Cc2, Dc4–Cc4");
}

/// Compiles a Vulkan loader into `folder`. It passes all calls on to the loader that `REAL_VULKAN` names, and
/// reports a lost device once the file that `LOSE` names exists.
fn build_failing_vulkan_loader(folder: &Path) {
    let mut compiler = Command::new("cc");
    compiler
        .args(["-shared", "-fPIC", "tests/data/losing_vulkan.c", "-o"])
        .arg(folder.join("libvulkan.so.1"));
    assert!(compiler.status().unwrap().success());
}

/// Asks the C compiler where the system's Vulkan loader is.
fn real_vulkan_loader() -> PathBuf {
    let output = Command::new("cc").arg("-print-file-name=libvulkan.so.1").output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().into()
}
