//! Writing a diagram for print.

use std::path::PathBuf;

use clap::Args;

use super::args::GameArguments;
use super::{Failure, bad_input, guard_file};
use crate::aids::reach_marks;
use crate::diagram::{Diagram, Mark};
use crate::explorer;
use crate::export::{Document, with_last_move};
use crate::library::NewContents;
use crate::models::MarkColours;
use crate::notation::{Style, read_cell, read_setup};
use crate::rules::{Cell, Game, Player};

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

/// The game, or else a position that no game could have, such as a piece without kings.
fn subject(arguments: &GameArguments) -> Result<(Diagram, Option<Game>), Failure> {
    match (arguments.load_first(), &arguments.position) {
        (Ok(game), _) => Ok((with_last_move(&game), Some(game))),
        (Err(failure), Some(text)) if arguments.moves.is_none() => {
            let game = GameArguments { position: None, ..arguments.clone() }.load()?;
            let (variant, mut diagram) = (game.variant(), Diagram::empty(game.variant()));
            let Ok((setup, _)) = read_setup(variant, text) else { return Err(failure) };
            diagram.platforms = setup.platforms.unwrap_or(diagram.platforms);
            for (cell, piece) in setup.pieces {
                let is_stranger =
                    !variant.players().contains(&piece.owner) || !diagram.platforms.have(variant, cell);
                if diagram.pieces[cell.index()].replace(piece).is_some()
                    || is_stranger
                    || !setup.reserves.is_empty()
                {
                    return Err(failure);
                }
            }
            Ok((diagram, None))
        }
        (Err(failure), _) => Err(failure),
    }
}

/// Of a piece that stands freely, with no thought of check.
fn free_reach(diagram: &Diagram, from: Cell, colour: crate::models::Rgb) -> Vec<Mark> {
    let pieces: Vec<_> = diagram
        .variant
        .board
        .cells()
        .filter_map(|cell| Some((cell, diagram.pieces[cell.index()]?)))
        .collect();
    let reach = explorer::reach(&diagram.variant, &pieces, from);
    let kinds: [(_, fn(_, _) -> Mark, _); 3] = [
        (reach.moves, Mark::Dot, colour),
        (reach.captures, Mark::Ring, colour),
        (reach.threats, Mark::Cross, MarkColours::USUAL.danger),
    ];
    let is_there = |cell: &Cell| diagram.platforms.have(&diagram.variant, *cell);
    kinds
        .into_iter()
        .flat_map(|(cells, mark, colour)| {
            cells.into_iter().filter(is_there).map(move |cell| mark(cell, colour))
        })
        .collect()
}

pub(super) fn diagram(arguments: &DiagramArguments) -> Result<(), Failure> {
    guard_file(&arguments.out, NewContents::Export)?;
    let ((mut diagram, game), signals) = (subject(&arguments.game)?, MarkColours::USUAL);
    if arguments.empty {
        diagram = Diagram::empty(&diagram.variant);
    }
    for (name, colour) in arguments.reach.iter().zip([signals.target, signals.other].into_iter().cycle()) {
        let from =
            read_cell(&diagram.variant, name).map_err(|reason| bad_input(format!("--reach: {reason}")))?;
        if diagram.pieces[from.index()].is_none() {
            return Err(bad_input(format!("--reach: no piece stands on {name}")));
        }
        let marks = match &game {
            Some(game) => reach_marks(game.position(), from, colour, signals),
            None => free_reach(&diagram, from, colour),
        };
        diagram.marks.extend(marks.into_iter().filter(|mark| !matches!(mark, Mark::Line(..))));
    }
    let svg = diagram.svg(Player::White, Style::default(), None);
    Document::Picture(svg, diagram.variant.about.name.clone())
        .export(&arguments.out, &mut |_, _| true)
        .map_err(bad_input)
}
