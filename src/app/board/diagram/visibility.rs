//! Whether the flat diagram is switched on.
//!
//! There are three settings for this. Where the diagram would crowd the board it has a setting of its own,
//! so that switching it off there does not switch it off everywhere.
//!
//! The *spread* is how far the levels are slid apart: 0 is the cube, 1 the stack, 2 the staircase, and 3 is
//! side by side.

use bevy::prelude::*;

use crate::app::board::camera::View;
use crate::app::board::state::BoardState;
use crate::app::controls::Control;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::layout::is_large;
use crate::rules::Variant;

/// Beyond this spread, the levels of the 3D view lie side by side.
const SIDE_BY_SIDE_SPREAD: f32 = 2.5;

/// One of the settings that switch the diagram on or off.
#[derive(Clone, Copy)]
pub(super) enum DiagramSwitch {
    /// For the museum, whose captions need the space.
    Museum,
    /// For a large board whose levels lie side by side, which is much like a diagram already.
    LargeBoard,
    /// For everything else.
    General,
}

impl DiagramSwitch {
    /// Returns the switch that applies to this screen, board and view.
    pub(super) fn current(screen: Screen, variant: &Variant, view: &View) -> DiagramSwitch {
        if screen == Screen::Museum {
            DiagramSwitch::Museum
        } else if is_large(variant) && view.spread > SIDE_BY_SIDE_SPREAD {
            DiagramSwitch::LargeBoard
        } else {
            DiagramSwitch::General
        }
    }

    pub(super) fn is_on(self, settings: &Settings) -> bool {
        match self {
            DiagramSwitch::Museum => settings.diagram_in_museum,
            DiagramSwitch::LargeBoard => settings.diagram_of_large_boards,
            DiagramSwitch::General => settings.diagram,
        }
    }

    fn toggle(self, settings: &mut Settings) {
        let is_on = !self.is_on(settings);
        match self {
            DiagramSwitch::Museum => settings.diagram_in_museum = is_on,
            DiagramSwitch::LargeBoard => settings.diagram_of_large_boards = is_on,
            DiagramSwitch::General => settings.diagram = is_on,
        }
    }
}

/// Switches the diagram on or off when the player uses its control.
pub(super) fn toggle_diagram(
    mut controls: MessageReader<Control>,
    screen: Res<State<Screen>>,
    state: Res<BoardState>,
    view: Res<View>,
    mut settings: ResMut<Settings>,
) {
    for &control in controls.read() {
        if control == Control::Diagram {
            DiagramSwitch::current(*screen.get(), &state.variant, &view).toggle(&mut settings);
        }
    }
}
