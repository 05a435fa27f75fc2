//! Prints what happens in a game by link: the moves and the result on standard output, and the rest on standard
//! error.

use std::io::Write;

use crate::cli::failure::{Failure, bad_input, print_to_stderr};
use crate::notation::{describe_ending, machine_text, score_of_line};
use crate::online::client::RemoteGame;
use crate::online::protocol::{OfferKind, Status};
use crate::rules::{Action, Elimination};
use crate::session::distinct_title;
use crate::text::counted;

/// What has been printed so far.
#[derive(Default)]
pub(super) struct Transcript {
    game_number: Option<u32>,
    actions: Vec<Action>,
    status: Status,
}

impl Transcript {
    /// Prints what is new in this state of the game.
    pub(super) fn follow(&mut self, remote: &RemoteGame, out: &mut impl Write) -> Result<(), Failure> {
        if *self.game_number.get_or_insert(remote.game_number()) != remote.game_number() {
            return Err(bad_input("the game ended while there was no connection, and a rematch has begun"));
        }

        self.print_new_moves(remote, out)?;
        if remote.is_over() {
            print_result(remote, out)?;
        } else if !remote.sides.is_empty() {
            self.print_new_choices(remote);
        }
        self.status = remote.status.clone();
        Ok(out.flush()?)
    }

    fn print_new_moves(&mut self, remote: &RemoteGame, out: &mut impl Write) -> Result<(), Failure> {
        let game = &remote.game;
        let actions: Vec<Action> = game.main_line().filter_map(|node| game.action(node)).collect();
        let in_common = actions.iter().zip(&self.actions).take_while(|(new, old)| new == old).count();
        if in_common < self.actions.len() {
            print_to_stderr(format!("{} taken back", counted(self.actions.len() - in_common, "move")));
        }

        for action in &actions[in_common..] {
            match *action {
                Action::Move(played) => writeln!(out, "{}", machine_text(game.variant(), played.mv))?,
                Action::Retire(side, elimination) if !remote.is_over() => {
                    let cause =
                        if elimination == Elimination::OutOfTime { "is out of time" } else { "is out" };
                    print_to_stderr(format!("{} {cause}", distinct_title(game, side)));
                }
                _ => {}
            }
        }
        self.actions = actions;
        Ok(())
    }

    /// Tells the player of an offer that waits for their answer, and of a claim that they may make.
    fn print_new_choices(&self, remote: &RemoteGame) {
        if let Some(offer) = remote.offer_to_answer()
            && self.status.offer.as_ref() != Some(offer)
        {
            let wish =
                if offer.kind == OfferKind::Draw { "offers a draw" } else { "asks to take back a move" };
            print_to_stderr(format!(
                "{} {wish}: `accept` or `decline`",
                distinct_title(&remote.game, offer.by)
            ));
        }

        for side in remote.status.claimable.iter().filter(|side| !self.status.claimable.contains(side)) {
            print_to_stderr(format!("{} has left: `claim`, or wait", distinct_title(&remote.game, *side)));
        }
    }
}

/// Prints the score, such as `1-0`. That of a game which was called off is `*`.
fn print_result(remote: &RemoteGame, out: &mut impl Write) -> Result<(), Failure> {
    let game = &remote.game;
    writeln!(out, "{}", score_of_line(game, game.current()))?;
    out.flush()?;

    match describe_ending(game, game.current(), |side| distinct_title(game, side)) {
        Some(ending) => print_to_stderr(ending),
        None => print_to_stderr("the game is aborted"),
    }
    Ok(())
}
