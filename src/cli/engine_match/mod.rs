//! The `match` command, which plays two UCI programs against each other.
//!
//! The games are played in pairs. Both games of a pair have the same random opening, and the programs swap
//! colours between them, so that an uneven opening favours neither. With `--sprt`, the match stops as soon as
//! a sequential probability ratio test (SPRT) has decided how much stronger the first program is.
//!
//! This file plays the games, `args` declares the arguments, and `report` words the results.

mod args;
mod report;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

pub(super) use args::MatchArguments;

use super::failure::{Failure, bad_input, print_to_stderr};
use crate::engine::Engine;
use crate::engine::eval::Evaluator;
use crate::library::GameLog;
use crate::notation::{describe_state, tag};
use crate::rules::{Game, Outcome, Player, Variant};
use crate::session::{date_tags, local_time};
use crate::uci::matches::{
    Entrant, MatchScore, MoveLimit, Referee, Sprt, SprtVerdict, bare_game, move_form, random_opening,
};

/// The `Event` tag of a match's games.
const EVENT_NAME: &str = "Engine match";

/// The test that the report shows if `--sprt` names none. It never stops the match.
const DEFAULT_SPRT: Sprt = Sprt { elo0: 0.0, elo1: 10.0 };

/// Plays the match and prints its report. A match that breaks off prints the report so far, and then fails.
pub(super) fn run(arguments: &MatchArguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut engine_match = EngineMatch::prepare(arguments)?;
    let played = engine_match.play();
    let reported = engine_match.print_report(out);

    played?;
    reported?;
    Ok(())
}

/// A match in progress.
struct EngineMatch<'a> {
    arguments: &'a MatchArguments,
    /// The game from which every opening goes on.
    start: Game,
    /// The built-in engine, which judges whether a random opening is fair.
    opening_judge: Engine,
    /// Asks the programs for their moves, and ends a game that breaks a rule or a limit.
    referee: Referee,
    /// The program from whose side the score is counted.
    first: Entrant,
    second: Entrant,
    /// The file that `--pgn` names, if any.
    log: Option<GameLog>,
    /// The results of the games that are finished.
    score: MatchScore,
}

impl EngineMatch<'_> {
    /// Starts the programs, and checks all that can be checked before the first game.
    fn prepare(arguments: &MatchArguments) -> Result<EngineMatch<'_>, Failure> {
        let start = bare_game(&arguments.game.load()?);
        check_start(&start)?;
        let variant = start.variant();
        let opening_judge = new_opening_judge(variant)?;

        let first = Entrant::start(&arguments.first, variant, &arguments.first_option).map_err(bad_input)?;
        let second =
            Entrant::start(&arguments.second, variant, &arguments.second_option).map_err(bad_input)?;

        let log = match &arguments.pgn {
            Some(path) => Some(open_log(path, &start, &first, &second)?),
            None => None,
        };
        let referee = Referee {
            limit: arguments.move_limit(),
            form: move_form(variant),
            resign_at: arguments.resign,
            max_rounds: arguments.max_moves,
        };

        let score = MatchScore::default();
        Ok(EngineMatch { arguments, start, opening_judge, referee, first, second, log, score })
    }

    /// Plays pairs of games, until there are enough or the SPRT has decided.
    fn play(&mut self) -> Result<(), Failure> {
        let pair_count = self.arguments.games.div_ceil(2);
        for pair_index in 0..pair_count {
            self.play_pair(pair_index)?;

            if let Some(sprt) = self.arguments.sprt
                && sprt.verdict(&self.score) != SprtVerdict::Undecided
            {
                break;
            }
        }
        Ok(())
    }

    /// Chooses an opening, and lets the first program play it once as White and once as Black.
    fn play_pair(&mut self, pair_index: u32) -> Result<(), Failure> {
        // `--seed` fills the upper 32 bits and the index of the pair the lower 32. So matches with different
        // values of `--seed` never draw an opening from the same seed.
        let seed = (u64::from(self.arguments.seed) << 32) | u64::from(pair_index);
        let plies = self.arguments.opening_plies;
        let Some(opening) = random_opening(&mut self.opening_judge, &self.start, plies, seed) else {
            return Err(bad_input("every opening that was tried ends the game"));
        };

        let games_played = 2 * pair_index;
        let half_points_as_white = self.play_game(opening.clone(), games_played + 1, Player::White)?;
        let half_points_as_black = self.play_game(opening, games_played + 2, Player::Black)?;
        self.score.add_pair([half_points_as_white, half_points_as_black]);
        Ok(())
    }

    /// Plays a game to its end, with the first program as `first_side`. Then scores, announces and logs it.
    ///
    /// Returns the first program's half points.
    fn play_game(&mut self, mut game: Game, number: u32, first_side: Player) -> Result<usize, Failure> {
        let [white, black] = if first_side == Player::White {
            [&mut self.first, &mut self.second]
        } else {
            [&mut self.second, &mut self.first]
        };
        set_event_tags(&mut game, number);
        set_player_tags(&mut game, white, black);

        // The referee's decision is `None` if the game has ended by the rules of chess.
        let played = self.referee.play(&mut game, [white, black]);
        let decision = played.map_err(|error| bad_input(format!("game {number}: {error}")))?;
        if let Some(decision) = &decision {
            game.set_tag("Termination", decision.termination());
        }

        let half_points = half_points_of(first_side, &game);
        self.score.add_game(half_points);

        let side = first_side.name();
        let last_move = game.position().round();
        let ending = report::describe_game_end(&game, decision.as_ref());
        print_to_stderr(format!("game {number}, the first as {side}, move {last_move}: {ending}"));

        self.add_to_log(&game)?;
        Ok(half_points)
    }

    /// Adds a finished game to the file that `--pgn` names, if there is one.
    fn add_to_log(&mut self, game: &Game) -> Result<(), Failure> {
        let (Some(log), Some(path)) = (&mut self.log, &self.arguments.pgn) else {
            return Ok(());
        };
        log.add(game).map_err(|reason| log_failure(path, &reason))
    }

    /// Prints the results of the games that were finished, or nothing if there are none.
    fn print_report(&self, out: &mut impl Write) -> io::Result<()> {
        let game_count: u32 = self.score.games.iter().sum();
        if game_count == 0 {
            return Ok(());
        }

        writeln!(out, "{} against {}", self.first.client.name, self.second.client.name)?;
        report::print_game_totals(&self.score, out)?;

        let has_finished_pair = game_count >= 2;
        if has_finished_pair {
            let sprt = self.arguments.sprt.unwrap_or(DEFAULT_SPRT);
            report::print_statistics(&self.score, sprt, out)?;
        }

        if let MoveLimit::Time(move_time) = self.referee.limit {
            report::print_overruns("first", &self.first, move_time, out)?;
            report::print_overruns("second", &self.second, move_time, out)?;
        }
        Ok(())
    }
}

