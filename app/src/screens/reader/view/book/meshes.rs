//! Builds the book in the hand, and puts it in the scene.
//!
//! A book that lies open is two kept pictures. The setting has the desk and the binding, and is slow to draw. The spread
//! is the setting with the pages' print over it. A frame of a turn is a copy of the spread, and the leaves.

use std::error::Error;
use std::rc::Rc;

use arrayvec::ArrayVec;
use glam::{IVec2, Mat4, Vec3, vec3, vec4};
use octavo_geometry::{Bindery, Book as Shape, MAX_AIRBORNE, Pieces, Stiffness};
use octavo_reader_fsm::Volume;

use super::flight::BookPose;
use super::hand::heading;
use super::paper::{Flying, Paper};
use super::{BookView, desk};
use crate::gl::Smoothing;
use crate::jackets::held::Wrappings;
use crate::jackets::{Covering, Placing};
use crate::memory::Scratch;
use crate::motion::Between;
use crate::render::{Depth, Kept, Layer, Model, Need, Node, Picture, Quality, SHADOW_DRIFT, Scene, colour};
use crate::services::Services;
use crate::settings::PageAnimation;

/// The fans of leaves change in this many steps, each under a pixel, so that most turns leave the setting as it is.
const STEPS_OF_THICKNESS: f32 = 32.0;

/// They serve one book after another.
pub struct BookMeshes {
    services: Rc<Services>,
    /// Lying open, a book changes only at its edges as it is read. They have a model to themselves, so that the rest of
    /// the setting is left alone.
    book: BoundModel,
    edges: BoundModel,
    leaves: Model,
    setting: Option<Kept>,
    spread: Option<Kept>,
}

struct BoundModel {
    model: Model,
    /// What it was built from, and what it has.
    built: Option<((Bindery, Shape), Pieces)>,
}

/// The book as it is in this frame.
pub struct Built {
    pub(super) pose: BookPose,
    pub(super) pieces: Pieces,
    /// The box round it when it lies open, in page widths.
    pub(super) lying: [Vec3; 2],
    pub(super) leaves: ArrayVec<Flying, MAX_AIRBORNE>,
    /// Where it lies open, in spreads.
    pub(super) position: f32,
    pub between: Between,
}

impl BookMeshes {
    pub fn new(services: &Rc<Services>) -> Self {
        let [book, edges] = [(); 2].map(|()| BoundModel { model: Model::new(&services.gpu), built: None });
        Self { services: services.clone(), book, edges, leaves: Model::new(&services.gpu), setting: None, spread: None }
    }

    /// The book that the shelf must leave to the view to draw.
    pub fn in_hand(view: &BookView, between: Between) -> Option<Volume> {
        (view.binding.wrappings.is_some() && view.flight.at(between) > 0.0).then_some(view.binding.volume)
    }

    /// `from` is where the book stands on the shelf.
    pub fn build(
        &mut self,
        view: &BookView,
        from: Option<Placing>,
        between: Between,
        scratch: &mut Scratch,
    ) -> Result<Built, Box<dyn Error>> {
        for kept in [&mut self.setting, &mut self.spread] {
            Kept::fit(kept, &self.services.gpu, self.services.viewport().pixels)?;
        }
        let turning = &view.leaves.turning;
        let read =
            view.edition().and_then(|edition| edition.share_before(turning.rest.0 as f32)).unwrap_or(view.progress);
        let read = (read * STEPS_OF_THICKNESS).round() / STEPS_OF_THICKNESS;
        let pose = BookPose::new(view.flight.at(between), &view.binding.look, &view.framing(), from, read);
        let pieces = if pose.shape.open == 1.0 {
            self.edges.build(pose.bindery, pose.shape, scratch)?;
            self.book.build(pose.bindery, Shape { page: 0.0, ..pose.shape }, scratch)?
        } else {
            self.book.build(pose.bindery, pose.shape, scratch)?
        };
        let mut leaves = ArrayVec::new();
        if view.settings.page_animation != PageAnimation::Slide && !turning.is_calm() {
            let [limp, crisp] = [pose.shape.leaf(Stiffness::Limp)?, pose.shape.leaf(Stiffness::Crisp)?];
            let shape = |stiffness| if stiffness == Stiffness::Limp { limp } else { crisp };
            let aloft = turning.aloft(shape, heading(turning.way, view.bound()), between);
            let airborne: ArrayVec<_, MAX_AIRBORNE> = aloft.iter().map(|leaf| leaf.airborne).collect();
            let mut mesh = scratch.mesh(Bindery::ROOM)?;
            let parts = Bindery::build_leaves(&pose.shape, &airborne, SHADOW_DRIFT, &mut mesh)?;
            self.leaves.fill(&mesh, scratch, |_| [0.0; 3])?;
            leaves.extend(aloft.into_iter().zip(parts).map(|(aloft, (part, shadow))| Flying { aloft, part, shadow }));
        }
        let lying = pose.bindery.open_bounds(&pose.shape)?;
        Ok(Built { pose, pieces, lying, leaves, position: turning.position(between), between })
    }

