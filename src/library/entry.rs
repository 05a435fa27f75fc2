//! What a list of games shows of each one: its players, date, result and so on, put into words.
//!
//! An entry is made from a game's tags alone. The moves are read only when [`GameEntry::game`] is called.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::autosave::Autosave;
use super::folder::Library;
use crate::notation::{GameFile, GameSummary, VariantCache};
use crate::rules::{Game, Player, Variant, built_in_variant};
use crate::session::Seat;
use crate::text::{capitalised, excerpt};

/// How many characters of a `Time` tag are shown: the hours and minutes.
const SHOWN_TIME_LENGTH: usize = "20:15".len();

/// What tells an entry from the others in its list: the path of its file, and the game's index in that file.
pub(crate) type EntryKey = (Option<PathBuf>, usize);

/// One game in a list. Each text is empty if the game's file does not say.
#[derive(Clone, Debug)]
pub(crate) struct GameEntry {
    /// The path of the game's file, or `None` if the game comes from a pasted text.
    pub path: Option<PathBuf>,
    /// The file of several games that holds this one, and this game's index in it.
    ///
    /// It is `None` for a game that has a file of the library to itself, which is read again when it is
    /// needed.
    pub file_and_index: Option<(Arc<GameFile>, usize)>,
    /// The game's title, which is usually its `Event` tag.
    pub title: String,
    /// The players, such as "Anna – Ben".
    pub players: String,
    /// The name of the variant.
    pub variant: String,
    /// The date in words, such as "17 May 1912".
    pub date: String,
    /// The time of day, such as "20:15".
    pub time: String,
    /// "Game 3" in a match, "Round 3" in any other event, or "By letter" for a correspondence game.
    pub round: String,
    /// The result in digits, such as "½–½". It is empty if the game is unfinished.
    pub score: String,
    /// The result in words: "Anna wins", "Draw" or "Unfinished".
    pub result: String,
    /// Who plays each side, by [`Player::index`].
    seats: [Seat; 3],
    /// The date and time as PGN writes them, so that sorting these texts sorts by time.
    pub(super) sortable_date: String,
    /// All that a search looks in, [folded](fold_for_search), with a space at the end.
    pub(super) searchable_text: String,
}

impl GameEntry {
    /// Returns the entry for a game that has the library's file at `path` to itself.
    pub(super) fn for_whole_file(summary: &GameSummary, path: &Path) -> GameEntry {
        GameEntry { path: Some(path.into()), ..GameEntry::from_summary(summary) }
    }

    /// Returns an entry for each game of `file`, which was read from `path` unless it is a pasted text.
    pub(crate) fn for_games_in(
        file: &Arc<GameFile>,
        path: Option<PathBuf>,
    ) -> impl Iterator<Item = GameEntry> {
        (0..file.game_count()).map(move |index| GameEntry {
            path: path.clone(),
            file_and_index: Some((file.clone(), index)),
            ..GameEntry::from_summary(&file.summary(index))
        })
    }

    /// Puts a summary into words. The entry does not yet say where the game is stored.
    fn from_summary(summary: &GameSummary) -> GameEntry {
        let built_in = find_built_in_variant(summary);
        let seats = summary.seats.clone().map(|(name, level)| Seat { name, computer: level.parse().ok() });
        let sides = Sides::new(&seats, &summary.result, built_in);

        let mut entry = GameEntry {
            path: None,
            file_and_index: None,
            title: excerpt(&summary.title),
            players: sides.describe_players(),
            variant: describe_variant(summary, built_in),
            date: describe_date(&summary.date),
            time: summary.time.chars().take(SHOWN_TIME_LENGTH).collect(),
            round: describe_round(summary),
            score: excerpt(&summary.result).replace("1/2", "½").replace('-', "–"),
            result: sides.describe_result(),
            seats,
            // The unknown parts of a date, as in "1912.??.??", sort as zeros.
            sortable_date: format!("{} {}", summary.date.replace('?', "0"), summary.time),
            searchable_text: String::new(),
        };
        entry.searchable_text = searchable_text(&entry, summary);
        entry
    }

    /// Returns the entry with its sides called as `variant` calls them.
    ///
    /// An entry knows those names by itself only if its variant is built in. Any other variant is at hand
    /// only once the game has been read.
    pub(crate) fn with_side_names_of(&self, variant: &Variant) -> GameEntry {
        let sides = Sides::new(&self.seats, &self.score, Some(variant));
        GameEntry { players: sides.describe_players(), result: sides.describe_result(), ..self.clone() }
    }

    /// Reads the entry's game, and puts its cursor at the end of the main line.
    ///
    /// `library` and the cache of `variants` are needed only for a game that has a file of the library to
    /// itself.
    pub(crate) fn game(&self, library: Option<&Library>, variants: &VariantCache) -> Result<Game, String> {
        let mut game = self.read_autosave(library, variants)?.game;
        game.go_to(game.main_line_end());
        Ok(game)
    }

    /// Reads the entry's game as an [`Autosave`], which rids it of the tags that only an autosave's file may
    /// have.
    fn read_autosave(&self, library: Option<&Library>, variants: &VariantCache) -> Result<Autosave, String> {
        if let Some((file, index)) = &self.file_and_index {
            let game = file.game(*index).map_err(|error| error.to_string())?;
            return Ok(Autosave::new(game, None));
        }

        let (Some(library), Some(path)) = (library, &self.path) else {
            return Err("the game has no file".into());
        };
        let file = library.read(path).map_err(|error| error.to_string())?;
        Autosave::read(path, &file.with_variant_cache(variants)).map_err(|error| error.to_string())
    }

