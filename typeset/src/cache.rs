//! A map that forgets what was used longest ago once its values outgrow a byte budget.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// What an entry costs beyond its value, so that a flood of tiny values is bounded too.
const ENTRY_BYTES: usize = 96;

pub(crate) struct Cache<K, V> {
    budget: usize,
    state: Mutex<State<K, V>>,
}

struct State<K, V> {
    entries: FxHashMap<K, Entry<V>>,
    bytes: usize,
    clock: u64,
}

struct Entry<V> {
    value: V,
    bytes: usize,
    used: u64,
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    pub fn new(budget: usize) -> Self {
        Self { budget, state: Mutex::new(State { entries: FxHashMap::default(), bytes: 0, clock: 0 }) }
    }

    /// The value for `key`, made by `make` (which also gives its size) without the lock held.
    pub fn get_or_make<Q>(&self, key: &Q, make: impl FnOnce() -> (V, usize)) -> V
    where
        K: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned = K> + ?Sized,
    {
        self.get(key).unwrap_or_else(|| {
            let (value, bytes) = make();
            self.insert(key.to_owned(), value, bytes + ENTRY_BYTES)
        })
    }

    pub fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let state = &mut *lock(&self.state);
        let entry = state.entries.get_mut(key)?;
        state.clock += 1;
        entry.used = state.clock;
        Some(entry.value.clone())
    }

    /// The newest entry always stays, so that a value larger than the budget is not made at every use.
    /// If another thread has made the value meanwhile, that one is kept and given.
    fn insert(&self, key: K, value: V, bytes: usize) -> V {
        let state = &mut *lock(&self.state);
        if let Some(earlier) = state.entries.get(&key) {
            return earlier.value.clone();
        }
        state.clock += 1;
        state.bytes += bytes;
        state.entries.insert(key, Entry { value: value.clone(), bytes, used: state.clock });
        if state.bytes <= self.budget {
            return value;
        }
        // Dropping a quarter at once spreads the cost of the sort over many insertions.
        let mut ages: Vec<_> = state.entries.values().map(|entry| (entry.used, entry.bytes)).collect();
        ages.sort_unstable();
        let mut oldest_kept = 0;
        for (used, bytes) in ages {
            if state.bytes <= self.budget / 4 * 3 || used == state.clock {
                break;
            }
            state.bytes -= bytes;
            oldest_kept = used + 1;
        }
        state.entries.retain(|_, entry| entry.used >= oldest_kept);
        value
    }
}

/// Locks data that is valid after every statement, so that poisoning means nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_value_goes_first() {
        let cache = Cache::<u32, u32>::new(3500);
        for key in [1, 2, 3, 1, 4] {
            cache.get_or_make(&key, || (key, 1000));
        }
        assert_eq!([1, 2, 4].map(|key| cache.get(&key)), [Some(1), None, Some(4)]);
    }

    #[test]
    fn a_value_over_the_budget_stays_until_the_next() {
        let cache = Cache::<u32, u32>::new(1000);
        cache.get_or_make(&1, || (1, 5000));
        assert_eq!(cache.get(&1), Some(1));
        cache.get_or_make(&2, || (2, 10));
        assert_eq!(cache.get(&1), None);
    }
}
