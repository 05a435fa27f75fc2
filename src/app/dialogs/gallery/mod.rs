//! The gallery, or "New game" dialog, in which the player chooses a variant and starts a game of it.
//!
//! A grid on the left has a card for each variant. A panel on the right describes the selected variant, and
//! has its options, the players and the clocks.
//!
//! - `dialog` lays out the two parts, and `starting` starts the game.
//! - `selection` is what the player has chosen so far.
//! - `seating` is who is to play, and `seating_form` is the form for that.
//! - `groups` sorts the variants under their headings, and searches them.
//! - `card_grid` lays out the cards, `card_painting` draws one, and `keyboard` steps from card to card.
//! - `details` is the panel on the right, and `options` is the part of it that changes the variant's rules.

mod card_grid;
mod card_painting;
mod details;
mod dialog;
mod groups;
mod keyboard;
mod options;
mod seating;
mod seating_form;
mod selection;
mod starting;

pub(super) use dialog::show;
