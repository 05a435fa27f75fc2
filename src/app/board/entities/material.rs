//! The board's one material, and the instances of it that everything shares.

use std::collections::HashMap;

use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, CompareFunction, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    TextureDimension, TextureFormat,
};
use bevy::shader::ShaderRef;

use crate::app::board::state::BoardState;
use crate::models::{GRAIN_SIZE, Rgb, Shadow, grain};
use crate::rules::Player;

const SHADER: Handle<Shader> = uuid_handle!("6f1c0b52-7a0e-4c4b-9d55-19081918cafe");
const SHADOW_SHADER: Handle<Shader> = uuid_handle!("2b9d4e07-51c3-4f6a-8c20-19191971face");

pub(crate) fn plugin(app: &mut App) {
    if !app.world().contains_resource::<Assets<BoardMaterial>>() {
        app.init_asset::<BoardMaterial>();
    }
    app.init_resource::<BoardMaterials>();
}

pub(crate) fn window_plugin(app: &mut App) {
    for (handle, source) in [
        (SHADER, Shader::from_wgsl(include_str!("../../../../assets/shaders/paint.wgsl"), "paint.wgsl")),
        (
            SHADOW_SHADER,
            Shader::from_wgsl(include_str!("../../../../assets/shaders/shadow.wgsl"), "shadow.wgsl"),
        ),
    ] {
        let _ = app.world_mut().resource_mut::<Assets<Shader>>().insert(&handle, source);
    }
    app.add_plugins(MaterialPlugin::<BoardMaterial>::default());
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Pipeline)]
pub(crate) struct BoardMaterial {
    #[uniform(0)]
    body: LinearRgba,
    #[uniform(0)]
    accent: LinearRgba,
    #[uniform(0)]
    grain: Vec2,
    /// The grain, or else the shadows.
    #[texture(1)]
    #[sampler(2)]
    picture: Option<Handle<Image>>,
    pipeline: Pipeline,
    pass: Pass,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Finish {
    /// The vertices' colours as they are.
    Unlit,
    Backdrop,
    Glass,
    Wood,
    Card,
    /// For a curved board: with grain, or without.
    Lit(bool),
    Stand,
    /// Has a shader of its own, for which `body` holds the frame of a shadow.
    Shadow,
    Piece,
    /// A figure, drawn only where something hides it.
    Hidden,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Pipeline {
    finish: Finish,
    /// Behind every piece, wherever that is.
    is_behind: bool,
}

/// Only what is opaque writes its depth. The rest is drawn in this order, so that a stand can cover a
/// level and yet hide no piece.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Pass {
    Opaque,
    Backdrop,
    OnTable,
    /// By its place among the levels, from the farthest.
    Level(usize, LevelPart),
    Marks,
    Ghosts,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LevelPart {
    Under,
    Pane,
    Shadows,
    Over,
}

impl From<&BoardMaterial> for Pipeline {
    fn from(material: &BoardMaterial) -> Pipeline {
        material.pipeline
    }
}

impl Material for BoardMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.pass == Pass::Opaque { AlphaMode::Opaque } else { AlphaMode::Blend }
    }

    /// Bevy adds this to the distance by which it sorts.
    fn depth_bias(&self) -> f32 {
        let order = match self.pass {
            Pass::Opaque | Pass::Backdrop => 0,
            Pass::OnTable => 1,
            Pass::Level(place, part) => 2 + 4 * place + part as usize,
            Pass::Marks => 10_000,
            Pass::Ghosts => 10_001,
        };
        order as f32 * 1000.0
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Pipeline { finish, is_behind } = key.bind_group_data;
        if !matches!(finish, Finish::Piece | Finish::Hidden | Finish::Stand) {
            descriptor.primitive.cull_mode = None;
        }
        if let Some(depth) = descriptor.depth_stencil.as_mut().filter(|_| finish == Finish::Hidden) {
            // Bevy's depth is reversed: less is farther.
            depth.depth_compare = Some(CompareFunction::Less);
        }
        let names: &[&str] = match finish {
            Finish::Unlit | Finish::Shadow => &["UNLIT"],
            Finish::Backdrop => &["BACKDROP"],
            Finish::Glass => &["MAPPED", "GLASS"],
            Finish::Wood | Finish::Card => &["MAPPED", "GRAINED"],
            Finish::Lit(_) => &["MAPPED", "SHADED"],
            Finish::Stand => &["MAPPED", "SHADED", "STAND"],
            Finish::Piece | Finish::Hidden => &["SHADED", "FIGURE"],
        };
        let defs = || names.iter().copied().chain(is_behind.then_some("BEHIND")).map(Into::into);
        descriptor.vertex.shader_defs.extend(defs());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(defs());
            if finish == Finish::Shadow {
                (descriptor.vertex.shader, fragment.shader) = (SHADOW_SHADER, SHADOW_SHADER);
            }
            // The backdrop comes late only so that it skips the pixels which are taken.
            for target in fragment.targets.iter_mut().flatten().filter(|_| finish == Finish::Backdrop) {
                target.blend = None;
            }
        }
        Ok(())
    }
}

pub(crate) fn linear(colour: Rgb, alpha: f32) -> LinearRgba {
    let [red, green, blue] = colour.0;
    LinearRgba::from(Srgba::rgb_u8(red, green, blue)).with_alpha(alpha)
}

