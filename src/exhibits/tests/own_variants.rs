//! Exhibits whose steps use a variant of the player's own, which may be deleted or changed.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;

use crate::exhibits::{Presentation, PresentationStep, rewrite};
use crate::illustrations::Illustration;
use crate::notation::write_position;
use crate::rules::{Definition, Game, Position};

const VARIANT: &str = r#"(parent: "chess", name: "Mine", army: {"1": "RN..K..R", "2": "P"})"#;

/// A folder with the variant `mine.ron` and an exhibit of format 1 whose middle steps use it.
struct Desk {
    folder: TempDir,
    variant: PathBuf,
    exhibit: PathBuf,
}

impl Desk {
    fn new() -> Desk {
        let folder = tempfile::tempdir().unwrap();
        let variant = folder.path().join("mine.ron");
        let exhibit = folder.path().join("talk.ron");
        fs::write(&variant, VARIANT).unwrap();
        let text = format!(
            r#"(format: 1, title: "Talk", steps: [
                (caption: "Before.", variant: "raumschach", moves: "Ab1Aa3"),
                (caption: "{{army}} pieces, {{{{sic}}.", variant: {variant:?}, moves: "1. e4", view: "zoom=2"),
                (caption: "A drawing.", illustration: Lattices),
                (caption: "On.", moves: "e5 2. Nc3", show: [Reach("c3"), Arrow("a1", "a8")],
                 task: (aim: Play("Nc6"), hint: "Knight", praise: "Good")),
                (caption: "Anew.", position: "White: K e1, R h1. Black: K e8.", moves: "O-O"),
                (caption: "After.", variant: "chess"),
            ])"#
        );
        fs::write(&exhibit, text).unwrap();
        Desk { folder, variant, exhibit }
    }

    fn tour(&self) -> Presentation {
        Presentation::load(&self.exhibit).unwrap()
    }
}

fn as_shown(step: &PresentationStep) -> String {
    let position = write_position(step.game().position());
    format!("{:?}", (&step.caption, position, &step.highlights, &step.illustration, &step.task))
}

fn all_shown(tour: &Presentation) -> Vec<String> {
    tour.steps.iter().map(as_shown).collect()
}

fn notice(step: &PresentationStep) -> &str {
    match &step.illustration {
        Some(Illustration::Notice(text)) => text,
        _ => "",
    }
}

#[test]
fn a_saved_exhibit_carries_its_variant_once_and_outlives_the_file() {
    let desk = Desk::new();
    let before = all_shown(&desk.tour());
    rewrite(&desk.exhibit, "", |_| {}).unwrap();
    fs::remove_file(&desk.variant).unwrap();
    assert_eq!((all_shown(&desk.tour()), desk.tour().faults), (before.clone(), vec![]));
    let text = fs::read_to_string(&desk.exhibit).unwrap();
    assert!(text.contains("format: 2") && text.matches("RN..K..R").count() == 1, "{text}");
    assert!(!text.contains(&*desk.folder.path().to_string_lossy()), "{text}");

    let lent = desk.tour().steps[3].standing_alone();
    let other = rewrite(&desk.folder.path().join("other.ron"), "Other", |script| script.steps.push(lent));
    assert_eq!(all_shown(&other.unwrap()), before[3..4]);
}

#[test]
fn two_variants_of_one_name_that_came_with_games_stay_apart() {
    let folder = tempfile::tempdir().unwrap();
    let child = r#"(parent: "mine", name: "Child")"#.to_owned();
    let steps = ["RN..K..R", "....K..R"].map(|army| {
        let texts = [child.clone(), VARIANT.replace("RN..K..R", army)];
        let variant = Definition::carried("my-practice", &texts).unwrap().build(&[]).unwrap();
        PresentationStep::at(&Arc::new(Game::new(Position::start(&variant))), Game::ROOT).standing_alone()
    });
    let tour = rewrite(&folder.path().join("talk.ron"), "Talk", |script| script.steps.extend(steps)).unwrap();
    let pieces: Vec<_> = tour.steps.iter().map(|step| step.game().position().pieces().count()).collect();
    assert_eq!(pieces, [2 * (8 + 4), 2 * (8 + 2)]);
}

