// A resting page.
blend over
depth write
cull back

[vertex]
in vec3 position;
in vec3 normal;
in vec2 uv;
out vec4 at;
out vec3 light;

void main() {
    at = vec4(uv, uv.x * flip.x + flip.y, down_print(uv.y));
    light = paper_light(normal, position) * (1.0 - mix(shade.x, shade.y, uv.x));
    gl_Position = clip * vec4(position, 1.0);
}

[fragment]
in vec4 at;
in vec3 light;
out vec4 colour;

void main() {
    vec3 printed = mix(paper, texture(print, at.zw, SHARPER).rgb, ink);
    float alpha = 1.0;
#ifndef IN_FLIGHT
    // Between four texels, the other side's print is a little blurred.
    printed += show_through * (texture(reverse, vec2(1.0 - at.z, at.w) + 0.5 / pixels).rgb - paper);
    printed *= 1.0 + 0.03 * fibre * (texture(grain, at.zw * pixels / 256.0).a - 0.5);
    // It leaves its outline to the smoothed blank below it.
    alpha = clamp(2.2 * to_edge(at.xy), 0.0, 1.0);
#endif
    colour = vec4(printed * light * gutter_light(at.x), 1.0) * alpha;
}
