//! The `review` command, which prints a game as PGN with the coach's comments on its mistakes.

use std::io::Write;
use std::sync::atomic::AtomicBool;

use super::args::GameArguments;
use super::failure::{Failure, bad_input};
use super::progress::progress_bar;
use crate::coach::{annotate, review_game};
use crate::engine::Engine;
use crate::notation::{NotationStyle, tag, write_game};
use crate::rules::Game;

/// The tags by which a correspondence move or a rematch finds its game. They must not find the reviewed copy.
const IDENTITY_TAGS: [&str; 2] = [tag::LETTER_ID, tag::MATCH_ID];

/// The tags that describe where a game stopped. They become false if moves are added to it.
const ENDING_TAGS: [&str; 4] = ["PlyCount", "Termination", "CurrentPosition", tag::CLOCKS];

/// Reviews every move of the game's main line, and prints the annotated game.
pub(super) fn run(arguments: &GameArguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut game = arguments.load_and_warn_of_later_games()?;
    annotate_mistakes(&mut game)?;

    remove_tags(&mut game, &IDENTITY_TAGS);
    if arguments.moves_to_play().is_some() {
        remove_tags(&mut game, &ENDING_TAGS);
    }
    tag::complete_roster(&mut game);

    out.write_all(write_game(&game).as_bytes())?;
    Ok(())
}

/// Lets the engine judge each move, and adds the findings to the game. Fails if the game has no moves.
fn annotate_mistakes(game: &mut Game) -> Result<(), Failure> {
    let move_count = game.main_line().count();
    let never_stop = AtomicBool::new(false);
    let mut show_progress = progress_bar();

    let reviewed_moves = review_game(&mut Engine::new(), game, &never_stop, move |reviewed_so_far| {
        show_progress(reviewed_so_far.len(), move_count);
    });
    if reviewed_moves.is_empty() {
        return Err(bad_input("there is no move to review; give a game file, or `--moves`"));
    }

    annotate(game, &reviewed_moves, NotationStyle::default());
    Ok(())
}

/// Removes the tags with these names from a game.
fn remove_tags(game: &mut Game, names: &[&str]) {
    game.tags.retain(|(name, _value)| !tag::is_among(names, name));
}
