// A leaf in the air: a page on either side, shaded as it bends, with its outline smoothed.
blend over
depth write
cull none

[vertex]
in vec3 position;
in vec3 normal;
in vec2 uv;
out vec4 at;
out vec4 front_light;
out vec3 back_light;
out vec4 outside;

void main() {
    at = vec4(uv, uv.x * flip.x + flip.y, down_print(uv.y));
    front_light = vec4(paper_light(normal, position), normal.z);
    back_light = paper_light(-normal, position);
    outside = outside_shadow(position.xy);
    // Over a half that is folded back, it narrows to lie on what is left.
    float beyond = max(position.x * fold.x - fold.y, 0.0);
    // The lift only settles depth. Seen, it would move the text off its pixels.
    gl_Position = clip * vec4(position.x - fold.x * beyond * (1.0 - fold.z), position.y, position.z - paper_lift, 1.0);
    gl_Position.z -= depth_bias * gl_Position.w;
}

[fragment]
in vec4 at;
in vec4 front_light;
in vec3 back_light;
in vec4 outside;
out vec4 colour;

void main() {
    vec3 on_front = (texture(front, at.zw, SHARPER).rgb - paper) * inks.x;
    vec3 on_back = (texture(back, vec2(1.0 - at.z, at.w), SHARPER).rgb - paper) * inks.y;
    vec3 lit = gl_FrontFacing
        ? (paper + on_front + show_through.x * on_back) * front_light.rgb * leaf_shadow(outside)
        : (paper + on_back + show_through.y * on_front) * back_light;

    // At the fold, the square of the normal's z falls linearly to nothing.
    float edge = to_edge(at.xy);
    float to_fold = abs(front_light.a) / max(2.0 * fwidth(front_light.a), 1e-5);
    float cover = clamp(min(edge * (2.2 - 1.2 * aloft), to_fold + 1.1 - aloft), 0.0, 1.0);
    float rim = 1.0 - 0.12 * aloft * clamp(2.0 - edge, 0.0, 1.0);
    colour = vec4(lit * gutter_light(at.x) * rim, 1.0) * cover;
}
