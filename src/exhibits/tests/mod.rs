//! Tests of exhibits, lessons and annotated games.
//!
//! - `built_in` plays through every exhibit and lesson that comes with the program.
//! - `scripts` checks how a script is resolved, and how its faults are reported.
//! - `tasks` checks how a learner's answers are judged.
//! - `annotated_games` opens a game as a presentation.
//! - `own_exhibits` reads and changes the files of a player's own exhibits.
//! - `own_pieces` checks the pieces and variants that a player makes.
//! - `own_variants` checks exhibits that use a player's variant, which may be deleted or changed.

mod annotated_games;
mod built_in;
mod own_exhibits;
mod own_pieces;
mod own_variants;
mod scripts;
mod tasks;
