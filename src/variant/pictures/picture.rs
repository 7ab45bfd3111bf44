//! One of a game's own pictures: its file, small enough to be kept in the game's, and its pixels.

use std::fmt;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Cursor, Read};
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbaImage};

use super::decode::{self, Format, MAX_BYTES, PictureError, SIDE};

/// An imported picture's file is made no larger than this, which is 64 KiB as a data URI.
const KEPT_BYTES: usize = 48 << 10;
const JPEG_QUALITY: u8 = 88;

#[derive(Clone, PartialEq)]
pub struct Picture {
    format: Format,
    file: Vec<u8>,
    /// No more than [`SIDE`] either way, with no empty margin.
    pixels: RgbaImage,
    is_opaque: bool,
    hash: u64,
}

impl Picture {
    /// Reads a PNG, JPEG or SVG file. A small one is kept as it is, and a larger one scaled down.
    pub fn import(path: &Path) -> Result<Picture, PictureError> {
        let facts = path.metadata()?;
        if !facts.is_file() {
            return Err(io::Error::other("it is not a file").into());
        }
        if facts.len() > MAX_BYTES {
            return Err(PictureError::TooLarge(facts.len()));
        }
        let mut file = Vec::new();
        File::open(path)?.take(MAX_BYTES).read_to_end(&mut file)?;
        let picture = Picture::from_file(file)?;
        if picture.file.len() <= KEPT_BYTES { Ok(picture) } else { picture.shrunk() }
    }

    /// Reads `data:image/png;base64,…`, whose contents and not its label say what it is.
    pub fn from_data_uri(uri: &str) -> Result<Picture, PictureError> {
        let (_, data) = uri.split_once(";base64,").ok_or(PictureError::NotBase64)?;
        let data: String = data.split_whitespace().collect();
        Picture::from_file(BASE64_STANDARD.decode(data).map_err(|_| PictureError::NotBase64)?)
    }

    fn from_file(file: Vec<u8>) -> Result<Picture, PictureError> {
        let format = Format::of(&file)?;
        let pixels = decode::pixels(format, &file)?;
        let is_opaque = pixels.pixels().all(|pixel| pixel[3] == u8::MAX);
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&file);
        Ok(Picture { format, file, pixels, is_opaque, hash })
    }

    pub fn data_uri(&self) -> String {
        format!("data:{};base64,{}", self.format.media_type(), BASE64_STANDARD.encode(&self.file))
    }

    pub fn pixels(&self) -> &RgbaImage {
        &self.pixels
    }

    /// Whether it fills its rectangle, as a photograph does and a cut-out figure does not.
    pub fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// A number that tells it from other pictures while the program runs.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The picture saved again from its pixels, and from fewer of them until it is small enough.
    fn shrunk(self) -> Result<Picture, PictureError> {
        let (mut pixels, mut side) = (self.pixels.clone(), SIDE);
        loop {
            let (mut file, image) = (Cursor::new(Vec::new()), DynamicImage::from(pixels));
            if self.is_opaque() {
                let encoder = JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY);
                image.into_rgb8().write_with_encoder(encoder)?;
            } else {
                let (effort, filter) = (CompressionType::Default, FilterType::Adaptive);
                image
                    .write_with_encoder(PngEncoder::new_with_quality(&mut file, effort, filter))?;
            }
            if file.get_ref().len() <= KEPT_BYTES {
                return Picture::from_file(file.into_inner());
            }
            side = side * 7 / 8;
            pixels = decode::fitted(self.pixels.clone(), side);
        }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} of {} bytes", self.format.media_type(), self.file.len())
    }
}
