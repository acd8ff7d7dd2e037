// A material's colour, shared by every pass.
//
// Texture reads and derivatives are undefined once a neighbouring fragment is discarded, so each shader discards last.
uniform vec4 base_color;
// Fragments with less alpha than this are dropped.
uniform float cutoff;
uniform sampler2D color_texture;
uniform Mapping color_mapping;
uniform bool has_vertex_colors;

in vec3 world_position;
in vec3 world_normal;
in vec4 first_uvs;
in vec4 later_uvs;
in vec4 vertex_color;
// How much of the skin here is moved by joints that are drawn.
in float drawn_share;

vec3 linear_from_srgb(vec3 c) {
    return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
}

// White with no texture.
vec4 data_at(sampler2D image, Mapping mapping) {
    if (mapping.uv_set < 0) return vec4(1.0);
    return texture(image, place_of(mapping, first_uvs, later_uvs));
}

vec4 color_at(sampler2D image, Mapping mapping) {
    vec4 texel = data_at(image, mapping);
    return vec4(linear_from_srgb(texel.rgb), texel.a);
}

vec4 surface_color() {
    return base_color * (has_vertex_colors ? vertex_color : vec4(1.0)) * color_at(color_texture, color_mapping);
}

bool is_dropped(float alpha) {
    return alpha < cutoff || drawn_share < 0.5;
}

