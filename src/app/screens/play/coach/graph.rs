//! The graph of a reviewed game: the engine's score after each move, with a dot for every mistake.
//!
//! A game of two has one curve, from White's point of view. A game of three has a curve for each player.

use bevy_egui::egui::{self, Color32, CornerRadius, Painter, Pos2, Rect, Sense, Stroke, Ui, vec2};

use crate::app::computer::Review;
use crate::app::screens::play::scores::{DisplayedScore, judgement_colour};
use crate::app::widgets::{ThemeColours, named, rgb_to_color32};
use crate::engine::Judgement;
use crate::models::Rgb;
use crate::rules::{Game, NodeId, Player};

/// The height of the graph, in points.
const GRAPH_HEIGHT: f32 = 56.0;
/// The space between the graph's edge and its curves, in points.
const PADDING: f32 = 6.0;
/// The graph's background in both themes: a slate grey, on which a white and a black curve both show.
const BACKGROUND: Color32 = Color32::from_rgb(0x56, 0x61, 0x6e);

/// One reviewed move on the graph.
struct GraphPoint {
    position: Pos2,
    node: NodeId,
    /// The player whose curve the point lies on.
    side: Player,
    /// How bad the move is, or `None` if it is no mistake.
    judgement: Option<Judgement>,
}

/// Shows the graph, and returns the move that the player clicks on or drags to, unless the game's cursor is
/// there already.
pub(super) fn show_graph(ui: &mut Ui, game: &Game, review: &Review) -> Option<NodeId> {
    let size = vec2(ui.available_width(), GRAPH_HEIGHT);
    let (area, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let points = plot_moves(game, review, area.shrink(PADDING));

    paint_background(ui.painter(), area);
    paint_curves(ui.painter(), game, &points);
    paint_markers(ui.painter(), area, &points, game.current());

    let pointer = named(response, "Graph").interact_pointer_pos()?;
    let distance = |point: &GraphPoint| (point.position.x - pointer.x).abs();
    let nearest = points.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    if nearest.node == game.current() {
        return None;
    }
    Some(nearest.node)
}

/// Returns a point within `area` for each move that has been reviewed so far.
fn plot_moves(game: &Game, review: &Review, area: Rect) -> Vec<GraphPoint> {
    // The width is shared among all the game's moves, so a running review fills the graph from the left.
    let interval_count = review.total_moves.max(2) - 1;

    let mut points = Vec::with_capacity(review.moves.len());
    for (index, reviewed) in review.moves.iter().enumerate() {
        let displayed = DisplayedScore::new(game, reviewed.review.played.score, reviewed.mover);
        let x = area.left() + area.width() * index as f32 / interval_count as f32;
        let y = area.bottom() - area.height() * displayed.score.expected_points();
        points.push(GraphPoint {
            position: Pos2::new(x, y),
            node: reviewed.node,
            side: displayed.side,
            judgement: reviewed.review.judgement(),
        });
    }
    points
}

/// Paints the background, with a line across it at the height of an even score.
fn paint_background(painter: &Painter, area: Rect) {
    painter.rect_filled(area, CornerRadius::same(4), BACKGROUND);
    painter.hline(area.x_range(), area.center().y, Stroke::new(1.0, Color32::from_white_alpha(70)));
}

/// Joins each player's points with a curve in that player's colour.
fn paint_curves(painter: &Painter, game: &Game, points: &[GraphPoint]) {
    for &player in game.variant().players() {
        let curve = points.iter().filter(|point| point.side == player).map(|point| point.position).collect();
        let stroke = Stroke::new(2.0, rgb_to_color32(Rgb::army(game.variant(), player)));
        painter.add(egui::Shape::line(curve, stroke));
    }
}

/// Paints a vertical line through the move at the game's cursor, and a dot on each mistake.
fn paint_markers(painter: &Painter, area: Rect, points: &[GraphPoint], cursor: NodeId) {
    // The background is dark in both themes.
    let colours = ThemeColours::DARK;

    for point in points {
        if point.node == cursor {
            painter.vline(point.position.x, area.y_range(), Stroke::new(1.5, colours.link));
        }
        if let Some(judgement) = point.judgement {
            let fill = judgement_colour(judgement, colours);
            painter.circle(point.position, dot_radius(judgement), fill, Stroke::new(1.0, Color32::BLACK));
        }
    }
}

/// Returns the radius of a mistake's dot, in points.
fn dot_radius(judgement: Judgement) -> f32 {
    match judgement {
        Judgement::Inaccuracy => 2.5,
        Judgement::Mistake => 3.5,
        Judgement::Blunder => 4.5,
    }
}
