use super::{lines, run};

#[test]
fn best_ends_with_the_move_in_machine_form() {
    let mate = run(&["best", "--variant", "chess", "--moves", "f3 e5 g4", "--depth", "3"]);
    assert_eq!((mate.code, mate.out.lines().last()), (Some(0), Some("Ad8Ah4")));
    assert!(mate.out.contains("score #1") && mate.err.contains("depth 1"));
}

#[test]
fn best_has_a_legal_move_even_with_no_time() {
    for variant in ["tabula-rasa", "three-klein"] {
        let hurried = run(&["best", "--variant", variant, "--time", "0", "--threads", "2"]);
        assert!(
            lines(&["moves", "--variant", variant]).contains(&hurried.out.lines().last().unwrap().into())
        );
    }
}

#[test]
fn best_refuses_a_finished_game_and_senseless_limits() {
    let over = run(&["best", "--variant", "chess", "--moves", "f3 e5 g4 Qh4"]);
    assert_eq!((over.code, &*over.out), (Some(1), ""));
    for [flag, value] in [["--depth", "0"], ["--threads", "0"], ["--level", "7"], ["--time", "soon"]] {
        assert_eq!(run(&["best", flag, value]).code, Some(2), "{flag} {value}");
    }
}

#[test]
fn bench_counts_the_same_nodes_every_time_in_every_variant() {
    let counts = || -> Vec<Vec<String>> {
        let rows = lines(&["bench", "--depth", "2"]);
        rows.iter().map(|row| row.split_whitespace().take(2).map(String::from).collect()).collect()
    };
    let first = counts();
    assert_eq!(first, counts());
    for variant in lines(&["variants"]) {
        assert!(first.iter().any(|row| variant.split(' ').next() == Some(&row[0])), "{variant}");
    }
}

/// A change that is not meant to alter the engine's play must leave this total as it is.
#[test]
fn the_bench_signature_is_unchanged() {
    let total = lines(&["bench"]).pop().unwrap();
    assert_eq!(total.split_whitespace().take(2).collect::<Vec<_>>(), ["total", "2103242"]);
}
