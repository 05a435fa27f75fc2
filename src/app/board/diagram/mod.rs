//! The flat diagram: the same board as the 3D view, seen from above, and just as playable.
//!
//! | file | job |
//! | --- | --- |
//! | `visibility` | the settings that switch the diagram on and off |
//! | `placement` | where the diagram goes in the window, and how large it is |
//! | `panel` | shows the diagram, with its pieces and marks |
//! | `cache` | the empty board, which is kept from frame to frame |
//! | `pointer` | turns clicks and drags into `BoardInput` |

mod cache;
mod panel;
mod placement;
mod pointer;
mod visibility;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::overlay::show_view_bar;
use crate::app::schedule::{AppSet, PanelSet};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<panel::DiagramState>();
    app.add_systems(Update, visibility::toggle_diagram.in_set(AppSet::Interpret));

    let show_diagram = panel::show_diagram.after(show_view_bar);
    app.add_systems(EguiPrimaryContextPass, show_diagram.in_set(PanelSet::BelowBoard));
    app.add_systems(EguiPrimaryContextPass, panel::reset_hidden_diagram.in_set(PanelSet::End));
}
