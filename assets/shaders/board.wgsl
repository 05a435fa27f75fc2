// The shader of everything in the 3D view but the pieces' shadows.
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
// With none of those it draws a plain lit surface, such as a curved board. Three more defs combine with them:
//
//   MAPPED    the fragment stage needs texture coordinates
//   SHADED    the fragment stage needs normals
//   BEHIND    the mesh is drawn behind every piece

#import bevy_pbr::forward_io::Vertex
#import bevy_pbr::mesh_functions::get_world_from_local
#import bevy_pbr::mesh_view_bindings::view

// The uniform fields of `BoardMaterial`, in the same order.
struct MaterialUniform {
    // A piece's main colour and its opacity.
    body: vec4<f32>,
    // The colour of a piece's details, such as a mane or a finial.
    accent: vec4<f32>,
    // How strongly the grain of wood (x) and the fibres of card (y) show.
    grain_strength: vec2<f32>,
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

// What the vertex stage hands to the fragment stage.
struct Varyings {
    @builtin(position) position: vec4<f32>,
    @location(0) colour: vec4<f32>,
#ifdef MAPPED
    // The place in the grain texture. For glass, the place across the reflection and its strength.
    @location(1) uv: vec2<f32>,
#endif
#ifdef SHADED
    // The normal in view space, where z points at the viewer.
    @location(2) normal: vec3<f32>,
#endif
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    let world_from_local = get_world_from_local(in.instance_index);
    var out: Varyings;
    out.colour = in.color;

#ifdef BACKDROP
    out.position = vec4(in.position, 1.0);
#else
    let world_position = world_from_local * vec4(in.position, 1.0);
    out.position = view.clip_from_world * world_position;
#endif

#ifdef BEHIND
    // Bevy's depth is reversed, so a much smaller depth is behind every piece.
    out.position.z *= 0.01;
#endif

#ifdef MAPPED
    out.uv = in.uv;
#endif
#ifdef GLASS
    // A mesh of glass holds the reflection's scale in u.
    out.uv.x = place_across_reflection(in.position, in.uv.x);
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
    return shade_glass(in.colour, in.uv.x, in.uv.y);
#else ifdef GRAINED
    return vec4(with_grain(in.colour.rgb, in.uv), in.colour.a);
#else ifdef FIGURE
    return shade_piece(in.colour, normalize(in.normal));
#else ifdef STAND
    return shade_stand(in.colour, normalize(in.normal), in.uv);
#else
    return shade_lit_surface(in.colour, normalize(in.normal), in.uv, is_front);
#endif
}

// Returns how far a point of a pane lies from the middle of a window's reflection.
// The reflection is a diagonal band, which slides over the pane as the board turns.
fn place_across_reflection(local_position: vec3<f32>, scale: f32) -> f32 {
    let as_seen = (view.view_from_world * vec4(local_position, 0.0)).xy;
    let across_band = dot(as_seen, vec2(0.15, -0.2));
    let camera_turn = view.view_from_world[0].z;
    return across_band * scale + 0.35 * camera_turn + 0.3;
}

// Returns the background's colour with a little noise, without which the gradient would show in bands.
fn shade_backdrop(colour: vec3<f32>, pixel: vec2<f32>) -> vec4<f32> {
    // The two factors are those of the R2 low-discrepancy sequence, which spreads the noise evenly.
    let noise = fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
    // The steps of the screen's sRGB are wider in bright colours, so those need more noise.
    let amplitude = 0.0009 + 0.016 * colour.g;
    return vec4(colour + noise * amplitude, 1.0);
}

// Returns the colour of glass, which is brighter and more opaque where it reflects a window.
// `across` is the distance from the middle of the reflection.
fn shade_glass(colour: vec4<f32>, across: f32, strength: f32) -> vec4<f32> {
    let broad_band = max(1.0 - 5.0 * across * across, 0.0);
    let thin_streak = clamp(1.5 - 30.0 * abs(across + 0.02), 0.0, 1.0);
    let sheen = (broad_band * broad_band * 0.8 + thin_streak * 0.3) * strength * colour.a;

    let brightened = colour.rgb * (0.86 + 0.1 * sheen) + 0.1 * sheen;
    let opacity = colour.a + 0.06 * sheen;
    return vec4(brightened, opacity);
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
    let back_light = edge * openness * (0.1 + 0.34 * facing_back_light) * wood_darkness;

    // Varnish gives a faint, broad highlight with a bright, crisp core.
    let highlight = specular(normal);
    let gloss = (0.05 * highlight + 0.42 * smoothstep(0.45, 0.85, highlight)) * openness;

    let lit_wood = wood * light * edge_darkening + WARM_LIGHT * gloss + COOL_LIGHT * back_light;
    let body_colour = vec4(lit_wood, material.body.a);

    // The outline would show all through a translucent piece, so `floor` leaves it only to opaque ones.
    let outline_colour = vec4(material.body.rgb * vec3(0.075, 0.05, 0.03), floor(material.body.a));
    return mix(outline_colour, body_colour, body_share);
}

// Returns the colour of a stand. The vertex colour's alpha is 1 for metal, and 0 for wood.
fn shade_stand(colour: vec4<f32>, normal: vec3<f32>, uv: vec2<f32>) -> vec4<f32> {
    // Metal is brighter on top and towards its sides, and mirrors the light in an upright stripe.
    let surroundings = 0.22 + 0.35 * max(normal.y, 0.0) + 0.3 * normal.x * normal.x;
    let stripe = max(1.0 - 2.4 * abs(normal.x + 0.35), 0.0);
    let metal = colour.rgb * surroundings + (colour.rgb + 0.2) * stripe * stripe * 1.1;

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
