// KHR_materials_unlit: the colour as it was painted.
void main() {
    vec4 color = surface_color();
    pixel = vec4(srgb_from_linear(color.rgb), mix(1.0, color.a, is_blended));
    if (is_dropped(color.a)) discard;
}
