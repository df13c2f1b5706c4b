// Buttons and panels, with colours already multiplied by their alpha.
blend over
depth none
cull none

[vertex]
in vec3 position;
in vec2 uv;
in vec4 extra;
out vec2 at;
out vec4 tint;

void main() {
    at = uv;
    tint = extra;
    gl_Position = clip * vec4(position, 1.0);
}

[fragment]
in vec2 at;
in vec4 tint;
out vec4 colour;

void main() {
    vec2 inside = step(bounds.xy, gl_FragCoord.xy) * step(gl_FragCoord.xy, bounds.zw);
    colour = texture(picture, at) * tint * (inside.x * inside.y);
}
