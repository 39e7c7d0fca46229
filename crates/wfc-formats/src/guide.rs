//! Guides: sketches of any size, as names or as colours.

use std::path::Path;

use wfc_grid::Topology;
use wfc_model::{CLEAR, Colour, Result, SketchSpec, bail, colour_name, numbered, parse_colour};

use crate::files::{Files, extension};
use crate::rules::{RulesFile, read_sprite};

impl RulesFile {
    /// Reads a guide, as a sketch for each layer that it says anything about.
    ///
    /// A picture or voxel model holds the tiles' colours, or those that `legend` gives a name. Any
    /// other file is a map of these rules, and a CSV may hold tags too. What is blank is free.
    ///
    /// # Errors
    /// When the file is broken, or holds a name or colour that stands for no tile.
    pub fn read_guide(
        &self,
        files: &dyn Files,
        name: &Path,
        legend: &[(String, Vec<String>)],
    ) -> Result<Vec<SketchSpec>> {
        let read = || match extension(name).as_str() {
            "csv" | "json" | "tmx" | "tmj" if !legend.is_empty() => {
                bail!("a legend is for a picture, and this guide holds names")
            }
            // The size that a start map should have matters only for pictures.
            "csv" => SketchSpec::of_map(&self.read_map(files, name, Some([0; 3]))?, &self.model),
            "json" | "tmx" | "tmj" => {
                SketchSpec::of_map(&self.read_map(files, name, None)?, &self.model)
            }
            other => {
                let topology = if other == "vox" { Topology::Cube } else { Topology::Square };
                Ok(vec![self.sketch_of_colours(files, name, topology, legend)?])
            }
        };
        read().map_err(|error| error.in_file(name))
    }

    fn sketch_of_colours(
        &self,
        files: &dyn Files,
        name: &Path,
        topology: Topology,
        legend: &[(String, Vec<String>)],
    ) -> Result<SketchSpec> {
        let mut named = Vec::new();
        for (colour, names) in legend {
            let Some(colour) = parse_colour(colour) else {
                bail!("\"{colour}\" in the legend is no colour; write it like #3070d0");
            };
            named.push((colour, names));
        }
        let picture = read_sprite(files, name, topology)?;
        let (colours, marks) = numbered(picture.pixels().iter().copied(), "colours")?;
        let names_of = |(mark, &colour): (usize, &Colour)| {
            if let Some((_, names)) = named.iter().rfind(|(own, _)| *own == colour) {
                return Ok(names.to_vec());
            }
            let names = if colour == CLEAR { Vec::new() } else { self.names_of_colour(colour) };
            if names.is_empty() && colour != CLEAR {
                let at = marks.iter().position(|&own| usize::from(own) == mark).unwrap_or(0);
                let (width, height) = (picture.size()[0] as usize, picture.size()[1] as usize);
                bail!(
                    "the colour {} at {},{} is no tile's; paint with the tiles' colours and no smoothing, or name it in a legend",
                    colour_name(colour),
                    at % width,
                    at / width % height
                );
            }
            Ok(names)
        };
        let legend = colours.iter().enumerate().map(names_of).collect::<Result<_>>()?;
        Ok(SketchSpec { size: picture.size(), legend, marks })
    }

    /// The values that have a colour. Where a shore has the sea's, the sea alone is meant.
    fn names_of_colour(&self, colour: Colour) -> Vec<String> {
        let (model, rules) = (&self.model, self.model.rules());
        let mut values: Vec<_> =
            model.values().filter(|&value| self.plain_colour(value) == colour).collect();
        let fills = |value: &wfc_model::ValueId| {
            let tile = wfc_tiles::TileId::new(value.index());
            rules.compass().sides().all(|side| rules.allows(tile, side, tile))
        };
        if model.patterns().is_none() && values.iter().any(fills) {
            values.retain(fills);
        }
        values.into_iter().map(|value| model.value_name(value).to_owned()).collect()
    }
}
