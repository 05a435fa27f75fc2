//! The drawers of the docked panel: tools that open below a row of tabs, one at a time.

use bevy_egui::egui::Ui;

use super::aids::show_aids;
use super::analysis::show_analysis;
use super::notes::NotesEditor;
use super::params::PlayParams;
use super::solver::show_solver;
use crate::app::controls::Control;
use crate::app::screens::play::buttons::frameless_button;
use crate::app::widgets::{bind_to_control, note, right_to_left_row, toggle_button};

/// A tool that opens below the move list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drawer {
    Notes,
    Aids,
    Analysis,
    Solver,
}

impl Drawer {
    /// Every drawer, in the order of the tabs.
    const ALL: [Drawer; 4] = [Drawer::Notes, Drawer::Aids, Drawer::Analysis, Drawer::Solver];

    fn tab_name(self) -> &'static str {
        match self {
            Drawer::Notes => "Notes",
            Drawer::Aids => "Aids",
            Drawer::Analysis => "Analysis",
            Drawer::Solver => "Solve",
        }
    }
}

/// The row of tabs and the drawer below it, with what they remember between frames.
#[derive(Default)]
pub(super) struct Drawers {
    /// The drawer that is open, or `None` if only the tabs are shown.
    open_drawer: Option<Drawer>,
    notes: NotesEditor,
}

impl Drawers {
    /// Opens a drawer, in place of any other.
    pub(super) fn open(&mut self, drawer: Drawer) {
        self.open_drawer = Some(drawer);
    }

    /// Shows the tabs, and the open drawer below them.
    pub(super) fn show(&mut self, ui: &mut Ui, play: &mut PlayParams) {
        ui.horizontal(|ui| {
            self.show_tabs(ui);
            if play.current.allows_help() {
                right_to_left_row(ui, |ui| {
                    bind_to_control(frameless_button(ui, "Hint"), Control::Hint, &mut play.controls)
                });
            }
        });

        let Some(drawer) = self.open_drawer else { return };
        // The scope keeps a drawer's changes of spacing from the rest of the panel.
        ui.scope(|ui| match drawer {
            Drawer::Notes => self.notes.show(ui, play),
            _ if !play.current.allows_help() => {
                note(ui, "Hints and analysis are off until this game is over.")
            }
            Drawer::Aids => show_aids(ui, play),
            Drawer::Analysis => show_analysis(ui, play),
            Drawer::Solver => show_solver(ui, play),
        });
        ui.separator();
    }

    /// Shows a tab for each drawer. A click on the tab of the open drawer closes it.
    fn show_tabs(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 7.0;

        for drawer in Drawer::ALL {
            let is_open = self.open_drawer == Some(drawer);
            if toggle_button(ui, is_open, drawer.tab_name()).clicked() {
                self.open_drawer = if is_open { None } else { Some(drawer) };
            }
        }
    }
}
