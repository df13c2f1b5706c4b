//! Input to gestures, and gestures to the events of the machines.

use std::path::PathBuf;

use egui::{Event, Modifiers, PointerButton};
use glam::{UVec2, Vec2};
use octavo_geometry::Side;
use octavo_reader_fsm::*;

use crate::app::App;
use crate::gesture::{Gesture, Pointer};
use crate::input::{Cursor, Device, Input, Viewport, Wanted};
use crate::screens::has_sheet;
use crate::strings::say;
use crate::wheel::Wheel;

/// In logical pixels: how far a notch scrolls, and how far a drag that holds no leaf must go to turn one.
const NOTCH: f32 = 110.0;
const SWIPE: f32 = 60.0;

#[derive(Default)]
pub struct Router {
    pub gestures: GestureFSM,
    pointer: Pointer,
    pub wheels: WheelFSM,
    wheel: Wheel,
    /// Whether egui believes that the pointer is in its window.
    egui_has_pointer: bool,
    held: Modifiers,
    pub cursor: Cursor,
}

/// Who gets the input that no control takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Front {
    Shelf,
    Book,
    Panel,
    Nothing,
}

impl Router {
    /// When a timer next runs out.
    pub fn deadline(&self) -> Option<std::time::Duration> {
        [self.pointer.deadline, self.wheel.deadline].into_iter().flatten().min()
    }
}

impl App {
    pub fn input(&mut self, input: Input) {
        let viewport = self.services.viewport.get();
        let point = |at: Vec2| Point((at / viewport.scale).into());
        match input {
            Input::Resize(pixels) if pixels.min_element() > 0 => self.reshape(Viewport { pixels, ..viewport }),
            Input::Resize(_) => {}
            Input::Scale(scale) => self.reshape(Viewport { scale, ..viewport }),
            Input::FullScreen(full) => self.screens.full_screen = full,
            Input::Focus => self.gesture(GestureEvent::Focus),
            Input::Blur => {
                self.router.held = Modifiers::NONE;
                self.raise(AppEvent::Panel(PanelEvent::Unpeek));
                self.gesture(GestureEvent::Blur);
            }
            Input::Down(at, device) => {
                self.router.pointer.on_control = self.controls.covers(point(at));
                self.router.pointer.device = device;
                if !self.router.pointer.on_control {
                    self.leave_controls();
                }
                self.gesture(GestureEvent::Down(point(at)));
            }
            Input::Menu(at) => self.right_click(point(at)),
            Input::Move(at) => self.gesture(GestureEvent::Move(point(at))),
            Input::Up => self.gesture(GestureEvent::Up),
            Input::Leave => self.hover(Point([-1.0; 2])),
            Input::Cancel => self.gesture(GestureEvent::Cancel),
            Input::Scroll(by) => self.scroll(by / viewport.scale, WheelEvent::Swipe),
            Input::Wheel(notches) => (0..notches.abs().max_element() as u32).for_each(|_| {
                self.scroll(notches / notches.abs().max_element() * NOTCH, WheelEvent::Notch);
            }),
            Input::Key(key, modifiers, stroke) => self.key(key, modifiers, stroke),
            Input::Hold(modifiers) => self.router.held = modifiers,
            Input::Text(text) => self.text(text, Event::Text),
            Input::Paste(text) => self.text(text, Event::Paste),
            Input::Drop(paths) => self.take_files(paths),
            Input::Access(request) => self.controls.send(Event::AccessKitActionRequest(request)),
            Input::NoFileDialog(Wanted::Books) => self.raise(AppEvent::Add),
            Input::NoFileDialog(Wanted::Notes) => self.services.notify(say!("drop-notes")),
        }
        self.keep_up();
    }

    pub fn expire_timers(&mut self) {
        let router = &mut self.router;
        let now = self.services.now.get();
        router.pointer.now = now;
        router.wheel.now = now;
        if router.wheel.deadline.take_if(|deadline| *deadline <= now).is_some() {
            router.wheels.handle(&mut router.wheel, WheelEvent::Timeout);
        }
        if router.pointer.deadline.take_if(|deadline| *deadline <= now).is_some() {
            self.gesture(GestureEvent::Timeout);
        }
    }

    pub fn raise(&self, event: AppEvent) {
        self.services.raise(event);
    }

    pub fn front(&self) -> Front {
        match self.machine.state() {
            state if has_sheet(state) || self.machine.panel().state() != PanelState::Hidden => Front::Panel,
            AppState::Shelf if self.machine.desk().state() != DeskState::Clear => Front::Panel,
            AppState::Shelf => Front::Shelf,
            AppState::Resuming | AppState::Opening | AppState::Reader => Front::Book,
            _ => Front::Nothing,
        }
    }

