//! The pages of a PDF.

use std::sync::Arc;

use egui::{Rect, Vec2, pos2};
use image::RgbaImage;
use octavo_pdf::{Area, PageContents, Pdf, PdfError};
use octavo_publication::ItemIndex;

use super::{Sheets, Trouble};
use crate::document::Imposition;

pub struct PdfSheets(pub Arc<Pdf>);

impl Sheets for PdfSheets {
    /// A wide page of a PDF is most often a table, which the gutter would cut.
    fn usual_imposition(&self) -> Imposition {
        Imposition { darkens: true, pairs_cover: self.0.catalogue().pairs_first_page, ..Imposition::default() }
    }

    fn known_size(&self, sheet: ItemIndex) -> Option<Vec2> {
        self.0.catalogue().sizes.get(sheet.0).map(Vec2::from)
    }

    fn size(&self, sheet: ItemIndex) -> Vec2 {
        self.known_size(sheet).unwrap_or(Vec2::splat(1.0))
    }

    fn contents(&self, sheet: ItemIndex) -> Result<Arc<PageContents>, Trouble> {
        Ok(self.0.contents(sheet.0)?)
    }

    fn draw(&self, sheet: ItemIndex, area: Rect, pixels: [u32; 2]) -> Result<RgbaImage, Trouble> {
        let area = Area { left: area.left(), top: area.top(), right: area.right(), bottom: area.bottom() };
        Ok(self.0.draw(sheet.0, area, pixels.map(|side| side.try_into().unwrap_or(u16::MAX)))?)
    }
}

impl From<PdfError> for Trouble {
    fn from(error: PdfError) -> Self {
        if error.is_transient() { Self::Disturbance } else { Self::Damage(error.to_string()) }
    }
}

pub fn rect(area: Area) -> Rect {
    Rect::from_min_max(pos2(area.left, area.top), pos2(area.right, area.bottom))
}
