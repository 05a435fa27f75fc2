//! Things to take away: diagrams, web pages, handouts and animations.

mod animation;
mod formats;
mod handout;
mod html;
mod pictures;
mod sheets;
#[cfg(test)]
mod tests;

pub(crate) use formats::{Animation, png_of_pixels};
pub(crate) use pictures::{illustration, with_last_move};

use std::path::Path;
use std::sync::Arc;

use crate::diagram::Svg;
use crate::exhibits::Presentation;
use crate::library::{NewContents, check_overwrite};
use crate::rules::Variant;
use crate::storage::{describe, write_safely};
use crate::text::listed;

/// Of a game or an exhibit.
const MOST_STEPS: usize = 2000;
const STOPPED: &str = "it was cancelled";

/// Is told how many parts of how many are done, and answers whether to go on.
pub(crate) type Progress<'a> = &'a mut dyn FnMut(usize, usize) -> bool;

pub(crate) enum Document {
    /// With its title.
    Picture(Svg, String),
    Presentation(Box<Presentation>),
    Rules(Arc<Variant>),
}

/// In small letters.
pub(crate) fn ending(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

impl Document {
    /// What it is, and the endings of the formats that it has. A name without an ending gets the first format.
    fn formats(&self) -> (&'static str, &'static [&'static str]) {
        match self {
            Document::Picture(..) => ("a diagram", &["svg", "png", "pdf"]),
            Document::Presentation(_) => ("an exhibit or a game", &["html", "pdf", "gif"]),
            Document::Rules(_) => ("a rules sheet", &["pdf", "html"]),
        }
    }

    fn bytes(&self, ending: Option<&str>, progress: Progress) -> Result<Vec<u8>, String> {
        let (what, endings) = self.formats();
        match (self, ending.unwrap_or(endings[0])) {
            (Document::Presentation(tour), _) if tour.steps.len() > MOST_STEPS => {
                Err(format!("at most {MOST_STEPS} steps or moves can be exported"))
            }
            (Document::Picture(svg, title), "svg") => Ok(svg.document(title).into()),
            (Document::Picture(svg, _), "png") => formats::png(svg),
            (Document::Picture(svg, title), "pdf") => formats::pdf(&svg.pages(), title, progress),
            (Document::Presentation(tour), "html" | "htm") => html::steps(tour, progress).map(String::into),
            (Document::Presentation(tour), "pdf") => {
                formats::pdf(&sheets::pages(&handout::of_tour(tour)), &tour.card.title, progress)
            }
            (Document::Presentation(tour), "gif") => animation::gif(tour, progress),
            (Document::Rules(variant), "html" | "htm") => {
                Ok(html::sheet(&variant.about.name, &handout::of_rules(variant)).into())
            }
            (Document::Rules(variant), "pdf") => {
                formats::pdf(&sheets::pages(&handout::of_rules(variant)), &variant.about.name, progress)
            }
            _ => Err(format!(
                "the name of {what} must end in {}",
                listed(endings.iter().map(|ending| format!(".{ending}")), "or")
            )),
        }
    }

    /// Writes the document in the format that the name's ending asks for. Nothing is written unless all
    /// of it is.
    pub(crate) fn export(&self, path: &Path, progress: Progress) -> Result<(), String> {
        let bytes = self.bytes(ending(path).as_deref(), progress);
        let written = bytes.and_then(|bytes| write_export(path, &bytes));
        written.map_err(|reason| format!("{}: is not written: {reason}", path.display()))
    }
}

/// Writes a picture or a document, unless a game, a variant or an exhibit would be lost by that.
pub(crate) fn write_export(path: &Path, bytes: &[u8]) -> Result<(), String> {
    check_overwrite(path, NewContents::Export).map_err(|occupied| occupied.to_string())?;
    write_safely(path, bytes).map_err(|error| describe(&error))
}
