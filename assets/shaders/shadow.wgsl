// The shader of the pieces' shadows.
//
// A shadow is a quad that shows one image from an atlas of baked shadows. All four of its vertices arrive
// at the piece's foot. The vertex stage spreads them out, away from a light that is fixed to the camera,
// so the mesh can stay as it is while the board is turned.
//
// The vertices carry their data in unusual places:
//
//   normal          points up from the surface, and its length is the piece's scale
//   red and green   say which corner of the quad the vertex is, as 0 or 1 each
//   blue            is the vertex's v coordinate in the atlas
//   alpha           is the shadow's strength

#import bevy_pbr::forward_io::{Vertex, VertexOutput}
#import bevy_pbr::mesh_functions::get_world_from_local
#import bevy_pbr::mesh_view_bindings::view

// The low corner (xy) and the size (zw) of a shadow's image, in cells from the piece's foot.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> image_bounds: vec4<f32>;
// The shadows of all kinds of piece, one below another. Red is the darkness.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var atlas_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var atlas_sampler: sampler;

// The direction in which shadows fall, in view space: mostly to the right.
const AWAY_FROM_LIGHT = vec4(1.0, -0.25, -0.3, 0.0);
// The colour of a shadow, which is nearly black.
const SHADOW_COLOUR = vec3(0.006, 0.005, 0.005);
// The opacity of the darkest part of a shadow at full strength.
const MAX_OPACITY = 0.85;

@vertex
fn vertex(in: Vertex) -> VertexOutput {
    // The lower limit avoids a division by zero for a piece that has shrunk to nothing.
    let piece_scale = max(length(in.normal), 0.0001);
    let up = in.normal / piece_scale;

    // Find the two axes of the image within the surface: x leads away from the light, and y is across that.
    let away_from_light = (view.world_from_view * AWAY_FROM_LIGHT).xyz;
    let y_axis = normalize(cross(away_from_light, up));
    let x_axis = cross(up, y_axis);

    let corner = in.color.rg;
    let from_foot = (image_bounds.xy + image_bounds.zw * corner) * piece_scale;
    let local_position = in.position + x_axis * from_foot.x + y_axis * from_foot.y;

    let clip_from_local = view.clip_from_world * get_world_from_local(in.instance_index);
    var out: VertexOutput;
    out.position = clip_from_local * vec4(local_position, 1.0);
    out.color = in.color;
    return out;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let atlas_uv = in.color.rb;
    let darkness = textureSampleLevel(atlas_texture, atlas_sampler, atlas_uv, 0.0).r;
    let strength = in.color.a;
    return vec4(SHADOW_COLOUR, MAX_OPACITY * strength * darkness);
}
