//! Motion that keeps its speed when its goal changes.

/// A critically damped spring. Steps are exact, so the path is the same whatever their length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spring {
    /// Where it is.
    pub position: f32,
    /// In positions a second.
    pub velocity: f32,
}

impl Spring {
    /// Moves towards `goal` for `seconds`. From rest it covers 95% of the way in `4.7 / rate` seconds.
    pub fn advance(&mut self, goal: f32, rate: f32, seconds: f32) {
        let offset = self.position - goal;
        let decay = (-rate * seconds).exp();
        let drift = self.velocity + rate * offset;
        self.position = goal + (offset + drift * seconds) * decay;
        self.velocity = (self.velocity - rate * drift * seconds) * decay;
    }
}
