//! Tests what must hold in every position, on seeded random games of every variant and choice.
//!
//! A game is driven by a list of *picks*. Each is a proptest [`Index`]: a random number that selects an item
//! from a list of any length, and always the same item from the same list.

use std::collections::HashSet;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;

use super::helpers::forward_search::{
    Landing, MAX_AXIS_LENGTH, cells_reached, cells_reached_by_rule, column_at_distance, is_king_attacked,
    single_step,
};
use super::helpers::{every_variant, seeded_runner};
use crate::fixtures;
use crate::rules::{
    Cell, Elimination, Game, Modality, Move, MoveType, NodeId, Origin, Piece, Player, Position, RouteSegment,
    Variant,
};

/// How many lists of picks, and so how many games, are tried in each variant.
const GAMES_PER_VARIANT: u32 = 2;

/// The most plies that a game of [`check_every_nth_position`] lasts.
const MAX_PLIES: usize = 120;

/// Calls `check` with each variant and a list of `pick_count` picks, [`GAMES_PER_VARIANT`] times over.
fn check_with_random_picks(pick_count: usize, check: impl Fn(&Arc<Variant>, &[Index])) {
    let pick_lists = prop::collection::vec(any::<Index>(), pick_count);
    for (seed, variant) in (0..).zip(every_variant()) {
        let result = seeded_runner(seed, GAMES_PER_VARIANT).run(&pick_lists, |picks| {
            check(&variant, &picks);
            Ok(())
        });
        if let Err(error) = result {
            panic!("{} {:?}: {error}", variant.id(), variant.choices());
        }
    }
}

/// Plays random games in each variant, and calls `check` on every position. See [`check_every_nth_position`].
fn check_every_position(check: impl Fn(&Position, Index)) {
    let ply_interval = 1;
    check_every_nth_position(ply_interval, check);
}

/// Plays random games in each variant, and calls `check` every `ply_interval` plies and where a game ends.
///
/// `check` also gets the pick that chooses the next move, and may use it for random choices of its own.
fn check_every_nth_position(ply_interval: usize, check: impl Fn(&Position, Index)) {
    check_with_random_picks(MAX_PLIES, |variant, picks| {
        let mut position = Position::start(variant);
        for (ply, &pick) in picks.iter().enumerate() {
            if ply % ply_interval == 0 {
                check(&position, pick);
            }
            let Some(mv) = pick_move(&position, pick) else {
                check(&position, pick);
                return;
            };
            position.play_unchecked(mv);
        }
    });
}

/// Picks a legal move, or returns `None` if there is none.
///
/// Half of the time it is a capture, a promotion or a special move if possible, since chance alone finds few.
fn pick_move(position: &Position, pick: Index) -> Option<Move> {
    let all_moves = position.legal_moves();
    if all_moves.is_empty() {
        return None;
    }

    let rare_moves: Vec<Move> = all_moves.iter().copied().filter(|&mv| is_rare_move(position, mv)).collect();
    // An index is a fraction of the list's length. Its parity in a long list is a coin toss that says next to
    // nothing about which item it selects from a short one.
    let prefers_rare_move = pick.index(1000) % 2 == 1;
    let candidates = if prefers_rare_move && !rare_moves.is_empty() { rare_moves } else { all_moves };
    Some(*pick.get(&candidates))
}

/// Returns whether a move captures, promotes, or is of a special type such as castling.
fn is_rare_move(position: &Position, mv: Move) -> bool {
    let is_ordinary_type = mv.is(MoveType::Normal) || mv.is(MoveType::Drop);
    !is_ordinary_type || mv.promotion().is_some() || position.captured_by(mv).is_some()
}

/// Returns the cells on which the player to move has a piece.
fn cells_of_player_to_move(position: &Position) -> Vec<Cell> {
    let own_pieces = position.pieces().filter(|(_, piece)| piece.owner == position.turn());
    own_pieces.map(|(cell, _)| cell).collect()
}

#[test]
fn undo_restores_the_position_and_its_key() {
    check_every_position(|original, pick| {
        let Some(mv) = pick_move(original, pick) else {
            return;
        };
        let mut position = original.clone();
        let undo = position.play_unchecked(mv);
        assert_ne!(position.key(), original.key());

        position.undo(&undo);
        // `assert_eq!` would print the whole variant with each position.
        assert!(position == *original);
        assert_eq!(position.key(), original.key());
    });
}

#[test]
fn a_position_from_play_equals_the_same_one_set_up_afresh() {
    check_every_position(|position, _pick| {
        let fresh = position.to_setup().check(position.variant()).unwrap();
        assert_eq!(fresh.state, position.state);
        assert_eq!(fresh.key(), position.key());
        assert_eq!(fresh.cells, position.cells);
    });
}

#[test]
fn no_move_leaves_the_mover_in_check() {
    check_every_position(|position, pick| {
        let mover = position.turn();
        assert_eq!(position.in_check(mover), is_king_attacked(position, mover, position));

        let Some(mv) = pick_move(position, pick) else {
            return;
        };
        let after_move = fixtures::position_after_move(position, mv);

        // A mated king that leaves the board can uncover the mover's king, through no fault of the move.
        let mut new_eliminations = after_move.eliminations().skip(position.eliminations().count());
        let has_mated =
            new_eliminations.any(|(_, elimination)| matches!(elimination, Elimination::Mated { .. }));
        if !has_mated {
            assert!(!is_king_attacked(&after_move, mover, position));
        }
    });
}

