void main() {
    if (drawn_share < 0.5 || (cutoff > 0.0 && surface_color().a < cutoff)) discard;
}
