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
        let Some((blamed, replay, found)) = self.minimal_clash(added) else {
            let subject =
                if added.len() == 1 { names(added).concat() } else { "a restriction".into() };
            let headline =
                format!("{subject} does not fit the tiles and constraints that are there");
            let advice = "choose another tile or cell, or add it before the first step";
            let why = Account::new(&self.search, conflict, headline)
                .reason()
                .finish(advice, added.to_vec());
            return refusal(&self.search, conflict, why);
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
        if only_pins { refusal(&replay, found, why) } else { WfcError::Impossible(why) }
    }

    /// Replays restrictions on a fresh wave. The one at which the replay fails is to blame; it
    /// goes first in the next replay, until those blamed fail by themselves. `None` when the
    /// restrictions hold together, so that choices or constraints are at fault.
    fn minimal_clash(&self, added: &[Restriction]) -> Option<(Vec<Restriction>, Search, Conflict)> {
        let all: Vec<&Restriction> = self.restrictions.iter().chain(added).collect();
        let wave = self.wave();
        let fresh = Search::new(wave.grid().clone(), wave.rules().clone(), self.search.settings);
        let replay = |order: &mut dyn Iterator<Item = usize>| {
            let mut search = fresh.clone();
            let mut apply = |index: usize| search.restrict(std::slice::from_ref(all[index])).err();
            let mut failures = order.filter_map(|index| Some((index, apply(index)?)));
            let (index, conflict) = failures.next()?;
            Some((index, search, conflict))
        };

        let mut blamed: Vec<usize> = Vec::new();
        loop {
            let others = (0..all.len()).filter(|index| !blamed.contains(index));
            let (index, search, conflict) = replay(&mut blamed.iter().copied().chain(others))?;
            let is_new = !blamed.contains(&index);
            if is_new {
                blamed.insert(0, index);
            }
            if !is_new || blamed.len() > MOST_BLAMED {
                let complete = replay(&mut blamed.iter().copied()).is_some();
                let mut blamed: Vec<_> = blamed.iter().map(|&index| all[index].clone()).collect();
                if !complete {
                    let rest = Restriction::new([], wfc_tiles::TileGroup::default());
                    blamed.push(rest.labelled("further pins"));
                }
                return Some((blamed, search, conflict));
            }
        }
    }
}

fn refusal(search: &Search, conflict: Conflict, why: Box<crate::Explanation>) -> WfcError {
    let on_decided_cell = conflict.side().is_none()
        && conflict.constraint.is_none()
        && search.wave().tile(conflict.cell()).is_some();
    if on_decided_cell {
        WfcError::CellAlreadyCollapsed(why)
    } else {
        WfcError::InvalidTileChoice(why)
    }
}
