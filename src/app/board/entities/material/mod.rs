//! The one material that everything in the 3D view is drawn with, and its shared instances.
//!
//! - `board_material` defines [`BoardMaterial`], and sets up its shaders for each [`Finish`].
//! - `draw_order` says in which order translucent things are drawn.
//! - `piece_materials` gives the colours of each army's pieces.
//! - `cache` holds the instances of the material, and hands them out.

mod board_material;
mod cache;
mod draw_order;
mod piece_materials;

pub(crate) use board_material::BoardMaterial;
pub(super) use board_material::{Finish, to_linear};
pub(super) use cache::{MaterialCache, SceneMaterials, update_army_colours};
pub(super) use draw_order::{LevelPart, Pass};
pub(crate) use piece_materials::PieceAppearance;

use bevy::prelude::*;

/// Creates the material's instances. This needs no window.
pub(super) fn plugin(app: &mut App) {
    // With a window, `window_plugin` has registered the asset type already.
    if !app.world().contains_resource::<Assets<BoardMaterial>>() {
        app.init_asset::<BoardMaterial>();
    }
    app.init_resource::<MaterialCache>();
}

/// Registers the material and its shaders with the renderer. Only an app with a window adds this.
pub(crate) fn window_plugin(app: &mut App) {
    board_material::add_shaders(&mut app.world_mut().resource_mut::<Assets<Shader>>());
    app.add_plugins(MaterialPlugin::<BoardMaterial>::default());
}
