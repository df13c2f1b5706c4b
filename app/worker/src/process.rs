//! A worker's process, and the thread that ends it when its time is up.

use std::io;
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Condvar, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use crate::{ARGUMENT, lock};

pub(crate) struct Process {
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    child: Child,
    deadline: Instant,
}

pub(crate) struct Started {
    pub process: Arc<Process>,
    pub input: ChildStdin,
    pub output: ChildStdout,
}

impl Process {
    /// Starts a worker that has `time` to live, unless it is given more.
    pub fn start(program: &Path, time: Duration) -> io::Result<Started> {
        let mut command = command(program);
        let (sender, receiver) = mpsc::channel();
        // Linux ends a worker with the thread that started it, so that must be one that outlasts it.
        std::thread::Builder::new().name("worker keeper".into()).spawn(move || {
            let started = Self::spawn(&mut command, time);
            let process = started.as_ref().ok().map(|started| started.process.clone());
            if sender.send(started).is_ok()
                && let Some(process) = process
            {
                process.end_at_deadline();
            }
        })?;
        receiver.recv().map_err(io::Error::other)?
    }

    /// Gives it `time` from now, and says whether it is still running.
    pub fn extend(&self, time: Duration) -> bool {
        let mut state = lock(&self.state);
        let is_running = matches!(state.child.try_wait(), Ok(None));
        state.deadline = Instant::now() + if is_running { time } else { Duration::ZERO };
        self.changed.notify_one();
        is_running
    }

    /// Kills it unless it has ended, and says how it did.
    pub fn end(&self) -> io::Result<ExitStatus> {
        let status = lock(&self.state).end();
        self.changed.notify_one();
        status
    }

    fn spawn(command: &mut Command, time: Duration) -> io::Result<Started> {
        let mut child = command.spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        // A page's pixels then pass in a few turns, and not in a hundred.
        #[cfg(target_os = "linux")]
        let _a_small_pipe_serves_too = rustix::pipe::fcntl_setpipe_size(&output, 1 << 20);
        let state = Mutex::new(State { child, deadline: Instant::now() + time });
        Ok(Started { process: Arc::new(Self { state, changed: Condvar::new() }), input, output })
    }

    fn end_at_deadline(&self) {
        let mut state = lock(&self.state);
        while let Some(left) = state.deadline.checked_duration_since(Instant::now()) {
            state = self.changed.wait_timeout(state, left).unwrap_or_else(PoisonError::into_inner).0;
        }
        let _told_to_whoever_asks = state.end();
    }
}

impl State {
    fn end(&mut self) -> io::Result<ExitStatus> {
        self.deadline = Instant::now();
        self.child.kill()?;
        self.child.wait()
    }
}

fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    // glibc would reserve an arena for each thread, which the limit on memory would count.
    command.env("MALLOC_ARENA_MAX", "1").env("RUST_BACKTRACE", "0");
    // Bitmaps get huge pages. With small ones, a quarter of a PDF's time went in faults.
    command.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
    #[cfg(unix)]
    std::os::unix::process::CommandExt::arg0(&mut command, "octavo");
    // CREATE_NO_WINDOW
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000);
    command
}
