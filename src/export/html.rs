//! Web pages that need nothing beside them.

use std::collections::{BTreeMap, HashMap};

use super::handout::{Block, Passage, TextStyle, byline, credits};
use super::{Progress, STOPPED, pictures};
use crate::diagram::{STYLE, Svg, escaped};
use crate::exhibits::Presentation;
use crate::text::paragraphs;

const STYLE_SHEET: &str = include_str!("../../assets/export/page.css");
const STEPPER: &str = include_str!("../../assets/export/steps.js");
/// Of the room for a picture, on a desk and on a phone.
const ASPECTS: [(&str, f32); 2] = [("wide", 2.2), ("narrow", 0.85)];

/// Holds each symbol and each empty board once.
#[derive(Default)]
struct WebPage {
    symbols: BTreeMap<String, String>,
    grounds: HashMap<String, usize>,
    body: String,
}

impl WebPage {
    fn text(&mut self, tag: &str, class: &str, text: &str) {
        let paragraphs: Vec<_> = paragraphs(text).iter().map(|paragraph| escaped(paragraph)).collect();
        if !paragraphs.is_empty() {
            self.body += &format!("<{tag} class=\"{class}\">{}</{tag}>\n", paragraphs.join("<br>"));
        }
    }

    fn picture(&mut self, class: &str, svg: &Svg, label: &str) {
        let count = self.grounds.len();
        let ground = *self.grounds.entry(svg.ground.clone()).or_insert(count);
        self.symbols.extend(svg.symbols.clone());
        self.body += &format!(
            "<svg class=\"{class}\" role=\"img\" aria-label=\"{}\" viewBox=\"0 0 {:.0} {:.0}\" {STYLE}><use href=\"#board-{ground}\"/>\n{}</svg>\n",
            escaped(label),
            svg.size.x,
            svg.size.y,
            svg.foreground()
        );
    }

    fn finish(self, title: &str, script: &str) -> String {
        let mut grounds: Vec<_> = self.grounds.into_iter().collect();
        grounds.sort_by_key(|ground| ground.1);
        let grounds =
            grounds.into_iter().map(|(shapes, number)| format!("<g id=\"board-{number}\">{shapes}</g>\n"));
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{}</title>\n<style>\n{STYLE_SHEET}</style>\n\
             <svg class=\"parts\" aria-hidden=\"true\"><defs>\n{}</defs></svg>\n{}{script}</html>\n",
            escaped(title),
            self.symbols.into_values().chain(grounds).collect::<String>(),
            self.body
        )
    }
}

/// Without its script, the page shows all steps one below another.
pub(super) fn steps(tour: &Presentation, progress: Progress) -> Result<String, String> {
    let (mut page, card) = (WebPage::default(), &tour.card);
    page.text("h1", "title", &card.title);
    page.text("p", "note", &byline(card));
    for (index, step) in tour.steps.iter().enumerate() {
        progress(index, tour.steps.len()).then_some(()).ok_or(STOPPED)?;
        page.body += "<section class=\"step\">\n";
        let label = pictures::in_words(step);
        match ASPECTS.map(|(class, aspect)| (class, pictures::of_step(step, Some(aspect)))) {
            [(_, wide), (_, narrow)] if wide.size.abs_diff_eq(narrow.size, 1.0) => {
                page.picture("any", &wide, &label)
            }
            both => both.iter().for_each(|(class, svg)| page.picture(class, svg, &label)),
        }
        page.text("p", "moves", &step.moves);
        page.text("p", "caption", &step.caption);
        pictures::legend(step).iter().for_each(|text| page.text("p", "note", text));
        page.body += "</section>\n";
    }
    credits(card).iter().for_each(|text| page.text("p", "note", text));
    Ok(page.finish(&card.title, &format!("<script>\n{STEPPER}</script>\n")))
}

pub(super) fn sheet(title: &str, passages: &[Passage]) -> String {
    let mut page = WebPage::default();
    for block in passages.iter().flatten() {
        match block {
            Block::Picture(svg) => page.picture("any", svg, "Diagram"),
            Block::Text(TextStyle::Title, text) => page.text("h1", "title", text),
            Block::Text(TextStyle::Heading, text) => page.text("h2", "heading", text),
            Block::Text(TextStyle::Body | TextStyle::Moves, text) => page.text("p", "text", text),
            Block::Text(TextStyle::Note, text) => page.text("p", "note", text),
        }
    }
    page.finish(title, "")
}
