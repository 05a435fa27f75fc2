//! Opening trees: the computer's analysis of Raumschach, and the openings that its inventor Maack names.
//!
//! A tree is a text with one row for each move. A row has up to three columns, with tabs between them: all
//! the moves from the start up to and including that move, a label, and a note. These two rows say that
//! `Dd5Cc4` is an answer to `Bb2Bb3`:
//!
//! ```text
//! Bb2Bb3           +0.09
//! Bb2Bb3 Dd5Cc4    +0.10
//! ```

use std::sync::atomic::AtomicBool;

use crate::engine::{Engine, Limits};
use crate::notation::{machine_text, read_move};
use crate::rules::{Choices, Definition, Game, Move, Player, Position};

/// The known first moves of one variant.
pub(crate) struct OpeningTree {
    pub name: &'static str,
    /// Tells the player where the moves come from.
    pub description: &'static str,
    /// The id of a built-in variant.
    variant_id: &'static str,
    /// The variant's options, each as its key and the key of the choice.
    options: &'static [(&'static str, &'static str)],
    /// The rows of the tree. Among the moves in one position, the best comes first.
    rows: &'static str,
}

/// The trees that a player can study.
pub(crate) const OPENING_TREES: [OpeningTree; 3] = [
    OpeningTree {
        name: "Raumschach",
        description: "The computer's best moves, with its scores for White in pawns. \
                They are analysis, not the experience of players.",
        variant_id: "raumschach",
        options: &[],
        rows: include_str!("../../assets/openings/raumschach.tsv"),
    },
    OpeningTree {
        name: "Five-Board, normal play",
        description: "The openings that Maack (1919) names. \
                Our copy lacks his tables, and the setup is reconstructed.",
        variant_id: "five-board",
        options: &[("setup", "c4"), ("pawns", "c")],
        rows: include_str!("../../assets/openings/normal-play.tsv"),
    },
    OpeningTree {
        name: "Five-Board, old method",
        description: "The one line that our copy of Maack (1919) quotes. The setup is reconstructed.",
        variant_id: "five-board",
        options: &[("setup", "a"), ("pawns", "a")],
        rows: include_str!("../../assets/openings/old-method.tsv"),
    },
];

/// A move that an opening tree lists.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BookMove {
    pub mv: Move,
    /// The computer's score for White, or the name of the opening. It may be empty.
    pub label: &'static str,
    /// A remark on the move. It may be empty.
    pub note: &'static str,
}

impl OpeningTree {
    /// Returns a new game in the position at the root of the tree.
    pub(crate) fn new_game(&self) -> Game {
        let choices: Choices =
            self.options.iter().map(|&(key, choice)| (key.into(), choice.into())).collect();
        let variant = Definition::built_in(self.variant_id)
            .and_then(|definition| definition.build(&choices))
            .expect("a test opens every tree");
        Game::new(Position::start(&variant))
    }

    /// Returns the moves that the tree lists at the game's cursor, the best first.
    pub(crate) fn book_moves(&self, game: &Game) -> Vec<BookMove> {
        let prefix = row_prefix(game);
        self.rows.lines().filter_map(|row| read_book_move(row, &prefix, game.position())).collect()
    }
}

/// Reads a row whose moves are those of `prefix` and exactly one more, which is played in `position`.
/// Returns `None` for any other row.
fn read_book_move(row: &'static str, prefix: &str, position: &Position) -> Option<BookMove> {
    let mut columns = row.strip_prefix(prefix)?.split('\t');

    let further_moves = columns.next()?;
    let is_deeper_in_tree = further_moves.contains(' ');
    if is_deeper_in_tree {
        return None;
    }

    let mv = read_move(position, further_moves).ok()?;
    let label = columns.next()?;
    let note = columns.next().unwrap_or_default();
    Some(BookMove { mv, label, note })
}

/// Returns the text with which the rows for the game's cursor begin: the moves that lead there, each followed
/// by a space.
fn row_prefix(game: &Game) -> String {
    let mut moves: Vec<Move> = game.moves_latest_first().map(|(mv, _position)| mv).collect();
    moves.reverse();

    let mut prefix = String::new();
    for mv in moves {
        prefix += &machine_text(game.variant(), mv);
        prefix.push(' ');
    }
    prefix
}

/// Makes an opening tree from the game's cursor, depth first, and passes each row to `write_row`.
///
/// `widths` has the number of moves to follow at each ply, and `nodes` limits the search of each position.
/// An error from `write_row` ends the analysis.
pub(crate) fn analyse_tree<E>(
    engine: &mut Engine,
    game: &mut Game,
    (widths, nodes): (&[u8], u64),
    write_row: &mut impl FnMut(String) -> Result<(), E>,
) -> Result<(), E> {
    let Some((&width, deeper_widths)) = widths.split_first() else {
        return Ok(());
    };
    let limits = Limits { nodes: Some(nodes), line_count: usize::from(width), ..Limits::default() };
    let never_stop = AtomicBool::new(false);
    let analysis = engine.think(game, &limits, &never_stop, |_| {});

    let cursor = game.current();
    let prefix = row_prefix(game);
    // The engine scores for the player to move, but a tree for two players gives every score for White.
    let is_blacks_score = game.position().turn() == Player::Black && game.variant().players().len() == 2;

    for line in analysis.lines {
        let Some(&mv) = line.moves.first() else {
            continue;
        };
        let move_text = machine_text(game.variant(), mv);
        let score = if is_blacks_score { -line.score } else { line.score };
        write_row(format!("{prefix}{move_text}\t{score}"))?;

        game.try_play(mv);
        analyse_tree(engine, game, (deeper_widths, nodes), write_row)?;
        game.go_to(cursor);
    }
    Ok(())
}
