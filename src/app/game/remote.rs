//! The current game as a game by link. Its main line and its clocks are the server's, so a command that would
//! change them becomes a request, or is refused.

use std::time::Instant;

use super::command::GameCommand;
use super::current::CurrentGame;
use super::feedback::Feedback;
use crate::online::client::RemoteGame;
use crate::online::protocol::{OfferKind, Request};
use crate::rules::{Move, Player};
use crate::session::{Clocks, PlayerAction, Rejected, Rewrite};

impl CurrentGame {
    /// Carries out a command that means something else in a game by link. Returns `None` for any other command,
    /// and in any other game.
    pub(super) fn apply_by_link(&mut self, command: &GameCommand) -> Option<Feedback> {
        self.remote.as_ref()?;
        let feedback = match command {
            GameCommand::Ask(request) => self.ask_server(request.clone()),
            GameCommand::Resign(side) => self.ask_server(Request::Resign { side: *side }),
            GameCommand::AgreeToDraw => self.ask_server(Request::Offer { kind: OfferKind::Draw }),
            GameCommand::TogglePause => Feedback::Notice("A game by link cannot be paused.".into()),
            GameCommand::SetSeat(..) | GameCommand::SetClocks(_) => Feedback::Notice(
                "The players and clocks of a game by link are those of its invitation.".into(),
            ),
            _ => return None,
        };
        Some(feedback)
    }

    /// Answers a rewrite that would change the main line of a game by link. Returns `None` for any other.
    pub(super) fn rewrite_by_link(&mut self, rewrite: Rewrite) -> Option<Feedback> {
        self.remote.as_ref()?;
        match rewrite {
            Rewrite::Delete(node) if !self.game().is_on_main_line(node) => None,
            Rewrite::TakeBack | Rewrite::UndoMove => {
                Some(self.ask_server(Request::Offer { kind: OfferKind::TakeBack }))
            }
            Rewrite::Delete(_) | Rewrite::ContinueFrom(_) => {
                Some(Feedback::Notice("The moves of a game by link stay as they were played.".into()))
            }
        }
    }

    /// Plays the move of one of this window's sides on the board at once, and sends it to the server.
    pub(super) fn play_by_link(&mut self, side: Player, mv: Move, now: Instant) -> Result<(), Rejected> {
        let server_copy = self.remote.as_ref().and_then(|remote| remote.server_copy.as_ref());
        let request = server_copy.ok_or(Rejected::OutOfTurn)?.request_move(mv);

        // Only the server can say whether the move is in time. Until it has, the mover's clock runs on.
        let readings = self.session.clock_readings(now);
        let running = self.session.clocks().and_then(Clocks::running_player);
        self.change_session(|session| {
            session.stop_clocks(now);
            let result = session.submit(side, PlayerAction::Move(mv), now);
            session.set_clock_readings(&readings, running, now);
            result
        })?;

        if let Some(remote) = &mut self.remote {
            remote.unconfirmed_move = Some(request.clone());
            remote.outbox.push(Request::Move(request));
        }
        Ok(())
    }

    /// Brings the game into line with the server's copy. A move that is still on its way stays on the board.
    pub(crate) fn follow_server(&mut self, copy: RemoteGame) -> Result<(), Rejected> {
        let Some(remote) = &mut self.remote else {
            return Ok(());
        };
        remote.unconfirmed_move.take_if(|unconfirmed| unconfirmed.revision != copy.status.revision);
        let is_move_on_its_way = remote.unconfirmed_move.is_some();

        if !is_move_on_its_way {
            let has_same_moves = self.session.has_main_line_of(&copy.game);
            if !has_same_moves {
                self.change_session(|session| session.follow_server(&copy.game))?;
            }
            self.session.set_clock_readings(&copy.clock_readings(), copy.status.running, copy.received_at);
        }
        self.session.follow_server_names(&copy.game);

        if let Some(remote) = &mut self.remote {
            remote.sides.clone_from(&copy.sides);
            remote.allows_help = copy.status.allows_help;
            remote.server_copy = Some(copy);
        }
        Ok(())
    }

    fn ask_server(&mut self, request: Request) -> Feedback {
        if let Some(remote) = &mut self.remote {
            remote.outbox.push(request);
        }
        Feedback::Silent
    }
}
