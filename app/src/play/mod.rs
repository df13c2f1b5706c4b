//! Runs the real app off screen, on a virtual clock.

mod script;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::accesskit::Role;
use image::RgbaImage;
use octavo_library_store::{Folders, Library};
use octavo_reader_fsm::{AppEvent, AppState};
use script::Step;
use serde_json::{Map, Value, json};

use crate::app::App;
use crate::input::{Input, Request, Viewport};
use crate::motion::STEP;
use crate::render::Bare;
use crate::work::Work;

const FRAME: Duration = STEP.saturating_mul(2);
/// Nothing in the app moves for this many frames on end.
const RESTLESS: usize = 36_000;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub struct Player {
    app: App,
    stalled: bool,
    /// Tests of behaviour alone draw few of their frames.
    pub draw_one_in: u64,
    ticks: u64,
    /// A script has a clipboard of its own, and opens nothing outside.
    clipboard: String,
    opened: Option<String>,
}

impl Player {
    pub fn new(library: Library, given: Vec<PathBuf>) -> Outcome<Self> {
        let fonts = crate::app::load_fonts();
        let mut app = App::new(crate::gl::headless()?, library, Viewport::AT_START, given, Work::new(|| ())?, fonts)?;
        app.draw()?;
        Ok(Self { app, stalled: false, draw_one_in: 1, ticks: 0, clipboard: String::new(), opened: None })
    }

    pub fn within(folder: &Path) -> Outcome<Self> {
        Self::new(Library::open(&Folders::within(folder))?, Vec::new())
    }

    /// Checks every line before it runs any. `print` gets the output of each `state`. Errors start with the line's number.
    pub fn play(&mut self, script: &str, mut print: impl FnMut(Value) -> std::io::Result<()>) -> Outcome {
        let parse = |(number, line)| {
            script::parse(line).map(|step| Some((number, step?))).map_err(|cause| format!("{number}: {cause}"))
        };
        let lines = script.lines().flat_map(|line| line.split('\r'));
        for (number, step) in
            (1..).zip(lines).filter_map(|line| parse(line).transpose()).collect::<Result<Vec<_>, _>>()?
        {
            if let Some(state) = self.perform(step).map_err(|cause| format!("{number}: {cause}"))? {
                print(state)?;
            }
        }
        Ok(())
    }

    fn perform(&mut self, step: Step) -> Outcome<Option<Value>> {
        self.stalled = matches!(step, Step::Stall) || self.stalled && !matches!(step, Step::Settle);
        self.catch_up();
        match step {
            Step::Input(inputs) => inputs.into_iter().for_each(|input| self.input(input)),
            Step::Activate(name) => self.activate(&name)?,
            Step::Wait(time) => self.wait(time)?,
            Step::Settle => self.settle()?,
            Step::Shot(path) => {
                let shot = image::DynamicImage::from(self.shot()?).into_rgb8();
                shot.save_with_format(&path, image::ImageFormat::Png)
                    .map_err(|cause| format!("{}: {cause}", path.display()))?;
            }
            Step::State => return Ok(Some(self.state())),
            Step::Stall => {}
            Step::Deliver => self.deliver(),
        }
        self.answer();
        Ok(None)
    }

    fn input(&mut self, input: Input) {
        self.app.input(input);
        self.answer();
    }

    fn answer(&mut self) {
        for request in self.app.take_requests() {
            match request {
                Request::FullScreen(full) => self.app.input(Input::FullScreen(full)),
                Request::PickFiles(wanted) => self.app.input(Input::NoFileDialog(wanted)),
                Request::Copy(text) => self.clipboard = text,
                Request::Paste => self.app.input(Input::Paste(self.clipboard.clone())),
                Request::Open(address) => self.opened = Some(address.display().to_string()),
                // The end of the script is its quit.
                Request::Quit => {}
            }
        }
    }

    fn activate(&mut self, name: &str) -> Outcome {
        let request = self.app.controls.on_offer().find(|(label, _)| *label == name).map(|(_, request)| request);
        // A book that is scrolled out of view, or is on its way back, can be asked for all the same.
        let volume = self
            .app
            .screens
            .shelf
            .titled(name)
            .filter(|_| matches!(self.app.machine.state(), AppState::Shelf | AppState::Closing));
        match (request, volume) {
            (Some(request), _) => self.input(Input::Access(request)),
            (None, Some(volume)) => self.app.services.raise(AppEvent::Open(volume)),
            (None, None) => return Err(format!("there is no control named {name:?}").into()),
        }
        self.app.keep_up();
        Ok(())
    }

    fn deliver(&mut self) {
        self.app.receive(self.app.services.work.finish());
        self.answer();
    }

