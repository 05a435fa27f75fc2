//! Shows the piece card once the pointer or the cell cursor has rested on a piece.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::ecs::system::SystemParam;
use bevy::prelude::{DetectChanges, Res, ResMut, Resource};
use bevy_egui::egui::{self, Id, LayerId, Order, Rect};

use super::content::CardContent;
use super::drawing::CardDrawing;
use crate::app::board::input::PointerState;
use crate::app::board::overlay::free_space::{FreeSpace, PlaceCache, PlaceRequest};
use crate::app::board::state::{BoardState, TransientMarks};
use crate::app::platform::{PendingScreenshot, Redraw, Viewport};
use crate::app::settings::Settings;
use crate::app::widgets::{Docking, Textures};
use crate::layout::Location;
use crate::rules::{Piece, Variant};

/// How long the player must point at a piece before its card appears.
const DELAY: Duration = Duration::from_millis(500);

/// The gap that the card keeps from the piece that it describes, in points.
const GAP_FROM_PIECE: f32 = 24.0;

/// The state of the piece card.
#[derive(Resource, Default)]
pub(crate) struct PieceCard {
    /// What the player is pointing at.
    subject: Option<Subject>,
    /// When the subject's card appears, or `None` if it gets none.
    due_at: Option<Instant>,
    /// What the card says. It is worked out when the card appears.
    content: Option<CardContent>,
    place_cache: PlaceCache,
    /// Where the card is shown, in egui's points, or `None` while it is hidden.
    pub area: Option<Rect>,
}

impl PieceCard {
    /// Returns the piece whose card is shown.
    pub(crate) fn shown_piece(&self) -> Option<Piece> {
        self.area?;
        self.subject.as_ref()?.piece
    }

    /// Starts the wait afresh if the player is pointing at something else than before.
    ///
    /// A piece that has just been moved under the pointer gets no card, or one would follow every move.
    fn follow(&mut self, subject: Option<Subject>, has_just_clicked: bool) {
        if subject == self.subject {
            return;
        }
        let location = |subject: &Option<Subject>| subject.as_ref().map(|subject| subject.location);
        let has_pointer_moved = location(&subject) != location(&self.subject) && !has_just_clicked;

        let due_at = has_pointer_moved.then(|| Instant::now() + DELAY);
        *self = PieceCard { subject, due_at, ..PieceCard::default() };
    }
}

/// A location that is pointed at, and what stands there.
#[derive(Clone)]
struct Subject {
    variant: Arc<Variant>,
    location: Location,
    /// The piece, with its first-move rights.
    piece: Option<Piece>,
}

impl PartialEq for Subject {
    fn eq(&self, other: &Subject) -> bool {
        Arc::ptr_eq(&self.variant, &other.variant)
            && self.location == other.location
            && self.piece == other.piece
    }
}

/// All that decides whether the player is pointing at something that gets a card.
#[derive(SystemParam)]
pub(in crate::app::board::overlay) struct Pointing<'w> {
    docking: Res<'w, Docking>,
    state: Res<'w, BoardState>,
    pointer: Res<'w, PointerState>,
    settings: Res<'w, Settings>,
    screenshot: Res<'w, PendingScreenshot>,
    viewport: Res<'w, Viewport>,
}

impl Pointing<'_> {
    /// Returns what the player is pointing at, if that is on the board.
    fn subject(&self) -> Option<Subject> {
        let location = self.pointer.hover()?;
        let piece = match location {
            Location::Cell(cell) => *self.state.pieces.get(cell.index())?,
            Location::Reserve(..) => self.state.piece_at(location),
        };
        Some(Subject { variant: self.state.variant.clone(), location, piece })
    }

    /// Returns whether a card may be shown at all just now.
    fn allows_card(&self) -> bool {
        let is_egui_dragging =
            self.docking.ctx.input(|input| input.pointer.any_down() && input.pointer.is_decidedly_dragging());
        let is_dragging = is_egui_dragging || self.pointer.drag_position.is_some();
        let is_busy = is_dragging || self.state.promotion.is_some() || self.viewport.is_blocked;
        self.settings.piece_cards && !is_busy && !self.state.hides_names && !self.screenshot.is_pending()
    }

    /// Returns a request for the card's place: near the piece that is pointed at, but never over it.
    fn place_request(&self, free_space: &FreeSpace, location: Location, size: egui::Vec2) -> PlaceRequest {
        let mut kept_clear = free_space.bounds_of(location);

        // A piece that is pointed at in a floating diagram is kept in sight together with that diagram.
        let is_in_diagram = self.pointer.cursor.is_none() && self.pointer.in_diagram.is_some();
        if is_in_diagram && let Some(position) = self.docking.ctx.pointer_hover_pos() {
            let panels = free_space.floating_panels(card_id());
            kept_clear.extend(panels.into_iter().filter(|panel| panel.contains(position)));
        }

        let anchor = if is_in_diagram { kept_clear.last() } else { kept_clear.first() };
        let anchor = anchor.unwrap_or(&self.docking.free_area).center();
        let mut request = free_space.request(card_id(), vec![size], anchor);
        for bounds in kept_clear {
            request.keep_clear(bounds.expand(GAP_FROM_PIECE));
        }
        request
    }
}

/// Paints the card of the piece that is pointed at, or asks to be woken when that card is due.
pub(in crate::app::board::overlay) fn show_piece_card(
    pointing: Pointing,
    free_space: FreeSpace,
    transient: Res<TransientMarks>,
    mut card: ResMut<PieceCard>,
    mut textures: ResMut<Textures>,
    mut redraw: ResMut<Redraw>,
) {
    let ctx = &pointing.docking.ctx;
    let card = &mut *card;
    card.follow(pointing.subject(), ctx.input(|input| input.pointer.any_released()));
    card.area = None;

    let Some(Subject { location, piece: Some(piece), .. }) = card.subject else {
        return;
    };
    let Some(due_at) = card.due_at.filter(|_| pointing.allows_card()) else {
        return;
    };
    let time_left = due_at.saturating_duration_since(Instant::now());
    if !time_left.is_zero() {
        redraw.wake_after(time_left);
        return;
    }

    // The settings decide how the cells and levels are named.
    if pointing.settings.is_changed() {
        card.content = None;
    }
    let content = card
        .content
        .get_or_insert_with(|| CardContent::new(&pointing.state, &pointing.settings, location, piece));

    let painter = ctx.layer_painter(LayerId::new(Order::Middle, card_id()));
    let drawing = CardDrawing::new(&painter, content, &transient.hover.text);
    let request = pointing.place_request(&free_space, location, drawing.size);
    let area = card.place_cache.place(request, redraw.is_moving()).area;

    drawing.paint(&painter, area.min, &mut textures, &pointing.state.variant, piece);
    card.area = Some(area);
}

/// Returns the id of the layer on which the card is painted.
fn card_id() -> Id {
    Id::new("piece card")
}
