//! Keeps up with a wish that changes faster than it can be met, such as a picture of the page under the pointer.

use super::{Failure, Task};

/// One job runs at a time, for the latest key, so that a sweep leaves no queue. The last result stays until the next.
pub struct Latest<Key, Value> {
    wanted: Option<Key>,
    asked: Option<Key>,
    task: Task<Value>,
    made: Option<(Key, Value)>,
}

impl<Key: Clone + PartialEq, Value> Latest<Key, Value> {
    pub fn want(&mut self, key: Key) {
        self.wanted = Some(key);
    }

    pub fn get(&self) -> Option<&(Key, Value)> {
        self.made.as_ref()
    }

    /// A key whose job fails is not tried again until another has been wanted.
    pub fn update(&mut self, spawn: impl FnOnce(Key) -> Task<Value>) -> Result<(), Failure> {
        let outcome = self.task.poll().transpose().map(|value| self.asked.clone().zip(value));
        if !self.task.is_running()
            && self.wanted != self.asked
            && let Some(key) = self.wanted.clone()
        {
            self.asked = Some(key.clone());
            self.task = spawn(key);
        }
        if let Some(made) = outcome? {
            self.made = Some(made);
        }
        Ok(())
    }
}

impl<Key, Value> Default for Latest<Key, Value> {
    fn default() -> Self {
        Self { wanted: None, asked: None, task: Task::default(), made: None }
    }
}