    fn catch_up(&mut self) {
        while !self.stalled && !self.app.services.work.is_idle() {
            self.deliver();
        }
    }

    fn wait(&mut self, mut time: Duration) -> Outcome {
        while !time.is_zero() {
            // A last few nanoseconds of rounding are not worth a frame of their own.
            let part = if time < FRAME + Duration::from_micros(50) { time } else { FRAME };
            self.frame(part)?;
            time -= part;
        }
        Ok(())
    }

    fn settle(&mut self) -> Outcome {
        for _ in 0..RESTLESS {
            if !self.app.moves() && self.app.router.deadline().is_none() {
                return self.draw_if_wanted();
            }
            self.frame(FRAME)?;
        }
        Err("the app does not come to rest".into())
    }

    fn frame(&mut self, time: Duration) -> Outcome {
        self.app.advance(time);
        self.catch_up();
        self.draw_if_wanted()
    }

    fn draw_if_wanted(&mut self) -> Outcome {
        self.ticks += 1;
        if self.app.wants_frame() && self.ticks.is_multiple_of(self.draw_one_in) {
            self.app.draw()?;
            // With no window to wait for, a driver would queue frames without end.
            self.app.services.gpu.finish();
        }
        Ok(())
    }

    pub fn shot(&mut self) -> Outcome<RgbaImage> {
        if self.app.wants_frame() {
            self.app.draw()?;
        }
        Ok(self.app.renderer.target.read())
    }

    pub fn state(&self) -> Value {
        let App { machine, screens, controls, frames, .. } = &self.app;
        let screen = match machine.state() {
            AppState::Launching | AppState::Shelf | AppState::Chooser | AppState::Closing => "shelf",
            AppState::Resuming | AppState::Opening | AppState::Reader => "reader",
            AppState::ShelfSettings | AppState::ReaderSettings => "settings",
            AppState::Info | AppState::ReaderInfo => "info",
        };
        let mut machines = Map::new();
        self.visit(|name, state, _, _| _ = machines.insert(name.into(), state.into()));
        let showing = screens.reader.showing();
        let labels =
            controls.tree().into_iter().flat_map(|tree| &tree.nodes).filter(|(_, node)| node.role() == Role::Label);
        let mut labels: Vec<_> =
            labels.filter_map(|(_, node)| node.value()).filter(|label| *label != showing.text).collect();
        labels.sort();
        let mut state = json!({
            "screen": screen,
            "machines": machines,
            "buttons_opacity": screens.reader.buttons.opacity.at(self.app.between()),
            "book": screens.reader.book().map(|(_, id, _)| id),
            "page": showing.page,
            "pages": showing.pages,
            "text": showing.text,
            "page_rects": showing.rects,
            "controls": controls.on_offer().map(|(name, _)| name).collect::<Vec<_>>(),
            "frames": frames,
            "notices": screens.notices.unread,
            "full_screen": screens.full_screen,
            "labels": labels,
            "shelved": screens.shelf.titles().count(),
            "first_titles": screens.shelf.titles().take(12).collect::<Vec<_>>(),
            "clipboard": self.clipboard,
            "opened": self.opened,
        });
        for (key, value) in screens.reader.describe_tools().as_object().into_iter().flatten() {
            state[key] = value.clone();
        }
        state
    }

    /// Shows `see` each machine's name, state and rows, and which rows it has taken.
    pub fn visit(&self, mut see: impl FnMut(&'static str, &'static str, &[&'static str], &[bool])) {
        self.app.machine.visit(&mut see);
        self.app.router.gestures.visit(&mut see);
        self.app.router.wheels.visit(&mut see);
    }

    /// One frame as the window would run it, with the pointer moved first, drawn to the end.
    pub fn finished_frame(&mut self, pointer: Option<[f32; 2]>) -> Outcome {
        for at in pointer {
            self.app.input(Input::Move(at.into()));
        }
        self.app.advance(FRAME);
        self.app.draw()?;
        self.app.services.gpu.finish();
        Ok(())
    }

    pub fn gl_objects(&self) -> usize {
        self.app.services.gpu.count_objects()
    }

    /// Call it before the first step.
    pub fn shrink_frame_memory(&mut self, bytes: usize) {
        self.app.services.memory.replace(crate::memory::FrameMemory::new(bytes));
    }

    /// Draws the bare frame that benchmarks compare with.
    pub fn bare_frame(&self) -> Outcome<impl FnMut() + use<>> {
        let mut bare = Bare::new(&self.app.services.gpu, self.app.services.viewport.get().pixels)?;
        Ok(move || bare.draw())
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.app.quit();
    }
}
