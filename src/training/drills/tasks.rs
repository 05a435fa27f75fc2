//! Makes up the task of a question, by drawing at random until something suitable turns up.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::empty_board::{destinations, existing_cells};
use super::{Drill, DrillTask};
use crate::aids::{attackers_and_defenders, legal_capturers, one_move_per_cell, position_after};
use crate::engine::Prng;
use crate::rules::{Board, Cell, Kind, Move, Origin, Piece, Player, Position, Variant};

/// How often something is drawn at random before giving up.
const MAX_ATTEMPTS: usize = 60;

/// How many names the player chooses from, with the right one among them.
const NAMES_OFFERED: usize = 4;

/// How many pieces attack the cell in a question about attackers.
const ATTACKER_COUNTS: RangeInclusive<usize> = 2..=4;

/// How many cells the piece can move to in a question about a safe cell.
const TARGET_COUNTS: RangeInclusive<usize> = 4..=24;

/// The most moves of a route that is asked for.
const MAX_ROUTE_MOVES: usize = 4;

/// The fewest random plies that are played to reach a middle game.
const MIN_RANDOM_PLIES: usize = 12;

/// A random number of plies below this is added to [`MIN_RANDOM_PLIES`].
const EXTRA_RANDOM_PLIES: usize = 30;

/// Returns a random task for the drill, or `None` if no attempt succeeds.
pub(super) fn random_task(drill: Drill, variant: &Arc<Variant>, prng: &mut Prng) -> Option<DrillTask> {
    (0..MAX_ATTEMPTS).find_map(|_| match drill {
        Drill::Names => try_name_task(variant, prng),
        Drill::Attackers => try_attackers_task(variant, prng),
        Drill::SafeCell => try_safe_cell_task(variant, prng),
        Drill::Route => try_route_task(variant, prng),
    })
}

/// Picks a cell. Half of the time the player chooses its name, and otherwise finds it by its name.
fn try_name_task(variant: &Variant, prng: &mut Prng) -> Option<DrillTask> {
    let mut cells = existing_cells(variant);
    let cell = prng.choose(&cells)?;
    // The wrong names are those of cells nearby, which are easily taken for the right one.
    sort_roughly_by_distance(&mut cells, cell, &variant.board, prng);

    let offers_names = prng.below(2) == 1;
    if !offers_names {
        return Some(DrillTask::Name { cell, offered: Vec::new() });
    }
    cells.truncate(NAMES_OFFERED);
    // The right name must not always come first.
    cells.sort();
    Some(DrillTask::Name { cell, offered: cells })
}

/// Puts `centre` first and the other cells after it, roughly from the nearest to the farthest. Some
/// randomness is added, so that the same cells are not always at the front.
fn sort_roughly_by_distance(cells: &mut [Cell], centre: Cell, board: &Board, prng: &mut Prng) {
    /// A diagonal neighbour is two steps away, and counts as no farther than a straight one.
    const NEIGHBOUR_DISTANCE: usize = 2;
    /// Large enough that two cells seldom draw the same number.
    const TIE_BREAKERS: usize = 1000;

    cells.sort_by_cached_key(|&cell| {
        let distance = manhattan_distance(board, cell, centre).max(NEIGHBOUR_DISTANCE);
        let blurred_distance = distance + prng.below(2);
        let tie_breaker = prng.below(TIE_BREAKERS);
        (cell != centre, blurred_distance, tie_breaker)
    });
}

/// Returns the sum of the differences between the coordinates of two cells.
fn manhattan_distance(board: &Board, from: Cell, to: Cell) -> usize {
    let on_each_axis = board.coordinates(from).by_axis.into_iter().zip(board.coordinates(to).by_axis);
    on_each_axis.map(|(a, b)| usize::from(a.abs_diff(b))).sum()
}

/// Looks in a random middle game for a cell that a few enemies of the player to move attack.
fn try_attackers_task(variant: &Arc<Variant>, prng: &mut Prng) -> Option<DrillTask> {
    let position = random_middle_game(variant, prng)?;
    let is_empty_or_own = |cell| position.piece_on(cell).is_none_or(|piece| piece.owner == position.turn());
    let cells: Vec<Cell> =
        variant.board.cells().filter(|&cell| position.has_cell(cell) && is_empty_or_own(cell)).collect();

    for _ in 0..MAX_ATTEMPTS {
        let Some(cell) = prng.choose(&cells) else {
            continue;
        };
        let attackers = attackers_and_defenders(&position, cell, None).attackers;
        if ATTACKER_COUNTS.contains(&attackers.len()) {
            return Some(DrillTask::Attackers { position, cell, attackers });
        }
    }
    None
}

/// A piece about which a question for a safe cell could be asked.
struct EndangeredPiece {
    from: Cell,
    /// Each of its moves, with the cells of the pieces that could take it afterwards.
    moves: Vec<(Move, Vec<Cell>)>,
    /// How many of those moves are safe, in whole per cent.
    percent_safe: usize,
}

