//! A program that takes part in a match: setting it up as the match asks, and watching its time.

use std::time::Duration;

use crate::rules::Variant;
use crate::uci::{CHOICES_OPTION, ClientError, DEFAULT_VARIANT, MoveForm, UciClient, VARIANT_OPTION};

/// The name of the option under which a program writes castling as the king taking its rook.
const CHESS960_OPTION: &str = "UCI_Chess960";
/// The time that the pipes and the operating system may add to a move without making it late.
const OVERRUN_MARGIN: Duration = Duration::from_millis(50);

/// One of the two programs in a match.
#[derive(Debug)]
pub(crate) struct Entrant {
    pub client: UciClient,
    pub overruns: Overruns,
}

impl Entrant {
    /// Starts a program, and fails unless it accepts the variant and every one of the `options`, which are
    /// pairs of a name and a value.
    pub(crate) fn start(
        command: &str,
        variant: &Variant,
        options: &[(String, String)],
    ) -> Result<Entrant, ClientError> {
        let mut client = UciClient::start(command)?;
        set_variant(&mut client, variant)?;

        for (name, value) in options {
            if would_change_rules(name, value, variant) {
                let reason = "the rules are those of `--variant` and `--option`, for both programs";
                return Err(client.error(format!("cannot be given {name}={value}: {reason}")));
            }
            client.set_option(name, value)?;
        }
        Ok(Entrant { client, overruns: Overruns::default() })
    }
}

/// How well a program has kept to a fixed time for each move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overruns {
    /// The number of moves that were timed.
    pub moves: u64,
    /// The number of moves that took much longer than they were allowed.
    pub late_moves: u64,
    /// The time of the slowest move.
    pub longest: Duration,
}

impl Overruns {
    /// Counts a move. It is late if it took more than 1.5 times the allowed time, plus [`OVERRUN_MARGIN`].
    pub(super) fn record(&mut self, taken: Duration, allowed: Duration) {
        self.moves += 1;
        self.longest = self.longest.max(taken);

        let tolerated = allowed + allowed / 2 + OVERRUN_MARGIN;
        if taken > tolerated {
            self.late_moves += 1;
        }
    }
}

/// Returns the form in which the programs write this variant's moves.
pub(crate) fn move_form(variant: &Variant) -> MoveForm {
    MoveForm::for_variant_option(&variant_option_value(variant))
}

/// Returns the value for `UCI_Variant`: the path of a variant's file, or the id of a built-in variant.
fn variant_option_value(variant: &Variant) -> String {
    match variant.definition.file() {
        Some(path) => path.display().to_string(),
        None => variant.id().into(),
    }
}

/// Tells a program the variant, and the choices among its rules if they are not the defaults.
fn set_variant(client: &mut UciClient, variant: &Variant) -> Result<(), ClientError> {
    let value = variant_option_value(variant);
    let is_from_file = variant.definition.file().is_some();
    // Only our own engine has this option.
    let is_own_engine = client.has_option(CHOICES_OPTION);

    if is_from_file && is_own_engine {
        // A file's path is never among the announced variants, but our engine accepts it anyway.
        client.set_option_to_any_value(VARIANT_OPTION, &value)?;
    } else if value != DEFAULT_VARIANT || client.has_option(VARIANT_OPTION) {
        // A program needs no `UCI_Variant` for chess, but one that has it may default to another game.
        client.set_option(VARIANT_OPTION, &value)?;
    }

    if !has_default_choices(variant) {
        let pairs: Vec<_> = variant.choices().iter().map(|(key, value)| format!("{key}={value}")).collect();
        client.set_option(CHOICES_OPTION, &pairs.join(" "))?;
    }
    Ok(())
}

/// Returns whether a variant has the rules that its definition gives when nothing is chosen.
fn has_default_choices(variant: &Variant) -> bool {
    let default_variant = variant.definition.build(&[]);
    default_variant.is_ok_and(|default| default.choices() == variant.choices())
}

/// Returns whether an option would have a program play another game than the referee's.
fn would_change_rules(name: &str, value: &str, variant: &Variant) -> bool {
    if name.eq_ignore_ascii_case(VARIANT_OPTION) {
        return !value.eq_ignore_ascii_case(&variant_option_value(variant));
    }
    if name.eq_ignore_ascii_case(CHESS960_OPTION) {
        return value.eq_ignore_ascii_case("true");
    }
    name.eq_ignore_ascii_case(CHOICES_OPTION)
}
