//! The end of the game, said so that nobody can miss it.

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Align2, RichText, Stroke, vec2};

use super::aids::{NET_LEGEND, is_mate};
use super::coach::Walkthrough;
use crate::app::board::{ProjectedBoard, clearest_corner};
use crate::app::computer::{RatedGame, ladder_game};
use crate::app::controls::Control;
use crate::app::game::{CurrentGame, GameNode};
use crate::app::persistence::StoredProgress;
use crate::app::platform::{PendingScreenshot, Redraw};
use crate::app::requests::FileRequest;
use crate::app::widgets::{
    Docking, Icon, Textures, ThemeColours, bold, button, from_right, icon_button, named, note, primary, wire,
};
use crate::models::{PieceModel, SymbolColours};
use crate::notation::score;
use crate::rules::{Game, MateRule, Outcome, Player};
use crate::session::Seat;
use crate::text::capitalised;

/// From the winner down, in a game that is played on until one is left.
fn ranking(game: &Game) -> Vec<Player> {
    let Some(Outcome::Win { winner, .. }) = game.outcome() else { return Vec::new() };
    let mut players: Vec<_> =
        game.position().eliminations().map(|(player, _)| player).chain([winner]).collect();
    players.reverse();
    let is_ranked = game.variant().game_rules.ending == MateRule::LastStanding && players.len() > 2;
    if is_ranked { players } else { Vec::new() }
}

fn next_on_the_ladder(ui: &mut egui::Ui, game: &Game, progress: &StoredProgress) -> Option<FileRequest> {
    let rating = progress.rating(game.variant().id());
    let (level, text) =
        (rating.next_opponent(), format!("Your rating: {:.0} ({:+.0})", rating.elo, rating.change));
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(text).color(ThemeColours::of(ui.ctx()).link))
            .on_hover_text("On a scale of our own. See Train, Ladder.");
        from_right(ui, |ui| named(ui.button(format!("Next: {}", level.name())), "Next opponent").clicked())
    });
    row.inner.then(|| FileRequest::Start(Box::new(ladder_game(game.variant(), level, progress))))
}

pub(crate) fn banner(
    (docking, projected, current, screenshot): (
        Res<Docking>,
        Res<ProjectedBoard>,
        Res<CurrentGame>,
        Res<PendingScreenshot>,
    ),
    (progress, rated, walkthrough): (Res<StoredProgress>, Res<RatedGame>, Res<Walkthrough>),
    mut textures: ResMut<Textures>,
    (mut controls, mut requests): (MessageWriter<Control>, MessageWriter<FileRequest>),
    (mut dismissed, mut corner): (Local<Option<GameNode>>, Local<Option<Align2>>),
    redraw: Res<Redraw>,
) {
    let game = current.game();
    let here = current.place();
    *dismissed = dismissed.filter(|&dismissed| dismissed == here);
    let is_shown = current.is_live()
        && dismissed.is_none()
        && walkthrough.open_for.is_none()
        && !screenshot.is_exporting();
    let Some((outcome, (headline, reason))) =
        current.session.outcome().filter(|_| is_shown).zip(current.session.ending())
    else {
        return;
    };
    // It stays where it is while the board is being turned.
    corner.take_if(|_| !redraw.is_moving() && !docking.ctx.input(|input| input.pointer.any_down()));
    let corners = [Align2::LEFT_TOP, Align2::RIGHT_BOTTOM, Align2::RIGHT_TOP, Align2::LEFT_BOTTOM];
    let corner =
        corner.get_or_insert_with(|| clearest_corner(&docking, &corners, vec2(350.0, 165.0), &projected));
    let colours = ThemeColours::of(&docking.ctx);
    let size = if headline.chars().count() > 14 { 20.0 } else { 28.0 };
    egui::Area::new("end".into())
        .order(egui::Order::Middle)
        .pivot(*corner)
        .fixed_pos(corner.pos_in_rect(&docking.corner(*corner, vec2(350.0, 165.0))))
        .show(&docking.ctx, |ui| {
            egui::Frame::window(ui.style()).stroke(Stroke::new(2.0, colours.link)).inner_margin(14).show(
                ui,
                |ui| {
                    ui.set_width(318.0);
                    ui.horizontal(|ui| {
                        if let Outcome::Win { winner, .. } = outcome {
                            let (area, _) = ui.allocate_exact_size(vec2(44.0, 40.0), egui::Sense::hover());
                            textures.emblem(
                                ui.painter(),
                                PieceModel::Named("king"),
                                SymbolColours::army(game.variant(), winner),
                                area.left_center() + vec2(20.0, 0.0),
                                40.0,
                            );
                        }
                        ui.allocate_ui(vec2(ui.available_width() - 34.0, 40.0), |ui| {
                            ui.add(
                                egui::Label::new(
                                    RichText::new(headline).font(bold(size)).color(colours.strong),
                                )
                                .wrap(),
                            );
                        });
                        if from_right(ui, |ui| {
                            named(icon_button(ui, Icon::CLOSE, 28.0, false), "Close").clicked()
                        }) {
                            *dismissed = Some(here);
                        }
                    });
                    // Three figures would be read in the order of play, which is not theirs.
                    let figures = (game.variant().players().len() == 2)
                        .then(|| score(Some(outcome), 2).replace("1/2", "½").replace('-', "–"));
                    ui.label(
                        RichText::new(format!("{}.  {}", capitalised(&reason), figures.unwrap_or_default()))
                            .size(16.0),
                    );
                    if is_mate(game) {
                        note(ui, NET_LEGEND);
                    }
                    for (place, player) in (1..).zip(ranking(game)) {
                        let side = game.variant().player_name(player);
                        let name = Some(Seat::of(game, player).title(side)).filter(|name| name != side);
                        ui.label(format!(
                            "{place}. {}{}",
                            side,
                            name.map(|name| format!(": {name}")).unwrap_or_default()
                        ));
                    }
                    if current.session.is_in_match() {
                        let (number, score) = (current.session.game_number(), current.session.match_score());
                        ui.label(
                            RichText::new(format!("After game {number}  ·  {score}")).color(colours.link),
                        );
                    }
                    if rated.0 == Some(current.serial) {
                        requests.write_batch(next_on_the_ladder(ui, game, &progress));
                    }
                    ui.horizontal(|ui| {
                        wire(primary(ui, "Rematch"), Control::Rematch, &mut controls);
                        controls.write_batch(button(ui, "Review").clicked().then_some(Control::Review));
                    });
                },
            );
        });
}
