//! Picks the motif of a line, and recognises the simpler ones: a mate, a winning capture and a promotion.

use super::attacks::shielded_pieces;
use super::played_line::PlayedLine;
use super::prepared_capture::find_prepared_capture;
use super::{FoundMotif, Motif};
use crate::aids::{Pawns, attackers_and_defenders, legal_capturers, wins_exchange};
use crate::engine::Score;
use crate::rules::{Cell, Outcome, Player};

/// The most moves that a pawn may take to promote, for its run to count as the point of a line.
const LONGEST_PAWN_RUN: usize = 3;

/// Recognises a line that wins the game. `score` is the engine's score of the line.
pub(super) fn find_mate(line: &PlayedLine, score: Score) -> Option<FoundMotif> {
    let Score::Mates(moves @ 1..) = score else {
        return None;
    };
    let motif = Motif::Mate(moves);

    if line.start().remaining_players().count() == 2 {
        let opponent = line.start().next_after(line.player);
        return Some(FoundMotif { motif, victim: opponent });
    }

    // Among three players, a score does not say who is mated, so the line has to show it.
    let end = line.positions.last()?;
    match end.outcome()? {
        Outcome::Win { winner, loser, .. } if winner == line.player => {
            Some(FoundMotif { motif, victim: loser })
        }
        _ => None,
    }
}

/// Returns the motif of a line that wins material. If several fit, the first one tried here is named.
pub(super) fn find_material_motif(line: &PlayedLine) -> Option<FoundMotif> {
    /// Allows only a promotion on the first move.
    const AT_ONCE: usize = 1;

    find_promotion(line, AT_ONCE)
        .or_else(|| find_prepared_capture(line))
        .or_else(|| find_winning_capture(line))
        .or_else(|| find_promotion(line, LONGEST_PAWN_RUN))
}

/// Recognises a first move that is a capture and wins material by itself.
fn find_winning_capture(line: &PlayedLine) -> Option<FoundMotif> {
    let capture = line.first_move();
    let victim = line.start().captured_by(capture)?.owner;
    let capturer = line.moved_piece_cell()?;

    let motif = if can_be_taken_back(line, capturer) {
        if !wins_exchange(line.start(), capture) {
            return None;
        }
        Motif::Exchange
    } else {
        find_pinned_defender(line, capturer, victim).unwrap_or(Motif::Hanging)
    };
    Some(FoundMotif { motif, victim })
}

/// Returns whether any opponent could legally take the piece on `capturer`, after the first move.
fn can_be_taken_back(line: &PlayedLine, capturer: Cell) -> bool {
    let position = line.after_first_move();
    let mut opponents = position.remaining_players().filter(|&other| other != line.player);
    opponents.any(|opponent| !legal_capturers(position, opponent, capturer).is_empty())
}

/// Looks for a piece that attacks the one on `capturer` after the first move, but cannot take it because it
/// is pinned to the king of `victim`.
fn find_pinned_defender(line: &PlayedLine, capturer: Cell, victim: Player) -> Option<Motif> {
    let position = line.after_first_move();
    let king = position.king(victim)?;
    // In check, it may be the check and not a pin that forbids taking back.
    if position.in_check(victim) {
        return None;
    }

    // The pieces that attack the capturer are those that defended what it took.
    for defender in attackers_and_defenders(position, capturer, None).attackers {
        for pinner in line.own_cells() {
            if pinner != capturer && shielded_pieces(position, pinner, defender).contains(&king) {
                return Some(Motif::PinnedDefender { defender, pinner });
            }
        }
    }
    None
}

/// Recognises a piece that makes all of the player's moves until it promotes, within `max_moves` moves, and
/// so wins material.
fn find_promotion(line: &PlayedLine, max_moves: usize) -> Option<FoundMotif> {
    let mut runner = line.first_move().from().cell()?;
    for ply in line.own_plies().take(max_moves) {
        let mv = line.moves[ply];
        if mv.from().cell() != Some(runner) {
            return None;
        }
        runner = mv.to();

        if mv.promotion().is_some() {
            if line.gain_after(ply + 1) <= Pawns::ZERO {
                return None;
            }
            let next_player = line.start().next_after(line.player);
            return Some(FoundMotif { motif: Motif::Promotion(runner), victim: next_player });
        }
    }
    None
}
