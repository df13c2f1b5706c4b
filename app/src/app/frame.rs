//! Puts a frame together from the screens, and draws it if it differs from the last.

use std::error::Error;
use std::time::Instant;

use glam::{Mat4, UVec2, Vec3};
use octavo_reader_fsm::MeterState;

use super::stack::Stack;
use crate::gl::{Target, Texture};
use crate::memory::Full;
use crate::motion::Fade;
use crate::render::{Layer, Node, Pace, Picture, Renderer, Scene, Veil, colour};
use crate::screen::Situation;
use crate::screens::meter::FrameCost;
use crate::services::Services;
use crate::settings::Brightness;
use crate::ui::Painter;

const DISSOLVE_SECONDS: f32 = 0.18;

pub struct Compositor {
    renderer: Renderer,
    /// An earlier frame, fading away.
    dissolving: Option<(Texture, Fade)>,
    /// What the last frame was made from.
    drawn: Option<Fingerprint>,
    /// Whether it has edges that the next would smooth.
    pub is_rough: bool,
    last_pace: Pace,
    pub cost: FrameCost,
    pub frames: u64,
}

/// All that goes into a frame.
pub struct Ingredients<'a> {
    pub services: &'a Services,
    pub stack: &'a mut Stack,
    pub controls: &'a Painter,
    pub situation: Situation<'a>,
}

#[derive(Clone, Copy, PartialEq)]
struct Fingerprint {
    scene: u64,
    pixels: UVec2,
}

impl Compositor {
    pub fn new(services: &Services) -> Result<Self, String> {
        Ok(Self {
            renderer: Renderer::new(&services.gpu, services.viewport().pixels)?,
            dissolving: None,
            drawn: None,
            is_rough: false,
            last_pace: Pace::Still,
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
        let pixels = ingredients.services.viewport().pixels;
        compose(ingredients, self.dissolving.as_ref(), |scene| {
            self.drawn != Some(Fingerprint { scene: scene.fingerprint(), pixels })
        })
    }

    pub fn draw(&mut self, ingredients: Ingredients, pace: Pace) -> Result<(), Box<dyn Error>> {
        let started = Instant::now();
        let Ingredients { services, situation, .. } = ingredients;
        let pixels = services.viewport().pixels;
        if self.renderer.resize(pixels)? {
            self.dissolving = None;
        }
        // The frame that ends a move is shown before any time goes on smoothing.
        let ends_move = std::mem::replace(&mut self.last_pace, pace) == Pace::Moving && pace == Pace::Still;
        let pace = if ends_move { Pace::Moving } else { pace };
        let rendered = compose(ingredients, self.dissolving.as_ref(), |scene| {
            let rendered = self.renderer.render(scene, pace);
            self.drawn = Some(Fingerprint { scene: scene.fingerprint(), pixels });
            rendered
        })??;
        self.is_rough = rendered.is_rough;
        if situation.machine.meter().state() == MeterState::On {
            services.gpu.finish();
        }
        self.cost =
            FrameCost { time: started.elapsed(), draws: rendered.calls, memory: services.memory.borrow().usage() };
        self.frames += 1;
        Ok(())
    }
}

/// Fills a scene in frame memory, and gives it to `finish`.
fn compose<T>(
    Ingredients { services, stack, controls, situation }: Ingredients,
    dissolving: Option<&(Texture, Fade)>,
    finish: impl FnOnce(&mut Scene) -> T,
) -> Result<T, Box<dyn Error>> {
    let Stack { shelf, reader, .. } = stack;
    let between = situation.between;
    let dimness = dimness(situation);
    let in_hand = reader.in_hand(between).filter(|_| situation.has_launched());
    let memory = &mut services.memory.borrow_mut();
    if dimness < 1.0 {
        unless_full(shelf.build(&mut memory.split().1))?;
    }
    let (lasting, mut scratch) = memory.split();
    let built = match in_hand {
        Some(volume) => unless_full(reader.build(shelf.placing(volume, lasting, between), between, &mut scratch))?,
        None => None,
    };

    let mut scene = Scene::new(&mut scratch, colour(situation.settings.room_light()));
    let whole = |layer| Node::new(layer, &services.square, Mat4::IDENTITY);
    if dimness < 1.0 {
        shelf.draw(&mut scene, lasting, between, in_hand);
    }
    match &built {
        Some(built) => reader.draw(&mut scene, built, dimness),
        None if dimness > 0.0 => {
            scene.add(whole(Layer::Room), Veil { tint: colour(situation.settings.room()), opacity: dimness })
        }
        None => {}
    }
    controls.draw(&mut scene, services.viewport());
    if situation.settings.brightness != Brightness::FULL {
        scene
            .add(whole(Layer::Dimmer), Veil { tint: Vec3::ZERO, opacity: 1.0 - situation.settings.brightness.share() });
    }
    if let Some((picture, fade)) = dissolving {
        scene.add(whole(Layer::Dissolve), Picture { opacity: fade.at(between), picture });
    }
    Ok(finish(&mut scene))
}

/// The room is dark until the launch is over.
fn dimness(situation: Situation) -> f32 {
    if situation.has_launched() { situation.dimness } else { 1.0 }
}

/// A mesh that there is no room for is left as it was, or left out.
fn unless_full<T: Default>(built: Result<T, Box<dyn Error>>) -> Result<T, Box<dyn Error>> {
    built.or_else(|error| if error.is::<Full>() { Ok(T::default()) } else { Err(error) })
}
