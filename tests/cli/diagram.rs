//! Tests of `raumschach diagram`, which draws a position as SVG, PNG or PDF.

use std::path::Path;

use super::{path_in, read_file, run, run_ok, write_file};

/// Runs `diagram` with these arguments, and returns the SVG that it writes.
fn draw_svg(arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = path_in(&folder, "out.svg");
    run_ok(&[&["diagram", &path], arguments].concat());
    read_file(&path)
}

#[test]
fn every_piece_is_drawn_with_paths() {
    // The torus shows the three pieces at each end of each army once more, on the ghost cells that repeat
    // the board beyond its edges.
    let piece_counts =
        [("raumschach", 40), ("kogbetliantz", 128), ("three-standard", 48), ("three-torus", 72 + 18)];
    for (variant, piece_count) in piece_counts {
        let svg = draw_svg(&["--variant", variant]);

        // Each piece is a `<use>` of a symbol that is defined in `<defs>`.
        assert_eq!(svg.matches("<use ").count(), piece_count, "{variant}");
        let (symbols, _drawing) = svg.split_once("</defs>").unwrap();
        assert!(symbols.contains("<path "), "{variant}");
        assert!(!symbols.contains("<text"), "{variant}");
    }
}

#[test]
fn names_and_comments_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let game_with_markup = "[White \"<b>&\\\"\"]\n1. Aa2Aa3 {</text><script>x\u{1}y</script>} *";
    let game = write_file(&folder, "game.pgn", game_with_markup);

    let svg = draw_svg(&[&game]);
    assert!(svg.contains("&lt;b&gt;&amp;&quot;"));
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;x y"));
    assert!(!svg.contains("<script"));
    assert!(!svg.contains('\u{1}'));
}

#[test]
fn a_game_named_in_the_pictures_place_is_not_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let game = write_file(&folder, "game.pgn", "1. Aa2Aa3 *");
    for command in ["diagram", "screenshot"] {
        run(&[command, &game]).assert_exit_code(1);
        assert_eq!(read_file(&game), "1. Aa2Aa3 *");
    }
}

#[test]
fn the_ending_chooses_the_format_and_an_unknown_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let signatures: [(&str, &[u8]); 2] = [("x.pdf", b"%PDF-"), ("x.PNG", b"\x89PNG")];
    for (name, signature) in signatures {
        let path = path_in(&folder, name);
        run_ok(&["diagram", &path]);
        assert!(std::fs::read(path).unwrap().starts_with(signature), "{name}");
    }

    let jpeg_path = path_in(&folder, "x.jpg");
    let refused = run(&["diagram", &jpeg_path]);
    refused.assert_exit_code(1);
    refused.assert_stderr_contains("must end in .svg");
    assert!(!Path::new(&jpeg_path).exists());
}

#[test]
fn a_reach_is_drawn_with_or_without_kings_and_a_board_may_be_empty() {
    for position in ["White: K Aa1, R Cc3. Black: K Ee5.", "White: R Cc3."] {
        let plain = draw_svg(&["--position", position]);
        let with_reach = draw_svg(&["--position", position, "--reach", "Cc3"]);

        // From the centre, a rook reaches two cells in each of six directions. Each gets a dot.
        let added_dots = with_reach.matches("<circle ").count() - plain.matches("<circle ").count();
        assert_eq!(added_dots, 12, "{position}");
    }

    let empty_board = draw_svg(&["--empty"]);
    assert!(!empty_board.contains("<use "));
}

#[test]
fn commands_in_a_comment_are_no_part_of_the_caption() {
    let folder = tempfile::tempdir().unwrap();
    let game = write_file(&folder, "game.pgn", "1. e4 {[%eval 0.17] [%clk 0:03:00] [%emt 0:00:02] Bold} *");

    let svg = draw_svg(&[&game]);
    assert!(svg.contains("Bold"));
    assert!(!svg.contains("[%"));
}
