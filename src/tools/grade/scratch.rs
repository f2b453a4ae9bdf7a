//! The temporary folder in which one submission runs. It goes when it is dropped.

use std::fs::{self, DirBuilder, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::listing::{Kind, Listing, MAX_BYTES, MAX_ENTRIES};

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Scratch> {
        let path = std::env::temp_dir().canonicalize()?.join(format!("tetris-grade-{:016x}", rand::random::<u64>()));
        let builder = &mut DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        builder.create(&path)?;
        let scratch = Scratch(path);
        fs::create_dir(scratch.copy())?;
        fs::create_dir(scratch.temporary())?;
        Ok(scratch)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Where the submission's files go.
    pub fn copy(&self) -> PathBuf {
        self.0.join("submission")
    }

    /// For the submission's own temporary files.
    pub fn temporary(&self) -> PathBuf {
        self.0.join("tmp")
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if fs::remove_dir_all(&self.0).is_err() {
            // The submission may have taken away our right to empty a folder.
            walk(&self.0, |path, metadata| {
                if metadata.is_dir() {
                    let _ = allow_all(path);
                }
                true
            });
            let _ = fs::remove_dir_all(&self.0);
        }
    }
}

/// Copies the files into `folder`. Each takes the place of what is there, and is never written through a link.
pub fn lay(files: &Listing, folder: &Path) -> io::Result<()> {
    for (path, kind) in &files.entries {
        let to = folder.join(path);
        match (to.symlink_metadata().map(|there| there.is_dir()), kind) {
            (Ok(true), Kind::Folder) => continue,
            (Ok(true), _) => fs::remove_dir_all(&to)?,
            (Ok(false), _) => fs::remove_file(&to)?,
            (Err(_), _) => {}
        }
        match kind {
            Kind::Folder => fs::create_dir(to)?,
            Kind::File { bytes, executable } => {
                io::copy(&mut File::open(files.root.join(path))?.take(*bytes), &mut File::create_new(&to)?)?;
                if *executable {
                    allow_all(&to)?;
                }
            }
            // Relative, so that it also holds where a container mounts the folder.
            #[cfg(unix)]
            Kind::Link(target) => {
                let up: PathBuf = path.iter().skip(1).map(|_| "..").collect();
                std::os::unix::fs::symlink(Path::new(".").join(up).join(target), to)?;
            }
            #[cfg(not(unix))]
            Kind::Link(target) => drop(fs::copy(files.root.join(target), to)),
        }
    }
    Ok(())
}

/// Whether it holds twice as much as a submission may.
pub fn is_overfull(folder: &Path) -> bool {
    let (mut bytes, mut entries) = (0, 0);
    !walk(folder, |_, metadata| {
        bytes = metadata.len().saturating_add(bytes);
        entries += 1;
        bytes <= 2 * MAX_BYTES && entries <= 2 * MAX_ENTRIES
    })
}

/// Follows no link. It stops when `visit` gives false, and gives whether it came to the end.
fn walk(folder: &Path, mut visit: impl FnMut(&Path, &Metadata) -> bool) -> bool {
    let mut waiting = vec![folder.to_owned()];
    while let Some(path) = waiting.pop() {
        let Ok(metadata) = path.symlink_metadata() else { continue };
        if !visit(&path, &metadata) {
            return false;
        }
        if metadata.is_dir() {
            waiting.extend(fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()));
        }
    }
    true
}

#[cfg(unix)]
fn allow_all(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

#[cfg(not(unix))]
fn allow_all(_path: &Path) -> io::Result<()> {
    Ok(())
}
