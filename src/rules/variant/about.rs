//! The description of a variant that the user reads, and the options that the variant offers.

use crate::rules::Choices;

/// The description of a variant, as the gallery shows it.
#[derive(Clone, Debug, Default)]
pub(crate) struct About {
    pub name: String,
    pub inventor: Option<String>,
    /// The year in which the variant was invented.
    pub year: Option<i32>,
    /// A sentence or two that introduce the variant.
    pub summary: String,
    /// How well the variant as a whole is founded in the sources.
    pub provenance: Option<Provenance>,
    /// Remarks on single rules, each with how well that rule is founded.
    pub notes: Vec<(Provenance, String)>,
    pub presets: Vec<Preset>,
    /// The heading under which the gallery lists the variant.
    pub family: Option<String>,
    /// The id of the chess set that the variant is shown on.
    pub chess_set: Option<String>,
}

impl About {
    /// Returns the inventor and the year as far as they are known, such as "Ferdinand Maack, 1907".
    pub(crate) fn credit(&self) -> String {
        match (&self.inventor, self.year) {
            (Some(inventor), Some(year)) => format!("{inventor}, {year}"),
            (Some(inventor), None) => inventor.clone(),
            (None, Some(year)) => year.to_string(),
            (None, None) => String::new(),
        }
    }
}

/// How well a rule is founded in the historical sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Provenance {
    /// A source states the rule.
    Attested,
    /// No source states the rule, but it fits what a source says.
    Reconstructed,
    /// The author of the variant file made the rule up.
    HouseRule,
}

impl Provenance {
    /// Returns the words that the user sees, in lower case.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Provenance::Attested => "attested",
            Provenance::Reconstructed => "reconstructed",
            Provenance::HouseRule => "house rule",
        }
    }
}

/// A named set of choices, which sets several options at once.
#[derive(Clone, Debug)]
pub(crate) struct Preset {
    pub name: String,
    pub description: String,
    pub choices: Choices,
}

/// A point on which a variant offers alternative rules, such as how its pawns capture.
#[derive(Clone, Debug)]
pub(crate) struct VariantOption {
    /// What files and the command line call the option: the `KEY` of `KEY=VALUE`.
    pub key: String,
    /// The name that the user sees.
    pub name: String,
    /// The alternatives, of which there is at least one.
    pub choices: Vec<OptionChoice>,
    /// The index in `choices` of the choice that is in effect.
    pub chosen: usize,
    /// The index in `choices` of the choice that is in effect unless the user makes another.
    pub default: usize,
}

impl VariantOption {
    /// Returns the key of the choice that is in effect.
    pub(super) fn chosen_key(&self) -> &str {
        &self.choices[self.chosen].key
    }
}

/// One of the alternatives of a [`VariantOption`].
#[derive(Clone, Debug)]
pub(crate) struct OptionChoice {
    /// What files and the command line call the choice: the `VALUE` of `KEY=VALUE`.
    pub key: String,
    /// The name that the user sees.
    pub name: String,
    pub description: String,
    pub provenance: Option<Provenance>,
}
