//! The look of egui's own widgets: text sizes, spacing, and the colours of the chosen theme.

use bevy::prelude::{Local, Res};
use bevy_egui::egui::style::{HandleShape, ScrollAnimation, ScrollStyle, WidgetVisuals, Widgets};
use bevy_egui::egui::{
    self, Color32, CornerRadius, Margin, Spacing, Stroke, Style, TextStyle, Visuals, vec2,
};

use super::docking::Docking;
use super::fonts::{BODY_FONT_SIZE, bold, regular};
use super::theme::{CORNER_RADIUS, ThemeColours};
use crate::app::settings::{Settings, Theme};

/// How long the pointer must rest on a widget before its tooltip appears, in seconds.
const TOOLTIP_DELAY_SECONDS: f32 = 0.35;

/// Restyles egui in the first frame, and whenever the player chooses another theme.
pub(super) fn apply_theme(
    docking: Res<Docking>,
    settings: Res<Settings>,
    mut applied_theme: Local<Option<Theme>>,
) {
    if *applied_theme == Some(settings.theme) {
        return;
    }
    *applied_theme = Some(settings.theme);

    let egui_theme = match settings.theme {
        Theme::Dark => egui::Theme::Dark,
        Theme::Light => egui::Theme::Light,
    };
    docking.ctx.set_theme(egui_theme);

    let colours = ThemeColours::of(&docking.ctx);
    docking.ctx.global_style_mut(|style| restyle(style, colours));
}

/// Changes egui's default style into the app's.
fn restyle(style: &mut Style, colours: ThemeColours) {
    style.text_styles.extend([
        (TextStyle::Body, regular(BODY_FONT_SIZE)),
        (TextStyle::Button, regular(BODY_FONT_SIZE)),
        (TextStyle::Small, regular(12.0)),
        (TextStyle::Heading, bold(19.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = TOOLTIP_DELAY_SECONDS;

    disable_animations(style);
    set_spacing(&mut style.spacing);
    set_visuals(&mut style.visuals, colours);
    set_widget_states(&mut style.visuals.widgets, colours);
}

/// Switches off everything that fades or blinks, since it would keep the window drawing.
fn disable_animations(style: &mut Style) {
    style.animation_time = 0.0;
    style.scroll_animation = ScrollAnimation::none();
    style.visuals.text_cursor.blink = false;
}

/// Sets the sizes of widgets and the gaps between them.
fn set_spacing(spacing: &mut Spacing) {
    spacing.item_spacing = vec2(6.0, 6.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size = vec2(28.0, 28.0);

    // The "icons" are the boxes of checkboxes and the circles of radio buttons.
    spacing.icon_width = 17.0;
    spacing.icon_width_inner = 9.0;
    spacing.icon_spacing = 8.0;

    spacing.menu_margin = Margin::same(8);
    spacing.window_margin = Margin::same(12);
    spacing.tooltip_width = 340.0;

    spacing.slider_width = 180.0;
    spacing.slider_rail_height = 5.0;
    spacing.combo_height = 380.0;

    spacing.scroll = ScrollStyle { bar_width: 7.0, foreground_color: false, ..ScrollStyle::solid() };
    spacing.scroll.fade.strength = 0.0;
}

/// Sets the colours and shapes that do not depend on a widget's state.
fn set_visuals(visuals: &mut Visuals, colours: ThemeColours) {
    // Bevy blends in linear light, in which the light theme's own options would make dark letters too thin.
    visuals.text_options = Visuals::dark().text_options;

    visuals.panel_fill = colours.panel;
    visuals.window_fill = colours.panel;
    visuals.extreme_bg_color = colours.inset;
    visuals.faint_bg_color = colours.bar;

    visuals.window_stroke = Stroke::new(1.0, colours.line);
    visuals.window_corner_radius = CornerRadius::same(10);
    visuals.menu_corner_radius = CornerRadius::same(8);

    visuals.weak_text_color = Some(colours.weak);
    visuals.hyperlink_color = colours.link;
    visuals.warn_fg_color = colours.caution;
    visuals.error_fg_color = colours.danger;

    visuals.selection.bg_fill = colours.selection;
    visuals.selection.stroke = Stroke::new(1.0, colours.link);

    visuals.slider_trailing_fill = false;
    visuals.handle_shape = HandleShape::Circle;
}

/// Sets the look of a widget in each of its states, such as at rest and under the pointer.
fn set_widget_states(widgets: &mut Widgets, colours: ThemeColours) {
    let separator = Stroke::new(1.0, colours.line);
    let pressed_outline = Stroke::new(1.0, colours.link);
    // Even an invisible outline has a width. A tab at rest has no frame, and would be narrower by that width
    // than it is under the pointer.
    let no_outline = Stroke::NONE;

    set_widget_state(&mut widgets.noninteractive, colours.panel, colours.text, separator);
    set_widget_state(&mut widgets.inactive, colours.button, colours.text, no_outline);
    set_widget_state(&mut widgets.hovered, colours.hover, colours.strong, no_outline);
    set_widget_state(&mut widgets.active, colours.hover, colours.strong, pressed_outline);
    set_widget_state(&mut widgets.open, colours.hover, colours.strong, no_outline);
}

/// Sets the look of a widget in one state. `foreground` is the colour of its text and of marks such as ticks.
fn set_widget_state(state: &mut WidgetVisuals, background: Color32, foreground: Color32, outline: Stroke) {
    state.bg_fill = background;
    state.weak_bg_fill = background;
    state.bg_stroke = outline;
    state.fg_stroke = Stroke::new(1.6, foreground);
    state.corner_radius = CornerRadius::same(CORNER_RADIUS - 1);
    state.expansion = 0.0;
}
