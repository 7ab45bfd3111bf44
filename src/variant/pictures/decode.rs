//! A picture's file to pixels. Its type and size are judged from its header, before it is decoded.

use std::io::{self, Cursor};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgba, RgbaImage};
use itertools::Itertools;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

/// The most pixels, either way, that a piece needs.
pub const SIDE: u32 = 192;
/// The largest file that is read.
pub const MAX_BYTES: u64 = 20 << 20;
/// The most pixels that are decoded, which allows a photograph from a phone.
const MAX_MEGAPIXELS: u64 = 52;
const MAX_SVG_BYTES: usize = 2 << 20;
/// No piece needs more, and drawing goes one call deeper for each group within another.
const MAX_SVG_DEPTH: i32 = 100;

/// Why a picture cannot be used, in words for the person who chose it.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the picture cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the file has {:.1} MiB, and a picture may have at most {} MiB", *.0 as f64 / f64::from(1 << 20), MAX_BYTES >> 20)]
    TooLarge(u64),
    #[error("the picture is {0} by {1} pixels, and may have at most {MAX_MEGAPIXELS} million")]
    TooManyPixels(u32, u32),
    #[error("an SVG picture may have at most {} MiB, and elements {MAX_SVG_DEPTH} deep", MAX_SVG_BYTES >> 20)]
    TooIntricate,
    #[error("this is a {0} picture; save it as PNG, JPEG or SVG")]
    WrongType(String),
    #[error("this is not a PNG, JPEG or SVG picture")]
    NoPicture,
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    #[error("the picture shows nothing (text in an SVG file must be turned into paths)")]
    Blank,
    #[error("a picture in a game file is written `data:image/png;base64,` and then its base64")]
    NotBase64,
}

impl From<ImageError> for PictureError {
    fn from(error: ImageError) -> PictureError {
        PictureError::Damaged(error.to_string().trim().to_owned())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Png,
    Jpeg,
    Svg,
}

impl Format {
    /// What a file's first bytes say that it is.
    pub fn of(file: &[u8]) -> Result<Format, PictureError> {
        let opening = String::from_utf8_lossy(&file[..file.len().min(4096)]);
        let is_markup = opening.trim_start_matches('\u{feff}').trim_start().starts_with('<');
        match image::guess_format(file) {
            Ok(ImageFormat::Png) => Ok(Format::Png),
            Ok(ImageFormat::Jpeg) => Ok(Format::Jpeg),
            Ok(other) => Err(PictureError::WrongType(format!("{other:?}").to_uppercase())),
            Err(_) if is_markup && opening.contains("svg") => Ok(Format::Svg),
            Err(_) => Err(PictureError::NoPicture),
        }
    }

    pub fn media_type(self) -> &'static str {
        match self {
            Format::Png => "image/png",
            Format::Jpeg => "image/jpeg",
            Format::Svg => "image/svg+xml",
        }
    }
}

/// What a file shows, the right way up, without its empty margin and no larger than a piece needs.
pub fn pixels(format: Format, file: &[u8]) -> Result<RgbaImage, PictureError> {
    let whole = match format {
        Format::Png | Format::Jpeg => raster(file)?,
        Format::Svg => drawing(file)?,
    };
    let shown = || whole.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0);
    let (left, right) =
        shown().map(|(x, ..)| x).minmax().into_option().ok_or(PictureError::Blank)?;
    let (top, bottom) = shown().map(|(_, y, _)| y).minmax().into_option().unwrap_or_default();
    let cut = image::imageops::crop_imm(&whole, left, top, right - left + 1, bottom - top + 1);
    Ok(fitted(cut.to_image(), SIDE))
}

/// Scaled down, if need be, to `side` pixels either way. The colour of a clear pixel tinges no edge.
pub fn fitted(mut pixels: RgbaImage, side: u32) -> RgbaImage {
    if pixels.width().max(pixels.height()) <= side {
        return pixels;
    }
    let rescale = |pixels: &mut RgbaImage, scale: fn(u32, u32) -> u32| {
        for Rgba([colours @ .., alpha]) in pixels.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
            *colours = colours.map(|colour| scale(colour.into(), (*alpha).into()).min(255) as u8);
        }
    };
    rescale(&mut pixels, |colour, alpha| colour * alpha / 255);
    let mut pixels = DynamicImage::from(pixels).thumbnail(side, side).into_rgba8();
    rescale(&mut pixels, |colour, alpha| colour * 255 / alpha.max(1));
    pixels
}

/// Reads no more than the header.
fn decoder(file: &[u8]) -> Result<impl ImageDecoder, PictureError> {
    let decoder = ImageReader::new(Cursor::new(file)).with_guessed_format()?.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(PictureError::TooManyPixels(width, height));
    }
    Ok(decoder)
}

fn raster(file: &[u8]) -> Result<RgbaImage, PictureError> {
    let mut decoder = decoder(file)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder)?;
    if image.width().max(image.height()) > 4 * SIDE {
        image = match image.color().has_alpha() {
            true => fitted(image.into_rgba8(), 4 * SIDE).into(),
            false => image.thumbnail(4 * SIDE, 4 * SIDE),
        };
    }
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// An SVG file may hold other pictures, within the same limits, but reads no other file.
fn drawing(file: &[u8]) -> Result<RgbaImage, PictureError> {
    let text = String::from_utf8_lossy(file);
    if file.len() > MAX_SVG_BYTES || depth(&text) > MAX_SVG_DEPTH {
        return Err(PictureError::TooIntricate);
    }
    let image_href = ImageHrefResolver {
        resolve_string: Box::new(|_, _, _| None),
        resolve_data: Box::new(|_, data, _, _| match Format::of(&data).ok()? {
            Format::Png if decoder(&data).is_ok() => Some(ImageKind::PNG(data)),
            Format::Jpeg if decoder(&data).is_ok() => Some(ImageKind::JPEG(data)),
            _ => None,
        }),
    };
    let tree = Tree::from_str(&text, &Options::default(), &Resolvers { image_href })
        .map_err(|error| PictureError::Damaged(error.to_string()))?;
    let size = tree.size();
    let scale = (2 * SIDE) as f32 / size.width().max(size.height());
    let [width, height] = [size.width(), size.height()].map(|side| (side * scale) as u32);
    render(&tree, scale, (width, height)).ok_or(PictureError::Blank)
}

/// An SVG document's pixels at this scale.
pub fn render(tree: &Tree, scale: f32, (width, height): (u32, u32)) -> Option<RgbaImage> {
    let mut canvas = Pixmap::new(width, height)?;
    resvg::render(tree, Transform::from_scale(scale, scale), &mut canvas.as_mut());
    RgbaImage::from_raw(width, height, canvas.take_demultiplied())
}

/// How deep the elements of an XML text lie within each other.
fn depth(xml: &str) -> i32 {
    let mut depth = 0;
    let tags = xml.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?']));
    let depths = tags.map(|tag| {
        let is_empty = tag.split_once('>').is_some_and(|(inside, _)| inside.ends_with('/'));
        depth = (depth + if tag.starts_with('/') { -1 } else { i32::from(!is_empty) }).max(0);
        depth
    });
    depths.max().unwrap_or(0)
}
