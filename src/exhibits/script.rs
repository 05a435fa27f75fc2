//! The file of an exhibit or lesson, as it is written.

use std::collections::HashSet;
use std::sync::Arc;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use ron::value::RawValue;
use serde::{Deserialize, Serialize};

use super::PresentationInfo;
use crate::explorer::{Invention, Topic};
use crate::illustrations::Illustration;

/// The newest format. It adds `carried`, `carried_variants` and `earlier_moves` to format 1.
pub(super) const FORMAT: u32 = 2;

/// The text of a user's variant, and then that of each ancestor that is not built in.
pub(super) type VariantTexts = Arc<[String]>;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Script {
    #[serde(default)]
    pub(super) format: u32,
    pub title: String,
    #[serde(default, skip_serializing_if = "is_default")]
    summary: String,
    #[serde(default, skip_serializing_if = "is_default")]
    year: String,
    #[serde(default, skip_serializing_if = "is_default")]
    source: String,
    #[serde(default, skip_serializing_if = "is_default")]
    lost: String,
    #[serde(default, skip_serializing_if = "is_default")]
    teaches: String,
    /// The step on its card, from 1, and how far apart the levels are there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) cover: Option<(usize, f32)>,
    pub steps: Vec<ScriptStep>,
    /// Only the file has these, each once. In memory every step holds its own, so that it can be lent.
    #[serde(default, skip_serializing_if = "is_default")]
    carried_variants: Vec<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScriptStep {
    pub(super) caption: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) variant: Option<String>,
    /// Only the file has this: the number of the step's variant in `carried_variants`, from 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) carried: Option<usize>,
    /// The variant itself, if the exhibit carries it.
    #[serde(skip)]
    pub(super) variant_texts: Option<VariantTexts>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) options: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) set: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) practice: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) position: Option<String>,
    /// Lists of moves that are played before `moves`, and are not shown as this step's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) earlier_moves: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) moves: Option<String>,
    /// Each of the moves gets a step.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) every_move: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) camera: Option<ScriptCamera>,
    /// The settings of a `[%cam]` command, in place of `camera`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) view: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) show: Vec<Show>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) illustration: Option<Illustration>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) explore: Option<ScriptTopic>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) task: Option<Exercise>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScriptCamera {
    pub layout: ScriptLayout,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: ScriptVantage,
    /// The levels in focus and pulled out, from 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pull: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub close: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum ScriptLayout {
    Cube,
    Stack,
    Staircase,
    SideBySide,
    Flat,
    Surface,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum ScriptVantage {
    #[default]
    White,
    Black,
    Red,
    Side,
    Top,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Show {
    Mark(String),
    Arrow(String, String),
    /// An arrow in red.
    Threat(String, String),
    Reach(String),
    Net,
    FourColours,
    EndgameTable,
    /// A chart of these kinds' moves, summed over the empty board.
    Sums(String),
}

/// The explorer's choices, by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScriptTopic {
    #[serde(default, skip_serializing_if = "is_default")]
    pub topic: Topic,
    #[serde(default, skip_serializing_if = "is_default")]
    pub piece: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rival: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub friends: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub foes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lattice: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub solid: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cubes: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shell: u8,
    /// Of a tour or a way; nothing for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub invention: Invention,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Exercise {
    pub aim: ScriptOrder,
    pub hint: String,
    pub praise: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum ScriptOrder {
    TurnCamera,
    SlideApart,
    Click(String),
    TakeAll(String),
    Visit(String, String),
    Promote(String),
    Play(String),
    Check,
    Escape,
    Mate,
}

/// What can be read of a file whatever else it says.
#[derive(Deserialize)]
pub(super) struct Outline<'a> {
    #[serde(default)]
    pub format: u32,
    #[serde(borrow)]
    pub steps: Option<Vec<&'a RawValue>>,
}

pub(super) fn syntax() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(32)
}

impl ScriptStep {
    /// Takes a text word for word. Only a figure that the caption already has, such as `{cells}`, stays one.
    pub(crate) fn set_caption(&mut self, text: &str) {
        let without_braces = self.caption.replace("{{", "");
        let figures: HashSet<_> = without_braces.split('{').skip(1).filter_map(figure_name).collect();
        let mut parts = text.split('{');
        let mut caption = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let is_figure = figure_name(part).is_some_and(|name| figures.contains(name));
            caption += if is_figure { "{" } else { "{{" };
            caption += part;
        }
        self.caption = caption;
    }

    /// Returns the caption with its figures as they are written, for want of a position to work them out.
    pub(super) fn unfilled_caption(&self) -> String {
        in_paragraphs(&self.caption).replace("{{", "{")
    }
}

/// Returns the name of the figure in what follows a `{`.
fn figure_name(after_brace: &str) -> Option<&str> {
    Some(after_brace.split_once('}')?.0)
}

impl Script {
    pub(crate) fn new(title: &str) -> Script {
        Script { title: title.into(), ..Script::default() }
    }

    /// Takes over the source and the doubts of an exhibit from which a step is borrowed.
    pub(crate) fn credit(&mut self, lender: &PresentationInfo) {
        for (own, text) in [(&mut self.source, &lender.source), (&mut self.lost, &lender.lost)] {
            if !one_line(own).contains(text.trim_end_matches('.')) {
                *own = format!("{own} In “{}”: {}.", lender.title, text.trim_end_matches('.')).trim().into();
            }
        }
    }

    /// Reads a file, and gives each step the variant that it carries. An error starts with its line and column.
    pub(super) fn parse(text: &str) -> Result<Script, String> {
        let mut script: Script = syntax()
            .from_str(text)
            .map_err(|error| format!("{}:{}: {}", error.span.start.line, error.span.start.col, error.code))?;
        let variants: Vec<VariantTexts> = script.carried_variants.drain(..).map(Arc::from).collect();
        for step in &mut script.steps {
            // A number that names no variant stays, and is reported with its step.
            let index = step.carried.and_then(|number| number.checked_sub(1));
            if let Some(texts) = index.and_then(|index| variants.get(index)) {
                step.variant_texts = Some(texts.clone());
                step.carried = None;
            }
        }
        Ok(script)
    }

    /// Writes the file in the oldest format that can hold it.
    pub(super) fn text(&self) -> String {
        let mut script = self.clone();
        let mut variants: Vec<VariantTexts> = Vec::new();
        for step in &mut script.steps {
            let Some(texts) = step.variant_texts.take() else { continue };
            if !variants.contains(&texts) {
                variants.push(texts.clone());
            }
            step.carried = variants.iter().position(|known| *known == texts).map(|index| index + 1);
        }
        script.carried_variants = variants.iter().map(|texts| texts.to_vec()).collect();
        let fits_format_1 =
            variants.is_empty() && script.steps.iter().all(|step| step.earlier_moves.is_empty());
        script.format = if fits_format_1 { 1 } else { FORMAT };
        let layout = PrettyConfig::new().depth_limit(3).new_line("\n");
        syntax().to_string_pretty(&script, layout).unwrap_or_default() + "\n"
    }

    pub(super) fn card(&self, id: &str) -> PresentationInfo {
        PresentationInfo {
            id: id.into(),
            title: one_line(&self.title),
            year: one_line(&self.year),
            summary: one_line(&self.summary),
            source: one_line(&self.source),
            lost: one_line(&self.lost),
            teaches: self.teaches.clone(),
        }
    }
}

/// A file may wrap and indent its texts.
fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Joins the lines of a text as [`one_line`] does, but keeps a blank line between paragraphs.
pub(super) fn in_paragraphs(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| one_line(&lines.join(" "))).collect::<Vec<_>>().join("\n\n")
}
