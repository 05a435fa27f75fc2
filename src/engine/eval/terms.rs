//! The features of a position that the evaluation counts, and what each is worth.

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident = $weight:expr,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(in crate::engine) enum Term {
            $($(#[$doc])* $name,)*
        }

        #[cfg(test)]
        impl Term {
            pub(in crate::engine) const ALL: [Term; TERMS] = [$(Term::$name),*];
        }

        pub(in crate::engine) const TERMS: usize = [$(Term::$name),*].len();
        /// In centipawns for each [`UNIT`] that is counted.
        pub(in crate::engine) const WEIGHTS: [i32; TERMS] = [$($weight),*];
    };
}

/// One whole occurrence of a feature.
pub(in crate::engine) const UNIT: i32 = 256;

terms! {
    Tempo = 15,
    /// Safe cells beyond the usual number.
    LightMobility = 5,
    HeavyMobility = 3,
    LightCentre = 15,
    HeavyCentre = 5,
    /// An officer that another piece guards.
    Guarded = 5,
    PawnGuarded = 4,
    PawnCentre = 5,
    /// Grows as the way to promotion shrinks.
    PawnAdvance = 100,
    /// The same, as the enemy's officers leave the board.
    PawnRace = 300,
    /// A piece that can be taken at a profit, when its owner is on move and when he is not.
    Threatened = -15,
    ThreatenedWaiting = -40,
    /// Each one after the first, since only one can be saved.
    Forked = -60,
    /// These count in full while the enemy has all his officers.
    KingCentre = -40,
    KingShelter = 4,
    /// Cells beside the king that the enemy attacks, and those of them that only the king guards.
    KingPressed = -3,
    KingWeak = -8,
    /// Grows with the square of the number of pieces that bear on those cells.
    KingBesieged = -5,
    /// Cells where a heavy piece could check unharmed, from afar and from beside the king.
    SafeCheck = -8,
    ContactCheck = -60,
    /// This one counts as the enemy's officers leave the board.
    KingActive = 20,
    /// The rest count against a player who is far behind and has little left.
    PreyCentre = 80,
    PreyFlights = 8,
    PreyFromKing = 25,
    PreyFromOfficers = 6,
}

/// One player's features.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Tally {
    pub counts: [i32; TERMS],
    /// On the board and in reserve.
    pub material: i32,
    /// The officers' part of that.
    pub force: i32,
}

impl Tally {
    #[inline(always)]
    pub(super) fn add(&mut self, term: Term, amount: i32) {
        self.counts[term as usize] += amount;
    }

    #[inline(always)]
    pub(super) fn total(&self, weights: &[i32; TERMS]) -> i32 {
        let (mut sum, mut term) = (0, 0);
        while term < TERMS {
            sum += i64::from(self.counts[term]) * i64::from(weights[term]);
            term += 1;
        }
        self.material + (sum / i64::from(UNIT)) as i32
    }
}