    fn reshape(&mut self, viewport: Viewport) {
        let pixels = viewport.pixels.min(UVec2::splat(self.services.gpu.largest_texture()));
        let viewport = Viewport { pixels, scale: viewport.scale.clamp(0.25, 8.0) };
        if self.services.viewport.replace(viewport) != viewport {
            // What the pointer held is no longer where it was.
            self.gesture(GestureEvent::Cancel);
            self.screens.shelf.fit_window();
            self.services.refresh_controls();
        }
    }

    /// Notes that are dropped on an open book are for that book.
    fn take_files(&mut self, mut paths: Vec<PathBuf>) {
        let is_notes = |path: &mut PathBuf| {
            path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("json") || kind == "calibre_highlights")
        };
        if self.screens.reader.book().is_some() {
            for path in paths.extract_if(.., is_notes) {
                self.screens.reader.import_marks(path);
            }
        }
        if !paths.is_empty() {
            self.screens.importing.start(paths);
        }
    }

    pub fn gesture(&mut self, event: GestureEvent) {
        self.router.gestures.handle(&mut self.router.pointer, event);
        let Some(gesture) = self.router.pointer.recognised.take() else { return };
        let shelf = AppEvent::Shelf;
        let reader = AppEvent::Reader;
        let selection = AppEvent::Selection;
        match gesture {
            Gesture::Hover(at) => self.hover(at),
            Gesture::Tap(at, number) => self.tap(at, number),
            Gesture::LongPress(at) => self.long_press(at),
            Gesture::Grab(grip) => self.grab(grip, false),
            Gesture::Carry(grip) => self.grab(grip, true),
            Gesture::Drag(at) => {
                for event in
                    [shelf(ShelfEvent::Drag(at)), reader(ReaderEvent::Drag(at)), selection(SelectionEvent::Drag(at))]
                {
                    self.raise(event);
                }
            }
            Gesture::Release(grip, velocity) => self.release(grip, velocity),
            Gesture::CancelDrag => {
                for event in
                    [shelf(ShelfEvent::Interrupt), reader(ReaderEvent::Interrupt), selection(SelectionEvent::Release)]
                {
                    self.raise(event);
                }
            }
            Gesture::PressControl(at) => self.press_control(at, true),
            Gesture::ReleaseControl(at) => {
                self.press_control(at, false);
                if self.router.pointer.device == Device::Finger {
                    self.keep_up();
                    self.leave_controls();
                }
            }
            Gesture::LeaveControl => self.press_control(Point([-1e4; 2]), false),
        }
    }

    fn press_control(&mut self, Point(at): Point, pressed: bool) {
        self.router.egui_has_pointer = true;
        self.controls.send(Event::PointerMoved(at.into()));
        self.controls.send(Event::PointerButton {
            pos: at.into(),
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    fn leave_controls(&mut self) {
        if std::mem::take(&mut self.router.egui_has_pointer) {
            self.controls.send(Event::PointerGone);
        }
    }

    fn hover(&mut self, at: Point) {
        let on_control = self.controls.covers(at) || self.router.gestures.state() == GestureState::Operating;
        if on_control {
            self.router.egui_has_pointer = true;
            self.controls.send(Event::PointerMoved(at.0.into()));
        } else {
            self.leave_controls();
        }
        let at = Some(at).filter(|_| !on_control);
        self.router.cursor = match self.front() {
            Front::Shelf => {
                let volume = at.and_then(|at| self.screens.shelf.book_at(at));
                self.screens.shelf.choose(volume);
                volume.map_or(Cursor::Arrow, |_| Cursor::Hand)
            }
            Front::Book => self.screens.reader.hover(at),
            Front::Panel | Front::Nothing => Cursor::Arrow,
        };
    }

    fn tap(&mut self, at: Point, number: u32) {
        self.controls.drop_focus();
        let held = self.router.held;
        let selection = self.machine.selection().state();
        match self.front() {
            _ if self.machine.notice().state() == NoticeState::Showing => {
                self.raise(AppEvent::Notice(NoticeEvent::Dismiss))
            }
            Front::Shelf => match self.screens.shelf.book_at(at) {
                Some(volume) if held.shift => self.screens.shelf.select_through(volume),
                Some(volume) if held.command || self.screens.shelf.is_selecting() => self.screens.shelf.toggle(volume),
                Some(volume) => self.raise(AppEvent::Open(volume)),
                None => {}
            },
            // The second click of a double click on the shelf comes before the book has begun to open.
            Front::Book if self.screens.reader.is_shut() => {}
            Front::Book if held.shift && selection == SelectionState::Selected => {
                for event in [SelectionEvent::Extend(at), SelectionEvent::Release] {
                    self.raise(AppEvent::Selection(event));
                }
            }
            Front::Book => self.screens.reader.tap(at, number, self.router.pointer.device, selection),
            Front::Panel | Front::Nothing => {}
        }
    }

    fn long_press(&mut self, at: Point) {
        match self.front() {
            // A finger cannot hover, so this is also how it looks at a book without opening it.
            Front::Shelf => {
                let is_finger = self.router.pointer.device == Device::Finger;
                let volume = self.screens.shelf.book_at(at);
                self.screens.shelf.choose(volume);
                for volume in volume.filter(|_| is_finger) {
                    self.screens.shelf.select_through(volume);
                }
            }
            Front::Book => self.screens.reader.long_press(at),
            Front::Panel | Front::Nothing => {}
        }
    }

    fn right_click(&mut self, at: Point) {
        match self.front() {
            _ if self.controls.covers(at) || self.router.gestures.state() != GestureState::Idle => {}
            Front::Shelf => self
                .screens
                .shelf
                .book_at(at)
                .into_iter()
                .for_each(|volume| self.raise(AppEvent::Desk(DeskEvent::Inspect(volume)))),
            Front::Book if self.machine.state() == AppState::Reader => self.screens.reader.right_click(at),
            Front::Book | Front::Panel | Front::Nothing => {}
        }
    }

    /// On the shelf, a book comes away if it was held first, or if a mouse pulls it sideways. Any other drag scrolls.
    fn grab(&mut self, grip: Grip, was_held: bool) {
        let device = self.router.pointer.device;
        let across = (Vec2::from(grip.to.0) - Vec2::from(grip.from.0)).abs();
        match self.front() {
            Front::Shelf => {
                let pulls = was_held || device == Device::Mouse && across.x > across.y;
                let lifts = pulls && self.screens.shelf.book_at(grip.from).is_some();
                self.raise(AppEvent::Shelf(if lifts {
                    ShelfEvent::Lift(grip.from)
                } else {
                    ShelfEvent::Grab(grip.from)
                }));
                self.raise(AppEvent::Shelf(ShelfEvent::Drag(grip.to)));
            }
            Front::Book => self.screens.reader.grab(grip, device, was_held),
            Front::Panel | Front::Nothing => {}
        }
    }

    fn release(&self, grip: Grip, velocity: Velocity) {
        self.raise(AppEvent::Shelf(ShelfEvent::Release(velocity)));
        let across = Vec2::from(grip.to.0) - Vec2::from(grip.from.0);
        if self.machine.selection().state() == SelectionState::Selecting {
            self.raise(AppEvent::Selection(SelectionEvent::Release));
        } else if self.machine.reader().state() == ReaderState::Dragging {
            self.raise(AppEvent::Reader(ReaderEvent::Release(velocity)));
        } else if self.front() == Front::Book && across.x.abs() > SWIPE.max(across.y.abs()) {
            self.raise(AppEvent::Reader(ReaderEvent::Turn(self.screens.reader.way_of(grip))));
        }
    }

    fn scroll(&mut self, by: Vec2, event: fn(Way) -> WheelEvent) {
        let is_on_notice = self.router.egui_has_pointer && self.machine.notice().state() == NoticeState::Showing;
        match if is_on_notice { Front::Panel } else { self.front() } {
            Front::Panel => self.controls.send(Event::MouseWheel {
                unit: egui::MouseWheelUnit::Point,
                delta: (-by).to_array().into(),
                phase: egui::TouchPhase::Move,
                source: egui::MouseWheelSource::Unknown,
                modifiers: Modifiers::NONE,
            }),
            Front::Shelf | Front::Book if self.router.held.command && by.y != 0.0 => {
                self.router
                    .wheels
                    .handle(&mut self.router.wheel, event(if by.y < 0.0 { Way::Forward } else { Way::Back }));
                for way in self.router.wheel.recognised.take() {
                    self.enlarge(if way == Way::Forward { 1 } else { -1 });
                }
            }
            Front::Shelf => {
                self.screens.shelf.choose(None);
                self.raise(AppEvent::Shelf(ShelfEvent::Scroll(Distance(by.y))));
            }
            Front::Book if by != Vec2::ZERO && self.machine.reader().state() != ReaderState::Dragging => {
                let sideways = self.screens.reader.way_at(if by.x > 0.0 { Side::Right } else { Side::Left });
                let way = if by.x.abs() > by.y.abs() {
                    sideways
                } else if by.y > 0.0 {
                    Way::Forward
                } else {
                    Way::Back
                };
                self.router.wheels.handle(&mut self.router.wheel, event(way));
                for way in self.router.wheel.recognised.take() {
                    self.raise(AppEvent::Reader(ReaderEvent::Turn(way)));
                }
            }
            Front::Book | Front::Nothing => {}
        }
    }
}
