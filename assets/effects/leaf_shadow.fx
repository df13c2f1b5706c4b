// A leaf's shadow on the pages below, drawn on a rectangle just above them.
blend over
depth test
cull none

[both]
#define bounds values[0]
#define darkness values[2].x
#define shadow_x values[3]
#define shadow_y values[4]
#define shadow_offset values[5]

[vertex]
in vec2 uv;
out vec4 outside;

void main() {
    vec2 at = mix(bounds.xy, bounds.zw, uv);
    outside = shadow_x * at.x + shadow_y * at.y + shadow_offset;
    gl_Position = clip * vec4(at, 0.001, 1.0);
}

[fragment]
in vec4 outside;
out vec4 colour;

void main() {
    colour = vec4(0.0, 0.0, 0.0, darkness * leaf_shadow(outside));
}
