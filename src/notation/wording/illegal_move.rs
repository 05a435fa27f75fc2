//! Says why a move is illegal, naming the pieces and cells that are to blame.
//!
//! A *platform* is a small board that the players can move, and a *plate* is a place where it can stand.

use crate::notation::write_move::{NotationStyle, cell_name};
use crate::rules::{Cell, IllegalMove, Kind, PlateId, Position, Variant};
use crate::text::join_in_words;

/// Puts the reason why a move is illegal in `position` into words.
///
/// The result is a clause in lower case: "that leaves the king to the unicorn on Dd5".
pub(crate) fn explain_illegal_move(position: &Position, reason: IllegalMove, style: NotationStyle) -> String {
    let variant = position.variant();
    let player = variant.player_name(position.turn());
    // What the variant calls a board that moves, such as "attack board".
    let platform = variant.platform_name();
    let kind_name = |kind: Kind| &variant.piece(kind).name;
    let plate_name = |plate: PlateId| &variant.board.plate(plate).name;
    let piece_on = |cell: Cell| describe_piece(position, cell, style);

    match reason {
        // Whose move it is.
        IllegalMove::GameOver => "the game is over".into(),
        IllegalMove::NoPiece(cell) => format!("there is no piece on {}", cell_name(variant, cell, style)),
        IllegalMove::PieceOfOtherPlayer(piece) => {
            let owner = variant.player_name(piece.owner);
            format!("that {} is {owner}'s, and it is {player}'s turn", kind_name(piece.kind))
        }

        // How the piece moves.
        IllegalMove::NotItsMove(piece) => format!("the {} does not move that way", kind_name(piece.kind)),
        IllegalMove::Blocked(cell) => format!("{} is in the way", piece_on(cell)),
        IllegalMove::Occupied(cell) => format!("{} is already there", piece_on(cell)),
        IllegalMove::MovesButCannotCapture(piece) => {
            format!("the {} cannot capture that way", kind_name(piece.kind))
        }
        IllegalMove::CapturesButCannotMove(piece) => {
            format!("the {} goes that way only to capture", kind_name(piece.kind))
        }
        IllegalMove::WithinColumn => {
            "a piece moves as seen from above, and so never straight up or down".into()
        }

        // What other pieces forbid.
        IllegalMove::LeavesKingInCheck(cell) => format!("that leaves the king to {}", piece_on(cell)),
        IllegalMove::Frozen(cell) => format!("a frozen piece cannot move, and {} freezes it", piece_on(cell)),
        IllegalMove::MustCapture(cell) => {
            format!("a player who can capture must, and {} can", piece_on(cell))
        }

        // The transfer of Alice Chess, by which a piece that has moved passes on to the other level.
        IllegalMove::TransferBlocked(cell) => {
            format!("a piece passes on only to an empty cell, and {} is there", piece_on(cell))
        }
        IllegalMove::UnsafeBeforeTransfer(cell) => {
            format!("the king must be safe before it passes on, and {} attacks that cell", piece_on(cell))
        }
        IllegalMove::UnsafeAfterTransfer(cell) => {
            format!("once the piece has passed on, that leaves the king to {}", piece_on(cell))
        }

        // Castling.
        IllegalMove::CastlingRightLost => "castling needs a king and a rook that have never moved".into(),
        IllegalMove::CastlingUnderAttack(cell) => {
            format!("the king cannot castle out of or through an attack by {}", piece_on(cell))
        }
        IllegalMove::CastlingTooEarly => {
            format!("castling is barred before move {}", variant.game_rules.first_castling_round)
        }

        // Placing a piece from the reserve.
        IllegalMove::NotInReserve(kind) => format!("{player} has no {} in reserve", kind_name(kind)),
        IllegalMove::KingNotPlaced => "the king must be placed first".into(),
        IllegalMove::PlacementChecks => "a placement may not give check".into(),
        IllegalMove::PlacementPromotes => "a pawn may not be placed where it would promote".into(),

        // Moving a platform.
        IllegalMove::VacantCell(cell) => {
            format!("there is no {platform} to give the cell {}", cell_name(variant, cell, style))
        }
        IllegalMove::NoPlatform(plate) => format!("there is no {platform} on {}", plate_name(plate)),
        IllegalMove::PlatformCrowded => format!("the {platform} moves only with at most one piece on it"),
        IllegalMove::PlatformOfOtherPlayer(mover) => format!(
            "that {platform} is {}'s to move: it goes with its passenger's side, or with its owner if empty",
            variant.player_name(mover)
        ),
        IllegalMove::PlatformOutOfReach(plate) => describe_platform_reach(variant, plate),
        IllegalMove::PlateTaken(plate) => format!("another {platform} is already on {}", plate_name(plate)),
        IllegalMove::PlatformBackward => format!("the {platform} may go backward only when it is empty"),
    }
}

/// Names the piece on a cell: "the unicorn on Bb1". For an empty cell this is "the piece on Bb1".
pub(crate) fn describe_piece(position: &Position, cell: Cell, style: NotationStyle) -> String {
    let variant = position.variant();
    let name = match position.piece_on(cell) {
        Some(piece) => &variant.piece(piece.kind).name,
        None => "piece",
    };
    format!("the {name} on {}", cell_name(variant, cell, style))
}

/// Says to which plates a platform can go from the plate `from`.
fn describe_platform_reach(variant: &Variant, from: PlateId) -> String {
    let platform = variant.platform_name();
    let origin = &variant.board.plate(from).name;
    let plate_names = variant.platform_moves(from).iter().map(|&to| variant.board.plate(to).name.clone());
    let destinations = join_in_words(plate_names, "or");

    if destinations.is_empty() {
        return format!("the {platform} cannot leave {origin}");
    }
    format!("from {origin} the {platform} goes only to {destinations}")
}
