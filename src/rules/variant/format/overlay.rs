//! Laying one table over another, which is how a child file or an option changes the rules that it inherits.
//!
//! Tables merge key by key at every depth, `None` removes an entry, and any other value replaces the older
//! one. For example, `(a: (x: 1, y: 2), b: [1, 2])` overlaid with `(a: (x: None, z: 3), b: [4])` gives
//! `(a: (y: 2, z: 3), b: [4])`.

use std::collections::HashMap;

use super::tree::{Entry, Node, Value};

impl Node {
    /// Lays the `newer` entries over this table. An entry keeps its place if its key was there already, and
    /// goes to the end if not.
    pub(super) fn overlay<'a>(&mut self, newer: impl IntoIterator<Item = &'a Entry>) {
        merge_into(self, newer, Section::TopLevel);
    }
}

/// The part of a file that a table lies in, which decides what `None` does there.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    TopLevel,
    /// The table `white`, `black` or `red`, or a table inside it. A player's table is later laid over the
    /// rules that all players share, so a `None` in it has to be kept until then.
    Player,
    Other,
}

impl Section {
    /// Returns the section of the table that stands under `key` in this section.
    fn enter(self, key: &str) -> Section {
        match self {
            Section::TopLevel if matches!(key, "white" | "black" | "red") => Section::Player,
            Section::Player => Section::Player,
            Section::TopLevel | Section::Other => Section::Other,
        }
    }
}

/// Lays the `newer` entries over `table`. If that is not a table, it is replaced by one.
fn merge_into<'a>(table: &mut Node, newer: impl IntoIterator<Item = &'a Entry>, section: Section) {
    let older = match &mut table.value {
        Value::Table(entries) => std::mem::take(entries),
        _ => Vec::new(),
    };
    let index_by_key: HashMap<String, usize> =
        older.iter().enumerate().map(|(index, entry)| (entry.key.clone(), index)).collect();

    // A removed entry leaves an empty slot behind, so that the indices stay valid.
    let mut slots: Vec<Option<Entry>> = older.into_iter().map(Some).collect();
    for newer_entry in newer {
        match index_by_key.get(&newer_entry.key) {
            Some(&index) => {
                let older_entry = slots[index].take();
                slots[index] = merge_entry(older_entry, newer_entry, section);
            }
            None => slots.push(merge_entry(None, newer_entry, section)),
        }
    }

    table.value = Value::Table(slots.into_iter().flatten().collect());
}

/// Lays an entry over the older one of the same key, if there is one. Returns `None` if the entry is removed.
fn merge_entry(older: Option<Entry>, newer: &Entry, section: Section) -> Option<Entry> {
    if newer.node.is_none_word() && section != Section::Player {
        return None;
    }
    let Value::Table(newer_entries) = &newer.node.value else {
        return Some(newer.clone());
    };

    // A new table is merged too, into an empty one, so that any `None` inside it is removed.
    let mut table = match older {
        Some(older) => older.node,
        None => Node::empty_table(newer.node.location.clone()),
    };
    merge_into(&mut table, newer_entries, section.enter(&newer.key));

    // A fault in the table as a whole points at the last file that changed it.
    table.location = newer.node.location.clone();
    Some(Entry { key: newer.key.clone(), key_location: newer.key_location.clone(), node: table })
}
