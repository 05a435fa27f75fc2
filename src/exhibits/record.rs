//! From what is on show back to a step of a script.

use super::script::{ScriptStep, ScriptTopic, Show};
use super::variants::VariantRequest;
use super::{Highlights, PresentationStep};
use crate::explorer::Explorer;
use crate::notation::{machine, write_position};
use crate::rules::{Brush, Cell, Player, Position, Variant};

fn shows(variant: &Variant, highlights: &Highlights) -> Vec<Show> {
    let name = |cell| variant.board.display_name(cell);
    let drawings = highlights.drawings.iter().map(|drawing| match (name(drawing.from), name(drawing.to)) {
        (from, to) if from == to => Show::Mark(to),
        (from, to) if drawing.brush == Brush::Red => Show::Threat(from, to),
        (from, to) => Show::Arrow(from, to),
    });
    let switches = [
        (highlights.net, Show::Net),
        (highlights.four_colours, Show::FourColours),
        (highlights.endgame_table, Show::EndgameTable),
    ];
    let switches = switches.into_iter().filter_map(|(is_on, show)| is_on.then_some(show));
    drawings.chain(highlights.reach.iter().map(|&cell| Show::Reach(name(cell)))).chain(switches).collect()
}

fn topic(explorer: &Explorer) -> ScriptTopic {
    let (variant, choices) = (&explorer.catalogue.variant, &explorer.choices);
    let name = |cell: Cell| variant.board.display_name(cell);
    let blockers = |owner| {
        let own = choices.blockers.iter().filter(|blocker| blocker.1 == owner);
        own.map(|blocker| name(blocker.0)).collect::<Vec<_>>().join(" ")
    };
    ScriptTopic {
        topic: choices.topic,
        piece: Some(variant.piece(choices.kind).name.clone()),
        at: Some(name(choices.at)),
        rival: choices.rival.map(|rival| variant.piece(rival).name.clone()),
        friends: blockers(Player::White),
        foes: blockers(Player::Black),
        lattice: choices.lattice,
        solid: choices.solid,
        cubes: choices.cubes,
        shell: choices.shell,
        steps: Some(choices.steps).filter(|&steps| steps < explorer.step_count()),
        invention: choices.invention.clone(),
    }
}

impl PresentationStep {
    /// Returns it as a step that needs no other before it, and no file. Of the game it keeps the last move.
    pub(crate) fn standing_alone(&self) -> ScriptStep {
        if let Some(kept) = &self.kept {
            return kept.standing_alone();
        }
        let game = self.game();
        let variant = game.variant();
        let request = VariantRequest::for_variant(variant);
        let mut step = ScriptStep {
            variant: Some(request.id),
            variant_texts: request.texts,
            options: request.options,
            set: request.set,
            practice: request.practice,
            show: shows(variant, &self.highlights),
            illustration: self.illustration.clone(),
            explore: self.explorer.as_deref().map(topic),
            task: self.exercise.clone(),
            ..ScriptStep::default()
        };
        let mut start = game.position().clone();
        if let Some((mv, before)) = game.last_moves().next() {
            step.moves = Some(machine(variant, mv));
            start = before;
        }
        if start != Position::start(variant) {
            step.position = Some(write_position(&start));
        }
        if self.illustration.is_none() {
            step.view = self.camera.map(|camera| camera.settings());
        }
        step.set_caption(&self.caption);
        step
    }
}
