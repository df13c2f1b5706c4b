//! `settings.toml`.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::Settings;
use crate::strings::say;

const NAME: &str = "settings.toml";

/// Gives messages for the reader too. A wrong line costs only itself, and a file that has one is kept aside as it was.
pub fn load(folder: &Path) -> (Settings, Vec<String>) {
    let path = folder.join(NAME);
    let file = path.display().to_string();
    let bytes = match fs::read(&path) {
        Ok(bytes) => bytes,
        Err(cause) if cause.kind() == ErrorKind::NotFound => return (Settings::default(), Vec::new()),
        Err(cause) => {
            return (Settings::default(), vec![say!("settings-unreadable", file = file, cause = cause.to_string())]);
        }
    };
    // Editors on Windows add a byte-order mark, and some save UTF-16.
    let (settings, faults) = parse(&encoding_rs::UTF_8.decode(&bytes).0);
    if faults.is_empty() {
        return (settings, Vec::new());
    }
    let cause = faults.join("; ");
    let message = match keep_aside(folder, &bytes).filter(|_| save(folder, settings).is_ok()) {
        Some(kept) => say!("settings-damaged", file = file, cause = cause, kept = kept.display().to_string()),
        None => say!("settings-faulty", file = file, cause = cause),
    };
    (settings, vec![message])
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

fn keep_aside(folder: &Path, bytes: &[u8]) -> Option<PathBuf> {
    let kept = (1..).map(|number| folder.join(format!("{NAME}.damaged-{number}"))).find(|name| !name.exists())?;
    fs::write(&kept, bytes).is_ok().then_some(kept)
}

/// Gives what is wrong with each line that had to be left out.
fn parse(text: &str) -> (Settings, Vec<String>) {
    // What is sound TOML is read as that, so that a value may take several lines and later releases may add tables.
    if let Ok(table) = text.parse::<Table>()
        && table.keys().all(|name| *name == plain_name(name))
        && let Ok(settings) = table.try_into()
    {
        return (settings, Vec::new());
    }
    let mut understood = Table::new();
    let mut faults = Vec::new();
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        match parse_line(line.trim()) {
            Ok(setting) => understood.extend(setting),
            Err(cause) => faults.push(say!("settings-line", line = number, cause = cause)),
        }
    }
    (understood.try_into().unwrap_or_default(), faults)
}

fn parse_line(line: &str) -> Result<Table, String> {
    if line.is_empty() || line.starts_with(['#', '[']) {
        return Ok(Table::new());
    }
    let (name, written) = line.split_once(['=', ':']).ok_or_else(|| say!("not-a-setting"))?;
    let name = plain_name(name);
    let mut first_cause = None;
    for value in readings(written.trim()) {
        let setting = Table::from_iter([(name.clone(), value)]);
        match setting.clone().try_into::<Settings>() {
            Ok(_) => return Ok(setting),
            Err(error) => first_cause = first_cause.or(Some(error.message().trim().to_owned())),
        }
    }
    Err(format!("{name}: {}", first_cause.unwrap_or_default()))
}

/// `Text-Size` is `text_size`.
fn plain_name(name: &str) -> String {
    name.trim().trim_matches(['"', '\'']).to_lowercase().replace(['-', ' '], "_")
}

/// What a person may have meant by a value, the most literal first.
fn readings(written: &str) -> Vec<Value> {
    let literal = format!("value = {written}").parse::<Table>().ok().and_then(|mut table| table.remove("value"));
    let words = match &literal {
        Some(Value::String(words)) => words.trim().to_owned(),
        Some(other) => other.to_string(),
        // A colour, which TOML would take for a comment.
        None if written.starts_with('#') => written.split_whitespace().next().unwrap_or_default().to_owned(),
        None => {
            let before_comment = written.split('#').next().unwrap_or_default();
            before_comment.trim().trim_matches(['"', '\'', '“', '”', '‘', '’']).to_owned()
        }
    };
    let lower = words.to_lowercase();
    let number = lower.trim_end_matches("px").trim_end_matches('%').trim().replace(',', ".").parse::<f64>().ok();
    let switch = match lower.as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    };
    let whole = number.filter(|number| number.fract() == 0.0).map(|number| Value::Integer(number as i64));
    let guesses = [whole, number.map(Value::Float), switch.map(Value::Boolean), Some(words.into()), Some(lower.into())];
    literal.into_iter().chain(guesses.into_iter().flatten()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::{Face, TextSize, Theme};

    #[test]
    fn capitals_quoted_numbers_and_bare_words_are_understood() {
        let text = "Theme = \"Night\"\r\ntext-size = \"30\" # large\r\njustify = No\rzoom = '2'\nface = “Noto Serif”\nnew_thing = 4";
        let (settings, faults) = parse(text);
        assert_eq!(faults, Vec::<String>::new());
        let face = Face::try_from("Noto Serif".to_owned()).unwrap();
        let text_size = TextSize::try_from(30.0).unwrap();
        assert_eq!(
            settings,
            Settings { theme: Theme::Night, text_size, justify: false, zoom: 2, face, ..Settings::default() }
        );
    }

    #[test]
    fn a_wrong_value_costs_only_itself_and_is_named() {
        let (settings, faults) =
            parse("shelf = \"roomy\"\ntheme = \"sepia\"\ntext_size = 900\nnonsense\nhyphenate = false");
        assert_eq!(settings, Settings { theme: Theme::Sepia, hyphenate: false, ..Settings::default() });
        let starts = ["line 1: shelf: ", "line 3: text_size: ", "line 4: "];
        assert!(
            faults.len() == 3 && faults.iter().zip(starts).all(|(fault, start)| fault.starts_with(start)),
            "{faults:?}"
        );
    }
}
