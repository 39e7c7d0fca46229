//! The two ways in which a run ends without a map.

use super::Solver;
use crate::explain::{Account, describe};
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
            let all = self
                .search
                .constraints
                .all
                .iter()
                .map(|other| format!("\"{}\"", other.describe(rules)));
            if all.len() > 1 || conflict.constraint.is_none() {
                account = account
                    .line(format!("constraints in force: {}", all.collect::<Vec<_>>().join(", ")));
            }
            advice.push("loosen a constraint");
        }
        if let [first, rest @ ..] = &self.restrictions[..] {
            let more =
                if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            account = account
                .line(format!("restrictions in force: {}{more}", describe(first, grid, rules)));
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

    pub(super) fn gave_up(&self, last: Conflict) -> WfcError {
        let (grid, rules, stats) = (self.wave().grid(), self.wave().rules(), self.stats());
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
        if let Some(index) = recent.iter().find_map(|conflict| conflict.constraint) {
            let name = self.search.constraints.all[index as usize].describe(rules);
            account = account.line(format!("the constraint \"{name}\" kept objecting"));
            advice = format!("a looser constraint, {advice}");
        } else if grid.shape().is_some_and(|shape| shape.wrap().contains(&true)) {
            advice = format!("no wrapping, {advice}");
        }
        WfcError::UnresolvableConflicts(account.dead_ends().finish(&advice, Vec::new()))
    }
}
