//! The player's preferences. The `persistence` plugin keeps them in the settings file.
//!
//! Ferdinand Maack invented Raumschach, and Ervand Kogbetliantz an 8×8×8 game. Each has a chess set named
//! after him.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::engine::SkillLevel;
use crate::models::{Backdrop, ChessSet, MarkColours, Palette};
use crate::notation::NotationStyle;
use crate::rules::Variant;

/// The player's preferences. The names of the fields are those in the settings file, so they must not change.
///
/// # Adding a setting
///
/// 1. Add its field here, or to [`Aids`] if it is an aid.
/// 2. Give its default in [`Settings::default`]. A file that lacks the field gets that value.
/// 3. If it is a number with a range, clamp it in [`Settings::within_limits`], since the file can be edited.
/// 4. Give it a widget. Most are in `dialogs/settings.rs`. Those that concern the opponent are in the
///    players' dialog, and the aids are in the panel of the Play screen.
/// 5. Read it where it applies, through `Res<Settings>`. A board is drawn in two places: the 3D view, in
///    `board/entities` and `board/overlay`, and the flat diagram, in `board/diagram`. The marks of
///    both are listed in `board/marks.rs`. The exports in `crate::export` do not see the settings.
/// 6. Describe it in the manual, such as under Settings in `docs/viewing.md`.
///
/// Reading, writing and merging the file need no change, since they go through serde. The exception is a
/// field that is not stored, such as `is_on_paper`: `persistence` must carry it over when it takes up the
/// settings that another window has written.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// The id of the chess set that every variant is shown on, or `None` for each variant's own set.
    pub chess_set: Option<String>,
    /// The chess set as older files name it. [`Settings::within_limits`] moves it into `chess_set`.
    #[serde(skip_serializing)]
    look: Look,
    pub theme: Theme,
    /// The zoom factor of the panels, within [`Settings::INTERFACE_SIZES`].
    pub interface_size: f32,
    /// A factor for the opacity that the chess set gives its glass, within [`Settings::GLASS_OPACITIES`].
    pub glass: f32,
    pub quality: Quality,
    /// Whether every animation ends at once.
    pub reduced_motion: bool,
    /// Whether the marks on the board have colours that colour-blind players can tell apart.
    pub colour_blind: bool,
    /// Whether moves make a sound.
    pub sound: bool,
    /// Whether the flat diagram is shown, except in the two cases below.
    pub diagram: bool,
    /// Whether the flat diagram is shown in the museum. Off by default, since the captions need the space.
    pub diagram_in_museum: bool,
    /// Whether the flat diagram is shown beside a large board. Off by default, since the levels of such a
    /// board need the whole window.
    pub diagram_of_large_boards: bool,
    /// Whether flat symbols replace the pieces' models where the cells are small on the screen.
    pub symbols: bool,
    /// Whether pointing at a piece for a moment shows a card with its moves.
    pub piece_cards: bool,
    pub warnings: Warnings,
    /// Whether the camera turns to the side of the player to move.
    pub turn_to_mover: bool,
    /// Whether the computer resigns a hopeless game. Off by default, so that a learner gets to give mate.
    pub computer_resigns: bool,
    /// Whether the coach offers to take back a blunder before the computer replies to it.
    pub asks_before_blunders: bool,
    /// The speed of a replay, in moves a second.
    pub replay_speed: f32,
    /// How moves are written on the screen.
    pub notation: NotationStyle,
    /// Whether pointing at a cell also shows Maack's coordinates for it, which count from the board's centre.
    pub centre_coordinates: bool,
    pub aids: Aids,
    /// The name that the player goes by in games by link.
    pub player_name: String,
    /// The IP address, with or without a port, at which the window hosts a game. If it is empty, the window
    /// takes this computer's address on the local network.
    pub host_address: String,
    /// Whether a picture is being exported for a white page, which needs the light backdrop in either theme.
    #[serde(skip)]
    pub is_on_paper: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            chess_set: None,
            look: Look::Glass,
            theme: Theme::Dark,
            interface_size: 1.0,
            glass: 1.0,
            quality: Quality::Automatic,
            reduced_motion: false,
            colour_blind: false,
            sound: true,
            diagram: true,
            diagram_in_museum: false,
            diagram_of_large_boards: false,
            symbols: true,
            piece_cards: true,
            warnings: Warnings::default(),
            turn_to_mover: false,
            computer_resigns: false,
            asks_before_blunders: false,
            replay_speed: 1.0,
            notation: NotationStyle::default(),
            centre_coordinates: false,
            aids: Aids::default(),
            player_name: String::new(),
            host_address: String::new(),
            is_on_paper: false,
        }
    }
}

impl Settings {
    /// The lowest and the highest value of `interface_size`.
    pub(crate) const INTERFACE_SIZES: (f32, f32) = (0.75, 2.0);

    /// The lowest and the highest value of `glass`.
    pub(crate) const GLASS_OPACITIES: (f32, f32) = (0.25, 1.25);

    /// The lowest and the highest value of `replay_speed`.
    const REPLAY_SPEEDS: (f32, f32) = (0.25, 8.0);

    /// Returns the colours of the marks on the board, such as those of targets and threats.
    pub(crate) fn mark_colours(&self) -> MarkColours {
        if self.colour_blind { MarkColours::COLOUR_BLIND } else { MarkColours::DEFAULT }
    }

