//! The museum's panels: the timeline, or an exhibit with its caption.

use std::path::Path;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::own_exhibits::{EditExhibit, MoveExhibit, OwnExhibits};
use super::state::{ExhibitId, Museum, OpenExhibit};
use super::timeline;
use crate::app::controls::Control;
use crate::app::requests::FileRequest;
use crate::app::screens::presenter::Presenter;
use crate::app::widgets::{
    Docking, Icon, Textures, ThemeColours, bold, button, button_if, footer, from_right, heading, icon_button,
    list_row, named, note, primary, scrolling, section, wire,
};
use crate::exhibits::LONGEST_CAPTION;
use crate::text::excerpt;

const ROW: f32 = 30.0;

pub(crate) fn panels(
    (mut docking, mut textures): (ResMut<Docking>, ResMut<Textures>),
    (museum, own, mut edits): (Res<Museum>, Res<OwnExhibits>, MessageWriter<EditExhibit>),
    mut moves: MessageWriter<MoveExhibit>,
    mut draft: Local<Option<(usize, String)>>,
    mut title: Local<Option<String>>,
    (mut controls, mut visits, mut requests): (
        MessageWriter<Control>,
        MessageWriter<OpenExhibit>,
        MessageWriter<FileRequest>,
    ),
) {
    let Some(exhibit) = &museum.exhibit else {
        return docking
            .page(|ui| timeline::show(ui, (&museum, &own), &mut textures, &mut visits, &mut controls));
    };
    let is_lecture = docking.is_lecture;
    if !is_lecture {
        docking.side(|ui| {
            footer(ui, "tools", |ui| {
                if let Some(ExhibitId::Own(path)) = &museum.shown {
                    edits.write_batch(title_box(ui, path, exhibit, &mut title));
                    edits.write_batch(step_tools(ui, path, exhibit, &mut draft));
                }
                ui.horizontal(|ui| {
                    for control in [Control::AddToExhibit, Control::Export] {
                        wire(button(ui, control.name()), control, &mut controls);
                    }
                });
            });
            ui.horizontal(|ui| {
                visits.write_batch(button(ui, "← Timeline").clicked().then_some(OpenExhibit::Timeline));
                // A link in the folder leads to a file that is not ours to move.
                if let Some(ExhibitId::Own(path)) = &museum.shown
                    && path.parent() == own.folder.as_deref()
                    && from_right(ui, |ui| button(ui, "Delete exhibit").clicked())
                {
                    moves.write(MoveExhibit::Delete(path.clone()));
                }
            });
            plaque(ui, exhibit, &mut controls);
        });
    }
    let size = if is_lecture {
        (docking.free.height() / 26.0).round()
    } else {
        (docking.free.width() / 60.0).clamp(16.0, 21.0).round()
    };
    let colours = ThemeColours::of(&docking.ctx);
    let frame = egui::Frame::new().fill(colours.well).inner_margin(vec2(size * 1.2, 12.0));
    // Of one height at every step, so that the board stands still.
    let panel = egui::Panel::bottom("caption panel").exact_size(size * 3.9 + 64.0).frame(frame);
    docking.dock("caption", panel, |ui| {
        egui::Panel::bottom("steps")
            .frame(egui::Frame::new())
            .resizable(false)
            .show_separator_line(false)
            .show(ui, |ui| {
                ui.horizontal(|ui| {
                    steps(ui, exhibit, museum.next_step_at.is_some(), &mut controls);
                    from_right(ui, |ui| {
                        if exhibit.is_at_end() {
                            let onward = museum.onward();
                            let label = if matches!(onward, OpenExhibit::Timeline) {
                                "Timeline"
                            } else {
                                "Next exhibit"
                            };
                            visits.write_batch(button(ui, label).clicked().then_some(onward));
                        }
                        if exhibit.step().shows_position() && primary(ui, "Play from here").clicked() {
                            requests.write(FileRequest::PlayFrom(Box::new(exhibit.step().game())));
                            controls.write_batch(is_lecture.then_some(Control::FullScreen));
                        }
                        wire(
                            ui.button(if is_lecture { "Leave full screen" } else { "Full screen" }),
                            Control::FullScreen,
                            &mut controls,
                        );
                        let line = if is_lecture && exhibit.step().moves.is_empty() {
                            &exhibit.tour.card.title
                        } else {
                            &exhibit.step().moves
                        };
                        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                            ui.add(
                                egui::Label::new(
                                    RichText::new(line)
                                        .font(bold((size * 0.8).min(22.0)))
                                        .color(colours.link),
                                )
                                .truncate(),
                            );
                        });
                    });
                });
            });
        scrolling(ui, "caption", |ui| {
            ui.label(RichText::new(caption(exhibit)).size(size).color(colours.strong));
            if let Some(findings) = &exhibit.findings {
                ui.label(RichText::new(findings).size((size * 0.8).round()).color(colours.link));
            }
        });
    });
}

