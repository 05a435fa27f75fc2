//! The one rule for writing over a file.
//!
//! Every command and dialog asks [`check_overwrite`] before it writes to a path that the user has named, so
//! that a mistyped name or swapped arguments cannot destroy the user's work.

use std::io;
use std::path::{Path, PathBuf};

use super::inspect::{SaveTarget, holds_export, holds_variant_or_exhibit, holds_weights, inspect};
use crate::notation::{GameFile, tag, write_game};
use crate::rules::Game;
use crate::session::Session;
use crate::storage::keep_old_copy;
use crate::text::counted;

/// What is about to be written. Each kind may replace a blank file. Its comment says what else it may
/// replace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NewContents {
    /// A picture, an animation, a web page or a PDF. It may replace an earlier export.
    Export,
    /// The weights of an evaluation. They may replace earlier weights.
    Weights,
    /// A game that the user has read from a file. It may replace any single game.
    GameFromFile,
    /// A game that the command line describes, with moves or a position. The user may have named the file in
    /// order to read it, so this may replace only a single game that the command line could have made too.
    GameFromArguments,
    /// A game with neither moves nor a position of its own. It may replace only another such game.
    EmptyGame,
    /// A game in the window. It replaces nothing, since the window can ask the user first.
    GameAfterAsking,
}

/// The refusal to write over a file. Its message says what would be lost.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub(crate) struct Occupied {
    /// What the file holds.
    pub target: SaveTarget,
    reason: String,
}

/// Decides whether `new` may take the place of whatever is at `path`, without a further question.
///
/// A game, a variant or an exhibit is never replaced by something of another kind, and a file of several
/// games is never replaced by one game.
pub(crate) fn check_overwrite(path: &Path, new: NewContents) -> Result<(), Occupied> {
    let target = inspect(path);
    if may_replace(path, &target, new) {
        return Ok(());
    }
    let reason = describe_loss(path, &target);
    Err(Occupied { target, reason })
}

/// Whether `new` may replace `target`, which is what the file at `path` holds.
fn may_replace(path: &Path, target: &SaveTarget, new: NewContents) -> bool {
    if *target == SaveTarget::Free {
        return true;
    }

    let holds_one_game = *target == SaveTarget::Games(1);
    match new {
        NewContents::Export => matches!(target, SaveTarget::Unreadable { .. }) && holds_export(path),
        NewContents::Weights => holds_weights(path),
        NewContents::GameFromFile => holds_one_game,
        NewContents::GameFromArguments => {
            holds_one_game && read_first_game(path).is_some_and(|old| is_bare(&old))
        }
        NewContents::EmptyGame => holds_one_game && read_first_game(path).is_some_and(is_bare_and_blank),
        NewContents::GameAfterAsking => false,
    }
}

/// Says what would be lost by writing over `target`, which is what the file at `path` holds.
fn describe_loss(path: &Path, target: &SaveTarget) -> String {
    let contents = if let SaveTarget::Games(count) = *target {
        counted(count, "game")
    } else if holds_variant_or_exhibit(path) {
        "a variant or an exhibit".into()
    } else {
        "something of another kind".into()
    };
    format!("it holds {contents}, which would be lost")
}

/// Copies the game file at `path` to a file beside it, if writing `new` there would lose any of the user's
/// work.
///
/// Returns the path of the copy, or `None` if no copy is needed.
pub(crate) fn keep_replaced_game(path: &Path, new: &Game) -> io::Result<Option<PathBuf>> {
    if inspect(path) == SaveTarget::Free {
        return Ok(None);
    }
    if let Some(old) = read_first_game(path)
        && (is_bare(&old) || write_game(&old) == write_game(new))
    {
        return Ok(None);
    }

    let copy_path = keep_old_copy(path)?;
    Ok(Some(copy_path))
}

/// Returns the first game of the file at `path`, or `None` if it cannot be read.
fn read_first_game(path: &Path) -> Option<Game> {
    let file = GameFile::open(path).ok()?;
    file.game(0).ok()
}

/// Whether a game has no more than the `export` command makes from its arguments: tags whose values are all
/// unknown, and one line of moves without notes.
fn is_bare(game: &Game) -> bool {
    // `export` always writes tags, so a game without any was typed by somebody.
    if game.tags.is_empty() {
        return false;
    }
    if game.tags.iter().any(|(_, value)| tag::is_known(value)) {
        return false;
    }

    let mut nodes = std::iter::once(Game::ROOT).chain(game.main_line());
    nodes.all(|node| game.notes(node).is_unannotated() && game.variations(node).is_empty())
}

/// Whether a game [is bare](is_bare), and has neither moves nor a position of its own.
fn is_bare_and_blank(game: Game) -> bool {
    is_bare(&game) && Session::new(game).is_blank()
}
