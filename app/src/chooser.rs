//! Chooses books to add, on systems that offer no file dialog.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use egui::{Align, Rect, Ui, pos2, vec2};
use octavo_reader_fsm::AppEvent;

use crate::importing::Importing;
use crate::services::Services;
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Sheet, Type, Typing};
use crate::work::Message;

pub enum Listing {
    Folder(PathBuf, Vec<(Kind, PathBuf)>),
    /// What was typed is a file.
    File(PathBuf),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Folder,
    Book,
}

pub struct Chooser {
    services: Rc<Services>,
    /// What is in the location field. It outlives the sheet, so that Escape discards nothing.
    typed: String,
    folder: Option<PathBuf>,
    entries: Vec<(Kind, PathBuf)>,
}

impl Chooser {
    pub fn new(services: &Rc<Services>) -> Self {
        Self { services: services.clone(), typed: String::new(), folder: None, entries: Vec::new() }
    }

    pub fn browse(&self) {
        if self.folder.is_none() {
            self.list("~".into());
        }
    }

    pub fn receive(&mut self, listing: Listing, importing: &mut Importing) {
        match listing {
            Listing::Folder(folder, entries) => {
                self.typed = folder.display().to_string();
                self.folder = Some(folder);
                self.entries = entries;
            }
            Listing::File(file) => self.add(file, importing),
        }
    }

    pub fn sheet(&mut self, ui: &mut Ui, kit: &Kit, opacity: f32, live: bool, importing: &mut Importing) {
        let sheet =
            Sheet { title: say!("add-books"), side: Align::Center, size: vec2(620.0, 600.0), close: AppEvent::Back };
        kit.sheet(ui, sheet, opacity, live, |ui| {
            let [location] = ui::cells(ui);
            self.location(ui, kit, location);
            let buttons = ui::above_buttons(ui, |ui| self.entries(ui, kit, importing));
            if let Some(folder) = self.folder.clone()
                && let Some(is_watched) = kit.buttons(ui, buttons, &[(true, "watch-folder"), (false, "add-folder")])
            {
                if is_watched {
                    let folder = folder.clone();
                    let storage = self.services.settings.get().storage();
                    self.services.store(move |library| library.watch_folder(&folder, storage), |_, ()| ());
                }
                self.add(folder, importing);
            }
        });
    }

    fn entries(&self, ui: &mut Ui, kit: &Kit, importing: &mut Importing) {
        if self.entries.is_empty() {
            kit.prose(ui, &say!("no-books-here"), Type::QUIET);
        }
        ui.push_id(&self.folder, |ui| {
            ui::rows(ui, ui::TARGET, self.entries.len(), None, |ui, index| {
                let (kind, path) = &self.entries[index];
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let (rect, pressed) = kit.row(ui, &name, ui::TARGET, false);
                let icon = if *kind == Kind::Book { Icon::Book } else { Icon::Folder };
                kit.icon(ui, rect.left_center() + vec2(10.0, 0.0), icon, ui::BRASS);
                kit.line(ui, rect.with_min_x(rect.left() + 34.0), &name, Type::BODY);
                match kind {
                    Kind::Folder if pressed => self.list(path.clone()),
                    Kind::Book if pressed => self.add(path.clone(), importing),
                    _ => {}
                }
            })
        });
    }

    fn location(&mut self, ui: &mut Ui, kit: &Kit, rect: Rect) {
        if let Some(parent) = self.folder.as_deref().and_then(Path::parent)
            && kit.icon_button(ui, pos2(rect.left() + 20.0, rect.center().y), Icon::Up, &say!("parent-folder"))
        {
            self.list(parent.into());
        }
        let field = rect.with_min_x((rect.left() + 48.0).min(rect.right()));
        if kit.field(ui, field, "location", &mut self.typed) == Typing::Entered {
            self.list(self.typed.trim().into());
        }
    }

    fn add(&self, path: PathBuf, importing: &mut Importing) {
        self.services.raise(AppEvent::Back);
        importing.start(vec![path]);
    }

    fn list(&self, path: PathBuf) {
        self.services.work.spawn(move || {
            let home = directories::UserDirs::new().map_or_else(|| "/".into(), |folders| folders.home_dir().to_owned());
            let path = path
                .strip_prefix("~")
                .map_or(path.clone(), |rest| home.components().chain(rest.components()).collect());
            if path.is_file() {
                return Message::Listing(Listing::File(path));
            }
            match entries(&path) {
                Ok(entries) => Message::Listing(Listing::Folder(path, entries)),
                Err(cause) => Message::Notice(format!("{}: {cause}", path.display())),
            }
        });
    }
}

fn entries(folder: &Path) -> std::io::Result<Vec<(Kind, PathBuf)>> {
    let visible =
        std::fs::read_dir(folder)?.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let sort = |path: PathBuf| match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("epub") => Some((Kind::Book, path)),
        _ => path.is_dir().then_some((Kind::Folder, path)),
    };
    let mut entries: Vec<_> = visible.filter_map(|entry| sort(entry.path())).collect();
    entries.sort_by_cached_key(|(kind, path)| (*kind, path.to_string_lossy().to_lowercase()));
    Ok(entries)
}
