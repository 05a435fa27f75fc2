//! Turning RON text into a tree of [`Node`]s.
//!
//! The `ron` crate does not tell where a value stands, but it can hand a value over unparsed, as a
//! `RawValue`: a slice of the text. So the parser opens one pair of brackets at a time, gets their contents
//! as slices, and recurses into each. The address of a slice gives its place in the file.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use ron::error::SpannedResult;
use ron::value::RawValue;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::fault::{Fault, Faults, FileLocation};
use super::source::VariantText;
use super::syntax::check_syntax;
use super::tree::{Entry, Node, Value};
use crate::text::excerpt;

/// Parses a file into a tree, or returns the fault that prevents it.
///
/// A key that is given twice does not stop the parser. Its first value is kept, and a fault is added to
/// `repeated_keys`.
pub(super) fn parse_tree(file: &Arc<VariantText>, repeated_keys: &mut Vec<Fault>) -> Result<Node, Fault> {
    check_syntax(file)?;

    // The `ron` crate cannot take a raw value that ends in a comment without a line break.
    let text = format!("{}\n", file.text);
    let root: &RawValue = ron::from_str(&text)
        .map_err(|error| Fault::in_whole_file(&file.name, format!("this is not valid RON: {error}")))?;

    let mut parser = Parser { file, text: &text, repeated_keys };
    parser.parse_node(root)
}

/// The state of parsing one file.
struct Parser<'a> {
    file: &'a Arc<VariantText>,
    /// The copy of the file's text that all raw values are slices of.
    text: &'a str,
    /// A fault for each key that a table has more than once.
    repeated_keys: &'a mut Vec<Fault>,
}

impl Parser<'_> {
    /// Parses a value and all that it contains.
    fn parse_node(&mut self, raw: &RawValue) -> Result<Node, Fault> {
        let text = trimmed_text(raw);
        let location = self.locate(text);

        // The end tells whether there are brackets, since a struct may start with a name: `Piece(…)`.
        if !text.ends_with([')', '}', ']']) {
            return Ok(Node { value: parse_simple_value(text), location });
        }

        let Ok(contents) = open_brackets(text) else {
            return Err(location.fault("this is not a list or a table"));
        };
        let value = match contents {
            BracketContents::List(items) => self.parse_list(items)?,
            BracketContents::Table(entries) => self.parse_table(entries)?,
            BracketContents::WrappedInSome(inner) => return self.parse_node(inner),
        };
        Ok(Node { value, location })
    }

    /// Parses the items of a list.
    fn parse_list(&mut self, raw_items: Vec<&RawValue>) -> Result<Value, Fault> {
        let mut items = Vec::new();
        for raw_item in raw_items {
            items.push(self.parse_node(raw_item)?);
        }
        Ok(Value::List(items))
    }

    /// Parses the entries of a table, and notes each key that is repeated.
    fn parse_table(&mut self, raw_entries: Vec<RawEntry<'_>>) -> Result<Value, Fault> {
        let mut seen_keys = HashSet::new();
        let mut entries = Vec::new();

        for raw_entry in raw_entries {
            let key_location = self.locate(raw_entry.key);
            let key = unquote(raw_entry.key).unwrap_or_else(|| raw_entry.key.into());
            let node = self.parse_node(raw_entry.value)?;

            let is_new_key = seen_keys.insert(key.clone());
            if is_new_key {
                entries.push(Entry { key, key_location, node });
            } else if self.repeated_keys.len() < Faults::MAX_COUNT {
                let reason = format!("`{}` is given twice", excerpt(&key));
                self.repeated_keys.push(key_location.fault(reason));
            }
        }
        Ok(Value::Table(entries))
    }

    /// Returns the place in the file of `slice`, which must be a part of `self.text`.
    fn locate(&self, slice: &str) -> FileLocation {
        let offset = slice.as_ptr().addr() - self.text.as_ptr().addr();
        FileLocation { file: self.file.clone(), offset }
    }
}

/// Returns the text of a raw value without the white space and comments around it.
fn trimmed_text(raw: &RawValue) -> &str {
    raw.trim().get_ron()
}

/// Parses a value that has no brackets.
fn parse_simple_value(text: &str) -> Value {
    if let Some(string) = unquote(text) {
        Value::Text(string)
    } else if let Ok(number) = ron::from_str::<i64>(text) {
        Value::Number(number)
    } else {
        Value::Word(text.into())
    }
}

/// Returns the contents of a string or character literal, or `None` if `text` is neither.
fn unquote(text: &str) -> Option<String> {
    if let Ok(string) = ron::from_str::<String>(text) {
        return Some(string);
    }
    let character = ron::from_str::<char>(text).ok()?;
    Some(character.into())
}

/// What stands in one pair of brackets, still as unparsed slices of the text.
enum BracketContents<'a> {
    List(Vec<&'a RawValue>),
    Table(Vec<RawEntry<'a>>),
    /// `Some(value)`, which means the same as the value alone.
    WrappedInSome(&'a RawValue),
}

/// A key and its value, as unparsed slices of the text.
struct RawEntry<'a> {
    /// The key, with its quotes if it has any.
    key: &'a str,
    value: &'a RawValue,
}

/// Splits a value in brackets into its direct contents.
fn open_brackets(text: &str) -> SpannedResult<BracketContents<'_>> {
    let visitor = BracketVisitor { has_round_brackets: text.ends_with(')') };
    ron::Options::default().from_str_seed(text, visitor)
}

/// The serde visitor that produces [`BracketContents`].
#[derive(Clone, Copy)]
struct BracketVisitor {
    /// Whether the brackets are round. A table in round brackets is a struct, whose keys are bare names.
    has_round_brackets: bool,
}

impl BracketVisitor {
    /// Returns the next key of a table as a slice of the text, or `None` at the end of the table.
    fn next_key<'de, A: MapAccess<'de>>(self, table: &mut A) -> Result<Option<&'de str>, A::Error> {
        if self.has_round_brackets {
            return table.next_key::<&str>();
        }
        // The key of a map may be any value.
        let raw_key = table.next_key::<&RawValue>()?;
        Ok(raw_key.map(trimmed_text))
    }
}

impl<'de> DeserializeSeed<'de> for BracketVisitor {
    type Value = BracketContents<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for BracketVisitor {
    type Value = BracketContents<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a table")
    }

    /// Takes `()` as a table without entries.
    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(BracketContents::Table(Vec::new()))
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        let inner = <&RawValue>::deserialize(deserializer)?;
        Ok(BracketContents::WrappedInSome(inner))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(BracketContents::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = self.next_key(&mut table)? {
            let value = table.next_value()?;
            entries.push(RawEntry { key, value });
        }
        Ok(BracketContents::Table(entries))
    }
}
