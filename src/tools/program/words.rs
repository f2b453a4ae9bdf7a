//! A command as people write it, split as a Unix shell would.

use std::path::Path;
use std::str::FromStr;

/// The variable that holds the game's address.
pub const GAME_URL: &str = "TETRIS_GAME_URL";
const SHELLS: [&str; 6] = ["sh", "ash", "bash", "dash", "ksh", "zsh"];

#[derive(Clone, Debug, PartialEq)]
pub struct Words {
    pub program: String,
    pub arguments: Vec<String>,
}

impl FromStr for Words {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Words, &'static str> {
        for rest in unquoted(text).into_iter().map(|at| &text[at..]) {
            if rest.starts_with(['“', '”', '„', '‘']) {
                return Err("the command has curly quotes; use straight ones");
            }
            if rest.starts_with(['\u{a0}', '\u{202f}']) {
                return Err("the command has a no-break space, as copied text may; type a plain one");
            }
            if rest.strip_prefix('\\').is_some_and(|next| next.starts_with(char::is_alphanumeric)) {
                return Err("the command would lose a backslash; write / in a path, or put it in single quotes");
            }
        }
        let words = shlex::split(text).ok_or("the command has a quote that is not closed, or ends with a backslash")?;
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        Ok(Words { program: program.clone(), arguments: arguments.into() })
    }
}

impl Words {
    /// Puts `value` for each `placeholder`. In the script of `sh -c` it is quoted, unless the script does that.
    pub fn fill(&self, placeholder: &str, value: &str) -> Words {
        let is_shell = |word: &str| Path::new(word).file_name().is_some_and(|name| SHELLS.iter().any(|&sh| name == sh));
        let (mut follows_shell, mut is_script) = (is_shell(&self.program), false);
        let fill = |word: &String| {
            let mut filled = word.clone();
            let bare = if is_script { unquoted(word) } else { Vec::new() };
            for (at, _) in word.rmatch_indices(placeholder) {
                let quoted = bare.binary_search(&at).ok().and_then(|_| shlex::try_quote(value).ok());
                filled.replace_range(at..at + placeholder.len(), quoted.as_deref().unwrap_or(value));
            }
            is_script = follows_shell && word.starts_with('-') && !word.starts_with("--") && word.contains('c');
            follows_shell |= is_shell(word);
            filled
        };
        Words {
            program: self.program.replace(placeholder, value),
            arguments: self.arguments.iter().map(fill).collect(),
        }
    }
}

/// Where the characters are that a shell would act on: those not in quotes, in a comment or after a backslash.
fn unquoted(text: &str) -> Vec<usize> {
    let (mut places, mut closer, mut characters) = (Vec::new(), None, text.char_indices());
    while let Some((at, character)) = characters.next() {
        match (closer, character) {
            (None, '\'' | '"') => closer = Some(character),
            (None, '#') if at == 0 || text[..at].ends_with(char::is_whitespace) => closer = Some('\n'),
            (None, _) => places.push(at),
            (Some(_), _) => closer = closer.filter(|&closer| closer != character),
        }
        if character == '\\' && matches!(closer, None | Some('"')) {
            characters.next();
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_would_not_be_split_as_it_was_meant_is_refused() {
        for (text, cause) in [
            (r"python3 bots\ada.py", "backslash"),
            ("python3 “my bot.py”", "curly"),
            ("a\u{a0}b", "no-break"),
            ("# x", "empty"),
        ] {
            assert!(text.parse::<Words>().unwrap_err().contains(cause), "{text}");
        }
        let words: Words = r#"bot 'a\b' "c\d\"“" e\ f g\\h Ada’s # “C:\bot”"#.parse().unwrap();
        assert_eq!(words.arguments, [r"a\b", r#"c\d"“"#, "e f", r"g\h", "Ada’s"]);
    }

    #[test]
    fn a_value_is_quoted_only_where_a_shell_would_act_on_it() {
        for (text, last) in [
            ("bot --at={url}", "--at=a&b"),
            ("python3 -c 'go({url})'", "go(a&b)"),
            ("sh start.sh {url}", "a&b"),
            ("sh -c 'bot \"$0\"' {url}", "a&b"),
            ("sh -c 'bot {url} \"{url}\" {url}'", "bot 'a&b' \"a&b\" 'a&b'"),
            ("nice /bin/bash -ec \"bot '{url}' {url}\"", "bot 'a&b' 'a&b'"),
        ] {
            assert_eq!(text.parse::<Words>().unwrap().fill("{url}", "a&b").arguments.last().unwrap(), last);
        }
    }
}
