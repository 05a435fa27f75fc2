//! The rules page, with a picture of each piece's move.

use std::sync::Arc;

use bevy::math::Vec2;
use bevy_egui::egui::{Sense, Ui, vec2};

use crate::app::settings::Settings;
use crate::app::widgets::{RADIUS, Textures, card, colour, founded, heading, note, section, strong};
use crate::diagram::{Picture, Shape};
use crate::layout::{Arrangement, Layout, Location, is_sheet, panels, plate_count};
use crate::models::{MarkColours, Palette, PieceModel, Rgb, SymbolColours};
use crate::notation::Style;
use crate::rules::{Cell, Kind, Piece, Player, Provenance, Variant};
use crate::text::capitalised;
use crate::{explorer, rules_text};

pub(crate) fn show(ui: &mut Ui, variant: &Arc<Variant>, settings: &Settings, textures: &mut Textures) {
    heading(ui, &format!("{} ({})", variant.about.name, variant.size_name()));
    ui.label(&variant.about.summary);
    for option in &variant.options {
        let choice = &option.choices[option.chosen];
        founded(ui, choice.provenance, &format!("{}: {}. {}", option.name, choice.name, choice.about));
    }
    let (attested, others): (Vec<_>, Vec<_>) =
        variant.about.notes.iter().partition(|note| note.0 == Provenance::Attested);
    attested.into_iter().for_each(|(_, text)| note(ui, text));
    gluing(ui, variant, textures);
    let (general, particular): (Vec<_>, Vec<_>) = rules_text::game_rules(variant)
        .into_iter()
        .partition(|part| rules_text::BEFORE_PIECES.contains(&part.0));
    let write = |ui: &mut Ui, parts: Vec<(&str, Vec<String>)>| {
        for (title, paragraphs) in parts {
            section(ui, title);
            paragraphs.into_iter().for_each(|text| drop(ui.label(text)));
        }
    };
    write(ui, general);
    section(ui, "Pieces");
    note(ui, "On the empty board. Where moves and captures differ, a cross marks the captures.");
    for kind in variant.kinds().filter(|&kind| variant.is_in_play(kind)) {
        card(ui, |ui| piece(ui, variant, kind, settings, textures));
    }
    write(ui, particular);
    if !others.is_empty() {
        section(ui, "What no source says");
        others.into_iter().for_each(|(provenance, text)| founded(ui, Some(*provenance), text));
    }
}

fn gluing(ui: &mut Ui, variant: &Arc<Variant>, textures: &mut Textures) {
    let seams = rules_text::gluing(variant);
    if seams.is_empty() {
        return;
    }
    section(ui, "How the board is glued");
    ui.label(
        "A piece that leaves by a glued edge comes back in at its partner. In the flat picture, partners that do not touch share a \
         colour, and the dim cells beyond an edge show what lies on the other side.",
    );
    let (area, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), (ui.clip_rect().height() - 220.0).clamp(280.0, 520.0).round()),
        Sense::hover(),
    );
    ui.painter().rect_filled(area, RADIUS, colour(Palette::FIGURE.ground));
    let (flat, curved) = area.split_left_right_at_fraction(if variant.shape.is_some() { 0.5 } else { 1.0 });
    textures.thumbnail(ui.painter(), flat.shrink(10.0), (variant, "cut open"), |variant, size| {
        Picture::plan(variant, Player::White, size).board(&Palette::FIGURE, Style::default(), |_| None)
    });
    if variant.shape.is_some() {
        textures.thumbnail(ui.painter(), curved.shrink(10.0), (variant, "glued"), |variant, size| {
            let layout = Layout::new(
                variant,
                Arrangement { curve: 1.0, ..Arrangement::new(variant, 0.0, size.x / size.y) },
            );
            Picture::perspective(layout, size).scene(&Palette::FIGURE, |_| None, |_| None)
        });
    }
    note(ui, &(seams.join("; ") + "."));
    if variant.board.patches() > 2 {
        ui.label("Where six cells meet at a point, a diagonal forks, and the piece may take either branch.");
    }
}

