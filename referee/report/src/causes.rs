//! Sorts a bot's faults by cause, so that a rare one is not lost among many alike.

use std::collections::BTreeMap;

use broadside_matches::{FaultCause, FaultKind, FaultReport, GameId, SeatRecord};

/// A log that never reads the same twice would otherwise make every crash a cause of its own.
const MOST_OF_A_KIND: usize = 25;
const EXAMPLES: usize = 3;

/// One bot's faults. `G` is whatever is kept of a game that is an example.
pub(crate) struct Causes<G>(BTreeMap<(FaultKind, String), Cause<G>>);

pub(crate) struct Cause<G> {
    pub count: u64,
    /// The cause in a line, in the words of its first example.
    pub title: String,
    pub first: FaultReport,
    pub examples: BTreeMap<GameId, G>,
}

impl<G> Default for Causes<G> {
    fn default() -> Self {
        Causes(BTreeMap::new())
    }
}

impl<G> Causes<G> {
    /// Adds the fault of `seat`, if it has one. For the `public`, faults differ only in their
    /// first line.
    pub fn add(
        &mut self,
        name: &str,
        (id, seat): (GameId, &SeatRecord),
        public: bool,
        example: impl FnOnce() -> G,
    ) {
        let Some(fault) = seat.fault.as_deref() else {
            return;
        };
        let FaultCause { title, likeness } = match public {
            true => FaultCause {
                title: fault.headline().into(),
                likeness: fault.headline().into(),
            },
            false => fault.cause(&seat.log),
        };
        let key = (fault.kind, likeness);
        let of_its_kind = self.0.keys().filter(|(kind, _)| *kind == fault.kind);
        if !self.0.contains_key(&key) && of_its_kind.count() >= MOST_OF_A_KIND {
            return;
        }
        let report = || FaultReport::of(name, id, seat).expect("the seat has a fault");
        let cause = self.0.entry(key).or_insert_with(|| Cause {
            count: 0,
            title: title.clone(),
            first: report().shown(public),
            examples: BTreeMap::new(),
        });
        cause.count += 1;
        // The lowest ids are kept, so that the examples are the same at any `--jobs`.
        if id < cause.first.game {
            (cause.title, cause.first) = (title, report().shown(public));
        }
        if cause.examples.range(..id).count() < EXAMPLES {
            cause.examples.insert(id, example());
        }
        if cause.examples.len() > EXAMPLES {
            cause.examples.pop_last();
        }
    }

    pub fn commonest_first(&self) -> Vec<&Cause<G>> {
        let mut causes = Vec::from_iter(self.0.values());
        causes.sort_by_key(|cause| (std::cmp::Reverse(cause.count), cause.first.game));
        causes
    }
}

#[cfg(test)]
mod tests {
    use broadside_matches::Fault;

    use super::*;

    #[test]
    fn crashes_differ_by_their_error_and_its_place_and_not_by_values() {
        let python = |line, error| format!("aim b{line}\n  File \"bot.py\", line {line}\n{error}");
        let java = |line, index| {
            format!("Exception in thread \"main\" Bounds: {index}\n\tat Bot.f(Bot.java:{line})")
        };
        let rust = |line, index| {
            format!("thread 'main' ({index}) panicked at main.rs:{line}:5:\nis {index}\nnote: run")
        };
        let logs = [
            vec![python(7, "KeyError: 'a'"), python(7, "KeyError: 'b'")],
            vec![python(9, "KeyError: 'a'")],
            vec![python(7, "IndexError: 3"), python(7, "IndexError: 44")],
            vec![java(5, 10), java(5, 11)],
            vec![java(6, 10)],
            vec![rust(3, 10), rust(3, 11)],
            vec![rust(4, 10)],
            vec![
                "12:30:01 gave up at c4".into(),
                "12:31:09 gave up at d10".into(),
            ],
            vec![String::new()],
        ];
        let (mut causes, mut game) = (Causes::default(), 0);
        for log in logs.iter().flatten() {
            let seat = SeatRecord {
                fault: Some(Fault::new(FaultKind::Crash, "it exited").into()),
                log: vec![(0, log.clone())],
                ..SeatRecord::default()
            };
            game += 1;
            causes.add("ada", (GameId(1, game), &seat), false, || ());
        }
        let mut found = causes.commonest_first();
        found.sort_by_key(|cause| cause.first.game);
        let counts = Vec::from_iter(found.iter().map(|cause| cause.count as usize));
        assert_eq!(counts, logs.map(|alike| alike.len()));
        assert_eq!(found[0].title, "crash: KeyError: 'a'");
    }
}
