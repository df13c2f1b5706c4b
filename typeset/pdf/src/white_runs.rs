//! Leaves the white out of a drawn page. Most of a page is, and sending it from the worker took as long as drawing it.

/// In bytes: 32 pixels.
const RUN: usize = 128;
const WHITE: [u8; RUN] = [255; RUN];

/// The runs that have ink, then the bytes after the last whole run, then a byte for each run that says if it is white.
pub(crate) fn leave_out(mut pixels: Vec<u8>) -> Vec<u8> {
    let are_white: Vec<u8> = pixels.as_chunks::<RUN>().0.iter().map(|run| u8::from(*run == WHITE)).collect();
    let mut kept = 0;
    for (index, _) in are_white.iter().enumerate().filter(|(_, is_white)| **is_white == 0) {
        pixels.copy_within(index * RUN..(index + 1) * RUN, kept);
        kept += RUN;
    }
    pixels.drain(kept..are_white.len() * RUN);
    pixels.extend(are_white);
    pixels
}

/// `None` unless it comes to `length` bytes.
pub(crate) fn put_back(packed: &[u8], length: usize) -> Option<Vec<u8>> {
    let (inked, are_white) = packed.split_at(packed.len().checked_sub(length / RUN)?);
    let (runs, rest) = inked.as_chunks::<RUN>();
    let mut runs = runs.iter();
    let mut pixels = Vec::with_capacity(length);
    for is_white in are_white {
        pixels.extend_from_slice(if *is_white == 0 { runs.next()? } else { &WHITE });
    }
    pixels.extend_from_slice(rest);
    (pixels.len() == length).then_some(pixels)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_of_any_length_comes_back_whole_and_one_that_is_cut_short_does_not() {
        for length in (4..2000).step_by(52) {
            let pixels: Vec<u8> = (0..length).map(|at| if at % 700 < 3 { at as u8 } else { 255 }).collect();
            let packed = leave_out(pixels.clone());
            assert!(length < 1000 || packed.len() < length / 2);
            assert_eq!(put_back(&packed, length), Some(pixels));
            assert_eq!(put_back(&packed[1..], length), None);
        }
    }
}
