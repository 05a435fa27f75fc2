//! The first pass over a variant file, which checks that the text is valid RON of a bounded size.
//!
//! The parser reads each value once more for every bracket around it, so a huge or deeply nested file must be
//! refused before it gets there. This pass walks over all values with a serde visitor that only counts them.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::fault::{Fault, TextPosition};
use super::source::VariantText;

/// How deeply brackets may be nested.
const MAX_DEPTH: usize = 16;

/// The most keys and values that a file may hold together.
const MAX_VALUES: usize = 20_000;

/// Checks that a file is valid RON and within the limits. Returns the first fault if it is not.
pub(super) fn check_syntax(file: &VariantText) -> Result<(), Fault> {
    // The `ron` crate's own limit counts something other than brackets, and `SizeCheck` stops sooner.
    let ron_options = ron::Options::default().without_recursion_limit();
    let mut value_count = 0;
    let size_check = SizeCheck { depth: 0, value_count: &mut value_count };

    ron_options.from_str_seed(&file.text, size_check).map_err(|error| Fault {
        file_name: file.name.clone(),
        position: Some(TextPosition { line: error.span.end.line, column: error.span.end.col }),
        reason: explain(error.code),
    })
}

/// Puts a syntax error into words, with advice for the mistakes that people commonly make.
fn explain(error: ron::Error) -> String {
    use ron::Error;

    match error {
        // A message of this kind comes from `SizeCheck`, and is already meant for the user.
        Error::Message(exceeded_limit) => exceeded_limit,
        Error::Eof => "the file ends too early: is it empty, or a bracket left open?".into(),
        Error::ExpectedComma => {
            "expected a comma or a closing bracket; a field is written `key: value,`".into()
        }
        Error::ExpectedStringEnd => "this text has no closing double quote".into(),
        Error::ExpectedAttribute | Error::UnexpectedChar('#') => "a comment starts with `//`, not `#`".into(),
        Error::UnexpectedChar('“' | '”' | '„' | '‘' | '’') => {
            "a text needs straight double quotes, not curly ones".into()
        }
        Error::TrailingCharacters => {
            "the whole file must stand in one pair of round brackets: `(key: value, …)`".into()
        }
        other => {
            let message = other.to_string().replacen("Expected", "expected", 1);
            format!("this is not valid RON: {message}")
        }
    }
}

/// A serde visitor that accepts any value, and fails once the file is too deeply nested or has too many
/// values.
struct SizeCheck<'a> {
    /// How many brackets are open around the value.
    depth: usize,
    /// How many keys and values the file has had so far.
    value_count: &'a mut usize,
}

impl SizeCheck<'_> {
    /// Goes one level deeper, and fails if that is too deep.
    fn open_bracket<E: de::Error>(&mut self) -> Result<(), E> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(E::custom(format!("brackets are nested more than {MAX_DEPTH} deep")));
        }
        Ok(())
    }

    /// Returns the check for one key or value inside the current brackets. It adds to the same count.
    fn for_item(&mut self) -> SizeCheck<'_> {
        SizeCheck { depth: self.depth, value_count: self.value_count }
    }
}

impl<'de> DeserializeSeed<'de> for SizeCheck<'_> {
    type Value = ();

    /// Counts one key or value, and then visits whatever it contains.
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        *self.value_count += 1;
        if *self.value_count > MAX_VALUES {
            return Err(de::Error::custom(format!("the file holds more than {MAX_VALUES} keys and values")));
        }
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for SizeCheck<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_some<D: Deserializer<'de>>(mut self, deserializer: D) -> Result<(), D::Error> {
        self.open_bracket()?;
        self.deserialize(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        self.open_bracket()?;
        while items.next_element_seed(self.for_item())?.is_some() {
            // Fetching the item has checked it.
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        self.open_bracket()?;
        while entries.next_key_seed(self.for_item())?.is_some() {
            entries.next_value_seed(self.for_item())?;
        }
        Ok(())
    }

    // The remaining kinds of value contain no others, so there is nothing more to check.

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_none<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, _: bool) -> Result<(), E> {
        Ok(())
    }

    fn visit_i64<E>(self, _: i64) -> Result<(), E> {
        Ok(())
    }

    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_str<E>(self, _: &str) -> Result<(), E> {
        Ok(())
    }

    fn visit_bytes<E>(self, _: &[u8]) -> Result<(), E> {
        Ok(())
    }
}
