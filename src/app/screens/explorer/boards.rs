//! Choosing the explorer's board.

use std::sync::Arc;

use bevy_egui::egui::{self, Ui};

use crate::app::game::CurrentGame;
use crate::app::persistence::OwnVariants;
use crate::app::widgets::{named, toggle};
use crate::explorer::{BareBoard, Explorer, Topic, boards};
use crate::notation::StartOptions;
use crate::rules::{Variant, built_in_variants};

/// Another board, if the topic needs one: a game to put a piece into, or a surface.
pub(crate) fn board_for(topic: Topic, explorer: &Explorer) -> Option<Arc<Variant>> {
    let (base, fits) = (&explorer.base, topic.fits(&explorer.base.board));
    match topic {
        Topic::Make if !fits || BareBoard::named(base.id()).is_some() => {
            Some(StartOptions::default().start().ok()?.variant().clone())
        }
        Topic::Ways | Topic::Rim if !fits || !base.board.has_seams() => {
            built_in_variants().iter().find(|variant| variant.shape.is_some()).cloned()
        }
        _ => None,
    }
}

pub(crate) fn choose_board(
    ui: &mut Ui,
    explorer: &Explorer,
    current: &CurrentGame,
    variants: &OwnVariants,
) -> Option<Arc<Variant>> {
    let mut chosen = None;
    let list = egui::ComboBox::from_id_salt("board").width(ui.available_width()).height(520.0).truncate();
    let shown = list.selected_text(format!("Board: {}", explorer.base.about.name)).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if toggle(ui, false, "That of the game in hand").clicked() {
            chosen = Some(current.game().variant().clone());
        }
        for bare in boards().into_iter().filter(|bare| toggle(ui, false, bare.name).clicked()) {
            chosen = Some(bare.variant());
        }
        ui.separator();
        for variant in
            built_in_variants().iter().chain(variants.own.iter().filter_map(|own| own.1.as_ref().ok()))
        {
            if toggle(ui, false, &variant.about.name).clicked() {
                chosen = Some(variant.clone());
            }
        }
    });
    named(shown.response, "Board");
    chosen
}
