//! Judges the cells that a player chooses in answer to a question.

use super::empty_board::destinations;
use super::{DrillTask, Question};
use crate::rules::{Cell, Move, Piece, Position};

/// What a chosen cell means for a question.
enum Answer {
    /// The cell can be no answer at all, like one that the piece cannot move to.
    Ignored,
    /// The cell is recorded, and the question needs more.
    Partial(Cell),
    /// The cell is recorded, and ends the question.
    Final { cell: Cell, is_correct: bool },
}

impl Question {
    /// Takes the cell that the player has chosen, and ends the question if that decides it.
    ///
    /// Nothing changes if the question has already ended, or if the cell can be no answer at all.
    pub(crate) fn answer(&mut self, chosen: Cell) {
        let has_ended = self.is_correct.is_some();
        if has_ended {
            return;
        }

        let answer = match &self.task {
            DrillTask::Name { cell, .. } => Answer::Final { cell: chosen, is_correct: chosen == *cell },
            DrillTask::Attackers { position, attackers, .. } => {
                self.judge_attacker(position, attackers, chosen)
            }
            DrillTask::SafeCell { position, moves, .. } => judge_safe_cell(position, moves, chosen),
            DrillTask::Route { piece, shortest } => self.judge_route_step(*piece, shortest, chosen),
        };

        match answer {
            Answer::Ignored => {}
            Answer::Partial(cell) => self.answers.push(cell),
            Answer::Final { cell, is_correct } => {
                self.answers.push(cell);
                self.is_correct = Some(is_correct);
            }
        }
    }

    /// Judges a cell that is chosen as one of `attackers`. The first wrong piece ends the question.
    fn judge_attacker(&self, position: &Position, attackers: &[Cell], chosen: Cell) -> Answer {
        let holds_enemy = position.piece_on(chosen).is_some_and(|piece| piece.owner != position.turn());
        if !holds_enemy || self.answers.contains(&chosen) {
            return Answer::Ignored;
        }
        if !attackers.contains(&chosen) {
            return Answer::Final { cell: chosen, is_correct: false };
        }

        let attackers_found = self.answers.len() + 1;
        if attackers_found == attackers.len() {
            Answer::Final { cell: chosen, is_correct: true }
        } else {
            Answer::Partial(chosen)
        }
    }

    /// Judges a cell that is chosen as the next move of `piece`. The question ends when the piece reaches the
    /// goal, or has made as many moves as the route `shortest`.
    fn judge_route_step(&self, piece: Piece, shortest: &[Cell], chosen: Cell) -> Answer {
        let start = shortest[0];
        let current_cell = self.answers.last().copied().unwrap_or(start);
        let reachable = destinations(&self.variant, piece, current_cell);

        // In a variant with transfers, the player may click where the piece moves to, or where it then ends.
        let meanings = [chosen, self.variant.after_transfer(chosen)];
        let Some(cell) = meanings.into_iter().find(|cell| reachable.contains(cell)) else {
            return Answer::Ignored;
        };

        let has_arrived = shortest.last() == Some(&cell);
        let moves_made = self.answers.len() + 1;
        let moves_allowed = shortest.len() - 1;
        if has_arrived || moves_made == moves_allowed {
            Answer::Final { cell, is_correct: has_arrived }
        } else {
            Answer::Partial(cell)
        }
    }
}

/// Judges a cell that is chosen as a safe one. `moves` has the piece's moves, each with the cells of the
/// pieces that could take it afterwards.
fn judge_safe_cell(position: &Position, moves: &[(Move, Vec<Cell>)], chosen: Cell) -> Answer {
    for (mv, capturers) in moves {
        // In a variant with transfers, the player may click where the piece moves to, or where it then ends.
        if chosen == position.target(*mv) || chosen == mv.to() {
            return Answer::Final { cell: mv.to(), is_correct: capturers.is_empty() };
        }
    }
    Answer::Ignored
}
