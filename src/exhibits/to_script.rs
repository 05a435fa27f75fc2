//! Turns a step that is shown back into a step of a script, so that it can be saved in an exhibit.

use super::script::{ScriptExplorer, ScriptStep, Show};
use super::variants::VariantRequest;
use super::{Highlights, PresentationStep};
use crate::explorer::Explorer;
use crate::notation::{machine_text, write_position};
use crate::rules::{Brush, Drawing, Game, Player, Position, Variant};

impl PresentationStep {
    /// Returns a script's step that shows the same as this one, and needs neither an earlier step nor
    /// a variant's file. Of the game it keeps only the last move.
    pub(crate) fn to_standalone_script(&self) -> ScriptStep {
        if let Some(unresolved) = &self.stands_in_for {
            return unresolved.to_standalone_script();
        }

        let game = self.game();
        let variant = game.variant();
        let request = VariantRequest::for_variant(variant);
        let mut step = ScriptStep {
            variant: Some(request.id),
            variant_texts: request.carried_texts,
            options: request.options,
            set: request.chess_set,
            practice: request.is_practice,
            show: highlights_to_script(variant, &self.highlights),
            illustration: self.illustration.clone(),
            explore: self.explorer.as_deref().map(explorer_to_script),
            task: self.script_task.clone(),
            ..ScriptStep::default()
        };

        record_position_and_last_move(&mut step, &game);
        if self.illustration.is_none() {
            step.view = self.camera.map(|camera| camera.to_settings());
        }
        step.set_caption(&self.caption);
        step
    }
}

/// Writes into `step` the move that led to the game's cursor, and the position before that move.
/// If there is no such move, it writes only the position at the cursor.
fn record_position_and_last_move(step: &mut ScriptStep, game: &Game) {
    let variant = game.variant();

    let mut starting_position = game.position().clone();
    if let Some((last_move, position_before)) = game.moves_latest_first().next() {
        step.moves = Some(machine_text(variant, last_move));
        starting_position = position_before;
    }

    // A step that gives no position starts from the variant's own.
    if starting_position != Position::start(variant) {
        step.position = Some(write_position(&starting_position));
    }
}

/// Returns the `show` list of a step with these highlights.
fn highlights_to_script(variant: &Variant, highlights: &Highlights) -> Vec<Show> {
    let mut shows = Vec::new();
    for drawing in &highlights.drawings {
        shows.push(drawing_to_script(variant, drawing));
    }
    for &cell in &highlights.show_moves_from {
        shows.push(Show::Reach(variant.board.display_name(cell)));
    }
    if highlights.shows_flight_cells {
        shows.push(Show::Net);
    }
    if highlights.shows_unicorn_colours {
        shows.push(Show::FourColours);
    }
    if highlights.shows_endgame_table {
        shows.push(Show::EndgameTable);
    }
    shows
}

/// Returns the entry of a `show` list for an arrow or a circle. A script has one colour for circles,
/// and two for arrows.
fn drawing_to_script(variant: &Variant, drawing: &Drawing) -> Show {
    let from = variant.board.display_name(drawing.from);
    let to = variant.board.display_name(drawing.to);
    if from == to {
        Show::Mark(to)
    } else if drawing.brush == Brush::Red {
        Show::Threat(from, to)
    } else {
        Show::Arrow(from, to)
    }
}

/// Returns what has been chosen in the explorer, with names in place of pieces and cells.
fn explorer_to_script(explorer: &Explorer) -> ScriptExplorer {
    let variant = &explorer.catalogue.variant;
    let choices = &explorer.choices;
    let shows_every_step = choices.visible_steps >= explorer.step_count();

    ScriptExplorer {
        topic: choices.topic,
        piece: Some(variant.piece(choices.kind).name.clone()),
        at: Some(variant.board.display_name(choices.piece_cell)),
        rival: choices.compared_kind.map(|rival| variant.piece(rival).name.clone()),
        // The piece that is explored is always White's.
        friends: blocker_cell_names(explorer, Player::White),
        foes: blocker_cell_names(explorer, Player::Black),
        lattice: choices.shows_lattice,
        solid: choices.shows_solid,
        cubes: choices.shows_cubes,
        shell: choices.shell,
        steps: if shows_every_step { None } else { Some(choices.visible_steps) },
        invention: choices.invention.clone(),
    }
}

/// Returns the cells on which pieces of `player` stand in the explored piece's way, such as `Aa1 Bb2`.
fn blocker_cell_names(explorer: &Explorer, player: Player) -> String {
    let board = &explorer.catalogue.variant.board;
    let mut names = Vec::new();
    for &(cell, owner) in &explorer.choices.blockers {
        if owner == player {
            names.push(board.display_name(cell));
        }
    }
    names.join(" ")
}
