//! The log that a panic leaves.

use std::backtrace::Backtrace;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::SystemTime;

/// A log is started afresh once it is this long.
const LONGEST: u64 = 1 << 20;

pub fn log_panics_in(folder: &Path) {
    let path = folder.join("panic.log");
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print(panic);
        let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let version = env!("CARGO_PKG_VERSION");
        let is_long = path.metadata().is_ok_and(|file| file.len() > LONGEST);
        let file = File::options().create(true).write(true).append(!is_long).truncate(is_long).open(&path);
        if file
            .and_then(|mut file| {
                writeln!(file, "Octavo {version} at {seconds}: {panic}\n{}", Backtrace::force_capture())
            })
            .is_ok()
        {
            let _nobody_is_listening = writeln!(std::io::stderr(), "octavo: a log of this is in {}", path.display());
        }
    }));
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_is_logged_with_its_message_and_place() {
        let folder = tempfile::tempdir().unwrap();
        super::log_panics_in(folder.path());
        assert!(std::panic::catch_unwind(|| panic!("the spine broke")).is_err());
        let log = std::fs::read_to_string(folder.path().join("panic.log")).unwrap();
        assert!(log.contains("the spine broke") && log.contains("panic_log.rs"), "{log}");
    }
}