    /// Returns the game's title, or its players if it has no title.
    pub(crate) fn name(&self) -> &str {
        if self.title.is_empty() { &self.players } else { &self.title }
    }

    /// Returns the key that tells this entry from the others in its list.
    pub(crate) fn key(&self) -> EntryKey {
        let index = match &self.file_and_index {
            Some((_file, index)) => *index,
            None => 0,
        };
        (self.path.clone(), index)
    }
}

/// What a game's tags say about its two or three sides.
struct Sides<'a> {
    /// Who plays each side, by [`Player::index`].
    seats: &'a [Seat; 3],
    /// Each side's points as the result writes them, such as `["1", "0"]`. An unfinished game has none.
    points: Vec<&'a str>,
    /// The game's variant, if it is at hand. Loading one for each game would be too slow for a list.
    variant: Option<&'a Variant>,
}

impl<'a> Sides<'a> {
    /// `score` is the result in digits, or empty for an unfinished game.
    fn new(seats: &'a [Seat; 3], score: &'a str, variant: Option<&'a Variant>) -> Sides<'a> {
        let points = if score.is_empty() {
            Vec::new()
        } else {
            score.split(['-', '–', ':']).map(str::trim).collect()
        };
        Sides { seats, points, variant }
    }

    /// Returns the players as one text, such as "Anna – Computer (novice)".
    fn describe_players(&self) -> String {
        let side_count = if self.has_third_side() { 3 } else { 2 };
        let mut titles = Vec::new();
        for &player in &Player::ALL[..side_count] {
            let seat = &self.seats[player.index()];
            titles.push(seat.long_title(self.side_name(player)));
        }
        titles.join(" – ")
    }

    /// Returns the result in words: "Anna wins", "Draw" or "Unfinished".
    fn describe_result(&self) -> String {
        if self.points.is_empty() {
            return "Unfinished".into();
        }
        for (player, &points) in Player::ALL.into_iter().zip(&self.points) {
            if points == "1" {
                let winner = self.seats[player.index()].title(self.side_name(player));
                return format!("{winner} wins");
            }
        }
        "Draw".into()
    }

    /// Whether the result, the seats or the variant show that Red plays too.
    fn has_third_side(&self) -> bool {
        self.points.len() > 2
            || self.seats[Player::Red.index()] != Seat::default()
            || self.variant.is_some_and(|variant| variant.players().len() > 2)
    }

    /// Returns what the variant calls a side, or else the side's usual name, such as "White".
    fn side_name(&self, player: Player) -> &str {
        match self.variant {
            Some(variant) => variant.player_name(player),
            None => player.name(),
        }
    }
}

/// Returns the game's variant, or `None` if that is not built in.
fn find_built_in_variant(summary: &GameSummary) -> Option<&'static Variant> {
    if !summary.is_built_in {
        return None;
    }
    built_in_variant(&summary.variant).map(Arc::as_ref)
}

/// Returns the full name of a built-in variant, or else the name that the game's tag gives.
fn describe_variant(summary: &GameSummary, built_in: Option<&Variant>) -> String {
    match built_in {
        Some(variant) => variant.about.name.clone(),
        None => capitalised(&excerpt(&summary.variant)),
    }
}

/// Puts a PGN date into words, such as "17 May 1912". A date that is known only in part keeps its digits.
fn describe_date(pgn_date: &str) -> String {
    match Date::strptime("%Y.%m.%d", pgn_date) {
        Ok(date) => date.strftime("%-d %B %Y").to_string(),
        Err(_) => excerpt(pgn_date.trim_end_matches(['?', '.'])),
    }
}

/// Returns the text for [`GameEntry::round`].
fn describe_round(summary: &GameSummary) -> String {
    if !summary.round.is_empty() {
        let noun = if summary.is_in_match { "Game" } else { "Round" };
        return format!("{noun} {}", excerpt(&summary.round));
    }
    if !summary.letter_id.is_empty() {
        return "By letter".into();
    }
    String::new()
}

/// Gathers all that a search may find: what the entry shows, what the tags say, and the date in several
/// forms.
fn searchable_text(entry: &GameEntry, summary: &GameSummary) -> String {
    // PGN writes a date as 2026.12.25, but a player may type 2026-12-25 or 25.12.2026.
    let iso_date = summary.date.replace('.', "-");
    let day_first_parts: Vec<&str> = summary.date.rsplit('.').collect();
    let day_first_date = day_first_parts.join(".");

    let texts: [&str; 12] = [
        &summary.title,
        &entry.players,
        &entry.variant,
        &summary.variant,
        &entry.date,
        &summary.date,
        &iso_date,
        &day_first_date,
        &entry.round,
        &summary.result,
        &entry.score,
        &entry.result,
    ];
    // With a space after every word, a search for "game 2 " can tell game 2 from game 20.
    fold_for_search(&texts.join(" ")) + " "
}

/// Returns a text in small ASCII letters, so that a search ignores capitals and accents.
pub(crate) fn fold_for_search(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}
