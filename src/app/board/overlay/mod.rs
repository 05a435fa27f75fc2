//! What egui draws over the board.

mod annotation;
mod canvas;
mod corner;
mod illustration;
mod labels;
mod long_lines;
mod prompts;
mod screen_reader;
pub(crate) mod view_bar;

pub(crate) use canvas::Canvas;
pub(crate) use corner::clearest_corner;
pub(crate) use view_bar::{LEVEL_HELP, work_level};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::schedule::PanelSet;
use crate::app::widgets::shows_board;

pub(crate) fn plugin(app: &mut App) {
    let panels = (
        illustration::show.in_set(PanelSet::Cover),
        view_bar::bar.in_set(PanelSet::BelowBoard),
        labels::draw.in_set(PanelSet::OverBoard),
        (prompts::hover, prompts::refusal, screen_reader::describe).chain().in_set(PanelSet::Prompts),
        prompts::promotion.run_if(shows_board).in_set(PanelSet::Cards),
    );
    app.add_systems(EguiPrimaryContextPass, panels);
}
