//! Writes a book in any pose as a Wavefront OBJ file, in millimetres:
//!
//!     cargo run -p octavo-geometry --example obj -- open=1 page=120 leaf=0.8,0.1 leaf=0.4,0 > book.obj

use std::error::Error;
use std::io::{BufWriter, Write};

use octavo_geometry::{Airborne, Binder, Binding, Book, Bound, Detail, Heading, MeshBuffer, Pose, Stiffness, Surface};

const USAGE: &str = "use width= height= pages= paper= page= open= leaf=LIFT,TILT paperback right-bound";

fn main() -> Result<(), Box<dyn Error>> {
    let mut book = Book::default();
    let mut poses = Vec::new();
    for argument in std::env::args().skip(1) {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("width", value) => book.width = value.parse()?,
            ("height", value) => book.height = value.parse()?,
            ("pages", value) => book.pages = value.parse()?,
            ("paper", value) => book.paper_thickness = value.parse()?,
            ("page", value) => book.page = value.parse()?,
            ("open", value) => book.open = value.parse()?,
            ("paperback", "") => book.binding = Binding::Paperback,
            ("right-bound", "") => book.bound = Bound::Right,
            ("leaf", value) => {
                let (lift, tilt) = value.split_once(',').ok_or(USAGE)?;
                poses.push(Pose { lift: lift.parse()?, tilt: tilt.parse()? });
            }
            _ => return Err(USAGE.into()),
        }
    }
    let heading = if book.bound == Bound::Left { Heading::Left } else { Heading::Right };
    let stiffness = if poses.len() == 1 { Stiffness::Limp } else { Stiffness::Crisp };
    let leaves: Vec<_> = poses.into_iter().map(|pose| Airborne { pose, heading, stiffness }).collect();
    let mut buffer = MeshBuffer::new(Binder::ROOM);
    let mut mesh = buffer.mesh();
    Binder::new(Detail::Fine)?.build(&book, &leaves, &mut mesh)?;

    let mut out = BufWriter::new(std::io::stdout().lock());
    for (([x, y, z], [nx, ny, nz]), [u, v]) in mesh.positions().iter().zip(mesh.normals()).zip(mesh.uvs()) {
        writeln!(out, "v {x} {y} {z}\nvn {nx} {ny} {nz}\nvt {u} {}", 1.0 - v)?;
    }
    for surface in Surface::ALL.into_iter().filter(|&surface| mesh.surfaces().contains(&(surface as u8))) {
        writeln!(out, "g {surface:?}")?;
        for corners in mesh.indices().chunks(3).filter(|corners| mesh.surfaces()[corners[0] as usize] == surface as u8)
        {
            writeln!(out, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}", corners[0] + 1, corners[1] + 1, corners[2] + 1)?;
        }
    }
    Ok(out.flush()?)
}
