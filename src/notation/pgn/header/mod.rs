//! From a game's header, which is all that stands above its moves, to the game before its first move.
//!
//! This file collects the tags and looks them up. The others interpret them:
//!
//! - `variant` chooses the variant and its options, and `variant_cache` compiles each variant only once.
//! - `variant_name` knows what other programs call the built-in variants.
//! - `chess_guess` tells ordinary chess by its first moves, where no tag names the variant.
//! - `position` sets up the first position.
//!
//! A game saved by the program Zillions of Games has no tags, but its line `VariantName=…` is read as one.

mod chess_guess;
mod position;
mod variant;
mod variant_cache;
mod variant_name;

pub(crate) use variant_cache::VariantCache;
pub(super) use variant_name::built_in_id;

use std::ops::Range;

use chess_guess::{has_no_move, opens_like_chess};

use super::escape::unescape_tag;
use super::lexer::{Lexer, SpannedToken, Token};
use super::limits::MAX_TAGS;
use super::report::PgnFault;
use super::result_forms::ResultTag;
use super::tag;
use crate::notation::names::is_blank;
use crate::rules::{Choices, Definition, Game, Variant};

/// The version of the file format that this program writes, which is also the newest that it reads.
pub(super) const CURRENT_FORMAT_VERSION: u32 = 1;

/// The key in the line `VariantName=Raumschach` of a Zillions save. The line is treated as a
/// tag of this name.
const ZILLIONS_VARIANT_KEY: &str = "VariantName";

/// The tags of one game.
#[derive(Debug, Default)]
pub(super) struct Header {
    /// The tags in the order of the text. A name may occur more than once.
    tags: Vec<Tag>,
    /// Whether no tag names the variant, and the first moves are those of a flat board.
    opens_like_chess: bool,
    /// Whether the game has only other programs' tags, none of which names the variant, and no move. PGN
    /// takes such a game for ordinary chess.
    is_unplayed_chess: bool,
}

/// One tag of a [`Header`].
#[derive(Debug)]
struct Tag {
    name: String,
    /// The value, with its escapes restored.
    value: String,
    /// Where the value stands in the game's text.
    value_span: Range<usize>,
}

/// How the caller wants a game to start, as on the command line. It fills in for tags that a file lacks.
#[derive(Clone, Debug, Default)]
pub(crate) struct StartOptions {
    /// The variant, as `--variant` gives it.
    pub definition: Option<Definition>,
    /// The choices for the variant's options, as `--option` gives them.
    pub options: Choices,
    /// The first position as a list of pieces or as FEN, as `--position` gives it.
    pub position: Option<String>,
}

impl StartOptions {
    /// Starts a game from these options alone, without any file.
    pub(crate) fn new_game(&self) -> Result<Game, String> {
        let empty_header = Header::default();
        empty_header.start_game(self, &VariantCache::default()).map_err(|fault| fault.reason)
    }
}

impl Header {
    /// Collects the tags above a game's moves.
    ///
    /// Fails if a tag is malformed, if there are too many, or if two contradict each other.
    pub(super) fn read(text: &str) -> Result<Header, PgnFault> {
        let mut header = Header::default();
        header.collect_tags(text)?;

        if header.variant_tag_name().is_none() {
            header.opens_like_chess = opens_like_chess(text);
            header.is_unplayed_chess = header.has_only_foreign_tags() && has_no_move(text);
        }
        Ok(header)
    }

    /// Adds every tag of a game's text, up to the first token that belongs to the moves.
    fn collect_tags(&mut self, text: &str) -> Result<(), PgnFault> {
        let mut counted_tags = 0;

        for SpannedToken { token, span } in Lexer::for_game(text) {
            let new_tag = match token {
                Token::Tag { name, value, value_offset } => Tag::new(name, value, value_offset),
                Token::Setup(position) => Tag::new(tag::POSITION, position, span.start),
                Token::Title(line) => match Tag::from_zillions_line(line, &span) {
                    Some(variant_tag) => variant_tag,
                    None => continue,
                },
                Token::Comment(_) | Token::EscapeLine(_) => continue,
                Token::Malformed(reason) if text[span.clone()].starts_with('[') => {
                    return Err(PgnFault::new(&span, reason));
                }
                _ => break,
            };

            if self.counts_towards_limit(&new_tag) {
                counted_tags += 1;
            }
            if counted_tags > MAX_TAGS {
                return Err(PgnFault::new(&span, format!("a game may have at most {MAX_TAGS} tags")));
            }
            if self.is_contradicted_by(&new_tag) {
                return Err(PgnFault::new(&span, "this tag has been given already, with another value"));
            }
            self.tags.push(new_tag);
        }
        Ok(())
    }

