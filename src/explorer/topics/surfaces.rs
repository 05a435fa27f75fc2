//! The topics in which a piece travels over a glued board.

use super::{Findings, TopicView, name};
use crate::diagram::Mark;
use crate::explorer as study;
use crate::explorer::{Explorer, Topic, Ways};
use crate::models::{MarkColours, Rgb};
use crate::rules::{Piece, Player, RouteSegment};
use crate::text::counted;

pub(super) fn travelled(explorer: &Explorer) -> Ways {
    let (variant, choices) = (&explorer.catalogue.variant, &explorer.choices);
    match choices.topic {
        Topic::Rim => Ways { branches: study::rims(&variant.board), ..Ways::default() },
        _ => study::ways(&variant.board, variant.piece(choices.kind), choices.at),
    }
}

/// Draws the branches as far as the piece has come, and gives the number of the one that it is on.
fn travel(
    explorer: &Explorer,
    branches: &[Vec<RouteSegment>],
    view: &mut TopicView,
    signals: MarkColours,
) -> usize {
    let (mut left, mut number, mut here) = (explorer.choices.steps, 0, explorer.choices.at);
    for branch in branches {
        let part = &branch[..left.min(branch.len())];
        let Some(last) = part.last() else { break };
        left -= part.len();
        view.marks
            .push(Mark::Route(part.to_vec(), if left == 0 { signals.promotion } else { signals.route }));
        (number, here) = (number + 1, last.to);
    }
    let is_done = explorer.choices.steps >= branches.iter().map(Vec::len).sum();
    let here = if is_done && explorer.choices.topic == Topic::Ways { explorer.choices.at } else { here };
    view.pieces.fill(None);
    view.pieces[here.index()] = Some(Piece::new(Player::White, explorer.choices.kind));
    number
}

pub(super) fn ways(explorer: &Explorer, view: &mut TopicView, signals: MarkColours) -> Findings {
    let (Ways { branches, forks }, choices) = (travelled(explorer), &explorer.choices);
    let number = travel(explorer, &branches, view, signals);
    let mut passed = Vec::new();
    for leg in branches.iter().flatten().take(choices.steps).filter(|leg| forks.contains(&leg.from)) {
        if !passed.contains(&leg.from) {
            passed.push(leg.from);
            view.marks.push(Mark::Tag(leg.from, passed.len().to_string(), signals.other));
        }
    }
    view.marks.push(Mark::Ring(choices.at, signals.promotion));
    let text = match branches.is_empty() {
        true => "This piece does not ride. Choose the rook, the bishop or the queen.",
        false => {
            "It follows each way as far as a rim, or its own track. Where six cells meet, a diagonal forks, and a new way begins."
        }
    };
    Findings {
        headline: format!("{}: way {number} of {}", name(explorer, choices.kind), branches.len()),
        details: vec![text.into()],
        legend: vec![(signals.other, "Forks so far, numbered".into(), passed.len().to_string())],
        is_stuck: false,
    }
}

pub(super) fn rim(explorer: &Explorer, view: &mut TopicView, signals: MarkColours) -> Findings {
    let rims = travelled(explorer).branches;
    travel(explorer, &rims, view, signals);
    let row = |(index, rim): (usize, &Vec<RouteSegment>)| {
        (Rgb::seam(index), format!("Rim {}", index + 1), counted(rim.len(), "step"))
    };
    view.paint = vec![None; view.pieces.len()];
    for (index, leg) in rims
        .iter()
        .enumerate()
        .flat_map(|(index, rim)| rim.iter().map(move |leg| (index, leg)))
        .take(explorer.choices.steps)
    {
        view.paint[leg.to.index()] = Some(Rgb::seam(index).mix(Rgb::WHITE, 0.35));
    }
    let text = match rims.is_empty() {
        true => "Every edge of this board is glued to another, so it has no rim.",
        false => "The piece walks with the rim at its side, until it is back where it began.",
    };
    Findings {
        headline: counted(rims.len(), "rim"),
        details: vec![text.into()],
        legend: rims.iter().enumerate().map(row).collect(),
        is_stuck: false,
    }
}
