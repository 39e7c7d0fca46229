//! Finding the few restrictions that cannot hold together.

use wfc_tiles::Restriction;

use super::message::{Message, name};
use crate::conflict::Cause;
use crate::problem::Terms;
use crate::{Conflict, Search, WfcError};

/// Each suspect costs a pass over the restrictions, so the hunt stops at this many.
const MOST_BLAMED: usize = 8;

/// The error for restrictions that were to be `added`, and ended in `conflict`.
pub(crate) fn clash(search: &Search, conflict: Conflict, added: &[Restriction]) -> WfcError {
    let wave = search.wave();
    let was_collapsed = conflict.cause == Cause::Emptied && wave.tile(conflict.cell()).is_some();
    let refusal =
        if was_collapsed { WfcError::CellAlreadyCollapsed } else { WfcError::InvalidTileChoice };

    let (grid, rules) = (wave.grid().clone(), wave.rules().clone());
    let mut bare =
        Search::new(grid, rules, wave.placement().clone(), Terms::default(), search.settings);
    // The rules alone have held once, or no restriction would have been tried.
    let _ = bare.finish_set_up();
    let blamed = suspects(&bare, &search.terms.restrictions().chain(added).collect::<Vec<_>>());
    let Err(found) = bare.restrict(&blamed) else {
        let subject = match added {
            [only] => name(only, wave),
            _ => "a restriction".to_owned(),
        };
        let headline = format!("{subject} does not fit what is already there");
        let mut message = Message::new(search, conflict, headline);
        message.blame(added.to_vec());
        message.last_step();
        return refusal(
            message.finish("choose another tile or cell, or add it before the first step"),
        );
    };

    let names: Vec<String> = blamed.iter().map(|restriction| name(restriction, wave)).collect();
    let (headline, advice) = match &names[..] {
        [only] => (format!("{only} cannot hold"), "move it, or allow other tiles there"),
        [first, rest @ ..] if rest.iter().all(|other| other == first) => {
            let parts = if rest.len() == 1 { "two parts" } else { "some parts" };
            let all = if rest.len() == 1 { "both" } else { "all" };
            (
                format!("{parts} of {first} cannot {all} hold"),
                "change one of them, or add tiles that join them",
            )
        }
        [first, second] => (
            format!("{first} and {second} cannot both hold"),
            "move or remove one of them, or add tiles that join them",
        ),
        all => (format!("these cannot all hold: {}", all.join("; ")), "move or remove one of them"),
    };
    let only_pins = blamed.iter().all(|restriction| restriction.cells().len() == 1);
    let mut message = Message::new(&bare, found, headline);
    message.blame(blamed);
    message.proof();
    if names.len() == 1 {
        message.dead_ends();
    }
    let why = message.finish(advice);
    if only_pins { refusal(why) } else { WfcError::Impossible(why) }
}

/// The error for restrictions that come while the search is stuck.
pub(crate) fn in_conflict(search: &Search, conflict: Conflict, added: &[Restriction]) -> WfcError {
    let headline = "cells cannot be restricted while the map is in conflict".to_owned();
    let mut message = Message::new(search, conflict, headline);
    message.blame(added.to_vec());
    let advice = "restrict first, or resolve the conflicts, or reset the solver";
    WfcError::InvalidTileChoice(message.finish(advice))
}

/// Applies restrictions one by one to a bare wave. The one at which that fails is a suspect, and
/// goes first in the next pass, until the suspects fail by themselves. There are none when the
/// restrictions hold together, so that choices or constraints are at fault.
fn suspects(bare: &Search, all: &[&Restriction]) -> Vec<Restriction> {
    let mut found: Vec<usize> = Vec::new();
    while found.len() < MOST_BLAMED {
        let mut search = bare.clone();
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
