// The shadow of a leaf. It needs `darkness`, `shadow_x`, `shadow_y` and `shadow_offset`.
[vertex]
// How far a point lies outside each of the shadow's edges, in widths of the penumbra.
vec4 outside_shadow(vec2 at) {
    return shadow_x * at.x + shadow_y * at.y + shadow_offset;
}

[fragment]
// The light that is left, in sRGB.
vec3 leaf_shadow(vec4 outside) {
    vec4 t = clamp(0.6 - outside, 0.0, 1.0);
    t = t * t * (3.0 - 2.0 * t);
    return 1.0 - darkness * t.x * t.y * t.z * t.w * vec3(0.93, 0.98, 1.05);
}
