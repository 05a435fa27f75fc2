//! Reading typed values, such as numbers and texts, from the tree of a variant file.
//!
//! A bad value is reported and then treated as if it were left out, so that one pass finds every fault.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::fault::{Fault, Faults, FileLocation, suggestion};
use super::tree::{Entry, Node, Value};
use crate::text::excerpt;

/// The most entries in each of the tables `patterns`, `regions` and `colours`.
const MAX_DEFINITIONS: usize = 100;

/// The length of the longest name, summary or note, in characters.
const MAX_PROSE_LENGTH: usize = 1000;

/// The highest number that is a colour, written as `0xrrggbb`.
const MAX_COLOUR: i64 = 0xff_ffff;

/// Reads values from a tree, and collects the faults that it finds on the way.
///
/// Most `read_…` methods take the `Option` that [`Node::get`] returns. For a field that is left out they
/// return `None` or an empty list. For a bad value they do the same, and also report a fault.
#[derive(Default)]
pub(super) struct FieldReader {
    /// The faults so far, in the order in which they were found.
    pub faults: Vec<Fault>,
    /// A location in the variant's own file, set while its merged rules are read. A line of a parent can be
    /// sound in itself and still not fit the child, so a fault in a parent's file also names the variant's
    /// own file.
    pub inheriting_file: Option<FileLocation>,
    /// What has been reported, so that nothing is reported twice. Some values are read repeatedly: a pattern
    /// for each piece that names it, and the army for each player.
    reported: HashSet<FaultIdentity>,
}

/// What tells one fault from another, without the cost of finding its line and column.
#[derive(PartialEq, Eq, Hash)]
struct FaultIdentity {
    /// The [`FileLocation::address`] of the fault.
    address: usize,
    reason: String,
}

impl FieldReader {
    /// Reports a fault, unless it has been reported before or there are too many already.
    pub(super) fn report(&mut self, location: &FileLocation, reason: impl Into<String>) {
        if self.is_full() {
            return;
        }

        let mut reason = reason.into();
        if let Some(child) = &self.inheriting_file
            && !child.is_in_same_file(location)
        {
            reason += &format!(" (inherited by {})", child.file.name);
        }

        let identity = FaultIdentity { address: location.address(), reason: reason.clone() };
        let is_new = self.reported.insert(identity);
        if is_new {
            self.faults.push(location.fault(reason));
        }
    }

