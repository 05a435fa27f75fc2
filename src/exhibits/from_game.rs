//! An annotated game as a tour.

use std::sync::Arc;

use super::{Highlights, Presentation, PresentationInfo, PresentationStep};
use crate::notation::{Style, describe_state, display, glyph_text};
use crate::rules::{Action, Game, NodeId};

impl Presentation {
    /// One step for the start and one for each move of the main line. A saved camera holds until
    /// the next one.
    pub(crate) fn from_game(game: &Game) -> Presentation {
        let mut walker = game.clone();
        walker.go_to(Game::ROOT);
        let shared = Arc::new(walker.clone());
        let mut steps: Vec<PresentationStep> = Vec::new();
        for node in std::iter::once(Game::ROOT).chain(shared.line()) {
            let moves = move_text(&walker, node, true);
            walker.go_to(node);
            let notes = game.notes(node);
            let caption = notes.caption();
            let tells_state = caption.is_empty() && (moves.is_empty() || walker.outcome().is_some());
            steps.push(PresentationStep {
                caption: if tells_state { describe_state(&walker) } else { caption },
                moves,
                camera: notes.camera().or(steps.last().and_then(|step| step.camera)),
                highlights: Highlights { drawings: notes.drawings.clone(), ..Highlights::default() },
                ..PresentationStep::at(&shared, node)
            });
        }
        Presentation { card: card(game), steps, faults: Vec::new() }
    }
}

fn card(game: &Game) -> PresentationInfo {
    let tag = |name: &str| crate::notation::tag::known(game, name);
    let variant = game.variant();
    let names: Vec<_> = variant.players().iter().filter_map(|player| tag(player.name())).collect();
    PresentationInfo {
        title: tag("Event").unwrap_or(&variant.about.name).into(),
        year: tag("Date").unwrap_or_default().split('.').next().unwrap_or_default().into(),
        summary: names.join(" – "),
        source: tag("Source").or(tag("Annotator")).unwrap_or_default().into(),
        ..PresentationInfo::default()
    }
}

/// The move that leads from the cursor to `node`, with its glyphs; empty if that is no move.
/// The first player's move always has its number.
pub(super) fn move_text(game: &Game, node: NodeId, numbered: bool) -> String {
    let Some(Action::Move(played)) = game.action(node) else { return String::new() };
    let number = match played.player == game.variant().order[0] {
        true => format!("{}. ", played.round),
        false if numbered => format!("{}… ", played.round),
        false => String::new(),
    };
    let glyphs: String = game.notes(node).glyphs.iter().map(|&glyph| glyph_text(glyph)).collect();
    number + &display(game.position(), &played, Style::default()) + &glyphs
}
