// A page that is seen square on and at any size, on a rectangle of the window.
blend none
depth none
cull none

[vertex]
in vec2 uv;
noperspective out vec2 at;

void main() {
    at = uv;
    gl_Position = clip * vec4(mix(rect.xy, rect.zw, uv), 0.0, 1.0);
}

[fragment]
noperspective in vec2 at;
out vec4 colour;

void main() {
    colour = vec4(texture(picture, at).rgb, 1.0);
}