    /// Reports that `name` is not among the `known` names, and suggests what may have been meant. `noun` says
    /// what kind of name it is, such as "key" or "pattern".
    pub(super) fn report_unknown<'a>(
        &mut self,
        location: &FileLocation,
        noun: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        // A suggestion is expensive, so none is worked out for a fault that would be dropped.
        if self.is_full() {
            return;
        }
        let reason = format!("unknown {noun} `{}`; {}", excerpt(name), suggestion(name, known));
        self.report(location, reason);
    }

    /// Returns whether there are so many faults that no more are collected.
    fn is_full(&self) -> bool {
        self.faults.len() >= Faults::MAX_COUNT
    }

    /// Checks that `table` is a table, and reports each of its keys that is not among the `known` ones.
    pub(super) fn check_keys(&mut self, table: &Node, known: &[&str]) {
        for entry in self.read_table(Some(table)) {
            if !known.contains(&entry.key.as_str()) {
                self.report_unknown(&entry.key_location, "key", &entry.key, known.iter().copied());
            }
        }
    }

    /// Returns the value of a field that must be given, and reports a fault if it is left out.
    pub(super) fn require<'a>(&mut self, table: &'a Node, key: &str) -> Option<&'a Node> {
        let field = table.get(key);
        if field.is_none() {
            self.report(&table.location, format!("`{key}` is missing"));
        }
        field
    }

    /// Reads the entries of a table, whatever their keys are.
    pub(super) fn read_table<'a>(&mut self, node: Option<&'a Node>) -> &'a [Entry] {
        let Some(node) = node else {
            return &[];
        };
        let Value::Table(entries) = &node.value else {
            self.report(&node.location, "expected a table: `(key: value)` or `{\"key\": value}`");
            return &[];
        };
        entries
    }

    /// Reads the table under `key` in the merged rules, up to the limit of [`MAX_DEFINITIONS`] entries.
    pub(super) fn read_definitions<'a>(&mut self, rules: &'a Node, key: &str) -> &'a [Entry] {
        let entries = self.read_table(rules.get(key));
        self.limit_entries(entries, MAX_DEFINITIONS, key)
    }

    /// Returns those entries of [`FieldReader::read_definitions`] that stand in the variant's own file.
    ///
    /// Callers check these even if nothing uses them. An inherited definition that is not used need not fit
    /// the variant.
    pub(super) fn read_own_definitions<'a>(&mut self, rules: &'a Node, key: &str) -> Vec<&'a Entry> {
        let definitions = self.read_definitions(rules, key);
        definitions.iter().filter(|entry| entry.key_location.is_in_same_file(&rules.location)).collect()
    }

    /// Returns the first `limit` entries, and reports a fault if there are more. `plural_noun` says what the
    /// entries are, such as "presets".
    pub(super) fn limit_entries<'a>(
        &mut self,
        entries: &'a [Entry],
        limit: usize,
        plural_noun: &str,
    ) -> &'a [Entry] {
        let Some(first_excess) = entries.get(limit) else {
            return entries;
        };
        self.report(&first_excess.key_location, format!("a variant may have at most {limit} {plural_noun}"));
        &entries[..limit]
    }

    /// Reads the items of a list.
    pub(super) fn read_list<'a>(&mut self, node: Option<&'a Node>) -> &'a [Node] {
        let Some(node) = node else {
            return &[];
        };
        let Value::List(items) = &node.value else {
            self.report(&node.location, "expected a list: `[a, b]`");
            return &[];
        };
        items
    }

    /// Reads a text in quotes, exactly as it is written.
    pub(super) fn read_text<'a>(&mut self, node: Option<&'a Node>) -> Option<&'a str> {
        let node = node?;
        let Value::Text(text) = &node.value else {
            self.report(&node.location, "expected a text in double quotes");
            return None;
        };
        Some(text)
    }

    /// Reads a text as a list of its characters, without the white space: `"g f"` gives `g` and `f`.
    pub(super) fn read_letters(&mut self, node: Option<&Node>) -> Option<Vec<char>> {
        let text = self.read_text(node)?;
        Some(text.chars().filter(|c| !c.is_whitespace()).collect())
    }

    /// Reads a text that is shown to people. It is put on one line, with single spaces between its words.
    pub(super) fn read_prose(&mut self, node: Option<&Node>) -> Option<String> {
        let node = node?;
        let text = self.read_text(Some(node))?;

        let is_separator = |c: char| c.is_whitespace() || c.is_control();
        let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
        let prose = words.join(" ");

        if prose.chars().count() > MAX_PROSE_LENGTH {
            self.report(&node.location, format!("this text is longer than {MAX_PROSE_LENGTH} characters"));
            return None;
        }
        Some(prose)
    }

    /// Reads a name in the way of [`FieldReader::read_prose`]. A blank name counts as left out.
    pub(super) fn read_name(&mut self, node: Option<&Node>) -> Option<String> {
        self.read_prose(node).filter(|name| !name.is_empty())
    }

    /// Reads a whole number that must lie in `range`.
    pub(super) fn read_number<T>(&mut self, node: Option<&Node>, range: RangeInclusive<T>) -> Option<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let node = node?;
        if let Value::Number(number) = node.value
            && let Ok(number) = T::try_from(number)
            && range.contains(&number)
        {
            return Some(number);
        }

        let reason = format!("expected a whole number from {} to {}", range.start(), range.end());
        self.report(&node.location, reason);
        None
    }

    /// Reads one of a fixed set of words, with or without quotes, and returns what it means. `meanings` pairs
    /// each allowed word with its meaning.
    pub(super) fn read_word<T: Copy>(&mut self, node: Option<&Node>, meanings: &[(&str, T)]) -> Option<T> {
        let node = node?;
        let allowed_words = meanings.iter().map(|&(word, _)| word);

        let (Value::Word(written) | Value::Text(written)) = &node.value else {
            let allowed_words: Vec<_> = allowed_words.collect();
            self.report(&node.location, format!("expected one of {}", allowed_words.join(", ")));
            return None;
        };
        let Some(&(_, meaning)) = meanings.iter().find(|(word, _)| word == written) else {
            self.report_unknown(&node.location, "value", written, allowed_words);
            return None;
        };
        Some(meaning)
    }

    /// Reads `true` or `false`. A field that is left out or has a bad value counts as `false`.
    pub(super) fn read_flag(&mut self, node: Option<&Node>) -> bool {
        self.read_word(node, &[("true", true), ("false", false)]).unwrap_or(false)
    }

    /// Reads a colour, written as the number `0xrrggbb`.
    pub(super) fn read_colour(&mut self, node: Option<&Node>) -> Option<u32> {
        let node = node?;
        let Value::Number(colour @ 0..=MAX_COLOUR) = node.value else {
            self.report(&node.location, "expected a colour as red, green and blue, such as `0xd9a520`");
            return None;
        };
        Some(colour as u32)
    }
}
