//! What a topic says in words and numbers, beside the board.

use crate::models::Rgb;

/// The text that goes with a topic's marks on the board.
#[derive(Clone, Default)]
pub(crate) struct Findings {
    /// The main result, such as "Knight: 24 cells".
    pub headline: String,
    /// The paragraphs below the headline.
    pub details: Vec<String>,
    /// Whether the piece cannot move from where it stands although nothing blocks it, because the board is
    /// too small.
    pub is_stuck: bool,
    /// A row of `(colour, meaning, number)` for each colour on the board. The number is text, and is empty if
    /// there is nothing to count.
    pub legend: Vec<(Rgb, String, String)>,
}

impl Findings {
    /// Returns findings that have only a headline so far.
    pub(super) fn new(headline: impl Into<String>) -> Findings {
        Findings { headline: headline.into(), ..Findings::default() }
    }

    /// Adds a paragraph to the details.
    pub(super) fn add_detail(&mut self, text: impl Into<String>) {
        self.details.push(text.into());
    }

    /// Adds a row to the legend.
    pub(super) fn add_legend_row(&mut self, colour: Rgb, meaning: impl Into<String>, number: impl ToString) {
        self.legend.push((colour, meaning.into(), number.to_string()));
    }

    /// Returns the headline and those rows of the legend that have a number, for use as a caption.
    pub(crate) fn in_one_line(&self) -> String {
        let mut parts = vec![self.headline.clone()];
        for (_colour, meaning, number) in &self.legend {
            if !number.is_empty() {
                parts.push(format!("{meaning}: {number}"));
            }
        }
        parts.join(" · ")
    }
}