fn piece(ui: &mut Ui, variant: &Arc<Variant>, kind: Kind, settings: &Settings, textures: &mut Textures) {
    let (about, room) = (variant.piece(kind), ui.available_width());
    let (board, plates) = (&variant.board, plate_count(variant));
    let (count, panel) = panels(variant);
    let size = match is_sheet(variant) || plates == 1 {
        true => vec2(300.0, if board.has_seams() { 280.0 } else { 170.0 }),
        // Wide panels need less height.
        false if panel.x > 1.2 * panel.y && count <= 8 => {
            vec2(room - 370.0, (room - 370.0) / count as f32 * (panel.y + 1.4) / panel.x + 10.0).round()
        }
        false => vec2(
            room - 370.0,
            ((room - 370.0) / plates.min(8) as f32 * 1.2).min(140.0) * plates.div_ceil(8) as f32,
        )
        .round(),
    };
    ui.horizontal_top(|ui| {
        let (area, _) = ui.allocate_exact_size(vec2(52.0, 46.0), Sense::hover());
        textures.emblem(
            ui.painter(),
            PieceModel::of(variant, kind),
            SymbolColours::army(variant, Player::White),
            area.left_center() + vec2(23.0, 0.0),
            46.0,
        );
        ui.vertical(|ui| {
            ui.set_width(room - size.x - 70.0);
            strong(ui, &format!("{} ({})", capitalised(&about.name), about.letter));
            rules_text::movement(variant, kind).into_iter().for_each(|text| drop(ui.label(text)));
            rules_text::traits(variant, kind).into_iter().for_each(|text| drop(ui.label(text)));
        });
        let (style, signals) = (settings.notation, settings.signals());
        ui.vertical(|ui| {
            for from in explorer::stands(variant, Piece::new(Player::White, kind)) {
                let (area, _) = ui.allocate_exact_size(size, Sense::hover());
                ui.painter().rect_filled(area, RADIUS, colour(Palette::FIGURE.ground));
                if ui.is_rect_visible(area) {
                    let key = (kind, from, style.latin_levels, settings.colour_blind);
                    textures.thumbnail(
                        ui.painter(),
                        area.shrink(5.0),
                        (variant, key),
                        move |variant, size| reach(variant, (kind, from), size, style, signals),
                    );
                }
            }
        });
    });
}

fn reach(
    variant: &Arc<Variant>,
    (kind, from): (Kind, Cell),
    size: Vec2,
    style: Style,
    signals: MarkColours,
) -> Vec<Shape> {
    let piece = Piece::new(Player::White, kind);
    let picture = Picture::plan(variant, Player::White, size);
    let [moves, captures] = explorer::moves_and_captures(variant, piece, from);
    let mut shapes =
        picture.board(&Palette::FIGURE, style, |cell| (cell == from).then_some(signals.last_move));
    let turned = |cell: Cell, angle: f32, corners: &[Vec2]| {
        corners
            .iter()
            .map(|&at| picture.centre(cell.index()) + Vec2::from_angle(angle).rotate(at) * picture.unit())
            .collect()
    };
    // The rim keeps a dot clear on a dark cell.
    for (radius, colour) in [(0.36, Rgb::WHITE), (0.29, signals.target)] {
        let disc: Vec<_> = (0..16)
            .map(|side| Vec2::from_angle(side as f32 * std::f32::consts::TAU / 16.0) * radius)
            .collect();
        shapes.extend(moves.iter().map(|&cell| Shape::Area { corners: turned(cell, 0.0, &disc), colour }));
    }
    let bar = [[-0.45, -0.07], [0.45, -0.07], [0.45, 0.07], [-0.45, 0.07]].map(Vec2::from);
    for &cell in &captures {
        shapes.extend(
            [-0.785, 0.785]
                .map(|angle| Shape::Area { corners: turned(cell, angle, &bar), colour: signals.danger }),
        );
    }
    shapes.extend(picture.pieces(|location| (location == Location::Cell(from)).then_some(piece)));
    shapes
}
