// The one material of the scene. Its lights ride with the camera, so that every view is lit
// like a studio photograph, and it is cheap enough for a software renderer.

#import bevy_pbr::forward_io::VertexOutput
#import bevy_pbr::mesh_view_bindings::view

struct Paint {
    body: vec4<f32>,
    accent: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> paint: Paint;

const KEY_LIGHT = vec3(-0.46, 0.62, 0.64);
const OUTLINE = vec3(0.008, 0.008, 0.011);
const HALFWAY = vec3(-0.254, 0.342, 0.905);

#ifdef CLEAR
struct Fragment {
    @location(0) colour: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

// Bevy's depth is reversed, so 0 is behind everything.
@fragment
fn fragment(in: VertexOutput) -> Fragment {
    return Fragment(in.color, 0.0);
}
#else
@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) front: bool) -> @location(0) vec4<f32> {
#ifdef UNLIT
    return in.color;
#else
    let normal = normalize((view.view_from_world * vec4(in.world_normal, 0.0)).xyz);
    let key = dot(normal, KEY_LIGHT);
#ifdef FIGURE
    let colour = mix(paint.body.rgb, paint.accent.rgb, in.color.r);
    let diffuse = 0.2 + 0.72 * max(key * 0.8 + 0.2, 0.0) + 0.14 * max(normal.x, 0.0);
    let shine = max(dot(normal, HALFWAY), 0.0);
    let gloss = 0.3 * pow(shine, 48.0) + 0.035 * pow(shine, 5.0);
    // A dark piece gets a pale edge, so that it stands out from another behind it.
    let edge = 1.0 - smoothstep(0.1, 0.55, normal.z);
    let rim = mix(vec3(0.13, 0.15, 0.19), colour * 0.3, step(0.05, paint.body.g));
    // Green marks the vertices of the outline, which would show all through a translucent piece.
    let alpha = mix(paint.body.a, floor(paint.body.a), in.color.g);
    return vec4(mix(mix(colour * diffuse + gloss, rim, edge * 0.8), OUTLINE, in.color.g), alpha);
#else
    let light = select(0.1 + 0.2 * max(-key, 0.0), 0.3 + 0.72 * max(key * 0.75 + 0.25, 0.0), front);
    return vec4(in.color.rgb * light, in.color.a);
#endif
#endif
}
#endif
