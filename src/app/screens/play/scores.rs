//! How the engine's verdicts are displayed: from whose side a score is given, and the colour of a mistake.

use bevy_egui::egui::Color32;

use crate::app::widgets::ThemeColours;
use crate::engine::{Judgement, Score};
use crate::rules::{Game, Player};

/// A score from the point of view in which it is shown to the player.
///
/// In a game of two that is always White's, as is the custom. Among three players a score cannot simply be
/// negated, so it stays with the player for whom it was computed.
#[derive(Clone, Copy)]
pub(super) struct DisplayedScore {
    pub score: Score,
    /// The player whom a positive score favours.
    pub side: Player,
}

impl DisplayedScore {
    /// Converts a score that was computed from the point of view of `seen_by`.
    pub(super) fn new(game: &Game, score: Score, seen_by: Player) -> DisplayedScore {
        let has_two_players = game.variant().players().len() == 2;
        if has_two_players && seen_by == Player::Black {
            DisplayedScore { score: -score, side: Player::White }
        } else {
            DisplayedScore { score, side: seen_by }
        }
    }
}

/// Returns the colour that marks an inaccuracy, a mistake or a blunder.
pub(super) fn judgement_colour(judgement: Judgement, colours: ThemeColours) -> Color32 {
    /// How far the colour of an inaccuracy is faded towards that of ordinary text, from 0 to 1.
    const INACCURACY_FADE: f32 = 0.55;

    match judgement {
        Judgement::Inaccuracy => colours.caution.lerp_to_gamma(colours.text, INACCURACY_FADE),
        Judgement::Mistake => colours.caution,
        Judgement::Blunder => colours.danger,
    }
}
