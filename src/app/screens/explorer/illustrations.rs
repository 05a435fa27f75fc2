//! Choosing an illustration.

use bevy_egui::egui::{Ui, vec2};

use crate::app::widgets::{Textures, card, named, tile, toggle};
use crate::explorer::Through::{Corner, Edge, Face};
use crate::illustrations::{Illustration, LEAPERS, Leap};
use crate::models::{PieceModel, SymbolColours};
use crate::rules::Player;
use crate::text::capitalised;

pub(crate) fn tabs(ui: &mut Ui, shown: &mut Option<Illustration>) {
    let leaps: Vec<Leap> = match shown {
        Some(Illustration::Steps(leap)) => LEAPERS
            .iter()
            .find(|leaper| leaper.1.contains(leap))
            .map_or(vec![*leap], |leaper| leaper.1.into()),
        Some(Illustration::Targets(leaps) | Illustration::Solid(leaps)) => leaps.clone(),
        _ => LEAPERS[0].1.into(),
    };
    for (name, illustration) in [
        ("One cell", Illustration::Exits(vec![Corner])),
        ("A leap", Illustration::Steps(leaps[0])),
        ("Targets", Illustration::Targets(leaps.clone())),
        ("Solids", Illustration::Solid(leaps)),
        ("Four colours", Illustration::Lattices),
        ("Dimensions", Illustration::Dimensions),
    ] {
        let is_on = shown.as_ref().map(std::mem::discriminant) == Some(std::mem::discriminant(&illustration));
        if toggle(ui, is_on, name).clicked() && !is_on {
            *shown = Some(illustration);
        }
    }
}

/// The pieces of which it can be drawn, and what it says.
pub(crate) fn choose(ui: &mut Ui, shown: &mut Illustration, textures: &mut Textures) {
    let of_leapers =
        |draw: fn(Vec<Leap>) -> Illustration| LEAPERS.map(|(name, leaps)| (name, draw(leaps.into()))).into();
    let pieces: Vec<_> = match shown {
        Illustration::Exits(_) => {
            let riders = [
                ("rook", vec![Face]),
                ("bishop", vec![Edge]),
                ("unicorn", vec![Corner]),
                ("queen", vec![Face, Edge, Corner]),
            ];
            riders.map(|(name, parts)| (name, Illustration::Exits(parts))).into()
        }
        Illustration::Steps(_) => of_leapers(|leaps| Illustration::Steps(leaps[0])),
        Illustration::Targets(_) => of_leapers(Illustration::Targets),
        Illustration::Solid(_) => of_leapers(Illustration::Solid),
        _ => Vec::new(),
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (name, illustration) in pieces {
            let (response, _) = tile(ui, vec2(60.0, 60.0), *shown == illustration);
            textures.emblem(
                ui.painter(),
                PieceModel::Named(name),
                SymbolColours::usual(Player::White),
                response.rect.center(),
                50.0,
            );
            if named(response, &capitalised(name)).on_hover_text(capitalised(name)).clicked() {
                *shown = illustration;
            }
        }
    });
    card(ui, |ui| ui.label(shown.explanation()));
}
