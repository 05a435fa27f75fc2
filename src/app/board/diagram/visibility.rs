//! Whether the flat diagram is switched on.
//!
//! There are three settings for this. Where the diagram would crowd the board it has a setting of its own,
//! so that switching it off there does not switch it off everywhere.

use bevy::prelude::*;

use crate::app::board::camera::View;
use crate::app::board::state::BoardState;
use crate::app::controls::Control;
use crate::app::schedule::Screen;
use crate::app::settings::Settings;
use crate::layout::flight_length;
use crate::rules::Variant;

/// One of the settings that switch the diagram on or off.
#[derive(Clone, Copy)]
pub(super) enum DiagramSwitch {
    /// For the museum, whose captions need the space.
    Museum,
    /// For a large board whose levels have slid apart, and need the whole window.
    LargeBoard,
    /// For everything else.
    General,
}

impl DiagramSwitch {
    /// Returns the switch that applies to this screen, board and view.
    pub(super) fn current(screen: Screen, variant: &Variant, view: &View) -> DiagramSwitch {
        if screen == Screen::Museum {
            DiagramSwitch::Museum
        } else if flight_length(variant).is_some() && !view.is_upright() {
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
