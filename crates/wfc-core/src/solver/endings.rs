//! The two ways in which a run ends without a map.

use super::Solver;
use crate::explain::{Account, LISTED, describe};
use crate::{Conflict, WfcError};

impl Solver {
    pub(super) fn impossible(&self, conflict: Conflict) -> WfcError {
        let (grid, rules) = (self.wave().grid(), self.wave().rules());
        let wraps = grid.shape().is_some_and(|shape| shape.wrap().contains(&true));
        let subject = match grid.shape() {
            _ if self.search.scope.is_some() => "filling of the region".to_owned(),
            Some(shape) => format!("{}{shape} map", if wraps { "wrapped " } else { "" }),
            None => "map on this graph".to_owned(),
        };
        let mut account = Account::new(&self.search, conflict, format!("no {subject} exists"));
        if !self.search.is_at_root() && self.search.scope.is_none() {
            account = account.line("every choice ends in a conflict; this was the last one:");
        }
        account = account.reason();

        let mut advice = Vec::new();
        if !self.search.constraints.is_empty() {
            if self.search.constraints.all.len() > 1 || conflict.constraint.is_none() {
                account =
                    account.line(format!("constraints in force: {}", self.constraint_names()));
            }
            advice.push("loosen a constraint");
        }
        if !self.restrictions.is_empty() {
            let mut names: Vec<_> = self
                .restrictions
                .iter()
                .take(LISTED)
                .map(|one| describe(one, grid, rules))
                .collect();
            let more = self.restrictions.len() - names.len();
            names.extend((more > 0).then(|| format!("{more} more")));
            account = account.line(format!("restrictions in force: {}", names.join("; ")));
            advice.push("move or remove a pin or restriction");
        }
        if conflict.constraint.is_none() {
            if rules.dead_ends().next().is_some() {
                account = account.dead_ends();
                advice.push("give such a tile a neighbour on that side");
            }
            if wraps {
                advice.push("turn wrapping off");
            }
        }
        advice.push("use another size");
        WfcError::Impossible(account.finish(&advice.join(", or "), Vec::new()))
    }

    fn constraint_names(&self) -> String {
        let all = self.search.constraints.all.iter();
        let names: Vec<_> =
            all.map(|one| format!("\"{}\"", one.describe(self.wave().rules()))).collect();
        names.join(", ")
    }

    pub(super) fn gave_up(&self, last: Conflict) -> WfcError {
        let (grid, stats) = (self.wave().grid(), self.stats());
        let recent = &self.search.recent;
        let repeats =
            |one: &&Conflict| recent.iter().filter(|other| other.cell() == one.cell()).count();
        let worst = recent.iter().max_by_key(repeats).copied().unwrap_or(last);
        let headline = format!(
            "the work budget ran out after {} repairs and {} restarts; a map may still exist",
            stats.repairs, stats.restarts
        );
        let mut account = Account::new(&self.search, worst, headline)
            .line(format!("the last conflicts piled up around {}", grid.describe(worst.cell())));
        let mut advice =
            "another seed or size, a larger work budget, or tiles that fill the gap there"
                .to_owned();
        if recent.iter().any(|conflict| conflict.constraint.is_some()) {
            account = account.line(format!(
                "a constraint kept objecting; in force: {}",
                self.constraint_names()
            ));
            advice = format!("a looser constraint, {advice}");
        } else if grid.shape().is_some_and(|shape| shape.wrap().contains(&true)) {
            advice = format!("no wrapping, {advice}");
        }
        WfcError::UnresolvableConflicts(account.dead_ends().finish(&advice, Vec::new()))
    }
}
