//! Compiling the merged rules of a variant file into a [`Variant`].
//!
//! Each file here reads one part of the rules, and checks that it fits the parts that were read before it:
//!
//! - `lattice`, `seams`, `plates`, `shape` and `colours`: the board.
//! - `pieces`, `moves` and `vectors`: the kinds of piece and how they move.
//! - `armies`, `start_pieces` and `piece_letters`: the players and their pieces.
//! - `game_rules`, `promotions`, `castling`, `transfer` and `platforms`: the other rules of play.
//! - `regions`: the notation for sets of cells, which many fields use.
//! - `directions`: the table of steps, which is built once everything has been read.
//!
//! Two `Board`s are in use. The *lattice* is the full grid that `size` describes, and a file names cells in
//! it. The *board* has only the cells that the game is played on, numbered afresh. The two differ only if the
//! file has `missing` or `plates`.

mod armies;
mod castling;
mod colours;
mod directions;
mod game_rules;
mod lattice;
mod moves;
mod piece_letters;
mod pieces;
mod plates;
mod platforms;
mod promotions;
mod regions;
mod seams;
mod shape;
mod start_pieces;
mod transfer;
mod vectors;

pub(super) use lattice::read_lattice;

use std::sync::Arc;

use super::{Definition, FieldReader, Node};
use crate::rules::movegen::attack_tables::AttackTables;
use crate::rules::movegen::pins;
use crate::rules::variant::{About, VariantOption};
use crate::rules::{Board, PieceType, Position, Variant};

/// The most axes that a board can have: files, ranks, levels and stacks of levels, in this order.
const AXIS_COUNT: usize = 4;
/// The index of the file in a step or in a cell's coordinates.
const FILE_AXIS: usize = 0;
/// The index of the rank in a step or in a cell's coordinates.
const RANK_AXIS: usize = 1;
/// The index of the level in a step or in a cell's coordinates.
const LEVEL_AXIS: usize = 2;
/// The index of the stack in a step or in a cell's coordinates.
const STACK_AXIS: usize = 3;

/// The merged rules, together with the parts of the variant that the armies and the later fields refer to.
#[derive(Clone, Copy)]
struct Context<'a> {
    rules: &'a Node,
    /// The full grid, in which the file names its cells.
    lattice: &'a Board,
    /// The cells that the game is played on.
    board: &'a Board,
    pieces: &'a [PieceType],
}

/// Compiles the merged `rules` into a variant whose start position can be played.
///
/// Returns `None` if `reader` holds any fault by the end, whether it was found here or earlier.
pub(super) fn compile_variant(
    reader: &mut FieldReader,
    rules: &Node,
    definition: Definition,
    about: About,
    options: Vec<VariantOption>,
) -> Option<Arc<Variant>> {
    reader.inheriting_file = Some(rules.location.clone());

    let mut variant = read_variant(reader, rules, definition, about, options)?;
    variant.attack_tables = AttackTables::new(&variant);
    variant.pins_suffice = can_rely_on_pins(&variant);
    variant.is_plain = is_plain(&variant);

    let variant = Arc::new(variant);
    check_start_position(reader, rules, &variant);
    if reader.faults.is_empty() { Some(variant) } else { None }
}

/// Reads every part of a variant. The attack tables and the flags for the move generator are left for the
/// caller to fill in, since they are worked out from the variant as a whole.
fn read_variant(
    reader: &mut FieldReader,
    rules: &Node,
    definition: Definition,
    mut about: About,
    options: Vec<VariantOption>,
) -> Option<Variant> {
    let players = game_rules::read_players(reader, rules);
    let order_of_play = game_rules::read_turn_order(reader, rules, players);
    about.family = reader.read_prose(rules.get("family"));
    let chess_set_in_rules = reader.read_prose(rules.get("chess_set"));
    about.chess_set = definition.chess_set.clone().or(chess_set_in_rules);

    // The pieces and the game rules are read even without a lattice, so that their faults are reported too.
    let lattice = read_lattice(reader, rules, players.len());
    let mut pieces = pieces::read_pieces(reader, rules, lattice.as_ref());
    let game_rules = game_rules::read_game_rules(reader, rules, players.len(), &pieces);
    regions::check_named_regions(reader, rules, lattice.as_ref());

    let lattice = lattice?;
    let board = plates::read_board(reader, rules, &lattice)?;
    let context = Context { rules, lattice: &lattice, board: &board, pieces: &pieces };
    let shape = shape::read_shape(reader, rules, &board);
    let cell_colours = colours::read_cell_colours(reader, context);
    let transfer = transfer::read_transfer(reader, context).unwrap_or_default();

    let mut armies = armies::read_armies(reader, context, players);
    let platform_rules = platforms::read_platform_rules(reader, context, &armies).unwrap_or_default();
    let promotions = promotions::read_promotions(reader, context, &armies);
    let castles = castling::read_castles(reader, context, &armies).unwrap_or_default();
    if !reader.faults.is_empty() {
        return None;
    }

    promotions.apply_to(&mut pieces, &mut armies);
    let steps = directions::build_step_table(reader, rules, &board, &pieces)?;
    directions::assign_directions(&mut pieces, &steps);
    let has_freezing = pieces.iter().any(|piece| !piece.freeze_offsets.is_empty());

    Some(Variant {
        definition,
        about,
        options,
        board,
        shape,
        pieces,
        armies,
        turn_order: order_of_play,
        promotions: promotions.all,
        game_rules,
        transfer,
        platform_rules,
        cell_colours,
        has_freezing,
        castles,
        steps,
        pins_suffice: false,
        is_plain: false,
        attack_tables: AttackTables::default(),
    })
}

/// Returns whether pins and check masks are enough to decide which moves of the variant are legal.
fn can_rely_on_pins(variant: &Variant) -> bool {
    // Among three players, any capture may remove a piece that freezes an attacker of the king.
    let capture_may_free_attacker = variant.has_freezing && variant.players().len() > 2;
    variant.unsupported_mechanism(pins::MECHANISMS).is_none() && !capture_may_free_attacker
}

/// Returns whether the variant has none of the rules for which the move generator makes extra tests.
fn is_plain(variant: &Variant) -> bool {
    let needs_extra_tests = variant.has_freezing
        || variant.has_platforms()
        || variant.board.is_projected()
        || variant.game_rules.has_forced_capture
        || variant.pieces.iter().any(|piece| piece.captures_remotely);
    !needs_extra_tests
}

/// Reports a fault unless the start position is legal and White has a move in it.
fn check_start_position(reader: &mut FieldReader, rules: &Node, variant: &Arc<Variant>) {
    let location = rules.location_of("army");
    match Position::checked_start(variant) {
        Ok(start) => {
            if start.legal_moves().is_empty() {
                reader.report(location, "White has no move at the start");
            }
        }
        Err(problems) => {
            for problem in problems {
                reader.report(location, format!("the start cannot be played: {}", problem.explain(variant)));
            }
        }
    }
}
