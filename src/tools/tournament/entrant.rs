//! Who takes part, from the command line and from files.

use std::collections::HashSet;
use std::str::FromStr;

use tokio_tungstenite::tungstenite::http::Uri;

use super::line;
use crate::protocol::{Name, bot_level, quoted};
use crate::tools::bot::Choice;
use crate::tools::program::{GAME_URL, Words};
use crate::tools::text_file;

const MAX_ENTRANTS: usize = 200;
const FORMS: &str = "easy, normal, hard, expert, NAME=tbp:COMMAND, NAME=run:COMMAND, NAME=http://host:41801 or @FILE";

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: Name,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Played for by `tetris bot`.
    Bot(Choice),
    /// Its arguments hold `{url}`, or name [`GAME_URL`].
    Program(Words),
    /// A course bot's own server.
    Course(Uri),
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Kind, String> {
        let (scheme, rest) = text.split_once(':').unwrap_or_default();
        // A command's own comment is found when it is split, since a quoted word may hold a #.
        let bare = text.split([' ', '\t']).take_while(|word| !word.starts_with('#')).collect::<Vec<_>>().join(" ");
        match scheme.trim().to_ascii_lowercase().as_str() {
            "tbp" => Ok(Kind::Bot(Choice::Tbp(rest.parse()?))),
            "run" => match rest.parse::<Words>()? {
                words if words.arguments.iter().any(|word| word.contains("{url}") || word.contains(GAME_URL)) => {
                    Ok(Kind::Program(words))
                }
                _ => Err("its command needs {url}, which becomes the game's address".into()),
            },
            "http" => {
                let base = bare.trim().trim_end_matches('/').trim_end_matches("/server");
                base.parse().map(Kind::Course).map_err(|cause| format!("its address is wrong: {cause}"))
            }
            _ => match bot_level(&bare.trim().to_ascii_lowercase()) {
                Ok(level) => Ok(Kind::Bot(Choice::BuiltIn(level))),
                Err(_) => Err(format!("an entrant is one of {FORMS}")),
            },
        }
    }
}

/// Each argument is an entrant, or `@FILE`.
pub fn read_all(arguments: &[String]) -> Result<Vec<Entrant>, String> {
    let mut entrants = Vec::new();
    for argument in arguments {
        let Some(path) = argument.strip_prefix('@') else {
            add(&mut entrants, &line::clean(argument))
                .map_err(|cause| format!("bad entrant {}: {cause}", quoted(argument)))?;
            continue;
        };
        let text = read_text(path).map_err(|cause| format!("cannot read {path:?}: {cause}"))?;
        let lines = text.lines().map(line::clean).zip(1..);
        for (line, number) in lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')) {
            add(&mut entrants, &line)
                .map_err(|cause| format!("{path:?}, line {number}, {}: {cause}", quoted(&line)))?;
        }
    }
    Ok(entrants)
}

fn read_text(path: &str) -> Result<String, String> {
    let text = text_file::read(path, encoding_rs::UTF_8)?;
    if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        Err("it is not UTF-8 text; save it as that".into())
    } else {
        Ok(text)
    }
}

fn add(entrants: &mut Vec<Entrant>, text: &str) -> Result<(), String> {
    if entrants.len() == MAX_ENTRANTS {
        return Err(format!("a tournament has at most {MAX_ENTRANTS} entrants"));
    }
    let taken: HashSet<_> = entrants.iter().map(|entrant| entrant.name.key()).collect();
    let entrant = match (text.parse(), line::split(text, is_kind)) {
        // A level may enter more than once.
        (Ok(Kind::Bot(Choice::BuiltIn(level))), _) => {
            let numbered = (2..).map(|number| format!("{level} {number}"));
            let name = [level.to_string()].into_iter().chain(numbered).find(|name| !taken.contains(name));
            Entrant { name: Name::chosen(&name.unwrap_or_default())?, kind: Kind::Bot(Choice::BuiltIn(level)) }
        }
        (Ok(_), _) => return Err("it needs a name in front, as in Ada=…".into()),
        (Err(_), Some((name, kind))) => Entrant { name: Name::chosen(&name)?, kind: kind.parse()? },
        (Err(cause), None) if is_kind(text) => return Err(cause),
        (Err(_), None) => {
            return Err(format!(
                "an entrant is one of {FORMS}. A spreadsheet's row has a name, then what it is, and no more; a heading needs # in front"
            ));
        }
    };
    if taken.contains(&entrant.name.key()) {
        return Err("another entrant has this name".into());
    }
    if matches!(entrant.kind, Kind::Course(_)) && entrants.iter().any(|other| other.kind == entrant.kind) {
        return Err("another entrant has this address, and /stopall would stop both".into());
    }
    entrants.push(entrant);
    Ok(())
}

/// Also one with a mistake in it, which gets its own message.
fn is_kind(text: &str) -> bool {
    let scheme = text.split_once(':').unwrap_or_default().0.trim().to_ascii_lowercase();
    ["run", "tbp", "http"].contains(&scheme.as_str()) || text.parse::<Kind>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_read_as_it_was_meant() {
        for (line, name, kind) in [
            (r#""Doe, Jane=hard""#, "Doe, Jane", "hard"),
            ("Doe, Jane=hard;;", "Doe, Jane", "hard"),
            (r#""Ada L"=hard"#, "Ada L", "hard"),
            (r#""""Ada L""=hard","#, "Ada L", "hard"),
            ("“Ada L” = 'hard'", "Ada L", "hard"),
            (r#""Ada"="run:bot 'a b' {url}""#, "Ada", "run:bot 'a b' {url}"),
            (r#""Ace" O'Neil=easy"#, r#""Ace" O'Neil"#, "easy"),
            ("'Ada=run:bot --at=1,hard {url}'", "Ada", "run:bot --at=1,hard {url}"),
            (r#""Ada=run:""my bot"" {url}""#, "Ada", "run:'my bot' {url}"),
            (r#""Doe, Jane","run:bot --at=1,2 {url}""#, "Doe, Jane", "run:bot --at=1,2 {url}"),
            ("Doe, Jane;hard", "Doe, Jane", "hard"),
            ("Ada\thttp://host:1\t", "Ada", "http://host:1"),
            ("\u{feff}\"Bob=hard\"\u{200b}", "Bob", "hard"),
            ("\u{feff}hard", "hard", "hard"),
        ] {
            let meant = Entrant { name: name.parse().unwrap(), kind: kind.parse().unwrap() };
            assert_eq!(read_all(&[line.into()]), Ok(vec![meant]), "{line}");
        }
    }

    #[test]
    fn a_line_that_is_not_one_entrant_is_refused() {
        for line in ["easy,hard", "A=easy,hard", "A=easy;B=hard", "1,Ada,hard", "\"", "\"\"=hard"] {
            assert!(read_all(&[line.into()]).is_err(), "{line}");
        }
    }
}
