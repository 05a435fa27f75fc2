//! The rules of one game as data: a [`Variant`], compiled from a variant file with its options chosen.
//!
//! A variant has been checked, and never changes. No code asks for a variant's name to decide how the game
//! is played; it looks at these types:
//!
//! - `about`: the description of the variant, and the options that it offers.
//! - `piece_type` and `move_rule`: the kinds of piece and how they move.
//! - `army`, `facing` and `region`: each player's pieces, forward direction and parts of the board.
//! - `game_rules`: the goal, and other rules that belong to no one piece.
//! - `platform_rules` and `transfer`: boards that move, and pieces that pass on after moving.
//! - `mechanism`: which special rules a variant uses, for code that supports only some of them.
//!
//! The folder `format` reads variant files, and is the only code that creates a `Variant`.

mod about;
mod army;
mod facing;
pub(super) mod format;
mod game_rules;
mod mechanism;
mod move_rule;
mod piece_type;
mod platform_rules;
mod region;
mod transfer;

pub(crate) use about::{About, OptionChoice, Preset, Provenance, VariantOption};
pub(crate) use army::Army;
pub(crate) use facing::Facing;
pub(crate) use game_rules::{GameRules, Goal, MateRule};
pub(crate) use mechanism::Mechanism;
pub(crate) use move_rule::{Modality, MoveRule, When};
pub(crate) use piece_type::PieceType;
pub(crate) use region::Region;

pub(in crate::rules) use platform_rules::{Deferral, PlatformRules};

use crate::rules::board::step_table::StepTable;
use crate::rules::movegen::attack_tables::AttackTables;
use crate::rules::movegen::castling::Castle;
use crate::rules::{Board, Cell, Choices, Definition, Kind, Piece, Player};
use transfer::Transfer;

/// The rules of one game, with its options chosen. A variant never changes, and positions share it.
#[derive(Debug)]
pub struct Variant {
    /// The files that the variant was built from, kept so that it can be built again with other options.
    pub(crate) definition: Definition,
    pub(crate) about: About,
    /// The options that the variant offers, each with the choice that is in effect.
    pub(crate) options: Vec<VariantOption>,
    pub(crate) board: Board,
    /// The curved surface on which the board is shown, or `None` if it is shown as flat levels.
    pub(crate) shape: Option<SurfaceShape>,
    /// The kinds of piece, indexed by [`Kind`].
    pub(crate) pieces: Vec<PieceType>,
    /// The players' armies, indexed by [`Player`].
    pub(crate) armies: Vec<Army>,
    /// The players in the order in which they move, White first.
    pub(crate) turn_order: Vec<Player>,
    /// Every kind that some piece may promote to, the most valuable first.
    pub(crate) promotions: Vec<Kind>,
    pub(crate) game_rules: GameRules,
    transfer: Transfer,
    pub(in crate::rules) platform_rules: PlatformRules,
    /// Each cell's colour as `0xrrggbb`, where the variant gives one. Empty if it gives none at all.
    pub(crate) cell_colours: Vec<Option<u32>>,
    /// Whether any kind of piece freezes enemy pieces.
    pub(in crate::rules) has_freezing: bool,
    /// Whether pins and check masks are enough to decide which moves are legal. If not, each move is tested
    /// by applying its changes to the board.
    pub(in crate::rules) pins_suffice: bool,
    /// Whether the variant has no freezing, platforms, projection, forced captures or remote captures, so
    /// that the move generator can skip the tests for them.
    pub(in crate::rules) is_plain: bool,
    /// The castlings of all players.
    pub(in crate::rules) castles: Vec<Castle>,
    /// Where each step that a piece can take leads, from every cell.
    pub(in crate::rules) steps: StepTable,
    /// The lookup tables for the cells that each piece attacks.
    pub(in crate::rules) attack_tables: AttackTables,
}

/// The surface that a board for three players forms in space. Each player has one patch: a flat grid of
/// cells, whose edges are glued to other edges along seams.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SurfaceShape {
    /// The usual hexagonal board, whose three patches meet in the middle.
    Dome,
    /// Three tubes that meet in the middle. Every rank is a ring.
    Hub,
    /// Three tubes or bands that meet at both ends.
    Pretzel {
        /// Whether each tube or band is given half a turn along its length.
        twisted: bool,
        /// Whether the tubes are cut open into bands, so that the ranks are not rings.
        slit: bool,
    },
}

impl Variant {
    /// Returns the id of a built-in variant, or else the name of the variant's file without its extension.
    pub fn id(&self) -> &str {
        self.definition.id()
    }

    /// Returns the choice in effect for every option, defaults included.
    pub(crate) fn choices(&self) -> Choices {
        self.options.iter().map(|option| (option.key.clone(), option.chosen_key().to_owned())).collect()
    }

