//! From a conflict to a clause, or to the cells of the rim that are to blame.
//!
//! The analysis keeps a clause that is true of every map and false of the patch. It replaces the
//! literal that became false last by the reason for that, until one literal is left on the highest
//! level. A literal names a set of tiles, so one clause says what many clauses on single tiles would.

use std::collections::BinaryHeap;

use wfc_core::Bits;

use super::clauses::{Clause, Literal};
use super::patch::{Entry, NONE, Patch, Place, RIM_LEVEL, Reason};

/// A literal is dropped if the others imply it through at most this many reasons.
const DEPTH: u32 = 8;

/// What a conflict shows.
pub(super) enum Lesson<B> {
    /// Back at this level, only the clause's first literal may hold.
    Clause { clause: Clause<B>, level: u32 },
    /// These cells of the rim cannot all be held. If there are none, no map exists.
    Rim(Vec<Place>),
}

#[derive(Clone)]
pub(super) struct Analysis<B> {
    /// By place: the tiles of its literal, and the entry that made that false.
    tiles: Vec<B>,
    false_since: Vec<u32>,
    /// Those entries, and some that are out of date.
    latest_first: BinaryHeap<u32>,
    /// The places that have had a literal.
    pub(super) involved: Vec<Place>,
    is_involved: Vec<bool>,
}

impl<B: Bits> Analysis<B> {
    pub(super) fn new() -> Self {
        Self {
            tiles: Vec::new(),
            false_since: Vec::new(),
            latest_first: BinaryHeap::new(),
            involved: Vec::new(),
            is_involved: Vec::new(),
        }
    }

    /// Analyses the last entry of the trail, which emptied a cell.
    pub(super) fn run(&mut self, patch: &mut Patch<B>) -> Lesson<B> {
        self.tiles.resize(patch.cells.len(), B::EMPTY);
        self.false_since.resize(patch.cells.len(), NONE);
        self.is_involved.resize(patch.cells.len(), false);
        self.involved.clear();
        let last = patch.trail.len() as u32 - 1;
        let emptied = patch.trail[last as usize].place;
        self.widen(patch, emptied, &patch.roots[emptied as usize]);

        let mut blamed = Vec::new();
        let lesson = loop {
            let Some(at) = self.pop(patch) else { break Lesson::Rim(blamed) };
            let Entry { place, level, reason, .. } = patch.trail[at as usize];
            let next_level = self.peek(patch).map_or(0, |next| patch.trail[next as usize].level);
            if level > RIM_LEVEL && next_level < level && at != last {
                break self.conclude(patch, place);
            }
            blamed.extend(matches!(reason, Reason::Held).then_some(place));
            self.resolve(patch, at);
            patch.work += 1;
        };
        for &place in &self.involved {
            let place = place as usize;
            (self.tiles[place], self.false_since[place]) = (B::EMPTY, NONE);
            self.is_involved[place] = false;
        }
        lesson
    }

    fn peek(&mut self, patch: &Patch<B>) -> Option<u32> {
        loop {
            let &at = self.latest_first.peek()?;
            if self.false_since[patch.trail[at as usize].place as usize] == at {
                return Some(at);
            }
            self.latest_first.pop();
        }
    }

    fn pop(&mut self, patch: &Patch<B>) -> Option<u32> {
        let at = self.peek(patch)?;
        self.false_since[patch.trail[at as usize].place as usize] = NONE;
        Some(at)
    }

    /// Adds tiles to a cell's literal.
    fn widen(&mut self, patch: &Patch<B>, place: Place, tiles: &B) {
        let all = self.tiles[place as usize].or(&tiles.and(&patch.roots[place as usize]));
        self.set(patch, place, all);
    }

    fn set(&mut self, patch: &Patch<B>, place: Place, tiles: B) {
        self.tiles[place as usize] = tiles;
        let Some(at) = patch.entry_that_took(place, &tiles) else { return };
        if std::mem::replace(&mut self.false_since[place as usize], at) != at {
            self.latest_first.push(at);
        }
        if !std::mem::replace(&mut self.is_involved[place as usize], true) {
            self.involved.push(place);
        }
    }

    /// Takes from a literal the tiles that an entry's reason rules out, and adds that reason.
    fn resolve(&mut self, patch: &mut Patch<B>, at: u32) {
        let Entry { place, reason, before, .. } = patch.trail[at as usize];
        let tiles = self.tiles[place as usize];
        match reason {
            Reason::Choice | Reason::Held => self.set(patch, place, tiles.without(&before)),
            Reason::Neighbour(side) => {
                let other = patch.neighbour(place, side);
                let (theirs, back) = (patch.set_before(other, at), patch.opposite[side.index()]);
                let allowed = patch.supports[back.index()].of(&theirs);
                let needed = patch.supports[side.index()].of(&tiles.without(&allowed));
                self.set(patch, place, tiles.and(&allowed));
                self.widen(patch, other, &needed);
            }
            Reason::Clause(clause) => {
                let literals = &patch.clauses.all[clause as usize].literals;
                for literal in literals {
                    if literal.place == place {
                        self.set(patch, place, tiles.and(&literal.tiles));
                    } else {
                        self.widen(patch, literal.place, &literal.tiles);
                    }
                }
                patch.work += literals.len() as u64 / 4;
            }
        }
    }

    /// The clause as it stands, with the literal at `first` alone on its level.
    fn conclude(&mut self, patch: &mut Patch<B>, first: Place) -> Lesson<B> {
        let mut literals = vec![Literal { tiles: self.tiles[first as usize], place: first }];
        let mut levels = Vec::new();
        while let Some(at) = self.pop(patch) {
            let Entry { place, level, .. } = patch.trail[at as usize];
            let tiles = std::mem::replace(&mut self.tiles[place as usize], B::EMPTY);
            if !self.follows(patch, place, tiles, DEPTH) {
                self.tiles[place as usize] = tiles;
                literals.push(Literal { tiles, place });
                levels.push(level);
            }
        }
        let level = levels.first().copied().unwrap_or(0);
        levels.dedup();
        Lesson::Clause { clause: Clause { literals, spread: levels.len() as u32 }, level }
    }

    /// Whether a cell lost `tiles` only because the clause's literals are false, so that it needs
    /// no literal for them. It looks through `depth` reasons.
    fn follows(&self, patch: &mut Patch<B>, place: Place, tiles: B, depth: u32) -> bool {
        let mut left = tiles.and(&patch.roots[place as usize]).without(&self.tiles[place as usize]);
        while let Some(at) = patch.entry_that_took(place, &left) {
            let Entry { reason, before, .. } = patch.trail[at as usize];
            let lost = left.and(&before);
            left = left.without(&before);
            let follows = match reason {
                _ if depth == 0 => false,
                Reason::Choice | Reason::Held => false,
                Reason::Neighbour(side) => {
                    patch.work += 1;
                    let needed = patch.supports[side.index()].of(&lost);
                    self.follows(patch, patch.neighbour(place, side), needed, depth - 1)
                }
                Reason::Clause(clause) => {
                    patch.clauses.all[clause as usize].literals.iter().all(|literal| {
                        let other = literal.place as usize;
                        let open = literal.tiles.and(&patch.roots[other]);
                        literal.place == place || open.without(&self.tiles[other]).is_empty()
                    })
                }
            };
            if !follows {
                return false;
            }
        }
        true
    }
}
