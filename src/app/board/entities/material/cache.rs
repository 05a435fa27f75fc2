//! Holds the instances of [`BoardMaterial`], so that entities which look alike share one.
//!
//! The pieces' materials are made at start-up, and recoloured when a variant has army colours of its own.
//! All other materials are made when they are first asked for.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::board_material::{BoardMaterial, Finish, PipelineKey};
use super::draw_order::Pass;
use super::piece_materials::{ArmyLook, MATERIALS_PER_ARMY, PieceAppearance, army_materials};
use crate::app::board::state::BoardState;
use crate::app::settings::Settings;
use crate::models::{GRAIN_SIZE, Rgb, Shadow, grain_texture};
use crate::rules::Player;

/// The greatest number of armies on a board.
const MAX_ARMIES: usize = Player::ALL.len();

/// The grain strength of wood, which shows only the first channel of the grain texture.
const WOOD_GRAIN: Vec2 = Vec2::new(0.62, 0.0);
/// The grain strength of card, which shows only the second channel of the grain texture.
const CARD_GRAIN: Vec2 = Vec2::new(0.0, 0.2);

/// The handles of all the materials in the 3D view, and of their textures.
#[derive(Resource)]
pub(crate) struct MaterialCache {
    /// The tiling texture of wood grain and card fibres.
    grain_texture: Handle<Image>,
    /// The shadows of the current variant's pieces, or `None` until the first variant is loaded.
    shadow_atlas: Option<Handle<Image>>,
    /// The materials of everything but the pieces.
    scene_materials: HashMap<(PipelineKey, Pass), Handle<BoardMaterial>>,
    /// The materials of the pieces, indexed by player and then by [`PieceAppearance`].
    piece_materials: [[Handle<BoardMaterial>; MATERIALS_PER_ARMY]; MAX_ARMIES],
}

impl MaterialCache {
    /// Returns the material of a player's piece that is shown in the given way.
    pub(crate) fn piece_material(
        &self,
        owner: Player,
        appearance: PieceAppearance,
    ) -> MeshMaterial3d<BoardMaterial> {
        MeshMaterial3d(self.piece_materials[owner.index()][appearance as usize].clone())
    }

    /// Makes a new material for something other than a piece.
    fn new_scene_material(&self, pipeline_key: PipelineKey, pass: Pass) -> BoardMaterial {
        let texture = match pipeline_key.finish {
            Finish::Shadow => self.shadow_atlas.clone(),
            _ => Some(self.grain_texture.clone()),
        };
        let grain_strength = match pipeline_key.finish {
            Finish::Card => CARD_GRAIN,
            Finish::Lit => Vec2::ZERO,
            _ => WOOD_GRAIN,
        };

        // The scene takes its colours from its vertices. Of its finishes only the shadow reads `body`,
        // and reads it as the corner and size of a shadow's image.
        let shadow_bounds =
            LinearRgba::new(Shadow::CORNER.x, Shadow::CORNER.y, Shadow::SIZE.x, Shadow::SIZE.y);
        BoardMaterial {
            body: shadow_bounds,
            accent: shadow_bounds,
            grain_strength,
            rim_light: 0.0,
            texture,
            pipeline_key,
            pass,
        }
    }
}

impl FromWorld for MaterialCache {
    fn from_world(world: &mut World) -> MaterialCache {
        let grain_texture = world.resource_mut::<Assets<Image>>().add(grain_image());

        let mut assets = world.resource_mut::<Assets<BoardMaterial>>();
        let piece_materials = Player::ALL.map(|player| {
            let usual_materials = army_materials(player, ArmyLook::default());
            usual_materials.map(|material| assets.add(material))
        });

        MaterialCache { grain_texture, shadow_atlas: None, scene_materials: HashMap::new(), piece_materials }
    }
}

/// Bakes the tiling texture of wood grain and card fibres.
fn grain_image() -> Image {
    let size = Extent3d { width: GRAIN_SIZE, height: GRAIN_SIZE, ..default() };
    let format = TextureFormat::Rgba8Unorm;
    let mut image =
        Image::new(size, TextureDimension::D2, grain_texture(), format, RenderAssetUsages::default());

    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

/// Hands out the materials of everything but the pieces, and makes each one on first use.
#[derive(SystemParam)]
pub(crate) struct SceneMaterials<'w> {
    cache: ResMut<'w, MaterialCache>,
    assets: ResMut<'w, Assets<BoardMaterial>>,
}

impl SceneMaterials<'_> {
    /// Returns the material with this finish that is drawn in this pass.
    pub(crate) fn get(&mut self, finish: Finish, pass: Pass) -> MeshMaterial3d<BoardMaterial> {
        self.get_or_create(PipelineKey { finish, is_behind_pieces: false }, pass)
    }

    /// Returns a material that never covers a piece, even where it is nearer to the camera.
    pub(crate) fn get_behind_pieces(&mut self, finish: Finish, pass: Pass) -> MeshMaterial3d<BoardMaterial> {
        self.get_or_create(PipelineKey { finish, is_behind_pieces: true }, pass)
    }

    /// Sets the atlas with the shadows of a new variant's pieces.
    ///
    /// This also empties the cache, since the new board asks again for every material that it needs.
    pub(crate) fn set_shadow_atlas(&mut self, atlas: Handle<Image>) {
        self.cache.shadow_atlas = Some(atlas);
        self.cache.scene_materials.clear();
    }

    fn get_or_create(&mut self, pipeline_key: PipelineKey, pass: Pass) -> MeshMaterial3d<BoardMaterial> {
        let cache = &mut *self.cache;
        if let Some(handle) = cache.scene_materials.get(&(pipeline_key, pass)) {
            return MeshMaterial3d(handle.clone());
        }

        let handle = self.assets.add(cache.new_scene_material(pipeline_key, pass));
        cache.scene_materials.insert((pipeline_key, pass), handle.clone());
        MeshMaterial3d(handle)
    }
}

/// Replaces the materials of each army whose look has changed with the variant or the theme.
pub(crate) fn update_army_colours(
    state: Res<BoardState>,
    settings: Res<Settings>,
    mut materials: SceneMaterials,
    mut applied_looks: Local<[ArmyLook; MAX_ARMIES]>,
) {
    for player in Player::ALL {
        let look = ArmyLook {
            variant_colour: Rgb::custom_army(&state.variant, player),
            is_room_light: settings.backdrop().is_light(),
        };
        if applied_looks[player.index()] == look {
            continue;
        }
        applied_looks[player.index()] = look;

        let handles = &materials.cache.piece_materials[player.index()];
        for (handle, material) in handles.iter().zip(army_materials(player, look)) {
            materials.assets.insert(handle, material).expect("the cache keeps its handles alive");
        }
    }
}
