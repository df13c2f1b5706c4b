//! The screens side by side, and the actions of `app.fsm`, which pass a book from one to another.

use std::path::PathBuf;
use std::rc::Rc;

use egui::Ui;
use octavo_reader_fsm::*;

use crate::chooser::Chooser;
use crate::importing::{Arrival, Importing};
use crate::input::Request;
use crate::meter::Meter;
use crate::motion::{Between, Fade};
use crate::notice::Notices;
use crate::reader::Reader;
use crate::services::Services;
use crate::settings::{self, Choices, Scope, Settings};
use crate::shelf::{self, Shelf};
use crate::ui::{self, Kit};
use crate::{info, work};

pub struct Screens {
    pub services: Rc<Services>,
    pub shelf: Shelf,
    pub reader: Reader,
    pub chooser: Chooser,
    pub importing: Importing,
    pub notices: Notices,
    pub meter: Meter,
    /// As the window last reported it.
    pub full_screen: bool,
    /// A book to open as soon as the shelf is in front.
    next: Option<Volume>,
    /// How far the settings, info and chooser sheets have faded in.
    sheets: [Fade; 3],
    /// The installed typefaces, once the settings have been opened.
    families: Vec<String>,
}

/// The states in which each of the sheets is up.
const SHEETS: [&[AppState]; 3] = [
    &[AppState::ShelfSettings, AppState::ReaderSettings],
    &[AppState::Info, AppState::ReaderInfo],
    &[AppState::Chooser],
];

pub fn has_sheet(state: AppState) -> bool {
    SHEETS.iter().any(|states| states.contains(&state))
}

impl Screens {
    /// `given` is what the command line named. It is imported once the catalogue has been read.
    pub fn new(services: &Rc<Services>, given: Vec<PathBuf>) -> Result<Self, octavo_geometry::Error> {
        services.ask(
            |library| (library.install_guide(crate::GUIDE), shelf::read_catalogue(library), library.left_open()),
            |screens, (guide, entries, left_open)| {
                let _the_shelf_does_without = guide.map_err(|cause| screens.services.notify(cause));
                let entries = entries.map_err(|cause| screens.services.notify(cause)).unwrap_or_default();
                screens.shelf.restock(entries, Default::default());
                match left_open.and_then(|id| screens.shelf.stock.find(id)) {
                    _ if !given.is_empty() => screens.importing.start(given),
                    Some(volume) => screens.services.raise(AppEvent::Open(volume)),
                    None => {}
                }
            },
        );
        Ok(Self {
            services: services.clone(),
            shelf: Shelf::new(services),
            reader: Reader::new(services)?,
            chooser: Chooser::new(services),
            importing: Importing::new(services),
            notices: Notices::default(),
            meter: Meter::default(),
            full_screen: false,
            next: None,
            sheets: Default::default(),
            families: Vec::new(),
        })
    }

    pub fn arrive(&mut self, Arrival { book, is_alone }: Arrival) {
        let volume = self.shelf.add(book);
        if is_alone {
            self.services.raise(AppEvent::Open(volume));
        } else {
            self.shelf.newest = Some(volume);
        }
    }

    /// Every change of a setting comes through here. Those of the page go to the open book if it has its own.
    pub fn change(&mut self, mut settings: Settings) {
        if self.reader.scope() == Some(Scope::ThisBook) {
            self.reader.override_settings(Some(settings));
            settings = settings.with_pages_of(self.services.settings.get());
        }
        let old = self.services.settings.replace(settings);
        self.shelf.follow(old);
        if settings != old {
            let folder = self.services.library.folders().config.clone();
            self.services.work.write(move || settings::save(&folder, settings).err().map(work::Message::Notice));
        }
        self.services.refresh_controls();
    }

    /// Brings the screens into line with the machines, and tells the machines what has come to an end.
    pub fn keep_up(&mut self, machine: &AppFSM) {
        let state = machine.state();
        for (volume, dye) in self.reader.dye() {
            self.shelf.dress(volume, dye);
        }
        self.shelf.keep_up(state == AppState::Shelf && machine.shelf().state() == ShelfState::Idle);
        self.shelf.desk.veil.aim(Some(machine.desk().state()).filter(|card| *card != DeskState::Clear));
        // A book that is waited for gets the machine to itself.
        if state != AppState::Resuming && !(state == AppState::Launching && self.importing.awaits_one()) {
            self.shelf.fetch_art(state == AppState::Closing || self.reader.dimness(Between(1.0)) < 1.0);
        }
        if self.shelf.is_done(machine.shelf().state()) {
            self.services.raise(AppEvent::Shelf(ShelfEvent::Done));
        }
        for next in self.next.take_if(|_| state == AppState::Shelf) {
            self.services.raise(AppEvent::Open(next));
        }
        self.reader.aim(machine);
        self.reader.keep_up(machine);
        self.notices.opacity.aim(machine.notice().state() == NoticeState::Showing);
        for (fade, states) in self.sheets.iter_mut().zip(SHEETS) {
            fade.aim(states.contains(&state));
        }
    }

    pub fn step(&mut self, machine: &AppFSM) {
        self.shelf.step(machine.shelf().state());
        self.reader.step(machine);
        for fade in self
            .sheets
            .iter_mut()
            .chain([&mut self.notices.opacity, &mut self.shelf.desk.veil.fade])
            .filter(|fade| fade.moves())
        {
            fade.step(ui::SHEET_SECONDS);
            self.services.refresh_controls();
        }
    }

    pub fn moves(&self, machine: &AppFSM) -> bool {
        self.shelf.moves()
            || self.reader.moves(machine)
            || self.sheets.iter().chain([&self.notices.opacity, &self.shelf.desk.veil.fade]).any(|fade| fade.moves())
    }

