//! The nodes of the open book's paper: its two top pages, and the leaves in the air with their shadows.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4};
use octavo_geometry::{MAX_AIRBORNE, PAPER_LIFT, Shadow, Side, Style, smoothstep};
use octavo_reader_fsm::Way;

use super::edition::Face;
use super::paging::SpreadOffset;
use super::turning::Aloft;
use super::{BookView, Built, bunch};
use crate::gl::Texture;
use crate::jackets::held::Wrappings;
use crate::render::{Depth, Layer, Model, Node, Quality, SHADOW_DRIFT, Scene, colour, material};
use crate::screens::reader::view::Half;
use crate::services::Services;

/// How much of a page's ink shows through to the other side.
const SHOW_THROUGH: f32 = 0.03;

material! {
    struct Blank from "paper.glsl", "blank.fx" {
        parameters {
            paper: Vec3,
            /// Its length, in page widths.
            gutter: f32,
            /// How far the head bows, the radius of the corners, the height, and that of the print, in page widths.
            outline: Vec4,
            /// 1 for paper with fibre, in a lamp's uneven light.
            fibre: f32,
        }
    }
}

material! {
    struct Page<'a> from "paper.glsl", "page.fx" {
        parameters {
            paper: Vec3,
            gutter: f32,
            outline: Vec4,
            fibre: f32,
            /// The map from the distance from the spine to the texture's x.
            flip: Vec2,
            /// How much a book that is not yet flat shades it, at the spine and at the fore-edge.
            shade: Vec2,
            pixels: Vec2,
            /// How much of each texture shows.
            ink: f32,
            show_through: f32,
        }
        textures { print: &'a Texture, reverse: &'a Texture, grain: &'a Texture, }
    }
}

material! {
    struct Slide<'a> from "paper.glsl", "slide.fx" {
        parameters {
            paper: Vec3,
            gutter: f32,
            outline: Vec4,
            fibre: f32,
            /// The page's top left corner and its size, in clip space.
            frame: Vec4,
            /// For each texture: the x at which its part that is not lost in the gutter starts, and how much shows.
            starts: Vec2,
            inks: Vec2,
            /// The width of that part.
            reach: f32,
            shift: f32,
        }
        textures { leaving: &'a Texture, coming: &'a Texture, }
    }
}

material! {
    struct Leaf<'a> from "paper.glsl", "penumbra.glsl", "leaf.fx" {
        parameters {
            paper: Vec3,
            gutter: f32,
            outline: Vec4,
            fibre: f32,
            shadow_x: Vec4,
            shadow_y: Vec4,
            shadow_offset: Vec4,
            /// The side of the half that has been read, where its level part starts, and the share of that which it keeps.
            fold: Vec3,
            darkness: f32,
            flip: Vec2,
            /// For the front and the back.
            inks: Vec2,
            show_through: Vec2,
            paper_lift: f32,
            depth_bias: f32,
            /// 0 at either end of the turn, where the leaf must look just like the page that it becomes.
            aloft: f32,
        }
        textures { front: &'a Texture, back: &'a Texture, }
    }
}

material! {
    struct LeafShadow from "penumbra.glsl", "leaf_shadow.fx" {
        parameters {
            shadow_x: Vec4,
            shadow_y: Vec4,
            shadow_offset: Vec4,
            /// The x of its sides at `-head` and at `head`.
            lefts: Vec2,
            rights: Vec2,
            head: f32,
            darkness: f32,
        }
    }
}

/// A leaf in the air, as it has been built.
pub struct Flying {
    pub aloft: Aloft,
    pub part: Range<u32>,
    pub shadow: Shadow,
}

pub struct Paper<'a, 'b> {
    services: &'a Services,
    view: &'a BookView,
    endpaper: &'a Texture,
    book: &'a Model,
    built: &'b Built,
    clip: Mat4,
    blank: Blank,
    show_through: f32,
}

