//! The jacket and endpapers of the book in the hand.

use std::time::Duration;

use glam::UVec2;
use image::{Rgba, RgbaImage};
use octavo_library_store::Book;
use octavo_reader_fsm::Volume;

use crate::command::{Command, Commands};
use crate::gl::{Gpu, Sampling, Texture};
use crate::jackets::{Jacket, JacketPainter, JacketSize, Look, Patch};
use crate::jobs::Task;
use crate::services::Services;

/// In pixels.
const TALLEST: u32 = 1200;
const COVER_WIDTH: f32 = 0.7;
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Binding {
    pub volume: Volume,
    pub look: Look,
    book: Book,
    painting: Task<(JacketSize, Jacket, RgbaImage)>,
    asked_at: Duration,
    /// `None` until they have been painted.
    pub textures: Option<Textures>,
}

pub struct Textures {
    pub jacket: Texture,
    pub patch: Patch,
    /// The share of its texture's height that the jacket takes.
    pub jacket_height: f32,
    pub endpaper: Texture,
}

#[derive(Clone, Copy)]
pub enum Finish {
    /// Little of the jacket shows round an open book.
    Rough,
    /// For a book that is seen shut, on its way from the shelf or back to it.
    Fine,
}

impl Binding {
    pub fn new(volume: Volume, book: &Book, look: Look) -> Self {
        Self { volume, look, book: book.clone(), painting: Task::default(), asked_at: Duration::ZERO, textures: None }
    }

    pub fn paint(&mut self, services: &Services, finish: Finish) {
        let share_of_window = match finish {
            Finish::Rough => 0.1,
            Finish::Fine => 0.9,
        };
        let height = (services.viewport().pixels.y as f32 * share_of_window) as u32;
        let size = JacketSize::new(height.clamp(48, TALLEST), COVER_WIDTH);
        let painter = JacketPainter::new(services);
        let book = self.book.clone();
        self.asked_at = services.now();
        self.painting = services.jobs.spawn(move || {
            let jacket = painter.jacket(&book, size);
            let endpaper = painter.endpaper(&book, &jacket.look);
            (size, jacket, endpaper)
        });
    }

    pub fn is_rough(&self, services: &Services) -> bool {
        let enough = services.viewport().pixels.y.min(TALLEST) / 2;
        self.textures.as_ref().is_some_and(|textures| textures.jacket.size().y < enough)
    }

    /// When it will stop waiting for its jacket.
    pub fn patience_ends(&self) -> Option<Duration> {
        self.textures.is_none().then_some(self.asked_at + PATIENCE)
    }

    pub fn update(&mut self, services: &Services, commands: &mut Commands) {
        if let Some((size, jacket, endpaper)) = commands.poll(&mut self.painting) {
            self.look = jacket.look;
            self.textures = Some(Textures::new(&services.gpu, size, &jacket.image, jacket.spine, &endpaper));
            commands.push(Command::CoverSeen(self.volume, jacket.facts));
        }
        // With a cover that is slow, or a job that has failed, the book can be read in plain cloth.
        if self.patience_ends().is_some_and(|end| end <= services.now() || !self.painting.is_running()) {
            let [red, green, blue] = self.look.cloth;
            let size = JacketSize::new(48, COVER_WIDTH);
            let cloth = RgbaImage::from_pixel(size.pixels().x, size.pixels().y, Rgba([red, green, blue, u8::MAX]));
            self.textures = Some(Textures::new(&services.gpu, size, &cloth, size.spine, &cloth));
        }
    }
}

impl Textures {
    fn new(gpu: &Gpu, size: JacketSize, jacket: &RgbaImage, spine: u32, endpaper: &RgbaImage) -> Self {
        let jacket = gpu.texture(jacket, Sampling::Bent);
        Self {
            patch: Patch::new(UVec2::ZERO, size, spine, jacket.size()),
            jacket_height: size.height as f32 / jacket.size().y as f32,
            jacket,
            endpaper: gpu.texture(endpaper, Sampling::Bent),
        }
    }
}
