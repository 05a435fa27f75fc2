//! The scores of a reviewed game.

use bevy_egui::egui::{self, Color32, Pos2, Sense, Stroke, Ui, vec2};

use crate::app::computer::Review;
use crate::app::widgets::{ThemeColours, colour, named};
use crate::engine::{Judgement, Score};
use crate::models::Rgb;
use crate::rules::{Game, NodeId, Player};

/// As White sees it in a game of two, which is the custom; among three, as `seen_by` does.
pub(crate) fn customary(game: &Game, score: Score, seen_by: Player) -> (Score, Player) {
    if game.variant().players().len() == 2 && seen_by == Player::Black {
        (-score, Player::White)
    } else {
        (score, seen_by)
    }
}

pub(crate) fn judgement_ink(judgement: Judgement, colours: ThemeColours) -> Color32 {
    [colours.caution.lerp_to_gamma(colours.text, 0.55), colours.caution, colours.danger][judgement as usize]
}

/// Gives the move that is pointed out.
pub(crate) fn graph(ui: &mut Ui, game: &Game, review: &Review) -> Option<NodeId> {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 56.0), Sense::CLICK | Sense::DRAG);
    let (painter, inner) = (ui.painter(), area.shrink(6.0));
    painter.rect_filled(area, 4, Color32::from_rgb(0x56, 0x61, 0x6e));
    painter.hline(area.x_range(), area.center().y, Stroke::new(1.0, Color32::from_white_alpha(70)));
    let x = |index: usize| inner.left() + inner.width() * index as f32 / (review.length.max(2) - 1) as f32;
    let points: Vec<_> = (review.moves.iter().enumerate())
        .map(|(index, reviewed)| {
            let (score, side) = customary(game, reviewed.review.played.score, reviewed.mover);
            (Pos2::new(x(index), inner.bottom() - inner.height() * score.share()), side, reviewed)
        })
        .collect();
    for &player in game.variant().players() {
        let line = points.iter().filter(|point| point.1 == player).map(|point| point.0).collect();
        painter.add(egui::Shape::line(line, Stroke::new(2.0, colour(Rgb::army(game.variant(), player)))));
    }
    for &(at, _, reviewed) in &points {
        if reviewed.node == game.current() {
            painter.vline(at.x, area.y_range(), Stroke::new(1.5, ThemeColours::DARK.link));
        }
        if let Some(judgement) = reviewed.review.judgement() {
            let ink = judgement_ink(judgement, ThemeColours::DARK);
            painter.circle(at, 2.5 + judgement as u8 as f32, ink, Stroke::new(1.0, Color32::BLACK));
        }
    }
    let pointer = named(response, "Graph").interact_pointer_pos()?;
    let nearest =
        points.iter().min_by(|a, b| (a.0.x - pointer.x).abs().total_cmp(&(b.0.x - pointer.x).abs()));
    nearest.map(|point| point.2.node).filter(|&node| node != game.current())
}
