//! A variant with its options chosen: checked, compiled and immutable.

mod about;
pub(super) mod format;
mod game_rules;
mod mechanism;
mod move_rule;
mod piece_type;
mod platform_rules;
mod transfer;

pub(crate) use about::{About, OptionChoice, Preset, Provenance, VariantOption};
pub(crate) use game_rules::{GameRules, Goal, MateRule};
pub(crate) use mechanism::Mechanism;
pub(crate) use move_rule::{Facing, Modality, MoveRule, Region, When};
pub(crate) use piece_type::PieceType;

pub(in crate::rules) use platform_rules::{Deferral, PlatformRules};

use crate::rules::board::step_table::StepTable;
use crate::rules::movegen::attack_tables::AttackTables;
use crate::rules::movegen::castling::Castle;
use crate::rules::{Board, Cell, Choices, Definition, Kind, Piece, Player};

/// The rules of one game, with its options chosen. It never changes, and positions share it.
#[derive(Debug)]
pub struct Variant {
    /// The files that it was made from, to make it again with other options.
    pub(crate) definition: Definition,
    pub(crate) about: About,
    pub(crate) options: Vec<VariantOption>,
    pub(crate) board: Board,
    pub(crate) shape: Option<SurfaceShape>,
    pub(crate) pieces: Vec<PieceType>,
    /// Indexed by player.
    pub(crate) armies: Vec<Army>,
    pub(crate) order: Vec<Player>,
    /// Every kind that some piece may become.
    pub(crate) promotions: Vec<Kind>,
    pub(crate) game_rules: GameRules,
    transfer: transfer::Transfer,
    pub(in crate::rules) platform_rules: PlatformRules,
    /// By cell: its colour as `0xrrggbb`, where the variant gives one.
    pub(crate) cell_colours: Vec<Option<u32>>,
    /// Whether any kind freezes.
    pub(in crate::rules) has_freezing: bool,
    /// Whether pins and check masks decide legality, or each move must be tested by its edits.
    pub(in crate::rules) pins_suffice: bool,
    /// It has no freezing, platforms, projection, or forced or remote captures, so the generator need not ask.
    pub(in crate::rules) is_plain: bool,
    pub(in crate::rules) castles: Vec<Castle>,
    pub(in crate::rules) steps: StepTable,

    pub(in crate::rules) attack_tables: AttackTables,
}

/// The form that a board of three patches takes in space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SurfaceShape {
    Dome,
    Hub,
    Pretzel { twisted: bool, slit: bool },
}

/// One player's part of the rules.
#[derive(Debug)]
pub(crate) struct Army {
    pub name: String,
    /// As `0xrrggbb`, if the variant gives one.
    pub colour: Option<u32>,
    pub start: Vec<(Cell, Kind)>,
    pub reserve: Vec<Kind>,
    /// By cell: the promotion zone of the pieces that have none of their own.
    pub promotes: Vec<bool>,
    /// By cell, since on a board of several patches "forward" depends on where one stands.
    pub facing: Vec<Facing>,
    /// By cell: the one of the whole lattice that lies for White as this one does for the player.
    as_white: Vec<Cell>,
}

impl Variant {
    /// That of a built-in variant, or the name of its file without the ending.
    pub fn id(&self) -> &str {
        self.definition.id()
    }

    /// The value of every option, defaults included.
    pub(crate) fn choices(&self) -> Choices {
        let pair = |option: &VariantOption| (option.key.clone(), option.choices[option.chosen].key.clone());
        self.options.iter().map(pair).collect()
    }

    /// Two or three.
    pub fn players(&self) -> &'static [Player] {
        &Player::ALL[..self.armies.len()]
    }

    pub(crate) fn army(&self, player: Player) -> &Army {
        &self.armies[player.index()]
    }

    /// What the variant calls a player. Files know him by [`Player::name`].
    pub(crate) fn player_name(&self, player: Player) -> &str {
        self.armies.get(player.index()).map_or(player.name(), |army| &army.name)
    }

    pub(crate) fn piece(&self, kind: Kind) -> &PieceType {
        &self.pieces[kind.index()]
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        (0..self.pieces.len() as u8).map(Kind)
    }

    pub(crate) fn kind_lettered(&self, letter: char) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind).letter == letter)
    }

    pub(crate) fn king(&self) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind).royal)
    }

    /// A king who can be taken: the only vital kind, of which each player starts with one.
    pub(crate) fn sole_vital_kind(&self) -> Option<Kind> {
        let mut vital = self.kinds().filter(|&kind| self.piece(kind).vital);
        let kind = vital.next().filter(|_| vital.next().is_none())?;
        let has_one = |army: &Army| army.start.iter().filter(|start| start.1 == kind).count() == 1;
        self.armies.iter().all(has_one).then_some(kind)
    }

    /// Whether a game from the start can hold a piece of this kind.
    pub(crate) fn is_in_play(&self, kind: Kind) -> bool {
        let holds = |army: &Army| army.reserve.contains(&kind) || army.start.iter().any(|&(_, k)| k == kind);
        self.promotions.contains(&kind) || self.armies.iter().any(holds)
    }

    pub(crate) fn has_reserves(&self) -> bool {
        self.game_rules.recruit || self.armies.iter().any(|army| !army.reserve.is_empty())
    }

    pub(crate) fn has_castling(&self) -> bool {
        !self.castles.is_empty()
    }

    /// Whether the cell lies in its promotion zone, where a platform may yet defer the promotion.
    pub(crate) fn promotes(&self, piece: Piece, cell: Cell) -> bool {
        let (piece_type, army) = (self.piece(piece.kind), self.army(piece.owner));
        !piece_type.promotions.is_empty()
            && match &piece_type.promotion_zone {
                None => army.promotes[cell.index()],
                zone => army.is_within(zone, cell),
            }
    }

    pub(crate) fn next_after(&self, player: Player) -> Player {
        let seat = self.order.iter().position(|&p| p == player).unwrap_or(0);
        *self.order.get(seat + 1).unwrap_or(&self.order[0])
    }

    /// The piece as it stands on `cell` if it has never moved: with first-move rights only where
    /// the game starts such a piece, and only if some rule asks.
    pub(crate) fn fresh(&self, owner: Player, kind: Kind, cell: Cell) -> Piece {
        let piece = self.piece(kind);
        let matters = piece.move_rules.iter().any(|move_rule| move_rule.when != When::Always)
            || piece.double_step
            || self.castles.iter().any(|castle| castle.king == cell || castle.rook == cell);
        Piece { owner, kind, unmoved: matters && self.army(owner).start.contains(&(cell, kind)) }
    }
}
