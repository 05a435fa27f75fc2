//! What a handout or a rules sheet says, before it is laid out.

use std::sync::Arc;

use super::pictures;
use crate::diagram::{Diagram, Mark, Svg};
use crate::exhibits::{Presentation, PresentationInfo};
use crate::models::MarkColours;
use crate::notation::Style;
use crate::rules::{Game, Piece, Player, Position, Variant};
use crate::text::capitalised;
use crate::{explorer, rules_text};

/// A game gets a diagram at each comment, and after this many plies without one.
const PLIES_A_DIAGRAM: usize = 20;
/// Of the room for a picture on a page.
const ASPECT: f32 = 2.6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TextStyle {
    Title,
    Heading,
    Body,
    Moves,
    Note,
}

pub(super) enum Block {
    Text(TextStyle, String),
    Picture(Svg),
}

/// Blocks that belong on one page.
pub(super) type Passage = Vec<Block>;

fn texts(style: TextStyle, texts: impl IntoIterator<Item = String>) -> impl Iterator<Item = Block> {
    texts.into_iter().filter(|text| !text.is_empty()).map(move |text| Block::Text(style, text))
}

pub(super) fn byline(card: &PresentationInfo) -> String {
    [&*card.year, &card.summary].into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" · ")
}

pub(super) fn credits(card: &PresentationInfo) -> Vec<String> {
    let parts = [("Source", &card.source), ("Missing or reconstructed", &card.lost)];
    parts
        .into_iter()
        .filter(|part| !part.1.is_empty())
        .map(|(name, text)| format!("{name}: {text}"))
        .collect()
}

pub(super) fn of_tour(tour: &Presentation) -> Vec<Passage> {
    let card = &tour.card;
    let mut passages: Vec<Passage> = vec![
        texts(TextStyle::Title, [card.title.clone()]).chain(texts(TextStyle::Note, [byline(card)])).collect(),
    ];
    let mut moves = Vec::new();
    let is_one_game = tour.steps.iter().skip(1).all(|step| !step.moves.is_empty());
    for (index, step) in tour.steps.iter().enumerate() {
        // In a row of moves, only the first of a round needs its number.
        let short = step
            .moves
            .split_once("… ")
            .filter(|(number, _)| !moves.is_empty() && number.parse::<u32>().is_ok());
        moves.extend(Some(short.map_or(&*step.moves, |(_, text)| text)).filter(|text| !text.is_empty()));
        let caption = tour.new_caption(index);
        let is_plain = caption.is_empty() && !step.moves.is_empty() && step.highlights == Default::default();
        if is_plain && moves.len() < PLIES_A_DIAGRAM && index + 1 < tour.steps.len() {
            continue;
        }
        let mut head = std::mem::take(&mut moves).join(" ");
        if !is_one_game || head.is_empty() {
            head = format!("Step {}{}{head}", index + 1, if head.is_empty() { "" } else { " · " });
        }
        let played = texts(TextStyle::Moves, [head]);
        let picture = Block::Picture(pictures::of_step(step, Some(ASPECT)));
        passages.push(
            played
                .chain([picture])
                .chain(texts(TextStyle::Body, [caption.into()]))
                .chain(texts(TextStyle::Note, pictures::legend(step)))
                .collect(),
        );
    }
    passages.push(texts(TextStyle::Note, credits(card)).collect());
    passages
}

pub(super) fn of_rules(variant: &Arc<Variant>) -> Vec<Passage> {
    let (about, signals) = (&variant.about, MarkColours::USUAL);
    let picture = |diagram: Diagram| Block::Picture(diagram.svg(Player::White, Style::default(), None));
    let choices = variant.options.iter().map(|option| {
        format!(
            "{}: {}. {}",
            option.name, option.choices[option.chosen].name, option.choices[option.chosen].about
        )
    });
    let start = Diagram { caption: Vec::new(), ..Diagram::of(&Game::new(Position::start(variant))) };
    let head = texts(TextStyle::Title, [about.name.clone()]).chain(texts(TextStyle::Note, [about.credit()]));
    let mut passages: Vec<Passage> = vec![
        head.chain(texts(TextStyle::Body, [about.summary.clone()]))
            .chain([picture(start)])
            .chain(texts(TextStyle::Note, choices))
            .collect(),
    ];
    let section = |(title, paragraphs): (&str, Vec<String>)| {
        texts(TextStyle::Heading, [title.into()])
            .chain(texts(TextStyle::Body, paragraphs))
            .collect::<Passage>()
    };
    let gluing = Some(rules_text::gluing(variant)).filter(|seams| !seams.is_empty());
    passages.extend(
        rules_text::game_rules(variant)
            .into_iter()
            .chain(gluing.map(|seams| ("How the board is glued", vec![seams.join("; ") + "."])))
            .map(section),
    );
    for kind in variant.kinds().filter(|&kind| variant.is_in_play(kind)) {
        let (piece, name) = (Piece::new(Player::White, kind), capitalised(&variant.piece(kind).name));
        let words =
            [rules_text::movement(variant, kind), rules_text::traits(variant, kind)].concat().join(" ");
        let mut passage = section((&format!("{name} ({})", variant.piece(kind).letter), vec![words]));
        for from in explorer::stands(variant, piece) {
            let ([moves, captures], mut diagram) =
                (explorer::moves_and_captures(variant, piece, from), Diagram::empty(variant));
            diagram.pieces[from.index()] = Some(piece);
            diagram.marks.extend(moves.into_iter().map(|cell| Mark::Dot(cell, signals.target)));
            diagram.marks.extend(captures.into_iter().map(|cell| Mark::Cross(cell, signals.danger)));
            passage.push(picture(diagram));
        }
        passages.push(passage);
    }
    let notes =
        about.notes.iter().map(|(provenance, text)| format!("{}. {text}", capitalised(provenance.label())));
    let key = "Dots mark a piece's moves on the empty board. Where its captures differ, crosses mark them."
        .to_owned();
    passages.push(texts(TextStyle::Note, [key].into_iter().chain(notes)).collect());
    passages
}
