//! A histogram as SVG, with marks along its axis.

use crate::figure;

const BARS: usize = 20;
/// The edges of the plot within a chart of 440 by 170 units.
const LEFT: f64 = 20.0;
const RIGHT: f64 = 420.0;
const TOP: f64 = 45.0;
const BOTTOM: f64 = 135.0;

pub(super) struct Histogram {
    pub values: Vec<f64>,
    /// The axis spans at least these, and each gets a dashed line and its words.
    pub thresholds: [(f64, &'static str); 2],
    /// Each of these gets a line under its letter.
    pub marks: Vec<(char, f64)>,
}

impl Histogram {
    pub fn svg(&self) -> String {
        let ends = self
            .thresholds
            .iter()
            .map(|it| it.0)
            .chain(self.marks.iter().map(|it| it.1));
        let all = ends.chain(self.values.iter().copied());
        let (least, most) = (
            all.clone().fold(f64::MAX, f64::min),
            all.fold(f64::MIN, f64::max),
        );
        let span = (most - least).max(f64::EPSILON);
        let x = |value: f64| LEFT + (RIGHT - LEFT) * (value - least) / span;
        let mut counts = [0_u32; BARS];
        for value in &self.values {
            counts[(((value - least) / span * BARS as f64) as usize).min(BARS - 1)] += 1;
        }
        let (tallest, width) = (
            f64::from(counts.into_iter().max().unwrap_or(1)),
            (RIGHT - LEFT) / BARS as f64,
        );
        let mut svg = format!(
            "<svg viewBox='0 0 440 170' role='img' aria-label='The spread'><path d='M{LEFT} {BOTTOM}H{RIGHT}'/>"
        );
        for (at, count) in counts.into_iter().enumerate().filter(|it| it.1 > 0) {
            let (left, height) = (
                LEFT + at as f64 * width,
                (BOTTOM - TOP) * f64::from(count) / tallest,
            );
            let (top, middle) = (BOTTOM - height, left + width / 2.0);
            svg += &format!(
                "<rect x='{}' y='{top:.1}' width='{}' height='{height:.1}'/>",
                left + 1.0,
                width - 2.0
            );
            svg += &format!("<text x='{middle}' y='{:.1}'>{count}</text>", top - 3.0);
        }
        for value in (0..=4).map(|quarter| least + span * f64::from(quarter) / 4.0) {
            svg += &format!("<text x='{:.1}' y='149'>{}</text>", x(value), figure(value));
        }
        for (value, words) in self.thresholds.into_iter().filter(|it| !it.1.is_empty()) {
            let x = x(value);
            svg += &format!(
                "<path class='threshold' d='M{x:.1} 30V{BOTTOM}'/><text x='{x:.1}' y='165'>{words}</text>"
            );
        }
        for (at, &(letter, value)) in self.marks.iter().enumerate() {
            // The letters of marks that are close stand side by side.
            let near = self.marks[..at]
                .iter()
                .filter(|it| (x(it.1) - x(value)).abs() < 10.0)
                .count();
            let (x, beside) = (x(value), x(value) + 10.0 * near as f64);
            svg += &format!(
                "<g class='baseline'><path d='M{x:.1} 20V{BOTTOM}'/><text x='{beside:.1}' y='15'>{letter}</text></g>"
            );
        }
        svg + "</svg>"
    }
}
