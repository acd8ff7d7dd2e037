// One triangle that covers the view.
in vec2 corner;
out vec2 place;

void main() {
    place = corner;
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
