// A colour that the text shows through, on light paper.
blend multiply
depth none
cull none

[fragment]
void main() {
    colour = tint;
}
