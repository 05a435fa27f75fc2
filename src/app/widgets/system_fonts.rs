//! Loads fonts of the system for letters that the built-in fonts lack, such as those of a Chinese name.
//!
//! After each egui pass, the texts that it has drawn are searched for such letters. A background job then
//! finds fonts that have them, and egui gets those as fallbacks.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{self, FontData, FontFamily, Shape};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};
use resvg::usvg::fontdb::{Database, FaceInfo, Style, Weight};

use super::docking::Docking;
use super::fonts::{BODY_FONT_SIZE, bold_family, regular};
use crate::app::platform::{Job, Redraw, Waker};
use crate::diagram::FONT_DATABASE;

/// Adds the system that looks at egui's output between the end of the pass and its drawing.
pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        supply_missing_fonts.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

/// What [`supply_missing_fonts`] remembers from frame to frame.
#[derive(Default)]
struct FontSearch {
    /// The non-ASCII letters that have been checked. Each is checked once, even if no font has it.
    checked_letters: HashSet<char>,
    /// The running search for fonts, if any.
    job: Option<Job<Vec<FontInsert>>>,
}

/// Hands egui the fonts of a finished search, or starts a search if this frame has letters without a glyph.
fn supply_missing_fonts(
    output: Single<&EguiFullOutput>,
    docking: Res<Docking>,
    waker: Res<Waker>,
    mut redraw: ResMut<Redraw>,
    mut search: Local<FontSearch>,
) {
    if let Some(job) = &search.job {
        if let Some(fonts) = job.poll() {
            for font in fonts {
                docking.ctx.add_font(font);
            }
            search.job = None;
            redraw.request();
        }
        return;
    }

    let EguiFullOutput(Some(output)) = *output else {
        return;
    };
    let missing_letters = find_missing_letters(output, &docking.ctx, &mut search.checked_letters);
    if !missing_letters.is_empty() {
        let job = Job::start(&waker, move |_worker| load_fonts_for(&FONT_DATABASE, &missing_letters));
        search.job = Some(job);
    }
}

/// Returns the letters in a frame's texts that have not been checked before, and that no loaded font has.
fn find_missing_letters(
    output: &egui::FullOutput,
    ctx: &egui::Context,
    checked_letters: &mut HashSet<char>,
) -> Vec<char> {
    let mut missing_letters = Vec::new();
    for clipped in &output.shapes {
        let Shape::Text(shape) = &clipped.shape else {
            continue;
        };
        let text = shape.galley.text();
        // Most texts are plain ASCII, which is quicker to rule out as a whole.
        if text.is_ascii() {
            continue;
        }
        for letter in text.chars().filter(|letter| !letter.is_ascii()) {
            let is_new = checked_letters.insert(letter);
            if is_new && !ctx.fonts_mut(|fonts| fonts.has_glyph(&regular(BODY_FONT_SIZE), letter)) {
                missing_letters.push(letter);
            }
        }
    }
    missing_letters
}

/// Loads fonts that have these letters. It loads no font for a letter that is covered already, and prefers
/// the fonts that look most like the built-in one.
fn load_fonts_for(database: &Database, letters: &[char]) -> Vec<FontInsert> {
    let mut faces: Vec<&FaceInfo> = database.faces().collect();
    faces.sort_by_key(|&face| FaceRank::new(face));

    let mut chosen_faces: Vec<&FaceInfo> = Vec::new();
    for &letter in letters {
        let is_covered = chosen_faces.iter().any(|face| has_outline(database, face, letter));
        if is_covered {
            continue;
        }
        if let Some(best_face) = faces.iter().find(|face| has_outline(database, face, letter)) {
            chosen_faces.push(best_face);
        }
    }
    chosen_faces.into_iter().filter_map(|face| load_as_fallback(database, face)).collect()
}

/// How unlike the built-in font a face is. The lowest rank is the best, and the earlier fields count most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FaceRank<'face> {
    is_slanted: bool,
    distance_from_normal_weight: u16,
    is_monospaced: bool,
    /// Whether the name lacks the word "Sans".
    may_have_serifs: bool,
    /// Breaks ties, so that the choice does not depend on the order in which the system lists its fonts.
    name: &'face str,
}

impl FaceRank<'_> {
    fn new(face: &FaceInfo) -> FaceRank<'_> {
        let Weight(weight) = face.weight;
        let Weight(normal_weight) = Weight::NORMAL;
        FaceRank {
            is_slanted: face.style != Style::Normal,
            distance_from_normal_weight: weight.abs_diff(normal_weight),
            is_monospaced: face.monospaced,
            may_have_serifs: !face.post_script_name.contains("Sans"),
            name: &face.post_script_name,
        }
    }
}

/// Returns whether a face has an outline for `letter`. A glyph that is only a bitmap does not count.
fn has_outline(database: &Database, face: &FaceInfo, letter: char) -> bool {
    let outline_bounds = database.with_face_data(face.id, |file_bytes, index_in_file| {
        let parsed_face = ttf_parser::Face::parse(file_bytes, index_in_file).ok()?;
        let glyph = parsed_face.glyph_index(letter)?;
        parsed_face.glyph_bounding_box(glyph)
    });
    outline_bounds.flatten().is_some()
}

/// Loads a face as the last resort of both the regular and the bold family. Returns `None` if it is
/// unreadable.
fn load_as_fallback(database: &Database, face: &FaceInfo) -> Option<FontInsert> {
    let data = database.with_face_data(face.id, |file_bytes, index_in_file| FontData {
        index: index_in_file,
        ..FontData::from_owned(file_bytes.into())
    })?;
    let families = vec![
        InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest },
        InsertFontFamily { family: bold_family(), priority: FontPriority::Lowest },
    ];
    Some(FontInsert::new(&face.post_script_name, data, families))
}

#[cfg(test)]
mod tests {
    use resvg::usvg::fontdb::Database;

    use super::load_fonts_for;
    use crate::diagram::FONTS;

    /// Returns the names of the fonts that are loaded for these letters, on a system with only the built-in
    /// fonts.
    fn fonts_loaded_for(letters: &[char]) -> Vec<String> {
        let mut database = Database::new();
        for bytes in FONTS {
            database.load_font_data(bytes.into());
        }
        load_fonts_for(&database, letters).into_iter().map(|font| font.name).collect()
    }

    /// Of the built-in fonts, DejaVu Sans has both knights, and none has the Chinese character.
    #[test]
    fn only_fonts_that_have_a_missing_letter_are_loaded_and_each_once() {
        assert_eq!(fonts_loaded_for(&['♘', '♞', '棋']), ["DejaVuSans"]);
        assert!(fonts_loaded_for(&['棋']).is_empty());
    }
}
