//! The side panel of the Learn screen: the open task at the top, and below it the list of lessons or mates.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{Align2, Response, RichText, Ui, vec2};

use super::course::{
    Activity, Course, StartActivity, first_unfinished_mate, is_in_main_course, lesson_key, mate_key,
};
use super::practice::MatePractice;
use crate::app::computer::ExerciseState;
use crate::app::controls::Control;
use crate::app::persistence::StoredProgress;
use crate::app::screens::presenter::Presenter;
use crate::app::widgets::{
    Docking, Icon, ThemeColours, bind_to_control, blank_button, bold, button_enabled_if, format_shortcut,
    heading, icon_button, list_row, named, note, primary_button, regular, right_to_left_row, section_heading,
    segmented_choice, task_card, teaching_text, vertical_scroll_area,
};
use crate::training::practice_mates;

/// The font size of the text that sets a task, in points.
const TASK_FONT_SIZE: f32 = 16.0;

/// The font size of the number on a mate's button, in points.
const NUMBER_FONT_SIZE: f32 = 14.0;

/// The width of the button that steps back, in points.
const BACK_BUTTON_WIDTH: f32 = 28.0;

/// Which of the two lists the lower part of the panel shows.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Lessons,
    Mates,
}

/// Shows the panel. Its buttons send controls, and its lists ask for another lesson or mate.
pub(super) fn show_panel(
    mut docking: ResMut<Docking>,
    course: Res<Course>,
    progress: Res<StoredProgress>,
    mut controls: MessageWriter<Control>,
    mut requests: MessageWriter<StartActivity>,
) {
    docking.dock_side_panel(|ui| {
        match &course.activity {
            Some(Activity::Lesson(_, presenter)) => show_lesson(ui, presenter, &mut controls),
            Some(Activity::Mate(practice)) => show_mate(ui, practice, &mut controls),
            None => {}
        }
        ui.separator();

        // The list follows the open activity, so choosing the other list opens something from it.
        let shown_list = if course.open_mate_index().is_some() { List::Mates } else { List::Lessons };
        let mut chosen_list = shown_list;
        segmented_choice(
            ui,
            &mut chosen_list,
            &[(List::Lessons, "Lessons"), (List::Mates, "Fifty practice mates")],
        );
        if chosen_list != shown_list {
            requests.write(match chosen_list {
                List::Lessons => course.first_unfinished_lesson(&progress),
                List::Mates => first_unfinished_mate(&progress),
            });
        }

        match shown_list {
            List::Lessons => {
                vertical_scroll_area(ui, "lessons", |ui| list_lessons(ui, &course, &progress, &mut requests))
            }
            List::Mates => {
                vertical_scroll_area(ui, "mates", |ui| list_mates(ui, &course, &progress, &mut requests))
            }
        }
    });
}

/// Shows the title of the open lesson, the caption and task of its step, and the buttons.
fn show_lesson(ui: &mut Ui, presenter: &Presenter, controls: &mut MessageWriter<Control>) {
    let colours = ThemeColours::of(ui.ctx());
    let step = presenter.step();
    show_title(
        ui,
        &presenter.presentation.info.title,
        presenter.step_index,
        presenter.presentation.steps.len(),
    );

    task_card(ui, |ui| {
        ui.label(RichText::new(&step.caption).size(TASK_FONT_SIZE).color(colours.strong));
        match &step.task {
            Some(task) if presenter.is_task_open() => {
                if let Some(correction) = &presenter.correction {
                    teaching_text(ui, correction, colours.caution);
                }
                if presenter.hint_level > 0 {
                    teaching_text(ui, &task.hint, colours.link);
                }
            }
            Some(task) => teaching_text(ui, &format!("✓ {}", task.praise), colours.good),
            None => {}
        }
        if presenter.is_complete() {
            teaching_text(ui, "You have finished this lesson.", colours.good);
        }
    });

    let buttons =
        TaskButtons { is_task_open: presenter.is_task_open(), can_go_back: presenter.step_index > 0 };
    buttons.show(ui, controls);
}

/// Shows the task of the open practice mate, how the learner stands with it, and the buttons.
fn show_mate(ui: &mut Ui, practice: &MatePractice, controls: &mut MessageWriter<Control>) {
    let colours = ThemeColours::of(ui.ctx());
    let mate = practice.mate();
    show_title(ui, &format!("Mate in {}", mate.moves), practice.index, practice_mates().len());

    task_card(ui, |ui| {
        let task = format!("White moves. The black king is {}.", mate.place.phrase());
        ui.label(RichText::new(task).size(TASK_FONT_SIZE).color(colours.strong));

        let has_moved = practice.moves_left < mate.moves;
        match &practice.state {
            ExerciseState::LearnersTurn if has_moved => {
                teaching_text(ui, &format!("Good. Now mate in {}.", practice.moves_left), colours.text);
            }
            ExerciseState::Waiting => teaching_text(ui, "Black is thinking…", colours.weak),
            ExerciseState::Wrong(why) => teaching_text(ui, &format!("{why} Try again."), colours.caution),
            ExerciseState::Solved => {
                let praise =
                    "✓ Mate! Each cell of the king's net bears the letter of the piece that covers it.";
                teaching_text(ui, praise, colours.good);
            }
            ExerciseState::LearnersTurn | ExerciseState::SolutionShown => {}
        }
        if practice.hint_level > 0 && !practice.is_solved() {
            teaching_text(ui, &mate.hint, colours.link);
        }
    });

    let buttons = TaskButtons { is_task_open: !practice.is_solved(), can_go_back: practice.index > 0 };
    buttons.show(ui, controls);
}

