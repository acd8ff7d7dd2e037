void main() {
    // Only a uniform decides whether the texture is read.
    float alpha = cutoff > 0.0 ? surface_color().a : 1.0;
    if (is_dropped(alpha)) discard;
}
