//! A match between two UCI programs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, value_parser};

use super::args::{GameArguments, option};
use super::{Failure, bad_input, complain};
use crate::engine::Engine;
use crate::engine::eval::Evaluator;
use crate::library::GameLog;
use crate::notation::{describe_state, tag};
use crate::rules::{Game, Outcome, Player};
use crate::session::{date_tags, local_time};
use crate::uci::matches::{
    Entrant, MatchScore, MoveLimit, Referee, RefereeDecision, Sprt, SprtVerdict, bare_game, move_form,
    random_opening,
};

/// The `Event` tag of a match's games.
const EVENT: &str = "Engine match";
const DEFAULT_TIME: Duration = Duration::from_millis(100);
const DEFAULT_SPRT: Sprt = Sprt { elo0: 0.0, elo1: 10.0 };
/// A day.
const MAX_SECONDS: u32 = 86_400;

#[derive(Debug, Args)]
pub(super) struct MatchArguments {
    /// The command that starts the first program, such as "raumschach uci"
    first: String,
    /// The command that starts the second
    second: String,
    #[command(flatten)]
    game: GameArguments,
    /// How many games to play, rounded up to whole pairs
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Milliseconds for each move [default: 100]
    #[arg(long, value_name = "MS", group = "limit")]
    time: Option<u32>,
    /// Nodes for each move
    #[arg(long, value_name = "N", group = "limit", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies for each move
    #[arg(long, value_name = "N", group = "limit", value_parser = value_parser!(u8).range(1..100))]
    depth: Option<u8>,
    /// Seconds for the game and for each move, such as 10+0.1
    #[arg(long, value_name = "S+S", group = "limit", value_parser = clock)]
    clock: Option<MoveLimit>,
    /// A UCI option of the first program; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    first_option: Vec<(String, String)>,
    /// A UCI option of the second program; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    second_option: Vec<(String, String)>,
    /// Stop as soon as the SPRT decides between these two leads in Elo
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// How many random plies each opening has
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(0..=100))]
    opening_plies: u32,
    /// Chooses the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// End a game once both programs have seen such a lead for three moves
    #[arg(long, value_name = "CENTIPAWNS", value_parser = value_parser!(i32).range(1..))]
    resign: Option<i32>,
    /// Call a game drawn after this move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_moves: Option<u32>,
    /// Add the games to this file
    #[arg(long, value_name = "OUT.pgn")]
    pgn: Option<PathBuf>,
}

fn clock(text: &str) -> Result<MoveLimit, String> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    let seconds = |text: &str| {
        Duration::try_from_secs_f64(text.parse().ok().filter(|&seconds| seconds <= MAX_SECONDS.into())?).ok()
    };
    let times = seconds(time).filter(|time| !time.is_zero()).zip(seconds(increment));
    let expected =
        format!("expected seconds up to {MAX_SECONDS} for the game and for each move, such as 10+0.1");
    times.map(|(time, increment)| MoveLimit::Clock(time, increment)).ok_or(expected)
}

fn sprt(text: &str) -> Result<Sprt, String> {
    let elo = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
    let leads = text.split_once(',').and_then(|(elo0, elo1)| elo(elo0).zip(elo(elo1)));
    let sprt = leads.filter(|(elo0, elo1)| elo0 < elo1).map(|(elo0, elo1)| Sprt { elo0, elo1 });
    sprt.ok_or("expected two rising numbers from -1000 to 1000, such as 0,10".into())
}

impl MatchArguments {
    fn limit(&self) -> MoveLimit {
        let time = self.time.map_or(DEFAULT_TIME, |millis| Duration::from_millis(millis.into()));
        let other = self.clock.or(self.nodes.map(MoveLimit::Nodes)).or(self.depth.map(MoveLimit::Depth));
        other.unwrap_or(MoveLimit::Time(time))
    }
}

/// Plays the match and prints its report. A match that breaks off prints the report so far, and fails.
pub(super) fn play_match(arguments: &MatchArguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut engine_match = EngineMatch::prepare(arguments)?;
    let played = engine_match.play();
    let reported = engine_match.report(out);
    played?;
    Ok(reported?)
}

