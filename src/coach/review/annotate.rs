//! Adds a review to a game as glyphs, comments, arrows and variations, which any reader of PGN can show.
//!
//! Annotating a game a second time with the same review adds nothing.
//!
//! A *fault* here is a move that the review judges to be an inaccuracy, a mistake or a blunder.

use std::ops::RangeInclusive;

use super::{MoveReview, ReviewedMove, accuracy};
use crate::coach::move_text::numbered_line;
use crate::coach::reason::Reason;
use crate::engine::Judgement;
use crate::notation::NotationStyle;
use crate::rules::{Brush, Game, NodeId, Notes};

/// The numbers of PGN's annotation glyphs that judge a move: `!`, `?`, `!!`, `??`, `!?` and `?!`.
const MOVE_JUDGEMENT_GLYPHS: RangeInclusive<u8> = 1..=6;

/// Stores the review in the game, explains each fault, and puts the players' accuracy before the first move.
///
/// The game's cursor is left where it was.
pub(crate) fn annotate(game: &mut Game, moves: &[ReviewedMove], style: NotationStyle) {
    let cursor = game.current();
    // The main line is closed at its end, so that the moves played below can only become variations.
    game.end_main_line_at(game.main_line_end());

    for reviewed in moves {
        let stored_text = reviewed.review.to_stored_text(game.variant());
        game.notes_mut(reviewed.node).review = Some(stored_text);

        if let Some(judgement) = reviewed.review.judgement() {
            annotate_fault(game, reviewed.node, &reviewed.review, judgement, style);
        }
    }
    add_accuracy_comment(game, moves);

    game.go_to(cursor);
}

/// Gives the move at `node` a comment, a glyph and arrows, and adds the best line as a variation. This moves
/// the game's cursor.
fn annotate_fault(
    game: &mut Game,
    node: NodeId,
    review: &MoveReview,
    judgement: Judgement,
    style: NotationStyle,
) {
    let Some(parent) = game.parent(node) else {
        return;
    };
    game.go_to(parent);
    let before = game.position().clone();

    for &mv in &review.best.moves {
        if game.try_play(mv).is_none() {
            break;
        }
    }

    let reason = review.reason(&before);
    let explanation = review.explain(&reason, &before, style);
    let better_move = numbered_line(&before, &review.best.moves[..1], style);
    add_comment(game, node, format!("{}. {explanation} Better is {better_move}.", judgement.name()));

    // A glyph or arrows that the move already has are kept instead of the coach's.
    let notes = game.notes_mut(node);
    let is_already_judged = notes.glyphs.iter().any(|glyph| MOVE_JUDGEMENT_GLYPHS.contains(glyph));
    if !is_already_judged {
        notes.glyphs.insert(0, judgement.glyph());
    }
    if notes.drawings.is_empty()
        && let Reason::Allows { tactic, .. } | Reason::BadExchange(tactic) = &reason
    {
        notes.drawings = tactic.drawings(Brush::Red);
    }
}

/// Adds a comment such as "Accuracy: White 91%, Black 74%." before the first move.
fn add_accuracy_comment(game: &mut Game, moves: &[ReviewedMove]) {
    let variant = game.variant();
    let mut entries = Vec::new();
    for &player in variant.players() {
        if let Some(percentage) = accuracy(moves, player) {
            entries.push(format!("{} {percentage}%", variant.player_name(player)));
        }
    }

    if !entries.is_empty() {
        add_comment(game, Game::ROOT, format!("Accuracy: {}.", entries.join(", ")));
    }
}

/// Appends `comment` to the comment that the node has, unless it already says so.
fn add_comment(game: &mut Game, node: NodeId, comment: String) {
    if !game.notes(node).comment.contains(&comment) {
        game.notes_mut(node).append(Notes::from_comment(comment));
    }
}
