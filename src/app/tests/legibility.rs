//! Every text of every screen, at the sizes that people use: whole, in our fonts, and clear of the others.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::{self, LayerId, Shape};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::{Harness, game};
use crate::app::computer::Review;
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::persistence::Browser;
use crate::app::requests::FileRequest;
use crate::app::schedule::{PanelSet, Screen};
use crate::app::screens::lessons::{Course, StartActivity};
use crate::app::screens::museum::{Museum, OpenExhibit};
use crate::engine::SkillLevel;
use crate::layout::{Spread, is_sheet};
use crate::rules::{Player, built_in_variants};
use crate::session::Seat;

/// In logical pixels, with the scale factor.
const SCREENS: [(f32, f32, f32); 3] = [(1280.0, 720.0, 1.0), (1920.0, 1080.0, 1.0), (1280.0, 720.0, 2.0)];

/// What was wrong with the last frame that was read, and whether to read the next.
#[derive(Resource, Default)]
struct TextFaults(Vec<String>, bool);

fn texts<'a>(shape: &'a Shape, found: &mut Vec<&'a egui::epaint::TextShape>) {
    match shape {
        Shape::Text(text) if !text.galley.text().trim().is_empty() => found.push(text),
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| texts(shape, found)),
        _ => {}
    }
}

fn check_texts(mut contexts: EguiContexts, mut proof: ResMut<TextFaults>) -> Result {
    if !std::mem::take(&mut proof.1) {
        return Ok(());
    }
    let ctx = contexts.ctx_mut()?;
    let layers: std::collections::HashSet<_> =
        ctx.memory(|memory| memory.layer_ids().chain([LayerId::background()]).collect());
    for layer in layers {
        let shapes: Vec<_> = ctx.graphics(|graphics| {
            graphics.get(layer).into_iter().flat_map(|list| list.all_entries()).cloned().collect()
        });
        let mut seen: Vec<(egui::Rect, &str)> = Vec::new();
        for entry in &shapes {
            let (mut found, clip) = (Vec::new(), entry.clip_rect.intersect(ctx.content_rect()));
            texts(&entry.shape, &mut found);
            for text in found {
                let (words, ink) = (text.galley.text(), text.visual_bounding_rect().shrink(1.0));
                let font = &text.galley.job.sections[0].format.font_id;
                let missing = words
                    .chars()
                    .filter(|&letter| letter != '\n')
                    .find(|&letter| !ctx.fonts_mut(|fonts| fonts.has_glyph(font, letter)));
                proof.0.extend(missing.map(|letter| format!("no glyph for {letter:?} in {words:?}")));
                // A list that scrolls is cut at its top and bottom by right.
                if clip.y_range().intersects(ink.y_range())
                    && (ink.left() < clip.left() || ink.right() > clip.right())
                {
                    proof.0.push(format!("{words:?} is cut at the side"));
                }
                if text.galley.elided {
                    proof.0.push(format!("{words:?} is cut short"));
                }
                let shown = ink.intersect(clip);
                if shown.is_positive() {
                    let under = seen.iter().find(|other| other.0.intersect(shown).is_positive());
                    proof.0.extend(under.map(|other| format!("{words:?} lies on {:?}", other.1)));
                    seen.push((shown, words));
                }
            }
        }
    }
    Ok(())
}

struct TextChecker {
    harness: Harness,
    faults: BTreeSet<String>,
}

impl TextChecker {
    fn read(&mut self, what: &str) {
        self.harness.frames(3);
        self.harness.get_mut::<TextFaults>().1 = true;
        self.harness.frames(1);
        let faults = std::mem::take(&mut self.harness.get_mut::<TextFaults>().0);
        self.faults.extend(faults.into_iter().map(|fault| format!("{what}: {fault}")));
    }

    fn after(&mut self, control: Control, place: &str) {
        self.harness.control(control);
        self.read(&format!("{place} {control:?}"));
    }

