//! The ways in which a run ends without a map.

use super::clash;
use super::message::{LISTED, Message, name};
use crate::conflict::Cause;
use crate::search::{Mode, Stage};
use crate::{Conflict, Search, WfcError};

/// The error for a conflict before any choice.
pub(crate) fn no_root(search: &Search, conflict: Conflict) -> WfcError {
    match search.mode {
        Mode::SetUp(Stage::Restrictions { .. } | Stage::Propagation) => {
            clash(search, conflict, &[])
        }
        _ => impossible(search, conflict),
    }
}

pub(crate) fn impossible(search: &Search, conflict: Conflict) -> WfcError {
    let (wave, terms) = (search.wave(), &search.terms);
    let subject = match wave.grid().shape() {
        _ if search.mode.cells().is_some() => "filling of the region".to_owned(),
        Some(shape) if wraps(search) => format!("wrapped {shape} map"),
        Some(shape) => format!("{shape} map"),
        None => "map on this graph".to_owned(),
    };
    let conflict = search.run.refutation.map_or(conflict, |proof| Conflict::at(proof.centre));
    let mut message = Message::new(search, conflict, format!("no {subject} exists"));
    let is_from_rules = matches!(search.mode, Mode::SetUp(Stage::Rules { .. }));
    if is_from_rules {
        message.proof();
    } else if let Some(proof) = search.run.refutation {
        let (cells, centre) = (proof.cells, wave.describe(proof.centre));
        message.line(format!(
            "every way to fill the {cells} cells around {centre} ends in a conflict"
        ));
    } else {
        if search.stats().decisions > 0 && search.mode.cells().is_none() {
            message.line("every choice ends in a conflict; this was the last one:");
        }
        message.last_step();
    }

    let mut advice = Vec::new();
    if !terms.constraints.is_empty() && !is_from_rules {
        let named = match conflict.cause {
            Cause::Bound { .. } => 2,
            _ => usize::from(conflict.is_from_constraint()),
        };
        if terms.constraints.len() > named {
            message.line(format!("constraints in force: {}", constraint_names(search)));
        }
        advice.push("loosen a constraint");
    }
    if !terms.restrictions.is_empty() && !is_from_rules {
        let mut names: Vec<_> =
            terms.restrictions().take(LISTED).map(|it| name(it, wave)).collect();
        let more = terms.restrictions.len() - names.len();
        names.extend((more > 0).then(|| format!("{more} more")));
        message.line(format!("restrictions in force: {}", names.join("; ")));
        advice.push("move or remove a pin or restriction");
    }
    if !conflict.is_from_constraint() {
        if wave.rules().dead_ends().next().is_some() {
            message.dead_ends();
            advice.push("give such a tile a neighbour on that side");
        }
        if wraps(search) {
            advice.push("turn wrapping off");
        }
    }
    advice.push("use another size");
    WfcError::Impossible(message.finish(&advice.join(", or ")))
}

pub(crate) fn gave_up(search: &Search, last: Conflict) -> WfcError {
    let (recent, stats) = (&search.run.recent_conflicts, search.stats());
    let repeats = |one: &&Conflict| recent.iter().filter(|it| it.cell() == one.cell()).count();
    let worst = recent.iter().max_by_key(repeats).copied().unwrap_or(last);
    let headline = format!(
        "the work budget ran out after {} repairs and {} restarts; a map may still exist",
        stats.repairs, stats.restarts
    );
    let mut message = Message::new(search, worst, headline);
    let place = search.wave().describe(worst.cell());
    message.line(format!("the last conflicts piled up around {place}"));
    let mut advice =
        "another seed or size, a larger work budget, or tiles that fill the gap there".to_owned();
    if recent.iter().any(Conflict::is_from_constraint) {
        message
            .line(format!("a constraint kept objecting; in force: {}", constraint_names(search)));
        advice = format!("a looser constraint, {advice}");
    } else if wraps(search) {
        advice = format!("no wrapping, {advice}");
    }
    message.dead_ends();
    WfcError::UnresolvableConflicts(message.finish(&advice))
}

fn wraps(search: &Search) -> bool {
    search.wave().grid().shape().is_some_and(|shape| shape.wrap().contains(&true))
}

fn constraint_names(search: &Search) -> String {
    let all = search.terms.constraints.iter();
    let names = all.map(|(_, one)| format!("\"{}\"", one.describe(search.wave().rules())));
    names.collect::<Vec<_>>().join(", ")
}
