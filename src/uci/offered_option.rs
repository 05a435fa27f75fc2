//! The options that another program announces, and which values they take.
//!
//! An announcement is a line such as `option name Hash type spin default 16 min 1 max 1024`.

use super::line::{collapse_white_space, find_keyword, word_after};
use super::{EMPTY_STRING, SKILL_OPTION};
use crate::text::excerpt;

/// An option that a program has announced.
#[derive(Debug, PartialEq)]
pub(super) struct OfferedOption {
    /// The name as the program spells it, with single spaces between its words.
    pub name: String,
    pub kind: OptionKind,
}

/// The type of an option. The specification names the types after the widgets that would show them.
#[derive(Debug, PartialEq)]
pub(super) enum OptionKind {
    /// `true` or `false`.
    Check,
    /// A number in a range. An end of the range that the program does not announce is infinite.
    Spin { min: f64, max: f64 },
    /// One of the listed values.
    Combo(Vec<String>),
    /// An action, which takes no value.
    Button,
    /// A string, or a type that the specification does not have.
    Text,
}

impl OfferedOption {
    /// Parses what follows the word `option`. Returns `None` if `name` or the type is missing.
    pub(super) fn parse(text: &str) -> Option<OfferedOption> {
        let at_name = find_keyword(text, &["name"])?;
        let at_type = find_keyword(at_name.after, &["type"])?;
        let name = collapse_white_space(at_type.before);
        let kind = OptionKind::parse(at_type.after)?;
        Some(OfferedOption { name, kind })
    }

    /// Returns whether the option has this name, ignoring case and the amount of white space.
    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(&collapse_white_space(name))
    }

    /// Checks a value, and returns it as the program spells it, which is empty for a button.
    ///
    /// The error says why the option does not take the value, in words that follow the program's name.
    pub(super) fn normalise_value(&self, value: &str) -> Result<String, String> {
        let name = &self.name;
        let wrong_value = |expected: &str| format!("takes {expected} for {name}, not `{}`", excerpt(value));
        match &self.kind {
            OptionKind::Check => match value.to_ascii_lowercase().parse::<bool>() {
                Ok(is_on) => Ok(is_on.to_string()),
                Err(_) => Err(wrong_value("`true` or `false`")),
            },
            OptionKind::Spin { min, max } => match self.parse_spin_value(value) {
                Some(number) if (*min..=*max).contains(&number) => Ok(value.into()),
                _ => Err(wrong_value(&format!("a number from {min} to {max}"))),
            },
            OptionKind::Combo(offered_values) => {
                let wanted = collapse_white_space(value);
                match offered_values.iter().find(|offered| offered.eq_ignore_ascii_case(&wanted)) {
                    Some(offered) => Ok(offered.clone()),
                    None => Err(format!("does not offer `{}` for {name}", excerpt(value))),
                }
            }
            OptionKind::Button if value.is_empty() => Ok(String::new()),
            OptionKind::Button => Err(wrong_value("no value")),
            OptionKind::Text if value.is_empty() => Ok(EMPTY_STRING.into()),
            OptionKind::Text => Ok(value.into()),
        }
    }

    /// Parses a value for a spin option. It must be a whole number, except for `Skill Level`: our engine
    /// and Stockfish both have levels between the whole ones.
    fn parse_spin_value(&self, value: &str) -> Option<f64> {
        if self.is_named(SKILL_OPTION) {
            return value.parse().ok();
        }
        let whole_number: i64 = value.parse().ok()?;
        Some(whole_number as f64)
    }
}

impl OptionKind {
    /// Parses what follows the word `type`, such as `spin default 16 min 1 max 1024`.
    fn parse(text: &str) -> Option<OptionKind> {
        let type_name = text.split_whitespace().next()?;
        let kind = match type_name {
            "check" => OptionKind::Check,
            "spin" => OptionKind::Spin {
                min: number_after(text, "min").unwrap_or(f64::NEG_INFINITY),
                max: number_after(text, "max").unwrap_or(f64::INFINITY),
            },
            "combo" => OptionKind::Combo(combo_values(text)),
            "button" => OptionKind::Button,
            _ => OptionKind::Text,
        };
        Some(kind)
    }
}

/// Returns the number that follows a keyword, if there is one.
fn number_after(text: &str, keyword: &str) -> Option<f64> {
    word_after(text, keyword)?.parse().ok()
}

/// Returns the values that follow each `var` and `default`. A value may have several words.
fn combo_values(text: &str) -> Vec<String> {
    let is_keyword = |word: &str| matches!(word, "var" | "default");
    let words: Vec<_> = text.split_whitespace().collect();

    // A new group begins at each keyword.
    let mut values = Vec::new();
    for group in words.chunk_by(|_, next| !is_keyword(next)) {
        if is_keyword(group[0]) {
            values.push(group[1..].join(" "));
        }
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns how a value is sent for the announced option, or `None` if the option does not take it.
    fn normalised(announcement: &str, value: &str) -> Option<String> {
        let option = OfferedOption::parse(announcement).unwrap();
        option.normalise_value(value).ok()
    }

    /// The options are the specification's examples, with other white space.
    #[test]
    fn each_type_takes_its_own_values() {
        let check = "name\tNullmove  type check default true";
        assert_eq!(normalised(check, "FALSE").as_deref(), Some("false"));
        assert_eq!(normalised(check, "1"), None);

        let spin = "name Selectivity type\tspin default 2 min 0\tmax 4";
        assert_eq!(normalised(spin, "4").as_deref(), Some("4"));
        for value in ["5", "-1", "1.5", ""] {
            assert_eq!(normalised(spin, value), None, "{value}");
        }

        let combo = "name Style type combo default Normal var Solid var Normal\tvar Very  Risky";
        assert_eq!(normalised(combo, "very risky").as_deref(), Some("Very Risky"));
        assert_eq!(normalised(combo, "Risky"), None);

        let text = "name NalimovPath type string default c:\\";
        assert_eq!(normalised(text, "d:\\a  b").as_deref(), Some("d:\\a  b"));
        assert_eq!(normalised(text, "").as_deref(), Some("<empty>"));

        let button = "name Clear \t Hash type button";
        assert_eq!(normalised(button, "").as_deref(), Some(""));
        assert_eq!(normalised(button, "true"), None);
        assert!(OfferedOption::parse(button).unwrap().is_named("clear hash"));
    }
}
