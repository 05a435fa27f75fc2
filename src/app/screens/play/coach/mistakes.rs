//! Lists the mistakes that the review has found, and explains the one on the board.
//!
//! Here a mistake is any move that the review judges an inaccuracy, a mistake or a blunder.

use crate::app::computer::Review;
use crate::app::game::{CurrentGame, GameNode};
use crate::app::settings::Settings;
use crate::coach::{MoveReview, Reason};
use crate::diagram::Explanation;
use crate::engine::Judgement;
use crate::notation::describe_node;
use crate::rules::{Game, NodeId, Position};

/// The mistake that has just been played on the board, with what the coach says about it.
pub(crate) struct ShownMistake {
    /// The position that the move led to.
    pub(super) place: GameNode,
    /// The engine's best line, and its line after the move that was played.
    pub(super) review: MoveReview,
    pub(super) judgement: Judgement,
    /// The move with its number, such as "4… U Cc4×Bd3".
    pub(super) move_text: String,
    /// Says what is wrong with the move, without giving the better move away.
    pub explanation: Explanation,
    /// Whether there is a reply that punishes the move, which can be played back.
    pub(super) has_refutation: bool,
}

impl ShownMistake {
    /// Explains the move at the game's cursor, of which `review` is the review. Returns `None` if the move
    /// is no mistake.
    pub(super) fn new(
        current: &CurrentGame,
        review: &MoveReview,
        settings: &Settings,
    ) -> Option<ShownMistake> {
        let judgement = review.judgement()?;
        let place = current.shown_node();
        let mut game = game_before_shown_move(current);

        let reason = review.reason(game.position());
        let explanation = explain_mistake(review, &reason, game.position(), settings);

        // The played line begins with the mistake itself, so a reply is its second move.
        let has_reply = review.played.moves.len() > 1;
        let is_missed_chance = matches!(reason, Reason::Misses(_));

        Some(ShownMistake {
            place,
            review: review.clone(),
            judgement,
            move_text: describe_node(&mut game, place.node, settings.notation),
            explanation,
            has_refutation: has_reply && !is_missed_chance,
        })
    }
}

/// Explains a mistake that was played in the position `before`. A missed tactic is only named, so that the
/// player can still look for it.
fn explain_mistake(
    review: &MoveReview,
    reason: &Reason,
    before: &Position,
    settings: &Settings,
) -> Explanation {
    if let Reason::Misses(tactic) = reason {
        let text = format!("This misses {}. Can you find it?", tactic.name());
        return Explanation { text, marks: Vec::new() };
    }
    Explanation {
        text: review.explain(reason, before, settings.notation),
        marks: review.marks(reason, before, settings.mark_colours()),
    }
}

/// Returns a copy of the game with its cursor one move back.
pub(super) fn game_before_shown_move(current: &CurrentGame) -> Game {
    let mut game = current.game().clone();
    let parent = game.parent(game.current()).unwrap_or(Game::ROOT);
    game.go_to(parent);
    game
}

/// Returns the nodes of the mistakes to go through, in the order of play.
///
/// The computer's mistakes are left out, unless only computers played.
pub(super) fn mistake_nodes(review: &Review, current: &CurrentGame) -> Vec<NodeId> {
    let is_human = |player| current.session.computer_level(player).is_none();
    let has_humans = current.game().variant().players().iter().any(|&player| is_human(player));

    let mut nodes = Vec::new();
    for reviewed in &review.moves {
        let is_of_interest = is_human(reviewed.mover) || !has_humans;
        if is_of_interest && reviewed.review.judgement().is_some() {
            nodes.push(reviewed.node);
        }
    }
    nodes
}

/// Returns the nearest mistake before the game's cursor if `step` is negative, and otherwise the nearest
/// after it. The search wraps round at both ends, so the result is `None` only if there are no mistakes.
pub(super) fn neighbouring_mistake(review: &Review, current: &CurrentGame, step: i8) -> Option<NodeId> {
    let nodes = mistake_nodes(review, current);
    let here = current.game().current();

    // Node ids grow along a line, so comparing them tells earlier moves from later ones.
    let neighbour = if step < 0 {
        nodes.iter().rfind(|&&node| node < here).or(nodes.last())
    } else {
        nodes.iter().find(|&&node| node > here).or(nodes.first())
    };
    neighbour.copied()
}
