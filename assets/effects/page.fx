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

// It blends the texels itself, so that no driver's mipmaps or anisotropy can soften resting text.
vec3 unfiltered(vec2 place) {
    ivec2 last = textureSize(print, 0) - 1;
    vec2 among = clamp(place * vec2(last + 1) - 0.5, vec2(0.0), vec2(last));
    ivec2 first = ivec2(among);
    ivec2 next = min(first + 1, last);
    // What rounding leaves of a blend between exact pixels is dropped.
    vec2 blend = clamp((among - vec2(first)) * 1.04 - 0.02, 0.0, 1.0);
    vec3 above = mix(texelFetch(print, first, 0).rgb, texelFetch(print, ivec2(next.x, first.y), 0).rgb, blend.x);
    vec3 below = mix(texelFetch(print, ivec2(first.x, next.y), 0).rgb, texelFetch(print, next, 0).rgb, blend.x);
    return mix(above, below, blend.y);
}

void main() {
#ifdef IN_FLIGHT
    vec3 printed = mix(paper, texture(print, at.zw, SHARPER).rgb, ink);
    float alpha = 1.0;
#else
    vec3 printed = mix(paper, unfiltered(at.zw), ink);
    // Between four texels, the other side's print is a little blurred.
    printed += show_through * (texture(reverse, vec2(1.0 - at.z, at.w) + 0.5 / pixels).rgb - paper);
    printed *= 1.0 + 0.03 * fibre * (texture(grain, at.zw * pixels / 256.0).a - 0.5);
    // It leaves its outline to the smoothed blank below it.
    float alpha = clamp(2.2 * to_edge(at.xy), 0.0, 1.0);
#endif
    colour = vec4(printed * light * gutter_light(at.x), 1.0) * alpha;
}
