//! Flat shapes, flattened and tessellated once by lyon. Generators stretch them to size without allocating.

use glam::Vec2;
use lyon::path::iterator::PathIterator;
use lyon::path::{Event, Path, builder::NoAttributes, path::BuilderImpl};
use lyon::tessellation::{FillOptions, FillTessellator, VertexBuffers, geometry_builder::simple_builder};

use crate::Error;

#[derive(Clone, Debug)]
pub(crate) struct Outline {
    /// The boundary, anticlockwise.
    pub ring: Vec<Vec2>,
    pub points: Vec<Vec2>,
    /// Into `points`, anticlockwise.
    pub triangles: Vec<[u32; 3]>,
}

pub(crate) struct OutlineBuilder(NoAttributes<BuilderImpl>);

impl OutlineBuilder {
    /// The boundary must run anticlockwise.
    pub fn from(start: [f32; 2]) -> Self {
        let mut builder = Path::builder();
        builder.begin(start.into());
        Self(builder)
    }

    pub fn line(mut self, to: [f32; 2]) -> Self {
        self.0.line_to(to.into());
        self
    }

    pub fn curve(mut self, towards: [f32; 2], to: [f32; 2]) -> Self {
        self.0.quadratic_bezier_to(towards.into(), to.into());
        self
    }

    /// Curves become lines that stray by at most `tolerance`.
    pub fn close(mut self, tolerance: f32) -> Result<Outline, Error> {
        self.0.close();
        let events: Vec<_> = self.0.build().iter().flattened(tolerance).collect();
        let mut fill = VertexBuffers::new();
        FillTessellator::new()
            .tessellate(events.iter().copied(), &FillOptions::tolerance(tolerance), &mut simple_builder(&mut fill))
            .map_err(|_| Error::Tessellation)?;
        let corner = |event: &Event<_, _>| match *event {
            Event::Begin { at: to } | Event::Line { to, .. } => Some(Vec2::from(<[f32; 2]>::from(to))),
            _ => None,
        };
        let points: Vec<Vec2> = fill.vertices.iter().map(|point| point.to_array().into()).collect();
        let anticlockwise = |corners: &[u16]| {
            let [a, b, c] = [0, 1, 2].map(|n| u32::from(corners[n]));
            let [p, q, r] = [a, b, c].map(|index| points[index as usize]);
            if (q - p).perp_dot(r - p) > 0.0 { [a, b, c] } else { [a, c, b] }
        };
        let triangles = fill.indices.chunks_exact(3).map(anticlockwise).collect();
        Ok(Outline { ring: events.iter().filter_map(corner).collect(), points, triangles })
    }
}
