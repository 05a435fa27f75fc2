//! Reads only the outline of a script: its format, and where its steps are.
//!
//! This works on a file whose steps have faults, or come from a newer program.

use ron::value::RawValue;
use serde::Deserialize;

use super::ron_dialect;

/// What can be read from a script's file, whatever else the file says.
#[derive(Deserialize)]
pub(crate) struct Outline<'a> {
    /// The version of the format, or 0 if the file does not say.
    #[serde(default)]
    pub format: u32,
    /// Each step as a slice of the file's text, or `None` if the file has no list of steps.
    #[serde(borrow)]
    pub steps: Option<Vec<&'a RawValue>>,
}

impl<'a> Outline<'a> {
    /// Reads the outline of a file, or returns `None` if not even that is well formed.
    pub(crate) fn parse(text: &'a str) -> Option<Outline<'a>> {
        ron_dialect().from_str(text).ok()
    }
}

/// A place in a text. Lines and columns count from 1, and a column is a character.
#[derive(Clone, Copy)]
pub(crate) struct TextPlace {
    pub line: usize,
    pub column: usize,
}

impl TextPlace {
    /// Moves to the end of `text`, which starts at this place.
    fn advance_over(&mut self, text: &str) {
        for character in text.chars() {
            if character == '\n' {
                self.line += 1;
                self.column = 1;
            } else {
                self.column += 1;
            }
        }
    }
}

/// Returns the place at which each step begins in the text of a script.
pub(crate) fn find_step_starts(text: &str) -> Vec<TextPlace> {
    let Some(Outline { steps: Some(steps), .. }) = Outline::parse(text) else {
        return Vec::new();
    };

    let mut starts = Vec::new();
    let mut place = TextPlace { line: 1, column: 1 };
    let mut previous_offset = 0;
    for step in steps {
        // The step's text is a slice of `text`, so the distance between their addresses is its offset.
        let step_text = step.trim().get_ron();
        let offset = step_text.as_ptr().addr() - text.as_ptr().addr();

        place.advance_over(&text[previous_offset..offset]);
        starts.push(place);
        previous_offset = offset;
    }
    starts
}
