//! The order of choices: cells that took part in the latest conflicts come first.

use super::patch::{NONE, Place};

#[derive(Clone, Copy)]
struct Link {
    /// The cells that come just before and after this one.
    before: Place,
    after: Place,
    /// Higher for cells that come earlier.
    rank: i64,
}

/// A list of all places. Each one before the cursor is decided.
#[derive(Clone)]
pub(super) struct Recency {
    links: Vec<Link>,
    first: Place,
    last: Place,
    cursor: Place,
}

impl Recency {
    pub(super) fn new() -> Self {
        Self { links: Vec::new(), first: NONE, last: NONE, cursor: NONE }
    }

    /// Adds the next place, at the end.
    pub(super) fn push(&mut self) {
        let place = self.links.len() as Place;
        let mut rank = 0;
        match self.links.get_mut(self.last as usize) {
            Some(last) => (last.after, rank) = (place, last.rank - 1),
            None => self.first = place,
        }
        self.links.push(Link { before: self.last, after: NONE, rank });
        (self.last, self.cursor) = (place, self.first);
    }

    /// Moves places to the front, and keeps their order among themselves.
    pub(super) fn promote(&mut self, places: &mut Vec<Place>) {
        places.sort_unstable_by_key(|&place| self.links[place as usize].rank);
        for place in places.drain(..) {
            let Link { before, after, .. } = self.links[place as usize];
            if before == NONE {
                continue;
            }
            self.links[before as usize].after = after;
            match self.links.get_mut(after as usize) {
                Some(next) => next.before = before,
                None => self.last = before,
            }
            let first = &mut self.links[self.first as usize];
            first.before = place;
            let rank = first.rank + 1;
            self.links[place as usize] = Link { before: NONE, after: self.first, rank };
            self.first = place;
        }
        self.rewind();
    }

    pub(super) fn rewind(&mut self) {
        self.cursor = self.first;
    }

    /// The first place that is still to be decided.
    pub(super) fn next(&mut self, is_open: impl Fn(Place) -> bool) -> Option<Place> {
        while self.cursor != NONE && !is_open(self.cursor) {
            self.cursor = self.links[self.cursor as usize].after;
        }
        Some(self.cursor).filter(|&place| place != NONE)
    }
}
