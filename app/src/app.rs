//! The whole program short of a window: it is given input, messages and a clock, and it draws.

use std::error::Error;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{Mat4, Vec4};
use octavo_library_store::Library;
use octavo_reader_fsm::{AppController, AppEvent, AppFSM, AppState, MeterState, PanelEvent, ReaderState, ShelfState};

use octavo_typeset::{Fonts, LabelFace, LabelStyle};

use crate::gl::{Gpu, Kind, Smoothing, Texture};
use crate::input::{Request, Viewport};
use crate::memory::{FrameMemory, Full};
use crate::motion::{Between, Fade, STEP};
use crate::render::{Draw, DrawList, Effect, Layer, Model, Renderer};
use crate::routing::Router;
use crate::screens::Screens;
use crate::services::Services;
use crate::settings;
use crate::ui::Controls;
use crate::work::{Message, Work};

const FRAME_MEMORY: usize = 8 << 20;
/// After a stall, motion goes on from where it was rather than racing to catch up.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const DISSOLVE_SECONDS: f32 = 0.18;
/// How long the first sight of the shelf waits for the jackets of its books.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct App {
    pub services: Rc<Services>,
    pub machine: AppFSM,
    pub screens: Screens,
    pub router: Router,
    pub controls: Controls,
    pub renderer: Renderer,
    square: Model,
    /// An earlier frame, fading away.
    dissolving: Option<(Texture, Fade)>,
    /// The time that has passed since the last step.
    unstepped: Duration,
    /// Whether anything has changed since the last frame.
    stale: bool,
    controls_move: bool,
    pub frames: u64,
}

/// Call it before a context is made, so that the faces load on the core that would be idle.
pub fn load_fonts() -> Arc<Fonts> {
    let fonts = Arc::new(Fonts::new());
    let loading = fonts.clone();
    std::thread::spawn(move || {
        let style = |face| LabelStyle { face, size: 10.0, min_size: 10.0, max_width: 20, max_lines: 1 };
        ([LabelFace::Regular, LabelFace::Italic].map(|face| loading.label("a", &style(face))), loading.families())
    });
    fonts
}

impl App {
    pub fn new(
        gpu: Gpu,
        library: Library,
        viewport: Viewport,
        given: Vec<PathBuf>,
        work: Work,
        fonts: Arc<Fonts>,
    ) -> Result<Self, Box<dyn Error>> {
        let loaded = settings::load(&library.folders().config);
        let services = Rc::new(Services {
            library,
            fonts,
            work,
            gpu,
            memory: FrameMemory::new(FRAME_MEMORY).into(),
            viewport: viewport.into(),
            settings: loaded.clone().unwrap_or_default().into(),
            now: Default::default(),
            outbox: Default::default(),
        });
        for complaint in loaded.err() {
            services.notify(complaint);
        }
        let mut app = Self {
            machine: AppFSM::new(),
            screens: Screens::new(&services, given)?,
            router: Router::default(),
            controls: Controls::new(&services),
            renderer: Renderer::new(&services.gpu, viewport.pixels)?,
            square: Model::square(&services.gpu),
            dissolving: None,

            unstepped: Duration::ZERO,
            stale: true,
            controls_move: false,
            frames: 0,
            services,
        };
        app.machine.start(&mut app.screens);
        app.keep_up();
        Ok(app)
    }

    pub fn receive(&mut self, messages: Vec<Message>) {
        let screens = &mut self.screens;
        for message in messages {
            match message {
                Message::Shelf(message) => {
                    screens.shelf.receive(message);
                    self.stale |= screens.reader.dimness(Between(1.0)) < 1.0;
                }
                Message::Reader(message) => screens.reader.receive(message),
                Message::Import(message) => {
                    for book in screens.importing.receive(message) {
                        screens.arrive(book);
                    }
                }
                Message::Listing(listing) => {
                    screens.chooser.receive(listing, &mut screens.importing);
                    self.services.refresh_controls();
                }
                Message::Picture(drawn) => self.controls.receive(drawn),
                Message::Notice(message) => self.services.notify(message),
                Message::Reply(deed) => {
                    deed(screens);
                    self.services.refresh_controls();
                }
                Message::Aside(deed) => deed(screens),
            }
        }
        self.keep_up();
    }

    pub fn now(&self) -> Duration {
        self.services.now.get()
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.services.now.update(|now| now + elapsed);
        self.unstepped = if self.moves() { self.unstepped + elapsed.min(LONGEST_FRAME) } else { Duration::ZERO };
        self.expire_timers();
        if std::mem::take(&mut self.controls_move) {
            self.services.refresh_controls();
        }
        while self.unstepped >= STEP {
            self.unstepped -= STEP;
            self.screens.step(&self.machine);
            for (_, fade) in self.dissolving.iter_mut() {
                fade.step(DISSOLVE_SECONDS);
            }
            self.dissolving.take_if(|(_, fade)| !fade.moves());
            self.stale = true;
            self.let_machines_run();
        }
        self.keep_up();
    }

    /// Runs the machines and the controls until neither has more to say.
    pub fn keep_up(&mut self) {
        self.let_machines_run();
        while std::mem::take(&mut self.services.outbox.borrow_mut().stale_controls) {
            let between = self.between();
            self.controls_move =
                self.controls.run(self.now(), |ui, kit| self.screens.controls(ui, kit, &self.machine, between));
            self.stale = true;
            self.let_machines_run();
        }
    }