struct EngineMatch<'a> {
    arguments: &'a MatchArguments,
    /// The game that every opening goes on from.
    start: Game,
    /// The engine that judges whether an opening is fair.
    judge: Engine,
    referee: Referee,
    first: Entrant,
    second: Entrant,
    /// The file that `--pgn` names.
    log: Option<GameLog>,
    score: MatchScore,
}

impl EngineMatch<'_> {
    /// Starts the programs, and checks all that can be checked before the first game.
    fn prepare(arguments: &MatchArguments) -> Result<EngineMatch<'_>, Failure> {
        let start = bare_game(&arguments.game.load()?);
        check_start(&start)?;
        let variant = start.variant();
        let mut judge = Engine::new();
        let evaluator = Evaluator::new(variant).map_err(|fault| {
            bad_input(format!("no game is played, since the variant's weights are faulty: {fault}"))
        })?;
        judge.use_evaluator(&Arc::new(evaluator));
        let first = Entrant::start(&arguments.first, variant, &arguments.first_option).map_err(bad_input)?;
        let second =
            Entrant::start(&arguments.second, variant, &arguments.second_option).map_err(bad_input)?;
        let mut log = None;
        if let Some(path) = &arguments.pgn {
            let mut sample = start.clone();
            sample.set_tag("White", &first.client.name);
            sample.set_tag("Black", &second.client.name);
            log = Some(GameLog::open(path, &sample).map_err(|reason| file_failure(path, &reason))?);
        }
        let referee = Referee {
            limit: arguments.limit(),
            form: move_form(variant),
            resign_at: arguments.resign,
            max_rounds: arguments.max_moves,
        };
        Ok(EngineMatch { arguments, start, judge, referee, first, second, log, score: MatchScore::default() })
    }

    fn play(&mut self) -> Result<(), Failure> {
        for pair in 0..self.arguments.games.div_ceil(2) {
            let seed = u64::from(self.arguments.seed) << 32 | u64::from(pair);
            let opening = random_opening(&mut self.judge, &self.start, self.arguments.opening_plies, seed)
                .ok_or_else(|| bad_input("every opening that was tried ends the game"))?;
            let as_white = self.play_game(opening.clone(), 2 * pair + 1, Player::White)?;
            let as_black = self.play_game(opening, 2 * pair + 2, Player::Black)?;
            self.score.add_pair([as_white, as_black]);
            if self.arguments.sprt.is_some_and(|sprt| sprt.verdict(&self.score) != SprtVerdict::Undecided) {
                break;
            }
        }
        Ok(())
    }

    /// Plays and records a game with the first program in this seat, and returns its half points.
    fn play_game(&mut self, mut game: Game, number: u32, seat: Player) -> Result<usize, Failure> {
        let mut entrants = [&mut self.first, &mut self.second];
        if seat == Player::Black {
            entrants.reverse();
        }
        set_roster(&mut game, number, &entrants);
        let decision = self
            .referee
            .play(&mut game, entrants)
            .map_err(|error| bad_input(format!("game {number}: {error}")))?;
        if let Some(decision) = &decision {
            game.set_tag("Termination", decision.termination());
        }
        let half_points = match game.outcome() {
            Some(Outcome::Win { winner, .. }) if winner == seat => 2,
            Some(Outcome::Win { .. }) => 0,
            _ => 1,
        };
        self.score.add_game(half_points);
        let ending = describe_game_end(&game, decision.as_ref());
        complain(format!(
            "game {number}, the first as {}, move {}: {ending}",
            seat.name(),
            game.position().round()
        ));
        if let (Some(log), Some(path)) = (&mut self.log, &self.arguments.pgn) {
            log.add(&game).map_err(|reason| file_failure(path, &reason))?;
        }
        Ok(half_points)
    }

    /// Prints the score of the games that were finished, if there are any.
    fn report(&self, out: &mut impl Write) -> io::Result<()> {
        let [lost, drawn, won] = self.score.games;
        let games = won + drawn + lost;
        if games == 0 {
            return Ok(());
        }
        let points = f64::from(won) + f64::from(drawn) / 2.0;
        writeln!(out, "{} against {}", self.first.client.name, self.second.client.name)?;
        writeln!(out, "games  {games}: +{won} ={drawn} -{lost}, {:.1}%", 100.0 * points / f64::from(games))?;
        if games >= 2 {
            report_pairs(&self.score, self.arguments.sprt.unwrap_or(DEFAULT_SPRT), out)?;
        }
        if let MoveLimit::Time(given) = self.referee.limit {
            report_overruns("first", &self.first, given, out)?;
            report_overruns("second", &self.second, given, out)?;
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
    if variant.definition.file().is_none() && variant.definition.own_texts().next().is_some() {
        return Err(bad_input("the programs need the variant's own file; give it with `--variant`"));
    }
    if start.outcome().is_some() {
        return Err(bad_input(format!("the game to start from is over ({})", describe_state(start))));
    }
    Ok(())
}

/// Gives a game PGN's Seven Tag Roster, but for `Result`, which is written from the game's outcome.
fn set_roster(game: &mut Game, number: u32, [white, black]: &[&mut Entrant; 2]) {
    let [date, _] = date_tags(local_time());
    game.set_tag(tag::EVENT, EVENT);
    game.set_tag(tag::SITE, "?");
    game.set_tag(tag::DATE, &date);
    game.set_tag(tag::ROUND, &number.to_string());
    game.set_tag("White", &white.client.name);
    game.set_tag("Black", &black.client.name);
}

fn describe_game_end(game: &Game, decision: Option<&RefereeDecision>) -> String {
    match decision {
        Some(RefereeDecision::IllegalMove { player, text }) => {
            let winner = game.variant().player_name(game.position().next_after(*player));
            let loser = game.variant().player_name(*player);
            if text.is_empty() {
                return format!("{winner} wins: {loser} names no move (rules infraction)");
            }
            format!("{winner} wins: {loser} plays the illegal move {text} (rules infraction)")
        }
        Some(RefereeDecision::Adjudication) => match game.outcome() {
            Some(Outcome::Draw(_)) => "Draw: the limit of moves is reached (adjudication)".into(),
            _ => format!("{} (adjudication)", describe_state(game)),
        },
        Some(RefereeDecision::TimeForfeit) | None => describe_state(game),
    }
}

fn file_failure(path: &Path, reason: &str) -> Failure {
    bad_input(format!("{}: no game can be added: {reason}", path.display()))
}

/// Prints the statistics, which take each finished pair of games as a sample.
fn report_pairs(score: &MatchScore, sprt: Sprt, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "pairs  {}", score.pairs.map(|count| count.to_string()).join(" "))?;
    let [elo, low, high] = score.elo();
    writeln!(out, "Elo    {elo:+.0} ± {:.0} (95%: {low:+.0} to {high:+.0})", (high - low) / 2.0)?;
    let verdict = match sprt.verdict(score) {
        SprtVerdict::H0 => "H0 accepted",
        SprtVerdict::H1 => "H1 accepted",
        SprtVerdict::Undecided => "undecided",
    };
    let ratio = sprt.log_likelihood_ratio(score);
    let bound = Sprt::bound();
    writeln!(out, "SPRT   [{}, {}]: LLR {ratio:+.2} of ±{bound:.2}, {verdict}", sprt.elo0, sprt.elo1)
}

/// Prints a remark if a program has taken much more than the time that it was `given` for a move.
fn report_overruns(which: &str, entrant: &Entrant, given: Duration, out: &mut impl Write) -> io::Result<()> {
    let overruns = entrant.overruns;
    if overruns.late_moves == 0 {
        return Ok(());
    }
    writeln!(
        out,
        "time   the {which} overran `movetime {}` in {} of {} moves, and took up to {} ms",
        given.as_millis(),
        overruns.late_moves,
        overruns.moves,
        overruns.longest.as_millis()
    )
}
