//! Playing one game between two UCI programs.
//!
//! The referee asks the programs for their moves in turn, checks each against our rules, and keeps the
//! clocks. It may also adjudicate: end a game early because it is clearly won or has gone on too long.

use std::time::Duration;

use super::position_text::PositionText;
use super::{Entrant, MoveLimit};
use crate::engine::Score;
use crate::rules::{Elimination, Game, Move, Player};
use crate::text::excerpt;
use crate::uci::{BestMove, ClientError, MoveForm, UciClient};

/// The number of plies in a row for which both programs must see the same winner before the loser is
/// made to resign.
const RESIGN_PLIES: u32 = 6;

/// The conditions under which the games of a match are played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Referee {
    pub limit: MoveLimit,
    pub form: MoveForm,
    /// The lead in centipawns at which a game is adjudicated as won, or `None` to play every game out.
    pub resign_at: Option<i32>,
    /// The move number after which a game is adjudicated as drawn, or `None` for no limit.
    pub max_rounds: Option<u32>,
}

/// Why the referee ended a game that had not ended on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RefereeDecision {
    /// The game was clearly won, or reached the greatest number of moves.
    Adjudication,
    /// A program's clock ran out.
    TimeForfeit,
    /// The program that played as `player` answered with `text`, which names no legal move.
    IllegalMove { player: Player, text: String },
}

impl RefereeDecision {
    /// Returns the value for the `Termination` tag, as the PGN standard words it.
    pub(crate) fn termination(&self) -> &'static str {
        match self {
            RefereeDecision::Adjudication => "adjudication",
            RefereeDecision::TimeForfeit => "time forfeit",
            RefereeDecision::IllegalMove { .. } => "rules infraction",
        }
    }
}

/// What the referee keeps track of during a game.
struct GameState<'a> {
    game: &'a mut Game,
    /// The game so far, as it is sent to the programs.
    position_text: PositionText,
    /// The time that White and Black have left. It counts only under [`MoveLimit::Clock`].
    clocks: [Duration; 2],
    streak: WinningStreak,
}

impl Referee {
    /// Plays a game to its end. The first of the `entrants` plays White.
    ///
    /// Returns the decision with which the referee ended the game, or `None` if it ended on the board.
    pub(crate) fn play(
        &self,
        game: &mut Game,
        mut entrants: [&mut Entrant; 2],
    ) -> Result<Option<RefereeDecision>, ClientError> {
        for entrant in &mut entrants {
            entrant.client.new_game()?;
        }

        let position_text = PositionText::from_game(game, self.form);
        let clocks = [self.limit.starting_clock(); 2];
        let mut state = GameState { game, position_text, clocks, streak: WinningStreak::default() };

        let mut decision = None;
        while decision.is_none() && state.game.outcome().is_none() {
            let mover = state.game.position().turn();
            decision = self.play_turn(&mut state, entrants[mover.index()])?;
        }

        for entrant in &mut entrants {
            entrant.client.stop_pondering()?;
        }
        Ok(decision)
    }

    /// Asks the program whose turn it is for a move, and plays that move. Returns a decision if that ends the
    /// game.
    fn play_turn(
        &self,
        state: &mut GameState,
        entrant: &mut Entrant,
    ) -> Result<Option<RefereeDecision>, ClientError> {
        let mover = state.game.position().turn();
        let opponent = state.game.position().next_after(mover);

        let timeout = self.limit.timeout(state.clocks[mover.index()]);
        let go_arguments = self.limit.go_arguments(state.clocks);
        let answer = entrant.client.go(state.position_text.as_str(), &go_arguments, timeout)?;

        if let Some(forfeit) = self.charge_time(state, entrant, answer.time) {
            return Ok(Some(forfeit));
        }

        let Some(mv) = self.form.read(state.game.position(), &answer.text) else {
            // A program that could not set up the position has not lost a game: none was played.
            entrant.client.check_refusals("the position")?;
            state.game.award(opponent);
            return Ok(Some(RefereeDecision::IllegalMove { player: mover, text: excerpt(&answer.text) }));
        };

        let leader = self.decisive_leader(answer.score, mover, opponent);
        state.streak.record(leader);
        if state.streak.is_decisive_for(opponent) {
            state.game.retire(mover, Elimination::Resigned);
            return Ok(Some(RefereeDecision::Adjudication));
        }

        state.play_move(mv);
        if state.game.outcome().is_some() {
            return Ok(None);
        }
        if self.max_rounds.is_some_and(|last_round| state.game.position().round() > last_round) {
            state.game.agree_draw();
            return Ok(Some(RefereeDecision::Adjudication));
        }

        self.offer_to_ponder(state, &answer, &mut entrant.client)?;
        Ok(None)
    }