impl<'a, 'b> Paper<'a, 'b> {
    pub fn new(
        services: &'a Services,
        view: &'a BookView,
        wrappings: &'a Wrappings,
        book: &'a Model,
        built: &'b Built,
    ) -> Self {
        let paper = view.edition().map_or(view.settings.palette(), |edition| edition.paging.format.palette).paper;
        let shape = built.pose.shape;
        let style = view.binding.look.style;
        // A designed page keeps its exact colours, as do pure black and pure white.
        let is_plain = view.fixed_pages.is_some() || paper == [0; 3] || paper == [u8::MAX; 3];
        let blank = Blank {
            paper: colour(paper),
            gutter: shape.gutter,
            outline: vec4(
                Style::bow(shape.gutter, 0.0),
                style.page_corner(),
                shape.height,
                shape.height - view.framing().headroom(),
            ),
            fibre: f32::from(view.settings.paper_fibre && !is_plain),
        };
        let show_through = SHOW_THROUGH * f32::from(view.settings.show_through && !is_plain && style != Style::Board);
        let clip = Depth::Hand.confine(built.pose.lens.matrix()) * Mat4::from(built.pose.transform());
        Self { services, view, endpaper: &wrappings.endpaper, book, built, clip, blank, show_through }
    }

    pub fn add_blanks(&self, scene: &mut Scene<'a>) {
        for half in Half::BOTH {
            scene.add(self.page_node(half), self.blank);
        }
    }

    pub fn add_pages(&self, scene: &mut Scene<'a>, quality: Quality) {
        let turning = &self.view.leaves.turning;
        let shut = 1.0 - self.built.pose.shape.open;
        for half in Half::BOTH {
            let is_landing_side = (half == Half::Earlier) == (turning.way == Way::Forward);
            let spread = match self.built.leaves.last() {
                Some(leaf) if !is_landing_side => leaf.aloft.to,
                _ => turning.rest,
            };
            let (print, ink) =
                self.print(scene, self.view.edition().and_then(|edition| edition.top_face(spread, half)));
            let (behind, shade) = match half {
                Half::Earlier => ((spread + -1, Half::Later), vec2(0.35, 0.0) * shut),
                Half::Later => ((spread + 1, Half::Earlier), vec2(0.6 * shut, 0.5 * shut.powi(4))),
            };
            let reverse = match self.view.edition().and_then(|edition| edition.face(behind.0, behind.1)) {
                Some(Face::Printed(page)) if self.show_through > 0.0 && ink > 0.0 => Some(&page.texture),
                _ => None,
            };
            let Blank { paper, gutter, outline, fibre } = self.blank;
            let page = Page {
                paper,
                gutter,
                outline,
                fibre,
                flip: self.flip(half),
                shade,
                pixels: self.built.pose.page_width * vec2(1.0, outline.w),
                ink,
                show_through: reverse.map_or(0.0, |_| self.show_through),
                print,
                reverse: reverse.unwrap_or(print),
                grain: &self.services.grain,
            };
            scene.add(self.page_node(half).at(quality), page);
        }
    }

    /// The pages are one long strip that moves under the two halves.
    pub fn add_sliding_pages(&self, scene: &mut Scene<'a>) {
        let framing = self.view.framing();
        let across = framing.across.pages();
        let bound = self.built.pose.shape.bound;
        let reach = framing.reach();
        for half in Half::BOTH.into_iter().filter(|half| across == 2 || *half == Half::Later) {
            let along = self.built.position * across as f32 + (half as i32 * (across - 1)) as f32;
            let [leaving, coming] = [0, 1].map(|next| {
                let index = along.floor() as i32 + next;
                let source = if across == 2 && index.rem_euclid(2) == 0 { Half::Earlier } else { Half::Later };
                let (texture, ink) = self.face(scene, SpreadOffset(index.div_euclid(across)), source);
                (texture, ink, if source.side(bound) == Side::Right { 1.0 - reach } else { 0.0 })
            });
            let left = if half.side(bound) == Side::Right { 0.0 } else { -reach };
            let Blank { paper, gutter, outline, fibre } = self.blank;
            let [from, to] = [vec3(left, outline.w / 2.0, 0.0), vec3(left + reach, -outline.w / 2.0, 0.0)]
                .map(|corner| self.clip.project_point3(corner));
            let slide = Slide {
                paper,
                gutter,
                outline,
                fibre,
                frame: vec4(from.x, from.y, to.x - from.x, to.y - from.y),
                starts: vec2(leaving.2, coming.2),
                inks: vec2(leaving.1, coming.1),
                reach,
                shift: (along - along.floor()) * bound.sign(),
                leaving: leaving.0,
                coming: coming.0,
            };
            scene.add(self.page_node(half), slide);
        }
    }

