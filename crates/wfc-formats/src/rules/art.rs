//! How values look, and the reading of their art.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use wfc_grid::Topology;
use wfc_model::{Colour, Model, Result, ValueId, bail};
use wfc_render::{Atlas, Glyph, Sprite, distinct_colour};
use wfc_tiles::{TileId, Transform};

use super::RulesFile;
use crate::files::{Files, check_input_size, read_bytes};

/// How a value is shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub(crate) art: Art,
    pub(crate) colour: Option<Colour>,
    pub(crate) glyph: Option<String>,
    /// The transforms that the rules take to leave its art unchanged.
    pub(crate) symmetries: Vec<Transform>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Art {
    #[default]
    Plain,
    /// A picture, or for cubes a voxel model.
    File(PathBuf, Transform),
    /// The project's tile number in each layer, from the bottom up. 0 is none.
    Stack(Vec<u32>),
}

impl Art {
    pub(super) fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path, _) => Some(path),
            Self::Plain | Self::Stack(_) => None,
        }
    }

    pub(crate) fn stack(&self) -> Option<&[u32]> {
        match self {
            Self::Stack(stack) => Some(stack),
            Self::Plain | Self::File(..) => None,
        }
    }
}

/// Reads a picture, or for cubes a voxel model.
pub(crate) fn read_sprite(files: &dyn Files, name: &Path, topology: Topology) -> Result<Sprite> {
    let bytes = read_bytes(files, name)?;
    let sprite: Result<Sprite> = match topology {
        #[cfg(feature = "vox")]
        Topology::Cube => crate::vox::decode(&bytes),
        #[cfg(feature = "picture")]
        Topology::Square | Topology::Hex(_) => crate::picture::decode(&bytes),
        #[cfg(not(all(feature = "vox", feature = "picture")))]
        _ => bail!(Unsupported, "this program was built without the reader of {}", name.display()),
    };
    sprite.map_err(|error| error.in_file(name))
}

/// The transforms, among these, that make a base tile into itself.
pub(crate) fn symmetries(
    model: &Model,
    tile: TileId,
    transforms: impl Iterator<Item = Transform>,
) -> Vec<Transform> {
    let rules = model.rules();
    let is_base = rules.variant(tile).base == tile;
    transforms.filter(|&by| is_base && rules.transformed(tile, by) == Some(tile)).collect()
}

impl RulesFile {
    /// The art, which is read on first use.
    ///
    /// # Errors
    /// When a picture is missing, broken, or of another size than the others.
    pub fn atlas(&self) -> Result<&Atlas> {
        let read = || match &self.project {
            Some(project) => project.atlas(self),
            None => self.read_atlas(),
        };
        let atlas =
            self.atlas.get_or_init(|| read().map_err(|error| error.in_file(self.model.source())));
        atlas.as_ref().map_err(Clone::clone)
    }

    /// What stands for each value in a terminal.
    pub fn glyphs(&self) -> Vec<Glyph> {
        let glyph = |(value, look): (ValueId, &Look)| {
            let is_bare = look.glyph.is_none() && matches!(look.art, Art::Plain);
            let colour = if is_bare { Some(self.plain_colour(value)) } else { look.colour };
            Glyph { text: look.glyph.clone(), colour }
        };
        self.model.values().zip(&self.looks).map(glyph).collect()
    }

    /// A warning for art that cannot be read, or for each tile whose art is less symmetric than
    /// its rules say.
    pub fn art_warnings(&self) -> Vec<String> {
        let upper = self.upper_layers.iter().flat_map(Self::art_warnings);
        self.near_misses.iter().cloned().chain(self.own_art_warnings()).chain(upper).collect()
    }

    fn own_art_warnings(&self) -> Vec<String> {
        match self.atlas() {
            Ok(atlas) => {
                self.model.values().filter_map(|value| self.asymmetry(atlas, value)).collect()
            }
            Err(error) => vec![format!("no picture can be drawn: {error}")],
        }
    }