    /// Whether a new tag counts towards [`MAX_TAGS`].
    ///
    /// The first of each tag that the program may add is not counted, so that a game at the limit can still
    /// be saved.
    fn counts_towards_limit(&self, new_tag: &Tag) -> bool {
        if !tag::is_added_by_program(&new_tag.name) {
            return true;
        }
        self.tags.iter().any(|earlier| earlier.has_name(&new_tag.name))
    }

    /// Whether a new tag gives another value for something that a game can have only one of, such
    /// as its variant.
    fn is_contradicted_by(&self, new_tag: &Tag) -> bool {
        if !tag::is_derived(&new_tag.name) {
            return false;
        }
        self.find_tag(&new_tag.name).is_some_and(|earlier| earlier.value != new_tag.value)
    }

    /// Whether the game has tags, and none of them is peculiar to this program.
    fn has_only_foreign_tags(&self) -> bool {
        let own_tags = [tag::OPTIONS, tag::RED, tag::FORMAT_VERSION];
        let has_own_tag = own_tags.iter().any(|name| self.find_tag(name).is_some());
        !self.tags.is_empty() && !has_own_tag
    }

    /// Sets up the game before its first move, with its variant, its first position and its tags.
    pub(super) fn start_game(
        &self,
        start_options: &StartOptions,
        variants: &VariantCache,
    ) -> Result<Game, PgnFault> {
        self.check_format_version()?;
        let variant = self.load_variant(start_options, variants)?;
        let position = self.first_position(&variant, start_options)?;

        let mut game = Game::new(position);
        for Tag { name, value, .. } in &self.tags {
            // A derived tag is written anew from the game's state whenever the game is saved.
            if !tag::is_derived(name) && name != ZILLIONS_VARIANT_KEY {
                game.tags.push((name.clone(), value.clone()));
            }
        }
        Ok(game)
    }

    /// Whether a tag holds the text of a variant.
    pub(super) fn carries_variant(&self) -> bool {
        self.find_tag(&tag::variant_text(1)).is_some()
    }

    /// Fails if the game gives a version of the file format that this program does not know.
    pub(super) fn check_format_version(&self) -> Result<(), PgnFault> {
        let Some(version_text) = self.value(tag::FORMAT_VERSION) else { return Ok(()) };

        if let Ok(version) = version_text.parse::<u64>()
            && version <= u64::from(CURRENT_FORMAT_VERSION)
        {
            return Ok(());
        }
        let reason =
            format!("this game needs a newer program; this one reads format {CURRENT_FORMAT_VERSION}");
        Err(self.fault_in_tag(tag::FORMAT_VERSION, reason))
    }

    /// Returns what the `Result` tag says, or `None` if the game has no such tag.
    pub(super) fn result_tag(&self, variant: &Variant) -> Option<ResultTag> {
        let found = self.find_tag(tag::RESULT)?;
        Some(ResultTag::read(&found.value, found.value_span.clone(), variant))
    }

    /// Returns a tag's value, or `None` if the tag is missing or says that the value is not
    /// known, as `?` does.
    pub(super) fn known_value(&self, name: &str) -> Option<&str> {
        self.value(name).filter(|value| tag::is_known(value))
    }

    /// Returns a tag's value without blanks at its ends, or `None` if the tag is missing or blank.
    fn value(&self, name: &str) -> Option<&str> {
        let found = self.find_tag(name)?;
        Some(found.value.trim_matches(is_blank))
    }

    /// Returns the first tag of this name. A tag whose value is blank counts as missing.
    fn find_tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|candidate| candidate.has_name(name) && !candidate.value.chars().all(is_blank))
    }

    /// Returns a fault that points at a tag's value, or at the whole game if the tag is missing.
    fn fault_in_tag(&self, name: &str, reason: impl ToString) -> PgnFault {
        match self.find_tag(name) {
            Some(found) => PgnFault::new(&found.value_span, reason),
            None => PgnFault::in_whole_game(reason),
        }
    }
}

impl Tag {
    /// Returns a tag whose value stands in the game's text as `escaped_value`, at `value_offset`.
    fn new(name: &str, escaped_value: &str, value_offset: usize) -> Tag {
        Tag {
            name: name.into(),
            value: unescape_tag(escaped_value),
            value_span: value_offset..value_offset + escaped_value.len(),
        }
    }

    /// Returns a tag for the line `VariantName=…` of a Zillions save, or `None` for any other line.
    fn from_zillions_line(line: &str, line_span: &Range<usize>) -> Option<Tag> {
        let (key, value) = line.split_once('=')?;
        if key != ZILLIONS_VARIANT_KEY {
            return None;
        }
        let value_offset = line_span.end - value.len();
        Some(Tag::new(key, value, value_offset))
    }

    /// Whether the tag has this name, without regard to case.
    fn has_name(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}
