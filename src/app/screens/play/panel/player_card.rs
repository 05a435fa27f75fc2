//! The card of one player in the panel.
//!
//! ```text
//! ┌──────────────────────────────────────┐
//! │ king  name                     clock │
//! │       level  captured pieces  +lead  │
//! └──────────────────────────────────────┘
//! ```
//!
//! Only a computer player has a level. If the second line is empty, the name is centred vertically.

use std::cmp::Reverse;
use std::time::Instant;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align2, Color32, CornerRadius, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, vec2,
};

use super::params::PlayParams;
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, RemoteSeat};
use crate::app::screens::play::move_list::MoveList;
use crate::app::widgets::{
    BODY_FONT_SIZE, CORNER_RADIUS, Textures, ThemeColours, bold, emblem_background, named, regular,
    with_spoken_label,
};
use crate::engine::SkillLevel;
use crate::models::{PieceModel, SymbolColours};
use crate::online::protocol::Presence;
use crate::rules::{Game, Kind, Piece, Player, Position, Variant};
use crate::session::{Clocks, Seat};

/// The height of the card, in points.
const CARD_HEIGHT: f32 = 46.0;
/// The width at the card's left end that holds the king's symbol, in points.
const KING_COLUMN_WIDTH: f32 = 51.0;
/// The opacity of the card of a player who is out of the game.
const ELIMINATED_OPACITY: f32 = 0.5;

/// The width of every digit of the clock, in points, so that the digits stand still as they count.
const CLOCK_DIGIT_WIDTH: f32 = 14.5;
/// The width of a colon or a decimal point of the clock, in points.
const CLOCK_SEPARATOR_WIDTH: f32 = 7.0;

/// The size of a captured piece's symbol, in points.
const CAPTURED_PIECE_SIZE: f32 = 18.0;
/// The width of the background behind a single captured piece, in points.
const CAPTURED_SLOT_WIDTH: f32 = 21.0;
/// The least distance from one captured piece to the next, in points. Many pieces overlap in order to fit.
const MIN_CAPTURED_SPACING: f32 = 1.0;
/// The greatest distance from one captured piece to the next, in points.
const MAX_CAPTURED_SPACING: f32 = 15.0;
/// The width that the spacing of the captured pieces leaves for the last of them and the lead, in points.
const WIDTH_KEPT_FOR_LEAD: f32 = 52.0;

/// Shows a player's card. A click on it opens the dialog for the players and the clocks.
pub(super) fn show_player_card(ui: &mut Ui, play: &mut PlayParams, player: Player) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), CARD_HEIGHT), Sense::CLICK);
    let game = play.current.game();
    let remote = play.current.remote.as_ref();

    let mut painter = ui.painter().clone();
    if game.position().is_out(player) {
        painter.multiply_opacity(ELIMINATED_OPACITY);
    }
    let card = PlayerCard {
        painter,
        colours: ThemeColours::of(ui.ctx()),
        area,
        game,
        player,
        seat: Seat::from_tags(game, player),
        is_to_move: awaited_player(&play.current) == Some(player),
        is_own_seat: remote.is_some_and(|remote| remote.sides.contains(&player)),
        presence: remote.and_then(|remote| known_presence(remote, player)),
        captured: captured_pieces(&play.move_list, game.variant(), player),
        lead: material_lead(game.position(), player),
    };
    card.paint(play.current.session.clocks(), &mut play.textures);

    // A screen reader says the variant's own name for the side, while scripts use White, Black or Red.
    let response = with_spoken_label(response, game.variant().player_name(player));
    if named(response, player.name()).clicked() {
        play.controls.write(Control::Players);
    }
}

/// What a player's card shows, and where it is painted.
struct PlayerCard<'a> {
    painter: Painter,
    colours: ThemeColours,
    area: Rect,
    game: &'a Game,
    player: Player,
    /// Who plays this side: a person or the computer, and their name.
    seat: Seat,
    is_to_move: bool,
    /// Whether this window plays the side in a game by link.
    is_own_seat: bool,
    /// Where the player of a game by link is.
    presence: Option<Presence>,
    /// The pieces that the player has captured, the most valuable first.
    captured: Vec<Piece>,
    /// The player's lead in material, or `None` if they have none.
    lead: Option<i32>,
}

