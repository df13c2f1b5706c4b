//! A sheet that peels off one curved stack and lands on the other, without stretching or cutting into either.
//!
//! Lengths are in page widths, and the root of the leaf is the origin. The part that still lies on its stack
//! is followed by a flat wedge and then by a general cylinder with tilted rulings. Angles are summed along
//! segments of exact length, so each strip between two rulings is rigid.

mod pinch;
mod plain;
mod shadow;
mod tuned;

use std::f32::consts::PI;

use fearless_simd::Level;
use glam::{Vec2, Vec3, vec2, vec3};
pub use pinch::Pinch;
pub use shadow::Shadow;

use crate::gutter::SEGMENTS;
use crate::{Error, Gutter, Parameter, root, smoothstep};

/// A leaf floats this far above where it would touch: the thickness of paper.
pub const PAPER_LIFT: f32 = 6.7e-4;

const STRAIGHT: usize = SEGMENTS + 2;
const BENT_SEGMENTS: usize = 48;
/// One where the bend starts, one for each segment, the fore-edge, and one through the far corner.
const TILTED: usize = BENT_SEGMENTS + 3;
/// Unused lanes before the first ruling, so that the tilted ones start on a vector boundary.
const PADDING: usize = 32 - STRAIGHT;
const LANES: usize = 96;

/// The shape of a turning leaf.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    height: f32,
    from: Gutter,
    to: Gutter,
    /// How much paper the bend takes for each unit of lift, and at most.
    bend_rate: f32,
    longest_bend: f32,
    level: Level,
}

/// How tightly a leaf curls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stiffness {
    /// Folds back on itself, as under a finger. It must be the first of the leaves in the air.
    Limp,
    /// Sweeps over in an open arc. Such leaves nest, so any number can follow one another.
    Crisp,
}

/// Where a leaf is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Heading {
    Left,
    Right,
}

/// Where a leaf is on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// From 0, at rest, to [`Leaf::landed`].
    pub lift: f32,
    /// The slope of the rulings, from -1 to 1. Above zero the bottom corner leads. It must die away as the leaf lands.
    pub tilt: f32,
}

/// A leaf as one strip of rulings, with an array for each component.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct LeafMesh {
    /// x, y, z and two texture coordinates, for either end of a ruling.
    ends: [[[f32; LANES]; 5]; 2],
    normals: [[f32; LANES]; 3],
}

/// What all vertices of one pose share.
#[derive(Clone, Copy)]
struct Stance {
    lift: f32,
    /// How much paper has left the stack at the near edge.
    lifted: f32,
    /// How much of that is past the bend, and flat again.
    tail: f32,
    bend: f32,
    /// The slope of the stack where the leaf leaves it.
    beta: f32,
    slant: f32,
    /// 1 when the bottom edge is the near one, else -1.
    near: f32,
    /// 1 when heading left, else -1.
    mirror: f32,
}

impl Leaf {
    /// A leaf of `height` that leaves a stack with the gutter `from` for one with the gutter `to`.
    pub fn new(height: f32, from: Gutter, to: Gutter, stiffness: Stiffness) -> Result<Self, Error> {
        // From a rate of 1.5 the curl never overhangs its own smaller copies; and a bend of over a width
        // has passed the gutter before the tip is level, so that no two leaves ever share a plane.
        let (bend_rate, bend) = if stiffness == Stiffness::Limp { (1.2, 0.4) } else { (1.6, 1.3) };
        let longest_bend = if from == to { bend } else { bend + 1.2 * (to.rise() - from.rise()).max(0.0) };
        Ok(Self { height: Parameter::Height.positive(height)?, from, to, bend_rate, longest_bend, level: Level::new() })
    }

    /// The lift at which the leaf lies on the other stack.
    pub fn landed(&self) -> f32 {
        1.0 + self.longest_bend
    }

    /// How far from the root its fore-edge lies before it is lifted.
    pub fn reach(&self) -> f32 {
        1.0 - self.from.inset()
    }

    /// How far above the root it lies then.
    pub fn rise(&self) -> f32 {
        self.from.rise()
    }

    /// The tilt of a leaf that is led by a corner. `lean` is from -1, the top corner, to 1, the bottom one.
    pub fn tilt(&self, lift: f32, lean: f32) -> f32 {
        lean * 0.7 * self.tilt_left(lift)
    }

    /// The most lift that a crisp leaf may have behind this one, if it is not to cut through it.
    pub fn room_behind(&self, pose: Pose) -> f32 {
        // A tilted leaf keeps an upright wedge over the gutter, which nothing can pass.
        let lift = if pose.tilt == 0.0 { pose.lift } else { pose.lift.min(1.0) };
        // The far edge trails the near one, yet keeps its wide curl, which a smaller one overtakes: 4 leaves
        // a margin over what the property test finds. A leaf also dips as its foot enters the gutter.
        (lift - 4.0 * pose.tilt.abs() * self.height - 0.02 - self.from.length() / 2.0).max(0.0)
    }

