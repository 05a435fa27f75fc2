// The shader of everything in the 3D view but the room and the pieces' shadows.
//
// Its lights are fixed to the camera, so that every view is lit like a studio photograph. It is cheap
// enough for a software renderer. The material (`BoardMaterial` in Rust) picks a look with shader defs:
//
//   UNLIT     the vertex colours as they are
//   BACKDROP  the dithered background, whose vertices are in clip space already
//   GLASS     the vertex colours, with the reflection of a window
//   GRAINED   the vertex colours, with the grain of wood or card
//   FIGURE    a piece
//   STAND     the wood and metal of a stand
//
// With none of those it draws a plain lit surface, such as a curved board. Five more defs combine with them:
//
//   REFLECTED the piece is mirrored in the glass under it
//   MAPPED    the fragment stage needs texture coordinates
//   SHADED    the fragment stage needs normals
//   PANE      the mesh is a level, whose faint parts are drawn behind every piece
//   BEHIND    the mesh is drawn behind every piece

#import bevy_pbr::forward_io::Vertex
#import bevy_pbr::mesh_functions::{get_tag, get_world_from_local}
#import bevy_pbr::mesh_view_bindings::view

// The uniform fields of `BoardMaterial`, in the same order.
struct MaterialUniform {
    // A piece's main colour and its opacity.
    body: vec4<f32>,
    // The colour of a piece's details, such as a mane or a finial.
    accent: vec4<f32>,
    // How strongly the grain of wood (x) and the fibres of card (y) show.
    grain_strength: vec2<f32>,
    // The strength of the rim of light on a dark piece.
    rim_light: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> material: MaterialUniform;
// Red is the grain of wood, and green the fibres of card. Both vary about one half.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var grain_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var grain_sampler: sampler;

// The direction towards the main light, in view space: high on the viewer's left.
const KEY_LIGHT = vec3(-0.52, 0.60, 0.61);
// The direction halfway between the main light and the viewer, for Blinn-Phong highlights.
const HALF_VECTOR = vec3(-0.290, 0.334, 0.897);
// The colour of the main light.
const WARM_LIGHT = vec3(1.0, 0.95, 0.86);
// The colour of the light from above and from behind.
const COOL_LIGHT = vec3(0.72, 0.86, 1.0);

// Bevy's depth is reversed, so a depth that is multiplied by this lies behind every piece.
const BEHIND_PIECES = 0.01;
// The opacity below which a part of a level is drawn behind every piece.
const FAINT_OPACITY = 0.21;
// The steps to a cell in which the tag of a reflection counts distances, as in `reflection.rs`.
const TAG_STEPS_PER_CELL = 32.0;

// What the vertex stage hands to the fragment stage.
struct Varyings {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
#ifdef MAPPED
    // The place in the grain texture.
    @location(1) uv: vec2<f32>,
#endif
#ifdef SHADED
    // The normal in view space, where z points at the viewer.
    @location(2) normal: vec3<f32>,
#endif
#ifdef GLASS
    // The distances to the pane's nearest two edges in cells (xy), the place across the window's
    // reflection (z), and how far up the screen the point is within its pane, from -1 to 1 (w).
    @location(3) on_pane: vec4<f32>,
#endif
#ifdef REFLECTED
    // The distances from where the reflection is seen to the pane's four edges, in cells.
    @location(3) to_edges: vec4<f32>,
    // How far below the glass the reflection seems to lie, as a share of the piece's scale.
    @location(4) depth: f32,
#endif
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    let world_from_local = get_world_from_local(in.instance_index);
    var out: Varyings;
    out.colour = in.color;

#ifdef REFLECTED
    let local_position = in.position * vec3(1.0, -1.0, 1.0);
#else
    let local_position = in.position;
#endif

