//! How the elements and attributes of Tiled's XML stand in its JSON.

/// Elements that JSON gives as an array.
#[derive(Clone, Copy, Debug)]
pub(super) struct List {
    pub(super) key: &'static str,
    /// The element that holds them in XML, if there is one.
    pub(super) wrapper: Option<&'static str>,
    pub(super) item: &'static str,
}

const fn list(key: &'static str, wrapper: Option<&'static str>, item: &'static str) -> List {
    List { key, wrapper, item }
}

/// In the order in which XML has them.
pub(super) const LISTS: [List; 11] = [
    list("tilesets", None, "tileset"),
    list("terrains", Some("terraintypes"), "terrain"),
    list("tiles", None, "tile"),
    list("animation", Some("animation"), "frame"),
    list("wangsets", Some("wangsets"), "wangset"),
    list("colors", None, "wangcolor"),
    list("edgecolors", None, "wangedgecolor"),
    list("cornercolors", None, "wangcornercolor"),
    list("wangtiles", None, "wangtile"),
    list("objects", None, "object"),
    list("value", None, "item"),
];

/// Elements that JSON gives as an object under their own name.
pub(super) const SINGLES: [&str; 8] = [
    "editorsettings",
    "chunksize",
    "export",
    "tileoffset",
    "grid",
    "transformations",
    "objectgroup",
    "text",
];

/// Empty elements that JSON gives as `true`.
pub(super) const MARKS: [&str; 3] = ["ellipse", "point", "capsule"];

/// Elements whose `points` JSON gives as an array.
pub(super) const OUTLINES: [&str; 2] = ["polygon", "polyline"];

/// The keys that stand for an `<image>`, each with its attribute.
pub(super) const IMAGE: [(&str, &str); 4] = [
    ("image", "source"),
    ("transparentcolor", "trans"),
    ("imagewidth", "width"),
    ("imageheight", "height"),
];

/// The attributes that are numbers.
pub(super) const NUMBERS: [&str; 34] = [
    "columns",
    "compressionlevel",
    "duration",
    "firstgid",
    "gid",
    "height",
    "hexsidelength",
    "id",
    "margin",
    "nextlayerid",
    "nextobjectid",
    "offsetx",
    "offsety",
    "opacity",
    "parallaxoriginx",
    "parallaxoriginy",
    "parallaxx",
    "parallaxy",
    "pixelsize",
    "probability",
    "rotation",
    "skewx",
    "skewy",
    "spacing",
    "startx",
    "starty",
    "tile",
    "tilecount",
    "tileheight",
    "tileid",
    "tilewidth",
    "width",
    "x",
    "y",
];

/// The attributes that are true or false.
pub(super) const FLAGS: [&str; 16] = [
    "bold",
    "dflip",
    "hflip",
    "infinite",
    "italic",
    "kerning",
    "locked",
    "preferuntransformed",
    "repeatx",
    "repeaty",
    "rotate",
    "strikeout",
    "underline",
    "vflip",
    "visible",
    "wrap",
];

/// The elements that are layers, each with its `type` in JSON.
pub(super) const LAYERS: [(&str, &str); 4] = [
    ("layer", "tilelayer"),
    ("objectgroup", "objectgroup"),
    ("imagelayer", "imagelayer"),
    ("group", "group"),
];
