//! The few kinds of button and text that every panel is made of.

use bevy::prelude::{DetectChangesMut, MessageWriter, ResMut, Resource};
use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, Layout, Pos2, Rect, Response, RichText, Sense, Ui, Vec2, vec2,
};

use super::icons::Icon;
use super::theme::{BODY, RADIUS, Tones, bold, regular};
use crate::app::controls::Control;
use crate::rules::Provenance;

/// Lets widgets work on a copy, so that the resource counts as changed only if it is.
pub(super) fn edit<T, R>(resource: &mut ResMut<T>, change: impl FnOnce(&mut T) -> R) -> R
where
    T: Resource<Mutability = bevy::ecs::component::Mutable> + Clone + PartialEq,
{
    let mut draft = T::clone(resource);
    let result = change(&mut draft);
    resource.set_if_neq(draft);
    result
}

/// Where the named widgets are, collected only while someone keeps taking them.
#[derive(Clone, Default)]
pub(in crate::app) struct Landmarks(Option<Vec<(String, Pos2)>>);

impl Landmarks {
    pub(in crate::app) fn take(ctx: &egui::Context) -> Vec<(String, Pos2)> {
        ctx.data_mut(|data| data.get_temp_mut_or_default::<Landmarks>(egui::Id::NULL).0.replace(Vec::new()))
            .unwrap_or_default()
    }
}

pub(super) fn named(response: Response, name: &str) -> Response {
    response.ctx.data_mut(|data| {
        if let Some(list) = &mut data.get_temp_mut_or_default::<Landmarks>(egui::Id::NULL).0 {
            list.push((name.into(), response.rect.center()));
        }
    });
    response
}

pub(super) fn keys_of(ctx: &egui::Context, control: Control) -> String {
    let names = egui::ModifierNames::NAMES;
    let Some(shortcut) = control.shortcut() else { return String::new() };
    let text = shortcut.format(&names, ctx.os().is_mac());
    [("Comma", ","), ("Period", "."), ("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓")]
        .iter()
        .fold(text, |text, (word, sign)| text.replace(word, sign))
}

pub(super) fn tooltip(ctx: &egui::Context, control: Control) -> String {
    let name = control.name().trim_end_matches('…');
    control.shortcut().map_or(name.into(), |_| format!("{name}  ({})", keys_of(ctx, control)))
}

/// Makes a widget send a control, and name it and its key on hover.
pub(super) fn wire(response: Response, control: Control, controls: &mut MessageWriter<Control>) {
    if named(response, control.name()).on_hover_ui(|ui| drop(ui.label(tooltip(ui.ctx(), control)))).clicked()
    {
        controls.write(control);
    }
}

pub(super) fn menu_item(ui: &mut Ui, control: Control, controls: &mut MessageWriter<Control>) {
    if named(ui.add(Button::new(control.name()).shortcut_text(keys_of(ui.ctx(), control))), control.name())
        .clicked()
    {
        controls.write(control);
    }
}

pub(super) fn button(ui: &mut Ui, text: &str) -> Response {
    named(ui.button(text), text)
}

pub(super) fn button_if(ui: &mut Ui, enabled: bool, text: &str) -> Response {
    named(ui.add_enabled(enabled, Button::new(text).frame_when_inactive(enabled)), text)
}

/// The one thing that a panel or dialog is for.
pub(super) fn primary(ui: &mut Ui, text: &str) -> Response {
    let label = RichText::new(text).font(bold(BODY)).color(Color32::WHITE);
    named(ui.add(Button::new(label).fill(Tones::of(ui.ctx()).accent).min_size(vec2(92.0, 28.0))), text)
}

/// A button that shows its frame only when it is on, or under the pointer.
pub(super) fn toggle(ui: &mut Ui, on: bool, text: &str) -> Response {
    named(ui.add(Button::selectable(on, text)), text)
}

pub(super) fn check(ui: &mut Ui, value: &mut bool, text: &str) -> Response {
    named(ui.checkbox(value, text), text)
}

/// A row of toggles of which one is on. Says whether the choice changed.
pub(super) fn choice<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) -> bool {
    let before = *value;
    egui::Frame::new().fill(Tones::of(ui.ctx()).well).corner_radius(RADIUS).show(ui, |ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.horizontal(|ui| {
            for &(option, text) in options {
                if toggle(ui, *value == option, text).clicked() {
                    *value = option;
                }
            }
        });
    });
    *value != before
}

/// A blank button for the caller to paint on, and the ink to do it with.
pub(super) fn tile(ui: &mut Ui, size: Vec2, on: bool) -> (Response, Color32) {
    let response = ui.add(Button::selectable(on, "").small().min_size(size));
    if on {
        ui.painter().rect_stroke(
            response.rect,
            RADIUS,
            egui::Stroke::new(1.0, Tones::of(ui.ctx()).link),
            egui::StrokeKind::Inside,
        );
    }
    let ink = if on { Tones::of(ui.ctx()).link } else { ui.style().interact(&response).text_color() };
    (response, ink)
}

pub(super) fn icon_button(ui: &mut Ui, icon: Icon, width: f32, on: bool) -> Response {
    let (response, ink) = tile(ui, vec2(width, 28.0), on);
    icon.paint(ui.painter(), response.rect.center(), 16.0, ink);
    response
}

