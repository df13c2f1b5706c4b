//! Work that is done off the frame thread, and comes back as messages.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use tokio::runtime::{Builder, Runtime};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use crate::screens::Screens;
use crate::strings::say;
use crate::{chooser, importing, reader, shelf, ui};

/// Something to be done on the frame thread.
pub type Deed = Box<dyn FnOnce(&mut Screens) + Send>;

pub enum Message {
    Shelf(shelf::Message),
    Reader(reader::Message),
    Import(importing::Message),
    Listing(chooser::Listing),
    Picture(ui::Drawn),
    Notice(String),
    Reply(Deed),
    /// A deed that changes nothing in view, and so draws no frame.
    Aside(Deed),
}

/// Jobs are numbered as they are started.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket(u64);

/// Sends messages to the frame thread.
#[derive(Clone)]
pub struct Post {
    ticket: Ticket,
    sender: Sender<(Ticket, Option<Message>)>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

/// Dropping it tells the frame thread that a job is over, however it ended.
struct Receipt(Post);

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
        let (sender, receiver) = channel();
        let (started, ended) = Default::default();
        Ok(Self { runtime: Some(runtime), writes, sender, receiver, wake: Arc::new(wake), started, ended })
    }

    /// Runs a job on the pool.
    pub fn spawn<M: Into<Option<Message>>>(&self, job: impl FnOnce() -> M + Send + 'static) {
        self.pour(|post| job().into().into_iter().for_each(|message| post.send(message)));
    }

    /// Runs a job on the pool that sends messages as it goes.
    pub fn pour(&self, job: impl FnOnce(&Post) + Send + 'static) {
        let job = self.job(job);
        self.runtime.as_ref().map(|runtime| runtime.spawn_blocking(job));
    }

    /// Runs a job after every write that was asked for before it.
    pub fn write(&self, job: impl FnOnce() -> Option<Message> + Send + 'static) {
        let _only_fails_at_exit =
            self.writes.send(self.job(|post| job().into_iter().for_each(|message| post.send(message))));
    }

    /// Runs a task that sends messages as it goes.
    pub fn stream<F: Future<Output = ()> + Send + 'static>(&self, task: impl FnOnce(Post) -> F) {
        let receipt = self.receipt();
        let task = task(receipt.0.clone());
        self.attend(async move {
            task.await;
            drop(receipt);
        });
    }

    /// Runs a task that nobody waits for.
    pub fn attend(&self, task: impl Future<Output = ()> + Send + 'static) {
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

    pub fn post(&self) -> Post {
        Post { ticket: Ticket(self.started.get()), sender: self.sender.clone(), wake: self.wake.clone() }
    }

    fn receipt(&self) -> Receipt {
        self.started.update(|started| started + 1);
        Receipt(self.post())
    }

    fn job(&self, job: impl FnOnce(&Post) + Send + 'static) -> Job {
        let receipt = self.receipt();
        Box::new(move || {
            if catch_unwind(AssertUnwindSafe(|| job(&receipt.0))).is_err() {
                receipt.0.send(Message::Notice(say!("internal-error")));
            }
        })
    }
}

impl Message {
    pub fn reply(deed: impl FnOnce(&mut Screens) + Send + 'static) -> Self {
        Self::Reply(Box::new(deed))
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

impl Drop for Receipt {
    fn drop(&mut self) {
        self.0.deliver(None);
    }
}