    pub fn controls(&mut self, ui: &mut Ui, kit: &Kit, machine: &AppFSM, between: Between) {
        let state = machine.state();
        if !matches!(state, AppState::Launching | AppState::Resuming) {
            let opacity = (1.0 - 2.0 * self.reader.dimness(between)).max(0.0);
            let is_live = state == AppState::Shelf && machine.desk().state() == DeskState::Clear;
            ui::layer(ui, opacity, is_live, |ui| self.shelf.controls(ui, kit, machine.shelf().state()));
            self.shelf.cards(ui, kit, machine.desk().state(), between);
        }
        self.reader.controls(ui, kit, machine, between);
        let [settings, info, chooser] =
            [0, 1, 2].map(|sheet| (self.sheets[sheet].at(between), SHEETS[sheet].contains(&state)));
        self.settings_sheet(ui, kit, settings);
        info::sheet(ui, kit, info.0, info.1, &self.services, self.reader.book().is_some());
        self.chooser.sheet(ui, kit, chooser.0, chooser.1, &mut self.importing);
        self.importing.controls(ui, kit);
        let showing = machine.notice().state() == NoticeState::Showing;
        ui::layer(ui, self.notices.opacity.at(between), showing, |ui| self.notices.card(ui, kit, &self.services));
        if machine.meter().state() == MeterState::On {
            self.meter.show(ui);
        }
    }

    fn settings_sheet(&mut self, ui: &mut Ui, kit: &Kit, (opacity, live): (f32, bool)) {
        let old =
            Choices { settings: self.reader.settings(), scope: self.reader.scope(), full_screen: self.full_screen };
        let mut new = old;
        settings::sheet(ui, kit, opacity, live, &self.families, &mut new);
        if new.scope != old.scope {
            self.reader.override_settings((new.scope == Some(Scope::ThisBook)).then_some(new.settings));
            self.services.refresh_controls();
        }
        if new.settings != old.settings {
            self.change(new.settings);
        }
        if new.full_screen != old.full_screen {
            self.services.request(Request::FullScreen(new.full_screen));
        }
    }

    fn take_down(&mut self, volume: Volume, event: ShelfEvent) {
        self.reader.borrow(volume, &self.shelf.stock[volume]);
        self.do_reopen(volume);
        self.services.raise(AppEvent::Shelf(event));
    }
}

impl AppController for Screens {
    fn do_reveal(&mut self) {
        self.services.dissolve();
    }

    fn do_resume(&mut self, volume: Volume) {
        self.take_down(volume, ShelfEvent::Lend(volume));
        self.reader.lay_open(&self.shelf.stock[volume]);
    }

    fn do_open(&mut self, volume: Volume) {
        self.take_down(volume, ShelfEvent::Pull(volume));
        self.reader.bind_finely(&self.shelf.stock[volume]);
    }

    fn do_reopen(&mut self, volume: Volume) {
        self.next = None;
        self.reader.remember(Some(self.shelf.id(volume)));
    }

    fn do_open_next(&mut self, volume: Volume) {
        self.next = Some(volume);
    }

    fn do_begin(&mut self) {
        self.services.raise(AppEvent::BookUIButtons(BookUIButtonsEvent::Begin));
    }

    fn do_interrupt(&mut self) {
        self.services.raise(AppEvent::Reader(ReaderEvent::Interrupt));
        self.services.raise(AppEvent::Panel(PanelEvent::Dismiss));
        self.services.raise(AppEvent::Selection(SelectionEvent::Clear));
    }

    fn do_close(&mut self) {
        self.do_interrupt();
        self.reader.remember(None);
        // A cover takes a third of a second to swing shut, which is time enough.
        self.reader
            .book()
            .filter(|_| self.reader.is_roughly_bound())
            .inspect(|(volume, ..)| self.reader.bind_finely(&self.shelf.stock[*volume]));
    }

    fn do_shelve(&mut self) {
        for (volume, progress) in self.reader.give_back() {
            self.shelf.set_progress(volume, progress);
        }
        self.reader.remember(None);
        self.services.raise(AppEvent::Shelf(ShelfEvent::Return));
    }

    fn do_list_faces(&mut self) {
        let fonts = self.services.fonts.clone();
        self.services.ask(move |_| fonts.families(), |screens, families| screens.families = families);
    }

    fn do_browse(&mut self) {
        self.chooser.browse();
    }

    fn do_leave_full_screen(&mut self) {
        self.services.request(Request::FullScreen(false));
    }

    fn is_full_screen(&self) -> bool {
        self.full_screen
    }

    fn is_another_book(&self, volume: Volume) -> bool {
        self.reader.book().is_none_or(|(open, ..)| open != volume)
    }

    fn notice(&mut self) -> &mut impl NoticeController {
        &mut self.notices
    }

    fn meter(&mut self) -> &mut impl MeterController {
        &mut self.meter
    }

    fn shelf(&mut self) -> &mut impl ShelfController {
        &mut self.shelf
    }

    fn desk(&mut self) -> &mut impl DeskController {
        &mut self.shelf
    }

    fn selection(&mut self) -> &mut impl SelectionController {
        &mut self.reader
    }

    fn reader(&mut self) -> &mut impl ReaderController {
        &mut self.reader
    }

    fn panel(&mut self) -> &mut impl PanelController {
        &mut self.reader
    }

    fn book_ui_buttons(&mut self) -> &mut impl BookUIButtonsController {
        &mut self.reader.buttons
    }

    fn raised(&mut self) -> Option<AppEvent> {
        self.services.outbox.borrow_mut().events.pop_front()
    }
}
