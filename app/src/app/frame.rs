//! Puts a frame together from the screens, and draws it if it differs from the last.

use std::error::Error;
use std::time::Instant;

use glam::{Mat4, Vec4};
use octavo_reader_fsm::{MeterState, ShelfState};

use super::stack::Stack;
use crate::gl::{Kind, Smoothing, Target, Texture};
use crate::memory::Full;
use crate::motion::Fade;
use crate::render::{Draw, DrawList, Effect, Layer, Model, Renderer, colour};
use crate::screen::Situation;
use crate::screens::meter::FrameCost;
use crate::services::Services;
use crate::settings::Brightness;
use crate::ui::Painter;

const DISSOLVE_SECONDS: f32 = 0.18;

pub struct Compositor {
    renderer: Renderer,
    square: Model,
    /// An earlier frame, fading away.
    dissolving: Option<(Texture, Fade)>,
    /// What the last frame was made from.
    drawn: Option<Fingerprint>,
    pub cost: FrameCost,
    pub frames: u64,
}

/// All that goes into a frame.
pub struct Ingredients<'a> {
    pub services: &'a Services,
    pub stack: &'a mut Stack,
    pub controls: &'a Painter,
    pub situation: Situation<'a>,
    pub moves: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Fingerprint {
    draws: u64,
    smoothing: Smoothing,
    pixels: glam::UVec2,
}

impl Compositor {
    pub fn new(services: &Services) -> Result<Self, String> {
        Ok(Self {
            renderer: Renderer::new(&services.gpu, services.viewport().pixels)?,
            square: Model::square(&services.gpu),
            dissolving: None,
            drawn: None,
            cost: FrameCost::default(),
            frames: 0,
        })
    }

    /// It holds the last frame.
    pub fn target(&self) -> &Target {
        &self.renderer.target
    }

    pub fn dissolve(&mut self) {
        let mut fade = Fade::full();
        fade.aim(false);
        self.dissolving = Some((self.renderer.target.snapshot(), fade));
    }

    pub fn step(&mut self) {
        if let Some((_, fade)) = &mut self.dissolving {
            fade.step(DISSOLVE_SECONDS);
        }
        self.dissolving.take_if(|(_, fade)| !fade.moves());
    }

    pub fn moves(&self) -> bool {
        self.dissolving.is_some()
    }

    /// Whether a frame would look any different from the last. It costs no pixels.
    pub fn would_differ(&self, ingredients: Ingredients) -> Result<bool, Box<dyn Error>> {
        compose(ingredients, &self.square, self.dissolving.as_ref(), |_, fingerprint| Some(fingerprint) != self.drawn)
    }

    pub fn draw(&mut self, ingredients: Ingredients) -> Result<(), Box<dyn Error>> {
        let started = Instant::now();
        let Ingredients { services, situation, .. } = ingredients;
        if self.renderer.resize(services.viewport().pixels)? {
            self.dissolving = None;
        }
        let draws = compose(ingredients, &self.square, self.dissolving.as_ref(), |list, fingerprint| {
            if fingerprint.smoothing == Smoothing::Off && dimness(situation) == 1.0 {
                self.renderer.target.drop_multisampling();
            }
            self.drawn = Some(fingerprint);
            self.renderer.render(list, fingerprint.smoothing)
        })?;
        if situation.machine.meter().state() == MeterState::On {
            services.gpu.finish();
        }
        self.cost = FrameCost { time: started.elapsed(), draws, memory: services.memory.borrow().usage() };
        self.frames += 1;
        Ok(())
    }
}

/// Fills a draw list in frame memory, and gives it to `finish`.
fn compose<T>(
    Ingredients { services, stack, controls, situation, moves }: Ingredients,
    square: &Model,
    dissolving: Option<&(Texture, Fade)>,
    finish: impl FnOnce(DrawList, Fingerprint) -> T,
) -> Result<T, Box<dyn Error>> {
    let Stack { shelf, reader, .. } = stack;
    let viewport = services.viewport();
    let between = situation.between;
    let dimness = dimness(situation);
    let in_hand = reader.in_hand(between).filter(|_| situation.has_launched());
    let memory = &mut services.memory.borrow_mut();
    unless_full(shelf.build(&mut memory.split().1))?;
    let (lasting, mut scratch) = memory.split();
    let built = match in_hand {
        Some(volume) => unless_full(reader.build(shelf.placing(volume, lasting, between), between, &mut scratch))?,
        None => None,
    };

    let mut list = DrawList::new(&mut scratch, colour(situation.settings.room_light()));
    reader.draw(&mut list, built.as_ref(), dimness);
    if dimness < 1.0 {
        shelf.draw(&mut list, lasting, between, in_hand);
    }
    controls.draw(&mut list, viewport);
    if situation.settings.brightness != Brightness::FULL {
        let opacity = [Vec4::X * (1.0 - situation.settings.brightness.share())];
        list.push(Draw::new(Layer::Dimmer, Effect::Veil, square, Mat4::IDENTITY, &opacity));
    }
    if let Some((frame, fade)) = dissolving {
        let opacity = [Vec4::X * fade.at(between)];
        list.push(Draw::new(Layer::Dissolve, Effect::Picture, square, Mat4::IDENTITY, &opacity).with(frame));
    }
    // In software, only a shelf that stands still can afford it. An open book is square on, and smooths its own leaves.
    let is_still_shelf = dimness == 0.0 && !moves && situation.machine.shelf().state() == ShelfState::Idle;
    let smoothing =
        if services.gpu.kind == Kind::Hardware || is_still_shelf { Smoothing::Multisample } else { Smoothing::Off };
    let fingerprint = Fingerprint { draws: list.fingerprint(), smoothing, pixels: viewport.pixels };
    Ok(finish(list, fingerprint))
}

/// The room is dark until the launch is over.
fn dimness(situation: Situation) -> f32 {
    if situation.has_launched() { situation.dimness } else { 1.0 }
}

/// A mesh that there is no room for is left as it was, or left out.
fn unless_full<T: Default>(built: Result<T, Box<dyn Error>>) -> Result<T, Box<dyn Error>> {
    built.or_else(|error| if error.is::<Full>() { Ok(T::default()) } else { Err(error) })
}
