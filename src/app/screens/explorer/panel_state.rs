//! What the explorer's side panel remembers from one frame to the next.

use crate::explorer::BoardSums;

/// The text in the panel's boxes, and other state that the board does not depend on.
#[derive(Default)]
pub(super) struct PanelState {
    /// The move that the player is typing for a piece of their own, such as `ride 2,1,0`.
    pub typed_move: String,
    /// The name of the piece that the player is designing.
    pub piece_name: String,
    /// Why the latest board or typed move was refused, if it was.
    pub error: Option<String>,
    /// The numbers for the chart of the Mobility topic, computed when it is first shown.
    pub table_of_sums: Option<Vec<BoardSums>>,
}
