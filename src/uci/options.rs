//! The engine's options: how they are announced, and how they are set.

use std::ops::RangeInclusive;

use super::{CHOICES_OPTION, EMPTY, FIRST_VARIANT, PONDER_OPTION, SKILL_OPTION, VARIANT_OPTION};
use crate::engine::{DEFAULT_HASH_MB, Limits, MAX_THREADS, SkillLevel};
use crate::rules::{Choices, built_in_ids};
use crate::text::excerpt;

const HASH_MB: RangeInclusive<usize> = 1..=4096;
const THREADS: RangeInclusive<usize> = 1..=MAX_THREADS;
const MULTI_PV: RangeInclusive<usize> = 1..=500;
const SKILL_LEVELS: RangeInclusive<usize> = 1..=SkillLevel::NAMED.len();
const SEEDS: RangeInclusive<usize> = 0..=i32::MAX as usize;
/// The name of the button that makes the engine forget its earlier searches.
pub(super) const CLEAR_HASH: &str = "Clear Hash";

#[derive(Clone, Debug)]
pub(super) struct UciOptions {
    pub hash_mb: usize,
    /// Holds the threads, the lines, the level and the seed.
    pub limits: Limits,
    pub variant: String,
    pub choices: Choices,
    /// Empty for the variant's own weights.
    pub eval_file: String,
    /// Whether the client lets the engine ponder, and so wants a move to ponder on.
    pub ponder: bool,
}

impl Default for UciOptions {
    fn default() -> UciOptions {
        UciOptions {
            hash_mb: DEFAULT_HASH_MB,
            limits: Limits::default(),
            variant: FIRST_VARIANT.into(),
            choices: Choices::new(),
            eval_file: String::new(),
            ponder: false,
        }
    }
}

impl UciOptions {
    /// The `option` lines of the answer to `uci`.
    pub(super) fn announcement() -> String {
        let variants: String = built_in_ids().iter().map(|id| format!(" var {id}")).collect();
        let lines = [
            announce_spin("Hash", DEFAULT_HASH_MB, HASH_MB),
            format!("option name {CLEAR_HASH} type button"),
            announce_spin("Threads", 1, THREADS),
            announce_spin("MultiPV", 1, MULTI_PV),
            format!("option name {PONDER_OPTION} type check default false"),
            announce_spin(SKILL_OPTION, *SKILL_LEVELS.end(), SKILL_LEVELS),
            announce_spin("Seed", 0, SEEDS),
            format!("option name {VARIANT_OPTION} type combo default {FIRST_VARIANT}{variants}"),
            format!("option name {CHOICES_OPTION} type string default {EMPTY}"),
            format!("option name EvalFile type string default {EMPTY}"),
        ];
        lines.join("\n")
    }

    /// Sets an option, whose name may be in any case. Whether a variant exists, and has the choices
    /// that are asked for, is for the caller to find out.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let value = if value.eq_ignore_ascii_case(EMPTY) { "" } else { value };
        match &*name.to_ascii_lowercase() {
            "hash" => self.hash_mb = read_spin(name, value, HASH_MB)?,
            "threads" => self.limits.threads = read_spin(name, value, THREADS)?,
            "multipv" => self.limits.lines = read_spin(name, value, MULTI_PV)?,
            "ponder" => self.ponder = read_check(name, value)?,
            "skill level" => {
                self.limits.level = value.parse().map_err(|_| out_of_range(name, &SKILL_LEVELS))?;
            }
            "seed" => self.limits.seed = read_spin(name, value, SEEDS)? as u64,
            "uci_variant" => self.set_variant(value),
            "variantoptions" => self.choices = read_choices(name, value)?,
            "evalfile" => self.eval_file = value.into(),
            _ => return Err(format!("unknown option `{}`", excerpt(name))),
        }
        Ok(())
    }

    /// Takes the id of a built-in variant in any case, and any other name or path as it is.
    fn set_variant(&mut self, value: &str) {
        let built_in = built_in_ids().into_iter().find(|id| id.eq_ignore_ascii_case(value));
        let variant = built_in.unwrap_or(value);
        if variant != self.variant {
            self.variant = variant.into();
            self.choices = Choices::new();
        }
    }
}

fn announce_spin(name: &str, default: usize, range: RangeInclusive<usize>) -> String {
    format!("option name {name} type spin default {default} min {} max {}", range.start(), range.end())
}

fn out_of_range(name: &str, range: &RangeInclusive<usize>) -> String {
    format!("{name} takes a number from {} to {}", range.start(), range.end())
}

fn read_spin(name: &str, value: &str, range: RangeInclusive<usize>) -> Result<usize, String> {
    match value.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(out_of_range(name, &range)),
    }
}

fn read_check(name: &str, value: &str) -> Result<bool, String> {
    value.to_ascii_lowercase().parse().map_err(|_| format!("{name} takes `true` or `false`"))
}

fn read_choices(name: &str, text: &str) -> Result<Choices, String> {
    let mut choices = Choices::new();
    for pair in text.split_whitespace() {
        let Some((key, value)) = pair.split_once('=') else {
            return Err(format!("{name} takes KEY=VALUE KEY=VALUE ..."));
        };
        choices.push((key.into(), value.into()));
    }
    Ok(choices)
}
