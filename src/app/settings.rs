//! The player's preferences.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::engine::SkillLevel;
use crate::models::{Backdrop, ChessSet, MarkColours, Palette};
use crate::notation::Style;
use crate::rules::Variant;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// The id of the set for every variant, in place of its own.
    pub chess_set: Option<String>,
    #[serde(skip_serializing)]
    look: Look,
    pub theme: Theme,
    pub interface_size: f32,
    /// Scales the opacity that the set gives its glass.
    pub glass: f32,
    pub quality: Quality,
    pub reduced_motion: bool,
    pub colour_blind: bool,
    pub sound: bool,
    pub diagram: bool,
    /// Off at first, since the captions need the room.
    pub diagram_in_museum: bool,
    /// Off at first, since a large board laid out in rows is a diagram already.
    pub diagram_of_large_boards: bool,
    /// In place of the figures, where the cells are small.
    pub symbols: bool,
    pub warnings: Warnings,
    pub turn_to_mover: bool,
    /// Off at first, so that a learner gets to give mate.
    pub computer_resigns: bool,
    /// Against the computer.
    pub asks_before_blunders: bool,
    /// Moves a second in a replay.
    pub replay_speed: f32,
    pub notation: Style,
    pub centre_coordinates: bool,
    pub aids: Aids,
    /// A picture is being taken for a white page, whatever the theme.
    #[serde(skip)]
    pub is_on_paper: bool,
}

/// How older files name the set. It is read, and never written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
enum Look {
    Glass,
    Maack,
    Kogbetliantz,
}

/// Against whom the board marks unsafe targets and threatened pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Warnings {
    people: bool,
    lower_levels: bool,
    higher_levels: bool,
}

impl Default for Warnings {
    fn default() -> Warnings {
        Warnings { people: false, lower_levels: true, higher_levels: false }
    }
}

impl Warnings {
    /// The switch for a game with this as its strongest computer player.
    pub(crate) fn against(&mut self, computer: Option<SkillLevel>) -> &mut bool {
        match computer {
            None => &mut self.people,
            Some(level) if level < SkillLevel::CLUB => &mut self.lower_levels,
            Some(_) => &mut self.higher_levels,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Theme {
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Quality {
    Automatic,
    Fast,
    Fine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Aids {
    pub unicorn_colours: UnicornColours,
    pub attackers: bool,
    /// The index of the player whose cells are shown.
    pub control: Option<usize>,
    pub hanging: bool,
    pub enemy_reach: bool,
    pub net: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum UnicornColours {
    #[default]
    Off,
    Discs,
    Full,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            chess_set: None,
            look: Look::Glass,
            diagram_of_large_boards: false,
            symbols: true,
            warnings: Warnings::default(),
            theme: Theme::Dark,
            interface_size: 1.0,
            glass: 1.0,
            quality: Quality::Automatic,
            reduced_motion: false,
            colour_blind: false,
            sound: true,
            diagram: true,
            diagram_in_museum: false,
            turn_to_mover: false,
            computer_resigns: false,
            asks_before_blunders: false,
            replay_speed: 1.0,
            notation: Style::default(),
            centre_coordinates: false,
            aids: Aids::default(),
            is_on_paper: false,
        }
    }
}

impl Settings {
    pub(crate) const INTERFACE_SIZES: (f32, f32) = (0.75, 2.0);
    pub(crate) const GLASS: (f32, f32) = (0.25, 1.25);
    const REPLAY_SPEEDS: (f32, f32) = (0.25, 8.0);

    pub(crate) fn signals(&self) -> MarkColours {
        if self.colour_blind { MarkColours::COLOUR_BLIND } else { MarkColours::USUAL }
    }

    pub(crate) fn chess_set_for(&self, variant: &Variant) -> &'static ChessSet {
        self.chess_set.as_deref().and_then(ChessSet::find).unwrap_or_else(|| ChessSet::of(variant))
    }

    pub(crate) fn room(&self) -> Backdrop {
        if self.theme == Theme::Dark && !self.is_on_paper { Backdrop::DARK } else { Backdrop::LIGHT }
    }

    pub(crate) fn palette(&self, variant: &Variant) -> Palette {
        self.chess_set_for(variant).palette(variant, self.room().glow)
    }

    /// As read from a file of any version.
    pub(crate) fn within_limits(self) -> Settings {
        let held = |value: f32, (low, high): (f32, f32)| {
            if value.is_finite() { value.clamp(low, high) } else { 1.0 }
        };
        let old_set = [None, Some("maack"), Some("kogbetliantz")][self.look as usize];
        Settings {
            chess_set: self.chess_set.or(old_set.map(String::from)),
            look: Look::Glass,
            interface_size: held(self.interface_size, Settings::INTERFACE_SIZES),
            glass: held(self.glass, Settings::GLASS),
            replay_speed: held(self.replay_speed, Settings::REPLAY_SPEEDS),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Warnings;

    #[test]
    fn danger_is_shown_against_every_level_below_the_club_player() {
        for (level, is_shown) in
            [("1", true), ("3", true), ("3.3", true), ("3.7", true), ("4", false), ("6", false)]
        {
            assert_eq!(*Warnings::default().against(level.parse().ok()), is_shown, "level {level}");
        }
    }
}