    pub fn add_leaves(&self, scene: &mut Scene<'a>, model: &'a Model) {
        for leaf in &self.built.leaves {
            scene.add(Node::new(Layer::Leaves, &self.services.square, self.clip), self.shadow(leaf));
        }
        let pose = &self.built.pose;
        for (rank, leaf) in self.built.leaves.iter().enumerate() {
            let Aloft { from, to, .. } = leaf.aloft;
            let halves = if to > from { [Half::Later, Half::Earlier] } else { [Half::Earlier, Half::Later] };
            let [front, back] =
                [(from, halves[0]), (to, halves[1])].map(|(spread, half)| self.face(scene, spread, half));
            let aloft = aloftness(&leaf.aloft);
            // Held up to the lamp, the empty back of a leaf shows more.
            let through = |ink: f32| self.show_through * if ink > 0.0 { 1.0 } else { 2.4 * aloft };
            let LeafShadow { shadow_x, shadow_y, shadow_offset, darkness, .. } = self.shadow(leaf);
            let Blank { paper, gutter, outline, fibre } = self.blank;
            let material = Leaf {
                paper,
                gutter,
                outline,
                fibre,
                shadow_x,
                shadow_y,
                shadow_offset,
                fold: self.fold(&leaf.aloft),
                darkness,
                flip: self.flip(halves[0]),
                inks: vec2(front.1, back.1),
                show_through: vec2(through(front.1), through(back.1)),
                paper_lift: PAPER_LIFT,
                // It lies above the leaves that follow it.
                depth_bias: 0.001 * (MAX_AIRBORNE - rank) as f32 * pose.page_width / pose.lens.eye.z,
                aloft,
                front: front.0,
                back: back.0,
            };
            scene.add(Node::new(Layer::Leaves, model, self.clip).part(leaf.part.clone()), material);
        }
    }

    /// The leaves that stand between a held page and the other.
    pub fn add_bunch(&self, scene: &mut Scene<'a>) {
        let Some(edition) = self.view.edition().filter(|edition| edition.held_half().is_some()) else { return };
        let pages = edition.pages_from_held(self.view.leaves.turning.rest).unwrap_or(0);
        let room = if self.view.fixed_pages.is_some() { 0.5 } else { 1.0 };
        let node = Node::new(Layer::Leaves, &self.services.square, self.clip);
        scene.add(node, bunch::Bunch::new(self.blank.paper, self.blank.outline.z, pages, room));
    }