/// Fails unless two programs can play on from this game.
fn check_start(start: &Game) -> Result<(), Failure> {
    let variant = start.variant();
    if variant.players().len() != 2 {
        return Err(bad_input(format!("a match is for two players, and {} has three", variant.about.name)));
    }

    // A game file can carry its variant's text, but a program can be told only an id or a path.
    let is_built_in = variant.definition.user_texts().next().is_none();
    if !is_built_in && variant.definition.file().is_none() {
        return Err(bad_input("the programs need the variant's own file; give it with `--variant`"));
    }

    if start.outcome().is_some() {
        return Err(bad_input(format!("the game to start from is over ({})", describe_state(start))));
    }
    Ok(())
}

/// Makes the engine that judges the openings. Fails if the variant's file of weights is faulty.
fn new_opening_judge(variant: &Arc<Variant>) -> Result<Engine, Failure> {
    let evaluator = Evaluator::new(variant).map_err(|fault| {
        bad_input(format!("no game is played, since the variant's weights are faulty: {fault}"))
    })?;

    let mut engine = Engine::new();
    engine.use_evaluator(&Arc::new(evaluator));
    Ok(engine)
}

/// Opens the file for the match's games. Fails unless it can take a game between these programs, including
/// their names.
fn open_log(path: &Path, start: &Game, first: &Entrant, second: &Entrant) -> Result<GameLog, Failure> {
    let mut sample = start.clone();
    set_player_tags(&mut sample, first, second);
    GameLog::open(path, &sample).map_err(|reason| log_failure(path, &reason))
}

/// Makes the failure that says why no game can be added to the file at `path`.
fn log_failure(path: &Path, reason: &str) -> Failure {
    bad_input(format!("{}: no game can be added: {reason}", path.display()))
}

/// Sets the first four tags of PGN's Seven Tag Roster, for the game of this number.
///
/// [`set_player_tags`] sets the next two. The last, `Result`, is written from the game's outcome.
fn set_event_tags(game: &mut Game, number: u32) {
    let [date, _time] = date_tags(local_time());
    game.set_tag(tag::EVENT, EVENT_NAME);
    game.set_tag(tag::SITE, "?");
    game.set_tag(tag::DATE, &date);
    game.set_tag(tag::ROUND, &number.to_string());
}

/// Records the programs' names as those of the players.
fn set_player_tags(game: &mut Game, white: &Entrant, black: &Entrant) {
    game.set_tag("White", &white.client.name);
    game.set_tag("Black", &black.client.name);
}

/// Returns a player's score in a finished game, in half points: 2 for a win, 1 for a draw and 0 for a loss.
fn half_points_of(player: Player, game: &Game) -> usize {
    match game.outcome() {
        Some(Outcome::Win { winner, .. }) if winner == player => 2,
        Some(Outcome::Win { .. }) => 0,
        _ => 1,
    }
}
