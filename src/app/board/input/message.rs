//! The message with which the board reports what the player has done on it.

use bevy::prelude::*;

use crate::layout::Location;
use crate::rules::{Drawing, Kind, Variant};

/// Something that the player has done on the board, in the 3D view or in the diagram, with the pointer or
/// with the keyboard. The visible screen decides what it means.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum BoardInput {
    /// A button went down on something that can be picked up.
    Grab(Location),
    /// A click that picked nothing up. The location is `None` if the click missed the board.
    Click(Option<Location>),
    /// A drag that began with a grab has ended. The location is `None` if it ended off the board.
    Drop(Option<Location>),
    /// A kind of piece was chosen in the promotion picker.
    Promote(Kind),
    /// An arrow or a circle was drawn.
    Draw(Drawing),
}

impl BoardInput {
    /// Returns whether every location that this input names exists in `variant`.
    ///
    /// A location may be missing if the board was replaced before the input was handled.
    pub(crate) fn is_valid_for(self, variant: &Variant) -> bool {
        match self {
            BoardInput::Grab(location)
            | BoardInput::Click(Some(location))
            | BoardInput::Drop(Some(location)) => location.exists_in(variant),
            BoardInput::Draw(drawing) => {
                Location::Cell(drawing.from).exists_in(variant)
                    && Location::Cell(drawing.to).exists_in(variant)
            }
            BoardInput::Click(None) | BoardInput::Drop(None) | BoardInput::Promote(_) => true,
        }
    }
}