    pub fn draw<'a>(&'a self, scene: &mut Scene<'a>, view: &'a BookView, built: &Built, dimness: f32) {
        let (Some(wrappings), Some(setting), Some(spread)) = (&view.binding.wrappings, &self.setting, &self.spread)
        else {
            return;
        };
        let services = &*self.services;
        if view.is_close() {
            let pages = view.open_pages().map(|(_, page)| page);
            return view.closeup.draw(scene, &services.square, pages, view.settings, built.between);
        }
        let paper = Paper::new(services, view, wrappings, &self.book.model, built);
        if built.pose.shape.open < 1.0 {
            scene.keep(setting, Smoothing::Off, Need::Now, |scene| desk::add(scene, services, view.settings));
            if dimness < 1.0 {
                let behind = Node::new(Layer::Room, &services.square, Depth::Room.confine(Mat4::IDENTITY));
                scene.add(behind, Picture { opacity: dimness, picture: setting.texture() });
            } else {
                scene.backdrop(setting, IVec2::ZERO);
            }
            desk::add_shadow(scene, services, &built.pose, built.lying, dimness);
            self.add_binding(scene, view, wrappings, built, Quality::InFlight);
            return paper.add_pages(scene, Quality::InFlight);
        }
        scene.keep(setting, Smoothing::Multisample, Need::Now, |scene| {
            desk::add(scene, services, view.settings);
            desk::add_shadow(scene, services, &built.pose, built.lying, 1.0);
            self.add_binding(scene, view, wrappings, built, Quality::Full);
            paper.add_blanks(scene);
        });
        if built.leaves.is_empty() && built.position.fract() != 0.0 {
            scene.backdrop(setting, IVec2::ZERO);
            return paper.add_sliding_pages(scene);
        }
        scene.keep(spread, Smoothing::Off, Need::Now, |scene| {
            scene.backdrop(setting, IVec2::ZERO);
            paper.add_pages(scene, Quality::Full);
        });
        scene.backdrop(spread, IVec2::ZERO);
        paper.add_leaves(scene, &self.leaves);
        paper.add_bunch(scene);
    }

    fn add_binding<'a>(
        &'a self,
        scene: &mut Scene<'a>,
        view: &BookView,
        wrappings: &'a Wrappings,
        Built { pose, pieces, lying, .. }: &Built,
        quality: Quality,
    ) {
        let mut covering = wrappings.covering(&view.binding.look, pose.transform(), pose.lens, &self.services.grain);
        // Open, the leaves show only as much of their edges as they fan out.
        let open = pose.shape.open;
        covering.leaves.x += (covering.leaves.x.min(pose.fan() / 1.2) - covering.leaves.x) * open;
        // The block of pages shades the boards. It reaches as far as they do, less their overhang.
        let [left, right] = lying.map(|end| pose.origin.x + (end.x - 0.034 * end.x.signum()) * pose.page_width);
        let fan = pose.fan();
        let head = pose.shape.height / 2.0 * pose.page_width;
        // Dark pages have dark edges.
        let lightness = (2.8 * colour(view.settings.palette().paper).max_element()).clamp(0.3, 1.0);
        let covering = Covering {
            paper: covering.paper * (1.0 + (lightness - 1.0) * open),
            neighbours: vec3(pose.origin.y - head, -lying[0].z * pose.page_width, 1.0),
            left: vec4(left + fan, right - fan, pose.origin.y + head, 0.0),
            ..covering
        };
        let node = |model| Node::new(Layer::Book, model, Depth::Hand.confine(pose.lens.matrix())).at(quality);
        for (part, side) in pieces.edges.iter().zip([-1.0, 1.0]) {
            let node = if open == 1.0 {
                // From above, only the fan at the fore-edge can be seen.
                let end = lying[usize::from(side * pose.shape.bound.sign() > 0.0)];
                let corners = [end.with_z(0.0), vec3(end.x - 0.1 * end.x.signum(), -end.y, lying[0].z)];
                node(&self.edges.model).within(corners.map(|corner| pose.transform().transform_point3(corner)))
            } else {
                node(&self.book.model)
            };
            scene.add(node.part(part.clone()), wrappings.on_edges(covering));
        }
        wrappings.add_case(scene, &node(&self.book.model), pieces, covering);
    }
}

impl BoundModel {
    fn build(&mut self, bindery: Bindery, shape: Shape, scratch: &mut Scratch) -> Result<Pieces, Box<dyn Error>> {
        if let Some((_, pieces)) = self.built.as_ref().filter(|(from, _)| *from == (bindery, shape)) {
            return Ok(pieces.clone());
        }
        let mut mesh = scratch.mesh(Bindery::ROOM)?;
        let pieces = bindery.build(&shape, &mut mesh)?;
        self.model.fill(&mesh, scratch, |_| [0.0; 3])?;
        self.built = Some(((bindery, shape), pieces.clone()));
        Ok(pieces)
    }
}
