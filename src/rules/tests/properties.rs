//! What must hold in every position, tried on seeded random games of every variant and choice.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::Index;

use super::*;

pub(super) fn every_variant() -> Vec<Arc<Variant>> {
    let shipped = built_in_ids().into_iter().map(variant);
    let others = [
        written(EVERY_FIELD),
        written(STACKED_FIELDS),
        written(r#"(parent: "cylinder", seams: {"ranks": [("left a", "right h 8-1")]})"#),
        written(
            r#"(parent: "four-board", recruit: true, pieces: {
                "N": (moves: [(leap: (2, 1, 0), blockable: true)]),
                "R": (moves: [(ride: (1, 0, 0), only: Move), (leap: (2, 0, 0), only: Capture)]),
            })"#,
        ),
    ];
    let mut variants = Vec::new();
    for base in shipped.chain(others) {
        for option in &base.options {
            for (_, choice) in option.choices.iter().enumerate().filter(|&(index, _)| index != option.chosen)
            {
                variants.push(base.definition.build(&[(option.key.clone(), choice.key.clone())]).unwrap());
            }
        }
        variants.push(base);
    }
    variants.iter().for_each(|variant| variant.compile_tables());
    variants
}

/// Runs `check` on two lists of picks for each variant.
fn for_picks(length: usize, check: impl Fn(&Arc<Variant>, &[Index])) {
    for (seed, variant) in (0..).zip(every_variant()) {
        let result = seeded(seed, 2).run(&prop::collection::vec(any::<Index>(), length), |picks| {
            check(&variant, &picks);
            Ok(())
        });
        if let Err(error) = result {
            panic!("{} {:?}: {error}", variant.id(), variant.choices());
        }
    }
}

/// Half of the time a capture, promotion or special move, since chance alone finds few.
fn pick_move(position: &Position, pick: Index) -> Option<Move> {
    let all = position.legal_moves();
    let is_rare = |mv: &Move| {
        !(mv.is(MoveType::Normal) || mv.is(MoveType::Drop))
            || mv.promotion().is_some()
            || position.captured_by(*mv).is_some()
    };
    let rare: Vec<_> = all.iter().copied().filter(is_rare).collect();
    let moves = if rare.is_empty() || pick.index(1000).is_multiple_of(2) { all } else { rare };
    (!moves.is_empty()).then(|| *pick.get(&moves))
}

/// Runs `check` on every `stride`th position of the games, with the pick that leads on from it.
fn for_positions(stride: usize, check: impl Fn(&Position, Index)) {
    for_picks(120, |variant, picks| {
        let mut position = Position::start(variant);
        for (ply, &pick) in picks.iter().enumerate() {
            if ply % stride == 0 {
                check(&position, pick);
            }
            let Some(mv) = pick_move(&position, pick) else { return check(&position, pick) };
            position.play_unchecked(mv);
        }
    });
}

/// Where one step leads. Seen from above, that is every cell of a column, and `distance` columns are crossed at once.
fn steps_from(variant: &Variant, cell: Cell, vector: Vector, distance: i32) -> Vec<(Cell, Vector)> {
    let board = &variant.board;
    if !board.is_projected() {
        return board.step(cell, vector).into_iter().flatten().collect();
    }
    let along = |cell: Cell, axis: usize| i32::from(board.place(cell).at[axis]);
    let is_there = |&to: &Cell| {
        (0..2).all(|axis| along(to, axis) - along(cell, axis) == i32::from(vector[axis]) * distance)
    };
    board.cells().filter(is_there).map(|to| (to, vector)).collect()
}

/// Where a move rule leads, from the board's graph alone and none of the compiled tables.
fn landings(position: &Position, from: Cell, piece: Piece, move_rule: &MoveRule) -> Vec<Cell> {
    let (variant, mut found) = (position.variant(), Vec::new());
    let (army, is_empty) =
        (variant.army(piece.owner), |hop: &(Cell, Vector)| position.piece_on(hop.0).is_none());
    let turned = |vector: &Vector| army.facing[from.index()].turn(*vector);
    let is_open = |vector| steps_from(variant, from, vector, 1).iter().all(is_empty);
    if !army.is_within(&move_rule.from, from) || !move_rule.via.iter().map(turned).all(is_open) {
        return found;
    }
    found.extend(variant.board.cells().filter(|_| move_rule.jump));
    // The only blockable leap here is the knight's.
    for vector in
        move_rule.vectors.iter().map(turned).filter(|v| !move_rule.blockable || is_open(v.map(|c| c / 2)))
    {
        let (mut seen, mut front) = (Vec::new(), vec![(from, vector)]);
        for distance in 1..=i32::from(move_rule.range) {
            if variant.board.is_projected() {
                let column = steps_from(variant, from, vector, distance);
                seen.extend(&column);
                if distance > 26 || !column.iter().all(is_empty) {
                    break;
                }
                continue;
            }
            let hops = front.iter().flat_map(|&(cell, v)| steps_from(variant, cell, v, 1));
            front = hops.filter(|hop| !seen.contains(hop)).collect();
            seen.extend(front.iter().copied());
            front.retain(is_empty);
            if front.is_empty() {
                break;
            }
        }
        found.extend(seen.into_iter().map(|(cell, _)| cell));
    }
    found.retain(|&cell| cell != from && position.has_cell(cell) && army.is_within(&move_rule.to, cell));
    found
}

