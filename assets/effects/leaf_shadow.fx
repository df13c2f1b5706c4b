// A leaf's shadow on what lies below, drawn on a rectangle.
blend multiply
depth none
cull none

[vertex]
in vec2 uv;
noperspective out vec4 outside;

void main() {
    vec2 at = mix(bounds.xy, bounds.zw, uv);
    outside = outside_shadow(at);
    gl_Position = clip * vec4(at, 0.0, 1.0);
}

[fragment]
noperspective in vec4 outside;
out vec4 colour;

void main() {
    vec3 left = leaf_shadow(outside);
    colour = vec4(left + dither(gl_FragCoord.xy) * min(200.0 * (1.0 - left.g), 1.0), 1.0);
}
