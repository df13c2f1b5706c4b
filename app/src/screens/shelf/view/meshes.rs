//! The meshes of the bookcase and its books, built again only when the case changes.

use std::error::Error;

use glam::Vec3;
use octavo_geometry::{Binder, Binding, Book as Shape, Bookcase, Bound, Detail, Joiner, Mesh, Room, Surface};

use super::plan::{CORNICE, Plan};
use crate::gl::{Gpu, Texture};
use crate::memory::{Full, Scratch};
use crate::render::Model;

pub const KINDS: [(Binding, Bound); 4] = [
    (Binding::Hardback, Bound::Left),
    (Binding::Paperback, Bound::Left),
    (Binding::Hardback, Bound::Right),
    (Binding::Paperback, Bound::Right),
];
/// The book from which the others are stretched.
pub const MOULD: Mould = Mould { height: 1.5, thickness: 0.2 };

/// In page widths.
pub struct Mould {
    pub height: f32,
    pub thickness: f32,
}

pub struct CaseMeshes {
    joiner: Joiner,
    pub wood: Texture,
    /// What the models were last built for.
    built: Option<(Bookcase, u32)>,
    pub case: Model,
    pub cornice: Model,
    pub ribbon: Model,
    /// Each with the number of indices that its spine takes, which come first.
    pub books: [(Model, u32); 4],
    pub square: Model,
}

impl CaseMeshes {
    pub fn new(gpu: &Gpu, wood: Texture) -> Result<Self, octavo_geometry::Error> {
        let [case, cornice, ribbon] = [(); 3].map(|()| Model::new(gpu));
        let books = KINDS.map(|_| (Model::new(gpu), 0));
        let square = Model::square(gpu);
        Ok(Self { joiner: Joiner::new()?, wood, built: None, case, cornice, ribbon, books, square })
    }

    /// A load step: all that it takes from `scratch` is on the GPU when it returns.
    pub fn build(&mut self, plan: &Plan, scale: f32, scratch: &mut Scratch) -> Result<(), Box<dyn Error>> {
        let case = plan.case;
        let rows = (plan.window.y / plan.case.pitch).ceil() as u32 + 1;
        let still = |_| [0.0; 3];
        if self.built.replace((case, rows)) == Some((case, rows)) {
            return Ok(());
        }
        let times = rows.div_ceil(24) as usize;
        let mut mesh =
            scratch.mesh(Room { vertices: Joiner::ROOM.vertices * times, indices: Joiner::ROOM.indices * times })?;
        self.joiner.build(&case, rows, &mut mesh)?;
        self.case.fill(&mesh, scratch, still)?;
        let mut mesh = scratch.mesh(Joiner::ROOM)?;
        self.joiner.build_cornice(&case, CORNICE + 8.0, &mut mesh)?;
        self.cornice.fill(&mesh, scratch, still)?;
        let mut mesh = scratch.mesh(Joiner::ROOM)?;
        self.joiner.build_ribbon(11.0, 3.6, &mut mesh)?;
        self.ribbon.fill(&mesh, scratch, still)?;

        // A shut book is linear in its thickness and height, so two samples give every book exactly.
        let binder = Binder::new(Detail::for_height(plan.tallest() * scale))?;
        for ((model, spine), (binding, bound)) in self.books.iter_mut().zip(KINDS) {
            let [mut mesh, mut grown] = [scratch.mesh(Binder::ROOM)?, scratch.mesh(Binder::ROOM)?];
            for (mesh, more) in [(&mut mesh, 0.0), (&mut grown, 1.0)] {
                let height = MOULD.height + more;
                let paper_thickness = MOULD.thickness + more;
                binder.build(
                    &Shape {
                        width: 1.0,
                        height,
                        pages: 2,
                        page: 1.0,
                        paper_thickness,
                        binding,
                        bound,
                        ..Shape::default()
                    },
                    &[],
                    mesh,
                )?;
            }
            model.fill(&mesh, scratch, |vertex| {
                (Vec3::from(grown.positions()[vertex]) - Vec3::from(mesh.positions()[vertex])).into()
            })?;
            let indices = outside(&mesh, scratch)?;
            *spine = indices.partition_point(|index| mesh.surfaces()[*index as usize] == Surface::Spine as u8) as u32;
            model.set_indices(indices);
        }
        Ok(())
    }
}

/// The triangles of a shut book that can be seen while it stands, with its spine and cover first, so that what they
/// hide is never shaded.
fn outside<'a>(mesh: &Mesh, scratch: &mut Scratch<'a>) -> Result<&'a [u32], Full> {
    let rank = |[corner, ..]: &[u32; 3]| match Surface::ALL[usize::from(mesh.surfaces()[*corner as usize])] {
        Surface::Page | Surface::Endpaper | Surface::Ribbon => None,
        _ if mesh.normals()[*corner as usize][1] < -0.9 => None,
        Surface::Spine => Some(0),
        Surface::Cover => Some(1),
        Surface::Edges => Some(3),
        _ => Some(2),
    };
    let all = mesh.indices().as_chunks().0;
    let kept = scratch.take::<[u32; 3]>(mesh.indices().len() / 3)?;
    let ranked = (0..4).flat_map(|wanted| all.iter().filter(move |triangle| rank(triangle) == Some(wanted)));
    let mut count = 0;
    for triangle in ranked {
        kept[count] = *triangle;
        count += 1;
    }
    Ok(kept[..count].as_flattened())
}
