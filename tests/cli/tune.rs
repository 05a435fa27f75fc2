use super::{run, write};

#[test]
fn tune_writes_weights_beside_the_variant_and_the_engine_plays_by_them() {
    let folder = tempfile::tempdir().unwrap();
    let variant = write(&folder, "mine.ron", r#"(parent: "four-board")"#);
    let samples = folder.path().join("samples.tsv").display().to_string();
    let best = || run(&["best", &variant, "--depth", "4", "--lines", "5"]).out;
    let tune = |games| {
        run(&["tune", &variant, "--games", games, "--rounds", "1", "--nodes", "200", "--samples", &samples])
    };
    let (before, tuned) = (best(), tune("10"));
    assert_eq!(tuned.code, Some(0), "{}", tuned.err);
    assert!(folder.path().join("mine.weights").is_file());
    assert_ne!(best(), before);
    // The kept samples alone give the same fit.
    assert_eq!(tune("0").out, tuned.out);

    // A line that was cut short costs only itself.
    let kept = std::fs::read_to_string(&samples).unwrap();
    std::fs::write(&samples, format!("{kept}12\t0.")).unwrap();
    let again = tune("0");
    assert_eq!(again.out, tuned.out);
    assert!(again.err.contains("1 damaged line"), "{}", again.err);
}

#[test]
fn tune_refuses_what_it_cannot_read_and_leaves_it_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (notes, out) =
        (write(&folder, "notes.txt", "my notes\n"), folder.path().join("new.weights").display().to_string());
    let cases = [
        (&["tune", "chess"][..], "give `--out`"),
        (&["tune", "chess", "--out", &notes], "notes.txt:1:"),
        (&["tune", "chess", "--out", &out, "--samples", &notes], "notes.txt:1: expected a score"),
    ];
    for (arguments, wanted) in cases {
        let refused = run(arguments);
        assert!(refused.code == Some(1) && refused.err.contains(wanted), "{}", refused.err);
    }
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "my notes\n");
}