impl PlayerCard<'_> {
    /// Paints the whole card.
    fn paint(&self, clocks: Option<&Clocks>, textures: &mut Textures) {
        self.paint_background();
        self.paint_king(textures);
        self.paint_presence();

        // The text runs from the king to the clock, or to the card's margin in a game without clocks.
        let right_margin = self.area.right() - 10.0;
        let text_end = match clocks {
            Some(clocks) => self.paint_clock(clocks, right_margin),
            None => right_margin,
        };
        let text_area = self.area.with_min_x(self.area.left() + KING_COLUMN_WIDTH).with_max_x(text_end - 4.0);
        self.paint_name(text_area);

        let captures_area = match self.seat.computer {
            Some(level) => self.paint_computer_level(level, text_area),
            None => text_area,
        };
        self.paint_captures(captures_area, textures);
    }

    /// Paints the background, which is highlighted for the player to move.
    fn paint_background(&self) {
        if self.is_to_move {
            self.painter.rect_filled(self.area, CORNER_RADIUS, self.colours.selection);
            self.painter.rect_stroke(
                self.area,
                CORNER_RADIUS,
                Stroke::new(1.5, self.colours.link),
                StrokeKind::Inside,
            );
        } else {
            self.painter.rect_filled(self.area, CORNER_RADIUS, self.colours.inset);
        }
    }

    /// Paints the symbol of a king in the player's colour.
    fn paint_king(&self, textures: &mut Textures) {
        let colours = SymbolColours::army(self.game.variant(), self.player);
        let centre = self.area.left_center() + vec2(23.0, 0.0);
        let size = 34.0;
        textures.paint_emblem(&self.painter, PieceModel::Named("king"), colours, centre, size);
    }

    /// Paints a dot on the corner of the king's symbol: a full green one for a player who is connected, and a
    /// hollow one for a player who is not.
    fn paint_presence(&self) {
        let centre = self.area.left_center() + vec2(39.0, 14.0);
        let (fill, colour) = match self.presence {
            None | Some(Presence::Computer) => return,
            Some(Presence::Connected) => (self.colours.good, self.colours.good),
            Some(Presence::Invited | Presence::Away) => (Color32::TRANSPARENT, self.colours.caution),
        };
        self.painter.circle_filled(centre, 7.0, self.colours.inset);
        self.painter.circle(centre, 3.6, fill, Stroke::new(1.6, colour));
    }

    /// Paints the player's remaining time so that it ends at `right_edge`, and returns its left edge.
    fn paint_clock(&self, clocks: &Clocks, right_edge: f32) -> f32 {
        let now = Instant::now();
        let colour = self.clock_colour(clocks, now);
        // A computer's level needs the whole of the second line, so its clock moves up to the first.
        let y = if self.seat.computer.is_some() { self.area.top() + 16.0 } else { self.area.center().y };

        let mut left_edge = right_edge;
        for character in clocks.time_left_text(self.player, now).chars().rev() {
            let width = if character.is_ascii_digit() { CLOCK_DIGIT_WIDTH } else { CLOCK_SEPARATOR_WIDTH };
            let centre = Pos2::new(left_edge - width / 2.0, y);
            self.painter.text(centre, Align2::CENTER_CENTER, character, bold(23.0), colour);
            left_edge -= width;
        }
        left_edge
    }

    /// Returns the colour of the clock: red in time trouble, and otherwise strong only while it runs.
    fn clock_colour(&self, clocks: &Clocks, now: Instant) -> Color32 {
        // Time trouble is the last eighth of the base time, but at least ten seconds and at most a minute.
        let time_trouble_seconds = (clocks.control.base.as_secs() / 8).clamp(10, 60);

        if clocks.time_left(self.player, now).as_secs() < time_trouble_seconds {
            self.colours.danger
        } else if clocks.running_player() == Some(self.player) {
            self.colours.strong
        } else {
            self.colours.weak
        }
    }

    /// Paints the player's name, cut short if it is wider than `text_area`.
    fn paint_name(&self, text_area: Rect) {
        let mut title = self.seat.title(self.game.variant().player_name(self.player));
        if self.is_own_seat {
            title += " (you)";
        }
        let name = if self.game.position().is_out(self.player) { format!("Out: {title}") } else { title };
        let colour = if self.is_to_move { self.colours.strong } else { self.colours.text };

        let mut job = LayoutJob::simple_singleline(name, bold(BODY_FONT_SIZE), colour);
        job.wrap = TextWrapping::truncate_at_width(text_area.width());
        let galley = self.painter.layout_job(job);

        let has_second_line =
            self.seat.computer.is_some() || !self.captured.is_empty() || self.lead.is_some();
        let height_above_centre = if has_second_line { 20.0 } else { galley.size().y / 2.0 };
        let top_left = Pos2::new(text_area.left(), text_area.center().y - height_above_centre);
        self.painter.galley(top_left, galley, self.colours.text);
    }

    /// Paints a computer's level at the start of the second line, and returns the area to the right of it.
    fn paint_computer_level(&self, level: SkillLevel, text_area: Rect) -> Rect {
        // A computer without a name of its own is called "Computer" on the first line already.
        let text =
            if self.seat.name.is_empty() { level.name() } else { format!("Computer, {}", level.name()) };
        let galley = self.painter.layout_no_wrap(text, regular(12.5), self.colours.weak);
        let size = galley.size();

        let second_line_centre = text_area.center().y + 10.5;
        let top_left = Pos2::new(text_area.left(), second_line_centre - size.y / 2.0);
        self.painter.galley(top_left, galley, self.colours.weak);

        self.area.with_min_x(text_area.left() + size.x + 8.0).with_max_x(self.area.right() - 4.0)
    }

    /// Paints the captured pieces in the lower half of `area`, followed by the lead in material.
    fn paint_captures(&self, area: Rect, textures: &mut Textures) {
        let count = self.captured.len();
        let fitting_spacing = (area.width() - WIDTH_KEPT_FOR_LEAD) / count.max(1) as f32;
        let spacing = fitting_spacing.clamp(MIN_CAPTURED_SPACING, MAX_CAPTURED_SPACING);

        // The pieces stand on a strip in the board's colour, since black ones would be lost on a dark panel.
        let strip_width = spacing * (count as f32 - 1.0) + CAPTURED_SLOT_WIDTH;
        let strip =
            Rect::from_min_size(Pos2::new(area.left(), area.center().y + 1.0), vec2(strip_width, 19.0));
        if count > 0 {
            self.painter.rect_filled(strip, CornerRadius::same(4), emblem_background());
        }

        for (index, &piece) in self.captured.iter().enumerate() {
            let offset = CAPTURED_SLOT_WIDTH / 2.0 + spacing * index as f32;
            let centre = strip.left_center() + vec2(offset, 0.0);
            textures.paint_piece(&self.painter, self.game.variant(), piece, centre, CAPTURED_PIECE_SIZE);
        }

        if let Some(lead) = self.lead {
            let left = if count > 0 { strip.right() + 5.0 } else { strip.left() };
            let anchor = Pos2::new(left, strip.center().y);
            self.painter.text(
                anchor,
                Align2::LEFT_CENTER,
                format!("+{lead}"),
                regular(13.0),
                self.colours.text,
            );
        }
    }
}

