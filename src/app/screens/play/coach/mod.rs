//! The coach beside the game: a card with advice during play, and a card that leads through the review.
//!
//! The *review* is the engine's verdict on every move, which `app::computer` works out. The *walkthrough*
//! takes the player through the mistakes that the review has found. At each of them the player can open a
//! *sideline*: moves that are played on a copy of the game, which the board shows in the game's place. None
//! of this changes the moves of the game.
//!
//! | module | job |
//! | --- | --- |
//! | `walkthrough` | the state of the walkthrough, kept in step with the game |
//! | `input` | acts on the keys, buttons and clicks that steer the walkthrough |
//! | `mistakes` | lists the mistakes, and explains the one on the board |
//! | `sideline` | another try at a move, or a line that is played back |
//! | `card` | the frame and the title that both cards share |
//! | `advice_card` | the card with a hint, a threat or a warning of a blunder |
//! | `review_card`, `graph` | the card of the review, and its graph of scores |

mod advice_card;
mod card;
mod graph;
mod input;
mod mistakes;
mod review_card;
mod sideline;
mod walkthrough;

// The Play screen orders its own systems relative to these three.
pub(super) use input::handle_review_input;
pub(super) use review_card::show_review_card;
pub(super) use walkthrough::update_walkthrough;

#[cfg(test)]
pub(crate) use sideline::Sideline;
pub(crate) use walkthrough::Walkthrough;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet, Screen};

/// Registers the coach's state and systems, which run only on the Play screen.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Walkthrough>();
    app.add_message::<input::ReviewCommand>();

    app.add_systems(Update, handle_review_input.in_set(AppSet::Interpret).run_if(in_state(Screen::Play)));
    app.add_systems(Update, update_walkthrough.in_set(AppSet::DescribeBoard).run_if(in_state(Screen::Play)));

    let cards = (advice_card::show_advice_card, show_review_card).chain().in_set(PanelSet::Cards);
    app.add_systems(EguiPrimaryContextPass, cards.run_if(in_state(Screen::Play)));
}
