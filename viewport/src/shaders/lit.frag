// Metal-and-roughness shading under a studio's lights: a key that casts shadows, a fill, a rim, and the sky.
uniform vec2 metallic_roughness;
uniform vec3 emissive;
uniform float is_blended;
uniform sampler2D metallic_roughness_texture;
uniform sampler2D normal_texture;
uniform sampler2D emissive_texture;
uniform vec3 eye;
uniform vec3 key_direction;
uniform vec3 fill_direction;
uniform vec3 rim_direction;

layout(location = 0) out vec4 pixel;

vec3 shine(vec3 light, vec3 normal, vec3 view, vec3 diffuse, vec3 specular, float roughness) {
    vec3 halfway = normalize(light + view);
    float facing = max(dot(normal, light), 0.0);
    float aligned = max(dot(normal, halfway), 0.0);
    float grazing = max(dot(light, halfway), 0.3);
    float alpha = roughness * roughness * roughness * roughness;
    float spread = aligned * aligned * (alpha - 1.0) + 1.0;
    return facing * (diffuse + specular * alpha / (spread * spread * grazing * grazing * (4.0 * roughness + 2.0)));
}

vec3 sky(vec3 direction) {
    return mix(vec3(0.16, 0.145, 0.135), vec3(0.40, 0.43, 0.50), direction.y * 0.5 + 0.5);
}

// The mesh need not have tangents: they come from how the texture's coordinates change across the screen.
vec3 bumped(vec3 normal, vec3 across, vec3 down) {
    vec2 place = texture_place();
    vec3 bump = texture(normal_texture, place).xyz * 2.0 - 1.0;
    vec3 a = cross(down, normal), b = cross(normal, across);
    vec3 tangent = a * dFdx(place).x + b * dFdy(place).x;
    vec3 bitangent = a * dFdx(place).y + b * dFdy(place).y;
    float size = max(length(tangent), length(bitangent));
    return size > 0.0 ? normalize((tangent * bump.x + bitangent * bump.y) / size + normal * bump.z) : normal;
}

void main() {
    vec4 color = surface_color();
    if (color.a < cutoff || drawn_share < 0.5) discard;
    vec3 view = normalize(eye - world_position);
    vec3 across = dFdx(world_position), down = dFdy(world_position);
    vec3 flat_normal = normalize(cross(normalize(across), normalize(down)));
    vec3 smooth_normal = dot(world_normal, world_normal) > 1e-8 ? normalize(world_normal) : flat_normal;
    if (dot(smooth_normal, flat_normal) < -0.1) smooth_normal = -smooth_normal;
    vec3 normal = has_texture.z > 0.5 ? bumped(smooth_normal, across, down) : smooth_normal;

    vec2 finish = metallic_roughness;
    if (has_texture.y > 0.5) finish *= texture(metallic_roughness_texture, texture_place()).bg;
    float roughness = clamp(finish.y, 0.15, 1.0);
    vec3 diffuse = color.rgb * (1.0 - finish.x);
    vec3 specular = mix(vec3(0.04), color.rgb, finish.x);

    vec3 light = vec3(1.02, 0.97, 0.90) * shine(key_direction, normal, view, diffuse, specular, roughness)
        * sunlight(world_position, smooth_normal);
    light += vec3(0.16, 0.18, 0.22) * shine(fill_direction, normal, view, diffuse, specular, roughness);
    light += vec3(0.36, 0.38, 0.44) * shine(rim_direction, normal, view, diffuse, specular, roughness);
    light += diffuse * sky(normal) + specular * 1.5 * sky(mix(reflect(-view, normal), normal, roughness));
    light += emissive * (has_texture.w > 0.5 ? linear_from_srgb(texture(emissive_texture, texture_place()).rgb) : vec3(1.0));

    // Highlights roll off instead of clipping.
    light = light / pow(1.0 + light * light * light, vec3(1.0 / 3.0));
    pixel = vec4(pow(light, vec3(1.0 / 2.2)), mix(1.0, color.a, is_blended));
}
