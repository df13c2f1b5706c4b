//! The pictures of a comic.

use std::sync::{Arc, OnceLock};

use egui::{Rect, Vec2, vec2};
use image::RgbaImage;
use octavo_library_store::{BookId, Library};
use octavo_pdf::{Area, PageContents};
use octavo_publication::{ItemIndex, Publication};
use octavo_typeset::{DecodeError, decode_part_of_picture, picture_size};

use super::{Sheets, Trouble};
use crate::document::Imposition;

const SIZES_KEY: &str = "sheet sizes";
/// Enough for nearly every header, with the thumbnail and the colour profile that a camera puts before the size.
const HEADER_BYTES: u64 = 64 << 10;
/// That of a picture whose header cannot be read.
const STAND_IN: Vec2 = vec2(1000.0, 1500.0);

pub struct ComicSheets {
    publication: Arc<Publication>,
    sizes: Vec<OnceLock<Vec2>>,
    /// Where its sizes are cached, since finding them means going through the whole archive.
    home: Option<(Library, BookId)>,
}

impl ComicSheets {
    /// It blocks.
    pub fn new(publication: Arc<Publication>, home: Option<(Library, BookId)>) -> Self {
        let count = publication.reading_order().len();
        let cached = home.as_ref().and_then(|(library, id)| library.cached(*id, SIZES_KEY));
        let cached = cached.and_then(|json| serde_json::from_slice::<Vec<[f32; 2]>>(&json).ok());
        let sizes = match cached.filter(|sizes| sizes.len() == count) {
            Some(sizes) => sizes.into_iter().map(|size| Vec2::from(size).max(Vec2::splat(1.0)).into()).collect(),
            None => vec![OnceLock::new(); count],
        };
        Self { publication, sizes, home }
    }

    fn read_size(&self, sheet: ItemIndex) -> Option<[f32; 2]> {
        let header = self.publication.read_start(&self.publication.item(sheet)?.href, HEADER_BYTES);
        picture_size(&header).ok().or_else(|| picture_size(&self.bytes(sheet).ok()?).ok())
    }

    fn bytes(&self, sheet: ItemIndex) -> Result<Vec<u8>, Trouble> {
        let item = self.publication.item(sheet).ok_or(Trouble::Disturbance)?;
        self.publication.read(&item.href).map_err(|error| match self.publication.read_failure() {
            Some(_) => Trouble::Disturbance,
            None => Trouble::Damage(error.to_string()),
        })
    }
}

impl Sheets for ComicSheets {
    fn usual_imposition(&self) -> Imposition {
        Imposition { spreads_wide_sheets: true, ..Imposition::default() }
    }

    fn known_size(&self, sheet: ItemIndex) -> Option<Vec2> {
        self.sizes.get(sheet.0)?.get().copied()
    }

    fn size(&self, sheet: ItemIndex) -> Vec2 {
        let read = || self.read_size(sheet).map(Vec2::from);
        self.sizes.get(sheet.0).map_or(STAND_IN, |size| *size.get_or_init(|| read().unwrap_or(STAND_IN)))
    }

    fn measure(&self, is_cancelled: &dyn Fn() -> bool) {
        if self.sizes.iter().all(|size| size.get().is_some()) {
            return;
        }
        let sheets = self.publication.item_indices();
        let sizes: Option<Vec<[f32; 2]>> =
            sheets.map(|sheet| (!is_cancelled()).then(|| self.size(sheet).into())).collect();
        if let Some((library, id)) = self.home.as_ref().filter(|_| self.publication.read_failure().is_none())
            && let Some(json) = sizes.and_then(|sizes| serde_json::to_vec(&sizes).ok())
        {
            library.cache(*id, SIZES_KEY, &json);
        }
    }

    fn contents(&self, sheet: ItemIndex) -> Result<Arc<PageContents>, Trouble> {
        let size = self.size(sheet);
        let mut contents = PageContents::default();
        contents.pictures.push(Area { left: 0.0, top: 0.0, right: size.x, bottom: size.y });
        Ok(Arc::new(contents))
    }

    fn draw(&self, sheet: ItemIndex, area: Rect, pixels: [u32; 2]) -> Result<RgbaImage, Trouble> {
        let scale = vec2(pixels[0] as f32, pixels[1] as f32) / area.size();
        let [whole, corner] = [self.size(sheet), area.min.to_vec2()]
            .map(|at| <[f32; 2]>::from(at * scale).map(|side| side.round() as u32));
        let mut picture =
            decode_part_of_picture(&self.bytes(sheet)?, whole, corner, pixels).map_err(|error| match error {
                DecodeError::Picture(error) => Trouble::Damage(error.to_string()),
                _ => Trouble::Disturbance,
            })?;
        for pixel in picture.pixels_mut().filter(|pixel| pixel[3] < 255) {
            let on_white = |channel: usize| 255 - (u16::from(255 - pixel[channel]) * u16::from(pixel[3]) / 255) as u8;
            pixel.0 = [on_white(0), on_white(1), on_white(2), 255];
        }
        Ok(picture)
    }
}