    fn let_machines_run(&mut self) {
        loop {
            while let Some(event) = self.screens.raised() {
                let before = self.states();
                self.machine.handle(&mut self.screens, event);
                self.stale = true;
                if self.states() != before {
                    self.services.refresh_controls();
                }
            }
            let deed = self.services.outbox.borrow_mut().deeds.pop_front();
            if let Some(deed) = deed {
                deed(&mut self.screens);
                self.services.refresh_controls();
                continue;
            }
            self.screens.keep_up(&self.machine);
            let is_stocked = self.screens.shelf.is_ready() && !self.screens.importing.awaits_one();
            if self.machine.state() == AppState::Launching
                && is_stocked
                && (!self.screens.shelf.awaits_art() || self.now() >= PATIENCE)
            {
                self.services.raise(AppEvent::Stocked);
            }
            let outbox = &mut *self.services.outbox.borrow_mut();
            outbox.stale_controls |= !outbox.notices.is_empty();
            for notice in outbox.notices.drain(..) {
                self.screens.notices.post(notice);
            }
            for offer in outbox.offer.take() {
                self.screens.notices.offer = Some(offer);
            }
            if std::mem::take(&mut outbox.dissolve) {
                let mut fade = Fade::full();
                fade.aim(false);
                self.dissolving = Some((self.renderer.target.snapshot(), fade));
            }
            if outbox.events.is_empty() {
                return;
            }
        }
    }

    /// The states that the controls depend on.
    fn states(&self) -> impl PartialEq + use<> {
        let machine = &self.machine;
        let buttons = machine.book_ui_buttons().state();
        // The page number and the text for screen readers change when leaves have settled, and not during a drag.
        let is_settling = machine.reader().state() == ReaderState::Settling;
        let overlays = (machine.notice().state(), machine.meter().state(), machine.panel().state(), buttons);
        let shelf = [ShelfState::Idle, ShelfState::Carrying].map(|state| machine.shelf().state() == state);
        (machine.state(), shelf, machine.desk().state(), machine.selection().state(), is_settling, overlays)
    }

    pub fn moves(&self) -> bool {
        self.screens.moves(&self.machine) || self.dissolving.is_some() || self.controls_move
    }

    pub fn has_launched(&self) -> bool {
        !matches!(self.machine.state(), AppState::Launching | AppState::Resuming)
    }

    pub fn wants_frame(&self) -> bool {
        self.stale || self.moves()
    }

    pub fn between(&self) -> Between {
        Between(self.unstepped.div_duration_f32(STEP))
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.services.outbox.borrow_mut().requests)
    }

    pub fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        let started = Instant::now();
        let is_metered = self.machine.meter().state() == MeterState::On;
        if is_metered {
            self.services.refresh_controls();
            self.keep_up();
        }
        let viewport = self.services.viewport.get();
        let between = self.between();
        let moves = self.moves();
        if self.renderer.resize(viewport.pixels)? {
            self.dissolving = None;
        }
        let is_dark = !self.has_launched();
        let Screens { shelf, reader, meter, .. } = &mut self.screens;
        let (in_hand, dimness) = if is_dark { (None, 1.0) } else { (reader.in_hand(between), reader.dimness(between)) };
        let memory = &mut self.services.memory.borrow_mut();
        unless_full(shelf.furnish(&mut memory.split().1))?;
        let (lasting, mut scratch) = memory.split();
        let build = |volume| reader.build(shelf.placing(volume, lasting, between), between, &mut scratch);
        let built = unless_full(in_hand.map_or(Ok(None), build))?;

        let mut list = DrawList::new(&mut scratch);
        reader.draw(&mut list, built.as_ref(), dimness);
        if dimness < 1.0 {
            shelf.draw(&mut list, lasting, between, in_hand);
        }
        self.controls.painter.draw(&mut list, viewport);
        if let Some((frame, fade)) = &self.dissolving {
            list.push(
                Draw::new(
                    Layer::Dissolve,
                    Effect::Picture,
                    &self.square,
                    Mat4::IDENTITY,
                    &[Vec4::X * fade.at(between)],
                )
                .with(frame),
            );
        }
        // In software, only a shelf that stands still can afford it. An open book is square on, and smooths its own leaves.
        let is_still_shelf = dimness == 0.0 && !moves && self.machine.shelf().state() == ShelfState::Idle;
        let smoothing = if self.services.gpu.kind == Kind::Hardware || is_still_shelf {
            Smoothing::Multisample
        } else {
            Smoothing::Off
        };
        if smoothing == Smoothing::Off && dimness == 1.0 {
            self.renderer.target.drop_multisampling();
        }
        meter.draws = self.renderer.render(list, smoothing);
        if is_metered {
            self.services.gpu.finish();
        }
        meter.time = started.elapsed();
        meter.memory = memory.usage();
        self.stale = false;
        self.frames = self.frames + 1;
        Ok(())
    }

    /// Returns once the reader's place has been written down, or is in the queue of writes, which is emptied when the app is dropped.
    pub fn quit(&mut self) {
        self.screens.importing.cancel();
        // This saves a note that is being written.
        self.services.raise(AppEvent::Panel(PanelEvent::Dismiss));
        self.let_machines_run();
        while self.screens.reader.wind_down() && !self.services.work.is_idle() {
            self.receive(self.services.work.finish());
        }
    }
}

/// A mesh that there is no room for is left as it was, or left out.
fn unless_full<T: Default>(built: Result<T, Box<dyn Error>>) -> Result<T, Box<dyn Error>> {
    built.or_else(|error| if error.is::<Full>() { Ok(T::default()) } else { Err(error) })
}
