//! The Bevy material of the 3D view.
//!
//! One shader, `board.wgsl`, draws the whole set. The pieces' shadows have `shadow.wgsl`, and the table and
//! the wall have `room.wgsl`. A material's [`Finish`] picks the part of the shader that runs, by way of shader defs.

use bevy::asset::uuid_handle;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendState, CompareFunction, Face, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::{ShaderDefVal, ShaderRef};

use super::draw_order::Pass;
use crate::models::Rgb;

/// The handle under which `board.wgsl` is stored.
const BOARD_SHADER: Handle<Shader> = uuid_handle!("6f1c0b52-7a0e-4c4b-9d55-19081918cafe");
/// The handle under which `shadow.wgsl` is stored.
const SHADOW_SHADER: Handle<Shader> = uuid_handle!("2b9d4e07-51c3-4f6a-8c20-19191971face");
/// The handle under which `room.wgsl` is stored.
const ROOM_SHADER: Handle<Shader> = uuid_handle!("c47a1e90-3d25-4b7e-a6f1-19851953beef");

/// The depth bias from one [`Pass`] to the next, in cells. It is large enough to outweigh any true
/// difference in distance from the camera.
const DEPTH_BIAS_PER_PASS: f32 = 1000.0;

/// The material of everything in the 3D view. The uniform fields match `MaterialUniform` in `board.wgsl`.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(PipelineKey)]
pub(crate) struct BoardMaterial {
    /// A piece's main colour. For [`Finish::Shadow`] it holds the bounds of a shadow's image instead.
    #[uniform(0)]
    pub(super) body: LinearRgba,
    /// The colour of a piece's details, such as a mane or a finial.
    #[uniform(0)]
    pub(super) accent: LinearRgba,
    /// How strongly the grain of wood (x) and the fibres of card (y) show.
    #[uniform(0)]
    pub(super) grain_strength: Vec2,
    /// The strength of the rim of light on a dark piece.
    #[uniform(0)]
    pub(super) rim_light: f32,
    /// The grain texture, or for [`Finish::Shadow`] the atlas of the pieces' shadows.
    #[texture(1)]
    #[sampler(2)]
    pub(super) texture: Option<Handle<Image>>,
    pub(super) pipeline_key: PipelineKey,
    pub(super) pass: Pass,
}

/// The settings of a material that need a render pipeline of their own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PipelineKey {
    pub(super) finish: Finish,
    /// Whether the mesh is drawn behind every piece, even where it is nearer to the camera.
    pub(super) is_behind_pieces: bool,
}

/// The way in which a surface is shaded.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Finish {
    /// The vertex colours as they are.
    Unlit,
    /// The dithered gradient of the background, whose vertices are in clip space.
    Backdrop,
    /// The wall of the room.
    Wall,
    /// The top of the table.
    Table,
    /// The vertex colours, with a reflection that moves as the board turns.
    Glass,
    /// The vertex colours, with the grain of wood.
    Wood,
    /// The vertex colours, with the fibres of card.
    Card,
    /// A smooth surface that is lit according to its normals, such as a curved board of glass.
    Lit,
    /// A lit surface with the grain of wood, for a curved board that is not of glass.
    LitWithGrain,
    /// The wood and metal of a stand.
    Stand,
    /// The shadows of pieces, which have a shader of their own.
    Shadow,
    /// The polished wood of a piece.
    Piece,
    /// A piece that is drawn only where something else hides it.
    OccludedPiece,
    /// The reflection of a piece in the glass that it stands on.
    ReflectedPiece,
}

