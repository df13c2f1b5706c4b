// The spines on the shelf. They fill most of the window, so they get only what they need of `book.fx`, whose values
// and instances these are.
blend none
depth write
cull back

[both]
#define pitch values[0].x
#define jacket_height values[0].w
#define case_top values[1].a

[vertex]
in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 extra;
in vec4 instance0, instance1, instance2, instance3, instance4;
// The place in the jacket, and that in the row.
noperspective out vec4 at;
noperspective out vec3 light;
flat out vec4 cloth;

void main() {
    vec3 place = instance0.xyz + turned(instance1, position + extra.xyz * instance2.xyx) * instance0.w;
    vec3 facing = turned(instance1, normal);
    gl_Position = clip * vec4(place, 1.0);
    at = vec4(instance3.xy + uv * vec2(instance3.z, jacket_height), vec2(case_top - place.y - instance2.z * pitch, -place.z) / pitch);
    light = book_light(facing, gl_Position, 0.0, 1.0);
    cloth = instance4;
}

[fragment]
uniform sampler2D first;
noperspective in vec4 at;
noperspective in vec3 light;
flat in vec4 cloth;
out vec4 colour;

void main() {
    colour = vec4(mix(cloth.rgb, texture(first, at.xy).rgb, cloth.a) * light * shelf_light(at.z, at.w), 1.0);
}
