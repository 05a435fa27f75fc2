//! The picture of a step, for print.

use crate::aids::{class_colours, net_marks, reach_marks};
use crate::diagram::{Diagram, Mark, Sketch, Svg};
use crate::exhibits::PresentationStep;
use crate::illustrations::Illustration;
use crate::layout::Location;
use crate::models::{MarkColours, Rgb};
use crate::notation::{Style, write_position};
use crate::rules::{Game, Player};

const SIGNALS: MarkColours = MarkColours::USUAL;

/// At the end of its animation.
pub(crate) fn illustration(illustration: &Illustration) -> Svg {
    let sketch = illustration.sketch(Rgb::WHITE, 1.0);
    let mut svg = Svg::new(sketch.size * (900.0 / sketch.size.x).min(480.0 / sketch.size.y));
    sketch.flatten(Sketch::ORBIT, svg.size).iter().for_each(|element| svg.element(element));
    svg
}

/// With the marks that the window gives a position: the last move, and checks.
pub(crate) fn with_last_move(game: &Game) -> Diagram {
    let (mut diagram, position) = (Diagram::of(game), game.position());
    if let Some((mv, before)) = game.last_moves().next() {
        let cells = before.cells_changed_by(mv).into_iter().filter(|&cell| position.has_cell(cell));
        diagram.marks.splice(..0, cells.map(|cell| Mark::Tint(Location::Cell(cell), SIGNALS.last_move, 0.6)));
    }
    let checked = position.players_in().filter(|&player| position.in_check(player));
    diagram
        .marks
        .extend(checked.filter_map(|player| Some(Mark::Glow(position.king(player)?, SIGNALS.danger))));
    diagram
}

/// `aspect` is the shape of the room to fill, if there is one.
pub(super) fn of_step(step: &PresentationStep, aspect: Option<f32>) -> Svg {
    let (game, highlights) = (step.game(), &step.highlights);
    let diagram = match (&step.illustration, &step.explorer) {
        (Some(own), _) => return illustration(own),
        (_, Some(explorer)) => explorer.view(SIGNALS).0.diagram(SIGNALS),
        _ => {
            let (mut diagram, position) =
                (Diagram { caption: Vec::new(), ..with_last_move(&game) }, game.position());
            let drawn = &game.notes(game.current()).drawings;
            diagram.marks.extend(
                highlights.drawings.iter().filter(|own| !drawn.contains(own)).map(|&own| Mark::from(own)),
            );
            for (&from, colour) in
                highlights.reach.iter().zip([SIGNALS.target, SIGNALS.other].into_iter().cycle())
            {
                let marks = reach_marks(position, from, colour, SIGNALS);
                diagram.marks.extend(marks.into_iter().filter(|mark| !matches!(mark, Mark::Line(..))));
            }
            if highlights.net {
                let net = net_marks(position, position.turn(), Style::default(), SIGNALS);
                diagram.marks.extend(net.into_iter().flat_map(|(_, marks, _)| marks));
            }
            if highlights.four_colours {
                diagram.paint = class_colours(&position.variant().board);
            }
            diagram
        }
    };
    diagram.svg(Player::White, Style::default(), aspect)
}

/// For a screen reader.
pub(super) fn in_words(step: &PresentationStep) -> String {
    match &step.illustration {
        Some(Illustration::Notice(text)) => text.clone(),
        Some(own) => own.explanation().into(),
        None if step.shows_position() => write_position(step.game().position()),
        None => "A piece's moves on the board".into(),
    }
}

/// What the window shows beside a step's board, in words.
pub(super) fn legend(step: &PresentationStep) -> Vec<String> {
    let claims = crate::engine::tablebase::claims().iter().filter(|_| step.highlights.endgame_table);
    let claims = claims.map(|claim| format!("{}, says Maack, {}.", claim.force, claim.says));
    let rows = step.explorer.iter().map(|explorer| explorer.view(SIGNALS).1.in_one_line());
    claims.chain(rows).collect()
}
