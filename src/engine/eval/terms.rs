//! The terms of the evaluation.
//!
//! A term has one or more *slots*, and each slot has a weight for the middle game and one for the endgame.
//! For example, [`PieceTerm::Hanging`] has one slot for when the piece's owner is to move and one for when
//! they are not. The [`slot`] module names the slots.
//!
//! Files of weights refer to a term by its name and to a slot by its position, so neither may change.

/// Defines an enum of terms, with the methods that say where each term's slots lie in one long list.
///
/// Each term gives its number of `slots`, and a `deviation`: how far the tuner may be expected to move its
/// weights from their generic values, in centipawns.
macro_rules! define_terms {
    (
        $(#[$enum_doc:meta])*
        enum $name:ident {
            $(
                $(#[$term_doc:meta])*
                $term:ident { slots: $slots:literal, deviation: $deviation:literal },
            )*
        }
    ) => {
        $(#[$enum_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum $name {
            $($(#[$term_doc])* $term,)*
        }

        impl $name {
            /// Every term, in the order of their slots.
            pub(super) const ALL: &[$name] = &[$($name::$term),*];
            /// The number of slots of all the terms together.
            pub(super) const TOTAL_SLOTS: usize = 0 $(+ $slots)*;

            const SLOT_COUNTS: [usize; $name::ALL.len()] = [$($slots),*];
            const FIRST_SLOTS: [usize; $name::ALL.len()] = first_slots($name::SLOT_COUNTS);
            const DEVIATIONS: [f32; $name::ALL.len()] = [$($deviation),*];

            /// Returns the term's name in a file of weights.
            pub(super) fn name(self) -> &'static str {
                match self {
                    $($name::$term => stringify!($term),)*
                }
            }

            /// Returns where the term's slots begin among those of all the terms.
            #[inline(always)]
            pub(super) fn first_slot(self) -> usize {
                $name::FIRST_SLOTS[self as usize]
            }

            #[inline(always)]
            pub(super) fn slot_count(self) -> usize {
                $name::SLOT_COUNTS[self as usize]
            }

            /// Returns how far the tuner may be expected to move the term's weights, in centipawns.
            pub(super) fn deviation(self) -> f32 {
                $name::DEVIATIONS[self as usize]
            }
        }
    };
}

define_terms! {
    /// A term that is counted once for each player.
    ///
    /// "By distance" means that the slot is the number of moves that the pawn needs to promote, less one.
    /// A pawn's *stop* is the next cell on its path to promotion, and the *king zone* is the cells that a
    /// king attacks.
    enum Term {
        /// The player is to move.
        Tempo { slots: 1, deviation: 15.0 },
        /// Every pawn, by distance.
        PawnAdvance { slots: 8, deviation: 20.0 },
        /// A pawn whose path no enemy pawn blocks or attacks, by distance.
        Passed { slots: 8, deviation: 30.0 },
        /// A pawn that would be passed but for one cell that an enemy pawn attacks, by distance.
        Candidate { slots: 4, deviation: 15.0 },
        /// A passed pawn whose stop is empty and not attacked, by distance.
        PassedFree { slots: 4, deviation: 30.0 },
        /// How far a passed pawn's own king is from its stop, by distance.
        PassedOwnKing { slots: 4, deviation: 8.0 },
        /// How far the enemy king is from a passed pawn's stop, by distance.
        PassedEnemyKing { slots: 4, deviation: 10.0 },
        /// A pawn whose stop another pawn guards, by distance.
        Phalanx { slots: 6, deviation: 12.0 },
        /// A passed pawn that the enemy king cannot catch, while the enemy has no officers.
        Unstoppable { slots: 1, deviation: 100.0 },
        /// A pawn that another pawn guards.
        Supported { slots: 1, deviation: 8.0 },
        /// A pawn with a pawn of its own side on its path.
        Doubled { slots: 1, deviation: 10.0 },
        /// A pawn that no pawn can ever guard, where it stands or anywhere on its path.
        Isolated { slots: 1, deviation: 10.0 },
        /// A pawn that is not isolated, but that no pawn can ever guard where it stands or on its stop.
        Backward { slots: 1, deviation: 8.0 },
        /// Each piece after the first that can be taken at a profit: with its owner to move, and waiting.
        Forked { slots: 2, deviation: 40.0 },
        /// Own pawns beside the king, own pawns two steps from it, enemy pawns within two steps, and own
        /// officers beside it.
        KingShelter { slots: 4, deviation: 12.0 },
        /// The cells from which the strongest kind of piece would check, in eighths of its usual mobility.
        KingExposure { slots: 1, deviation: 6.0 },
        /// The cells of the king zone that the enemy attacks, and those of them that only the king guards.
        KingZoneAttacked { slots: 2, deviation: 8.0 },
        /// The king has few flight cells. The slot is their number.
        KingFlights { slots: 4, deviation: 20.0 },
        /// The number of officers that attack the enemy's king zone, from one to six: first for a player
        /// without a major piece, then for one who has one.
        KingAttackers { slots: 12, deviation: 30.0 },
        /// A major piece can give a guarded check from beside the king: with its owner to move, and waiting.
        ContactCheck { slots: 2, deviation: 60.0 },
    }
}

define_terms! {
    /// A term that is counted for each piece. Every kind of piece has its own weights for it.
    enum PieceTerm {
        /// The piece's value, beyond the base value that follows from how it moves.
        Value { slots: 1, deviation: 25.0 },
        /// How central the piece stands, from -1 in a corner to 1 in the centre.
        Centre { slots: 1, deviation: 15.0 },
        /// The piece's file, counted from the edge inwards.
        File { slots: 4, deviation: 10.0 },
        /// The piece's rank, as its owner counts them. On a large board, neighbouring ranks share a slot.
        Rank { slots: 8, deviation: 12.0 },
        /// The piece's level, as its owner counts them.
        Level { slots: 8, deviation: 10.0 },
        /// The piece's safe cells as a share of the usual number, and the square root of that share.
        Mobility { slots: 2, deviation: 25.0 },
        /// The player has two or more of the kind, as in the bishop pair.
        Pair { slots: 1, deviation: 20.0 },
        /// Another of the player's pieces guards the piece.
        Guarded { slots: 1, deviation: 6.0 },
        /// A pawn guards the piece, and no enemy pawn can ever attack it.
        Outpost { slots: 1, deviation: 15.0 },
        /// A pawn on the piece's cell would find no pawn of its own side ahead; and no pawn at all.
        OpenFile { slots: 2, deviation: 12.0 },
        /// The piece is attacked and not guarded: with its owner to move, and waiting.
        Hanging { slots: 2, deviation: 20.0 },
        /// The piece is attacked by one of a cheaper class: with its owner to move, and waiting.
        Outranked { slots: 2, deviation: 25.0 },
        /// The piece's distance from its own king, and from the enemy's, less half the board's width.
        KingDistance { slots: 2, deviation: 5.0 },
        /// The cells of the enemy's king zone that the piece attacks; and, if there are any, the cells of
        /// that zone that the player attacks twice.
        KingAttack { slots: 2, deviation: 6.0 },
        /// The piece can check from a safe cell, with its owner to move, and waiting; or only from an
        /// attacked cell.
        Check { slots: 3, deviation: 25.0 },
    }
}

impl Term {
    /// Returns `slot`, or the term's last slot if it has too few. So distant pawns share the last slot.
    #[inline(always)]
    pub(super) fn capped_slot(self, slot: usize) -> usize {
        slot.min(self.slot_count() - 1)
    }
}

/// Returns where each term's slots begin, if terms with these numbers of slots are laid end to end.
const fn first_slots<const N: usize>(slot_counts: [usize; N]) -> [usize; N] {
    let mut first_slots = [0; N];
    // A `const fn` cannot use a `for` loop.
    let mut term = 1;
    while term < N {
        first_slots[term] = first_slots[term - 1] + slot_counts[term - 1];
        term += 1;
    }
    first_slots
}

/// Names for the slots within a term.
pub(super) mod slot {
    /// The slot of a term that has just one.
    pub(crate) const ONLY: usize = 0;

    /// In `Forked`, `ContactCheck`, `Hanging`, `Outranked` and `Check`: the piece's owner is to move.
    pub(crate) const OWNER_TO_MOVE: usize = 0;
    /// In `Forked`, `ContactCheck`, `Hanging`, `Outranked` and `Check`: another player is to move.
    pub(crate) const OWNER_WAITING: usize = 1;
    /// In `Check`: the defender attacks every cell from which the piece can check.
    pub(crate) const UNSAFE_CHECK: usize = 2;

    /// In `KingShelter`: the player's pawns in the king zone.
    pub(crate) const OWN_PAWNS_BESIDE: usize = 0;
    /// In `KingShelter`: the player's pawns just outside the king zone.
    pub(crate) const OWN_PAWNS_TWO_STEPS_AWAY: usize = 1;
    /// In `KingShelter`: enemy pawns within two steps of the king.
    pub(crate) const ENEMY_PAWNS_NEAR: usize = 2;
    /// In `KingShelter`: the player's other pieces in the king zone.
    pub(crate) const OWN_OFFICERS_BESIDE: usize = 3;

    /// In `KingZoneAttacked`: every cell of the zone that an enemy attacks.
    pub(crate) const ANY_ATTACKED_CELL: usize = 0;
    /// In `KingZoneAttacked`: the attacked cells that only the king guards.
    pub(crate) const GUARDED_BY_KING_ALONE: usize = 1;

    /// In `KingAttackers`: the first of the slots for a player who has no major piece.
    pub(crate) const ATTACKERS_WITHOUT_MAJOR: usize = 0;
    /// In `KingAttackers`: the first of the slots for a player who has a major piece.
    pub(crate) const ATTACKERS_WITH_MAJOR: usize = 6;

    /// In `Mobility`: the part that grows in step with the number of safe cells.
    pub(crate) const LINEAR: usize = 0;
    /// In `Mobility`: the part that grows with the square root of that number.
    pub(crate) const SQUARE_ROOT: usize = 1;

    /// In `OpenFile`: no pawn of the piece's own side stands ahead.
    pub(crate) const HALF_OPEN: usize = 0;
    /// In `OpenFile`: no pawn at all stands ahead.
    pub(crate) const FULLY_OPEN: usize = 1;

    /// In `KingDistance`: the distance from the piece's own king.
    pub(crate) const OWN_KING: usize = 0;
    /// In `KingDistance`: the distance from an enemy's king.
    pub(crate) const ENEMY_KING: usize = 1;

    /// In `KingAttack`: the cells of the enemy's king zone that the piece attacks.
    pub(crate) const ZONE_ATTACKED_BY_PIECE: usize = 0;
    /// In `KingAttack`: the cells of the enemy's king zone that the player attacks twice.
    pub(crate) const ZONE_ATTACKED_TWICE: usize = 1;
}
