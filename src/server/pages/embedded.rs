//! The copy of `static/` that is inside the binary.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;
use std::sync::{LazyLock, OnceLock};

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::GzEncoder;
use rust_embed::Embed;
use sha2::{Digest, Sha256};

pub const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
                          img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
                          frame-ancestors 'self'";

#[derive(Embed)]
#[folder = "static"]
struct Folder;

/// It changes whenever any file does.
pub static VERSION: LazyLock<String> = LazyLock::new(|| {
    let mut hash = Sha256::new();
    for (name, file) in Folder::iter().filter_map(|name| Some((name.clone(), Folder::get(&name)?))) {
        hash.update(name.as_bytes());
        hash.update(file.metadata.sha256_hash());
    }
    short(hash)
});

pub struct File {
    bytes: Cow<'static, [u8]>,
    /// These two are made at the first request, so that asking for a file again and again delays no game.
    hash: OnceLock<String>,
    gzipped: OnceLock<Option<Vec<u8>>>,
}

type Files = LazyLock<BTreeMap<Cow<'static, str>, File>>;

pub fn as_written(name: &str) -> Option<&'static File> {
    static FILES: Files = LazyLock::new(|| {
        Folder::iter().filter_map(|name| Some((name.clone(), File::new(Folder::get(&name)?.data)))).collect()
    });
    FILES.get(name)
}

/// A page names its files as `v/VERSION/NAME`. Modules import by relative addresses, so the version reaches them all.
pub fn with_versioned_links(name: &str) -> Option<&'static File> {
    static PAGES: Files = LazyLock::new(|| {
        let link = |page: String, name: Cow<'_, str>| {
            page.replace(&format!("=\"{name}\""), &format!("=\"v/{}/{name}\"", *VERSION))
        };
        let page = |name: Cow<'static, str>| {
            let text = String::from_utf8(Folder::get(&name)?.data.into()).ok()?;
            Some((name, File::new(Folder::iter().fold(text, link).into_bytes().into())))
        };
        Folder::iter().filter(|name| name.ends_with(".html")).filter_map(page).collect()
    });
    PAGES.get(name).or_else(|| as_written(name))
}

impl File {
    fn new(bytes: Cow<'static, [u8]>) -> File {
        File { bytes, hash: OnceLock::new(), gzipped: OnceLock::new() }
    }

    pub fn respond(&'static self, request: &HeaderMap) -> Response {
        let gzipped = accepts_gzip(request).then(|| self.gzipped()).flatten();
        let hash = self.hash.get_or_init(|| short(Sha256::new_with_prefix(&self.bytes)));
        let tag = format!("\"{hash}{}\"", if gzipped.is_some() { "-gzip" } else { "" });
        // `contains` also finds the tag in a list, or weakened by a compressing proxy.
        let mut cached = request.get_all(header::IF_NONE_MATCH).iter().filter_map(|tags| tags.to_str().ok());
        let unchanged = cached.any(|tags| tags == "*" || tags.contains(&tag));
        let body = match gzipped {
            _ if unchanged => StatusCode::NOT_MODIFIED.into_response(),
            Some(bytes) => ([(header::CONTENT_ENCODING, "gzip")], bytes).into_response(),
            None => self.bytes.as_ref().into_response(),
        };
        let headers = [
            (header::ETAG, tag.as_str()),
            (header::VARY, "accept-encoding"),
            (header::CONTENT_SECURITY_POLICY, POLICY),
        ];
        (headers, body).into_response()
    }

    fn gzipped(&self) -> Option<&[u8]> {
        let compress = || {
            let mut bytes = Vec::new();
            GzEncoder::new(&*self.bytes, Compression::default()).read_to_end(&mut bytes).ok().map(|_| bytes)
        };
        self.gzipped.get_or_init(compress).as_deref()
    }
}

fn short(hash: Sha256) -> String {
    hash.finalize().iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    let lines = request.get_all(header::ACCEPT_ENCODING).iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).any(|entry| {
        let (coding, weight) = entry.split_once(';').unwrap_or((entry, ""));
        coding.trim().eq_ignore_ascii_case("gzip") && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
    })
}
