//! The first moves: the computer's tree for Raumschach, and the openings that Maack names.

use std::sync::atomic::AtomicBool;

use crate::engine::{Engine, Limits};
use crate::notation::{machine, read_move};
use crate::rules::{Definition, Game, Move, Player, Position};

pub(crate) struct OpeningTree {
    pub name: &'static str,
    pub about: &'static str,
    variant: &'static str,
    options: &'static [(&'static str, &'static str)],
    /// A row for each move, with tabs between its columns: the moves up to it, a label, and perhaps a note.
    rows: &'static str,
}

pub(crate) const OPENING_TREES: [OpeningTree; 3] = [
    OpeningTree {
        name: "Raumschach",
        about: "The computer's best moves, with its scores for White in pawns. They are analysis, not the experience of players.",
        variant: "raumschach",
        options: &[],
        rows: include_str!("../../assets/openings/raumschach.tsv"),
    },
    OpeningTree {
        name: "Five-Board, normal play",
        about: "The openings that Maack (1919) names. Our copy lacks his tables, and the setup is reconstructed.",
        variant: "five-board",
        options: &[("setup", "c4"), ("pawns", "c")],
        rows: include_str!("../../assets/openings/normal-play.tsv"),
    },
    OpeningTree {
        name: "Five-Board, old method",
        about: "The one line that our copy of Maack (1919) quotes. The setup is reconstructed.",
        variant: "five-board",
        options: &[("setup", "a"), ("pawns", "a")],
        rows: include_str!("../../assets/openings/old-method.tsv"),
    },
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct BookMove {
    pub mv: Move,
    /// A score or a name.
    pub label: &'static str,
    pub note: &'static str,
}

/// Those that lead to the cursor, each with a space after it.
fn moves_so_far(game: &Game) -> String {
    let moves: Vec<_> = game.last_moves().map(|(mv, _)| machine(game.variant(), mv) + " ").collect();
    moves.into_iter().rev().collect()
}

impl OpeningTree {
    pub(crate) fn start(&self) -> Game {
        let options: Vec<_> = self.options.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        let variant = Definition::built_in(self.variant).and_then(|definition| definition.build(&options));
        Game::new(Position::start(&variant.expect("a test opens every tree")))
    }

    /// At the game's cursor, the best first.
    pub(crate) fn moves(&self, game: &Game) -> Vec<BookMove> {
        let so_far = moves_so_far(game);
        let book_move = |row: &'static str| {
            let mut columns = row.strip_prefix(&so_far)?.split('\t');
            let mv = read_move(game.position(), columns.next().filter(|text| !text.contains(' '))?).ok()?;
            Some(BookMove { mv, label: columns.next()?, note: columns.next().unwrap_or_default() })
        };
        self.rows.lines().filter_map(book_move).collect()
    }
}

/// Gives `row` each row of a tree from the game's cursor. `widths` has the number of moves at each ply.
pub(crate) fn analyse_tree<E>(
    engine: &mut Engine,
    game: &mut Game,
    (widths, nodes): (&[u8], u64),
    row: &mut impl FnMut(String) -> Result<(), E>,
) -> Result<(), E> {
    let Some((&width, deeper)) = widths.split_first() else { return Ok(()) };
    let limits = Limits { nodes: Some(nodes), lines: width.into(), ..Limits::default() };
    let (here, so_far) = (game.current(), moves_so_far(game));
    let is_blacks = game.position().turn() == Player::Black && game.variant().players().len() == 2;
    for line in engine.think(game, &limits, &AtomicBool::new(false), |_| {}).lines {
        let Some(&mv) = line.moves.first() else { continue };
        row(format!(
            "{so_far}{}\t{}",
            machine(game.variant(), mv),
            if is_blacks { -line.score } else { line.score }
        ))?;
        game.try_play(mv);
        analyse_tree(engine, game, (deeper, nodes), row)?;
        game.go_to(here);
    }
    Ok(())
}
