//! The sentences of a drill: what a question asks, and the correction after a wrong answer.

use super::{DrillTask, Question};
use crate::aids::{describe_pieces, position_after};
use crate::notation::{NotationStyle, cell_name, describe_piece};
use crate::rules::Position;
use crate::text::{capitalised, counted};

impl Question {
    /// Returns the text that tells the player what to do.
    pub(crate) fn prompt(&self, style: NotationStyle) -> String {
        let name_of = |cell| cell_name(&self.variant, cell, style);

        match &self.task {
            DrillTask::Name { cell, offered } if offered.is_empty() => format!("Click {}.", name_of(*cell)),
            DrillTask::Name { .. } => "What is the marked cell called?".into(),
            DrillTask::Attackers { position, cell, attackers } => {
                let count = attackers.len();
                let colours = opponents_colours(position);
                format!("{count} {colours} pieces attack {}. Click them all.", name_of(*cell))
            }
            DrillTask::SafeCell { position, from, .. } => {
                format!("Where can {} go, and not be taken?", describe_piece(position, *from, style))
            }
            DrillTask::Route { piece, shortest } => {
                let piece_name = &self.variant.piece(piece.kind).name;
                let move_count = shortest.len() - 1;
                let goal = name_of(shortest[move_count]);
                let moves = counted(move_count, "move");
                format!("Bring the {piece_name} to {goal} in {moves}. Click each cell on its way.")
            }
        }
    }

    /// Returns what to tell the player after a wrong answer, or `None` if the question is still open or was
    /// answered correctly.
    pub(crate) fn correction(&self, style: NotationStyle) -> Option<String> {
        let was_wrong = self.is_correct == Some(false);
        if !was_wrong {
            return None;
        }
        let wrong_cell = *self.answers.last()?;
        let name_of = |cell| cell_name(&self.variant, cell, style);

        let text = match &self.task {
            DrillTask::Name { offered, .. } if offered.is_empty() => {
                format!("That is {}.", name_of(wrong_cell))
            }
            DrillTask::Name { cell, .. } => format!("It is {}.", name_of(*cell)),
            DrillTask::Attackers { position, attackers, .. } => {
                let wrong_piece = describe_piece(position, wrong_cell, style);
                let right_pieces = describe_pieces(position, attackers, style);
                format!("Not {wrong_piece}. They are {right_pieces}.")
            }
            DrillTask::SafeCell { position, moves, .. } => {
                let (wrong_move, capturers) = moves.iter().find(|(mv, _)| mv.to() == wrong_cell)?;
                let after_move = position_after(position, *wrong_move);
                let capturer = describe_piece(&after_move, *capturers.first()?, style);
                format!("{} could take it there.", capitalised(&capturer))
            }
            DrillTask::Route { shortest, .. } => {
                let names: Vec<_> = shortest.iter().map(|&cell| name_of(cell)).collect();
                format!("One way is {}.", names.join("–"))
            }
        };
        Some(text)
    }
}

/// Names the opponents of the player to move in lower case: "black", or "red or black" among three.
fn opponents_colours(position: &Position) -> String {
    let opponents = position.remaining_players().filter(|&player| player != position.turn());
    let names: Vec<_> =
        opponents.map(|player| position.variant().player_name(player).to_lowercase()).collect();
    names.join(" or ")
}
