//! One game between two UCI programs, by our rules.

use std::time::Duration;

use super::Entrant;
use super::position_text::PositionText;
use crate::engine::Score;
use crate::rules::{Elimination, Game, Player};
use crate::text::excerpt;
use crate::uci::{BestMove, ClientError, MoveForm, UciClient};

/// A program that is this much later than its limit allows is taken to hang.
const GRACE: Duration = Duration::from_secs(30);
/// A program that takes this long under a limit of nodes or depth is taken to hang.
const UNTIMED_TIMEOUT: Duration = Duration::from_secs(3600);
/// For so many plies in a row both programs must agree that the game is decided.
const RESIGN_PLIES: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveLimit {
    Time(Duration),
    Nodes(u64),
    Depth(u8),
    /// The time for the game, and the increment.
    Clock(Duration, Duration),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Referee {
    pub limit: MoveLimit,
    pub form: MoveForm,
    /// The lead in centipawns at which a game is adjudicated.
    pub resign_at: Option<i32>,
    /// A game is drawn after this move.
    pub max_rounds: Option<u32>,
}

/// Why the referee ended a game that had not ended on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RefereeDecision {
    Adjudication,
    TimeForfeit,
    IllegalMove { player: Player, text: String },
}

impl RefereeDecision {
    /// The value of the `Termination` tag, as the PGN standard words it.
    pub(crate) fn termination(&self) -> &'static str {
        match self {
            RefereeDecision::Adjudication => "adjudication",
            RefereeDecision::TimeForfeit => "time forfeit",
            RefereeDecision::IllegalMove { .. } => "rules infraction",
        }
    }
}

/// What the referee keeps track of during a game.
struct GameInPlay<'a> {
    game: &'a mut Game,
    position: PositionText,
    /// The time that each player has left. It counts only under [`MoveLimit::Clock`].
    clocks: [Duration; 2],
    streak: WinningStreak,
}

/// For how many plies in a row the programs have seen the same player winning.
#[derive(Default)]
struct WinningStreak {
    leader: Option<Player>,
    plies: u32,
}

impl WinningStreak {
    fn record(&mut self, leader: Option<Player>) {
        if leader != self.leader {
            *self = WinningStreak { leader, plies: 0 };
        }
        self.plies += 1;
    }

    fn has_decided_for(&self, player: Player) -> bool {
        self.leader == Some(player) && self.plies >= RESIGN_PLIES
    }
}

impl Referee {
    /// Plays a game to its end, with the programs in the order of the players. Returns the referee's
    /// decision if it was that which ended the game.
    pub(crate) fn play(
        &self,
        game: &mut Game,
        mut entrants: [&mut Entrant; 2],
    ) -> Result<Option<RefereeDecision>, ClientError> {
        for entrant in &mut entrants {
            entrant.client.new_game()?;
        }
        let time = match self.limit {
            MoveLimit::Clock(time, _) => time,
            _ => Duration::ZERO,
        };
        let position = PositionText::of_game(game, self.form);
        let mut play = GameInPlay { game, position, clocks: [time; 2], streak: WinningStreak::default() };
        let mut decision = None;
        while decision.is_none() && play.game.outcome().is_none() {
            let turn = play.game.position().turn();
            decision = self.play_turn(&mut play, entrants[turn.index()])?;
        }
        for entrant in &mut entrants {
            entrant.client.stop_pondering()?;
        }
        Ok(decision)
    }

