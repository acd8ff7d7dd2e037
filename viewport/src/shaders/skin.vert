// Morphs and skins a vertex. Both come from textures, so neither has a limit.
uniform mat4 clip_from_world;
uniform sampler2D pose;
uniform sampler2D deltas;
// Where the shapes' weights start in `pose`, or -1 when they are all zero.
uniform int first_weight;
// Where the flags of the joints that are drawn start in `pose`, or -1 when all are.
uniform int first_flag;

in vec3 position;
in vec4 normal;
in vec4 uv_and_deltas;
in vec4 color;
in vec4 slots;
in vec4 weights;

out vec3 world_position;
out vec3 world_normal;
out vec2 uv;
out vec4 vertex_color;
out float drawn_share;

// three-d stores a texture's first row last.
vec4 fetch(sampler2D data, int index) {
    return texelFetch(data, ivec2(index % 1024, textureSize(data, 0).y - 1 - index / 1024), 0);
}

void main() {
    vec3 point = position;
    vec3 facing = normal.xyz;
    int count = first_weight < 0 ? 0 : int(uv_and_deltas.w);
    for (int i = 0; i < count; i++) {
        int entry = 2 * (int(uv_and_deltas.z) + i);
        vec4 delta = fetch(deltas, entry);
        float weight = fetch(pose, first_weight + int(delta.w)).x;
        point += weight * delta.xyz;
        facing += weight * fetch(deltas, entry + 1).xyz;
    }
    mat3x4 rows = mat3x4(0.0);
    drawn_share = first_flag < 0 ? 1.0 : 0.0;
    for (int i = 0; i < 4; i++) {
        if (first_flag >= 0) drawn_share += weights[i] * fetch(pose, first_flag + int(slots[i])).x;
        int first = 3 * int(slots[i]);
        rows += weights[i] * mat3x4(fetch(pose, first), fetch(pose, first + 1), fetch(pose, first + 2));
    }
    world_position = vec4(point, 1.0) * rows;
    // The cofactor matrix keeps a normal right under uneven scale.
    mat3 turn = mat3(normalize(rows[0].xyz), normalize(rows[1].xyz), normalize(rows[2].xyz));
    vec3 lengths = vec3(length(rows[0].xyz), length(rows[1].xyz), length(rows[2].xyz));
    mat3 cofactors = mat3(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
    world_normal = (facing * cofactors) * sign(determinant(turn)) * lengths.x / lengths;
    uv = uv_and_deltas.xy;
    vertex_color = color;
    gl_Position = clip_from_world * vec4(world_position, 1.0);
}