    fn dialog(&mut self, control: Control, place: &str) {
        self.after(control, place);
        self.harness.press("Close");
    }

    fn buttons(&mut self, names: &[&str], place: &str) {
        for name in names {
            self.harness.press(name);
            self.read(&format!("{place} {name}"));
        }
    }
}

fn on_every_screen(visit: impl Fn(&mut TextChecker)) {
    let mut faults = Vec::new();
    for (width, height, scale) in SCREENS {
        let mut harness = Harness::with(game("raumschach", None, ""));
        harness
            .app
            .init_resource::<TextFaults>()
            .add_systems(EguiPrimaryContextPass, check_texts.after(PanelSet::End));
        harness.app.world_mut().get_mut::<Window>(harness.window).unwrap().resolution.set_scale_factor(scale);
        harness.resize(width, height);
        let mut checker = TextChecker { harness, faults: BTreeSet::new() };
        visit(&mut checker);
        faults.extend(checker.faults.into_iter().map(|fault| format!("{width}×{height}×{scale} {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_variant_reads_in_every_layout() {
    on_every_screen(|checker| {
        for variant in built_in_variants() {
            let id = variant.id();
            checker.harness.start(game(id, None, ""));
            checker.read(id);
            if variant.shape.is_some() {
                checker.after(Control::Curve, id);
            } else if !is_sheet(variant) {
                Spread::ALL.into_iter().for_each(|stop| checker.after(Control::Spread(stop), id));
            }
            checker.dialog(Control::NewGame, id);
            checker.dialog(Control::Rules, id);
        }
    });
}

#[test]
fn the_first_start_and_a_mate_read() {
    on_every_screen(|checker| {
        checker.harness.get_mut::<crate::app::profile::Profile>().welcomed = false;
        checker.read("the first start");
        checker.buttons(&["Play the computer", "Apply"], "the first start");
        checker.harness.start(game("chess", None, "f3 e5 g4 Qh4"));
        checker.read("a mate");
    });
}

#[test]
fn every_panel_reads() {
    on_every_screen(|checker| {
        for (id, moves) in
            [("raumschach", "Bc2Cc2 Dc4Cc4"), ("three-torus", "d5d7 t5t7 l5l7"), ("tabula-rasa", "")]
        {
            checker.harness.start(game(id, None, moves));
            checker.buttons(
                &[
                    "More", "Notes", "Aids", "Analysis", "Solve", "Solve", "Less", "Game", "Game", "View",
                    "View", "Help", "Help",
                ],
                id,
            );
            for control in [Control::Help, Control::Settings, Control::Players, Control::Library] {
                checker.dialog(control, id);
            }
            checker.after(Control::Show(Screen::Editor), id);
        }
        checker.harness.control(Control::Show(Screen::Explorer));
        checker.buttons(
            &[
                "One cell",
                "A leap",
                "Targets",
                "Solids",
                "Four colours",
                "Dimensions",
                "Reach",
                "Shells",
                "Pawns",
                "Distance",
                "Mobility",
                "Knight's tour",
                "Make a piece",
            ],
            "Explore",
        );
    });
}

#[test]
fn a_match_its_questions_and_its_library_read() {
    on_every_screen(|checker| {
        let folder = tempfile::tempdir().unwrap();
        let [games, binary] = ["games.pgn", "binary.pgn"].map(|name| folder.path().join(name));
        let three =
            "[Event \"Club night\"] [Variant \"three-torus\"] [Date \"2026.09.30\"] [Round \"4\"] d5d7 0-1-0";
        std::fs::write(
            &games,
            format!("{three}\n[White \"Ferdinand\"] [BlackLevel \"4\"] Bc2Cc2 *\n1. Aa2Aa5"),
        )
        .unwrap();
        std::fs::write(&binary, "\0").unwrap();
        checker.harness.name_players(&["Ferdinand"]);
        checker.harness.send(GameCommand::Seat(
            Player::Black,
            Seat { name: "Ervand".into(), computer: Some(SkillLevel::CLUB) },
        ));
        checker.harness.control(Control::Players);
        checker.buttons(
            &[
                "15+10",
                "Apply",
                "More",
                "Draw",
                "Play on",
                "Resign",
                "Ferdinand resigns",
                "Take back",
                "Keep the result",
            ],
            "a match",
        );
        checker.after(Control::First, "a match");
        checker.harness.play("Bc2Cc2");
        checker.buttons(&["Analysis", "Back to the end", "Rematch"], "a match");
        for (path, buttons) in [(&games, &["Replace the file…", "Cancel"][..]), (&binary, &["Cancel"])] {
            checker.harness.save_as(path);
            checker.read("saving");
            checker.buttons(buttons, "saving");
        }
        checker.harness.send(FileRequest::Open(games));
        checker.harness.until("the list", |harness| {
            harness.get::<Browser>().rows().filter_map(|row| harness.get::<Browser>().preview(row)).count()
                == 3
        });
        checker.buttons(&["Row 1", "Row 2", "Row 3"], "a file");
    });
}

#[test]
fn every_lesson_and_exhibit_reads() {
    on_every_screen(|checker| {
        checker.harness.control(Control::Show(Screen::Lessons));
        for (index, card) in checker.harness.get::<Course>().lessons.clone().into_iter().enumerate() {
            checker.harness.send(StartActivity::Lesson(index));
            for step in 0..checker.harness.lesson().unwrap().tour.steps.len() {
                checker.harness.control(Control::Step(step));
                checker.after(Control::Hint, &format!("{} {step}", card.id));
            }
        }
        checker.buttons(&["Fifty practice mates", "Museum"], "Learn");
        for (index, card) in checker.harness.get::<Museum>().cards.clone().into_iter().enumerate() {
            checker.harness.send(OpenExhibit::Exhibit(index));
            let steps = checker.harness.get::<Museum>().exhibit.as_ref().unwrap().tour.steps.clone();
            (0..steps.len()).for_each(|step| checker.after(Control::Step(step), &card.id));
            // The list of steps has room for only the first words of each.
            let openings: Vec<String> =
                steps.iter().map(|step| step.caption.chars().take(12).collect()).collect();
            checker.faults.retain(|fault| {
                !(fault.ends_with("cut short") && openings.iter().any(|words| fault.contains(words)))
            });
        }
    });
}

#[test]
fn the_coach_and_every_exercise_read() {
    on_every_screen(|checker| {
        checker.harness.start(game("raumschach", None, "Bc1Ec4 Ec5Ec4"));
        checker.harness.control(Control::Review);
        checker.harness.until("the review", |harness| !harness.get::<Review>().is_running());
        checker.buttons(
            &["Try again", "Give a hint", "Answer", "Back to the review", "Refutation"],
            "the review",
        );
        checker.buttons(&["Train", "Hint", "Solution", "Drills", "Ladder", "Openings", "Endings"], "Train");
    });
}

#[test]
fn each_kind_of_fault_is_found() {
    let mut harness = Harness::with(game("raumschach", None, ""));
    let scribble = |mut contexts: EguiContexts| {
        let painter = contexts.ctx_mut().unwrap().layer_painter(LayerId::background());
        for (x, words) in [(20.0, "over"), (24.0, "under"), (200.0, "𓀀"), (1910.0, "beyond")] {
            painter.text(egui::pos2(x, 60.0), egui::Align2::LEFT_TOP, words, default(), egui::Color32::WHITE);
        }
    };
    harness
        .app
        .init_resource::<TextFaults>()
        .add_systems(EguiPrimaryContextPass, (scribble, check_texts).chain().after(PanelSet::End));
    let mut checker = TextChecker { harness, faults: BTreeSet::new() };
    checker.read("");
    let expected =
        [r#": "beyond" is cut at the side"#, r#": "under" lies on "over""#, r#": no glyph for '𓀀' in "𓀀""#];
    assert_eq!(Vec::from_iter(checker.faults), expected);
}
