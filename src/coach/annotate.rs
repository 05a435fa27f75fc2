//! A review as marks, comments and variations, which any reader of PGN shows.

use super::reason::Reason;
use super::review::{ReviewedMove, accuracy};
use super::words::numbered_line;
use crate::notation::Style;
use crate::rules::{Brush, Game, NodeId, Notes};

/// What the game says already is kept, and not said twice.
fn add_comment(game: &mut Game, node: NodeId, comment: String) {
    if !game.notes(node).comment.contains(&comment) {
        game.notes_mut(node).append(Notes::of_comment(comment));
    }
}

pub(crate) fn annotate(game: &mut Game, moves: &[ReviewedMove], style: Style) {
    let (cursor, variant) = (game.current(), game.variant().clone());
    game.end_main_line_at(game.main_line_end());
    for &ReviewedMove { node, ref review, .. } in moves {
        game.notes_mut(node).review = Some(review.write(&variant));
        let Some((judgement, parent)) = review.judgement().zip(game.parent(node)) else { continue };
        game.go_to(parent);
        let before = game.position().clone();
        let (reason, better) =
            (review.reason(&before), numbered_line(&before, &review.best.moves[..1], style));
        review.best.moves.iter().map_while(|&mv| game.try_play(mv)).for_each(drop);
        add_comment(
            game,
            node,
            format!("{}. {} Better is {better}.", judgement.name(), review.explain(&reason, &before, style)),
        );
        let notes = game.notes_mut(node);
        if !notes.glyphs.iter().any(|glyph| (1..=6).contains(glyph)) {
            notes.glyphs.insert(0, judgement.glyph());
        }
        if let (Reason::Allows { tactic, .. } | Reason::BadExchange(tactic), true) =
            (&reason, notes.drawings.is_empty())
        {
            notes.drawings = tactic.drawings(Brush::Red);
        }
    }
    let share = |&player| Some(format!("{} {}%", variant.player_name(player), accuracy(moves, player)?));
    let shares: Vec<_> = variant.players().iter().filter_map(share).collect();
    if !shares.is_empty() {
        add_comment(game, Game::ROOT, format!("Accuracy: {}.", shares.join(", ")));
    }
    game.go_to(cursor);
}
