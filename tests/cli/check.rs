use super::{SAMPLE, lines, run, write};

#[test]
fn sound_files_pass_in_every_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let utf16: Vec<_> = "\u{feff}1. αc2–c3 ½-½\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = [
        write(&folder, "utf16.pgn", utf16),
        write(&folder, "windows.pgn", b"[White \x93M\xfcller\x94]\r\n\r\n1. Ac2\x96Ac3 \xbd-\xbd\r\n"),
        write(&folder, "mine.ron", "\u{feff}(parent: \"raumschach\")\r\n"),
    ];
    let verdicts = lines(&["check", SAMPLE, &files[0], &files[1], &files[2]]);
    assert!(verdicts.len() == 4 && verdicts.iter().all(|line| line.contains(": ok")), "{verdicts:?}");
}

#[test]
fn every_fault_of_every_file_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let games =
        write(&folder, "games.pgn", "Ac2Ac3 (Ac2Ac5) Dc4Dc1 *\n\nAc2Ac3 *\n\n[Variant \"nope\"]\n*\n");
    let variant = write(&folder, "bad.ron", "(parent: \"raumschach\",\nsise: (5, 5, 5))");
    let run = run(&["check", &games, "missing.pgn", &variant, SAMPLE]);
    assert_eq!(run.code, Some(1));
    for place in ["games.pgn:1:9:", "games.pgn:1:17:", "games.pgn:5:11:", "missing.pgn:", "bad.ron:2:"] {
        assert!(run.err.contains(place), "{place} in {}", run.err);
    }
    assert!(run.out.contains("faults in 2 of 3 games") && run.out.contains("ok, 3 sound games"));
}
