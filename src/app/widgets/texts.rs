//! Headings, notes and other text.

use bevy_egui::egui::{self, Color32, Pos2, Rect, RichText, Ui};

use super::theme::{BODY, RADIUS, ThemeColours, bold, regular};
use crate::rules::Provenance;
use crate::text::capitalised;

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).heading().color(ThemeColours::of(ui.ctx()).strong));
}

pub(crate) fn strong(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(bold(BODY)).color(ThemeColours::of(ui.ctx()).strong));
}

pub(crate) fn section(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).font(bold(11.5)).extra_letter_spacing(0.6).weak());
}

/// What a teacher says.
pub(crate) fn say(ui: &mut Ui, text: &str, ink: Color32) {
    if !text.is_empty() {
        ui.label(RichText::new(with_whole_moves(text)).size(15.0).color(ink));
    }
}

/// So that no line ends in the middle of "4… U Cc4×Bd3".
fn with_whole_moves(text: &str) -> String {
    let word = |word: &str| {
        let is_letter = word.len() == 2 && word.starts_with(|first: char| first.is_ascii_uppercase());
        let is_number = word
            .strip_suffix(". ")
            .or(word.strip_suffix("… "))
            .is_some_and(|digits| digits.parse::<u32>().is_ok());
        if is_letter || is_number { word.replace(' ', "\u{a0}") } else { word.into() }
    };
    text.split_inclusive(' ').map(word).collect()
}

pub(crate) fn note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).size(13.0).weak()).wrap());
}

/// A text with a word before it that says how well it is founded.
pub(crate) fn founded(ui: &mut Ui, provenance: Option<Provenance>, text: &str) {
    let colours = ThemeColours::of(ui.ctx());
    let mut job = egui::text::LayoutJob::default();
    if let Some(provenance) = provenance {
        let ink = if provenance == Provenance::Attested { colours.good } else { colours.caution };
        job.append(&(capitalised(provenance.label()) + ". "), 0.0, egui::TextFormat::simple(bold(13.0), ink));
    }
    job.append(text, 0.0, egui::TextFormat::simple(regular(13.0), colours.weak));
    ui.add(egui::Label::new(job).wrap());
}

/// Texts one below another, each with its font, its ink and the most lines that it may take.
pub(crate) fn paragraphs(
    ui: &Ui,
    area: Rect,
    texts: impl IntoIterator<Item = (String, egui::FontId, Color32, usize)>,
) {
    let mut top = area.min;
    for (words, font, ink, lines) in texts.into_iter().filter(|text| !text.0.is_empty()) {
        let room = ((area.bottom() - top.y + 4.0) / (font.size * 1.2)).max(1.0) as usize;
        let mut job = egui::text::LayoutJob::simple(words, font, ink, area.width());
        job.wrap.max_rows = lines.min(room);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(top, galley.clone(), ink);
        top.y += galley.size().y + 2.0;
    }
}

pub(crate) fn progress(ui: &mut Ui, share: f32, doing: &str) {
    let bar = egui::ProgressBar::new(share).desired_height(20.0).corner_radius(RADIUS);
    ui.add(bar.text(RichText::new(format!("{doing}: {:.0}%", share * 100.0)).size(12.5)));
}

/// One line, cut short if it is too long for its place.
pub(crate) fn line(ui: &Ui, area: Rect, text: String, font: egui::FontId, ink: Color32) {
    let mut job = egui::text::LayoutJob::simple_singleline(text, font, ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(area.width() - 6.0);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(Pos2::new(area.left() + 5.0, area.center().y - galley.size().y / 2.0), galley, ink);
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_move_keeps_its_number_and_its_letter_on_its_line() {
        let text = super::with_whole_moves("Better is 4… U Cc4×Bd3 5. Ad2×Bd3, says he. Yes");
        assert_eq!(text.replace('\u{a0}', "~"), "Better is 4…~U~Cc4×Bd3 5.~Ad2×Bd3, says he. Yes");
    }
}
