//! An assignment that is graded with labels, such as `Fail`, `Pass` and `Merit`.

use broadside_text::{counted, excerpt, listed};

use crate::figure;

pub(crate) struct Scale {
    /// The lowest first.
    labels: Vec<String>,
    /// The least points for each label after the first.
    bands: Vec<f64>,
}

impl Scale {
    /// Reads labels that stand one on a line.
    pub fn of(cell: &str) -> Option<Scale> {
        let labels = cell.split(['\r', '\n']).map(str::trim);
        let labels = Vec::from_iter(labels.filter(|it| !it.is_empty()).map(String::from));
        let bands = Vec::new();
        (labels.len() > 1).then_some(Scale { labels, bands })
    }

    /// Sets the least points for each label. With no `bands`, the labels share `most` equally.
    pub fn divide(&mut self, bands: &[f64], most: f64) -> Result<(), String> {
        let count = self.labels.len();
        let equal = (1..count).map(|at| crate::rounded(most * at as f64 / count as f64));
        self.bands = match bands {
            [] => equal.collect(),
            _ => bands.into(),
        };
        let fit = self.bands.iter().all(|it| (0.0..=most).contains(it));
        if self.bands.len() + 1 == count && self.bands.is_sorted() && fit {
            return Ok(());
        }
        Err(format!(
            "--bands needs {} from 0 to {}, the lowest first: the least points for {}",
            counted(count - 1, "number"),
            figure(most),
            listed(self.labels[1..].iter().map(|it| quoted(it)), "and")
        ))
    }

    pub fn label(&self, points: f64) -> &str {
        &self.labels[self.bands.partition_point(|&least| least <= points)]
    }
}

impl std::fmt::Display for Scale {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&quoted(&self.labels[0]))?;
        let mut bands = self.labels[1..].iter().zip(&self.bands);
        bands.try_for_each(|(it, &least)| write!(f, ", {} from {}", quoted(it), figure(least)))
    }
}

fn quoted(label: &str) -> String {
    format!("`{}`", excerpt(label, 40))
}
