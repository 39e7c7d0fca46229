use std::path::PathBuf;

use assert_cmd::Command;
use image::{Rgb, RgbImage};

/// Any tile may touch any other.
pub(crate) const CAVE: &str = "tile = [
    { name = 'wall', edges = 'x', weight = 10 },
    { name = 'floor', edges = 'x', weight = 9 },
    { name = 'chest', edges = 'x', weight = 0.5 },
]\n";

/// Sea, sand and grass, of which sea and grass never touch.
pub(crate) const BEACH: &str = "tile = [
    { name = 'sea', all = ['sea', 'sand'], glyph = '~' },
    { name = 'sand', all = ['sea', 'sand', 'grass'], glyph = '.', colour = '#dc9' },
    { name = 'grass', all = ['sand', 'grass'], glyph = ',' },
]\n";

/// A folder to run the command in.
pub(crate) struct Desk(tempfile::TempDir);

pub(crate) struct Ran {
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Desk {
    /// With these rules in `r.toml`.
    pub(crate) fn with(rules: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.write("r.toml", rules);
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// The rows of a CSV map.
    pub(crate) fn rows(&self, name: &str) -> Vec<Vec<String>> {
        self.text(name).lines().map(|row| row.split(',').map(Into::into).collect()).collect()
    }

    /// The files in a folder, in order.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// An example in `dots.png`: white squares, two pixels wide, on black.
    pub(crate) fn draw_sample(&self) {
        let pixel =
            |x, y| Rgb([if (2..4).contains(&x) && (2..4).contains(&y) { 255 } else { 0 }; 3]);
        RgbImage::from_fn(6, 6, pixel).save(self.path("dots.png")).unwrap();
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wfc"));
        command.current_dir(self.path("")).args(line.split(' '));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// Runs the command, which must exit with `code`.
    #[track_caller]
    pub(crate) fn exits(&self, code: i32, line: &str) -> Ran {
        let output = self.command(line).assert().code(code).get_output().clone();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Ran { out, err }
    }

    #[track_caller]
    pub(crate) fn run(&self, line: &str) -> Ran {
        self.exits(0, line)
    }
}

pub(crate) fn tally(rows: &[Vec<String>], name: &str) -> usize {
    rows.iter().flatten().filter(|cell| *cell == name).count()
}
