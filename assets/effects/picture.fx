// A whole texture on a rectangle: the last frame as it dissolves.
blend over
depth none
cull none

[vertex]
in vec2 uv;
out vec2 at;

void main() {
    at = uv;
    gl_Position = clip * vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}

[fragment]
#define opacity values[0].x
uniform sampler2D first;
in vec2 at;
out vec4 colour;

void main() {
    colour = vec4(texture(first, at).rgb, 1.0) * opacity;
}
