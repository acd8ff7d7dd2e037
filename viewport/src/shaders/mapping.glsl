// Where a texture lies on a mesh.
struct Mapping {
    mat3 transform;
    // Which of the part's four sets of coordinates it uses, or -1 with no texture.
    int uv_set;
};

vec2 place_of(Mapping mapping, vec4 first_sets, vec4 later_sets) {
    vec4 pair = mapping.uv_set < 2 ? first_sets : later_sets;
    vec2 place = (mapping.transform * vec3((mapping.uv_set & 1) == 0 ? pair.xy : pair.zw, 1.0)).xy;
    // three-d stores a texture's first row last.
    return vec2(place.x, 1.0 - place.y);
}