    fn asymmetry(&self, atlas: &Atlas, value: ValueId) -> Option<String> {
        let (art, topology) = (&atlas.sprites(value).next()?.sprite, self.model.topology());
        self.looks[value.index()].symmetries.iter().find_map(|&transform| {
            // Hexagons turn only roughly, so only their mirrors can be compared.
            if transform.turns != 0 && matches!(topology, Topology::Hex(_)) {
                return None;
            }
            let turned = art.transformed(topology, transform).ok()?;
            let changed = art.pixels().iter().zip(turned.pixels()).filter(|(a, b)| a != b).count();
            (changed > 0).then(|| format!(
                "{} counts as symmetric, but transform {} changes {changed} of its {} pixels; if that shows, give it a lower symmetry, such as F",
                self.model.base_name(value),
                transform.index(self.model.rules().compass()),
                art.pixels().len()
            ))
        })
    }

    pub(crate) fn plain_colour(&self, value: ValueId) -> Colour {
        self.looks[value.index()].colour.unwrap_or_else(|| distinct_colour(value.index()))
    }

    fn read_atlas(&self) -> Result<Atlas> {
        let topology = self.model.topology();
        let mut read = IndexMap::<&Path, Sprite>::new();
        for path in self.looks.iter().filter_map(|look| look.art.file()) {
            if !read.contains_key(path) {
                let sprite = read_sprite(self.files(), path, topology)?;
                self.check_fits(&sprite, read.first()).map_err(|error| error.in_file(path))?;
                read.insert(path, sprite);
            }
        }
        let size =
            read.first().map_or(plain_size(topology, self.plain_size), |(_, art)| art.size());
        self.check_total(size)?;
        let sprite = |(value, look): (ValueId, &Look)| match &look.art {
            Art::File(path, transform) => {
                let turned = read[path.as_path()].transformed(topology, *transform);
                turned.map_err(|error| error.in_file(path))
            }
            Art::Plain | Art::Stack(_) => {
                Ok(Sprite::plain(topology, size, self.plain_colour(value)))
            }
        };
        let sprites = self.model.values().zip(&self.looks).map(sprite);
        Ok(Atlas::of_cells(topology, sprites.collect::<Result<_>>()?))
    }

    fn check_fits(&self, sprite: &Sprite, first: Option<(&&Path, &Sprite)>) -> Result<()> {
        match first {
            Some((path, first)) if first.size() != sprite.size() => {
                let [own, other] = [sprite, first].map(|sprite| self.describe_size(sprite.size()));
                bail!("this is {own} and {} is {other}; all tiles must be one size", path.display())
            }
            _ => self.check_total(sprite.size()),
        }
    }

    /// Fails when a sprite of this size for every value would pass the limit.
    fn check_total(&self, size: [u32; 3]) -> Result<()> {
        check_input_size(
            size.map(u128::from).iter().product::<u128>() * 4 * self.looks.len() as u128,
        )
    }

    /// A size as `8x8`, or as `8x8x8` for cubes.
    pub(crate) fn describe_size(&self, size: [u32; 3]) -> String {
        size.map(|length| length.to_string())[..self.model.topology().axes().len()].join("x")
    }
}

fn plain_size(topology: Topology, side: Option<u32>) -> [u32; 3] {
    match topology {
        Topology::Square => [side.unwrap_or(8), side.unwrap_or(8), 1],
        Topology::Cube => [side.unwrap_or(1); 3],
        Topology::Hex(stagger) => {
            // Hexagons mesh without gaps when their quarters and halves are whole pixels.
            let long = side.unwrap_or(16).next_multiple_of(4);
            let wide = (long * 7 / 8).next_multiple_of(2);
            if stagger.shifts_rows() { [wide, long, 1] } else { [long, wide, 1] }
        }
    }
}