#[test]
fn a_piece_has_exactly_the_moves_that_a_forward_search_finds_safe() {
    let ply_interval = 5;
    check_every_nth_position(ply_interval, |position, pick| {
        let own_cells = cells_of_player_to_move(position);
        if own_cells.is_empty() || position.is_decided() {
            return;
        }
        let from = *pick.get(&own_cells);
        assert_eq!(generated_targets(position, from), safe_targets_by_forward_search(position, from));
    });
}

/// Returns the targets of the legal moves of the piece on `from`, as the move generator lists them.
///
/// A move's *target* is the cell that the piece moves to, before any transfer takes it on to another.
fn generated_targets(position: &Position, from: Cell) -> HashSet<Cell> {
    let mut targets = HashSet::new();
    for mv in position.legal_moves() {
        // The forward search knows nothing of double steps, en passant or castling.
        let is_plain = mv.is(MoveType::Normal) || mv.is(MoveType::Remote);
        if is_plain && mv.from() == Origin::Cell(from) {
            targets.insert(position.target(mv));
        }
    }
    targets
}

/// Returns the targets of the legal moves of the piece on `from`, as the forward search finds them.
fn safe_targets_by_forward_search(position: &Position, from: Cell) -> HashSet<Cell> {
    let piece = position.piece_on(from).unwrap();
    let holds_enemy = |cell| position.piece_on(cell).is_some_and(|other| other.owner != piece.owner);

    let mut targets = cells_reached(position, from, piece, Modality::Capture);
    targets.retain(|&cell| holds_enemy(cell));
    if !position.must_capture() {
        let reached = cells_reached(position, from, piece, Modality::Move);
        targets.extend(reached.into_iter().filter(|&cell| position.piece_on(cell).is_none()));
    }

    targets.into_iter().filter(|&target| is_move_safe(position, from, target)).collect()
}

/// Returns whether the piece on `from` can complete a move to `target` and leave its king safe.
fn is_move_safe(position: &Position, from: Cell, target: Cell) -> bool {
    let piece = position.piece_on(from).unwrap();
    let is_safe_ending_on = |end: Cell| {
        let mut after_move = position.clone();
        after_move.cells[from.index()] = None;
        after_move.cells[target.index()] = None;
        after_move.cells[end.index()] = Some(piece);
        !is_king_attacked(&after_move, piece.owner, position)
    };

    // A transfer needs an empty cell to end on. A king must be safe before the transfer as well as after it.
    if let Some(end) = position.variant().transfer_destination(target) {
        let is_king = position.king(piece.owner) == Some(from);
        if is_king && !is_safe_ending_on(target) {
            return false;
        }
        return position.piece_on(end).is_none() && is_safe_ending_on(end);
    }

    let end = if captures_without_moving(position, from, piece, target) { from } else { target };
    is_safe_ending_on(end)
}

/// Returns whether one of the piece's `remote` move rules reaches `target`.
fn captures_without_moving(position: &Position, from: Cell, piece: Piece, target: Cell) -> bool {
    let rules = &position.variant().piece(piece.kind).move_rules;
    rules
        .iter()
        .any(|rule| rule.is_remote && cells_reached_by_rule(position, from, piece, rule).contains(&target))
}

#[test]
fn exactly_the_illegal_moves_are_refused() {
    let ply_interval = 10;
    check_every_nth_position(ply_interval, |position, pick| {
        // Try one of the player's pieces, or a placement of one of the first two kinds, in reserve or not.
        let mut origins: Vec<Origin> =
            cells_of_player_to_move(position).into_iter().map(Origin::Cell).collect();
        origins.extend(position.variant().kinds().take(2).map(Origin::Reserve));
        let from = *pick.get(&origins);

        let legal_moves = position.legal_moves();
        for target in targets_worth_trying(position, from, pick) {
            let is_legal = legal_moves.iter().any(|&mv| mv.from() == from && position.target(mv) == target);
            let is_accepted = position.why_illegal(from, target).is_none();
            assert_eq!(is_accepted, is_legal, "{from:?} to {target:?}");
        }
    });
}

/// Returns every cell that the piece would reach on the empty board, and a sample of the whole board.
fn targets_worth_trying(position: &Position, from: Origin, pick: Index) -> Vec<Cell> {
    let variant = position.variant();
    let mut targets = Vec::new();
    if let Origin::Cell(cell) = from {
        let piece = position.moving_piece(from).unwrap();
        targets.extend(variant.reach(piece, cell, Modality::Both));
    }

    // Most cells are simply out of reach, so about four will do, evenly spaced from one of the first seven.
    let first_index = pick.index(7);
    let spacing = variant.board.cell_count() / 4;
    targets.extend(variant.board.cells().skip(first_index).step_by(spacing));
    targets
}

