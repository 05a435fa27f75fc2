//! From a game's tags to its variant and its first position.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::Fault;
use super::escape::unescape_tag;
use super::lexer::{Lexer, Token};
use crate::notation::names::{after_word, is_blank};
use crate::notation::read_position;
use crate::notation::score::{Recorded, read_score};
use crate::rules::{Choices, Game, Position, Recipe, Variant, built_in_ids};
use crate::text::excerpt;

pub(super) const FORMAT: u32 = 1;
pub(super) const FORMAT_TAG: &str = "RaumschachFormat";
/// With a number from 1: the text of a user's variant, then of each ancestor that is not built in.
pub(super) const CARRIED_TAG: &str = "VariantText";

const DEFAULT_VARIANT: &str = "raumschach";
const MAX_TAGS: usize = 1000;
const VARIANTS_KEPT: usize = 64;

/// Whether a tag is written from the game's state, and so has no place in [`Game::tags`].
pub(super) fn is_derived(name: &str) -> bool {
    ["Variant", "Options", "Position", "Result", FORMAT_TAG]
        .iter()
        .any(|ours| ours.eq_ignore_ascii_case(name))
        || after_word(name, CARRIED_TAG).is_some_and(|number| number.parse::<u8>().is_ok())
}

/// What the command line says of a game. It fills in for tags that a file lacks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Given {
    pub recipe: Option<Recipe>,
    pub options: Choices,
    pub position: Option<String>,
}

impl Given {
    /// The game that has no file behind it.
    pub(crate) fn start(&self) -> Result<Game, String> {
        Header::default().start(self, &Shelf::default()).map_err(|fault| fault.reason)
    }
}

/// A variant's id, its carried texts and its options.
type ShelfKey = (String, Vec<String>, Choices);

/// The variants that a file's games have needed, since compiling one costs more than a game.
#[derive(Debug, Default)]
pub(super) struct Shelf(Mutex<HashMap<ShelfKey, Result<Arc<Variant>, VariantFault>>>);

#[derive(Clone, Debug)]
enum VariantFault {
    Recipe(String),
    Options(String),
}

impl Shelf {
    fn variant(&self, key: ShelfKey) -> Result<Arc<Variant>, VariantFault> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() >= VARIANTS_KEPT {
            kept.clear();
        }
        let make = |(id, texts, choices): &ShelfKey| {
            build(&recipe(id, texts).map_err(VariantFault::Recipe)?, choices)
        };
        kept.entry(key).or_insert_with_key(make).clone()
    }
}

/// Never reads the disk: a game file must not be able to make us open another file.
fn recipe(id: &str, carried: &[String]) -> Result<Recipe, String> {
    if !carried.is_empty() {
        return Recipe::carried(id, carried)
            .map_err(|faults| format!("the variant in this file is faulty:\n{faults}"));
    }
    let id = built_in_id(id).ok_or_else(|| {
        let mut ids = built_in_ids();
        ids.sort_unstable();
        format!("unknown variant, and the file does not carry it; choose from {}", ids.join(", "))
    })?;
    Recipe::open(id).map_err(|faults| faults.to_string())
}

fn built_in_id(name: &str) -> Option<&'static str> {
    let exact = built_in_ids().into_iter().find(|id| id.eq_ignore_ascii_case(name));
    exact.or((name.is_empty() || after_word(name, DEFAULT_VARIANT).is_some()).then_some(DEFAULT_VARIANT))
}

fn build(recipe: &Recipe, choices: &Choices) -> Result<Arc<Variant>, VariantFault> {
    let in_lower_case: Choices =
        choices.iter().map(|(key, value)| (key.to_lowercase(), value.to_lowercase())).collect();
    let built = recipe.build(choices).or_else(|faults| recipe.build(&in_lower_case).map_err(|_| faults));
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
}

