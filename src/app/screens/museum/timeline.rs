//! The museum's front page: a card for each exhibit, in rows, with the player's own exhibits first.
//!
//! Above each row runs a line, the *rail*, on which every card has a dot and its year:
//!
//! ```text
//! ●─1908───────  ●─1919───────
//! ┌───────────┐  ┌───────────┐
//! │   cover   │  │   cover   │
//! │ Title     │  │ Title     │
//! │ Summary   │  │ Summary   │
//! └───────────┘  └───────────┘
//! ```

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{self, Align2, Pos2, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::messages::PanelMessages;
use super::own_exhibits::OwnExhibits;
use super::state::{Museum, OpenExhibit};
use crate::app::controls::Control;
use crate::app::widgets::{
    CORNER_RADIUS, Textures, ThemeColours, bind_to_control, bold, card, format_shortcut, heading, named,
    note, paint_paragraphs, regular, right_to_left_row, section_heading, vertical_scroll_area,
};
use crate::exhibits::{Cover, Presentation, PresentationInfo};
use crate::text::with_curly_quotes;

/// The gap between two cards of a row, in points.
const CARD_GAP: f32 = 14.0;

/// The height of the strip above the cards that holds the rail and the years, in points.
const RAIL_HEIGHT: f32 = 34.0;

/// The width that is kept free for the scroll bar, in points.
const SCROLL_BAR_WIDTH: f32 = 14.0;

/// The height that is allowed for the spacing below each row, in points.
const ROW_SPACING: f32 = 8.0;

/// The least height of a row, rail included, in points. If the rows do not fit, the page scrolls.
const MIN_ROW_HEIGHT: f32 = 280.0;

/// The greatest height of a row, rail included, in points.
const MAX_ROW_HEIGHT: f32 = 380.0;

/// The width below which a card counts as narrow, in points. Its text then needs more lines.
const NARROW_CARD_WIDTH: f32 = 280.0;

/// The height of the title and the summary on a narrow card, in points.
const NARROW_CARD_TEXT_HEIGHT: f32 = 104.0;

/// The height of the title and the summary on any other card, in points.
const WIDE_CARD_TEXT_HEIGHT: f32 = 72.0;

/// The most characters that are shown of a year, which is free text in an exhibit's file.
const MAX_YEAR_LENGTH: usize = 16;

/// Draws the timeline. A click on a card opens that exhibit.
pub(super) fn show_timeline(
    ui: &mut Ui,
    museum: &Museum,
    own_exhibits: &OwnExhibits,
    textures: &mut Textures,
    messages: &mut PanelMessages,
) {
    ui.horizontal(|ui| {
        heading(ui, "Chess beyond the flat board, from 1908 to today");
        right_to_left_row(ui, |ui| {
            bind_to_control(ui.button("Show my own game"), Control::PresentGame, &mut messages.controls)
        });
    });

    let space = ui.available_size() - vec2(SCROLL_BAR_WIDTH, 0.0);
    let grid = CardGrid::fitting(space, museum.built_in.len());

    vertical_scroll_area(ui, "timeline", |ui| {
        if !own_exhibits.files.is_empty() {
            section_heading(ui, "Your own");
            show_own_exhibits(ui, own_exhibits, grid, textures, &mut messages.open_requests);
            show_load_errors(ui, own_exhibits);
            section_heading(ui, "Ours");
        }
        show_built_in_exhibits(ui, museum, grid, textures, &mut messages.open_requests);

        if let Some(folder) = &own_exhibits.folder {
            let keys = format_shortcut(ui.ctx(), Control::AddToExhibit);
            let folder = folder.display();
            let hint = format!(
                "To make an exhibit, press {keys} wherever you see something to show, \
                 or save a file in {folder}."
            );
            note(ui, &hint);
        }
    });
}

/// What one card of the timeline shows.
struct ExhibitCard<'a> {
    info: &'a PresentationInfo,
    /// The position that is pictured on the card, or `None` while that is being worked out.
    cover: Option<Cover>,
}

