//! The piece card, which appears when the player points at a piece for a moment. It names the piece, and
//! shows its value and how it moves from where it stands.
//!
//! The card is only painted. It is no widget, so it takes no clicks, and the board does not make way for it.
//!
//! | file | job |
//! | --- | --- |
//! | `system` | decides when the card is shown, and where |
//! | `content` | works out its texts and its chart of moves |
//! | `drawing` | lays those out as shapes |
//! | `grid` | draws one grid of the chart |
//! | `signs` | draws the signs on a grid, and lists them for the legend |

mod content;
mod drawing;
mod grid;
mod signs;
mod system;

pub(crate) use system::PieceCard;
pub(super) use system::show_piece_card;
