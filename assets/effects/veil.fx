// One colour on a rectangle.
blend over
depth test
cull none

[vertex]
in vec2 uv;

void main() {
    gl_Position = clip * vec4(uv * 2.0 - 1.0, -0.9999, 1.0);
}

[fragment]
out vec4 colour;

void main() {
    colour = vec4(tint, 1.0) * opacity;
}
