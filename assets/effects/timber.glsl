// Wood, at any size and never the same twice. It needs `wood` and `grain`.
[fragment]
// Smooth noise from -0.5 to 0.5, with a bump in each unit.
float bumps(vec2 at) {
    return texture(grain, at / 64.0).r - 0.5;
}

// In linear light. `at` is in pixels, with x along the grain.
vec3 timber(vec2 at) {
    float wander = bumps(at / vec2(620.0, 70.0));
    float streak = bumps(at / vec2(210.0, 7.0) + vec2(9.0, 3.0 * wander));
    float pore = bumps(at / vec2(15.0, 1.3) + vec2(0.0, 9.0 * wander));
    // Early wood darkens slowly into late wood, which ends sharply.
    float ring = fract(at.y / 17.0 + 4.2 * wander + 0.3 * streak);
    float late = ring * ring * min((1.0 - ring) * 5.0, 1.0);
    float figure = 1.05 - (0.2 + 0.25 * wander) * late + 0.22 * streak + 0.24 * wander + 0.17 * pore;
    return linear(wood) * mix(vec3(figure), vec3(figure * figure), vec3(0.3, 0.55, 0.75));
}
