//! What is printed: glyph runs, pictures and rules at their places, and ways to move them all at once.

use std::sync::Arc;

use resvg::tiny_skia::{Point, Transform};

use crate::css::Color;
use crate::fonts::Face;
use crate::picture::Picture;
use crate::selection::Slot;
use crate::setup::Rect;
use crate::style::Shadow;

/// Things to paint, and where the characters among them are.
#[derive(Clone, Default)]
pub(crate) struct DisplayList {
    pub items: Vec<Item>,
    /// For each line, from left to right.
    pub slots: Vec<Vec<Slot>>,
}

/// In painting order, except that backgrounds go under the other items of their list.
#[derive(Clone)]
pub(crate) enum Item {
    Glyphs(GlyphRun),
    Picture(PlacedPicture),
    Background {
        rect: Rect,
        color: Color,
        radius: f32,
    },
    Rule {
        rect: Rect,
        color: Color,
    },
    /// A border with round corners.
    Ring {
        rect: Rect,
        color: Color,
        radius: f32,
        width: f32,
    },
    Gradient {
        rect: Rect,
        gradient: Arc<Gradient>,
    },
    /// What `cast` darkens outside the box `rect`, or leaves dark inside it.
    Shadow {
        rect: Rect,
        cast: Rect,
        color: Color,
        radius: f32,
        blur: f32,
        is_inset: bool,
    },
    /// An item repeated side by side with itself all over `rect`.
    Tiles {
        rect: Rect,
        tile: Box<Item>,
    },
    Group(Box<Group>),
}

/// Items that are painted as one.
#[derive(Clone)]
pub(crate) struct Group {
    pub items: Vec<Item>,
    pub clip: Option<Rect>,
    /// Of the corners of the clip.
    pub radius: f32,
    pub opacity: f32,
    /// A rotation, skew or uneven scale, applied after the clip.
    pub warp: Option<Transform>,
    /// Whether the publisher's colours are kept whatever the theme.
    pub keeps_colors: bool,
    /// Whether it is a picture behind text, which fades into dark paper.
    pub is_ground: bool,
}

pub(crate) struct Gradient {
    pub shape: GradientShape,
    /// At rising shares of the way across.
    pub stops: Vec<(f32, Color)>,
    pub repeats: bool,
}

/// Places and radii are shares of the rectangle that is filled.
#[derive(Clone, Copy)]
pub(crate) enum GradientShape {
    /// Along a unit vector.
    Linear {
        direction: [f32; 2],
    },
    Radial {
        centre: [f32; 2],
        radii: [f32; 2],
    },
    /// Clockwise, from this many turns past the top.
    Conic {
        centre: [f32; 2],
        from: f32,
    },
}

/// How much heavier than its face a glyph is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Embolden {
    No,
    ToMedium,
    ToBold,
}

/// Glyphs of one face, size and colour, in the order that they stand on their line.
#[derive(Clone)]
pub struct GlyphRun {
    pub glyphs: Vec<PlacedGlyph>,
    /// Pixels to the em.
    pub size: f32,
    pub(crate) face: Arc<Face>,
    pub(crate) embolden: Embolden,
    /// Whether the face lacks the slant that was asked for.
    pub(crate) slant: bool,
    pub(crate) rotation: GlyphRotation,
    pub(crate) color: Color,
    pub(crate) backdrop: Color,
    pub(crate) shadow: Option<Shadow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GlyphRotation {
    Level,
    /// Level once its line has been turned to run down the page.
    Upright,
    /// Turned a quarter clockwise.
    Sideways,
}

/// One glyph, with its origin on the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedGlyph {
    /// Its index in the face. Zero means that no face has the character.
    pub id: u16,
    pub x: f32,
    pub y: f32,
    /// Along its line.
    pub advance: f32,
    /// The character offset of its cluster in the document, unless it was generated or is an added hyphen.
    pub offset: Option<u32>,
}

/// A picture, which is decoded only when the page is rendered.
#[derive(Clone)]
pub struct PlacedPicture {
    pub rect: Rect,
    /// Its character offset in the document.
    pub offset: Option<u32>,
    pub(crate) picture: Arc<Picture>,
}

impl GlyphRun {
    /// Whether the glyphs lie on their sides, as Latin letters do in a vertical line.
    pub fn is_sideways(&self) -> bool {
        self.rotation == GlyphRotation::Sideways
    }
}

impl Group {
    pub fn new(items: Vec<Item>) -> Self {
        Self { items, clip: None, radius: 0.0, opacity: 1.0, warp: None, keeps_colors: false, is_ground: false }
    }
}

impl From<Group> for Item {
    fn from(group: Group) -> Self {
        Self::Group(Box::new(group))
    }
}

impl DisplayList {
    pub fn append(&mut self, mut other: Self) {
        self.items.append(&mut other.items);
        self.slots.append(&mut other.slots);
    }

    /// Scales everything about the origin, and then moves it.
    pub fn magnify(&mut self, scale: f32, [x, y]: [f32; 2]) {
        self.transform(Transform::from_scale(scale, scale).post_translate(x, y));
    }

    /// Turns everything a quarter clockwise, so that lines run down from the top and height zero lies at `right`.
    pub fn turn(&mut self, right: f32) {
        self.transform(Transform::from_row(0.0, 1.0, -1.0, 0.0, right, 0.0));
        each_leaf(&mut self.items, &mut |item| {
            if let Item::Glyphs(run) = item {
                run.rotation =
                    if run.rotation == GlyphRotation::Upright { GlyphRotation::Level } else { GlyphRotation::Sideways };
            }
        });
    }

