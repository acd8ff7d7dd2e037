// Skins a vertex, whose shapes are already applied. The joints come from a texture, so they have no limit.
uniform mat4 clip_from_world;
uniform sampler2D pose;
// Where the flags of the joints that are drawn start in `pose`, or -1 when all are.
uniform int first_flag;
// Whether `later_slots` and `later_weights` hold a fifth to an eighth joint.
uniform bool has_eight_weights;
// How far an outline stands off the surface: x in scene units, and y for each unit of depth. Both are 0 for a surface.
uniform vec2 outline_width;
uniform sampler2D outline_texture;
uniform Mapping outline_mapping;

in vec3 position;
in vec3 normal;
in vec4 first_uv_sets;
in vec4 later_uv_sets;
in vec4 color;
in vec4 slots;
in vec4 weights;
in vec4 later_slots;
in vec4 later_weights;

out vec3 world_position;
out vec3 world_normal;
out vec4 first_uvs;
out vec4 later_uvs;
out vec4 vertex_color;
out float drawn_share;

// three-d stores a texture's first row last.
vec4 fetch(int index) {
    return texelFetch(pose, ivec2(index % 1024, textureSize(pose, 0).y - 1 - index / 1024), 0);
}

void add_joints(vec4 four_slots, vec4 four_weights, inout mat3x4 rows, inout float share) {
    for (int i = 0; i < 4; i++) {
        if (first_flag >= 0) share += four_weights[i] * fetch(first_flag + int(four_slots[i])).x;
        int first = 3 * int(four_slots[i]);
        rows += four_weights[i] * mat3x4(fetch(first), fetch(first + 1), fetch(first + 2));
    }
}

vec3 outline_offset() {
    if (outline_width == vec2(0.0) || dot(world_normal, world_normal) < 1e-8) return vec3(0.0);
    float width = outline_width.x + outline_width.y * (clip_from_world * vec4(world_position, 1.0)).w;
    if (outline_mapping.uv_set >= 0) {
        width *= textureLod(outline_texture, place_of(outline_mapping, first_uv_sets, later_uv_sets), 0.0).g;
    }
    return width * normalize(world_normal);
}

void main() {
    mat3x4 rows = mat3x4(0.0);
    float share = first_flag < 0 ? 1.0 : 0.0;
    add_joints(slots, weights, rows, share);
    if (has_eight_weights) add_joints(later_slots, later_weights, rows, share);
    drawn_share = share;
    world_position = vec4(position, 1.0) * rows;
    // The cofactor matrix keeps a normal right under uneven scale.
    mat3 turn = mat3(normalize(rows[0].xyz), normalize(rows[1].xyz), normalize(rows[2].xyz));
    vec3 lengths = vec3(length(rows[0].xyz), length(rows[1].xyz), length(rows[2].xyz));
    mat3 cofactors = mat3(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
    world_normal = (normal * cofactors) * sign(determinant(turn)) * lengths.x / lengths;
    first_uvs = first_uv_sets;
    later_uvs = later_uv_sets;
    vertex_color = color;
    gl_Position = clip_from_world * vec4(world_position + outline_offset(), 1.0);
}
