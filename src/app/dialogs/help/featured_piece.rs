//! The piece at which the page of rules opens: the one that the player was looking at on the board.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{Align, Rect, Stroke, StrokeKind, Ui};

use crate::app::board::{BoardState, PieceCard, PointerState};
use crate::app::platform::Redraw;
use crate::app::widgets::{CORNER_RADIUS, ThemeColours};
use crate::layout::Location;
use crate::rules::Kind;

/// For how many frames a newly opened page is scrolled to the piece. A dialog needs the first of them to
/// find its size.
const SCROLLING_FRAMES: u8 = 3;

/// The kind of piece that the open page of rules highlights.
#[derive(Clone, Copy)]
pub(super) struct FeaturedPiece {
    pub kind: Kind,
    /// Whether the page has only just opened, and is still to be scrolled to the piece.
    needs_scrolling: bool,
}

impl FeaturedPiece {
    /// Outlines the piece's part of the page, and scrolls to it if the page has only just opened.
    pub(super) fn highlight(self, ui: &Ui, area: Rect) {
        let outline = Stroke::new(2.0, ThemeColours::of(ui.ctx()).link);
        ui.painter().rect_stroke(area, CORNER_RADIUS, outline, StrokeKind::Inside);

        let is_in_view =
            ui.clip_rect().y_range().contains(area.bottom()) && ui.clip_rect().top() <= area.top();
        if self.needs_scrolling && !is_in_view {
            // A part that is taller than the page is shown from its top, where its name is.
            let is_too_tall = area.height() > ui.clip_rect().height();
            let alignment = if is_too_tall { Align::Min } else { Align::Center };
            ui.scroll_to_rect_animation(area, Some(alignment), ScrollAnimation::none());
        }
    }
}

/// What is remembered from the moment when the page opened.
#[derive(Default)]
pub(crate) struct Opening {
    kind: Option<Kind>,
    /// For how many frames the page has been open.
    frames: u8,
}

/// Chooses the featured piece when the page of rules opens, and remembers it until the page closes.
#[derive(SystemParam)]
pub(crate) struct FeaturedPieceTracker<'w, 's> {
    board: Res<'w, BoardState>,
    pointer: Res<'w, PointerState>,
    piece_card: Res<'w, PieceCard>,
    redraw: ResMut<'w, Redraw>,
    opening: Local<'s, Opening>,
}

impl FeaturedPieceTracker<'_, '_> {
    /// Returns the piece to feature, if there is one. It must be called once in every frame.
    pub(super) fn update(&mut self, is_page_open: bool) -> Option<FeaturedPiece> {
        if !is_page_open {
            *self.opening = Opening::default();
            return None;
        }
        if self.opening.frames == 0 {
            self.opening.kind = self.kind_in_view();
        }

        let needs_scrolling = self.opening.frames < SCROLLING_FRAMES;
        if needs_scrolling {
            self.opening.frames += 1;
            self.redraw.request();
        }
        Some(FeaturedPiece { kind: self.opening.kind?, needs_scrolling })
    }

    /// Returns the kind of the piece whose card is shown, or else of the one that is selected, is pointed at
    /// or shows its reach.
    fn kind_in_view(&self) -> Option<Kind> {
        let locations = [self.board.selected, self.pointer.hover(), self.board.inspected.map(Location::Cell)];
        let piece_on_board =
            locations.into_iter().flatten().find_map(|location| self.board.piece_at(location));
        self.piece_card.shown_piece().or(piece_on_board).map(|piece| piece.kind)
    }
}
