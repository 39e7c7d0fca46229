//! The small notations that options take, such as `64x48` and `3,4=door`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PathBufValueParser, TypedValueParser};
use wfc_kit::grid::{Axis, Region};

pub(crate) type Parsed<T> = Result<T, String>;

/// Two or three numbers. A missing third is `flat`.
fn numbers<T: FromStr + Copy>(text: &str, separators: &[char], flat: T) -> Option<[T; 3]> {
    let numbers = text.split(separators).map(|number| number.trim().parse().ok());
    match numbers.collect::<Option<Vec<T>>>()?[..] {
        [x, y] => Some([x, y, flat]),
        [x, y, z] => Some([x, y, z]),
        _ => None,
    }
}

fn expected(form: &str) -> String {
    format!("write {form}")
}

/// The two sides of an equals sign.
pub(crate) fn assignment<'a>(text: &'a str, example: &str) -> Parsed<(&'a str, &'a str)> {
    text.split_once('=').ok_or_else(|| format!("write it like {example}"))
}

pub(crate) fn number<T: FromStr>(text: &str) -> Parsed<T> {
    text.trim().parse().map_err(|_| format!("{text:?} is not a whole number of 0 or more"))
}

pub(crate) fn size(text: &str) -> Parsed<[u32; 3]> {
    numbers(text, &['x', 'X', '×'], 1).ok_or_else(|| expected("WxH or WxHxD, such as 64x48"))
}

pub(crate) fn position<T: FromStr + Copy + Default>(text: &str) -> Parsed<[T; 3]> {
    numbers(text, &[','], T::default())
        .ok_or_else(|| expected("a position as X,Y or X,Y,Z, counted from 0,0 at the top left"))
}

pub(crate) fn pin<T: FromStr + Copy + Default>(text: &str) -> Parsed<([T; 3], String)> {
    let (at, name) = assignment(text, "3,4=door")?;
    Ok((position(at)?, name.to_owned()))
}

pub(crate) fn axis(name: &str) -> Parsed<Axis> {
    let named = |axis: &Axis| axis.to_string().eq_ignore_ascii_case(name.trim());
    Axis::ALL.into_iter().find(named).ok_or_else(|| "an axis is x, y or z".to_owned())
}

pub(crate) fn axes(text: &str) -> Parsed<[bool; 3]> {
    let mut chosen = [false; 3];
    for letter in text.matches(|letter| !matches!(letter, ',' | ' ')) {
        chosen[axis(letter)?.index()] = true;
    }
    Ok(chosen)
}

pub(crate) fn bound(text: &str) -> Parsed<(Axis, u32)> {
    let (name, length) = assignment(text, "y=24")?;
    Ok((axis(name)?, number(length)?))
}

/// A corner and a size, or a position alone for one cell.
pub(crate) fn area(text: &str) -> Parsed<Region> {
    let sized = text.rsplit_once(',').and_then(|(corner, last)| Some((corner, size(last).ok()?)));
    let (corner, size) = sized.unwrap_or((text, [1; 3]));
    let corner = position::<u32>(corner).ok().filter(|_| !size.contains(&0));
    let corner = corner.ok_or_else(|| expected("a corner and a size, such as 10,4,16x12"))?;
    Ok(Region { origin: corner.map(i64::from), size })
}

pub(crate) fn bytes(text: &str) -> Parsed<u64> {
    let size = text.parse::<bytesize::ByteSize>();
    size.map(|size| size.as_u64()).map_err(|_| expected("a size with its unit, such as 16GiB"))
}

/// A file among several. The value of `--wrap` is optional, so after a space it lands here.
pub(crate) fn file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match path.to_str() {
        Some(text) if axes(text).is_ok() => {
            Err(format!("to wrap only some axes, write '--wrap={text}'"))
        }
        _ => Ok(path),
    })
}

/// A first and a last seed, both included.
pub(crate) fn seeds(text: &str) -> Parsed<RangeInclusive<u64>> {
    let (first, last) = text.split_once("..").ok_or_else(|| expected("a range, such as 1..50"))?;
    let seeds = number(first)?..=number(last.trim_start_matches('='))?;
    if seeds.is_empty() { Err(expected("the lower seed first, as in 1..50")) } else { Ok(seeds) }
}
