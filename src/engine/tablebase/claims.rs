//! What Ferdinand Maack, who invented Raumschach, wrote in 1919 about mating a lone king on the Five-Board,
//! his cube of five cells a side. The museum sets these claims beside what the tables prove.

/// Maack's verdict on one set of pieces against a lone king.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    /// The attacking pieces in words, such as "King and queen".
    pub force: &'static str,
    /// The ending as [`Material::parse`](super::Material::parse) reads it. Parsing fails if it is too
    /// large for a table.
    pub material: &'static str,
    /// What Maack says that these pieces do, such as "always win".
    pub verdict: &'static str,
}

/// Returns all of Maack's claims.
pub(crate) fn claims() -> &'static [Claim] {
    &[
        Claim { force: "King and queen", material: "KQ-K", verdict: "always win" },
        Claim { force: "King and two bishops", material: "KBB-K", verdict: "always win" },
        Claim { force: "King and pawn", material: "KP-K", verdict: "win if the pawn can become a queen" },
        Claim { force: "King and two rooks", material: "KRR-K", verdict: "win in certain positions" },
        Claim { force: "King and rook", material: "KR-K", verdict: "never win" },
        Claim { force: "King, rook and bishop", material: "KRB-K", verdict: "never win" },
        Claim { force: "King and four unicorns", material: "KUUUU-K", verdict: "never win" },
        Claim { force: "King and two knights", material: "KNN-K", verdict: "need further study" },
    ]
}
