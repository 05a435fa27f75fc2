//! Endgame tablebases: the distance to mate of every position with a few given pieces, on a cube of four or
//! five cells a side. The draws by repetition and by the fifty-move rule play no part.
//!
//! [`Tablebases`] is the entry point. It builds a table when asked to, and keeps it in memory and on disk.
//! A table belongs to the way its pieces move, so variants and colours whose pieces move alike share it.
//!
//! | file | job |
//! | --- | --- |
//! | `store` | [`Tablebases`]: builds, finds and probes the tables |
//! | `material` | the pieces of an ending, in the terms of one variant |
//! | `coverage` | which games the tables are right for, and the errors |
//! | `endgame` | an ending as bare geometry, which names its table |
//! | `movement` | how one piece of an ending moves |
//! | `table` | one finished table |
//! | `dtm` | the distance to mate, and its code of one byte |
//! | `index` | where a position lies in its table |
//! | `symmetry` | the symmetries of the cube that make a table smaller |
//! | `retrograde` | builds a table by retrograde analysis |
//! | `endgame_rules` | legality, moves and unmoves for that analysis |
//! | `blocker_table` | one piece's moves on a nearly empty board |
//! | `bitboard` | sets of cells |
//! | `cache` | the tables' files |
//! | `probe` | lets the computer player answer from a table instead of searching |
//! | `summary` | counts the wins of a whole table |
//! | `claims` | what Ferdinand Maack, who invented Raumschach, said of these endings |

mod bitboard;
mod blocker_table;
mod cache;
mod claims;
mod coverage;
mod dtm;
mod endgame;
mod endgame_rules;
mod index;
mod material;
mod movement;
pub(super) mod probe;
mod retrograde;
mod store;
mod summary;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use claims::claims;
pub(crate) use coverage::TablebaseError;
pub(crate) use dtm::Dtm;
pub(crate) use material::Material;
pub(crate) use store::Tablebases;
pub(crate) use summary::Summary;
