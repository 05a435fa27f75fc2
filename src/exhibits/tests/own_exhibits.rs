//! Tests reading and changing the files of a player's own exhibits.

use std::fs;

use crate::exhibits::task::LessonTask;
use crate::exhibits::{
    Highlights, Presentation, PresentationStep, built_in_exhibits, built_in_lessons, rewrite_exhibit,
};
use crate::illustrations::Illustration;
use crate::models::MarkColours;
use crate::notation::write_position;

/// An exhibit of five steps in the first version of the format, written by hand and with a comment.
const SAMPLE: &str = include_str!("../../../tests/data/exhibits/format-1.ron");

/// Saves these bytes as `talk.ron`, and opens that file as an exhibit.
fn load_from_bytes(bytes: impl AsRef<[u8]>) -> Result<Presentation, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.ron");
    fs::write(&path, bytes).unwrap();
    Presentation::load(&path)
}

/// What a viewer sees of a step, in a form that can be compared.
#[derive(Debug, PartialEq)]
struct ShownStep {
    caption: String,
    /// The board, or `None` if an illustration or the explorer hides it.
    board: Option<ShownBoard>,
    illustration: Option<Illustration>,
    explorer_headline: Option<String>,
    task: Option<LessonTask>,
}

/// What a viewer sees of a step's board.
#[derive(Debug, PartialEq)]
struct ShownBoard {
    position: String,
    highlights: Highlights,
}

/// Returns what a viewer sees of a step.
fn shown_step(step: &PresentationStep) -> ShownStep {
    let board = if step.shows_position() {
        let position = write_position(step.game().position());
        Some(ShownBoard { position, highlights: step.highlights.clone() })
    } else {
        None
    };
    let explorer_headline = step.explorer.as_ref().map(|explorer| {
        let (_topic_view, findings) = explorer.view(MarkColours::DEFAULT);
        findings.headline
    });
    ShownStep {
        caption: step.caption.clone(),
        board,
        illustration: step.illustration.clone(),
        explorer_headline,
        task: step.task.clone(),
    }
}

/// Returns what a viewer sees of each step of a presentation.
fn shown_steps(presentation: &Presentation) -> Vec<ShownStep> {
    presentation.steps.iter().map(shown_step).collect()
}

#[test]
fn any_built_in_step_can_be_borrowed_in_any_order() {
    let folder = tempfile::tempdir().unwrap();
    for info in built_in_exhibits().into_iter().chain(built_in_lessons()) {
        // In reverse order, no step can depend on the one that came before it.
        let mut lender = Presentation::open_built_in(&info.id).unwrap();
        lender.steps.reverse();
        let borrowed_steps = lender.steps.iter().map(|step| step.to_standalone_script());

        let path = folder.path().join(format!("{}.ron", info.id));
        let own_exhibit =
            rewrite_exhibit(&path, "Mine", |script| script.steps.extend(borrowed_steps)).unwrap();

        for (copy, original) in own_exhibit.steps.iter().zip(&lender.steps) {
            assert_eq!(shown_step(copy), shown_step(original), "{}", info.id);
        }
    }
}

#[test]
fn the_sample_of_format_one_opens_however_it_was_saved() {
    let expected = load_from_bytes(SAMPLE).unwrap();
    assert_eq!(expected.info.title, "The unicorn");
    assert_eq!(expected.steps.len(), 5);
    assert_eq!(expected.steps[0].caption, "From the centre it has 16 moves.");

    let with_byte_order_mark = format!("\u{feff}{SAMPLE}");
    let with_windows_line_ends = SAMPLE.replace('\n', "\r\n");
    let with_no_break_spaces = SAMPLE.replace("    ", "\u{a0}\t");
    let in_utf16: Vec<u8> = with_byte_order_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();

    let files = [
        with_byte_order_mark.into_bytes(),
        with_windows_line_ends.into_bytes(),
        with_no_break_spaces.into_bytes(),
        in_utf16,
    ];
    for bytes in files {
        let loaded = load_from_bytes(bytes).unwrap();
        assert_eq!(shown_steps(&loaded), shown_steps(&expected));
    }
}

/// Asserts that a file with this text does not open, and that the error has the expected words.
fn assert_refused(text: &str, expected_words: &str) {
    let error = load_from_bytes(text).unwrap_err();
    assert!(error.contains(expected_words), "{expected_words}: {error}");
}

#[test]
fn a_faulty_exhibit_is_refused_with_the_place_and_the_cause() {
    let illegal_move = SAMPLE.replace("γc3–δd4", "γc3–δd5");
    assert_refused(&illegal_move, "talk.ron:14:9: step 2");

    let unknown_field = SAMPLE.replace("illustration: Exits", "picture: Exits");
    assert_refused(&unknown_field, "talk.ron:15:");

    let future_format = SAMPLE.replace("format: 1", "format: 3");
    assert_refused(&future_format, "needs a newer program");

    let leap_too_long = SAMPLE.replace("(2, 1, 0)", "(9, 1, 0)");
    assert_refused(&leap_too_long, "1 to 4 cells");

    let megabyte_of_spaces = " ".repeat(1024 * 1024);
    assert_refused(&format!("{SAMPLE}{megabyte_of_spaces}"), "at most 1 MB");

    assert_refused(r#"(title: "", steps: [])"#, "no steps");

    let too_many_steps = r#"(caption: "", illustration: Lattices),"#.repeat(1001);
    assert_refused(&format!(r#"(title: "", steps: [{too_many_steps}])"#), "1000");
}

#[test]
fn changing_a_file_that_was_written_by_hand_keeps_a_copy_and_a_refused_change_keeps_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.ron");
    fs::write(&path, SAMPLE).unwrap();

    // An exhibit without steps would not open, so this change is refused.
    assert!(rewrite_exhibit(&path, "", |script| script.steps.clear()).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), SAMPLE);

    // The second swap undoes the first.
    rewrite_exhibit(&path, "", |script| script.steps.swap(0, 1)).unwrap();
    rewrite_exhibit(&path, "", |script| script.steps.swap(0, 1)).unwrap();
    let rewritten = Presentation::load(&path).unwrap();
    let original = load_from_bytes(SAMPLE).unwrap();
    assert_eq!(shown_steps(&rewritten), shown_steps(&original));

    // Only the first swap found a file that was written by hand, so there is one copy beside the exhibit.
    let copy_path = folder.path().join("talk.ron.old-1");
    assert_eq!(fs::read_to_string(copy_path).unwrap(), SAMPLE);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
