// A material's colour, shared by the lit pass and the shadow pass.
uniform vec4 base_color;
// Fragments with less alpha than this are dropped.
uniform float cutoff;
// Whether there is a colour, a metal-and-roughness, a normal and an emissive texture.
uniform vec4 has_texture;
uniform sampler2D color_texture;
uniform mat3 uv_transform;

in vec3 world_position;
in vec3 world_normal;
in vec2 uv;
in vec4 vertex_color;
// How much of the skin here is moved by joints that are drawn.
in float drawn_share;

vec2 texture_place() {
    vec2 place = (uv_transform * vec3(uv, 1.0)).xy;
    return vec2(place.x, 1.0 - place.y);
}

vec3 linear_from_srgb(vec3 c) {
    return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
}

vec4 surface_color() {
    vec4 color = base_color * vertex_color;
    if (has_texture.x > 0.5) {
        vec4 texel = texture(color_texture, texture_place());
        color *= vec4(linear_from_srgb(texel.rgb), texel.a);
    }
    return color;
}
