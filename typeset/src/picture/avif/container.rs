//! The items of an AVIF file, and what the file says of each. Nothing is read until it is asked for.
//!
//! `avif-parse` gives neither grids, turns nor colours, which is why this is ours.

use crate::picture::bitmap::Size;
use crate::picture::iso_box::{Fields, boxes, find};

const ALPHA: &[u8] = b"urn:mpeg:mpegB:cicp:systems:auxiliary:alpha";

#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    file: &'a [u8],
    /// The boxes that describe the items.
    meta: &'a [u8],
    id: u64,
}

/// A step from the pixels that are stored to those that are shown.
#[derive(Clone, Copy)]
pub(super) enum Transform {
    Crop {
        left: u32,
        top: u32,
        size: Size,
    },
    /// Anticlockwise.
    QuarterTurns(u8),
    FlipVertically,
    FlipHorizontally,
}

/// A picture that is stored as tiles, row by row.
pub(super) struct Grid<'a> {
    pub columns: u32,
    pub tiles: Vec<Item<'a>>,
}

impl<'a> Item<'a> {
    /// The picture that the file shows.
    pub fn primary(file: &'a [u8]) -> Option<Self> {
        let meta = find(file, b"meta")?.get(4..)?;
        let mut fields = Fields(find(meta, b"pitm")?);
        let (version, _) = fields.version_and_flags()?;
        Some(Self { file, meta, id: fields.number(id_bytes(version > 0))? })
    }

    /// Before its transforms.
    pub fn size(self) -> Option<Size> {
        let mut fields = Fields(self.property(b"ispe")?.get(4..)?);
        Some(Size { width: fields.number(4)? as u32, height: fields.number(4)? as u32 })
    }

    pub fn transforms(self) -> Vec<Transform> {
        let crop = self.property(b"clap").zip(self.size()).and_then(|(content, whole)| crop(content, whole));
        let first_byte = |kind| self.property(kind)?.first();
        let turn = first_byte(b"irot").map(|angle| Transform::QuarterTurns(angle & 3));
        let flip = first_byte(b"imir")
            .map(|mode| if mode & 1 == 0 { Transform::FlipVertically } else { Transform::FlipHorizontally });
        [crop, turn, flip].into_iter().flatten().collect()
    }

    /// The number of its matrix of coefficients, and whether its samples use their full range.
    pub fn color(self) -> Option<(u64, bool)> {
        let mut colors = self.properties()?.into_iter().filter(|(kind, _)| *kind == b"colr");
        let mut fields = Fields(colors.find_map(|(_, content)| content.strip_prefix(b"nclx"))?.get(4..)?);
        Some((fields.number(2)?, fields.number(1)? >= 0x80))
    }

    /// The item that holds its opacity.
    pub fn alpha(self) -> Option<Self> {
        let helpers = self.references(b"auxl").filter(|(_, to)| to.contains(&self.id));
        let is_alpha =
            |item: &Self| item.property(b"auxC").and_then(|it| it.get(4..)).is_some_and(|it| it.starts_with(ALPHA));
        helpers.map(|(id, _)| Self { id, ..self }).find(is_alpha)
    }

    /// Whether its colours are stored multiplied by its opacity.
    pub fn is_weighted(self) -> bool {
        self.references(b"prem").any(|(from, _)| from == self.id)
    }