/// A line of a list: a name, and a note at the right.
pub(super) fn list_row(ui: &mut Ui, on: bool, text: &str, note: &str) -> Response {
    let button = Button::selectable(on, text).right_text(RichText::new(note).weak()).truncate();
    named(ui.add(button.min_size(vec2(ui.available_width(), 30.0))), text)
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).heading().color(Tones::of(ui.ctx()).strong));
}

pub(super) fn strong(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(bold(BODY)).color(Tones::of(ui.ctx()).strong));
}

pub(super) fn section(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).font(bold(11.5)).extra_letter_spacing(0.6).weak());
}

pub(super) fn note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).size(13.0).weak()).wrap());
}

pub(super) fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::new().fill(Tones::of(ui.ctx()).well).corner_radius(RADIUS).inner_margin(10);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    });
    shown.inner
}

/// One line of widgets from the right edge leftwards.
pub(super) fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), ui.spacing().interact_size.y),
        Layout::right_to_left(Align::Center),
        contents,
    )
    .inner
}

/// Keeps room at the bottom of a panel for `contents`.
pub(super) fn footer(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().inner_margin(egui::Margin { top: 8, ..Default::default() });
    egui::Panel::bottom(ui.id().with(name))
        .frame(frame)
        .resizable(false)
        .show_separator_line(false)
        .show(ui, contents);
}

pub(super) fn scrolling<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    egui::ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, contents)
        .inner
}

/// A text with a word before it that says how well it is founded.
pub(super) fn founded(ui: &mut Ui, provenance: Option<Provenance>, text: &str) {
    let tones = Tones::of(ui.ctx());
    let mut job = egui::text::LayoutJob::default();
    if let Some(provenance) = provenance {
        let ink = if provenance == Provenance::Attested { tones.good } else { tones.caution };
        job.append(
            &(crate::app::rulebook::capitalised(provenance.label()) + ". "),
            0.0,
            egui::TextFormat::simple(bold(13.0), ink),
        );
    }
    job.append(text, 0.0, egui::TextFormat::simple(regular(13.0), tones.weak));
    ui.add(egui::Label::new(job).wrap());
}

/// Named stops with a thumb that can rest anywhere between them. `value` counts stops from 0.
pub(super) fn stops(ui: &mut Ui, value: &mut f32, names: &[(&str, String)]) -> bool {
    let tones = Tones::of(ui.ctx());
    let widths: Vec<_> = names
        .iter()
        .map(|(name, _)| {
            ui.painter().layout_no_wrap((*name).into(), regular(BODY), tones.text).size().x + 18.0
        })
        .collect();
    let (track, _) = ui.allocate_exact_size(vec2(widths.iter().sum(), 28.0), Sense::hover());
    let lefts = widths.iter().scan(track.left(), |left, width| Some(std::mem::replace(left, *left + width)));
    let places: Vec<_> = lefts
        .zip(&widths)
        .map(|(left, &width)| Rect::from_min_size(egui::pos2(left, track.top()), vec2(width, 28.0)))
        .collect();
    let lower = (*value as usize).min(names.len() - 2);
    ui.painter().rect_filled(track, RADIUS, tones.well);
    ui.painter().rect_filled(
        places[lower].lerp_towards(&places[lower + 1], *value - lower as f32),
        RADIUS,
        tones.wash,
    );
    let mut clicked = false;
    for (index, ((name, tip), &place)) in names.iter().zip(&places).enumerate() {
        let response =
            named(ui.interact(place, ui.id().with(name), Sense::click_and_drag()), name).on_hover_text(tip);
        let is_near = (*value - index as f32).abs() < 0.5;
        let ink = if is_near { tones.link } else { ui.style().interact(&response).text_color() };
        ui.painter().text(place.center(), Align2::CENTER_CENTER, name, regular(BODY), ink);
        if response.clicked() {
            (*value, clicked) = (index as f32, true);
        } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            let share = |pair: &[Rect]| {
                egui::remap_clamp(pointer.x, pair[0].center().x..=pair[1].center().x, 0.0..=1.0)
            };
            *value = places.windows(2).map(share).sum();
        }
    }
    clicked
}

pub(super) fn progress(ui: &mut Ui, share: f32, doing: &str) {
    let bar = egui::ProgressBar::new(share).desired_height(20.0).corner_radius(RADIUS);
    ui.add(bar.text(RichText::new(format!("{doing}: {:.0}%", share * 100.0)).size(12.5)));
}

/// Texts one below another, each with its font, its ink and the most lines that it may take.
pub(super) fn paragraphs(
    ui: &Ui,
    area: Rect,
    texts: impl IntoIterator<Item = (String, egui::FontId, Color32, usize)>,
) {
    let mut top = area.min;
    for (words, font, ink, lines) in texts.into_iter().filter(|text| !text.0.is_empty()) {
        let room = ((area.bottom() - top.y + 4.0) / (font.size * 1.2)).max(1.0) as usize;
        let mut job = egui::text::LayoutJob::simple(words, font, ink, area.width());
        job.wrap.max_rows = lines.min(room);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(top, galley.clone(), ink);
        top.y += galley.size().y + 2.0;
    }
}
