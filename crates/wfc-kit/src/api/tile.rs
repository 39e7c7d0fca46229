use wfc_tiles::{TileId, Transform};

/// What a number in a layer's [cells](super::Level::cells) stands for, and how an engine draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile<'a> {
    /// Its name.
    pub name: &'a str,
    /// The name of the tile that it is a variant of, or else its own.
    pub base: &'a str,
    /// What to do to the art of the base.
    pub transform: Transform,
}

impl<'a> Tile<'a> {
    /// Those of one of a model's [layers](wfc_model::Model::layers), in order.
    pub fn all(layer: &'a wfc_model::Model) -> impl Iterator<Item = Self> {
        layer.values().map(|value| {
            let name = layer.value_name(value);
            match layer.patterns() {
                Some(_) => Self { name, base: name, transform: Transform::IDENTITY },
                None => {
                    let transform = layer.rules().variant(TileId::new(value.index())).transform;
                    Self { name, base: layer.base_name(value), transform }
                }
            }
        })
    }
}