impl Finish {
    /// Returns the shader defs that select this finish in its shader.
    fn shader_defs(self) -> &'static [&'static str] {
        match self {
            Finish::Unlit | Finish::Shadow => &["UNLIT"],
            Finish::Backdrop => &["BACKDROP"],
            Finish::Wall => &["WALL"],
            Finish::Table => &[],
            Finish::Glass => &["GLASS", "PANE"],
            Finish::Wood | Finish::Card => &["MAPPED", "GRAINED", "PANE"],
            Finish::Lit | Finish::LitWithGrain => &["MAPPED", "SHADED"],
            Finish::Stand => &["MAPPED", "SHADED", "STAND"],
            Finish::Piece | Finish::OccludedPiece => &["SHADED", "FIGURE"],
            Finish::ReflectedPiece => &["SHADED", "FIGURE", "REFLECTED"],
        }
    }

    /// Returns the shader that draws this finish.
    fn shader(self) -> Handle<Shader> {
        match self {
            Finish::Shadow => SHADOW_SHADER,
            Finish::Wall | Finish::Table => ROOM_SHADER,
            _ => BOARD_SHADER,
        }
    }

    /// Returns the side of the triangles that is not drawn. Only solid bodies have one.
    fn culled_face(self) -> Option<Face> {
        match self {
            Finish::Piece | Finish::OccludedPiece | Finish::Stand => Some(Face::Back),
            // Mirroring reverses the winding of the triangles.
            Finish::ReflectedPiece => Some(Face::Front),
            _ => None,
        }
    }
}

impl PipelineKey {
    /// Appends the shader defs of this pipeline to those of one shader stage.
    fn add_shader_defs(self, shader_defs: &mut Vec<ShaderDefVal>) {
        for &name in self.finish.shader_defs() {
            shader_defs.push(name.into());
        }
        if self.is_behind_pieces {
            shader_defs.push("BEHIND".into());
        }
    }
}

impl From<&BoardMaterial> for PipelineKey {
    fn from(material: &BoardMaterial) -> PipelineKey {
        material.pipeline_key
    }
}

impl Material for BoardMaterial {
    fn vertex_shader() -> ShaderRef {
        BOARD_SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        BOARD_SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.pass == Pass::Opaque { AlphaMode::Opaque } else { AlphaMode::Blend }
    }

    /// Enforces the order of the passes: Bevy adds this bias to the distance by which it sorts meshes.
    fn depth_bias(&self) -> f32 {
        self.pass.sort_key() as f32 * DEPTH_BIAS_PER_PASS
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _pipeline: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let pipeline_key = key.bind_group_data;
        let finish = pipeline_key.finish;

        descriptor.primitive.cull_mode = finish.culled_face();
        if finish == Finish::OccludedPiece
            && let Some(depth_stencil) = &mut descriptor.depth_stencil
        {
            // Bevy's depth is reversed, so `Less` passes where the piece is farther than what is drawn.
            depth_stencil.depth_compare = Some(CompareFunction::Less);
        }

        descriptor.vertex.shader = finish.shader();
        pipeline_key.add_shader_defs(&mut descriptor.vertex.shader_defs);
        let Some(fragment) = &mut descriptor.fragment else { return Ok(()) };
        fragment.shader = finish.shader();
        pipeline_key.add_shader_defs(&mut fragment.shader_defs);

        for target in fragment.targets.iter_mut().flatten() {
            match finish {
                // These are among the blended meshes only so that they are drawn late, and skip the pixels
                // that are covered already. They need no blending.
                Finish::Backdrop | Finish::Wall | Finish::Table => target.blend = None,
                // Glass adds reflected light without hiding any more of what is behind it.
                Finish::Glass => target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Stores the shaders, whose source is embedded in the program, under their fixed handles.
pub(super) fn add_shaders(shaders: &mut Assets<Shader>) {
    let mut add = |handle: Handle<Shader>, name: &'static str, source: &'static str| {
        let shader = Shader::from_wgsl(source, name);
        shaders.insert(&handle, shader).expect("a handle with a UUID is always valid");
    };
    add(BOARD_SHADER, "board.wgsl", include_str!("../../../../../assets/shaders/board.wgsl"));
    add(SHADOW_SHADER, "shadow.wgsl", include_str!("../../../../../assets/shaders/shadow.wgsl"));
    add(ROOM_SHADER, "room.wgsl", include_str!("../../../../../assets/shaders/room.wgsl"));
}

/// Converts an sRGB colour and an opacity to the linear RGBA that the shaders work in.
pub(crate) fn to_linear(colour: Rgb, alpha: f32) -> LinearRgba {
    let Rgb([red, green, blue]) = colour;
    LinearRgba::from(Srgba::rgb_u8(red, green, blue)).with_alpha(alpha)
}
