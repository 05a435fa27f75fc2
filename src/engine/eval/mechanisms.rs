//! Which of the engine's short cuts a variant's rules allow.
//!
//! Each short cut lists the [`Mechanism`]s that it is right for. So a new kind of rule takes the slow,
//! general path until it is added here.

use crate::rules::{Mechanism, Variant};

/// The mechanisms that leave [`has_plain_moves`] true.
const PLAIN_MOVES: &[Mechanism] = &[
    Mechanism::ThirdPlayer,
    Mechanism::TakeAll,
    Mechanism::Seams,
    Mechanism::Castling,
    Mechanism::DoubleStep,
    Mechanism::FirstMove,
];

/// The mechanisms, beyond [`PLAIN_MOVES`], that leave [`has_local_attacks`] true.
const LOCAL_ATTACKS: &[Mechanism] = &[
    Mechanism::Drops,
    Mechanism::Recruitment,
    Mechanism::BlockableLeap,
    Mechanism::BlockableDoubleStep,
    Mechanism::Region,
    Mechanism::Via,
    Mechanism::RemoteCapture,
    Mechanism::Transfer,
    Mechanism::MissingCells,
    Mechanism::ForcedCapture,
    Mechanism::Extinction,
];

/// Whether a pseudo-legal move is illegal only if the king steps into an attack or the piece is pinned.
pub(super) fn has_plain_moves(variant: &Variant) -> bool {
    variant.unsupported_mechanism(PLAIN_MOVES).is_none()
}

/// Whether what a piece attacks depends only on which cells are occupied. That is not so where pieces
/// freeze each other, for example.
pub(super) fn has_local_attacks(variant: &Variant) -> bool {
    let allowed = [PLAIN_MOVES, LOCAL_ATTACKS].concat();
    variant.unsupported_mechanism(&allowed).is_none()
}
