//! Positions and sizes as serde data, where a flat map needs no third number.

use serde::{Deserialize, Deserializer};

/// Two numbers, or three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<T>", bound = "T: Deserialize<'de> + Copy")]
pub struct Coordinates<T> {
    flat: [T; 2],
    third: Option<T>,
}

impl<T: Copy> TryFrom<Vec<T>> for Coordinates<T> {
    type Error = crate::FormatError;

    fn try_from(numbers: Vec<T>) -> crate::Result<Self> {
        match numbers[..] {
            [x, y] => Ok(Self { flat: [x, y], third: None }),
            [x, y, z] => Ok(Self { flat: [x, y], third: Some(z) }),
            _ => crate::bail!("give two numbers, or three among cubes"),
        }
    }
}

impl<T: Copy + From<u8>> Coordinates<T> {
    /// As a position, whose z is 0 if it was left out.
    pub fn position(self) -> [T; 3] {
        [self.flat[0], self.flat[1], self.third.unwrap_or(0.into())]
    }

    /// As a size, whose depth is 1 if it was left out.
    pub fn size(self) -> [T; 3] {
        [self.flat[0], self.flat[1], self.third.unwrap_or(1.into())]
    }
}

pub(crate) fn position<'de, D: Deserializer<'de>>(from: D) -> Result<[i64; 3], D::Error> {
    Coordinates::deserialize(from).map(Coordinates::position)
}

pub(crate) fn positions<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<[i64; 3]>, D::Error> {
    Ok(Vec::deserialize(from)?.into_iter().map(Coordinates::position).collect())
}

type Pins<T> = Vec<([T; 3], String)>;

/// Reads pins such as `[[[3, 4], "door"]]`, for serde's `deserialize_with`.
pub fn pins<'de, D, T>(from: D) -> Result<Pins<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Copy + From<u8>,
{
    let pins = Vec::<(Coordinates<T>, String)>::deserialize(from)?;
    Ok(pins.into_iter().map(|(at, name)| (at.position(), name)).collect())
}
