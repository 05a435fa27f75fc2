//! The board, the piece and the topic that are being explored.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Catalogue, Invention, KnightsTour, Stride, Symmetry, knights_tour};
use crate::rules::{Board, Cell, Kind, Piece, Player, Variant};

const MOST_TYPED: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Topic {
    #[default]
    Reach,
    Shells,
    Pawns,
    Distance,
    Mobility,
    Tour,
    /// Of a rider on a glued board.
    Ways,
    Rim,
    Make,
}

impl Topic {
    pub(crate) fn fits(self, board: &Board) -> bool {
        match self {
            Topic::Ways | Topic::Rim => board.axes() == 2,
            Topic::Make => {
                !board.has_seams() && !board.is_projected() && board.patches() == 1 && board.axes() < 4
            }
            _ => true,
        }
    }
}

/// What the player has chosen, on whatever board.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ExplorerChoices {
    pub topic: Topic,
    pub kind: Kind,
    pub rival: Option<Kind>,
    pub at: Cell,
    pub blockers: Vec<(Cell, Player)>,
    /// A click places a blocker of this side, or else moves the piece.
    pub placing: Option<Player>,
    pub lattice: bool,
    pub solid: bool,
    pub cubes: bool,
    /// 0 for all three.
    pub shell: u8,
    /// How many steps of a tour or a way are shown, and whether more are coming.
    pub steps: usize,
    pub touring: bool,
    pub held: bool,
    pub invention: Invention,
    /// What a click adds to the invention.
    pub symmetry: Symmetry,
    pub rides: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Explorer {
    /// The variant as it was chosen, and as it is explored: with its platforms fixed.
    pub source: Arc<Variant>,
    pub base: Arc<Variant>,
    pub catalogue: Catalogue,
    pub choices: ExplorerChoices,
    typed: Vec<Stride>,
    /// Searched for when it is first wanted.
    pub tour: std::sync::OnceLock<Option<KnightsTour>>,
}

impl Explorer {
    /// Keeps the topic and the pieces of `before`, as far as the board has them.
    pub(crate) fn new(base: &Arc<Variant>, before: Option<&Explorer>) -> Result<Explorer, String> {
        let (source, base) = (base.clone(), &base.with_fixed_platforms());
        let catalogue = Catalogue::new(base, &[])?;
        let same = |kind: Kind| catalogue.named(&before?.catalogue.variant.piece(kind).name);
        let kind = before.and_then(|old| same(old.choices.kind)).or_else(|| {
            ["unicorn", "bishop"]
                .into_iter()
                .filter_map(|name| catalogue.named(name))
                .min_by_key(|kind| kind.index() >= base.pieces.len())
        });
        let choices = ExplorerChoices {
            topic: before
                .map(|old| old.choices.topic)
                .filter(|topic| topic.fits(&base.board))
                .unwrap_or_default(),
            kind: kind.unwrap_or(Kind(0)),
            rival: before.and_then(|old| same(old.choices.rival?)),
            at: base.board.middle(),
            blockers: Vec::new(),
            placing: None,
            lattice: before.is_some_and(|old| old.choices.lattice) && base.board.axes() > 2,
            solid: before.is_some_and(|old| old.choices.solid)
                && base.board.axes() < 4
                && base.board.patches() == 1,
            shell: before.map_or(2, |old| old.choices.shell),
            cubes: before.is_some_and(|old| old.choices.cubes),
            steps: 0,
            touring: true,
            held: false,
            invention: before.map(|old| old.choices.invention.clone()).unwrap_or_default(),
            symmetry: Symmetry::All,
            rides: false,
        };
        Ok(Explorer {
            source,
            base: base.clone(),
            catalogue,
            choices,
            typed: Vec::new(),
            tour: Default::default(),
        })
    }

    /// Adds a piece that the player has typed, and takes it up.
    pub(crate) fn invent(&mut self, text: &str) -> Result<(), String> {
        let stride: Stride = text.parse()?;
        let mut typed: Vec<_> =
            self.typed.iter().copied().filter(|&known| known != stride).chain([stride]).collect();
        typed.drain(..typed.len().saturating_sub(MOST_TYPED));
        self.catalogue = Catalogue::new(&self.base, &typed)?;
        let last = Kind(self.catalogue.entries.len() as u8 - 1);
        (self.typed, self.choices.kind, self.choices.rival) =
            (typed, last, self.choices.rival.filter(|&rival| rival < last));
        Ok(())
    }

    pub(crate) fn tour(&self) -> Option<&KnightsTour> {
        self.tour.get_or_init(|| knights_tour(&self.base.board)).as_ref()
    }

    /// The piece of this kind, among the blockers.
    pub(crate) fn pieces(&self, kind: Kind) -> Vec<(Cell, Piece)> {
        let variant = &self.catalogue.variant;
        let blocker = variant.kinds().find(|&kind| variant.piece(kind).pawn).unwrap_or(Kind(0));
        let blockers = self.choices.blockers.iter().map(|&(cell, owner)| (cell, Piece::new(owner, blocker)));
        blockers.chain([(self.choices.at, Piece::new(Player::White, kind))]).collect()
    }
}
