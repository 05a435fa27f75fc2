//! The course's panel: the task in hand, and the list of lessons and mates.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{Align2, RichText, Ui, vec2};

use super::course::{Activity, Course, StartActivity, lesson_key, mate_key};
use super::practice::{Practice, Standing};
use crate::app::controls::Control;
use crate::app::profile::Profile;
use crate::app::screens::presenter::Presenter;
use crate::app::widgets::{
    Docking, Icon, ThemeColours, bold, button_if, choice, from_right, heading, icon_button, keys_of,
    list_row, named, note, primary, regular, say, scrolling, section, task_card, tile, wire,
};
use crate::training::mates;

const LARGE: f32 = 16.0;

pub(crate) fn panel(
    mut docking: ResMut<Docking>,
    (course, profile): (Res<Course>, Res<Profile>),
    mut controls: MessageWriter<Control>,
    mut wishes: MessageWriter<StartActivity>,
) {
    docking.side(|ui| {
        match &course.activity {
            Some(Activity::Lesson(_, presenter)) => lesson(ui, presenter, &mut controls),
            Some(Activity::Mate(practice)) => mate(ui, practice, &mut controls),
            None => {}
        }
        let is_practising = matches!(course.activity, Some(Activity::Mate(_)));
        let mut practises = is_practising;
        ui.separator();
        choice(ui, &mut practises, &[(false, "Lessons"), (true, "Fifty practice mates")]);
        wishes.write_batch((practises != is_practising).then(|| course.first_undone(&profile, practises)));
        wishes.write_batch(match is_practising {
            true => scrolling(ui, "mates", |ui| list_of_mates(ui, &course, &profile)),
            false => scrolling(ui, "lessons", |ui| list_of_lessons(ui, &course, &profile)),
        });
    });
}

fn buttons(
    ui: &mut Ui,
    is_open: bool,
    can_go_back: bool,
    onward: &str,
    controls: &mut MessageWriter<Control>,
) {
    ui.horizontal(|ui| {
        wire(
            ui.add_enabled_ui(can_go_back, |ui| icon_button(ui, Icon::BACK, 28.0, false)).inner,
            Control::Back,
            controls,
        );
        wire(button_if(ui, is_open, "Hint"), Control::Hint, controls);
        let again = format!("Start this afresh  ({})", keys_of(ui.ctx(), Control::Undo));
        controls.write_batch(
            button_if(ui, is_open, "Again").on_hover_text(again).clicked().then_some(Control::Undo),
        );
        from_right(ui, |ui| {
            let next = if is_open { named(ui.button("Skip"), "Skip") } else { primary(ui, onward) };
            controls.write_batch(next.on_hover_text("Forward  (→)").clicked().then_some(Control::Forward));
        });
    });
}

fn lesson(ui: &mut Ui, presenter: &Presenter, controls: &mut MessageWriter<Control>) {
    let (step, colours) = (presenter.step(), ThemeColours::of(ui.ctx()));
    ui.horizontal(|ui| {
        heading(ui, &presenter.tour.card.title);
        from_right(ui, |ui| note(ui, &format!("{} of {}", presenter.index + 1, presenter.tour.steps.len())));
    });
    task_card(ui, |ui| {
        ui.label(RichText::new(&step.caption).size(LARGE).color(colours.strong));
        match (&step.task, &presenter.correction) {
            (Some(task), _) if !presenter.is_task_open() => {
                say(ui, &format!("✓ {}", task.praise), colours.good)
            }
            (Some(task), correction) => {
                correction.iter().for_each(|why| say(ui, why, colours.caution));
                (presenter.hints > 0).then(|| say(ui, &task.hint, colours.link));
            }
            (None, _) => {}
        }
        if presenter.is_complete() {
            say(ui, "You have finished this lesson.", colours.good);
        }
    });
    buttons(ui, presenter.is_task_open(), presenter.index > 0, "Next", controls);
}

