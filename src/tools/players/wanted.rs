//! The names that `tetris players add` is given, on the command line and in class lists.

use std::collections::HashMap;

use encoding_rs::Encoding;

use super::class_list;
use crate::protocol::{Name, quoted};
use crate::tools::text_file;

pub struct Wanted {
    pub name: Name,
    /// Where it was given, and how it was written there.
    pub place: String,
}

/// Each argument is a name, or `@FILE`. No two of the names look alike.
pub fn read_all(arguments: &[String], column: &str, encoding: &'static Encoding) -> Result<Vec<Wanted>, String> {
    let mut given = Vec::new();
    for argument in arguments {
        let Some(path) = argument.strip_prefix('@') else {
            given.push((quoted(argument), argument.clone()));
            continue;
        };
        let text = text_file::read(path, encoding).map_err(|cause| format!("cannot read {path:?}: {cause}"))?;
        let names = class_list::names(&text, column).map_err(|cause| format!("{path:?}: {cause}"))?;
        given.extend(names.into_iter().map(|(line, name)| (format!("{path:?}, line {line}, {}", quoted(&name)), name)));
    }
    let (mut wanted, mut earlier) = (Vec::<Wanted>::new(), HashMap::new());
    for (place, text) in given {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            let advice = "save the list as CSV UTF-8, or give its encoding, as in --encoding windows-1252";
            return Err(format!("{place}: it is not {}; {advice}", encoding.name()));
        }
        let name = Name::to_own(&text).map_err(|cause| format!("{place}: {cause}"))?;
        for form in name.likeness().0.into_iter().enumerate() {
            if let Some(twin) = earlier.insert(form, wanted.len()) {
                return Err(format!("{place}: it is, or looks like, the name at {}", wanted[twin].place));
            }
        }
        wanted.push(Wanted { name, place });
    }
    Ok(wanted)
}