    fn page_node(&self, half: Half) -> Node<'a> {
        let shape = self.built.pose.shape;
        let node = Node::new(Layer::Pages, self.book, self.clip).part(self.built.pieces.pages[half as usize].clone());
        let fore = if half.side(shape.bound) == Side::Right { 1.0 } else { -1.0 };
        node.within([vec3(0.0, -shape.height / 2.0, 0.0), vec3(fore, shape.height / 2.0, -shape.gutter)])
    }

    /// A face's texture, and how much of it shows.
    fn face(&self, scene: &mut Scene<'a>, spread: SpreadOffset, half: Half) -> (&'a Texture, f32) {
        self.print(scene, self.view.edition().and_then(|edition| edition.face(spread, half)))
    }

    fn print(&self, scene: &mut Scene<'a>, face: Option<Face<'a>>) -> (&'a Texture, f32) {
        match face {
            Some(Face::Printed(page)) => (page.picture(scene, &self.services.square, self.blank.paper), 1.0),
            // Dark paper gets dark endpapers.
            Some(Face::Endpaper) => (self.endpaper, if self.blank.paper.x < 0.5 { 0.12 } else { 1.0 }),
            Some(Face::Blank) | None => (self.endpaper, 0.0),
        }
    }

    fn flip(&self, half: Half) -> Vec2 {
        if half.side(self.built.pose.shape.bound) == Side::Right { vec2(1.0, 0.0) } else { vec2(-1.0, 1.0) }
    }

    /// The side over which a leaf narrows, where that starts, and the share of its width that it keeps there.
    fn fold(&self, leaf: &Aloft) -> Vec3 {
        let bound = self.built.pose.shape.bound;
        match self.view.held_half() {
            Some(held) => vec3(if held.side(bound) == Side::Right { 1.0 } else { -1.0 }, 0.0, bunch::THINNEST),
            None => vec3(-bound.sign(), self.blank.gutter + self.view.framing().reach() - 1.0, self.unfolded(leaf)),
        }
    }

    /// How much of a leaf's width lies out over the pages. It has little over a half that is held or folded back.
    fn unfolded(&self, leaf: &Aloft) -> f32 {
        let towards_read = if leaf.to > leaf.from { leaf.progress } else { 1.0 - leaf.progress };
        match self.view.held_half() {
            Some(Half::Earlier) => 1.0 - smoothstep((towards_read - 0.15) / 0.35),
            Some(Half::Later) => 1.0 - smoothstep((0.85 - towards_read) / 0.35),
            None => 1.0 - (1.0 - self.built.pose.bindery.unfolded(1.0)) * smoothstep((towards_read - 0.45) / 0.5),
        }
    }

    /// It softens as the leaf rises.
    fn shadow(&self, Flying { aloft, shadow, .. }: &Flying) -> LeafShadow {
        let width = 0.02 + 0.6 * shadow.height.min(0.4);
        let darkness =
            0.56 * aloftness(aloft) * smoothstep(shadow.height / 0.04) * (1.0 - 0.6 * shadow.height.min(1.0));
        let darkness = darkness * self.unfolded(aloft) / (self.built.leaves.len() as f32).sqrt();
        // On the lamp's side, there is only the room's light to lose.
        let edges = shadow.edges.map(|edge| edge / (width * (0.66 + 0.7 * edge.truncate().dot(SHADOW_DRIFT))));
        let [x, y, offset] = Vec3::AXES.map(|axis| Vec4::from(edges.map(|edge| edge.dot(axis))));
        // Only the stretch that the shadow can reach is drawn.
        let half = self.built.pose.lens.size / self.built.pose.page_width;
        let head = (self.built.lying[1].y + 0.2).min(half.y / 2.0 + 0.01);
        let reach = |side: f32| {
            let limits = (0..4).filter(|&edge| x[edge] * side > 0.3 * edges[edge].truncate().length());
            let ends = limits.map(|edge| (0.6 - offset[edge] + y[edge] * vec2(head, -head)) / x[edge].abs());
            side * ends.fold(Vec2::splat(half.x), |nearest, ends| {
                if ends.element_sum() < nearest.element_sum() { ends } else { nearest }
            })
        };
        let lefts = reach(-1.0);
        LeafShadow {
            shadow_x: x,
            shadow_y: y,
            shadow_offset: offset,
            lefts,
            rights: reach(1.0).max(lefts),
            head,
            darkness,
        }
    }
}

/// 0 at either end of a turn, and 1 for nearly all the way between.
fn aloftness(leaf: &Aloft) -> f32 {
    smoothstep(leaf.progress / 0.01) * smoothstep((1.0 - leaf.progress) / 0.1)
}
