//! What the board shows, as plain data.
//!
//! The visible screen writes a [`BoardState`], and the 3D view, the diagram and the exports read it. So none
//! of them needs to know the rules, or whether it is showing a game, a lesson or the position editor.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;

use crate::app::settings::Settings;
use crate::diagram::{Explanation, Mark, MoveTarget};
use crate::explorer::TopicView;
use crate::illustrations::Illustration;
use crate::layout::Location;
use crate::models::Rgb;
use crate::notation::NotationStyle;
use crate::rules::{Cell, Drawing, Kind, Piece, PlateId, Platforms, Player, Position, RouteSegment, Variant};

/// Everything that the board is to show.
///
/// Some variants have *platforms*: small boards that are moved like pieces. Each place where one can stand
/// is a *plate*, whose cells exist only while a platform is there.
#[derive(Resource, Clone)]
pub(crate) struct BoardState {
    // The position. It is read by everything that draws the board or its pieces.
    /// The variant, which gives the shape of the board and the kinds of pieces.
    pub variant: Arc<Variant>,
    /// The piece on each cell, indexed by cell.
    pub pieces: Vec<Option<Piece>>,
    /// The pieces that wait in the trays to be placed, each as owner, kind and count.
    pub reserves: Vec<(Player, Kind, u16)>,
    /// The plates on which platforms stand, and who owns each.
    pub platforms: Platforms,
    /// The cells of the frozen pieces, which can neither move nor attack.
    pub frozen: Vec<Cell>,
    /// The players who are out of the game. Their pieces stay on the board, and are drawn dimmed.
    pub eliminated: Vec<Player>,
    /// The captured pieces, in the order in which they were taken. They stand beside the board.
    pub captured: Vec<Piece>,

    // The selection. It is read by `input`, to decide what a click means, and by the code that highlights it.
    /// The cells and the places in the trays from which something can be picked up.
    pub movable: Vec<Location>,
    /// The location of the selected piece, or the cell by which the selected platform was picked up.
    pub selected: Option<Location>,
    /// The cell of a piece that was clicked but cannot be picked up, and so shows its reach instead.
    pub inspected: Option<Cell>,
    /// Where the selected piece or platform can go.
    pub targets: Vec<MoveTarget>,
    /// The plate of the selected platform, if a platform is selected.
    pub selected_platform: Option<PlateId>,
    /// The vacant plates to which the selected platform can go.
    pub target_plates: Vec<PlateId>,
    /// While the promotion picker is open: the cell that the pawn moves to, and the pieces to choose from.
    pub promotion: Option<(Cell, Vec<Piece>)>,
    /// Whether the player may mean any cell, so that picking favours neither pieces nor targets.
    pub placing_freely: bool,

    // The highlights. They are read by `marks`, which turns them into one list of marks.
    /// The moves made since the player to move last moved, the latest first.
    pub last_moves: Vec<PastMove>,
    /// The route from each checking piece to the king that it attacks.
    pub checks: Vec<Vec<RouteSegment>>,
    /// The cells on which the selected pawn would promote.
    pub promotion_cells: Vec<Cell>,
    /// The arrows and circles that the player or an annotator has drawn.
    pub drawings: Vec<Drawing>,
    /// The colour of a disc that lies on each cell, indexed by cell. It is empty if there are no discs.
    pub discs: Vec<Option<Rgb>>,
    /// Any further marks, such as those of an aid or a lesson.
    pub marks: Vec<Mark>,

    // The look of the board, and its motion. They are read by `entities`, `diagram`, `camera` and `audio`.
    /// A colour that replaces each cell's own, indexed by cell. It is empty if no cell is recoloured.
    pub cell_colours: Vec<Option<Rgb>>,
    /// Whether the cells are drawn as the nodes of a lattice of rods, rather than as squares.
    pub lattice: bool,
    /// The move to animate, if one move led here from the state that was shown before.
    pub arrival: Option<Arrival>,
    /// The cells that the camera frames in a close-up.
    pub close_up_cells: Vec<Cell>,

