// VRM's MToon under the key light and the sky, which together make a lit surface the colour that it was painted.
// It takes no cast shadows: its own would undo the shift by which its author lights what faces away.
uniform vec3 shade_color;
uniform sampler2D shade_texture;
uniform Mapping shade_mapping;
uniform float shift;
// 0 with no texture.
uniform float shift_texture_scale;
uniform sampler2D shift_texture;
uniform Mapping shift_mapping;
uniform float toony;
uniform float sky_equalization;
// Black with no texture.
uniform vec3 matcap_color;
uniform sampler2D matcap_texture;
uniform vec3 rim_color;
uniform float rim_power;
uniform float rim_lift;
uniform float rim_lighting_mix;
uniform sampler2D rim_texture;
uniform Mapping rim_mapping;
uniform bool is_outline;
uniform vec3 outline_color;
uniform float outline_lighting_mix;
// Whether the triangles are wound the other way, as under a mirroring scale.
uniform bool is_mirrored;

const float KEY_LIGHT = 0.86;
const float SKY_LIGHT = 0.48;

vec3 matcap(vec3 normal, vec3 view) {
    vec3 right = normalize(vec3(view.z, 0.0, -view.x) + vec3(1e-6, 0.0, 0.0));
    vec2 place = 0.5 + 0.495 * vec2(dot(right, normal), dot(cross(view, right), normal));
    return matcap_color * linear_from_srgb(texture(matcap_texture, place).rgb);
}

// Toon faces have their normals bent by hand, often away from the triangles, so only the winding tells the side.
vec3 toon_normal() {
    vec3 from_shape = seen_normal();
    if (dot(world_normal, world_normal) < 1e-8) return from_shape;
    bool is_front = is_outline || gl_FrontFacing != is_mirrored;
    return normalize(is_front ? world_normal : -world_normal);
}

void main() {
    vec4 color = surface_color();
    vec3 view = normalize(eye - world_position);
    vec3 normal = bumped(toon_normal());

    float facing = dot(normal, key_direction) + shift + shift_texture_scale * data_at(shift_texture, shift_mapping).r;
    float lit = clamp(0.5 + 0.5 * facing / max(1.0 - toony, 1e-4), 0.0, 1.0);
    vec3 shade = shade_color * color_at(shade_texture, shade_mapping).rgb;
    vec3 ambient = SKY_LIGHT * mix(sky(normal), sky(vec3(0.0)), sky_equalization);
    vec3 light = KEY_LIGHT * mix(shade, color.rgb, lit) + ambient * color.rgb;

    float edge = clamp(1.0 - dot(normal, view) + rim_lift, 1e-6, 1.0);
    vec3 rim = matcap(normal, view) + rim_color * pow(edge, max(rim_power, 1e-5));
    light += rim * color_at(rim_texture, rim_mapping).rgb * mix(vec3(1.0), KEY_LIGHT + ambient, rim_lighting_mix);
    light += glow();
    if (is_outline) light = outline_color * mix(vec3(1.0), light, outline_lighting_mix);

    pixel = vec4(srgb_from_linear(light), mix(1.0, color.a, is_blended));
    if (is_dropped(color.a)) discard;
}
