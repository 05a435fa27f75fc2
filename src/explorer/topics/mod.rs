//! Turns each topic of the explorer into marks on a board, and into text and numbers for its panel.
//!
//! `view` and `findings` hold those two results, and `palette` has the colours for filling cells. Each other
//! file shows one topic, except that `routes` shows both [`Topic::Ways`] and [`Topic::Rim`].

mod distance;
mod findings;
mod invention;
mod knights_tour;
mod mobility;
mod palette;
mod pawns;
mod reach;
mod routes;
mod shells;
mod view;

pub(crate) use findings::Findings;
pub(crate) use view::TopicView;

use super::bare_boards::three_pawns_catalogue;
use super::choices::Topic;
use super::knights_tour::KnightsTour;
use super::state::Explorer;
use crate::models::MarkColours;
use crate::rules::Kind;
use crate::text::capitalised;

impl Explorer {
    /// Works out the chosen topic. Returns what the board shows, and what the panel says.
    pub(crate) fn view(&self, colours: MarkColours) -> (TopicView, Findings) {
        let mut view = self.view_before_marks();
        let findings = match self.choices.topic {
            Topic::Reach => reach::show_reach(self, &mut view, colours),
            Topic::Shells => shells::show_shells(self, &mut view),
            Topic::Pawns => pawns::show_pawns(&mut view, colours),
            Topic::Distance => distance::show_distances(self, &mut view, colours),
            Topic::Mobility => mobility::show_mobility(self, &mut view),
            Topic::Tour => knights_tour::show_knights_tour(self, &mut view, colours),
            Topic::Ways => routes::show_rider_routes(self, &mut view, colours),
            Topic::Rim => routes::show_rims(self, &mut view, colours),
            Topic::Make => invention::show_invention(self, &mut view, colours),
        };
        (view, findings)
    }

    /// Returns the board on which the chosen topic draws, with any pieces that the player has placed there.
    fn view_before_marks(&self) -> TopicView {
        // The three pawns have a board of their own, which is never drawn as a lattice.
        if self.choices.topic == Topic::Pawns {
            return TopicView::empty(&three_pawns_catalogue().variant);
        }

        let mut view = TopicView::empty(&self.catalogue.variant);
        view.shows_lattice = self.choices.shows_lattice;

        // An animated topic has no blockers, and places its travelling piece itself.
        let is_animated = matches!(self.choices.topic, Topic::Tour | Topic::Ways | Topic::Rim);
        if !is_animated {
            for (cell, piece) in self.pieces_on_board(self.choices.kind) {
                view.pieces[cell.index()] = Some(piece);
            }
        }
        view
    }

    /// Returns the number of steps in the chosen topic's animation, or 0 if it has none.
    pub(crate) fn step_count(&self) -> usize {
        match self.choices.topic {
            Topic::Tour => self.knights_tour().map_or(0, KnightsTour::leap_count),
            Topic::Ways => routes::count_steps(&routes::rider_routes(self).branches),
            Topic::Rim => routes::count_steps(&routes::rims(self)),
            _ => 0,
        }
    }

    /// Returns the name of a kind of piece with a capital letter, for a headline or a legend.
    fn piece_title(&self, kind: Kind) -> String {
        capitalised(&self.catalogue.variant.piece(kind).name)
    }
}
