//! Choosing a variant for a new game.

use std::sync::Arc;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Key, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::players::Arrangements;
use super::{modal, options};
use crate::app::dialog::Dialog;
use crate::app::files::Request;
use crate::app::library::Library;
use crate::app::play::Desk;
use crate::app::ui::Chrome;
use crate::app::ui::textures::Textures;
use crate::app::ui::theme::{RADIUS, Tones, bold, regular};
use crate::app::ui::widgets::{
    card, confirm, footer, founded, from_right, heading, named, note, paragraphs, scrolling, section,
};
use crate::rules::{Game, Position, Provenance, Variant, built_in_variants};
use crate::text::{capitalised, quoted};

const CARD_WIDTH: f32 = 250.0;
const CARD_TEXT: f32 = 162.0;
const GAP: f32 = 10.0;
/// Clear of the scroll bar.
const MARGIN: f32 = 6.0;

pub(in crate::app::ui) struct Choice {
    variant: Arc<Variant>,
    arrangements: Arrangements,
    /// The gallery's own copy of it when it was chosen, to notice when its file is read again.
    entry: Option<Arc<Variant>>,
    fault: Option<String>,
    /// It is yet to be scrolled to, and the keyboard given to the button that starts it.
    is_new: bool,
    /// No other widget has the keyboard.
    takes_arrows: bool,
}

pub(super) fn show(
    (chrome, desk, library): (Res<Chrome>, Res<Desk>, Res<Library>),
    (mut dialog, mut textures): (ResMut<Dialog>, ResMut<Textures>),
    mut requests: MessageWriter<Request>,
    mut chosen: Local<Option<Choice>>,
) {
    if !matches!(*dialog, Dialog::Gallery) {
        *chosen = None;
        return;
    }
    let choice = chosen.get_or_insert_with(|| {
        let variant = desk.game().variant().clone();
        Choice {
            variant,
            arrangements: Arrangements::of(&desk),
            entry: None,
            fault: None,
            is_new: true,
            takes_arrows: false,
        }
    });
    let own: Vec<_> = library.own.iter().filter_map(|own| own.1.clone().ok()).collect();
    if let Some(entry) = own.iter().find(|entry| is_same(entry, &choice.variant))
        && choice.entry.replace(entry.clone()).is_none_or(|seen| !Arc::ptr_eq(&seen, entry))
    {
        choice.variant = entry.recipe.build(&choice.variant.choices()).unwrap_or_else(|_| entry.clone());
    }
    let closed = modal(&chrome.ctx, "New game", vec2(1500.0, 940.0), |ui| {
        let frame = egui::Frame::new().inner_margin(egui::Margin { left: 16, ..Default::default() });
        let side = egui::Panel::right("choice")
            .exact_size(372.0)
            .frame(frame)
            .resizable(false)
            .show_separator_line(false);
        let mut starts = side.show(ui, |ui| details(ui, choice, &mut textures)).inner;
        scrolling(ui, "cards", |ui| {
            let (dated, examples): (Vec<_>, Vec<_>) =
                built_in_variants().iter().cloned().partition(|variant| !variant.recipe.is_example());
            let columns = columns(ui) as usize;
            let rows = [&dated, &examples, &own].into_iter().flat_map(|group| group.chunks(columns));
            steer(ui, &rows.collect::<Vec<_>>(), choice);
            starts |= cards(ui, &dated, choice, &mut textures);
            section(ui, "Examples of what a variant file can say");
            starts |= cards(ui, &examples, choice, &mut textures);
            section(ui, "Your own");
            starts |= cards(ui, &own, choice, &mut textures);
            for faults in library.own.iter().filter_map(|own| own.1.as_ref().err()) {
                let first: Vec<_> = faults.lines().take(12).collect();
                card(ui, |ui| {
                    ui.label(
                        RichText::new(quoted(&first.join("\n"))).size(13.0).color(Tones::of(ui.ctx()).danger),
                    )
                });
            }
            if let Some(folder) = &library.folder {
                note(ui, &format!("A variant file saved in {} appears here at once.", folder.display()));
            }
        });
        if starts {
            let mut game = Game::new(Position::start(&choice.variant));
            choice.arrangements.write_tags(&mut game);
            requests.write(Request::Start(Box::new(game)));
        }
        starts
    });
    choice.is_new &= chrome.ctx.memory(|memory| memory.focused().is_none());
    if closed {
        *dialog = Dialog::None;
    }
}

fn is_same(a: &Variant, b: &Variant) -> bool {
    a.id() == b.id() && a.recipe.own_texts().next().is_some() == b.recipe.own_texts().next().is_some()
}

fn credit(variant: &Variant) -> String {
    let about = &variant.about;
    about
        .inventor
        .iter()
        .cloned()
        .chain(about.year.map(|year| year.to_string()))
        .collect::<Vec<_>>()
        .join(", ")
}

fn facts(variant: &Variant) -> String {
    format!("{} · {} players", variant.board.size_name(), variant.players().len())
}

