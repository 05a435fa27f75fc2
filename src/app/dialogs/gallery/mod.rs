//! Choosing a variant for a new game.

mod cards;
mod chosen;
mod options;

use std::sync::Arc;

use bevy::prelude::{Local, MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, RichText, Sense, Ui, vec2};
use cards::{columns, steer};
use chosen::{GalleryChoice, facts, is_same};

use super::players::arrange;
use crate::app::dialog::Dialog;
use crate::app::game::CurrentGame;
use crate::app::persistence::OwnVariants;
use crate::app::requests::{CopyVariant, FileRequest};
use crate::app::settings::Settings;
use crate::app::widgets::{
    Docking, Textures, ThemeColours, button, card, confirms, footer, founded, from_right, heading, modal,
    note, primary, scrolling, section,
};
use crate::rules::{Game, Position, Variant, built_in_variants};
use crate::text::quoted;

pub(crate) fn show(
    (docking, current, variants): (Res<Docking>, Res<CurrentGame>, Res<OwnVariants>),
    (mut dialog, mut textures, mut settings): (ResMut<Dialog>, ResMut<Textures>, ResMut<Settings>),
    (mut requests, mut copies): (MessageWriter<FileRequest>, MessageWriter<CopyVariant>),
    mut chosen: Local<Option<GalleryChoice>>,
) {
    if !matches!(*dialog, Dialog::Gallery) {
        *chosen = None;
        return;
    }
    let choice = chosen.get_or_insert_with(|| {
        let variant = current.game().variant().clone();
        GalleryChoice {
            variant,
            arrangements: current.session.arrangements(),
            inherited: current.session.arrangements(),
            entry: None,
            fault: None,
            is_new: true,
            takes_arrows: false,
        }
    });
    let own: Vec<_> = variants.own.iter().filter_map(|own| own.1.clone().ok()).collect();
    if let Some(entry) = own.iter().find(|entry| is_same(entry, &choice.variant))
        && choice.entry.replace(entry.clone()).is_none_or(|seen| !Arc::ptr_eq(&seen, entry))
    {
        choice.variant = entry.definition.build(&choice.variant.choices()).unwrap_or_else(|_| entry.clone());
    }
    let closed = modal(&docking.ctx, "New game", vec2(1500.0, 940.0), |ui| {
        let frame = egui::Frame::new().inner_margin(egui::Margin { left: 16, ..Default::default() });
        let side = egui::Panel::right("choice")
            .exact_size(372.0)
            .frame(frame)
            .resizable(false)
            .show_separator_line(false);
        let (mut starts, is_copied) =
            side.show(ui, |ui| details(ui, choice, &mut textures, &mut settings)).inner;
        copies.write_batch(is_copied.then(|| CopyVariant(choice.variant.clone())));
        scrolling(ui, "cards", |ui| {
            let (families, columns) = (families(), columns(ui) as usize);
            let groups: Vec<_> = families
                .iter()
                .map(|(name, variants)| (*name, variants))
                .chain([("Your own", &own)])
                .collect();
            steer(ui, &groups.iter().flat_map(|group| group.1.chunks(columns)).collect::<Vec<_>>(), choice);
            for (name, variants) in groups {
                section(ui, name);
                starts |= cards::cards(ui, variants, choice, &mut textures);
            }
            for faults in variants.own.iter().filter_map(|own| own.1.as_ref().err()) {
                let first: Vec<_> = faults.lines().take(12).collect();
                card(ui, |ui| {
                    ui.label(
                        RichText::new(quoted(&first.join("\n")))
                            .size(13.0)
                            .color(ThemeColours::of(ui.ctx()).danger),
                    )
                });
            }
            if let Some(folder) = &variants.folder {
                note(ui, &format!("A variant file saved in {} appears here at once.", folder.display()));
            }
        });
        if starts {
            let mut game = Game::new(Position::start(&choice.variant));
            choice.arrangements.write_tags(&mut game);
            requests.write(FileRequest::Start(Box::new(game)));
        }
        starts || is_copied
    });
    choice.is_new &= docking.ctx.memory(|memory| memory.focused().is_none());
    if closed {
        *dialog = Dialog::None;
    }
}

/// The built-in variants under their headings: the latest family first, the examples last, and in each
/// the smallest board first.
fn families() -> Vec<(&'static str, Vec<Arc<Variant>>)> {
    const EXAMPLES: &str = "Examples of what a variant file can say";
    let mut families: Vec<(&str, Vec<Arc<Variant>>)> = Vec::new();
    for variant in built_in_variants() {
        let name =
            variant.about.family.as_deref().filter(|_| !variant.definition.is_example()).unwrap_or(EXAMPLES);
        match families.iter_mut().find(|family| family.0 == name) {
            Some(family) => family.1.push(variant.clone()),
            None => families.push((name, vec![variant.clone()])),
        }
    }
    families.iter_mut().for_each(|family| family.1.sort_by_key(|variant| variant.board.cell_count()));
    let latest = |variants: &[Arc<Variant>]| variants.iter().filter_map(|variant| variant.about.year).max();
    families.sort_by_key(|(name, variants)| (*name == EXAMPLES, std::cmp::Reverse(latest(variants))));
    families
}

/// Says whether the game is to start, and whether it is to be copied.
fn details(
    ui: &mut Ui,
    choice: &mut GalleryChoice,
    textures: &mut Textures,
    settings: &mut ResMut<Settings>,
) -> (bool, bool) {
    let (mut starts, mut is_copied) = (false, false);
    footer(ui, "start", |ui| {
        arrange(ui, &mut choice.arrangements, &choice.inherited, &choice.variant, settings);
        ui.add_space(2.0);
        from_right(ui, |ui| {
            // With an id of its own, it keeps the keyboard when a third player's row comes or goes.
            let own_id = egui::UiBuilder::new().id(egui::Id::new("start the game"));
            let start = ui.scope_builder(own_id, |ui| primary(ui, "Start the game")).inner;
            if choice.is_new {
                start.request_focus();
            }
            let arrows =
                egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(start.id, arrows));
            choice.takes_arrows = ui.memory(|memory| memory.focused().is_none_or(|id| id == start.id));
            starts = confirms(&start);
            is_copied = button(ui, "Make my own copy")
                .on_hover_text("A variant of your own, with armies that you set up.")
                .clicked();
        });
    });
    scrolling(ui, "details", |ui| {
        let variant = choice.variant.clone();
        let height = (ui.clip_rect().height() * 0.36).clamp(110.0, 220.0).round();
        let (area, _) = ui.allocate_exact_size(vec2(344.0, height), Sense::hover());
        textures.position(ui.painter(), area, &Position::start(&variant));
        heading(ui, &variant.about.name);
        note(
            ui,
            &[variant.about.credit(), facts(&variant)]
                .into_iter()
                .filter(|text| !text.is_empty())
                .collect::<Vec<_>>()
                .join("\n"),
        );
        match options::show(ui, &variant).map(|choices| variant.definition.build(&choices)) {
            Some(Ok(rebuilt)) => (choice.variant, choice.fault) = (rebuilt, None),
            Some(Err(faults)) => choice.fault = Some(faults.to_string()),
            None => {}
        }
        if let Some(fault) = &choice.fault {
            ui.colored_label(ThemeColours::of(ui.ctx()).danger, fault);
        }
        section(ui, "About");
        ui.label(&variant.about.summary);
        for (provenance, text) in &variant.about.notes {
            founded(ui, Some(*provenance), text);
        }
    });
    (starts, is_copied)
}
