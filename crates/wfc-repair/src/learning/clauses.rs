//! What conflicts have taught.
//!
//! A clause says that at least one of some cells holds one of the tiles listed for it. Its first
//! two literals are watched: while either may be true, nothing follows from it.

use wfc_core::Bits;

use super::patch::{Emptied, Patch, Place, Reason};

/// This many watches or literals are visited in about the time that one cell is.
const WATCHES_PER_WORK: u64 = 4;
const LITERALS_PER_WORK: u64 = 8;

/// "This cell holds one of these tiles."
#[derive(Clone, Copy)]
pub(super) struct Literal<B> {
    pub(super) tiles: B,
    pub(super) place: Place,
}

#[derive(Clone)]
pub(super) struct Clause<B> {
    pub(super) literals: Vec<Literal<B>>,
    /// Over how many levels its literals were spread when it was learned. Fewer is more useful.
    pub(super) spread: u32,
}

#[derive(Clone, Copy)]
struct Watch<B> {
    tiles: B,
    clause: u32,
}

#[derive(Clone)]
pub(super) struct Clauses<B> {
    pub(super) all: Vec<Clause<B>>,
    /// By place.
    watches: Vec<Vec<Watch<B>>>,
}

impl<B: Bits> Clauses<B> {
    pub(super) fn new() -> Self {
        Self { all: Vec::new(), watches: Vec::new() }
    }

    pub(super) fn add_place(&mut self) {
        self.watches.push(Vec::new());
    }

    /// Adds a clause, and returns its number.
    pub(super) fn add(&mut self, clause: Clause<B>) -> u32 {
        let number = self.all.len() as u32;
        clause.literals.iter().take(2).for_each(|literal| self.watch(literal, number));
        self.all.push(clause);
        number
    }

    fn watch(&mut self, &Literal { tiles, place }: &Literal<B>, clause: u32) {
        self.watches[place as usize].push(Watch { tiles, clause });
    }

    /// Keeps the more useful half. No clause may be the reason of an entry.
    pub(super) fn thin_out(&mut self) {
        let mut all = std::mem::take(&mut self.all);
        all.reverse();
        all.sort_by_key(|clause| clause.spread);
        all.truncate(all.len() / 2);
        self.watches.iter_mut().for_each(Vec::clear);
        for clause in all.into_iter().rev() {
            self.add(clause);
        }
    }
}

impl<B: Bits> Patch<B> {
    /// Draws what follows from the clauses that watch a cell which has lost tiles.
    #[inline]
    pub(super) fn visit_clauses(&mut self, place: Place) -> Result<(), Emptied> {
        let (set, mut index) = (self.cells[place as usize].set, 0);
        self.work += self.clauses.watches[place as usize].len() as u64 / WATCHES_PER_WORK;
        while let Some(watch) = self.clauses.watches[place as usize].get(index) {
            let clause = watch.clause;
            if watch.tiles.and(&set).is_empty() && self.move_watch(place, clause)? {
                self.clauses.watches[place as usize].swap_remove(index);
            } else {
                index += 1;
            }
        }
        Ok(())
    }

    /// Has the clause watch another literal than its false one at `place`, and returns whether
    /// there is one. If not, the other watched literal must be true.
    fn move_watch(&mut self, place: Place, clause: u32) -> Result<bool, Emptied> {
        let (cells, literals) = (&self.cells, &mut self.clauses.all[clause as usize].literals);
        if literals[0].place == place {
            literals.swap(0, 1);
        }
        if cells[literals[0].place as usize].set.without(&literals[0].tiles).is_empty() {
            return Ok(false);
        }
        let may_hold = |literal: &Literal<B>| {
            !cells[literal.place as usize].set.and(&literal.tiles).is_empty()
        };
        let found = literals[2..].iter().position(may_hold);
        self.work += found.unwrap_or(literals.len()) as u64 / LITERALS_PER_WORK;
        if let Some(found) = found {
            literals.swap(1, 2 + found);
            let watched = literals[1];
            self.clauses.watch(&watched, clause);
            return Ok(true);
        }
        let Literal { tiles, place } = literals[0];
        self.narrow(place, &tiles, Reason::Clause(clause))?;
        Ok(false)
    }
}