    /// Returns the chess set that the player has chosen, or else the variant's own.
    pub(crate) fn chess_set_for(&self, variant: &Variant) -> &'static ChessSet {
        let chosen_set = self.chess_set.as_deref().and_then(ChessSet::find);
        chosen_set.unwrap_or_else(|| ChessSet::for_variant(variant))
    }

    /// Returns the colours of the table and the background behind the board.
    pub(crate) fn backdrop(&self) -> Backdrop {
        let is_dark = self.theme == Theme::Dark && !self.is_on_paper;
        if is_dark { Backdrop::DARK } else { Backdrop::LIGHT }
    }

    /// Returns the colours of a variant's board, on its chess set and in front of the backdrop.
    pub(crate) fn palette(&self, variant: &Variant) -> Palette {
        let chess_set = self.chess_set_for(variant);
        chess_set.palette(variant, self.backdrop().glow)
    }

    /// Makes settings that were read from a file of any version fit for use: clamps the numbers to their
    /// ranges, and converts an older file's name for the chess set.
    pub(crate) fn within_limits(self) -> Settings {
        let set_of_older_file = self.look.chess_set_id().map(String::from);
        Settings {
            chess_set: self.chess_set.or(set_of_older_file),
            look: Look::Glass,
            interface_size: clamp_or_reset(self.interface_size, Settings::INTERFACE_SIZES),
            glass: clamp_or_reset(self.glass, Settings::GLASS_OPACITIES),
            replay_speed: clamp_or_reset(self.replay_speed, Settings::REPLAY_SPEEDS),
            ..self
        }
    }
}

/// Clamps a numeric setting to its limits. Infinity and NaN become 1, which is the default of each of them.
fn clamp_or_reset(value: f32, (lowest, highest): (f32, f32)) -> f32 {
    if value.is_finite() { value.clamp(lowest, highest) } else { 1.0 }
}

/// The chess set as older settings files name it. It is read, but never written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
enum Look {
    Glass,
    Maack,
    Kogbetliantz,
}

impl Look {
    /// Returns the value of [`Settings::chess_set`] that this look stands for.
    fn chess_set_id(self) -> Option<&'static str> {
        match self {
            Look::Glass => None,
            Look::Maack => Some("maack"),
            Look::Kogbetliantz => Some("kogbetliantz"),
        }
    }
}

/// The colour scheme of the panels and of the backdrop behind the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Theme {
    Dark,
    Light,
}

/// When the costly effects are drawn: anti-aliasing, and the pieces' reflections in the glass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Quality {
    /// Always on a graphics card, but on a software renderer only while the picture is still.
    Automatic,
    /// Never.
    Fast,
    /// Always.
    Fine,
}

/// Against which opponents the board warns of danger, by marking unsafe targets and threatened pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Warnings {
    /// Whether it warns in a game without a computer player.
    people: bool,
    /// Whether it warns against a computer below [`SkillLevel::CLUB`].
    lower_levels: bool,
    /// Whether it warns against a computer at [`SkillLevel::CLUB`] or above.
    higher_levels: bool,
}

impl Default for Warnings {
    fn default() -> Warnings {
        Warnings { people: false, lower_levels: true, higher_levels: false }
    }
}

impl Warnings {
    /// Returns the switch that applies to a game, given the level of its strongest computer player, if any.
    pub(crate) fn switch_against(&mut self, strongest_computer: Option<SkillLevel>) -> &mut bool {
        match strongest_computer {
            None => &mut self.people,
            Some(level) if level < SkillLevel::CLUB => &mut self.lower_levels,
            Some(_) => &mut self.higher_levels,
        }
    }
}

/// The aids that can be laid over the board to help the player read a position. All are off by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Aids {
    pub unicorn_colours: UnicornColours,
    /// Whether the attackers and defenders of the cell under the pointer are shown.
    pub attackers: bool,
    /// The index of the player whose controlled cells are tinted, if any.
    pub control: Option<usize>,
    /// Whether the pieces of the player to move are marked if they could be taken at a gain.
    pub hanging: bool,
    /// Whether pointing at an enemy piece shows where it could go.
    pub enemy_reach: bool,
    /// Whether each flight cell of a king in check shows the piece that covers it.
    pub net: bool,
}

/// How the board shows Maack's colours for the unicorns.
///
/// A unicorn can reach only one class of cells, as a bishop can reach only one colour of squares. Maack gave
/// each class a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum UnicornColours {
    #[default]
    Off,
    /// Each cell bears a disc of its colour.
    Discs,
    /// Each cell is filled with its colour.
    Full,
}

#[cfg(test)]
mod tests {
    use super::Warnings;

    /// Returns whether the default settings warn of danger against a computer at this level.
    fn warns_by_default(level: &str) -> bool {
        let mut warnings = Warnings::default();
        *warnings.switch_against(level.parse().ok())
    }

    /// The club player is level 4.
    #[test]
    fn danger_is_shown_against_every_level_below_the_club_player() {
        for level in ["1", "3", "3.3", "3.7"] {
            assert!(warns_by_default(level), "level {level}");
        }
        for level in ["4", "6"] {
            assert!(!warns_by_default(level), "level {level}");
        }
    }
}
