// The shader of the table and of the wall behind it. The shader def WALL picks the wall.
//
// Places are in the room's units, of which one is about the height of the picture. The origin is at the foot
// of the wall. A vertex's colour is that of the paint or the wood, and its alpha is the contrast of the light.

#import bevy_pbr::forward_io::Vertex
#import bevy_pbr::mesh_functions::get_world_from_local
#import bevy_pbr::mesh_view_bindings::view

// Red is the grain of wood, which varies about one half.
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var grain_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var grain_sampler: sampler;

// The distance after which the table's grain repeats, in cells: along the grain, and across it.
const GRAIN_PERIOD = vec2(26.0, 11.0);
// The colour that daylight from a window adds to the wall.
const DAYLIGHT = vec3(0.075, 0.05, 0.022);
// The width of one of the wall's panels.
const PANEL_WIDTH = 0.46;

struct Varyings {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) colour: vec4<f32>,
    // The distances along the wall (x) and from its foot (y), and the place in the grain texture (zw).
    @location(1) place: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Varyings {
    let world_position = get_world_from_local(in.instance_index) * vec4(in.position, 1.0);
    var out: Varyings;
    out.position = view.clip_from_world * world_position;
    // Bevy's depth is reversed, so a much smaller depth is behind everything else.
    out.position.z *= 0.001;
    out.colour = in.color;
    out.place = vec4(in.position.x, in.position.y + in.position.z, world_position.xz / GRAIN_PERIOD);
    return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4<f32> {
#ifdef WALL
    return vec4(dithered(shade_wall(in.colour, in.place.xy), in.position.xy), 1.0);
#else
    return vec4(shade_table(in.colour, in.place.xy, in.place.zw), 1.0);
#endif
}

// Returns the colour of a panelled wall that is out of focus, with the light of a window on it.
fn shade_wall(paint: vec4<f32>, place: vec2<f32>) -> vec3<f32> {
    let glow = pool_of_light((place - vec2(0.08, 0.3)) * vec2(1.2, 1.1));
    let shade_at_foot = 0.6 * soft_line(place.y, 0.1);
    let light = (0.08 + 0.78 * glow) * (1.0 - shade_at_foot) * (1.0 + mouldings(place));
    return paint.rgb * mix(1.0, light, paint.a) + DAYLIGHT * window_light(place);
}

// Returns how much lighter or darker the mouldings round the panels make a place.
fn mouldings(place: vec2<f32>) -> f32 {
    let across_panel = (fract(place.x / PANEL_WIDTH + 0.3) - 0.5) * PANEL_WIDTH;
    let inside_panel = min(0.42 * PANEL_WIDTH - abs(across_panel), place.y - 0.13);
    let groove = soft_line(inside_panel, 0.016);
    let ridge = soft_line(inside_panel - 0.02, 0.016);
    return 0.14 * ridge - 0.24 * groove;
}

// Returns the strength of the slanting patch that a window of several panes throws on the wall.
fn window_light(place: vec2<f32>) -> f32 {
    let in_window = vec2(place.x + 0.48, place.y + 0.42 * place.x - 0.32) / vec2(0.27, 0.3);
    let inside = smoothstep(vec2(1.0), vec2(0.8), abs(in_window));
    let beside_bars = smoothstep(vec2(0.0), vec2(0.17), abs(in_window));
    let panes = inside * beside_bars;
    return panes.x * panes.y;
}

// Returns the colour of a wooden table that is lit from above its middle.
fn shade_table(wood: vec4<f32>, place: vec2<f32>, grain_place: vec2<f32>) -> vec3<f32> {
    let glow = pool_of_light((place - vec2(0.0, 0.6)) * vec2(1.25, 0.8));
    let shade_at_wall = 0.8 * soft_line(place.y, 0.22);
    let light = (0.08 + 0.75 * glow) * (1.0 - shade_at_wall);

    let grain = textureSampleLevel(grain_texture, grain_sampler, grain_place, 0.0).r - 0.5;
    // Blue varies most, because the dark streaks of wood are redder than the light ones.
    return wood.rgb * mix(1.0, light, wood.a) * (1.0 + grain * vec3(0.5, 0.62, 0.75));
}

// Returns a bell curve that is 1 at the origin, and a quarter at a distance of 1.
fn pool_of_light(from_middle: vec2<f32>) -> f32 {
    let falloff = 1.0 + dot(from_middle, from_middle);
    return 1.0 / (falloff * falloff);
}

// Returns 1 on a line, falling smoothly to 0 at `half_width` from it.
fn soft_line(distance: f32, half_width: f32) -> f32 {
    let closeness = max(1.0 - abs(distance) / half_width, 0.0);
    return closeness * closeness * (3.0 - 2.0 * closeness);
}

// Returns a colour with a little noise, without which a gradient would show in bands.
fn dithered(colour: vec3<f32>, pixel: vec2<f32>) -> vec3<f32> {
    // The two factors are those of the R2 low-discrepancy sequence, which spreads the noise evenly.
    let noise = fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5;
    // The steps of the screen's sRGB are wider in bright colours, so those need more noise.
    return colour + noise * (0.0009 + 0.016 * colour.g);
}
