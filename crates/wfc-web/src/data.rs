//! The values that cross to JavaScript.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use wfc_kit::api::{self, Coordinates, ErrorKind};
use wfc_kit::formats::{Format, check_input_size};

pub type Result<T> = std::result::Result<T, Thrown>;

/// An error, which JavaScript catches as JSON.
pub struct Thrown(api::Error);

impl<E: Into<api::Error>> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        json(&error).into()
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Reads the argument `name`.
pub(crate) fn coordinates<T>(name: &str, json: &str) -> Result<Coordinates<T>>
where
    T: serde::de::DeserializeOwned + Copy,
{
    // By way of a value, so that a message does not speak of the lines of this JSON.
    let read = serde_json::from_str(json).and_then(serde_json::from_value);
    Ok(read.map_err(|error| api::Error::new(ErrorKind::Invalid, format!("{name}: {error}")))?)
}

#[wasm_bindgen]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pixels: Vec<u8>,
}

#[wasm_bindgen]
impl Picture {
    pub fn into_pixels(self) -> Vec<u8> {
        self.pixels
    }
}

impl From<wfc_kit::formats::Picture> for Picture {
    fn from(picture: wfc_kit::formats::Picture) -> Self {
        Self { width: picture.width(), height: picture.height(), pixels: picture.into_raw() }
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct Geometry {
    pub centres: Vec<f32>,
    pub outline: Vec<f32>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Refuses a file that is too large, before it is read into memory.
#[wasm_bindgen]
pub fn check_file_size(name: &str, bytes: f64) -> Result<()> {
    Ok(check_input_size(bytes as u128).map_err(|error| error.in_file(name.as_ref()))?)
}

#[wasm_bindgen]
pub fn formats() -> Vec<String> {
    Format::ALL.iter().map(|format| format.extension().to_owned()).collect()
}
