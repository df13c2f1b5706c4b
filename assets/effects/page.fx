// A resting page.
blend none
depth write
cull back

[both]
#define paper values[0].rgb
#define gutter values[0].a
// The map from the distance from the spine to the texture's x, and how much of the ink shows.
#define flip values[1].xy
#define ink values[1].z
// How much a book that is not yet flat shades this page, at the spine and at the fore-edge.
#define shade values[2].xy

[vertex]
in vec3 position;
in vec2 uv;
out vec4 at;

void main() {
    at = vec4(uv.x * flip.x + flip.y, uv.y, uv.x / gutter, 1.0 - mix(shade.x, shade.y, uv.x));
    gl_Position = clip * vec4(position, 1.0);
}

[fragment]
uniform sampler2D first;
in vec4 at;
out vec4 colour;

void main() {
    colour = vec4(mix(paper, texture(first, at.xy, SHARPER).rgb, ink) * (gutter_light(at.z) * at.w), 1.0);
}