    // The texts and pictures. They are read by `hover` and `overlay`.
    /// What to say and show while the pointer is on a cell.
    pub explanations: HashMap<Cell, Explanation>,
    /// Works out the explanation of a cell that is not in `explanations`. It is used where explaining every
    /// cell beforehand would be too expensive.
    pub explainer: Option<Arc<dyn Fn(Cell) -> Explanation + Send + Sync>>,
    /// Why the move that the player last attempted is illegal.
    pub refusal: Option<String>,
    /// Whether a caption goes with the board. Captions name the cells as the variant does, so the board then
    /// does too, whichever names the player prefers.
    pub has_caption: bool,
    /// Whether the name of the cell under the pointer is kept secret, as in a drill that asks for it.
    pub hides_names: bool,
    /// A picture that is shown instead of the board.
    pub illustration: Option<Illustration>,
}

/// The marks that change more often than the [`BoardState`]. They are kept apart from it, so that a change
/// to them does not rebuild the board.
#[derive(Resource, Default)]
pub(crate) struct TransientMarks {
    /// The explanation of the cell under the pointer.
    pub hover: Explanation,
    /// The marks with which the computer shows a hint or its analysis.
    pub advice: Vec<Mark>,
}

/// A recent move, as it is highlighted on the board.
#[derive(Clone, Debug)]
pub(crate) struct PastMove {
    /// The cells to highlight: where the move began, its target, and where it ended, without repeats.
    pub cells: Vec<Cell>,
    /// The steps from where the move began to its target. A placement or a platform's move has none.
    pub route: Vec<RouteSegment>,
    /// The cell on which the piece that made the move now stands. A platform's move has none.
    pub piece_cell: Option<Cell>,
    /// Whether the piece captured from a distance, without moving.
    pub is_remote: bool,
}

/// The move that has just been made, with all that is needed to animate it.
#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    /// The cell, or the place in a tray, that the piece has left.
    pub from: Location,
    /// The cell on which the move ends.
    pub to: Cell,
    /// The move's target, if the piece was then *transferred* from there to `to`. In Alice chess, for
    /// example, a piece passes to the other board after each move.
    pub transferred_from: Option<Cell>,
    /// The steps from `from` to the move's target. A placement or a platform's move has none.
    pub route: Vec<RouteSegment>,
    /// Whether the player dragged the piece to its target, so that it need not be seen to travel again.
    pub was_dragged: bool,
    /// Whether the piece stays on `from`, and captures on `to` from a distance.
    pub is_remote: bool,
}

impl BoardState {
    /// Returns the variant's board with no pieces, no selection and no marks.
    pub(crate) fn empty(variant: &Arc<Variant>) -> BoardState {
        BoardState {
            variant: variant.clone(),
            pieces: vec![None; variant.board.cell_count()],
            reserves: Vec::new(),
            platforms: variant.start_platforms(),
            frozen: Vec::new(),
            eliminated: Vec::new(),
            captured: Vec::new(),

            movable: Vec::new(),
            selected: None,
            inspected: None,
            targets: Vec::new(),
            selected_platform: None,
            target_plates: Vec::new(),
            promotion: None,
            placing_freely: false,

            last_moves: Vec::new(),
            checks: Vec::new(),
            promotion_cells: Vec::new(),
            drawings: Vec::new(),
            discs: Vec::new(),
            marks: Vec::new(),

            cell_colours: Vec::new(),
            lattice: false,
            arrival: None,
            close_up_cells: Vec::new(),

            explanations: HashMap::new(),
            explainer: None,
            refusal: None,
            has_caption: false,
            hides_names: false,
            illustration: None,
        }
    }

    /// Returns the variant's board with just these pieces, which need not make a legal position.
    pub(crate) fn with_pieces(variant: &Arc<Variant>, pieces: &[(Cell, Piece)]) -> BoardState {
        let mut state = BoardState::empty(variant);
        for &(cell, piece) in pieces {
            state.pieces[cell.index()] = Some(piece);
        }
        state
    }

