//! Threads that make one kind of thing to order. Ordering and taking allocate nothing, so a glide can do both.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Failure, Jobs, Running, Task};

/// Orders that may be out at once. Few, so that a fast glide leaves no queue behind it.
const AT_ONCE: usize = 16;
/// One slow order must not hold up the rest.
const THREADS: usize = 3;

/// Its threads end when it is dropped.
pub struct Workshop<Order, Piece> {
    orders: SyncSender<Ticket<Order>>,
    pieces: Task<Piece>,
    out: usize,
}

struct Ticket<Order> {
    order: Order,
    is_doomed: bool,
    _running: Running,
}

impl<Order: Send + 'static, Piece: Send + 'static> Workshop<Order, Piece> {
    pub fn new(jobs: &Jobs, make: impl Fn(Order) -> Piece + Send + Sync + 'static) -> Self {
        let (orders, tickets) = sync_channel::<Ticket<Order>>(AT_ONCE);
        let (pieces, sender) = jobs.channel();
        let shared = Arc::new((Mutex::new(tickets), make));
        for _ in 0..THREADS {
            let shared = shared.clone();
            let sender = sender.clone();
            jobs.pool.spawn_blocking(move || {
                let (tickets, make) = &*shared;
                let next = || tickets.lock().unwrap_or_else(PoisonError::into_inner).recv();
                while let Ok(Ticket { order, is_doomed, _running }) = next() {
                    let work = || {
                        assert!(!is_doomed, "a test made this job fail");
                        sender.send(make(order));
                    };
                    if catch_unwind(AssertUnwindSafe(work)).is_err() {
                        sender.fail();
                    }
                }
            });
        }
        Self { orders, pieces, out: 0 }
    }

    pub fn has_room(&self) -> bool {
        self.out < AT_ONCE
    }

    pub fn is_idle(&self) -> bool {
        self.out == 0
    }

    /// An order that there is no room for is dropped.
    pub fn order(&mut self, jobs: &Jobs, order: Order) {
        let ticket = Ticket { order, is_doomed: jobs.next_is_doomed(), _running: Running::new(&jobs.shared) };
        self.out += usize::from(self.orders.try_send(ticket).is_ok());
    }

    pub fn poll(&mut self, jobs: &Jobs) -> Option<Result<Piece, Failure>> {
        let piece = self.pieces.poll()?;
        self.out -= 1;
        jobs.shared.pieces_taken.fetch_add(1, Ordering::Relaxed);
        Some(piece)
    }
}
