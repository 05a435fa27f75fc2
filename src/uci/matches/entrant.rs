//! A program in a match: setting it up as the match asks, and watching its time.

use std::time::Duration;

use crate::rules::Variant;
use crate::uci::{CHOICES_OPTION, ClientError, FIRST_VARIANT, MoveForm, UciClient, VARIANT_OPTION};

/// The name of the option under which a program writes castling as the king taking its rook.
const CHESS960_OPTION: &str = "UCI_Chess960";
/// A move overruns its time if it takes half as long again, and this much for the pipes and the system.
const OVERRUN_MARGIN: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub(crate) struct Entrant {
    pub client: UciClient,
    pub overruns: Overruns,
}

/// How a program has kept to a fixed time for each move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overruns {
    /// How many moves were timed.
    pub moves: u64,
    /// How many of them took much longer than they were given.
    pub late_moves: u64,
    pub longest: Duration,
}

impl Overruns {
    pub(super) fn record(&mut self, taken: Duration, given: Duration) {
        self.moves += 1;
        self.longest = self.longest.max(taken);
        if taken > given + given / 2 + OVERRUN_MARGIN {
            self.late_moves += 1;
        }
    }
}

impl Entrant {
    /// Starts a program, and fails unless it takes the variant and every one of the options.
    pub(crate) fn start(
        command: &str,
        variant: &Variant,
        options: &[(String, String)],
    ) -> Result<Entrant, ClientError> {
        let mut client = UciClient::start(command)?;
        set_variant(&mut client, variant)?;
        for (name, value) in options {
            if changes_the_rules(name, value, variant) {
                let reason = "the rules are those of `--variant` and `--option`, for both programs";
                return Err(client.failed(format!("cannot be given {name}={value}: {reason}")));
            }
            client.set_option(name, value)?;
        }
        Ok(Entrant { client, overruns: Overruns::default() })
    }
}

/// The form in which the programs write this variant's moves.
pub(crate) fn move_form(variant: &Variant) -> MoveForm {
    MoveForm::for_option(&variant_value(variant))
}

/// The value of `UCI_Variant`: the path of a variant's file, or the id of a built-in one.
fn variant_value(variant: &Variant) -> String {
    match variant.definition.file() {
        Some(path) => path.display().to_string(),
        None => variant.id().into(),
    }
}

fn set_variant(client: &mut UciClient, variant: &Variant) -> Result<(), ClientError> {
    let value = variant_value(variant);
    // No list of variants can hold a file. Our engine takes one all the same, and is known by its own option.
    if variant.definition.file().is_some() && client.has_option(CHOICES_OPTION) {
        client.set_option_to_unannounced(VARIANT_OPTION, &value)?;
    } else if value != FIRST_VARIANT || client.has_option(VARIANT_OPTION) {
        client.set_option(VARIANT_OPTION, &value)?;
    }
    let has_usual_choices =
        variant.definition.build(&[]).is_ok_and(|usual| usual.choices() == variant.choices());
    if !has_usual_choices {
        let pairs: Vec<_> = variant.choices().iter().map(|(key, value)| format!("{key}={value}")).collect();
        client.set_option(CHOICES_OPTION, &pairs.join(" "))?;
    }
    Ok(())
}

/// Whether an option would have a program play another game than the referee's.
fn changes_the_rules(name: &str, value: &str, variant: &Variant) -> bool {
    if name.eq_ignore_ascii_case(VARIANT_OPTION) {
        return !value.eq_ignore_ascii_case(&variant_value(variant));
    }
    if name.eq_ignore_ascii_case(CHESS960_OPTION) {
        return value.eq_ignore_ascii_case("true");
    }
    name.eq_ignore_ascii_case(CHOICES_OPTION)
}
