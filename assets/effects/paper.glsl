// What a resting page and a leaf in the air share, so that one can become the other. It needs `gutter`, `outline` and
// `fibre`. Light is given in sRGB, and is exactly 1 on level paper that has no fibre.
[vertex]
vec3 paper_light(vec3 facing, vec3 at) {
    // Paper lets some light through, and the pages below throw more back.
    float square_on = min(max(dot(facing, LAMP), -0.15 * dot(facing, LAMP)) / LAMP.z, 1.0);
    vec3 lit = encoded(1.0 + vec3(0.6, 0.625, 0.66) * (square_on - 1.0));
    return lit * (1.0 - fibre * vec3(1.0, 1.08, 1.25) * (0.022 + 0.01 * at.x - 0.017 * at.y));
}

// From the way down the paper to the way down its print, which is a little shorter.
float down_print(float down) {
    return (down - 0.5) * outline.z / outline.w + 0.5;
}

[fragment]
// `along` is the distance from the spine.
vec3 gutter_light(float along) {
    float within = max(1.0 - along / gutter, 0.0);
    float near = max(1.0 - along * 3.2, 0.0);
    float squared = within * within;
    float dark = squared * (0.07 + 0.13 * squared * squared * squared) + 0.06 * fibre * near * near;
    return 1.0 - dark * vec3(0.88, 1.0, 1.2);
}

// Pixels to the nearest cut edge.
float to_edge(vec2 at) {
    float within = max(1.0 - at.x / (3.6 * gutter), 0.0);
    float into_corner = max(at.x - 1.0 + outline.y, 0.0);
    float corner = outline.y - sqrt(max(outline.y * outline.y - into_corner * into_corner, 0.0));
    float trim = (outline.x * within * within + corner) / outline.z;
    vec2 pixels = vec2(1.0 - at.x, 0.5 - trim - abs(at.y - 0.5)) / max(fwidth(at), 1e-7);
    return min(pixels.x, pixels.y);
}
