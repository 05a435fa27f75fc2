//! Runs a walk through the app at several window sizes, and collects the faults of the texts on the way.

use std::collections::BTreeSet;

use super::faults::{TextInspection, inspect_texts};
use crate::app::controls::Control;
use crate::app::tests::harness::{Harness, new_game};

/// The size of a window in logical pixels, and the number of physical pixels to each of those.
struct WindowSize {
    width: f32,
    height: f32,
    scale_factor: f32,
}

/// The sizes at which every text is checked: a small display, a usual one, and a small one of high density.
const WINDOW_SIZES: [WindowSize; 3] = [
    WindowSize { width: 1280.0, height: 720.0, scale_factor: 1.0 },
    WindowSize { width: 1920.0, height: 1080.0, scale_factor: 1.0 },
    WindowSize { width: 1280.0, height: 720.0, scale_factor: 2.0 },
];

/// Runs `walk` on a fresh app at each of the [`WINDOW_SIZES`]. Fails, with a list of them all, if it meets
/// any faults.
pub(super) fn assert_legible_at_every_size(walk: impl Fn(&mut TextChecker)) {
    let mut all_faults = Vec::new();

    for WindowSize { width, height, scale_factor } in WINDOW_SIZES {
        let mut checker = TextChecker::new();
        checker.harness.window_mut().resolution.set_scale_factor(scale_factor);
        checker.harness.resize(width, height);

        walk(&mut checker);

        for fault in checker.faults {
            all_faults.push(format!("{width}×{height}×{scale_factor} {fault}"));
        }
    }
    assert!(all_faults.is_empty(), "{}", all_faults.join("\n"));
}

/// An app whose texts can be checked, and the faults that have been found so far.
///
/// Each check takes a `label`, which only serves to say in the report where a fault was seen.
pub(super) struct TextChecker {
    pub harness: Harness,
    /// Each fault as its label, a colon and its description.
    pub faults: BTreeSet<String>,
}

impl TextChecker {
    /// Starts the app on a new game of Raumschach.
    pub(super) fn new() -> TextChecker {
        let mut harness = Harness::with(new_game("raumschach"));
        harness.app.init_resource::<TextInspection>();
        harness.add_system_after_panels(inspect_texts);

        TextChecker { harness, faults: BTreeSet::new() }
    }

    /// Lets the panels settle, and then checks the texts of one frame.
    pub(super) fn check(&mut self, label: &str) {
        self.harness.frames(3);
        self.harness.get_mut::<TextInspection>().is_requested = true;
        self.harness.frames(1);

        let mut inspection = self.harness.get_mut::<TextInspection>();
        for fault in inspection.faults.drain(..) {
            self.faults.insert(format!("{label}: {fault}"));
        }
    }

    /// Sends a control, and checks what is then shown.
    pub(super) fn check_after(&mut self, control: Control, label: &str) {
        self.harness.control(control);
        self.check(&format!("{label} {control:?}"));
    }

    /// Opens a dialog with a control, checks it, and closes it again.
    pub(super) fn check_dialog(&mut self, control: Control, label: &str) {
        self.check_after(control, label);
        self.harness.press("Close");
    }

    /// Presses the buttons with these names in order, and checks what is shown after each.
    pub(super) fn check_after_each_button(&mut self, names: &[&str], label: &str) {
        for name in names {
            self.harness.press(name);
            self.check(&format!("{label} {name}"));
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::prelude::*;
    use bevy_egui::EguiContexts;
    use bevy_egui::egui::{Align2, Color32, FontId, LayerId, pos2};

    use super::*;

    #[test]
    fn each_kind_of_fault_is_found() {
        let mut checker = TextChecker::new();
        checker.harness.add_system_after_panels(paint_faulty_texts.before(inspect_texts));

        checker.check("");

        let faults: Vec<String> = checker.faults.into_iter().collect();
        let expected = [
            r#": "beyond" is cut at the side"#,
            r#": "under" lies on "over""#,
            r#": no glyph for '𓀀' in "𓀀""#,
        ];
        assert_eq!(faults, expected);
    }

    /// Paints two texts that overlap, a hieroglyph that no font of the app has, and a text that runs over the
    /// right edge of the window.
    fn paint_faulty_texts(mut contexts: EguiContexts) {
        let painter = contexts.ctx_mut().unwrap().layer_painter(LayerId::background());
        for (x, words) in [(20.0, "over"), (24.0, "under"), (200.0, "𓀀"), (1910.0, "beyond")] {
            painter.text(pos2(x, 60.0), Align2::LEFT_TOP, words, FontId::default(), Color32::WHITE);
        }
    }
}
