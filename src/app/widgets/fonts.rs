//! The fonts that are built into the program: a regular face, a bold face, and one with the chess figurines.

use std::sync::Arc;

use bevy_egui::egui::{self, FontData, FontDefinitions, FontFamily, FontId};

use crate::diagram::FONTS;

/// The size of ordinary text.
pub(crate) const BODY_FONT_SIZE: f32 = 14.0;

// The names under which egui knows the faces.
const REGULAR_FACE: &str = "regular";
const BOLD_FACE: &str = "bold";
const FIGURINE_FACE: &str = "figurines";

/// Returns the regular font at this size.
pub(crate) fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

/// Returns the bold font at this size.
pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, bold_family())
}

/// Returns the family of the bold font. egui has no font weights, so bold is a family of its own.
pub(super) fn bold_family() -> FontFamily {
    FontFamily::Name("bold".into())
}

/// Gives egui the built-in fonts. They take effect in the next frame.
pub(super) fn install_fonts(ctx: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    for (face, bytes) in [REGULAR_FACE, BOLD_FACE, FIGURINE_FACE].into_iter().zip(FONTS) {
        fonts.font_data.insert(face.into(), Arc::new(FontData::from_static(bytes)));
    }

    // A family is a list of faces, and a letter comes from the first face that has it.
    let egui_faces = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (family, main_face) in [(FontFamily::Proportional, REGULAR_FACE), (bold_family(), BOLD_FACE)] {
        let mut faces = vec![main_face.to_owned(), FIGURINE_FACE.to_owned()];
        faces.extend_from_slice(&egui_faces);
        fonts.families.insert(family, faces);
    }
    ctx.set_fonts(fonts);
}
