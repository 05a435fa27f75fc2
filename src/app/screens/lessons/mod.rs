//! The Learn screen: a course of lessons, followed by fifty practice mates.
//!
//! | file | job |
//! | --- | --- |
//! | `course` | the [`Course`] resource: which lesson or mate is open, and which comes next |
//! | `practice` | one practice mate, defended by the exact solver |
//! | `systems` | passes input to the course, records what is finished, and describes the board |
//! | `panel` | the side panel |
//!
//! A lesson itself is stepped through by a `Presenter`, as an exhibit of the museum is.

mod course;
mod panel;
mod practice;
mod systems;

#[cfg(test)]
pub(crate) use course::StartActivity;
pub(crate) use course::{Activity, Course};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::profile::end_welcome;
use crate::app::schedule::{AppSet, PanelSet, Screen};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<course::StartActivity>();
    app.insert_resource(Course { lessons: crate::exhibits::built_in_lessons(), activity: None });
    app.add_systems(OnEnter(Screen::Lessons), end_welcome);
    app.add_systems(Update, systems::open_requested_lesson.in_set(AppSet::Interpret));

    // Even the input is handled in `DescribeBoard`. That set runs after a change of screen, so the screen's
    // first frame already has a lesson to show.
    let each_frame = (
        systems::handle_controls,
        systems::update_activity,
        systems::record_progress,
        systems::describe_board,
    );
    app.add_systems(
        Update,
        each_frame.chain().in_set(AppSet::DescribeBoard).run_if(in_state(Screen::Lessons)),
    );

    let side_panel = panel::show_panel.run_if(in_state(Screen::Lessons));
    app.add_systems(EguiPrimaryContextPass, side_panel.in_set(PanelSet::Side));
}
