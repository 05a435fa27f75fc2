//! Playing whole games between programs, for the tests and for the measurements in `benches/measure`.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::engine::{Analysis, Engine, Limits, Prng};
use crate::rules::{Game, Move, Outcome, Player, Position, Variant};

/// A program that can play a game.
pub(crate) trait Contestant {
    /// Returns a legal move for the player to move. The game is not over.
    fn choose(&mut self, game: &Game) -> Move;
}

/// Plays a series of games from the start position, and returns the record of `new_player`'s contestant.
///
/// That contestant takes each seat in turn, and the one from `new_opponent` takes the other seats. Both are
/// made anew for each game, from a seed that counts up from 1.
pub(crate) fn play_series<A: Contestant, B: Contestant>(
    variant: &Arc<Variant>,
    game_count: usize,
    new_player: impl Fn(u64) -> A,
    new_opponent: impl Fn(u64) -> B,
) -> Record {
    let seats = variant.players();
    let mut record = Record::default();
    for game_index in 0..game_count {
        let seat = seats[game_index % seats.len()];
        let seed = game_index as u64 + 1;
        let game =
            play_to_end(Position::start(variant), seat, &mut new_player(seed), &mut new_opponent(seed));
        record.add(&game, seat);
    }
    record
}

/// Plays a game from `start` to its end, with `player` in one seat and `opponent` in all the others.
pub(crate) fn play_to_end(
    start: Position,
    seat: Player,
    player: &mut dyn Contestant,
    opponent: &mut dyn Contestant,
) -> Game {
    let mut game = Game::new(start);
    while game.outcome().is_none() {
        let mv = if game.position().turn() == seat { player.choose(&game) } else { opponent.choose(&game) };
        game.try_play(mv).expect("a contestant's move is legal");
    }
    game
}

/// One contestant's results in a series of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The length of all the games together, in moves of each player.
    total_rounds: u32,
}

impl Record {
    /// Counts a finished game in which the contestant had `seat`.
    pub(crate) fn add(&mut self, game: &Game, seat: Player) {
        self.total_rounds += game.position().round();
        match game.outcome() {
            Some(Outcome::Win { winner, .. }) if winner == seat => self.wins += 1,
            Some(Outcome::Win { .. }) => self.losses += 1,
            _ => self.draws += 1,
        }
    }
}

/// Writes the record as in `+3 =1 -0, 42 moves a game`.
impl fmt::Display for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Record { wins, draws, losses, total_rounds } = self;
        let game_count = wins + draws + losses;
        let mean_rounds = total_rounds / game_count.max(1);
        write!(formatter, "+{wins} ={draws} -{losses}, {mean_rounds} moves a game")
    }
}

/// The engine as a contestant, with the same limits for every move.
pub(crate) struct EnginePlayer {
    pub engine: Engine,
    pub limits: Limits,
}

impl EnginePlayer {
    pub(crate) fn new(limits: Limits) -> EnginePlayer {
        EnginePlayer { engine: Engine::new(), limits }
    }

    /// Searches the game's current position until one of the limits is reached.
    pub(crate) fn analyse(&mut self, game: &Game) -> Analysis {
        let never_stop = AtomicBool::new(false);
        self.engine.think(game, &self.limits, &never_stop, |_| {})
    }
}

impl Contestant for EnginePlayer {
    fn choose(&mut self, game: &Game) -> Move {
        self.analyse(game).best_move().unwrap()
    }
}

/// A weak contestant that looks one ply ahead. It wins at once if it can, and otherwise takes the most
/// material, by the values in the variant's file. Its random numbers break ties.
pub(crate) struct Greedy(pub Prng);

impl Contestant for Greedy {
    fn choose(&mut self, game: &Game) -> Move {
        let mut position = game.position().clone();
        let mut best_gain = i32::MIN;
        let mut best_moves = Vec::new();
        for mv in position.legal_moves() {
            let gain = if wins_at_once(&mut position, mv) { i32::MAX } else { material_gain(&position, mv) };
            if gain > best_gain {
                best_gain = gain;
                best_moves.clear();
            }
            if gain == best_gain {
                best_moves.push(mv);
            }
        }

        let Greedy(prng) = self;
        prng.pick(&best_moves)
    }
}

/// Whether a move wins the game, or puts an opponent out of it. The position is left as it was.
fn wins_at_once(position: &mut Position, mv: Move) -> bool {
    let mover = position.turn();
    let earlier_eliminations = position.eliminations().count();

    let undo = position.play_unchecked(mv);
    let wins_game = matches!(position.outcome(), Some(Outcome::Win { winner, .. }) if winner == mover);
    let mut new_eliminations = position.eliminations().skip(earlier_eliminations);
    let eliminates_opponent = new_eliminations.any(|(_, elimination)| elimination.caused_by() == Some(mover));
    position.undo(&undo);

    wins_game || eliminates_opponent
}

/// Returns the value of what a move captures and of what it promotes to, in pawns.
fn material_gain(position: &Position, mv: Move) -> i32 {
    let value = |kind| i32::from(position.variant().piece(kind).value);
    let mut gain = 0;
    if let Some(victim) = position.captured_by(mv)
        && !position.is_out(victim.owner)
    {
        gain += value(victim.kind);
    }
    if let Some(promoted_kind) = mv.promotion() {
        gain += value(promoted_kind);
    }
    gain
}

impl Prng {
    /// Returns one of the items at random. Unlike [`Prng::choose`], it panics if there are none.
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        self.choose(items).unwrap()
    }
}
