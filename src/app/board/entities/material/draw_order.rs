//! The order in which the parts of the scene are drawn.
//!
//! Only opaque things write to the depth buffer. Everything else is blended over the picture in the fixed
//! order of [`Pass`], and not by its distance from the camera. That way each pane of glass lies over all that
//! is seen through it.

/// The stage in which a mesh is drawn. The variants are listed from first to last.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Pass {
    /// Solid pieces, and a flat or curved board.
    Opaque,
    /// The room, or the plain background. It follows the opaque things so that it can skip the pixels that they cover.
    Backdrop,
    /// Shadows on the table.
    OnTable,
    /// One part of one level.
    Level {
        /// The level's place in the order of drawing, which starts with the farthest level.
        order: usize,
        part: LevelPart,
    },
    /// The reflections of the pieces in the glass.
    Reflections,
    /// The marks on the cells. They follow all glass, so that they can be read through it.
    Marks,
    /// Pieces that are not fully opaque.
    TranslucentPieces,
}

/// One of the meshes that belong to a level, in the order of drawing when the level is seen from above.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LevelPart {
    /// The bars of the stand under the level.
    StandBelow,
    /// The level itself: its cells, frame and sides.
    Plate,
    /// The shadows of the level's pieces.
    Shadows,
    /// The bars of the stand that rise from the level.
    StandAbove,
}

impl LevelPart {
    /// The number of parts that a level has.
    const COUNT: usize = 4;
}

impl Pass {
    /// Returns a number that is higher for a pass that is drawn later.
    pub(super) fn sort_key(self) -> usize {
        const FIRST_LEVEL: usize = 2;
        const AFTER_ALL_LEVELS: usize = 10_000;

        match self {
            // These two can share a key, since Bevy draws all that is opaque before anything blended.
            Pass::Opaque | Pass::Backdrop => 0,
            Pass::OnTable => 1,
            Pass::Level { order, part } => FIRST_LEVEL + LevelPart::COUNT * order + part as usize,
            Pass::Reflections => AFTER_ALL_LEVELS,
            Pass::Marks => AFTER_ALL_LEVELS + 1,
            Pass::TranslucentPieces => AFTER_ALL_LEVELS + 2,
        }
    }
}
