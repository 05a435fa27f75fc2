//! Draws a step of a presentation as a flat picture, and describes in words what the picture leaves out.

use glam::Vec2;

use crate::aids::{class_colours, flight_cell_marks, reach_marks};
use crate::diagram::{Diagram, Mark, Sketch, Svg};
use crate::engine::tablebase;
use crate::exhibits::PresentationStep;
use crate::illustrations::Illustration;
use crate::layout::Location;
use crate::models::{MarkColours, Rgb};
use crate::notation::{NotationStyle, write_position};
use crate::rules::{Cell, Game, Player, Position};

/// The colours of the marks in presentations and rules sheets. They do not follow the player's settings.
pub(super) const MARK_COLOURS: MarkColours = MarkColours::DEFAULT;

/// An illustration is scaled until it just fits this size, in SVG units.
const MAX_ILLUSTRATION_SIZE: Vec2 = Vec2::new(900.0, 480.0);
/// The opacity of the tint on the cells of the last move, from 0 to 1.
const LAST_MOVE_OPACITY: f32 = 0.6;

/// Draws what a step shows: its illustration, its topic of the explorer, or else its position.
///
/// `aspect_ratio` is the width divided by the height of the space that a board should fill, if there is one.
pub(super) fn step_picture(step: &PresentationStep, aspect_ratio: Option<f32>) -> Svg {
    if let Some(step_illustration) = &step.illustration {
        return draw_illustration(step_illustration);
    }

    let diagram = match &step.explorer {
        Some(explorer) => {
            let (topic_view, _findings) = explorer.view(MARK_COLOURS);
            topic_view.into_diagram(MARK_COLOURS)
        }
        None => position_diagram(step),
    };
    draw_diagram(&diagram, aspect_ratio)
}

/// Draws a diagram from White's side, in the default notation.
pub(super) fn draw_diagram(diagram: &Diagram, aspect_ratio: Option<f32>) -> Svg {
    diagram.to_svg(Player::White, NotationStyle::default(), aspect_ratio)
}

/// Draws an illustration for white paper, as it looks at the end of its animation.
pub(crate) fn draw_illustration(illustration: &Illustration) -> Svg {
    let animation_progress = 1.0;
    let sketch = illustration.sketch(Rgb::WHITE, animation_progress);

    let scale_to_fit = MAX_ILLUSTRATION_SIZE / sketch.size;
    let mut svg = Svg::new(sketch.size * scale_to_fit.x.min(scale_to_fit.y));
    for shape in sketch.flatten(Sketch::DEFAULT_ORBIT, svg.size) {
        svg.draw_shape(&shape);
    }
    svg
}

/// Returns the diagram at a game's cursor, with the marks that the window gives every position: a tint on
/// the cells of the last move, and a glow round each king in check.
pub(crate) fn diagram_with_last_move(game: &Game) -> Diagram {
    let mut diagram = Diagram::from_game(game);

    // The tints come first, so that the diagram's other marks are drawn over them.
    let mut marks = last_move_tints(game);
    marks.append(&mut diagram.marks);
    marks.extend(check_glows(game.position()));

    diagram.marks = marks;
    diagram
}

/// Returns a tint for each cell that the move before the game's cursor has changed.
fn last_move_tints(game: &Game) -> Vec<Mark> {
    let Some((last_move, position_before)) = game.moves_latest_first().next() else {
        return Vec::new();
    };

    let mut tints = Vec::new();
    for cell in position_before.cells_changed_by(last_move) {
        // A movable platform leaves no cells behind where it stood.
        if game.position().has_cell(cell) {
            tints.push(Mark::Tint(Location::Cell(cell), MARK_COLOURS.last_move, LAST_MOVE_OPACITY));
        }
    }
    tints
}

/// Returns a glow for each king that is in check.
fn check_glows(position: &Position) -> Vec<Mark> {
    let mut glows = Vec::new();
    for player in position.remaining_players() {
        if position.in_check(player)
            && let Some(king_cell) = position.king(player)
        {
            glows.push(Mark::Glow(king_cell, MARK_COLOURS.danger));
        }
    }
    glows
}

/// Returns the diagram of a step's position, with its highlights and without a caption.
fn position_diagram(step: &PresentationStep) -> Diagram {
    let game = step.game();
    let position = game.position();
    let highlights = &step.highlights;

    let mut diagram = diagram_with_last_move(&game);
    diagram.caption.clear();

    // The diagram already has the arrows and circles that are saved in the game itself.
    let drawings_in_game = &game.notes(game.current()).drawings;
    for &drawing in &highlights.drawings {
        if !drawings_in_game.contains(&drawing) {
            diagram.marks.push(Mark::from(drawing));
        }
    }

    diagram.marks.extend(target_marks(position, &highlights.show_moves_from));

    if highlights.shows_flight_cells {
        let flight_cells =
            flight_cell_marks(position, position.turn(), NotationStyle::default(), MARK_COLOURS);
        for (_cell, marks, _explanation) in flight_cells {
            diagram.marks.extend(marks);
        }
    }
    if highlights.shows_unicorn_colours {
        diagram.cell_colours = class_colours(&position.variant().board);
    }
    diagram
}

/// Returns marks on the cells that the pieces on `piece_cells` can go to, without the lines that lead there.
fn target_marks(position: &Position, piece_cells: &[Cell]) -> Vec<Mark> {
    // The pieces take two colours in turn, so that their targets can be told apart.
    let colours = [MARK_COLOURS.target, MARK_COLOURS.secondary];

    let mut marks = Vec::new();
    for (index, &from) in piece_cells.iter().enumerate() {
        let colour = colours[index % colours.len()];
        marks.extend(reach_marks(position, from, colour, MARK_COLOURS));
    }
    marks.retain(|mark| !matches!(mark, Mark::Line(..)));
    marks
}

/// Describes the picture of a step for a screen reader.
pub(super) fn step_alt_text(step: &PresentationStep) -> String {
    match &step.illustration {
        Some(Illustration::Notice(text)) => text.clone(),
        Some(step_illustration) => step_illustration.explanation().into(),
        None if step.shows_position() => write_position(step.game().position()),
        // The step shows a topic of the explorer.
        None => "A piece's moves on the board".into(),
    }
}

/// Returns what the window shows beside a step's board, as lines of text: Maack's claims about endgames,
/// and the findings of the explorer.
pub(super) fn step_legend(step: &PresentationStep) -> Vec<String> {
    let mut lines = Vec::new();
    if step.highlights.shows_endgame_table {
        for claim in tablebase::claims() {
            lines.push(format!("{}, says Maack, {}.", claim.force, claim.verdict));
        }
    }
    if let Some(explorer) = &step.explorer {
        let (_topic_view, findings) = explorer.view(MARK_COLOURS);
        lines.push(findings.in_one_line());
    }
    lines
}
