//! Presents an annotated game: its comments become captions, and its arrows become highlights.

use std::sync::Arc;

use super::{Highlights, Presentation, PresentationInfo, PresentationStep};
use crate::notation::{NotationStyle, describe_state, display_text, glyph_text, tag};
use crate::rules::{Action, Game, NodeId};

impl Presentation {
    /// Returns a presentation with one step for the start of the game, and one for each move of its
    /// main line. A camera that was saved with a move holds until the next saved one.
    pub(crate) fn from_game(game: &Game) -> Presentation {
        // The cursor of `replay` walks along the main line. The steps share a copy that stays at the root.
        let mut replay = game.clone();
        replay.go_to(Game::ROOT);
        let shared_game = Arc::new(replay.clone());

        let mut nodes = vec![Game::ROOT];
        nodes.extend(shared_game.current_line());

        let mut steps = Vec::new();
        let mut camera = None;
        for node in nodes {
            let moves = move_text(&replay, node, MoveNumbering::Always);
            replay.go_to(node);

            let notes = game.notes(node);
            camera = notes.camera().or(camera);

            // A step without a comment says how the game stands, unless it is just another move.
            let mut caption = notes.caption();
            if caption.is_empty() && (moves.is_empty() || replay.outcome().is_some()) {
                caption = describe_state(&replay);
            }

            steps.push(PresentationStep {
                caption,
                moves,
                camera,
                highlights: Highlights { drawings: notes.drawings.clone(), ..Highlights::default() },
                ..PresentationStep::at_node(&shared_game, node)
            });
        }
        Presentation { info: info_from_tags(game), steps, faults: Vec::new() }
    }
}

/// Takes a presentation's title, year, summary and source from the PGN tags of a game.
fn info_from_tags(game: &Game) -> PresentationInfo {
    let known_tag = |name: &str| tag::known_value(game, name);
    let variant = game.variant();

    let title = known_tag("Event").unwrap_or(&variant.about.name);
    // PGN writes a date as `2024.05.17`.
    let date = known_tag("Date").unwrap_or_default();
    let year = date.split('.').next().unwrap_or_default();
    let player_names: Vec<_> =
        variant.players().iter().filter_map(|player| known_tag(player.name())).collect();
    let source = known_tag("Source").or(known_tag("Annotator")).unwrap_or_default();

    PresentationInfo {
        title: title.into(),
        year: year.into(),
        summary: player_names.join(" – "),
        source: source.into(),
        ..PresentationInfo::default()
    }
}

/// When a move is written with the number of its round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MoveNumbering {
    /// For a move that stands alone, or first in a list: `1. e4` or `1… e5`.
    Always,
    /// For a move that follows another in a list: `2. Nf3`, but plain `e5`.
    OnlyAtStartOfRound,
}

/// Returns the move that leads from the game's cursor to `node`, with its glyphs, such as `1. Ac2–c3!`.
///
/// Returns an empty text if `node` is not a move, but the root or a resignation, for example.
pub(super) fn move_text(game: &Game, node: NodeId, numbering: MoveNumbering) -> String {
    let Some(Action::Move(played)) = game.action(node) else {
        return String::new();
    };

    let first_player = game.variant().turn_order[0];
    let number = if played.player == first_player {
        format!("{}. ", played.round)
    } else if numbering == MoveNumbering::Always {
        format!("{}… ", played.round)
    } else {
        String::new()
    };
    let notation = display_text(game.position(), &played, NotationStyle::default());
    let glyphs: String = game.notes(node).glyphs.iter().map(|&glyph| glyph_text(glyph)).collect();
    format!("{number}{notation}{glyphs}")
}
