//! What egui draws over and around the board.
//!
//! | file | draws |
//! | --- | --- |
//! | `over_3d_view` | everything that lies flat over the 3D view, by calling the next six |
//! | `coordinates` | file letters and rank numbers on the frames |
//! | `cell_names` | names on the cells of a board that has no frame for coordinates |
//! | `piece_symbols` | flat symbols in place of the pieces' models |
//! | `level_names` | the levels' names, beside the levels and under the pieces |
//! | `marks_in_3d` | the marks, as far as they look different from those on a flat board |
//! | `flame` | the flame of a capture from afar |
//! | `hover_card`, `refusal`, `promotion_picker` | what the board tells or asks the player |
//! | `piece_card` | the name, value and moves of the piece that is pointed at |
//! | `illustration` | an animated sketch in the board's place |
//! | `view_bar` | the board's part of the top bar |
//! | `screen_reader` | nothing, but describes the board in words |
//!
//! They share `context` (what the parts of the 3D overlay need), `shape_painter` (flat shapes in egui),
//! `engraving` (text that lies on a frame), `silhouettes` (the area that each piece covers), `location_name`
//! (what a card calls a cell), `corner` (a free corner for a card) and `free_space` (the place anywhere in the
//! view that hides least).

mod cell_names;
mod context;
mod coordinates;
mod corner;
mod engraving;
mod flame;
mod free_space;
mod hover_card;
mod illustration;
mod level_names;
mod location_name;
mod marks_in_3d;
mod over_3d_view;
mod piece_card;
mod piece_symbols;
mod promotion_picker;
mod refusal;
mod screen_reader;
mod shape_painter;
mod silhouettes;
mod view_bar;

pub(crate) use corner::clearest_corner;
pub(crate) use free_space::{FreeSpace, PlaceCache};
pub(crate) use piece_card::PieceCard;
pub(super) use shape_painter::{ShapePainter, from_pos2, to_pos2};
pub(super) use view_bar::show_view_bar;
pub(crate) use view_bar::{LEVEL_HELP, handle_level_click};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::PanelSet;
use crate::app::widgets::shows_board;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PieceCard>();
    app.add_systems(EguiPrimaryContextPass, illustration::show_illustration.in_set(PanelSet::Cover));
    app.add_systems(EguiPrimaryContextPass, show_view_bar.in_set(PanelSet::BelowBoard));
    app.add_systems(EguiPrimaryContextPass, over_3d_view::draw_overlay.in_set(PanelSet::OverBoard));

    let prompts = (
        piece_card::show_piece_card,
        hover_card::show_hover_card,
        refusal::show_refusal,
        screen_reader::describe_board,
    )
        .chain();
    app.add_systems(EguiPrimaryContextPass, prompts.in_set(PanelSet::Prompts));

    let promotion_picker = promotion_picker::show_promotion_picker.run_if(shows_board);
    app.add_systems(EguiPrimaryContextPass, promotion_picker.in_set(PanelSet::Cards));
}
