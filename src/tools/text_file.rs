//! A list that somebody has saved from an editor or a spreadsheet.

use std::fs::File;
use std::io::Read;

use encoding_rs::Encoding;

const MAX_BYTES: u64 = 1 << 20;

/// Each line ends with `\n`. A byte order mark overrules `encoding`, and what cannot be decoded becomes U+FFFD.
pub fn read(path: &str, encoding: &'static Encoding) -> Result<String, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| cause.to_string())? as u64 > MAX_BYTES {
        return Err("it is over 1 MiB".into());
    }
    Ok(encoding.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}