/// Draws a card for each of the player's own exhibits that has loaded.
fn show_own_exhibits(
    ui: &mut Ui,
    own_exhibits: &OwnExhibits,
    grid: CardGrid,
    textures: &mut Textures,
    open_requests: &mut MessageWriter<OpenExhibit>,
) {
    let mut loaded = Vec::new();
    let mut cards = Vec::new();
    for exhibit in &own_exhibits.files {
        if let Ok(presentation) = &exhibit.presentation {
            loaded.push((&exhibit.path, presentation));
            cards.push(ExhibitCard { info: &presentation.info, cover: Some(first_step_cover(presentation)) });
        }
    }

    if let Some(clicked) = grid.show_cards(ui, &cards, textures) {
        let (path, presentation) = loaded[clicked];
        open_requests
            .write(OpenExhibit::Own { path: path.clone(), presentation: Box::new(presentation.clone()) });
    }
}

/// Returns a cover that pictures the position of an exhibit's first step.
fn first_step_cover(presentation: &Presentation) -> Cover {
    let game = presentation.steps[0].game();
    Cover { position: game.position().clone(), spread: None }
}

/// Draws the reason for each of the player's exhibit files that has not loaded.
fn show_load_errors(ui: &mut Ui, own_exhibits: &OwnExhibits) {
    let colours = ThemeColours::of(ui.ctx());
    for exhibit in &own_exhibits.files {
        if let Err(fault) = &exhibit.presentation {
            card(ui, |ui| ui.label(RichText::new(with_curly_quotes(fault)).size(13.0).color(colours.danger)));
        }
    }
}

/// Draws a card for each built-in exhibit.
fn show_built_in_exhibits(
    ui: &mut Ui,
    museum: &Museum,
    grid: CardGrid,
    textures: &mut Textures,
    open_requests: &mut MessageWriter<OpenExhibit>,
) {
    let mut cards = Vec::new();
    for (index, info) in museum.built_in.iter().enumerate() {
        let cover = museum.covers.get(index).cloned().flatten();
        cards.push(ExhibitCard { info, cover });
    }

    if let Some(clicked) = grid.show_cards(ui, &cards, textures) {
        open_requests.write(OpenExhibit::BuiltIn(clicked));
    }
}

/// The arrangement of the cards in rows and columns.
#[derive(Clone, Copy)]
struct CardGrid {
    column_count: usize,
    /// The size of one card together with the part of the rail above it, in points.
    slot_size: Vec2,
}

impl CardGrid {
    /// Returns a grid that fills the width of `space`, and its height as nearly as `card_count`
    /// cards allow.
    fn fitting(space: Vec2, card_count: usize) -> CardGrid {
        // A wide but low window gets more columns, so that fewer rows are out of sight.
        let is_wide_and_low = space.x > 1100.0 && space.y < 800.0;
        let is_wide = space.x > 900.0;
        let column_count = if is_wide_and_low {
            6
        } else if is_wide {
            4
        } else {
            3
        };
        let row_count = card_count.div_ceil(column_count);

        let width = (space.x + CARD_GAP) / column_count as f32 - CARD_GAP;
        let height = (space.y / row_count as f32 - ROW_SPACING).clamp(MIN_ROW_HEIGHT, MAX_ROW_HEIGHT);
        CardGrid { column_count, slot_size: vec2(width, height).floor() }
    }

    /// Draws cards in as many rows as they need, and returns the index of the one that is clicked.
    fn show_cards(self, ui: &mut Ui, cards: &[ExhibitCard], textures: &mut Textures) -> Option<usize> {
        let mut clicked = None;
        for (row, cards_in_row) in cards.chunks(self.column_count).enumerate() {
            if let Some(column) = self.show_row(ui, cards_in_row, textures) {
                clicked = Some(row * self.column_count + column);
            }
        }
        clicked
    }