#[test]
fn a_carried_variant_may_be_one_for_practice() {
    let desk = Desk::new();
    let text = format!(
        r#"(title: "", steps: [(caption: "", variant: {:?}, practice: true, position: "White: R a1. Black: P a5.")])"#,
        desk.variant
    );
    fs::write(&desk.exhibit, text).unwrap();
    let before = all_shown(&desk.tour());
    rewrite(&desk.exhibit, "", |_| {}).unwrap();
    fs::remove_file(&desk.variant).unwrap();
    assert_eq!(all_shown(&rewrite(&desk.exhibit, "", |_| {}).unwrap()), before);
}

#[test]
fn an_exhibit_whose_variant_has_gone_opens_and_says_what_is_missing() {
    let desk = Desk::new();
    let whole = desk.tour();
    fs::remove_file(&desk.variant).unwrap();
    let tour = desk.tour();
    for index in [0, 5] {
        assert_eq!(as_shown(&tour.steps[index]), as_shown(&whole.steps[index]));
    }
    for index in [1, 3, 4] {
        assert!(notice(&tour.steps[index]).contains("“mine.ron”, which is missing"));
        assert!(!tour.steps[index].shows_position());
    }
    assert_eq!(tour.steps[1].caption, "{army} pieces, {sic}.");
    assert_eq!(tour.steps[2].illustration, Some(Illustration::Lattices));
    assert!(tour.faults.len() == 1 && tour.faults[0].contains("talk.ron:3:17: step 2"), "{:?}", tour.faults);
}

#[test]
fn an_exhibit_whose_variant_has_changed_opens_as_far_as_it_fits() {
    let desk = Desk::new();
    fs::write(&desk.variant, VARIANT.replace("RN..", "R...")).unwrap();
    let tour = desk.tour();
    assert_eq!(tour.steps[1].caption, "11 pieces, {sic}.");
    assert!(notice(&tour.steps[3]).contains("does not fit"));
    assert!(tour.faults[0].contains("step 4"), "{:?}", tour.faults);
}

#[test]
fn editing_an_exhibit_loses_nothing_of_the_steps_whose_variant_has_gone() {
    let desk = Desk::new();
    let whole = desk.tour();
    fs::remove_file(&desk.variant).unwrap();
    let caption = desk.tour().steps[1].caption.clone();
    rewrite(&desk.exhibit, "", |script| script.steps[1].set_caption(&caption)).unwrap();
    rewrite(&desk.exhibit, "", |script| script.steps.reverse()).unwrap();
    fs::write(&desk.variant, VARIANT).unwrap();

    let mut restored = desk.tour();
    restored.steps.reverse();
    assert_eq!((all_shown(&restored), &restored.faults), (all_shown(&whole), &vec![]));
    for index in 1..5 {
        assert_eq!(restored.steps[index].moves, whole.steps[index].moves);
        assert_eq!(restored.steps[index].camera, whole.steps[index].camera);
    }
}

#[test]
fn an_exhibit_of_built_in_variants_stays_in_format_one_and_keeps_long_paragraphs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.ron");
    let caption = format!("{}end.\n\nMore.", "word ".repeat(600));
    let mut step = Presentation::open("five-board").unwrap().steps[0].standing_alone();
    step.set_caption(&caption);
    let tour = rewrite(&path, "Talk", |script| script.steps.push(step)).unwrap();
    assert_eq!(tour.steps[0].caption, caption);
    assert!(fs::read_to_string(&path).unwrap().contains("format: 1,"));
}

#[test]
fn the_sample_of_format_two_opens() {
    let sample = include_str!("../../../tests/data/exhibits/format-2.ron");
    let tour = Presentation::from_text("sample", sample).unwrap();
    assert_eq!(tour.steps[0].caption, "The board has 125 cells.\n\nWhite begins.");
    assert_eq!(tour.steps[1].caption, "Here the unicorn leaps like a knight, to 24 cells.");
    let fault = Presentation::from_text("sample", &sample.replace("carried: 1", "carried: 2")).unwrap_err();
    assert!(fault.contains("step 2: `carried_variants` has no variant 2"), "{fault}");
}
