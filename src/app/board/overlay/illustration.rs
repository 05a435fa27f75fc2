//! An illustration in the board's place. It plays once, and can be turned and played again.

use bevy::math::Vec2;
use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{self, Align2, Painter, Rect, Sense, Shape, Stroke, Ui, vec2};

use crate::app::board::state::BoardState;
use crate::app::platform::Redraw;
use crate::app::settings::Settings;
use crate::app::widgets::{Docking, Icon, Textures, bold, colour, icon_button, named};
use crate::diagram::{Element, Sketch};
use crate::illustrations::Illustration;
use crate::layout::Orbit;
use crate::models::{Rgb, SymbolColours};
use crate::rules::Player;

/// In radians for each point of a drag.
const TURN: f32 = 0.007;
const BAR: f32 = 40.0;

pub(crate) struct Playback {
    illustration: Illustration,
    orbit: Orbit,
    done: f32,
    plays: bool,
}

pub(crate) fn show(
    (mut docking, mut textures, mut redraw): (ResMut<Docking>, ResMut<Textures>, ResMut<Redraw>),
    (state, settings): (Res<BoardState>, Res<Settings>),
    mut playback: Local<Option<Playback>>,
) {
    playback.take_if(|old| state.illustration.as_ref() != Some(&old.illustration) || docking.is_covered);
    let Some(illustration) = state.illustration.clone().filter(|_| docking.has_room()) else { return };
    let playback =
        playback.get_or_insert(Playback { illustration, orbit: Sketch::ORBIT, done: 0.0, plays: true });
    if playback.plays {
        playback.done = (playback.done + redraw.step / playback.illustration.seconds()).min(1.0);
        playback.plays = playback.done < 1.0;
        redraw.keep_moving();
    }
    let room = settings.room();
    let ground = room.shade.mix(room.glow, if room.contrast < 1.0 { 1.0 } else { 0.3 });
    docking.cover(|ui| {
        let (area, bar) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - BAR);
        ui.painter().rect_filled(ui.max_rect(), 0, colour(ground));
        let drag = ui.interact(area, ui.id().with("turn"), Sense::DRAG).drag_delta() * TURN;
        playback.orbit = Orbit {
            yaw: playback.orbit.yaw - drag.x,
            pitch: (playback.orbit.pitch + drag.y).clamp(-1.5, 1.5),
        };
        let area = area.shrink(12.0);
        let sketch = playback.illustration.sketch(ground, playback.done);
        for element in sketch.flatten(playback.orbit, Vec2::new(area.width(), area.height())) {
            paint(ui.painter(), area, element, &mut textures);
        }
        let controls =
            egui::UiBuilder::new().max_rect(Rect::from_center_size(bar.center(), vec2(300.0, 28.0)));
        ui.scope_builder(controls, |ui| ui.horizontal(|ui| playback.controls(ui)));
    });
}

impl Playback {
    fn controls(&mut self, ui: &mut Ui) {
        let button = icon_button(ui, if self.plays { Icon::PAUSE } else { Icon::PLAY }, 36.0, false);
        if named(button, "Play again")
            .on_hover_text("Play again, or pause. Drag the picture to turn it.")
            .clicked()
        {
            (self.plays, self.done) = (!self.plays, self.done.fract());
        }
        ui.spacing_mut().slider_width = 240.0;
        self.plays &= !ui.add(egui::Slider::new(&mut self.done, 0.0..=1.0).show_value(false)).changed();
    }
}

fn paint(painter: &Painter, area: Rect, element: Element<Vec2>, textures: &mut Textures) {
    let place = |at: Vec2| area.min + vec2(at.x, at.y);
    match element {
        Element::Face { corners, colour: rgb, opacity } => {
            // The smoothed rim of a polygon that is seen edge-on would shoot out in spikes.
            let mut mesh = egui::Mesh::default();
            corners
                .iter()
                .for_each(|&corner| mesh.colored_vertex(place(corner), colour(rgb).gamma_multiply(opacity)));
            (2..corners.len() as u32).for_each(|corner| mesh.add_triangle(0, corner - 1, corner));
            painter.add(Shape::mesh(mesh));
        }
        Element::Line { ends, width, colour: rgb, opacity, .. } => {
            painter.line_segment(ends.map(place), Stroke::new(width, colour(rgb).gamma_multiply(opacity)));
        }
        Element::Ball { at, radius, colour: rgb } => {
            painter.circle(
                place(at),
                radius,
                colour(rgb),
                Stroke::new(1.0, colour(rgb.mix(Rgb::BLACK, 0.5))),
            );
            painter.circle_filled(place(at - 0.3 * radius), 0.35 * radius, colour(rgb.mix(Rgb::WHITE, 0.45)));
        }
        Element::Text { at, size, text, colour: rgb } => {
            painter.text(place(at), Align2::CENTER_CENTER, text, bold(size.round().max(1.0)), colour(rgb));
        }
        Element::Symbol { at, size, figure } => {
            textures.figure(painter, figure, SymbolColours::usual(Player::White), place(at), size)
        }
    }
}