fn mate(ui: &mut Ui, practice: &Practice, controls: &mut MessageWriter<Control>) {
    let (mate, colours) = (practice.mate(), ThemeColours::of(ui.ctx()));
    ui.horizontal(|ui| {
        heading(ui, &format!("Mate in {}", mate.moves));
        from_right(ui, |ui| note(ui, &format!("{} of {}", practice.number + 1, mates().len())));
    });
    task_card(ui, |ui| {
        ui.label(
            RichText::new(format!("White moves. The black king is {}.", mate.place.phrase()))
                .size(LARGE)
                .color(colours.strong),
        );
        match &practice.standing {
            Standing::Solved => say(
                ui,
                "✓ Mate! Each cell of the king's net bears the letter of the piece that covers it.",
                colours.good,
            ),
            Standing::Failed(why) => say(ui, &format!("{why} Try again."), colours.caution),
            Standing::Defending => say(ui, "Black is thinking…", colours.weak),
            Standing::Attacking if practice.left < mate.moves => {
                say(ui, &format!("Good. Now mate in {}.", practice.left), colours.text)
            }
            Standing::Attacking => {}
        }
        if practice.hints > 0 && practice.standing != Standing::Solved {
            say(ui, &mate.hint, colours.link);
        }
    });
    buttons(ui, practice.standing != Standing::Solved, practice.number > 0, "Next", controls);
}

fn list_of_lessons(ui: &mut Ui, course: &Course, profile: &Profile) -> Option<StartActivity> {
    let (mut wanted, colours) = (None, ThemeColours::of(ui.ctx()));
    ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
    for (index, lesson) in course.lessons.iter().enumerate() {
        if course.lessons.iter().position(|card| !card.teaches.is_empty()) == Some(index) {
            ui.add_space(10.0);
            section(ui, "Other games");
            ui.add_space(4.0);
        }
        let is_open = matches!(course.activity, Some(Activity::Lesson(open, _)) if open == index);
        let row = list_row(ui, is_open, &lesson.title, "").on_hover_text(&lesson.summary);
        if is_open
            && ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id(), usize::MAX), index))
                != index
        {
            row.scroll_to_me_animation(None, ScrollAnimation::none());
        }
        if profile.done.contains(&lesson_key(lesson)) {
            Icon::TICK.paint(ui.painter(), row.rect.right_center() - vec2(16.0, 0.0), 16.0, colours.good);
        }
        wanted = wanted.or(row.clicked().then_some(StartActivity::Lesson(index)));
    }
    wanted
}

fn list_of_mates(ui: &mut Ui, course: &Course, profile: &Profile) -> Option<StartActivity> {
    let (mut wanted, colours) = (None, ThemeColours::of(ui.ctx()));
    ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
    note(ui, "Our copy of Maack's book of 1908 lacks his fifty. These are our own, in the same spirit.");
    let mut lengths: Vec<_> = mates().iter().map(|mate| mate.moves).collect();
    lengths.dedup();
    for length in lengths {
        section(ui, &format!("Mate in {length}"));
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            for number in (0..mates().len()).filter(|&number| mates()[number].moves == length) {
                let is_open =
                    matches!(&course.activity, Some(Activity::Mate(practice)) if practice.number == number);
                let (response, ink) = tile(ui, vec2(31.0, 28.0), is_open);
                let is_done = profile.done.contains(&mate_key(number));
                let (font, ink) = if is_done { (bold(14.0), colours.good) } else { (regular(14.0), ink) };
                ui.painter().text(response.rect.center(), Align2::CENTER_CENTER, number + 1, font, ink);
                is_done.then(|| {
                    Icon::TICK.paint(
                        ui.painter(),
                        response.rect.right_top() + vec2(-5.0, 6.0),
                        9.0,
                        colours.good,
                    )
                });
                wanted = wanted.or(named(response, &format!("Mate {}", number + 1))
                    .clicked()
                    .then_some(StartActivity::Mate(number)));
            }
        });
    }
    wanted
}
