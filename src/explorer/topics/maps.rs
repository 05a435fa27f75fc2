//! The topics that colour the whole board: shells, distances, mobility and the knight's tour.

use super::{Findings, TopicView, name};
use crate::diagram::{Explanation, Mark};
use crate::explorer as study;
use crate::explorer::{Explorer, KnightsTour};
use crate::models::{MarkColours, Rgb};
use crate::rules::{Piece, Player};
use crate::text::counted;

/// All pale, so that a dark figure can be read on them.
const SWATCHES: [u32; 15] = [
    0x8fd19e, 0xf7e27a, 0xf5b06e, 0xee8f9c, 0xc2a2e6, 0x86bdf0, 0x72d6d0, 0xc9d67a, 0xd9b99b, 0xf2b8e0,
    0xa9b4f5, 0xbfc5cc, 0xfff6d8, 0xd8f0ff, 0xe8a0a0,
];

fn swatch(number: usize) -> Rgb {
    Rgb::hex(SWATCHES[number % SWATCHES.len()])
}

pub(super) fn shells(explorer: &Explorer, view: &mut TopicView) -> Findings {
    let (variant, choices) = (&explorer.catalogue.variant, &explorer.choices);
    let mut cells = study::shells(&explorer.catalogue, choices.at);
    let mut owners: Vec<_> = Vec::new();
    cells.iter().for_each(|cell| owners.extend(Some(cell.owner).filter(|owner| !owners.contains(owner))));
    owners
        .sort_by_key(|&owner| (cells.iter().find(|cell| cell.owner == owner).map(|cell| cell.shell), owner));
    cells.retain(|cell| choices.shell == 0 || cell.shell == choices.shell);
    view.paint = vec![None; variant.board.cell_count()];
    let mut findings = Findings { headline: counted(cells.len(), "cell"), ..Findings::default() };
    for (number, &owner) in owners.iter().enumerate() {
        let label = owner.map_or("No piece here".into(), |kind| {
            format!("{} ({})", name(explorer, kind), variant.piece(kind).letter)
        });
        let owned: Vec<_> = cells.iter().filter(|cell| cell.owner == owner).collect();
        for cell in &owned {
            view.paint[cell.cell.index()] = Some(swatch(number));
            view.marks.extend(owner.map(|kind| Mark::Label(cell.cell, variant.piece(kind).letter.into())));
            view.explanations.insert(
                cell.cell,
                Explanation { text: format!("Shell {}: {label}", cell.shell), marks: Vec::new() },
            );
        }
        findings.legend.extend((!owned.is_empty()).then(|| (swatch(number), label, owned.len().to_string())));
    }
    findings.details.push("Each cell round the piece belongs to the piece that gets there in one move. All three shells fit on 7×7×7.".into());
    findings
}

pub(super) fn distance(explorer: &Explorer, view: &mut TopicView, signals: MarkColours) -> Findings {
    let (variant, choices) = (&explorer.catalogue.variant, &explorer.choices);
    let distances = study::distances(variant, &explorer.pieces(choices.kind), choices.at);
    view.paint = distances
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
        view.marks.push(Mark::Label(cell, moves.to_string()));
        view.explanations.insert(cell, Explanation { text: counted(moves.into(), "move"), marks });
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
        is_stuck: farthest == 0 && choices.blockers.is_empty(),
    }
}

pub(super) fn mobility(explorer: &Explorer, view: &mut TopicView) -> Findings {
    let (variant, choices) = (&explorer.catalogue.variant, &explorer.choices);
    let mobility = study::mobility(variant, &explorer.pieces(choices.kind), choices.at);
    let (least, most) = mobility
        .counts
        .iter()
        .fold((usize::MAX, 0), |(least, most), &count| (least.min(count), most.max(count)));
    let heat = |count: usize| {
        Rgb::hex(0xfdf3d0).mix(Rgb::hex(0xee7440), (count - least) as f32 / (most - least).max(1) as f32)
    };
    view.paint = mobility.counts.iter().map(|&count| Some(heat(count))).collect();
    for (cell, &count) in variant.board.cells().zip(&mobility.counts) {
        view.marks.extend(view.pieces[cell.index()].is_none().then(|| Mark::Label(cell, count.to_string())));
        view.explanations.insert(
            cell,
            Explanation { text: format!("{} from here", counted(count, "cell")), marks: Vec::new() },
        );
    }
    Findings {
        headline: format!("{}: {} in all", name(explorer, choices.kind), mobility.sum),
        details: vec!["Each cell says how many the piece reaches from there. Maack summed them too, but warned against judging a piece by that alone.".into()],
        legend: vec![(heat(least), "Fewest".into(), least.to_string()), (heat(most), "Most".into(), most.to_string())],
..Findings::default()
    }
}

pub(super) fn leaps_in(tour: &KnightsTour) -> usize {
    tour.cells.len() - usize::from(!tour.closed)
}

pub(super) fn tour(explorer: &Explorer, view: &mut TopicView, signals: MarkColours) -> Findings {
    const TRAIL: usize = 8;
    let variant = &explorer.catalogue.variant;
    *view = TopicView::empty(variant);
    let (Some(tour), Some(knight)) = (explorer.tour(), explorer.catalogue.named("knight")) else {
        return Findings {
            headline: "No tour found".into(),
            details: vec!["The search finds none on this board.".into()],
            ..Findings::default()
        };
    };
    let way: Vec<_> =
        tour.cells.iter().cycle().take(explorer.choices.steps.min(leaps_in(tour)) + 1).copied().collect();
    let here = way[way.len() - 1];
    view.pieces[here.index()] = Some(Piece::new(Player::White, knight));
    view.paint = vec![None; variant.board.cell_count()];
    for (number, &cell) in way.iter().enumerate().take(tour.cells.len()) {
        view.paint[cell.index()] = Some(swatch(1).mix(swatch(0), number as f32 / tour.cells.len() as f32));
        view.marks.extend((cell != here).then(|| Mark::Label(cell, (number + 1).to_string())));
    }
    view.marks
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
        ..Findings::default()
    }
}
