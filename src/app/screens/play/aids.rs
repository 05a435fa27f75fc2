//! Adds the visual aids that the player has switched on to the board of the current game.
//!
//! Some aids are always visible: the cells that a player controls, warnings of danger, and the *flight
//! cells* of a king in check, which are the cells next to it. Others appear only for the cell under the
//! pointer, such as its attackers.

use std::sync::Arc;

use crate::aids;
use crate::aids::{COLOUR_CLASSES, attack_line_marks, describe_pieces, reach_marks};
use crate::app::board::{BoardState, add_king_flight_marks, add_unicorn_colours, add_warnings, mark_threats};
use crate::app::game::CurrentGame;
use crate::app::settings::{Settings, UnicornColours};
use crate::diagram::{Explanation, Mark};
use crate::engine::SkillLevel;
use crate::layout::Location;
use crate::models::Rgb;
use crate::rules::{Cell, Elimination, Game, Outcome, Player, Position};

/// Explains to the player the marks on the flight cells of a king in check.
pub(super) const FLIGHT_CELL_LEGEND: &str =
    "A letter by the king names the piece that covers that cell, and a cross means that it is blocked.";

/// The tint of a cell that one piece controls: pale yellow.
const WEAKEST_CONTROL_TINT: Rgb = Rgb::hex(0xfbe3b0);
/// The tint of a cell that [`FULL_CONTROL`] or more pieces control: orange.
const STRONGEST_CONTROL_TINT: Rgb = Rgb::hex(0xe58a3c);
/// The number of controlling pieces beyond which a cell's tint gets no stronger.
const FULL_CONTROL: u16 = 5;

/// Adds every aid that is switched on to `state`, which describes the position that is shown.
///
/// A game that allows no help gets only the colours of the cells.
pub(super) fn add_aids(state: &mut BoardState, current: &CurrentGame, settings: &Settings) {
    let position = current.position();
    if !current.allows_help() {
        add_unicorn_colours(state, settings.aids.unicorn_colours);
        return;
    }

    add_hover_explainer(state, position, settings);
    add_unicorn_colours(state, settings.aids.unicorn_colours);

    if let Some(index) = settings.aids.control
        && let Some(&player) = position.variant().players().get(index)
    {
        mark_controlled_cells(state, position, player);
    }

    mark_dangers(state, current, settings);

    // A checkmate is explained even if the aid is off.
    let wants_flight_cells = settings.aids.net || is_checkmate(current.game());
    if wants_flight_cells && state.selected.is_none() {
        mark_flight_cells(state, position, settings);
    }
}

/// Returns the level of the game's strongest computer player, or `None` if only people play.
pub(super) fn strongest_computer(current: &CurrentGame) -> Option<SkillLevel> {
    let players = current.game().variant().players();
    players.iter().filter_map(|&player| current.session.computer_level(player)).max()
}

/// Returns whether the game is won by mate in the position that is shown, with the king still in check.
pub(super) fn is_checkmate(game: &Game) -> bool {
    let position = game.position();
    let is_won_by_mate =
        matches!(game.outcome(), Some(Outcome::Win { elimination: Elimination::Mated { .. }, .. }));
    is_won_by_mate && position.in_check(position.turn())
}

/// Tints each cell on which `player` could capture, and labels the empty ones with the number of pieces
/// that could.
fn mark_controlled_cells(state: &mut BoardState, position: &Position, player: Player) {
    let counts = aids::attack_counts(position, player);
    state.cell_colours = counts.iter().map(|&count| control_tint(count)).collect();

    for (cell, count) in position.variant().board.cells().zip(counts) {
        if count > 0 && position.piece_on(cell).is_none() {
            state.marks.push(Mark::Label(cell, count.to_string()));
        }
    }
}

