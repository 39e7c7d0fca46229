use indexmap::IndexSet;
use wfc_constraints::Passage;

use crate::error::{FormatError, Result};
use crate::{Model, bail, parse_edge};

/// What can be walked on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum PassageSpec {
    /// These tiles, through every side.
    Tiles(Vec<String>),
    /// The sides that have one of these labels, whole or as a part.
    Edges(Vec<String>),
}

impl PassageSpec {
    /// The names of the tiles, if it is given by tiles.
    pub(super) fn tiles(&self) -> &[String] {
        match self {
            Self::Tiles(names) => names,
            Self::Edges(_) => &[],
        }
    }

    pub(super) fn passage(&self, model: &Model) -> Result<Passage> {
        let labels = match self {
            Self::Tiles(names) => return Ok(Passage::tiles(model.all_tiles_named(names)?)),
            Self::Edges(labels) if labels.is_empty() => bail!("name at least one edge label"),
            Self::Edges(_) if model.edges().is_empty() => {
                bail!("these rules have no edge labels; connect tiles instead")
            }
            Self::Edges(labels) => labels,
        };
        let carries = |edge: &[String], label: &str| {
            let whole = parse_edge(label);
            edge.iter().any(|part| part == label) || *edge == whole || edge.iter().rev().eq(&whole)
        };
        let edges = model.edges().iter().flatten();
        let labels: Vec<_> = labels.iter().map(|label| label.trim()).collect();
        if let Some(label) =
            labels.iter().find(|label| !edges.clone().any(|edge| carries(edge, label)))
        {
            return Err(FormatError::unknown(
                "edge label",
                label,
                edges.flatten().collect::<IndexSet<_>>(),
            ));
        }
        let is_open = |edge: &[String]| labels.iter().any(|label| carries(edge, label));
        Ok(Passage::edges(model.rules(), |tile, side| model.edge(tile, side).is_some_and(is_open)))
    }
}
