//! Reads the tables in `tests/data/reference`, and checks move counts against them.
//!
//! A position's *perft* count at depth n is the number of legal sequences of n moves from it.
//! The counts in the tables come from move generators that share no code with this project.

use crate::fixtures;
use crate::rules::Position;

/// Asserts that the perft counts of a position at depths 1, 2, … are `expected`. `label` names it on failure.
pub(crate) fn assert_perft(position: &Position, expected: &[u64], label: &str) {
    let mut position = position.clone();
    for (depth, &count) in (1..).zip(expected) {
        assert_eq!(position.perft(depth), count, "{label} at depth {depth}");
    }
}

/// A row of a table of starting positions.
pub(crate) struct ReferenceStart {
    /// The variant's id and any choices.
    pub variant_name: &'static str,
    /// The perft counts at depths 1, 2, …
    pub perft_counts: Vec<u64>,
}

impl ReferenceStart {
    /// Reads the text of `perft.tsv` or `stacked-perft.tsv`.
    pub(crate) fn read_table(table: &'static str) -> Vec<ReferenceStart> {
        table_rows(table)
            .map(|fields| ReferenceStart {
                variant_name: fields[0],
                perft_counts: parse_counts(&fields[1..]),
            })
            .collect()
    }

    /// Loads the row's variant, and returns its starting position.
    pub(crate) fn position(&self) -> Position {
        Position::start(&fixtures::variant(self.variant_name))
    }
}

/// A row of a table of positions that arose in play.
pub(crate) struct ReferencePosition {
    /// The variant's id and any choices.
    pub variant_name: &'static str,
    /// What the position is an example of, such as `check` or `castling`.
    pub feature: &'static str,
    /// The perft counts at depths 1 and 2.
    pub perft_counts: Vec<u64>,
    /// The moves that lead to the position from the start.
    pub line: &'static str,
}

impl ReferencePosition {
    /// Reads the text of `positions.tsv` or `stacked-positions.tsv`.
    pub(crate) fn read_table(table: &'static str) -> Vec<ReferencePosition> {
        table_rows(table)
            .map(|fields| ReferencePosition {
                variant_name: fields[0],
                feature: fields[1],
                perft_counts: parse_counts(&fields[2..4]),
                line: fields[4],
            })
            .collect()
    }

    /// Names the row in the message of a failed assertion.
    pub(crate) fn label(&self) -> String {
        format!("{}, {}", self.variant_name, self.feature)
    }
}

/// Splits a tab-separated table into rows of fields. Lines that start with `#` are comments.
pub(crate) fn table_rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    let rows = table.lines().filter(|line| !line.starts_with('#'));
    rows.map(|row| row.split('\t').collect())
}

/// Reads each field as a whole number.
fn parse_counts(fields: &[&str]) -> Vec<u64> {
    fields.iter().map(|field| field.parse().unwrap()).collect()
}
