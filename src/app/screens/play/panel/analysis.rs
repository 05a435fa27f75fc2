//! The Analysis drawer, which shows the computer's evaluation of the position on the board.
//!
//! While the engine analyses, the drawer has an evaluation bar and the best lines. In an endgame with few
//! pieces it also gives the exact result from the tablebase, as a [`Dtm`] (distance to mate).

use bevy_egui::egui::{
    self, Align2, Color32, CornerRadius, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2,
};

use super::params::PlayParams;
use crate::app::computer::practice_game;
use crate::app::controls::Control;
use crate::app::game::GameCommand;
use crate::app::requests::FileRequest;
use crate::app::screens::play::scores::DisplayedScore;
use crate::app::widgets::{
    ThemeColours, bind_to_control, bold, button, button_enabled_if, named, note, progress_bar, regular,
    rgb_to_color32, texts,
};
use crate::engine::Score;
use crate::engine::tablebase::{Dtm, Material};
use crate::models::Rgb;
use crate::rules::{Game, Player};
use crate::text::capitalised;

/// The height of the evaluation bar and the three lines below it together, in points.
const ENGINE_OUTPUT_HEIGHT: f32 = 88.0;
/// The height of the evaluation bar, in points.
const BAR_HEIGHT: f32 = 20.0;
/// The distance from the top of the evaluation bar to the first line, in points.
const FIRST_LINE_OFFSET: f32 = 24.0;
/// The height of the row for one line, in points.
const LINE_HEIGHT: f32 = 21.0;
/// The width of the score at the start of a line, in points.
const SCORE_WIDTH: f32 = 44.0;
/// The rounding of the evaluation bar and of a highlighted line.
const CORNERS: CornerRadius = CornerRadius::same(4);
/// The grey that stands for both opponents on the evaluation bar of a game of three.
const OPPONENTS_COLOUR: Rgb = Rgb::hex(0x68727e);

/// Shows the drawer's buttons, and below them any results of the engine and the tablebase.
pub(super) fn show_analysis(ui: &mut Ui, play: &mut PlayParams) {
    ui.horizontal(|ui| show_buttons(ui, play));

    if play.computer.is_analysing && !play.review.is_running() {
        show_engine_output(ui, play);
    }

    let is_in_tablebase = Material::from_position(play.current.position()).is_some();
    if is_in_tablebase && play.current.game().outcome().is_none() {
        show_tablebase_result(ui, play);
    }
}

/// Shows the switches for the engine's analysis and for trying moves, and the button for a review.
fn show_buttons(ui: &mut Ui, play: &mut PlayParams) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 7.0;

    let analyse = egui::Button::new("Analyse").selected(play.computer.is_analysing);
    bind_to_control(ui.add(analyse), Control::Analyse, &mut play.controls);

    let try_moves = egui::Button::new("Try moves").selected(play.current.is_analysing());
    bind_to_control(ui.add(try_moves), Control::TryMoves, &mut play.controls);

    let has_moves = !play.current.game().children(Game::ROOT).is_empty();
    bind_to_control(button_enabled_if(ui, has_moves, "Review"), Control::Review, &mut play.controls);
}

/// Shows the evaluation bar and the engine's best lines. A click on a line tries its first move.
fn show_engine_output(ui: &mut Ui, play: &mut PlayParams) {
    let game = play.current.game();
    let mover = game.position().turn();

    // The space is kept while the engine has no result yet, so that the panel does not jump at every move.
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), ENGINE_OUTPUT_HEIGHT), Sense::hover());
    let bar_area = area.with_max_y(area.top() + BAR_HEIGHT);

    let Some((analysis, line_texts)) = &play.computer.latest_analysis else {
        EvaluationBar::new(bar_area, game, Score::Centipawns(0)).paint(ui);
        return;
    };

    let bar = EvaluationBar::new(bar_area, game, analysis.score());
    let ellipsis = if play.computer.is_thinking() { "…" } else { "" };
    bar.paint(ui);
    bar.paint_labels(ui.painter(), &format!("depth {}{ellipsis}", analysis.depth));

    for (index, (line, text)) in analysis.lines.iter().zip(line_texts).enumerate() {
        let Some(&first_move) = line.moves.first() else { continue };
        let score = DisplayedScore::new(game, line.score, mover).score;
        if show_line(ui, area, index, score, text).clicked() {
            play.commands.write(GameCommand::TryLine(play.current.shown_node(), vec![first_move]));
        }
    }
}