    /// Asks the program on turn for its move, and plays it or ends the game.
    fn play_turn(
        &self,
        play: &mut GameInPlay,
        mover: &mut Entrant,
    ) -> Result<Option<RefereeDecision>, ClientError> {
        let turn = play.game.position().turn();
        let opponent = play.game.position().next_after(turn);
        let timeout = self.limit.timeout(play.clocks[turn.index()]);
        let answer = mover.client.go(play.position.as_str(), &self.limit.arguments(play.clocks), timeout)?;
        match self.limit {
            MoveLimit::Time(given) => mover.overruns.record(answer.time, given),
            MoveLimit::Clock(_, increment) => {
                let Some(left) = play.clocks[turn.index()].checked_sub(answer.time) else {
                    play.game.retire(turn, Elimination::OutOfTime);
                    return Ok(Some(RefereeDecision::TimeForfeit));
                };
                play.clocks[turn.index()] = left + increment;
            }
            MoveLimit::Nodes(_) | MoveLimit::Depth(_) => {}
        }
        let Some(mv) = self.form.read(play.game.position(), &answer.text) else {
            // A program that could not set up the position has not lost a game: none was played.
            mover.client.check_refusals("the position")?;
            play.game.award(opponent);
            return Ok(Some(RefereeDecision::IllegalMove { player: turn, text: excerpt(&answer.text) }));
        };
        play.streak.record(self.decisive_leader(answer.score, turn, opponent));
        if play.streak.has_decided_for(opponent) {
            play.game.retire(turn, Elimination::Resigned);
            return Ok(Some(RefereeDecision::Adjudication));
        }
        play.position.push(play.game.variant(), mv);
        play.game.try_play(mv);
        if play.game.outcome().is_some() {
            return Ok(None);
        }
        if self.max_rounds.is_some_and(|last| play.game.position().round() > last) {
            play.game.agree_draw();
            return Ok(Some(RefereeDecision::Adjudication));
        }
        self.offer_to_ponder(play, &answer, &mut mover.client)?;
        Ok(None)
    }

    /// Lets a program that has just moved ponder on the reply that it expects, if that is legal and
    /// leaves it a move.
    fn offer_to_ponder(
        &self,
        play: &GameInPlay,
        answer: &BestMove,
        client: &mut UciClient,
    ) -> Result<(), ClientError> {
        let Some(text) = &answer.ponder else { return Ok(()) };
        let Some(reply) = self.form.read(play.game.position(), text) else { return Ok(()) };
        let mut after_reply = play.game.position().clone();
        after_reply.play_unchecked(reply);
        if after_reply.outcome().is_some() {
            return Ok(());
        }
        let mut position = play.position.clone();
        position.push(play.game.variant(), reply);
        client.ponder(position.as_str(), &self.limit.arguments(play.clocks))
    }

    /// The player whom the mover's score shows far enough ahead for adjudication.
    fn decisive_leader(&self, score: Option<Score>, mover: Player, opponent: Player) -> Option<Player> {
        let least = self.resign_at?;
        match score? {
            Score::Mates(_) => Some(mover),
            Score::Mated(_) => Some(opponent),
            Score::Centipawns(lead) if lead >= least => Some(mover),
            Score::Centipawns(lead) if lead <= -least => Some(opponent),
            Score::Centipawns(_) => None,
        }
    }
}

impl MoveLimit {
    /// What follows the word `go`.
    fn arguments(self, clocks: [Duration; 2]) -> String {
        match self {
            MoveLimit::Time(time) => format!("movetime {}", time.as_millis()),
            MoveLimit::Nodes(nodes) => format!("nodes {nodes}"),
            MoveLimit::Depth(depth) => format!("depth {depth}"),
            MoveLimit::Clock(_, increment) => {
                // Some programs take a clock of 0 for none, and think for ever.
                let [white, black] = clocks.map(|left| left.as_millis().max(1));
                let increment = increment.as_millis();
                format!("wtime {white} btime {black} winc {increment} binc {increment}")
            }
        }
    }

    /// How long to wait for the move of a program that has this much on its clock.
    fn timeout(self, left: Duration) -> Duration {
        match self {
            MoveLimit::Time(time) => time + GRACE,
            MoveLimit::Clock(..) => left + GRACE,
            MoveLimit::Nodes(_) | MoveLimit::Depth(_) => UNTIMED_TIMEOUT,
        }
    }
}
