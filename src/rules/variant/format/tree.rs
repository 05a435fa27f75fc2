//! A variant file as a tree of untyped values, each of which knows its place in the file.
//!
//! The files are not read into structs that derive `Deserialize`. That would stop at the first fault, would
//! forget the line of each value, and could not lay one file over another.

use super::fault::FileLocation;

/// A value together with its place in its file.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub value: Value,
    pub location: FileLocation,
}

/// A RON value, reduced to the five forms that a variant file tells apart.
#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A string or a character in quotes.
    Text(String),
    /// A whole number.
    Number(i64),
    /// Anything else that has neither quotes nor brackets, such as `true`, `None` or `Greek`.
    Word(String),
    /// Values in square or round brackets.
    List(Vec<Node>),
    /// A struct `(key: value)` or a map `{"key": value}`, with its entries in the order written.
    Table(Vec<Entry>),
}

/// One key of a table, with its value.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: String,
    pub key_location: FileLocation,
    pub node: Node,
}

impl Node {
    /// Creates a table without entries.
    pub(super) fn empty_table(location: FileLocation) -> Node {
        Node { value: Value::Table(Vec::new()), location }
    }

    /// Returns the entries of a table. Any other value has none.
    pub(super) fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    /// Returns the entries whose key is one of `keys`, in the order written.
    pub(super) fn entries_with_keys(&self, keys: &[&str]) -> impl Iterator<Item = &Entry> {
        self.entries().iter().filter(|entry| keys.contains(&entry.key.as_str()))
    }

    /// Returns the entries of the table under `key`, or none if there is no such table.
    pub(super) fn entries_under(&self, key: &str) -> &[Entry] {
        match self.get(key) {
            Some(table) => table.entries(),
            None => &[],
        }
    }

    /// Returns the value of a table's field. A field that the file sets to `None` counts as left out.
    pub(super) fn get(&self, key: &str) -> Option<&Node> {
        let entry = self.entries().iter().find(|entry| entry.key == key)?;
        if entry.node.is_none_word() { None } else { Some(&entry.node) }
    }

    /// Returns the place for a fault about a table's field: the field's value, or the table if it is left
    /// out.
    pub(super) fn location_of(&self, key: &str) -> &FileLocation {
        &self.get(key).unwrap_or(self).location
    }

    /// Returns whether the value is the word `None`.
    pub(super) fn is_none_word(&self) -> bool {
        matches!(&self.value, Value::Word(word) if word == "None")
    }
}
