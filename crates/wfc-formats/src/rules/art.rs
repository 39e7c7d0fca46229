//! How values look, and the reading of their art.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use wfc_grid::Topology;
use wfc_model::{Colour, Model, Result, ValueId, bail};
use wfc_render::{Atlas, Glyph, Sprite, distinct_colour};
use wfc_tiles::{TileId, Transform};

use super::{Cut, RulesFile};
use crate::files::{Files, check_input_size, read_bytes};

/// How a value is shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub(crate) art: Art,
    /// The part of a file's art that is this value's, unless all of it is.
    pub(crate) cut: Option<Cut>,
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
    /// As a value of other rules, which went into these.
    Borrowed(Arc<RulesFile>, ValueId),
}

impl Art {
    pub(super) fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path, _) => Some(path),
            Self::Plain | Self::Stack(_) | Self::Borrowed(..) => None,
        }
    }

    pub(crate) fn stack(&self) -> Option<&[u32]> {
        match self {
            Self::Stack(stack) => Some(stack),
            Self::Plain | Self::File(..) | Self::Borrowed(..) => None,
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
            Some(project) => self.with_other_art(project.atlas(self)?),
            None => {
                let sprites = self.read_sprites(None)?.into_iter().flatten();
                Ok(Atlas::of_cells(self.model.topology(), sprites.collect()))
            }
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

    /// Whether a value is known to show nothing, without reading any more art.
    pub fn is_blank(&self, value: ValueId) -> bool {
        if let Some(Ok(atlas)) = self.atlas.get() {
            return atlas
                .sprites(value)
                .all(|art| art.sprite.pixels().iter().all(|pixel| pixel[3] == 0));
        }
        self.looks.get(value.index()).is_some_and(|look| match look.art.stack() {
            Some(stack) => stack.iter().all(|&number| number == 0),
            None => matches!(look.art, Art::Plain) && look.colour == Some(wfc_model::CLEAR),
        })
    }

    /// Whether the art has been read.
    pub fn has_read_art(&self) -> bool {
        matches!(self.atlas.get(), Some(Ok(_)))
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

    /// A project's atlas, with the art of the values that are not from the project.
    fn with_other_art(&self, atlas: Atlas) -> Result<Atlas> {
        if self.looks.iter().all(|look| look.art.stack().is_some()) {
            return Ok(atlas);
        }
        let sprites = self.read_sprites(Some(atlas.cell_size()))?;
        Ok(atlas.with_layer(sprites.into_iter().map(|sprite| Some(sprite?.into())).collect()))
    }

    /// The art of each value that is not a project's. All is of one size, which is `cell` if given.
    fn read_sprites(&self, cell: Option<[u32; 3]>) -> Result<Vec<Option<Sprite>>> {
        let topology = self.model.topology();
        let mut first = cell.map(|size| (self.model.source(), size));
        let (mut read, mut bytes) = (IndexMap::<&Path, Sprite>::new(), 0);
        let mut sprites = Vec::new();
        for look in &self.looks {
            let (path, sprite) = match &look.art {
                Art::Plain | Art::Stack(_) => {
                    sprites.push(None);
                    continue;
                }
                Art::Borrowed(rules, value) => {
                    (rules.model.source(), rules.atlas()?.cell_sprite(*value))
                }
                Art::File(path, transform) => {
                    if !read.contains_key(path.as_path()) {
                        let whole = read_sprite(self.files(), path, topology)?;
                        bytes += 4 * whole.pixels().len() as u128;
                        check_input_size(bytes).map_err(|error| error.in_file(path))?;
                        read.insert(path, whole);
                    }
                    let whole = &read[path.as_path()];
                    let turned = match look.cut {
                        Some(cut) => {
                            cut.apply(whole).and_then(|part| part.transformed(topology, *transform))
                        }
                        None => whole.transformed(topology, *transform),
                    };
                    (path.as_path(), turned.map_err(|error| error.in_file(path))?)
                }
            };
            let first = *first.get_or_insert((path, sprite.size()));
            self.check_fits(sprite.size(), first).map_err(|error| error.in_file(path))?;
            sprites.push(Some(sprite));
        }
        let size = first.map_or(plain_size(topology, self.plain_size), |(_, size)| size);
        self.check_total(size)?;
        for (value, (sprite, look)) in self.model.values().zip(sprites.iter_mut().zip(&self.looks))
        {
            if matches!(look.art, Art::Plain) {
                *sprite = Some(Sprite::plain(topology, size, self.plain_colour(value)));
            }
        }
        Ok(sprites)
    }

    fn check_fits(&self, size: [u32; 3], (path, first): (&Path, [u32; 3])) -> Result<()> {
        if size != first {
            let [own, other] = [size, first].map(|size| self.describe_size(size));
            bail!("this is {own} and {} is {other}; all tiles must be one size", path.display());
        }
        self.check_total(size)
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

fn plain_size(topology: Topology, size: Option<[u32; 2]>) -> [u32; 3] {
    let side = size.map(|[width, height]| width.max(height));
    match topology {
        Topology::Square => size.map_or([8, 8, 1], |[width, height]| [width, height, 1]),
        Topology::Cube => [side.unwrap_or(1); 3],
        Topology::Hex(stagger) => {
            // Hexagons mesh without gaps when their quarters and halves are whole pixels.
            let long = side.unwrap_or(16).next_multiple_of(4);
            let wide = (long * 7 / 8).next_multiple_of(2);
            if stagger.shifts_rows() { [wide, long, 1] } else { [long, wide, 1] }
        }
    }
}
