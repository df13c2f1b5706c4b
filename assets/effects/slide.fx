// A resting page over which one picture slides out and the next slides in.
blend none
depth write
cull back

[both]
#define gutter values[0].a
#define flip values[1].xy
#define shift values[2].x

[vertex]
in vec3 position;
in vec2 uv;
out vec3 at;

void main() {
    at = vec3(uv.x * flip.x + flip.y + shift, uv.y, uv.x / gutter);
    gl_Position = clip * vec4(position, 1.0);
}

[fragment]
uniform sampler2D first;
uniform sampler2D second;
in vec3 at;
out vec4 colour;

void main() {
    vec3 leaving = texture(first, at.xy, SHARPER).rgb;
    vec3 coming = texture(second, vec2(at.x - sign(shift), at.y), SHARPER).rgb;
    colour = vec4((abs(at.x - 0.5) < 0.5 ? leaving : coming) * gutter_light(at.z), 1.0);
}
