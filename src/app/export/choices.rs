//! What the player has chosen in the Export dialog. It is remembered until the program ends.

use bevy::prelude::{Resource, UVec2};

use crate::app::requests::ExportKind;

/// The kind of export that is selected, and the size and background for pictures of the 3D view.
#[derive(Resource)]
pub(crate) struct ExportChoices {
    pub kind: ExportKind,
    /// The width and height of a still picture, in pixels.
    pub picture_size: UVec2,
    /// The width and height of an animation, in pixels.
    pub animation_size: UVec2,
    pub background: Background,
}

impl Default for ExportChoices {
    fn default() -> ExportChoices {
        ExportChoices {
            kind: ExportKind::View,
            picture_size: UVec2::new(1920, 1080),
            animation_size: UVec2::new(800, 500),
            background: Background::Backdrop,
        }
    }
}

/// What is behind the board in an exported picture of the 3D view.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Background {
    /// The same backdrop as in the window.
    Backdrop,
    /// Plain white, as for printing.
    White,
    /// Nothing. Only a still picture can be transparent; an animation is white instead.
    Transparent,
}
