//! Each topic of the explorer as marks on a board, and as figures for its panel.

mod maps;
mod surfaces;
mod targets;

use std::collections::HashMap;
use std::sync::Arc;

use super::{Explorer, Topic};
use crate::diagram::{Diagram, Explanation, Mark, MoveTarget};
use crate::models::{MarkColours, Rgb};
use crate::rules::{Cell, Kind, Piece, Variant};
use crate::text::capitalised;

/// What a topic has to say in words.
#[derive(Clone, Default)]
pub(crate) struct Findings {
    pub headline: String,
    pub details: Vec<String>,
    /// The board is too small for the piece to move from where it stands.
    pub is_stuck: bool,
    /// Each colour with what it stands for, and a figure.
    pub legend: Vec<(Rgb, String, String)>,
}

impl Findings {
    pub(crate) fn in_one_line(&self) -> String {
        let counted = self.legend.iter().filter(|row| !row.2.is_empty());
        let rows = counted.map(|(_, meaning, figure)| format!("{meaning}: {figure}"));
        [self.headline.clone()].into_iter().chain(rows).collect::<Vec<_>>().join(" · ")
    }
}

pub(crate) struct TopicView {
    pub variant: Arc<Variant>,
    /// By cell, as the paint is unless it is empty.
    pub pieces: Vec<Option<Piece>>,
    pub paint: Vec<Option<Rgb>>,
    pub marks: Vec<Mark>,
    pub targets: Vec<MoveTarget>,
    pub explanations: HashMap<Cell, Explanation>,
    pub lattice: bool,
}

impl TopicView {
    fn empty(variant: &Arc<Variant>) -> TopicView {
        TopicView {
            variant: variant.clone(),
            pieces: vec![None; variant.board.cell_count()],
            paint: Vec::new(),
            marks: Vec::new(),
            targets: Vec::new(),
            explanations: HashMap::new(),
            lattice: false,
        }
    }

    pub(crate) fn diagram(self, signals: MarkColours) -> Diagram {
        let target = |target: &MoveTarget| if target.capture { Mark::Ring } else { Mark::Dot }(target.cell, signals.target);
        let marks = self.marks.into_iter().chain(self.targets.iter().map(target)).collect();
        Diagram { pieces: self.pieces, paint: self.paint, marks, ..Diagram::empty(&self.variant) }
    }
}

fn name(explorer: &Explorer, kind: Kind) -> String {
    capitalised(&explorer.catalogue.variant.piece(kind).name)
}

impl Explorer {
    pub(crate) fn view(&self, signals: MarkColours) -> (TopicView, Findings) {
        let (mut view, choices) = (TopicView::empty(&self.catalogue.variant), &self.choices);
        for (cell, piece) in self.pieces(choices.kind) {
            view.pieces[cell.index()] = Some(piece);
        }
        let findings = match choices.topic {
            Topic::Reach => targets::reach(self, &mut view, signals),
            Topic::Pawns => targets::pawns(&mut view, signals),
            Topic::Make => targets::invention(self, &mut view, signals),
            Topic::Shells => maps::shells(self, &mut view),
            Topic::Distance => maps::distance(self, &mut view, signals),
            Topic::Mobility => maps::mobility(self, &mut view),
            Topic::Tour => maps::tour(self, &mut view, signals),
            Topic::Ways => surfaces::ways(self, &mut view, signals),
            Topic::Rim => surfaces::rim(self, &mut view, signals),
        };
        (TopicView { lattice: choices.lattice && choices.topic != Topic::Pawns, ..view }, findings)
    }

    /// How many steps the topic plays through, if it is one that does.
    pub(crate) fn step_count(&self) -> usize {
        match self.choices.topic {
            Topic::Tour => self.tour().map_or(0, maps::leaps_in),
            Topic::Ways | Topic::Rim => surfaces::travelled(self).branches.iter().map(Vec::len).sum(),
            _ => 0,
        }
    }
}
