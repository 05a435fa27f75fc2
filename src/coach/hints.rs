//! Hints, which give the engine's best move away in three steps: the idea, the piece, and the whole move.

use super::move_text::describe_move;
use super::tactic::{Motif, Tactic};
use crate::aids::{Threat, position_after, threats_against};
use crate::diagram::{Explanation, Mark};
use crate::engine::Line;
use crate::layout::Location;
use crate::models::Rgb;
use crate::notation::{NotationStyle, describe_piece};
use crate::rules::{Move, Origin, Position};
use crate::text::capitalised;

/// How many steps a hint has. The last one shows the whole move.
pub(crate) const HINT_STEPS: u8 = 3;

/// The step that gives only the idea.
const IDEA_STEP: u8 = 1;

/// The step that also says which piece to move.
const PIECE_STEP: u8 = 2;

/// The opacity of the tint under the piece to move, from 0 to 1.
const PIECE_TINT_OPACITY: f32 = 0.6;

/// The weight of the arrow that shows the move, from 0 to 1.
const MOVE_ARROW_WEIGHT: f32 = 1.0;

/// Returns a hint at the first move of `line`, or `None` if the line has no move.
///
/// `step` says how much to give away, from 1 to [`HINT_STEPS`].
pub(crate) fn hint(
    position: &Position,
    line: &Line,
    step: u8,
    style: NotationStyle,
    colour: Rgb,
) -> Option<Explanation> {
    let &mv = line.moves.first()?;
    let tactic = Tactic::find(position, line);
    let idea = || describe_idea(position, mv, tactic.as_ref(), style);

    let explanation = match step {
        ..=IDEA_STEP => Explanation { text: idea(), marks: Vec::new() },
        PIECE_STEP => hint_at_piece(position, mv, &idea(), style, colour),
        _ => show_whole_move(position, mv, tactic.as_ref(), style, colour),
    };
    Some(explanation)
}

/// Says what to look for, without saying which piece makes `mv` or where it goes.
fn describe_idea(position: &Position, mv: Move, tactic: Option<&Tactic>, style: NotationStyle) -> String {
    if let Some(tactic) = tactic {
        return match tactic.motif {
            Motif::Mate(moves) => format!("You have {} in {moves}.", tactic.name()),
            _ => format!("Look for {}.", tactic.name()),
        };
    }
    if position.in_check(position.turn()) {
        return "You are in check. Look at every way out.".into();
    }
    if let Some(threat) = greatest_threat_parried(position, mv) {
        let piece = describe_piece(position, threat.victim, style);
        return format!("{} is threatened.", capitalised(&piece));
    }
    if position.captured_by(mv).is_some() {
        return "Look at the captures.".into();
    }
    if gives_check(position, mv) {
        return "Look at the checks.".into();
    }
    "The computer would make a quiet move. Which piece could do more?".into()
}

/// Returns the greatest of the threats against the player to move that are gone after `mv`.
fn greatest_threat_parried(position: &Position, mv: Move) -> Option<Threat> {
    let player = position.turn();
    let remaining_threats = threats_against(&position_after(position, mv), player);
    let is_still_threatened = |cell| remaining_threats.iter().any(|threat| threat.victim == cell);

    // Nothing is parried by a move to a cell where the moved piece can be won.
    if is_still_threatened(mv.to()) {
        return None;
    }
    threats_against(position, player)
        .into_iter()
        .filter(|threat| !is_still_threatened(threat.victim))
        .max_by_key(|threat| threat.gain)
}

/// Returns whether any opponent is in check after `mv`.
fn gives_check(position: &Position, mv: Move) -> bool {
    let after_move = position_after(position, mv);
    let mut opponents = position.remaining_players().filter(|&other| other != position.turn());
    opponents.any(|opponent| after_move.in_check(opponent))
}

/// Repeats the idea, and adds which piece or platform makes `mv`.
fn hint_at_piece(
    position: &Position,
    mv: Move,
    idea: &str,
    style: NotationStyle,
    colour: Rgb,
) -> Explanation {
    let variant = position.variant();
    match mv.from() {
        Origin::Cell(from) => {
            let text = format!("{idea} Move {}.", describe_piece(position, from, style));
            let tint = Mark::Tint(Location::Cell(from), colour, PIECE_TINT_OPACITY);
            Explanation { text, marks: vec![tint, Mark::Ring(from, colour)] }
        }
        Origin::Reserve(kind) => {
            let text = format!("{idea} Place the {}.", variant.piece(kind).name);
            Explanation { text, marks: Vec::new() }
        }
        Origin::Platform(plate) => {
            let place = &variant.board.plate(plate).name;
            let text = format!("{idea} Move the {} on {place}.", variant.platform_name());
            Explanation { text, marks: Vec::new() }
        }
    }
}

/// Describes and draws `mv`, and the tactic that it starts, if any.
fn show_whole_move(
    position: &Position,
    mv: Move,
    tactic: Option<&Tactic>,
    style: NotationStyle,
    colour: Rgb,
) -> Explanation {
    match tactic {
        Some(tactic) => {
            let text = capitalised(&tactic.describe(style)) + ".";
            Explanation { text, marks: tactic.marks(colour) }
        }
        None => {
            let text = capitalised(&describe_move(position, mv, style)) + ".";
            Explanation { text, marks: vec![Mark::for_move(position, mv, colour, MOVE_ARROW_WEIGHT)] }
        }
    }
}
