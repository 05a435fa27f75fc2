//! Moving the cursor through the game in hand.

use super::current::CurrentGame;
use crate::rules::{Game, NodeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Navigation {
    First,
    Back,
    Forward,
    /// To the next or the previous alternative to the move on show.
    Branch(i8),
    Live,
    /// Lets go of the piece in hand, or else returns to the live position.
    Cancel,
    /// Begins to try moves in the live position, or returns to the game.
    ToggleTrying,
}

impl CurrentGame {
    /// Forward from the live position lies only analysis, which is not entered by chance.
    pub(crate) fn next(&self) -> Option<NodeId> {
        self.game().children(self.game().current()).first().copied().filter(|_| !self.is_live())
    }

    /// Unlike a jump, a step through the live position does not end the analysis.
    fn step_to(&mut self, node: NodeId) {
        let leaves_analysis = !self.game().is_on_main_line(self.game().current());
        self.change(|session| session.go_to(node));
        if node == self.session.live() && leaves_analysis {
            self.start_trying();
        } else if self.game().is_on_main_line(node) {
            self.stop_trying();
        }
    }

    pub(crate) fn navigate(&mut self, navigation: Navigation) {
        let (game, live) = (self.game(), self.session.live());
        let parent = game.parent(game.current());
        let sibling = |step: i8| {
            let siblings = game.children(parent?);
            let place = siblings.iter().position(|&node| node == game.current())?;
            siblings.get(place.checked_add_signed(step.into())?).copied()
        };
        match navigation {
            Navigation::First => self.go_to(Game::ROOT),
            Navigation::Back => parent.into_iter().for_each(|node| self.step_to(node)),
            Navigation::Forward => self.next().into_iter().for_each(|node| self.step_to(node)),
            Navigation::Branch(step) => sibling(step).into_iter().for_each(|node| self.go_to(node)),
            Navigation::Cancel if self.let_go() => {}
            Navigation::ToggleTrying if self.is_live() => self.start_trying(),
            Navigation::Live | Navigation::Cancel | Navigation::ToggleTrying => self.go_to(live),
        }
    }
}
