//! The bracketed root finder behind every solver here.

/// Enough for a bisection to exhaust an `f32`; the method usually needs six.
const MAX_STEPS: usize = 40;

/// A good guess needs two or three.
const MAX_SECANT_STEPS: usize = 6;

/// The root of a function that changes only a little from one search to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MovingRoot {
    pub at: f32,
    slope: f32,
}

impl MovingRoot {
    pub fn new(at: f32) -> Self {
        Self { at, slope: 1.0 }
    }

    /// As [`find`], by secants from where the root last was. If they stray, it searches the whole bracket.
    pub fn follow(&mut self, low: f32, high: f32, tolerance: f32, mut f: impl FnMut(f32) -> f32) {
        let mut value = f(self.at);
        for _ in 0..MAX_SECANT_STEPS {
            let is_beyond_an_end = self.at == low && value > 0.0 || self.at == high && value < 0.0;
            if value.abs() <= tolerance || is_beyond_an_end {
                return;
            }
            let at = (self.at - value / self.slope).clamp(low, high);
            let next_value = f(at);
            let slope = (next_value - value) / (at - self.at);
            if !slope.is_finite() || slope <= 0.0 {
                break;
            }
            *self = Self { at, slope };
            value = next_value;
        }
        *self = Self::new(find(low, high, tolerance, f));
    }
}

/// Where the rising function `f` is within `tolerance` of zero, or the nearer end if it never crosses zero.
/// This is the Illinois form of false position, which cannot leave its bracket. `f` is last called at the answer.
pub(crate) fn find(mut low: f32, mut high: f32, tolerance: f32, mut f: impl FnMut(f32) -> f32) -> f32 {
    let mut at_low = f(low);
    if at_low >= 0.0 {
        return low;
    }
    let mut at_high = f(high);
    if at_high <= 0.0 {
        return high;
    }
    let mut x = low;
    let mut last = 0.0;
    for _ in 0..MAX_STEPS {
        x = low + (high - low) * (at_low / (at_low - at_high));
        let value = f(x);
        if value.abs() <= tolerance {
            break;
        }
        // An end that stays twice running counts half, or it would stay for good.
        let damping = if value * last > 0.0 { 0.5 } else { 1.0 };
        if value < 0.0 {
            low = x;
            at_low = value;
            at_high *= damping;
        } else {
            high = x;
            at_high = value;
            at_low *= damping;
        }
        last = value;
    }
    x
}
