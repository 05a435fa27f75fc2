//! Learn: the lessons and the practice mates.

mod course;
mod panel;
mod practice;

#[cfg(test)]
pub(crate) use course::StartActivity;
pub(crate) use course::{Activity, Course};
#[cfg(test)]
pub(crate) use practice::Standing;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::{AppSet, PanelSet, Screen};

pub(crate) fn plugin(app: &mut App) {
    let interpret = (course::start_activity, course::handle_input, course::record_progress).chain();
    // After the change of screen, so that the first frame has a lesson to show.
    let systems = (interpret, course::describe).chain();
    app.add_message::<course::StartActivity>()
        .insert_resource(course::Course { lessons: crate::exhibits::lessons(), activity: None })
        .add_systems(OnEnter(Screen::Lessons), course::recall_progress)
        .add_systems(Update, course::take_lesson.in_set(AppSet::Interpret))
        .add_systems(Update, systems.in_set(AppSet::DescribeBoard).run_if(in_state(Screen::Lessons)))
        .add_systems(
            EguiPrimaryContextPass,
            panel::panel.run_if(in_state(Screen::Lessons)).in_set(PanelSet::Side),
        );
}