    /// Makes it a mere copy, such as a repeated header, whose characters are found elsewhere.
    pub fn forget_sources(&mut self) {
        each_leaf(&mut self.items, &mut |item| match item {
            Item::Glyphs(run) => {
                for glyph in &mut run.glyphs {
                    glyph.offset = None;
                }
            }
            Item::Picture(picture) => picture.offset = None,
            _ => {}
        });
    }

    /// Puts all items into one group, whose clip and warp then hold for the characters too.
    pub fn group(&mut self, make: impl FnOnce(Group) -> Group) {
        let group = make(Group::new(std::mem::take(&mut self.items)));
        for line in &mut self.slots {
            line.retain(|slot| group.clip.is_none_or(|clip| clip.intersection(slot.rect).is_some()));
            for slot in line {
                map_slot(slot, group.warp.unwrap_or_default());
            }
        }
        self.items.push(group.into());
    }

    fn transform(&mut self, transform: Transform) {
        for item in &mut self.items {
            item.transform(transform);
        }
        for slot in self.slots.iter_mut().flatten() {
            map_slot(slot, transform);
        }
    }
}

pub(crate) fn each_leaf(items: &mut [Item], visit: &mut dyn FnMut(&mut Item)) {
    for item in items {
        match item {
            Item::Group(group) => each_leaf(&mut group.items, visit),
            leaf => visit(leaf),
        }
    }
}

impl Item {
    /// The items within this one, or else itself.
    pub fn leaves(&self) -> Box<dyn Iterator<Item = &Self> + '_> {
        match self {
            Self::Group(group) => Box::new(group.items.iter().flat_map(Self::leaves)),
            leaf => Box::new(std::iter::once(leaf)),
        }
    }

    /// A rectangle that the item paints nothing outside.
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Glyphs(GlyphRun { glyphs, size, .. }) => {
                let reach = 2.0 * size;
                let side = 4.0 * size;
                let around = |glyph: &PlacedGlyph| Rect::new(glyph.x - reach, glyph.y - reach, side, side);
                glyphs.iter().map(around).reduce(Rect::union)
            }
            Self::Picture(PlacedPicture { rect, .. })
            | Self::Background { rect, .. }
            | Self::Rule { rect, .. }
            | Self::Ring { rect, .. }
            | Self::Tiles { rect, .. }
            | Self::Gradient { rect, .. } => Some(*rect),
            Self::Shadow { rect, cast, blur, .. } => Some(rect.union(cast.grown(*blur))),
            Self::Group(group) => Some(mapped(group.extent()?, group.warp.unwrap_or_default())),
        }
    }

    /// `transform` keeps shapes and axes.
    pub fn transform(&mut self, transform: Transform) {
        let scale = transform.sx.hypot(transform.ky);
        match self {
            Self::Glyphs(run) => {
                run.size *= scale;
                if let Some(shadow) = &mut run.shadow {
                    shadow.offset = shadow.offset.map(|along| along * scale);
                    shadow.blur *= scale;
                }
                for glyph in &mut run.glyphs {
                    let [x, y] = point([glyph.x, glyph.y], transform);
                    glyph.x = x;
                    glyph.y = y;
                    glyph.advance *= scale;
                }
            }
            Self::Ring { rect, radius, width, .. } => {
                *rect = mapped(*rect, transform);
                *radius *= scale;
                *width *= scale;
            }
            Self::Shadow { rect, cast, radius, blur, .. } => {
                *rect = mapped(*rect, transform);
                *cast = mapped(*cast, transform);
                *radius *= scale;
                *blur *= scale;
            }
            Self::Background { rect, radius, .. } => {
                *rect = mapped(*rect, transform);
                *radius *= scale;
            }
            Self::Picture(PlacedPicture { rect, .. }) | Self::Rule { rect, .. } | Self::Gradient { rect, .. } => {
                *rect = mapped(*rect, transform);
            }
            Self::Tiles { rect, tile } => {
                *rect = mapped(*rect, transform);
                tile.transform(transform);
            }
            Self::Group(group) => {
                for item in &mut group.items {
                    item.transform(transform);
                }
                group.radius *= scale;
                group.clip = group.clip.map(|clip| mapped(clip, transform));
                group.warp =
                    group.warp.and_then(|warp| Some(transform.pre_concat(warp).pre_concat(transform.invert()?)));
            }
        }
    }
}

impl Group {
    /// The bounds of its items within its clip, before any warp.
    pub fn extent(&self) -> Option<Rect> {
        let bounds = self.items.iter().filter_map(Item::bounds).reduce(Rect::union)?;
        bounds.intersection(self.clip.unwrap_or(bounds))
    }
}

/// The smallest rectangle that holds `rect` once it is transformed.
pub(crate) fn mapped(rect: Rect, transform: Transform) -> Rect {
    let corners = [[rect.x, rect.y], [rect.right(), rect.y], [rect.x, rect.bottom()], [rect.right(), rect.bottom()]];
    let [first, rest @ ..] = corners.map(|corner| point(corner, transform)).map(|[x, y]| Rect::new(x, y, 0.0, 0.0));
    rest.into_iter().fold(first, Rect::union)
}

fn point([x, y]: [f32; 2], transform: Transform) -> [f32; 2] {
    let mut point = Point { x, y };
    transform.map_point(&mut point);
    [point.x, point.y]
}

fn map_slot(slot: &mut Slot, transform: Transform) {
    slot.rect = mapped(slot.rect, transform);
    slot.onward = point(slot.onward, Transform { tx: 0.0, ty: 0.0, ..transform });
}