    let world_position = world_from_local * vec4(local_position, 1.0);
#ifdef BACKDROP
    out.position = vec4(in.position, 1.0);
#else
    out.position = view.clip_from_world * world_position;
#endif

#ifdef BEHIND
    out.position.z *= BEHIND_PIECES;
#else ifdef PANE
    // Even faint panes would grey out the dark pieces of a cube, where many lie above each other. Their
    // edges are not faint, and stay in front.
    if in.color.a < FAINT_OPACITY {
        out.position.z *= BEHIND_PIECES;
    }
#endif

#ifdef MAPPED
    out.uv = in.uv;
#endif
#ifdef GLASS
    // A mesh of glass holds half the size of its pane in place of texture coordinates.
    out.on_pane = place_on_pane(in.position, in.uv);
#endif
#ifdef REFLECTED
    let foot = world_from_local[3].xyz;
    out.to_edges = distances_to_edges(world_position.xyz - foot, get_tag(in.instance_index));
    out.depth = in.position.y;
#endif

#ifdef SHADED
    let world_normal = world_from_local * vec4(in.normal, 0.0);
    out.normal = normalize((view.view_from_world * world_normal).xyz);
#endif
    return out;
}

@fragment
fn fragment(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
#ifdef UNLIT
    return in.colour;
#else ifdef BACKDROP
    return shade_backdrop(in.colour.rgb, in.position.xy);
#else ifdef GLASS
    return shade_glass(in.colour, in.on_pane);
#else ifdef GRAINED
    return vec4(with_grain(in.colour.rgb, in.uv), in.colour.a);
#else ifdef REFLECTED
    return shade_reflection(shade_piece(in.colour, normalize(in.normal)), in.to_edges, in.depth);
#else ifdef FIGURE
    return shade_piece(in.colour, normalize(in.normal));
#else ifdef STAND
    return shade_stand(in.colour, normalize(in.normal), in.uv);
#else
    return shade_lit_surface(in.colour, normalize(in.normal), in.uv, is_front);
#endif
}

// Returns where a point lies on its pane, as `Varyings::on_pane` says.
//
// The reflection of a window is a diagonal band, which slides over the pane as the board turns.
fn place_on_pane(local_position: vec3<f32>, half_size: vec2<f32>) -> vec4<f32> {
    // The side walls have no size, and get neither the glow of the edges nor the reflection.
    if half_size.x == 0.0 {
        return vec4(9.0, 9.0, 9.0, 0.0);
    }
    let to_edges = half_size - abs(local_position.xz);
    let right = view.world_from_view[0].xz;
    let away = vec2(right.y, -right.x);
    let as_seen = vec2(dot(local_position.xz, right), dot(local_position.xz, away)) / max(half_size.x, half_size.y);
    let across_band = dot(as_seen, vec2(0.42, -0.34)) + 0.3 * right.y + 0.12;
    return vec4(to_edges, across_band, as_seen.y);
}

// Returns how far from its pane's edges a point of a reflection is seen, in cells.
//
// `from_foot` is the point's offset from the piece's foot. `tag` holds the foot's own distances.
fn distances_to_edges(from_foot: vec3<f32>, tag: u32) -> vec4<f32> {
    let bytes = (vec4(tag) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
    let foot_to_edges = vec4<f32>(bytes) / TAG_STEPS_PER_CELL;

    // The reflection is seen where the line from it to the eye comes up through the glass.
    let towards_eye = view.world_from_view[2].xyz;
    let on_glass = from_foot.xz - towards_eye.xz * from_foot.y / max(towards_eye.y, 0.01);
    return foot_to_edges + vec4(on_glass, -on_glass);
}

// Returns the colour of a piece's reflection, which fades with its depth and ends at the pane's edges.
fn shade_reflection(piece: vec4<f32>, to_edges: vec4<f32>, depth: f32) -> vec4<f32> {
    let to_nearest_edge = min(min(to_edges.x, to_edges.y), min(to_edges.z, to_edges.w));
    let on_pane = clamp(to_nearest_edge * 20.0, 0.0, 1.0);
    let nearness = max(1.0 - depth / 1.05, 0.0);
    // A dark reflection only takes light away, and so needs more opacity to show as much as a light one.
    let opacity = mix(0.7, 0.55, material.body.r);
    return vec4(piece.rgb, opacity * nearness * nearness * on_pane);
}

// Returns the background's colour with a little noise, without which the gradient would show in bands.
fn shade_backdrop(colour: vec3<f32>, pixel: vec2<f32>) -> vec4<f32> {
    // The two factors are those of the R2 low-discrepancy sequence, which spreads the noise evenly.
    let noise = fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
    // The steps of the screen's sRGB are wider in bright colours, so those need more noise.
    let amplitude = 0.0009 + 0.016 * colour.g;
    return vec4(colour + noise * amplitude, 1.0);
}

// Returns the colour of glass, multiplied by its opacity. The light that it reflects is added to that.
fn shade_glass(colour: vec4<f32>, on_pane: vec4<f32>) -> vec4<f32> {
    // The far side of a pane is seen at a flatter angle, which makes it milkier than the near side.
    let clearness = 1.0 - colour.a;
    let opacity = colour.a * (1.0 + 0.5 * on_pane.w * clearness);

    // What shows through the glass dulls its tint, so the tint is deepened by as much.
    let grey = vec3(dot(colour.rgb, vec3(0.3, 0.5, 0.2)));
    let tint = max(mix(grey, colour.rgb, 1.0 + 0.4 * clearness), vec3(0.0));

    let across = on_pane.z;
    let broad_band = clamp(2.6 - 18.0 * abs(across), 0.0, 1.0) * (1.0 - 4.0 * across);
    let thin_streak = clamp(1.6 - 50.0 * abs(across - 0.22), 0.0, 1.0);
    let window = broad_band * 0.075 + thin_streak * 0.045;

    // Light that is caught in the pane makes it glow near its edges.
    let near_edge = max(1.0 - 0.9 * min(on_pane.x, on_pane.y), 0.0);
    let edge_glow = (tint + 0.03) * near_edge * near_edge * clearness;

    // Glass that has nearly faded away reflects nothing either.
    let presence = min(colour.a * colour.a * 16.0, 1.0);
    let reflected = (COOL_LIGHT * window + edge_glow) * presence;
    return vec4(tint * opacity * 1.15 + reflected, opacity);
}

// Returns the colour of a piece or of its outline. `baked` is the data in the vertex colour.
fn shade_piece(baked: vec4<f32>, normal: vec3<f32>) -> vec4<f32> {
    let accent_share = baked.r;
    // The share of the ambient light that reaches this point, which is low in creases.
    let openness = baked.g;
    let grain = baked.b;
    // This is 1 on the piece's body, and 0 on its outline.
    let body_share = baked.a;

    let wood = mix(material.body.rgb, material.accent.rgb, accent_share) * (0.9 + 0.2 * grain);

    // The main light wraps a little round to the side that is turned away from it.
    let wrapped_diffuse = max(dot(normal, KEY_LIGHT) * 0.82 + 0.18, 0.0);
    let direct = wrapped_diffuse * (0.35 + 0.65 * openness);
    let ambient = vec3(0.27, 0.23, 0.18) + COOL_LIGHT * 0.1 * normal.y;
    let light = WARM_LIGHT * direct * 0.82 + openness * openness * ambient;

    // Light wood darkens towards its silhouette, and dark wood catches a back light there. Either way a
    // piece stands out from others of its colour.
    let edge = (1.0 - normal.z) * (1.0 - normal.z);
    let edge_darkening = 1.0 - edge * vec3(0.45, 0.58, 0.72);
    let facing_back_light = max(dot(normal.xy, vec2(0.8, 0.6)), 0.0);
    let wood_darkness = 1.0 - material.body.r;
    let back_light = edge * openness * (0.28 + 0.8 * facing_back_light * facing_back_light) * wood_darkness;

    // Varnish gives a faint, broad highlight with a bright, crisp core.
    let highlight = specular(normal);
    let gloss = (0.05 * highlight + 0.42 * smoothstep(0.45, 0.85, highlight)) * openness;

    // Dark wood shows its form only by its sheen.
    let sheen = 0.045 * direct * direct * direct * wood_darkness;

    let lit_wood = wood * light * edge_darkening + WARM_LIGHT * (gloss + sheen) + COOL_LIGHT * back_light * material.rim_light;
    let body_colour = vec4(lit_wood, material.body.a);

    // The outline would show all through a translucent piece, so `floor` leaves it only to opaque ones.
    let outline_colour = vec4(material.body.rgb * vec3(0.075, 0.05, 0.03), floor(material.body.a));
    return mix(outline_colour, body_colour, body_share);
}

// Returns the colour of a stand. The vertex colour's alpha is 1 for metal, and 0 for wood.
fn shade_stand(colour: vec4<f32>, normal: vec3<f32>, uv: vec2<f32>) -> vec4<f32> {
    // Metal is brighter on top and towards its sides, and mirrors the light in a stripe along each rod.
    let surroundings = 0.22 + 0.35 * max(normal.y, 0.0) + 0.3 * normal.x * normal.x;
    let stripe = max(1.0 - 2.4 * abs(dot(normal.xy, vec2(0.9, -0.55)) + 0.45), 0.0);
    let metal = colour.rgb * surroundings + (colour.rgb + 0.02 + 0.3 * colour.r) * stripe * stripe * 1.1;

    let diffuse = max(dot(normal, KEY_LIGHT), 0.0);
    let wood = with_grain(colour.rgb, uv) * (0.4 + 0.85 * diffuse);

    return vec4(mix(wood, metal, colour.a), 1.0);
}

// Returns the colour of a surface that is seen from both sides, such as a curved board. Its back is dimmer.
fn shade_lit_surface(colour: vec4<f32>, normal: vec3<f32>, uv: vec2<f32>, is_front: bool) -> vec4<f32> {
    let facing_light = dot(normal, KEY_LIGHT);
    let light_on_front = 0.24 + 0.8 * max(facing_light * 0.75 + 0.25, 0.0);
    let light_on_back = 0.24 + 0.36 * max(-facing_light, 0.0);
    let light = select(light_on_back, light_on_front, is_front);

    return vec4(with_grain(colour.rgb, uv) * light + 0.05 * specular(normal), colour.a);
}

// Returns a colour that is lightened or darkened by the material's grain.
fn with_grain(colour: vec3<f32>, uv: vec2<f32>) -> vec3<f32> {
    let wood_and_card = textureSampleLevel(grain_texture, grain_sampler, uv, 0.0).rg - 0.5;
    let lightening = dot(wood_and_card, material.grain_strength);
    // Blue varies most, because the dark streaks of wood are redder than the light ones.
    return colour * (1.0 + lightening * vec3(0.85, 1.05, 1.25));
}

// Returns the Blinn-Phong specular term of the main light, with exponent 16.
fn specular(normal: vec3<f32>) -> f32 {
    let cosine = dot(normal, HALF_VECTOR);
    let squared = max(cosine, 0.0) * cosine;
    let eighth_power = (squared * squared) * (squared * squared);
    return eighth_power * eighth_power;
}
