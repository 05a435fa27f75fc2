//! Tests exhibits whose steps use a variant of the player's own, which may be deleted or changed.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;

use crate::exhibits::task::LessonTask;
use crate::exhibits::{Highlights, Presentation, PresentationStep, ScriptStep, rewrite_exhibit};
use crate::illustrations::Illustration;
use crate::notation::write_position;
use crate::rules::{Definition, Game, Position};

/// The player's variant: chess with eight pawns and only four other pieces a side.
const VARIANT: &str = r#"(parent: "chess", name: "Mine", army: {"1": "RN..K..R", "2": "P"})"#;

/// A temporary folder with the variant `mine.ron`, and an exhibit of format 1 that names it.
///
/// Of the exhibit's six steps, the first and the last are in built-in variants. The four between them
/// are in the player's variant, and one of those shows an illustration in place of the board.
struct PlayerFiles {
    folder: TempDir,
    variant_path: PathBuf,
    exhibit_path: PathBuf,
}

impl PlayerFiles {
    fn new() -> PlayerFiles {
        let folder = tempfile::tempdir().unwrap();

        let variant_path = folder.path().join("mine.ron");
        fs::write(&variant_path, VARIANT).unwrap();

        // `format!` halves the braces, so the second caption has a placeholder and an escaped brace.
        let script = format!(
            r#"(format: 1, title: "Talk", steps: [
                (caption: "Before.", variant: "raumschach", moves: "Ab1Aa3"),
                (caption: "{{army}} pieces, {{{{sic}}.", variant: {variant_path:?},
                 moves: "1. e4", view: "zoom=2"),
                (caption: "A drawing.", illustration: Lattices),
                (caption: "On.", moves: "e5 2. Nc3", show: [Reach("c3"), Arrow("a1", "a8")],
                 task: (aim: Play("Nc6"), hint: "Knight", praise: "Good")),
                (caption: "Anew.", position: "White: K e1, R h1. Black: K e8.", moves: "O-O"),
                (caption: "After.", variant: "chess"),
            ])"#
        );
        let exhibit_path = folder.path().join("talk.ron");
        fs::write(&exhibit_path, script).unwrap();

        PlayerFiles { folder, variant_path, exhibit_path }
    }

    /// Opens the exhibit as it is now.
    fn load_exhibit(&self) -> Presentation {
        Presentation::load(&self.exhibit_path).unwrap()
    }

    /// Saves the exhibit as the window would, without changing a step.
    fn save_exhibit(&self) -> Presentation {
        rewrite_exhibit(&self.exhibit_path, "", |_script| {}).unwrap()
    }

    fn delete_variant(&self) {
        fs::remove_file(&self.variant_path).unwrap();
    }
}

/// What a step holds, in a form that can be compared. The position counts even if an illustration hides it.
#[derive(Debug, PartialEq)]
struct StepContents {
    caption: String,
    position: String,
    highlights: Highlights,
    illustration: Option<Illustration>,
    task: Option<LessonTask>,
}

/// Returns what a step holds.
fn step_contents(step: &PresentationStep) -> StepContents {
    StepContents {
        caption: step.caption.clone(),
        position: write_position(step.game().position()),
        highlights: step.highlights.clone(),
        illustration: step.illustration.clone(),
        task: step.task.clone(),
    }
}

/// Returns what each step of a presentation holds.
fn contents(presentation: &Presentation) -> Vec<StepContents> {
    presentation.steps.iter().map(step_contents).collect()
}

/// Returns the notice that a step shows in place of its board, or an empty text if it shows none.
fn notice(step: &PresentationStep) -> &str {
    match &step.illustration {
        Some(Illustration::Notice(text)) => text,
        _ => "",
    }
}

#[test]
fn a_saved_exhibit_carries_its_variant_once_and_outlives_the_file() {
    let files = PlayerFiles::new();
    let original_contents = contents(&files.load_exhibit());

    files.save_exhibit();
    files.delete_variant();

    let exhibit = files.load_exhibit();
    assert_eq!(contents(&exhibit), original_contents);
    assert!(exhibit.faults.is_empty(), "{:?}", exhibit.faults);

    // The file has the variant's text once, and does not mention where the variant was.
    let text = fs::read_to_string(&files.exhibit_path).unwrap();
    let folder_name = files.folder.path().display().to_string();
    assert!(text.contains("format: 2"), "{text}");
    assert_eq!(text.matches("RN..K..R").count(), 1, "{text}");
    assert!(!text.contains(&folder_name), "{text}");

    // A step takes the variant along into another exhibit.
    let borrowed_step = exhibit.steps[3].to_standalone_script();
    let other_path = files.folder.path().join("other.ron");
    let other_exhibit =
        rewrite_exhibit(&other_path, "Other", |script| script.steps.push(borrowed_step)).unwrap();
    assert_eq!(contents(&other_exhibit), original_contents[3..4]);
}

/// Returns a step at the start of a variant that has no file, as when a game has brought it along.
/// `first_rank` gives its pieces other than pawns.
///
/// The variant always has the same id, which ends in `-practice` although it is no generated practice form.
fn step_in_carried_variant(first_rank: &str) -> ScriptStep {
    let child_text = r#"(parent: "mine", name: "Child")"#.to_owned();
    let parent_text = VARIANT.replace("RN..K..R", first_rank);
    let definition = Definition::from_texts("my-practice", &[child_text, parent_text]).unwrap();
    let variant = definition.build(&[]).unwrap();

    let game = Arc::new(Game::new(Position::start(&variant)));
    PresentationStep::at_node(&game, Game::ROOT).to_standalone_script()
}

