//! Each topic of the explorer as a scene, and as figures for its panel.

use std::collections::HashSet;

use bevy::prelude::Resource;

use super::{Explorer, Topic};
use crate::app::rulebook::{self, capitalised};
use crate::app::scene::{Arrival, Explanation, Mark, Scene, Target};
use crate::art::{Rgb, Signals};
use crate::layout::Spot;
use crate::rules::{Cell, Kind, Piece, Player};
use crate::study::explorer::{self as study, Group, KnightsTour, Reach};

/// All pale, so that a dark figure can be read on them.
const SWATCHES: [u32; 12] = [
    0x8fd19e, 0xf7e27a, 0xf5b06e, 0xee8f9c, 0xc2a2e6, 0x86bdf0, 0x72d6d0, 0xc9d67a, 0xd9b99b, 0xf2b8e0,
    0xa9b4f5, 0xbfc5cc,
];

#[derive(Resource, Default)]
pub(in crate::app) struct Findings {
    pub headline: String,
    pub details: Vec<String>,
    /// Each colour with what it stands for, and a figure.
    pub legend: Vec<(Rgb, String, String)>,
}

fn swatch(number: usize) -> Rgb {
    Rgb::hex(SWATCHES[number % SWATCHES.len()])
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn describe(explorer: &Explorer, signals: Signals) -> (Scene, Findings) {
    let (variant, choices) = (&explorer.catalogue.variant, &explorer.choices);
    let piece = Spot::Cell(choices.at);
    let mut scene = Scene {
        movable: vec![piece],
        selected: choices.held.then_some(piece),
        placing_freely: choices.held || choices.placing.is_some(),
        arrival: choices.held.then(|| Arrival {
            from: piece,
            to: choices.at,
            route: Vec::new(),
            dropped: true,
        }),
        ..Scene::with_pieces(variant, &explorer.pieces(choices.kind))
    };
    let findings = match choices.topic {
        Topic::Reach | Topic::Cell => reach(explorer, &mut scene, signals),
        Topic::Shells => shells(explorer, &mut scene),
        Topic::Pawns => pawns(&mut scene, signals),
        Topic::Distance => distance(explorer, &mut scene, signals),
        Topic::Mobility => mobility(explorer, &mut scene),
        Topic::Tour => tour(explorer, &mut scene, signals),
    };
    (Scene { lattice: choices.lattice && choices.topic != Topic::Pawns, ..scene }, findings)
}

fn name(explorer: &Explorer, kind: Kind) -> String {
    capitalised(&explorer.catalogue.variant.piece(kind).name)
}

fn show_reach(scene: &mut Scene, reach: &Reach, marks_threats: bool, signals: Signals) {
    let target = |capture| {
        move |&cell: &Cell| Target {
            cell,
            capture,
            route: reach.routes.get(&cell).cloned().unwrap_or_default(),
        }
    };
    scene
        .targets
        .extend(reach.moves.iter().map(target(false)).chain(reach.captures.iter().map(target(true))));
    scene.marks.extend(
        reach.threats.iter().filter(|_| marks_threats).map(|&cell| Mark::Cross(cell, signals.danger)),
    );
}

fn reach(explorer: &Explorer, scene: &mut Scene, signals: Signals) -> Findings {
    let (variant, choices) = (&explorer.catalogue.variant, &explorer.choices);
    let reach_of = |kind| study::reach(variant, &explorer.pieces(kind), choices.at);
    let own = reach_of(choices.kind);
    show_reach(scene, &own, true, signals);
    let mut findings = Findings {
        headline: format!("{}: {}", name(explorer, choices.kind), counted(own.count(), "cell")),
        ..Findings::default()
    };
    findings.details = rulebook::movement(variant, choices.kind);
    findings.details.extend(
        Some(explorer.catalogue.entries[choices.kind.index()].note.clone())
            .filter(|note| note.contains("Maack")),
    );
    findings.legend.push((
        signals.target,
        format!("{}, dots", name(explorer, choices.kind)),
        own.count().to_string(),
    ));
    let gaits = &variant.piece(choices.kind).gaits;
    let directions: HashSet<_> = gaits.iter().flat_map(|gait| &gait.vectors).collect();
    findings.details.push(format!("That makes {}.", counted(directions.len(), "direction")));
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
        scene.marks.extend(cells.iter().map(|&cell| Mark::Diamond(cell, signals.other)));
        findings.legend.push((
            signals.other,
            format!("{}, diamonds", name(explorer, rival)),
            other.count().to_string(),
        ));
        let shared = cells.iter().filter(|&&cell| scene.target(Spot::Cell(cell)).is_some()).count();
        findings.details.push(format!("The two have {} in common.", counted(shared, "cell")));
    }
    if choices.solid {
        let edges = study::solid_edges(&variant.board, &own.moves);
        scene.marks.extend(edges.iter().map(|&(from, to)| Mark::Line(from, to, signals.promotion)));
        scene.targets.iter_mut().for_each(|target| target.route.clear());
        findings.legend.push((signals.promotion, "Edges of the solid".into(), edges.len().to_string()));
    }
    findings
}

