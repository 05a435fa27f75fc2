//! What the printed handout of an exhibit, a lesson or a game says, before it is laid out.
//!
//! A step with something to say gets a diagram. Steps that only play a move are gathered into a list of
//! moves above the next diagram, as in a chess book.

use super::passage::{Passage, TextStyle};
use super::pictures::{step_legend, step_picture};
use crate::exhibits::{Highlights, Presentation, PresentationInfo, PresentationStep};

/// A game gets a diagram at each comment, and also once this many plies have passed without one.
const MAX_PLIES_PER_DIAGRAM: usize = 20;
/// The shape of the space that a picture should fill on a page: its width divided by its height.
const PICTURE_ASPECT_RATIO: f32 = 2.6;

/// Returns the passages of a presentation's handout: its title, its diagrams and its credits.
pub(super) fn handout_passages(presentation: &Presentation) -> Vec<Passage> {
    let info = &presentation.info;

    let mut title_passage = Passage::default();
    title_passage.add_text(TextStyle::Title, &info.title);
    title_passage.add_text(TextStyle::Note, byline(info));

    let mut credits_passage = Passage::default();
    credits_passage.add_texts(TextStyle::Note, credits(info));

    let mut passages = vec![title_passage];
    passages.extend(diagram_passages(presentation));
    passages.push(credits_passage);
    passages
}

/// Returns the line below a presentation's title: its year and its summary, as far as it has them.
pub(super) fn byline(info: &PresentationInfo) -> String {
    let mut parts = vec![info.year.as_str(), info.summary.as_str()];
    parts.retain(|part| !part.is_empty());
    parts.join(" · ")
}

/// Returns the closing notes of a presentation: its source and its caveats, as far as it has them.
pub(super) fn credits(info: &PresentationInfo) -> Vec<String> {
    let mut notes = Vec::new();
    if !info.source.is_empty() {
        notes.push(format!("Source: {}", info.source));
    }
    if !info.caveats.is_empty() {
        notes.push(format!("Missing or reconstructed: {}", info.caveats));
    }
    notes
}

/// Returns a passage for each step that gets a diagram.
fn diagram_passages(presentation: &Presentation) -> Vec<Passage> {
    let steps = &presentation.steps;
    // In a game every step after the first plays a move, and the moves' numbers are guide enough.
    let is_one_game = steps.iter().skip(1).all(|step| !step.moves.is_empty());

    let mut passages = Vec::new();
    let mut moves_since_diagram = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        append_moves(&mut moves_since_diagram, &step.moves);

        let caption = presentation.caption_if_changed(index);
        let is_only_a_move =
            !step.moves.is_empty() && caption.is_empty() && step.highlights == Highlights::default();
        let is_last_step = index + 1 == steps.len();
        let needs_diagram =
            !is_only_a_move || is_last_step || moves_since_diagram.len() >= MAX_PLIES_PER_DIAGRAM;
        if !needs_diagram {
            continue;
        }

        let step_number = index + 1;
        let moves = moves_since_diagram.join(" ");
        moves_since_diagram.clear();
        let heading = if moves.is_empty() {
            format!("Step {step_number}")
        } else if is_one_game {
            moves
        } else {
            format!("Step {step_number} · {moves}")
        };
        passages.push(diagram_passage(step, heading, caption));
    }
    passages
}

/// Appends the moves of a step, if it plays any, to a list of moves.
///
/// Within a list only the first move of a round needs its number, so `1. e4` and `1… e5` give `1. e4 e5`.
fn append_moves<'a>(list: &mut Vec<&'a str>, step_moves: &'a str) {
    let moves = if list.is_empty() { step_moves } else { without_mid_round_number(step_moves) };
    if !moves.is_empty() {
        list.push(moves);
    }
}

/// Turns `1… e5` into `e5`. Moves that start a round, such as `2. Nf3`, stay as they are.
fn without_mid_round_number(moves: &str) -> &str {
    match moves.split_once("… ") {
        Some((number, rest)) if number.parse::<u32>().is_ok() => rest,
        _ => moves,
    }
}

/// Returns the picture of a step, with a heading above it, and a caption and a legend below it.
fn diagram_passage(step: &PresentationStep, heading: String, caption: &str) -> Passage {
    let mut passage = Passage::default();
    passage.add_text(TextStyle::Moves, heading);
    passage.add_picture(step_picture(step, Some(PICTURE_ASPECT_RATIO)));
    passage.add_text(TextStyle::Body, caption);
    passage.add_texts(TextStyle::Note, step_legend(step));
    passage
}
