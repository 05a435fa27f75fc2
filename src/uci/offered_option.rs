//! The options that another program announces, and which values they take.

use super::line::{find_keyword, single_spaced, split_at_keyword};
use super::{EMPTY, SKILL_OPTION};
use crate::text::excerpt;

#[derive(Debug, PartialEq)]
pub(super) struct OfferedOption {
    pub name: String,
    pub kind: OptionKind,
}

#[derive(Debug, PartialEq)]
pub(super) enum OptionKind {
    Check,
    /// An end of the range that the program does not announce is infinite.
    Spin {
        min: f64,
        max: f64,
    },
    Combo(Vec<String>),
    Button,
    /// A string, or a type that the specification does not have.
    Text,
}

impl OfferedOption {
    /// Reads what follows the word `option`.
    pub(super) fn parse(text: &str) -> Option<OfferedOption> {
        let name = find_keyword(text, &["name"])?;
        let kind = find_keyword(name.after, &["type"])?;
        let details = kind.after;
        Some(OfferedOption {
            name: single_spaced(kind.before),
            kind: match details.split_whitespace().next()? {
                "check" => OptionKind::Check,
                "spin" => OptionKind::Spin {
                    min: number_after("min", details).unwrap_or(f64::NEG_INFINITY),
                    max: number_after("max", details).unwrap_or(f64::INFINITY),
                },
                "combo" => OptionKind::Combo(combo_values(details)),
                "button" => OptionKind::Button,
                _ => OptionKind::Text,
            },
        })
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(&single_spaced(name))
    }

    /// The value as the program spells it, which is empty for a button. The error says why the
    /// option does not take the value, in words that follow the program's name.
    pub(super) fn spell(&self, value: &str) -> Result<String, String> {
        let name = &self.name;
        let refusal = |expected: &str| format!("takes {expected} for {name}, not `{}`", excerpt(value));
        match &self.kind {
            OptionKind::Check => match value.to_ascii_lowercase().parse::<bool>() {
                Ok(is_on) => Ok(is_on.to_string()),
                Err(_) => Err(refusal("`true` or `false`")),
            },
            OptionKind::Spin { min, max } => match self.read_number(value) {
                Some(number) if (*min..=*max).contains(&number) => Ok(value.into()),
                _ => Err(refusal(&format!("a number from {min} to {max}"))),
            },
            OptionKind::Combo(values) => {
                let wanted = single_spaced(value);
                let offered = values.iter().find(|offered| offered.eq_ignore_ascii_case(&wanted));
                offered.cloned().ok_or_else(|| format!("does not offer `{}` for {name}", excerpt(value)))
            }
            OptionKind::Button if value.is_empty() => Ok(String::new()),
            OptionKind::Button => Err(refusal("no value")),
            OptionKind::Text if value.is_empty() => Ok(EMPTY.into()),
            OptionKind::Text => Ok(value.into()),
        }
    }

    /// A spin takes whole numbers, but our engine and Stockfish both have skill levels between them.
    fn read_number(&self, value: &str) -> Option<f64> {
        if self.is_named(SKILL_OPTION) {
            return value.parse().ok();
        }
        value.parse::<i64>().ok().map(|number| number as f64)
    }
}

fn number_after(keyword: &str, text: &str) -> Option<f64> {
    split_at_keyword(text, keyword).after.split_whitespace().next()?.parse().ok()
}

/// The values after each `var` and after `default`. A value may have several words.
fn combo_values(text: &str) -> Vec<String> {
    let is_keyword = |word: &str| matches!(word, "var" | "default");
    let words: Vec<_> = text.split_whitespace().collect();
    let groups = words.chunk_by(|_, next| !is_keyword(next));
    groups.filter(|group| is_keyword(group[0])).map(|group| group[1..].join(" ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The options are the specification's examples, with other white space.
    #[test]
    fn each_type_takes_its_own_values() {
        let check = "name\tNullmove  type check default true";
        let spin = "name Selectivity type\tspin default 2 min 0\tmax 4";
        let combo = "name Style type combo default Normal var Solid var Normal\tvar Very  Risky";
        let text = "name NalimovPath type string default c:\\";
        let button = "name Clear \t Hash type button";
        for (line, value, spelling) in [
            (check, "FALSE", Some("false")),
            (check, "1", None),
            (spin, "4", Some("4")),
            (spin, "5", None),
            (spin, "-1", None),
            (spin, "1.5", None),
            (spin, "", None),
            (combo, "very risky", Some("Very Risky")),
            (combo, "Risky", None),
            (text, "d:\\a  b", Some("d:\\a  b")),
            (text, "", Some("<empty>")),
            (button, "", Some("")),
            (button, "true", None),
        ] {
            let option = OfferedOption::parse(line).unwrap();
            assert_eq!(option.spell(value).ok().as_deref(), spelling, "{line}: {value}");
        }
        assert!(OfferedOption::parse(button).unwrap().is_named("clear hash"));
    }
}
