//! The `invite` command: starts a game on a server, and prints its links.

use std::io::Write;
use std::time::Duration;

use clap::Args;

use super::args::{GameArguments, parse_key_and_value};
use super::failure::{Failure, bad_input};
use crate::engine::SkillLevel;
use crate::online::ServerLink;
use crate::online::client::{InvitationOptions, invite};
use crate::online::limits::{MAX_BASE_TIME, MAX_INCREMENT};
use crate::rules::{Game, Player};
use crate::session::{GameSetup, Seat, TimeControl};

#[derive(Debug, Args)]
pub(super) struct InviteArguments {
    /// The link that `raumschach serve` has printed
    // This is parsed later, since a message from `clap` would repeat the key.
    #[arg(value_name = "SERVER-LINK")]
    server: String,

    #[command(flatten)]
    game: GameArguments,

    /// Minutes for each player, and seconds more for every move, such as 5+3 [default: no clocks]
    #[arg(long, value_name = "M+S", value_parser = parse_clock)]
    clock: Option<TimeControl>,

    /// Let the server's computer play a side at a level from 1 to 6, such as Red=3; may be repeated
    #[arg(long, value_name = "SIDE=LEVEL", value_parser = parse_computer)]
    computer: Vec<(String, SkillLevel)>,

    /// Let the players use the window's hints and analysis
    #[arg(long)]
    allow_help: bool,
}

/// Prints a line such as `White LINK` for each seat in the order of play, and then `Watch LINK`.
pub(super) fn run(arguments: &InviteArguments, out: &mut impl Write) -> Result<(), Failure> {
    let server: ServerLink = arguments.server.parse().map_err(bad_input)?;
    let mut game = arguments.game.load_and_warn_of_later_games()?;

    // A file's players keep their names, but its clocks and its computer players are not this game's.
    let mut setup = GameSetup { time_control: arguments.clock, ..GameSetup::default() };
    for &side in game.variant().players() {
        setup.seats[side.index()].name = Seat::from_tags(&game, side).name;
    }
    for (side_name, level) in &arguments.computer {
        let side = find_side(&game, side_name)?;
        setup.seats[side.index()] = Seat { name: String::new(), computer: Some(*level) };
    }
    game.tags.clear();
    setup.write_tags(&mut game);

    let options = InvitationOptions { shared_sides: Vec::new(), allows_help: arguments.allow_help };
    let links = invite(&server, &game, &options).map_err(bad_input)?;
    for seat in &links.seats {
        writeln!(out, "{} {}", seat.sides[0].name(), seat.link)?;
    }
    writeln!(out, "Watch {}", links.watch)?;
    Ok(())
}

/// Finds a side by its usual name, or by the variant's own name for it.
fn find_side(game: &Game, name: &str) -> Result<Player, Failure> {
    let variant = game.variant();
    let has_name = |side: &Player| {
        side.name().eq_ignore_ascii_case(name) || variant.player_name(*side).eq_ignore_ascii_case(name)
    };
    let side = variant.players().iter().copied().find(has_name);
    side.ok_or_else(|| bad_input(format!("this game has no side called `{name}`")))
}

fn parse_computer(text: &str) -> Result<(String, SkillLevel), String> {
    let (side, level) = parse_key_and_value(text).map_err(|_| "expected SIDE=LEVEL, such as Red=3")?;
    Ok((side, level.parse()?))
}

/// Parses a time control such as `5+3` or `0.5+0`.
fn parse_clock(text: &str) -> Result<TimeControl, String> {
    let most_seconds = MAX_BASE_TIME.as_secs_f64();
    if let Some((minutes, increment)) = text.split_once('+')
        && let Ok(minutes) = minutes.trim().parse::<f64>()
        && let Ok(increment) = increment.trim().parse().map(Duration::from_secs)
        && let base_seconds = (minutes * 60.0).round()
        && (1.0..=most_seconds).contains(&base_seconds)
        && increment <= MAX_INCREMENT
    {
        return Ok(TimeControl { base: Duration::from_secs_f64(base_seconds), increment });
    }
    Err(format!(
        "expected M+S, such as 5+3, with up to {} minutes and up to {} whole seconds",
        most_seconds / 60.0,
        MAX_INCREMENT.as_secs()
    ))
}
