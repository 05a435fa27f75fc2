//! The position editor's panel.

use bevy::prelude::{DetectChangesMut, MessageWriter, ResMut};
use bevy_egui::egui::{self, RichText, Ui, vec2};

use super::state::{Editor, Tool};
use crate::app::controls::Control;
use crate::app::requests::FileRequest;
use crate::app::schedule::Screen;
use crate::app::widgets::{
    Docking, Icon, Textures, ThemeColours, button, check, choice, footer, from_right, heading, icon_button,
    named, note, primary, scrolling, section, tile, wire,
};
use crate::layout::Location;
use crate::models::{PieceModel, SymbolColours};
use crate::rules::{Game, Piece, Position, Setup};
use crate::text::capitalised;

pub(crate) fn panel(
    (mut docking, mut textures): (ResMut<Docking>, ResMut<Textures>),
    mut editor: ResMut<Editor>,
    (mut controls, mut requests): (MessageWriter<Control>, MessageWriter<FileRequest>),
) {
    let state = |editor: &Editor| (editor.tool, editor.setup.clone());
    let before = state(&editor);
    let draft = editor.bypass_change_detection();
    docking.side(|ui| {
        heading(ui, if draft.copy_name.is_some() { "Set up your own armies" } else { "Set up a position" });
        if let Some(name) = &mut draft.copy_name {
            let field = egui::TextEdit::singleline(name).hint_text("Its name").char_limit(60).margin(vec2(8.0, 6.0));
            named(ui.add(field.desired_width(f32::INFINITY)), "Variant's name");
        }
        footer(ui, "verdict", |ui| {
            let (label, request) = match &draft.copy_name {
                Some(name) => ("Save and play", draft.copy(name)),
                None => ("Play from here", draft.position().map(|position| FileRequest::PlayFrom(Box::new(Game::new(position))))),
            };
            for fault in request.as_ref().err().into_iter().flatten().take(4) {
                ui.label(RichText::new(capitalised(fault) + ".").color(ThemeColours::of(ui.ctx()).caution));
            }
            from_right(ui, |ui| {
                let play = ui.add_enabled_ui(request.is_ok(), |ui| primary(ui, label)).inner;
                requests.write_batch(request.ok().filter(|_| play.clicked()));
                controls.write_batch(button(ui, "Cancel").clicked().then_some(Control::Show(Screen::Play)));
                wire(button(ui, "Undo"), Control::Undo, &mut controls);
            });
        });
        scrolling(ui, "editor", |ui| {
            note(ui, "Choose a piece and click where it goes. To remove one, drag it off the board, right-click it or press Delete.");
            tools(ui, draft, &mut textures);
            if draft.copy_name.is_none() {
                circumstances(ui, draft);
            }
            reserves(ui, draft);
        });
    });
    if state(&editor) != before {
        editor.set_changed();
    }
}

fn tools(ui: &mut Ui, editor: &mut Editor, textures: &mut Textures) {
    let variant = editor.variant.clone();
    choice(ui, &mut editor.tool, &[(Tool::Move, "Move"), (Tool::Remove, "Remove")]);
    for &owner in variant.players() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
            for kind in variant.kinds() {
                let tool = Tool::Place(Piece::new(owner, kind));
                let (response, _) = tile(ui, vec2(37.0, 38.0), editor.tool == tool);
                textures.emblem(
                    ui.painter(),
                    PieceModel::of(&variant, kind),
                    SymbolColours::army(&variant, owner),
                    response.rect.center(),
                    31.0,
                );
                let name = format!("{} {}", variant.player_name(owner), variant.piece(kind).name);
                if named(response, &name).on_hover_text(&name).clicked() {
                    editor.tool = if editor.tool == tool { Tool::Move } else { tool };
                }
            }
        });
    }
    if variant.has_platforms() {
        section(ui, &capitalised(variant.platform_name()));
        let owners: Vec<_> = variant
            .players()
            .iter()
            .map(|&owner| (Tool::Platform(owner), format!("{}'s", variant.player_name(owner))))
            .collect();
        choice(
            ui,
            &mut editor.tool,
            &owners.iter().map(|(tool, name)| (*tool, name.as_str())).collect::<Vec<_>>(),
        );
        note(
            ui,
            "Move takes one along with its pieces, by an empty cell. To add one or take it away, choose its owner and click its place.",
        );
    }
    ui.horizontal(|ui| {
        if button(ui, "Clear the board").clicked() {
            editor.setup =
                Setup { turn: editor.setup.turn, platforms: editor.setup.platforms, ..Setup::default() };
        }
        if button(ui, "Starting position").clicked() {
            editor.setup = Position::start(&variant).to_setup();
        }
    });
}

fn circumstances(ui: &mut Ui, editor: &mut Editor) {
    let variant = editor.variant.clone();
    section(ui, "To move");
    let mut turn = editor.setup.turn;
    if choice(
        ui,
        &mut turn,
        &variant.order.iter().map(|&player| (player, variant.player_name(player))).collect::<Vec<_>>(),
    ) {
        editor.set_turn(turn);
    }
    let mut at_home: Vec<_> = editor
        .setup
        .pieces
        .iter_mut()
        .filter(|(cell, piece)| variant.fresh(piece.owner, piece.kind, *cell).unmoved)
        .collect();
    let mut unmoved = at_home.iter().any(|(_, piece)| piece.unmoved);
    if !at_home.is_empty()
        && check(ui, &mut unmoved, "Pieces at home have not moved")
            .on_hover_text("They keep their first-move rights.")
            .changed()
    {
        at_home.iter_mut().for_each(|(_, piece)| piece.unmoved = unmoved);
    }
}

fn reserves(ui: &mut Ui, editor: &mut Editor) {
    let variant = editor.variant.clone();
    for &owner in variant.players().iter().filter(|_| variant.has_reserves()) {
        section(ui, &format!("{}'s reserve", variant.player_name(owner)));
        egui::Grid::new(owner).spacing(vec2(8.0, 0.0)).show(ui, |ui| {
            for kind in variant.kinds() {
                ui.label(capitalised(&variant.piece(kind).name));
                if icon_button(ui, Icon::MINUS, 28.0, false).clicked() {
                    editor.take(Location::Reserve(owner, kind));
                }
                ui.centered_and_justified(|ui| ui.label(editor.held(owner, kind).to_string()));
                if icon_button(ui, Icon::PLUS, 28.0, false).clicked() {
                    editor.put(Location::Reserve(owner, kind), Piece::new(owner, kind));
                }
                ui.end_row();
            }
        });
    }
}
