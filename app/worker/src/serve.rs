//! The worker's side: reads requests, and runs each decoder within its limits.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::exit;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread::Builder;

use crate::frame::{self, GREETING, Kind};
use crate::limits::{self, MemoryLimit};
use crate::{ARGUMENT, Decoder, Host, PANICKED, lock};

/// That of a main thread, which is what decoders are tested on.
const STACK_BYTES: usize = 8 << 20;
/// A worker that a call has left this much larger is replaced, so that the next call has all of its allowance.
const MOST_GROWTH: u64 = 48 << 20;

type Frames = Receiver<(Kind, Vec<u8>)>;

/// If this process was started as a worker, serves calls of these decoders and never returns.
pub fn serve_if_asked(decoders: &'static [&'static Decoder]) {
    if !std::env::args_os().skip(1).eq([ARGUMENT]) {
        return;
    }
    limits::become_worker();
    let (sender, frames) = mpsc::channel();
    let serve = move || {
        let outcome = catch_unwind(AssertUnwindSafe(|| serve(decoders, frames)));
        exit(if outcome.is_err() { PANICKED } else { 1 })
    };
    if Builder::new().stack_size(STACK_BYTES).spawn(serve).is_err() {
        exit(1);
    }
    // However the caller ends, its pipe closes, and this thread sees that whatever the decoder is doing.
    let mut input = io::stdin().lock();
    loop {
        match frame::read(&mut input) {
            Ok(frame) => {
                if sender.send(frame).is_err() {
                    // The other thread is on its way out, with the code that says why.
                    std::thread::park();
                }
            }
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => std::process::abort(),
            Err(_) => exit(0),
        }
    }
}

fn serve(decoders: &[&Decoder], frames: Frames) -> Option<()> {
    let frames = Mutex::new(frames);
    let size_at_start = limits::address_space();
    send(Kind::Greeting, GREETING)?;
    loop {
        let name = receive(&lock(&frames), Kind::Name)?;
        let request = receive(&lock(&frames), Kind::Request)?;
        let decoder = decoders.iter().find(|decoder| decoder.name.as_bytes() == name)?;
        let answerer = |question: &[u8]| {
            let frames = lock(&frames);
            send(Kind::Question, question).and_then(|()| receive(&frames, Kind::Answer)).unwrap_or_else(|| exit(1))
        };
        let reply = limits::within_time(decoder.processor_time, || {
            let memory = MemoryLimit::set(size_at_start + request.len() as u64, decoder.memory);
            (decoder.run)(&request, &Host { answerer: &answerer, memory: Some(&memory) })
        })?;
        drop(request);
        let size = limits::address_space().saturating_sub(limits::exempt());
        let is_swollen = size > size_at_start + reply.capacity() as u64 + MOST_GROWTH;
        send(if is_swollen { Kind::LastReply } else { Kind::Reply }, &reply)?;
    }
}

fn send(kind: Kind, content: &[u8]) -> Option<()> {
    frame::write(&mut io::stdout().lock(), kind, content).ok()
}

fn receive(frames: &Frames, expected: Kind) -> Option<Vec<u8>> {
    let (kind, content) = frames.recv().ok()?;
    (kind == expected).then_some(content)
}
