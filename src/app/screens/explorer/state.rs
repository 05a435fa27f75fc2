//! The explorer screen's resources: what is being explored, and what has been found out about it.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::game::CurrentGame;
use crate::explorer::{Explorer, Findings, Through};
use crate::illustrations::Illustration;
use crate::rules::{Variant, built_in_variants};

/// What the explorer screen shows. The resource exists from the first visit to the screen.
#[derive(Resource)]
pub(crate) struct Exploration {
    /// The board, the piece and the topic. They are kept while an illustration is shown.
    pub explorer: Explorer,
    /// The drawing that is shown in place of the board, if any.
    pub illustration: Option<Illustration>,
}

/// The text and the numbers that go with the current topic.
///
/// They are worked out together with the marks on the board, and kept here for the panel.
#[derive(Resource, Default)]
pub(crate) struct CurrentFindings(pub Findings);

/// Creates the [`Exploration`] on the first visit to the screen.
///
/// It opens on the illustration of the unicorn, which leaves its cell through the corners. The
/// topics start on the current game's board, or on a built-in one if that cannot be explored.
pub(super) fn start_exploring(mut commands: Commands, current: Res<CurrentGame>) {
    let explore = |variant: &Arc<Variant>| Explorer::new(variant, None).ok();
    let explorer = explore(current.game().variant()).or_else(|| built_in_variants().iter().find_map(explore));
    let Some(explorer) = explorer else { return };

    let unicorn_exits = Illustration::Exits(vec![Through::Corner]);
    commands.insert_resource(Exploration { explorer, illustration: Some(unicorn_exits) });
}