/// A *route* is the chain of steps along which a move is drawn and animated.
#[test]
fn every_move_has_a_connected_and_open_route() {
    let ply_interval = 10;
    check_every_nth_position(ply_interval, |position, _pick| {
        let legal_moves = position.legal_moves();
        for moves_of_one_piece in legal_moves.chunk_by(|a, b| a.from() == b.from()) {
            let Origin::Cell(from) = moves_of_one_piece[0].from() else {
                continue;
            };
            let routes_by_target = position.routes(from);
            for &mv in moves_of_one_piece {
                let target = position.target(mv);
                let route = &routes_by_target[&target];
                assert_route_is_connected(position.variant(), from, target, route);
                assert_route_is_open(position, from, route);
            }
        }
    });
}

/// Asserts that a route leads from `from` to `target` without a gap, by steps that the board has.
fn assert_route_is_connected(variant: &Variant, from: Cell, target: Cell, route: &[RouteSegment]) {
    assert_eq!(route.first().unwrap().from, from);
    assert_eq!(route.last().unwrap().to, target);
    for pair in route.windows(2) {
        assert_eq!(pair[0].to, pair[1].from);
    }
    for segment in route {
        assert!(follows_the_board(variant, segment));
    }
}

/// Returns whether leaving the segment's first cell in its direction does lead to its last, as it says.
fn follows_the_board(variant: &Variant, segment: &RouteSegment) -> bool {
    let end = Landing { cell: segment.to, direction: segment.arriving };
    if !variant.board.is_projected() {
        return single_step(variant, segment.from, segment.leaving).contains(&end);
    }

    // Seen from above, a piece passes no cell in particular, so one segment may cross several columns.
    (1..MAX_AXIS_LENGTH)
        .any(|distance| column_at_distance(variant, segment.from, segment.leaving, distance).contains(&end))
}

/// Asserts that the route of the piece on `from` passes over no other piece.
fn assert_route_is_open(position: &Position, from: Cell, route: &[RouteSegment]) {
    // The exception is a leap on a glued board, whose route is spelt out cell by cell.
    let variant = position.variant();
    let piece = position.piece_on(from).unwrap();
    if variant.board.has_seams() && is_leaper(variant, piece) {
        return;
    }

    for segment in &route[1..] {
        assert_eq!(position.piece_on(segment.from), None);
    }
}

/// Returns whether the piece has a step that goes further than one cell along some axis.
fn is_leaper(variant: &Variant, piece: Piece) -> bool {
    let rules = &variant.piece(piece.kind).move_rules;
    let mut steps = rules.iter().flat_map(|rule| &rule.vectors);
    steps.any(|step| step.iter().any(|length| length.abs() > 1))
}

/// A node of a game's tree, with the position that it must have.
struct KnownNode {
    id: NodeId,
    /// Worked out by playing on a copy of the parent's position, without the help of the game.
    position: Position,
}

/// Grows a random tree of moves and resignations, and jumps about in it.
#[test]
fn going_to_a_node_equals_playing_up_to_it() {
    // Each of the twenty steps takes two picks.
    check_with_random_picks(40, |variant, picks| {
        let mut game = Game::new(Position::start(variant));
        let mut nodes = vec![KnownNode { id: Game::ROOT, position: game.position().clone() }];

        for pair in picks.chunks(2) {
            let node_pick = pair[0];
            let action_pick = pair[1];

            // Four times in five, go on from a recent node, so that the tree grows deep as well as wide.
            let recent_nodes = &nodes[nodes.len().saturating_sub(4)..];
            let candidates = if action_pick.index(5) == 0 { &nodes } else { recent_nodes };
            let parent = node_pick.get(candidates);
            game.go_to(parent.id);
            assert!(*game.position() == parent.position);

            // One time in ten, a player resigns.
            let is_resignation = action_pick.index(10) == 9 && game.outcome().is_none();
            let child = if is_resignation {
                add_resignation(&mut game, &parent.position, node_pick)
            } else {
                add_move(&mut game, &parent.position, action_pick)
            };
            if let Some(child) = child {
                nodes.push(child);
            }
        }

        for node in nodes.iter().rev() {
            game.go_to(node.id);
            assert!(*game.position() == node.position);
        }
    });
}

/// Lets a random player resign in the game, whose current position is `position`. Returns the new node, or
/// `None` if the game does not allow it.
fn add_resignation(game: &mut Game, position: &Position, pick: Index) -> Option<KnownNode> {
    let players: Vec<Player> = position.remaining_players().collect();
    let player = *pick.get(&players);

    let mut expected = position.clone();
    expected.retire(player, Elimination::Resigned);
    let id = game.retire(player, Elimination::Resigned)?;
    Some(KnownNode { id, position: expected })
}

/// Plays a random move in the game, whose current position is `position`. Returns the new node, or `None` if
/// no move can be played.
fn add_move(game: &mut Game, position: &Position, pick: Index) -> Option<KnownNode> {
    let mv = pick_move(position, pick)?;
    let expected = fixtures::position_after_move(position, mv);
    let id = game.try_play(mv)?;
    Some(KnownNode { id, position: expected })
}
