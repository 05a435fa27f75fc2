//! The `diagram` command, which writes a flat picture of a position as SVG, PNG or PDF.
//!
//! A diagram may also show a position that no game could have, such as a lone unicorn without kings, in order
//! to explain how a piece moves.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::args::GameArguments;
use super::failure::{Failure, bad_input, ensure_safe_to_overwrite};
use crate::aids::reach_marks;
use crate::diagram::{Diagram, Mark};
use crate::explorer;
use crate::export::{Document, diagram_with_last_move};
use crate::library::NewContents;
use crate::models::{MarkColours, Rgb};
use crate::notation::{NotationStyle, read_cell, read_setup};
use crate::rules::{Cell, Game, Player, Variant};

// The arguments of the `diagram` command.
#[derive(Debug, Args)]
pub(super) struct DiagramArguments {
    /// The file to write; it ends in .svg, .png or .pdf
    #[arg(value_name = "OUT")]
    out: PathBuf,

    #[command(flatten)]
    game: GameArguments,

    /// Mark the moves of the piece on this cell; may be repeated
    #[arg(long, value_name = "CELL")]
    reach: Vec<String>,

    /// Leave the pieces out, for a board to print and play on
    #[arg(long, conflicts_with_all = ["reach", "position", "moves"])]
    empty: bool,
}

/// What the command draws.
struct DiagramSubject {
    diagram: Diagram,
    /// The game that the diagram shows, or `None` for a position that no game could have.
    game: Option<Game>,
}

/// Draws the diagram that the arguments describe, and writes it to their file.
pub(super) fn run(arguments: &DiagramArguments) -> Result<(), Failure> {
    ensure_safe_to_overwrite(&arguments.out, NewContents::Export)?;

    let mut subject = load_subject(&arguments.game)?;
    if arguments.empty {
        subject.diagram = Diagram::empty(&subject.diagram.variant);
    }

    // The pieces take two colours in turn, so that their moves can be told apart.
    let colours = [MarkColours::DEFAULT.target, MarkColours::DEFAULT.secondary];
    for (index, cell_name) in arguments.reach.iter().enumerate() {
        mark_reach(&mut subject, cell_name, colours[index % colours.len()])?;
    }

    let seen_by = Player::White;
    let aspect_ratio = None;
    let svg = subject.diagram.to_svg(seen_by, NotationStyle::default(), aspect_ratio);
    let title = subject.diagram.variant.about.name.clone();

    let mut never_cancel = |_done, _total| true;
    Document::Picture(svg, title).export(&arguments.out, &mut never_cancel).map_err(bad_input)
}

/// Loads the game that the arguments describe. If that fails, tries `--position` as a bare arrangement of
/// pieces.
fn load_subject(arguments: &GameArguments) -> Result<DiagramSubject, Failure> {
    let game_failure = match arguments.load_and_warn_of_later_games() {
        Ok(game) => return Ok(DiagramSubject { diagram: diagram_with_last_move(&game), game: Some(game) }),
        Err(failure) => failure,
    };

    let Some(position_text) = &arguments.position else {
        return Err(game_failure);
    };
    // Moves can be played only in a real game.
    if arguments.moves.is_some() {
        return Err(game_failure);
    }

    // The other arguments still say which variant is meant.
    let other_arguments = GameArguments { position: None, ..arguments.clone() };
    let game_of_variant = other_arguments.load()?;
    match diagram_of_unplayable_position(game_of_variant.variant(), position_text) {
        Some(diagram) => Ok(DiagramSubject { diagram, game: None }),
        None => Err(game_failure),
    }
}

/// Puts the pieces that a position's text lists on an empty board, without asking whether a game could have
/// them.
///
/// Returns `None` if the text cannot be read, or if it cannot even be drawn.
fn diagram_of_unplayable_position(variant: &Arc<Variant>, position_text: &str) -> Option<Diagram> {
    let setup = read_setup(variant, position_text).ok()?;

    let mut diagram = Diagram::empty(variant);
    if let Some(platforms) = setup.platforms {
        diagram.platforms = platforms;
    }

    let has_reserves = !setup.reserves.is_empty();
    for (cell, piece) in setup.pieces {
        let is_owner_playing = variant.players().contains(&piece.owner);
        let is_cell_free = has_cell(&diagram, cell) && diagram.pieces[cell.index()].is_none();
        if !is_owner_playing || !is_cell_free || has_reserves {
            return None;
        }
        diagram.pieces[cell.index()] = Some(piece);
    }
    Some(diagram)
}

/// Whether a cell is there in a diagram. A cell of a movable platform is missing while the platform is
/// elsewhere.
fn has_cell(diagram: &Diagram, cell: Cell) -> bool {
    diagram.platforms.has_cell(&diagram.variant, cell)
}

/// Adds marks for the moves of the piece on the named cell, as `--reach` asks.
fn mark_reach(subject: &mut DiagramSubject, cell_name: &str, colour: Rgb) -> Result<(), Failure> {
    let diagram = &mut subject.diagram;
    let from =
        read_cell(&diagram.variant, cell_name).map_err(|reason| bad_input(format!("--reach: {reason}")))?;
    if diagram.pieces[from.index()].is_none() {
        return Err(bad_input(format!("--reach: no piece stands on {cell_name}")));
    }

    let mut marks = match &subject.game {
        Some(game) => reach_marks(game.position(), from, colour, MarkColours::DEFAULT),
        None => reach_marks_without_game(diagram, from, colour),
    };
    // A printed diagram leaves out the lines that lead from the piece to those cells.
    marks.retain(|mark| !matches!(mark, Mark::Line(..)));
    diagram.marks.extend(marks);
    Ok(())
}

/// Returns the marks for the piece on `from` in a position without a game, where check plays no part.
///
/// A dot marks a move, a ring a capture, and a cross an empty cell on which the piece could only capture.
fn reach_marks_without_game(diagram: &Diagram, from: Cell, colour: Rgb) -> Vec<Mark> {
    let mut pieces = Vec::new();
    for cell in diagram.variant.board.cells() {
        if let Some(piece) = diagram.pieces[cell.index()] {
            pieces.push((cell, piece));
        }
    }
    let reach = explorer::reach(&diagram.variant, &pieces, from);

    let existing = |cells: Vec<Cell>| cells.into_iter().filter(|&cell| has_cell(diagram, cell));
    let mut marks = Vec::new();
    marks.extend(existing(reach.moves).map(|cell| Mark::Dot(cell, colour)));
    marks.extend(existing(reach.captures).map(|cell| Mark::Ring(cell, colour)));
    marks.extend(existing(reach.threats).map(|cell| Mark::Cross(cell, MarkColours::DEFAULT.danger)));
    marks
}
