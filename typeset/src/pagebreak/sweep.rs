//! Walks down a galley a page at a time.

pub(super) fn in_order<T>(mut numbered: Vec<(usize, T)>) -> Vec<T> {
    numbered.sort_by_key(|(number, _)| *number);
    numbered.into_iter().map(|(_, thing)| thing).collect()
}

/// Things met in order of their tops, so that each page looks only at those near it. Each keeps its number
/// in the galley.
pub(super) struct Sweep<T> {
    waiting: std::vec::IntoIter<(usize, T)>,
    pub open: Vec<(usize, T)>,
    top: fn(&T) -> f32,
}

impl<T> Sweep<T> {
    pub fn new(things: Vec<T>, top: fn(&T) -> f32) -> Self {
        let mut waiting: Vec<_> = things.into_iter().enumerate().collect();
        waiting.sort_by(|(_, a), (_, b)| top(a).total_cmp(&top(b)));
        Self { waiting: waiting.into_iter(), open: Vec::new(), top }
    }

    pub fn admit(&mut self, limit: f32) {
        let count = self.waiting.as_slice().partition_point(|(_, thing)| (self.top)(thing) <= limit);
        self.open.extend(self.waiting.by_ref().take(count));
    }

    pub fn open(&self) -> impl Iterator<Item = &T> {
        self.open.iter().map(|(_, thing)| thing)
    }

    /// All that is not yet on a page, from the top.
    pub fn ahead(&self) -> impl Iterator<Item = &T> {
        self.open.iter().chain(self.waiting.as_slice()).map(|(_, thing)| thing)
    }

    pub fn ahead_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.open.iter_mut().chain(self.waiting.as_mut_slice()).map(|(_, thing)| thing)
    }
}