    /// How much of the whole turn a lift has done, from 0 to 1, by the mean angle of the paper.
    /// Lift itself is uneven: most of a leaf swings at once as its foot passes through the gutter.
    pub fn progress(&self, lift: f32) -> f32 {
        (self.swing(lift) / self.swing(self.landed())).clamp(0.0, 1.0)
    }

    /// The inverse of [`Self::progress`].
    pub fn lift(&self, progress: f32) -> f32 {
        let wanted = progress * self.swing(self.landed());
        if progress <= 0.0 { 0.0 } else { root::find(0.0, self.landed(), 1e-5, |lift| self.swing(lift) - wanted) }
    }

    fn swing(&self, lift: f32) -> f32 {
        const SAMPLES: u8 = 24;
        let stance = self.stance(Pose { lift, tilt: 0.0 }, Heading::Left);
        let step = stance.lifted / f32::from(SAMPLES);
        let turned = |left: f32| stance.beta + self.phi(&stance, left) - self.from.slope(1.0 - left);
        (0..SAMPLES).map(|n| turned((f32::from(n) + 0.5) * step) * step).sum()
    }

    fn tilt_left(&self, lift: f32) -> f32 {
        ((self.landed() - lift) / self.longest_bend).clamp(0.0, 1.0)
    }

    #[inline]
    fn stance(&self, Pose { lift, tilt }: Pose, heading: Heading) -> Stance {
        let lift = lift.clamp(1e-6, self.landed());
        let lifted = lift.min(1.0);
        let bend = self.longest_bend.min(self.bend_rate * lift);
        Stance {
            lift,
            lifted,
            tail: (lift - bend).min(1.0 - self.to.length()).max(0.0),
            bend,
            beta: self.from.slope(1.0 - lifted),
            slant: tilt.abs(),
            near: if tilt < 0.0 { -1.0 } else { 1.0 },
            mirror: if heading == Heading::Left { 1.0 } else { -1.0 },
        }
    }

    /// How far the ruling that is `left` short of the fore-edge has turned from the stack's tangent plane.
    /// Measuring from the fore-edge keeps a tiny curl exact in `f32`.
    fn phi(&self, stance: &Stance, left: f32) -> f32 {
        smoothstep((stance.lift - left) / stance.bend) * (PI - self.to.slope(1.0 - left) - stance.beta)
    }
}

impl Stance {
    /// Which of a mesh's two ends is the near one. Swapping them keeps the winding under either mirror.
    fn near_end(&self) -> usize {
        usize::from(self.near != self.mirror)
    }
}

impl Default for LeafMesh {
    fn default() -> Self {
        Self { ends: [[[0.0; LANES]; 5]; 2], normals: [[0.0; LANES]; 3] }
    }
}

impl LeafMesh {
    /// Each has two ends, 0 and 1. From the front, the side that faced up before the turn, the triangle of
    /// end 0 of one ruling, end 0 of the next and end 1 of the first runs anticlockwise.
    pub const RULINGS: usize = STRAIGHT + TILTED;

    /// Where an end of a ruling is.
    #[inline]
    pub fn position(&self, ruling: usize, end: usize) -> Vec3 {
        let [x, y, z, ..] = &self.ends[end];
        vec3(x[PADDING + ruling], y[PADDING + ruling], z[PADDING + ruling])
    }

    /// Where that end is on the flat sheet: from the spine and from the head, each from 0 to 1.
    #[inline]
    pub fn uv(&self, ruling: usize, end: usize) -> Vec2 {
        let [.., u, v] = &self.ends[end];
        vec2(u[PADDING + ruling], v[PADDING + ruling])
    }

    /// The front's unit normal along a ruling.
    #[inline]
    pub fn normal(&self, ruling: usize) -> Vec3 {
        Vec3::from(self.normals.each_ref().map(|component| component[PADDING + ruling]))
    }

    /// The point of the fore-edge that is `down` from the head, from 0 to 1.
    pub fn fore_edge(&self, down: f32) -> Vec3 {
        // The fore-edge starts at the near corner and runs back along the far ends of the rulings.
        let far = usize::from(self.uv(STRAIGHT, 1).y != self.uv(Self::RULINGS - 1, 0).y);
        let corner = Self::RULINGS - 1;
        let corner_down = self.uv(corner, 1 - far).y;
        let distance = |(ruling, end)| (self.uv(ruling, end).y - corner_down).abs();
        let position = |(ruling, end)| self.position(ruling, end);
        let wanted = (down.clamp(0.0, 1.0) - corner_down).abs();
        let Some(ruling) = (STRAIGHT..Self::RULINGS).rev().find(|&ruling| distance((ruling, far)) > wanted) else {
            return self.far_corner(far);
        };
        let from = if ruling == corner { (corner, 1 - far) } else { (ruling + 1, far) };
        let to = (ruling, far);
        let share = (wanted - distance(from)) / (distance(to) - distance(from));
        position(from).lerp(position(to), share)
    }

    fn far_corner(&self, far: usize) -> Vec3 {
        let on_far_edge = |ruling: &usize| self.uv(*ruling, far).y == self.uv(STRAIGHT, far).y;
        self.position((STRAIGHT..Self::RULINGS).rev().find(on_far_edge).unwrap_or(STRAIGHT), far)
    }
}
