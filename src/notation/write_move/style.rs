//! The player's choices of how moves and cells are written.

use serde::{Deserialize, Serialize};

/// The player's choices of notation, which are stored with the settings.
///
/// The default is the variant's own long display form, such as `Q βc1–εc1†`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NotationStyle {
    /// Whether levels are written `A`, `B`, `C`, instead of with the variant's own labels.
    pub latin_levels: bool,
    /// Whether pieces are written as figurines such as `♕`, instead of as letters.
    pub figurines: bool,
    /// Whether check and mate are marked with `+` and `#`, instead of with daggers.
    pub plus_marks: bool,
    /// Whether a move gives only as much of its origin as is needed: `Q εc1`.
    pub short: bool,
}
