//! From a game's tags to its variant and its first position.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::PgnFault;
use super::ending::ResultTag;
use super::escape::unescape_tag;
use super::lexer::{Lexer, Token};
use super::limits::MAX_TAGS;
use super::tag::{self, is_derived, is_ours};
use super::variant_name::{ORDINARY_CHESS, built_in_id, has_no_move, opens_like_chess};
use crate::notation::fen::{fen_warning, is_chess_fen, is_fen, write_fen};
use crate::notation::names::is_blank;
use crate::notation::read_position;
use crate::rules::{Choices, DEFAULT_VARIANT, Definition, Game, Position, Variant, built_in_ids};
use crate::text::excerpt;

pub(super) const FORMAT: u32 = 1;

/// The tags that can name the variant: ours and PGN's, Jocly's, and the line of Zillions.
const VARIANT_TAGS: [&str; 3] = ["Variant", "JoclyGame", ZILLIONS_VARIANT];
const ZILLIONS_VARIANT: &str = "VariantName";
const VARIANTS_KEPT: usize = 64;

/// What the command line says of a game. It fills in for tags that a file lacks.
#[derive(Clone, Debug, Default)]
pub(crate) struct StartOptions {
    pub definition: Option<Definition>,
    pub options: Choices,
    pub position: Option<String>,
}

impl StartOptions {
    /// The game that has no file behind it.
    pub(crate) fn start(&self) -> Result<Game, String> {
        Header::default().start(self, &VariantCache::default()).map_err(|fault| fault.reason)
    }
}

/// A variant's id, its carried texts and its options.
type VariantKey = (String, Vec<String>, Choices);

/// The variants that games have needed, since compiling one costs more than a game. Clones share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct VariantCache(Arc<Mutex<HashMap<VariantKey, Compiled>>>);

type Compiled = Result<Arc<Variant>, VariantFault>;

#[derive(Clone, Debug)]
enum VariantFault {
    Definition(String),
    Options(String),
}

impl VariantCache {
    pub(super) fn keep(&self, variant: &Arc<Variant>) {
        let texts = variant.definition.own_texts().map(String::from).collect();
        self.with_room().insert((variant.id().into(), texts, variant.choices()), Ok(variant.clone()));
    }

    fn with_room(&self) -> MutexGuard<'_, HashMap<VariantKey, Compiled>> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() >= VARIANTS_KEPT {
            kept.clear();
        }
        kept
    }

    fn variant(&self, key: VariantKey) -> Result<Arc<Variant>, VariantFault> {
        let make = |(id, texts, choices): &VariantKey| {
            build(&definition(id, texts).map_err(VariantFault::Definition)?, choices)
        };
        self.with_room().entry(key).or_insert_with_key(make).clone()
    }
}

/// Never reads the disk: a game file must not be able to make us open another file.
fn definition(id: &str, carried: &[String]) -> Result<Definition, String> {
    if !carried.is_empty() {
        return Definition::carried(id, carried)
            .map_err(|faults| format!("the variant in this file is faulty:\n{faults}"));
    }
    let id = built_in_id(id).ok_or_else(|| {
        let mut ids = built_in_ids();
        ids.sort_unstable();
        format!("unknown variant, and the file does not carry it; choose from {}", ids.join(", "))
    })?;
    Definition::built_in(id).map_err(|faults| faults.to_string())
}

fn build(definition: &Definition, choices: &Choices) -> Result<Arc<Variant>, VariantFault> {
    let in_lower_case: Choices =
        choices.iter().map(|(key, value)| (key.to_lowercase(), value.to_lowercase())).collect();
    let built =
        definition.build(choices).or_else(|faults| definition.build(&in_lower_case).map_err(|_| faults));
    built.map_err(|faults| VariantFault::Options(faults.to_string()))
}