/// Looks in a random middle game for the piece that has the smallest share of safe moves.
fn try_safe_cell_task(variant: &Arc<Variant>, prng: &mut Prng) -> Option<DrillTask> {
    let position = random_middle_game(variant, prng)?;
    let legal_moves = position.legal_moves();
    let hardest = position
        .pieces()
        .filter_map(|(from, _piece)| endangered_piece(&position, &legal_moves, from))
        .min_by_key(|piece| piece.percent_safe)?;
    Some(DrillTask::SafeCell { position, from: hardest.from, moves: hardest.moves })
}

/// Returns the piece on `from` with its moves, if it has a fair number of them, and if some but no more than
/// half are safe.
fn endangered_piece(position: &Position, legal_moves: &[Move], from: Cell) -> Option<EndangeredPiece> {
    let own_moves = legal_moves.iter().copied().filter(|mv| mv.from() == Origin::Cell(from));
    let own_moves = one_move_per_cell(own_moves);
    if !TARGET_COUNTS.contains(&own_moves.len()) {
        return None;
    }

    let moves: Vec<_> = own_moves.into_iter().map(|mv| (mv, capturers_after(position, mv))).collect();
    let safe_count = moves.iter().filter(|(_, capturers)| capturers.is_empty()).count();
    if safe_count == 0 || 2 * safe_count > moves.len() {
        return None;
    }
    let percent_safe = 100 * safe_count / moves.len();
    Some(EndangeredPiece { from, moves, percent_safe })
}

/// Returns the cells of all opponents' pieces that could take the piece that makes `mv`.
fn capturers_after(position: &Position, mv: Move) -> Vec<Cell> {
    let after_move = position_after(position, mv);
    let opponents = after_move.remaining_players().filter(|&other| other != position.turn());
    opponents.flat_map(|opponent| legal_capturers(&after_move, opponent, mv.to())).collect()
}

/// Plays a few dozen random moves from the start. Returns `None` if the game ends, or if a player is then
/// in check.
fn random_middle_game(variant: &Arc<Variant>, prng: &mut Prng) -> Option<Position> {
    let mut position = Position::start(variant);

    // Pieces that start in reserve each take a ply to reach the board.
    let pieces_in_reserve: usize =
        position.reserves().into_iter().map(|(_owner, _kind, count)| usize::from(count)).sum();
    let plies = MIN_RANDOM_PLIES + prng.below(EXTRA_RANDOM_PLIES) + pieces_in_reserve;
    for _ in 0..plies {
        let mv = prng.choose(&position.legal_moves())?;
        position.play_unchecked(mv);
    }

    if position.outcome().is_some() || position.remaining_players().any(|player| position.in_check(player)) {
        return None;
    }
    Some(position)
}

/// Picks a piece other than a king or a pawn, a cell for it, and a goal that it needs several moves to reach.
fn try_route_task(variant: &Variant, prng: &mut Prng) -> Option<DrillTask> {
    let officers: Vec<Kind> = variant
        .kinds()
        .filter(|&kind| variant.is_in_play(kind) && variant.piece(kind).is_officer())
        .collect();
    let piece = Piece::new(Player::White, prng.choose(&officers)?);
    let start = prng.choose(&existing_cells(variant))?;

    let mut routes = shortest_routes(variant, piece, start);
    let goal = prng.choose(&routes.distant_cells)?;
    let shortest = routes.to_cell.remove(&goal)?;
    Some(DrillTask::Route { piece, shortest })
}

/// Where a piece can get to within [`MAX_ROUTE_MOVES`] moves on the empty board, and how.
struct ShortestRoutes {
    /// A shortest route to each such cell. It starts with the piece's own cell.
    to_cell: HashMap<Cell, Vec<Cell>>,
    /// The cells that take more than one move, in the order in which they were found.
    distant_cells: Vec<Cell>,
}

/// Finds the routes of `piece` from `start`, by breadth-first search.
fn shortest_routes(variant: &Variant, piece: Piece, start: Cell) -> ShortestRoutes {
    let mut to_cell = HashMap::from([(start, vec![start])]);
    let mut distant_cells = Vec::new();
    let mut queue = VecDeque::from([start]);

    while let Some(from) = queue.pop_front() {
        let moves_so_far = to_cell[&from].len() - 1;
        if moves_so_far >= MAX_ROUTE_MOVES {
            break;
        }
        for to in destinations(variant, piece, from) {
            if to_cell.contains_key(&to) {
                continue;
            }
            let mut route = to_cell[&from].clone();
            route.push(to);
            to_cell.insert(to, route);
            queue.push_back(to);
            if from != start {
                distant_cells.push(to);
            }
        }
    }
    ShortestRoutes { to_cell, distant_cells }
}
