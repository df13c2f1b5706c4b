//! A book's sheets, and what has been learnt of them. A sheet that fails is blank, and the failure is noted.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use egui::{Pos2, Rect};
use image::RgbaImage;
use octavo_pdf::PageContents;
use octavo_publication::{ItemIndex, Publication};

use super::survey::Survey;
use super::{Sheets, Trouble};
use crate::strings::say;

/// It is the same for every imposition and every size of page. Its methods block as those of [`Sheets`] do.
pub struct Stack {
    pub publication: Arc<Publication>,
    pub sheets: Box<dyn Sheets>,
    surveys: Mutex<HashMap<ItemIndex, Arc<Survey>>>,
    warnings: Mutex<Vec<String>>,
    is_disturbed: AtomicBool,
}

impl Stack {
    pub fn new(publication: Arc<Publication>, sheets: impl Sheets + 'static) -> Self {
        Self {
            publication,
            sheets: Box::new(sheets),
            surveys: Mutex::default(),
            warnings: Mutex::default(),
            is_disturbed: AtomicBool::new(false),
        }
    }

    pub fn len(&self) -> usize {
        self.publication.reading_order().len()
    }

    pub fn whole(&self, sheet: ItemIndex) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.sheets.size(sheet))
    }

    pub fn contents(&self, sheet: ItemIndex) -> Arc<PageContents> {
        self.unless_failed(sheet, self.sheets.contents(sheet)).unwrap_or_default()
    }

    pub fn draw(&self, sheet: ItemIndex, area: Rect, pixels: [u32; 2]) -> Option<RgbaImage> {
        self.unless_failed(sheet, self.sheets.draw(sheet, area, pixels))
    }

    pub fn survey(&self, sheet: ItemIndex) -> Arc<Survey> {
        if let Some(known) = lock(&self.surveys).get(&sheet) {
            return known.clone();
        }
        let whole = self.whole(sheet);
        let proof = self.draw(sheet, whole, Survey::pixels(whole.size()));
        let survey = proof.map(|proof| Survey::new(&proof, whole, &self.contents(sheet)));
        lock(&self.surveys).entry(sheet).or_insert(Arc::new(survey.unwrap_or_default())).clone()
    }

    pub fn has_failed(&self) -> bool {
        self.is_disturbed.load(Relaxed) || self.publication.read_failure().is_some()
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings))
    }

    fn unless_failed<T>(&self, sheet: ItemIndex, outcome: Result<T, Trouble>) -> Option<T> {
        match outcome {
            Ok(value) => return Some(value),
            Err(Trouble::Disturbance) => self.is_disturbed.store(true, Relaxed),
            Err(Trouble::Damage(cause)) => {
                let warning = say!("sheet-damaged", page = sheet.0 + 1, cause = cause);
                let mut warnings = lock(&self.warnings);
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        None
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
