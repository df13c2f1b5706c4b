//! Lets a program draw risky pictures somewhere that a crash does no harm, such as in another process.
//!
//! The program installs a [`Runner`], which carries each request to [`serve`] and its questions back. All three are
//! bytes that only this module reads. With no runner, pictures are drawn in the calling thread.
//!
//! ```
//! use octavo_typeset::sandbox::{self, Host};
//!
//! struct SameThread<'a>(&'a sandbox::Answerer<'a>);
//!
//! impl Host for SameThread<'_> {
//!     fn ask(&self, question: &[u8]) -> Vec<u8> {
//!         (self.0)(question)
//!     }
//!
//!     fn allow_memory(&self, _bytes: u64) {}
//! }
//!
//! sandbox::install(|request, answerer| Ok(sandbox::serve(request, &SameThread(answerer))));
//! let dot = b"<svg xmlns='http://www.w3.org/2000/svg' width='2' height='2'><circle r='1'/></svg>";
//! assert!(octavo_typeset::decode_picture(dot, 8, 8).is_ok());
//! ```

use std::sync::OnceLock;

use image::RgbaImage;

use super::bitmap::Codec;
use super::error::{DecodeError, PictureError, damaged, guarded};
use super::message::{Outcome, Request, pack, unpack, unpack_owned};
use super::resources::Resources;
use super::{LetterBox, Picture, View, bitmap, svg};

/// About how much larger a drawing's tree is than its markup.
const TREE_GROWTH: u64 = 16;
/// For each pixel that is wanted: the result, and the layers of groups and filters.
const RESULT_BYTES: u64 = 32;

static RUNNER: OnceLock<Runner> = OnceLock::new();

/// Answers the questions that [`serve`] asks of its [`Host`].
pub type Answerer<'a> = dyn Fn(&[u8]) -> Vec<u8> + Sync + 'a;

/// Gives what [`serve`] makes of a request. An error in the picture is remembered, and it is not tried again.
pub type Runner = fn(request: &[u8], answerer: &Answerer) -> Result<Vec<u8>, DecodeError>;

/// What [`serve`] needs of the sandbox that it runs in.
pub trait Host: Sync {
    /// What the runner's answerer says to a question.
    fn ask(&self, question: &[u8]) -> Vec<u8>;

    /// Says that the picture has good reason to need this many more bytes.
    fn allow_memory(&self, bytes: u64);
}

/// Sends every SVG, AVIF and JPEG XL picture and every very large bitmap through `runner` from now on. Only the first call counts.
pub fn install(runner: Runner) {
    RUNNER.get_or_init(|| runner);
}

/// Draws the picture of a request. This may overflow the stack, ask for any amount of memory, or never end.
pub fn serve(request: &[u8], host: &dyn Host) -> Vec<u8> {
    let work = |(request, bytes): (Request, &[u8])| match request {
        Request::Pixels(view) => Ok((Outcome::Drawn, decode(bytes, view, host)?.into_raw())),
        Request::Letters { words, aspect } => {
            host.allow_memory(bytes.len() as u64 * TREE_GROWTH);
            Ok((Outcome::Letters(guarded(|| svg::letters(bytes, aspect, &words, host))?), Vec::new()))
        }
    };
    match unpack(request).ok_or(PictureError::UnknownFormat).and_then(work) {
        Ok((outcome, pixels)) => pack(&outcome, pixels),
        Err(PictureError::TooLarge) => pack(&Outcome::TooLarge, Vec::new()),
        Err(PictureError::Damaged(cause)) => pack(&Outcome::Damaged(cause), Vec::new()),
        Err(PictureError::UnknownFormat) => pack(&Outcome::UnknownFormat, Vec::new()),
    }
}

/// None are found in a drawing that is damaged.
pub(super) fn letters(
    bytes: Vec<u8>,
    picture: &Picture,
    resources: &Resources,
) -> Result<Vec<Vec<LetterBox>>, DecodeError> {
    let request = pack(&Request::Letters { words: picture.text().into(), aspect: picture.aspect() }, bytes);
    let reply = match RUNNER.get() {
        Some(runner) => runner(&request, &|question| resources.answer(question))?,
        None => serve(&request, resources),
    };
    Ok(if let Some((Outcome::Letters(letters), _)) = unpack(&reply) { letters } else { Vec::new() })
}

pub(super) fn draw(bytes: &[u8], view: View, resources: &Resources) -> Result<RgbaImage, DecodeError> {
    let Some(runner) = RUNNER.get() else { return Ok(draw_here(bytes, view, resources)?) };
    let reply = runner(&pack(&Request::Pixels(view), bytes.to_vec()), &|question| resources.answer(question));
    if reply.is_err() {
        resources.lose_sandbox();
    }
    let garbled = || DecodeError::Unavailable("its decoder's reply made no sense".into());
    let [width, height] = view.size;
    match unpack_owned(reply?).ok_or_else(garbled)? {
        (Outcome::Drawn, pixels) => RgbaImage::from_raw(width, height, pixels).ok_or_else(garbled),
        (Outcome::Letters(_), _) => Err(garbled()),
        (Outcome::UnknownFormat, _) => Err(PictureError::UnknownFormat.into()),
        (Outcome::TooLarge, _) => Err(PictureError::TooLarge.into()),
        (Outcome::Damaged(cause), _) => Err(damaged(cause).into()),
    }
}

pub(super) fn draw_here(bytes: &[u8], view: View, resources: &Resources) -> Result<RgbaImage, PictureError> {
    decode(bytes, view, resources)
}

fn decode(bytes: &[u8], view: View, host: &dyn Host) -> Result<RgbaImage, PictureError> {
    let [width, height] = view.size.map(u64::from);
    host.allow_memory((width * height).saturating_mul(RESULT_BYTES));
    if let Some(codec) = Codec::of(bytes) {
        host.allow_memory(bitmap::size(bytes)?.pixels() * codec.bytes_per_pixel() + bytes.len() as u64);
        bitmap::draw(bytes, view)
    } else {
        host.allow_memory(bytes.len() as u64 * TREE_GROWTH);
        guarded(|| svg::draw(bytes, view, host))
    }
}

impl Host for Resources<'_> {
    fn ask(&self, question: &[u8]) -> Vec<u8> {
        self.answer(question)
    }

    fn allow_memory(&self, _: u64) {}
}
