//! Static evaluation: scoring a position without searching it.
//!
//! The score is a weighted sum of features, such as "a knight on an outpost". Each feature has one weight
//! for the middle game and one for the endgame, and the two sums are blended by the material that is left
//! (a tapered evaluation). All that the features know of a variant comes from its geometry, so the same
//! code plays every variant.
//!
//! Throughout this folder, an *officer* is a piece that is neither a pawn nor a king, and a *term* is a
//! family of features with one *slot* for each: the term `Passed` has a slot for each distance from
//! promotion. A const parameter `W` is the number of 64-bit words in a set of the board's cells.
//!
//! | files | job |
//! | --- | --- |
//! | `evaluator`, `kind_eval`, `score_tables` | what is worked out once for a variant and its weights |
//! | `geometry`, `pawn_paths`, `piece_values`, `mechanisms` | what follows from the board and the rules |
//! | `attack_map`, `side_map`, `attacked_cells`, `players` | who attacks what in one position |
//! | `static_eval` | the evaluation of one position |
//! | `terms`, `features`, `tally`, `tapered` | the features, and how they are counted and summed |
//! | `pawn_structure`, `pawn_table` | the features of the pawns alone, and their cache |
//! | `mop_up`, `scale_factor` | knowledge of endgames that has no weights |
//! | `see` | the material that a move or an exchange wins |
//! | `weights`, `weight_files`, `feature_vector` | the weights, their files, and the tuner's view |
//!
//! Whatever runs at every node of the search is `#[inline(always)]`, so that it is compiled for the
//! processor's best instructions: see [`crate::rules::cpu::with_cpu_features`].

mod attack_map;
mod attacked_cells;
mod evaluator;
mod feature_vector;
mod features;
mod geometry;
mod kind_eval;
mod mechanisms;
mod mop_up;
mod pawn_paths;
mod pawn_structure;
mod pawn_table;
mod piece_values;
mod players;
mod scale_factor;
mod score_tables;
mod see;
mod side_map;
mod static_eval;
mod tally;
mod tapered;
mod terms;
mod weight_files;
mod weights;

pub(crate) use attack_map::AttackMap;
pub(crate) use evaluator::Evaluator;
pub(crate) use feature_vector::FeatureVector;
pub(crate) use pawn_table::PawnTable;
pub(crate) use piece_values::{PAWN_VALUE, PieceClass};
pub(crate) use static_eval::EVAL_LIMIT;
pub(crate) use weight_files::weights_file;
pub(crate) use weights::Weights;