/// A move of a game that has no comment speaks for itself.
fn caption(exhibit: &Presenter) -> &str {
    let texts = [&exhibit.step().caption, &exhibit.step().moves, &exhibit.tour.card.title];
    texts.into_iter().find(|text| !text.is_empty()).map_or("", String::as_str)
}

fn steps(ui: &mut Ui, exhibit: &Presenter, plays: bool, controls: &mut MessageWriter<Control>) {
    for (icon, control, enabled) in [
        (Icon::BACK, Control::Back, exhibit.index > 0),
        (if plays { Icon::PAUSE } else { Icon::PLAY }, Control::Replay, true),
        (Icon::FORWARD, Control::Forward, !exhibit.is_at_end()),
    ] {
        wire(
            ui.add_enabled_ui(enabled, |ui| icon_button(ui, icon, 40.0, plays && control == Control::Replay))
                .inner,
            control,
            controls,
        );
    }
    ui.label(RichText::new(format!("{} of {}", exhibit.index + 1, exhibit.tour.steps.len())).weak());
    ui.add_space(10.0);
}

/// `draft` is a title that is being typed.
fn title_box(
    ui: &mut Ui,
    path: &Path,
    exhibit: &Presenter,
    draft: &mut Option<String>,
) -> Option<EditExhibit> {
    section(ui, "Title");
    let mut text = draft.as_ref().unwrap_or(&exhibit.tour.card.title).clone();
    let field = egui::TextEdit::singleline(&mut text).char_limit(100).desired_width(f32::INFINITY);
    let field = named(ui.add(field), "Title");
    if field.changed() {
        *draft = Some(text);
    }
    let typed = draft.take_if(|_| !field.has_focus()).filter(|text| !text.trim().is_empty());
    typed.map(|text| EditExhibit::Title(path.into(), text))
}

/// For an exhibit of the player's own. `draft` is a caption that is being typed, with the index of its step.
fn step_tools(
    ui: &mut Ui,
    path: &Path,
    exhibit: &Presenter,
    draft: &mut Option<(usize, String)>,
) -> Option<EditExhibit> {
    let (index, count) = (exhibit.index, exhibit.tour.steps.len());
    section(ui, "This step");
    let mut text = draft.as_ref().map_or(&exhibit.step().caption, |draft| &draft.1).clone();
    let field = egui::TextEdit::multiline(&mut text)
        .desired_rows(2)
        .char_limit(LONGEST_CAPTION)
        .hint_text("Its caption");
    let field = egui::ScrollArea::vertical()
        .max_height(80.0)
        .show(ui, |ui| named(ui.add(field.desired_width(f32::INFINITY)), "Caption"))
        .inner;
    if field.changed() {
        *draft = Some((draft.as_ref().map_or(index, |draft| draft.0), text));
    }
    let typed = draft
        .take_if(|_| !field.has_focus())
        .map(|(index, text)| EditExhibit::Caption(path.into(), index, text));
    let buttons = [
        ("Earlier", index > 0, EditExhibit::Swap(path.into(), index, index.saturating_sub(1))),
        ("Later", index + 1 < count, EditExhibit::Swap(path.into(), index, index + 1)),
        ("Remove", count > 1, EditExhibit::Remove(path.into(), index)),
    ];
    let pressed = ui.horizontal(|ui| {
        buttons.into_iter().filter(|(name, is_open, _)| button_if(ui, *is_open, name).clicked()).last()
    });
    typed.or(pressed.inner.map(|button| button.2))
}

fn plaque(ui: &mut Ui, exhibit: &Presenter, controls: &mut MessageWriter<Control>) {
    let card = &exhibit.tour.card;
    if !card.year.is_empty() {
        ui.label(RichText::new(&card.year).font(bold(15.0)).color(ThemeColours::of(ui.ctx()).link));
    }
    heading(ui, &card.title);
    for (title, text) in
        [("", &card.summary), ("Source", &card.source), ("Missing or reconstructed", &card.lost)]
            .into_iter()
            .filter(|part| !part.1.is_empty())
    {
        (!title.is_empty()).then(|| section(ui, title));
        note(ui, text);
    }
    section(ui, "Steps");
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut list = egui::ScrollArea::vertical().id_salt("steps").auto_shrink(false);
    let shown =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id(), usize::MAX), exhibit.index));
    if shown != exhibit.index {
        list = list.vertical_scroll_offset(
            (ROW * (exhibit.index as f32 + 0.5) - ui.available_height() / 2.0).max(0.0),
        );
    }
    list.show_rows(ui, ROW, exhibit.tour.steps.len(), |ui, rows| {
        for (index, step) in rows.clone().zip(&exhibit.tour.steps[rows]) {
            let text = match exhibit.tour.new_caption(index) {
                "" if step.moves.is_empty() => "The start".into(),
                "" => step.moves.clone(),
                caption => format!("{}  {}", step.moves, excerpt(caption)).trim().to_owned(),
            };
            controls.write_batch(
                list_row(ui, index == exhibit.index, &text, "").clicked().then_some(Control::Step(index)),
            );
        }
    });
}