    /// `av01` or `grid`, in any file that follows the standard.
    pub fn kind(self) -> Option<&'a [u8]> {
        let mut fields = Fields(find(self.meta, b"iinf")?);
        let (version, _) = fields.version_and_flags()?;
        let _count = fields.number(id_bytes(version > 0))?;
        boxes(fields.0).find_map(|(_, entry)| {
            let mut fields = Fields(entry);
            let (version, _) = fields.version_and_flags()?;
            let id = fields.number(id_bytes(version > 2))?;
            let _protection = fields.number(2)?;
            fields.bytes(4).filter(|_| id == self.id)
        })
    }

    pub fn grid(self) -> Option<Grid<'a>> {
        let [_version, _flags, more_rows, more_columns] = *self.data()?.first_chunk()?;
        let (_, ids) = self.references(b"dimg").find(|(from, _)| *from == self.id)?;
        let columns = u32::from(more_columns) + 1;
        let is_whole = ids.len() == columns as usize * (usize::from(more_rows) + 1);
        is_whole.then(|| Grid { columns, tiles: ids.into_iter().map(|id| Self { id, ..self }).collect() })
    }

    pub fn data(self) -> Option<Vec<u8>> {
        let mut fields = Fields(find(self.meta, b"iloc")?);
        let (version, _) = fields.version_and_flags()?;
        let sizes = fields.number(2)?;
        let [offset_bytes, length_bytes, base_bytes, index_bytes] = [12, 8, 4, 0].map(|at| (sizes >> at & 15) as usize);
        let index_bytes = if version > 0 { index_bytes } else { 0 };
        for _ in 0..fields.number(id_bytes(version > 1))? {
            let id = fields.number(id_bytes(version > 1))?;
            let is_in_meta = version > 0 && fields.number(2)? & 15 == 1;
            let _other_file = fields.number(2)?;
            let base = fields.number(base_bytes)?;
            let count = fields.number(2)? as usize;
            let mut extents = Fields(fields.bytes(count * (index_bytes + offset_bytes + length_bytes))?);
            if id != self.id {
                continue;
            }
            let store = if is_in_meta { find(self.meta, b"idat")? } else { self.file };
            let mut data = Vec::new();
            for _ in 0..count {
                extents.bytes(index_bytes)?;
                let rest = store.get(usize::try_from(base.checked_add(extents.number(offset_bytes)?)?).ok()?..)?;
                data.extend(match extents.number(length_bytes)? {
                    0 => rest,
                    length => rest.get(..usize::try_from(length).ok()?)?,
                });
                if data.len() > self.file.len() {
                    return None;
                }
            }
            return Some(data);
        }
        None
    }

    fn property(self, kind: &[u8]) -> Option<&'a [u8]> {
        self.properties()?.into_iter().find(|(own, _)| *own == kind).map(|(_, content)| content)
    }

    fn properties(self) -> Option<Vec<(&'a [u8], &'a [u8])>> {
        let properties = find(self.meta, b"iprp")?;
        let mut lists = boxes(properties).filter(|(kind, _)| *kind == b"ipma");
        let numbers = lists.find_map(|(_, list)| self.property_numbers(list))?;
        let all = (1..).zip(boxes(find(properties, b"ipco")?)).take(numbers.iter().copied().max()? as usize);
        Some(all.filter(|(number, _)| numbers.contains(number)).map(|(_, property)| property).collect())
    }

    fn property_numbers(self, list: &[u8]) -> Option<Vec<u64>> {
        let mut fields = Fields(list);
        let (version, flags) = fields.version_and_flags()?;
        // The top bit says whether a property is essential.
        let (width, mask) = if flags & 1 == 1 { (2, 0x7fff) } else { (1, 0x7f) };
        for _ in 0..fields.number(4)? {
            let id = fields.number(id_bytes(version > 0))?;
            let count = fields.number(1)? as usize;
            let mut numbers = Fields(fields.bytes(count * width)?);
            if id == self.id {
                return (0..count).map(|_| Some(numbers.number(width)? & mask)).collect();
            }
        }
        None
    }

    /// Each reference of a kind in the file: the item that makes it, and those that it names.
    fn references(self, kind: &[u8]) -> impl Iterator<Item = (u64, Vec<u64>)> {
        let mut fields = Fields(find(self.meta, b"iref").unwrap_or_default());
        let width = id_bytes(fields.version_and_flags().is_some_and(|(version, _)| version > 0));
        boxes(fields.0).filter(move |(own, _)| *own == kind).filter_map(move |(_, content)| {
            let mut fields = Fields(content);
            let from = fields.number(width)?;
            let to = (0..fields.number(2)?).map(|_| fields.number(width)).collect::<Option<_>>()?;
            Some((from, to))
        })
    }
}

fn id_bytes(is_wide: bool) -> usize {
    if is_wide { 4 } else { 2 }
}

/// A clean aperture is four fractions: its size, and how far its centre is from the picture's.
fn crop(content: &[u8], whole: Size) -> Option<Transform> {
    let mut fields = Fields(content);
    let mut fraction = || Some(f64::from(fields.number(4)? as i32) / fields.number(4)? as f64);
    let [width, height, across, down] = [fraction()?, fraction()?, fraction()?, fraction()?];
    let span = |side: f64, shift: f64, whole: u32| {
        let start = ((f64::from(whole) - side) / 2.0 + shift).floor();
        (side >= 1.0 && start >= 0.0 && start + side <= f64::from(whole)).then_some((start as u32, side as u32))
    };
    let (left, width) = span(width, across, whole.width)?;
    let (top, height) = span(height, down, whole.height)?;
    Some(Transform::Crop { left, top, size: Size { width, height } })
}
