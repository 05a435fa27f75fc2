//! The tabulated move generator against the plain walker, on boards of every width.

use std::collections::HashSet;

use super::*;

/// Each tries some other way of following a ride, or some other width of set.
const ODD_ONES: [&str; 11] = [
    r#"(parent: "raumschach", pieces: {"N": (moves: [(ride: (2, 1, 0))]), "R": (moves: [(like: "rook", range: 2)])})"#,
    r#"(parent: "raumschach", size: (5, 6, 6), recruit: true, pieces: {"Q": (moves: [(like: "queen", range: 3)])})"#,
    r#"(parent: "raumschach", size: (5, 12, 12))"#,
    r#"(parent: "raumschach", size: (5, 15, 15))"#,
    r#"(parent: "three-klein", pieces: {"N": (moves: [(ride: (2, 1))]), "B": (moves: [(like: "bishop", range: 5)])})"#,
    r#"(parent: "three-closed-ranks", pieces: {"N": (moves: [(leap: (2, 1), blockable: true)])})"#,
    r#"(parent: "cylinder", pieces: {"K": (moves: [(like: "queen", range: 2)])})"#,
    r#"(parent: "chess", pieces: {"R": (moves: [(steps: [(0, 1), (1, 0), (1, -1)], range: 7)])})"#,
    r#"(parent: "chess")"#,
    r#"(parent: "chess", pieces: {"K": (moves: [(like: "queen", range: 2)]), "N": (moves: [(ride: (2, 1))])})"#,
    r#"(parent: "chess", size: (8, 10), pieces: {"R": (moves: [(like: "rook", only: Move), (like: "bishop", only: Capture)])})"#,
];

/// Every piece's moves and every placement, each tried on the board. Castling and platforms have no tables.
pub(super) fn walked(position: &Position) -> HashSet<Move> {
    let (variant, mut moves) = (position.variant(), Vec::new());
    let king_first = variant.king().filter(|_| position.must_place_king());
    for (from, piece) in position.pieces().filter(|&(from, piece)| {
        piece.owner == position.turn() && king_first.is_none() && position.freezer_of(from).is_none()
    }) {
        position.push_piece_moves(from, piece, &mut moves);
    }
    moves.extend(position.castlings());
    moves.extend(position.legal_moves().into_iter().filter(|mv| mv.is(MoveType::Platform)));
    for (kind, _) in
        position.reserve(position.turn()).filter(|&(kind, _)| king_first.is_none_or(|king| king == kind))
    {
        let open = |&to: &Cell| {
            position.piece_on(to).is_none()
                && position.has_cell(to)
                && !position.promotes(Piece::new(position.turn(), kind), to)
                && !position.drop_gives_check(kind, to)
        };
        moves.extend(variant.board.cells().filter(open).map(|to| Move::plain(Origin::Reserve(kind), to)));
    }
    moves.retain(|&mv| position.test_move(mv).is_ok());
    let captures = |&mv: &Move| position.captured_by(mv).is_some();
    let is_forced = variant.game_rules.forced_capture && moves.iter().any(captures);
    moves.into_iter().filter(|mv| !is_forced || captures(mv)).collect()
}

#[test]
fn listing_counting_and_walking_give_the_same_moves() {
    let shipped =
        ["raumschach", "kogbetliantz", "tabula-rasa recruit=on", "three-torus ending=last-standing"];
    let variants =
        shipped.map(variant).into_iter().chain(ODD_ONES.map(written)).chain([written(EVERY_FIELD)]);
    for (number, variant) in (0..).zip(variants) {
        let mut position = Position::start(&variant);
        for ply in 0..300 {
            let all = position.legal_moves();
            if all.is_empty() {
                position = Position::start(&variant);
                continue;
            }
            let expected = walked(&position);
            assert_eq!(all.iter().copied().collect::<HashSet<_>>(), expected, "variant {number}, ply {ply}");
            assert_eq!((all.len(), position.count_moves() as usize), (expected.len(), expected.len()));

            let mut gains = Vec::new();
            position.push_legal_moves(Scope::Tactical, &mut gains);
            let gaining = |mv: &Move| mv.promotion().is_some() || position.captured_by(*mv).is_some();
            assert_eq!(gains, all.iter().copied().filter(gaining).collect::<Vec<_>>());

            // Checks are where generators go wrong, so every other move is one if it can be.
            let checks = |&mv: &Move| {
                let mut next = position.clone();
                next.play_unchecked(mv);
                next.in_check(next.turn())
            };
            let roll = mix(number << 32 | ply) as usize;
            let mut from_roll = all.iter().copied().cycle().skip(roll % all.len()).take(all.len());
            let check = if roll >> 20 & 1 == 0 { from_roll.find(checks) } else { None };
            position.play_unchecked(check.unwrap_or(all[roll % all.len()]));
        }
    }
}

#[test]
fn a_step_on_a_lattice_ends_where_its_coordinates_say() {
    for size in ["(26, 26)", "(26, 6, 26)", "(2, 26, 3, 26)"] {
        let variant = written(&format!(r#"(parent: "basic", size: {size}, reserve: "K")"#));
        let (board, mut rng) = (&variant.board, crate::fixtures::SeededRng::new(3));
        for cell in board.cells() {
            let vector = [0; 4].map(|_| rng.pick(&[0, 0, 0, 0, 1, -1, 2, -5, 25, -25]));
            assert_eq!(variant.steps.ends(cell, vector), [board.shifted(cell, vector), None]);
        }
    }
}