/// Returns the player whom the game is waiting for. A move that is slow to reach its server has not counted yet.
fn awaited_player(current: &CurrentGame) -> Option<Player> {
    match &current.remote {
        Some(RemoteSeat { is_move_delayed: true, server_copy: Some(copy), .. }) => {
            Some(copy.game.position().turn())
        }
        _ if current.is_over() => None,
        _ => current.session.player_to_move(),
    }
}

/// Returns where a player of a game by link is. That is not known while this window has no connection itself.
fn known_presence(remote: &RemoteSeat, player: Player) -> Option<Presence> {
    if !remote.is_connected() {
        return None;
    }
    let status = remote.status()?;
    Some(status.presence_of(player))
}

/// Returns the pieces that `player` has captured up to the position on the board, the most valuable first.
fn captured_pieces(move_list: &MoveList, variant: &Variant, player: Player) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for &(captor, piece) in &move_list.captured {
        if captor == player {
            pieces.push(piece);
        }
    }
    pieces.sort_by_key(|piece| (Reverse(variant.piece(piece.kind).value), piece.kind, piece.owner));
    pieces
}

/// Returns how much more material `player` has than their strongest opponent, or `None` if they are not ahead
/// or are out of the game.
fn material_lead(position: &Position, player: Player) -> Option<i32> {
    if position.is_out(player) {
        return None;
    }
    let opponents = position.remaining_players().filter(|&other| other != player);
    let strongest_opponent = opponents.map(|opponent| material(position, opponent)).max()?;

    let lead = material(position, player) - strongest_opponent;
    if lead > 0 { Some(lead) } else { None }
}

/// Returns the total value of a player's pieces, on the board and in their reserve of pieces to be dropped.
fn material(position: &Position, player: Player) -> i32 {
    let variant = position.variant();

    let mut total = 0;
    for (_, piece) in position.pieces() {
        if piece.owner == player {
            total += material_value(variant, piece.kind);
        }
    }
    for (kind, count) in position.reserve(player) {
        total += material_value(variant, kind) * i32::from(count);
    }
    total
}

/// Returns what a kind of piece counts as material. A royal piece counts nothing.
fn material_value(variant: &Variant, kind: Kind) -> i32 {
    let definition = variant.piece(kind);
    if definition.is_royal { 0 } else { i32::from(definition.value) }
}