impl Header {
    pub(super) fn read(text: &str) -> Result<Header, Fault> {
        let mut header = Header::default();
        for (token, span) in Lexer::of_game(text) {
            let (name, value, value_at) = match token {
                Token::Tag { name, value, value_at } => (name, value, value_at),
                Token::Title(_) | Token::Comment(_) => continue,
                Token::Broken(reason) if text[span.clone()].starts_with('[') => {
                    return Err(Fault::new(&span, reason));
                }
                _ => break,
            };
            let tag =
                Tag { name: name.into(), value: unescape_tag(value), span: value_at..value_at + value.len() };
            if header.tags.len() == MAX_TAGS {
                return Err(Fault::new(&span, format!("a game may have at most {MAX_TAGS} tags")));
            } else if is_derived(name) && header.tag(name).is_some_and(|first| first.value != tag.value) {
                return Err(Fault::new(&span, "this tag has been given already, with another value"));
            }
            header.tags.push(tag);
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

    pub(super) fn variant_id(&self) -> &str {
        self.value("Variant").unwrap_or(DEFAULT_VARIANT)
    }

    fn fault(&self, name: &str, reason: impl ToString) -> Fault {
        Fault::new(self.tag(name).map_or(&(0..0), |tag| &tag.span), reason)
    }

    /// The game before its first move.
    pub(super) fn start(&self, given: &Given, shelf: &Shelf) -> Result<Game, Fault> {
        self.check_format()?;
        let variant = self.variant(given, shelf)?;
        let mut game = Game::new(self.position(&variant, given)?);
        let kept = self.tags.iter().filter(|tag| !is_derived(&tag.name));
        game.tags = kept.map(|tag| (tag.name.clone(), tag.value.clone())).collect();
        Ok(game)
    }

    pub(super) fn check_format(&self) -> Result<(), Fault> {
        match self.value(FORMAT_TAG).map(str::parse::<u64>) {
            None => Ok(()),
            Some(Ok(version)) if version <= FORMAT.into() => Ok(()),
            Some(_) => Err(self.fault(
                FORMAT_TAG,
                format!("this game needs a newer program; this one reads format {FORMAT}"),
            )),
        }
    }

    fn variant(&self, given: &Given, shelf: &Shelf) -> Result<Arc<Variant>, Fault> {
        let id = self.variant_id();
        let texts = (1..).map_while(|number| self.tag(&format!("{CARRIED_TAG}{number}")));
        let carried: Vec<_> = texts.map(|tag| tag.value.clone()).collect();
        let choices = self.choices(given)?;
        let made = match &given.recipe {
            Some(recipe)
                if self.tag("Variant").is_some()
                    && ![Some(id), built_in_id(id)].contains(&Some(recipe.id())) =>
            {
                let reason =
                    format!("the file is for this variant, but `--variant` names `{}`", excerpt(recipe.id()));
                return Err(self.fault("Variant", reason));
            }
            Some(recipe) if carried.is_empty() => build(recipe, &choices),
            _ => shelf.variant((id.into(), carried, choices)),
        };
        made.map_err(|fault| match fault {
            VariantFault::Recipe(reason) => self.fault("Variant", reason),
            VariantFault::Options(reason) => self.fault("Options", reason),
        })
    }

    fn choices(&self, given: &Given) -> Result<Choices, Fault> {
        const MOST: usize = 64;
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

    fn position(&self, variant: &Arc<Variant>, given: &Given) -> Result<Position, Fault> {
        match (self.tag("Position"), &given.position) {
            (Some(_), Some(_)) => {
                Err(self.fault("Position", "the file has a position, so `--position` cannot be given"))
            }
            (None, Some(text)) => read_position(variant, text).map_err(|error| {
                let separator = if error.at.is_some() { ":" } else { ": " };
                self.fault("Position", format!("--position{separator}{error}"))
            }),
            (Some(tag), None) => read_position(variant, &tag.value).map_err(|error| match error.at {
                // Escapes shift the offsets, and then the whole value is the place.
                Some((span, ..)) if tag.value.len() == tag.span.len() => {
                    Fault::new(&(tag.span.start + span.start..tag.span.start + span.end), error.reason)
                }
                _ => Fault::new(&tag.span, error),
            }),
            // Playing the moves from the usual start instead would be a silent misreading.
            (None, None) if self.tag("FEN").is_some() => {
                Err(self.fault("FEN", "FEN is not read; give the pieces in a `Position` tag"))
            }
            (None, None) => Ok(Position::start(variant)),
        }
    }

    pub(super) fn verdict(&self, players: usize) -> Result<Option<(Recorded, Range<usize>)>, Fault> {
        let read = |tag: &Tag| match read_score(&tag.value, players) {
            Ok(verdict) => Ok((verdict, tag.span.clone())),
            Err(reason) => Err(Fault::new(&tag.span, reason)),
        };
        self.tag("Result").map(read).transpose()
    }
}
