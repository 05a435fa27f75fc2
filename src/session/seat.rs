//! Who sits at each side of the board, as the game's tags record it.

use std::time::Instant;

use super::{Clocks, TimeControl};
use crate::engine::SkillLevel;
use crate::notation::tag;
use crate::rules::{Game, Player};
use crate::text::{excerpt, uncapitalised};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Seat {
    pub name: String,
    pub computer: Option<SkillLevel>,
}

impl Seat {
    pub(crate) fn of(game: &Game, player: Player) -> Seat {
        Seat {
            name: tag::known(game, player.name()).unwrap_or_default().into(),
            computer: game.tag(tag::level(player)).and_then(|text| text.parse().ok()),
        }
    }

    pub(crate) fn write_tags(&self, game: &mut Game, player: Player) {
        game.set_tag(player.name(), self.name.trim());
        game.set_tag(tag::level(player), &self.computer.map(|level| level.to_string()).unwrap_or_default());
    }

    /// What to call whoever sits here, given the name of his side.
    pub(crate) fn title(&self, side: &str) -> String {
        match self.computer {
            _ if !self.name.is_empty() => excerpt(&self.name),
            Some(_) => "Computer".into(),
            None => side.into(),
        }
    }

    /// The title, with the level if a computer sits here.
    pub(crate) fn long_title(&self, side: &str) -> String {
        match self.computer {
            Some(level) => format!("{} ({})", self.title(side), uncapitalised(&level.name())),
            None => self.title(side),
        }
    }
}

/// A player's title, with the colour if another player has the same.
pub(crate) fn distinct_title(game: &Game, player: Player) -> String {
    let title = |player| Seat::of(game, player).title(game.variant().player_name(player));
    let is_shared =
        game.variant().players().iter().any(|&other| other != player && title(other) == title(player));
    if is_shared {
        format!("{} ({})", title(player), game.variant().player_name(player))
    } else {
        title(player)
    }
}

/// Who plays, and with how much time.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameSetup {
    pub seats: [Seat; 3],
    pub time_control: Option<TimeControl>,
}

impl GameSetup {
    pub(crate) fn write_tags(&self, game: &mut Game) {
        for &player in game.variant().players() {
            self.seats[player.index()].write_tags(game, player);
        }
        if let Some(control) = self.time_control {
            Clocks::new(control).write_tags(game, Instant::now());
        }
    }
}
