// The opening through which light gets into a shelf. It needs `bays` and `opening`.
[fragment]
// How far a point lies from the middle of its bay.
float across_bay(float x) {
    return (fract((x - bays.x) / bays.y + 0.5) - 0.5) * bays.y;
}

// The shares of the lamp and of the room that reach a point. In front of the opening, all does.
vec2 through_opening(vec3 at) {
    float depth = opening.z - at.z;
    vec4 to = vec4(-bays.z, opening.x, bays.z, opening.y) - vec2(across_bay(at.x), at.y).xyxy;
    return mix(vec2(1.0), shares_within(to / max(depth, 0.05)), clamp(depth, 0.0, 1.0));
}
