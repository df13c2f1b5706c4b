//! The bracketed root finder behind every solver here.

/// Enough for a bisection to exhaust an `f32`; the method usually needs six.
const MAX_STEPS: usize = 40;

/// Where the rising function `f` is within `tolerance` of zero, or the nearer end if it never crosses zero.
/// This is the Illinois form of false position, which cannot leave its bracket.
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
