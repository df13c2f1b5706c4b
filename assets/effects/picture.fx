// A whole texture on a rectangle of its own size.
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
    colour = vec4(texelFetch(picture, ivec2(at * vec2(textureSize(picture, 0))), 0).rgb, 1.0) * opacity;
}