/// Shows a heading with a count such as "3 of 7" at its right. `index` counts from 0.
fn show_title(ui: &mut Ui, title: &str, index: usize, count: usize) {
    ui.horizontal(|ui| {
        heading(ui, title);
        right_to_left_row(ui, |ui| note(ui, &format!("{} of {count}", index + 1)));
    });
}

/// The row of buttons below a task: back, Hint, Again, and Skip or Next.
struct TaskButtons {
    is_task_open: bool,
    can_go_back: bool,
}

impl TaskButtons {
    fn show(&self, ui: &mut Ui, controls: &mut MessageWriter<Control>) {
        ui.horizontal(|ui| {
            let is_selected = false;
            let back = ui.add_enabled_ui(self.can_go_back, |ui| {
                icon_button(ui, Icon::BACK, BACK_BUTTON_WIDTH, is_selected)
            });
            bind_to_control(back.inner, Control::Back, controls);
            bind_to_control(button_enabled_if(ui, self.is_task_open, "Hint"), Control::Hint, controls);

            let again_tooltip = format!("Start this again  ({})", format_shortcut(ui.ctx(), Control::Undo));
            if button_enabled_if(ui, self.is_task_open, "Again").on_hover_text(again_tooltip).clicked() {
                controls.write(Control::Undo);
            }

            right_to_left_row(ui, |ui| {
                let forward = if self.is_task_open {
                    named(ui.button("Skip"), "Skip")
                } else {
                    primary_button(ui, "Next")
                };
                if forward.on_hover_text("Forward  (→)").clicked() {
                    controls.write(Control::Forward);
                }
            });
        });
    }
}

/// Shows a row for each lesson, with a tick on those that are done.
fn list_lessons(
    ui: &mut Ui,
    course: &Course,
    progress: &StoredProgress,
    requests: &mut MessageWriter<StartActivity>,
) {
    let colours = ThemeColours::of(ui.ctx());
    let first_of_other_games = course.lessons.iter().position(|lesson| !is_in_main_course(lesson));
    ui.spacing_mut().item_spacing = vec2(2.0, 0.0);

    for (index, lesson) in course.lessons.iter().enumerate() {
        if first_of_other_games == Some(index) {
            ui.add_space(10.0);
            section_heading(ui, "Other games");
            ui.add_space(4.0);
        }

        let is_open = course.open_lesson_index() == Some(index);
        let text_at_right = "";
        let row = list_row(ui, is_open, &lesson.title, text_at_right).on_hover_text(&lesson.summary);
        if is_open {
            scroll_to_newly_opened(ui, &row, index);
        }
        if progress.is_done(&lesson_key(lesson)) {
            let tick_centre = row.rect.right_center() - vec2(16.0, 0.0);
            let tick_size = 16.0;
            Icon::TICK.paint(ui.painter(), tick_centre, tick_size, colours.good);
        }
        if row.clicked() {
            requests.write(StartActivity::Lesson(index));
        }
    }
}

/// Scrolls the list to the row of the open lesson, but only once, so that the player can scroll away again.
///
/// The index of the lesson that was last scrolled to is kept in egui's memory.
fn scroll_to_newly_opened(ui: &Ui, row: &Response, index: usize) {
    let last_scrolled_to: Option<usize> = ui.data(|data| data.get_temp(ui.id()));
    if last_scrolled_to != Some(index) {
        ui.data_mut(|data| data.insert_temp(ui.id(), index));
        row.scroll_to_me_animation(None, ScrollAnimation::none());
    }
}

/// Shows a numbered button for each practice mate, grouped by the number of moves.
fn list_mates(
    ui: &mut Ui,
    course: &Course,
    progress: &StoredProgress,
    requests: &mut MessageWriter<StartActivity>,
) {
    ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
    note(
        ui,
        "Our copy of Maack's book of 1908 lacks his fifty problems. These are our own, in the same spirit.",
    );

    // The mates are in rising difficulty, so those of one length stand together.
    let mut lengths: Vec<_> = practice_mates().iter().map(|mate| mate.moves).collect();
    lengths.dedup();

    for length in lengths {
        section_heading(ui, &format!("Mate in {length}"));
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            for (index, mate) in practice_mates().iter().enumerate().filter(|(_, mate)| mate.moves == length)
            {
                let mate_button = MateButton {
                    number: index + 1,
                    is_open: course.open_mate_index() == Some(index),
                    is_done: progress.is_done(&mate_key(mate)),
                };
                if mate_button.show(ui).clicked() {
                    requests.write(StartActivity::Mate(index));
                }
            }
        });
    }
}

/// The small button for one practice mate. If the mate is done, its number is bold and has a tick.
struct MateButton {
    /// Counts from 1.
    number: usize,
    is_open: bool,
    is_done: bool,
}

impl MateButton {
    fn show(&self, ui: &mut Ui) -> Response {
        let done_colour = ThemeColours::of(ui.ctx()).good;
        let (response, usual_colour) = blank_button(ui, vec2(31.0, 28.0), self.is_open);

        let font = if self.is_done { bold(NUMBER_FONT_SIZE) } else { regular(NUMBER_FONT_SIZE) };
        let colour = if self.is_done { done_colour } else { usual_colour };
        ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, self.number, font, colour);

        if self.is_done {
            let tick_centre = response.rect.right_top() + vec2(-5.0, 6.0);
            let tick_size = 9.0;
            Icon::TICK.paint(ui.painter(), tick_centre, tick_size, done_colour);
        }
        named(response, &format!("Mate {}", self.number))
    }
}
