void main() {
    if (cutoff > 0.0 && surface_color().a < cutoff) discard;
}
