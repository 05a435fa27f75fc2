//! Endless exercises for the eye. Every question is answered by naming cells.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::aids::{after, contest, one_for_each_cell, pieces_on, takers};
use crate::engine::Prng;
use crate::notation::{Style, cell_name, describe_piece};
use crate::rules::{Cell, Modality, Move, Origin, Piece, Player, Position, Variant};
use crate::text::{capitalised, counted};

const ATTEMPTS: usize = 60;
const NAMES_OFFERED: usize = 4;
const LONGEST_ROUTE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Drill {
    Names,
    Attackers,
    SafeCell,
    Route,
}

impl Drill {
    pub(crate) const ALL: [Drill; 4] = [Drill::Names, Drill::Attackers, Drill::SafeCell, Drill::Route];

    pub(crate) fn name(self) -> &'static str {
        ["Name the cell", "Find every attacker", "Find the safe cell", "The fewest moves"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(crate) enum DrillTask {
    /// Choose the name of the marked cell from those of these cells; if there are none, click the cell that is named.
    Name {
        cell: Cell,
        offered: Vec<Cell>,
    },
    Attackers {
        position: Position,
        cell: Cell,
        attackers: Vec<Cell>,
    },
    /// Each of the piece's moves, with those who could take it then.
    SafeCell {
        position: Position,
        from: Cell,
        moves: Vec<(Move, Vec<Cell>)>,
    },
    /// `shortest` begins with the piece's cell.
    Route {
        piece: Piece,
        shortest: Vec<Cell>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub variant: Arc<Variant>,
    pub task: DrillTask,
    /// The answers so far.
    pub given: Vec<Cell>,
    /// Whether it was answered rightly, once it has been.
    pub verdict: Option<bool>,
}

fn cells(variant: &Variant) -> Vec<Cell> {
    variant.board.cells().filter(|&cell| variant.start_platforms().have(variant, cell)).collect()
}

/// Where a move of the piece can end, on the empty board.
fn landings(variant: &Variant, piece: Piece, from: Cell) -> Vec<Cell> {
    let targets = variant.reach(piece, from, Modality::Move).into_iter();
    targets
        .filter(|&cell| variant.start_platforms().have(variant, cell))
        .map(|cell| variant.after_transfer(cell))
        .collect()
}

/// After a few dozen moves by chance, with nobody in check.
fn middle_game(variant: &Arc<Variant>, prng: &mut Prng) -> Option<Position> {
    let mut position = Position::start(variant);
    for _ in
        0..12 + prng.below(30) + position.reserves().iter().map(|held| usize::from(held.2)).sum::<usize>()
    {
        position.play_unchecked(prng.choose(&position.legal_moves())?);
    }
    (position.outcome().is_none() && position.players_in().all(|player| !position.in_check(player)))
        .then_some(position)
}

fn name_task(variant: &Variant, prng: &mut Prng) -> Option<DrillTask> {
    let (mut cells, place) = (cells(variant), |cell| variant.board.place(cell));
    let cell = prng.choose(&cells)?;
    // The wrong names are of cells nearby, and so are easily taken for the right one.
    let distance = |other: Cell| {
        place(other).at.iter().zip(place(cell).at).map(|(a, b)| usize::from(a.abs_diff(b))).sum::<usize>()
    };
    cells.sort_by_cached_key(|&other| {
        (other != cell, distance(other).max(2) + prng.below(2), prng.below(1000))
    });
    cells.truncate(NAMES_OFFERED * prng.below(2));
    cells.sort();
    Some(DrillTask::Name { cell, offered: cells })
}

fn attackers_task(variant: &Arc<Variant>, prng: &mut Prng) -> Option<DrillTask> {
    let position = middle_game(variant, prng)?;
    let own = |cell: &Cell| {
        position.has_cell(*cell)
            && position.piece_on(*cell).is_none_or(|piece| piece.owner == position.turn())
    };
    let cells: Vec<_> = variant.board.cells().filter(own).collect();
    let mut candidates = (0..ATTEMPTS)
        .filter_map(|_| prng.choose(&cells))
        .map(|cell| (cell, contest(&position, cell, None).attackers));
    let (cell, attackers) = candidates.find(|(_, attackers)| (2..=4).contains(&attackers.len()))?;
    Some(DrillTask::Attackers { position, cell, attackers })
}

fn safe_cell_task(variant: &Arc<Variant>, prng: &mut Prng) -> Option<DrillTask> {
    let position = middle_game(variant, prng)?;
    let legal = position.legal_moves();
    let dangers = |mv: Move| {
        let next = after(&position, mv);
        let others = next.players_in().filter(|&other| other != position.turn());
        (mv, others.flat_map(|other| takers(&next, other, mv.to())).collect::<Vec<_>>())
    };
    let task = |(from, _): (Cell, Piece)| {
        let moves = one_for_each_cell(legal.iter().copied().filter(|mv| mv.from() == Origin::Cell(from)));
        let moves: Vec<_> =
            Some(moves).filter(|moves| (4..=24).contains(&moves.len()))?.into_iter().map(dangers).collect();
        let safe = moves.iter().filter(|(_, takers)| takers.is_empty()).count();
        (safe > 0 && 2 * safe <= moves.len()).then(|| (100 * safe / moves.len(), from, moves))
    };
    let (_, from, moves) = position.pieces().filter_map(task).min_by_key(|task| task.0)?;
    Some(DrillTask::SafeCell { position, from, moves })
}

fn route_task(variant: &Variant, prng: &mut Prng) -> Option<DrillTask> {
    let kinds: Vec<_> = variant
        .kinds()
        .filter(|&kind| variant.is_in_play(kind) && variant.piece(kind).is_officer())
        .collect();
    let (piece, start) = (Piece::new(Player::White, prng.choose(&kinds)?), prng.choose(&cells(variant))?);
    let (mut routes, mut waiting, mut far) =
        (HashMap::from([(start, vec![start])]), VecDeque::from([start]), Vec::new());
    while let Some(from) = waiting.pop_front().filter(|from| routes[from].len() <= LONGEST_ROUTE) {
        for to in landings(variant, piece, from) {
            if !routes.contains_key(&to) {
                routes.insert(to, [&routes[&from][..], &[to]].concat());
                waiting.push_back(to);
                far.extend((from != start).then_some(to));
            }
        }
    }
    Some(DrillTask::Route { piece, shortest: routes.remove(&prng.choose(&far)?)? })
}

impl Question {
    /// Nothing if the variant gives no such question, as one with a single piece may not.
    pub(crate) fn new(drill: Drill, variant: &Arc<Variant>, prng: &mut Prng) -> Option<Question> {
        variant.compile_tables();
        let task = (0..ATTEMPTS).find_map(|_| match drill {
            Drill::Names => name_task(variant, prng),
            Drill::Attackers => attackers_task(variant, prng),
            Drill::SafeCell => safe_cell_task(variant, prng),
            Drill::Route => route_task(variant, prng),
        })?;
        Some(Question { variant: variant.clone(), task, given: Vec::new(), verdict: None })
    }

    /// A cell that can be no answer at all, such as one that the piece cannot move to, changes nothing.
    pub(crate) fn answer(&mut self, answer: Cell) {
        let (answer, verdict) = match &self.task {
            _ if self.verdict.is_some() => return,
            DrillTask::Name { cell, .. } => (answer, Some(answer == *cell)),
            DrillTask::Attackers { position, attackers, .. } => {
                if self.given.contains(&answer)
                    || position.piece_on(answer).is_none_or(|piece| piece.owner == position.turn())
                {
                    return;
                }
                let is_right = attackers.contains(&answer);
                (answer, (!is_right || self.given.len() + 1 == attackers.len()).then_some(is_right))
            }
            DrillTask::SafeCell { position, moves, .. } => {
                let Some((mv, takers)) =
                    moves.iter().find(|(mv, _)| [mv.to(), position.target(*mv)].contains(&answer))
                else {
                    return;
                };
                (mv.to(), Some(takers.is_empty()))
            }
            DrillTask::Route { piece, shortest } => {
                let reach = landings(&self.variant, *piece, *self.given.last().unwrap_or(&shortest[0]));
                let Some(to) =
                    [answer, self.variant.after_transfer(answer)].into_iter().find(|to| reach.contains(to))
                else {
                    return;
                };
                let has_arrived = Some(&to) == shortest.last();
                (to, (has_arrived || self.given.len() + 2 == shortest.len()).then_some(has_arrived))
            }
        };
        self.given.push(answer);
        self.verdict = verdict;
    }

    pub(crate) fn text(&self, style: Style) -> String {
        let name = |cell| cell_name(&self.variant, cell, style);
        match &self.task {
            DrillTask::Name { cell, offered } if offered.is_empty() => format!("Click {}.", name(*cell)),
            DrillTask::Name { .. } => "What is the marked cell called?".into(),
            DrillTask::Attackers { position, cell, attackers } => {
                let others = position.players_in().filter(|&player| player != position.turn());
                let sides: Vec<_> =
                    others.map(|player| self.variant.player_name(player).to_lowercase()).collect();
                format!(
                    "{} {} pieces attack {}. Click them all.",
                    attackers.len(),
                    sides.join(" or "),
                    name(*cell)
                )
            }
            DrillTask::SafeCell { position, from, .. } => {
                format!("Where can {} go, and not be taken?", describe_piece(position, *from, style))
            }
            DrillTask::Route { piece, shortest } => {
                let (piece, moves) =
                    (&self.variant.piece(piece.kind).name, counted(shortest.len() - 1, "move"));
                format!(
                    "Bring the {piece} to {} in {moves}. Click each cell on its way.",
                    name(shortest[shortest.len() - 1])
                )
            }
        }
    }

    /// After a wrong answer.
    pub(crate) fn correction(&self, style: Style) -> Option<String> {
        let name = |cell| cell_name(&self.variant, cell, style);
        let &given = self.given.last().filter(|_| self.verdict == Some(false))?;
        Some(match &self.task {
            DrillTask::Name { offered, .. } if offered.is_empty() => format!("That is {}.", name(given)),
            DrillTask::Name { cell, .. } => format!("It is {}.", name(*cell)),
            DrillTask::Attackers { position, attackers, .. } => {
                format!(
                    "Not {}. They are {}.",
                    describe_piece(position, given, style),
                    pieces_on(position, attackers, style)
                )
            }
            DrillTask::SafeCell { position, moves, .. } => {
                let (mv, takers) = moves.iter().find(|(mv, _)| mv.to() == given)?;
                format!(
                    "{} could take it there.",
                    capitalised(&describe_piece(&after(position, *mv), *takers.first()?, style))
                )
            }
            DrillTask::Route { shortest, .. } => {
                format!(
                    "One way is {}.",
                    shortest.iter().map(|&cell| name(cell)).collect::<Vec<_>>().join("–")
                )
            }
        })
    }
}