#[derive(Debug)]
struct Tag {
    name: String,
    value: String,
    /// Of the value.
    span: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Header {
    tags: Vec<Tag>,
    opens_like_chess: bool,
    /// The game has tags, but neither a move nor options. PGN takes such a game for ordinary chess.
    is_unplayed_chess: bool,
}

impl Header {
    pub(super) fn read(text: &str) -> Result<Header, PgnFault> {
        let (mut header, mut counted) = (Header::default(), 0);
        for (token, span) in Lexer::of_game(text) {
            let (name, value, value_at) = match token {
                Token::Tag { name, value, value_at } => (name, value, value_at),
                Token::Setup(pieces) => ("Position", pieces, span.start),
                Token::Title(line) => match line.split_once('=') {
                    Some((ZILLIONS_VARIANT, name)) => (ZILLIONS_VARIANT, name, span.end - name.len()),
                    _ => continue,
                },
                Token::Comment(_) | Token::Escape(_) => continue,
                Token::Broken(reason) if text[span.clone()].starts_with('[') => {
                    return Err(PgnFault::new(&span, reason));
                }
                _ => break,
            };
            let tag =
                Tag { name: name.into(), value: unescape_tag(value), span: value_at..value_at + value.len() };
            let is_repeat = || header.tags.iter().any(|earlier| earlier.name.eq_ignore_ascii_case(name));
            counted += usize::from(!is_ours(name) || is_repeat());
            if counted > MAX_TAGS {
                return Err(PgnFault::new(&span, format!("a game may have at most {MAX_TAGS} tags")));
            } else if is_derived(name) && header.tag(name).is_some_and(|first| first.value != tag.value) {
                return Err(PgnFault::new(&span, "this tag has been given already, with another value"));
            }
            header.tags.push(tag);
        }
        if header.variant_tag().is_none() {
            header.opens_like_chess = opens_like_chess(text);
            let has_own_tag = ["Options", "Red", tag::FORMAT].iter().any(|name| header.tag(name).is_some());
            header.is_unplayed_chess = !header.tags.is_empty() && !has_own_tag && has_no_move(text);
        }
        Ok(header)
    }