    /// Accounts for the time that the program whose turn it is has taken. If its clock has run out, ends the
    /// game and returns the forfeit.
    fn charge_time(
        &self,
        state: &mut GameState,
        entrant: &mut Entrant,
        taken: Duration,
    ) -> Option<RefereeDecision> {
        match self.limit {
            MoveLimit::Time(allowed) => entrant.overruns.record(taken, allowed),
            MoveLimit::Clock(_, increment) => {
                let mover = state.game.position().turn();
                let Some(time_left) = state.clocks[mover.index()].checked_sub(taken) else {
                    state.game.retire(mover, Elimination::OutOfTime);
                    return Some(RefereeDecision::TimeForfeit);
                };
                state.clocks[mover.index()] = time_left + increment;
            }
            MoveLimit::Nodes(_) | MoveLimit::Depth(_) => {}
        }
        None
    }

    /// Lets a program that has just moved ponder on the reply that it expects, if that reply is legal and
    /// does not end the game.
    fn offer_to_ponder(
        &self,
        state: &GameState,
        answer: &BestMove,
        client: &mut UciClient,
    ) -> Result<(), ClientError> {
        let Some(reply_text) = &answer.ponder else {
            return Ok(());
        };
        let Some(reply) = self.form.read(state.game.position(), reply_text) else {
            return Ok(());
        };

        let mut after_reply = state.game.position().clone();
        after_reply.play_unchecked(reply);
        if after_reply.outcome().is_some() {
            return Ok(());
        }

        let mut position_text = state.position_text.clone();
        position_text.push(state.game.variant(), reply);
        client.ponder(position_text.as_str(), &self.limit.go_arguments(state.clocks))
    }

    /// Returns the player whom the mover's `score` shows far enough ahead for adjudication, if any.
    fn decisive_leader(&self, score: Option<Score>, mover: Player, opponent: Player) -> Option<Player> {
        let threshold = self.resign_at?;
        match score? {
            Score::Mates(_) => Some(mover),
            Score::Mated(_) => Some(opponent),
            Score::Centipawns(lead) if lead >= threshold => Some(mover),
            Score::Centipawns(lead) if lead <= -threshold => Some(opponent),
            Score::Centipawns(_) => None,
        }
    }
}

impl GameState<'_> {
    /// Plays a legal move in the game, and adds it to the text for the programs.
    fn play_move(&mut self, mv: Move) {
        self.position_text.push(self.game.variant(), mv);
        self.game.try_play(mv);
    }
}

/// Counts the plies in a row for which the programs have seen the same player winning.
#[derive(Default)]
struct WinningStreak {
    /// The player who is winning, or `None` while the game is open.
    leader: Option<Player>,
    plies: u32,
}

impl WinningStreak {
    /// Counts one ply, starting again if the leader has changed.
    fn record(&mut self, leader: Option<Player>) {
        if leader != self.leader {
            self.leader = leader;
            self.plies = 0;
        }
        self.plies += 1;
    }

    /// Returns whether `player` has been winning for long enough to be given the game.
    fn is_decisive_for(&self, player: Player) -> bool {
        self.leader == Some(player) && self.plies >= RESIGN_PLIES
    }
}
