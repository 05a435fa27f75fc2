//! Fonts, colours and spacing, light and dark.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, vec2,
};

use crate::models::Rgb;

pub(crate) const RADIUS: u8 = 6;
pub(crate) const BODY: f32 = 14.0;
/// Behind white text, in both themes.
pub(crate) const ALARM: Color32 = hex(0xa3352a);

pub(crate) const fn colour(rgb: Rgb) -> Color32 {
    Color32::from_rgb(rgb.0[0], rgb.0[1], rgb.0[2])
}

const fn hex(code: u32) -> Color32 {
    colour(Rgb::hex(code))
}

#[derive(Clone, Copy)]
pub(crate) struct ThemeColours {
    pub bar: Color32,
    pub panel: Color32,
    pub well: Color32,
    pub button: Color32,
    pub hover: Color32,
    pub line: Color32,
    pub text: Color32,
    pub strong: Color32,
    pub weak: Color32,
    /// Behind white text.
    pub accent: Color32,
    /// The accent as text, and as a wash behind text.
    pub link: Color32,
    pub wash: Color32,
    pub good: Color32,
    pub caution: Color32,
    pub danger: Color32,
}

impl ThemeColours {
    pub(crate) const DARK: ThemeColours = ThemeColours {
        bar: hex(0x0c0e0f),
        panel: hex(0x1e2225),
        well: hex(0x171a1c),
        button: hex(0x31373b),
        hover: hex(0x414a4f),
        line: hex(0x3a4145),
        text: hex(0xd8dcdc),
        strong: hex(0xf4f6f8),
        weak: hex(0x9aa4a6),
        accent: hex(0x1f7d74),
        link: hex(0x7fd8c8),
        wash: hex(0x24433f),
        good: hex(0x79cc8b),
        caution: hex(0xe9b75b),
        danger: hex(0xff8577),
    };
    const LIGHT: ThemeColours = ThemeColours {
        bar: hex(0xe6e3dd),
        panel: hex(0xf6f4f0),
        well: hex(0xffffff),
        button: hex(0xe2dfd8),
        hover: hex(0xd1cdc4),
        line: hex(0xd0ccc3),
        text: hex(0x2e3234),
        strong: hex(0x11151a),
        weak: hex(0x5f6668),
        accent: hex(0x1c746b),
        link: hex(0x0f665d),
        wash: hex(0xcfe8e2),
        good: hex(0x1f7437),
        caution: hex(0x8f5c00),
        danger: hex(0xbb2a1c),
    };

    pub(crate) fn of(ctx: &egui::Context) -> ThemeColours {
        if ctx.theme() == egui::Theme::Dark { ThemeColours::DARK } else { ThemeColours::LIGHT }
    }
}

pub(crate) fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub(crate) fn install_fonts(ctx: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let faces = ["regular", "bold", "figurines"].into_iter().zip(crate::diagram::FONTS);
    fonts.font_data.extend(faces.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))));
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (family, face) in [(FontFamily::Proportional, "regular"), (bold(BODY).family, "bold")] {
        fonts
            .families
            .insert(family, [face.into(), "figurines".into()].into_iter().chain(fallbacks.clone()).collect());
    }
    ctx.set_fonts(fonts);
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // One slow frame must not turn a click into a hold.
        options.input_options.max_click_duration = 3.0;
    });
}

pub(crate) fn restyle(style: &mut egui::Style, colours: ThemeColours) {
    style.text_styles.extend([
        (TextStyle::Body, regular(BODY)),
        (TextStyle::Button, regular(BODY)),
        (TextStyle::Small, regular(12.0)),
        (TextStyle::Heading, bold(19.0)),
    ]);
    // Anything that fades or blinks would keep the window drawing.
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    style.visuals.text_cursor.blink = false;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
        (vec2(6.0, 6.0), vec2(10.0, 4.0), vec2(28.0, 28.0));
    (spacing.icon_width, spacing.icon_width_inner, spacing.icon_spacing) = (17.0, 9.0, 8.0);
    (spacing.menu_margin, spacing.window_margin, spacing.tooltip_width) = (8.into(), 12.into(), 340.0);
    (spacing.slider_width, spacing.slider_rail_height, spacing.combo_height) = (180.0, 5.0, 380.0);
    spacing.scroll = egui::style::ScrollStyle {
        bar_width: 7.0,
        foreground_color: false,
        ..egui::style::ScrollStyle::solid()
    };

    spacing.scroll.fade.strength = 0.0;
    let visuals = &mut style.visuals;
    // Bevy blends in linear light, which would wear dark letters thin.
    visuals.text_options = egui::Visuals::dark().text_options;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (colours.panel, colours.panel, colours.well);
    (visuals.window_stroke, visuals.faint_bg_color) = (Stroke::new(1.0, colours.line), colours.bar);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (10.into(), 8.into());
    (visuals.weak_text_color, visuals.hyperlink_color) = (Some(colours.weak), colours.link);
    (visuals.warn_fg_color, visuals.error_fg_color) = (colours.caution, colours.danger);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (colours.wash, Stroke::new(1.0, colours.link));
    (visuals.slider_trailing_fill, visuals.handle_shape) = (false, egui::style::HandleShape::Circle);
    let widgets = &mut visuals.widgets;
    for (state, fill, ink, edge) in [
        (&mut widgets.noninteractive, colours.panel, colours.text, Some(colours.line)),
        (&mut widgets.inactive, colours.button, colours.text, None),
        (&mut widgets.hovered, colours.hover, colours.strong, None),
        (&mut widgets.active, colours.hover, colours.strong, Some(colours.link)),
        (&mut widgets.open, colours.hover, colours.strong, None),
    ] {
        // A tab at rest has no frame, and would be narrower by an invisible edge than under the pointer.
        let edge = edge.map_or(Stroke::NONE, |edge| Stroke::new(1.0, edge));
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke, state.fg_stroke) =
            (fill, fill, edge, Stroke::new(1.6, ink));
        (state.corner_radius, state.expansion) = ((RADIUS - 1).into(), 0.0);
    }
}

/// The panels need room, so a small window gets smaller ones than were asked for.
pub(crate) fn largest_zoom(ctx: &egui::Context) -> f32 {
    let room = ctx.content_rect().size() * ctx.zoom_factor() / vec2(900.0, 540.0);
    ((room.min_elem() * 20.0 + 0.01).floor() / 20.0).max(0.5)
}
