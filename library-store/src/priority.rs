//! Keeps heavy work from taking the processor from the window.

/// How far a thread gives way to others, as a Unix nice value.
#[derive(Clone, Copy)]
pub(crate) enum Priority {
    /// For work that the user is waiting for.
    Low = 10,
    /// For work that nobody is.
    Idle = 19,
}

impl Priority {
    /// Lowers the calling thread for good. Only Linux keeps a nice value for each thread; elsewhere nothing happens.
    pub(crate) fn apply(self) {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::setpriority_process(Some(rustix::thread::gettid()), self as i32);
    }

    /// Does work on a thread of its own, since a pool's thread could not get its priority back. `None` if it panicked.
    pub(crate) fn run<T: Send>(self, work: impl FnOnce() -> T + Send) -> Option<T> {
        std::thread::scope(|scope| {
            let lowered = || {
                self.apply();
                work()
            };
            std::thread::Builder::new().spawn_scoped(scope, lowered).ok()?.join().ok()
        })
    }
}
