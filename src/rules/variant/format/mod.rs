//! Reading variant files: from RON text to a checked [`Variant`](super::Variant). `docs/variants.md`
//! describes the format.
//!
//! # From text to a `Variant`
//!
//! The first three steps load a [`Definition`]:
//!
//! 1. `source` fetches the text: from the program itself, from the user's folder or from a game file.
//! 2. `syntax` checks that the text is RON of a bounded size, and `parser` turns it into a `tree` in which
//!    every value knows its place in the file.
//! 3. `ancestry` follows `parent`, and repeats these steps for each ancestor. Each file's tree is one *layer*
//!    of the definition.
//!
//! The other steps are [`Definition::build`], which runs once for each choice of options:
//!
//! 4. `options` reads the options and applies the user's choices.
//! 5. `overlay` merges the layers into one table, which the code calls `rules`. The oldest ancestor comes
//!    first, and each file is followed by the `set` tables of its chosen options.
//! 6. `about` reads the description, from the variant's own file only.
//! 7. `compile` reads the board, pieces, armies and game rules from the merged table, checks that they fit
//!    together, and checks that the start position can be played.
//!
//! A *fault* is an error in a file (see `fault`). Reading does not stop at the first one: the `FieldReader`
//! in `reader` notes it and carries on, so that the user gets all [`Faults`] at once.
//!
//! Beside this path, `keys` lists the top-level keys, `built_in` holds the variants that ship with the
//! program, and `child_file` writes a variant file for the position editor.
//!
//! # Adding a rule
//!
//! A new field of a variant file has to be added in these places:
//!
//! 1. **The known keys.** A top-level field goes into `keys::RULE_KEYS`, which also lets children inherit it
//!    and options set it. A field of an inner table goes into the list in the file that reads that table,
//!    such as `PIECE_KEYS` in `compile/pieces.rs` or `MODIFIER_KEYS` in `compile/moves.rs`.
//! 2. **The type that stores it:** `GameRules`, `PieceType`, `MoveRule`, `Army`, `Board` or `Variant`.
//! 3. **The file in `compile` that reads that type.** Report any clash with other fields there.
//! 4. **`Mechanism`,** if the rule changes which moves are legal or who wins. Add a case, and return it from
//!    `Variant::game_mechanisms` or `PieceType::mechanisms`. The pin test, the test for mating material, the
//!    solver, the tablebases and the evaluation's short cuts then stay away from such variants until their own
//!    lists name the mechanism. To find those lists, search for `&[Mechanism]`. A change to the draws by
//!    repetition or by quiet moves needs no mechanism, since the solver and the tablebases ignore those draws.
//! 5. **The code that plays the rule,** in `rules::movegen`, `rules::position` or `rules::game`. If the move
//!    generator needs an extra test for it, also exclude it from `is_plain` in `compile`. If it changes how a
//!    game ends, check `engine/search/game_end.rs` too, where the search recognises draws and wins.
//! 6. **`rules_text`,** which puts a variant's rules into words.
//! 7. **`notation`,** if the rule affects how a game ends. `wording/outcome.rs` has the words for each ending,
//!    such as "fifty moves". A new `Elimination` must also be written by `write_position.rs` and read by
//!    `read_position`. The warnings in `pgn/movetext/move_warnings.rs` check the signs for mate and stalemate
//!    against the outcome.
//! 8. **`docs/variants.md`, and a new sample in `tests/data/variants`.** Leave the released samples as they are.
//!    Add yours to the test `the_sample_and_the_manual_cover_every_field` in `rules/tests/files.rs`, which looks
//!    for the key in both. Write a test that plays the rule, too.

mod about;
mod ancestry;
mod built_in;
mod child_file;
mod compile;
mod definition;
mod fault;
mod keys;
mod options;
mod overlay;
mod parser;
mod reader;
mod source;
mod syntax;
mod tree;

pub(crate) use built_in::{DEFAULT_VARIANT, built_in_variant, built_in_variants, name_of_variant};
pub(crate) use definition::{Choices, Definition};
pub use fault::Faults;
pub(crate) use source::{VariantFiles, built_in_ids};

// The types that the files of `compile` work with.
use fault::FileLocation;
use reader::FieldReader;
use tree::{Entry, Node, Value};