fn is_frozen(position: &Position, cell: Cell, piece: Piece) -> bool {
    let variant = position.variant();
    position.pieces().filter(|(_, other)| other.owner != piece.owner).any(|(from, other)| {
        let facing = variant.army(other.owner).facing[from.index()];
        let mut offsets = variant.piece(other.kind).freezes.iter();
        offsets
            .any(|&offset| steps_from(variant, from, facing.turn(offset), 1).iter().any(|hop| hop.0 == cell))
    })
}

/// `but` is the purpose to leave out.
fn reached(position: &Position, from: Cell, piece: Piece, but: Modality) -> Vec<Cell> {
    let move_rules = position.variant().piece(piece.kind).move_rules.iter();
    let move_rules = move_rules.filter(|move_rule| move_rule.open_to(piece) && move_rule.modality != but);
    let is_free = !position.variant().has_freezing || !is_frozen(position, from, piece);
    move_rules.filter(|_| is_free).flat_map(|move_rule| landings(position, from, piece, move_rule)).collect()
}

/// Looks forward from every enemy piece. Who is out is taken from `before`.
fn king_is_attacked(position: &Position, player: Player, before: &Position) -> bool {
    let is_king = |piece: Piece| piece.owner == player && position.variant().piece(piece.kind).royal;
    let Some((king, _)) = position.pieces().find(|&(_, piece)| is_king(piece)) else { return false };
    let mut enemies =
        position.pieces().filter(|(_, piece)| piece.owner != player && !before.is_out(piece.owner));
    enemies.any(|(from, piece)| reached(position, from, piece, Modality::Move).contains(&king))
}

#[test]
fn undo_restores_the_position_and_its_key() {
    for_positions(1, |position, pick| {
        let Some(mv) = pick_move(position, pick) else { return };
        let mut played = position.clone();
        let undo = played.play_unchecked(mv);
        assert_ne!(played.key(), position.key());
        played.undo(&undo);
        assert!(played == *position && played.key() == position.key());
    });
}

#[test]
fn a_position_from_play_equals_the_same_one_set_up_afresh() {
    for_positions(1, |position, _| {
        let fresh = position.to_setup().check(position.variant()).unwrap();
        assert_eq!((fresh.state, fresh.key()), (position.state, position.key()));
        assert_eq!(fresh.cells, position.cells);
    });
}

#[test]
fn no_move_leaves_the_mover_in_check() {
    for_positions(1, |position, pick| {
        let mover = position.turn();
        assert_eq!(position.in_check(mover), king_is_attacked(position, mover, position));
        let Some(mv) = pick_move(position, pick) else { return };
        let mut after = position.clone();
        after.play_unchecked(mv);
        // A mated king that leaves the board can uncover the mover's, through no fault of the move.
        let mated = after
            .eliminations()
            .skip(position.eliminations().count())
            .any(|(_, e)| matches!(e, Elimination::Mated { .. }));
        assert!(mated || !king_is_attacked(&after, mover, position));
    });
}

#[test]
fn a_piece_has_exactly_the_moves_that_a_forward_search_finds_safe() {
    for_positions(5, |position, pick| {
        let own: Vec<_> = position.pieces().filter(|(_, piece)| piece.owner == position.turn()).collect();
        if own.is_empty() || position.is_decided() {
            return;
        }
        let &(from, piece) = pick.get(&own);
        let mut expected = reached(position, from, piece, Modality::Capture);
        expected.retain(|&to| position.piece_on(to).is_none());
        let is_enemy = |&to: &Cell| position.piece_on(to).is_some_and(|other| other.owner != piece.owner);
        expected.extend(reached(position, from, piece, Modality::Move).into_iter().filter(is_enemy));
        if position.must_capture() {
            expected.retain(is_enemy);
        }
        let move_rules = &position.variant().piece(piece.kind).move_rules;
        let remote = move_rules.iter().filter(|move_rule| move_rule.remote);
        let struck: Vec<_> =
            remote.flat_map(|move_rule| landings(position, from, piece, move_rule)).collect();
        let is_safe = |&to: &Cell| {
            let is_safe_on = |end: Cell| {
                let mut after = position.clone();
                (after.cells[from.index()], after.cells[to.index()]) = (None, None);
                after.cells[end.index()] = Some(piece);
                !king_is_attacked(&after, piece.owner, position)
            };
            let Some(end) = position.variant().transfer(to) else {
                return is_safe_on(if struck.contains(&to) { from } else { to });
            };
            position.piece_on(end).is_none()
                && is_safe_on(end)
                && (position.king(piece.owner) != Some(from) || is_safe_on(to))
        };
        let plain = position
            .legal_moves()
            .into_iter()
            .filter(|mv| mv.is(MoveType::Normal) || mv.is(MoveType::Remote));
        let found: HashSet<_> =
            plain.filter(|mv| mv.from() == Origin::Cell(from)).map(|mv| position.target(mv)).collect();
        assert_eq!(found, expected.into_iter().filter(is_safe).collect());
    });
}

