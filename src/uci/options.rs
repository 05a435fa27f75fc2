//! Our engine's options: how they are announced in answer to `uci`, and how `setoption` sets them.
//!
//! In the protocol's terms a "spin" is a whole number in a range, a "check" is `true` or `false`, and a
//! "combo" is one of a list of values.

use std::ops::RangeInclusive;

use super::{CHOICES_OPTION, DEFAULT_VARIANT, EMPTY_STRING, PONDER_OPTION, SKILL_OPTION, VARIANT_OPTION};
use crate::engine::{DEFAULT_HASH_MB, Limits, MAX_THREADS, SkillLevel};
use crate::rules::{Choices, built_in_ids};
use crate::text::excerpt;

/// The sizes that the transposition table may have, in megabytes.
const HASH_MB_RANGE: RangeInclusive<usize> = 1..=4096;
/// The numbers of threads that may search.
const THREADS_RANGE: RangeInclusive<usize> = 1..=MAX_THREADS;
/// The numbers of best lines (principal variations) that a search may report.
const MULTI_PV_RANGE: RangeInclusive<usize> = 1..=500;
/// The skill levels, from the weakest to full strength.
const SKILL_RANGE: RangeInclusive<usize> = 1..=SkillLevel::NAMED.len();
/// The seeds for the engine's random choices. The range fits a signed 32-bit number.
const SEED_RANGE: RangeInclusive<usize> = 0..=i32::MAX as usize;
/// The name of the button that makes the engine forget its earlier searches.
pub(super) const CLEAR_HASH_OPTION: &str = "Clear Hash";

/// The current values of the engine's options.
#[derive(Clone, Debug)]
pub(super) struct UciOptions {
    /// The size of the transposition table, in megabytes.
    pub hash_mb: usize,
    /// The limits that every search starts from. They hold `Threads`, `MultiPV`, `Skill Level` and `Seed`.
    pub limits: Limits,
    /// The id of a built-in variant, or the name or path of a variant's file.
    pub variant: String,
    /// The choices among the variant's optional rules.
    pub choices: Choices,
    /// The path of a file of evaluation weights. Empty for the variant's own weights.
    pub eval_file: String,
    /// Whether the client lets the engine ponder, and so wants a move to ponder on.
    pub may_ponder: bool,
}

impl Default for UciOptions {
    fn default() -> UciOptions {
        UciOptions {
            hash_mb: DEFAULT_HASH_MB,
            limits: Limits::default(),
            variant: DEFAULT_VARIANT.into(),
            choices: Choices::new(),
            eval_file: String::new(),
            may_ponder: false,
        }
    }
}

impl UciOptions {
    /// Returns the `option` lines of the answer to `uci`.
    pub(super) fn announcement() -> String {
        let variants: String = built_in_ids().iter().map(|id| format!(" var {id}")).collect();
        let full_strength = *SKILL_RANGE.end();
        // The second argument of `announce_spin` is the option's default value.
        let lines = [
            announce_spin("Hash", DEFAULT_HASH_MB, HASH_MB_RANGE),
            format!("option name {CLEAR_HASH_OPTION} type button"),
            announce_spin("Threads", 1, THREADS_RANGE),
            announce_spin("MultiPV", 1, MULTI_PV_RANGE),
            format!("option name {PONDER_OPTION} type check default false"),
            announce_spin(SKILL_OPTION, full_strength, SKILL_RANGE),
            announce_spin("Seed", 0, SEED_RANGE),
            format!("option name {VARIANT_OPTION} type combo default {DEFAULT_VARIANT}{variants}"),
            format!("option name {CHOICES_OPTION} type string default {EMPTY_STRING}"),
            format!("option name EvalFile type string default {EMPTY_STRING}"),
        ];
        lines.join("\n")
    }

    /// Sets an option, ignoring the case of its name.
    ///
    /// Whether a variant exists, and has the choices that are asked for, is for the caller to find out.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let value = if value.eq_ignore_ascii_case(EMPTY_STRING) { "" } else { value };
        match name.to_ascii_lowercase().as_str() {
            "hash" => self.hash_mb = parse_spin(name, value, HASH_MB_RANGE)?,
            "threads" => self.limits.threads = parse_spin(name, value, THREADS_RANGE)?,
            "multipv" => self.limits.line_count = parse_spin(name, value, MULTI_PV_RANGE)?,
            "ponder" => self.may_ponder = parse_check(name, value)?,
            "skill level" => {
                // Unlike the other spins, a level may be a fraction, such as 5.5.
                self.limits.level = value.parse().map_err(|_| out_of_range_message(name, &SKILL_RANGE))?;
            }
            "seed" => self.limits.seed = parse_spin(name, value, SEED_RANGE)? as u64,
            "uci_variant" => self.set_variant(value),
            "variantoptions" => self.choices = parse_choices(name, value)?,
            "evalfile" => self.eval_file = value.into(),
            _ => return Err(format!("unknown option `{}`", excerpt(name))),
        }
        Ok(())
    }

    /// Sets the variant, and clears the choices if it is another than before.
    ///
    /// The id of a built-in variant may be in any case. Any other name or path is kept as it is.
    fn set_variant(&mut self, value: &str) {
        let built_in_id = built_in_ids().into_iter().find(|id| id.eq_ignore_ascii_case(value));
        let variant = built_in_id.unwrap_or(value);
        if variant != self.variant {
            self.variant = variant.into();
            self.choices = Choices::new();
        }
    }
}

/// Returns the `option` line for a spin option.
fn announce_spin(name: &str, default: usize, range: RangeInclusive<usize>) -> String {
    format!("option name {name} type spin default {default} min {} max {}", range.start(), range.end())
}

/// Returns the error message for a value that a spin option does not take.
fn out_of_range_message(name: &str, range: &RangeInclusive<usize>) -> String {
    format!("{name} takes a number from {} to {}", range.start(), range.end())
}

/// Parses a whole number in `range` for the option `name`.
fn parse_spin(name: &str, value: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    match value.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(out_of_range_message(name, &range)),
    }
}

/// Parses `true` or `false` for the option `name`, ignoring case.
fn parse_check(name: &str, value: &str) -> Result<bool, String> {
    value.to_ascii_lowercase().parse().map_err(|_| format!("{name} takes `true` or `false`"))
}

/// Parses `KEY=VALUE KEY=VALUE ...` for the option `name`.
fn parse_choices(name: &str, text: &str) -> Result<Choices, String> {
    let mut choices = Choices::new();
    for pair in text.split_whitespace() {
        let Some((key, value)) = pair.split_once('=') else {
            return Err(format!("{name} takes KEY=VALUE KEY=VALUE ..."));
        };
        choices.push((key.into(), value.into()));
    }
    Ok(choices)
}
