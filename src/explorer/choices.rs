//! What the player has chosen in the explorer: the topic, the piece, and how they are shown.

use serde::{Deserialize, Serialize};

use super::invention::{Invention, Symmetry};
use crate::rules::{Board, Cell, Kind, Player};

/// The value of [`ExplorerChoices::shell`] that stands for all three shells at once.
pub(super) const ALL_SHELLS: u8 = 0;

/// Everything that the player can choose in the explorer, apart from the board.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ExplorerChoices {
    pub topic: Topic,
    /// The kind of the explored piece, which is always White's.
    pub kind: Kind,
    /// A second kind of piece, whose reach is shown beside that of the first.
    pub compared_kind: Option<Kind>,
    /// The cell on which the explored piece stands.
    pub piece_cell: Cell,
    /// The cell and the owner of each *blocker*: a piece that only stands in the explored piece's path.
    pub blockers: Vec<(Cell, Player)>,
    /// The owner of the blocker that a click places, or `None` if a click moves the explored piece.
    pub new_blocker_owner: Option<Player>,
    /// Whether the board is drawn as a lattice of rods, with a knot for each cell.
    pub shows_lattice: bool,
    /// Whether the piece's targets are joined by lines into the solid that they span.
    pub shows_solid: bool,
    /// Whether the piece's cell and its targets are drawn as cubes.
    pub shows_cubes: bool,
    /// The shell that [`Topic::Shells`] shows: 1, 2 or 3, or 0 for all three.
    pub shell: u8,
    /// How many steps of an animated topic are shown. The number may exceed the length of the animation.
    pub visible_steps: usize,
    /// Whether an animated topic goes on to further steps by itself.
    pub is_playing: bool,
    /// Whether the player has picked the piece up, so that it follows the pointer.
    pub is_piece_held: bool,
    /// The piece that the player designs in [`Topic::Make`].
    pub invention: Invention,
    /// Which further targets a click adds to the invention, besides the clicked one.
    pub symmetry: Symmetry,
    /// Whether a click adds rides to the invention. Otherwise it adds leaps.
    pub adds_rides: bool,
}

/// What the explorer shows on the board. Exhibit files store a topic by its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Topic {
    /// The cells that the piece reaches in one move.
    #[default]
    Reach,
    /// The layers of cells that lie one, two and three king's steps from the piece.
    Shells,
    /// Maack's three rules for a pawn in space, side by side.
    Pawns,
    /// How many moves the piece needs to get to each cell.
    Distance,
    /// How many cells the piece reaches from each cell.
    Mobility,
    /// A knight's tour of the board.
    Tour,
    /// The routes of a rider over a board whose edges are glued together.
    Ways,
    /// A walk along the edges of a board that are not glued.
    Rim,
    /// A piece that the player designs.
    Make,
}

impl Topic {
    /// Returns whether this topic can be shown on the board.
    pub(crate) fn can_be_shown_on(self, board: &Board) -> bool {
        match self {
            Topic::Ways | Topic::Rim => board.axes() == 2,
            // A clicked cell must tell the step that leads there, as a difference of coordinates.
            Topic::Make => {
                let is_plain_grid = !board.has_seams() && !board.is_projected() && board.patches() == 1;
                is_plain_grid && board.axes() < 4
            }
            _ => true,
        }
    }
}
