//! The first and the last of a run of items, up to a number of bytes at each end.

use std::collections::VecDeque;

use serde::Serialize;

pub(super) struct Ends<T> {
    /// Each item with its request and its size. The first `head` of them are never dropped.
    items: VecDeque<(u32, T, usize)>,
    head: usize,
    head_bytes: usize,
    tail_bytes: usize,
    /// The first and the last request of the items that were dropped.
    pub gap: Option<(u32, u32)>,
}

impl<T> Default for Ends<T> {
    fn default() -> Self {
        Ends {
            items: VecDeque::new(),
            head: 0,
            head_bytes: 0,
            tail_bytes: 0,
            gap: None,
        }
    }
}

impl<T: Serialize> Ends<T> {
    /// An item counts for what it takes in a record.
    pub fn push(&mut self, request: u32, item: T, end_bytes: usize) {
        let size = serde_json::to_vec(&(request, &item)).map_or(0, |json| json.len() + 1);
        let has_tail = self.gap.is_some() || self.items.len() > self.head;
        self.items.push_back((request, item, size));
        if has_tail || self.head_bytes + size > end_bytes {
            self.tail_bytes += size;
            self.shorten_tail(end_bytes);
        } else {
            (self.head, self.head_bytes) = (self.head + 1, self.head_bytes + size);
        }
    }

    pub fn bytes(&self) -> usize {
        self.head_bytes + self.tail_bytes
    }

    /// Drops all but the last `bytes`.
    pub fn keep_last(&mut self, bytes: usize) {
        (self.head, self.head_bytes, self.tail_bytes) = (0, 0, self.bytes());
        self.shorten_tail(bytes);
    }

    fn shorten_tail(&mut self, bytes: usize) {
        while self.tail_bytes > bytes
            && let Some((request, _, size)) = self.items.remove(self.head)
        {
            self.tail_bytes -= size;
            let (from, to) = self.gap.unwrap_or((request, request));
            self.gap = Some((from.min(request), to.max(request)));
        }
    }

    pub fn into_items(self) -> impl Iterator<Item = (u32, T)> {
        self.items
            .into_iter()
            .map(|(request, item, _)| (request, item))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(ends: Ends<&str>) -> (Option<(u32, u32)>, Vec<u32>) {
        (ends.gap, ends.into_items().map(|it| it.0).collect())
    }

    /// An item of four letters takes 11 bytes, so two fit at each end.
    fn holding<'a>(items: &[&'a str]) -> Ends<&'a str> {
        let mut ends = Ends::default();
        (0..)
            .zip(items)
            .for_each(|(request, &item)| ends.push(request, item, 25));
        ends
    }

    #[test]
    fn the_middle_is_dropped_and_noted() {
        assert_eq!(kept(holding(&["abcd"; 4])), (None, vec![0, 1, 2, 3]));
        assert_eq!(
            kept(holding(&["abcd"; 8])),
            (Some((2, 5)), vec![0, 1, 6, 7])
        );
        let too_long = "x".repeat(30);
        assert_eq!(
            kept(holding(&["abcd", &too_long, "abcd"])),
            (Some((1, 1)), vec![0, 2])
        );
        let mut ends = holding(&["abcd"; 8]);
        ends.keep_last(11);
        assert_eq!(kept(ends), (Some((0, 6)), vec![7]));
    }
}
