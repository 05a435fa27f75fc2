//! A game in a list, and searching and sorting such lists.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::{Autosave, Library};
use crate::notation::{GameFile, GameSummary, VariantCache};
use crate::rules::{Game, Player, built_in_variant};
use crate::session::Seat;
use crate::text::{capitalised, excerpt};

/// A path, and an index in that file.
pub(crate) type EntryKey = (Option<PathBuf>, usize);

#[derive(Clone, Debug)]
pub(crate) struct GameEntry {
    /// Nothing for a pasted text.
    pub path: Option<PathBuf>,
    /// A file of several games, with this one's index. An autosave is read again when it is needed.
    pub part_of: Option<(Arc<GameFile>, usize)>,
    pub title: String,
    /// "Anna – Ben".
    pub players: String,
    pub variant: String,
    /// In words, or empty.
    pub date: String,
    /// "20:15", or empty.
    pub time: String,
    /// "Game 3" in a match, or "Round 3", or "By letter", or empty.
    pub round: String,
    /// As figures, or empty if the game is unfinished.
    pub score: String,
    /// "Anna wins", "Draw" or "Unfinished".
    pub result: String,
    /// The date and time as PGN writes them, which sort as text.
    when: String,
    /// All that a search looks in, [`folded`], with a space at the end.
    words: String,
}

impl GameEntry {
    pub(crate) fn new(
        summary: GameSummary,
        path: Option<PathBuf>,
        part_of: Option<(Arc<GameFile>, usize)>,
    ) -> GameEntry {
        let built_in = || built_in_variant(&summary.variant);
        let built_in = summary.is_built_in.then(built_in).flatten();
        let seats = summary.seats.map(|(name, level)| Seat { name, computer: level.parse().ok() });
        let shares: Vec<_> = summary.result.split(['-', '–', ':']).map(str::trim).collect();
        let has_red = shares.len() > 2
            || seats[2] != Seat::default()
            || built_in.is_some_and(|variant| variant.players().len() > 2);
        let side = |player: Player| built_in.map_or(player.name(), |variant| variant.player_name(player));
        let titles = Player::ALL.map(|player| seats[player.index()].long_title(side(player)));
        let players = titles[..2 + usize::from(has_red)].join(" – ");
        let result = match Player::ALL.into_iter().zip(&shares).find(|(_, share)| **share == "1") {
            Some((winner, _)) => format!("{} wins", seats[winner.index()].title(side(winner))),
            None if summary.result.is_empty() => "Unfinished".into(),
            None => "Draw".into(),
        };
        let variant = built_in
            .map_or_else(|| capitalised(&excerpt(&summary.variant)), |variant| variant.about.name.clone());
        let round = match summary.round.as_str() {
            "" if !summary.letter_id.is_empty() => "By letter".into(),
            "" => String::new(),
            round => format!("{} {}", if summary.is_in_match { "Game" } else { "Round" }, excerpt(round)),
        };
        let (title, date) = (excerpt(&summary.title), date_in_words(&summary.date));
        let score = excerpt(&summary.result).replace("1/2", "½").replace('-', "–");
        let words = [
            &summary.title,
            &players,
            &variant,
            &summary.variant,
            &date,
            &summary.date,
            &summary.date.replace('.', "-"),
            &summary.date.rsplit('.').collect::<Vec<_>>().join("."),
            &round,
            &summary.result,
            &score,
            &result,
        ];
        let words = folded(&words.map(String::as_str).join(" ")) + " ";
        let time = summary.time.chars().take(5).collect();
        let when = format!("{} {}", summary.date.replace('?', "0"), summary.time);
        GameEntry { path, part_of, title, players, variant, date, time, round, score, result, when, words }
    }

    /// One for each game of a file.
    pub(crate) fn all_in(file: &Arc<GameFile>, path: Option<PathBuf>) -> impl Iterator<Item = GameEntry> {
        (0..file.len())
            .map(move |index| GameEntry::new(file.summary(index), path.clone(), Some((file.clone(), index))))
    }

    /// Reads it, with the cursor at the end of its main line.
    pub(crate) fn game(&self, library: Option<&Library>, variants: &VariantCache) -> Result<Game, String> {
        let mut game = match (&self.part_of, library.zip(self.path.as_ref())) {
            (Some((file, index)), _) => file.game(*index).map(|game| Autosave::new(game, None)),
            (None, Some((library, path))) => Autosave::read(
                path,
                &library.read(path).map_err(|error| error.to_string())?.sharing(variants),
            ),
            (None, None) => return Err("the game has no file".into()),
        }
        .map_err(|error| error.to_string())?
        .game;
        game.go_to(game.main_line_end());
        Ok(game)
    }

    /// Its title, or else its players.
    pub(crate) fn name(&self) -> &str {
        if self.title.is_empty() { &self.players } else { &self.title }
    }

    /// Tells it from every other entry of its list.
    pub(crate) fn key(&self) -> EntryKey {
        (self.path.clone(), self.part_of.as_ref().map_or(0, |part| part.1))
    }
}

/// "17 May 1912". A date that is known only in part keeps its figures.
fn date_in_words(date: &str) -> String {
    match Date::strptime("%Y.%m.%d", date) {
        Ok(date) => date.strftime("%-d %B %Y").to_string(),
        Err(_) => excerpt(date.trim_end_matches(['?', '.'])),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SortOrder {
    /// As they stand in their file.
    Place,
    /// The newest first.
    Date,
    Name,
    Variant,
    Result,
}

/// Without capitals and accents.
fn folded(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}

/// The indices of the entries that have every word of the search, in order. Equals come newest first.
/// "Anna wins" and "game 2" count as one word each.
pub(crate) fn select(entries: &[GameEntry], search: &str, order: SortOrder) -> Vec<usize> {
    let search = folded(search);
    let (mut wanted, mut winners) = (Vec::<String>::new(), Vec::new());
    for word in search.split_whitespace() {
        match wanted.last_mut() {
            Some(_) if word == "wins" => winners.extend(wanted.splice(wanted.len() - 1.., [word.into()])),
            Some(last) if matches!(&**last, "game" | "round") && word.parse::<u32>().is_ok() => {
                *last += &format!(" {word} ")
            }
            _ => wanted.push(word.into()),
        }
    }
    let matches = |entry: &GameEntry| {
        wanted.iter().all(|word| entry.words.contains(word))
            && winners.iter().all(|name| folded(&entry.result).contains(name))
    };
    let mut found: Vec<_> = (0..entries.len()).filter(|&index| matches(&entries[index])).collect();
    if order != SortOrder::Place {
        found.sort_by_key(|&index| {
            Reverse((&entries[index].when, entries[index].path.as_deref().map(Path::as_os_str)))
        });
    }
    match order {
        SortOrder::Place | SortOrder::Date => {}
        SortOrder::Name => found.sort_by_cached_key(|&index| entries[index].name().to_lowercase()),
        SortOrder::Variant => found.sort_by_key(|&index| &entries[index].variant),
        SortOrder::Result => {
            found.sort_by_key(|&index| (!entries[index].score.is_empty(), &entries[index].result))
        }
    }
    found
}
