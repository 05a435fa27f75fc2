//! The colours of the panels, in the dark and the light theme.

use bevy_egui::egui::{self, Color32};

use crate::models::Rgb;

/// The radius of the rounded corners of cards, lists and other boxes within a panel.
pub(crate) const CORNER_RADIUS: u8 = 6;

/// A warning red to put behind white text. It is the same in both themes.
pub(crate) const ALARM_COLOUR: Color32 = hex(0xa3352a);

/// The colours of one theme.
#[derive(Clone, Copy)]
pub(crate) struct ThemeColours {
    /// The background of the top bar.
    pub bar: Color32,
    /// The background of panels, floating cards and dialogs.
    pub panel: Color32,
    /// The background of a box that is set into a panel, such as a text field or a list.
    pub inset: Color32,
    /// The background of a button at rest.
    pub button: Color32,
    /// The background of a button under the pointer.
    pub hover: Color32,
    /// Separators and outlines.
    pub line: Color32,
    /// Ordinary text.
    pub text: Color32,
    /// Headings and other emphasised text.
    pub strong: Color32,
    /// Notes and other text of less weight.
    pub weak: Color32,
    /// The accent colour as a background for white text, as on a primary button.
    pub accent: Color32,
    /// The accent colour as text, as in a link or a selected item.
    pub link: Color32,
    /// The accent colour as a faint background behind a selected item.
    pub selection: Color32,
    /// Green text, for success.
    pub good: Color32,
    /// Amber text, for doubt.
    pub caution: Color32,
    /// Red text, for errors.
    pub danger: Color32,
}

impl ThemeColours {
    /// The colours of the dark theme.
    pub(crate) const DARK: ThemeColours = ThemeColours {
        bar: hex(0x0c0e0f),
        panel: hex(0x1e2225),
        inset: hex(0x171a1c),
        button: hex(0x31373b),
        hover: hex(0x414a4f),
        line: hex(0x3a4145),
        text: hex(0xd8dcdc),
        strong: hex(0xf4f6f8),
        weak: hex(0x9aa4a6),
        accent: hex(0x1f7d74),
        link: hex(0x7fd8c8),
        selection: hex(0x24433f),
        good: hex(0x79cc8b),
        caution: hex(0xe9b75b),
        danger: hex(0xff8577),
    };

    /// The colours of the light theme.
    const LIGHT: ThemeColours = ThemeColours {
        bar: hex(0xe6e3dd),
        panel: hex(0xf6f4f0),
        inset: hex(0xffffff),
        button: hex(0xe2dfd8),
        hover: hex(0xd1cdc4),
        line: hex(0xd0ccc3),
        text: hex(0x2e3234),
        strong: hex(0x11151a),
        weak: hex(0x5f6668),
        accent: hex(0x1c746b),
        link: hex(0x0f665d),
        selection: hex(0xcfe8e2),
        good: hex(0x1f7437),
        caution: hex(0x8f5c00),
        danger: hex(0xbb2a1c),
    };

    /// Returns the colours of the theme that `ctx` is set to.
    pub(crate) fn of(ctx: &egui::Context) -> ThemeColours {
        match ctx.theme() {
            egui::Theme::Dark => ThemeColours::DARK,
            egui::Theme::Light => ThemeColours::LIGHT,
        }
    }
}

/// Converts a colour to egui's type.
pub(crate) const fn rgb_to_color32(rgb: Rgb) -> Color32 {
    let Rgb([red, green, blue]) = rgb;
    Color32::from_rgb(red, green, blue)
}

/// Returns the colour that is written `0xRRGGBB`.
const fn hex(code: u32) -> Color32 {
    rgb_to_color32(Rgb::hex(code))
}
