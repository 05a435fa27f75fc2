//! Tests of Alice chess in the window.
//!
//! The game has two chessboards, A and B. After each move the piece is *transferred* to the same square of
//! the other board, which must be empty. So a move has a *target* on one board, and ends on the other.

use bevy::prelude::*;

use super::harness::{Harness, computer, game_after, game_from, new_game, own_variant};
use crate::app::board::{BoardPiece, PieceCopy, ProjectedBoard};
use crate::app::platform::Redraw;
use crate::engine::SkillLevel;
use crate::notation::read_position;
use crate::rules::{Game, Player};

#[test]
fn the_second_board_is_a_step_up_from_the_first_and_hides_none_of_it() {
    let mut harness = Harness::with(new_game("alice"));

    for (width, height) in [(1920.0, 1080.0), (1280.0, 720.0)] {
        harness.resize(width, height);

        let on_board_a = harness.place_of_cell("Ad4");
        let on_board_b = harness.place_of_cell("Bd4");
        let offset = on_board_b - on_board_a;
        assert!(offset.x > 0.0, "{offset} at {width}");
        assert!(offset.y < 0.0, "{offset} at {width}");

        let (tiles_of_a, tiles_of_b) = harness.get::<ProjectedBoard>().tiles.split_at(64);
        for tile in tiles_of_a {
            assert!(
                !tiles_of_b.iter().any(|other| other.contains(tile.centre)),
                "{} at {width}",
                tile.centre
            );
        }
    }
}

#[test]
fn every_piece_has_a_twin_on_the_other_board() {
    // A twin is a faint copy of a piece, which shows that the same square of the other board is blocked.
    let mut harness = Harness::with(game_from("alice", "White: K Ae1, R Ba1. Black: K Bh8."));
    assert_eq!(cells_under::<PieceCopy>(&mut harness), ["Aa1", "Ah8", "Be1"]);

    // The rook ends on Aa5.
    harness.click_cells("Ba1 Ba5");
    assert_eq!(cells_under::<PieceCopy>(&mut harness), ["Ah8", "Be1", "Ba5"]);
}

#[test]
fn a_move_is_made_on_one_board_and_then_passes_through() {
    let mut harness = Harness::with(new_game("alice"));

    // The animation is watched for a second and a half, in steps of a hundredth.
    harness.get_mut::<Redraw>().fixed_step = Some(0.01);
    harness.play("Nf3");

    let mut knights_stops = Vec::new();
    for _ in 0..150 {
        harness.frames(1);
        let occupied_cells = cells_under::<BoardPiece>(&mut harness);
        knights_stops.extend(occupied_cells.into_iter().filter(|cell| cell.ends_with("f3")));
    }
    knights_stops.dedup();
    assert_eq!(knights_stops, ["Af3", "Bf3"]);
}

/// Returns the names of the cells on which an entity with the component `C` stands, in board order.
/// An entity that is on its way between two cells stands on none.
fn cells_under<C: Component>(harness: &mut Harness) -> Vec<String> {
    /// How near to the centre of a cell an entity must be to stand on it, in cells.
    const TOLERANCE: f32 = 0.02;

    let world = harness.app.world_mut();
    let mut transforms = world.query_filtered::<&GlobalTransform, With<C>>();
    let entity_positions: Vec<Vec3> = transforms.iter(world).map(GlobalTransform::translation).collect();

    let layout = harness.layout();
    let board = &layout.variant.board;
    let mut names = Vec::new();
    for cell in board.cells() {
        let centre = layout.poses[cell.index()].centre;
        if entity_positions.iter().any(|position| position.distance(centre) < TOLERANCE) {
            names.push(board.display_name(cell));
        }
    }
    names
}

#[test]
fn a_refused_move_says_why() {
    /// An illegal move, and the cell of the piece that forbids it, which the refusal must name.
    struct Case {
        position: &'static str,
        clicks: &'static str,
        culprit: &'static str,
    }
    let cases = [
        // The rook's transfer is blocked.
        Case { position: "White: K Ae1, R Aa1. Black: K Bh8, P Ba5.", clicks: "Aa1 Aa5", culprit: "Ba5" },
        // The pawn cannot capture a piece on the other board.
        Case { position: "White: K Ae1, P Ab7. Black: K Bh5, N Ba8.", clicks: "Ab7 Ba8", culprit: "Ba8" },
        // The king would be in check after its transfer.
        Case { position: "White: K Ae1, R Aa1. Black: K Bh8, R Bd8.", clicks: "Ae1 Ad1", culprit: "Bd8" },
        // The king would be in check before its transfer.
        Case { position: "White: K Ae1, R Aa1. Black: K Bh8, R Ad8.", clicks: "Ae1 Bd1", culprit: "Ad8" },
    ];

    for Case { position, clicks, culprit } in cases {
        let mut harness = Harness::with(game_from("alice", position));

        harness.click_cells(clicks);

        let refusal = harness.refusal();
        assert!(refusal.contains(culprit), "{clicks}: {refusal}");
        assert_eq!(harness.shown_moves(), "", "{clicks}");
    }
}

#[test]
fn the_computer_finds_the_fools_mate() {
    let mut harness = Harness::with(game_after("alice", "e4 d6 Bc4 Qxd2"));

    harness.set_seat(Player::White, computer(SkillLevel::CLUB));
    harness.until("the mate", |harness| !harness.ending().is_empty());

    let moves = harness.shown_moves();
    assert!(moves.ends_with("Bc4Ab5"), "{moves}");
}

#[test]
fn a_cell_that_is_one_moves_target_and_anothers_end_means_the_first() {
    // Levels C and D transfer to each other, and the rook can move up to either. So a click on one of them
    // could mean the move that aims there, or the move that ends there.
    let variant = own_variant(r#"(parent: "raumschach", transfer: {"C": "D", "D": "C"})"#);
    let position = read_position(&variant, "White: K Aa1, R Bc3. Black: K Ee5, P Ea4.").unwrap();

    for (clicks, rooks_end) in [("Bc3 Cc3", "Dc3"), ("Bc3 Dc3", "Cc3")] {
        let mut harness = Harness::with(Game::new(position.clone()));
        harness.click_cells(clicks);
        assert!(harness.has_piece_on(rooks_end), "{clicks}");
    }
}
