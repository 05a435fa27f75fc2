//! RON text as a tree in which every value knows its place in its file. Deriving `Deserialize`
//! would stop at the first fault and forget the lines, and could not lay one file over another.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use ron::error::SpannedResult;
use ron::value::RawValue;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::fault::{Fault, Location, Source, excerpt};

const MAX_DEPTH: usize = 16;
const MAX_VALUES: usize = 50_000;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub value: Value,
    pub at: Location,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Text(String),
    Number(i64),
    /// `true`, `None`, `Greek` and the like.
    Word(String),
    /// In square or round brackets.
    List(Vec<Node>),
    /// A struct or a map, in the order written.
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: String,
    pub at: Location,
    pub node: Node,
}

impl Node {
    /// A key given twice is noted in `repeats`, since reading can go on after it.
    pub(super) fn parse(source: &Arc<Source>, repeats: &mut Vec<Fault>) -> Result<Node, Fault> {
        // ron counts up to three levels of recursion for each bracket.
        let options = ron::Options::default().with_recursion_limit(MAX_DEPTH * 4);
        let root: &RawValue = options.from_str(&source.text).map_err(|error| Fault {
            file: source.name.clone(),
            line_and_column: Some((error.span.end.line, error.span.end.col)),
            reason: match error.code {
                ron::Error::ExceededRecursionLimit => too_deep(),
                ron::Error::Eof => "the file ends too early: is it empty, or a bracket left open?".into(),
                other => format!(
                    "this is not valid RON: {}",
                    other.to_string().replacen("Expected", "expected", 1)
                ),
            },
        })?;
        Parser { source, repeats, values: 0 }.node(root, 0)
    }

    pub(super) fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    pub(super) fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.node)
    }

    pub(super) fn empty_table(at: Location) -> Node {
        Node { value: Value::Table(Vec::new()), at }
    }

    /// Lays entries over this table. Tables merge by key, `None` removes, and all else replaces.
    pub(super) fn overlay<'a>(&mut self, newer: impl IntoIterator<Item = &'a Entry>) {
        let mut entries: Vec<_> = match &mut self.value {
            Value::Table(entries) => entries.drain(..).map(Some).collect(),
            _ => Vec::new(),
        };
        let slots: HashMap<_, _> = entries.iter().flatten().map(|entry| entry.key.clone()).zip(0..).collect();
        for entry in newer {
            let slot = slots.get(&entry.key).copied().unwrap_or_else(|| {
                entries.push(None);
                entries.len() - 1
            });
            let older = entries[slot].take();
            entries[slot] = match &entry.node.value {
                Value::Word(word) if word == "None" => None,
                Value::Table(inner) => {
                    let mut node =
                        older.map_or_else(|| Node::empty_table(entry.at.clone()), |older| older.node);
                    node.overlay(inner);
                    node.at = entry.node.at.clone();
                    Some(Entry { key: entry.key.clone(), at: entry.at.clone(), node })
                }
                _ => Some(entry.clone()),
            };
        }
        self.value = Value::Table(entries.into_iter().flatten().collect());
    }
}

fn too_deep() -> String {
    format!("brackets are nested more than {MAX_DEPTH} deep")
}

struct Parser<'a> {
    source: &'a Arc<Source>,
    repeats: &'a mut Vec<Fault>,
    values: usize,
}

impl Parser<'_> {
    /// `part` is a slice of the source's text.
    fn locate(&self, part: &str) -> Location {
        Location {
            source: self.source.clone(),
            offset: part.as_ptr().addr() - self.source.text.as_ptr().addr(),
        }
    }

    fn node(&mut self, raw: &RawValue, depth: usize) -> Result<Node, Fault> {
        let text = raw.trim().get_ron();
        let at = self.locate(text);
        self.values += 1;
        if depth > MAX_DEPTH {
            return Err(at.fault(too_deep()));
        } else if self.values > MAX_VALUES {
            return Err(at.fault(format!("the file holds more than {MAX_VALUES} values")));
        }
        let unreadable = || {
            at.fault(format!("`{}` is not a text, a whole number, a word, a list or a table", excerpt(text)))
        };
        let value = if text.starts_with(['(', '{', '[']) {
            match Brackets::read(text).map_err(|_| unreadable())? {
                Brackets::Items(items) => Value::List(
                    items.into_iter().map(|item| self.node(item, depth + 1)).collect::<Result<_, _>>()?,
                ),
                Brackets::Pairs(pairs) => self.table(pairs, depth)?,
            }
        } else if let Ok(string) = ron::from_str(text) {
            Value::Text(string)
        } else if let Ok(letter) = ron::from_str::<char>(text) {
            Value::Text(letter.into())
        } else if let Ok(number) = ron::from_str(text) {
            Value::Number(number)
        } else if text.chars().all(|c| c.is_ascii_alphabetic()) {
            Value::Word(text.into())
        } else {
            return Err(unreadable());
        };
        Ok(Node { value, at })
    }

    fn table(&mut self, pairs: Vec<(&str, &RawValue)>, depth: usize) -> Result<Value, Fault> {
        let mut seen = HashSet::new();
        let mut entries = Vec::new();
        for (key, raw) in pairs {
            let at = self.locate(key);
            let quoted =
                ron::from_str::<String>(key).or_else(|_| ron::from_str::<char>(key).map(String::from));
            let key = quoted.unwrap_or_else(|_| key.into());
            let node = self.node(raw, depth + 1)?;
            if seen.insert(key.clone()) {
                entries.push(Entry { key, at, node });
            } else if self.repeats.len() < super::Faults::MOST {
                self.repeats.push(at.fault(format!("`{}` is given twice", excerpt(&key))));
            }
        }
        Ok(Value::Table(entries))
    }
}

/// The contents of one pair of brackets, still as slices of the text.
enum Brackets<'a> {
    Items(Vec<&'a RawValue>),
    Pairs(Vec<(&'a str, &'a RawValue)>),
}

impl<'a> Brackets<'a> {
    fn read(text: &'a str) -> SpannedResult<Brackets<'a>> {
        ron::Options::default().from_str_seed(text, BracketsVisitor { bare_keys: text.starts_with('(') })
    }
}

#[derive(Clone, Copy)]
struct BracketsVisitor {
    bare_keys: bool,
}

impl<'de> DeserializeSeed<'de> for BracketsVisitor {
    type Value = Brackets<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for BracketsVisitor {
    type Value = Brackets<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a table")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(Brackets::Pairs(Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| seq.next_element().transpose()).collect::<Result<_, _>>().map(Brackets::Items)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut pairs = Vec::new();
        loop {
            let key = match self.bare_keys {
                true => map.next_key::<&str>()?,
                false => map.next_key::<&RawValue>()?.map(|raw| raw.trim().get_ron()),
            };
            let Some(key) = key else { return Ok(Brackets::Pairs(pairs)) };
            pairs.push((key, map.next_value()?));
        }
    }
}