#[test]
fn exactly_the_illegal_moves_are_refused() {
    for_positions(10, |position, pick| {
        let (variant, legal) = (position.variant(), position.legal_moves());
        let own = position.pieces().filter(|(_, piece)| piece.owner == position.turn());
        let mut origins: Vec<_> = own.map(|(cell, _)| Origin::Cell(cell)).collect();
        origins.extend(variant.kinds().take(2).map(Origin::Reserve));
        let from = *pick.get(&origins);
        // Most cells are simply out of reach, so a few of those will do.
        let near = from.cell().map(|cell| variant.reach(position.mover(from).unwrap(), cell, Modality::Both));
        let far = variant.board.cells().skip(pick.index(7)).step_by(variant.board.cell_count() / 4);
        for to in near.into_iter().flatten().chain(far) {
            let is_legal = legal.iter().any(|&mv| (mv.from(), position.target(mv)) == (from, to));
            assert_eq!(position.why_illegal(from, to).is_none(), is_legal, "{from:?} to {to:?}");
        }
    });
}

fn assert_route_is_sound(position: &Position, from: Cell, to: Cell, route: &[RouteSegment]) {
    let (variant, piece) = (position.variant(), position.piece_on(from).unwrap());
    assert_eq!((route[0].from, route[route.len() - 1].to), (from, to));
    assert!(route.windows(2).all(|pair| pair[0].to == pair[1].from));
    for leg in route {
        let mut distances = 1..if variant.board.is_projected() { 26 } else { 2 };
        assert!(
            distances
                .any(|n| steps_from(variant, leg.from, leg.leaving, n).contains(&(leg.to, leg.arriving)))
        );
    }
    // Only a leap that is spelt out on a glued board may pass over pieces.
    let is_long = |vector: &Vector| vector.iter().any(|c| c.abs() > 1);
    let leaps =
        variant.piece(piece.kind).move_rules.iter().any(|move_rule| move_rule.vectors.iter().any(is_long));
    if !(leaps && variant.board.has_seams()) {
        assert!(route[1..].iter().all(|leg| position.piece_on(leg.from).is_none()));
    }
}

#[test]
fn every_move_has_a_connected_and_open_route() {
    for_positions(10, |position, _| {
        for moves in position.legal_moves().chunk_by(|a, b| a.from() == b.from()) {
            let Origin::Cell(from) = moves[0].from() else { continue };
            let routes = position.routes(from);
            for to in moves.iter().map(|&mv| position.target(mv)) {
                assert_route_is_sound(position, from, to, &routes[&to]);
            }
        }
    });
}

#[test]
fn going_to_a_node_equals_playing_up_to_it() {
    for_picks(40, |variant, picks| {
        let mut game = Game::new(Position::start(variant));
        let mut nodes = vec![(Game::ROOT, game.position().clone())];
        for pair in picks.chunks(2) {
            // Mostly a recent node, so that the tree grows deep as well as wide.
            let recent = &nodes[nodes.len().saturating_sub(4)..];
            let (node, expected) = pair[0].get(if pair[1].index(5) == 0 { &nodes } else { recent });
            game.go_to(*node);
            assert!(game.position() == expected);
            let mut replayed = expected.clone();
            let next = if pair[1].index(10) == 9 && game.outcome().is_none() {
                let player = *pair[0].get(&replayed.players_in().collect::<Vec<_>>());
                replayed.retire(player, Elimination::Resigned);
                game.retire(player, Elimination::Resigned)
            } else {
                let Some(mv) = pick_move(&replayed, pair[1]) else { continue };
                replayed.play_unchecked(mv);
                game.try_play(mv)
            };
            nodes.extend(next.map(|node| (node, replayed)));
        }
        for (node, expected) in nodes.iter().rev() {
            game.go_to(*node);
            assert!(game.position() == expected);
        }
    });
}
