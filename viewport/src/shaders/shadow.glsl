uniform sampler2D shadow_map;
uniform mat4 light_from_world;
// The side of a texel of the shadow map in the world, or 0 with shadows off.
uniform float shadow_texel;

// How much of the key light reaches a point, from 0 to 1.
float sunlight(vec3 point, vec3 normal) {
    if (shadow_texel == 0.0) return 1.0;
    vec3 place = (light_from_world * vec4(point + normal * 2.5 * shadow_texel, 1.0)).xyz * 0.5 + 0.5;
    if (any(lessThan(place.xy, vec2(0.0))) || any(greaterThan(place.xy, vec2(1.0)))) return 1.0;
    vec2 texel = place.xy * vec2(textureSize(shadow_map, 0)) - 0.5;
    ivec2 middle = clamp(ivec2(texel + 0.5), ivec2(1), textureSize(shadow_map, 0) - 2);
    vec2 offset = texel - vec2(middle);
    float lit = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 tent = clamp(1.5 - abs(vec2(x, y) - offset), 0.0, 1.0);
            lit += tent.x * tent.y * step(min(place.z, 0.999) - 0.0008, texelFetch(shadow_map, middle + ivec2(x, y), 0).r);
        }
    }
    return lit / 4.0;
}
