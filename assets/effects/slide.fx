// A resting page over which one picture slides out and the next slides in. They lie flat, as if thrown on it from above,
// so the gutter does not squeeze them.
blend over
depth none
cull back

[vertex]
in vec3 position;
in vec3 normal;
in vec2 uv;
out vec2 at;
out vec3 light;
noperspective out vec2 seen;

void main() {
    at = uv;
    light = paper_light(normal, position);
    gl_Position = clip * vec4(position, 1.0);
    seen = (gl_Position.xy / gl_Position.w - frame.xy) / frame.zw;
}

[fragment]
in vec2 at;
in vec3 light;
noperspective in vec2 seen;
out vec4 colour;

void main() {
    float along = seen.x + shift;
    vec3 out_going = texture(leaving, vec2(starts.x + along * reach, seen.y), SHARPER).rgb;
    vec3 in_coming = texture(coming, vec2(starts.y + (along - sign(shift)) * reach, seen.y), SHARPER).rgb;
    vec3 printed = abs(along - 0.5) < 0.5 ? mix(paper, out_going, inks.x) : mix(paper, in_coming, inks.y);
    colour = vec4(printed * light * gutter_light(at.x), 1.0) * clamp(2.2 * to_edge(at), 0.0, 1.0);
}
