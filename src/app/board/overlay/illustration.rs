//! Shows an illustration in the board's place. Its animation plays once, and can be paused,
//! scrubbed and played again. A drag turns the picture.

use bevy::math::Vec2;
use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{self, Rect, Sense, Ui, vec2};

use super::shape_painter::ShapePainter;
use crate::app::board::state::BoardState;
use crate::app::platform::Redraw;
use crate::app::settings::Settings;
use crate::app::widgets::{Docking, Icon, Textures, icon_button, named, rgb_to_color32};
use crate::diagram::Sketch;
use crate::illustrations::Illustration;
use crate::layout::Orbit;
use crate::models::{Backdrop, Rgb};

/// How far the picture turns for each point that it is dragged, in radians.
const RADIANS_PER_POINT: f32 = 0.007;
/// The picture can be tilted this far up or down, in radians: just short of straight above.
const MAX_PITCH: f32 = 1.5;
/// The free space round the picture, in points.
const PICTURE_MARGIN: f32 = 12.0;
/// The height of the strip below the picture that holds the controls, in points.
const CONTROL_BAR_HEIGHT: f32 = 40.0;
/// The size of the play button and the slider together, in points.
const CONTROLS_SIZE: egui::Vec2 = vec2(300.0, 28.0);

/// Shows the illustration of the board's state, if it has one, and advances its animation.
pub(super) fn show_illustration(
    mut docking: ResMut<Docking>,
    mut textures: ResMut<Textures>,
    mut redraw: ResMut<Redraw>,
    state: Res<BoardState>,
    settings: Res<Settings>,
    mut playback: Local<Option<Playback>>,
) {
    // An illustration starts from the beginning when it is new, and after something else has covered it.
    let playing_illustration = playback.as_ref().map(|playback| &playback.illustration);
    if playing_illustration != state.illustration.as_ref() || docking.is_covered {
        *playback = None;
    }

    let Some(illustration) = &state.illustration else {
        return;
    };
    if !docking.has_space_for_board() {
        return;
    }

    let playback = playback.get_or_insert_with(|| Playback::start(illustration.clone()));
    if playback.is_playing {
        playback.advance(redraw.step_seconds);
        redraw.keep_moving();
    }

    let background = background_colour(settings.backdrop());
    docking.cover_board(|ui| playback.show(ui, background, &mut textures));
}

/// Returns one plain colour that resembles the 3D view's backdrop.
fn background_colour(backdrop: Backdrop) -> Rgb {
    if backdrop.is_light() { backdrop.glow } else { backdrop.shade.mix(backdrop.glow, 0.3) }
}

/// The state of the illustration that is being shown.
pub(super) struct Playback {
    illustration: Illustration,
    /// The direction from which it is seen.
    orbit: Orbit,
    /// How much of the animation has been played, from 0 to 1.
    progress: f32,
    is_playing: bool,
}

impl Playback {
    fn start(illustration: Illustration) -> Playback {
        Playback { illustration, orbit: Sketch::DEFAULT_ORBIT, progress: 0.0, is_playing: true }
    }

    /// Plays the animation on by some seconds, and stops at its end.
    fn advance(&mut self, seconds: f32) {
        self.progress = (self.progress + seconds / self.illustration.animation_seconds()).min(1.0);
        self.is_playing = self.progress < 1.0;
    }

    /// Fills a `Ui` with the picture, and the controls below it.
    fn show(&mut self, ui: &mut Ui, background: Rgb, textures: &mut Textures) {
        let whole_area = ui.max_rect();
        let (picture_area, control_bar) =
            whole_area.split_top_bottom_at_y(whole_area.bottom() - CONTROL_BAR_HEIGHT);
        ui.painter().rect_filled(whole_area, 0, rgb_to_color32(background));

        let drag = ui.interact(picture_area, ui.id().with("turn"), Sense::DRAG).drag_delta();
        self.turn(drag * RADIANS_PER_POINT);
        self.paint(ui, picture_area.shrink(PICTURE_MARGIN), background, textures);

        let controls_area = Rect::from_center_size(control_bar.center(), CONTROLS_SIZE);
        ui.scope_builder(egui::UiBuilder::new().max_rect(controls_area), |ui| {
            ui.horizontal(|ui| self.show_controls(ui));
        });
    }

    /// Turns the picture to the right and downwards, by angles in radians.
    fn turn(&mut self, angles: egui::Vec2) {
        self.orbit.yaw -= angles.x;
        self.orbit.pitch = (self.orbit.pitch + angles.y).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Paints the current frame of the animation into an area.
    fn paint(&self, ui: &Ui, area: Rect, background: Rgb, textures: &mut Textures) {
        let sketch = self.illustration.sketch(background, self.progress);
        let mut shape_painter = ShapePainter { painter: ui.painter(), textures, origin: area.min };
        for shape in sketch.flatten(self.orbit, Vec2::new(area.width(), area.height())) {
            shape_painter.paint(&shape);
        }
    }

    /// Shows the button that plays or pauses, and the slider that scrubs through the animation.
    fn show_controls(&mut self, ui: &mut Ui) {
        const BUTTON_WIDTH: f32 = 36.0;

        let icon = if self.is_playing { Icon::PAUSE } else { Icon::PLAY };
        let is_selected = false;
        let button = named(icon_button(ui, icon, BUTTON_WIDTH, is_selected), "Play again");
        if button.on_hover_text("Play again, or pause. Drag the picture to turn it.").clicked() {
            self.is_playing = !self.is_playing;
            // An animation that has ended starts again.
            if self.progress >= 1.0 {
                self.progress = 0.0;
            }
        }

        ui.spacing_mut().slider_width = 240.0;
        let slider = ui.add(egui::Slider::new(&mut self.progress, 0.0..=1.0).show_value(false));
        if slider.changed() {
            self.is_playing = false;
        }
    }
}
