//! Reading the options that a variant offers, and choosing among them.
//!
//! ```ron
//! options: {
//!     "wall": (name: "Pawn wall", default: "low", choices: {
//!         "low": (about: "Ten pawns."),
//!         "high": (about: "Fifteen pawns.", set: (regions: {"pawns": "A2 B2 C1"})),
//!     }),
//! }
//! ```
//!
//! Only the keys of a choice's `set` are checked here. Its values are read after it is merged into the rules.

use super::fault::suggestion;
use super::keys::RULE_KEYS;
use super::reader::FieldReader;
use super::tree::{Entry, Node};
use crate::rules::Provenance;
use crate::rules::variant::{OptionChoice, VariantOption};
use crate::text::excerpt;

/// The most choices that all options may have together. The variant is built with each one when its file is
/// loaded.
const MAX_CHOICES: usize = 64;

/// The length of the longest key of an option or a choice.
const MAX_KEY_LENGTH: usize = 40;

/// The words that a file may give as a provenance.
pub(super) const PROVENANCES: &[(&str, Provenance)] = &[
    ("Attested", Provenance::Attested),
    ("Reconstructed", Provenance::Reconstructed),
    ("HouseRule", Provenance::HouseRule),
];

/// Reads the field `options` of `table`. Each option is set to its default.
pub(super) fn read_options(reader: &mut FieldReader, table: &Node) -> Vec<VariantOption> {
    let mut options = Vec::new();
    let mut choice_count = 0;

    for entry in reader.read_table(table.get("options")) {
        check_key_spelling(reader, entry);
        reader.check_keys(&entry.node, &["name", "default", "choices"]);

        let choices = reader.read_table(entry.node.get("choices"));
        if choices.is_empty() {
            let reason = format!("the option `{}` has no `choices`", excerpt(&entry.key));
            reader.report(&entry.key_location, reason);
            continue;
        }

        // Built-in choices do not count. A later release may add an option to a built-in parent, and that
        // must not take the user's file over the limit.
        choice_count += choices.iter().filter(|choice| !choice.key_location.file.is_built_in).count();
        if choice_count > MAX_CHOICES {
            let reason = format!("the options may have at most {MAX_CHOICES} choices in all");
            reader.report(&entry.key_location, reason);
            break;
        }

        options.push(read_option(reader, entry, choices));
    }
    options
}

/// Puts a choice into effect. If there is no such option or choice, returns a reason for the user.
pub(super) fn choose(
    options: &mut [VariantOption],
    option_key: &str,
    choice_key: &str,
) -> Result<(), String> {
    let index = find_option(options, option_key)?;
    let option = &mut options[index];
    option.chosen = find_choice(option_key, &option.choices, choice_key)?;
    Ok(())
}

/// Checks that there is such an option and such a choice. If not, returns a reason for the user.
pub(super) fn check_choice(
    options: &[VariantOption],
    option_key: &str,
    choice_key: &str,
) -> Result<(), String> {
    let index = find_option(options, option_key)?;
    find_choice(option_key, &options[index].choices, choice_key)?;
    Ok(())
}

/// Reads one option, given the entries of its `choices`. Unless the file names a default, that is the first
/// choice.
fn read_option(reader: &mut FieldReader, entry: &Entry, choice_entries: &[Entry]) -> VariantOption {
    let name = reader.read_prose(entry.node.get("name")).unwrap_or_else(|| entry.key.clone());
    let choices: Vec<_> = choice_entries.iter().map(|choice| read_choice(reader, choice)).collect();

    let mut default = 0;
    if let Some(default_field) = entry.node.get("default")
        && let Some(default_key) = reader.read_text(Some(default_field))
    {
        match find_choice(&entry.key, &choices, default_key) {
            Ok(index) => default = index,
            Err(reason) => reader.report(&default_field.location, reason),
        }
    }

    VariantOption { key: entry.key.clone(), name, choices, chosen: default, default }
}

/// Reads one choice of an option.
fn read_choice(reader: &mut FieldReader, entry: &Entry) -> OptionChoice {
    let choice = &entry.node;
    check_key_spelling(reader, entry);
    reader.check_keys(choice, &["name", "about", "provenance", "set"]);
    if let Some(changes) = choice.get("set") {
        reader.check_keys(changes, RULE_KEYS);
    }

    OptionChoice {
        key: entry.key.clone(),
        name: reader.read_prose(choice.get("name")).unwrap_or_else(|| entry.key.clone()),
        description: reader.read_prose(choice.get("about")).unwrap_or_default(),
        provenance: reader.read_word(choice.get("provenance"), PROVENANCES),
    }
}

/// Checks that the key of an option or a choice is a short, plain word. Users type these keys as `KEY=VALUE`,
/// and game files store them in lists with spaces between.
fn check_key_spelling(reader: &mut FieldReader, entry: &Entry) {
    let key = &entry.key;
    let has_valid_length = (1..=MAX_KEY_LENGTH).contains(&key.len());
    let has_valid_characters = key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');

    if !has_valid_length || !has_valid_characters {
        let reason = format!("`{}` must be 1 to {MAX_KEY_LENGTH} letters, digits, `-` or `_`", excerpt(key));
        reader.report(&entry.key_location, reason);
    }
}

/// Returns the index of the option that has this key, or else a reason for the user.
fn find_option(options: &[VariantOption], key: &str) -> Result<usize, String> {
    if let Some(index) = options.iter().position(|option| option.key == key) {
        return Ok(index);
    }
    let known_keys = options.iter().map(|option| option.key.as_str());
    Err(format!("unknown option `{}`; {}", excerpt(key), suggestion(key, known_keys)))
}

/// Returns the index of the choice that has the key `choice_key`, or else a reason for the user.
fn find_choice(option_key: &str, choices: &[OptionChoice], choice_key: &str) -> Result<usize, String> {
    if let Some(index) = choices.iter().position(|choice| choice.key == choice_key) {
        return Ok(index);
    }
    let known_keys: Vec<_> = choices.iter().map(|choice| choice.key.as_str()).collect();
    Err(format!(
        "the option `{option_key}` cannot be `{}`; choose from {}",
        excerpt(choice_key),
        known_keys.join(", ")
    ))
}
