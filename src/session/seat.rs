//! Who plays each side of the board.
//!
//! A *seat* is one side's player, who is a human or the computer. The seats are stored only in the game's
//! tags, so they are saved and loaded with it.

use std::time::Instant;

use super::{Clocks, Session, TimeControl};
use crate::engine::SkillLevel;
use crate::notation::tag;
use crate::rules::{Game, Player};
use crate::text::{excerpt, uncapitalised};

/// The player of one side. The default is a human without a name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Seat {
    /// The player's name, which is empty if they have given none.
    pub name: String,
    /// The computer's skill level, or `None` if a human plays this side.
    pub computer: Option<SkillLevel>,
}

impl Seat {
    /// Reads from a game's tags who plays one side.
    pub(crate) fn from_tags(game: &Game, player: Player) -> Seat {
        let name = tag::known_value(game, player.name()).unwrap_or_default();
        let computer = game.tag(tag::computer_level(player)).and_then(|level| level.parse().ok());
        Seat { name: name.into(), computer }
    }

    /// Records in a game's tags that this seat plays one side.
    pub(crate) fn write_tags(&self, game: &mut Game, player: Player) {
        // An empty value removes a tag.
        let level = match self.computer {
            Some(level) => level.to_string(),
            None => String::new(),
        };
        game.set_tag(player.name(), self.name.trim());
        game.set_tag(tag::computer_level(player), &level);
    }

    /// Returns what to call the player: their name, or else "Computer", or else `side_name`, such as "White".
    pub(crate) fn title(&self, side_name: &str) -> String {
        if !self.name.is_empty() {
            excerpt(&self.name)
        } else if self.computer.is_some() {
            "Computer".into()
        } else {
            side_name.into()
        }
    }

    /// Returns the player's [title](Seat::title), with the skill level of a computer: "Computer (novice)".
    pub(crate) fn long_title(&self, side_name: &str) -> String {
        let title = self.title(side_name);
        match self.computer {
            Some(level) => format!("{title} ({})", uncapitalised(&level.name())),
            None => title,
        }
    }
}

/// Returns a player's [title](Seat::title), with their side if another player has the same title:
/// "Computer (White)".
pub(crate) fn distinct_title(game: &Game, player: Player) -> String {
    let variant = game.variant();
    let title_of = |player| Seat::from_tags(game, player).title(variant.player_name(player));

    let title = title_of(player);
    let is_shared = variant.players().iter().any(|&other| other != player && title_of(other) == title);
    if is_shared {
        return format!("{title} ({})", variant.player_name(player));
    }
    title
}

/// Who plays a game, and with how much time.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameSetup {
    /// The seats, indexed by [`Player::index`]. A game of two ignores the third.
    pub seats: [Seat; 3],
    /// The time control, or `None` for a game without clocks.
    pub time_control: Option<TimeControl>,
}

impl GameSetup {
    /// Records the seats in a game's tags, and also full clocks if there is a time control.
    pub(crate) fn write_tags(&self, game: &mut Game) {
        for &player in game.variant().players() {
            self.seats[player.index()].write_tags(game, player);
        }
        if let Some(control) = self.time_control {
            Clocks::new(control).write_tags(game, Instant::now());
        }
    }
}

impl Session {
    /// Returns who plays this game, and with how much time.
    pub(crate) fn setup(&self) -> GameSetup {
        GameSetup {
            seats: Player::ALL.map(|player| Seat::from_tags(&self.game, player)),
            time_control: self.clocks.as_ref().map(|clocks| clocks.control),
        }
    }

    /// Changes who plays one side. This withdraws any offer of a draw.
    pub(crate) fn set_seat(&mut self, player: Player, seat: &Seat) {
        if Seat::from_tags(&self.game, player) == *seat {
            return;
        }
        seat.write_tags(&mut self.game, player);
        self.agreed_to_draw.clear();
        self.revision += 1;
    }

    /// Returns the skill level of the computer that plays a side, or `None` if a human plays it.
    pub(crate) fn computer_level(&self, player: Player) -> Option<SkillLevel> {
        Seat::from_tags(&self.game, player).computer
    }

    /// Returns the human players who are still in the game.
    pub(crate) fn humans(&self) -> impl Iterator<Item = Player> {
        self.live_position.remaining_players().filter(|&player| self.computer_level(player).is_none())
    }

    /// Returns whether the computer plays every side, including those that have been eliminated.
    pub(super) fn has_only_computers(&self) -> bool {
        let players = self.game.variant().players();
        players.iter().all(|&player| self.computer_level(player).is_some())
    }
}
