// What the shaders that are seen have in common.
uniform vec3 eye;
uniform vec3 key_direction;
uniform float is_blended;
uniform vec3 emissive;
uniform sampler2D emissive_texture;
uniform Mapping emissive_mapping;
uniform sampler2D normal_texture;
uniform Mapping normal_mapping;
uniform float normal_scale;

layout(location = 0) out vec4 pixel;

vec3 sky(vec3 direction) {
    return mix(vec3(0.16, 0.145, 0.135), vec3(0.40, 0.43, 0.50), direction.y * 0.5 + 0.5);
}

vec3 glow() {
    return emissive * color_at(emissive_texture, emissive_mapping).rgb;
}

// Exact, for colours that must come out as they were painted.
vec3 srgb_from_linear(vec3 color) {
    vec3 c = clamp(color, 0.0, 1.0);
    return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

// The mesh's normal, on the side that is seen.
vec3 seen_normal() {
    vec3 flat_normal = normalize(cross(normalize(dFdx(world_position)), normalize(dFdy(world_position))));
    vec3 normal = dot(world_normal, world_normal) > 1e-8 ? normalize(world_normal) : flat_normal;
    return dot(normal, flat_normal) < -0.1 ? -normal : normal;
}

// The mesh need not have tangents: they come from how the texture's coordinates change across the screen.
vec3 bumped(vec3 normal) {
    if (normal_mapping.uv_set < 0) return normal;
    vec2 place = place_of(normal_mapping, first_uvs, later_uvs);
    vec3 bump = (texture(normal_texture, place).xyz * 2.0 - 1.0) * vec3(normal_scale, normal_scale, 1.0);
    vec3 a = cross(dFdy(world_position), normal), b = cross(normal, dFdx(world_position));
    vec3 tangent = a * dFdx(place).x + b * dFdy(place).x;
    vec3 bitangent = a * dFdx(place).y + b * dFdy(place).y;
    float size = max(length(tangent), length(bitangent));
    return size > 0.0 ? normalize((tangent * bump.x + bitangent * bump.y) / size + normal * bump.z) : normal;
}

