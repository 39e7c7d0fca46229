//! Maps in JSON and CSV.

use std::path::Path;

use indexmap::IndexMap;
use serde::Deserialize;
use wfc_grid::Shape;

use super::painting::{Mark, Painting};
use crate::error::{FormatError, Result, bail, unknown};
use crate::model::Model;
use crate::read::TILED_JSON;
use crate::source::{Source, check_format};
use crate::topology;
use crate::world::Window;
use crate::write::unguarded;

#[derive(Deserialize)]
struct Version {
    format: u64,
}

#[derive(Deserialize)]
#[serde(expecting = "a map with size, tiles and cells")]
struct MapJson {
    format: Option<u64>,
    size: Vec<u32>,
    seed: Option<u64>,
    topology: Option<String>,
    stagger: Option<String>,
    #[serde(default)]
    wrap: Vec<bool>,
    origin: Option<Vec<i64>>,
    #[serde(default)]
    bounds: Vec<Option<u32>>,
    tiles: Vec<String>,
    cells: Vec<Option<i32>>,
}

pub(super) fn read_json(model: &Model, path: &Path) -> Result<Painting> {
    let source = Source::read(path)?;
    let json = serde_json::from_str::<MapJson>(&source.text).or_else(|error| {
        if source.text.contains("\"tiledversion\"") {
            bail!("{TILED_JSON}");
        }
        // A newer format may be unreadable for being newer.
        serde_json::from_str(&source.text)
            .map_or(Ok(()), |Version { format }| check_format(format))?;
        Err(source
            .syntax_error(source.offset(error.line()), format_args!("broken map JSON: {error}")))
    })?;
    json.format.map(check_format).transpose()?;
    let on_line_of = |key: &str, error: FormatError| {
        source.error(source.text.find(&format!("\"{key}\"")).unwrap_or(0), error)
    };
    let shape = shape(&json, model).map_err(|error| on_line_of("size", error))?;
    let open = json.tiles.len() as u32;
    let mark = |cell: &Option<i32>| match cell.unwrap_or(-1) {
        -1 => Ok(open),
        index if (index as u32) < open => Ok(index as u32),
        index => bail!("cells has {index}, but tiles has only {open} names, counted from 0"),
    };
    let marks = json.cells.iter().map(mark).collect::<Result<Vec<_>>>();
    let marks = marks.map_err(|error| on_line_of("cells", error))?;

    // A name that no cell uses may be of a tile that the rules have since lost.
    let mut legend = vec![Mark { blank: true, ..Mark::default() }; json.tiles.len() + 1];
    for &index in marks.iter().filter(|&&index| index != open) {
        if legend[index as usize].blank {
            let (name, rules) = (json.tiles[index as usize].trim(), &model.rules);
            let missing = || unknown("tile", name, rules.tiles().map(|tile| rules.name(tile)));
            let tile = rules.find(name).ok_or_else(|| on_line_of(name, missing()))?;
            legend[index as usize] = Mark { values: vec![tile], blank: false };
        }
    }
    let window = json.origin.map(|origin| Window {
        origin: [0, 1, 2].map(|axis| origin.get(axis).copied().unwrap_or(0)),
        bounds: [0, 1, 2].map(|axis| *json.bounds.get(axis)?),
    });
    Ok(Painting { shape, of_tiles: true, legend, marks, seed: json.seed, window })
}

fn shape(json: &MapJson, model: &Model) -> Result<Shape> {
    let size = match json.size[..] {
        [width, height] => [width, height, 1],
        [width, height, depth] => [width, height, depth],
        _ => bail!("size must be [width, height] or [width, height, depth]"),
    };
    let own = topology::kind(model.topology);
    let topology = match (json.topology.as_deref().unwrap_or(own), json.stagger.as_deref()) {
        (kind, None) if kind == own => model.topology,
        (kind, stagger) => topology::parse(kind, stagger)?,
    };
    let wrap = [0, 1, 2].map(|axis| json.wrap.get(axis) == Some(&true));
    let shape = Shape::new(topology, size)?.wrapped(wrap)?;
    if json.cells.len() != shape.volume() {
        bail!("a {shape} map has {} cells, but cells lists {}", shape.volume(), json.cells.len());
    }
    Ok(shape)
}

pub(super) fn read_csv(model: &Model, path: &Path) -> Result<Painting> {
    let source = Source::read(path)?;
    let (mut legend, mut marks) = (IndexMap::<String, Mark>::new(), Vec::new());
    let (mut width, mut heights) = (None, vec![0]);
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).trim(csv::Trim::All);
    // Line by line, since the CSV reader would skip the blank lines that separate levels.
    for (line, number) in source.text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let wrong = |error: FormatError| error.on_line(number);
        let Some(record) = reader.from_reader(line.trim().as_bytes()).into_records().next() else {
            heights.extend((model.topology == wfc_grid::Topology::Cube).then_some(0));
            continue;
        };
        let record = record.map_err(|error| wrong(FormatError::new(error)))?;
        let (found, first) = (record.len(), *width.get_or_insert(record.len()));
        if found != first {
            let cause = format!("the first row has {first} cells, and this one has {found}");
            return Err(wrong(FormatError::new(cause)));
        }
        for field in &record {
            let index = match legend.get_index_of(field) {
                Some(index) => index,
                None => legend.insert_full(field.to_owned(), mark(model, field).map_err(wrong)?).0,
            };
            marks.push(index as u32);
        }
        heights.last_mut().into_iter().for_each(|height| *height += 1);
    }
    heights.retain(|&height| height > 0);
    let (Some(width), Some(&height)) = (width, heights.first()) else { bail!("the file is empty") };
    if heights.iter().any(|&other| other != height) {
        bail!("the levels have {heights:?} rows; each must have the same number");
    }
    let shape = Shape::new(model.topology, [width as u32, height, heights.len() as u32])?;
    Ok(Painting {
        shape,
        of_tiles: false,
        legend: legend.into_values().collect(),
        marks,
        seed: None,
        window: None,
    })
}

fn mark(model: &Model, field: &str) -> Result<Mark> {
    let name = unguarded(field);
    if name.is_empty() {
        return Ok(Mark { blank: true, ..Mark::default() });
    }
    match model.find_value(name) {
        Some(value) => Ok(Mark { values: vec![value], blank: false }),
        None if name.contains([';', '\t']) => bail!("cells must be separated by commas"),
        None => Err(unknown("tile", name, model.looks.iter().map(|look| &look.name))),
    }
}
