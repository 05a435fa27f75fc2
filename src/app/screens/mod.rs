//! The screens of the window. Each `Screen` has a folder with its logic and its panel.
//!
//! | module | job |
//! | --- | --- |
//! | `play` | playing and analysing the current game |
//! | `editor` | setting up a position |
//! | `explorer` | exploring the geometry of boards and the moves of pieces |
//! | `lessons` | the course: lessons and practice mates |
//! | `museum` | exhibits on the history of the games |
//! | `training` | puzzles, drills, the ladder, openings and endings |
//! | `presenter` | no screen itself: steps through a lesson or an exhibit, for `lessons` and `museum` |

pub(crate) mod editor;
pub(crate) mod explorer;
pub(crate) mod lessons;
pub(crate) mod museum;
pub(crate) mod play;
pub(crate) mod presenter;
pub(crate) mod training;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        play::plugin,
        editor::plugin,
        explorer::plugin,
        lessons::plugin,
        museum::plugin,
        training::plugin,
    ));
}
