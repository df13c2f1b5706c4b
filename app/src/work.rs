//! Work that is done off the frame thread, and comes back as messages.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use crate::strings::say;
use crate::{chooser, importing, reader, shelf, ui};

pub enum Message {
    Shelf(shelf::Message),
    Reader(reader::Message),
    Import(importing::Message),
    Listing(chooser::Listing),
    Picture(ui::Drawn),
    Notice(String),
}

/// Jobs are numbered as they are started.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket(u64);

/// Sends a job's messages. Dropping it tells the frame thread that the job is over, however it ended.
pub struct Post {
    ticket: Ticket,
    sender: Sender<(Ticket, Option<Message>)>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

type Job = Box<dyn FnOnce() + Send>;

pub struct Work {
    runtime: Option<Runtime>,
    writes: UnboundedSender<Job>,
    sender: Sender<(Ticket, Option<Message>)>,
    receiver: Receiver<(Ticket, Option<Message>)>,
    wake: Arc<dyn Fn() + Send + Sync>,
    started: Cell<u64>,
    ended: Cell<u64>,
}

impl Work {
    /// `wake` is called, from any thread, when there is something to collect.
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> std::io::Result<Self> {
        // An import or a page count may fill every core, and a page must still be able to get a thread.
        let threads = 2 * std::thread::available_parallelism().map_or(2, usize::from) + 4;
        let runtime =
            Builder::new_multi_thread().worker_threads(1).max_blocking_threads(threads).enable_time().build()?;
        let (writes, mut queue) = unbounded_channel::<Job>();
        runtime.spawn(async move {
            while let Some(write) = queue.recv().await {
                let _already_reported = tokio::task::spawn_blocking(write).await;
            }
        });
        let ((sender, receiver), (started, ended)) = (channel(), Default::default());
        Ok(Self { runtime: Some(runtime), writes, sender, receiver, wake: Arc::new(wake), started, ended })
    }

    /// Runs a job on the pool.
    pub fn spawn<M: Into<Option<Message>>>(&self, job: impl FnOnce() -> M + Send + 'static) {
        let job = self.job(job);
        self.runtime.as_ref().map(|runtime| runtime.spawn_blocking(job));
    }

    /// Runs a job after every write that was asked for before it.
    pub fn write(&self, job: impl FnOnce() -> Option<Message> + Send + 'static) {
        let _only_fails_at_exit = self.writes.send(self.job(job));
    }

    /// Runs a task that sends messages as it goes.
    pub fn stream<F: Future<Output = ()> + Send + 'static>(&self, task: impl FnOnce(Post) -> F) {
        let task = task(self.post());
        self.runtime.as_ref().map(|runtime| runtime.spawn(task));
    }

    pub fn is_idle(&self) -> bool {
        self.started == self.ended
    }

    /// The next message that has come, if any.
    pub fn collect(&self) -> Option<Message> {
        self.receiver.try_iter().find_map(|(_, message)| self.count(message))
    }

    /// Waits for every job, and gives the messages in the order of the jobs, so that a script repeats exactly.
    pub fn finish(&self) -> Vec<Message> {
        let mut messages = Vec::new();
        while !self.is_idle()
            && let Ok((ticket, message)) = self.receiver.recv()
        {
            messages.extend(self.count(message).map(|message| (ticket, message)));
        }
        messages.sort_by_key(|(ticket, _)| *ticket);
        messages.into_iter().map(|(_, message)| message).collect()
    }

    fn count(&self, message: Option<Message>) -> Option<Message> {
        self.ended.update(|ended| ended + u64::from(message.is_none()));
        message
    }

    fn post(&self) -> Post {
        let ticket = Ticket(self.started.replace(self.started.get() + 1));
        Post { ticket, sender: self.sender.clone(), wake: self.wake.clone() }
    }

    fn job<M: Into<Option<Message>>>(&self, job: impl FnOnce() -> M + Send + 'static) -> Job {
        let post = self.post();
        Box::new(move || {
            let outcome = catch_unwind(AssertUnwindSafe(job));
            outcome
                .map_or_else(|_| Some(Message::Notice(say!("internal-error"))), M::into)
                .into_iter()
                .for_each(|m| post.send(m));
        })
    }
}

impl Drop for Work {
    /// Waits for the writes, but not for jobs whose results nobody will see.
    fn drop(&mut self) {
        let (done, wait) = channel::<()>();
        let _only_fails_at_exit = self.writes.send(Box::new(move || drop(done)));
        let _ends_when_dropped = wait.recv();
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}

impl Post {
    pub fn send(&self, message: Message) {
        self.deliver(Some(message));
    }

    fn deliver(&self, message: Option<Message>) {
        if self.sender.send((self.ticket, message)).is_ok() {
            (self.wake)();
        }
    }
}

impl Drop for Post {
    fn drop(&mut self) {
        self.deliver(None);
    }
}