    /// Returns the board that shows a position and its checks, with nothing selected or movable.
    pub(crate) fn from_position(position: &Position) -> BoardState {
        let variant = position.variant();
        BoardState {
            pieces: variant.board.cells().map(|cell| position.piece_on(cell)).collect(),
            reserves: position.reserves(),
            platforms: position.platforms(),
            frozen: position.frozen_cells(),
            eliminated: position.eliminations().map(|(player, _reason)| player).collect(),
            checks: check_routes(position),
            ..BoardState::empty(variant)
        }
    }

    /// Returns the piece on a cell or in a place of a tray.
    ///
    /// The piece comes without its first-move rights, so that two pieces which look alike compare equal.
    pub(crate) fn piece_at(&self, location: Location) -> Option<Piece> {
        match location {
            Location::Cell(cell) => {
                let piece = self.pieces.get(cell.index()).copied().flatten()?;
                Some(Piece::new(piece.owner, piece.kind))
            }
            Location::Reserve(owner, kind) if self.reserve_count(owner, kind) > 0 => {
                Some(Piece::new(owner, kind))
            }
            Location::Reserve(..) => None,
        }
    }

    /// Returns how many pieces of a kind a player has in reserve.
    fn reserve_count(&self, player: Player, wanted_kind: Kind) -> u16 {
        for &(owner, kind, count) in &self.reserves {
            if owner == player && kind == wanted_kind {
                return count;
            }
        }
        0
    }

    /// Returns whether a cell exists just now. The cells of a plate with no platform on it do not.
    pub(crate) fn has_cell(&self, cell: Cell) -> bool {
        self.platforms.has_cell(&self.variant, cell)
    }

    /// Returns the target that a click on `location` would move the selected piece to.
    ///
    /// Where pieces are transferred after moving, a click on the cell that the piece lands on counts too,
    /// unless that cell is itself the target of another move.
    pub(crate) fn target_at(&self, location: Location) -> Option<&MoveTarget> {
        let cell = location.cell()?;
        let aimed_at_cell = self.targets.iter().find(|target| target.cell == cell);
        aimed_at_cell.or_else(|| self.targets.iter().find(|target| target.landing == cell))
    }

    /// Returns the notation in which the board names its cells: the player's own, except that a board with
    /// a caption keeps the variant's names for the levels.
    pub(crate) fn notation_style(&self, settings: &Settings) -> NotationStyle {
        let mut style = settings.notation;
        if self.has_caption {
            style.latin_levels = false;
        }
        style
    }

    /// Returns what to say and show while the pointer is on a cell, if there is anything.
    pub(crate) fn explain(&self, cell: Cell) -> Option<Explanation> {
        if let Some(explanation) = self.explanations.get(&cell) {
            return Some(explanation.clone());
        }
        let explainer = self.explainer.as_ref()?;
        Some(explainer(cell))
    }

    /// Returns the colour that replaces a cell's own, or `None` if the cell keeps its usual colour.
    pub(crate) fn cell_colour(&self, cell: Cell) -> Option<Rgb> {
        self.cell_colours.get(cell.index()).copied().flatten()
    }

    /// Returns the cell of each king that is in check, once for every piece that checks it.
    pub(crate) fn checked_kings(&self) -> impl Iterator<Item = Cell> {
        let last_segments = self.checks.iter().filter_map(|route| route.last());
        last_segments.map(|segment| segment.to)
    }
}

/// Returns the route from each checking piece to the king that it attacks, for all players still in the game.
fn check_routes(position: &Position) -> Vec<Vec<RouteSegment>> {
    let mut routes = Vec::new();
    for player in position.remaining_players() {
        let Some(king) = position.king(player) else {
            continue;
        };
        for checker in position.checkers(player) {
            if let Some(route) = position.routes(checker).remove(&king) {
                routes.push(route);
            }
        }
    }
    routes
}

impl From<TopicView> for BoardState {
    /// Returns the board that shows one of the explorer's topics.
    fn from(view: TopicView) -> BoardState {
        BoardState {
            pieces: view.pieces,
            targets: view.targets,
            marks: view.marks,
            cell_colours: view.cell_colours,
            lattice: view.shows_lattice,
            explanations: view.explanations,
            ..BoardState::empty(&view.variant)
        }
    }
}
