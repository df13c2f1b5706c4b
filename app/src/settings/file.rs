//! `settings.toml`.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::Settings;
use crate::strings::say;

const NAME: &str = "settings.toml";

/// Fails with a message for the reader, who then gets the defaults. A damaged file is moved aside, not lost.
pub fn load(folder: &Path) -> Result<Settings, String> {
    let (path, show) = (folder.join(NAME), |path: &Path| path.display().to_string());
    let unreadable = |cause: &dyn ToString| say!("settings-unreadable", file = show(&path), cause = cause.to_string());
    let bytes = match fs::read(&path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Settings::default()),
        read => read.map_err(|cause| unreadable(&cause))?,
    };
    // Editors on Windows add a byte-order mark, and some save UTF-16.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    toml::from_str(&text).map_err(|error| {
        let line = error
            .span()
            .map_or(1, |span| 1 + text.as_bytes().iter().take(span.start).filter(|&&byte| byte == b'\n').count());
        let cause = format!("line {line}: {}", error.message());
        let mut names = (1..).map(|number| folder.join(format!("{NAME}.damaged-{number}")));
        match names.find(|name| !name.exists()).filter(|kept| fs::rename(&path, kept).is_ok()) {
            Some(kept) => say!("settings-damaged", file = show(&path), cause = cause, kept = show(&kept)),
            None => unreadable(&cause),
        }
    })
}

/// The file is replaced whole or not at all.
pub fn save(folder: &Path, settings: Settings) -> Result<(), String> {
    let path = folder.join(NAME);
    let draft = folder.join(format!("{NAME}.new"));
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let mut file = fs::File::create(&draft)?;
        file.write_all(toml::to_string(&settings).map_err(io::Error::other)?.as_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, &path)
    };
    write().map_err(|cause| say!("cannot-save-settings", file = path.display().to_string(), cause = cause.to_string()))
}
