//! The two ends of the way back from a job.

use std::collections::VecDeque;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Shared;
use crate::strings::say;

/// The results of one job. The part that asked holds it, and dropping or replacing it cancels the job, so a stale
/// answer cannot arrive. The default is a task with no job.
#[must_use = "dropping a task cancels its job"]
pub struct Task<T>(Option<Arc<Mailbox<T>>>);

/// The job's end. The job is over when the last clone is dropped.
pub struct Sender<T>(Arc<Open<T>>);

/// The job panicked. The log has the details.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Failure;

struct Open<T>(Arc<Mailbox<T>>);

struct Mailbox<T> {
    /// Each with its number among all that jobs have sent.
    messages: Mutex<VecDeque<(u64, Message<T>)>>,
    cancelled: AtomicBool,
    shared: Arc<Shared>,
}

enum Message<T> {
    Result(Result<T, Failure>),
    End,
}

pub(super) fn channel<T>(shared: Arc<Shared>) -> (Task<T>, Sender<T>) {
    let mailbox = Arc::new(Mailbox { messages: Mutex::default(), cancelled: AtomicBool::new(false), shared });
    (Task(Some(mailbox.clone())), Sender(Arc::new(Open(mailbox))))
}

impl<T> Task<T> {
    /// The next result, if it has come.
    pub fn poll(&mut self) -> Option<Result<T, Failure>> {
        let mailbox = self.0.as_ref()?;
        let mut result = None;
        if let Some(Message::Result(first)) = mailbox.take_if(|message| matches!(message, Message::Result(_))) {
            result = Some(first);
        }
        let is_over = mailbox.take_if(|message| matches!(message, Message::End)).is_some();
        if is_over {
            self.0 = None;
        }
        result
    }

    /// Whether more results may come.
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }
}

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        if let Some(mailbox) = &self.0 {
            mailbox.cancelled.store(true, Ordering::Relaxed);
        }
    }
}

impl<T> Sender<T> {
    pub fn send(&self, value: T) {
        self.0.0.put(Message::Result(Ok(value)));
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled().load(Ordering::Relaxed)
    }

    /// Set once the task has been dropped.
    pub fn cancelled(&self) -> &AtomicBool {
        &self.0.0.cancelled
    }

    pub(super) fn fail(&self) {
        self.0.0.shared.panics.fetch_add(1, Ordering::SeqCst);
        self.0.0.put(Message::Result(Err(Failure)));
    }
}

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Drop for Open<T> {
    fn drop(&mut self) {
        self.0.put(Message::End);
    }
}

impl<T> Mailbox<T> {
    fn put(&self, message: Message<T>) {
        let mut messages = self.lock();
        // Numbered under the lock, so that a message is here by the time that a task looks for its number.
        messages.push_back((self.shared.sent.fetch_add(1, Ordering::SeqCst), message));
        drop(messages);
        (self.shared.wake)();
    }

    fn take_if(&self, is_wanted: impl FnOnce(&Message<T>) -> bool) -> Option<Message<T>> {
        let released = self.shared.released.load(Ordering::SeqCst);
        let (_, message) = self.lock().pop_front_if(|(number, message)| *number < released && is_wanted(message))?;
        self.shared.taken.fetch_add(1, Ordering::Relaxed);
        Some(message)
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<(u64, Message<T>)>> {
        self.messages.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&say!("internal-error"))
    }
}
