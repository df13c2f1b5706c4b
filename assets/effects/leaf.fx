// A leaf in the air: a page on either side, shaded as it bends, with its outline smoothed.
blend over
depth write
cull none

[both]
#define paper values[0].rgb
#define gutter values[0].a
// For each side: the map from the distance from the spine to the texture's x, and how much of the ink shows.
#define front_face values[1]
#define back_face values[6]
#define darkness values[2].x
#define paper_lift values[2].y
#define depth_bias values[2].z
// 0 at either end of the turn, where the leaf must look just like the page that it becomes.
#define aloft values[2].w
#define shadow_x values[3]
#define shadow_y values[4]
#define shadow_offset values[5]

[vertex]
in vec3 position;
in vec3 normal;
in vec2 uv;
out vec2 flat_at;
out vec3 light;
out vec4 outside;

float shade(vec3 facing) {
    float bent = 0.62 + 0.38 * min(max(dot(facing, LIGHT), 0.0) / LIGHT.z, 1.1);
    float level = facing.z * facing.z;
    // Paper that still lies in the gutter keeps the gutter's light.
    float lying = 1.0 - aloft * smoothstep(0.0, 0.03, position.z) * smoothstep(0.0, 1.0, uv.x / gutter);
    return mix(bent * (0.86 + 0.14 * level), 1.0, lying);
}

void main() {
    flat_at = uv;
    light = vec3(shade(normal), shade(-normal), normal.z);
    outside = shadow_x * position.x + shadow_y * position.y + shadow_offset;
    // The lift only settles depth. Seen, it would move the text off its pixels.
    gl_Position = clip * vec4(position.xy, position.z - paper_lift, 1.0);
    gl_Position.z -= depth_bias * gl_Position.w;
}

[fragment]
uniform sampler2D first;
uniform sampler2D second;
in vec2 flat_at;
in vec3 light;
in vec4 outside;
out vec4 colour;

vec3 printed(sampler2D page, vec4 face) {
    return mix(paper, texture(page, vec2(flat_at.x * face.x + face.y, flat_at.y), SHARPER).rgb, face.z);
}

void main() {
    vec3 front = printed(first, front_face) * (light.x * (1.0 - darkness * leaf_shadow(outside)));
    vec3 back = printed(second, back_face) * light.y;

    // Pixels to the three cut edges, and to the fold, where the normal's z squared falls linearly to nothing.
    vec2 to_edges = vec2(1.0 - flat_at.x, 0.5 - abs(flat_at.y - 0.5)) / max(fwidth(flat_at), 1e-7);
    float to_edge = min(to_edges.x, to_edges.y);
    float to_fold = abs(light.z) / max(2.0 * fwidth(light.z), 1e-5);
    float cover = clamp(min(to_edge, to_fold + 0.1), 0.0, 1.0);
    float rim = 1.0 - 0.14 * aloft * clamp(2.0 - to_edge, 0.0, 1.0);
    float alpha = mix(1.0, cover, aloft);
    colour = vec4((gl_FrontFacing ? front : back) * (gutter_light(flat_at.x / gutter) * rim), 1.0) * alpha;
}
