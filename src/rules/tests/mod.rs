//! The tests of the rules. Expected values come from the written rules, from reference counts or from a
//! separate calculation. To write a new test, start with the example in [`helpers`].
//!
//! | file | tests |
//! | --- | --- |
//! | `special_moves` | promotion, placement, castling and en passant |
//! | `move_rules` | the less common fields of a piece's moves, such as `jump` and `via` |
//! | `mechanisms` | projection, platforms, freezing, forced capture, extinction and missing cells |
//! | `alice` | Alice Chess and its transfer |
//! | `refusals` | the reasons given for illegal moves and unplayable positions |
//! | `endings`, `flags` | how a game of two ends, and what happens when time runs out |
//! | `three_moves`, `three_endings` | moves, turns and endings with three players |
//! | `surfaces` | the shapes of boards whose edges are glued together |
//! | `files`, `faults`, `limits` | variant files: sound ones, faulty ones, and the largest allowed |
//! | `history`, `sketches` | the numbers and ideas in Maack's books |
//! | `counts`, `stacked` | move counts and games from outside this project |
//! | `generator`, `attacks` | the fast move generator and attack tables, against the reference walker |
//! | `properties` | what must hold in every position of random games |

mod helpers;

mod alice;
mod attacks;
mod counts;
mod endings;
mod faults;
mod files;
mod flags;
mod generator;
mod history;
mod limits;
mod mechanisms;
mod move_rules;
mod properties;
mod refusals;
mod sketches;
mod special_moves;
mod stacked;
mod surfaces;
mod three_endings;
mod three_moves;
