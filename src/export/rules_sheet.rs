//! What the rules sheet of a variant says, before it is laid out.
//!
//! The sheet has the starting position, the rules of the game, a section with diagrams for each kind of
//! piece, and closing notes. The sentences come from `rules_text`.

use std::sync::Arc;

use super::passage::{Passage, TextStyle};
use super::pictures::{MARK_COLOURS, draw_diagram};
use crate::diagram::{Diagram, Mark, Svg};
use crate::rules::{Cell, Game, Kind, Piece, Player, Position, Variant};
use crate::text::capitalised;
use crate::{explorer, rules_text};

/// Explains the marks in the diagrams of the pieces.
const LEGEND: &str =
    "Dots mark a piece's moves on the empty board. Where its captures differ, crosses mark them.";

/// Returns the passages of a variant's rules sheet.
pub(super) fn rules_passages(variant: &Arc<Variant>) -> Vec<Passage> {
    let mut passages = vec![introduction(variant)];

    for (heading, paragraphs) in rules_text::describe_game(variant) {
        passages.push(section(heading, paragraphs));
    }

    // A seam joins two edges of the board, so that pieces can cross from one to the other.
    let seams = rules_text::describe_seams(variant);
    if !seams.is_empty() {
        let paragraph = format!("{}.", seams.join("; "));
        passages.push(section("How the board is glued", vec![paragraph]));
    }

    for kind in variant.kinds() {
        if variant.is_in_play(kind) {
            passages.push(piece_section(variant, kind));
        }
    }

    passages.push(closing_notes(variant));
    passages
}

/// Returns the variant's name and summary, its starting position, and the options that are chosen.
fn introduction(variant: &Arc<Variant>) -> Passage {
    let about = &variant.about;
    let mut passage = Passage::default();
    passage.add_text(TextStyle::Title, &about.name);
    passage.add_text(TextStyle::Note, about.credit());
    passage.add_text(TextStyle::Body, &about.summary);

    let mut start_diagram = Diagram::from_game(&Game::new(Position::start(variant)));
    start_diagram.caption.clear();
    passage.add_picture(draw_in_any_shape(&start_diagram));

    for option in &variant.options {
        let choice = &option.choices[option.chosen];
        passage
            .add_text(TextStyle::Note, format!("{}: {}. {}", option.name, choice.name, choice.description));
    }
    passage
}

/// Returns a heading with its paragraphs.
fn section(heading: &str, paragraphs: Vec<String>) -> Passage {
    let mut passage = Passage::default();
    passage.add_text(TextStyle::Heading, heading);
    passage.add_texts(TextStyle::Body, paragraphs);
    passage
}

/// Returns the section that says and shows how one kind of piece moves.
fn piece_section(variant: &Arc<Variant>, kind: Kind) -> Passage {
    let piece_type = variant.piece(kind);
    let heading = format!("{} ({})", capitalised(&piece_type.name), piece_type.letter);

    let mut sentences = rules_text::describe_moves(variant, kind);
    sentences.extend(rules_text::describe_traits(variant, kind));
    let mut passage = section(&heading, vec![sentences.join(" ")]);

    // Most pieces get one diagram. A piece that moves differently from level to level gets several.
    let piece = Piece::new(Player::White, kind);
    for cell in explorer::example_cells(variant, piece) {
        passage.add_picture(draw_in_any_shape(&movement_diagram(variant, piece, cell)));
    }
    passage
}

/// Returns a diagram of `piece` alone on the board at `from`, with its moves and captures marked.
fn movement_diagram(variant: &Arc<Variant>, piece: Piece, from: Cell) -> Diagram {
    let mut diagram = Diagram::empty(variant);
    diagram.pieces[from.index()] = Some(piece);

    // The list of captures is empty if the piece captures as it moves.
    let [moves, captures] = explorer::moves_and_captures(variant, piece, from);
    for cell in moves {
        diagram.marks.push(Mark::Dot(cell, MARK_COLOURS.target));
    }
    for cell in captures {
        diagram.marks.push(Mark::Cross(cell, MARK_COLOURS.danger));
    }
    diagram
}

/// Returns the legend of the diagrams, and the variant's notes on how well its rules are attested.
fn closing_notes(variant: &Variant) -> Passage {
    let mut passage = Passage::default();
    passage.add_text(TextStyle::Note, LEGEND);
    for (provenance, note) in &variant.about.notes {
        let label = capitalised(provenance.label());
        passage.add_text(TextStyle::Note, format!("{label}. {note}"));
    }
    passage
}

/// Draws a diagram without fitting it to a space of a given shape.
fn draw_in_any_shape(diagram: &Diagram) -> Svg {
    let no_fixed_aspect_ratio = None;
    draw_diagram(diagram, no_fixed_aspect_ratio)
}