/// The arrow keys choose a neighbouring card.
fn steer(ui: &Ui, rows: &[&[Arc<Variant>]], choice: &mut Choice) {
    let place = rows
        .iter()
        .enumerate()
        .find_map(|(row, cards)| Some((row, cards.iter().position(|card| is_same(card, &choice.variant))?)));
    let (row, column) = place.unwrap_or_default();
    let in_row = |row: Option<usize>| rows.get(row?).and_then(|cards| cards.get(column).or(cards.last()));
    let neighbours = [
        (Key::ArrowLeft, rows[..row].iter().copied().flatten().chain(&rows[row][..column]).last()),
        (Key::ArrowRight, rows[row..].iter().copied().flatten().nth(column + 1)),
        (Key::ArrowUp, in_row(row.checked_sub(1))),
        (Key::ArrowDown, in_row(Some(row + 1))),
    ];
    for (key, neighbour) in neighbours {
        if let Some(variant) = neighbour
            && choice.takes_arrows
            && ui.input(|input| input.key_pressed(key))
        {
            (choice.variant, choice.fault, choice.is_new) = (variant.clone(), None, true);
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
    }
}

fn columns(ui: &Ui) -> f32 {
    ((ui.available_width() - MARGIN + GAP) / (CARD_WIDTH + GAP)).max(1.0).floor()
}

/// Says whether one was double-clicked.
fn cards(ui: &mut Ui, variants: &[Arc<Variant>], choice: &mut Choice, textures: &mut Textures) -> bool {
    let (room, columns) = (ui.available_width() - MARGIN, columns(ui));
    let width = ((room + GAP) / columns - GAP).floor();
    let mut starts = false;
    for row in variants.chunks(columns as usize) {
        let (line, _) =
            ui.allocate_exact_size(vec2(room, (width * 0.52).round() + CARD_TEXT + 4.0), Sense::hover());
        for (column, variant) in row.iter().enumerate() {
            let area = Rect::from_min_size(
                line.min + vec2((width + GAP) * column as f32, 0.0),
                vec2(width, line.height() - 4.0),
            );
            let response = named(
                ui.interact(area, ui.id().with(Arc::as_ptr(variant)), Sense::click()),
                &format!("card {}", variant.id()),
            );
            let is_chosen = is_same(variant, &choice.variant);
            if response.gained_focus() || is_chosen && choice.is_new {
                response.scroll_to_me(None);
            }
            if ui.is_rect_visible(area) {
                draw_card(ui, area, variant, textures);
                let tones = Tones::of(ui.ctx());
                let edge = if is_chosen {
                    tones.link
                } else if response.has_focus() {
                    tones.strong
                } else if response.hovered() {
                    tones.weak
                } else {
                    tones.line
                };
                ui.painter().rect_stroke(
                    area,
                    RADIUS,
                    Stroke::new(if is_chosen || response.has_focus() { 2.0 } else { 1.0 }, edge),
                    StrokeKind::Inside,
                );
            }
            if response.clicked() && !is_chosen {
                (choice.variant, choice.fault) = (variant.clone(), None);
            }
            starts |= response.double_clicked() && is_chosen;
        }
    }
    starts
}

fn draw_card(ui: &Ui, area: Rect, variant: &Arc<Variant>, textures: &mut Textures) {
    let (painter, tones) = (ui.painter(), Tones::of(ui.ctx()));
    painter.rect_filled(area, RADIUS, tones.well);
    let (top, text) = area.split_top_bottom_at_y(area.bottom() - CARD_TEXT);
    textures.position(painter, top, &Position::start(variant));
    let doubt = variant.about.provenance.filter(|&provenance| provenance != Provenance::Attested);
    let lines = [
        (variant.about.name.clone(), bold(15.0), tones.strong, 1),
        (credit(variant), regular(12.5), tones.text, 2),
        (facts(variant), regular(12.5), tones.text, 1),
        (variant.about.summary.clone(), regular(12.5), tones.weak, 5),
    ];
    paragraphs(ui, text.shrink2(vec2(10.0, 8.0)), lines);
    if let Some(doubt) = doubt {
        let label = capitalised(doubt.label());
        painter.text(
            text.right_top() + vec2(-10.0, 11.0),
            egui::Align2::RIGHT_TOP,
            label,
            regular(11.5),
            tones.caution,
        );
    }
}

/// Says whether the game is to start.
fn details(ui: &mut Ui, choice: &mut Choice, textures: &mut Textures) -> bool {
    let mut starts = false;
    footer(ui, "start", |ui| {
        choice.arrangements.show(ui, &choice.variant);
        ui.add_space(2.0);
        from_right(ui, |ui| {
            let (start, pressed) = confirm(ui, "Start the game");
            if choice.is_new {
                start.request_focus();
            }
            let arrows =
                egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(start.id, arrows));
            choice.takes_arrows = ui.memory(|memory| memory.focused().is_none_or(|id| id == start.id));
            starts = pressed;
        });
    });
    scrolling(ui, "details", |ui| {
        let variant = choice.variant.clone();
        let height = (ui.clip_rect().height() * 0.36).clamp(110.0, 220.0).round();
        let (area, _) = ui.allocate_exact_size(vec2(344.0, height), Sense::hover());
        textures.position(ui.painter(), area, &Position::start(&variant));
        heading(ui, &variant.about.name);
        note(
            ui,
            &[credit(&variant), facts(&variant)]
                .into_iter()
                .filter(|text| !text.is_empty())
                .collect::<Vec<_>>()
                .join("\n"),
        );
        match options::show(ui, &variant).map(|choices| variant.recipe.build(&choices)) {
            Some(Ok(rebuilt)) => (choice.variant, choice.fault) = (rebuilt, None),
            Some(Err(faults)) => choice.fault = Some(faults.to_string()),
            None => {}
        }
        if let Some(fault) = &choice.fault {
            ui.colored_label(Tones::of(ui.ctx()).danger, fault);
        }
        section(ui, "About");
        ui.label(&variant.about.summary);
        for (provenance, text) in &variant.about.notes {
            founded(ui, Some(*provenance), text);
        }
    });
    starts
}
