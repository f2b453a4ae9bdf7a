//! A link as a QR code, for phones.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use qrcode::QrCode;
use qrcode::render::svg;

/// A longer link gives a QR code that no phone reads across a room.
const MAX_LINK: usize = 300;

pub fn image(link: &str) -> Option<Response> {
    let code = (link.len() <= MAX_LINK).then(|| QrCode::new(link))?.ok()?;
    Some(([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build()).into_response())
}
