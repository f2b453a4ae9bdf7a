//! The browser client's files, from the binary or from `--static`.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

use super::App;

#[derive(Embed)]
#[folder = "static"]
struct Embedded;

pub async fn index(app: State<Arc<App>>) -> Response {
    file(app, Path("index.html".into())).await
}

pub async fn file(State(app): State<Arc<App>>, Path(name): Path<String>) -> Response {
    let found = match &app.settings.static_dir {
        Some(folder) => from_folder(folder, &name).await,
        None => Embedded::get(&name).map(|file| file.data.into_response()),
    };
    let Some(body) = found else { return (StatusCode::NOT_FOUND, "not found\n").into_response() };
    ([(header::CONTENT_TYPE, content_type(&name)), (header::CACHE_CONTROL, "no-cache".into())], body).into_response()
}

/// `folder` is canonical, so neither `..` nor a link leads out of it.
async fn from_folder(folder: &std::path::Path, name: &str) -> Option<Response> {
    let path = tokio::fs::canonicalize(folder.join(name)).await.ok()?;
    if !path.starts_with(folder) || !tokio::fs::metadata(&path).await.ok()?.is_file() {
        return None;
    }
    Some(tokio::fs::read(path).await.ok()?.into_response())
}

fn content_type(name: &str) -> String {
    let mime = mime_guess::from_path(name).first_or_octet_stream();
    if mime.type_() == mime_guess::mime::TEXT { format!("{mime}; charset=utf-8") } else { mime.to_string() }
}
