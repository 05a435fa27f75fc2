//! Exhibits, lessons and annotated games, as steps that the window shows one after another.
//!
//! An exhibit tells a story, and a lesson also sets tasks. Both are written as a *script*: a RON file that
//! names variants, cells and moves in text. `docs/exhibits.md` describes that format. *Resolving* a script
//! plays it through, and gives a [`Presentation`] that is ready to be shown or exported.
//!
//! | module | job |
//! | --- | --- |
//! | `presentation`, `step` | a presentation and its steps, as they are shown |
//! | `task` | the task that a step sets, and the judging of the learner's answers |
//! | `script` | the file format |
//! | `resolve` | turns a script's steps into a presentation's |
//! | `to_script` | turns a presentation's step back into a script's |
//! | `variants` | builds the variants that steps name or carry |
//! | `stand_in` | replaces the steps whose variant has gone or changed |
//! | `built_in` | the exhibits and lessons that are compiled into the program |
//! | `file` | reads and writes the player's own exhibits |
//! | `from_game` | presents an annotated game |

mod built_in;
mod file;
mod from_game;
mod presentation;
mod resolve;
mod script;
mod stand_in;
mod step;
mod task;
#[cfg(test)]
mod tests;
mod to_script;
mod variants;

pub(crate) use built_in::{Cover, built_in_exhibits, built_in_lessons};
pub(crate) use file::{is_exhibit_file, rewrite_exhibit};
pub(crate) use presentation::{Presentation, PresentationInfo};
pub(crate) use resolve::MAX_CAPTION_LENGTH;
pub(crate) use script::ScriptStep;
pub(crate) use step::{Highlights, PresentationStep};
pub(crate) use task::{Attempt, AttemptVerdict, TaskGoal};
