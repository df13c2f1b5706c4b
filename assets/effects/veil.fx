// The dimmer: black over the whole window.
blend over
depth none
cull none

[vertex]
in vec2 uv;

void main() {
    gl_Position = clip * vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}

[fragment]
#define opacity values[0].x
out vec4 colour;

void main() {
    colour = vec4(0.0, 0.0, 0.0, opacity);
}
