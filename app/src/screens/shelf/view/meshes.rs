//! The meshes of the bookcase and its books, built again only when the case changes.

use std::error::Error;

use glam::Vec3;
use octavo_geometry::{Bindery, Book as Shape, Bookcase, Bound, Detail, Joiner, Lens, MeshBuffer, Style};

use super::plan::{CORNICE, Plan};
use crate::gl::{Gpu, Texture};
use crate::jackets::{Look, materials, styles};
use crate::memory::Scratch;
use crate::render::{Model, Opening, material};
use crate::services::Services;

/// The book from which the others are stretched.
pub const MOULD: Measures = Measures { height: 1.5, thickness: 0.2 };

/// In page widths.
pub struct Measures {
    pub height: f32,
    pub thickness: f32,
}

material! {
    pub struct Wood<'a> from "opening.glsl", "timber.glsl", "wood.fx" {
        parameters {
            wood: Vec3,
            half_window: f32,
            eye: Vec3,
            /// How far the mesh is moved up.
            lift: f32,
            bays: Vec3,
            /// Each row has its own stretch of grain.
            row: f32,
            opening: Vec3,
            pitch: f32,
            depth: f32,
        }
        textures { grain: &'a Texture, }
    }
}

pub struct CaseMeshes {
    joiner: Joiner,
    /// What the models were last built for.
    built: Option<Bookcase>,
    /// Two rows, so that the second has a shelf above it.
    pub case: Model,
    pub cornice: Model,
    pub ribbon: Model,
    moulds: Vec<Mould>,
}

/// What can be seen of a shut book in one style. The spine comes first, and then the front.
pub struct Mould {
    kind: (Style, Bound),
    pub model: Model,
    /// Where their indices end.
    pub spine: u32,
    pub front: u32,
}

impl<'a> Wood<'a> {
    /// In full light.
    pub fn new(services: &'a Services, plan: &Plan, lens: Lens) -> Self {
        Self {
            wood: materials::wood(services.settings().wood),
            half_window: lens.size.x / 2.0,
            eye: lens.eye,
            lift: 0.0,
            bays: Opening::NONE.bays,
            row: 0.0,
            opening: Opening::NONE.opening,
            pitch: plan.case.pitch,
            depth: plan.case.depth,
            grain: &services.grain,
        }
    }
}

impl CaseMeshes {
    pub fn new(gpu: &Gpu) -> Result<Self, octavo_geometry::Error> {
        let [case, cornice, ribbon] = [(); 3].map(|()| Model::new(gpu));
        Ok(Self { joiner: Joiner::new()?, built: None, case, cornice, ribbon, moulds: Vec::new() })
    }

    pub fn mould(&self, look: &Look) -> Option<&Mould> {
        self.moulds.iter().find(|mould| mould.kind == (look.style, look.shape.bound))
    }

    /// A load step: all that it takes from `scratch` is on the GPU when it returns.
    pub fn build(&mut self, gpu: &Gpu, plan: &Plan, scratch: &mut Scratch) -> Result<(), Box<dyn Error>> {
        let case = plan.case;
        if self.built.replace(case) == Some(case) {
            return Ok(());
        }
        let still = |_| [0.0; 3];
        let mut buffer = MeshBuffer::new(Joiner::ROOM);
        let mut mesh = buffer.mesh();
        self.joiner.build(&case, 2, &mut mesh)?;
        self.case.fill(&mesh, scratch, still)?;
        let mut mesh = buffer.mesh();
        self.joiner.build_cornice(&case, CORNICE + 8.0, &mut mesh)?;
        self.cornice.fill(&mesh, scratch, still)?;
        let mut mesh = buffer.mesh();
        self.joiner.build_ribbon(11.0, 2.4, &mut mesh)?;
        self.ribbon.fill(&mesh, scratch, still)?;

        self.moulds.clear();
        let detail = Detail::for_height(plan.tallest() * plan.scale);
        for (style, _) in styles::ALL {
            for bound in [Bound::Left, Bound::Right] {
                self.moulds.push(Mould::new(gpu, (style, bound), detail, scratch)?);
            }
        }
        Ok(())
    }
}

impl Mould {
    /// A shut book is linear in its thickness and height, so two samples give every book.
    fn new(gpu: &Gpu, kind: (Style, Bound), detail: Detail, scratch: &mut Scratch) -> Result<Self, Box<dyn Error>> {
        let (style, bound) = kind;
        let shape = |more: f32| {
            let [height, paper_thickness] = [MOULD.height + more, MOULD.thickness + more];
            Shape { width: 1.0, height, pages: 2, page: 1.0, paper_thickness, bound, ..Shape::default() }
        };
        let mut buffers = [(); 2].map(|()| MeshBuffer::new(Bindery::ROOM));
        let [mut mesh, mut grown] = buffers.each_mut().map(MeshBuffer::mesh);
        let pieces = Bindery::new(style, detail).build(&shape(0.0), &mut mesh)?;
        Bindery::new(style, detail).build(&shape(1.0), &mut grown)?;
        let mut model = Model::new(gpu);
        model.fill(&mesh, scratch, |vertex| {
            (Vec3::from(grown.positions()[vertex]) - Vec3::from(mesh.positions()[vertex])).into()
        })?;
        model.set_indices(&mesh.indices()[..pieces.edges[1].end as usize]);
        Ok(Self { kind, model, spine: pieces.spine.end, front: pieces.front.end })
    }
}
