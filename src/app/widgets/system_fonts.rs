//! Letters that our fonts lack, such as those of a Chinese name, are taken from the system's when they first appear.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{FontData, FontFamily, Shape};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};
use resvg::usvg::fontdb::{Database, FaceInfo, ID, Style, Weight};

use super::docking::Docking;
use super::theme::{BODY, bold, regular};
use crate::app::platform::{Job, Redraw, Waker};
use crate::diagram::FONT_DATABASE;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        supply.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

#[derive(Default)]
struct FontSearch {
    seen: HashSet<char>,
    job: Option<Job<Vec<FontInsert>>>,
}

fn supply(
    output: Single<&EguiFullOutput>,
    (docking, waker, mut redraw): (Res<Docking>, Res<Waker>, ResMut<Redraw>),
    mut search: Local<FontSearch>,
) {
    if let Some(job) = &search.job {
        let Some((fonts, _)) = job.poll() else { return };
        fonts.into_iter().for_each(|font| docking.ctx.add_font(font));
        search.job = None;
        return redraw.request();
    }
    let texts =
        output.0.iter().flat_map(|output| &output.shapes).filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) => Some(text.galley.text()).filter(|text| !text.is_ascii()),
            _ => None,
        });
    let is_missing = |&letter: &char| !docking.ctx.fonts_mut(|fonts| fonts.has_glyph(&regular(BODY), letter));
    let new = texts.flat_map(str::chars).filter(|&letter| !letter.is_ascii() && search.seen.insert(letter));
    let missing: Vec<char> = new.filter(is_missing).collect();
    if !missing.is_empty() {
        search.job = Some(Job::start(&waker, move |_| fonts_for(&FONT_DATABASE, &missing)));
    }
}

fn has_outline(database: &Database, face: ID, letter: char) -> bool {
    let outline = |bytes: &[u8], index| {
        let face = ttf_parser::Face::parse(bytes, index).ok()?;
        face.glyph_bounding_box(face.glyph_index(letter)?)
    };
    database.with_face_data(face, outline).flatten().is_some()
}

/// As few as will do, and those that look most like ours.
fn fonts_for(database: &Database, letters: &[char]) -> Vec<FontInsert> {
    let mut faces: Vec<&FaceInfo> = database.faces().collect();
    faces.sort_by_key(|face| {
        let is_sans = face.post_script_name.contains("Sans");
        (
            face.style != Style::Normal,
            face.weight.0.abs_diff(Weight::NORMAL.0),
            face.monospaced,
            !is_sans,
            &face.post_script_name,
        )
    });
    let mut chosen: Vec<&FaceInfo> = Vec::new();
    for &letter in letters {
        let has_it = |face: &&FaceInfo| has_outline(database, face.id, letter);
        if !chosen.iter().any(has_it) {
            chosen.extend(faces.iter().copied().find(has_it));
        }
    }
    let load = |face: &FaceInfo| {
        let data = database.with_face_data(face.id, |bytes, index| FontData {
            index,
            ..FontData::from_owned(bytes.into())
        })?;
        let last_of = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
        Some(FontInsert::new(
            &face.post_script_name,
            data,
            [FontFamily::Proportional, bold(BODY).family].map(last_of).into(),
        ))
    };
    chosen.into_iter().filter_map(load).collect()
}

#[cfg(test)]
mod tests {
    use resvg::usvg::fontdb::Database;

    use crate::diagram::FONTS;

    #[test]
    fn only_fonts_that_have_a_missing_letter_are_loaded_and_each_once() {
        let mut database = Database::new();
        FONTS.into_iter().for_each(|bytes| database.load_font_data(bytes.into()));
        let names = |letters: &[char]| {
            super::fonts_for(&database, letters).into_iter().map(|font| font.name).collect::<Vec<_>>()
        };
        assert_eq!(names(&['♘', '♞', '棋']), ["DejaVuSans"]);
        assert!(names(&['棋']).is_empty());
    }
}
