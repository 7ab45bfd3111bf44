//! The pictures that a game uses: read from beside its file, and kept in its stored text.

use std::fmt::Write;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::{DynamicImage, ImageFormat, ImageReader, Limits, Rgba};
use indexmap::IndexMap;

use super::files;
use crate::variant::Bitmap;

/// The line after which a stored text has a comment for each picture: its PNG file, then its path.
const HEADING: &str = "\n; The pictures of this game:\n";
/// The most that a game's pictures may come to, as PNG files.
const MAX_BYTES: usize = 4 << 20;
/// The most pixels that are decoded for one game.
const MAX_PIXELS: u64 = 50_000_000;
const ENDINGS: [&str; 3] = ["bmp", "png", "jpg"];
const SEE_THROUGH: Rgba<u8> = Rgba([0, 255, 0, 255]);

#[derive(Clone, Debug, Default)]
pub struct Album {
    /// Where the rule file is, unless the game is a stored one.
    folder: Option<PathBuf>,
    /// By path as written.
    bitmaps: IndexMap<String, Option<Bitmap>>,
    bytes: usize,
    pixels: u64,
    /// Why pictures that exist are not used.
    pub warnings: Vec<String>,
}

impl Album {
    pub fn beside(folder: Option<&Path>) -> Album {
        Album { folder: folder.map(Path::to_owned), ..Album::default() }
    }

    /// Takes the pictures off the end of a stored text, and gives the rest.
    pub fn unpack<'a>(&mut self, text: &'a str) -> &'a str {
        let Some((rules, pictures)) = text.rsplit_once(HEADING) else { return text };
        let picture = |line: &str| {
            let (file, path) = line.strip_prefix(';')?.split_once(' ')?;
            Some((path.to_owned(), Bitmap::from_png(BASE64_STANDARD.decode(file).ok()?)))
        };
        self.bitmaps.extend(pictures.lines().filter_map(picture));
        rules
    }

    /// What is added to a game's text, for [`Album::unpack`].
    pub fn packed(&self) -> String {
        let mut text = HEADING.to_owned();
        for (path, bitmap) in &self.bitmaps {
            if let Some(bitmap) = bitmap {
                let _ = writeln!(text, ";{} {path}", BASE64_STANDARD.encode(&*bitmap.file));
            }
        }
        text
    }

    /// The picture at a written path. In a piece's picture, pure green is see-through.
    pub fn get(&mut self, path: &str, is_piece: bool) -> Option<Bitmap> {
        if !self.bitmaps.contains_key(path) {
            let found = self.find(path).map(|file| self.read(&file, is_piece)).transpose();
            let warning = found.as_ref().err().map(|cause| format!("picture `{path}`: {cause}"));
            self.warnings.extend(warning);
            self.bitmaps.insert(path.to_owned(), found.ok().flatten());
        }
        self.bitmaps[path].clone()
    }

    /// Zillions follows a path from the rule file's folder, and then from the one above, its own.
    fn find(&self, path: &str) -> Option<PathBuf> {
        let is_picture = ENDINGS.iter().any(|ending| files::ends_in(Path::new(path), ending));
        let folder = self.folder.as_ref().filter(|_| is_picture && !path.contains('\n'))?;
        let places = [path, &format!("../{path}"), files::last_part(path)];
        places.into_iter().find_map(|path| files::find(folder, path))
    }

    fn read(&mut self, file: &Path, is_piece: bool) -> Result<Bitmap, String> {
        if self.bytes > MAX_BYTES || self.pixels > MAX_PIXELS {
            return Err(too_much());
        }
        let mut image = decode(file).map_err(|error| error.to_string().trim().to_owned())?;
        self.pixels += u64::from(image.width()) * u64::from(image.height());
        if is_piece {
            let mut pixels = image.into_rgba8();
            pixels.pixels_mut().filter(|it| **it == SEE_THROUGH).for_each(|it| *it = Rgba([0; 4]));
            image = DynamicImage::from(pixels);
        }
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png).map_err(|error| error.to_string())?;
        if self.bytes + png.get_ref().len() > MAX_BYTES {
            return Err(too_much());
        }
        self.bytes += png.get_ref().len();
        Bitmap::from_png(png.into_inner()).ok_or_else(too_much)
    }
}

fn decode(file: &Path) -> image::ImageResult<DynamicImage> {
    let (mut reader, mut limits) = (ImageReader::open(file)?, Limits::default());
    limits.max_image_width = Some(Bitmap::MAX_SIDE);
    limits.max_image_height = Some(Bitmap::MAX_SIDE);
    reader.limits(limits);
    reader.with_guessed_format()?.decode()
}

fn too_much() -> String {
    let (mebibytes, millions) = (MAX_BYTES >> 20, MAX_PIXELS / 1_000_000);
    format!("a game's pictures may come to at most {mebibytes} MiB and {millions} million pixels")
}
