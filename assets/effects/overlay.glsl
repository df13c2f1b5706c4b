// A rectangle on a page, in its pixels from the top left. It needs `pixels`, `rect` and `paint`.
[vertex]
in vec2 uv;
// From the middle of the foot, and then half the width.
out vec3 from_foot;
flat out vec4 tint;

void main() {
    vec2 at = mix(rect.xy, rect.zw, uv);
    from_foot = vec3(at.x - 0.5 * (rect.x + rect.z), rect.w - at.y, 0.5 * (rect.z - rect.x));
    tint = paint;
    gl_Position = clip * vec4(2.0 * at / pixels - 1.0, 0.0, 1.0);
}

[fragment]
in vec3 from_foot;
flat in vec4 tint;
out vec4 colour;
