//! The widgets that choose an illustration: a tab for each kind of drawing, and a button for each
//! piece of which it can be drawn.
//!
//! Some drawings are about *riders*, which slide like a rook. Others are about *leapers*, which jump
//! like a knight. A [`Leap`] gives a jump's length along each axis, such as `[2, 1, 0]`. The leapers
//! on offer are those of Ferdinand Maack, the inventor of Raumschach.

use std::mem::discriminant;

use bevy_egui::egui::{Ui, vec2};

use crate::app::widgets::{Textures, blank_button, card, named, toggle_button};
use crate::explorer::Through::{Corner, Edge, Face};
use crate::illustrations::{Illustration, Leap, MAACKS_LEAPERS};
use crate::models::{PieceModel, SymbolColours};
use crate::rules::Player;
use crate::text::capitalised;

/// Draws a tab for each kind of illustration. `visible` is `None` while a board is shown instead.
pub(super) fn show_tabs(ui: &mut Ui, visible: &mut Option<Illustration>) {
    // The three tabs about leapers keep to the same piece as the player goes from one to another.
    let leaps = leaps_of_visible_piece(visible.as_ref());
    let tabs = [
        ("One cell", Illustration::Exits(vec![Corner])),
        ("A leap", Illustration::Steps(leaps[0])),
        ("Targets", Illustration::Targets(leaps.clone())),
        ("Solids", Illustration::Solid(leaps)),
        ("Four colours", Illustration::Lattices),
        ("Dimensions", Illustration::Dimensions),
    ];

    for (label, illustration) in tabs {
        // A tab is selected if its kind of drawing is visible, of whichever piece.
        let is_selected =
            visible.as_ref().is_some_and(|shown| discriminant(shown) == discriminant(&illustration));
        if toggle_button(ui, is_selected, label).clicked() && !is_selected {
            *visible = Some(illustration);
        }
    }
}

/// Returns all leaps of the leaper in the visible illustration, or the knight's if it has no leaper.
fn leaps_of_visible_piece(visible: Option<&Illustration>) -> Vec<Leap> {
    match visible {
        Some(Illustration::Steps(leap)) => leaps_of_piece_with(*leap),
        Some(Illustration::Targets(leaps) | Illustration::Solid(leaps)) => leaps.clone(),
        _ => {
            let (_name, knight_leaps) = MAACKS_LEAPERS[0];
            knight_leaps.to_vec()
        }
    }
}

/// Returns all leaps of the known leaper that has `leap`, or only `leap` if there is no such piece.
fn leaps_of_piece_with(leap: Leap) -> Vec<Leap> {
    for (_name, leaps) in MAACKS_LEAPERS {
        if leaps.contains(&leap) {
            return leaps.to_vec();
        }
    }
    vec![leap]
}

/// Draws the buttons that show the visible illustration for another piece, and its explanation.
pub(super) fn show_details(ui: &mut Ui, visible: &mut Illustration, textures: &mut Textures) {
    let options = piece_options(visible);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for option in options {
            let is_selected = *visible == option.illustration;
            let (response, _) = blank_button(ui, vec2(60.0, 60.0), is_selected);
            let model = PieceModel::Named(option.piece_name);
            let colours = SymbolColours::default_for(Player::White);
            let emblem_size = 50.0;
            textures.paint_emblem(ui.painter(), model, colours, response.rect.center(), emblem_size);

            let name = capitalised(option.piece_name);
            if named(response, &name).on_hover_text(&name).clicked() {
                *visible = option.illustration;
            }
        }
    });
    card(ui, |ui| ui.label(visible.explanation()));
}

/// A piece that can be chosen, with the illustration that is then shown.
struct PieceOption {
    piece_name: &'static str,
    illustration: Illustration,
}

/// Returns the pieces for which this kind of illustration can be drawn. Some kinds are not about
/// any one piece, and have none.
fn piece_options(illustration: &Illustration) -> Vec<PieceOption> {
    match illustration {
        Illustration::Exits(_) => rider_options(),
        Illustration::Steps(_) => leaper_options(|leaps| Illustration::Steps(leaps[0])),
        Illustration::Targets(_) => leaper_options(Illustration::Targets),
        Illustration::Solid(_) => leaper_options(Illustration::Solid),
        _ => Vec::new(),
    }
}

/// Returns the riders, each with a drawing of the parts of a cell through which it leaves.
fn rider_options() -> Vec<PieceOption> {
    vec![
        PieceOption { piece_name: "rook", illustration: Illustration::Exits(vec![Face]) },
        PieceOption { piece_name: "bishop", illustration: Illustration::Exits(vec![Edge]) },
        PieceOption { piece_name: "unicorn", illustration: Illustration::Exits(vec![Corner]) },
        PieceOption { piece_name: "queen", illustration: Illustration::Exits(vec![Face, Edge, Corner]) },
    ]
}

/// Returns the leapers, each with the drawing that `illustrate` makes of its leaps.
fn leaper_options(illustrate: fn(Vec<Leap>) -> Illustration) -> Vec<PieceOption> {
    let mut options = Vec::with_capacity(MAACKS_LEAPERS.len());
    for (piece_name, leaps) in MAACKS_LEAPERS {
        options.push(PieceOption { piece_name, illustration: illustrate(leaps.to_vec()) });
    }
    options
}
