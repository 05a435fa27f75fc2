//! Choosing a game's variant and its options from tags such as these:
//!
//! ```text
//! [Variant "five-board"]
//! [Options "setup=a pawns=a"]
//! ```

use std::sync::Arc;

use super::variant_cache::{VariantCache, VariantFault, VariantKey, build_variant};
use super::variant_name::{ORDINARY_CHESS, built_in_id};
use super::{Header, StartOptions, ZILLIONS_VARIANT_KEY};
use crate::notation::fen::is_chess_fen;
use crate::notation::names::is_blank;
use crate::notation::pgn::report::PgnFault;
use crate::notation::pgn::tag;
use crate::rules::{Choices, DEFAULT_VARIANT, Definition, Variant};
use crate::text::excerpt;

/// The tags that can name the variant, in order of precedence: PGN's own, and those of the programs Jocly and
/// Zillions.
const VARIANT_TAGS: [&str; 3] = [tag::VARIANT, "JoclyGame", ZILLIONS_VARIANT_KEY];

/// The most choices in an `Options` tag. A variant may have 64 options of its own, and inherit more.
const MAX_CHOICES: usize = 100;

impl Header {
    /// Returns the variant that the tags and `start_options` ask for, compiled with its options.
    pub(super) fn load_variant(
        &self,
        start_options: &StartOptions,
        cache: &VariantCache,
    ) -> Result<Arc<Variant>, PgnFault> {
        let name = self.variant_name(start_options);
        let carried_texts = self.carried_variant_texts();
        let choices = self.choices(start_options)?;

        if let Some(requested) = &start_options.definition {
            self.check_requested_variant(name, requested)?;
        }

        // A variant that the game carries is preferred to the caller's variant of the same name.
        let compiled = match &start_options.definition {
            Some(requested) if carried_texts.is_empty() => build_variant(requested, &choices),
            _ => cache.get_or_compile(VariantKey { name: name.into(), carried_texts, choices }),
        };
        compiled.map_err(|fault| self.locate_variant_fault(fault))
    }

    /// Returns the variant's id or name as a tag gives it.
    ///
    /// Without such a tag, it is ordinary chess if the game looks like that, and else the default variant.
    pub(in crate::notation::pgn) fn variant_name(&self, start_options: &StartOptions) -> &str {
        if let Some(tag_name) = self.variant_tag_name()
            && let Some(name) = self.value(tag_name)
        {
            return name;
        }
        if self.looks_like_chess(start_options) { ORDINARY_CHESS } else { DEFAULT_VARIANT }
    }

    /// Returns the name of the tag that names the variant, or `None` if the game has no such tag.
    pub(super) fn variant_tag_name(&self) -> Option<&'static str> {
        VARIANT_TAGS.into_iter().find(|name| self.find_tag(name).is_some())
    }

    /// Whether the first position is one of ordinary chess or, if none is given, the rest of the
    /// game looks so.
    fn looks_like_chess(&self, start_options: &StartOptions) -> bool {
        let position_in_tags = self.value(tag::POSITION).or(self.value(tag::FEN));
        if let Some(position) = position_in_tags.or(start_options.position.as_deref()) {
            return is_chess_fen(position);
        }
        self.opens_like_chess || (self.is_unplayed_chess && start_options.options.is_empty())
    }

    /// Returns the files of a user's own variant, from the tags `VariantText1`, `VariantText2` and so on.
    fn carried_variant_texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for number in 1.. {
            let Some(found) = self.find_tag(&tag::variant_text(number)) else { break };
            texts.push(found.value.clone());
        }
        texts
    }

    /// Fails if a tag gives the variant as `name`, and that is not the variant which the caller asks for.
    fn check_requested_variant(&self, name: &str, requested: &Definition) -> Result<(), PgnFault> {
        let Some(tag_name) = self.variant_tag_name() else { return Ok(()) };

        let requested_id = requested.id();
        if name == requested_id || built_in_id(name) == Some(requested_id) {
            return Ok(());
        }
        let reason =
            format!("the file is for this variant, but `--variant` names `{}`", excerpt(requested_id));
        Err(self.fault_in_tag(tag_name, reason))
    }

    /// Returns a fault that points at the tag which is to blame for a variant that cannot be compiled.
    fn locate_variant_fault(&self, fault: VariantFault) -> PgnFault {
        let tag_name = self.variant_tag_name().unwrap_or(tag::VARIANT);
        let is_from_jocly_or_zillions = tag_name != tag::VARIANT;

        match fault {
            VariantFault::Definition(_) if is_from_jocly_or_zillions => {
                self.fault_in_tag(tag_name, "this is another game, which this program does not play")
            }
            VariantFault::Definition(reason) => self.fault_in_tag(tag_name, reason),
            VariantFault::Options(reason) => self.fault_in_tag(tag::OPTIONS, reason),
        }
    }

    /// Returns the choices in the `Options` tag, followed by the caller's.
    ///
    /// Fails if the tag is malformed, or if it gives an option another value than it has been given already.
    fn choices(&self, start_options: &StartOptions) -> Result<Choices, PgnFault> {
        let text = remove_blanks_around_equals_signs(self.value(tag::OPTIONS).unwrap_or_default());
        let pairs = text.split(|c| is_blank(c) || c == ',' || c == ';').filter(|pair| !pair.is_empty());

        let mut choices = Choices::new();
        for pair in pairs {
            let (key, value) = match pair.split_once('=') {
                Some(key_and_value) if choices.len() < MAX_CHOICES => key_and_value,
                _ => {
                    let reason = format!("expected at most {MAX_CHOICES} options, each as KEY=VALUE");
                    return Err(self.fault_in_tag(tag::OPTIONS, reason));
                }
            };

            if has_other_value(&choices, key, value) || has_other_value(&start_options.options, key, value) {
                let reason = format!("the option `{}` is given two values", excerpt(key));
                return Err(self.fault_in_tag(tag::OPTIONS, reason));
            }
            choices.push((key.into(), value.into()));
        }

        choices.extend_from_slice(&start_options.options);
        Ok(choices)
    }
}

/// Turns `setup = a pawns= b` into `setup=a pawns=b`, so that the remaining blanks separate the pairs.
///
/// Pairs beyond [`MAX_CHOICES`] are left as they are, since they are refused anyway.
fn remove_blanks_around_equals_signs(text: &str) -> String {
    let parts: Vec<&str> =
        text.splitn(MAX_CHOICES + 1, '=').map(|part| part.trim_matches(is_blank)).collect();
    parts.join("=")
}

/// Whether `choices` give the option `key` another value than `value`.
fn has_other_value(choices: &Choices, key: &str, value: &str) -> bool {
    choices.iter().any(|(chosen_key, chosen_value)| chosen_key == key && chosen_value != value)
}