fn shells(explorer: &Explorer, scene: &mut Scene) -> Findings {
    let (variant, choices) = (&explorer.catalogue.variant, &explorer.choices);
    let mut cells = study::shells(&explorer.catalogue, choices.at);
    let mut owners: Vec<_> = Vec::new();
    cells.iter().for_each(|cell| owners.extend(Some(cell.owner).filter(|owner| !owners.contains(owner))));
    owners
        .sort_by_key(|&owner| (cells.iter().find(|cell| cell.owner == owner).map(|cell| cell.shell), owner));
    cells.retain(|cell| choices.shell == 0 || cell.shell == choices.shell);
    scene.paint = vec![None; variant.board.cell_count()];
    let mut findings = Findings { headline: counted(cells.len(), "cell"), ..Findings::default() };
    for (number, &owner) in owners.iter().enumerate() {
        let label = owner.map_or("No piece here".into(), |kind| {
            format!("{} ({})", name(explorer, kind), variant.piece(kind).letter)
        });
        let owned: Vec<_> = cells.iter().filter(|cell| cell.owner == owner).collect();
        for cell in &owned {
            scene.paint[cell.cell.index()] = Some(swatch(number));
            scene.marks.extend(owner.map(|kind| Mark::Label(cell.cell, variant.piece(kind).letter.into())));
            scene.explanations.insert(
                cell.cell,
                Explanation { text: format!("Shell {}: {label}", cell.shell), marks: Vec::new() },
            );
        }
        findings.legend.extend((!owned.is_empty()).then(|| (swatch(number), label, owned.len().to_string())));
    }
    findings.details.push("Each cell round the piece belongs to the piece that gets there in one move. All three shells fit on 7×7×7.".into());
    findings
}

