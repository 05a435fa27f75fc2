//! What the tests of the rules are written with.
//!
//! A typical test sets up a game, plays some moves, and compares names of cells or moves:
//!
//! ```text
//! #[test]
//! fn a_rook_on_the_seventh_rank_confines_the_king() {
//!     let game = game_from_position("chess", "White: K e1, R a1. Black: K h8.").after("a1a7");
//!     assert_eq!(letter_on(&game, "a7"), Some('R'));
//!     assert_eq!(legal_move_names(&game), name_set("Ah8Ag8"));
//!     assert_eq!(game.outcome(), None);
//! }
//! ```
//!
//! # How things are written
//!
//! - A **variant name** is the id of a built-in variant and then any choices: `five-board setup=a`.
//! - A **position** lists the pieces, as in `White: K e1, R a1. Black: K h8. Black to move.` The full form is
//!   in `docs/notation.md`.
//! - Cells and moves that **go into** a helper may have any form that a player types: `e2e4`, `Nf3`, `γc3`.
//! - Those that **come out** are in machine form. A cell is its level, file and rank (`Cc3`), and a move is
//!   `Ac2Ac3`, `Ec4Ec5Q` (a promotion) or `N@Cc3` (a placement from the reserve). A board of two axes has no
//!   level letter, but `chess` is a space of one level, so its e4 comes out as `Ae4`.
//!
//! A helper panics on input that it cannot use, unless its name starts with `try_`.
//!
//! # Which file does what
//!
//! | file | job |
//! | --- | --- |
//! | `games` | sets up games and plays moves |
//! | `queries` | describes games and variants by names, for comparison with expected values |
//! | `variant_files` | loads variants that a test writes itself |
//! | `random_play` | supplies the variants and the seeded runner for random games |
//! | `random_variant` | writes random variant files |
//! | `reference_counts` | reads the tables in `tests/data/reference`, and checks move counts |
//! | `walker` | lists the legal moves with the rules' own reference walker |
//! | `forward_search` | finds moves and attacks without any of the rules' move generation |
//! | `topology` | works out which surface a glued board forms |

pub(super) mod forward_search;
mod games;
mod queries;
mod random_play;
mod random_variant;
pub(super) mod reference_counts;
pub(super) mod topology;
mod variant_files;
mod walker;

pub(super) use games::{
    custom_game_from_position, custom_game_from_start, game_from_position, game_from_start, parse_position,
    play_quietly_to_the_end, plies_until_repetition, with_changed_setup,
};
pub(super) use queries::{
    cell_in, cell_names, destinations, drawn_by, empty_board_reach, kind_for_letter, last_check_mark,
    legal_move_names, letter_on, move_played_at, moves_starting_with, name_set, owner_on, piece_count,
    starting_cells, total_reach, white_piece, won_by_mate,
};
pub(super) use random_play::{every_variant, seeded_runner};
pub(super) use random_variant::random_variant_file;
pub(super) use variant_files::{
    EVERY_FIELD, MORE_FIELDS, NAMED_LEVELS, NamedFile, STACKED_FIELDS, assert_refused, custom_variant,
    raumschach_with, shipped_variant_files, try_load, try_load_files,
};
pub(super) use walker::legal_moves_by_walker;