    /// A tag that says nothing counts as absent.
    fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name) && !tag.value.chars().all(is_blank))
    }

    pub(super) fn value(&self, name: &str) -> Option<&str> {
        self.tag(name).map(|tag| tag.value.trim_matches(is_blank))
    }

    fn variant_tag(&self) -> Option<&'static str> {
        VARIANT_TAGS.into_iter().find(|name| self.tag(name).is_some())
    }

    /// Where no tag names it, the first position or the first moves tell ordinary chess from the default.
    pub(super) fn variant_id(&self, given: &StartOptions) -> &str {
        let start = self.value("Position").or(self.value(tag::FEN)).or(given.position.as_deref());
        let is_chess = match start {
            Some(position) => is_chess_fen(position),
            None => self.opens_like_chess || (self.is_unplayed_chess && given.options.is_empty()),
        };
        let implied = if is_chess { ORDINARY_CHESS } else { DEFAULT_VARIANT };
        self.variant_tag().and_then(|name| self.value(name)).unwrap_or(implied)
    }

    fn fault(&self, name: &str, reason: impl ToString) -> PgnFault {
        PgnFault::new(self.tag(name).map_or(&(0..0), |tag| &tag.span), reason)
    }

    /// The game before its first move.
    pub(super) fn start(&self, given: &StartOptions, cache: &VariantCache) -> Result<Game, PgnFault> {
        self.check_format()?;
        let variant = self.variant(given, cache)?;
        let mut game = Game::new(self.position(&variant, given)?);
        let kept = self.tags.iter().filter(|tag| !is_derived(&tag.name) && tag.name != ZILLIONS_VARIANT);
        game.tags = kept.map(|tag| (tag.name.clone(), tag.value.clone())).collect();
        Ok(game)
    }

    pub(super) fn check_format(&self) -> Result<(), PgnFault> {
        match self.value(tag::FORMAT).map(str::parse::<u64>) {
            None => Ok(()),
            Some(Ok(version)) if version <= FORMAT.into() => Ok(()),
            Some(_) => Err(self.fault(
                tag::FORMAT,
                format!("this game needs a newer program; this one reads format {FORMAT}"),
            )),
        }
    }

    fn variant(&self, given: &StartOptions, cache: &VariantCache) -> Result<Arc<Variant>, PgnFault> {
        let (id, named_by) = (self.variant_id(given), self.variant_tag().unwrap_or("Variant"));
        let texts = (1..).map_while(|number| self.tag(&format!("{}{number}", tag::CARRIED)));
        let carried: Vec<_> = texts.map(|tag| tag.value.clone()).collect();
        let choices = self.choices(given)?;
        let made = match &given.definition {
            Some(definition)
                if self.variant_tag().is_some()
                    && ![Some(id), built_in_id(id)].contains(&Some(definition.id())) =>
            {
                let reason = format!(
                    "the file is for this variant, but `--variant` names `{}`",
                    excerpt(definition.id())
                );
                return Err(self.fault(named_by, reason));
            }
            Some(definition) if carried.is_empty() => build(definition, &choices),
            _ => cache.variant((id.into(), carried, choices)),
        };
        made.map_err(|fault| match fault {
            VariantFault::Definition(_) if named_by != "Variant" => {
                self.fault(named_by, "this is another game, which this program does not play")
            }
            VariantFault::Definition(reason) => self.fault(named_by, reason),
            VariantFault::Options(reason) => self.fault("Options", reason),
        })
    }

    fn choices(&self, given: &StartOptions) -> Result<Choices, PgnFault> {
        // A variant may have 64 of its own, and inherit more.
        const MOST: usize = 100;
        let text = self.value("Options").unwrap_or_default();
        let text =
            text.splitn(MOST + 1, '=').map(|part| part.trim_matches(is_blank)).collect::<Vec<_>>().join("=");
        let mut choices = Choices::new();
        for pair in text.split(|c| is_blank(c) || c == ',' || c == ';').filter(|pair| !pair.is_empty()) {
            let (key, value) = pair.split_once('=').filter(|_| choices.len() < MOST).ok_or_else(|| {
                self.fault("Options", format!("expected at most {MOST} options, each as KEY=VALUE"))
            })?;
            if choices.iter().chain(&given.options).any(|(other, chosen)| other == key && chosen != value) {
                return Err(
                    self.fault("Options", format!("the option `{}` is given two values", excerpt(key)))
                );
            }
            choices.push((key.into(), value.into()));
        }
        choices.extend(given.options.iter().cloned());
        Ok(choices)
    }

    fn position(&self, variant: &Arc<Variant>, given: &StartOptions) -> Result<Position, PgnFault> {
        match (self.tag("Position").or(self.tag(tag::FEN)), &given.position) {
            (Some(tag), Some(_)) => {
                Err(PgnFault::new(&tag.span, "the file has a position, so `--position` cannot be given"))
            }
            (Some(tag), None) if tag.name.eq_ignore_ascii_case(tag::FEN) && !is_fen(&tag.value) => {
                Err(PgnFault::new(&tag.span, "this is no FEN, whose ranks are parted by `/`"))
            }
            (None, Some(text)) => read_position(variant, text).map_err(|error| {
                let separator = if error.at.is_some() { ":" } else { ": " };
                self.fault("Position", format!("--position{separator}{error}"))
            }),
            (Some(tag), None) => read_position(variant, &tag.value).map_err(|error| match error.at {
                // Escapes shift the offsets, and then the whole value is the place.
                Some((span, ..)) if tag.value.len() == tag.span.len() => {
                    PgnFault::new(&(tag.span.start + span.start..tag.span.start + span.end), error.reason)
                }
                _ => PgnFault::new(&tag.span, error),
            }),
            (None, None) => Ok(Position::start(variant)),
        }
    }

    /// What the tags say of the first position and the game does not follow.
    pub(super) fn warning(&self, start: &Position, given: &StartOptions) -> Option<PgnFault> {
        let agrees = |fen| {
            write_fen(start).as_deref() == Some(fen)
                || read_position(start.variant(), fen).as_ref() == Ok(start)
        };
        match (self.tag("Position"), self.value(tag::FEN)) {
            (Some(_), Some(fen)) if !agrees(fen) => {
                Some(self.fault(tag::FEN, "the `Position` tag says otherwise, and the game starts from that"))
            }
            (None, Some(fen)) => Some(self.fault(tag::FEN, fen_warning(start.variant(), fen)?)),
            (None, None) if self.value(tag::SET_UP) == Some("1") && given.position.is_none() => {
                Some(self.fault(tag::SET_UP, "there is no `FEN` tag, so the game starts as usual"))
            }
            _ => None,
        }
    }

    pub(super) fn result_tag(&self, variant: &Variant) -> Option<ResultTag> {
        let tag = self.tag(tag::RESULT)?;
        Some(ResultTag::read(&tag.value, tag.span.clone(), variant))
    }
}
