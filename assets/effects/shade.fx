// Soft rectangles of shadow, behind and under the books on a shelf.
blend over
depth test
cull none

[vertex]
in vec2 uv;
// Middle and darkness; then each of two half-axes, with the share of it that is penumbra.
in vec4 instance0, instance1, instance2;
noperspective out vec4 inside;
flat out float darkness;

void main() {
    vec2 corner = uv * 2.0 - 1.0;
    inside = vec4(1.0 + corner, 1.0 - corner) / vec2(instance1.w, instance2.w).xyxy;
    darkness = instance0.w;
    gl_Position = clip * vec4(instance0.xyz + corner.x * instance1.xyz + corner.y * instance2.xyz, 1.0);
}

[fragment]
noperspective in vec4 inside;
flat in float darkness;
out vec4 colour;

void main() {
    vec2 t = smoothstep(0.0, 1.0, min(inside.xy, inside.zw));
    colour = vec4(0.0, 0.0, 0.0, darkness * t.x * t.y);
}
