// Leaves that stand on the spine, seen from above: their fore-edges, the flank of the outermost on either side, and
// their shadow on the pages. Lengths are in page widths.
blend over
depth none
cull none

[vertex]
in vec2 uv;
noperspective out vec2 at;

void main() {
    at = (2.0 * uv - 1.0) * vec2(thickness + 0.11, head + 0.04);
    gl_Position = clip * vec4(at, 0.0, 1.0);
}

[fragment]
noperspective in vec2 at;
out vec4 colour;

float noise(float of) {
    return fract(sin(of * 91.345) * 4375.85);
}

void main() {
    float pixel = fwidth(at.x);
    float along = at.y / head;
    // They are sewn at head and tail, and part a little between.
    float breadth = thickness * (1.0 - 0.3 * along * along);
    float across = at.x / breadth;
    // Being nearer to the eye, the fore-edges reach past the pages, and the flanks slope from the one to the other.
    float down_flank = clamp((abs(at.x) - breadth) / 0.011, 0.0, 1.0);
    float end = head + 0.026 * (1.0 - 0.25 * min(across * across, 1.0)) * (1.0 - down_flank) - 0.006 * down_flank;
    float cover = clamp(min(breadth + 0.011 - abs(at.x), end - abs(at.y)) / pixel + 0.5, 0.0, 1.0);

    float leaf = across * thickness / (2.6 * pixel) + 0.35 * sin(2.0 * along + 3.0 * across);
    float gap = smoothstep(0.15, 0.5, abs(fract(leaf) - 0.5)) * (0.1 + 0.24 * noise(floor(leaf + 0.5)));
    float edges = 1.0 - gap - 0.05 * across;
    float flank = at.x < 0.0 ? 0.9 - 0.13 * down_flank : 0.66 - 0.1 * down_flank;
    float dark = 1.0 - mix(edges, flank, clamp((abs(at.x) - breadth) / pixel + 0.5, 0.0, 1.0));
    // The edges of dark paper catch the lamp.
    vec3 lit = max(paper, vec3(0.22, 0.21, 0.19)) * (1.0 - dark * vec3(0.88, 1.0, 1.2));

    // The lamp is on the left.
    float near = 1.0 - clamp((abs(at.x) - breadth) / (at.x < 0.0 ? 0.045 : 0.105), 0.0, 1.0);
    float shade = (at.x < 0.0 ? 0.2 : 0.32) * near * near * (1.0 - smoothstep(head - 0.01, head + 0.04, abs(at.y)));
    colour = mix(vec4(0.05, 0.03, 0.0, 1.0) * shade, vec4(lit, 1.0), cover);
}
