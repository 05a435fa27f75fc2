//! The exhibits along a line of years.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align2, Pos2, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::own_exhibits::OwnExhibits;
use super::state::{Museum, OpenExhibit};
use crate::app::controls::Control;
use crate::app::widgets::{
    RADIUS, Textures, ThemeColours, bold, card, from_right, heading, keys_of, named, note, paragraphs,
    regular, scrolling, section, wire,
};
use crate::exhibits::{Cover, Presentation, PresentationInfo};
use crate::text::quoted;

const GAP: f32 = 14.0;
const RAIL: f32 = 34.0;
const TEXT: f32 = 84.0;

pub(crate) fn show(
    ui: &mut Ui,
    (museum, own): (&Museum, &OwnExhibits),
    textures: &mut Textures,
    visits: &mut MessageWriter<OpenExhibit>,
    controls: &mut MessageWriter<Control>,
) {
    let colours = ThemeColours::of(ui.ctx());
    ui.horizontal(|ui| {
        heading(ui, "Chess beyond the flat board, from 1908 to today");
        from_right(ui, |ui| wire(ui.button("Show my own game"), Control::Present, controls));
    });
    let room = ui.available_size() - vec2(14.0, 0.0);
    let columns = if room.x > 1100.0 && room.y < 800.0 {
        6
    } else if room.x > 900.0 {
        4
    } else {
        3
    };
    let drafts: Vec<_> =
        own.all.iter().filter_map(|own| Some((&own.path, own.tour.as_ref().ok()?))).collect();
    let rows = museum.cards.len().div_ceil(columns) as f32;
    let size = vec2((room.x + GAP) / columns as f32 - GAP, (room.y / rows - 8.0).clamp(280.0, 380.0)).floor();
    scrolling(ui, "timeline", |ui| {
        let mut rows = |ui: &mut Ui, cards: &[(&PresentationInfo, Option<Cover>)]| {
            let rows = cards.chunks(columns).enumerate();
            rows.filter_map(|(index, cards)| Some(index * columns + row(ui, cards, size, textures)?)).last()
        };
        let cover = |tour: &Presentation| {
            Some(Cover { position: tour.steps[0].game().position().clone(), spread: None })
        };
        let cards: Vec<_> = drafts.iter().map(|(_, tour)| (&tour.card, cover(tour))).collect();
        if !own.all.is_empty() {
            section(ui, "Your own");
        }
        let chosen = rows(ui, &cards).map(|index| drafts[index]);
        visits.write_batch(chosen.map(|(path, tour)| OpenExhibit::Own(path.clone(), Box::new(tour.clone()))));
        for fault in own.all.iter().filter_map(|own| own.tour.as_ref().err()) {
            card(ui, |ui| ui.label(RichText::new(quoted(fault)).size(13.0).color(colours.danger)));
        }
        if !own.all.is_empty() {
            section(ui, "Ours");
        }
        let covers = museum.covers.iter().cloned().chain(std::iter::repeat(None));
        visits.write_batch(
            rows(ui, &museum.cards.iter().zip(covers).collect::<Vec<_>>()).map(OpenExhibit::Exhibit),
        );
        if let Some(folder) = &own.folder {
            let keys = keys_of(ui.ctx(), Control::AddToExhibit);
            note(
                ui,
                &format!(
                    "To make an exhibit, press {keys} wherever you see something to show, or save a file in {}.",
                    folder.display()
                ),
            );
        }
    });
}

/// Gives the card that is clicked.
fn row(
    ui: &mut Ui,
    cards: &[(&PresentationInfo, Option<Cover>)],
    size: egui::Vec2,
    textures: &mut Textures,
) -> Option<usize> {
    let (colours, mut chosen) = (ThemeColours::of(ui.ctx()), None);
    let (line, whole) = ui.allocate_exact_size(vec2(ui.available_width(), size.y), Sense::hover());
    ui.painter().hline(line.x_range(), line.top() + RAIL / 2.0, Stroke::new(2.0, colours.line));
    for (column, (card, cover)) in cards.iter().enumerate() {
        let left = line.left() + (size.x + GAP) * column as f32;
        let year =
            ui.painter().layout_no_wrap(card.year.chars().take(16).collect(), bold(16.0), colours.link);
        let label =
            Align2::LEFT_CENTER.anchor_size(Pos2::new(left + 22.0, line.top() + RAIL / 2.0), year.size());
        ui.painter().rect_filled(label.expand2(vec2(7.0, 0.0)), 0, colours.panel);
        ui.painter().circle_filled(Pos2::new(left + 8.0, label.center().y), 6.0, colours.link);
        ui.painter().galley(label.min, year, colours.link);

        let area = Rect::from_min_size(Pos2::new(left, line.top() + RAIL), size - vec2(0.0, RAIL));
        let response =
            named(ui.interact(area, whole.id.with(column), Sense::click()), &format!("exhibit {}", card.id));
        let (top, text) = area
            .split_top_bottom_at_y(area.bottom() - if size.x < 280.0 { TEXT + 20.0 } else { TEXT - 12.0 });
        ui.painter().rect_filled(area, RADIUS, colours.well);
        if let Some(cover) = cover {
            textures.position_at(ui.painter(), top, &cover.position, cover.spread);
        }
        let texts = [
            (card.title.clone(), bold(15.0), colours.strong, 2),
            (card.summary.clone(), regular(12.5), colours.weak, 3),
        ];
        paragraphs(ui, text.shrink2(vec2(10.0, 7.0)), texts);
        let edge = if response.hovered() || response.has_focus() { colours.link } else { colours.line };
        ui.painter().rect_stroke(area, RADIUS, Stroke::new(1.5, edge), StrokeKind::Inside);
        response.gained_focus().then(|| response.scroll_to_me(None));
        chosen =
            chosen.or(response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked().then_some(column));
    }
    chosen
}
