//! Searching and sorting a list of games.
//!
//! A game is found if every word of the search occurs somewhere in its entry, whatever the capitals and
//! accents. Two kinds of phrase are understood as a whole: "Anna wins" finds only the games that Anna won,
//! and "game 2" or "round 2" only those with exactly that number.

use std::cmp::Reverse;
use std::path::Path;

use super::entry::{GameEntry, fold_for_search};

/// The order of a list of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SortOrder {
    /// As the games stand in their file.
    Place,
    /// The newest first.
    Date,
    /// By title, or by the players for a game without a title.
    Name,
    /// By the name of the variant.
    Variant,
    /// The unfinished games first, and then by the result in words.
    Result,
}

/// Returns the indices of the entries that match `search`, sorted in `order`.
///
/// Among entries that are equal in that order, the newest comes first.
pub(crate) fn search_and_sort(entries: &[GameEntry], search: &str, order: SortOrder) -> Vec<usize> {
    let query = Query::parse(search);
    let mut found: Vec<usize> = (0..entries.len()).filter(|&index| query.matches(&entries[index])).collect();

    // Sorting is stable, so this first sort breaks the ties of the second.
    if order != SortOrder::Place {
        sort_newest_first(&mut found, entries);
    }
    match order {
        SortOrder::Place | SortOrder::Date => {}
        SortOrder::Name => found.sort_by_cached_key(|&index| entries[index].name().to_lowercase()),
        SortOrder::Variant => found.sort_by_key(|&index| &entries[index].variant),
        SortOrder::Result => found.sort_by_key(|&index| {
            let entry = &entries[index];
            let is_finished = !entry.score.is_empty();
            (is_finished, &entry.result)
        }),
    }
    found
}

/// Sorts indices into `entries` so that the newest game comes first.
fn sort_newest_first(indices: &mut [usize], entries: &[GameEntry]) {
    indices.sort_by_key(|&index| {
        let entry = &entries[index];
        // An autosave's name is the time of its creation, so the path decides between equal dates.
        let path = entry.path.as_deref().map(Path::as_os_str);
        Reverse((&entry.sortable_date, path))
    });
}

/// A search, split into what must occur where. All of its texts are [folded](fold_for_search).
#[derive(Default)]
struct Query {
    /// The words and phrases that must occur anywhere in an entry.
    terms: Vec<String>,
    /// The names that must occur in an entry's result.
    winners: Vec<String>,
}

impl Query {
    /// Splits what the player has typed into terms and winners.
    fn parse(search: &str) -> Query {
        let mut query = Query::default();
        for word in fold_for_search(search).split_whitespace() {
            query.add_word(word);
        }
        query
    }

    /// Adds the next word of the search, which may form a phrase with the one before it.
    fn add_word(&mut self, word: &str) {
        let is_number = word.parse::<u32>().is_ok();
        if is_number
            && let Some(previous) = self.terms.last_mut()
            && (previous == "game" || previous == "round")
        {
            // The space at the end keeps "game 2" from matching game 20.
            previous.push_str(&format!(" {word} "));
            return;
        }

        if word == "wins"
            && let Some(winner) = self.terms.pop()
        {
            self.winners.push(winner);
        }
        self.terms.push(word.into());
    }

    /// Whether an entry has all of the terms, and all of the winners in its result.
    fn matches(&self, entry: &GameEntry) -> bool {
        let has_all_terms = self.terms.iter().all(|term| entry.searchable_text.contains(term));
        has_all_terms && self.winners.iter().all(|winner| fold_for_search(&entry.result).contains(winner))
    }
}
