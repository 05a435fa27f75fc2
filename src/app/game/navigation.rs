//! Stepping through the moves and variations of the current game. None of this changes the game.

use super::current::CurrentGame;
use crate::rules::{Game, NodeId};

/// Which position to show next, relative to the shown one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Navigation {
    /// Goes to the starting position.
    First,
    /// Goes back by one move.
    Back,
    /// Goes forward by one move.
    Forward,
    /// Goes to the next (1) or the previous (-1) alternative to the shown move.
    Branch(i8),
    /// Returns to the live position, at the end of the main line.
    Live,
    /// Drops the selection if there is one, and otherwise returns to the live position.
    Cancel,
    /// Begins to try moves in the live position without playing them, or returns to the game.
    ToggleTrying,
}

impl CurrentGame {
    /// Shows the position that `navigation` asks for, if the game has it.
    pub(super) fn navigate(&mut self, navigation: Navigation) {
        let shown = self.game().current();
        let live = self.session.live();

        match navigation {
            Navigation::First => self.go_to(Game::ROOT),
            Navigation::Back => {
                if let Some(parent) = self.game().parent(shown) {
                    self.step_to(parent);
                }
            }
            Navigation::Forward => {
                if let Some(child) = self.next_node() {
                    self.step_to(child);
                }
            }
            Navigation::Branch(offset) => {
                if let Some(alternative) = sibling(self.game(), shown, offset) {
                    self.go_to(alternative);
                }
            }
            Navigation::Live => self.go_to(live),
            Navigation::Cancel => {
                let had_selection = self.has_selection();
                self.clear_selection();
                if !had_selection {
                    self.go_to(live);
                }
            }
            Navigation::ToggleTrying => {
                if self.is_live() {
                    self.start_trying_moves();
                } else {
                    self.go_to(live);
                }
            }
        }
    }

    /// Returns the node that a step forward leads to, or `None` if there is no such step.
    pub(crate) fn next_node(&self) -> Option<NodeId> {
        // Only analysis lies beyond the live position, and the player must not step into that by chance.
        if self.is_live() {
            return None;
        }
        let game = self.game();
        game.children(game.current()).first().copied()
    }

    /// Shows a neighbour of the shown node.
    ///
    /// Unlike a jump, a step from a variation back into the live position does not end the analysis, so the
    /// player can try another move there.
    fn step_to(&mut self, node: NodeId) {
        let was_in_variation = !self.game().is_on_main_line(self.game().current());
        self.change_session(|session| session.go_to(node));

        if was_in_variation && node == self.session.live() {
            self.start_trying_moves();
        } else if self.game().is_on_main_line(node) {
            self.stop_trying_moves();
        }
    }
}

/// Returns the node that comes `offset` places after `node` among the children of its parent.
fn sibling(game: &Game, node: NodeId, offset: i8) -> Option<NodeId> {
    let parent = game.parent(node)?;
    let siblings = game.children(parent);

    let own_index = siblings.iter().position(|&child| child == node)?;
    let wanted_index = own_index.checked_add_signed(offset.into())?;
    siblings.get(wanted_index).copied()
}
