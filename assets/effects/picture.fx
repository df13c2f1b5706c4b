// A whole texture on a rectangle.
blend over
depth test
cull none

[vertex]
in vec2 uv;
noperspective out vec2 at;

void main() {
    at = uv;
    gl_Position = clip * vec4(uv * 2.0 - 1.0, -0.9999, 1.0);
}

[fragment]
noperspective in vec2 at;
out vec4 colour;

void main() {
    colour = vec4(texture(picture, at, SHARPER).rgb, 1.0) * opacity;
}
