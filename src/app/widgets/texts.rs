//! Headings, notes and other text. Most functions add a label to a `Ui`. Those that take an area paint their
//! text there, and take no space in the layout.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Color32, FontId, Label, Pos2, ProgressBar, Rect, RichText, TextEdit, TextFormat, Ui, vec2,
};

use super::fonts::{BODY_FONT_SIZE, bold, regular};
use super::theme::{CORNER_RADIUS, ThemeColours};
use crate::rules::Provenance;
use crate::text::capitalised;

/// The font size of notes.
const NOTE_FONT_SIZE: f32 = 13.0;

/// A space at which a line is never broken.
const NO_BREAK_SPACE: &str = "\u{a0}";

/// Shows the heading of a panel or a dialog.
pub(crate) fn heading(ui: &mut Ui, text: &str) {
    let colours = ThemeColours::of(ui.ctx());
    ui.label(RichText::new(text).heading().color(colours.strong));
}

/// Shows bold text of the ordinary size.
pub(crate) fn strong_label(ui: &mut Ui, text: &str) {
    let colours = ThemeColours::of(ui.ctx());
    ui.label(RichText::new(text).font(bold(BODY_FONT_SIZE)).color(colours.strong));
}

/// Shows the heading of a section, in small capital letters and with a gap above it.
pub(crate) fn section_heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    let capitals = RichText::new(text.to_uppercase()).font(bold(11.5)).extra_letter_spacing(0.6);
    ui.label(capitals.weak());
}

/// Shows a remark in small, faint text.
pub(crate) fn note(ui: &mut Ui, text: &str) {
    let small_text = RichText::new(text).size(NOTE_FONT_SIZE).weak();
    ui.add(Label::new(small_text).wrap());
}

/// Returns a field for one line of text, which fills the available width. It shows `hint` while it is empty.
pub(crate) fn text_field<'a>(text: &'a mut String, hint: &str, max_chars: usize) -> TextEdit<'a> {
    TextEdit::singleline(text)
        .hint_text(hint)
        .char_limit(max_chars)
        .margin(vec2(8.0, 5.0))
        .desired_width(f32::INFINITY)
}

/// Shows a note on a rule, led by a coloured word that says how well the historical sources support the rule.
pub(crate) fn provenance_note(ui: &mut Ui, provenance: Option<Provenance>, text: &str) {
    let colours = ThemeColours::of(ui.ctx());
    let leading_space = 0.0;
    let mut job = LayoutJob::default();

    if let Some(provenance) = provenance {
        let colour = if provenance == Provenance::Attested { colours.good } else { colours.caution };
        let label = format!("{}. ", capitalised(provenance.label()));
        job.append(&label, leading_space, TextFormat::simple(bold(NOTE_FONT_SIZE), colour));
    }
    job.append(text, leading_space, TextFormat::simple(regular(NOTE_FONT_SIZE), colours.weak));
    ui.add(Label::new(job).wrap());
}

/// Shows what a lesson or the coach says, in slightly larger text. An empty text takes no space.
pub(crate) fn teaching_text(ui: &mut Ui, text: &str, colour: Color32) {
    if text.is_empty() {
        return;
    }
    ui.label(RichText::new(keep_moves_together(text)).size(15.0).color(colour));
}

/// Makes the spaces within moves unbreakable, so that no line ends in the middle of "4… U Cc4×Bd3".
fn keep_moves_together(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for word_with_space in text.split_inclusive(' ') {
        if is_move_number(word_with_space) || is_piece_letter(word_with_space) {
            result.push_str(&word_with_space.replace(' ', NO_BREAK_SPACE));
        } else {
            result.push_str(word_with_space);
        }
    }
    result
}

/// Returns whether a word with its trailing space is a move number, such as "5. " or "4… ".
fn is_move_number(word_with_space: &str) -> bool {
    let digits = word_with_space.strip_suffix(". ").or(word_with_space.strip_suffix("… "));
    digits.is_some_and(|digits| digits.parse::<u32>().is_ok())
}

/// Returns whether a word with its trailing space is a single capital letter, such as "U " for a unicorn.
fn is_piece_letter(word_with_space: &str) -> bool {
    matches!(word_with_space.as_bytes(), [letter, b' '] if letter.is_ascii_uppercase())
}

/// Shows a progress bar that reads like "Reviewing: 40%". `share_done` runs from 0 to 1.
pub(crate) fn progress_bar(ui: &mut Ui, share_done: f32, activity: &str) {
    let percent = share_done * 100.0;
    let text = RichText::new(format!("{activity}: {percent:.0}%")).size(12.5);
    ui.add(ProgressBar::new(share_done).desired_height(20.0).corner_radius(CORNER_RADIUS).text(text));
}

/// Paints texts one below another in `area`, and skips empty ones.
///
/// Each comes with its font, its colour, and the most lines that it may take. A text is cut short at that
/// limit or at the bottom of the area, but always gets one line.
pub(crate) fn paint_paragraphs(
    ui: &Ui,
    area: Rect,
    texts: impl IntoIterator<Item = (String, FontId, Color32, usize)>,
) {
    /// The gap between two texts.
    const GAP: f32 = 2.0;

    let mut top_left = area.min;
    for (text, font, colour, max_lines) in texts {
        if text.is_empty() {
            continue;
        }
        let fitting_lines = count_fitting_lines(area.bottom() - top_left.y, &font);
        let mut job = LayoutJob::simple(text, font, colour, area.width());
        job.wrap.max_rows = max_lines.min(fitting_lines);

        let galley = ui.painter().layout_job(job);
        let height = galley.size().y;
        ui.painter().galley(top_left, galley, colour);
        top_left.y += height + GAP;
    }
}

/// Estimates how many lines of a font fit in `height`. The result is at least 1.
fn count_fitting_lines(height: f32, font: &FontId) -> usize {
    /// The height of a line, as a multiple of the font size.
    const LINE_SPACING: f32 = 1.2;
    /// How far the last line may reach beyond the given height.
    const ALLOWED_OVERHANG: f32 = 4.0;

    let line_height = font.size * LINE_SPACING;
    let lines = (height + ALLOWED_OVERHANG) / line_height;
    lines.max(1.0) as usize
}

/// Paints one line of text at the left of `area`, centred vertically, and cuts it short if it is too wide.
pub(crate) fn paint_truncated_line(ui: &Ui, area: Rect, text: String, font: FontId, colour: Color32) {
    const LEFT_PADDING: f32 = 5.0;
    const RIGHT_PADDING: f32 = 1.0;

    let mut job = LayoutJob::simple_singleline(text, font, colour);
    job.wrap = TextWrapping::truncate_at_width(area.width() - (LEFT_PADDING + RIGHT_PADDING));
    let galley = ui.painter().layout_job(job);

    let top_left = Pos2::new(area.left() + LEFT_PADDING, area.center().y - galley.size().y / 2.0);
    ui.painter().galley(top_left, galley, colour);
}

#[cfg(test)]
mod tests {
    use super::keep_moves_together;

    #[test]
    fn a_move_keeps_its_number_and_its_letter_on_its_line() {
        let text = keep_moves_together("Better is 4… U Cc4×Bd3 5. Ad2×Bd3, says he. Yes");

        let with_no_break_spaces_as_tildes = text.replace('\u{a0}', "~");
        assert_eq!(with_no_break_spaces_as_tildes, "Better is 4…~U~Cc4×Bd3 5.~Ad2×Bd3, says he. Yes");
    }
}
