//! The harness's methods for the egui panels, the screens and the window itself.
//!
//! A widget is found by the name that the app gives it with `widgets::named`, which for most buttons is their
//! text. To see which names there are, print [`Harness::named_widgets`].

use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy::window::WindowResized;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, LayerId, epaint::ClippedShape};

use super::Harness;
use crate::app::notices::Notices;
use crate::app::platform::Viewport;
use crate::app::schedule::{PanelSet, Screen};
use crate::app::screens::lessons::{Activity, Course};
use crate::app::screens::museum::Museum;
use crate::app::screens::presenter::Presenter;
use crate::app::widgets::WidgetNames;

/// A button or other widget that is on the screen.
#[derive(Clone, Debug)]
pub(crate) struct NamedWidget {
    pub name: String,
    /// The widget's centre in the window.
    pub place: Vec2,
}

// Widgets.
impl Harness {
    /// Clicks the widget with this name. Panics if there is none.
    pub(crate) fn press(&mut self, name: &str) {
        let place = self.place_of_widget(name);
        self.click(place);
        self.frames(1);
    }

    /// Clicks each of the widgets with these names, in order.
    pub(crate) fn press_each(&mut self, names: &[&str]) {
        for name in names {
            self.press(name);
        }
    }

    /// Shows the Play panel's further tools, such as "Resign" and "Notes", unless they are shown already.
    pub(crate) fn expand_panel(&mut self) {
        if self.shows_widget("More") {
            self.press("More");
        }
    }

    /// Returns whether a widget with this name is on the screen, once the panels have settled.
    pub(crate) fn shows_widget(&mut self, name: &str) -> bool {
        self.find_widget(name).is_some()
    }

    /// Returns the centre of the named widget, once the panels have settled. Panics if there is none.
    pub(crate) fn place_of_widget(&mut self, name: &str) -> Vec2 {
        match self.find_widget(name) {
            Some(widget) => widget.place,
            None => panic!("no `{name}` on screen"),
        }
    }

    /// Lets the panels settle, and returns the widget with this name. If several have it, the one that was
    /// drawn last is returned.
    fn find_widget(&mut self, name: &str) -> Option<NamedWidget> {
        self.frames(2);
        self.named_widgets().into_iter().rfind(|widget| widget.name == name)
    }

    /// Runs one frame, and returns its named widgets in the order in which they were drawn.
    pub(crate) fn named_widgets(&mut self) -> Vec<NamedWidget> {
        let ctx = self.get::<Viewport>().egui_context.clone().unwrap();

        // Taking the names discards those of earlier frames, and switches their collection on.
        WidgetNames::take(&ctx);
        self.frames(1);

        let mut widgets = Vec::new();
        for (name, centre) in WidgetNames::take(&ctx) {
            // egui measures in points, and its zoom factor turns those into logical pixels.
            let place = Vec2::new(centre.x, centre.y) * ctx.zoom_factor();
            widgets.push(NamedWidget { name, place });
        }
        widgets
    }

    /// Adds a system that runs in every frame once the panels have been drawn, and so can inspect them.
    pub(crate) fn add_system_after_panels<M>(&mut self, system: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        self.app.add_systems(EguiPrimaryContextPass, system.after(PanelSet::End));
    }
}

/// Returns what has been painted on one of egui's layers so far in this frame. It is meant for a system that
/// was added with [`Harness::add_system_after_panels`].
pub(crate) fn shapes_in_layer(ctx: &egui::Context, layer: LayerId) -> Vec<ClippedShape> {
    ctx.graphics(|graphics| match graphics.get(layer) {
        Some(paint_list) => paint_list.all_entries().cloned().collect(),
        None => Vec::new(),
    })
}

// The screens and the window.
impl Harness {
    /// Returns the screen that is shown.
    pub(crate) fn screen(&self) -> Screen {
        *self.get::<State<Screen>>().get()
    }

    /// Returns the lesson that is open, or `None` if there is none or a practice mate is open instead.
    pub(crate) fn lesson(&self) -> Option<&Presenter> {
        match &self.get::<Course>().activity {
            Some(Activity::Lesson(_, presenter)) => Some(presenter),
            _ => None,
        }
    }

    /// Returns the exhibit that is open in the museum, or `None` while the timeline is shown.
    pub(crate) fn exhibit(&self) -> Option<&Presenter> {
        self.get::<Museum>().presenter.as_ref()
    }

    /// Returns the texts of the notices that are shown, one on each line.
    pub(crate) fn notices(&self) -> String {
        let Notices(notices) = self.get::<Notices>();
        let texts: Vec<&str> = notices.iter().map(|notice| notice.text.as_str()).collect();
        texts.join("\n")
    }

    /// Fails the test unless some notice contains `words`.
    #[track_caller]
    pub(crate) fn assert_notice(&self, words: &str) {
        let notices = self.notices();
        assert!(notices.contains(words), "{words:?} is not among the notices: {notices:?}");
    }

    /// Returns the window's component for changing.
    pub(crate) fn window_mut(&mut self) -> Mut<'_, Window> {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap()
    }

    /// Resizes the window, in logical pixels, and lets the panels and the camera follow.
    pub(crate) fn resize(&mut self, width: f32, height: f32) {
        self.window_mut().resolution.set(width, height);
        self.send(WindowResized { window: self.window, width, height });
        self.frames(3);
    }
}
