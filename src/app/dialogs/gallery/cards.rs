//! The grid of cards, one for each variant.

use std::sync::Arc;

use bevy_egui::egui::{self, Key, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::chosen::{GalleryChoice, facts, is_same};
use crate::app::widgets::{RADIUS, Textures, ThemeColours, bold, named, paragraphs, regular};
use crate::rules::{Position, Provenance, Variant};
use crate::text::capitalised;

const CARD_WIDTH: f32 = 250.0;
const CARD_TEXT: f32 = 162.0;
const GAP: f32 = 10.0;
/// Clear of the scroll bar.
const MARGIN: f32 = 6.0;

/// The arrow keys choose a neighbouring card.
pub(crate) fn steer(ui: &Ui, rows: &[&[Arc<Variant>]], choice: &mut GalleryChoice) {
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

pub(crate) fn columns(ui: &Ui) -> f32 {
    ((ui.available_width() - MARGIN + GAP) / (CARD_WIDTH + GAP)).max(1.0).floor()
}

/// Says whether one was double-clicked.
pub(crate) fn cards(
    ui: &mut Ui,
    variants: &[Arc<Variant>],
    choice: &mut GalleryChoice,
    textures: &mut Textures,
) -> bool {
    let (room, columns) = (ui.available_width() - MARGIN, columns(ui));
    let width = ((room + GAP) / columns - GAP).floor();
    let mut starts = false;
    for row in variants.chunks(columns as usize) {
        let (line, _) =
            ui.allocate_exact_size(vec2(room, (width * 0.62).round() + CARD_TEXT + 4.0), Sense::hover());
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
                let colours = ThemeColours::of(ui.ctx());
                let edge = if is_chosen {
                    colours.link
                } else if response.has_focus() {
                    colours.strong
                } else if response.hovered() {
                    colours.weak
                } else {
                    colours.line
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
    let (painter, colours) = (ui.painter(), ThemeColours::of(ui.ctx()));
    painter.rect_filled(area, RADIUS, colours.well);
    let (top, text) = area.split_top_bottom_at_y(area.bottom() - CARD_TEXT);
    textures.position(painter, top, &Position::start(variant));
    let doubt = variant.about.provenance.filter(|&provenance| provenance != Provenance::Attested);
    let lines = [
        (variant.about.name.clone(), bold(15.0), colours.strong, 1),
        (variant.about.credit(), regular(12.5), colours.text, 2),
        (facts(variant), regular(12.5), colours.text, 1),
        (variant.about.summary.clone(), regular(12.5), colours.weak, 5),
    ];
    paragraphs(ui, text.shrink2(vec2(10.0, 8.0)), lines);
    if let Some(doubt) = doubt {
        let label = capitalised(doubt.label());
        painter.text(
            text.right_top() + vec2(-10.0, 11.0),
            egui::Align2::RIGHT_TOP,
            label,
            regular(11.5),
            colours.caution,
        );
    }
}