/// On a board of their own, so far apart that their moves and captures do not mingle.
fn pawns(scene: &mut Scene, signals: Signals) -> Findings {
    let study::Catalogue { variant, entries } = study::pawn_parade();
    let rules = entries.iter().filter(|entry| entry.group == Group::Pawn);
    *scene = Scene::empty(variant);
    let mut findings = Findings { headline: "Maack's three pawns".into(), ..Findings::default() };
    for (entry, (file, rule)) in rules.zip([(1, "a"), (5, "b"), (9, "c")]) {
        let Some(cell) = variant.board.cell(0, [file, 1, 1, 0]) else { continue };
        let pawn = Piece::new(Player::White, entry.kind);
        let reach = study::reach(variant, &[(cell, pawn)], cell);
        scene.pieces[cell.index()] = Some(pawn);
        show_reach(scene, &reach, true, signals);
        let behind = variant.board.shifted(cell, [0, -1, 0, 0]);
        scene.marks.extend(behind.map(|cell| Mark::Tag(cell, format!("rule {rule}"), Rgb::hex(0x1c2228))));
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

fn distance(explorer: &Explorer, scene: &mut Scene, signals: Signals) -> Findings {
    let (variant, choices) = (&explorer.catalogue.variant, &explorer.choices);
    let distances = study::distances(variant, &explorer.pieces(choices.kind), choices.at);
    scene.paint = distances
        .moves
        .iter()
        .map(|moves| moves.filter(|&moves| moves > 0).map(|moves| swatch(usize::from(moves) - 1)))
        .collect();
    for (cell, moves) in variant
        .board
        .cells()
        .zip(&distances.moves)
        .filter_map(|(cell, moves)| Some((cell, moves.filter(|&moves| moves > 0)?)))
    {
        let marks = distances
            .path(cell)
            .windows(2)
            .map(|step| Mark::Arrow(step[0], step[1], signals.selected, 0.8))
            .collect();
        scene.marks.push(Mark::Label(cell, moves.to_string()));
        scene.explanations.insert(cell, Explanation { text: counted(moves.into(), "move"), marks });
    }
    let count = |wanted: Option<u16>| distances.moves.iter().filter(|&&moves| moves == wanted).count();
    let farthest = distances.moves.iter().flatten().copied().max().unwrap_or(0);
    let row = |moves: u16| {
        (swatch(usize::from(moves) - 1), counted(moves.into(), "move"), count(Some(moves)).to_string())
    };
    Findings {
        headline: format!("{}: up to {}", name(explorer, choices.kind), counted(farthest.into(), "move")),
        details: vec![format!(
            "It {}. Point at a cell to see a shortest way there.",
            if count(None) == 0 {
                "reaches every cell".into()
            } else {
                format!("never reaches {}", counted(count(None), "cell"))
            }
        )],
        legend: (1..=farthest.min(SWATCHES.len() as u16)).map(row).collect(),
    }
}

fn mobility(explorer: &Explorer, scene: &mut Scene) -> Findings {
    let (variant, choices) = (&explorer.catalogue.variant, &explorer.choices);
    let mobility = study::mobility(variant, &explorer.pieces(choices.kind), choices.at);
    let (least, most) = mobility
        .counts
        .iter()
        .fold((usize::MAX, 0), |(least, most), &count| (least.min(count), most.max(count)));
    let heat = |count: usize| {
        Rgb::hex(0xfdf3d0).mix(Rgb::hex(0xee7440), (count - least) as f32 / (most - least).max(1) as f32)
    };
    scene.paint = mobility.counts.iter().map(|&count| Some(heat(count))).collect();
    for (cell, &count) in variant.board.cells().zip(&mobility.counts) {
        scene
            .marks
            .extend(scene.pieces[cell.index()].is_none().then(|| Mark::Label(cell, count.to_string())));
        scene.explanations.insert(
            cell,
            Explanation { text: format!("{} from here", counted(count, "cell")), marks: Vec::new() },
        );
    }
    Findings {
        headline: format!("{}: {} in all", name(explorer, choices.kind), mobility.sum),
        details: vec!["Each cell says how many the piece reaches from there. Maack took the sum as the measure of a piece.".into()],
        legend: vec![(heat(least), "Fewest".into(), least.to_string()), (heat(most), "Most".into(), most.to_string())],
    }
}

pub(super) fn leaps_in(tour: &KnightsTour) -> usize {
    tour.cells.len() - usize::from(!tour.closed)
}

fn tour(explorer: &Explorer, scene: &mut Scene, signals: Signals) -> Findings {
    const TRAIL: usize = 8;
    let variant = &explorer.catalogue.variant;
    *scene = Scene::empty(variant);
    let (Some(tour), Some(knight)) = (explorer.tour(), explorer.catalogue.named("knight")) else {
        return Findings {
            headline: "No tour found".into(),
            details: vec!["The search finds none on this board.".into()],
            legend: Vec::new(),
        };
    };
    let way: Vec<_> =
        tour.cells.iter().cycle().take(explorer.choices.leaps.min(leaps_in(tour)) + 1).copied().collect();
    let here = way[way.len() - 1];
    scene.pieces[here.index()] = Some(Piece::new(Player::White, knight));
    scene.paint = vec![None; variant.board.cell_count()];
    for (number, &cell) in way.iter().enumerate().take(tour.cells.len()) {
        scene.paint[cell.index()] = Some(swatch(1).mix(swatch(0), number as f32 / tour.cells.len() as f32));
        scene.marks.extend((cell != here).then(|| Mark::Label(cell, (number + 1).to_string())));
    }
    scene
        .marks
        .extend(way.windows(2).rev().take(TRAIL).map(|leap| Mark::Line(leap[0], leap[1], signals.route)));
    let ending = match (tour.closed, tour.cells.len() % 2) {
        (true, _) => "This tour is closed: its last leap leads home.",
        (false, 1) => {
            "No tour here can be closed: a knight changes colour at every leap, and the number of cells is odd."
        }
        (false, _) => "This tour is open: it ends more than a leap from home.",
    };
    let details = vec![
        "The knight visits every cell once. The program found this way by search; it is not Maack's.".into(),
        ending.into(),
    ];
    Findings {
        headline: format!("{} of {} cells", way.len().min(tour.cells.len()), tour.cells.len()),
        details,
        legend: Vec::new(),
    }
}
