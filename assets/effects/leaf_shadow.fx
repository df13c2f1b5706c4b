// A leaf's shadow on what lies below, drawn on a trapezium.
blend multiply
depth none
cull none

[vertex]
in vec2 uv;
noperspective out vec4 outside;

void main() {
    vec2 ends = mix(lefts, rights, uv.x);
    vec2 at = vec2(mix(ends.x, ends.y, uv.y), head * (2.0 * uv.y - 1.0));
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
