//! The browser client's files, from the binary or from `--static`.

use std::collections::HashMap;
use std::io::Read;
use std::path::Component;
use std::sync::{Arc, LazyLock, OnceLock};

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use rust_embed::Embed;
use tokio::io::AsyncReadExt;
use tokio_util::io::ReaderStream;

use super::App;

#[derive(Embed)]
#[folder = "static"]
struct Embedded;

const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
                      img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'self'";

pub async fn index(app: State<Arc<App>>, headers: HeaderMap) -> Response {
    file(app, Path("index.html".into()), headers).await
}

/// `/watch` is `watch.html`.
pub async fn named(app: State<Arc<App>>, uri: Uri, headers: HeaderMap) -> Response {
    file(app, Path(format!("{}.html", uri.path().trim_start_matches('/'))), headers).await
}

/// A page's own links are relative, so it cannot be served one folder deeper.
pub async fn without_trailing_slash(uri: Uri) -> Redirect {
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::permanent(&format!("..{}{query}", uri.path().trim_end_matches('/')))
}

pub async fn file(State(app): State<Arc<App>>, Path(name): Path<String>, headers: HeaderMap) -> Response {
    let from_disk = match &app.settings.static_dir {
        // No policy here: the course's pages have inline scripts.
        Some(folder) => from_folder(folder, &name).await,
        None => None,
    };
    let Some(body) = from_disk.or_else(|| embedded(&name, &headers)) else {
        return (StatusCode::NOT_FOUND, "not found\n").into_response();
    };
    // `no-cache` has the browser ask each time, so an upgrade of the server shows at once.
    ([(header::CONTENT_TYPE, content_type(&name)), (header::CACHE_CONTROL, "no-cache".into())], body).into_response()
}

fn embedded(name: &str, request: &HeaderMap) -> Option<Response> {
    let file = Embedded::get(name)?;
    let hash = u128::from_be_bytes(*file.metadata.sha256_hash().first_chunk()?);
    let gzipped = accepts_gzip(request).then(|| gzipped(name, &file.data)).flatten();
    let tag = format!("\"{hash:032x}{}\"", if gzipped.is_some() { "-gzip" } else { "" });
    // `contains` also finds the tag in a list, or weakened by a compressing proxy.
    let mut cached = request.get_all(header::IF_NONE_MATCH).iter().filter_map(|tags| tags.to_str().ok());
    let unchanged = cached.any(|tags| tags == "*" || tags.contains(&tag));
    let body = match gzipped {
        _ if unchanged => StatusCode::NOT_MODIFIED.into_response(),
        Some(bytes) => ([(header::CONTENT_ENCODING, "gzip")], bytes).into_response(),
        None => file.data.into_response(),
    };
    let headers =
        [(header::ETAG, tag.as_str()), (header::VARY, "accept-encoding"), (header::CONTENT_SECURITY_POLICY, POLICY)];
    Some((headers, body).into_response())
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    let lines = request.get_all(header::ACCEPT_ENCODING).iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).any(|entry| {
        let (coding, weight) = entry.split_once(';').unwrap_or((entry, ""));
        coding.trim().eq_ignore_ascii_case("gzip") && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}

/// Each file is compressed once, at its first request, so that asking for it again and again delays no game.
fn gzipped(name: &str, data: &[u8]) -> Option<&'static [u8]> {
    static FILES: LazyLock<HashMap<String, OnceLock<Option<Vec<u8>>>>> =
        LazyLock::new(|| Embedded::iter().map(|name| (name.into(), OnceLock::new())).collect());
    let compress = || {
        let mut bytes = Vec::new();
        GzEncoder::new(data, Compression::default()).read_to_end(&mut bytes).ok().map(|_| bytes)
    };
    FILES.get(name)?.get_or_init(compress).as_deref()
}

/// `folder` is canonical, so no link leads out of it.
async fn from_folder(folder: &std::path::Path, name: &str) -> Option<Response> {
    // Resolving `..` would reveal which folders exist outside.
    if !std::path::Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    let path = tokio::fs::canonicalize(folder.join(name)).await.ok().filter(|path| path.starts_with(folder))?;
    // Asked before opening, since opening a named pipe would wait for ever.
    let length = tokio::fs::metadata(&path).await.ok().filter(|metadata| metadata.is_file())?.len();
    let file = tokio::fs::File::open(path).await.ok()?.take(length);
    let body = Body::from_stream(ReaderStream::with_capacity(file, 32 * 1024));
    Some(([(header::CONTENT_LENGTH, length)], body).into_response())
}

fn content_type(name: &str) -> String {
    let mime = mime_guess::from_path(name).first_or_octet_stream();
    if mime.type_() == mime_guess::mime::TEXT { format!("{mime}; charset=utf-8") } else { mime.to_string() }
}
