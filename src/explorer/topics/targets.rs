//! The topics that mark where a piece can go in one move.

use std::collections::HashSet;

use super::{Findings, TopicView, name};
use crate::diagram::{Mark, MoveTarget};
use crate::explorer::{Explorer, Group, PieceReach};
use crate::models::{MarkColours, Rgb};
use crate::rules::{Cell, Piece, Player};
use crate::text::counted;
use crate::{explorer as study, rules_text};

fn show_reach(view: &mut TopicView, reach: &PieceReach, marks_threats: bool, signals: MarkColours) {
    let target = |capture| {
        move |&cell: &Cell| MoveTarget {
            hazard: false,
            cell,
            landing: cell,
            capture,
            route: reach.routes.get(&cell).cloned().unwrap_or_default(),
        }
    };
    view.targets.extend(reach.moves.iter().map(target(false)).chain(reach.captures.iter().map(target(true))));
    view.marks.extend(
        reach.threats.iter().filter(|_| marks_threats).map(|&cell| Mark::Cross(cell, signals.danger)),
    );
}

pub(super) fn reach(explorer: &Explorer, view: &mut TopicView, signals: MarkColours) -> Findings {
    let (variant, choices) = (&explorer.catalogue.variant, &explorer.choices);
    let reach_of = |kind| study::reach(variant, &explorer.pieces(kind), choices.at);
    let own = reach_of(choices.kind);
    show_reach(view, &own, true, signals);
    let mut findings = Findings {
        headline: format!("{}: {}", name(explorer, choices.kind), counted(own.count(), "cell")),
        ..Findings::default()
    };
    findings.details = rules_text::movement(variant, choices.kind);
    findings.details.extend(
        Some(explorer.catalogue.entries[choices.kind.index()].note.clone())
            .filter(|note| note.contains("Maack")),
    );
    findings.legend.push((
        signals.target,
        format!("{}, dots", name(explorer, choices.kind)),
        own.count().to_string(),
    ));
    let move_rules = &variant.piece(choices.kind).move_rules;
    let directions: HashSet<_> = move_rules.iter().flat_map(|move_rule| &move_rule.vectors).collect();
    findings.details.push(format!("That makes {}.", counted(directions.len(), "direction")));
    findings.is_stuck = own.count() == 0 && choices.blockers.is_empty();
    if findings.is_stuck {
        findings.details.push("From here they all lead off the board. Click another cell.".into());
    }
    if !own.threats.is_empty() {
        findings.legend.push((
            signals.danger,
            "Could capture, crosses".into(),
            own.threats.len().to_string(),
        ));
    }
    if let Some(rival) = choices.rival {
        let other = reach_of(rival);
        let cells: Vec<_> = other.moves.iter().chain(&other.captures).copied().collect();
        view.marks.extend(cells.iter().map(|&cell| Mark::Diamond(cell, signals.other)));
        findings.legend.push((
            signals.other,
            format!("{}, diamonds", name(explorer, rival)),
            other.count().to_string(),
        ));
        let shared =
            cells.iter().filter(|&&cell| view.targets.iter().any(|target| target.cell == cell)).count();
        findings.details.push(format!("The two have {} in common.", counted(shared, "cell")));
    }
    if choices.cubes {
        let cubes = view.targets.iter().map(|target| Mark::Cube(target.cell, signals.route));
        view.marks.extend(cubes.chain([Mark::Cube(choices.at, signals.promotion)]));
    }
    if choices.solid {
        let edges = study::solid_edges(&variant.board, &own.moves);
        view.marks.extend(edges.iter().map(|&(from, to)| Mark::Line(from, to, signals.promotion)));
        view.targets.iter_mut().for_each(|target| target.route.clear());
        findings.legend.push((signals.promotion, "Edges of the solid".into(), edges.len().to_string()));
    }
    findings
}

/// On a board of their own, so far apart that their moves and captures do not mingle.
pub(super) fn pawns(view: &mut TopicView, signals: MarkColours) -> Findings {
    let study::Catalogue { variant, entries } = study::pawn_parade();
    let rules = entries.iter().filter(|entry| entry.group == Group::Pawn);
    *view = TopicView::empty(variant);
    let mut findings = Findings { headline: "Maack's three pawns".into(), ..Findings::default() };
    for (entry, (file, rule)) in rules.zip([(1, "a"), (5, "b"), (9, "c")]) {
        let Some(cell) = variant.board.cell(0, [file, 1, 1, 0]) else { continue };
        let pawn = Piece::new(Player::White, entry.kind);
        let reach = study::reach(variant, &[(cell, pawn)], cell);
        view.pieces[cell.index()] = Some(pawn);
        show_reach(view, &reach, true, signals);
        let behind = variant.board.shifted(cell, [0, -1, 0, 0]);
        view.marks.extend(behind.map(|cell| Mark::Tag(cell, format!("rule {rule}"), Rgb::hex(0x1c2228))));
        findings.details.push(format!(
            "Rule {rule}: {}, {}. {}",
            counted(reach.moves.len(), "move"),
            counted(reach.threats.len(), "capture"),
            entry.note
        ));
    }
    findings.legend = vec![
        (signals.target, "Moves, dots".into(), String::new()),
        (signals.danger, "Captures, crosses".into(), String::new()),
    ];
    findings
}

pub(super) fn invention(explorer: &Explorer, view: &mut TopicView, signals: MarkColours) -> Findings {
    let (invention, from) = (&explorer.choices.invention, explorer.choices.at);
    let targets = invention.targets(&explorer.base.board, from);
    for &(cell, step) in &targets {
        let is_ride = invention.rides.contains(&step);
        view.marks.push(if is_ride {
            Mark::Dot(cell, signals.target)
        } else {
            Mark::Diamond(cell, signals.other)
        });
    }
    let rides = targets.iter().filter(|(_, step)| invention.rides.contains(step)).count();
    let text = "Click a cell to make it a target, and again to take it away.";
    Findings {
        headline: format!("Your piece: {}", counted(targets.len(), "cell")),
        details: vec![text.into()],
        legend: vec![
            (signals.other, "Leaps, diamonds".into(), (targets.len() - rides).to_string()),
            (signals.target, "Rides, dots".into(), rides.to_string()),
        ],
        is_stuck: false,
    }
}
