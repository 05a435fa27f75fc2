//! Move generation: which moves are legal, which cells are attacked, and why a move is refused.
//!
//! Where a piece goes is defined once, by the *reference walker*, which follows the piece's move
//! rules step by step. A rule is a *leap* (one step, as a knight takes) or a *ride* (a step that is
//! repeated until a piece is in the way, as a rook's is). For speed, the walker's answers are
//! compiled into tables of bitboards.
//!
//! The legal moves are then found in one of three ways. From the fastest to the most general:
//!
//! 1. `move_table` serves small, plain boards while no piece gives check or is pinned.
//! 2. `piece_moves` takes a piece's targets from the attack tables, and keeps the legal ones by the
//!    pins and check masks of `pins`.
//! 3. `legality` takes the moves from the walker, and tests the king's safety after each.
//!
//! | module | job |
//! | --- | --- |
//! | `legal_moves` | the entry points, which choose among the three ways |
//! | `pseudo_legal` | cheaper entry points for the search |
//! | `move_sink` | collects or counts the generated moves |
//! | `reference`, `walked_moves` | the reference walker, and the moves that it gives |
//! | `attack_tables`, `sliders` | the walker's answers as bitboards |
//! | `castling`, `drops`, `freezing`, `platform_moves` | one special rule each |
//! | `attacks` | which pieces attack a cell, and which moves may give check |
//! | `sight`, `route` | the cells that one piece reaches, and its path to each |
//! | `illegal_move` | the reason why a move is refused |
//! | `mating_material` | whether a player has the material to win at all |
//! | `perft` | counts move sequences, to test all of the above |

pub(super) mod attack_tables;
mod attacks;
pub(super) mod castling;
mod drops;
mod freezing;
pub(super) mod illegal_move;
mod legal_moves;
mod legality;
mod mating_material;
mod move_sink;
mod move_table;
mod perft;
mod piece_moves;
pub(super) mod pins;
mod platform_moves;
mod pseudo_legal;
mod reference;
pub(super) mod route;
mod sight;
mod sliders;
mod walked_moves;

pub(crate) use legal_moves::Scope;
