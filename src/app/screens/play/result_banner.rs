//! The banner that announces the end of the game, so that nobody can miss it.
//!
//! It floats in the corner where it hides least of the board. It gives the result and its reason, and offers
//! a rematch and a review.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, RichText, Stroke, Ui, Vec2, vec2};

use super::aids::{FLIGHT_CELL_LEGEND, is_checkmate};
use super::buttons::close_button;
use super::coach::Walkthrough;
use crate::app::board::{ProjectedBoard, clearest_corner};
use crate::app::computer::{RatedGame, ladder_game};
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameNode};
use crate::app::persistence::StoredProgress;
use crate::app::platform::{PendingScreenshot, Redraw};
use crate::app::requests::FileRequest;
use crate::app::widgets::{
    Docking, Textures, ThemeColours, bind_to_control, bold, button, named, note, primary_button,
    right_to_left_row,
};
use crate::models::{PieceModel, SymbolColours};
use crate::notation::{Ending, score_text};
use crate::rules::{Game, MateRule, Outcome, Player};
use crate::session::{Seat, Session};
use crate::text::capitalised;

/// The usual size of the banner with its frame, in points. It is used to find a place for the banner.
const BANNER_SIZE: Vec2 = vec2(350.0, 165.0);
/// The width of the banner inside its frame, in points.
const CONTENT_WIDTH: f32 = 318.0;
/// The height of the row with the winner's king and the headline, in points.
const HEADLINE_HEIGHT: f32 = 40.0;
/// The width that the headline leaves free for the close button, in points.
const CLOSE_BUTTON_SPACE: f32 = 34.0;
/// The number of characters beyond which a headline gets a smaller font.
const MAX_LARGE_HEADLINE_CHARS: usize = 14;
/// The corners in which the banner may float, the preferred one first.
const CORNERS: [Align2; 4] = [Align2::LEFT_TOP, Align2::RIGHT_BOTTOM, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM];

/// What [`show_result_banner`] remembers between frames.
#[derive(Default)]
pub(super) struct BannerState {
    /// The position in which the player closed the banner. It stays closed while that position is shown.
    closed_at: Option<GameNode>,
    /// The corner in which the banner was last shown.
    corner: Option<Align2>,
}

/// What the contents of the banner read, and where its buttons send their messages.
#[derive(SystemParam)]
pub(super) struct BannerParams<'w> {
    current: Res<'w, CurrentGame>,
    progress: Res<'w, StoredProgress>,
    rated_game: Res<'w, RatedGame>,
    textures: ResMut<'w, Textures>,
    controls: MessageWriter<'w, Control>,
    requests: MessageWriter<'w, FileRequest>,
}

/// Shows the banner while the final position of a finished game is on the board.
pub(super) fn show_result_banner(
    mut params: BannerParams,
    docking: Res<Docking>,
    projected: Res<ProjectedBoard>,
    screenshot: Res<PendingScreenshot>,
    walkthrough: Res<Walkthrough>,
    redraw: Res<Redraw>,
    mut state: Local<BannerState>,
) {
    let here = params.current.shown_node();
    if state.closed_at != Some(here) {
        state.closed_at = None;
    }

    let is_hidden = state.closed_at.is_some() || walkthrough.is_open() || screenshot.is_exporting();
    if is_hidden || !params.current.is_live() {
        return;
    }
    let Some(outcome) = params.current.session.outcome() else { return };
    let Some(Ending { headline, reason }) = params.current.session.ending() else { return };

    // The banner stays where it is while the board is being turned.
    let is_view_changing = redraw.is_moving() || docking.ctx.input(|input| input.pointer.any_down());
    let corner = match state.corner {
        Some(corner) if is_view_changing => corner,
        _ => clearest_corner(&docking, &CORNERS, BANNER_SIZE, &projected),
    };
    state.corner = Some(corner);

    show_frame_in_corner(&docking, corner, |ui| {
        ui.horizontal(|ui| {
            if let Outcome::Win { winner, .. } = outcome {
                show_winning_king(ui, &mut params, winner);
            }
            show_headline(ui, &headline);
            if close_button(ui, "Close").clicked() {
                state.closed_at = Some(here);
            }
        });
        show_reason(ui, params.current.game(), outcome, &reason);
        show_ranking(ui, params.current.game());
        show_match_score(ui, &params.current.session);
        show_new_rating(ui, &mut params);
        show_buttons(ui, &params.current, &mut params.controls);
    });
}

/// Shows the banner's frame round `contents`, in a corner of the board's area.
fn show_frame_in_corner(docking: &Docking, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let border = Stroke::new(2.0, ThemeColours::of(&docking.ctx).link);
    let space = docking.place_in_corner(corner, BANNER_SIZE);
    let area = egui::Area::new("end".into())
        .order(egui::Order::Middle)
        .pivot(corner)
        .fixed_pos(corner.pos_in_rect(&space));

    area.show(&docking.ctx, |ui| {
        let frame = egui::Frame::window(ui.style()).stroke(border).inner_margin(14);
        frame.show(ui, |ui| {
            ui.set_width(CONTENT_WIDTH);
            contents(ui);
        });
    });
}

