// Metal-and-roughness shading under a studio's lights: a key that casts shadows, a fill, a rim, and the sky.
uniform vec2 metallic_roughness;
uniform sampler2D metallic_roughness_texture;
uniform Mapping metallic_roughness_mapping;
uniform float occlusion_strength;
uniform sampler2D occlusion_texture;
uniform Mapping occlusion_mapping;
uniform float transmission;
uniform sampler2D transmission_texture;
uniform Mapping transmission_mapping;
uniform vec3 fill_direction;
uniform vec3 rim_direction;

// What clear glass still hides of the scene when it is seen square on, so that it can be seen itself.
const float GLASS_OPACITY = 0.1;

vec3 shine(vec3 light, vec3 normal, vec3 view, vec3 diffuse, vec3 specular, float roughness) {
    vec3 halfway = normalize(light + view);
    float facing = max(dot(normal, light), 0.0);
    float aligned = max(dot(normal, halfway), 0.0);
    float grazing = max(dot(light, halfway), 0.3);
    float alpha = roughness * roughness * roughness * roughness;
    float spread = aligned * aligned * (alpha - 1.0) + 1.0;
    return facing * (diffuse + specular * alpha / (spread * spread * grazing * grazing * (4.0 * roughness + 2.0)));
}

// How much of what is behind shows. Transmission is drawn as transparency, with no refraction and no blur.
float passed(vec3 tint, float facing) {
    float edge = 1.0 - clamp(facing, 0.0, 1.0);
    float reflected = mix(GLASS_OPACITY, 1.0, edge * edge * edge * edge);
    // A deep tint dims the scene, but by less than it would in light, so that eyes show through sunglasses.
    float clearness = sqrt(max(dot(tint, vec3(1.0 / 3.0)), 0.0));
    return transmission * data_at(transmission_texture, transmission_mapping).r * (1.0 - reflected) * min(clearness, 1.0);
}

void main() {
    vec4 color = surface_color();
    vec3 view = normalize(eye - world_position);
    vec3 smooth_normal = seen_normal();
    vec3 normal = bumped(smooth_normal);

    vec2 finish = metallic_roughness * data_at(metallic_roughness_texture, metallic_roughness_mapping).bg;
    float roughness = clamp(finish.y, 0.15, 1.0);
    float opacity = 1.0 - passed(color.rgb, dot(normal, view)) * (1.0 - finish.x);
    vec3 diffuse = color.rgb * (1.0 - finish.x);
    // Glass keeps its whole highlights, which blending would fade.
    vec3 specular = mix(vec3(0.04), color.rgb, finish.x) / opacity;
    float openness = mix(1.0, data_at(occlusion_texture, occlusion_mapping).r, occlusion_strength);

    vec3 light = vec3(1.02, 0.97, 0.90) * shine(key_direction, normal, view, diffuse, specular, roughness)
        * sunlight(world_position, smooth_normal);
    light += vec3(0.16, 0.18, 0.22) * shine(fill_direction, normal, view, diffuse, specular, roughness);
    light += vec3(0.36, 0.38, 0.44) * shine(rim_direction, normal, view, diffuse, specular, roughness);
    light += openness * (diffuse * sky(normal) + specular * 1.5 * sky(mix(reflect(-view, normal), normal, roughness)));
    light += glow() / opacity;

    // Highlights roll off instead of clipping. The bound keeps the cube finite.
    light = min(light, 1e4);
    light = light / pow(1.0 + light * light * light, vec3(1.0 / 3.0));
    pixel = vec4(pow(light, vec3(1.0 / 2.2)), mix(1.0, color.a, is_blended) * opacity);
    if (is_dropped(color.a)) discard;
}
