use std::path::PathBuf;

use wfc_model::{Result, bail};

/// Choices for reading rules. Setting one that does not apply to the file's kind is an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct ReadOptions {
    /// Tile set XML: use only the tiles of this subset.
    pub subset: Option<String>,
    /// Tiled: the Wang set to use. A tile set's first is the default.
    pub wang_set: Option<String>,
    /// LDtk: the IntGrid or tile layer to learn. The top IntGrid layer that is painted is the default.
    pub layer: Option<String>,
    /// Examples: the side N of a pattern, 3 by default. Without it, a Tiled map teaches pairs.
    pub pattern_size: Option<u32>,
    /// Examples: in how many [turns and mirrors](wfc_tiles::Transform::of_symmetry) they count. The
    /// default is 8, and 1 for a map.
    pub symmetry: Option<u8>,
    /// Patterns: the sample's bottom is the output's bottom, and appears nowhere else.
    pub ground: bool,
    /// Examples: patterns continue across the edges of a picture or voxel model, as they do by
    /// default. A Tiled map is never wrapped.
    pub wrap_sample: bool,
    /// Example maps: the tiles that their layers stack in a cell count as one. Otherwise the layers
    /// that can be are solved in turn.
    pub fuse_layers: bool,
    /// Examples: more of the same kind, all of which teach.
    pub more_examples: Vec<PathBuf>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            subset: None,
            wang_set: None,
            layer: None,
            pattern_size: None,
            symmetry: None,
            ground: false,
            wrap_sample: true,
            fuse_layers: false,
            more_examples: Vec::new(),
        }
    }
}

impl ReadOptions {
    /// These options, with each that is set in `other` as it is there.
    pub(crate) fn overridden_by(&self, other: &Self) -> Self {
        Self {
            subset: other.subset.clone().or_else(|| self.subset.clone()),
            wang_set: other.wang_set.clone().or_else(|| self.wang_set.clone()),
            layer: other.layer.clone().or_else(|| self.layer.clone()),
            pattern_size: other.pattern_size.or(self.pattern_size),
            symmetry: other.symmetry.or(self.symmetry),
            ground: self.ground || other.ground,
            wrap_sample: self.wrap_sample && other.wrap_sample,
            fuse_layers: self.fuse_layers || other.fuse_layers,
            more_examples: [&self.more_examples[..], &other.more_examples].concat(),
        }
    }

    /// Fails when an option is set that a file of this `kind` has no use for.
    pub(crate) fn only(&self, kind: &str, useful: &[&str]) -> Result<()> {
        let options = [
            ("subset", self.subset.is_some(), "tile set XML"),
            ("wang-set", self.wang_set.is_some(), "Tiled files"),
            ("layer", self.layer.is_some(), "LDtk projects"),
            ("pattern-size", self.pattern_size.is_some(), "examples"),
            ("symmetry", self.symmetry.is_some(), "examples"),
            ("ground", self.ground, "examples cut into patterns"),
            ("no-wrap-sample", !self.wrap_sample, "examples"),
            ("fuse-layers", self.fuse_layers, "example maps"),
        ];
        if !self.more_examples.is_empty() && !useful.contains(&"more-examples") {
            bail!(
                "only examples can be given several at a time, and this is {kind}; to combine other rules, list them under \"from\" in a TOML file"
            );
        }
        match options.iter().find(|(name, set, _)| *set && !useful.contains(name)) {
            Some((name, _, home)) => bail!("the {name} option is for {home}, and this is {kind}"),
            None => Ok(()),
        }
    }
}

pub(super) const PATTERN_OPTIONS: &[&str] =
    &["pattern-size", "symmetry", "ground", "no-wrap-sample"];