/// Shows the symbol of a king in the winner's colour.
fn show_winning_king(ui: &mut Ui, params: &mut BannerParams, winner: Player) {
    let size = HEADLINE_HEIGHT;
    let (area, _) = ui.allocate_exact_size(vec2(size + 4.0, size), egui::Sense::hover());
    let centre = area.left_center() + vec2(size / 2.0, 0.0);
    let colours = SymbolColours::army(params.current.game().variant(), winner);
    params.textures.paint_emblem(ui.painter(), PieceModel::Named("king"), colours, centre, size);
}

/// Shows the headline, such as "White wins", in a large font.
fn show_headline(ui: &mut Ui, headline: &str) {
    let font_size = if headline.chars().count() > MAX_LARGE_HEADLINE_CHARS { 20.0 } else { 28.0 };
    let text = RichText::new(headline).font(bold(font_size)).color(ThemeColours::of(ui.ctx()).strong);
    let size = vec2(ui.available_width() - CLOSE_BUTTON_SPACE, HEADLINE_HEIGHT);
    ui.allocate_ui(size, |ui| {
        ui.add(egui::Label::new(text).wrap());
    });
}

/// Shows why the game ended, with the score, and after a checkmate what the marks round the king mean.
fn show_reason(ui: &mut Ui, game: &Game, outcome: Outcome, reason: &str) {
    // The score of three players is left out: it would be read in the order of play, but it always lists
    // White, Black and Red.
    let player_count = game.variant().players().len();
    let score_text = if player_count == 2 {
        score_text(Some(outcome), player_count).replace("1/2", "½").replace('-', "–")
    } else {
        String::new()
    };

    let text = format!("{}.  {score_text}", capitalised(reason));
    ui.label(RichText::new(text).size(16.0));
    if is_checkmate(game) {
        note(ui, FLIGHT_CELL_LEGEND);
    }
}

/// Lists the players by their final places, if the game ranks them.
fn show_ranking(ui: &mut Ui, game: &Game) {
    for (place, player) in (1..).zip(ranking(game)) {
        let side = game.variant().player_name(player);
        let name = Seat::from_tags(game, player).title(side);
        if name == side {
            ui.label(format!("{place}. {side}"));
        } else {
            ui.label(format!("{place}. {side}: {name}"));
        }
    }
}

/// Returns the players from the winner down to the first who was eliminated.
///
/// The list is empty unless more than two players played on until only one was left.
fn ranking(game: &Game) -> Vec<Player> {
    let Some(Outcome::Win { winner, .. }) = game.outcome() else {
        return Vec::new();
    };

    let mut players: Vec<Player> = game.position().eliminations().map(|(player, _)| player).collect();
    players.push(winner);
    players.reverse();

    let is_ranked = game.variant().game_rules.mate_rule == MateRule::LastStanding && players.len() > 2;
    if is_ranked { players } else { Vec::new() }
}

/// Shows how the match stands, if the game is part of one.
fn show_match_score(ui: &mut Ui, session: &Session) {
    if !session.is_in_match() {
        return;
    }
    let text = format!("After game {}  ·  {}", session.game_number(), session.match_score());
    ui.label(RichText::new(text).color(ThemeColours::of(ui.ctx()).link));
}

/// Shows the player's rating, if this game has changed it, with a button that starts a game against the
/// next computer opponent on the ladder.
fn show_new_rating(ui: &mut Ui, params: &mut BannerParams) {
    let RatedGame(last_rated_serial) = *params.rated_game;
    if last_rated_serial != Some(params.current.serial) {
        return;
    }

    let variant = params.current.game().variant();
    let rating = params.progress.rating(variant.id());
    let opponent = rating.next_opponent();

    ui.horizontal(|ui| {
        let rating_text = format!("Your rating: {:.0} ({:+.0})", rating.elo, rating.last_change);
        ui.label(RichText::new(rating_text).color(ThemeColours::of(ui.ctx()).link))
            .on_hover_text("The rating is on a scale of our own. See Ladder, under Train.");

        let button_text = format!("Next: {}", opponent.name());
        let next_button = right_to_left_row(ui, |ui| named(ui.button(button_text), "Next opponent"));
        if next_button.clicked() {
            let game = ladder_game(variant, opponent, &params.progress);
            params.requests.write(FileRequest::Start(Box::new(game)));
        }
    });
}

/// Shows the buttons for a rematch and for a review. In a game by link, the first says how an offer stands.
fn show_buttons(ui: &mut Ui, current: &CurrentGame, controls: &mut MessageWriter<Control>) {
    let server_copy = current.remote.as_ref().and_then(|remote| remote.server_copy.as_ref());
    ui.horizontal(|ui| {
        match server_copy {
            Some(copy) if copy.sides.is_empty() => {}
            Some(copy) if copy.offer_to_answer().is_some() => {
                bind_to_control(primary_button(ui, "Accept the rematch"), Control::Rematch, controls);
            }
            Some(copy) if copy.status.offer.is_some() => note(ui, "Rematch offered…"),
            _ => bind_to_control(primary_button(ui, "Rematch"), Control::Rematch, controls),
        }
        if button(ui, "Review").clicked() {
            controls.write(Control::Review);
        }
    });
}