/// Shows a line's score and moves as a clickable row of `output_area`. The best line has the index 0.
fn show_line(ui: &Ui, output_area: Rect, index: usize, score: Score, moves_text: &str) -> Response {
    let colours = ThemeColours::of(ui.ctx());
    let offset = FIRST_LINE_OFFSET + LINE_HEIGHT * index as f32;
    let row =
        Rect::from_min_size(output_area.min + vec2(0.0, offset), vec2(output_area.width(), LINE_HEIGHT));

    let response = ui.interact(row, ui.id().with(index), Sense::click());
    let response = named(response, &format!("Line {}", index + 1)).on_hover_text(moves_text);
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(row, CORNERS, colours.button);
    }

    let score_anchor = row.left_center() + vec2(2.0, 0.0);
    ui.painter().text(score_anchor, Align2::LEFT_CENTER, score, bold(13.0), colours.strong);
    let moves_area = row.with_min_x(row.left() + SCORE_WIDTH);
    texts::paint_truncated_line(ui, moves_area, moves_text.to_owned(), regular(13.0), colours.text);

    response
}

/// A horizontal bar that one side's colour fills from the left, the further the better that side stands.
struct EvaluationBar {
    area: Rect,
    /// The score from the point of view of the side at the left.
    score: Score,
    left_colour: Rgb,
    right_colour: Rgb,
}

impl EvaluationBar {
    /// Returns the bar for a score that is given from the point of view of the player to move.
    fn new(area: Rect, game: &Game, score: Score) -> EvaluationBar {
        let variant = game.variant();
        let displayed = DisplayedScore::new(game, score, game.position().turn());
        let left_colour = Rgb::army(variant, displayed.side);
        let right_colour =
            if variant.players().len() == 2 { Rgb::army(variant, Player::Black) } else { OPPONENTS_COLOUR };
        EvaluationBar { area, score: displayed.score, left_colour, right_colour }
    }

    /// Paints the two parts of the bar, and a tick at its middle.
    fn paint(&self, ui: &Ui) {
        let colours = ThemeColours::of(ui.ctx());
        let painter = ui.painter();
        let area = self.area;
        let left_part = area.with_max_x(area.left() + area.width() * self.score.expected_points());

        let border = Stroke::new(1.0, colours.weak);
        painter.rect(area, CORNERS, rgb_to_color32(self.right_colour), border, StrokeKind::Outside);
        painter.rect_filled(left_part, CORNERS, rgb_to_color32(self.left_colour));
        painter.vline(area.center().x, area.y_range(), Stroke::new(1.0, colours.accent));
    }

    /// Writes the score at the left end of the bar, and the depth of the search at the right end.
    fn paint_labels(&self, painter: &Painter, depth_text: &str) {
        /// Roughly where the score stands, as a fraction of the bar's width.
        const SCORE_FRACTION: f32 = 0.1;
        /// Roughly where the depth stands, as a fraction of the bar's width.
        const DEPTH_FRACTION: f32 = 0.9;

        let score_anchor = self.area.left_center() + vec2(6.0, 0.0);
        let score_colour = self.text_colour_at(SCORE_FRACTION);
        painter.text(score_anchor, Align2::LEFT_CENTER, self.score, bold(13.0), score_colour);

        let depth_anchor = self.area.right_center() - vec2(6.0, 0.0);
        let depth_colour = self.text_colour_at(DEPTH_FRACTION);
        painter.text(depth_anchor, Align2::RIGHT_CENTER, depth_text, bold(11.0), depth_colour);
    }

    /// Returns a colour of text that can be read on the bar, at this fraction of its width.
    fn text_colour_at(&self, fraction: f32) -> Color32 {
        let background =
            if self.score.expected_points() > fraction { self.left_colour } else { self.right_colour };
        rgb_to_color32(background.contrasting())
    }
}

/// Shows the tablebase's result and best move, and offers to practise the position. The table is built first
/// if need be, and its progress is shown meanwhile.
fn show_tablebase_result(ui: &mut Ui, play: &mut PlayParams) {
    let position = play.current.position();
    let mover = position.variant().player_name(position.turn());

    let lookup = play.endgames.look_up(&play.current, &play.computer, play.settings.notation, &play.waker);
    match lookup {
        Err(fraction_built) => progress_bar(ui, fraction_built, "Building the endgame table"),
        Ok(Err(error)) => note(ui, &capitalised(&format!("{error}."))),
        Ok(Ok((distance_to_mate, best_move))) => {
            let text = match distance_to_mate {
                Dtm::Win(moves) => format!("By the table, {mover} mates in {moves}: {best_move}"),
                Dtm::Draw => format!("By the table it is a draw: {best_move}"),
                Dtm::Loss(moves) => format!("By the table, {mover} is mated in {moves}: {best_move}"),
            };
            ui.label(text);

            if button(ui, "Practise against perfect play").clicked() {
                play.requests.write(FileRequest::Start(Box::new(practice_game(position))));
            }
        }
    }
}