/// How present a piece is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Solid,
    /// Its player is out.
    Out,
    Ghost,
    Faded,
    Hidden,
    Twin,
    Frozen,
}

#[derive(Resource)]
pub(crate) struct BoardMaterials {
    grain: Handle<Image>,
    shadows: Option<Handle<Image>>,
    /// Made when first asked for.
    shared: HashMap<(Pipeline, Pass), Handle<BoardMaterial>>,
    figures: [[Handle<BoardMaterial>; 7]; 3],
}

/// Gives out the materials of all but the figures.
#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Paints<'w> {
    materials: ResMut<'w, BoardMaterials>,
    assets: ResMut<'w, Assets<BoardMaterial>>,
}

impl Paints<'_> {
    pub(crate) fn get(&mut self, finish: Finish, pass: Pass) -> MeshMaterial3d<BoardMaterial> {
        self.find(Pipeline { finish, is_behind: false }, pass)
    }

    pub(crate) fn behind_pieces(&mut self, finish: Finish, pass: Pass) -> MeshMaterial3d<BoardMaterial> {
        self.find(Pipeline { finish, is_behind: true }, pass)
    }

    fn find(&mut self, pipeline: Pipeline, pass: Pass) -> MeshMaterial3d<BoardMaterial> {
        let BoardMaterials { grain, shadows, shared, .. } = &mut *self.materials;
        let make = || {
            let body = LinearRgba::new(Shadow::LOW.x, Shadow::LOW.y, Shadow::SIZE.x, Shadow::SIZE.y);
            let picture =
                if pipeline.finish == Finish::Shadow { shadows.clone() } else { Some(grain.clone()) };
            let grain = match pipeline.finish {
                Finish::Card => Vec2::new(0.0, 0.2),
                Finish::Lit(false) => Vec2::ZERO,
                _ => Vec2::new(0.62, 0.0),
            };
            self.assets.add(BoardMaterial { body, accent: body, grain, picture, pipeline, pass })
        };
        MeshMaterial3d(shared.entry((pipeline, pass)).or_insert_with(make).clone())
    }

    /// For a new board, which asks anew for the materials that it needs.
    pub(crate) fn set_shadows(&mut self, picture: Handle<Image>) {
        self.materials.shadows = Some(picture);
        self.materials.shared.clear();
    }
}

impl BoardMaterials {
    pub(crate) fn figure(&self, player: Player, presence: Presence) -> &Handle<BoardMaterial> {
        &self.figures[player.index()][presence as usize]
    }
}

/// By [`Presence`]. `own` is the colour that the variant gives the army.
fn figure_materials(player: Player, own: Option<Rgb>) -> [BoardMaterial; 7] {
    let (body, grey) = (own.unwrap_or(Rgb::usual_army(player)), Rgb::hex(0x8a8f94));
    // Manes and finials are of the same wood, stained a little differently.
    let accent = own.map_or(Rgb::hex([0xdcbc88, 0x4e4039, 0x9c3220][player.index()]), |own| {
        own.mix(Rgb::hex(0x40200a), 0.24)
    });
    let figure = |(tint, share): (Rgb, f32), alpha: f32, finish| BoardMaterial {
        body: linear(body.mix(tint, share), alpha),
        accent: linear(accent.mix(tint, share), 1.0),
        grain: Vec2::ZERO,
        picture: None,
        pipeline: Pipeline { finish, is_behind: false },
        pass: if alpha < 1.0 { Pass::Ghosts } else { Pass::Opaque },
    };
    [
        figure((grey, 0.0), 1.0, Finish::Piece),
        figure((grey, 0.6), 1.0, Finish::Piece),
        figure((grey, 0.0), 0.6, Finish::Piece),
        figure((grey, 0.0), 0.05, Finish::Piece),
        figure((grey, 0.0), 0.42, Finish::Hidden),
        // Boxwood alone would be lost on a light cell.
        figure((grey, 0.25), 0.42, Finish::Piece),
        // Its side still shows in the accent.
        BoardMaterial { accent: linear(body, 1.0), ..figure((Rgb::hex(0x8fd0ff), 0.72), 1.0, Finish::Piece) },
    ]
}

pub(super) fn colour_armies(state: Res<BoardState>, mut paints: Paints, mut shown: Local<[Option<Rgb>; 3]>) {
    for (player, shown) in Player::ALL.into_iter().zip(&mut *shown) {
        let own = Rgb::own_army(&state.variant, player);
        if std::mem::replace(shown, own) != own {
            for (handle, material) in
                paints.materials.figures[player.index()].iter().zip(figure_materials(player, own))
            {
                let _ = paints.assets.insert(handle, material);
            }
        }
    }
}

fn grain_image() -> Image {
    let size = Extent3d { width: GRAIN_SIZE, height: GRAIN_SIZE, ..default() };
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    let image = Image::new(
        size,
        TextureDimension::D2,
        grain(),
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::default(),
    );
    Image { sampler: ImageSampler::Descriptor(sampler), ..image }
}

impl FromWorld for BoardMaterials {
    fn from_world(world: &mut World) -> BoardMaterials {
        let grain = world.resource_mut::<Assets<Image>>().add(grain_image());
        let mut assets = world.resource_mut::<Assets<BoardMaterial>>();
        let figures =
            Player::ALL.map(|player| figure_materials(player, None).map(|material| assets.add(material)));
        BoardMaterials { grain, shadows: None, shared: HashMap::new(), figures }
    }
}