    /// Draws one row of cards below its rail, and returns the column of the one that is clicked.
    fn show_row(self, ui: &mut Ui, cards: &[ExhibitCard], textures: &mut Textures) -> Option<usize> {
        let colours = ThemeColours::of(ui.ctx());
        let row_size = vec2(ui.available_width(), self.slot_size.y);
        let (row, row_response) = ui.allocate_exact_size(row_size, Sense::hover());
        let rail_y = row.top() + RAIL_HEIGHT / 2.0;
        ui.painter().hline(row.x_range(), rail_y, Stroke::new(2.0, colours.line));

        let card_size = self.slot_size - vec2(0.0, RAIL_HEIGHT);
        let mut clicked = None;
        for (column, exhibit_card) in cards.iter().enumerate() {
            let left = row.left() + (self.slot_size.x + CARD_GAP) * column as f32;
            paint_year(ui, &exhibit_card.info.year, Pos2::new(left, rail_y));

            let top_left = Pos2::new(left, row.top() + RAIL_HEIGHT);
            let id = row_response.id.with(column);
            let response = show_exhibit_card(ui, exhibit_card, top_left, card_size, id, textures);
            if response.clicked() && clicked.is_none() {
                clicked = Some(column);
            }
        }
        clicked
    }
}

/// Paints a dot and a year on the rail. `start` is the point of the rail above the card's left edge.
fn paint_year(ui: &Ui, year: &str, start: Pos2) {
    let colours = ThemeColours::of(ui.ctx());
    let painter = ui.painter();

    let year = year.chars().take(MAX_YEAR_LENGTH).collect();
    let text = painter.layout_no_wrap(year, bold(16.0), colours.link);
    let text_area = Align2::LEFT_CENTER.anchor_size(Pos2::new(start.x + 22.0, start.y), text.size());
    let dot_centre = Pos2::new(start.x + 8.0, text_area.center().y);
    let dot_radius = 6.0;
    let corner_radius = 0;

    // A rectangle in the background's colour hides the rail behind the text.
    painter.rect_filled(text_area.expand2(vec2(7.0, 0.0)), corner_radius, colours.panel);
    painter.circle_filled(dot_centre, dot_radius, colours.link);
    painter.galley(text_area.min, text, colours.link);
}

/// Draws one card, which acts as a button: a cover with the title and the summary below it.
fn show_exhibit_card(
    ui: &mut Ui,
    exhibit_card: &ExhibitCard,
    top_left: Pos2,
    size: Vec2,
    id: egui::Id,
    textures: &mut Textures,
) -> egui::Response {
    let colours = ThemeColours::of(ui.ctx());
    let area = Rect::from_min_size(top_left, size);
    let widget_name = format!("exhibit {}", exhibit_card.info.id);
    let response = named(ui.interact(area, id, Sense::click()), &widget_name);

    let is_narrow = size.x < NARROW_CARD_WIDTH;
    let text_height = if is_narrow { NARROW_CARD_TEXT_HEIGHT } else { WIDE_CARD_TEXT_HEIGHT };
    let (cover_area, text_area) = area.split_top_bottom_at_y(area.bottom() - text_height);

    ui.painter().rect_filled(area, CORNER_RADIUS, colours.inset);
    if let Some(cover) = &exhibit_card.cover {
        textures.paint_position_with_spread(ui.painter(), cover_area, &cover.position, cover.spread);
    }
    paint_title_and_summary(ui, exhibit_card.info, text_area);

    let is_highlighted = response.hovered() || response.has_focus();
    let border_colour = if is_highlighted { colours.link } else { colours.line };
    ui.painter().rect_stroke(area, CORNER_RADIUS, Stroke::new(1.5, border_colour), StrokeKind::Inside);

    // A card that is reached with the keyboard may lie outside the visible part of the page.
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// Paints an exhibit's title and summary into the lower part of its card, cut short to fit.
fn paint_title_and_summary(ui: &Ui, info: &PresentationInfo, area: Rect) {
    let colours = ThemeColours::of(ui.ctx());
    let max_title_lines = 2;
    let max_summary_lines = 3;

    let title = (info.title.clone(), bold(15.0), colours.strong, max_title_lines);
    let summary = (info.summary.clone(), regular(12.5), colours.weak, max_summary_lines);
    paint_paragraphs(ui, area.shrink2(vec2(10.0, 7.0)), [title, summary]);
}