#[test]
fn two_variants_of_one_name_that_came_with_games_stay_apart() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.ron");
    let steps = [step_in_carried_variant("RN..K..R"), step_in_carried_variant("....K..R")];
    let exhibit = rewrite_exhibit(&path, "Talk", |script| script.steps.extend(steps)).unwrap();

    // Each of the two sides has eight pawns, and four or two other pieces.
    let piece_counts: Vec<_> =
        exhibit.steps.iter().map(|step| step.game().position().pieces().count()).collect();
    assert_eq!(piece_counts, [2 * (8 + 4), 2 * (8 + 2)]);
}

#[test]
fn a_carried_variant_may_be_one_for_practice() {
    let files = PlayerFiles::new();
    let script = format!(
        r#"(title: "", steps: [
            (caption: "", variant: {:?}, practice: true, position: "White: R a1. Black: P a5.")
        ])"#,
        files.variant_path
    );
    fs::write(&files.exhibit_path, script).unwrap();
    let original_contents = contents(&files.load_exhibit());

    files.save_exhibit();
    files.delete_variant();

    let saved_again = files.save_exhibit();
    assert_eq!(contents(&saved_again), original_contents);
}

#[test]
fn an_exhibit_whose_variant_has_gone_opens_and_says_what_is_missing() {
    let files = PlayerFiles::new();
    let original = files.load_exhibit();
    files.delete_variant();
    let exhibit = files.load_exhibit();

    let steps_in_built_in_variants = [0, 5];
    for index in steps_in_built_in_variants {
        assert_eq!(step_contents(&exhibit.steps[index]), step_contents(&original.steps[index]));
    }

    let steps_that_need_the_variant = [1, 3, 4];
    for index in steps_that_need_the_variant {
        let step = &exhibit.steps[index];
        assert!(notice(step).contains("“mine.ron”, which is missing"));
        assert!(!step.shows_position());
    }

    // A caption keeps its placeholder unfilled, and an illustration needs no variant.
    assert_eq!(exhibit.steps[1].caption, "{army} pieces, {sic}.");
    assert_eq!(exhibit.steps[2].illustration, Some(Illustration::Lattices));

    assert_eq!(exhibit.faults.len(), 1, "{:?}", exhibit.faults);
    assert!(exhibit.faults[0].contains("talk.ron:3:17: step 2"), "{:?}", exhibit.faults);
}

#[test]
fn an_exhibit_whose_variant_has_changed_opens_as_far_as_it_fits() {
    let files = PlayerFiles::new();
    let variant_without_knights = VARIANT.replace("RN..", "R...");
    fs::write(&files.variant_path, variant_without_knights).unwrap();
    let exhibit = files.load_exhibit();

    assert_eq!(exhibit.steps[1].caption, "11 pieces, {sic}.");

    // The fourth step moves a knight.
    assert!(notice(&exhibit.steps[3]).contains("does not fit"));
    assert!(exhibit.faults[0].contains("step 4"), "{:?}", exhibit.faults);
}

#[test]
fn editing_an_exhibit_loses_nothing_of_the_steps_whose_variant_has_gone() {
    let files = PlayerFiles::new();
    let original = files.load_exhibit();
    files.delete_variant();

    // The player saves a caption as it is shown, with its placeholder unfilled, and reverses the steps.
    let shown_caption = files.load_exhibit().steps[1].caption.clone();
    rewrite_exhibit(&files.exhibit_path, "", |script| script.steps[1].set_caption(&shown_caption)).unwrap();
    rewrite_exhibit(&files.exhibit_path, "", |script| script.steps.reverse()).unwrap();

    // Then the variant comes back.
    fs::write(&files.variant_path, VARIANT).unwrap();
    let mut restored = files.load_exhibit();
    restored.steps.reverse();

    assert_eq!(contents(&restored), contents(&original));
    assert!(restored.faults.is_empty(), "{:?}", restored.faults);

    let steps_in_players_variant = 1..5;
    for index in steps_in_players_variant {
        assert_eq!(restored.steps[index].moves, original.steps[index].moves);
        assert_eq!(restored.steps[index].camera, original.steps[index].camera);
    }
}

#[test]
fn an_exhibit_of_built_in_variants_stays_in_format_one_and_keeps_long_paragraphs() {
    let long_caption = format!("{}end.\n\nMore.", "word ".repeat(600));
    let mut step = Presentation::open_built_in("five-board").unwrap().steps[0].to_standalone_script();
    step.set_caption(&long_caption);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.ron");
    let exhibit = rewrite_exhibit(&path, "Talk", |script| script.steps.push(step)).unwrap();

    assert_eq!(exhibit.steps[0].caption, long_caption);
    assert!(fs::read_to_string(&path).unwrap().contains("format: 1,"));
}

#[test]
fn the_sample_of_format_two_opens() {
    let sample = include_str!("../../../tests/data/exhibits/format-2.ron");
    let exhibit = Presentation::from_text("sample", sample).unwrap();
    assert_eq!(exhibit.steps[0].caption, "The board has 125 cells.\n\nWhite begins.");
    assert_eq!(exhibit.steps[1].caption, "Here the unicorn leaps like a knight, to 24 cells.");

    let with_wrong_variant_number = sample.replace("carried: 1", "carried: 2");
    let error = Presentation::from_text("sample", &with_wrong_variant_number).unwrap_err();
    assert!(error.contains("step 2: `carried_variants` has no variant 2"), "{error}");
}
