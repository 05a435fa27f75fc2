//! The state of the explorer: a board, the pieces on offer, and the player's choices.

use std::sync::{Arc, OnceLock};

use super::catalogue::Catalogue;
use super::choices::{ExplorerChoices, Topic};
use super::invention::{Invention, Symmetry};
use super::knights_tour::{KnightsTour, find_knights_tour};
use super::stride::Stride;
use crate::rules::{Cell, Kind, Piece, Player, Variant};

/// The most typed pieces that stay on offer. One more pushes out the oldest.
const MAX_TYPED_PIECES: usize = 3;

/// The shell that is shown at first. The knight's targets lie in it.
const DEFAULT_SHELL: u8 = 2;

/// The pieces with which the explorer may open, in order of preference.
const OPENING_PIECES: [&str; 2] = ["unicorn", "bishop"];

/// One board that is being explored, with the player's choices on it.
#[derive(Clone, Debug)]
pub(crate) struct Explorer {
    /// The variant as the player chose it.
    pub source_variant: Arc<Variant>,
    /// The chosen variant with its platforms (small movable boards) fixed where they start, so that every
    /// cell is always there.
    pub base_variant: Arc<Variant>,
    /// The pieces on offer: those of the base variant, and more.
    pub catalogue: Catalogue,
    pub choices: ExplorerChoices,
    /// The pieces that the player has typed as vectors, the oldest first.
    typed_pieces: Vec<Stride>,
    /// The result of the search for a knight's tour, which runs when the tour is first wanted.
    knights_tour: OnceLock<Option<KnightsTour>>,
}

impl Explorer {
    /// Starts to explore a variant, or returns the reason why its catalogue cannot be made.
    ///
    /// The topic, the pieces and the options of the `previous` explorer are kept, as far as the new board
    /// has them.
    pub(crate) fn new(variant: &Arc<Variant>, previous: Option<&Explorer>) -> Result<Explorer, String> {
        let base = variant.with_fixed_platforms();
        let catalogue = Catalogue::new(&base, &[])?;

        let mut choices = default_choices(&base, &catalogue);
        if let Some(previous) = previous {
            carry_over_choices(previous, &catalogue, &mut choices);
        }

        Ok(Explorer {
            source_variant: variant.clone(),
            base_variant: base,
            catalogue,
            choices,
            typed_pieces: Vec::new(),
            knights_tour: OnceLock::new(),
        })
    }

    /// Adds a piece that the player has typed, such as `ride 2,1,0`, to the catalogue and selects it.
    ///
    /// If the text is refused, nothing changes and the error is a message for the player.
    pub(crate) fn add_typed_piece(&mut self, text: &str) -> Result<(), String> {
        let stride: Stride = text.parse()?;

        // A piece that is typed a second time moves to the end of the list.
        let mut typed_pieces = self.typed_pieces.clone();
        typed_pieces.retain(|&known| known != stride);
        typed_pieces.push(stride);
        if typed_pieces.len() > MAX_TYPED_PIECES {
            typed_pieces.remove(0);
        }
        self.catalogue = Catalogue::new(&self.base_variant, &typed_pieces)?;
        self.typed_pieces = typed_pieces;

        // The new piece is the catalogue's last. The compared piece is dropped if its number has gone to
        // the new piece, or to none.
        let new_kind = Kind(self.catalogue.entries.len() as u8 - 1);
        self.choices.kind = new_kind;
        self.choices.compared_kind = self.choices.compared_kind.filter(|&compared| compared < new_kind);
        Ok(())
    }

    /// Returns a knight's tour of the board, or `None` if the search finds none.
    pub(super) fn knights_tour(&self) -> Option<&KnightsTour> {
        self.knights_tour.get_or_init(|| find_knights_tour(&self.base_variant.board)).as_ref()
    }

    /// Returns all that stands on the board if the explored piece is of this kind: the blockers, and then
    /// that piece.
    pub(super) fn pieces_on_board(&self, kind: Kind) -> Vec<(Cell, Piece)> {
        // The blockers are pawns, or of the first kind in a variant that has no pawns.
        let variant = &self.catalogue.variant;
        let pawn_kind = variant.kinds().find(|&candidate| variant.piece(candidate).is_pawn);
        let blocker_kind = pawn_kind.unwrap_or(Kind(0));

        let mut pieces = Vec::new();
        for &(cell, owner) in &self.choices.blockers {
            pieces.push((cell, Piece::new(owner, blocker_kind)));
        }
        pieces.push((self.choices.piece_cell, Piece::new(Player::White, kind)));
        pieces
    }
}

/// Returns the choices with which the explorer opens: the reach of one piece from the middle of the board.
fn default_choices(base: &Variant, catalogue: &Catalogue) -> ExplorerChoices {
    ExplorerChoices {
        topic: Topic::default(),
        kind: opening_kind(base, catalogue),
        compared_kind: None,
        piece_cell: base.board.central_cell(),
        blockers: Vec::new(),
        new_blocker_owner: None,
        shows_lattice: false,
        shows_solid: false,
        shows_cubes: false,
        shell: DEFAULT_SHELL,
        visible_steps: 0,
        is_playing: true,
        is_piece_held: false,
        invention: Invention::default(),
        symmetry: Symmetry::All,
        adds_rides: false,
    }
}

/// Returns the one of the [`OPENING_PIECES`] with which the explorer opens, or else the variant's first kind.
///
/// A piece of the variant's own is preferred to one that only the catalogue adds.
fn opening_kind(base: &Variant, catalogue: &Catalogue) -> Kind {
    let candidates: Vec<Kind> = OPENING_PIECES.iter().filter_map(|name| catalogue.kind_named(name)).collect();
    let own_candidate = candidates.iter().find(|kind| kind.index() < base.pieces.len());
    own_candidate.or(candidates.first()).copied().unwrap_or(Kind(0))
}

/// Copies into `choices` those choices of the `previous` explorer that make sense with the new catalogue.
fn carry_over_choices(previous: &Explorer, catalogue: &Catalogue, choices: &mut ExplorerChoices) {
    let old = &previous.choices;
    let board = &catalogue.variant.board;
    if old.topic.can_be_shown_on(board) {
        choices.topic = old.topic;
    }

    // Each catalogue numbers the kinds in its own way, so they are matched by name.
    let matching_kind = |old_kind| catalogue.kind_named(&previous.catalogue.variant.piece(old_kind).name);
    if let Some(kind) = matching_kind(old.kind) {
        choices.kind = kind;
    }
    choices.compared_kind = old.compared_kind.and_then(matching_kind);

    choices.shows_lattice = old.shows_lattice && board.axes() > 2;
    choices.shows_solid = old.shows_solid && board.axes() < 4 && board.patches() == 1;
    choices.shows_cubes = old.shows_cubes;
    choices.shell = old.shell;
    choices.invention = old.invention.clone();
}
