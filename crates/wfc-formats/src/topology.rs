//! How rules and maps spell a topology.

use wfc_grid::{Stagger, Topology};

use crate::error::{Result, bail, unknown};

const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

pub(crate) fn kind(topology: Topology) -> &'static str {
    match topology {
        Topology::Square => "square",
        Topology::Hex(_) => "hex",
        Topology::Cube => "cube",
    }
}

pub(crate) fn stagger_name(stagger: Stagger) -> &'static str {
    match stagger {
        Stagger::OddRows => "odd-rows",
        Stagger::EvenRows => "even-rows",
        Stagger::OddColumns => "odd-columns",
        Stagger::EvenColumns => "even-columns",
    }
}

pub(crate) fn parse(name: &str, stagger: Option<&str>) -> Result<Topology> {
    let kinds = [Topology::Square, Topology::Hex(Stagger::default()), Topology::Cube];
    match (choose("topology", name, kinds, kind)?, stagger) {
        (topology, None) => Ok(topology),
        (Topology::Hex(_), Some(name)) => {
            choose("stagger", name, STAGGERS, stagger_name).map(Topology::Hex)
        }
        (_, Some(_)) => bail!("only a hex topology has a stagger"),
    }
}

/// The choice that is spelt `name`, in any letter case.
pub(crate) fn choose<T: Copy, const N: usize>(
    kind: &str,
    name: &str,
    choices: [T; N],
    spell: impl Fn(T) -> &'static str,
) -> Result<T> {
    let found = choices.into_iter().find(|&choice| spell(choice).eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| unknown(kind, name, choices.map(spell)))
}

pub(crate) fn describe(topology: Topology) -> String {
    match topology {
        Topology::Hex(stagger) => format!("hex ({})", stagger_name(stagger)),
        _ => kind(topology).to_owned(),
    }
}
