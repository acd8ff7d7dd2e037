// The background and the floor. It writes no depth, so that a foot under the floor can still be seen.
uniform mat4 world_from_view_ray;
uniform vec3 eye;
uniform vec3 focus;
uniform mat4 floor_from_world;
// The side of a large square, or 0 with no floor.
uniform float spacing;

in vec2 place;
layout(location = 0) out vec4 pixel;

float lines(vec2 at) {
    vec2 width = fwidth(at);
    vec2 line = 1.0 - clamp(abs(fract(at - 0.5) - 0.5) / (1.1 * width), 0.0, 1.0);
    return max(line.x, line.y) * (1.0 - smoothstep(0.08, 0.4, max(width.x, width.y)));
}

void main() {
    vec3 color = mix(vec3(0.135, 0.143, 0.165), vec3(0.205, 0.218, 0.250), place.y);
    vec3 ray = normalize((world_from_view_ray * vec4(place * 2.0 - 1.0, -1.0, 0.0)).xyz);
    vec3 start = (floor_from_world * vec4(eye, 1.0)).xyz;
    vec3 heading = mat3(floor_from_world) * ray;
    float far = -start.y / heading.y;
    vec2 at = (start + heading * far).xz / max(spacing, 1e-9);
    float fine = lines(at * 5.0), coarse = lines(at);
    if (spacing > 0.0 && far > 0.0) {
        vec3 point = eye + ray * far;
        vec3 normal = vec3(floor_from_world[0].y, floor_from_world[1].y, floor_from_world[2].y);
        vec3 ground = (vec3(0.255, 0.265, 0.290) + 0.035 * fine + 0.085 * coarse) * mix(0.58, 1.0, sunlight(point, normal));
        float reach = 3.0 * spacing + 0.8 * distance(eye, focus);
        color = mix(color, ground, (1.0 - smoothstep(0.25 * reach, reach, distance(point, focus))) * (start.y > 0.0 ? 1.0 : 0.3));
    }
    pixel = vec4(color, 1.0);
}
