//! What can be exported, and how the extension of a file's name chooses its format.

use std::path::Path;
use std::sync::Arc;

use super::animation::presentation_gif;
use super::formats::{svg_to_png, svgs_to_pdf};
use super::handout::handout_passages;
use super::html::{passages_page, presentation_page};
use super::page_layout::lay_out_pages;
use super::progress::ProgressCallback;
use super::rules_sheet::rules_passages;
use crate::diagram::Svg;
use crate::exhibits::Presentation;
use crate::library::{NewContents, check_overwrite};
use crate::rules::Variant;
use crate::storage::{describe_io_error, write_safely};
use crate::text::join_in_words;

/// The most steps of an exhibit or a game that can be exported.
const MAX_STEPS: usize = 2000;

/// Something that can be exported to a file.
pub(crate) enum Document {
    /// A single diagram or drawing, and its title.
    Picture(Svg, String),
    /// An exhibit, a lesson or a game, step by step.
    Presentation(Box<Presentation>),
    /// The rules of a variant, with diagrams of how its pieces move.
    Rules(Arc<Variant>),
}

impl Document {
    /// Writes the document to `path`, in the format that the path's extension asks for.
    ///
    /// If the export fails or is cancelled, nothing is written, and an old file stays as it was.
    pub(crate) fn export(&self, path: &Path, on_progress: ProgressCallback) -> Result<(), String> {
        let describe_failure = |reason: String| format!("{}: is not written: {reason}", path.display());

        let extension = lowercase_extension(path);
        let bytes = self.render(extension.as_deref(), on_progress).map_err(describe_failure)?;
        write_export(path, &bytes).map_err(describe_failure)
    }

    /// Returns the contents of a file with this extension. A name without one gets the default format.
    pub(super) fn render(
        &self,
        extension: Option<&str>,
        on_progress: ProgressCallback,
    ) -> Result<Vec<u8>, String> {
        if let Document::Presentation(presentation) = self
            && presentation.steps.len() > MAX_STEPS
        {
            return Err(format!("at most {MAX_STEPS} steps or moves can be exported"));
        }

        let default_extension = self.extensions()[0];
        let extension = extension.unwrap_or(default_extension);
        match self {
            Document::Picture(svg, title) => match extension {
                "svg" => Ok(svg.document(title).into_bytes()),
                "png" => svg_to_png(svg),
                "pdf" => svgs_to_pdf(&svg.pages(), title, on_progress),
                _ => Err(self.wrong_extension_message()),
            },
            Document::Presentation(presentation) => match extension {
                "html" | "htm" => presentation_page(presentation, on_progress).map(String::into_bytes),
                "pdf" => {
                    let pages = lay_out_pages(&handout_passages(presentation));
                    svgs_to_pdf(&pages, &presentation.info.title, on_progress)
                }
                "gif" => presentation_gif(presentation, on_progress),
                _ => Err(self.wrong_extension_message()),
            },
            Document::Rules(variant) => match extension {
                "html" | "htm" => {
                    let page = passages_page(&variant.about.name, &rules_passages(variant));
                    Ok(page.into_bytes())
                }
                "pdf" => {
                    let pages = lay_out_pages(&rules_passages(variant));
                    svgs_to_pdf(&pages, &variant.about.name, on_progress)
                }
                _ => Err(self.wrong_extension_message()),
            },
        }
    }

    /// Returns the extensions of the formats that this kind of document has. The first is the default.
    fn extensions(&self) -> &'static [&'static str] {
        match self {
            Document::Picture(..) => &["svg", "png", "pdf"],
            Document::Presentation(_) => &["html", "pdf", "gif"],
            Document::Rules(_) => &["pdf", "html"],
        }
    }

    /// Returns the error for a file name whose extension names none of this document's formats.
    fn wrong_extension_message(&self) -> String {
        let kind = match self {
            Document::Picture(..) => "a diagram",
            Document::Presentation(_) => "an exhibit or a game",
            Document::Rules(_) => "a rules sheet",
        };
        let extensions = self.extensions().iter().map(|extension| format!(".{extension}"));
        format!("the name of {kind} must end in {}", join_in_words(extensions, "or"))
    }
}

/// Returns the extension of a file's name in lower case, or `None` if it has none.
pub(crate) fn lowercase_extension(path: &Path) -> Option<String> {
    let extension = path.extension()?;
    Some(extension.to_string_lossy().to_lowercase())
}

/// Writes an exported picture or document. Refuses to write over a game, a variant or an exhibit.
pub(crate) fn write_export(path: &Path, bytes: &[u8]) -> Result<(), String> {
    check_overwrite(path, NewContents::Export).map_err(|refusal| refusal.to_string())?;
    write_safely(path, bytes).map_err(|error| describe_io_error(&error))
}