/// Returns the tint of a cell that this many pieces control, or `None` if there are none.
fn control_tint(piece_count: u16) -> Option<Rgb> {
    if piece_count == 0 {
        return None;
    }
    let extra_pieces = piece_count.min(FULL_CONTROL) - 1;
    let strength = f32::from(extra_pieces) / f32::from(FULL_CONTROL - 1);
    Some(WEAKEST_CONTROL_TINT.mix(STRONGEST_CONTROL_TINT, strength))
}

/// Marks threatened pieces and unsafe targets if warnings are on, or else only the hanging pieces if that
/// aid is on.
fn mark_dangers(state: &mut BoardState, current: &CurrentGame, settings: &Settings) {
    // Each kind of opponent has its own switch. Looking it up takes a mutable reference, hence the copy.
    let mut switches = settings.warnings;
    let wants_warnings = *switches.switch_against(strongest_computer(current));

    if wants_warnings && !current.awaits_opponent() {
        add_warnings(state, current.game(), settings);
    } else if settings.aids.hanging {
        mark_threats(state, current.game(), settings);
    }
}

/// Marks the flight cells of every king in check with what keeps the king from going there.
fn mark_flight_cells(state: &mut BoardState, position: &Position, settings: &Settings) {
    for player in position.remaining_players() {
        if position.in_check(player) {
            add_king_flight_marks(state, position, player, settings);
        }
    }
}

/// Gives the board a function that explains the cell under the pointer. Explaining every cell beforehand
/// would be too expensive.
fn add_hover_explainer(state: &mut BoardState, position: &Position, settings: &Settings) {
    let selected = state.selected.and_then(Location::cell);
    let targets: Vec<Cell> = state.targets.iter().map(|target| target.cell).collect();
    let position = position.clone();
    let settings = settings.clone();

    state.explainer = Some(Arc::new(move |cell| {
        let arriving_from = if targets.contains(&cell) { selected } else { None };
        explain_cell(&position, cell, arriving_from, &settings)
    }));
}

/// Returns the text and the marks that the aids show while the pointer is over `cell`.
///
/// If `arriving_from` is given, attackers and defenders are found as if the piece there had moved to `cell`.
fn explain_cell(
    position: &Position,
    cell: Cell,
    arriving_from: Option<Cell>,
    settings: &Settings,
) -> Explanation {
    let colours = settings.mark_colours();
    let mut sentences = Vec::new();
    let mut marks = Vec::new();

    if settings.aids.unicorn_colours != UnicornColours::Off {
        sentences.push(describe_colour_class(position, cell));
    }

    if settings.aids.attackers {
        let contest = aids::attackers_and_defenders(position, cell, arriving_from);
        if !contest.attackers.is_empty() {
            let attackers = describe_pieces(position, &contest.attackers, settings.notation);
            sentences.push(format!("Attacked by {attackers}."));
        }
        if !contest.defenders.is_empty() {
            let defenders = describe_pieces(position, &contest.defenders, settings.notation);
            sentences.push(format!("Defended by {defenders}."));
        }
        marks.extend(attack_line_marks(position, &contest.attackers, cell, colours.danger));
        marks.extend(attack_line_marks(position, &contest.defenders, cell, colours.route));
    }

    let holds_enemy_piece = position.piece_on(cell).is_some_and(|piece| piece.owner != position.turn());
    if settings.aids.enemy_reach && holds_enemy_piece {
        marks.extend(reach_marks(position, cell, colours.secondary, colours));
    }

    Explanation { text: sentences.join("\n"), marks }
}

/// Returns a sentence such as "A green cell."
///
/// Ferdinand Maack, the inventor of Raumschach, coloured the cells so that a unicorn never leaves its
/// colour. The preferred colour is that of the central cell.
fn describe_colour_class(position: &Position, cell: Cell) -> String {
    let board = &position.variant().board;
    let class = aids::colour_class(board, cell);
    let (_, colour_name) = COLOUR_CLASSES[class];

    if aids::central_colour_class(board) == Some(class) {
        format!("A {colour_name} cell, Maack's preferred colour.")
    } else {
        format!("A {colour_name} cell.")
    }
}
