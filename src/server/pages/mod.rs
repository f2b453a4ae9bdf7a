//! The browser client's files, from the binary or from `--static`.

mod embedded;

use std::path::Component;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use tokio::io::AsyncReadExt;
use tokio_util::io::ReaderStream;

use super::App;
use embedded::POLICY;

/// The browser asks each time, so an upgrade of the server or an edit under `--static` shows at once.
const ASK_EACH_TIME: &str = "no-cache";
const KEEP_FOR_A_YEAR: &str = "public, max-age=31536000, immutable";

/// A page's own links are relative, so it cannot be served one folder deeper.
pub async fn without_trailing_slash(uri: Uri) -> Redirect {
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::permanent(&format!("..{}{query}", uri.path().trim_end_matches('/')))
}

pub async fn file(State(app): State<Arc<App>>, name: Option<Path<String>>, uri: Uri, headers: HeaderMap) -> Response {
    let name = match (name, uri.path().trim_start_matches('/')) {
        (Some(Path(name)), _) => name,
        (None, "") => "index.html".into(),
        (None, page) => format!("{page}.html"),
    };
    let (version, name) = split_version(&name).filter(|_| app.settings.static_dir.is_none()).unwrap_or(("", &name));
    let found = match &app.settings.static_dir {
        // No policy on a file from disk: the course's pages have inline scripts.
        Some(folder) => match from_folder(folder, name).await {
            None => embedded::as_written(name).map(|file| file.respond(&headers)),
            from_disk => from_disk,
        },
        None => embedded::with_versioned_links(name).map(|file| file.respond(&headers)),
    };
    let Some(body) = found else { return not_found(&uri, &headers) };
    // A page of another release, as during an upgrade, gets this one's file but must not keep it as its own.
    let caching = if version == *embedded::VERSION { KEEP_FOR_A_YEAR } else { ASK_EACH_TIME };
    ([(header::CONTENT_TYPE, content_type(name).as_str()), (header::CACHE_CONTROL, caching)], body).into_response()
}

/// `v/VERSION/NAME`.
fn split_version(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix("v/")?.split_once('/')
}

/// A person gets a page that leads to the start screen, and a program one line.
fn not_found(uri: &Uri, request: &HeaderMap) -> Response {
    let accepted = request.get(header::ACCEPT).and_then(|types| types.to_str().ok());
    if uri.path().starts_with("/api/") || !accepted.is_some_and(|types| types.contains("text/html")) {
        return (StatusCode::NOT_FOUND, "not found\n").into_response();
    }
    // Relative, since a proxy may serve the site under any path.
    let root = "../".repeat(uri.path().matches('/').skip(1).count());
    let page = include_str!("not_found.html").replace("\"./", &format!("\"./{root}"));
    (StatusCode::NOT_FOUND, [(header::CONTENT_SECURITY_POLICY, POLICY)], Html(page)).into_response()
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
