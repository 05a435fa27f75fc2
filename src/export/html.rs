//! Makes web pages that need no other file: their style sheet, script and pictures are all inside them.
//!
//! A game repeats the same board and the same pieces in every picture. To keep the page small, each empty
//! board and each piece's symbol is defined once, in a hidden `<svg>`, and the pictures refer to it.

use std::collections::{BTreeMap, HashMap};

use super::handout::{byline, credits};
use super::passage::{Block, Passage, TextStyle};
use super::pictures::{step_alt_text, step_legend, step_picture};
use super::progress::{ProgressCallback, report_progress};
use crate::diagram::{STYLE, Svg, escape_xml};
use crate::exhibits::{Presentation, PresentationStep};
use crate::text::paragraphs;

/// The CSS of every page. It styles the classes that this file writes.
const STYLE_SHEET: &str = include_str!("../../assets/export/page.css");
/// The JavaScript that shows one step of a presentation at a time.
const STEPPING_SCRIPT: &str = include_str!("../../assets/export/steps.js");

/// The width divided by the height of the space for a picture on a desktop screen.
const WIDE_ASPECT_RATIO: f32 = 2.2;
/// The width divided by the height of the space for a picture on a phone.
const NARROW_ASPECT_RATIO: f32 = 0.85;
/// Two pictures count as the same if their sizes differ by no more than this, in SVG units.
const SAME_SIZE_TOLERANCE: f32 = 1.0;

/// Returns a page that steps through a presentation. Without JavaScript, it shows all steps one below
/// another.
pub(super) fn presentation_page(
    presentation: &Presentation,
    on_progress: ProgressCallback,
) -> Result<String, String> {
    let info = &presentation.info;
    let mut page = WebPage::default();
    page.add_text("h1", "title", &info.title);
    page.add_text("p", "note", &byline(info));

    for (index, step) in presentation.steps.iter().enumerate() {
        report_progress(on_progress, index, presentation.steps.len())?;
        page.add_step(step);
    }

    for note in credits(info) {
        page.add_text("p", "note", &note);
    }

    let script_element = format!("<script>\n{STEPPING_SCRIPT}</script>\n");
    Ok(page.finish(&info.title, &script_element))
}

/// Returns a page that shows passages one below another, as for a rules sheet.
pub(super) fn passages_page(title: &str, passages: &[Passage]) -> String {
    let mut page = WebPage::default();
    for block in passages.iter().flat_map(|passage| &passage.blocks) {
        match block {
            Block::Picture(svg) => page.add_picture("any", svg, "Diagram"),
            Block::Text(TextStyle::Title, text) => page.add_text("h1", "title", text),
            Block::Text(TextStyle::Heading, text) => page.add_text("h2", "heading", text),
            Block::Text(TextStyle::Body | TextStyle::Moves, text) => page.add_text("p", "text", text),
            Block::Text(TextStyle::Note, text) => page.add_text("p", "note", text),
        }
    }

    let no_script = "";
    page.finish(title, no_script)
}

/// A web page that is being put together.
#[derive(Default)]
struct WebPage {
    /// The SVG definition of each piece's symbol that a picture uses, by its id.
    symbols: BTreeMap<String, String>,
    /// The SVG elements of each empty board that a picture uses, with the number in its id.
    board_numbers: HashMap<String, usize>,
    /// The HTML of all that has been added so far.
    body: String,
}

impl WebPage {
    /// Appends a `<section>` with the picture and the texts of one step.
    fn add_step(&mut self, step: &PresentationStep) {
        self.body += "<section class=\"step\">\n";
        self.add_step_pictures(step);
        self.add_text("p", "moves", &step.moves);
        self.add_text("p", "caption", &step.caption);
        for line in step_legend(step) {
            self.add_text("p", "note", &line);
        }
        self.body += "</section>\n";
    }

    /// Appends a step's picture for wide screens and that for narrow ones, of which the style sheet shows
    /// one. If the two come out the same, a single picture serves any screen.
    fn add_step_pictures(&mut self, step: &PresentationStep) {
        let alt_text = step_alt_text(step);
        let wide_picture = step_picture(step, Some(WIDE_ASPECT_RATIO));
        let narrow_picture = step_picture(step, Some(NARROW_ASPECT_RATIO));

        if wide_picture.size.abs_diff_eq(narrow_picture.size, SAME_SIZE_TOLERANCE) {
            self.add_picture("any", &wide_picture, &alt_text);
        } else {
            self.add_picture("wide", &wide_picture, &alt_text);
            self.add_picture("narrow", &narrow_picture, &alt_text);
        }
    }

    /// Appends an element with this tag and class, and with `<br>` between the paragraphs of its text.
    /// Appends nothing if the text is empty.
    fn add_text(&mut self, tag: &str, class: &str, text: &str) {
        let paragraphs: Vec<_> = paragraphs(text).iter().map(|paragraph| escape_xml(paragraph)).collect();
        if paragraphs.is_empty() {
            return;
        }
        let contents = paragraphs.join("<br>");
        self.body += &format!("<{tag} class=\"{class}\">{contents}</{tag}>\n");
    }

    /// Appends a picture as an inline `<svg>`. A screen reader says `alt_text` in its place.
    fn add_picture(&mut self, class: &str, svg: &Svg, alt_text: &str) {
        let next_board_number = self.board_numbers.len();
        let board_number = *self.board_numbers.entry(svg.background.clone()).or_insert(next_board_number);
        self.symbols.extend(svg.symbols.clone());

        let label = escape_xml(alt_text);
        let view_box = format!("0 0 {:.0} {:.0}", svg.size.x, svg.size.y);
        let foreground = svg.foreground();
        self.body += &format!(
            "<svg class=\"{class}\" role=\"img\" aria-label=\"{label}\" viewBox=\"{view_box}\" {STYLE}>\
             <use href=\"#board-{board_number}\"/>\n\
             {foreground}</svg>\n"
        );
    }

    /// Returns the text of the whole HTML file. `script_element` comes last, and may be empty.
    fn finish(self, title: &str, script_element: &str) -> String {
        let title = escape_xml(title);
        let definitions = self.shared_definitions();
        let body = self.body;
        format!(
            "<!doctype html>\n\
             <html lang=\"en\">\n\
             <meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n\
             <style>\n{STYLE_SHEET}</style>\n\
             <svg class=\"parts\" aria-hidden=\"true\"><defs>\n{definitions}</defs></svg>\n\
             {body}{script_element}</html>\n"
        )
    }

    /// Returns the SVG definitions that the pictures refer to: the pieces' symbols, then the empty boards.
    fn shared_definitions(&self) -> String {
        let mut definitions = String::new();
        for symbol in self.symbols.values() {
            definitions += symbol;
        }

        // The boards are sorted, so that the same presentation always gives the same file.
        let mut boards: Vec<_> = self.board_numbers.iter().collect();
        boards.sort_by_key(|&(_elements, &number)| number);
        for (elements, number) in boards {
            definitions += &format!("<g id=\"board-{number}\">{elements}</g>\n");
        }
        definitions
    }
}
