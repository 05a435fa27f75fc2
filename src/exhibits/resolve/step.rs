//! Resolves one step of a script: sets up its game, plays its moves, and works out what it shows.

use std::sync::Arc;

use super::camera::resolve_viewpoint;
use super::explorer::resolve_explorer;
use super::highlights::{resolve_highlights, resolve_illustration};
use super::placeholders::resolve_text;
use super::task::resolve_task;
use crate::exhibits::PresentationStep;
use crate::exhibits::from_game::{MoveNumbering, move_text};
use crate::exhibits::script::ScriptStep;
use crate::exhibits::variants::{VariantRequest, VariantStore};
use crate::notation::{StartOptions, Viewpoint, play_moves, read_position};
use crate::rules::{Game, NodeId, Position};

/// A move that a step plays.
struct StepMove {
    /// The node that the move leads to.
    node: NodeId,
    /// The move as it is displayed, such as `1. Ac2–c3`.
    text: String,
}

/// Returns the steps that one step of a script shows. `previous` is the step that is shown before them.
///
/// That is one step, unless the script says `every_move`. Then each move but the last gets a plain step
/// first, and the caption and everything else come with the last.
pub(super) fn resolve_step(
    script_step: &ScriptStep,
    previous: Option<&PresentationStep>,
    variants: &mut VariantStore,
) -> Result<Vec<PresentationStep>, String> {
    let mut game = starting_game(script_step, previous, variants)?;
    let mut moves = play_own_moves(&mut game, script_step)?;
    let game = Arc::new(game);
    let viewpoint = resolve_viewpoint(script_step, previous, game.variant())?;

    let mut steps = Vec::new();
    if script_step.every_move {
        let leading_count = moves.len().saturating_sub(1);
        for leading_move in moves.drain(..leading_count) {
            // The caption of the step before stays in view until the last move.
            let caption = previous.map(|step| step.caption.clone()).unwrap_or_default();
            steps.push(PresentationStep {
                caption,
                moves: leading_move.text,
                camera: Some(viewpoint),
                ..PresentationStep::at_node(&game, leading_move.node)
            });
        }
    }
    steps.push(captioned_step(script_step, &game, moves, viewpoint)?);
    Ok(steps)
}

/// Returns the step that shows the position at the cursor of `game`, with the script's caption, highlights
/// and task. `moves` are the moves that it displays as its own.
fn captioned_step(
    script_step: &ScriptStep,
    game: &Arc<Game>,
    moves: Vec<StepMove>,
    viewpoint: Viewpoint,
) -> Result<PresentationStep, String> {
    let variant = game.variant();
    let position = game.position();

    // The task comes first, since the caption may give the length of its solution.
    let task = match &script_step.task {
        Some(script_task) => Some(resolve_task(script_task, position)?),
        None => None,
    };
    let goal = task.as_ref().map(|task| task.goal);
    let caption = resolve_text(&script_step.caption, position, goal)?;

    let highlights = resolve_highlights(&script_step.show, position)?;
    let illustration = resolve_illustration(script_step, variant)?;
    let explorer = match &script_step.explore {
        Some(script_explorer) => Some(Arc::new(resolve_explorer(script_explorer, variant)?)),
        None => None,
    };

    let move_texts: Vec<_> = moves.into_iter().map(|step_move| step_move.text).collect();
    Ok(PresentationStep {
        caption,
        moves: move_texts.join(" "),
        camera: Some(viewpoint),
        highlights,
        task,
        illustration,
        explorer,
        script_task: script_step.task.clone(),
        ..PresentationStep::at_node(game, game.current())
    })
}

/// Returns the game as it stands before the step's own moves.
fn starting_game(
    script_step: &ScriptStep,
    previous: Option<&PresentationStep>,
    variants: &mut VariantStore,
) -> Result<Game, String> {
    let mut game = if let Some(request) = VariantRequest::from_step(script_step) {
        let variant = variants.get_or_build(&request)?;
        Game::new(Position::start(&variant))
    } else if let Some(previous) = previous {
        previous.game()
    } else if script_step.illustration.is_some() {
        // The illustration hides the board, so any game will do.
        StartOptions::default().new_game()?
    } else {
        return Err("name a `variant` in the first step".into());
    };

    if let Some(text) = &script_step.position {
        let position = read_position(game.variant(), text).map_err(|error| error.to_string())?;
        game = Game::new(position);
    }
    for moves in &script_step.earlier_moves {
        play_moves(&mut game, "earlier_moves", moves)?;
    }
    Ok(game)
}

/// Plays the step's `moves` from the cursor of `game`, and returns them as they are displayed.
fn play_own_moves(game: &mut Game, script_step: &ScriptStep) -> Result<Vec<StepMove>, String> {
    let start = game.current();
    let text = script_step.moves.as_deref().unwrap_or_default();
    if !text.is_empty() {
        play_moves(game, "moves", text)?;
    }

    let mut new_nodes: Vec<_> = game.ancestry(game.current()).take_while(|&node| node != start).collect();
    new_nodes.reverse();

    // A move is written from the position before it, so the cursor walks along the moves once more.
    game.go_to(start);
    let mut moves = Vec::new();
    for node in new_nodes {
        let is_first_of_step = script_step.every_move || moves.is_empty();
        let numbering =
            if is_first_of_step { MoveNumbering::Always } else { MoveNumbering::OnlyAtStartOfRound };
        moves.push(StepMove { node, text: move_text(game, node, numbering) });
        game.go_to(node);
    }
    Ok(moves)
}
