//! The files of a folder that are to be copied. Nothing in a submission is trusted to be what its name says.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

pub const MEGABYTE: u64 = 1_000_000;
const MAX_FILE: u64 = 100 * MEGABYTE;
pub const MAX_BYTES: u64 = 500 * MEGABYTE;
pub const MAX_ENTRIES: usize = 50_000;
/// No server needs these, and they change while the work does not.
const SKIPPED: [&str; 4] = ["__MACOSX", "__pycache__", ".git", ".DS_Store"];

#[derive(Debug)]
pub enum Kind {
    Folder,
    File {
        bytes: u64,
        executable: bool,
    },
    /// To this path in the same listing.
    Link(PathBuf),
}

#[derive(Default)]
pub struct Listing {
    pub root: PathBuf,
    /// Relative to the root. A folder comes before what it holds.
    pub entries: Vec<(PathBuf, Kind)>,
    /// Each names a file, and says why.
    pub left_out: Vec<String>,
    bytes: u64,
    follows_links: bool,
}

impl Listing {
    /// An error is the student's trouble.
    pub fn of_submission(folder: &Path) -> Result<Listing, String> {
        let root = folder.canonicalize().map_err(|cause| format!("the folder cannot be read: {cause}"))?;
        if !root.is_dir() {
            return Err("it is a file and not a folder; if it is an archive, unpack it".into());
        }
        let names = names_in(&root).map_err(|cause| format!("the folder cannot be read: {cause}"))?;
        Listing { root, ..Listing::default() }.with(names)
    }

    /// A teacher's folder or file, of which nothing may be missing.
    pub fn of_course(path: &Path) -> Result<Listing, String> {
        let (root, names) = match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) if path.is_file() => (folder, vec![name.into()]),
            _ => (path, names_in(path).map_err(|cause| cause.to_string())?),
        };
        let listing = Listing { root: root.into(), follows_links: true, ..Listing::default() }.with(names)?;
        listing.left_out.first().cloned().map_or(Ok(listing), Err)
    }

    fn with(mut self, mut waiting: Vec<PathBuf>) -> Result<Listing, String> {
        while let Some(path) = waiting.pop() {
            match self.look_at(&path, &mut waiting) {
                Ok(kind) => self.entries.push((path, kind)),
                Err(cause) => self.left_out.push(format!("{path:?} was left out: {cause}")),
            }
            if self.bytes > MAX_BYTES {
                return Err(format!("the folder holds more than {} MB", MAX_BYTES / MEGABYTE));
            }
            if self.entries.len() + self.left_out.len() + waiting.len() > MAX_ENTRIES {
                return Err(format!("the folder holds more than {MAX_ENTRIES} files"));
            }
        }
        Ok(self)
    }

    fn look_at(&mut self, path: &Path, waiting: &mut Vec<PathBuf>) -> io::Result<Kind> {
        let whole = self.root.join(path);
        let metadata = if self.follows_links { whole.metadata() } else { whole.symlink_metadata() }?;
        if metadata.is_dir() {
            waiting.extend(names_in(&whole)?.into_iter().map(|name| path.join(name)));
            Ok(Kind::Folder)
        } else if metadata.is_symlink() {
            let target = whole.canonicalize().ok().and_then(|to| Some(to.strip_prefix(&self.root).ok()?.into()));
            target.map(Kind::Link).ok_or(io::Error::other("it is a link to something that is not in the folder"))
        } else if !metadata.is_file() {
            Err(io::Error::other("it is not a plain file"))
        } else if metadata.len() > MAX_FILE {
            Err(io::Error::other(format!("it is larger than {} MB", MAX_FILE / MEGABYTE)))
        } else {
            File::open(whole)?;
            self.bytes += metadata.len();
            #[cfg(unix)]
            let executable = std::os::unix::fs::MetadataExt::mode(&metadata) & 0o111 != 0;
            #[cfg(not(unix))]
            let executable = false;
            Ok(Kind::File { bytes: metadata.len(), executable })
        }
    }

    pub fn has(&self, file: &Path) -> bool {
        self.entries.iter().any(|(path, _)| path == file)
    }

    /// The folder that holds `entry`. An error is the student's trouble.
    pub fn folder_of(&self, entry: &Path) -> Result<&Path, String> {
        let files = self.entries.iter().filter(|(path, kind)| !matches!(kind, Kind::Folder) && path.ends_with(entry));
        match files.map(|(path, _)| path.as_path()).collect::<Vec<_>>()[..] {
            [] => Err(format!("there is no {entry:?} in the folder")),
            [file] => Ok(file.parent().unwrap_or(file)),
            [first, second, ..] => Err(format!("there are several of {entry:?}, such as {first:?} and {second:?}")),
        }
    }

    /// Of names and contents, and not of dates, which each download changes.
    pub fn fingerprint(&self) -> String {
        let mut hash = Sha256::new_with_prefix(format!("{:?} {:?}", self.entries, self.left_out));
        let mut chunk = vec![0; 64 << 10];
        for (path, kind) in &self.entries {
            if let Kind::File { bytes, .. } = kind
                && let Ok(mut file) = File::open(self.root.join(path)).map(|file| file.take(*bytes))
            {
                while let Ok(count @ 1..) = file.read(&mut chunk) {
                    hash.update(&chunk[..count]);
                }
            }
        }
        hex(&hash.finalize())
    }
}

/// A folder that could not be listed has changed when the cause has.
pub fn fingerprint(listing: &Result<Listing, String>) -> String {
    listing.as_ref().map_or_else(|cause| hex(&Sha256::digest(cause)), Listing::fingerprint)
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The last name comes first.
fn names_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.take(MAX_ENTRIES + SKIPPED.len() + 2);
    let mut names = entries.map(|entry| Ok(entry?.file_name().into())).collect::<io::Result<Vec<PathBuf>>>()?;
    names.retain(|name| !SKIPPED.iter().any(|skipped| name == *skipped));
    names.sort_by(|a, b| b.cmp(a));
    Ok(names)
}