    /// Returns the two or three players of the game.
    pub fn players(&self) -> &'static [Player] {
        &Player::ALL[..self.armies.len()]
    }

    /// Returns the army of a player. Panics if the variant has no such player.
    pub(crate) fn army(&self, player: Player) -> &Army {
        &self.armies[player.index()]
    }

    /// Returns what the variant calls a player, such as "Gold". Files always use [`Player::name`].
    pub fn player_name(&self, player: Player) -> &str {
        match self.armies.get(player.index()) {
            Some(army) => &army.name,
            None => player.name(),
        }
    }

    /// Returns the player who follows `player` in the order of play, even if the next player is out of the
    /// game.
    pub(crate) fn next_after(&self, player: Player) -> Player {
        let index = self.turn_order.iter().position(|&other| other == player).unwrap_or(0);
        match self.turn_order.get(index + 1) {
            Some(&next) => next,
            None => self.turn_order[0],
        }
    }

    /// Returns the moves and traits of a kind of piece.
    pub(crate) fn piece(&self, kind: Kind) -> &PieceType {
        &self.pieces[kind.index()]
    }

    /// Returns whether a move rule may repeat its step so often that only the board's rim limits it.
    pub(crate) fn is_unlimited(&self, rule: &MoveRule) -> bool {
        // Where edges are glued together, a line can be far longer than the board is wide.
        if self.board.has_seams() {
            return rule.range == MoveRule::UNLIMITED;
        }
        (0..self.board.axes()).all(|axis| usize::from(rule.range) >= self.board.extent(axis))
    }

    /// Returns every kind of piece that the variant defines.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.pieces.len() as u8).map(Kind)
    }

    /// Returns the kind of piece that is written with this capital letter.
    pub(crate) fn kind_with_letter(&self, letter: char) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind).letter == letter)
    }

    /// Returns the royal kind, which may not be left in check, or `None` in a game without check.
    pub(crate) fn king(&self) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind).is_royal)
    }

    /// Returns the kind that acts as a king that can be captured, if there is one.
    ///
    /// A kind is vital if losing the last piece of it loses the game. The kind returned is the only vital
    /// one, and each player starts with exactly one piece of it.
    pub(crate) fn sole_vital_kind(&self) -> Option<Kind> {
        let mut vital_kinds = self.kinds().filter(|&kind| self.piece(kind).is_vital);
        let kind = vital_kinds.next()?;
        if vital_kinds.next().is_some() {
            return None;
        }

        let each_player_has_one = self.armies.iter().all(|army| army.count_at_start(kind) == 1);
        if each_player_has_one { Some(kind) } else { None }
    }

    /// Returns whether a piece of this kind can appear in a game that is played from the start position.
    pub(crate) fn is_in_play(&self, kind: Kind) -> bool {
        let is_in_army = |army: &Army| army.reserve.contains(&kind) || army.count_at_start(kind) > 0;
        self.promotions.contains(&kind) || self.armies.iter().any(is_in_army)
    }

    /// Returns whether players can hold pieces off the board, either from the start or by capturing them.
    pub(crate) fn has_reserves(&self) -> bool {
        self.game_rules.has_recruitment || self.armies.iter().any(|army| !army.reserve.is_empty())
    }

    /// Returns whether the start position gives any player a right to castle.
    pub(crate) fn has_castling(&self) -> bool {
        !self.castles.is_empty()
    }

    /// Returns whether `cell` lies in the promotion zone of `piece`.
    ///
    /// In a given position, a platform above or below the cell may still defer the promotion.
    pub(crate) fn is_in_promotion_zone(&self, piece: Piece, cell: Cell) -> bool {
        let piece_type = self.piece(piece.kind);
        let army = self.army(piece.owner);

        if piece_type.promotions.is_empty() {
            false
        } else if piece_type.promotion_zone.is_some() {
            army.is_within(&piece_type.promotion_zone, cell)
        } else {
            army.is_promotion_cell[cell.index()]
        }
    }

    /// Returns a piece as it stands on `cell` if it has never moved.
    ///
    /// The piece gets first-move rights only if the game starts with such a piece on that cell, and only if
    /// some rule depends on them. Otherwise positions that play alike would not compare equal.
    pub(crate) fn never_moved_piece(&self, owner: Player, kind: Kind, cell: Cell) -> Piece {
        let piece_type = self.piece(kind);
        let first_move_matters = piece_type.move_rules.iter().any(|rule| rule.when != When::Always)
            || piece_type.has_double_step
            || self.castles.iter().any(|castle| castle.king == cell || castle.rook == cell);

        let unmoved = first_move_matters && self.army(owner).start.contains(&(cell, kind));
        Piece { owner, kind, unmoved }
    }
}
