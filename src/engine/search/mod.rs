//! The computer player's search: a principal variation search with iterative deepening, a quiescence
//! search and a transposition table (TT). The techniques bear the Chess Programming Wiki's names.
//!
//! The search always has two sides. One is the *root player*, who is to move in the position that is
//! searched. The other is the opponent or, among three players, both opponents together.
//!
//! [`SharedSearch::run`] is the entry point. It gives each thread a `Searcher`, and most files here add
//! methods to that type.
//!
//! | file | job |
//! | --- | --- |
//! | `shared` | starts the threads, holds what they share, and watches the limits |
//! | `searcher` | one thread's state, and the steps that every node takes |
//! | `score` | the scale of scores, and the alpha-beta window |
//! | `root` | iterative deepening, aspiration windows, and the choice among the root moves |
//! | `short_mates` | an exhaustive search for mates in one and two, ahead of the main search |
//! | `alpha_beta` | the principal variation search |
//! | `pruning` | which nodes and moves are left out |
//! | `depth` | reductions and extensions |
//! | `quiescence` | the search of captures beyond the horizon |
//! | `game_end` | the scores of wins, losses and draws |
//! | `three_player` | how two opponents act as one side |
//! | `move_picker` | hands out a node's moves in stages |
//! | `move_lists` | generates the moves of each stage |
//! | `move_ordering` | ranks the moves within a stage |
//! | `history` | the history heuristics and the correction history |
//! | `tt` | the transposition table |
//! | `skill` | the moves that a weak skill level overlooks |

mod alpha_beta;
mod depth;
mod game_end;
mod history;
mod move_lists;
mod move_ordering;
mod move_picker;
mod pruning;
mod quiescence;
mod root;
mod score;
mod searcher;
mod shared;
mod short_mates;
mod skill;
#[cfg(test)]
mod tests;
mod three_player;
pub(super) mod tt;

pub(super) use history::History;
pub(crate) use shared::MAX_THREADS;
pub(super) use shared::SharedSearch;
