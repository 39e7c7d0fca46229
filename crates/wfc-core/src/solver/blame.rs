//! Finding the few restrictions that cannot hold together.

use wfc_tiles::Restriction;

use super::Solver;
use crate::explain::{Account, describe};
use crate::{Conflict, Search, WfcError};

/// Each suspect costs a replay, so the hunt stops at this many.
const MOST_BLAMED: usize = 8;

impl Solver {
    /// The error for restrictions that ended in `conflict`, on which the search is still stuck.
    pub(super) fn clash(&self, added: &[Restriction], conflict: Conflict) -> WfcError {
        let (grid, rules) = (self.wave().grid(), self.wave().rules());
        let names = |restrictions: &[Restriction]| -> Vec<String> {
            restrictions.iter().map(|restriction| describe(restriction, grid, rules)).collect()
        };
        let was_collapsed = conflict == Conflict::at(conflict.cell())
            && self.wave().tile(conflict.cell()).is_some();
        let refusal = if was_collapsed {
            WfcError::CellAlreadyCollapsed
        } else {
            WfcError::InvalidTileChoice
        };
        // Replayed all at once, the restrictions narrow toward each other, which shows the chain.
        let mut replay = Search::new(grid.clone(), rules.clone(), self.search.settings);
        let blamed = suspects(&replay, &self.restrictions.iter().chain(added).collect::<Vec<_>>());
        let Err(found) = replay.restrict(&blamed) else {
            let subject =
                if added.len() == 1 { names(added).concat() } else { "a restriction".into() };
            let headline = format!("{subject} does not fit what is already there");
            let advice = "choose another tile or cell, or add it before the first step";
            let account = Account::new(&self.search, conflict, headline).reason();
            return refusal(account.finish(advice, added.to_vec()));
        };

        let only_pins = blamed.iter().all(|restriction| restriction.cells().len() == 1);
        let (headline, advice) = match &names(&blamed)[..] {
            [only] => (format!("{only} cannot hold"), "move it, or allow other tiles there"),
            [first, second] => (
                format!("{first} and {second} cannot both hold"),
                "move or remove one of them, or add tiles that join them",
            ),
            all => {
                (format!("these cannot all hold: {}", all.join("; ")), "move or remove one of them")
            }
        };
        let mut account = Account::new(&replay, found, headline).reason();
        if blamed.len() == 1 {
            account = account.dead_ends();
        }
        let why = account.finish(advice, blamed);
        if only_pins { refusal(why) } else { WfcError::Impossible(why) }
    }
}

/// Replays restrictions one by one on a fresh wave. The one at which that fails is a suspect, and
/// goes first in the next replay, until the suspects fail by themselves. There are none when the
/// restrictions hold together, so that choices or constraints are at fault.
fn suspects(fresh: &Search, all: &[&Restriction]) -> Vec<Restriction> {
    let mut found: Vec<usize> = Vec::new();
    while found.len() < MOST_BLAMED {
        let mut search = fresh.clone();
        let others = (0..all.len()).filter(|index| !found.contains(index));
        let mut order = found.iter().copied().chain(others);
        match order.find(|&index| search.restrict(std::slice::from_ref(all[index])).is_err()) {
            Some(index) if !found.contains(&index) => found.push(index),
            _ => break,
        }
    }
    found.sort_unstable();
    found.into_iter().map(|index| all[index].clone()).collect()
}
