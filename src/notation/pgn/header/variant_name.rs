//! Finding a built-in variant by the name that a game file gives it, such as `Dragonchess` or
//! `From Position`.

use crate::notation::names::strip_prefix_any_case;
use crate::rules::{DEFAULT_VARIANT, Variant, built_in_ids, built_in_variants};

/// The id of the variant that is ordinary chess.
pub(super) const ORDINARY_CHESS: &str = "chess";

/// What lichess, Scid, python-chess and Jocly call ordinary chess.
const NAMES_OF_CHESS: [&str; 6] =
    ["Standard", "From Position", "Normal", "Classical", "Orthodox", "classic-chess"];

/// Returns the id of the built-in variant that `name` stands for, or `None` if there is none.
///
/// The name may be an id, the name that this program shows, or another program's name. An empty name, and any
/// other name that starts with "Raumschach", stands for the default variant.
pub(in crate::notation::pgn) fn built_in_id(name: &str) -> Option<&'static str> {
    let starts_with_default_name = strip_prefix_any_case(name, DEFAULT_VARIANT).is_some();

    // A path is never a variant's name, though it may have the same letters.
    if name.contains(['/', '\\']) && !starts_with_default_name {
        return None;
    }

    let wanted = normalise(name);
    for id in built_in_ids() {
        // The variant `alice` may be called "Alice Chess".
        if normalise(id) == wanted || normalise(&format!("{id} chess")) == wanted {
            return Some(id);
        }
    }
    if NAMES_OF_CHESS.into_iter().any(|chess_name| normalise(chess_name) == wanted) {
        return Some(ORDINARY_CHESS);
    }
    if name.is_empty() || starts_with_default_name {
        return Some(DEFAULT_VARIANT);
    }

    // The shown names are tried last, since finding them out builds every variant.
    let variant = built_in_variants().iter().find(|variant| is_shown_as(variant, &wanted))?;
    Some(variant.id())
}

/// Whether `normalised_name` is the name that the program shows for a variant.
///
/// The name may lack an inventor's name at its start, or have the board's size at its end.
fn is_shown_as(variant: &Variant, normalised_name: &str) -> bool {
    let shown_name = variant.about.name.as_str();
    let without_inventor = match shown_name.split_once("'s ") {
        Some((_inventor, rest)) => rest,
        None => shown_name,
    };
    let with_size = format!("{shown_name} {}", variant.size_name());

    [shown_name, without_inventor, &with_size].into_iter().any(|name| normalise(name) == normalised_name)
}

/// Returns a name without what people write in different ways: case, spaces, hyphens and apostrophes.
///
/// `Tri-D 5×5` becomes `trid5x5`.
fn normalise(name: &str) -> String {
    let lower_case = name.replace('×', "x").to_lowercase();
    lower_case.replace(|c: char| !c.is_alphanumeric(), "")
}
