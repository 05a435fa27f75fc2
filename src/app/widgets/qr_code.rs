//! A text as a QR code, which a phone's camera can read from the screen.

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{Color32, Mesh, Rect, Sense, Ui, Vec2, vec2};
use qrcode::{Color, EcLevel, QrCode};

/// The width of the white margin that the standard asks for, in modules. A *module* is one small square.
const QUIET_ZONE: usize = 4;

/// The modules of a QR code, row by row.
pub(crate) struct QrPicture {
    modules: Vec<Color>,
    modules_per_row: usize,
}

impl QrPicture {
    /// Encodes a text, or returns `None` if it is too long.
    pub(crate) fn new(text: &str) -> Option<QrPicture> {
        // A screen has no scratches, so the least correction will do, and that gives the largest modules.
        let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
        Some(QrPicture { modules_per_row: code.width(), modules: code.into_colors() })
    }

    /// Shows the code in black on white in either theme, in a square of at most `max_side` points.
    pub(crate) fn show(&self, ui: &mut Ui, max_side: f32) {
        // Each module covers whole pixels, so that no edge is blurred.
        let pixels_per_point = ui.pixels_per_point();
        let modules_across = (self.modules_per_row + 2 * QUIET_ZONE) as f32;
        let module_side = (max_side * pixels_per_point / modules_across).floor().max(1.0) / pixels_per_point;

        let (area, _) = ui.allocate_exact_size(Vec2::splat(module_side * modules_across), Sense::hover());
        ui.painter().rect_filled(area, 6, Color32::WHITE);

        let first_corner =
            area.min.round_to_pixels(pixels_per_point) + Vec2::splat(module_side * QUIET_ZONE as f32);
        let mut mesh = Mesh::default();
        for (index, _) in self.modules.iter().enumerate().filter(|&(_, &module)| module == Color::Dark) {
            let place = vec2((index % self.modules_per_row) as f32, (index / self.modules_per_row) as f32);
            let square = Rect::from_min_size(first_corner + place * module_side, Vec2::splat(module_side));
            mesh.add_colored_rect(square, Color32::BLACK);
        }
        ui.painter().add(mesh);
    }
}
